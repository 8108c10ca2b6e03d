//! Prose: the text after `|`, with its `{!…}` holes.

use super::layout::Content;
use super::{Children, NodeId, Parser};
use crate::lexer::Lex;
use crate::text::{line_end, next_line};
use crate::{Edit, Fault, Fix, Kind, Role, Span};

impl Parser<'_> {
    pub(super) fn template_line(&mut self) -> NodeId {
        let template = self.template();
        self.data(template).broken = self.end_template(template);
        template
    }

    fn end_template(&mut self, template: NodeId) -> bool {
        let span = self.data(template).span;
        let is_long = line_end(self.source.as_bytes(), span.start as usize) < span.end as usize;
        let broken = self.end_line();
        self.after_long_prose = is_long && self.indent == Some(self.block_indent) && self.comments.is_empty();
        broken
    }

    /// Text that has slipped back to the level of its `|`, with the lines under it.
    pub(super) fn skipped_prose(&mut self, content: Content) -> NodeId {
        let first = Span::new(self.next.start, self.line_end());
        let fix = Fix::new("Start the line with `|`", vec![Edit::new(first.before(), "| ")]);
        let message =
            "Salesforce silently drops this text: it is not indented further than the `|` above it.";
        self.tolerate(first, message, (content == Content::Logic).then_some(fix));
        let end = self.template_end();
        self.take(Role::Invalid, end);
        let skipped = self.node(Kind::Skipped, first.start as usize, Children::NONE);
        self.end_line();
        self.after_long_prose = self.indent == Some(self.block_indent) && self.comments.is_empty();
        skipped
    }

    /// Finishes a line whose last part is a template.
    pub(super) fn ending_in_template(&mut self, kind: Kind, start: usize, mut parts: Children) -> NodeId {
        let template = self.template();
        self.push(&mut parts, template);
        let node = self.node(kind, start, parts);
        self.data(node).broken = self.end_template(template);
        node
    }

    /// The next lexeme, the rest of its line, and every following line that is indented further.
    fn template(&mut self) -> NodeId {
        let start = self.next.start;
        self.token(Role::Prompt, start, self.next.end);
        let end = self.template_end();
        let holes = self.prose(end, Role::Prose);
        self.node(Kind::Template, start, holes)
    }

    /// A string whose holes are filled, as after `say`.
    pub(super) fn quoted_template(&mut self) -> NodeId {
        let start = self.next.start;
        self.check_string();
        self.token(Role::Space, start, start);
        let holes = self.prose(self.next.end, Role::String);
        self.node(Kind::Template, start, holes)
    }

    pub(super) fn template_end(&mut self) -> usize {
        let bytes = self.source.as_bytes();
        let mut end = self.line_end();
        let mut scanned = end;
        while scanned < bytes.len() {
            let start = next_line(bytes, scanned);
            let (indent, first) = self.measure(start);
            let is_deeper = indent > self.block_indent;
            // A comment between two lines of prose does not end it. Salesforce keeps it as text.
            if !is_deeper && !matches!(bytes.get(first), None | Some(b'\n' | b'\r' | b'#')) {
                break;
            }
            scanned = line_end(bytes, first);
            if is_deeper && scanned > first {
                end = scanned;
                // Ordinary indentation that is deep enough may be followed by any kind of space.
                let plain = bytes[start..first].iter().take_while(|byte| byte.is_ascii()).count();
                if plain < first - start && plain <= self.block_indent {
                    self.note_odd_spaces(start, first);
                }
            }
        }
        end
    }

    /// Takes the text up to `end`, and returns its holes.
    fn prose(&mut self, end: usize, role: Role) -> Children {
        let whole = self.source;
        let mut holes = Children::NONE;
        let mut searched = self.covered;
        let mut failed = self.line_failed;
        let mut hole_line_end = 0;
        while let Some(distance) = memchr::memchr(b'{', &whole.as_bytes()[searched..end]) {
            let start = searched + distance;
            searched = start + 1;
            if whole.as_bytes().get(searched) != Some(&b'!') {
                continue;
            }
            self.token(role, self.covered, start);
            if start > hole_line_end {
                hole_line_end = line_end(&whole.as_bytes()[..end], start);
                self.line_failed = false;
            }
            self.source = &whole[..hole_line_end];
            let hole = self.hole(start);
            self.push(&mut holes, hole);
            self.source = whole;
            failed |= self.line_failed;
            searched = self.covered;
        }
        self.token(role, self.covered, end);
        self.last_end = end;
        self.line_failed = failed;
        self.seek(end);
        holes
    }

    fn hole(&mut self, start: usize) -> NodeId {
        self.token(Role::Hole, start, start + 2);
        self.last_end = start + 2;
        self.seek(start + 2);
        let expression = self.expression();
        let parts = self.children([expression]);
        if !self.at(Lex::Close(b'}')) {
            let rest = &self.source[self.next.start..];
            match rest.find(['{', '}']).filter(|&distance| rest[distance..].starts_with('}')) {
                Some(distance) => {
                    self.unexpected("`}`");
                    self.take(Role::Invalid, self.next.start + distance);
                }
                None => {
                    let fix = Fix::write(Span::new(self.last_end, self.last_end), "}");
                    let message = "This `{!` is never closed.".to_owned();
                    self.error(Fault::Missing, Span::new(start, self.last_end), message, Some(fix));
                }
            }
        }
        if self.at(Lex::Close(b'}')) {
            // Not `bump`: what follows is prose, and must not be read as code.
            self.token(Role::Hole, self.next.start, self.next.end);
            self.last_end = self.next.end;
        }
        self.node(Kind::Hole, start, parts)
    }
}
