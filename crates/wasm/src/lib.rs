//! The npm package. `docs/package.md` describes it.

mod conversation;
mod links;
mod python;
mod supplied;
mod values;

use serde::Serialize;
use serde_json::json;
use std::rc::Rc;
use tableread_language::program::Program;
use tableread_language::{Analysis, Located, Severity};
use tableread_verify::Scenario;
use values::{error, from_js, to_js};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

/// The problems in a script, in source order.
#[wasm_bindgen(unchecked_return_type = "Diagnostic[]")]
pub fn check(source: &str) -> Result<JsValue, JsValue> {
    let analysis = Analysis::new(source);
    to_js(&analysis.diagnostics.iter().map(|diagnostic| analysis.locate(diagnostic)).collect::<Vec<_>>())
}

/// The script's AgentJSON. `output` is `null` if `diagnostics` has an error.
#[wasm_bindgen(unchecked_return_type = "Compiled")]
pub fn compile(source: &str) -> Result<JsValue, JsValue> {
    #[derive(Serialize)]
    struct Compiled<'a, T> {
        output: Option<T>,
        diagnostics: Vec<Located<'a>>,
    }
    let analysis = Analysis::new(source);
    let (output, errors) = tableread_compile::compile(&analysis)
        .map_or_else(|errors| (None, errors), |output| (Some(output), Vec::new()));
    let others = analysis.diagnostics.iter().filter(|diagnostic| diagnostic.severity != Severity::Error);
    let diagnostics = errors.iter().chain(others).map(|diagnostic| analysis.locate(diagnostic)).collect();
    to_js(&Compiled { output, diagnostics })
}

/// Plays a scenario against a script, as `tableread test` does.
#[wasm_bindgen(js_name = runScenario, unchecked_return_type = "Verdict")]
pub fn run_scenario(
    source: &str,
    #[wasm_bindgen(unchecked_param_type = "Scenario")] scenario: JsValue,
) -> Result<JsValue, JsValue> {
    let scenario: Scenario = from_js(&scenario, "The scenario")?;
    let verdict = tableread_verify::verify(program(source)?, &scenario);
    python::check_complete(&verdict.conversation)?;
    let status = match verdict.mismatches.is_empty() {
        true if scenario.is_unchecked() => "unchecked",
        true => "passed",
        false => "failed",
    };
    let failures = verdict.mismatches.iter().map(|mismatch| {
        json!({ "turn": mismatch.place.map(|(turn, _)| turn + 1), "message": mismatch.to_string() })
    });
    let unchecked: Vec<_> = scenario.unchecked().collect();
    to_js(&json!({ "status": status, "failures": failures.collect::<Vec<_>>(), "unchecked": unchecked }))
}

fn program(source: &str) -> Result<Rc<Program>, JsValue> {
    tableread_language::check_size(source.len()).map_err(error)?;
    Ok(Analysis::new(source).program)
}
