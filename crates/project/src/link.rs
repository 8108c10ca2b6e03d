//! The fragment of a link: `script=` and percent-encoded text, or `v1=` and a packed project.

use crate::{DOCUMENT_LIMIT, Project};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use miniz_oxide::inflate::TINFLStatus;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::fmt;

const VERSION: u32 = 1;
const PLAIN: &str = "script=";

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

/// Whether a fragment, without its `#`, means to carry a project.
pub fn is_link(fragment: &str) -> bool {
    fragment.starts_with(PLAIN) || versioned(fragment).is_some()
}

fn versioned(fragment: &str) -> Option<(u32, &str)> {
    let (version, data) = fragment.strip_prefix('v')?.split_once('=')?;
    Some((version.parse().ok()?, data))
}

impl Project {
    /// The compact fragment, which carries everything.
    pub fn to_link(&self) -> Result<String, LinkError> {
        let json = self.to_json();
        if json.len() > DOCUMENT_LIMIT {
            return Err(LinkError::TooLarge);
        }
        Ok(format!(
            "v{VERSION}={}",
            BASE64.encode(miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), 9))
        ))
    }

    /// The fragment that people can write and read without tools. It carries only the script.
    pub fn to_plain_link(&self) -> String {
        format!("{PLAIN}{}", utf8_percent_encode(&self.script, NON_ALPHANUMERIC))
    }

    pub fn from_link(fragment: &str) -> Result<Project, LinkError> {
        if let Some(encoded) = fragment.strip_prefix(PLAIN) {
            let script = percent_decode_str(encoded).decode_utf8().map_err(|_| LinkError::Damaged)?;
            tableread_language::check_size(script.len()).map_err(LinkError::Invalid)?;
            return Ok(Project::of_script(script));
        }
        match versioned(fragment) {
            Some((VERSION, data)) => unpack(data),
            Some((version, _)) if version > VERSION => Err(LinkError::Newer(version)),
            _ => Err(LinkError::Damaged),
        }
    }
}

fn unpack(data: &str) -> Result<Project, LinkError> {
    // Mail breaks long lines, and sentences put a full stop or a bracket after a link.
    let data: String =
        percent_decode_str(data).map(char::from).filter(|letter| !letter.is_ascii_whitespace()).collect();
    let data = data.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '>', '"', '\'']);
    // Whole groups of four decode even if the end is missing, which lets the inflater tell a cut from damage.
    let packed = BASE64
        .decode(data)
        .or_else(|_| BASE64.decode(&data.as_bytes()[..data.len() / 4 * 4]))
        .map_err(|_| LinkError::Damaged)?;
    let json = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, DOCUMENT_LIMIT).map_err(
        |error| match error.status {
            TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => LinkError::CutShort,
            TINFLStatus::HasMoreOutput => LinkError::TooLarge,
            _ => LinkError::Damaged,
        },
    )?;
    Project::from_json(std::str::from_utf8(&json).map_err(|_| LinkError::Damaged)?)
        .map_err(LinkError::Invalid)
}
