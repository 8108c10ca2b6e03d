//! Zip archives, which anyone may have made.

use super::is_wanted;
use crate::Files;
use quick_xml::Reader;
use quick_xml::events::Event;
use std::io::{Cursor, Read, Write};
use tableread_project::DOCUMENT_LIMIT;
use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// The wanted files. The others are never unpacked, so they do not count towards the limit.
pub fn unzip(bytes: &[u8]) -> Result<Files, String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))
        .map_err(|_| "the file is not a zip archive, or it was cut short")?;
    let (mut files, mut room) = (Files::new(), DOCUMENT_LIMIT);
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(|_| "the archive is damaged")?;
        // Many tools write UTF-8 without saying so.
        let path = inside(&String::from_utf8_lossy(entry.name_raw()))?;
        let is_skipped = !entry.is_file() || !is_wanted(&path);
        drop(entry);
        if is_skipped {
            continue;
        }
        let contents = unpack(&mut archive, index, room + 1).map_err(|error| unreadable(&path, error))?;
        room = room.checked_sub(contents.len()).ok_or_else(|| {
            format!("the archive holds more than the limit of {} MB, unpacked", DOCUMENT_LIMIT / 1_000_000)
        })?;
        if has_doctype(&contents) {
            return Err(format!("`{path}` has a DOCTYPE, which can declare entities and is not allowed"));
        }
        if files.insert(path.clone(), contents).is_some() {
            return Err(format!("the archive holds `{path}` twice"));
        }
    }
    Ok(files)
}

/// The size that an entry declares may be a lie, so the reading itself stops at `most` bytes.
fn unpack(archive: &mut ZipArchive<Cursor<&[u8]>>, index: usize, most: usize) -> ZipResult<Vec<u8>> {
    let mut contents = Vec::new();
    archive.by_index(index)?.take(most as u64).read_to_end(&mut contents)?;
    Ok(contents)
}

fn unreadable(path: &str, error: ZipError) -> String {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            format!("`{path}` is encrypted; unpack the archive, and open the folder")
        }
        error => format!("`{path}` is damaged, or packed in a way that cannot be read here ({error})"),
    }
}

/// The path with `/`, where some Windows tools write `\`. One that leads out of the archive is refused.
fn inside(name: &str) -> Result<String, String> {
    let path = name.replace('\\', "/");
    if path.starts_with('/') || path.get(1..2) == Some(":") || path.split('/').any(|part| part == "..") {
        return Err(format!(
            "the path `{}` climbs out of the archive",
            tableread_syntax::shortened(name, 120)
        ));
    }
    Ok(path.split('/').filter(|part| !["", "."].contains(part)).collect::<Vec<_>>().join("/"))
}

/// Only before the root element is it a declaration. A script or a spec may well quote one.
fn has_doctype(contents: &[u8]) -> bool {
    let mut reader = Reader::from_reader(contents);
    loop {
        match reader.read_event() {
            Ok(Event::Decl(_) | Event::Comment(_) | Event::PI(_)) => {}
            Ok(Event::Text(text)) if text.trim().is_empty() => {}
            event => return matches!(event, Ok(Event::DocType(_))),
        }
    }
}

pub fn zip(files: &[(String, &str)]) -> ZipResult<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    // The same script gives the same bytes, whichever compressor is linked in.
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (path, text) in files {
        writer.start_file(path, options)?;
        writer.write_all(text.as_bytes())?;
    }
    Ok(writer.finish()?.into_inner())
}
