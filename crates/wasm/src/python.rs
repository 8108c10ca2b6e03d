//! The interpreter, which is a module of its own so that only those who use it load it.

use crate::values::error;
use js_sys::Function;
use std::cell::RefCell;
use tableread_verify::Conversation;
use wasm_bindgen::prelude::*;

thread_local! {
    static INTERPRETER: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// Lets Python blocks and mocks run. It takes what `loadPython` of `tableread/python` gives.
#[wasm_bindgen(js_name = usePython)]
pub fn use_python(
    #[wasm_bindgen(unchecked_param_type = "(job: string) => string")] interpreter: JsValue,
) -> Result<(), JsValue> {
    let interpreter =
        interpreter.dyn_into().map_err(|_| error(format!("That is no interpreter. {ADVICE}")))?;
    INTERPRETER.set(Some(interpreter));
    tableread_verify::use_python(|job| {
        INTERPRETER.with_borrow(Clone::clone)?.call1(&JsValue::UNDEFINED, &job.into()).ok()?.as_string()
    });
    Ok(())
}

const ADVICE: &str = "Import `loadPython` from `tableread/python`, and call `usePython(await loadPython())`.";

/// Refuses a conversation that met Python without an interpreter.
pub fn check_complete(conversation: &Conversation) -> Result<(), JsValue> {
    match conversation.pending {
        Some(_) => Err(error(format!("{} {ADVICE}", tableread_verify::Pending::REASON))),
        None => Ok(()),
    }
}
