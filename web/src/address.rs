//! The address bar and the browser's history, where each entry says what was open.

use crate::source::Source;
use gloo::utils::{history, window};

/// The folder that the page is in.
pub fn base() -> String {
    let location = window().location();
    let path = location.pathname().unwrap_or_default();
    location.origin().unwrap_or_default() + &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

/// What this entry was left showing.
pub fn remembered() -> Option<Source> {
    Source::from_note(&history().state().ok()?.as_string()?)
}

/// With `is_new`, Back leads to what was open before. With no `fragment`, the address stays.
pub fn record(note: &str, fragment: Option<&str>, is_new: bool) {
    // An embed's entries would be its host's too.
    if crate::embed::current().is_some() {
        return;
    }
    let page = window().location().pathname().unwrap_or_default();
    let address = fragment.map(|fragment| if fragment.is_empty() { page } else { format!("#{fragment}") });
    let _ = match is_new {
        true => history().push_state_with_url(&note.into(), "", address.as_deref()),
        false => history().replace_state_with_url(&note.into(), "", address.as_deref()),
    };
}

/// After a change, a reload must find the draft. A link no longer describes it, and is left where Back finds it.
pub fn keep(draft: &str, is_lesson: bool) {
    let source = Source::Draft(draft.to_owned());
    if remembered().as_ref() != Some(&source) {
        let is_linked = !is_lesson && !fragment().is_empty();
        record(&source.note(), is_linked.then_some(""), is_linked);
    }
}
