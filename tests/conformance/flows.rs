//! Agent Fabric scripts, against the official linter's verdicts.

use crate::corpus::Typo;
use crate::inputs::{read, shared_lines};
use crate::support::{assert_file, errors, problems};
use serde::Deserialize;
use tableread_explore::{Extent, Limits, explore};
use tableread_language::{Analysis, Code, Dialect, Severity};
use tableread_runtime::Outcome;
use tableread_syntax::apply;
use tableread_verify::Conversation;

#[derive(Deserialize)]
struct Listed {
    file: String,
    accepted: bool,
    diagnostics: Vec<Official>,
}

#[derive(Deserialize)]
struct Official {
    severity: String,
    code: String,
}

fn listed() -> Vec<Listed> {
    shared_lines("flows/index.jsonl").unwrap_or_default()
}

fn public(file: &str) -> String {
    read(format!("../shared/flows/{file}"))
}

pub fn public_flows() -> impl Iterator<Item = String> {
    listed().into_iter().map(|flow| public(&flow.file))
}

pub fn triage() -> String {
    read("tests/fixtures/flows/triage.agent")
}

#[test]
fn the_public_flows_get_the_official_verdicts_and_warnings() {
    for flow in listed() {
        let analysis = Analysis::new(public(&flow.file));
        let ours = analysis.diagnostics.iter().filter(|one| one.severity != Severity::Info);
        let official = flow.diagnostics.iter().map(|one| (one.severity.as_str(), one.code.as_str()));
        assert!(ours.map(|one| (one.severity.name(), one.code.name())).eq(official), "{}", flow.file);
        assert_eq!(errors(&analysis).is_empty(), flow.accepted);
    }
}

/// `docs/compatibility.md` gives the reason for each kind of difference.
#[test]
fn verdicts_on_edited_flows_agree_but_for_the_known_differences() {
    if listed().is_empty() {
        return;
    }
    let edits = read("tests/fixtures/flows/edits.jsonl");
    let differences = edits.lines().zip(1..).filter_map(|(edit, line)| {
        let edit: Typo = serde_json::from_str(edit).unwrap();
        let errors = errors(&Analysis::new(edit.made_in(public(&edit.file))));
        let ours = errors.first().map_or("accepted", |error| error.split([' ', ':']).nth(1).unwrap());
        (errors.is_empty() != edit.accepted).then(|| format!("line {line}: {ours}\n"))
    });
    let (differences, count) = (differences.collect::<Vec<_>>(), edits.lines().count());
    println!("{} of {count} edited flows agree", count - differences.len());
    assert!(differences.len() * 100 <= count * 2, "{} differ", differences.len());
    assert_file("tests/fixtures/flows/differences.txt", &differences.concat());
}

#[test]
fn the_public_flows_run_to_their_end_on_every_route() {
    for source in public_flows() {
        let program = Analysis::new(source).program;
        for message in
            ["The VPN is down for the entire office", "I need a licence", "My invoice is wrong", "Hello"]
        {
            let turn = Conversation::new(program.clone()).say(message);
            assert_eq!(turn.outcome, Some(Outcome::Replied), "{message}: {:?}", turn.error());
            assert_eq!(*turn.variables[program.variable("task.state").unwrap().0], "TASK_STATE_COMPLETED");
            assert!(turn.replies().all(|reply| !reply.is_empty()) && turn.replies().count() == 1);
        }
        let found = explore(&program, &[], Limits::default(), &mut |_| {});
        assert!(found.extent == Extent::Whole && found.findings.is_empty(), "{:?}", found.findings);
    }
}

#[test]
fn the_header_selects_the_dialect_however_it_was_saved() {
    let body = triage().split_once('\n').unwrap().1.to_owned();
    for header in [
        "\u{feff}# @dialect: AGENTFABRIC=1\r",
        "# A note\n\n#@dialect:agentfabric",
        "  # @Dialect: AgentFabric=1.0-BETA",
    ] {
        let analysis = Analysis::new(format!("{header}\n{body}"));
        assert_eq!(
            (analysis.program.dialect, problems(&analysis, Severity::Info)),
            (Dialect::Fabric, vec![])
        );
    }
    for header in ["", "# @dialect: AGENTFABRIK=1"] {
        let analysis = Analysis::new(format!("{header}\n{body}"));
        let [only] = &analysis.diagnostics[..] else { panic!("{:?}", analysis.diagnostics) };
        assert_eq!(only.code, Code::MissingDialect);
        assert_eq!(
            Analysis::new(apply(analysis.source(), &only.fix.as_ref().unwrap().edits)).diagnostics,
            []
        );
    }
}

#[test]
fn advanced_properties_are_checked_at_both_ends_of_their_range() {
    let agent = read("static/examples/first.agent");
    for (key, fine, wrong) in [
        ("temperature", ["0", "2"], ["-0.1", "2.01", "\"hot\""]),
        ("top_k", ["1", "1000"], ["0", "1001", "2.5"]),
        ("top_p", ["0", "1"], ["-1", "1.1", "True"]),
        ("retry_count", ["1", "50"], ["0", "-1", "1.5"]),
    ] {
        let gravest = |value: &str| {
            let flow = triage().replace("\"small\"", &format!("\"small\"\n    {key}: {value}"));
            let agent = format!(
                "{agent}\nmodel_config:\n    model: \"model://a\"\n    params:\n        {key}: {value}\n"
            );
            [flow, agent].map(|source| {
                let found = Analysis::new(source)
                    .diagnostics
                    .into_iter()
                    .filter(|one| one.code != Code::TablereadOnly);
                found.map(|one| one.severity).min()
            })
        };
        fine.into_iter().for_each(|value| assert_eq!(gravest(value), [None; 2], "{key}: {value}"));
        for value in wrong {
            assert_eq!(gravest(value), [Some(Severity::Error), Some(Severity::Warning)], "{key}: {value}");
        }
    }
}

#[test]
fn each_addition_of_ours_is_warned_of() {
    let analysis =
        Analysis::new(read("static/examples/fulfilment.agent").replace("temperature: 0", "top_k: 5"));
    let warned = analysis.diagnostics.iter().filter(|one| one.code == Code::TablereadOnly);
    assert_eq!(
        warned.map(|one| analysis.program.text(one.span)).collect::<Vec<_>>(),
        ["top_k", "retry_count", "best_quote", "subagent transport_risk", "subagent weather_watch"]
    );
}

#[test]
fn a_flow_is_neither_compiled_nor_bundled() {
    let analysis = Analysis::new(triage());
    assert_eq!(tableread_compile::compile(&analysis).err().unwrap()[0].code, Code::OutputUnknown);
    assert!(tableread_interop::export_bundle(&analysis).err().unwrap().contains("Agent Fabric flow"));
}
