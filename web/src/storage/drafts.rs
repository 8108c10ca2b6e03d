//! Drafts. None is ever overwritten by another's text.

use serde::{Deserialize, Serialize};
use tableread_project::Project;

/// The format's version is part of each key.
const PREFIX: &str = "tableread:v1:draft:";

/// A draft, as this tab last saw it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub id: String,
    pub title: String,
    /// Milliseconds since 1970, or 0 until it is first saved.
    pub saved: f64,
    /// The ids of the course and the lesson that it is work on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lesson: Option<(String, String)>,
}

impl Draft {
    pub fn fresh() -> Draft {
        let id = format!("{}-{}", js_sys::Date::now() as u64, (js_sys::Math::random() * 1e6) as u32);
        Draft { id, title: String::new(), saved: 0.0, lesson: None }
    }

    /// Whether another tab has saved it since this one did.
    pub fn is_overtaken(&self) -> bool {
        stored(&self.id).is_some_and(|(stored, _)| stored.saved != self.saved)
    }

    pub fn save(&mut self, title: String, project: &Project) -> Result<(), String> {
        let draft = Draft { title, saved: js_sys::Date::now(), ..self.clone() };
        let json = project.to_json();
        Project::from_json(&json).map_err(|reason| format!("{UNREADABLE} {reason}"))?;
        let text = format!("{}\n{json}", serde_json::to_string(&draft).unwrap_or_default());
        if !super::set(&format!("{PREFIX}{}", self.id), &text) {
            return Err(NOT_SAVED.into());
        }
        *self = draft;
        Ok(())
    }
}

const UNREADABLE: &str = "Your changes are not being saved, since the draft could not be opened again:";

pub const NOT_SAVED: &str = "Your changes are not being saved: the browser's storage is full or blocked. \
    Delete a draft or a version, or download the project from the File menu.";

/// A draft is two lines of JSON, so that listing parses only the first.
fn stored(id: &str) -> Option<(Draft, String)> {
    let text = super::get(&format!("{PREFIX}{id}"))?;
    let (head, project) = text.split_once('\n')?;
    Some((serde_json::from_str(head).ok()?, project.to_owned()))
}

/// The latest first.
pub fn list() -> Vec<Draft> {
    let mut drafts: Vec<Draft> = super::ids(PREFIX).iter().filter_map(|id| Some(stored(id)?.0)).collect();
    drafts.sort_by_cached_key(|draft| u64::MAX - draft.saved as u64);
    drafts
}

pub fn open(id: &str) -> Result<Option<(Draft, Project)>, String> {
    let Some((draft, json)) = stored(id) else { return Ok(None) };
    let project = Project::from_json(&json)
        .map_err(|reason| format!("The draft “{}” cannot be read: {reason}", draft.title))?;
    Ok(Some((draft, project)))
}

pub fn delete(id: &str) {
    super::remove(&format!("{PREFIX}{id}"));
}
