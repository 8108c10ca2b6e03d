//! Reads files. Every error names its file.

use std::fmt::Display;
use std::fs::File;
use std::io::{Error, Read, Result};
use std::path::{Path, PathBuf};
use tableread_language::{Analysis, SCRIPT_LIMIT};
use tableread_project::{DOCUMENT_LIMIT, Document, Project, decode};
use walkdir::WalkDir;

pub fn about(path: &Path, problem: impl Display) -> Error {
    Error::other(format!("{}: {problem}", path.display()))
}

pub fn script(path: &Path) -> Result<Analysis> {
    Ok(Analysis::new(text(path, SCRIPT_LIMIT)?))
}

pub fn scenario(path: &Path) -> Result<tableread_verify::Scenario> {
    tableread_verify::Scenario::from_json(&text(path, DOCUMENT_LIMIT)?)
        .map_err(|problem| about(path, problem))
}

pub fn document(path: &Path) -> Result<Document> {
    Document::from_file(&path.to_string_lossy(), bytes(path, DOCUMENT_LIMIT)?)
        .map_err(|problem| about(path, problem))
}

/// A script counts as one.
pub fn project(path: &Path) -> Result<Project> {
    match document(path)? {
        Document::Project(project) => Ok(*project),
        _ => Err(about(path, "a script or a project file is needed here")),
    }
}

pub fn text(path: &Path, limit: usize) -> Result<String> {
    decode(bytes(path, limit)?, limit).map_err(|problem| about(path, problem))
}

/// Stops one byte past the limit.
pub fn bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let read = |source: &mut dyn Read| {
        let mut bytes = Vec::new();
        source.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = if path == Path::new("-") {
        read(&mut std::io::stdin())
    } else {
        File::open(path).and_then(|mut file| read(&mut file))
    };
    bytes.map_err(|error| about(path, error))
}

pub fn is_markdown(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["md", "mdx", "markdown"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// The paths, with each folder replaced by the scripts in it.
pub fn files_in(paths: &[PathBuf], with_markdown: bool) -> Result<Vec<PathBuf>> {
    Ok(paths.iter().map(|path| search(path, with_markdown)).collect::<Result<Vec<_>>>()?.concat())
}

fn search(path: &Path, with_markdown: bool) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut scripts = Vec::new();
    for file in walk(path) {
        let file = file?;
        let is_script = file.extension().is_some_and(|extension| extension == "agent");
        if file.is_file() && (is_script || with_markdown && is_markdown(&file)) {
            scripts.push(file);
        }
    }
    let wanted = if with_markdown { ".agent or Markdown" } else { ".agent" };
    if scripts.is_empty() {
        Err(about(path, format!("the folder has no {wanted} files")))
    } else {
        Ok(scripts)
    }
}

/// All that is in a folder, by name, other than what is hidden or in `node_modules`.
pub fn walk(folder: &Path) -> impl Iterator<Item = Result<PathBuf>> {
    let is_own = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || entry.file_name() != "node_modules" && !entry.file_name().to_string_lossy().starts_with('.')
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_own);
    entries.map(move |entry| Ok(entry.map_err(|error| about(folder, error))?.into_path()))
}
