//! The tasks that need a real model. `web/model/client.ts` runs one again and again, and makes the requests it asks for.

use super::shown::Shown;
use serde::Deserialize;
use serde_json::{Value, json};
use tableread_language::Analysis;
use tableread_model::{Connection, Decided, Line, Outcome, Stop};
use tableread_project::Project;
use tableread_runtime::Decision;
use tableread_verify::{Conversation, Setup};
use tableread_worker::{json, read};
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
struct SoFar {
    connection: Connection,
    others: Vec<Connection>,
    outcomes: Vec<Outcome>,
}

/// Who decided, and the decision, for the call that the project's conversation waits at.
#[wasm_bindgen]
pub fn decide(so_far: &str, project: &str) -> Result<String, String> {
    let Project { script, conversation, setup, .. } = Project::from_json(project)?;
    let setup = Setup { connected: true, ..setup };
    let conversation = Conversation::replayed(Analysis::new(script).program, &conversation, setup);
    step(so_far, |line| {
        let Decided { by, decision, wait } = tableread_model::decide(line, &conversation)?;
        let note = if let Decision::Fail { fail } = &decision {
            format!("{fail} Trying again in {wait} s…")
        } else {
            String::new()
        };
        Ok(json!({"output": json!([by, decision]).to_string(), "wait": wait, "note": note}))
    })
}

/// As `assist`. `earlier` has pairs of a request and what was answered.
#[wasm_bindgen]
pub fn draft(
    so_far: &str,
    project: &str,
    offset: &str,
    request: &str,
    earlier: &str,
) -> Result<String, String> {
    let (context, earlier) = (super::context(project, offset)?, read::<Vec<_>>(earlier)?);
    step(so_far, |line| {
        let reply = tableread_model::draft(line, &context, &earlier, request)?;
        Ok(json!({"output": json(&Shown::new(reply, &context.script, &context.script)).ok()}))
    })
}

#[wasm_bindgen(js_name = tryOut)]
pub fn try_out(so_far: &str) -> Result<String, String> {
    step(so_far, |line| Ok(json!({"output": tableread_model::try_out(line)?})))
}

/// The job's last step, or else the request that it needs.
fn step(so_far: &str, job: impl FnOnce(&mut Line) -> Result<Value, Stop>) -> Result<String, String> {
    let SoFar { connection, others, outcomes } = read(so_far)?;
    match job(&mut Line::new(&connection, &others, &outcomes)) {
        Ok(last) => json(&last),
        Err(Stop::Post(post)) => json(&post),
        Err(Stop::Failed(failure)) => Err(failure.to_string()),
    }
}
