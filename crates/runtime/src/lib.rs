//! Executes a [`Program`](tableread_language::program::Program), one turn at a time.
//!
//! The [`Machine`] runs until it needs a model's decision or an action's result, and does not know
//! who answers. R numbers refer to the rules in `docs/runtime.md`.

mod answers;
mod evaluate;
mod exchange;
mod flow_functions;
mod functions;
mod machine;
mod trace;
pub mod value;

pub use answers::{misfit, options};
pub use exchange::{ActionResult, Callee, Decision, Invocation, Message, Outcome, Pause, Request};
pub use machine::{Machine, State};
pub use trace::{Event, Phase, Step};

/// The most model calls, and the most subagent entries, in one turn (R28).
pub const TURN_LIMIT: usize = 20;

/// A flow passes through many nodes in one turn, so it has room for each, and for loops besides.
pub fn turn_limit(program: &tableread_language::program::Program) -> usize {
    if program.is_flow() { 5 * TURN_LIMIT + program.subagents.len() } else { TURN_LIMIT }
}

/// The size of the largest value, in bytes.
pub const VALUE_LIMIT: usize = 1_000_000;

/// The size of all the values that one turn works out, in bytes. Its trace may keep any of them.
const WORK_LIMIT: usize = 128_000_000;
