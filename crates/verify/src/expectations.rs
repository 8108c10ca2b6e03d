//! Compares what a turn did with what a scenario expects of it.

use crate::{Conversation, Expect, Mismatch, Turn};
use tableread_language::program::Program;
use tableread_runtime::value::{Value, equal, literal};
use tableread_runtime::{Callee, Event, Outcome, Request};
use tableread_syntax::{quote, shortened};

/// How much of a text is shown, in letters.
const EXCERPT: usize = 240;

/// Those of the conversation's last turn.
pub(crate) fn differences(conversation: &Conversation, expect: &Expect) -> Vec<Mismatch> {
    let Some(turn) = conversation.turns.last() else { return Vec::new() };
    let mut comparison = Comparison { conversation, turn, found: Vec::new() };
    comparison.course(expect);
    comparison.values(expect);
    // On another course the model reads and says other things, which is no news.
    if comparison.found.is_empty() {
        comparison.words(expect);
    }
    comparison.found
}

struct Comparison<'a> {
    conversation: &'a Conversation,
    turn: &'a Turn,
    found: Vec<Mismatch>,
}

impl Comparison<'_> {
    fn course(&mut self, expect: &Expect) {
        let (program, turn) = (self.conversation.program(), self.turn);
        let entries = self.steps(|event| *event == Event::Enter);
        let calls = self.steps(
            |event| matches!(event, Event::Action(call, _) if matches!(call.callee, Callee::Action(_))),
        );
        self.sequence("Subagents entered", expect.subagents.as_deref(), &turn.subagents(program), &entries);
        let last = turn.last_subagent().map_or("none", |last| &program[last].name);
        if let Some(wanted) = expect.ends_in.as_deref().filter(|wanted| *wanted != last) {
            self.add(
                entries.last().copied(),
                "The subagent that ends the turn".into(),
                wanted.into(),
                last.into(),
            );
        }
        let actions = turn.actions(program);
        self.sequence("Actions run", expect.actions.as_deref(), &actions, &calls);
        let used = turn.used(program);
        for wanted in expect.uses.iter().filter(|wanted| !used.contains(wanted)) {
            self.add(None, "Actions and tools used".into(), format!("{wanted} among them"), list(&used));
        }
        let entered = turn.subagents(program);
        for unwanted in &expect.avoids {
            let entry = entered.iter().position(|name| name == unwanted).map(|index| entries[index]);
            let is_it = |event: &Event| Turn::name_used(event, program) == Some(unwanted);
            if let Some(step) = entry.or(self.steps(is_it).pop()) {
                self.add(Some(step), format!("`{unwanted}`"), "no use of it".into(), "a use".into());
            }
        }
        if expect.outcome.is_some() && expect.outcome != turn.outcome {
            let name = |outcome: Option<Outcome>| outcome.map_or("none", Outcome::name).to_owned();
            self.add(None, "Outcome".into(), name(expect.outcome), name(turn.outcome));
        }
    }

    fn values(&mut self, expect: &Expect) {
        let (program, turn) = (self.conversation.program(), self.turn);
        for (action, inputs) in &expect.inputs {
            let is_it = |event: &Event| matches!(event, Event::Action(call, _) if call.callee.name(program) == action);
            let call = turn.invocations().filter(|(call, _)| call.callee.name(program) == action).last();
            let absence = if call.is_some() { "no such input" } else { "no call" };
            for (name, wanted) in inputs {
                let actual = call.and_then(|(call, _)| call.inputs.get(name)).ok_or(absence);
                self.value(self.steps(is_it).pop(), format!("Input `{name}` of `{action}`"), wanted, actual);
            }
        }
        for (name, wanted) in &expect.variables {
            let id = program.variable(name);
            let write = self
                .steps(|event| matches!(event, Event::Assign { variable, .. } if Some(*variable) == id))
                .pop();
            let actual = id.map(|id| &*turn.variables[id.0]).ok_or("no such variable");
            self.value(write, format!("Variable `{name}`"), wanted, actual);
        }
    }

    fn words(&mut self, expect: &Expect) {
        let (program, turn) = (self.conversation.program(), self.turn);
        let calls = self.steps(|event| matches!(event, Event::Model(..)));
        let prompts = expect.prompts.as_deref().unwrap_or_default();
        if expect.prompts.is_some() && prompts.len() != calls.len() {
            let askers: Vec<_> =
                turn.requests().map(|(request, _)| program[request.subagent].name.to_string()).collect();
            let actual = format!("{} ({})", calls.len(), list(&askers));
            return self.add(None, "Model calls".into(), prompts.len().to_string(), actual);
        }
        for ((wanted, (request, _)), step) in prompts.iter().zip(turn.requests()).zip(calls) {
            let messages = request.messages(program, self.conversation.state().history());
            let text = messages.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join("\n");
            let asker = &program[request.subagent].name;
            let subject = format!("The prompt in `{asker}`");
            self.search(Some(step), &subject, [&text, &request.reasoning], &wanted.contains, &wanted.lacks);
            let subject = format!("Tools offered in `{asker}`");
            let offered = tool_names(program, request);
            if let Some(tools) = wanted.tools.as_ref().filter(|tools| **tools != offered) {
                self.add(Some(step), subject, list(tools), list(&offered));
            }
        }
        if let Some(wanted) = &expect.reply {
            let reply = turn.replies().collect::<Vec<_>>().join("\n");
            let step = self.steps(|event| matches!(event, Event::Reply(_))).pop();
            self.search(step, "The reply", [&reply, &reply], &wanted.contains, &wanted.lacks);
        }
    }

    fn steps(&self, is_wanted: impl Fn(&Event) -> bool) -> Vec<usize> {
        (0..self.turn.steps.len()).filter(|&index| is_wanted(&self.turn.steps[index].event)).collect()
    }

    /// Points at the first of `steps` that differs.
    fn sequence(&mut self, subject: &str, expected: Option<&[String]>, actual: &[String], steps: &[usize]) {
        if let Some(expected) = expected.filter(|expected| *expected != actual) {
            let agreeing =
                expected.iter().zip(actual).take_while(|(expected, actual)| expected == actual).count();
            self.add(steps.get(agreeing).copied(), subject.into(), list(expected), list(actual));
        }
    }

    fn value(&mut self, step: Option<usize>, subject: String, wanted: &Value, actual: Result<&Value, &str>) {
        if !actual.is_ok_and(|actual| equal(wanted, actual)) {
            self.add(step, subject, literal(wanted), actual.map_or_else(String::from, literal));
        }
    }

    /// Searches all of `text`. If something is missing, its `gist` is shown.
    fn search(
        &mut self,
        step: Option<usize>,
        subject: &str,
        [text, gist]: [&str; 2],
        contains: &[String],
        lacks: &[String],
    ) {
        let excerpt = |text: &str| quote(&shortened(&text.trim().replace('\n', " "), EXCERPT));
        for missing in contains.iter().filter(|part| !text.contains(*part)) {
            self.add(step, subject.into(), format!("text with {}", quote(missing)), excerpt(gist));
        }
        for (unwanted, at) in lacks.iter().filter_map(|part| Some((part, text.find(part)?))) {
            let line = text[text[..at].rfind('\n').map_or(0, |start| start + 1)..].lines().next();
            self.add(
                step,
                subject.into(),
                format!("text without {}", quote(unwanted)),
                excerpt(line.unwrap_or_default()),
            );
        }
    }

    /// With no step, it points at the end of the turn.
    fn add(&mut self, step: Option<usize>, subject: String, expected: String, actual: String) {
        let place =
            (self.conversation.turns.len() - 1, step.unwrap_or(self.turn.steps.len().saturating_sub(1)));
        let comparison = Some((expected, actual));
        if !self.found.iter().any(|told| told.comparison == comparison && told.subject == subject) {
            self.found.push(Mismatch { place: Some(place), subject, comparison });
        }
    }
}

fn list(names: &[String]) -> String {
    if names.is_empty() { "none".into() } else { names.join(", ") }
}

pub(crate) fn tool_names(program: &Program, request: &Request) -> Vec<String> {
    request.tools(program).map(|tool| tool.name.to_string()).collect()
}
