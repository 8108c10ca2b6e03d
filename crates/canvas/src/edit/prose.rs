//! Text after `|`, as a field shows it: line for line, without the script's indentation.

use super::lines::{indented, line_at, line_below, split_lines};
use crate::Site;
use tableread_language::edits;
use tableread_syntax::{Edit, Kind, Node, Span, indentation, parse};

/// The language has no escape, so a `{!` that opens no reference is written as a hole that holds it.
pub const LITERAL_OPENING: &str = "{!\"{!\"}";

struct Line<'a> {
    span: Span,
    /// Up to the text: indentation, and on a first line the `|` with all before it.
    prefix: &'a str,
    text: &'a str,
    has_pipe: bool,
    /// The prefix of a further line of the same `|`.
    margin: String,
}

/// The lines of `first` and of the templates after it, up to `end`. Blank lines at both ends are layout.
fn lines<'a>(first: Node<'a>, end: u32) -> Vec<Line<'a>> {
    let source = first.source();
    let mut templates = std::iter::successors(Some(first), |line| line.next_sibling()).peekable();
    let spans =
        std::iter::successors(Some(line_at(source, first.span().start)), |&line| line_below(source, line));
    let (mut lines, mut margin) = (Vec::new(), String::new());
    for span in spans.take_while(|line| line.start < end) {
        let written = &source[span.range()];
        let template = templates.next_if(|template| template.span().start < span.end);
        let length = match template {
            Some(template) => {
                margin = margin_of(template);
                let pipe = (template.span().start - span.start) as usize + 1;
                pipe + usize::from(written[pipe..].starts_with(' '))
            }
            None => written
                .chars()
                .take_while(|space| space.is_whitespace())
                .take(margin.chars().count())
                .map(char::len_utf8)
                .sum(),
        };
        let (prefix, text) = written.split_at(length);
        lines.push(Line { span, prefix, text, has_pipe: template.is_some(), margin: margin.clone() });
    }
    let has_text = |line: &Line| !line.text.trim().is_empty();
    lines.truncate(lines.iter().rposition(has_text).unwrap_or(0) + 1);
    lines.drain(..lines.iter().position(has_text).unwrap_or(0));
    lines
}

fn margin_of(template: Node) -> String {
    let (source, start) = (template.source(), template.span().start);
    let indent = indentation(source, template.span());
    let mut written = split_lines(template.text());
    let is_bare = written.next().is_some_and(|first| first.trim() == "|");
    let indents = written
        .filter(|line| !line.trim().is_empty())
        .map(|line| &line[..line.len() - line.trim_start().len()]);
    match indents.filter(|own| own.len() > indent.len()).min_by_key(|own| own.chars().count()) {
        Some(least) if is_bare => least.to_owned(),
        _ => [
            indent,
            &" ".repeat(
                source[line_at(source, start).start as usize + indent.len()..start as usize].chars().count()
                    + 2,
            ),
        ]
        .concat(),
    }
}

/// What a string, or the templates from `first` to `end`, show in a field.
pub fn read(first: Node, end: u32) -> String {
    if first.text().starts_with('"') {
        return first.string().into_owned();
    }
    lines(first, end)
        .iter()
        .map(|line| line.text)
        .collect::<Vec<_>>()
        .join("\n")
        .replace(LITERAL_OPENING, "{!")
}

/// Rewrites the lines that differ, and no others.
pub(super) fn write(first: Node, end: u32, text: &str) -> Edit {
    let (old, new) = (lines(first, end), escaped(text));
    let is_same = |(old, new): &(&Line, &String)| old.text == **new;
    let shorter = old.len().min(new.len());
    // At least one line is rewritten, so that there is always a line break to add or to take.
    let start = old.iter().zip(&new).take_while(is_same).count().saturating_sub(1);
    let tail = old.iter().rev().zip(new.iter().rev()).take_while(is_same).count().min(shorter - start - 1);
    let (old, new) = (&old[start..old.len() - tail], &new[start..new.len() - tail]);
    let depth = indentation(first.source(), first.span()).len();
    let written = new.iter().enumerate().map(|(index, text)| {
        let (line, is_own) = (&old[index.min(old.len() - 1)], index < old.len());
        let is_flush = !text.starts_with(char::is_whitespace) && !text.is_empty();
        let prefix = match line.has_pipe {
            _ if is_own && line.text == text => line.prefix,
            true if is_own && (index == 0 || is_flush) => {
                return [line.prefix.trim_end(), if text.is_empty() { "" } else { " " }, text].concat();
            }
            _ if text.is_empty() => "",
            false if is_flush && line.prefix.len() > depth && !line.text.is_empty() => line.prefix,
            _ => &line.margin,
        };
        [prefix, text].concat()
    });
    Edit::new(old[0].span.to(old[old.len() - 1].span), written.collect::<Vec<_>>().join("\n"))
}

