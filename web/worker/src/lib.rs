//! What runs in the worker. Each task takes text and gives text, or a message that says why not.
//!
//! There are two engines, so that sharing a link or taking a lesson does not wait for YAML and the explorer.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./python.js")]
extern "C" {
    #[wasm_bindgen(js_name = recallPython)]
    fn recall_python(job: &str) -> Option<String>;
}

/// Each engine calls this as it loads.
pub fn start() {
    tableread_verify::use_python(recall_python);
}

pub fn read<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

pub fn json(value: &impl Serialize) -> Result<String, String> {
    serde_json::to_string(value).map_err(|error| error.to_string())
}
