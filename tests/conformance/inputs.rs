//! The scripts that the tests read: our own fixtures, and the public corpus beside the repository.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::io::Write;
use std::path::{Path, PathBuf};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn read(path: impl AsRef<Path>) -> String {
    let path = root().join(path);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The scripts in a folder of the repository, by path.
pub fn scripts(folder: &str) -> Vec<(PathBuf, String)> {
    // Some of them have Python blocks.
    tableread_verify::use_python(|job| Some(tableread_python::run(job)));
    let mut paths: Vec<_> =
        root().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "agent"));
    paths.sort();
    assert!(!paths.is_empty(), "{folder} has no scripts");
    paths.into_iter().map(|path| (path.clone(), read(path))).collect()
}

/// Every script in the repository.
pub fn own_scripts() -> Vec<(PathBuf, String)> {
    [
        "static/examples",
        "tests/fixtures/current",
        "tests/fixtures/flows",
        "tests/fixtures/reports",
        "tests/fixtures/rules",
    ]
    .into_iter()
    .flat_map(scripts)
    .collect()
}

/// The lines of a file in `../shared`, or nothing if that folder is absent.
pub fn shared_lines<T: DeserializeOwned>(file: &str) -> Option<Vec<T>> {
    if !root().join("../shared").is_dir() {
        // The test harness hides `eprintln!`, but not this.
        let test = std::thread::current();
        let _ = writeln!(
            std::io::stderr(),
            "SKIPPED the public inputs of {}: there is no ../shared",
            test.name().unwrap()
        );
        return None;
    }
    Some(
        read(Path::new("../shared").join(file))
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect(),
    )
}

/// A public script, with the official compiler's verdict.
#[derive(Deserialize)]
pub struct Public {
    pub file: String,
    pub accepted: bool,
}

pub fn corpus() -> Option<Vec<Public>> {
    shared_lines("corpus/index.jsonl")
}

pub fn corpus_file(file: &str) -> String {
    read(Path::new("../shared/corpus").join(file))
}

impl Public {
    pub fn source(&self) -> String {
        corpus_file(&self.file)
    }

    pub fn is_recipe(&self) -> bool {
        self.file.starts_with("recipes/")
    }
}
