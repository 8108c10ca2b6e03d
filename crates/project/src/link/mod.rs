//! The fragment of a link: `script=` and percent-encoded text, or a format's version and a packed document.

mod packing;

use crate::{DOCUMENT_LIMIT, Document, Project};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use miniz_oxide::inflate::TINFLStatus;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::fmt;

const VERSION: u32 = 2;
const PLAIN: &str = "script=";

/// Neither byte occurs in UTF-8. One stands between a script and the rest of its project, the other before a course.
const REST: u8 = 0xff;
const COURSE: u8 = 0xfe;

#[derive(Debug, PartialEq)]
pub enum LinkError {
    CutShort,
    Damaged,
    Newer(u32),
    TooLarge,
    /// It unpacks, but not to a project.
    Invalid(String),
}

impl fmt::Display for LinkError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            LinkError::CutShort => {
                write!(out, "This link was cut short. Ask for it again, and copy all of it.")
            }
            LinkError::Damaged => {
                write!(out, "This link is damaged: some of its characters were changed or lost on the way.")
            }
            LinkError::Newer(version) => {
                write!(
                    out,
                    "This link has format {version}, from a newer Tableread. This one reads formats up to {VERSION}."
                )
            }
            LinkError::TooLarge => write!(
                out,
                "A link holds at most {} MB, unpacked, and this is more.",
                DOCUMENT_LIMIT / 1_000_000
            ),
            LinkError::Invalid(reason) => write!(out, "This link cannot be opened: {reason}"),
        }
    }
}

/// Whether a fragment, without its `#`, means to carry a document.
pub fn is_link(fragment: &str) -> bool {
    fragment.starts_with(PLAIN) || versioned(fragment).is_some()
}

fn versioned(fragment: &str) -> Option<(u32, &str)> {
    let (version, data) = fragment.strip_prefix('v')?.split_once('=')?;
    Some((version.parse().ok()?, data))
}

/// Where a link of this many characters would not arrive whole.
pub fn length_warning(length: usize) -> Option<&'static str> {
    match length {
        0..=2_000 => None,
        2_001..=4_000 => Some("Some chat tools cut a link after 2,000 characters."),
        4_001..=8_000 => {
            Some("This is too long for many chat tools, which cut a link after 4,000 characters.")
        }
        8_001..=2_000_000 => Some("This is too long for chat, and for many issue trackers."),
        _ => Some("This is too long for a browser to open."),
    }
}

impl Project {
    /// The compact fragment, which carries everything.
    pub fn to_link(&self) -> Result<String, LinkError> {
        // JSON's escapes would make the script longer, and unlike the primer.
        let rest = Project { script: String::new(), ..self.clone() };
        match rest == Project::default() {
            true => fragment(self.script.as_bytes()),
            false => fragment(&[self.script.as_bytes(), &[REST], rest.to_json().as_bytes()].concat()),
        }
    }

    /// The fragment that people can write and read without tools. It carries only the script.
    pub fn to_plain_link(&self) -> String {
        format!("{PLAIN}{}", utf8_percent_encode(&self.script, NON_ALPHANUMERIC))
    }
}

impl Document {
    pub fn course_link(markdown: &str) -> Result<String, LinkError> {
        fragment(&[&[COURSE], markdown.as_bytes()].concat())
    }

    pub fn from_link(fragment: &str) -> Result<Document, LinkError> {
        let project = match (fragment.strip_prefix(PLAIN), versioned(fragment)) {
            (Some(encoded), _) => Project::of_script(plain(encoded)?),
            (_, Some((1, data))) => project(&inflate(&bytes(data)?)?)?,
            (_, Some((VERSION, data))) => {
                let payload = packing::unpack(&bytes(data)?)?;
                if let Some(markdown) = payload.strip_prefix(&[COURSE]) {
                    return Ok(Document::Course(text(markdown)?.to_owned()));
                }
                let mut parts = payload.splitn(2, |&byte| byte == REST);
                let script = text(parts.next().unwrap_or_default())?.to_owned();
                Project { script, ..parts.next().map(project).transpose()?.unwrap_or_default() }
            }
            (_, Some((version, _))) if version > VERSION => return Err(LinkError::Newer(version)),
            _ => return Err(LinkError::Damaged),
        };
        project.within_limits().map(Document::from).map_err(LinkError::Invalid)
    }
}

fn fragment(payload: &[u8]) -> Result<String, LinkError> {
    Ok(format!("v{VERSION}={}", BASE64.encode(packing::pack(payload)?)))
}

fn plain(encoded: &str) -> Result<String, LinkError> {
    // A cut shows only if it falls inside an escape, or between those of one character.
    let is_cut = encoded
        .rsplit_once('%')
        .is_some_and(|(_, end)| end.len() < 2 && end.bytes().all(|digit| digit.is_ascii_hexdigit()));
    match percent_decode_str(encoded).decode_utf8() {
        Ok(script) if !is_cut => Ok(script.into_owned()),
        Err(error) if error.error_len().is_some() && !is_cut => Err(LinkError::Damaged),
        _ => Err(LinkError::CutShort),
    }
}

fn bytes(data: &str) -> Result<Vec<u8>, LinkError> {
    // Mail breaks long lines, and sentences put a full stop or a bracket after a link.
    let letters = percent_decode_str(data).filter(|letter| !letter.is_ascii_whitespace());
    let mut data: Vec<u8> = letters.collect();
    let is_data = |letter: &u8| letter.is_ascii_alphanumeric() || b"-_".contains(letter);
    data.truncate(data.iter().rposition(is_data).map_or(0, |last| last + 1));
    // Whole groups of four decode even if the end is missing, which tells a cut from damage.
    BASE64
        .decode(&data)
        .or_else(|_| BASE64.decode(&data[..data.len() / 4 * 4]))
        .map_err(|_| LinkError::Damaged)
}

fn inflate(packed: &[u8]) -> Result<Vec<u8>, LinkError> {
    miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, DOCUMENT_LIMIT).map_err(|error| {
        match error.status {
            TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => LinkError::CutShort,
            TINFLStatus::HasMoreOutput => LinkError::TooLarge,
            _ => LinkError::Damaged,
        }
    })
}

fn text(bytes: &[u8]) -> Result<&str, LinkError> {
    std::str::from_utf8(bytes).map_err(|_| LinkError::Damaged)
}

fn project(json: &[u8]) -> Result<Project, LinkError> {
    Project::from_json(text(json)?).map_err(LinkError::Invalid)
}
