//! One problem at its place in a file, in each form that the command prints.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde_json::{Value, json};
use std::path::Path;
use tableread_language::{Diagnostic, Located, Severity};
use tableread_syntax::{Lines, Span, line_span};

/// Unlike a [`Diagnostic`], it may be about the Markdown around a script.
pub struct Finding {
    pub span: Span,
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    pub fix: Option<String>,
}

impl From<&Diagnostic> for Finding {
    fn from(diagnostic: &Diagnostic) -> Self {
        Finding {
            span: diagnostic.span,
            severity: diagnostic.severity,
            code: diagnostic.code.name(),
            message: diagnostic.message.clone(),
            fix: diagnostic.fix.as_ref().map(|fix| fix.title.clone()),
        }
    }
}

/// The file that findings point into.
pub struct Source<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    pub lines: &'a Lines,
}

impl Source<'_> {
    /// The message, and its lines of the file with the span marked.
    pub fn snippet(&self, finding: &Finding) -> String {
        let level = match finding.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Info => Level::NOTE,
        };
        let lines = line_span(self.text, finding.span);
        let marked = finding.span.start.saturating_sub(lines.start) as usize
            ..finding.span.end.saturating_sub(lines.start) as usize;
        let snippet = Snippet::source(&self.text[lines.range()])
            .line_start(self.lines.line(finding.span.start) as usize + 1)
            .path(self.path.to_string_lossy())
            .annotation(AnnotationKind::Primary.span(marked));
        let mut group = level.primary_title(&finding.message).id(finding.code).element(snippet);
        if let Some(fix) = &finding.fix {
            group = group.element(Level::HELP.with_name("fix").message(fix));
        }
        Renderer::styled().render(&[group])
    }

    pub fn json(&self, finding: &Finding) -> Value {
        #[derive(serde::Serialize)]
        struct Row<'a> {
            file: &'a str,
            #[serde(flatten)]
            located: Located<'a>,
        }
        json!(Row { file: &self.path.to_string_lossy(), located: self.locate(finding) })
    }

    /// A workflow command, which GitHub Actions shows beside the line.
    pub fn annotation(&self, finding: &Finding) -> String {
        let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
        let Located { line, column, end_line, end_column, severity, code, message, .. } =
            self.locate(finding);
        let level = if severity == Severity::Info { "notice" } else { severity.name() };
        let path = self.path.strip_prefix(".").unwrap_or(self.path).to_string_lossy();
        let file =
            data(&path.replace(std::path::MAIN_SEPARATOR, "/")).replace(':', "%3A").replace(',', "%2C");
        // GitHub takes columns only within one line.
        let columns =
            if line == end_line { format!(",col={column},endColumn={end_column}") } else { String::new() };
        format!(
            "::{level} file={file},line={line},endLine={end_line}{columns},title={code}::{}",
            data(message)
        )
    }

    fn locate<'a>(&self, Finding { span, severity, code, message, fix }: &'a Finding) -> Located<'a> {
        let ends = [span.start, span.end].map(|offset| self.lines.position(self.text, offset));
        Located::new(ends, *severity, code, message, fix.as_deref())
    }
}
