//! What runs in the worker. Each task takes text and gives text, or a message that says why not.

mod testing;

use imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tableread_course::Course;
use tableread_language::Analysis;
use tableread_project::Project;
use wasm_bindgen::prelude::*;

fn main() {}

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

/// Unified, with no head.
#[wasm_bindgen]
pub fn diff(old: &str, new: &str) -> String {
    let lines = InternedInput::new(old, new);
    let mut diff = Diff::compute(Algorithm::Histogram, &lines);
    diff.postprocess_lines(&lines);
    diff.unified_diff(&BasicLineDiffPrinter(&lines.interner), UnifiedDiffConfig::default(), &lines)
        .to_string()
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

fn read<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

fn json(value: &impl Serialize) -> Result<String, String> {
    serde_json::to_string(value).map_err(|error| error.to_string())
}
