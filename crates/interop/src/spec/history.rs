//! A case's conversation history, and a scenario's earlier turns.

use super::model::Message;
use std::collections::{HashSet, VecDeque};
use std::rc::Rc;
use tableread_language::program::{Program, SubagentId, ToolKind};
use tableread_runtime::Decision;
use tableread_runtime::value::Object;
use tableread_verify::{Scenario, ScenarioTurn, verify};

/// A message from the user, by its place in the history, and the agent's messages after it.
struct Exchange<'a> {
    place: usize,
    answers: Vec<&'a Message>,
}

impl Exchange<'_> {
    fn reply(&self) -> Option<Decision> {
        let parts: Vec<_> = self.answers.iter().filter_map(|answer| answer.message.as_deref()).collect();
        (!parts.is_empty()).then(|| Decision::Say { say: parts.join("\n") })
    }
}

/// What the agent says before the user's first message has no turn to go in.
fn exchanges(history: &[Message]) -> Vec<Exchange<'_>> {
    let mut ordered: Vec<_> = history.iter().enumerate().collect();
    ordered.sort_by_key(|(place, message)| {
        message.rest.get("index").and_then(|index| index.as_u64()).unwrap_or(*place as u64)
    });
    let mut exchanges = Vec::new();
    for (place, message) in ordered {
        if message.role.trim().eq_ignore_ascii_case("user") {
            exchanges.push(Exchange { place, answers: Vec::new() });
        } else if let Some(last) = exchanges.last_mut() {
            last.answers.push(message);
        }
    }
    exchanges
}

/// The agent's part is given as overrides, which yield to the mock where the script does not allow them.
pub fn turns(history: &[Message], program: &Program) -> Vec<ScenarioTurn> {
    let mut here = program.start;
    let turn = |exchange: Exchange| {
        let topic = exchange.answers.iter().rev().find_map(|answer| answer.topic.as_deref());
        let found = here.zip(topic).and_then(|(here, topic)| route(here, topic.trim(), program));
        let mut overrides: Vec<_> = match found {
            Some((end, calls)) => {
                here = if program.restarts_each_turn() { here } else { Some(end) };
                calls.into_iter().map(Some).collect()
            }
            // The first model call may be a router's, which cannot reply.
            None => exchange.reply().into_iter().map(Some).collect(),
        };
        overrides.extend(exchange.reply().map(Some));
        let user = history[exchange.place].message.clone().unwrap_or_default();
        ScenarioTurn { user, overrides, ..ScenarioTurn::default() }
    };
    exchanges(history).into_iter().map(turn).collect()
}

/// The fewest transitions that a model could choose to reach `topic`.
fn route(from: SubagentId, topic: &str, program: &Program) -> Option<(SubagentId, Vec<Decision>)> {
    let (mut seen, mut queue) = (HashSet::from([from]), VecDeque::from([(from, Vec::new())]));
    while let Some((here, calls)) = queue.pop_front() {
        if program[here].name == topic {
            return Some((here, calls));
        }
        for tool in &program[here].tools {
            if let ToolKind::Transition(next) = tool.kind
                && seen.insert(next)
            {
                let call = Decision::Call { call: tool.name.to_string(), args: Object::new() };
                queue.push_back((next, [calls.as_slice(), &[call]].concat()));
            }
        }
    }
    None
}

/// The history that was kept, with the user's messages as they are now. `None` if more than that has changed.
pub fn updated(kept: &[Message], turns: &[ScenarioTurn]) -> Option<Vec<Message>> {
    let exchanges = Some(exchanges(kept)).filter(|exchanges| exchanges.len() == turns.len())?;
    let mut history = kept.to_vec();
    for (exchange, turn) in exchanges.iter().zip(turns) {
        let says = turn.overrides.iter().flatten().rfind(|decision| matches!(decision, Decision::Say { .. }));
        if turn.model.is_some() || says != exchange.reply().as_ref() {
            return None;
        }
        history[exchange.place].message = Some(turn.user.clone());
    }
    Some(history)
}

/// The history before the scenario's turn `count`, as it plays here.
pub fn played(scenario: &Scenario, count: usize, program: &Rc<Program>) -> Vec<Message> {
    let turns = scenario.turns[..count].iter().map(|turn| ScenarioTurn { expect: None, ..turn.clone() });
    let earlier = Scenario { turns: turns.collect(), ..scenario.clone() };
    let conversation = verify(program.clone(), &earlier).conversation;
    let message = |role: &str, text, topic| Message {
        role: role.into(),
        message: Some(text),
        topic,
        rest: Object::new(),
    };
    let mut history = Vec::new();
    for (index, planned) in earlier.turns.into_iter().enumerate() {
        history.push(message("user", planned.user, None));
        if let Some(turn) = conversation.turns.get(index).filter(|turn| turn.replies().next().is_some()) {
            let topic = turn.last_subagent().map(|last| program[last].name.to_string());
            history.push(message("agent", turn.replies().collect::<Vec<_>>().join("\n"), topic));
        }
    }
    history
}
