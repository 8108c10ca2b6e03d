//! The size of the first load, against its budget.

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use std::io::Write;
use std::path::Path;

/// In bytes, after gzip.
const BUDGET: usize = 600_000;

/// The page asks for these only when they are used. A browser test holds it to that.
const ON_DEMAND: [&str; 3] = ["editor.js", "tasks_bg.wasm", "worker.js"];

/// Prints the size of each file of the site. Returns whether those that a first visit loads fit.
pub fn report(site: &Path) -> Result<bool> {
    crate::shell::step("First load, in bytes after gzip");
    let mut files = std::fs::read_dir(site)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.sort();
    let (mut total, mut later) = (0, 0);
    for file in files {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&std::fs::read(&file)?)?;
        let size = encoder.finish()?.len();
        let is_later = ON_DEMAND.iter().any(|name| file.ends_with(name));
        println!(
            "{size:>9}  {}{}",
            file.strip_prefix(site)?.display(),
            if is_later { ", on demand" } else { "" }
        );
        *(if is_later { &mut later } else { &mut total }) += size;
    }
    println!("{total:>9}  first load, of a budget of {BUDGET}");
    println!("{:>9}  the whole site", total + later);
    Ok(total <= BUDGET)
}
