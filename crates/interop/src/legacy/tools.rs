//! Writes a subagent's actions: their definitions, and the reasoning actions that offer them.

use super::agent::{Action, Agent, Effect, Parameter};
use super::guards;
use super::names::{Names, is_reserved_word};
use super::page::{Page, key, or};
use tableread_language::{Analysis, Code};
use tableread_syntax::{is_name, quote};

pub struct Tools<'a> {
    agent: &'a Agent,
    /// The name of each topic.
    subagents: &'a [String],
    named: Vec<(String, &'a Action)>,
}

impl<'a> Tools<'a> {
    pub fn new(agent: &'a Agent, actions: &'a [Action], subagents: &'a [String], mut names: Names) -> Self {
        let named = actions.iter().map(|action| (names.snake(&action.name, "action"), action)).collect();
        Tools { agent, subagents, named }
    }

    pub fn define(&self, page: &mut Page) {
        let is_defined = |action: &Action| matches!(action.effect, Effect::Target(_) | Effect::Unknown);
        let defined: Vec<_> = self.named.iter().filter(|(_, action)| is_defined(action)).collect();
        page.each("actions:", &defined, |page, (name, action)| {
            page.block(&format!("{name}:"), |page| definition(page, name, action));
        });
    }

    pub fn offer(&self, page: &mut Page) {
        for (name, action) in &self.named {
            if is_reserved_word(&action.name) {
                page.review
                    .add(format!("`{}` is a reserved word, so the action is now `{name}`.", action.name));
            }
            let head = |what: &str| format!("{name}: {what}");
            match action.effect {
                Effect::Escalate => page.block(&head("@utils.escalate"), |page| {
                    page.field("description", or(&action.description, "Hands the conversation to a person"));
                    guard(page, &action.guards);
                }),
                Effect::Transition(index) => {
                    let head = head(&format!("@utils.transition to @subagent.{}", self.subagents[index]));
                    page.block(&head, |page| {
                        page.field("description", &action.description);
                        // A topic's guard holds for every way into it.
                        guard(page, &[&action.guards[..], &self.agent.topics[index].guards].concat());
                    });
                }
                _ => page.block(&head(&format!("@actions.{name}")), |page| call(page, action)),
            }
        }
    }
}

pub fn guard(page: &mut Page, guards: &[String]) {
    if !guards.is_empty() {
        page.line(&format!("available when {}", guards::all(guards)));
    }
}

fn definition(page: &mut Page, name: &str, action: &Action) {
    page.field("description", or(&action.description, or(&action.label, name)));
    page.field("label", &action.label);
    let placeholder = format!("placeholder://{name}");
    let target = match &action.effect {
        Effect::Target(target) if is_runnable(target) => target,
        Effect::Target(target) => {
            page.review.add(format!("A script cannot run `{target}`, so `{name}` has a placeholder target."));
            &placeholder
        }
        _ => &placeholder,
    };
    page.field("target", target);
    page.field("source", &action.source);
    page.flag("require_user_confirmation", action.needs_confirmation);
    page.flag("include_in_progress_indicator", action.shows_progress);
    page.field("progress_indicator_message", &action.progress_message);
    page.each("inputs:", &action.inputs, |page, input| {
        parameter(page, input, [("is_required", input.is_required), ("is_user_input", input.is_user_input)]);
    });
    page.each("outputs:", &action.outputs, |page, one| {
        parameter(page, one, [("is_displayable", one.is_displayable), ("filter_from_agent", one.is_hidden)]);
    });
}

/// Asks the checker, so that the kinds of target are listed in one place.
fn is_runnable(target: &str) -> bool {
    let probe = Analysis::new(format!("subagent a:\n  actions:\n    b:\n      target: {}\n", quote(target)));
    probe.diagnostics.iter().all(|diagnostic| diagnostic.code != Code::InvalidActionTarget)
}

fn parameter(page: &mut Page, parameter: &Parameter, flags: [(&str, bool); 2]) {
    page.block(&format!("{}: {}", key(&parameter.name), parameter.ty), |page| {
        page.field("description", &parameter.description);
        page.field("label", if parameter.label == parameter.name { "" } else { &parameter.label });
        page.field("complex_data_type_name", &parameter.shape);
        flags.into_iter().for_each(|(key, is_on)| page.flag(key, is_on));
    });
}

fn call(page: &mut Page, action: &Action) {
    guard(page, &action.guards);
    for input in &action.inputs {
        page.line(&format!("with {} = {}", key(&input.name), input.bindings.last().map_or("...", |one| one)));
    }
    for Parameter { name, bindings, .. } in &action.outputs {
        let member = if is_name(name) { format!(".{name}") } else { format!("[{}]", quote(name)) };
        for variable in bindings.iter().filter(|binding| binding.starts_with('@')) {
            page.line(&format!("set {variable} = @outputs{member}"));
        }
    }
}
