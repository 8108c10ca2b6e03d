//! The list of what a person must look at.

use super::agent::{Agent, Effect};
use super::folder::Element;
use serde_json::Value;
use std::collections::BTreeMap;
use tableread_language::{Analysis, Code, Severity};

#[derive(Default)]
pub struct Review {
    pub notes: Vec<String>,
    annotations: BTreeMap<String, Vec<String>>,
}

impl Review {
    pub fn add(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Adds `note` with the items after it, if there are any.
    pub fn list(&mut self, note: &str, items: impl IntoIterator<Item = impl AsRef<str>>) {
        let mut items: Vec<_> = items.into_iter().map(|item| format!("`{}`", item.as_ref())).collect();
        items.sort();
        items.dedup();
        if !items.is_empty() {
            self.add(format!("{note}: {}.", items.join(", ")));
        }
    }

    /// Lists the fields that are not among the `known` words.
    pub fn unread(&mut self, owner: &str, element: &Value, known: &str) {
        let fields = unknown(element, known).map(|key| match element.text(key) {
            value if value.is_empty() || value.len() > 40 => key.clone(),
            value => format!("{key}: {value}"),
        });
        self.list(&format!("These settings of {owner} are not in the script"), fields);
    }

    /// Most parameters have annotations, so they are listed by kind.
    pub fn unread_annotations(&mut self, parameter: &str, property: &Value, known: &str) {
        for key in unknown(property, known) {
            self.annotations.entry(key.clone()).or_default().push(parameter.into());
        }
    }

    /// What no import can settle.
    pub fn checklist(&mut self, agent: &Agent, analysis: &Analysis) {
        for (key, parameters) in std::mem::take(&mut self.annotations) {
            self.list(&format!("The script has no place for the annotation `{key}` of"), parameters);
        }
        let parameters =
            || agent.all_actions().flat_map(|action| action.inputs.iter().chain(&action.outputs));
        self.list(
            "Results of these types may have had a display of their own; try them in each channel, where they may be plain text",
            parameters().filter(|one| one.is_displayable && !one.shape.is_empty()).map(|one| &one.shape),
        );
        self.list(
            "These names must stay exactly as quoted; compare the script after a visual editor saves it",
            parameters().map(|one| &one.name).filter(|name| super::page::key(name) != **name),
        );
        self.list(
            "Check that each target is deployed and active in the org",
            agent.all_actions().filter_map(|action| match &action.effect {
                Effect::Target(target) => Some(target),
                _ => None,
            }),
        );
        self.list(
            "Anyone can reach these topics; if their instructions ask for a check, a limit or an order of steps, enforce it with `available when` or `if`",
            agent.topics.iter().filter(|topic| topic.guards.is_empty()).map(|topic| &topic.label),
        );
        if !agent.is_employee {
            self.add("Set `default_agent_user` to an Einstein Agent User of the org that you deploy to.");
        }
        // Placeholders have notes of their own.
        for one in analysis.diagnostics.iter().filter(|one| one.code != Code::PlaceholderActionTarget) {
            if one.severity <= Severity::Warning {
                self.add(format!("Line {}: {}", analysis.line(one.span), one.message));
            }
        }
        self.add(
            "Routing is now explicit, in the start agent. Try each subagent alone, then changes of subject.",
        );
    }
}

/// A field that is empty or switched off loses nothing by being left out.
fn unknown<'a>(element: &'a Value, known: &'a str) -> impl Iterator<Item = &'a String> {
    let is_on = |value: &Value| !(value.is_null() || *value == false || value == "" || value == "false");
    let fields = element.as_object().into_iter().flatten().filter(move |(_, value)| is_on(value));
    fields
        .map(|(key, _)| key)
        .filter(move |key| !key.starts_with('@') && !known.split_whitespace().any(|word| word == *key))
}
