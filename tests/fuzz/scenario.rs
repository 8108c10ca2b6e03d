//! Any scenario or test spec is refused or can be played, and a scenario reads back as it was written.
#![no_main]

use tableread_interop::read_spec;
use tableread_language::Analysis;
use tableread_verify::{Scenario, verify};

thread_local! {
    static AGENT: Analysis = Analysis::new(include_str!("../../static/examples/orders.agent"));
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let program = AGENT.with(|agent| agent.program.clone());
    let scenarios = match text.bytes().next() {
        Some(b'{') => Scenario::from_json(text).map(|scenario| vec![scenario]),
        Some(b'<') => read_spec("spec.xml", text, &program),
        _ => read_spec("spec.yaml", text, &program),
    };
    for scenario in scenarios.unwrap_or_default() {
        let verdict = verify(program.clone(), &scenario);
        verdict.mismatches.iter().for_each(|mismatch| drop(mismatch.to_string()));
        assert_eq!(Scenario::from_json(&serde_json::to_string(&scenario).unwrap()), Ok(scenario));
    }
});
