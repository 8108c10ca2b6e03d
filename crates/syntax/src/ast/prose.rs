//! The text that a template stands for: its prose without the script's indentation, and its holes.

use super::unescape;
use crate::text::{line_end, line_start, next_line};
use crate::{Node, Span};
use std::borrow::Cow;

pub enum Piece<'a> {
    Text(Cow<'a, str>),
    Hole(Node<'a>),
}

/// Calls `emit` with each piece of a `Template` node, in order. Text is never empty.
pub fn pieces<'a>(template: Node<'a>, mut emit: impl FnMut(Piece<'a>)) {
    let source = template.source();
    let is_quoted = template.text().starts_with('"');
    let (content, margin) = if is_quoted { (quoted_content(template), 0) } else { layout(template) };
    let mut start = content.start as usize;
    let mut holes = template.children();
    loop {
        let hole = holes.next();
        let end = hole.map_or(content.end, |hole| hole.span().start) as usize;
        let written = &source[start..end.max(start)];
        let mut text = if is_quoted { unescape(written) } else { dedent(written, margin) };
        if start == content.start as usize && written.starts_with(['\n', '\r']) {
            skip_opening_breaks(text.to_mut());
        }
        if !text.is_empty() {
            emit(Piece::Text(text));
        }
        let Some(hole) = hole else { return };
        emit(Piece::Hole(hole));
        start = hole.span().end as usize;
    }
}

fn quoted_content(template: Node) -> Span {
    let start = template.span().start as usize + 1;
    Span::new(start, start + template.unquoted().len())
}

/// Where the prose lies, and how many columns of each following line are the script's indentation.
fn layout(template: Node) -> (Span, usize) {
    let source = template.source();
    let pipe = template.span().start as usize;
    let after_pipe = &template.text()[1..];
    let gap = after_pipe.len() - after_pipe.trim_start_matches([' ', '\t']).len();
    let content = Span::new(pipe + 1 + gap, (pipe + 1 + after_pipe.trim_end().len()).max(pipe + 1 + gap));
    let margin = if after_pipe[gap..].starts_with(['\n', '\r']) {
        let lines = after_pipe.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
        lines.map(|line| line.chars().take_while(|space| space.is_whitespace()).count()).min().unwrap_or(0)
    } else {
        source[line_start(source, pipe)..pipe].chars().count()
            + gap
            + usize::from(after_pipe.starts_with(' '))
    };
    (content, margin)
}

/// Takes up to `margin` columns from every line but the first. Blank lines become empty.
///
/// So does the indentation before a hole that opens a line, as in Salesforce's compiler.
fn dedent(text: &str, margin: usize) -> Cow<'_, str> {
    let bytes = text.as_bytes();
    let mut end = line_end(bytes, 0);
    if end == text.len() {
        return Cow::Borrowed(text);
    }
    let mut result = String::with_capacity(text.len());
    result.push_str(&text[..end]);
    while end < text.len() {
        let start = next_line(bytes, end);
        end = line_end(bytes, start);
        let line = &text[start..end];
        result.push('\n');
        let spaces = line.bytes().take(margin).take_while(|&byte| byte == b' ').count();
        let rest = &line[spaces..];
        if let Some(words) = rest.find(|space: char| !space.is_whitespace()) {
            let kept = rest[..words].char_indices().nth(margin - spaces).map_or(words, |(index, _)| index);
            result.push_str(&rest[kept..]);
        }
    }
    Cow::Owned(result)
}

/// The break after a bare `|` is layout. One blank line after it is kept.
fn skip_opening_breaks(text: &mut String) {
    let breaks = text.len() - text.trim_start_matches('\n').len();
    text.drain(..if breaks >= 2 { breaks - 1 } else { breaks });
}
