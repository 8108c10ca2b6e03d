//! The words of a block: prose, code, and references shown as chips.

use tableread_language::Analysis;
use tableread_language::program::{Expr, ExprKind, Part};
use tableread_syntax::{Role, Span};

#[derive(Clone, Debug, PartialEq)]
pub enum Fragment {
    Text(String),
    Code(String),
    /// A reference: its namespace, and the rest.
    Chip(String, String),
}

/// An expression as it is written, with its references as chips.
pub(crate) fn code(analysis: &Analysis, span: Span) -> Vec<Fragment> {
    let mut fragments = Vec::new();
    let mut tokens =
        analysis.tree.tokens_from(span.start).take_while(|(_, token)| token.start < span.end).peekable();
    while let Some((role, mut run)) = tokens.next() {
        let is_reference = role == Role::Reference;
        while let Some((_, next)) = tokens.next_if(|(role, _)| (*role == Role::Reference) == is_reference) {
            run.end = next.end;
        }
        let text =
            analysis.program.text(Span { start: run.start.max(span.start), end: run.end.min(span.end) });
        fragments.push(match text.trim_start_matches('@').split_once('.') {
            Some((namespace, name)) if is_reference => Fragment::Chip(namespace.to_owned(), name.to_owned()),
            _ => Fragment::Code(text.to_owned()),
        });
    }
    fragments
}

/// Text as the model reads it, with its holes as chips. Any other value is code.
pub(crate) fn prose(analysis: &Analysis, text: &Expr) -> Vec<Fragment> {
    let part = |part: &Part| match part {
        Part::Text(text) => vec![Fragment::Text(text.to_string())],
        Part::Hole(hole) => code(analysis, hole.span),
    };
    match &text.kind {
        ExprKind::String(text) => vec![Fragment::Text(text.to_string())],
        ExprKind::Template(parts) => parts.iter().flat_map(part).collect(),
        _ => code(analysis, text.span),
    }
}
