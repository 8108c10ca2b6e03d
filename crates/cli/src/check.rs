//! `tableread check`.

use crate::{Format, Status, complain, input};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::Serialize;
use std::io::{BufWriter, Result, Write};
use std::path::{Path, PathBuf};
use tableread_language::{Analysis, Diagnostic, Located, Severity};
use tableread_syntax::line_span;

#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    #[serde(flatten)]
    diagnostic: Located<'a>,
}

pub fn check(paths: &[PathBuf], format: Format) -> Result<Status> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    let mut status = Status::Fine;
    let mut rows = Vec::new();
    let (mut files, mut counts) = (0, [0; 3]);
    for path in paths.iter().map(|path| input::scripts_in(path)).collect::<Result<Vec<_>>>()?.concat() {
        let Ok(analysis) = input::script(&path).map_err(|error| status = complain(&error)) else { continue };
        files += 1;
        for diagnostic in &analysis.diagnostics {
            counts[diagnostic.severity as usize] += 1;
            match format {
                Format::Text => writeln!(out, "{}\n", render(&path, &analysis, diagnostic))?,
                Format::Json => rows.push(serde_json::to_string(&Row {
                    file: &path.to_string_lossy(),
                    diagnostic: analysis.locate(diagnostic),
                })?),
            }
        }
    }
    let [errors, warnings, notes] = counts;
    match format {
        Format::Text => writeln!(
            out,
            "{}: {}, {}, {}",
            counted(files, "file"),
            counted(errors, "error"),
            counted(warnings, "warning"),
            counted(notes, "note")
        )?,
        Format::Json => writeln!(out, "[{}]", rows.join(",\n "))?,
    }
    out.flush()?;
    Ok(status.max(Status::faulty_if(errors > 0)))
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The message, and its lines of the script with the span marked.
pub fn render(path: &Path, analysis: &Analysis, diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::NOTE,
    };
    let lines = line_span(analysis.source(), diagnostic.span);
    let marked = diagnostic.span.start.saturating_sub(lines.start) as usize
        ..diagnostic.span.end.saturating_sub(lines.start) as usize;
    let snippet = Snippet::source(analysis.program.text(lines))
        .line_start(analysis.line(diagnostic.span) as usize)
        .path(path.to_string_lossy())
        .annotation(AnnotationKind::Primary.span(marked));
    let mut group = level.primary_title(&diagnostic.message).id(diagnostic.code.name()).element(snippet);
    if let Some(fix) = &diagnostic.fix {
        group = group.element(Level::HELP.with_name("fix").message(&fix.title));
    }
    Renderer::styled().render(&[group])
}
