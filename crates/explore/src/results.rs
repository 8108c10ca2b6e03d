//! What a search gives back. It claims no more than it knows.

use crate::Limits;
use crate::search::Extent;
use serde::{Deserialize, Serialize};
use tableread_syntax::Span;
use tableread_verify::Scenario;

#[derive(Debug, Serialize, Deserialize)]
pub struct Exploration {
    /// By rule. An error says what is wrong with the rule itself.
    pub answers: Vec<Result<Answer, String>>,
    /// Those that need no rule, the gravest first.
    pub findings: Vec<Finding>,
    /// The parts that were not reached within the bounds, but may be beyond them.
    pub undecided: Vec<(Span, String)>,
    /// The least that any search for the findings got through.
    pub extent: Extent,
    /// That, as a sentence.
    pub claim: String,
    /// A line for each output, context value and argument that matters, with the values tried.
    pub samples: Vec<String>,
    /// How many of the subagents, tools and branches were reached, in words.
    pub reach: String,
    /// Together they reach all of those.
    pub tests: Vec<Scenario>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Answer {
    pub finding: Option<Finding>,
    /// How far the search got, if it found nothing.
    pub extent: Extent,
    pub claim: String,
    pub samples: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sort {
    BrokenRule,
    Error,
    Loop,
    OpenGuard,
    UnsetInput,
    Unreachable,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Finding {
    pub sort: Sort,
    pub span: Span,
    pub message: String,
    /// `None` for what cannot be reached.
    pub witness: Option<Witness>,
}

/// A conversation that shows a finding. It has been replayed, and does.
#[derive(Debug, Serialize, Deserialize)]
pub struct Witness {
    /// It expects what happens, and so passes.
    pub scenario: Scenario,
    /// The turn and the step.
    pub place: (usize, usize),
    /// False only where the search ran out, and a scout found it.
    pub is_shortest: bool,
    /// What should not have been used there.
    pub avoided: Option<String>,
}

impl Witness {
    /// A test that fails until the finding is mended. Its decisions are made for as long as the model could make them.
    pub fn as_regression_test(&self) -> Scenario {
        let mut test = self.scenario.clone().with_overrides();
        test.about = format!("No longer so: {}", test.about);
        test.turns.iter_mut().for_each(|turn| (turn.model, turn.expect) = (None, None));
        test.turns[self.place.0].expect.get_or_insert_default().avoids.extend(self.avoided.clone());
        test
    }
}

/// `lead` is what was found, such as "None".
pub(crate) fn claim(lead: &str, extent: Extent, limits: Limits) -> String {
    let moves = format!("{} moves", limits.moves);
    match extent {
        Extent::Whole => format!("{lead}: every state explored, with these sample values."),
        Extent::Turns(0) if limits.turns > 0 => format!(
            "{lead} within these bounds: {moves} or the limit on memory, which did not cover every first turn."
        ),
        Extent::Turns(1) => {
            format!("{lead} within these bounds: every first turn, with these sample values.")
        }
        Extent::Turns(turns) => format!(
            "{lead} within these bounds: every conversation of up to {turns} turns, with these sample values."
        ),
    }
}
