//! Python, by way of the host's interpreter.

use crate::{Answer, AnswerKind, ScenarioTurn, Turn};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::sync::OnceLock;
use tableread_runtime::value::Object;
use tableread_runtime::{ActionResult, Event};

/// Gives what `tableread_python::run` gives for a job, or `None` if that is not at hand yet.
pub type Interpreter = fn(&str) -> Option<String>;

static INTERPRETER: OnceLock<Interpreter> = OnceLock::new();

/// For the whole process, like an allocator: a job has one result, so no caller has a choice to make.
pub fn use_python(interpreter: Interpreter) {
    INTERPRETER.get_or_init(|| interpreter);
}

/// What a run left besides its result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ran {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub printed: String,
    /// Where a block's code failed, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
}

/// The turns that wait for the interpreter. [`Conversation::resumed`](crate::Conversation::resumed) plays them.
#[derive(Clone)]
pub struct Pending {
    pub job: String,
    /// The one that met the job, and those after it.
    pub turns: Vec<ScenarioTurn>,
}

impl Pending {
    pub const REASON: &str = "This turn needs Python, which is not loaded.";
}

impl Turn {
    /// Each line that Python printed.
    pub fn printed(&self) -> impl Iterator<Item = &str> {
        let texts = self.steps.iter().filter_map(|step| match &step.event {
            Event::Notice(text) => text.strip_prefix(Event::PRINTED),
            _ => None,
        });
        texts.flat_map(str::lines)
    }
}

/// The error is the job, which the interpreter has yet to do.
pub(crate) fn run(code: &str, inputs: &Object) -> Result<(ActionResult, Ran), String> {
    let job = json!({ "code": code, "inputs": inputs }).to_string();
    let reply = INTERPRETER.get().and_then(|interpreter| interpreter(&job)).ok_or(job)?;
    Ok(match serde_json::from_str(&reply) {
        Ok(Answer { kind: AnswerKind::Ran(result, ran), .. }) => (result, ran),
        Ok(Answer { kind: AnswerKind::Fixed(result), .. }) => (result, Ran::default()),
        _ => (
            ActionResult::Error("The interpreter gave something other than a result.".into()),
            Ran::default(),
        ),
    })
}

/// A mock's code is not in the script, so only the message can tell the line.
pub(crate) fn run_mock(code: &str, inputs: &Object) -> Result<(ActionResult, Ran), String> {
    let (mut result, mut ran) = run(code, inputs)?;
    if let (ActionResult::Error(error), Some(line)) = (&mut result, ran.line.take()) {
        *error += &format!(" (line {line} of the mock)");
    }
    Ok((result, ran))
}
