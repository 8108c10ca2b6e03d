//! Compares what a turn did with what a scenario expects, and writes expectations from what it did.

use crate::conversation::Otherwise;
use crate::{Conversation, Expect, PromptExpect, Scenario, Setup, TextExpect, Turn};
use serde::Serialize;
use std::rc::Rc;
use tableread_language::program::{Program, SystemVariable};
use tableread_runtime::value::{Object, Value, equal};
use tableread_runtime::{Callee, Event, Outcome, Request};
use tableread_syntax::Span;

#[derive(Debug, PartialEq)]
pub struct Mismatch {
    /// Counted from 1; `None` for the scenario as a whole.
    pub turn: Option<usize>,
    pub message: String,
    /// Where the turn stopped, if it stopped with an error.
    pub span: Option<Span>,
}

/// Plays a scenario. It passes if nothing is returned.
pub fn verify(program: Rc<Program>, scenario: &Scenario) -> Vec<Mismatch> {
    let mut faults = unknown_names(&program, scenario);
    let setup = Setup { mocks: scenario.actions.clone(), ..Setup::default() };
    let mut conversation = Conversation::staged(program, &scenario.context, setup);
    faults.extend(
        scenario.turns.is_empty().then(|| "The scenario has no turns, so it checks nothing.".to_owned()),
    );
    let mut mismatches: Vec<_> =
        faults.into_iter().map(|message| Mismatch { turn: None, message, span: None }).collect();
    for (index, planned) in scenario.turns.iter().enumerate() {
        let was_closed = conversation.state().closed().is_some();
        let turn = conversation
            .play(planned, if planned.model.is_some() { Otherwise::Stop } else { Otherwise::Mock });
        let expect = planned.expect.clone().unwrap_or_default();
        let unused = planned.model.as_ref().map_or(0, Vec::len).saturating_sub(turn.requests().count());
        let error = turn.error().filter(|_| expect.outcome != Some(Outcome::Error));
        // After an unexpected error every other difference is noise.
        let messages = match error {
            Some((_, message)) => vec![message.to_owned()],
            None if was_closed => vec!["The conversation was already closed.".to_owned()],
            None if unused > 0 => vec![format!("The turn ended with {unused} of its decisions unused.")],
            None => differences(&conversation, &turn, &expect),
        };
        let span = error.map(|(step, _)| step.span);
        mismatches.extend(messages.into_iter().map(|message| Mismatch {
            turn: Some(index + 1),
            message,
            span,
        }));
    }
    mismatches
}

/// A misspelt name would otherwise check nothing, and pass.
fn unknown_names(program: &Program, scenario: &Scenario) -> Vec<String> {
    let mut faults = Vec::new();
    for name in scenario.context.keys().chain(scenario.turns.iter().flat_map(|turn| turn.set.keys())) {
        if program.variable(name).is_none() && SystemVariable::named(name).is_none() {
            faults.push(format!("The script has no variable `{name}`."));
        }
    }
    for (name, answers) in &scenario.actions {
        let actions = program.actions.iter().filter(|action| action.name == *name);
        let agents = program.subagents.iter().filter(|agent| agent.name == *name);
        let inputs: Vec<_> = actions
            .map(|action| action.inputs())
            .chain(agents.map(|agent| agent.settings.declarations("inputs")))
            .collect();
        if inputs.is_empty() {
            faults.push(format!("The script has no action `{name}`."));
            continue;
        }
        let tested = answers.iter().flat_map(|answer| answer.when.keys());
        let unknown =
            tested.filter(|tested| inputs.iter().copied().flatten().all(|input| input.name != **tested));
        faults.extend(unknown.map(|input| format!("The action `{name}` has no input `{input}`.")));
    }
    faults
}

