//! What the assistant is told, and what it answers. Offsets are bytes of [`Context::script`].

use serde::{Deserialize, Serialize};
use tableread_syntax::{Edit, Span};
use tableread_verify::{Rule, Scenario, Setup};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Context {
    pub script: String,
    /// Where the caret or the selected block is: what "this" and "here" mean.
    pub offset: Option<u32>,
    /// The recording of the chat.
    pub conversation: Scenario,
    pub setup: Setup,
    /// The turn that is shown, from 0. `None` is the latest.
    pub turn: Option<usize>,
    pub rules: Vec<Rule>,
    pub scenarios: Vec<Scenario>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// Plain words. Here and in items and titles, code stands between backticks.
    pub text: String,
    pub items: Vec<Item>,
    /// Whole requests, each ready to be asked next.
    pub choices: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub text: String,
    /// The part of the script that it is about.
    pub span: Option<Span>,
    pub proposal: Option<Proposal>,
}

/// Something to accept or decline as a whole. One that only adds a test has no edits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    pub title: String,
    /// In order, and apart from each other. Each proposal of a reply starts from the same script.
    pub edits: Vec<Change>,
    pub rule: Option<Rule>,
    pub scenario: Option<Scenario>,
}

/// An [`Edit`] that can travel as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub span: Span,
    pub text: String,
}

impl Item {
    pub(crate) fn new(text: impl Into<String>, span: impl Into<Option<Span>>) -> Item {
        Item { text: text.into(), span: span.into(), proposal: None }
    }
}

impl Proposal {
    pub fn text_edits(&self) -> Vec<Edit> {
        self.edits.iter().map(|change| Edit::new(change.span, &change.text)).collect()
    }

    /// `script` as it is once this is accepted.
    pub fn applied(&self, script: &str) -> String {
        tableread_syntax::apply(script, &self.text_edits())
    }
}
