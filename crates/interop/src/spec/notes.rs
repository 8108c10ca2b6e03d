//! Says what of a scenario a spec cannot hold.

use super::model::Suite;
use std::collections::BTreeSet;
use tableread_verify::{Expect, Scenario, ScenarioTurn};

/// How many tests a note names.
const NAMED: usize = 3;

/// Unknown to our model, but not to Salesforce.
const STANDARD: [&str; 5] = ["fullName", "index", "isReference", "number", "scorerType"];

#[derive(Default)]
pub struct Notes {
    titles: Vec<String>,
    /// Each note, with the tests that it is about.
    found: Vec<(&'static str, BTreeSet<usize>)>,
}

impl Notes {
    /// The notes that follow are about this scenario.
    pub fn begin(&mut self, scenario: &Scenario) {
        self.titles.push(scenario.title());
        self.add_if([
            (scenario.turns.is_empty(), "A test with no turns is left out"),
            (!scenario.about.is_empty(), "Titles are left out"),
            (!scenario.actions.is_empty(), "Mocks are left out, since an org runs the real actions"),
            (
                scenario.turns.iter().any(|turn| !turn.set.is_empty()),
                "Variables set between turns are left out",
            ),
        ]);
    }

    pub fn decisions(&mut self, turn: &ScenarioTurn) {
        if turn.model.is_some() || turn.overrides.iter().any(Option::is_some) {
            self.add("Decisions are left out, since an org's own model decides");
        }
    }

    pub fn expectations(&mut self, expect: &Expect) {
        // Every field is named, so that a new one cannot be lost in silence.
        let Expect {
            subagents,
            ends_in: _,
            actions,
            uses: _,
            avoids,
            inputs,
            variables,
            prompts,
            reply,
            outcome,
            unchecked: _,
        } = expect;
        self.add_if([
            (
                subagents.as_ref().is_some_and(|all| all.len() > 1),
                "Of the subagents entered, only the last is expected",
            ),
            (actions.is_some(), "An exact list of actions is looser in a spec, which allows others too"),
            (!avoids.is_empty(), "What a turn must avoid is left out"),
            (!inputs.is_empty(), "Expected inputs of actions are left out"),
            (!variables.is_empty(), "Expected variables are left out"),
            (prompts.is_some(), "Expected prompts and tools are left out"),
            (reply.is_some(), "Expected words of a reply are left out"),
            (outcome.is_some(), "Whether a turn replies, escalates, ends or fails is left out"),
        ]);
    }

    pub fn add(&mut self, note: &'static str) {
        let test = self.titles.len() - 1;
        match self.found.iter_mut().find(|(known, _)| *known == note) {
            Some((_, tests)) => drop(tests.insert(test)),
            None => self.found.push((note, [test].into())),
        }
    }

    fn add_if<const N: usize>(&mut self, notes: [(bool, &'static str); N]) {
        notes.into_iter().filter(|(applies, _)| *applies).for_each(|(_, note)| self.add(note));
    }

    pub fn sentences(&self) -> Vec<String> {
        let sentence = |(note, tests): &(&str, BTreeSet<usize>)| {
            let named: Vec<_> = tests.iter().take(NAMED).map(|&test| self.titles[test].as_str()).collect();
            match tests.len() - named.len() {
                0 => format!("{note} ({}).", named.join(", ")),
                more => format!("{note} ({} and {more} more).", named.join(", ")),
            }
        };
        self.found.iter().map(sentence).collect()
    }
}

/// Salesforce's tools pass over a field that they do not know in YAML, but an org checks XML.
pub fn unknown_fields(suite: &Suite) -> Option<String> {
    let mut rests = vec![&suite.header.rest];
    for case in &suite.cases {
        rests.extend([&case.rest, &case.other_inputs]);
        rests.extend(case.context_variables.iter().flatten().map(|variable| &variable.rest));
        rests.extend(case.conversation_history.iter().flatten().map(|message| &message.rest));
        for check in case.custom_evaluations.iter().flatten().chain(&case.expectation_details) {
            rests.push(&check.rest);
            rests.extend(check.parameters.iter().flatten().map(|parameter| &parameter.rest));
        }
    }
    let names = rests.into_iter().flat_map(|rest| rest.keys().map(String::as_str));
    let names: BTreeSet<_> =
        names.filter(|name| !STANDARD.contains(name) && !name.starts_with('@')).collect();
    let list = Vec::from_iter(names).join("`, `");
    (!list.is_empty())
        .then(|| format!("Unknown fields are written as elements, which an org may refuse (`{list}`)."))
}
