//! The caller's model and actions: what they are asked, and what they may answer.

use crate::values::{error, from_js, to_js};
use js_sys::{Array, Function, Reflect};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use tableread_language::program::{Declaration, Program, Scalar, Tool};
use tableread_runtime::value::Object;
use tableread_runtime::{Decision, Pause, Request};
use tableread_verify::{Answer, Conversation, Underway};
use wasm_bindgen::prelude::*;

pub struct Supplied {
    model: Option<Function>,
    pub actions: BTreeMap<String, Function>,
}

impl Supplied {
    pub fn new(options: &JsValue) -> Result<Self, JsValue> {
        let function = |name: &str, value: JsValue| {
            value.dyn_into::<Function>().map_err(|_| error(format!("`{name}` must be a function.")))
        };
        let option = |name: &str| Reflect::get(options, &name.into()).map(present);
        let model = option("model")?.map(|model| function("model", model)).transpose()?;
        let mut actions = BTreeMap::new();
        if let Some(given) = option("actions")? {
            if !given.is_object() {
                return Err(error("`actions` must be an object of functions, by the name of the action."));
            }
            for entry in js_sys::Object::entries(given.unchecked_ref::<js_sys::Object>()).iter() {
                let entry: Array = entry.unchecked_into();
                let name = entry.get(0).as_string().unwrap_or_default();
                actions.insert(name.clone(), function(&format!("actions.{name}"), entry.get(1))?);
            }
        }
        Ok(Supplied { model, actions })
    }

    /// The answer to what the turn waits for, or a promise of it. `None` once the turn is over.
    pub fn ask(&self, turn: &Underway) -> Result<Option<JsValue>, JsValue> {
        let conversation = turn.conversation();
        let called = match turn.pause() {
            Pause::Done(_) => return Ok(None),
            Pause::Model(request) => (self.model.as_ref())
                .map(|model| model.call1(&JsValue::UNDEFINED, &to_js(&described(request, conversation))?)),
            Pause::Action(invocation) => (self.actions.get(invocation.callee.name(conversation.program())))
                .map(|action| action.call1(&JsValue::UNDEFINED, &to_js(&invocation.inputs)?)),
        };
        called.unwrap_or(Ok(JsValue::UNDEFINED)).map(Some).map_err(|cause| threw(turn, &cause))
    }
}

/// Takes an answer. Without one, the mock answers.
pub fn answer(turn: &mut Underway, answer: JsValue) -> Result<(), JsValue> {
    let (answer, subject) = (present(answer), format!("The answer of {}", asked(turn)));
    if let Pause::Model(request) = turn.pause() {
        let decision: Option<Decision> = answer.map(|answer| from_js(&answer, &subject)).transpose()?;
        let program = turn.conversation().program();
        if let Some(decision) = decision.as_ref().filter(|decision| !request.allows(program, decision)) {
            let tools: Vec<_> = request.tools(program).map(|tool| tool.name.as_str()).collect();
            let (decision, tools) = (json!(decision), json!(tools));
            return Err(error(format!("{subject}, {decision}, is not open to it. Its tools are {tools}.")));
        }
        turn.decide(decision);
    } else {
        let result: Option<Answer> = answer.map(|answer| from_js(&answer, &subject)).transpose()?;
        let refusal = || error(format!("{subject} has `python`, which belongs in `mocks`."));
        turn.resolve(result.map(|answer| answer.result().cloned().ok_or_else(refusal)).transpose()?);
    }
    Ok(())
}

pub fn threw(turn: &Underway, cause: &JsValue) -> JsValue {
    let said = cause.dyn_ref::<js_sys::Error>().map_or(cause.clone(), |cause| cause.message().into());
    let said = said.as_string().map(|said| format!(": {said}")).unwrap_or_default();
    let failure = js_sys::Error::new(&format!("The turn was undone, because {} threw{said}", asked(turn)));
    failure.set_cause(cause);
    failure.into()
}

/// Who has to answer now.
pub fn asked(turn: &Underway) -> String {
    match turn.pause() {
        Pause::Action(call) => format!("the action `{}`", call.callee.name(turn.conversation().program())),
        _ => "the model".into(),
    }
}

fn present(value: JsValue) -> Option<JsValue> {
    (!value.is_undefined() && !value.is_null()).then_some(value)
}

fn described(request: &Request, conversation: &Conversation) -> Value {
    let program = conversation.program();
    let messages = request.messages(program, conversation.state().history());
    let messages = messages.iter().map(|(role, content)| json!({ "role": role, "content": content }));
    json!({
        "subagent": program[request.subagent].name.as_str(),
        "messages": messages.collect::<Value>(),
        "tools": request.tools(program).map(|offered| tool(offered, program)).collect::<Value>(),
        "canReply": request.can_reply(program),
    })
}

/// Its parameters are a JSON Schema, which is what the APIs of models take.
fn tool(tool: &Tool, program: &Program) -> Value {
    let parameters = program.tool_parameters(tool);
    let properties: Object = parameters.iter().map(|input| (input.name.to_string(), schema(input))).collect();
    let required: Vec<_> =
        parameters.iter().filter(|input| input.is_required()).map(|input| input.name.as_str()).collect();
    json!({
        "name": tool.name.as_str(),
        "description": program.tool_description(tool),
        "parameters": { "type": "object", "properties": properties, "required": required },
    })
}

fn schema(input: &Declaration) -> Value {
    let ty = input.ty.unwrap_or(Scalar::String.into());
    let item = json!({ "type": ty.scalar.representation().name() });
    let mut schema = if ty.is_list { json!({ "type": "array", "items": item }) } else { item };
    if !input.description().is_empty() {
        schema["description"] = input.description().into();
    }
    schema
}
