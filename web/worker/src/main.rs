//! What runs in the worker. Each task takes text and gives text, or a message that says why not.

use tableread_language::Analysis;
use wasm_bindgen::prelude::*;

fn main() {}

#[wasm_bindgen]
pub fn compile(script: &str) -> Result<String, String> {
    let analysis = Analysis::new(script);
    let agent = tableread_compile::compile(&analysis).map_err(|errors| {
        format!("There is no JSON because of line {}. {}", analysis.line(errors[0].span), errors[0].message)
    })?;
    serde_json::to_string_pretty(&agent).map_err(|error| error.to_string())
}

#[wasm_bindgen]
pub fn format(script: &str) -> Result<String, String> {
    let analysis = Analysis::new(script);
    tableread_ide::format(&analysis).map_err(|error| {
        format!("Mend line {} first: it hides how the script is laid out.", analysis.line(error.span))
    })
}

#[wasm_bindgen]
pub fn fix(script: &str) -> String {
    tableread_ide::fix_all(script).source().to_string()
}
