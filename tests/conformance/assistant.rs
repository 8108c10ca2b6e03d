//! The assistant with no model.

mod behaviour;
mod explaining;
mod properties;
mod review;
mod testing;
mod wordings;

use crate::inputs::read;
use tableread_assistant::{Context, Proposal, Reply, ask};
use tableread_language::Analysis;
use tableread_verify::{Conversation, Scenario, Setup};

fn example(name: &str) -> String {
    read(format!("static/examples/{name}.agent"))
}

fn about(script: &str) -> Context {
    Context { script: script.into(), ..Context::default() }
}

fn proposal(reply: &Reply) -> Option<&Proposal> {
    reply.items.iter().find_map(|item| item.proposal.as_ref())
}

/// The script once the first proposal is accepted.
#[track_caller]
fn edited(script: &str, request: &str) -> String {
    let reply = ask(&about(script), request);
    proposal(&reply).unwrap_or_else(|| panic!("{request}: {}", reply.text)).applied(script)
}

fn played(script: &str, scenario: serde_json::Value) -> Conversation {
    let mut scenario: Scenario = serde_json::from_value(scenario).unwrap();
    let setup = Setup { mocks: std::mem::take(&mut scenario.actions), ..Setup::default() };
    Conversation::replayed(Analysis::new(script).program, &scenario, setup)
}
