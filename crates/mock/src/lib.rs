//! Stands in for the model and for the org's actions.
//!
//! [`Mock`] matches words; it understands nothing. It is deterministic, and keeps no memory of a
//! conversation: every decision follows from the request and the history alone.

mod cues;
mod decide;
mod dialogue;
mod extract;
mod ranking;
mod replies;
mod results;
mod routes;
mod words;

pub use replies::suggestions;
pub use results::default_result;

use ranking::Index;
use std::cell::OnceCell;
use std::rc::Rc;
use tableread_language::program::Program;
use tableread_runtime::{Decision, Request, State};

#[derive(Clone)]
pub struct Mock {
    program: Rc<Program>,
    /// One for each subagent, built when a turn first gets there.
    indexes: Rc<[OnceCell<Index>]>,
}

/// A decision, and why the mock made it.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub decision: Decision,
    pub reason: String,
}

impl Mock {
    pub fn new(program: Rc<Program>) -> Self {
        Mock { indexes: program.subagents.iter().map(|_| OnceCell::new()).collect(), program }
    }

    pub fn decide(&self, request: &Request, state: &State) -> Choice {
        let index =
            self.indexes[request.subagent.0].get_or_init(|| Index::new(&self.program, request.subagent));
        decide::Situation::new(&self.program, request, state, index).decide()
    }
}
