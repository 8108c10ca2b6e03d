//! Scenarios as test cases. What a scenario says now wins over what was kept from its spec.

use super::model::{Case, Header, Kept, Suite};
use super::notes::Notes;
use super::{context, history, import};
use std::cell::LazyCell;
use std::collections::HashSet;
use std::mem::take;
use tableread_language::Analysis;
use tableread_language::program::Program;
use tableread_verify::{Expect, Scenario, ScenarioTurn};

pub fn suite(scenarios: &[Scenario], program: &Program) -> Result<(Suite, Vec<String>), String> {
    // Playing a scenario takes a program that can be shared.
    let playable = LazyCell::new(|| Analysis::new(program.source.clone()).program);
    let (mut header, mut cases, mut notes) = (None, Vec::new(), Notes::default());
    for scenario in scenarios {
        let Kept { suite, case: mut kept, bound } = serde_json::from_value(scenario.spec.clone().into())
            .map_err(|error| format!("the `spec` of {} cannot be read: {error}", scenario.title()))?;
        notes.begin(scenario);
        if !scenario.spec.is_empty() && *header.get_or_insert_with(|| suite.clone()) != suite {
            notes.add("A file is one suite, so the name and settings of all but the first are left out");
        }
        let variables = kept.context_variables.as_deref().unwrap_or_default();
        let variables = context::write(variables, &bound, &scenario.context, program);
        // What was kept belongs to the turn that shows it as not checked.
        let last = scenario.turns.len().saturating_sub(1);
        let shows_it = |turn: &ScenarioTurn| turn.expect.iter().any(|expect| !expect.unchecked.is_empty());
        let own = scenario.turns.iter().rposition(shows_it).unwrap_or(last);
        for (index, turn) in scenario.turns.iter().enumerate() {
            let mut case = if index == own { take(&mut kept) } else { Case::default() };
            expect(&mut case, &turn.expect.clone().unwrap_or_default(), &mut notes);
            if case == Case::default() && index != own && index != last {
                continue;
            }
            let (earlier, before) = (&scenario.turns[..index], case.conversation_history.as_deref());
            let history = history::updated(before.unwrap_or_default(), earlier).unwrap_or_else(|| {
                notes.add("Earlier turns became conversation history, which holds the replies that they get here but no decisions");
                history::played(scenario, index, &playable)
            });
            notes.decisions(turn);
            fill(&mut case.conversation_history, history);
            fill(&mut case.context_variables, variables.clone());
            cases.push(Case { utterance: turn.user.clone(), ..case });
        }
    }
    if cases.is_empty() {
        return Err("there are no tests to export".into());
    }
    if has_clashing_numbers(&cases) {
        cases.iter_mut().for_each(|case| drop(case.rest.shift_remove("number")));
    }
    Ok((Suite { header: header.unwrap_or_else(|| new_header(program)), cases }, notes.sentences()))
}

fn expect(case: &mut Case, expect: &Expect, notes: &mut Notes) {
    let known = import::unchecked(case);
    let added = expect.unchecked.iter().filter(|words| !known.contains(words) && *words != import::NOTHING);
    for words in added {
        let outcome = case.expected_outcome.take().filter(|outcome| !outcome.is_empty());
        case.expected_outcome = Some(outcome.map_or(words.clone(), |outcome| format!("{outcome}\n{words}")));
    }
    let topic = expect.ends_in.as_ref().or(expect.subagents.iter().flatten().last());
    case.expected_topic = topic.cloned().or(case.expected_topic.take());
    let exact = expect.actions.clone().unwrap_or_default();
    let others = expect.uses.iter().filter(|name| !exact.contains(name));
    fill(&mut case.expected_actions, exact.iter().chain(others).cloned().collect());
    notes.expectations(expect);
}

/// An empty list is written only where the spec had a list.
fn fill<T>(field: &mut Option<Vec<T>>, items: Vec<T>) {
    if field.is_some() || !items.is_empty() {
        *field = Some(items);
    }
}

/// As when suites are joined, or a case is copied.
fn has_clashing_numbers(cases: &[Case]) -> bool {
    let numbers =
        cases.iter().zip(1..).map(|(case, place)| case.rest.get("number").cloned().unwrap_or(place.into()));
    numbers.collect::<HashSet<_>>().len() < cases.len()
}

fn new_header(program: &Program) -> Header {
    let agent = program.name().unwrap_or("Agent");
    Header {
        name: Some(format!("{agent}_Tests")),
        subject_type: Some("AGENT".into()),
        subject_name: Some(agent.into()),
        ..Header::default()
    }
}
