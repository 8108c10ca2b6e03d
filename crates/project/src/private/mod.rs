//! Points out likely personal data and secrets in a project, and puts stand-ins in their place.

mod search;
mod stand_ins;

use crate::Project;
use rustc_hash::FxHashMap;
use search::{Kind, Search};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use stand_ins::StandIns;
use std::rc::Rc;
use tableread_language::Analysis;
use tableread_verify::Conversation;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// In words, such as "E-mail address".
    pub kind: String,
    pub text: String,
    pub stand_in: String,
}

impl Project {
    /// Each once, in the order in which they first appear.
    pub fn private_data(&self) -> Result<Vec<Finding>, String> {
        let (mut search, mut stand_ins) = (Search::new(), StandIns::default());
        search.value("", &self.to_value()?);
        let finding = |(kind, text): (Kind, String)| Finding {
            kind: kind.name().into(),
            stand_in: stand_ins.give(kind, &text),
            text,
        };
        Ok(search.finish().into_iter().map(finding).collect())
    }

    /// The same text gets the same stand-in in the script, the messages, the mocks and the tests.
    pub fn without(&self, findings: &[Finding]) -> Result<Project, String> {
        let mut value = self.to_value()?;
        Replacer::new(findings).value(&mut value);
        Project::from_json(&value.to_string())
    }

    /// Whether the two conversations go through the same subagents and actions, to the same ends.
    pub fn takes_course_of(&self, other: &Project) -> bool {
        let course = |project: &Project| -> Vec<_> {
            let program = Analysis::new(&project.script).program;
            let played =
                Conversation::replayed(Rc::clone(&program), &project.conversation, project.setup.clone());
            let turns = played.turns.iter();
            turns
                .map(|turn| {
                    (turn.subagents(&program), turn.actions(&program), turn.steps.len(), turn.outcome)
                })
                .collect()
        };
        course(self) == course(other)
    }

    fn to_value(&self) -> Result<Value, String> {
        serde_json::from_str(&self.to_json()).map_err(|error| error.to_string())
    }
}

/// Finds a text by its first word, so that the time does not grow with the number of findings.
struct Replacer<'a>(FxHashMap<&'a str, Vec<&'a Finding>>);

/// A run of letters and digits, or else one other character.
fn first_word(text: &str) -> &str {
    match text.find(|letter: char| !letter.is_alphanumeric()) {
        Some(0) => &text[..text.ceil_char_boundary(1)],
        end => &text[..end.unwrap_or(text.len())],
    }
}

impl<'a> Replacer<'a> {
    fn new(findings: &'a [Finding]) -> Self {
        let mut by_word = FxHashMap::<_, Vec<_>>::default();
        findings
            .iter()
            .for_each(|finding| by_word.entry(first_word(&finding.text)).or_default().push(finding));
        Replacer(by_word)
    }

    fn value(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.text(text),
            Value::Number(number) => {
                *number = self.text(&number.to_string()).parse().unwrap_or(number.clone())
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.value(item)),
            Value::Object(members) => {
                members.values_mut().for_each(|member| self.value(member));
                *members = std::mem::take(members)
                    .into_iter()
                    .map(|(key, member)| (self.text(&key), member))
                    .collect();
            }
            Value::Null | Value::Bool(_) => {}
        }
    }

    fn text(&self, mut rest: &str) -> String {
        let mut replaced = String::with_capacity(rest.len());
        while !rest.is_empty() {
            // In a script's strings, `\n` ends a word just as a line break does.
            let is_escape = ["\\n", "\\t", "\\r"].iter().any(|escape| rest.starts_with(escape));
            let word = if is_escape { &rest[..2] } else { first_word(rest) };
            let is_here = |finding: &&&Finding| {
                let is_word_end = |after: &str| {
                    !after.starts_with(char::is_alphanumeric)
                        || !finding.text.ends_with(char::is_alphanumeric)
                };
                rest.strip_prefix(&finding.text).is_some_and(is_word_end)
            };
            let longest = self
                .0
                .get(word)
                .into_iter()
                .flatten()
                .filter(is_here)
                .max_by_key(|finding| finding.text.len());
            replaced += longest.map_or(word, |finding| &finding.stand_in);
            rest = &rest[longest.map_or(word.len(), |finding| finding.text.len())..];
        }
        replaced
    }
}
