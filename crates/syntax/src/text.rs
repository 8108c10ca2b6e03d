//! Byte ranges, and edits to the text that they index.

use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A range of bytes in a script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Span { start: start as u32, end: end as u32 }
    }

    /// A key for `sort_by_cached_key`. Sorting everything by one type of key keeps one sort in the page, not seven.
    pub fn rank(self) -> u64 {
        u64::from(self.start) << 32 | u64::from(self.end)
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// The empty span just before this one.
    pub fn before(self) -> Span {
        Span { start: self.start, end: self.start }
    }

    /// The empty span just after this one.
    pub fn after(self) -> Span {
        Span { start: self.end, end: self.end }
    }

    /// Whether a caret at `offset` is in the span, or at one of its ends.
    pub fn touches(self, offset: u32) -> bool {
        self.start <= offset && offset <= self.end
    }

    pub fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Edit { span, text: text.into() }
    }
}

/// Edits that together mend one problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
}

impl Fix {
    pub fn new(title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Fix { title: title.into(), edits }
    }

    /// Puts `text` in place of `span`, under a title that shows it.
    pub fn write(span: Span, text: &str) -> Self {
        let verb = if span.start == span.end { "Add" } else { "Write" };
        Fix::new(format!("{verb} `{}`", text.trim()), vec![Edit::new(span, text)])
    }
}

/// Applies edits, but none that overlaps an earlier one. Line breaks in new text become the file's own.
pub fn apply(source: &str, edits: &[Edit]) -> String {
    let mut ordered: Vec<&Edit> = edits.iter().collect();
    ordered.sort_by_cached_key(|edit| edit.span.rank());
    let line_break = line_break(source);
    let mut result = String::with_capacity(source.len());
    let mut copied = 0;
    for edit in ordered {
        if (edit.span.start as usize) < copied {
            continue;
        }
        result.push_str(&source[copied..edit.span.start as usize]);
        result.push_str(&edit.text.replace("\r\n", "\n").replace('\n', line_break));
        copied = edit.span.end as usize;
    }
    result + &source[copied..]
}

/// The one edit that turns `old` into `new`, byte for byte. It splits neither a character nor a line break.
pub fn difference(old: &str, new: &str) -> Edit {
    let splits = |text: &str, at: usize| {
        !text.is_char_boundary(at) || text[..at].ends_with('\r') && text[at..].starts_with('\n')
    };
    let mut start = shared(old.as_bytes().chunks(CHUNK), new.as_bytes().chunks(CHUNK));
    start += shared(old.as_bytes()[start..].chunks(1), new.as_bytes()[start..].chunks(1));
    while splits(old, start) || splits(new, start) {
        start -= 1;
    }
    let (old_rest, new_rest) = (&old.as_bytes()[start..], &new.as_bytes()[start..]);
    let mut tail = shared(old_rest.rchunks(CHUNK), new_rest.rchunks(CHUNK));
    tail +=
        shared(old_rest[..old_rest.len() - tail].rchunks(1), new_rest[..new_rest.len() - tail].rchunks(1));
    while tail > 0 && (splits(old, old.len() - tail) || splits(new, new.len() - tail)) {
        tail -= 1;
    }
    Edit::new(Span::new(start, old.len() - tail), &new[start..new.len() - tail])
}

/// Comparing many bytes at once is several times faster than one by one.
const CHUNK: usize = 256;

/// How many bytes the chunks that are equal have, up to the first that is not.
fn shared<'a>(old: impl Iterator<Item = &'a [u8]>, new: impl Iterator<Item = &'a [u8]>) -> usize {
    old.zip(new).take_while(|(old, new)| old == new).map(|(chunk, _)| chunk.len()).sum()
}

/// The line break that ends the first line.
pub fn line_break(source: &str) -> &'static str {
    match source.as_bytes()[line_end(source.as_bytes(), 0)..] {
        [b'\r', b'\n', ..] => "\r\n",
        [b'\r', ..] => "\r",
        _ => "\n",
    }
}

/// The whole lines that `span` touches, with the last one's line break.
pub fn line_span(source: &str, span: Span) -> Span {
    let bytes = source.as_bytes();
    Span::new(line_start(source, span.start as usize), next_line(bytes, line_end(bytes, span.end as usize)))
}

/// The white space that opens the line on which `span` starts.
pub fn indentation(source: &str, span: Span) -> &str {
    let line = &source[line_start(source, span.start as usize)..span.start as usize];
    &line[..line.len() - line.trim_start().len()]
}

/// At most `letters` characters, with an ellipsis if some are left out.
pub fn shortened(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some(_) => text.chars().take(letters - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// As in `1 turn` and `2 turns`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `text` as a string literal that reads back the same.
pub fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('"');
    for character in text.chars() {
        match character {
            '"' => quoted.push_str("\\\""),
            '\\' => quoted.push_str("\\\\"),
            '\n' => quoted.push_str("\\n"),
            '\r' => quoted.push_str("\\r"),
            '\t' => quoted.push_str("\\t"),
            '\0' => quoted.push_str("\\0"),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// The offset of the first character, which a byte order mark is not.
pub(crate) fn content_start(source: &str) -> usize {
    source.len() - source.strip_prefix('\u{feff}').unwrap_or(source).len()
}

pub(crate) fn line_start(source: &str, offset: usize) -> usize {
    match source.as_bytes()[..offset].iter().rposition(|byte| matches!(byte, b'\n' | b'\r')) {
        Some(line_break) => line_break + 1,
        None => content_start(source).min(offset),
    }
}

pub(crate) fn line_end(bytes: &[u8], offset: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &bytes[offset..]).map_or(bytes.len(), |distance| offset + distance)
}

/// Steps over the line break at `line_end`, if there is one.
pub(crate) fn next_line(bytes: &[u8], line_end: usize) -> usize {
    match bytes[line_end..] {
        [b'\r', b'\n', ..] => line_end + 2,
        [] => line_end,
        _ => line_end + 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_text_takes_the_line_breaks_of_the_file() {
        let edits = [Edit::new(Span::new(4, 4), "\nc"), Edit::new(Span::new(0, 1), "x")];
        assert_eq!(apply("a\r\nb", &edits), "x\r\nb\r\nc");
    }

    #[test]
    fn a_difference_keeps_characters_and_line_breaks_whole() {
        assert_eq!(difference("aé!", "aè!"), Edit::new(Span::new(1, 3), "è"));
        assert_eq!(difference("a\r\nb", "a\nb"), Edit::new(Span::new(1, 3), "\n"));
        assert_eq!(difference("aa", "aaa"), Edit::new(Span::new(2, 2), "a"));
    }

    #[test]
    fn a_byte_order_mark_is_outside_the_first_line() {
        assert_eq!(line_span("\u{feff}ab\r\nc", Span::new(4, 4)), Span::new(3, 7));
    }
}
