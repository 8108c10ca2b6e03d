//! The link in the address bar.

use gloo::utils::{history, window};
use wasm_bindgen::JsValue;

/// The page's address without its fragment.
pub fn base() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split('#').next().unwrap_or_default().to_owned()
}

/// The fragment, if it means to carry a project.
pub fn link() -> Option<String> {
    let fragment = window().location().hash().ok()?;
    fragment.strip_prefix('#').filter(|fragment| tableread_project::is_link(fragment)).map(str::to_owned)
}

/// Leaves the link behind in the history, where Back finds it.
pub fn clear() {
    if link().is_some() {
        let _ = history().push_state_with_url(&JsValue::NULL, "", Some(&base()));
    }
}
