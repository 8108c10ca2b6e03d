//! `tableread check`.

use crate::finding::{Finding, Source};
use crate::{Status, complain, input, markdown, progress};
use clap::{Args, ValueEnum};
use std::io::{BufWriter, Result, Write};
use std::path::{Path, PathBuf};
use tableread_language::{Analysis, Diagnostic};
use tableread_project::DOCUMENT_LIMIT;
use tableread_syntax::{Lines, counted};

#[derive(Args)]
pub struct Options {
    /// Scripts, Markdown files, folders to search for .agent files, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Search folders for .md and .mdx files too, and read standard input as Markdown
    #[arg(long)]
    markdown: bool,
    /// With github, print annotations for GitHub Actions
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Github,
}

struct Checked {
    text: String,
    findings: Vec<Finding>,
    /// How many code blocks it has, if it is Markdown.
    blocks: Option<usize>,
}

pub fn check(options: &Options) -> Result<Status> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    let mut status = Status::Fine;
    let mut rows = Vec::new();
    let (mut files, mut blocks, mut counts) = (0, None, [0; 3]);
    let paths = input::files_in(&options.paths, options.markdown)?;
    for (done, path) in paths.iter().enumerate() {
        let checked = progress::during(done, paths.len(), || examine(path, options.markdown));
        let Ok(checked) = checked.map_err(|error| status = complain(&error)) else { continue };
        files += 1;
        blocks = checked.blocks.map(|more| more + blocks.unwrap_or(0)).or(blocks);
        let source = Source { path, text: &checked.text, lines: &Lines::new(&checked.text) };
        for finding in &checked.findings {
            counts[finding.severity as usize] += 1;
            match options.format {
                Format::Text => writeln!(out, "{}\n", source.snippet(finding))?,
                Format::Json => rows.push(source.json(finding).to_string()),
                Format::Github => writeln!(out, "{}", source.annotation(finding))?,
            }
        }
        out.flush()?;
    }
    let [errors, warnings, notes] = counts;
    match options.format {
        Format::Text | Format::Github => writeln!(
            out,
            "{}{}: {}, {}, {}",
            counted(files, "file"),
            blocks.map(|blocks| format!(", {}", counted(blocks, "code block"))).unwrap_or_default(),
            counted(errors, "error"),
            counted(warnings, "warning"),
            counted(notes, "note")
        )?,
        Format::Json => writeln!(out, "[{}]", rows.join(",\n "))?,
    }
    out.flush()?;
    Ok(status.max(Status::faulty_if(errors > 0)))
}

fn examine(path: &Path, is_input_markdown: bool) -> Result<Checked> {
    if input::is_markdown(path) || is_input_markdown && path == Path::new("-") {
        let text = input::text(path, DOCUMENT_LIMIT)?;
        let blocks = markdown::blocks(&text);
        let findings = blocks.iter().flat_map(|block| block.findings(&text)).collect();
        return Ok(Checked { text, findings, blocks: Some(blocks.len()) });
    }
    let analysis = input::script(path)?;
    let findings = analysis.diagnostics.iter().map(Finding::from).collect();
    Ok(Checked { text: analysis.source().to_string(), findings, blocks: None })
}

/// The message, and its lines of the script with the span marked.
pub fn render(path: &Path, analysis: &Analysis, diagnostic: &Diagnostic) -> String {
    Source { path, text: analysis.source(), lines: analysis.lines() }.snippet(&diagnostic.into())
}
