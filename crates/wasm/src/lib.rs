//! The npm package. `docs/package.md` describes it.

use serde::Serialize;
use tableread_language::{Analysis, Located, Severity};
use tableread_runtime::Outcome;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

/// The problems in a script, in source order.
#[wasm_bindgen(unchecked_return_type = "Diagnostic[]")]
pub fn check(source: &str) -> Result<JsValue, JsValue> {
    let analysis = Analysis::new(source);
    to_js(&analysis.diagnostics.iter().map(|diagnostic| analysis.locate(diagnostic)).collect::<Vec<_>>())
}

/// The script's AgentJSON. `output` is `null` if `diagnostics` has an error.
#[wasm_bindgen(unchecked_return_type = "Compiled")]
pub fn compile(source: &str) -> Result<JsValue, JsValue> {
    #[derive(Serialize)]
    struct Compiled<'a, T> {
        output: Option<T>,
        diagnostics: Vec<Located<'a>>,
    }
    let analysis = Analysis::new(source);
    let (output, errors) = tableread_compile::compile(&analysis)
        .map_or_else(|errors| (None, errors), |output| (Some(output), Vec::new()));
    let others = analysis.diagnostics.iter().filter(|diagnostic| diagnostic.severity != Severity::Error);
    let diagnostics = errors.iter().chain(others).map(|diagnostic| analysis.locate(diagnostic)).collect();
    to_js(&Compiled { output, diagnostics })
}

/// A chat with an agent, in which a mock stands in for the model and the actions.
#[wasm_bindgen]
pub struct Conversation(tableread_verify::Conversation);

#[derive(Serialize)]
struct Turn<'a> {
    replies: Vec<&'a str>,
    subagents: Vec<String>,
    actions: Vec<String>,
    outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

#[wasm_bindgen]
impl Conversation {
    /// A script with errors still runs, until a turn reaches one of them.
    #[wasm_bindgen(constructor)]
    pub fn new(source: &str) -> Result<Conversation, JsError> {
        tableread_language::check_size(source.len()).map_err(|refusal| JsError::new(&refusal))?;
        Ok(Conversation(tableread_verify::Conversation::new(Analysis::new(source).program)))
    }

    #[wasm_bindgen(getter)]
    pub fn welcome(&self) -> Option<String> {
        self.0.welcome.clone()
    }

    /// Sends a message, and returns what the turn did.
    #[wasm_bindgen(unchecked_return_type = "Turn")]
    pub fn say(&mut self, message: &str) -> Result<JsValue, JsValue> {
        let turn = self.0.say(message);
        let program = self.0.program();
        let error = turn.error().map(|(_, message)| message);
        to_js(&Turn {
            replies: turn.replies().collect(),
            subagents: turn.subagents(program),
            actions: turn.actions(program),
            outcome: turn.outcome,
            error,
        })
    }

    /// Every variable, by name. `null` is `None`.
    #[wasm_bindgen(getter, unchecked_return_type = "Record<string, unknown>")]
    pub fn variables(&self) -> Result<JsValue, JsValue> {
        let names = self.0.program().variables.iter().map(|variable| variable.name.as_str());
        to_js(&names.zip(self.0.state().variables()).collect::<std::collections::BTreeMap<_, _>>())
    }

    /// The conversation so far, as a scenario that `tableread test` can run.
    #[wasm_bindgen(unchecked_return_type = "Record<string, unknown>")]
    pub fn scenario(&self) -> Result<JsValue, JsValue> {
        to_js(&self.0.as_test())
    }
}

/// One string and one call to the engine's own parser beat building objects field by field.
fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    js_sys::JSON::parse(&serde_json::to_string(value).map_err(JsError::from)?)
}
