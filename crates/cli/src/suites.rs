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
    let project = input::project(file)?;
    let (analysis, own) = (Analysis::new(project.script), project.scenarios);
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
    match Document::from_file(".json", text.into_bytes())? {
        Document::Project(project) => Ok(project.scenarios),
        Document::Scenarios(scenarios) => Ok(scenarios),
        Document::Course(_) => Ok(Vec::new()),
    }
}
