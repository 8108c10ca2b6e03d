//! Agentforce test specs, to and from scenarios. `docs/specs.md` gives the mapping.

mod checks;
mod context;
mod export;
mod history;
mod import;
mod metadata;
mod model;
mod notes;
mod yaml;

use model::Suite;
use serde_json::{Value, json};
use tableread_language::program::Program;
use tableread_project::DOCUMENT_LIMIT;
use tableread_syntax::MAX_DEPTH;
use tableread_verify::Scenario;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpecFormat {
    Yaml,
    Xml,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    pub file_name: String,
    pub text: String,
    /// Sentences on what the format cannot hold.
    pub notes: Vec<String>,
}

impl SpecFormat {
    /// By the end of the name. Metadata outside a DX project ends in its type rather than in `.xml`.
    pub fn of_file(name: &str) -> Option<SpecFormat> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "yaml" | "yml" => Some(SpecFormat::Yaml),
            "xml" | "aievaluationdefinition" | "aitestingdefinition" => Some(SpecFormat::Xml),
            _ => None,
        }
    }
}

/// One scenario for each test case.
pub fn read_spec(file_name: &str, text: &str, program: &Program) -> Result<Vec<Scenario>, String> {
    let text = text.trim_start_matches('\u{feff}');
    let Suite { header, cases } = match SpecFormat::of_file(file_name) {
        _ if text.len() > DOCUMENT_LIMIT => return Err(too_large()),
        Some(SpecFormat::Yaml) => yaml::read(text)?,
        Some(SpecFormat::Xml) => metadata::read(text)?,
        None => return Err("the name of a test spec ends in .yaml, .yml or .xml".into()),
    };
    if cases.is_empty() {
        return Err("the spec has no test cases".into());
    }
    // Each scenario carries the header.
    if json!(header).to_string().len().saturating_mul(cases.len()) > DOCUMENT_LIMIT {
        return Err(too_large());
    }
    let scenarios: Vec<_> = cases.into_iter().map(|case| import::scenario(&header, case, program)).collect();
    // A project file adds levels of its own, and must open again.
    match serde_json::from_str::<Value>(&json!([[scenarios]]).to_string()) {
        Ok(_) => Ok(scenarios),
        Err(_) => Err(format!("in a project, the nesting would be deeper than the limit of {MAX_DEPTH}")),
    }
}

/// One spec with all the scenarios.
pub fn write_spec(format: SpecFormat, scenarios: &[Scenario], program: &Program) -> Result<Written, String> {
    let (suite, mut notes) = export::suite(scenarios, program)?;
    let words =
        suite.header.name.iter().flat_map(|name| name.split(|letter: char| !letter.is_alphanumeric()));
    let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    let stem = if stem.is_empty() { "Tests" } else { &stem };
    let (file_name, text) = match format {
        SpecFormat::Yaml => (format!("{stem}-testSpec.yaml"), yaml::write(suite)?),
        SpecFormat::Xml => {
            notes.extend(notes::unknown_fields(&suite));
            let suffix =
                if suite.header.is_scored { "aiTestingDefinition" } else { "aiEvaluationDefinition" };
            let text = metadata::write(suite).map_err(|problem| format!("{problem}; export YAML instead"))?;
            (format!("{stem}.{suffix}-meta.xml"), text)
        }
    };
    Ok(Written { file_name, text, notes })
}

fn too_large() -> String {
    format!("the tests are larger than the limit of {} MB", DOCUMENT_LIMIT / 1_000_000)
}
