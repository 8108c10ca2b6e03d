//! Plays a scenario, and says where it first goes wrong.

use crate::conversation::Otherwise;
use crate::expectations::differences;
use crate::{Conversation, Pending, Scenario, Setup};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::rc::Rc;
use tableread_language::program::{Program, SystemVariable};
use tableread_runtime::Outcome;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mismatch {
    /// The turn and its step, from 0. `None` for the scenario as a whole.
    pub place: Option<(usize, usize)>,
    /// A whole sentence, or else what `comparison` is about.
    pub subject: String,
    /// What was expected, and what happened.
    pub comparison: Option<(String, String)>,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.comparison {
            Some((expected, actual)) => write!(out, "{}: expected {expected}, got {actual}", self.subject),
            None => out.write_str(&self.subject),
        }
    }
}

/// A scenario that has been played. It passes if there is no mismatch.
pub struct Verdict {
    /// Up to the first turn that failed, since what follows from a failure is noise.
    pub conversation: Conversation,
    pub mismatches: Vec<Mismatch>,
}

pub fn verify(program: Rc<Program>, scenario: &Scenario) -> Verdict {
    verdict(&Conversation::new(program), scenario)
}

/// Quicker than one by one.
pub fn verify_all<'a>(
    program: Rc<Program>,
    scenarios: impl IntoIterator<Item = &'a Scenario>,
) -> impl Iterator<Item = Verdict> {
    let blank = Conversation::new(program);
    scenarios.into_iter().map(move |scenario| verdict(&blank, scenario))
}

fn verdict(blank: &Conversation, scenario: &Scenario) -> Verdict {
    let mut faults = unknown_names(blank.program(), scenario);
    faults.extend(
        scenario.turns.is_empty().then(|| "The scenario has no turns, so it checks nothing.".to_owned()),
    );
    let plain = |place, subject| Mismatch { place, subject, comparison: None };
    let mut mismatches: Vec<_> = faults.into_iter().map(|fault| plain(None, fault)).collect();
    let setup = Setup { mocks: scenario.actions.clone(), ..Setup::default() };
    let mut conversation = blank.staged(&scenario.context, setup);
    conversation.mock.seed = scenario.seed;
    for (index, planned) in scenario.turns.iter().enumerate() {
        if !mismatches.is_empty() {
            break;
        }
        let was_closed = conversation.state().closed().is_some();
        let turn = conversation
            .play(planned, if planned.model.is_some() { Otherwise::Stop } else { Otherwise::Mock });
        let expect = planned.expect.clone().unwrap_or_default();
        let unused = planned.model.as_ref().map_or(0, Vec::len).saturating_sub(turn.requests().count());
        let stop = turn.error().filter(|_| expect.outcome != Some(Outcome::Error));
        let step = turn.steps.iter().position(|step| stop.is_some_and(|(stop, _)| stop == step));
        let here =
            |subject| vec![plain(Some((index, step.unwrap_or(turn.steps.len().saturating_sub(1)))), subject)];
        mismatches = match stop {
            _ if conversation.pending.is_some() => vec![plain(None, Pending::REASON.into())],
            Some((_, message)) => here(message.to_owned()),
            None if was_closed => here("The conversation was closed before this message.".into()),
            None => match differences(&conversation, &expect) {
                none if none.is_empty() && unused > 0 => {
                    here(format!("The turn ended with {unused} of its decisions unused."))
                }
                found => found,
            },
        };
    }
    Verdict { conversation, mismatches }
}

/// A misspelt name would otherwise check nothing, and pass.
pub fn unknown_names(program: &Program, scenario: &Scenario) -> Vec<String> {
    let mut faults = Vec::new();
    for name in scenario.context.keys().chain(scenario.turns.iter().flat_map(|turn| turn.set.keys())) {
        if program.variable(name).is_none() && SystemVariable::named(name).is_none() {
            faults.push(format!("The script has no variable `{name}`."));
        }
    }
    let is_known = |name: &&String| {
        program.actions.iter().any(|action| action.name == **name)
            || program.subagents.iter().any(|subagent| subagent.name == **name)
            || program.tools().any(|tool| tool.name == **name)
    };
    let avoided = scenario.turns.iter().flat_map(|turn| &turn.expect).flat_map(|expect| &expect.avoids);
    faults.extend(
        avoided.filter(|name| !is_known(name)).map(|name| format!("The script has nothing called `{name}`.")),
    );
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
