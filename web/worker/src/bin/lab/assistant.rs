//! The assistant's tasks.

mod drift;
mod model;
mod shown;

use shown::Shown;
use tableread_assistant::{Context, Reply};
use tableread_project::Project;
use tableread_worker::{json, read};
use wasm_bindgen::prelude::*;

/// `offset` is where the selection is, or empty.
#[wasm_bindgen]
pub fn assist(project: &str, offset: &str, request: &str) -> Result<String, String> {
    let context = context(project, offset)?;
    let reply = tableread_assistant::ask(&context, request);
    json(&Shown::new(reply, &context.script, &context.script))
}

/// A reply that was made for the text `then`, as it stands with the text `now`.
#[wasm_bindgen(js_name = catchUp)]
pub fn catch_up(reply: &str, then: &str, now: &str) -> Result<String, String> {
    json(&Shown::new(read::<Reply>(reply)?, then, now))
}

fn context(project: &str, offset: &str) -> Result<Context, String> {
    let Project { script, conversation, setup, rules, scenarios, view, .. } = Project::from_json(project)?;
    Ok(Context {
        offset: offset.parse().ok().map(|offset| script.floor_char_boundary(offset) as u32),
        turn: view.map(|view| view.turn).filter(|&turn| turn < conversation.turns.len()),
        script,
        conversation,
        setup,
        rules,
        scenarios,
    })
}
