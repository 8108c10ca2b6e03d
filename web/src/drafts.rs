//! Drafts in the browser's storage. No draft is ever overwritten by another's text.

use serde::{Deserialize, Serialize};
use tableread_project::Project;
use web_sys::Storage;

/// The format's version is part of each key.
const PREFIX: &str = "tableread:v1:draft:";

/// In the tab's own storage: the draft that this tab has open.
const CURRENT: &str = "tableread:current";

/// A stored draft, as this tab last saw it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub id: String,
    pub title: String,
    /// Milliseconds since 1970.
    pub saved: f64,
}

/// `None` where the browser blocks storage.
pub fn local() -> Option<Storage> {
    gloo::utils::window().local_storage().ok().flatten()
}

fn session() -> Option<Storage> {
    gloo::utils::window().session_storage().ok().flatten()
}

/// A draft is two lines of JSON, so that listing parses only the first.
fn stored(id: &str) -> Option<(Draft, String)> {
    let text = local()?.get_item(&format!("{PREFIX}{id}")).ok()??;
    let (head, project) = text.split_once('\n')?;
    Some((serde_json::from_str(head).ok()?, project.to_owned()))
}

/// The latest first.
pub fn list() -> Vec<Draft> {
    let Some(storage) = local() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    let mut drafts: Vec<Draft> = keys.filter_map(|key| Some(stored(key.strip_prefix(PREFIX)?)?.0)).collect();
    drafts.sort_by_cached_key(|draft| u64::MAX - draft.saved as u64);
    drafts
}

/// The draft that this tab had open, or else the latest.
pub fn current() -> Option<String> {
    let own = session().and_then(|storage| storage.get_item(CURRENT).ok()?).filter(|id| stored(id).is_some());
    own.or_else(|| Some(list().into_iter().next()?.id))
}

pub fn open(id: &str) -> Result<(Draft, Project), String> {
    let (draft, json) = stored(id).ok_or("This draft is no longer in the browser's storage.")?;
    let project = Project::from_json(&json)
        .map_err(|reason| format!("The draft “{}” cannot be read: {reason}", draft.title))?;
    remember(&draft);
    Ok((draft, project))
}

/// Saves over `previous`, unless another tab has saved it since: then this becomes a draft of its own.
pub fn save(previous: Option<&Draft>, title: &str, project: &Project) -> Result<Draft, String> {
    let is_unchanged =
        |previous: &&Draft| stored(&previous.id).is_none_or(|(draft, _)| draft.saved == previous.saved);
    let fresh_id = || format!("{}-{}", js_sys::Date::now() as u64, (js_sys::Math::random() * 1e6) as u32);
    let id = previous.filter(is_unchanged).map_or_else(fresh_id, |previous| previous.id.clone());
    let draft = Draft { id, title: title.to_owned(), saved: js_sys::Date::now() };
    let text = format!("{}\n{}", serde_json::to_string(&draft).unwrap_or_default(), project.to_json());
    let is_saved =
        local().is_some_and(|storage| storage.set_item(&format!("{PREFIX}{}", draft.id), &text).is_ok());
    if !is_saved {
        return Err("Your changes are not being saved: the browser's storage is full or blocked. Delete a draft, or keep a link from Share.".into());
    }
    remember(&draft);
    Ok(draft)
}

pub fn delete(id: &str) {
    let _ = local().map(|storage| storage.remove_item(&format!("{PREFIX}{id}")));
}

fn remember(draft: &Draft) {
    // Without this the tab only opens the latest draft instead.
    let _ = session().map(|storage| storage.set_item(CURRENT, &draft.id));
}