fn differences(conversation: &Conversation, turn: &Turn, expect: &Expect) -> Vec<String> {
    let program = conversation.program();
    let mut found = Vec::new();
    compare("outcome", expect.outcome.map(Some).as_ref(), &turn.outcome, &mut found);
    compare("subagents", expect.subagents.as_ref(), &turn.subagents(program), &mut found);
    compare("actions", expect.actions.as_ref(), &turn.actions(program), &mut found);
    for (action, wanted) in &expect.inputs {
        match turn.invocations().filter(|(invocation, _)| invocation.callee.name(program) == action).last() {
            Some((invocation, _)) => compare_values(
                &format!("inputs.{action}"),
                wanted,
                |name| invocation.inputs.get(name),
                &mut found,
            ),
            None => found.push(format!("inputs.{action}: the action was not called")),
        }
    }
    compare_values(
        "variables",
        &expect.variables,
        |name| Some(&*turn.variables[program.variable(name)?.0]),
        &mut found,
    );
    if let Some(prompts) = &expect.prompts {
        compare("number of prompts", Some(&prompts.len()), &turn.requests().count(), &mut found);
        for (index, (wanted, (request, _))) in prompts.iter().zip(turn.requests()).enumerate() {
            let messages = request.messages(program, conversation.state().history());
            let text = messages.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join("\n");
            search(&format!("prompt {}", index + 1), &text, &wanted.contains, &wanted.lacks, &mut found);
            compare(
                &format!("tools of prompt {}", index + 1),
                wanted.tools.as_ref(),
                &tool_names(program, request),
                &mut found,
            );
        }
    }
    if let Some(wanted) = &expect.reply {
        search(
            "reply",
            &turn.replies().collect::<Vec<_>>().join("\n"),
            &wanted.contains,
            &wanted.lacks,
            &mut found,
        );
    }
    found
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn compare<T: PartialEq + Serialize>(
    subject: &str,
    expected: Option<&T>,
    actual: &T,
    found: &mut Vec<String>,
) {
    if let Some(expected) = expected.filter(|expected| *expected != actual) {
        found.push(format!("{subject}: expected {}, got {}", json(expected), json(actual)));
    }
}

fn compare_values<'a>(
    subject: &str,
    expected: &Object,
    actual: impl Fn(&str) -> Option<&'a Value>,
    found: &mut Vec<String>,
) {
    for (name, wanted) in expected {
        match actual(name) {
            Some(value) if equal(wanted, value) => {}
            Some(value) => found.push(format!("{subject}.{name}: expected {wanted}, got {value}")),
            None => found.push(format!("{subject}.{name}: expected {wanted}, but there is no such name")),
        }
    }
}

fn search(subject: &str, text: &str, contains: &[String], lacks: &[String], found: &mut Vec<String>) {
    found.extend(
        contains
            .iter()
            .filter(|part| !text.contains(*part))
            .map(|part| format!("{subject}: does not contain {}", json(part))),
    );
    found.extend(
        lacks
            .iter()
            .filter(|part| text.contains(*part))
            .map(|part| format!("{subject}: contains {}", json(part))),
    );
}

fn tool_names(program: &Program, request: &Request) -> Vec<String> {
    request.tools(program).map(|tool| tool.name.to_string()).collect()
}

impl Conversation {
    /// The recording, expecting each turn to do again what it did.
    pub fn as_test(&self) -> Scenario {
        let mut scenario = self.recording();
        for (planned, turn) in scenario.turns.iter_mut().zip(&self.turns) {
            planned.expect = Some(turn.observed(self.program()));
        }
        scenario
    }
}

impl Turn {
    /// What the turn did. Only the variables that it set are listed.
    pub fn observed(&self, program: &Program) -> Expect {
        let calls = self.invocations().filter(|(invocation, _)| {
            matches!(invocation.callee, Callee::Action(_)) && !invocation.inputs.is_empty()
        });
        let writes = self.steps.iter().filter_map(|step| match &step.event {
            Event::Assign { variable, new, .. } => {
                Some((program[*variable].name.to_string(), Value::clone(new)))
            }
            _ => None,
        });
        let prompts = self.requests().map(|(request, _)| PromptExpect {
            tools: Some(tool_names(program, request)),
            ..PromptExpect::default()
        });
        Expect {
            subagents: Some(self.subagents(program)),
            actions: Some(self.actions(program)),
            inputs: calls
                .map(|(invocation, _)| {
                    (invocation.callee.name(program).to_owned(), invocation.inputs.clone())
                })
                .collect(),
            variables: writes.collect(),
            prompts: Some(prompts.collect()),
            reply: Some(TextExpect {
                contains: self.replies().map(str::to_owned).collect(),
                lacks: Vec::new(),
            }),
            outcome: self.outcome,
        }
    }
}
