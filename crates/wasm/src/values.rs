//! Values and errors, to and from JavaScript.

use js_sys::JSON;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::fmt::Display;
use tableread_project::DOCUMENT_LIMIT;
use wasm_bindgen::prelude::*;

/// One string and one call to the engine's own parser beat building objects field by field.
pub fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    JSON::parse(&serde_json::to_string(value).map_err(error)?)
}

/// `subject` starts the sentence that says what is wrong.
pub fn from_js<T: DeserializeOwned>(value: &JsValue, subject: &str) -> Result<T, JsValue> {
    let malformed = |problem: &dyn Display| error(format!("{subject} is malformed: {problem}."));
    let json = JSON::stringify(value).ok().and_then(|json| json.as_string());
    let json = json.ok_or_else(|| malformed(&"it is not JSON data"))?;
    if json.len() > DOCUMENT_LIMIT {
        return Err(error(format!(
            "{subject} is larger than the limit of {} MB.",
            DOCUMENT_LIMIT / 1_000_000
        )));
    }
    // By way of a value, so that a mistake is not given a column in text that the caller never saw.
    serde_json::from_str::<Value>(&json).and_then(T::deserialize).map_err(|problem| malformed(&problem))
}

pub fn error(message: impl Display) -> JsValue {
    js_sys::Error::new(&message.to_string()).into()
}
