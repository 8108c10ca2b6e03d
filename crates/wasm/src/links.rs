//! Share links.

use crate::values::{error, from_js, to_js};
use tableread_project::{Document, Project, is_link};
use wasm_bindgen::prelude::*;

/// A link to the playground at `base`. Without `base`, only the `#` and what follows.
#[wasm_bindgen(js_name = makeLink)]
pub fn make_link(
    #[wasm_bindgen(unchecked_param_type = "string | Project")] project: JsValue,
    base: Option<String>,
) -> Result<String, JsValue> {
    let project = match project.as_string() {
        Some(script) => Project::of_script(script),
        None => from_js(&project, "The project")?,
    };
    tableread_language::check_size(project.script.len()).map_err(error)?;
    let base = base.as_deref().and_then(|base| base.split('#').next()).unwrap_or_default();
    Ok(format!("{base}#{}", project.to_link().map_err(error)?))
}

/// What a link, or its fragment, holds.
#[wasm_bindgen(js_name = openLink, unchecked_return_type = "Project")]
pub fn open_link(link: &str) -> Result<JsValue, JsValue> {
    let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment).trim();
    // An embed's options come first.
    let fragment = std::iter::successors(Some(fragment), |rest| Some(rest.split_once('&')?.1))
        .find(|rest| is_link(rest))
        .ok_or_else(|| error("This is not a Tableread link, which has `#v2=` or `#script=` in it."))?;
    match Document::from_link(fragment).map_err(error)? {
        Document::Project(project) => to_js(&project),
        _ => Err(error("This link holds a course, not a project.")),
    }
}
