//! `tableread fix`, `fmt` and `compile`: commands that turn scripts into new text.

use crate::check::render;
use crate::{Status, complain, input, progress};
use clap::Args;
use std::io::{BufWriter, Error, Result, Write};
use std::path::{Path, PathBuf};
use tableread_language::{Analysis, Diagnostic, Severity};

#[derive(Args)]
pub struct Options {
    /// A script, or - for standard input. With --write or --check, any number of scripts and folders
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Save the result in the file instead
    #[arg(long)]
    write: bool,
    /// Change nothing, but list the scripts that would change, and fail if there are any
    #[arg(long, conflicts_with = "write")]
    check: bool,
}

pub fn fix(options: &Options) -> Result<Status> {
    let fix_all = |original: &Analysis| tableread_ide::fix_all(original.source());
    each(options, fix_all, |path, original, fixed| {
        let status = deliver(path, original, fixed.source(), options)?;
        let errors = fixed.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
        Ok(status.max(show(path, &fixed, errors)?))
    })
}

pub fn format(options: &Options) -> Result<Status> {
    let format = |original: &Analysis| tableread_ide::format(original).map_err(Diagnostic::clone);
    each(options, format, |path, original, formatted| match formatted {
        Ok(text) => deliver(path, original, &text, options),
        Err(fault) => {
            eprintln!(
                "tableread: {} cannot be formatted until this is mended; `tableread fix` may do it",
                path.display()
            );
            show(path, original, [&fault])
        }
    })
}

/// Does `work` on each script, then lets `finish` print or save. One bad file does not stop the others.
fn each<T>(
    options: &Options,
    work: impl Fn(&Analysis) -> T,
    finish: impl Fn(&Path, &Analysis, T) -> Result<Status>,
) -> Result<Status> {
    let paths = input::files_in(&options.paths, false)?;
    if paths.len() > 1 && !options.write && !options.check {
        return Err(Error::other("only one script can be printed; add --write or --check"));
    }
    let statuses = paths.iter().enumerate().map(|(done, path)| {
        if input::is_markdown(path) {
            return Err(input::about(path, "Markdown can be checked, but not rewritten"));
        }
        let (result, original) = progress::during(done, paths.len(), || {
            input::script(path).map(|original| (work(&original), original))
        })?;
        finish(path, &original, result)
    });
    Ok(statuses.map(|status| status.unwrap_or_else(|error| complain(&error))).fold(Status::Fine, Status::max))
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

/// Prints `text`, saves it in place of the script, or says that it differs.
fn deliver(path: &Path, original: &Analysis, text: &str, options: &Options) -> Result<Status> {
    let differs = text != original.source();
    if options.check {
        if differs {
            writeln!(std::io::stdout(), "{} would change", path.display())?;
        }
    } else if !options.write || path == Path::new("-") {
        std::io::stdout().write_all(text.as_bytes())?;
    } else if differs {
        replace(path, text).map_err(|error| input::about(path, error))?;
    }
    Ok(Status::faulty_if(options.check && differs))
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
