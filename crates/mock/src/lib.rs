//! Stands in for the model and for the org's actions.
//!
//! [`Mock`] matches words; it understands nothing. It is deterministic, and keeps no memory of a
//! conversation: every decision follows from the request, the history and a seed.

mod arguments;
mod collecting;
mod cues;
mod decide;
mod dialogue;
mod extract;
mod fields;
mod lexicon;
mod nodes;
mod phrases;
mod ranking;
mod replies;
mod results;
mod roles;
mod routes;
mod sampling;
mod shapes;
mod words;

pub use lexicon::{Idea, ideas};
pub use replies::suggestions;
pub use results::{default_result, sample};
pub use roles::Role;
pub use words::{has_any, plain, root, spoken, stem, terms};

use decide::Situation;
use phrases::Tongue;
use ranking::Index;
use std::cell::OnceCell;
use std::rc::Rc;
use tableread_language::program::Program;
use tableread_runtime::value::Object;
use tableread_runtime::{ActionResult, Callee, Decision, Invocation, Request, State};

#[derive(Clone)]
pub struct Mock {
    program: Rc<Program>,
    tongue: Tongue,
    /// Matters only to a model with a temperature.
    pub seed: u32,
    /// One for each subagent, built when a turn first gets there.
    indexes: Rc<[OnceCell<Index>]>,
    /// One for each action of a flow. It depends on no input, and takes a reading of the whole script.
    results: Rc<[OnceCell<ActionResult>]>,
}

/// A decision, and why the mock made it.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub decision: Decision,
    pub reason: String,
    /// The offered tools that match the request at all, by index, each with its score. The best is first.
    pub ranking: Vec<(usize, f64)>,
}

impl Mock {
    pub fn new(program: Rc<Program>) -> Self {
        Mock {
            indexes: program.subagents.iter().map(|_| OnceCell::new()).collect(),
            results: program.actions.iter().map(|_| OnceCell::new()).collect(),
            tongue: Tongue::of(&program),
            seed: 0,
            program,
        }
    }

    pub fn decide(&self, request: &Request, state: &State) -> Choice {
        let mut situation = self.situation(request, state);
        let ranking = situation.ranking();
        let drawn = situation.draw(ranking.iter().map(|(_, score)| *score));
        if drawn == 0 {
            return Choice { ranking, ..situation.decide() };
        }
        // With the best score, the tool that was drawn is pursued as the best would be.
        let usual = situation.decide();
        situation.scores.swap(ranking[0].0, ranking[drawn].0);
        let mut choice = situation.decide();
        if choice.decision != usual.decision {
            choice.reason =
                format!("Sampling drew choice {} of {}. {}", drawn + 1, ranking.len(), choice.reason);
        }
        Choice { ranking, ..choice }
    }

    pub fn result(&self, invocation: &Invocation) -> ActionResult {
        let result = || default_result(&self.program, invocation);
        match invocation.callee {
            Callee::Action(action) if self.program.is_flow() && self.program[action].code().is_none() => {
                self.results[action.0].get_or_init(result).clone()
            }
            _ => result(),
        }
    }

    /// The arguments that the conversation gives for one of the subagent's tools.
    pub fn arguments(&self, request: &Request, state: &State, tool: usize) -> Object {
        self.situation(request, state).fill(&self.program[request.subagent].tools[tool]).args
    }

    fn situation<'a>(&'a self, request: &'a Request, state: &'a State) -> Situation<'a> {
        let index =
            self.indexes[request.subagent.0].get_or_init(|| Index::new(&self.program, request.subagent));
        Situation::new(self, request, state, index)
    }
}
