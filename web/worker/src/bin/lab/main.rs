//! The heavy and the rare tasks: exploring, bug reports, and Salesforce's own formats.

mod assistant;

use js_sys::{Array, Uint8Array};
use tableread_explore::Limits;
use tableread_interop::{
    Files, Imported, SpecFormat, ZIP_LIMIT, export_bundle, import_legacy, import_legacy_text, legacy_agents,
    open_bundle, read_spec, scripts, unzip, write_spec,
};
use tableread_language::Analysis;
use tableread_project::{DOCUMENT_LIMIT, Project};
use tableread_verify::{Rule, Scenario};
use tableread_worker::{json, read};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The worker's own messages tell of progress. Answers go by their ports.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_progress(share: f64);
}

fn main() {
    tableread_worker::start();
}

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

/// The path of each agent in a folder or a zip, and whether it is a legacy one.
#[wasm_bindgen(js_name = agentsIn)]
pub fn agents_in(folder: Array) -> Result<String, String> {
    let files = files(&folder)?;
    let (own, legacy) = (scripts(&files), legacy_agents(&files));
    if own.is_empty() && legacy.is_empty() {
        return Err("There is no agent in it: no .agent file, and no legacy planner.".into());
    }
    json(
        &own.iter()
            .map(|path| (path, false))
            .chain(legacy.iter().map(|path| (path, true)))
            .collect::<Vec<_>>(),
    )
}

/// The project, and what a person should review.
#[wasm_bindgen(js_name = openAgent)]
pub fn open_agent(folder: Array, path: &str) -> Result<String, String> {
    let files = files(&folder)?;
    if legacy_agents(&files).iter().any(|planner| planner == path) {
        return converted(import_legacy(&files, path)?);
    }
    open_bundle(&files, path).and_then(|opened| json(&(opened.project, opened.notes)))
}

#[wasm_bindgen(js_name = convertText)]
pub fn convert_text(text: &str) -> Result<String, String> {
    converted(import_legacy_text(text)?)
}

/// The zip's name and bytes, what it needs from the org, and notes.
#[wasm_bindgen]
pub fn bundle(script: &str) -> Result<String, String> {
    export_bundle(&Analysis::new(script))
        .and_then(|bundle| json(&(bundle.file_name, bundle.zip, bundle.needs, bundle.notes)))
}

fn converted(Imported { script, review }: Imported) -> Result<String, String> {
    json(&(Project::of_script(script), review))
}

/// `folder` has pairs of a path and its bytes. A zip comes as a folder of one file.
fn files(folder: &Array) -> Result<Files, String> {
    let file = |pair: JsValue| {
        let pair: Array = pair.unchecked_into();
        (pair.get(0).as_string().unwrap_or_default(), pair.get(1).unchecked_into::<Uint8Array>().to_vec())
    };
    let files: Files = folder.iter().map(file).collect();
    let zip =
        files.first_key_value().filter(|(name, _)| files.len() == 1 && name.to_lowercase().ends_with(".zip"));
    let limit = if zip.is_some() { ZIP_LIMIT } else { DOCUMENT_LIMIT };
    match zip {
        _ if files.values().map(Vec::len).sum::<usize>() > limit => {
            Err(format!("It is larger than the limit of {} MB.", limit / 1_000_000))
        }
        Some((_, bytes)) => unzip(bytes).map_err(|reason| format!("The zip was not opened: {reason}")),
        None => Ok(files),
    }
}
