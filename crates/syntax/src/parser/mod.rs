//! A recursive-descent parser. This file holds the cursor and the node builder.
//!
//! Recovery is by line: the first error on a line is reported, the rest of that line is stepped
//! over, and the lines under it are still parsed.

mod comments;
mod entries;
mod expressions;
mod layout;
mod pasted;
mod statements;
mod templates;

use crate::lexer::{Lex, Lexeme, continuation, lex, odd_space};
use crate::text::line_end;
use crate::tree::{ABSENT, NodeData, Token};
use crate::{Fault, Fix, Kind, Role, Span, SyntaxError, Tree};

pub fn parse(source: &str) -> Tree {
    let tree = Tree {
        tokens: Vec::with_capacity(source.len() / 6),
        nodes: Vec::with_capacity(source.len() / 12),
        errors: Vec::new(),
    };
    let mut parser = Parser {
        source,
        tree,
        next: Lexeme { kind: Lex::LineEnd, start: 0, end: 0 },
        covered: 0,
        last_end: 0,
        indent: None,
        block_indent: 0,
        line_failed: false,
        blocks: 0,
        depth: 0,
        groups: 0,
        comments: Vec::new(),
        over_indent: None,
        after_long_prose: false,
        odd_spaces: Vec::new(),
        fences: Vec::new(),
    };
    parser.file();
    parser.tree
}

struct Parser<'a> {
    /// While a hole is parsed this ends with the hole's line.
    source: &'a str,
    tree: Tree,
    next: Lexeme,
    /// Tokens cover the text up to here.
    covered: usize,
    /// The end of the last token that is neither space nor comment.
    last_end: usize,
    /// The indentation of the current line; `None` at the end of the text.
    indent: Option<usize>,
    block_indent: usize,
    line_failed: bool,
    /// How many blocks are open.
    blocks: u8,
    /// How many expressions are open.
    depth: u8,
    /// How many parentheses are open.
    groups: u8,
    /// The comment lines just above the current line.
    comments: Vec<comments::Comment>,
    /// The indentation of the lines that were last reported as too deep.
    over_indent: Option<usize>,
    /// Whether the line above ended prose of several lines.
    after_long_prose: bool,
    odd_spaces: Vec<Span>,
    fences: Vec<Span>,
}

type NodeId = u32;

/// The children gathered so far for a node that is still being parsed.
#[derive(Clone, Copy)]
struct Children {
    first: NodeId,
    last: NodeId,
    height: u8,
}

impl Children {
    const NONE: Children = Children { first: ABSENT, last: ABSENT, height: 0 };

    fn is_empty(self) -> bool {
        self.first == ABSENT
    }
}

impl<'a> Parser<'a> {
    fn at(&self, kind: Lex) -> bool {
        self.next.kind == kind
    }

    fn at_word(&self, word: &str) -> bool {
        self.is_word(self.next, word)
    }

    fn is_word(&self, lexeme: Lexeme, word: &str) -> bool {
        lexeme.kind == Lex::Word && &self.source.as_bytes()[lexeme.start..lexeme.end] == word.as_bytes()
    }

