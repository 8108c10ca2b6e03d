//! Files: a script, a project, a scenario or a course.

use crate::{DOCUMENT_LIMIT, Document, Project};
use serde::Deserialize;
use serde::de::IgnoredAny;
use tableread_verify::{Scenario, json_problem};

const FORMAT: u32 = 1;

/// Enough of a JSON file to tell what it is.
#[derive(Deserialize)]
struct Signs {
    tableread: Option<u32>,
    turns: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct ProjectFile {
    project: Project,
}

/// The text of a file that may hold `limit` bytes. One byte more is enough to have it refused.
pub fn decode(bytes: Vec<u8>, limit: usize) -> Result<String, String> {
    if bytes.len() > limit {
        return Err(format!("the file is larger than the limit of {} MB", limit / 1_000_000));
    }
    match String::from_utf8(bytes) {
        Ok(text) if text.contains('\0') => {
            Err("the file has NUL bytes, as UTF-16 does; save it again with the encoding UTF-8".into())
        }
        Ok(text) => Ok(text),
        Err(_) => Err("the file is not UTF-8 text; save it again with the encoding UTF-8".into()),
    }
}

impl Document {
    /// The end of its name says what a file is. With any other ending, it is a script.
    pub fn from_file(name: &str, bytes: Vec<u8>) -> Result<Document, String> {
        let text = decode(bytes, DOCUMENT_LIMIT)?;
        match name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "md" | "markdown" => Ok(Document::Course(text)),
            "json" => from_json(text.trim_start_matches('\u{feff}')),
            _ => Project::of_script(text).within_limits().map(Document::from),
        }
    }
}

fn from_json(json: &str) -> Result<Document, String> {
    let unreadable =
        |error| format!("the file is not the JSON of a project or a scenario: {}", json_problem(error));
    if json.trim_start().starts_with('[') {
        return serde_json::from_str(json).map(Document::Scenarios).map_err(unreadable);
    }
    match serde_json::from_str(json).map_err(unreadable)? {
        Signs { tableread: Some(FORMAT), .. } => {
            let ProjectFile { project } = serde_json::from_str(json).map_err(unreadable)?;
            project.within_limits().map(Document::from)
        }
        Signs { tableread: Some(format), .. } => Err(format!(
            "the file has format {format}, from a newer Tableread; this one reads formats up to {FORMAT}"
        )),
        Signs { turns: Some(_), .. } => {
            Scenario::from_json(json).map(|scenario| Document::Scenarios(vec![scenario]))
        }
        _ => Err("the file is neither a project nor a scenario: it has no `tableread` and no `turns`".into()),
    }
}

impl Project {
    /// Refuses to write a file that could not be opened again.
    pub fn to_file(&self) -> Result<String, String> {
        let file = format!("{{\"tableread\":{FORMAT},\"project\":{}}}\n", self.to_json());
        match file.len() > DOCUMENT_LIMIT {
            true => Err(format!(
                "A project file holds at most {} MB, and this is more. Delete some versions or tests.",
                DOCUMENT_LIMIT / 1_000_000
            )),
            false => Ok(file),
        }
    }
}
