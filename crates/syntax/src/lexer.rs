//! Cuts code into lexemes, one at a time. Prose and indentation belong to the parser.

use crate::text::next_line;
use crate::{Operator, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lex {
    Word,
    /// A word with letters outside ASCII, which no name may have.
    ForeignWord,
    Number,
    Date,
    String,
    OpenString,
    Operator(Operator),
    At,
    Dot,
    Ellipsis,
    Comma,
    Colon,
    Assign,
    Arrow,
    Pipe,
    /// One of `( [ {`.
    Open(u8),
    /// One of `) ] }`.
    Close(u8),
    /// Empty: a line break, a comment or the end of the text comes next.
    LineEnd,
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lexeme {
    pub kind: Lex,
    pub start: usize,
    pub end: usize,
}

impl Lexeme {
    pub fn span(self) -> Span {
        Span::new(self.start, self.end)
    }
}

/// Whether `text` can be written as a key or member without quotes.
pub fn is_name(text: &str) -> bool {
    text.bytes().all(is_word_byte) && text.bytes().next().is_some_and(|first| !first.is_ascii_digit())
}

/// The lexeme that starts at `start`, which must not be white space.
pub(crate) fn lex(source: &str, start: usize) -> Lexeme {
    let bytes = source.as_bytes();
    let operator = |operator, length| (Lex::Operator(operator), length);
    let (kind, length) = match bytes[start..] {
        [] | [b'\n' | b'\r' | b'#', ..] => (Lex::LineEnd, 0),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => word(&source[start..]),
        [b':', ..] => (Lex::Colon, 1),
        [b'"', ..] => string(&bytes[start..]),
        [b'@', ..] => (Lex::At, 1),
        [b'0'..=b'9', ..] => number(&bytes[start..]),
        [b'.', b'0'..=b'9', ..] if !follows_operand(&bytes[..start]) => number(&bytes[start..]),
        [b'.', b'.', b'.', ..] => (Lex::Ellipsis, 3),
        [b'.', ..] => (Lex::Dot, 1),
        [b'|', ..] => (Lex::Pipe, 1),
        [b',', ..] => (Lex::Comma, 1),
        [b'-', b'>', ..] => (Lex::Arrow, 2),
        [b'=', b'=', ..] => operator(Operator::Equal, 2),
        [b'!', b'=', ..] => operator(Operator::NotEqual, 2),
        [b'<', b'=', ..] => operator(Operator::LessOrEqual, 2),
        [b'>', b'=', ..] => operator(Operator::GreaterOrEqual, 2),
        [b'=', ..] => (Lex::Assign, 1),
        [b'<', ..] => operator(Operator::Less, 1),
        [b'>', ..] => operator(Operator::Greater, 1),
        [b'+', ..] => operator(Operator::Plus, 1),
        [b'-', ..] => operator(Operator::Minus, 1),
        [b'*', ..] => operator(Operator::Star, 1),
        [b'/', ..] => operator(Operator::Slash, 1),
        [bracket @ (b'(' | b'[' | b'{'), ..] => (Lex::Open(bracket), 1),
        [bracket @ (b')' | b']' | b'}'), ..] => (Lex::Close(bracket), 1),
        _ => match source[start..].chars().next() {
            Some(letter) if letter.is_alphabetic() => word(&source[start..]),
            other => (Lex::Unknown, other.map_or(0, char::len_utf8)),
        },
    };
    Lexeme { kind, start, end: start + length }
}

/// A space that looks like an ordinary one, or like nothing, and that Salesforce rejects in code.
pub(crate) fn odd_space(source: &str, offset: usize) -> Option<char> {
    let character = source.get(offset..)?.chars().next()?;
    matches!(
        character,
        '\u{a0}' | '\u{2000}'..='\u{200d}' | '\u{202f}' | '\u{2060}' | '\u{3000}' | '\u{feff}'
    )
    .then_some(character)
}

/// Whether an [`odd_space`] takes up room.
pub(crate) fn has_width(space: char) -> bool {
    !matches!(space, '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}')
}

/// The offset after a backslash that joins two lines, if one stands at `offset`.
pub(crate) fn continuation(bytes: &[u8], offset: usize) -> Option<usize> {
    matches!(bytes[offset..], [b'\\', b'\n' | b'\r', ..]).then(|| next_line(bytes, offset + 1))
}

fn is_word_byte(byte: u8) -> bool {
    const WORD_BYTES: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0;
        while byte < 128 {
            table[byte] = (byte as u8).is_ascii_alphanumeric() || byte as u8 == b'_';
            byte += 1;
        }
        table
    };
    WORD_BYTES[byte as usize]
}

fn follows_operand(before: &[u8]) -> bool {
    before.last().is_some_and(|&byte| is_word_byte(byte) || byte == b')' || byte == b']')
}

fn word(text: &str) -> (Lex, usize) {
    let ascii = text.bytes().position(|byte| !is_word_byte(byte)).unwrap_or(text.len());
    if text.as_bytes().get(ascii).is_none_or(u8::is_ascii) {
        return (Lex::Word, ascii);
    }
    let whole = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len());
    (if whole == ascii { Lex::Word } else { Lex::ForeignWord }, whole)
}

fn string(bytes: &[u8]) -> (Lex, usize) {
    let mut offset = 1;
    while let Some(distance) = memchr::memchr3(b'"', b'\\', b'\n', &bytes[offset..]) {
        offset += distance;
        match bytes[offset..] {
            [b'"', ..] if memchr::memchr(b'\r', &bytes[..offset]).is_none() => {
                return (Lex::String, offset + 1);
            }
            [b'\\', b'"' | b'\\', ..] => offset += 2,
            [b'\\', ..] => offset += 1,
            _ => break,
        }
    }
    (Lex::OpenString, crate::text::line_end(bytes, 0))
}

fn number(bytes: &[u8]) -> (Lex, usize) {
    let run = |from: usize, accepts: fn(&u8) -> bool| {
        from + bytes[from..].iter().take_while(|b| accepts(b)).count()
    };
    let is_date = bytes.len() >= 10
        && bytes.iter().zip(b"0000-00-00").all(|(byte, &shape)| match shape {
            b'0' => byte.is_ascii_digit(),
            _ => *byte == shape,
        });
    if is_date {
        let has_time = matches!(bytes[10..], [b'T', b'0'..=b'9', ..]);
        let mut end =
            if has_time { run(11, |byte| matches!(byte, b'0'..=b'9' | b':' | b'.' | b'Z')) } else { 10 };
        // The colon that ends an `if` line is not part of the time.
        end -= usize::from(bytes[end - 1] == b':');
        return (Lex::Date, end);
    }
    let whole = run(0, u8::is_ascii_digit);
    (Lex::Number, if bytes.get(whole) == Some(&b'.') { run(whole + 1, u8::is_ascii_digit) } else { whole })
}
