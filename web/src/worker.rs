//! Asks the worker, which `web/worker` describes. It answers in the order in which it was asked.

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use yew::Callback;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    fn work(task: &str, input: &str) -> js_sys::Promise;
}

/// An error is a message for the user.
pub fn ask(task: &str, input: &str, answer: Callback<Result<String, String>>) {
    let (promise, text) = (work(task, input), |value: JsValue| value.as_string().unwrap_or_default());
    wasm_bindgen_futures::spawn_local(async move {
        answer.emit(JsFuture::from(promise).await.map(text).map_err(text))
    });
}
