//! A script as an authoring bundle, to be unpacked at the root of a project.

use super::layout::{BUNDLES, METADATA, SCRIPT};
use super::{archive, needs};
use crate::xml;
use serde_json::json;
use tableread_language::{Analysis, Severity, check_size};

const NAME_LIMIT: usize = 80;

#[derive(Clone, Debug, PartialEq)]
pub struct Bundle {
    pub file_name: String,
    pub zip: Vec<u8>,
    /// What the org must have, as pairs of kind and name.
    pub needs: Vec<(String, String)>,
    /// Sentences on what is known to be wrong. Without any, only an org can say whether it publishes.
    pub notes: Vec<String>,
}

/// The script goes in as it is, errors and all.
pub fn export_bundle(analysis: &Analysis) -> Result<Bundle, String> {
    check_size(analysis.source().len())?;
    if analysis.program.is_flow() {
        return Err("A bundle holds an Agentforce agent, and this is an Agent Fabric flow. Download the script instead.".into());
    }
    let name = analysis.program.name().filter(|name| is_api_name(name)).ok_or_else(|| {
        format!(
            "A bundle is named after the `developer_name` in `config`. Give the script one that starts with \
             a letter and has at most {NAME_LIMIT} letters, digits and underscores."
        )
    })?;
    let content = json!({ "@xmlns": "http://soap.sforce.com/2006/04/metadata", "bundleType": "AGENT" });
    let metadata = xml::write("AiAuthoringBundle", &content)?;
    let stem = format!("force-app/main/default/{BUNDLES}/{name}/{name}");
    let files =
        [(format!("{stem}{SCRIPT}"), analysis.source().as_str()), (format!("{stem}{METADATA}"), &metadata)];
    let errors = match analysis.count(Severity::Error) {
        0 => None,
        1 => Some("an error".to_owned()),
        count => Some(format!("{count} errors")),
    };
    let note = |errors| format!("The script has {errors}, so expect Salesforce to refuse it.");
    Ok(Bundle {
        file_name: format!("{name}.zip"),
        zip: archive::zip(&files).map_err(|error| error.to_string())?,
        needs: needs::needs(&analysis.program),
        notes: errors.map(note).into_iter().collect(),
    })
}

/// Such a name is also safe as a part of a path.
fn is_api_name(name: &str) -> bool {
    name.len() <= NAME_LIMIT
        && name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}
