//! Reads a script and its tests, in whatever form they come.

use crate::input::{self, about};
use clap::Args;
use std::io::Result;
use std::path::{Path, PathBuf};
use tableread_interop::{SpecFormat, read_spec};
use tableread_language::Analysis;
use tableread_language::program::Program;
use tableread_project::{DOCUMENT_LIMIT, Document};
use tableread_verify::Scenario;

#[derive(Args)]
pub struct Inputs {
    /// A script or a project file
    pub file: PathBuf,
    /// A scenario, a JSON array of them, an Agentforce test spec or a project file. Without any, the tests in FILE
    #[arg(value_name = "TEST")]
    tests: Vec<PathBuf>,
}

/// The tests of one file.
pub struct Suite {
    pub path: PathBuf,
    pub scenarios: Vec<Scenario>,
}

pub fn load(Inputs { file, tests }: &Inputs) -> Result<(Analysis, Vec<Suite>)> {
    let (analysis, own) = match file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json")) {
        false => (input::script(file)?, Vec::new()),
        true => match input::document(file)? {
            Document::Project(project) => (Analysis::new(project.script), project.scenarios),
            _ => return Err(about(file, "a script or a project file comes first, and then its tests")),
        },
    };
    let suites = match tests.is_empty() {
        true => vec![suite(file, Ok(own))?],
        false => {
            let read = |path: &PathBuf| {
                suite(path, scenarios(path, input::text(path, DOCUMENT_LIMIT)?, &analysis.program))
            };
            tests.iter().map(read).collect::<Result<_>>()?
        }
    };
    Ok((analysis, suites))
}

/// A run of no tests must not look like a success.
fn suite(path: &Path, scenarios: std::result::Result<Vec<Scenario>, String>) -> Result<Suite> {
    match scenarios.map_err(|problem| about(path, problem))? {
        none if none.is_empty() => Err(about(path, "the file has no tests; name a scenario or a test spec")),
        scenarios => Ok(Suite { path: path.to_owned(), scenarios }),
    }
}

fn scenarios(path: &Path, text: String, program: &Program) -> std::result::Result<Vec<Scenario>, String> {
    let name = path.to_string_lossy();
    if SpecFormat::of_file(&name).is_some() {
        return read_spec(&name, &text, program);
    }
    let json = text.trim_start_matches('\u{feff}');
    if json.trim_start().starts_with('[') {
        return serde_json::from_str(json)
            .map_err(|error| format!("the file is not a list of scenarios: {error}"));
    }
    match Document::from_file(".json", text.into_bytes())? {
        Document::Project(project) => Ok(project.scenarios),
        Document::Scenario(scenario) => Ok(vec![scenario]),
        Document::Course(_) => Ok(Vec::new()),
    }
}
