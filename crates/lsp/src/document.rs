//! An open script, and the one place where byte offsets meet the protocol's positions.

use lsp_types::{
    DiagnosticSeverity, Location, NumberOrString, Position, PublishDiagnosticsParams, Range,
    TextDocumentContentChangeEvent, TextEdit, Url, WorkspaceEdit,
};
use tableread_ide::Symbol;
use tableread_language::{Analysis, Diagnostic, Severity};
use tableread_syntax::{Edit, Lines, Span, line_break};

/// More would slow the editor down at every keystroke, and nobody reads them.
const MOST_PROBLEMS: usize = 1000;

pub struct Document {
    uri: Url,
    pub analysis: Analysis,
}

impl Document {
    pub fn new(uri: Url, text: String) -> Self {
        Document { uri, analysis: Analysis::new(text) }
    }

    pub fn change(&mut self, changes: Vec<TextDocumentContentChangeEvent>) {
        let mut text = self.analysis.source().to_string();
        for change in changes {
            let replaced =
                change.range.map_or(0..text.len(), |range| span(&text, &Lines::new(&text), range).range());
            text.replace_range(replaced, &change.text);
        }
        self.analysis = Analysis::new(text);
    }

    pub fn offset(&self, position: Position) -> u32 {
        offset(self.analysis.source(), self.analysis.lines(), position)
    }

    pub fn span(&self, range: Range) -> Span {
        span(self.analysis.source(), self.analysis.lines(), range)
    }

    pub fn symbol(&self, position: Position) -> Option<Symbol<'_>> {
        Symbol::at(&self.analysis, self.offset(position))
    }

    pub fn range(&self, span: Span) -> Range {
        let source = self.analysis.source();
        let [start, end] = [span.start, span.end].map(|offset| {
            let found = self.analysis.lines().position(source, offset);
            Position::new(found.line, found.column + u32::from(offset > 0 && has_mark(source, found.line)))
        });
        Range { start, end }
    }

    pub fn location(&self, span: Span) -> Location {
        Location::new(self.uri.clone(), self.range(span))
    }

    /// Line breaks in new text become the file's own.
    pub fn edits(&self, edits: &[Edit]) -> Vec<TextEdit> {
        let line_break = line_break(self.analysis.source());
        let text = |edit: &Edit| edit.text.replace("\r\n", "\n").replace('\n', line_break);
        edits.iter().map(|edit| TextEdit::new(self.range(edit.span), text(edit))).collect()
    }

    pub fn workspace_edit(&self, edits: &[Edit]) -> WorkspaceEdit {
        WorkspaceEdit::new([(self.uri.clone(), self.edits(edits))].into())
    }

    pub fn problems(&self, version: i32) -> PublishDiagnosticsParams {
        let problems = self.analysis.diagnostics.iter().take(MOST_PROBLEMS).map(|one| self.problem(one));
        PublishDiagnosticsParams::new(self.uri.clone(), problems.collect(), Some(version))
    }

    pub fn problem(&self, diagnostic: &Diagnostic) -> lsp_types::Diagnostic {
        lsp_types::Diagnostic {
            range: self.range(diagnostic.span),
            severity: Some(match diagnostic.severity {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                Severity::Info => DiagnosticSeverity::INFORMATION,
            }),
            code: Some(NumberOrString::String(diagnostic.code.name().into())),
            source: Some("tableread".into()),
            message: diagnostic.message.clone(),
            ..Default::default()
        }
    }
}

fn span(text: &str, lines: &Lines, range: Range) -> Span {
    let [start, end] = [range.start, range.end].map(|position| offset(text, lines, position));
    Span { start: start.min(end), end: start.max(end) }
}

fn offset(text: &str, lines: &Lines, Position { line, character }: Position) -> u32 {
    let column = character.checked_sub(has_mark(text, line).into());
    column.map_or(0, |column| lines.offset(text, tableread_syntax::Position { line, column }))
}

/// An editor that sends a byte order mark counts it as a column, which [`Lines`] does not.
fn has_mark(text: &str, line: u32) -> bool {
    line == 0 && text.starts_with('\u{feff}')
}
