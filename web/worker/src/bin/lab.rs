//! The heavy and the rare tasks: exploring, bug reports, and Salesforce's own formats.

use tableread_explore::Limits;
use tableread_interop::{SpecFormat, read_spec, write_spec};
use tableread_language::Analysis;
use tableread_project::Project;
use tableread_verify::{Rule, Scenario};
use tableread_worker::{json, read};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The worker's own messages tell of progress. Answers go by their ports.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_progress(share: f64);
}

fn main() {}

#[wasm_bindgen]
pub fn explore(script: &str, rules: &str) -> Result<String, String> {
    let rules: Vec<Rule> = read(rules)?;
    json(&tableread_explore::explore(
        &Analysis::new(script).program,
        &rules,
        Limits::default(),
        &mut |share| post_progress(share),
    ))
}

#[wasm_bindgen(js_name = importSpec)]
pub fn import_spec(script: &str, name: &str, text: &str) -> Result<String, String> {
    json(&read_spec(name, text, &Analysis::new(script).program)?)
}

/// The file's name, its text, and what it cannot hold.
#[wasm_bindgen(js_name = exportSpec)]
pub fn export_spec(script: &str, scenarios: &str, format: &str) -> Result<String, String> {
    let format = if format == "xml" { SpecFormat::Xml } else { SpecFormat::Yaml };
    let written = write_spec(format, &read::<Vec<Scenario>>(scenarios)?, &Analysis::new(script).program)?;
    json(&(written.file_name, written.text, written.notes))
}

/// The title of each that can be reported.
#[wasm_bindgen]
pub fn faults(project: &str) -> Result<String, String> {
    let choices = tableread_report::faults(&Project::from_json(project)?);
    json(&choices.into_iter().map(|choice| choice.title).collect::<Vec<_>>())
}

/// `fault` is an index into those.
#[wasm_bindgen]
pub fn shrink(project: &str, fault: &str) -> Result<String, String> {
    let project = Project::from_json(project)?;
    let choice =
        tableread_report::faults(&project).into_iter().nth(read(fault)?).ok_or("There is no such fault.")?;
    json(&tableread_report::shrink(&project, &choice.fault)?)
}

/// The Markdown, what looks private in it, and whether the fault still shows.
#[wasm_bindgen]
pub fn report(shrunk: &str, base: &str, uses_stand_ins: &str) -> Result<String, String> {
    let report = tableread_report::markdown(&read(shrunk)?, base, !uses_stand_ins.is_empty())?;
    json(&(report.text, report.findings, report.still_shows))
}
