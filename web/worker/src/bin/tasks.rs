//! The everyday tasks.

use tableread_course::Course;
use tableread_language::Analysis;
use tableread_project::Project;
use tableread_verify::{Parts, Scenario, verify_all};
use tableread_worker::{json, read};
use wasm_bindgen::prelude::*;

fn main() {
    tableread_worker::start();
}

#[wasm_bindgen]
pub fn compile(script: &str) -> Result<String, String> {
    let analysis = Analysis::new(script);
    let agent = tableread_compile::compile(&analysis).map_err(|errors| {
        format!("There is no JSON because of line {}. {}", analysis.line(errors[0].span), errors[0].message)
    })?;
    serde_json::to_string_pretty(&agent).map_err(|error| error.to_string())
}

#[wasm_bindgen]
pub fn format(script: &str) -> Result<String, String> {
    let analysis = Analysis::new(script);
    tableread_ide::format(&analysis).map_err(|error| {
        format!("Mend line {} first: it hides how the script is laid out.", analysis.line(error.span))
    })
}

#[wasm_bindgen]
pub fn fix(script: &str) -> String {
    tableread_ide::fix_all(script).source().to_string()
}

#[wasm_bindgen]
pub fn diff(old: &str, new: &str) -> String {
    tableread_worker::unified_diff(old, new, 3)
}

/// The course, and its faults.
#[wasm_bindgen]
pub fn course(markdown: &str) -> Result<String, String> {
    let course = Course::from_markdown(markdown)
        .map_err(|reason| format!("This course cannot be opened. {reason}"))?;
    json(&(&course, course.faults()))
}

/// The fragment, the project file, what looks private, and whether the conversation keeps its course.
///
/// An option is on unless it is empty.
#[wasm_bindgen]
pub fn share(project: &str, uses_stand_ins: &str, is_plain: &str) -> Result<String, String> {
    let project = Project::from_json(project)?;
    let findings = project.private_data()?;
    let replaced = (!uses_stand_ins.is_empty()).then(|| project.without(&findings)).transpose()?;
    let keeps_course = replaced.as_ref().is_none_or(|replaced| replaced.takes_course_of(&project));
    let shared = replaced.unwrap_or(project);
    let fragment = if is_plain.is_empty() {
        shared.to_link().map_err(|error| error.to_string())?
    } else {
        shared.to_plain_link()
    };
    json(&(fragment, shared.to_file()?, findings, keeps_course))
}

/// By scenario its mismatches, by part whether it is reached, and that in words.
#[wasm_bindgen]
pub fn test(script: &str, scenarios: &str) -> Result<String, String> {
    let (program, scenarios): (_, Vec<Scenario>) = (Analysis::new(script).program, read(scenarios)?);
    let parts = Parts::new(&program);
    let (conversations, mismatches): (Vec<_>, Vec<_>) =
        verify_all(program, &scenarios).map(|verdict| (verdict.conversation, verdict.mismatches)).unzip();
    let covered = parts.covered_by(&conversations);
    let marks: Vec<_> = parts.list.iter().map(|part| part.span).zip(&covered).collect();
    json(&(mismatches, marks, parts.summary(&covered)))
}
