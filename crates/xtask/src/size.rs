//! The size of the first load, against its budget.

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use std::io::Write;
use std::path::Path;

/// In bytes, after gzip.
const BUDGET: usize = 600_000;

/// Prints the size of each file of the site, all of which a first visit loads. Returns whether they fit.
pub fn report(site: &Path) -> Result<bool> {
    crate::shell::step("First load, in bytes after gzip");
    let mut files = std::fs::read_dir(site)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.sort();
    let mut total = 0;
    for file in files {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&std::fs::read(&file)?)?;
        let size = encoder.finish()?.len();
        println!("{size:>9}  {}", file.strip_prefix(site)?.display());
        total += size;
    }
    println!("{total:>9}  in all, of a budget of {BUDGET}");
    Ok(total <= BUDGET)
}
