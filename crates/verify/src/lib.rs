//! Holds conversations with an agent, records them as scenarios, and checks scenarios.

mod conversation;
mod expectations;
mod scenario;

pub use conversation::{Conversation, Turn};
pub use expectations::{Mismatch, verify};
pub use scenario::{Expect, PromptExpect, Scenario, ScenarioTurn, TextExpect};
