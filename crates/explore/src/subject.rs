//! A script, with all that every search of it shares.

use crate::facts::{Cell, Facts, Term};
use crate::origins::Origins;
use crate::rule::Checked;
use crate::samples::Samples;
use rustc_hash::FxHashSet;
use std::rc::Rc;
use tableread_language::program::Program;
use tableread_runtime::Machine;
use tableread_verify::{Conversation, Parts};

pub struct Subject<'a> {
    pub facts: Facts<'a>,
    pub samples: Samples<'a>,
    pub parts: Parts,
    pub start: Machine,
    /// Replays share its mock.
    pub blank: Conversation,
    /// The cells that any expression reads.
    pub read: FxHashSet<Cell<'a>>,
    pub origins: Origins,
}

impl<'a> Subject<'a> {
    pub fn new(program: &'a Rc<Program>, rule: Option<&'a Checked>) -> Self {
        let (facts, start) = (Facts::new(program), Machine::terse(program.clone()));
        let asked = Vec::from_iter(
            rule.and_then(|rule| rule.condition.as_ref()).map(|expr| Term { expr, outputs: None }),
        );
        Subject {
            samples: Samples::new(&facts, &start, &asked),
            parts: Parts::new(program),
            blank: Conversation::new(program.clone()),
            read: facts.terms.iter().flat_map(|(term, _)| facts.cells(*term)).collect(),
            origins: Origins::new(program),
            facts,
            start,
        }
    }
}
