//! Says how far work on many files has come, to someone who is watching.

use std::io::{IsTerminal, Write};

/// Fewer are done before the line could be read.
const MANY_FILES: usize = 20;

/// Shows the line only while `work` runs, so that it never mixes with what is printed between files.
pub fn during<T>(done: usize, total: usize, work: impl FnOnce() -> T) -> T {
    let is_dumb = std::env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
    if total < MANY_FILES || is_dumb || !std::io::stderr().is_terminal() {
        return work();
    }
    let line = format!("File {} of {total}", done + 1);
    // Progress that cannot be shown is no reason to stop.
    let show = |text: &str| _ = std::io::stderr().write_all(format!("{text}\r").as_bytes());
    show(&line);
    let result = work();
    show(&" ".repeat(line.len()));
    result
}
