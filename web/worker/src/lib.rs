//! What runs in the worker. Each task takes text and gives text, or a message that says why not.
//!
//! There are two engines, so that sharing a link or taking a lesson does not wait for YAML and the explorer.

use imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};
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

/// With no head, and `context` lines around each change.
pub fn unified_diff(old: &str, new: &str, context: u32) -> String {
    let (lines, mut config) = (InternedInput::new(old, new), UnifiedDiffConfig::default());
    config.context_len(context);
    let mut diff = Diff::compute(Algorithm::Histogram, &lines);
    diff.postprocess_lines(&lines);
    diff.unified_diff(&BasicLineDiffPrinter(&lines.interner), config, &lines).to_string()
}
