//! Lines, comments and indentation: which block a line belongs to.

use super::comments::Comment;
use super::{Children, NodeId, Parser};
use crate::lexer::{Lex, has_width, lex, odd_space};
use crate::text::{content_start, line_end, next_line};
use crate::{Fault, Kind, MAX_DEPTH, Role, Span, SyntaxError};

/// What a block is expected to hold. It only chooses the words of an error.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Fields,
    Logic,
}

impl Parser<'_> {
    pub(super) fn file(&mut self) {
        self.seek_line(content_start(self.source));
        let start = self.next.start;
        let mut lines = Children::NONE;
        let margin = (self.indent > Some(0)).then(|| self.indented_file());
        self.lines(&mut lines, Content::Fields);
        // Salesforce accepts a script that is indented as a whole.
        let fault = if self.indent.is_none() { Fault::Tolerated } else { Fault::Unexpected };
        self.tree.errors.extend(margin.map(|error| SyntaxError { fault, ..error }));
        while self.indent.is_some() {
            self.lines(&mut lines, Content::Fields);
        }
        self.token(Role::Space, self.source.len(), self.source.len());
        self.report_pasted_marks();
        self.node(Kind::Block, start, lines);
    }

    /// Parses lines while they are indented at least as far as the first.
    ///
    /// As in Salesforce's parser, a line that falls between two levels joins the outer one.
    pub(super) fn lines(&mut self, lines: &mut Children, content: Content) {
        let outer = self.block_indent;
        let level = self.indent.unwrap_or(0);
        while self.indent >= Some(level) {
            self.block_indent = level;
            let line = self.line(content);
            self.push(lines, line);
        }
        self.block_indent = outer;
    }

    /// Ends the current line, parses the lines under it, and makes a node of both.
    pub(super) fn with_block(
        &mut self,
        kind: Kind,
        start: usize,
        mut parts: Children,
        content: Content,
    ) -> NodeId {
        let broken = self.end_line();
        if self.at_deeper_line() {
            self.check_comment_above_block(kind);
            let block = self.block(content);
            self.push(&mut parts, block);
        }
        let node = self.node(kind, start, parts);
        self.data(node).broken = broken;
        node
    }

    /// Ends a line that takes no block, and makes a node of it.
    pub(super) fn without_block(&mut self, kind: Kind, start: usize, parts: Children) -> NodeId {
        // Salesforce reads a second statement on the same line as if it had a line of its own.
        let broken = if !self.line_failed && self.at_statement() { false } else { self.end_line() };
        let node = self.node(kind, start, parts);
        self.data(node).broken = broken;
        if self.starts_line() && self.at_deeper_line() && kind != Kind::Error && !broken {
            self.over_indented(start);
        }
        self.over_indent = self.over_indent.filter(|_| self.at_deeper_line());
        node
    }

    pub(super) fn at_deeper_line(&self) -> bool {
        self.indent > Some(self.block_indent)
    }

    pub(super) fn starts_line(&self) -> bool {
        let gap = &self.source.as_bytes()[self.last_end..self.next.start];
        self.last_end == 0 || gap.iter().any(|byte| matches!(byte, b'\n' | b'\r'))
    }

    pub(super) fn block(&mut self, content: Content) -> NodeId {
        let start = self.next.start;
        let mut lines = Children::NONE;
        if self.blocks == MAX_DEPTH {
            let message = format!("Blocks are nested more than {MAX_DEPTH} deep, which is the limit.");
            self.error(Fault::TooDeep, self.next.span(), message, None);
            while self.at_deeper_line() {
                self.line_failed = true;
                self.end_line();
            }
        } else if self.at_word("empty") && self.after(self.next).kind == Lex::LineEnd {
            self.bump(Role::Keyword);
            self.end_line();
        } else {
            self.blocks += 1;
            self.lines(&mut lines, content);
            self.blocks -= 1;
        }
        self.node(Kind::Block, start, lines)
    }

    /// Rejects what is left of the line and moves to the next. Returns whether the line had an error.
    pub(super) fn end_line(&mut self) -> bool {
        if !self.at(Lex::LineEnd) {
            self.unexpected("the end of the line");
            self.take(Role::Invalid, self.code_end());
        }
        self.skip_comment();
        self.seek_line(next_line(self.source.as_bytes(), self.covered.max(self.next.start)));
        std::mem::take(&mut self.line_failed)
    }

    fn skip_comment(&mut self) {
        if self.source.as_bytes().get(self.next.start) == Some(&b'#') {
            self.token(Role::Comment, self.next.start, self.line_end());
        }
    }

    /// Moves to the first line at or after `start` that holds code.
    pub(super) fn seek_line(&mut self, mut start: usize) {
        let bytes = self.source.as_bytes();
        self.comments.clear();
        loop {
            let (indent, first) = self.measure(start);
            if first - start != indent {
                self.note_odd_spaces(start, first);
            }
            let end = match bytes[first..] {
                [b'\n' | b'\r', ..] => first,
                [b'#', ..] => {
                    let end = self.whole_line(Role::Comment, first);
                    self.comments.push(Comment { indent, span: Span::new(first, end) });
                    end
                }
                [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..] => {
                    let end = self.whole_line(Role::Invalid, first);
                    self.fences.push(Span::new(first, end));
                    end
                }
                _ => {
                    self.indent = (first < bytes.len()).then_some(indent);
                    self.next = lex(self.source, first);
                    return;
                }
            };
            start = next_line(bytes, end);
        }
    }

    fn whole_line(&mut self, role: Role, start: usize) -> usize {
        let end = line_end(self.source.as_bytes(), start);
        self.token(role, start, end);
        end
    }

    /// The indentation of the line that begins at `start`, and the offset after it.
    pub(super) fn measure(&self, start: usize) -> (usize, usize) {
        /// Salesforce's parser gives a tab this width.
        const TAB: usize = 3;
        let bytes = self.source.as_bytes();
        let mut offset = start;
        while bytes.get(offset..offset + 4) == Some(b"    ") {
            offset += 4;
        }
        let mut indent = offset - start;
        loop {
            let (width, length) = match bytes.get(offset) {
                Some(b' ') => (1, 1),
                Some(b'\t') => (TAB, 1),
                Some(0x80..) if let Some(space) = odd_space(self.source, offset) => {
                    (usize::from(has_width(space)), space.len_utf8())
                }
                _ => return (indent, offset),
            };
            indent += width;
            offset += length;
        }
    }

    /// Inside brackets, steps over line breaks if what follows `continues` the expression.
    pub(super) fn skip_line_breaks(&mut self, continues: impl Fn(Lex, bool) -> bool) {
        if !self.at(Lex::LineEnd) {
            return;
        }
        let bytes = self.source.as_bytes();
        let mut offset = self.next.start;
        let mut comment = None;
        let mut indent = 0;
        while matches!(bytes.get(offset), Some(b'\n' | b'\r' | b'#')) {
            let end = line_end(bytes, offset);
            comment = comment.or((end > offset).then_some(Span::new(offset, end)));
            (indent, offset) = self.measure(next_line(bytes, end));
        }
        if !continues(lex(self.source, offset).kind, indent > self.block_indent) {
            return;
        }
        if let Some(comment) = comment {
            self.reject(comment, "Salesforce does not allow a comment inside brackets.", None);
        }
        let own_indent = self.indent;
        self.seek_line(self.next.start);
        self.indent = own_indent;
    }
}
