//! The whole lines that a block takes up, their order, and their indentation.

use crate::Site;
use tableread_language::edits;
use tableread_language::schema::Shape;
use tableread_syntax::{Kind, Span, indentation, line_span};

/// The line at `offset`, without its line break.
pub(super) fn line_at(source: &str, offset: u32) -> Span {
    edits::replace_lines(source, Span { start: offset, end: offset }, String::new()).span
}

pub(super) fn line_above(source: &str, line: Span) -> Option<Span> {
    let before = &source[..line.start as usize];
    let before = before.strip_suffix("\r\n").or(before.strip_suffix(['\n', '\r']))?;
    Some(line_at(source, before.len() as u32))
}

pub(super) fn line_below(source: &str, line: Span) -> Option<Span> {
    let next = line_span(source, line.after()).end;
    (next > line.end).then(|| line_at(source, next))
}

pub(super) fn is_blank(source: &str, line: Span) -> bool {
    source[line.range()].trim().is_empty()
}

/// The indentation of a line that holds only a comment.
fn comment_indent(source: &str, line: Span) -> Option<&str> {
    let text = &source[line.range()];
    text.trim_start().starts_with('#').then(|| &text[..text.len() - text.trim_start().len()])
}

impl Site<'_> {
    pub(super) fn indent(&self) -> &str {
        indentation(self.source(), self.span)
    }

    /// Its whole lines, with any comments that are indented under it. No line break ends them.
    pub(super) fn extent(&self) -> Span {
        let source = self.source();
        let mut extent = line_at(source, self.span.start).to(line_at(source, self.span.end));
        let below = std::iter::successors(line_below(source, extent), |&line| line_below(source, line));
        for line in below.filter(|&line| !is_blank(source, line)) {
            if comment_indent(source, line).is_none_or(|indent| indent.len() <= self.indent().len()) {
                break;
            }
            extent.end = line.end;
        }
        extent
    }

    /// The same, with the comments directly above it. Those that open the file are about the file.
    pub(super) fn commented_extent(&self) -> Span {
        let (source, extent) = (self.source(), self.extent());
        let above = std::iter::successors(line_above(source, extent), |&line| line_above(source, line));
        let first = above.take_while(|&line| comment_indent(source, line) == Some(self.indent())).last();
        first.filter(|&line| line_above(source, line).is_some()).map_or(extent, |first| first.to(extent))
    }

    /// The block as script, without its own indentation.
    pub fn script(&self) -> String {
        dedented(&self.source()[self.extent().range()], self.indent())
    }

    /// The same for a field, with the indentation that was taken. None is, if a line lacks it.
    pub(crate) fn editable(&self) -> (String, &str) {
        let text = &self.source()[self.extent().range()];
        let is_even = split_lines(text).all(|line| line.trim().is_empty() || line.starts_with(self.indent()));
        let indent = if is_even { self.indent() } else { "" };
        (dedented(text, indent), indent)
    }

    /// The indentation of the lines under it, and the width of one more level.
    pub(super) fn inner_indent(&self) -> (String, String) {
        let own = if self.path.steps().is_empty() { "" } else { self.indent() };
        // The first entry of an item shares its line with the dash.
        let dash = if self.kind() == Some(Kind::Item) { "  " } else { "" };
        let first = self.children().first().map(|first| [first.indent(), dash].concat());
        let step = first
            .as_deref()
            .and_then(|first| first.strip_prefix(own))
            .filter(|step| !step.is_empty() && self.kind() != Some(Kind::Block));
        let unit = step.unwrap_or(edits::indent_unit(self.source())).to_owned();
        let outermost = if self.path.steps().is_empty() { String::new() } else { [own, &unit].concat() };
        (first.unwrap_or(outermost), unit)
    }
}

/// A line that lacks `indent` keeps what it has.
pub(super) fn dedented(text: &str, indent: &str) -> String {
    split_lines(text).map(|line| line.strip_prefix(indent).unwrap_or(line)).collect::<Vec<_>>().join("\n")
}

pub(super) fn indented(text: &str, indent: &str) -> String {
    let lines =
        split_lines(text).map(|line| if line.is_empty() { String::new() } else { [indent, line].concat() });
    lines.collect::<Vec<_>>().join("\n")
}

pub(super) fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// Where a line that starts like `text` belongs under `parent`. Lines of one rank can change places.
pub(crate) fn rank(parent: &Site, text: &str) -> usize {
    let (shape, word) = (parent.scope.shape, text.split([' ', ':', '\n', '\r']).next().unwrap_or_default());
    let fields = shape.fields();
    let order: &[&str] = match shape {
        _ if parent.kind() == Some(Kind::If) => &["if", "else if", "el"],
        Shape::Tool | Shape::Run => &["available", "with", "set"],
        _ => &[],
    };
    let statement =
        || fields.len() + order.iter().position(|start| text.starts_with(start)).unwrap_or(order.len());
    fields.iter().position(|field| field.matches(word.trim_matches('"'))).unwrap_or_else(statement)
}
