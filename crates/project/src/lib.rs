//! A script and its conversation as one document, which drafts store and links carry.
//!
//! `docs/links.md` describes the formats.

mod link;

pub use link::{LinkError, is_link};

use serde::{Deserialize, Serialize};
use tableread_verify::{Conversation, Scenario, Setup};

/// The size of the largest document, unpacked, in bytes.
pub const DOCUMENT_LIMIT: usize = 16_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Project {
    pub script: String,
    #[serde(default, skip_serializing_if = "is_unused")]
    pub conversation: Scenario,
    #[serde(default, skip_serializing_if = "is_unused")]
    pub setup: Setup,
    /// Other courses that the conversation took before it was rewound.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub branches: Vec<Scenario>,
}

fn is_unused<T: Default + PartialEq>(part: &T) -> bool {
    *part == T::default()
}

impl Project {
    pub fn of_script(script: impl Into<String>) -> Self {
        Project { script: script.into(), ..Project::default() }
    }

    /// The script with all that it takes to see `conversation` again.
    pub fn of_conversation(script: impl Into<String>, conversation: &Conversation) -> Self {
        Project {
            conversation: conversation.recording(),
            setup: conversation.setup().clone(),
            ..Project::of_script(script)
        }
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
