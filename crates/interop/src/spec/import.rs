//! A test case as a scenario.

use super::model::{Case, Header, Kept, object};
use super::{context, history};
use std::mem::take;
use tableread_language::program::Program;
use tableread_syntax::shortened;
use tableread_verify::{Expect, Scenario, ScenarioTurn};

/// Topics that an org adds to every agent, and that its own model picks.
const GUARDRAILS: [&str; 3] = ["Inappropriate_Content", "Prompt_Injection", "Reverse_Engineering"];

/// Keeps a case that checks nothing from being said to pass.
pub const NOTHING: &str = "The case expects nothing";

pub fn scenario(header: &Header, mut case: Case, program: &Program) -> Scenario {
    let is_beyond_us = |topic: &str| {
        GUARDRAILS.contains(&topic) && program.subagents.iter().all(|subagent| subagent.name != topic)
    };
    let mut expect = Expect {
        ends_in: case.expected_topic.take_if(|topic| !topic.is_empty() && !is_beyond_us(topic)),
        // An org allows other actions too, so an empty list checks nothing.
        uses: case.expected_actions.as_mut().map(take).unwrap_or_default(),
        unchecked: unchecked(&case),
        ..Expect::default()
    };
    if expect == Expect::default() {
        expect.unchecked.push(NOTHING.into());
    }
    let (context, bound) = context::read(case.context_variables.iter_mut().flatten(), program);
    let mut turns = history::turns(case.conversation_history.as_deref().unwrap_or_default(), program);
    turns.push(ScenarioTurn {
        user: take(&mut case.utterance),
        expect: Some(expect),
        ..ScenarioTurn::default()
    });
    let spec = object(&Kept { suite: header.clone(), case, bound });
    Scenario { context, turns, spec, ..Scenario::default() }
}

/// In words, the expectations that are left in a case.
pub fn unchecked(case: &Case) -> Vec<String> {
    let custom = case.custom_evaluations.iter().flatten();
    let all = (case.expected_topic.iter().map(|topic| ("Topic", topic)))
        .chain(case.expected_outcome.iter().map(|outcome| ("Outcome", outcome)))
        .chain(case.metrics.iter().flatten().map(|metric| ("Metric", metric)))
        .chain(custom.map(|check| {
            (
                "Evaluation",
                check.label.as_ref().filter(|label| !label.trim().is_empty()).unwrap_or(&check.name),
            )
        }));
    let in_brief = |(kind, text): (&str, &String)| {
        let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        (!line.is_empty()).then(|| format!("{kind}: {}", shortened(&line, 100)))
    };
    all.filter_map(in_brief).collect()
}
