//! The size of the first load, against its budget.

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use std::io::Write;
use std::path::Path;
use walkdir::WalkDir;

/// In bytes, after gzip.
const BUDGET: usize = 830_000;
const EMBED_BUDGET: usize = 5_000;

/// All that a first visit needs. A browser test holds the page to that.
const FIRST_LOAD: [&str; 5] = ["index.html", "boot.js", "app_bg.wasm", "styles.css", "icon.svg"];

/// Prints the size of each file of the site. Returns whether the first load and the embed script fit.
pub fn report(site: &Path) -> Result<bool> {
    crate::shell::step("The site, in bytes after gzip");
    let (mut first, mut whole, mut embed) = (0, 0, 0);
    for entry in WalkDir::new(site).sort_by_file_name() {
        let file = entry?.into_path();
        if file.is_dir() {
            continue;
        }
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&std::fs::read(&file)?)?;
        let size = encoder.finish()?.len();
        let is_first = FIRST_LOAD.iter().any(|name| file.ends_with(name));
        println!(
            "{size:>9}  {}{}",
            file.strip_prefix(site)?.display(),
            if is_first { "" } else { ", on demand" }
        );
        whole += size;
        first += if is_first { size } else { 0 };
        embed += if file.ends_with("embed.js") { size } else { 0 };
    }
    println!("{first:>9}  first load, of a budget of {BUDGET}");
    println!("{embed:>9}  the embed script, of a budget of {EMBED_BUDGET}");
    println!("{whole:>9}  the whole site");
    Ok(first <= BUDGET && embed <= EMBED_BUDGET)
}
