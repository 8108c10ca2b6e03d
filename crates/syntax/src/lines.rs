//! Byte offsets to lines and columns, and back.

use crate::text::{content_start, line_end, next_line};

/// Counted from 0. Columns are UTF-16 code units, as in browsers and editors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Where each line of one text starts.
#[derive(Debug)]
pub struct Lines {
    starts: Vec<u32>,
}

impl Lines {
    pub fn new(source: &str) -> Self {
        let bytes = source.as_bytes();
        let mut starts = Vec::with_capacity(bytes.len() / 32);
        let mut start = content_start(source);
        loop {
            starts.push(start as u32);
            let end = line_end(bytes, start);
            if end == bytes.len() {
                return Lines { starts };
            }
            start = next_line(bytes, end);
        }
    }

    pub fn line(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset).saturating_sub(1) as u32
    }

    pub fn position(&self, source: &str, offset: u32) -> Position {
        let line = self.line(offset);
        let before = &source[self.starts[line as usize].min(offset) as usize..offset as usize];
        let column = if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
        Position { line, column: column as u32 }
    }

    /// A position beyond the end of its line, or of the text, means that end.
    pub fn offset(&self, source: &str, position: Position) -> u32 {
        let Some(&start) = self.starts.get(position.line as usize) else { return source.len() as u32 };
        let end = line_end(source.as_bytes(), start as usize);
        let mut column = 0;
        for (index, character) in source[start as usize..end].char_indices() {
            if column >= position.column {
                return start + index as u32;
            }
            column += character.len_utf16() as u32;
        }
        end as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_and_skip_the_byte_order_mark() {
        let source = "\u{feff}a😀b\r\nc\rd";
        let lines = Lines::new(source);
        for (offset, line, column) in [(3, 0, 0), (8, 0, 3), (11, 1, 0), (14, 2, 1)] {
            assert_eq!(lines.position(source, offset), Position { line, column });
            assert_eq!(lines.offset(source, Position { line, column }), offset);
        }
        assert_eq!(lines.offset(source, Position { line: 0, column: 99 }), 9);
    }
}
