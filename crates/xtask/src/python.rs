//! Builds the Python engine once, for both the site and the package.

use crate::shell::{Shell, step};
use anyhow::Result;

/// `web/bundle.js` looks here too.
const FOLDER: &str = "target/engine";

pub fn build(shell: &Shell) -> Result<()> {
    step("Building the Python engine");
    shell.line("cargo rustc --package tableread-python --crate-type cdylib --profile python --target wasm32-unknown-unknown -- -C link-arg=-zstack-size=4194304")?;
    shell.line(&format!("wasm-bindgen target/wasm32-unknown-unknown/python/tableread_python.wasm --target web --experimental-reset-state-function --remove-name-section --no-typescript --out-dir {FOLDER} --out-name python"))
}

/// Adds the files of `tableread/python`, once the engine is built.
pub fn pack(shell: &Shell) -> Result<()> {
    shell.line(&format!("npx esbuild web/python/engine.ts --bundle --format=esm --log-level=warning --alias:python-bindings=./{FOLDER}/python.js --outfile=pkg/python.js"))?;
    std::fs::copy(shell.root.join(FOLDER).join("python_bg.wasm"), shell.root.join("pkg/python_bg.wasm"))?;
    Ok(())
}
