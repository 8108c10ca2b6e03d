//! Lines that start with a keyword.

use super::layout::Content;
use super::{Children, NodeId, Parser};
use crate::lexer::{Lex, Lexeme};
use crate::text::{line_end, next_line};
use crate::{Edit, Fault, Fix, Kind, Operator, Role, Span, closest, indentation};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keyword {
    If,
    Else,
    Run,
    Set,
    Transition,
    To,
    With,
    AvailableWhen,
    AskFor,
    Collect,
    Say,
    When,
    Escalate,
    EndSession,
}

/// What other languages call `else if`.
const ELSE_IF: [&str; 3] = ["elif", "elseif", "elsif"];

impl Parser<'_> {
    /// The statement that the next word starts, given the lexeme after it.
    pub(super) fn keyword(&self, second: Lexeme) -> Option<Keyword> {
        let word = self.text(self.next);
        if second.kind == Lex::Colon {
            return (word == "else").then_some(Keyword::Else);
        }
        Some(match word {
            "if" => Keyword::If,
            "else" => Keyword::Else,
            "run" => Keyword::Run,
            "set" => Keyword::Set,
            "transition" => Keyword::Transition,
            "with" => Keyword::With,
            "to" if second.kind == Lex::At => Keyword::To,
            "available" if self.is_word(second, "when") => Keyword::AvailableWhen,
            "ask" if self.is_word(second, "for") => Keyword::AskFor,
            "collect" if second.kind == Lex::At => Keyword::Collect,
            "say" if matches!(second.kind, Lex::String | Lex::OpenString) => Keyword::Say,
            "when" if second.kind == Lex::At => Keyword::When,
            "escalate" if second.kind == Lex::LineEnd => Keyword::Escalate,
            "end_session" if second.kind == Lex::LineEnd => Keyword::EndSession,
            _ if ELSE_IF.contains(&word) => Keyword::Else,
            _ => return None,
        })
    }

    /// Reports a near miss such as `runn @actions.x`, and returns what was meant.
    pub(super) fn misspelled_keyword(&mut self, second: Lexeme, content: Content) -> Option<Keyword> {
        let third = self.after(second).kind;
        let candidates: &[(&str, Keyword)] = match second.kind {
            Lex::At => &[("run", Keyword::Run), ("set", Keyword::Set), ("if", Keyword::If)],
            Lex::Word if self.is_word(second, "to") => &[("transition", Keyword::Transition)],
            Lex::Word if self.is_word(second, "when") => &[("available", Keyword::AvailableWhen)],
            Lex::Word | Lex::String if third == Lex::Assign => &[("with", Keyword::With)],
            _ => return None,
        };
        let word = self.text(self.next);
        if content == Content::Fields && second.kind == Lex::At && word.len() < 3 {
            return None;
        }
        let meant = closest(word, candidates.iter().map(|(name, _)| *name))?;
        let span = self.next.span();
        self.reject(
            span,
            &format!("`{word}` is not a keyword. Did you mean `{meant}`?"),
            Some(Fix::write(span, meant)),
        );
        candidates.iter().find(|(name, _)| *name == meant).map(|(_, keyword)| *keyword)
    }

    pub(super) fn at_statement(&self) -> bool {
        self.at(Lex::Word)
            && matches!(
                self.keyword(self.after(self.next)),
                Some(
                    Keyword::Run
                        | Keyword::Set
                        | Keyword::Transition
                        | Keyword::With
                        | Keyword::AvailableWhen
                )
            )
    }

    pub(super) fn statement(&mut self, keyword: Keyword) -> NodeId {
        let start = self.next.start;
        let first = self.next.span();
        let mut parts = Children::NONE;
        match keyword {
            Keyword::If => self.conditional(),
            Keyword::Else => {
                self.reject(first, "This branch has no `if` before it at the same indentation.", None);
                self.conditional()
            }
            Keyword::Run => {
                self.bump(Role::Keyword);
                self.operand(&mut parts);
                if self.at_word("with") && self.after(self.next).kind == Lex::Open(b'(') {
                    self.arguments_in_parentheses(first);
                }
                if self.at_statement() {
                    return self.without_block(Kind::Run, start, parts);
                }
                self.check_comment_after_run(first);
                self.with_block(Kind::Run, start, parts, Content::Logic)
            }
            Keyword::Set => {
                self.bump(Role::Keyword);
                let target = self.postfix();
                self.assignment_sign();
                parts = self.children([target]);
                self.operand(&mut parts);
                self.without_block(Kind::Set, start, parts)
            }
            Keyword::Transition => {
                self.bump(Role::Keyword);
                self.clauses(&mut parts);
                self.without_block(Kind::Transition, start, parts)
            }
            Keyword::To => {
                self.bump(Role::Keyword);
                self.operand(&mut parts);
                self.without_block(Kind::To, start, parts)
            }
            Keyword::With => {
                self.bindings(&mut parts);
                self.without_block(Kind::With, start, parts)
            }
            Keyword::AvailableWhen => {
                self.bump(Role::Keyword);
                self.bump(Role::Keyword);
                let condition = self.condition();
                parts = self.children([condition]);
                self.without_block(Kind::AvailableWhen, start, parts)
            }
            Keyword::AskFor | Keyword::Collect => {
                self.bump(Role::Prompt);
                if keyword == Keyword::AskFor {
                    self.bump(Role::Prompt);
                }
                self.operand(&mut parts);
                self.with_block(Kind::AskFor, start, parts, Content::Fields)
            }
            Keyword::Say => {
                self.bump(Role::Prompt);
                let text = self.quoted_template();
                parts = self.children([text]);
                self.without_block(Kind::Say, start, parts)
            }
            Keyword::When => {
                self.bump(Role::Keyword);
                self.operand(&mut parts);
                self.with_block(Kind::When, start, parts, Content::Fields)
            }
            Keyword::Escalate | Keyword::EndSession => {
                self.bump(Role::Keyword);
                let kind = if keyword == Keyword::Escalate { Kind::Escalate } else { Kind::EndSession };
                self.without_block(kind, start, parts)
            }
        }
    }

    fn operand(&mut self, parts: &mut Children) {
        let operand = self.expression();
        self.push(parts, operand);
    }

    /// An `if` with its `else if` and `else` branches.
    fn conditional(&mut self) -> NodeId {
        let start = self.next.start;
        let mut branches = Children::NONE;
        loop {
            let (branch, has_condition) = self.branch();
            self.push(&mut branches, branch);
            let continues = self.indent >= Some(self.block_indent)
                && self.at(Lex::Word)
                && self.keyword(self.after(self.next)) == Some(Keyword::Else);
            if !(has_condition && continues) {
                return self.node(Kind::If, start, branches);
            }
            self.check_comments_above_else();
        }
    }

    fn branch(&mut self) -> (NodeId, bool) {
        let start = self.next.start;
        let word = self.text(self.next);
        let keyword = self.bump(Role::Keyword);
        if ELSE_IF.contains(&word) {
            let message = format!("Agent Script spells `{word}` as `else if`.");
            self.reject(keyword, &message, Some(Fix::write(keyword, "else if")));
        }
        let has_condition = word != "else" || self.at_word("if");
        let mut parts = Children::NONE;
        if has_condition {
            if word == "else" {
                self.bump(Role::Keyword);
            }
            let condition = self.condition();
            self.push(&mut parts, condition);
        }
        let errors = self.tree.errors.len();
        if self.at(Lex::LineEnd) || self.at(Lex::Colon) {
            self.expect(Lex::Colon, ":", "at the end of the line");
        }
        self.require_block(
            "This branch is empty. Indent at least one statement under it; a comment does not count.",
        );
        // Salesforce asks neither a colon nor a body of an `else`.
        if let Some(error) =
            self.tree.errors.get_mut(errors).filter(|_| word == "else" && self.next.kind == Lex::LineEnd)
        {
            error.fault = Fault::Tolerated;
            self.line_failed = false;
        }
        (self.with_block(Kind::Branch, start, parts, Content::Logic), has_condition)
    }

    /// Reports `message` if the line ends here and nothing is indented under it.
    pub(super) fn require_block(&mut self, message: &str) {
        if self.at(Lex::LineEnd) && !self.has_block() {
            let line = crate::text::line_start(self.source, self.last_end);
            self.reject(Span::new(self.measure(line).1, self.last_end), message, None);
        }
    }

    /// Whether the next line of code is indented under this one.
    pub(super) fn has_block(&self) -> bool {
        let bytes = self.source.as_bytes();
        let mut offset = self.next.start;
        loop {
            let (indent, first) = self.measure(next_line(bytes, line_end(bytes, offset)));
            match bytes.get(first) {
                None => return false,
                Some(b'\n' | b'\r' | b'#') => offset = first,
                Some(_) => return indent > self.block_indent,
            }
        }
    }

    /// Any `to` and `with` clauses on the rest of the line.
    pub(super) fn clauses(&mut self, parts: &mut Children) {
        loop {
            let start = self.next.start;
            if self.at_word("with") {
                self.bindings(parts);
            } else if self.at_word("to") || self.at(Lex::At) {
                if self.at(Lex::At) {
                    let gap = self.next.span().before();
                    let message = "`to` is missing before the destination.".to_owned();
                    self.error(Fault::Missing, self.next.span(), message, Some(Fix::write(gap, "to ")));
                } else {
                    self.bump(Role::Keyword);
                }
                let destination = self.expression();
                let children = self.children([destination]);
                let clause = self.node(Kind::To, start, children);
                self.push(parts, clause);
            } else {
                return;
            }
            if !self.eat(Lex::Comma, Role::Punctuation) {
                return;
            }
        }
    }

    /// `with a = 1, b = 2`.
    fn bindings(&mut self, parts: &mut Children) {
        self.bump(Role::Keyword);
        loop {
            if !matches!(self.next.kind, Lex::Word | Lex::ForeignWord | Lex::String) {
                return self.unexpected("the name of an input, as in `with name = …`,");
            }
            let start = self.next.start;
            let name = self.name(Kind::Key, Role::Key);
            self.assignment_sign();
            let value = self.expression();
            let children = self.children([name, value]);
            let binding = self.node(Kind::Binding, start, children);
            self.push(parts, binding);
            if !self.eat(Lex::Comma, Role::Punctuation) || self.at(Lex::LineEnd) {
                return;
            }
        }
    }

    fn assignment_sign(&mut self) {
        if !matches!(self.next.kind, Lex::Colon | Lex::Operator(Operator::Equal)) {
            if self.at(Lex::LineEnd) {
                return self.unexpected("`=` and a value");
            }
            return self.expect(Lex::Assign, " =", "before the value");
        }
        let sign = self.next.span();
        let message = format!("A value is assigned with `=`, not `{}`.", self.text(self.next));
        self.reject(sign, &message, Some(Fix::write(Span::new(self.last_end, self.next.end), " =")));
        self.bump(Role::Invalid);
    }

    /// `run @actions.x with (a: 1, b: 2)`, which articles teach and Salesforce rejects.
    fn arguments_in_parentheses(&mut self, run: Span) {
        let gap = self.last_end;
        let start = self.bump(Role::Keyword).start as usize;
        self.bump(Role::Punctuation);
        let indent = self.indent_below(run);
        let mut lines = String::new();
        while matches!(self.next.kind, Lex::Word | Lex::String)
            && matches!(self.after(self.next).kind, Lex::Colon | Lex::Assign)
        {
            let name = self.bump(Role::Key);
            self.bump(Role::Punctuation);
            let value = self.expression();
            let value = self.data(value).span;
            lines +=
                &format!("\n{indent}with {} = {}", &self.source[name.range()], &self.source[value.range()]);
            self.eat(Lex::Comma, Role::Punctuation);
        }
        let fix = self.eat(Lex::Close(b')'), Role::Punctuation).then(|| {
            Fix::new("Give each input its own line", vec![Edit::new(Span::new(gap, self.last_end), lines)])
        });
        let message = "Some articles put inputs in parentheses, but Salesforce rejects that. \
                       Write `with name = value` on a line under `run`.";
        self.reject(Span::new(start, self.last_end), message, fix);
    }

    /// The indentation for a new line under the current one, which starts with `first`.
    pub(super) fn indent_below(&self, first: Span) -> String {
        if !self.has_block() {
            return format!("{}    ", indentation(self.source, first));
        }
        let below = next_line(self.source.as_bytes(), self.line_end());
        self.source[below..self.measure(below).1].to_owned()
    }
}