/// A new template, for a line that has no indentation yet.
pub fn fresh(text: &str) -> String {
    format!("|{}", indented(&escaped(text).join("\n"), "  ").get(1..).unwrap_or_default())
}

/// A new template for after a colon, on a line with this indentation.
pub(super) fn fresh_value(text: &str, indent: &str, unit: &str) -> String {
    format!("|\n{}", indented(&escaped(text).join("\n"), &[indent, unit].concat())).trim_end().to_owned()
}

/// At least one line, and no blank line at either end.
fn escaped(text: &str) -> Vec<String> {
    let mut lines: Vec<_> =
        split_lines(text).skip_while(|line| line.trim().is_empty()).map(escaped_line).collect();
    lines.resize(lines.iter().rposition(|line| !line.trim().is_empty()).unwrap_or(0) + 1, String::new());
    lines
}

fn escaped_line(mut rest: &str) -> String {
    let mut line = String::new();
    while let Some(start) = rest.find("{!") {
        let length = hole_length(&rest[start..]);
        line += &rest[..start];
        line += length.map_or(LITERAL_OPENING, |length| &rest[start..start + length]);
        rest = &rest[start + length.unwrap_or(2)..];
    }
    line + rest
}

/// The length of the well-formed hole that opens `text`.
fn hole_length(text: &str) -> Option<usize> {
    /// Keeps a line of many holes from taking quadratic time.
    const LONGEST: usize = 2000;
    let line = ["|", &text[..text.floor_char_boundary(LONGEST)]].concat();
    let tree = parse(&line);
    let hole = tree.root(&line).first_child()?.first_child()?;
    let is_sound =
        hole.text().ends_with('}') && tree.errors.iter().all(|error| error.span.start >= hole.span().end);
    is_sound.then_some(hole.text().len())
}

pub(super) fn has_stray_opening(text: &str) -> bool {
    split_lines(text).any(|line| escaped_line(line) != line)
}

pub(super) fn count_references(text: &str) -> usize {
    text.match_indices("{!@").filter(|(start, _)| hole_length(&text[*start..]).is_some()).count()
}

/// The last line above a cut after `count` lines of text, and the edit that lets the text go on below the cut.
pub(super) fn split(site: &Site, count: usize) -> Option<(Span, Option<Edit>)> {
    let lines = lines(site.scope.line.filter(|line| line.kind() == Kind::Template)?, site.span.end);
    let filled: Vec<_> = lines.iter().filter(|line| !line.text.trim().is_empty()).collect();
    let last = filled.get(count.min(filled.len()).checked_sub(1)?)?;
    let reopened = filled.get(count).map(|next| {
        let prefix = Span::new(next.span.start as usize, next.span.start as usize + next.prefix.len());
        Edit::new(prefix, if next.has_pipe { next.prefix.to_owned() } else { [site.indent(), "| "].concat() })
    });
    Some((last.span, reopened))
}

/// Turns `key: | text` or `key: "text"` into `key: ->` with the text under it, so that statements can join it.
pub(super) fn as_logic(site: &Site) -> Option<Vec<Edit>> {
    let value = site.inline_prose()?;
    let indent = [site.indent(), edits::indent_unit(site.source())].concat();
    let text = indented(&fresh(&read(value, value.span().end)), &indent);
    let (colon, line_end) =
        (site.scope.entry()?.title().after(), line_at(site.source(), value.span().end).after());
    Some(vec![Edit::new(colon.to(value.span()), ": ->"), Edit::new(line_end, format!("\n{text}"))])
}
