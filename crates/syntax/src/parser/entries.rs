//! `key: value` lines and `- item` lines.

use super::layout::Content;
use super::{Children, NodeId, Parser};
use crate::lexer::Lex;
use crate::{Edit, Fix, Kind, Operator, Role, Span, closest, quote};

const MODIFIERS: [&str; 2] = ["mutable", "linked"];

impl Parser<'_> {
    /// One line, with the lines under it.
    pub(super) fn line(&mut self, content: Content) -> NodeId {
        let second = self.after(self.next);
        let first = self.next.kind;
        let follows_prose = std::mem::take(&mut self.after_long_prose);
        match first {
            Lex::Pipe => self.template_line(),
            Lex::Word if let Some(keyword) = self.keyword(second) => self.statement(keyword),
            Lex::Word | Lex::String if second.kind == Lex::Colon => self.entry(),
            Lex::Operator(Operator::Minus) if second.start > self.next.end || second.kind == Lex::LineEnd => {
                self.item()
            }
            Lex::Arrow => self.arrow_before_line(content),
            _ if follows_prose && (second.kind != Lex::Word || self.after(second).kind != Lex::Colon) => {
                self.skipped_prose(content)
            }
            Lex::Word if let Some(keyword) = self.misspelled_keyword(second, content) => {
                self.statement(keyword)
            }
            Lex::Word | Lex::ForeignWord | Lex::Number if content == Content::Fields && self.at_key() => {
                self.entry()
            }
            Lex::String | Lex::OpenString | Lex::Number | Lex::Date | Lex::At | Lex::Open(b'[' | b'{')
                if content == Content::Fields =>
            {
                self.value_line()
            }
            Lex::Word if content == Content::Fields && second.kind == Lex::LineEnd => self.value_line(),
            _ => self.stray_line(content),
        }
    }

    /// Whether the line reads as a key, though perhaps a malformed one or one without its colon.
    fn at_key(&self) -> bool {
        let mut lexeme = self.after(self.next);
        match lexeme.kind {
            Lex::LineEnd => {
                return !matches!(self.text(self.next), "True" | "False" | "None") && !self.at(Lex::Number);
            }
            Lex::String | Lex::Number | Lex::At | Lex::Arrow | Lex::Pipe | Lex::Assign => return true,
            Lex::Word if MODIFIERS.contains(&self.text(lexeme)) => return true,
            Lex::Word if matches!(self.after(lexeme).kind, Lex::LineEnd | Lex::Open(b'[') | Lex::Assign) => {
                return true;
            }
            _ => {}
        }
        // A few words before a colon are a bad name; more are a sentence.
        for _ in 0..5 {
            match lexeme.kind {
                Lex::Colon => return true,
                Lex::LineEnd => break,
                _ => lexeme = self.after(lexeme),
            }
        }
        false
    }

    fn entry(&mut self) -> NodeId {
        let start = self.next.start;
        let mut parts = self.key();
        if self.at(Lex::Assign) {
            let sign = Span::new(self.last_end, self.next.end);
            self.reject(self.next.span(), "A field takes `:`, not `=`.", Some(Fix::write(sign, ":")));
            self.bump(Role::Invalid);
        } else {
            self.expect(Lex::Colon, ":", "after the key");
        }
        let mut content = Content::Fields;
        match self.next.kind {
            Lex::LineEnd => {}
            Lex::Pipe => return self.ending_in_template(Kind::Entry, start, parts),
            Lex::Arrow => {
                let arrow = self.leaf(Kind::Arrow, Role::Keyword);
                self.push(&mut parts, arrow);
                content = Content::Logic;
                self.require_block("`->` needs at least one indented line under it.");
            }
            Lex::Operator(Operator::Greater) => return self.folded_text(start, parts),
            _ => {
                let value = self.value();
                self.push(&mut parts, value);
                self.clauses(&mut parts);
            }
        }
        self.with_block(Kind::Entry, start, parts, content)
    }

    /// One word, or two as in `subagent orders`.
    fn key(&mut self) -> Children {
        let key = self.name(Kind::Key, Role::Key);
        let mut parts = self.children([key]);
        let is_name = match (self.next.kind, self.after_if_word().unwrap_or(Lex::Unknown)) {
            (Lex::Word, Lex::LineEnd) => self.has_block(),
            (Lex::Word, Lex::Word | Lex::Open(_) | Lex::Assign) => self.colon_ahead().is_some(),
            (Lex::Word | Lex::ForeignWord, _) => true,
            (Lex::Number, _) => self.colon_ahead().is_some(),
            _ => false,
        };
        if is_name {
            let name = self.name(Kind::Name, Role::Name);
            self.push(&mut parts, name);
            if let Some(colon) = self.colon_ahead().filter(|_| !self.at(Lex::Colon)) {
                let words = Span::new(self.data(name).span.start as usize, colon);
                let joined = self.source[words.range()].split_whitespace().collect::<Vec<_>>().join("_");
                let fix = crate::is_name(&joined).then(|| Fix::write(words, &joined));
                self.reject(words, "A name is one word; join its parts with `_`.", fix);
                self.take(Role::Invalid, colon);
            }
        }
        parts
    }

    fn after_if_word(&self) -> Option<Lex> {
        self.at(Lex::Word).then(|| self.after(self.next).kind)
    }

    /// The offset of a colon that only words stand before.
    fn colon_ahead(&self) -> Option<usize> {
        let mut lexeme = self.next;
        while matches!(lexeme.kind, Lex::Word | Lex::ForeignWord | Lex::Number) {
            lexeme = self.after(lexeme);
        }
        (lexeme.kind == Lex::Colon).then_some(lexeme.start)
    }

    /// A word or a quoted string. Anything glued to it is taken along, as an error.
    pub(super) fn name(&mut self, kind: Kind, role: Role) -> NodeId {
        if self.at(Lex::String) {
            return self.string(kind, role);
        }
        let start = self.next.start;
        let rest = &self.source[self.next.end..];
        let ends_name = |mark: char| mark.is_whitespace() || ":=#,\"@|[]{}()>".contains(mark);
        if self.at(Lex::Word)
            && (rest.starts_with([':', ' '])
                || rest.starts_with("->")
                || rest.chars().next().is_none_or(ends_name))
        {
            return self.leaf(kind, role);
        }
        let span = self.take(role, self.next.end + rest.find(ends_name).unwrap_or(rest.len()));
        let message = "A name has only the letters A to Z, digits and `_`, and starts with a letter.";
        self.reject(span, message, None);
        self.node(kind, start, Children::NONE)
    }

    /// An expression, or a declaration such as `mutable number = 0`.
    fn value(&mut self) -> NodeId {
        let start = self.next.start;
        let mut parts = Children::NONE;
        if self.at(Lex::Word) {
            let second = self.after(self.next);
            let word = self.text(self.next);
            let has_modifier = MODIFIERS.contains(&word)
                || second.kind == Lex::Word
                    && !self.continues_expression(second)
                    && (closest(word, MODIFIERS).is_some()
                        || matches!(self.after(second).kind, Lex::Assign | Lex::Open(b'[')));
            if has_modifier {
                let modifier = self.leaf(Kind::Modifier, Role::Modifier);
                self.push(&mut parts, modifier);
            } else if self.is_unquoted_text(second) {
                return self.unquoted_text();
            }
        } else if self.at(Lex::ForeignWord) {
            return self.unquoted_text();
        }
        if !parts.is_empty() && self.at(Lex::LineEnd) {
            return self.node(Kind::Declaration, start, parts);
        }
        let value = self.expression();
        let is_type = !parts.is_empty() || matches!(self.data(value).kind, Kind::Word | Kind::Index);
        let has_default = self.at(Lex::Assign) || is_type && self.at_literal();
        if parts.is_empty() && !has_default {
            return value;
        }
        self.push(&mut parts, value);
        if has_default {
            self.expect(Lex::Assign, " =", "before the default value");
            let default = self.expression();
            self.push(&mut parts, default);
        }
        self.node(Kind::Declaration, start, parts)
    }

    fn at_literal(&self) -> bool {
        matches!(self.next.kind, Lex::String | Lex::Number | Lex::Open(b'{'))
            || ["True", "False", "None"].iter().any(|word| self.at_word(word))
    }

    fn is_unquoted_text(&self, second: crate::lexer::Lexeme) -> bool {
        match second.kind {
            Lex::Word => !self.continues_expression(second) && !self.at_word("not"),
            Lex::ForeignWord | Lex::Comma | Lex::Colon | Lex::Unknown => true,
            Lex::At => second.start == self.next.end,
            _ => false,
        }
    }

    fn unquoted_text(&mut self) -> NodeId {
        let start = self.next.start;
        let text = self.source[start..self.line_end()].trim_end();
        let text = text.split(" #").next().unwrap_or(text).trim_end();
        let span = self.take(Role::Invalid, start + text.len());
        let fix = (!text.contains('"'))
            .then(|| Fix::new("Put the text in quotes", vec![Edit::new(span, quote(text))]));
        self.reject(span, "Text needs double quotes around it, or `|` before it.", fix);
        self.node(Kind::Error, start, Children::NONE)
    }

    fn item(&mut self) -> NodeId {
        let start = self.next.start;
        self.bump(Role::Punctuation);
        if self.at(Lex::Pipe) {
            return self.ending_in_template(Kind::Item, start, Children::NONE);
        }
        if self.at(Lex::LineEnd) {
            return self.with_block(Kind::Item, start, Children::NONE, Content::Fields);
        }
        if self.after(self.next).kind != Lex::Colon || !matches!(self.next.kind, Lex::Word | Lex::String) {
            let value = self.value();
            let parts = self.children([value]);
            return self.without_block(Kind::Item, start, parts);
        }
        // The entries of `- key: value` are a block that starts after the dash.
        let dash_indent = self.block_indent;
        self.indent = Some(dash_indent + self.next.start - start);
        let block = self.block(Content::Fields);
        let parts = self.children([block]);
        self.node(Kind::Item, start, parts)
    }

    fn value_line(&mut self) -> NodeId {
        let start = self.next.start;
        let value = self.expression();
        let parts = self.children([value]);
        self.without_block(Kind::Value, start, parts)
    }

    fn stray_line(&mut self, content: Content) -> NodeId {
        let start = self.next.start;
        let span = Span::new(start, start + self.source[start..self.line_end()].trim_end().len());
        match (content, self.next.kind) {
            (Content::Logic, Lex::Word | Lex::ForeignWord | Lex::Number) => {
                let fix = Fix::new("Start the line with `|`", vec![Edit::new(span.before(), "| ")]);
                let is_sentence = self.text(self.next).starts_with(char::is_uppercase);
                let message = "This is not a statement. Text for the model starts with `|`.";
                self.reject(span, message, is_sentence.then_some(fix));
            }
            (Content::Logic, _) => {
                let message = "This is not a statement. A line here starts with `|`, `if`, `run`, `set` or `transition`.";
                self.reject(span, message, None);
            }
            (Content::Fields, _) => self.reject(span, "Expected a line of the form `key: value`.", None),
        }
        // The lines under it are most likely more of the same text.
        let end = self.template_end();
        self.take(Role::Invalid, end);
        self.without_block(Kind::Error, start, Children::NONE)
    }
}
