//! Runs Python in a sandbox, within limits. `docs/python.md` describes both.
//!
//! Monty can abort when it runs out of stack or memory. So a host gives it a process or an instance of its own,
//! which is why the interface is text.

mod limits;
mod sandbox;
mod signature;
mod values;

use limits::Meter;
use serde::Deserialize;
use serde_json::{Map, Value, json};

type Object = Map<String, Value>;

#[derive(Deserialize)]
struct Job {
    code: String,
    inputs: Object,
}

struct Fault {
    message: String,
    /// In the code, from 1.
    line: Option<usize>,
}

/// Takes `{"code", "inputs"}`, calls `main`, and gives an action's result as a scenario records it.
#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
pub fn run(job: &str) -> String {
    let mut meter = Meter::start();
    let result = serde_json::from_str(job)
        .map_err(|error| Fault { message: format!("Python cannot take these inputs: {error}."), line: None })
        .and_then(|job| call(job, &mut meter));
    let printed = meter.finish();
    match result {
        Ok(outputs) => json!({ "outputs": outputs, "ran": { "printed": printed } }),
        Err(Fault { message, line }) => {
            json!({ "error": limits::shortened(&message), "ran": { "printed": printed, "line": line } })
        }
    }
    .to_string()
}

fn call(Job { code, inputs }: Job, meter: &mut Meter) -> Result<Object, Fault> {
    sandbox::check(&code)?;
    let main = signature::Main::find(&code)?;
    let returned = sandbox::call_main(&code, values::to_python(&main.arguments(inputs).into()), meter);
    // What has no line of its own, such as a wrong result, is the fault of `main`.
    returned
        .and_then(|value| values::outputs(value.as_ref()).map_err(|message| Fault { message, line: None }))
        .map_err(|fault| Fault { line: fault.line.or(Some(main.line)), ..fault })
}
