//! Holds conversations with an agent, records and replays them, tells them in words, and checks scenarios.

mod conversation;
mod coverage;
mod expectations;
mod narration;
mod observed;
mod python;
mod replay;
mod results;
mod scenario;
mod turn;
mod underway;
mod verdict;

pub use conversation::{Conversation, Setup};
pub use coverage::{Part, PartKind, Parts};
pub use narration::{Difference, Told, brief, first_difference, tell};
pub use python::{Interpreter, Pending, Ran, use_python};
pub use results::{Answer, AnswerKind, Mocks};
pub use scenario::{Expect, PromptExpect, Rule, Scenario, ScenarioTurn, TextExpect, json_problem};
pub use turn::{Author, Deliberation, Path, Turn};
pub use underway::Underway;
pub use verdict::{Mismatch, Verdict, unknown_names, verify, verify_all};
