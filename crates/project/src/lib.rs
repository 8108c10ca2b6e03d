//! A script with its conversation, mocks and tests as one document, which drafts store and links and files carry.
//!
//! `docs/links.md` describes the formats.

mod file;
mod link;
mod private;

pub use file::decode;
pub use link::{LinkError, is_link, length_warning};
pub use private::Finding;

use serde::{Deserialize, Serialize};
use tableread_verify::{Conversation, Rule, Scenario, Setup, json_problem};

/// The size of the largest document, unpacked, in bytes.
pub const DOCUMENT_LIMIT: usize = 16_000_000;

/// What a link or a file holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Document {
    Project(Box<Project>),
    /// As Markdown.
    Course(String),
    /// Only a file can hold them by themselves.
    Scenarios(Vec<Scenario>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Project {
    pub script: String,
    /// What the user calls it, if not by the agent's label.
    #[serde(default, skip_serializing_if = "is_unused")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_unused")]
    pub conversation: Scenario,
    #[serde(default, skip_serializing_if = "is_unused")]
    pub setup: Setup,
    /// Other courses that the conversation took.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub branches: Vec<Scenario>,
    /// The tests.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scenarios: Vec<Scenario>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
    /// The oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub versions: Vec<Version>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub view: Option<View>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Version {
    /// `None` for work that was not committed, but set aside by a restore.
    pub number: Option<usize>,
    pub note: String,
    /// Milliseconds since 1970.
    pub made: f64,
    pub script: String,
}

/// What the page was showing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct View {
    pub mode: Mode,
    /// Where the selected block starts, counted from 1. `None` is the overview.
    pub line: Option<usize>,
    /// These two count from 0.
    pub turn: usize,
    pub step: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Canvas,
    Script,
    Both,
}

fn is_unused<T: Default + PartialEq>(part: &T) -> bool {
    *part == T::default()
}

impl From<Project> for Document {
    fn from(project: Project) -> Self {
        Document::Project(Box::new(project))
    }
}

impl Project {
    pub fn of_script(script: impl Into<String>) -> Self {
        Project { script: script.into(), ..Project::default() }
    }

    /// What a link may hold: never the branches or the versions, which could keep what was since removed.
    pub fn in_sight(self) -> Self {
        Project { name: String::new(), branches: Vec::new(), versions: Vec::new(), ..self }
    }

    /// The script with all that it takes to see `conversation` again.
    pub fn of_conversation(script: impl Into<String>, conversation: &Conversation) -> Self {
        Project {
            conversation: conversation.recording(),
            setup: conversation.setup().clone(),
            ..Project::of_script(script)
        }
    }

    /// Takes a scenario as its conversation, and the scenario's results as its mocks.
    pub fn play(&mut self, mut scenario: Scenario) {
        self.setup.mocks.extend(std::mem::take(&mut scenario.actions));
        self.conversation = scenario;
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a project has only string keys")
    }

    pub fn from_json(json: &str) -> Result<Self, String> {
        serde_json::from_str::<Project>(json).map_err(json_problem)?.within_limits()
    }

    fn within_limits(self) -> Result<Self, String> {
        let earlier = self.versions.iter().map(|version| &version.script);
        earlier.chain([&self.script]).try_for_each(|script| tableread_language::check_size(script.len()))?;
        Ok(self)
    }
}
