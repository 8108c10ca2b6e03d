//! `tableread fix`, `fmt` and `compile`: commands that turn one script into new text.

use crate::check::render;
use crate::{Status, input};
use std::io::{BufWriter, Result, Write};
use std::path::Path;
use tableread_language::{Analysis, Diagnostic, Severity};

pub fn fix(path: &Path, write: bool) -> Result<Status> {
    let original = input::script(path)?;
    let fixed = tableread_ide::fix_all(original.source());
    deliver(path, &original, fixed.source(), write)?;
    show(path, &fixed, fixed.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error))
}

pub fn format(path: &Path, write: bool) -> Result<Status> {
    let analysis = input::script(path)?;
    match tableread_ide::format(&analysis) {
        Ok(text) => deliver(path, &analysis, &text, write).map(|()| Status::Fine),
        Err(fault) => {
            eprintln!(
                "tableread: {} cannot be formatted until this is mended; `tableread fix` may do it",
                path.display()
            );
            show(path, &analysis, [fault])
        }
    }
}

pub fn compile(path: &Path) -> Result<Status> {
    let analysis = input::script(path)?;
    let json = match tableread_compile::compile(&analysis) {
        Ok(json) => json,
        Err(errors) => return show(path, &analysis, &errors),
    };
    let mut out = BufWriter::new(std::io::stdout().lock());
    serde_json::to_writer_pretty(&mut out, &json)?;
    writeln!(out).and_then(|()| out.flush()).map(|()| Status::Fine)
}

/// Prints `text`, or saves it in place of the script.
fn deliver(path: &Path, original: &Analysis, text: &str, write: bool) -> Result<()> {
    if !write || path == Path::new("-") {
        return std::io::stdout().write_all(text.as_bytes());
    }
    if text == original.source() {
        Ok(())
    } else {
        replace(path, text).map_err(|error| input::about(path, error))
    }
}

/// The script is whole at every moment, even if the disk fills up.
fn replace(path: &Path, text: &str) -> Result<()> {
    let real = path.canonicalize()?;
    let mut draft = tempfile::NamedTempFile::new_in(real.parent().unwrap_or(&real))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().set_permissions(real.metadata()?.permissions())?;
    draft.persist(real).map(|_| ()).map_err(Into::into)
}

/// Prints errors beside the output, not in it.
fn show<'a>(
    path: &Path,
    analysis: &Analysis,
    errors: impl IntoIterator<Item = &'a Diagnostic>,
) -> Result<Status> {
    let mut status = Status::Fine;
    for error in errors {
        writeln!(anstream::stderr(), "{}\n", render(path, analysis, error))?;
        status = Status::Faulty;
    }
    Ok(status)
}
