//! Work for a real model behind an OpenAI-compatible chat endpoint. `docs/models.md` is the manual.
//!
//! Nothing here touches the network, or sees an address or a key. Each job is a function of the [`Outcome`]s of the
//! requests so far, and stops with the next [`Post`] until it has all that it needs.

mod answer;
mod drafting;
mod failure;
mod line;
mod playing;
mod tools;

pub use drafting::draft;
pub use failure::Failure;
pub use line::{Connection, Line, Outcome, Post, Stop, try_out};
pub use playing::{Decided, decide};
