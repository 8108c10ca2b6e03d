//! What a file of a project is, going by its path.

use crate::{Files, SpecFormat};

pub const BUNDLES: &str = "aiAuthoringBundles";
pub const SCRIPT: &str = ".agent";
pub const METADATA: &str = ".bundle-meta.xml";

const LEGACY: [&str; 5] = ["bots", "genAiPlannerBundles", "genAiPlanners", "genAiPlugins", "genAiFunctions"];

/// Whether a file is worth reading: a script, its metadata, a test spec, or part of a legacy agent.
pub fn is_wanted(path: &str) -> bool {
    let is_clutter = |part: &str| part.starts_with('.') || ["node_modules", "__MACOSX"].contains(&part);
    let is_legacy = || path.rsplit('/').skip(1).any(|folder| LEGACY.contains(&folder));
    !path.split('/').any(|part| part != "." && is_clutter(part))
        && !path.ends_with('/')
        && (path.ends_with(SCRIPT)
            || path.ends_with(METADATA)
            || may_be_spec(path)
            || is_legacy()
            || crate::is_legacy_file(path))
}

/// A YAML spec can have any name. Metadata is named after its type.
pub fn may_be_spec(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    match SpecFormat::of_file(path.strip_suffix("-meta.xml").unwrap_or(&path)) {
        Some(SpecFormat::Yaml) => !path.ends_with("-lock.yaml"),
        Some(SpecFormat::Xml) => {
            path.contains(".aievaluationdefinition") || path.contains(".aitestingdefinition")
        }
        None => false,
    }
}

/// The path of each script, those of bundles first.
pub fn scripts(files: &Files) -> Vec<String> {
    let mut paths: Vec<_> =
        files.keys().filter(|path| path.ends_with(SCRIPT) && is_wanted(path)).cloned().collect();
    paths.sort_by_key(|path| path.rsplit('/').nth(2) != Some(BUNDLES));
    paths
}
