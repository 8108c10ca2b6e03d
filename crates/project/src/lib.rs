//! A script and its conversation as one document, which drafts store and links carry.
//!
//! `docs/links.md` describes the formats.

mod link;

pub use link::{LinkError, is_link};

use serde::{Deserialize, Serialize};
use tableread_verify::Scenario;

/// The size of the largest document, unpacked, in bytes.
pub const DOCUMENT_LIMIT: usize = 16_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Project {
    pub script: String,
    #[serde(default, skip_serializing_if = "is_unused")]
    pub conversation: Scenario,
}

fn is_unused(scenario: &Scenario) -> bool {
    *scenario == Scenario::default()
}

impl Project {
    pub fn of_script(script: impl Into<String>) -> Self {
        Project { script: script.into(), ..Project::default() }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a project has only string keys")
    }

    pub fn from_json(json: &str) -> Result<Self, String> {
        let project: Project = serde_json::from_str(json).map_err(|error| error.to_string())?;
        tableread_language::check_size(project.script.len())?;
        Ok(project)
    }
}
