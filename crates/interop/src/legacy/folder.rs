//! Finds and reads the files of one agent.

use super::Files;
use crate::xml;
use serde_json::Value;
use tableread_project::{DOCUMENT_LIMIT, decode};

const PLANNERS: [&str; 2] = ["genAiPlannerBundle", "genAiPlanner"];
const PARTS: [&str; 4] = ["bot", "botVersion", "genAiPlugin", "genAiFunction"];

/// The path of each planner.
pub fn legacy_agents(files: &Files) -> Vec<String> {
    files.keys().filter(|path| PLANNERS.contains(&name_and_kind(path).1)).cloned().collect()
}

/// Whether an import may need this file.
pub fn is_legacy_file(path: &str) -> bool {
    let (name, kind) = name_and_kind(path);
    PLANNERS.contains(&kind) || PARTS.contains(&kind) || (name, kind) == ("schema", "json")
}

/// `a/B.bot` and `a/B.bot-meta.xml` are both the `bot` called `B`. Hidden files, which archives from macOS
/// have beside the real ones, are nothing.
pub fn name_and_kind(path: &str) -> (&str, &str) {
    let file = path.rsplit('/').next().filter(|file| !file.starts_with('.')).unwrap_or_default();
    file.trim_end_matches("-meta.xml").rsplit_once('.').unwrap_or_default()
}

/// The folder of a file, with its last `/`.
pub fn parent(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

#[derive(Clone, Copy)]
pub struct Folder<'a> {
    pub files: &'a Files,
    pub planner: &'a str,
}

impl<'a> Folder<'a> {
    pub fn all(self, kind: &str) -> impl Iterator<Item = &'a str> {
        self.files.keys().map(String::as_str).filter(move |path| name_and_kind(path).1 == kind)
    }

    /// Of several files of one name, the nearest to the planner.
    pub fn find(self, name: &str, kind: &str) -> Option<&'a str> {
        let named = self.all(kind).filter(|path| name_and_kind(path).0.eq_ignore_ascii_case(name));
        named.max_by_key(|path| self.nearness(path))
    }

    pub fn nearness(self, path: &str) -> usize {
        path.split('/').zip(self.planner.split('/')).take_while(|(one, other)| one == other).count()
    }

    pub fn xml(self, path: &str) -> Result<Value, String> {
        self.parse(path, |text| Ok(xml::read(text)?.content))
    }

    pub fn json(self, path: &str) -> Result<Value, String> {
        self.parse(path, |text| serde_json::from_str(text).map_err(|error| error.to_string()))
    }

    fn parse(self, path: &str, parse: fn(&str) -> Result<Value, String>) -> Result<Value, String> {
        let bytes = self.files.get(path).ok_or_else(|| "the file is missing".to_owned());
        let text = bytes.and_then(|bytes| decode(bytes.clone(), DOCUMENT_LIMIT));
        text.and_then(|text| parse(text.trim_start_matches('\u{feff}')))
            .map_err(|problem| format!("`{path}`: {problem}"))
    }
}

/// The fields of an XML element, or of a JSON object.
pub trait Element {
    fn all(&self, key: &str) -> &[Value];

    /// The first of the space-separated `keys` that has any text.
    fn text(&self, keys: &str) -> String {
        self.texts(keys).into_iter().next().unwrap_or_default()
    }

    fn texts(&self, keys: &str) -> Vec<String> {
        let values = keys.split(' ').flat_map(|key| self.all(key)).filter(|value| !value.is_object());
        values.map(|value| xml::text(value).trim().to_owned()).filter(|text| !text.is_empty()).collect()
    }

    fn flag(&self, key: &str) -> bool {
        ["true", "1"].contains(&self.text(key).to_lowercase().as_str())
    }
}

impl Element for Value {
    fn all(&self, key: &str) -> &[Value] {
        match &self[key] {
            Value::Null => &[],
            Value::Array(items) => items,
            one => std::slice::from_ref(one),
        }
    }
}
