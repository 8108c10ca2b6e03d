//! One script of a project, with its tests.

use super::layout::{METADATA, SCRIPT, is_wanted, may_be_spec};
use crate::{Files, read_spec, xml};
use tableread_language::program::Program;
use tableread_language::{Analysis, SCRIPT_LIMIT};
use tableread_project::{DOCUMENT_LIMIT, Project, decode};
use tableread_verify::Scenario;

#[derive(Clone, Debug, PartialEq)]
pub struct Opened {
    pub project: Project,
    /// Sentences on what could not be read.
    pub notes: Vec<String>,
}

/// The script at `path`, byte for byte, with the cases of each spec whose subject it is.
pub fn open_bundle(files: &Files, path: &str) -> Result<Opened, String> {
    let bytes = files.get(path).ok_or_else(|| format!("the project has no `{path}`"))?;
    let mut project = Project::of_script(decode(bytes.clone(), SCRIPT_LIMIT)?);
    let program = Analysis::new(&project.script).program;
    let mut notes = Vec::new();
    let mut note = |path: &str, problem| notes.push(format!("`{path}` was left out: {problem}."));

    // A spec names the agent in the org, which can differ from its bundle: `Desk_2` is a version of `Desk`.
    let stem = path.strip_suffix(SCRIPT).unwrap_or(path);
    let metadata = format!("{stem}{METADATA}");
    let target = files.get(&metadata).map_or(Ok(None), |bytes| target(bytes));
    let target = target.map_err(|problem| note(&metadata, problem)).ok().flatten();
    let names: Vec<_> =
        [program.name(), stem.rsplit('/').next(), target.as_deref()].into_iter().flatten().collect();

    for (path, bytes) in files.iter().filter(|(path, _)| may_be_spec(path) && is_wanted(path)) {
        match tests(path, bytes, &names, &program) {
            // A spec is often there twice, as YAML and as the metadata made from it.
            Ok(mut found) => {
                found.retain(|test| !project.scenarios.iter().any(|known| is_same(known, test)));
                project.scenarios.append(&mut found);
            }
            Err(problem) => note(path, problem),
        }
    }
    Ok(Opened { project, notes })
}

/// The agent of a bundle that is tied to a version, as in `<target>Desk.v2</target>`.
fn target(metadata: &[u8]) -> Result<Option<String>, String> {
    let text = decode(metadata.to_vec(), DOCUMENT_LIMIT)?;
    let content = xml::read(text.trim_start_matches('\u{feff}'))?.content;
    Ok(content["target"].as_str().and_then(|target| target.trim().split('.').next()).map(String::from))
}

fn tests(path: &str, bytes: &[u8], names: &[&str], program: &Program) -> Result<Vec<Scenario>, String> {
    // Other YAML, and the specs of other agents, are not ours to find fault with.
    let rough = String::from_utf8_lossy(bytes).replace('\0', "").to_ascii_lowercase();
    let is_named = names.iter().any(|name| rough.contains(&name.to_ascii_lowercase()));
    if !is_named || !rough.contains("subjectname") {
        return Ok(Vec::new());
    }
    let mut tests = read_spec(path, &decode(bytes.to_vec(), DOCUMENT_LIMIT)?, program)?;
    tests.retain(|test| {
        let subject = test.spec.get("suite").and_then(|suite| suite["subjectName"].as_str());
        subject.is_some_and(|subject| names.iter().any(|name| name.eq_ignore_ascii_case(subject.trim())))
    });
    Ok(tests)
}

fn is_same(one: &Scenario, other: &Scenario) -> bool {
    one.turns == other.turns && one.context == other.context
}
