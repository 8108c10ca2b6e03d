//! Asks the worker, which `web/worker` describes. It answers in the order in which it was asked.

use crate::site::text_of;
use serde::de::DeserializeOwned;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    fn work(task: &str, inputs: js_sys::Array) -> js_sys::Promise;
}

/// An error is a message for the user.
pub type Answer = Result<String, String>;

pub fn run(task: &str, inputs: &[&str]) -> impl Future<Output = Answer> + use<> {
    text_of(work(task, inputs.iter().copied().map(JsValue::from).collect()))
}

pub fn ask(task: &str, inputs: &[&str], answer: Callback<Answer>) {
    let running = run(task, inputs);
    wasm_bindgen_futures::spawn_local(async move { answer.emit(running.await) });
}

/// An answer that is JSON.
pub fn read<T: DeserializeOwned>(answer: Answer) -> Result<T, String> {
    serde_json::from_str(&answer?).map_err(|error| error.to_string())
}

/// The latest answer, and whether it is for these very inputs. With no inputs, nothing is asked.
#[hook]
pub fn use_task(task: &'static str, inputs: Vec<String>) -> Option<(Answer, bool)> {
    let (inputs, latest) = (Rc::new(inputs), use_state(|| None));
    use_effect_with(inputs.clone(), {
        let latest = latest.setter();
        move |inputs| {
            let asked = inputs.clone();
            if !inputs.is_empty() {
                let texts: Vec<&str> = inputs.iter().map(String::as_str).collect();
                ask(task, &texts, Callback::from(move |answer| latest.set(Some((answer, asked.clone())))));
            }
        }
    });
    latest.as_ref().filter(|_| !inputs.is_empty()).map(|(answer, asked)| (answer.clone(), *asked == inputs))
}
