//! Agents of the legacy builder, as scripts. Metadata and plain text are both read into an `Agent`, which one
//! writer turns into a script.

mod agent;
mod bot;
mod folder;
mod guards;
mod listing;
mod mappings;
mod names;
mod page;
mod planner;
mod review;
mod schema;
mod script;
mod text;
mod tools;

use crate::Files;
use agent::Agent;
use review::Review;
use serde::{Deserialize, Serialize};
use tableread_language::{Analysis, check_size};

pub use folder::{is_legacy_file, legacy_agents};
pub use text::is_legacy_text;

#[derive(Debug, Serialize, Deserialize)]
pub struct Imported {
    pub script: String,
    /// What a person must look at, in sentences with code in backticks.
    pub review: Vec<String>,
}

/// `planner` is one of the paths that `legacy_agents` gives.
pub fn import_legacy(files: &Files, planner: &str) -> Result<Imported, String> {
    let mut review = Review::default();
    let agent = planner::read(folder::Folder { files, planner }, &mut review)?;
    finish(&agent, review)
}

pub fn import_legacy_text(text: &str) -> Result<Imported, String> {
    let mut review = Review::default();
    let agent = text::read(text, &mut review)?;
    finish(&agent, review)
}

fn finish(agent: &Agent, mut review: Review) -> Result<Imported, String> {
    let draft = script::write(agent, &mut review);
    check_size(draft.len())?;
    let script = tableread_ide::format(&Analysis::new(draft.as_str())).unwrap_or(draft);
    review.checklist(agent, &Analysis::new(script.as_str()));
    Ok(Imported { script, review: review.notes })
}
