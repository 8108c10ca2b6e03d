//! The `Conversation` class.

use crate::supplied::{Supplied, answer, asked, threw};
use crate::values::{error, from_js, to_js};
use js_sys::{Promise, Reflect};
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use tableread_runtime::Outcome;
use tableread_runtime::value::Object;
use tableread_verify::{Mocks, Scenario, Setup, Underway, unknown_names};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};

const OPTIONS: [&str; 4] = ["context", "mocks", "model", "actions"];

/// A chat with an agent. A mock stands in for whatever the caller does not supply.
#[wasm_bindgen]
pub struct Conversation(Rc<Chat>);

/// A turn that waits for a promise shares this, and may outlive `free()`.
struct Chat {
    /// As of the last whole turn. It is never borrowed while the caller's code runs.
    settled: RefCell<tableread_verify::Conversation>,
    supplied: Supplied,
    is_busy: Cell<bool>,
}

/// The right to take a turn, which is given back however the turn ends.
struct Floor(Rc<Chat>);

/// The options that are data. [`Supplied`] reads the functions.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Options {
    context: Object,
    mocks: Mocks,
}

#[derive(Serialize)]
struct Turn<'a> {
    replies: Vec<&'a str>,
    subagents: Vec<String>,
    actions: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    printed: Vec<&'a str>,
    outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

#[wasm_bindgen]
impl Conversation {
    /// A script with errors still runs, until a turn reaches one of them.
    #[wasm_bindgen(constructor)]
    pub fn new(source: &str, options: Option<ConversationOptions>) -> Result<Conversation, JsValue> {
        let program = crate::program(source)?;
        let options = options.map_or_else(|| js_sys::Object::new().into(), JsValue::from);
        let Options { context, mocks } = from_js(&options, "The object of options")?;
        let keys = js_sys::Object::keys(options.unchecked_ref::<js_sys::Object>());
        if let Some(key) =
            keys.iter().filter_map(|key| key.as_string()).find(|key| !OPTIONS.contains(&key.as_str()))
        {
            return Err(error(format!(
                "There is no option `{key}`. The options are {}.",
                OPTIONS.join(", ")
            )));
        }
        let supplied = Supplied::new(&options)?;
        let named = supplied.actions.keys().map(|name| (name.clone(), Vec::new()));
        let start =
            Scenario { context, actions: named.chain(mocks.clone()).collect(), ..Scenario::default() };
        if let Some(fault) = unknown_names(&program, &start).first() {
            return Err(error(fault));
        }
        let setup = Setup { mocks, ..Setup::default() };
        let settled = tableread_verify::Conversation::replayed(program, &start, setup).into();
        Ok(Conversation(Rc::new(Chat { settled, supplied, is_busy: Cell::new(false) })))
    }

    #[wasm_bindgen(getter)]
    pub fn welcome(&self) -> Option<String> {
        self.0.settled.borrow().welcome.clone()
    }

    /// Sends a message, and returns what the turn did. If it throws, the conversation is as it was.
    #[wasm_bindgen(unchecked_return_type = "Turn")]
    pub fn say(&self, message: &str) -> Result<JsValue, JsValue> {
        let (floor, mut turn) = Floor::take(&self.0, message)?;
        while let Some(given) = self.0.supplied.ask(&turn)? {
            if Reflect::get(&given, &"then".into()).is_ok_and(|then| then.is_function()) {
                // A rejection that nobody handles would end a Node process.
                drop(JsFuture::from(Promise::resolve(&given)));
                let asked = asked(&turn);
                return Err(error(format!(
                    "`say` cannot wait for the promise of {asked}. Use `await send(…)`."
                )));
            }
            answer(&mut turn, given)?;
        }
        floor.settle(turn)
    }

    /// Like `say`, but waits for a model or an action that returns a promise.
    #[wasm_bindgen(unchecked_return_type = "Promise<Turn>")]
    pub fn send(&self, message: &str) -> Promise {
        let begun = Floor::take(&self.0, message);
        future_to_promise(async move {
            let (floor, mut turn) = begun?;
            while let Some(given) = floor.0.supplied.ask(&turn)? {
                let given = JsFuture::from(Promise::resolve(&given)).await;
                let given = given.map_err(|cause| threw(&turn, &cause))?;
                answer(&mut turn, given)?;
            }
            floor.settle(turn)
        })
    }

    /// Every variable, by name. `null` is `None`.
    #[wasm_bindgen(getter, unchecked_return_type = "Record<string, unknown>")]
    pub fn variables(&self) -> Result<JsValue, JsValue> {
        let settled = self.0.settled.borrow();
        let names = settled.program().variables.iter().map(|variable| variable.name.as_str());
        to_js(&names.zip(settled.state().variables()).collect::<BTreeMap<_, _>>())
    }

    /// The conversation so far, as a scenario that `runScenario` and `tableread test` can run.
    #[wasm_bindgen(unchecked_return_type = "Scenario")]
    pub fn scenario(&self) -> Result<JsValue, JsValue> {
        to_js(&self.0.settled.borrow().as_test())
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "ConversationOptions")]
    pub type ConversationOptions;
}

impl Floor {
    fn take(chat: &Rc<Chat>, message: &str) -> Result<(Floor, Underway), JsValue> {
        if chat.is_busy.replace(true) {
            return Err(error("A turn is under way. Wait for it before sending another message."));
        }
        Ok((Floor(chat.clone()), chat.settled.borrow().begin(message)))
    }

    fn settle(self, turn: Underway) -> Result<JsValue, JsValue> {
        let (turn, conversation) = turn.finish();
        crate::python::check_complete(&conversation)?;
        let program = conversation.program().clone();
        self.0.settled.replace(conversation);
        to_js(&Turn {
            replies: turn.replies().collect(),
            subagents: turn.subagents(&program),
            actions: turn.actions(&program),
            printed: turn.printed().collect(),
            outcome: turn.outcome,
            error: turn.error().map(|(_, message)| message),
        })
    }
}

impl Drop for Floor {
    fn drop(&mut self) {
        self.0.is_busy.set(false);
    }
}