    fn text(&self, lexeme: Lexeme) -> &'a str {
        &self.source[lexeme.start..lexeme.end]
    }

    /// The lexeme that follows `lexeme`, without moving.
    fn after(&self, lexeme: Lexeme) -> Lexeme {
        lex(self.source, self.space_end(lexeme.end, |_| ()))
    }

    fn space_end(&self, mut offset: usize, mut found_odd: impl FnMut(Span)) -> usize {
        let bytes = self.source.as_bytes();
        loop {
            match bytes.get(offset) {
                Some(b' ' | b'\t') => offset += 1,
                Some(b'\\') if let Some(joined) = continuation(bytes, offset) => offset = joined,
                Some(0x80..) if let Some(space) = odd_space(self.source, offset) => {
                    found_odd(Span::new(offset, offset + space.len_utf8()));
                    offset += space.len_utf8();
                }
                _ => return offset,
            }
        }
    }

    /// Makes the first lexeme at or after `offset` the next one.
    fn seek(&mut self, offset: usize) {
        let mut has_odd = false;
        let start = self.space_end(offset, |_| has_odd = true);
        if has_odd {
            self.note_odd_spaces(offset, start);
        }
        self.next = lex(self.source, start);
    }

    /// Records a token, and the space between it and the last one.
    fn token(&mut self, role: Role, start: usize, end: usize) {
        if start > self.covered {
            self.tree.tokens.push(Token { role: Role::Space, end: start as u32 });
        }
        if end > start {
            self.tree.tokens.push(Token { role, end: end as u32 });
        }
        self.covered = end;
    }

    /// Takes everything from the next lexeme up to `end` as one token.
    fn take(&mut self, role: Role, end: usize) -> Span {
        let start = self.next.start;
        self.token(role, start, end);
        self.last_end = end;
        self.seek(end);
        Span::new(start, end)
    }

    fn bump(&mut self, role: Role) -> Span {
        self.take(role, self.next.end)
    }

    fn eat(&mut self, kind: Lex, role: Role) -> bool {
        let found = self.at(kind);
        if found {
            self.bump(role);
        }
        found
    }

    /// Takes a mark that must come next. If it is missing, parsing goes on as if it were there.
    fn expect(&mut self, kind: Lex, mark: &str, place: &str) {
        if self.eat(kind, Role::Punctuation) {
            return;
        }
        let gap = Span::new(self.last_end, self.last_end);
        let message = format!("`{}` is missing {place}.", mark.trim());
        self.error(Fault::Missing, gap, message, Some(Fix::write(gap, mark)));
    }

    /// The end of the code on this line: before its comment and any trailing space.
    fn code_end(&self) -> usize {
        let mut lexeme = self.next;
        let mut end = lexeme.start;
        while lexeme.kind != Lex::LineEnd {
            end = lexeme.end;
            lexeme = self.after(lexeme);
        }
        end
    }

    fn line_end(&self) -> usize {
        line_end(self.source.as_bytes(), self.next.start)
    }

    /// Reports an error, unless the line already has one.
    #[cold]
    fn error(&mut self, fault: Fault, span: Span, message: String, fix: Option<Fix>) {
        if !std::mem::replace(&mut self.line_failed, true) && self.tree.errors.len() <= crate::MAX_PROBLEMS {
            self.tree.errors.push(SyntaxError { fault, span, message, fix });
        }
    }

    /// Reports what the grammar forbids but Salesforce lets pass. The line stays whole.
    fn tolerate(&mut self, span: Span, message: &str, fix: Option<Fix>) {
        self.tree.errors.push(SyntaxError {
            fault: Fault::Tolerated,
            span,
            message: message.to_owned(),
            fix,
        });
    }

    fn reject(&mut self, span: Span, message: &str, fix: Option<Fix>) {
        self.error(Fault::Unexpected, span, message.to_owned(), fix);
    }

    fn push(&mut self, children: &mut Children, child: NodeId) {
        match self.tree.nodes.get_mut(children.last as usize) {
            Some(last) => last.next_sibling = child,
            None => children.first = child,
        }
        children.last = child;
        children.height = children.height.max(self.tree.nodes[child as usize].height);
    }

    fn children<const N: usize>(&mut self, nodes: [NodeId; N]) -> Children {
        let mut children = Children::NONE;
        for node in nodes {
            self.push(&mut children, node);
        }
        children
    }

    /// Finishes a node that began at `start` and ends with the last token.
    fn node(&mut self, kind: Kind, start: usize, children: Children) -> NodeId {
        self.tree.nodes.push(NodeData {
            kind,
            broken: false,
            height: children.height.saturating_add(1),
            span: Span::new(start.min(self.last_end), self.last_end),
            first_child: children.first,
            next_sibling: ABSENT,
        });
        self.tree.nodes.len() as NodeId - 1
    }

    /// A node of the next lexeme alone.
    fn leaf(&mut self, kind: Kind, role: Role) -> NodeId {
        let span = self.bump(role);
        self.node(kind, span.start as usize, Children::NONE)
    }

    /// A node with no text, after the last token.
    fn placeholder(&mut self, kind: Kind) -> NodeId {
        self.node(kind, self.last_end, Children::NONE)
    }

    fn data(&mut self, node: NodeId) -> &mut NodeData {
        &mut self.tree.nodes[node as usize]
    }
}
