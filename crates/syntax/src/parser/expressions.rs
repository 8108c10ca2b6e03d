//! Expressions, by precedence climbing.

use super::{Children, NodeId, Parser};
use crate::lexer::{Lex, Lexeme};
use crate::{Edit, Fault, Fix, Kind, MAX_DEPTH, Operator, Role, Span};

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> NodeId {
        self.nested(|parser| parser.ternary(false))
    }

    /// An expression in which a lone `=` can only be a slip for `==`.
    pub(super) fn condition(&mut self) -> NodeId {
        self.nested(|parser| parser.ternary(true))
    }

    /// Whether a word can follow an operand.
    pub(super) fn continues_expression(&self, word: Lexeme) -> bool {
        matches!(self.text(word), "and" | "or" | "is" | "if" | "to" | "with")
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> NodeId) -> NodeId {
        if self.depth == MAX_DEPTH {
            return self.too_deep();
        }
        self.depth += 1;
        let node = parse(self);
        self.depth -= 1;
        node
    }

    /// Finishes an expression. Chains such as `a + b + c` deepen the tree without recursion.
    fn compound(&mut self, kind: Kind, start: usize, parts: Children) -> NodeId {
        if parts.height >= MAX_DEPTH { self.too_deep() } else { self.node(kind, start, parts) }
    }

    fn too_deep(&mut self) -> NodeId {
        let message = format!("This expression is nested more than {MAX_DEPTH} deep, which is the limit.");
        self.error(Fault::TooDeep, self.next.span(), message, None);
        self.take(Role::Invalid, self.code_end());
        self.placeholder(Kind::Error)
    }

    fn ternary(&mut self, is_condition: bool) -> NodeId {
        let start = self.next.start;
        let value = self.binary(1, is_condition);
        if !self.at_word("if") {
            return value;
        }
        self.bump(Role::Keyword);
        let condition = self.binary(1, true);
        let otherwise = if self.at_word("else") {
            self.bump(Role::Keyword);
            self.expression()
        } else {
            self.missing("`else` and a second value")
        };
        let parts = self.children([value, condition, otherwise]);
        self.compound(Kind::Conditional, start, parts)
    }

    fn binary(&mut self, weakest: u8, is_condition: bool) -> NodeId {
        let start = self.next.start;
        let mut left = self.prefix(is_condition);
        loop {
            self.join_broken_expression(true);
            let Some((operator, end)) =
                self.infix(is_condition).filter(|(operator, _)| operator.precedence() >= weakest)
            else {
                break;
            };
            let role = if self.at(Lex::Word) { Role::Keyword } else { Role::Operator };
            let span = self.take(role, end);
            let (written, meant) = (&self.source[span.range()], operator.text());
            if written != meant && operator != Operator::IsNot {
                let message = match written {
                    "=" => "Compare with `==`. A single `=` assigns.".to_owned(),
                    _ => format!("Agent Script spells `{written}` as `{meant}`."),
                };
                self.reject(span, &message, Some(self.respelled(span, meant)));
            }
            self.join_broken_expression(false);
            let right = self.binary(operator.precedence() + 1, is_condition);
            let parts = self.children([left, right]);
            left = self.compound(Kind::Binary(operator), start, parts);
        }
        left
    }

    /// Replaces an operator, keeping a word apart from its neighbours.
    fn respelled(&self, span: Span, meant: &str) -> Fix {
        let is_word = meant.starts_with(char::is_alphabetic);
        let pad = |spaced: bool| if is_word && !spaced { " " } else { "" };
        let before = pad(self.source[..span.start as usize].ends_with([' ', '(']));
        let after = pad(self.source[span.end as usize..].starts_with(' '));
        Fix::write(span, &format!("{before}{meant}{after}"))
    }

    /// The operator that comes next and where it ends. Other languages' spellings count.
    fn infix(&self, is_condition: bool) -> Option<(Operator, usize)> {
        let Lexeme { kind, start, end } = self.next;
        Some(match (kind, &self.source.as_bytes()[start..]) {
            (Lex::LineEnd | Lex::Colon, _) => return None,
            (_, [b'=', b'=', b'=', ..]) => (Operator::Equal, start + 3),
            (_, [b'!', b'=', b'=', ..]) => (Operator::NotEqual, start + 3),
            (_, [b'<', b'>', ..]) => (Operator::NotEqual, start + 2),
            (_, [b'&', b'&', ..]) => (Operator::And, start + 2),
            (_, [b'|', b'|', ..]) => (Operator::Or, start + 2),
            (Lex::Operator(operator), _) => (operator, end),
            (Lex::Assign, _) if is_condition => (Operator::Equal, end),
            (Lex::Word, _) => match self.text(self.next) {
                "and" | "AND" => (Operator::And, end),
                "or" | "OR" => (Operator::Or, end),
                "is" => match self.after(self.next) {
                    not if self.is_word(not, "not") => (Operator::IsNot, not.end),
                    _ => (Operator::Is, end),
                },
                _ => return None,
            },
            _ => return None,
        })
    }

    fn prefix(&mut self, is_condition: bool) -> NodeId {
        let start = self.next.start;
        let (operator, role, precedence) = match self.next.kind {
            Lex::Word if self.at_word("not") => (Operator::Not, Role::Keyword, Operator::Not.precedence()),
            Lex::Operator(sign @ (Operator::Plus | Operator::Minus | Operator::Star)) => {
                (sign, Role::Operator, Operator::SIGN_PRECEDENCE)
            }
            Lex::Unknown if self.text(self.next) == "!" => {
                let span = self.next.span();
                self.reject(span, "Agent Script spells `!` as `not`.", Some(self.respelled(span, "not")));
                (Operator::Not, Role::Invalid, Operator::Not.precedence())
            }
            _ => return self.postfix(),
        };
        self.bump(role);
        let operand = self.nested(|parser| parser.binary(precedence, is_condition));
        let parts = self.children([operand]);
        self.compound(Kind::Unary(operator), start, parts)
    }

    /// An operand with its members, indexes and calls.
    pub(super) fn postfix(&mut self) -> NodeId {
        let start = self.next.start;
        let role = if self.at(Lex::At) { Role::Reference } else { Role::Word };
        let mut operand = self.atom();
        while matches!(self.next.kind, Lex::Dot | Lex::Open(b'[' | b'(')) {
            let mut parts = self.children([operand]);
            let kind = match self.next.kind {
                Lex::Dot => {
                    self.bump(role);
                    let name = if self.at(Lex::Word) {
                        self.leaf(Kind::Name, role)
                    } else {
                        self.missing("a name after the dot")
                    };
                    self.push(&mut parts, name);
                    Kind::Member
                }
                Lex::Open(b'[') => self.subscript(&mut parts),
                _ => {
                    self.separated(&mut parts, b')', Self::argument);
                    Kind::Call
                }
            };
            operand = self.compound(kind, start, parts);
        }
        operand
    }

    fn atom(&mut self) -> NodeId {
        let start = self.next.start;
        let mut parts = Children::NONE;
        let kind = match self.next.kind {
            Lex::OpenString => {
                return self.wrapped_string().unwrap_or_else(|| self.string(Kind::String, Role::String));
            }
            Lex::String => return self.string(Kind::String, Role::String),
            Lex::Number => return self.leaf(Kind::Number, Role::Constant),
            Lex::Date => return self.leaf(Kind::Date, Role::Constant),
            Lex::Ellipsis => return self.leaf(Kind::Ellipsis, Role::Prompt),
            Lex::Word => {
                return match self.text(self.next) {
                    "True" => self.leaf(Kind::True, Role::Constant),
                    "False" => self.leaf(Kind::False, Role::Constant),
                    "None" => self.leaf(Kind::None, Role::Constant),
                    _ => self.leaf(Kind::Word, Role::Word),
                };
            }
            Lex::At => {
                self.bump(Role::Reference);
                if !self.eat(Lex::Word, Role::Reference) {
                    return self.missing("a name such as `variables` after `@`");
                }
                Kind::Namespace
            }
            Lex::Open(b'(') => {
                self.open();
                self.groups += 1;
                let inner = self.condition();
                self.groups -= 1;
                self.push(&mut parts, inner);
                self.close(start, b')');
                Kind::Group
            }
            Lex::Open(b'[') => {
                self.separated(&mut parts, b']', Self::expression);
                Kind::List
            }
            Lex::Open(_) if self.source[start..].starts_with("{!") => return self.hole_outside_prose(),
            Lex::Open(_) => {
                self.separated(&mut parts, b'}', Self::pair);
                Kind::Dictionary
            }
            _ => return self.misquoted().unwrap_or_else(|| self.missing("a value")),
        };
        self.compound(kind, start, parts)
    }

    pub(super) fn string(&mut self, kind: Kind, role: Role) -> NodeId {
        self.check_string();
        self.leaf(kind, role)
    }

    pub(super) fn check_string(&mut self) {
        let (span, text) = (self.next.span(), self.text(self.next));
        if self.at(Lex::OpenString) {
            let end = span.start as usize + text.trim_end().len();
            // In a hole, the text around it may claim the new quote.
            let start = span.start as usize;
            let in_hole = self.source[crate::text::line_start(self.source, start)..start].contains("{!");
            let fix = (!in_hole && !text.trim_end().ends_with(['\\', ':']))
                .then(|| Fix::write(Span::new(end, end), "\""));
            let message =
                "This string has no closing quote. A string ends on its line; longer text goes after `|`.";
            return self.error(Fault::Missing, span, message.to_owned(), fix);
        }
        let mut offset = 0;
        while let Some(distance) = memchr::memchr(b'\\', &text.as_bytes()[offset..]) {
            offset += distance + 1;
            if !matches!(text.as_bytes()[offset], b'"' | b'\'' | b'\\' | b'n' | b'r' | b't' | b'0') {
                let backslash = Span::new(self.next.start + offset - 1, self.next.start + offset);
                let message = r#"A backslash in a string starts an escape such as `\n` or `\"`. Write `\\` for a backslash itself."#;
                return self.reject(backslash, message, Some(Fix::write(backslash, r"\\")));
            }
            offset += 1;
        }
    }

    fn hole_outside_prose(&mut self) -> NodeId {
        let start = self.next.start;
        let open = self.take(Role::Invalid, start + 2);
        let close = self.source[start..self.line_end()]
            .find('}')
            .map(|distance| Span::new(start + distance, start + distance + 1));
        let fix =
            close.map(|close| Fix::new("Remove the braces", vec![Edit::new(open, ""), Edit::new(close, "")]));
        self.reject(open, "`{!…}` is only for text after `|`. Here, write the expression alone.", fix);
        self.node(Kind::Error, start, Children::NONE)
    }

    /// `[index]` or `[start:stop:step]`.
    fn subscript(&mut self, parts: &mut Children) -> Kind {
        let start = self.next.start;
        self.open();
        let mut kind = Kind::Index;
        for place in 0..3 {
            let is_omitted = self.at(Lex::Colon) || kind == Kind::Slice && self.at(Lex::Close(b']'));
            let bound = if is_omitted { self.placeholder(Kind::Omitted) } else { self.expression() };
            self.push(parts, bound);
            if place < 2 && self.at(Lex::Colon) && self.after(self.next).kind != Lex::LineEnd {
                self.bump(Role::Punctuation);
                kind = Kind::Slice;
            } else {
                break;
            }
        }
        self.close(start, b']');
        kind
    }

    fn argument(&mut self) -> NodeId {
        if self.at(Lex::Word) && self.after(self.next).kind == Lex::Assign {
            self.binding(Lex::Assign, "=")
        } else {
            self.expression()
        }
    }

    fn pair(&mut self) -> NodeId {
        match self.next.kind {
            Lex::Word | Lex::String => self.binding(Lex::Colon, ":"),
            _ => self.misquoted().unwrap_or_else(|| self.missing("a key")),
        }
    }

    fn binding(&mut self, sign: Lex, mark: &str) -> NodeId {
        let start = self.next.start;
        let key = self.name(Kind::Key, Role::Key);
        self.expect(sign, mark, "after the key");
        let value = self.expression();
        let parts = self.children([key, value]);
        self.node(Kind::Binding, start, parts)
    }

    /// Items with commas between them, from the opening bracket to `closer`.
    fn separated(&mut self, parts: &mut Children, closer: u8, item: fn(&mut Self) -> NodeId) {
        let start = self.next.start;
        self.open();
        while !self.at(Lex::Close(closer)) && !self.at(Lex::LineEnd) {
            let item = item(self);
            self.push(parts, item);
            self.skip_line_breaks(|next, _| matches!(next, Lex::Comma | Lex::Close(_)));
            if !self.at(Lex::Comma) {
                break;
            }
            let comma = self.next.span();
            self.open();
            if closer == b')' && self.at(Lex::Close(closer)) {
                self.reject(
                    comma,
                    "No comma follows a function's last argument.",
                    Some(Fix::new("Remove `,`", vec![Edit::new(comma, "")])),
                );
            }
        }
        self.close(start, closer);
    }

    /// Takes an opening bracket or a comma, after which the line may break.
    fn open(&mut self) {
        self.bump(Role::Punctuation);
        self.skip_line_breaks(|next, is_deeper| next != Lex::LineEnd && (is_deeper || next != Lex::Word));
    }

    fn close(&mut self, opener: usize, closer: u8) {
        self.skip_line_breaks(|next, _| next == Lex::Close(closer));
        if self.eat(Lex::Close(closer), Role::Punctuation) {
            return;
        }
        if !matches!(self.next.kind, Lex::LineEnd | Lex::Colon | Lex::Assign) {
            return self.unexpected(&format!("`{}`", closer as char));
        }
        // Where a parenthesis closes changes the meaning, so only other brackets get a fix.
        let end = Span::new(self.last_end, self.last_end);
        let fix = (closer != b')').then(|| Fix::write(end, &(closer as char).to_string()));
        let message = format!("This `{}` is never closed.", &self.source[opener..opener + 1]);
        self.reject(Span::new(opener, opener + 1), &message, fix);
    }

    fn missing(&mut self, expected: &str) -> NodeId {
        self.unexpected(expected);
        self.placeholder(Kind::Error)
    }

    /// Reports that `expected` should stand where the next lexeme does.
    #[cold]
    pub(super) fn unexpected(&mut self, expected: &str) {
        if self.line_failed {
            return;
        }
        let found: String = self.text(self.next).chars().take(30).collect();
        let (span, message) = match found.as_str() {
            "" => (
                Span::new(self.last_end, self.last_end),
                format!("Expected {expected} before the line ends."),
            ),
            "in" | "contains" | "startswith" | "endswith" | "%" => {
                (self.next.span(), format!("Agent Script has no `{found}` operator."))
            }
            _ => (self.next.span(), format!("Expected {expected} here, not `{found}`.")),
        };
        let is_last = self.after(self.next).kind == Lex::LineEnd;
        let fix = (is_last && matches!(found.as_str(), ":" | ";" | ",") && expected == "the end of the line")
            .then(|| Fix::new(format!("Remove `{found}`"), vec![Edit::new(span, "")]));
        self.reject(span, &message, fix);
    }
}
