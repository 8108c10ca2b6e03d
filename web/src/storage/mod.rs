//! The browser's local storage. An embed has none, so it cannot touch anyone's work.

pub mod courses;
pub mod drafts;

use web_sys::Storage;

/// `None` also where the browser blocks it.
fn local() -> Option<Storage> {
    crate::embed::current().is_none().then(|| gloo::utils::window().local_storage().ok()?)?
}

pub fn get(key: &str) -> Option<String> {
    local()?.get_item(key).ok()?
}

/// Returns whether it was stored.
pub fn set(key: &str, value: &str) -> bool {
    local().is_some_and(|storage| storage.set_item(key, value).is_ok())
}

fn remove(key: &str) {
    let _ = local().map(|storage| storage.remove_item(key));
}

/// What follows `prefix` in each key that has it.
fn ids(prefix: &str) -> Vec<String> {
    let Some(storage) = local() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    keys.filter_map(|key| Some(key.strip_prefix(prefix)?.to_owned())).collect()
}
