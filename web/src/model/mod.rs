//! Connections to real models, which `web/model` keeps and calls. The page's Rust never sees a key.

mod playing;

pub use playing::{Play, Player};

use crate::worker::Answer;
use wasm_bindgen::prelude::*;
use yew::Callback;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type Connection;

    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Connection) -> String;

    #[wasm_bindgen(method, getter)]
    pub fn address(this: &Connection) -> String;

    #[wasm_bindgen(method, getter)]
    pub fn model(this: &Connection) -> String;

    #[wasm_bindgen(method, getter)]
    pub fn seconds(this: &Connection) -> u32;

    #[wasm_bindgen(method, getter, js_name = keepsKey)]
    pub fn keeps_key(this: &Connection) -> bool;

    pub fn connections() -> Vec<Connection>;

    #[wasm_bindgen(js_name = connectionInUse)]
    fn connection_in_use() -> Option<Connection>;

    #[wasm_bindgen(js_name = useConnection)]
    pub fn choose(connection: Option<Connection>);

    #[wasm_bindgen(js_name = forgetConnection)]
    pub fn forget(connection: &Connection);

    /// Returns whether the form was fit to be saved.
    #[wasm_bindgen(js_name = saveConnection)]
    pub fn save(form: &JsValue, old: Option<Connection>) -> bool;

    #[wasm_bindgen(js_name = Consultation)]
    type Running;

    #[wasm_bindgen(constructor, js_class = "Consultation")]
    fn new(
        with: &Connection,
        task: &str,
        inputs: js_sys::Array,
        progress: JsValue,
        finish: JsValue,
    ) -> Running;

    #[wasm_bindgen(method)]
    fn stop(this: &Running);
}

/// An embed has none, so the page around it can cause no request.
pub fn in_use() -> Option<Connection> {
    crate::embed::current().is_none().then(connection_in_use)?
}

/// A task that a real model works on. Dropping it cancels the request, and nothing more is heard of it.
pub struct Consultation(Running);

#[derive(Clone)]
pub enum News {
    Progress(String),
    Done(Answer),
}

impl Consultation {
    pub fn start(with: &Connection, task: &str, inputs: &[&str], hear: Callback<News>) -> Consultation {
        let listener = |news: fn(String, bool) -> News| {
            let hear = hear.clone();
            Closure::<dyn Fn(String, bool)>::new(move |text, flag| hear.emit(news(text, flag)))
                .into_js_value()
        };
        let progress = listener(|note, _| News::Progress(note));
        let finish = listener(|text, is_output| News::Done(if is_output { Ok(text) } else { Err(text) }));
        let inputs = inputs.iter().copied().map(JsValue::from).collect();
        Consultation(Running::new(with, task, inputs, progress, finish))
    }
}

impl Drop for Consultation {
    fn drop(&mut self) {
        self.0.stop();
    }
}
