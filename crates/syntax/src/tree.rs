//! The parse result: tokens that cover every byte, and a flat arena of nodes over them.

use crate::{Fix, Span};

#[derive(Debug, Default)]
pub struct Tree {
    pub(crate) tokens: Vec<Token>,
    /// Children come before their parents, so the root is last.
    pub(crate) nodes: Vec<NodeData>,
    pub errors: Vec<SyntaxError>,
}

impl Tree {
    /// The top-level block. `source` is the text that was parsed.
    pub fn root<'a>(&'a self, source: &'a str) -> Node<'a> {
        Node { nodes: &self.nodes, source, data: &self.nodes[self.nodes.len() - 1] }
    }

    /// The tokens in order, starting with the one that holds `offset`.
    pub fn tokens_from(&self, offset: u32) -> impl Iterator<Item = (Role, Span)> {
        let first = self.tokens.partition_point(|token| token.end <= offset);
        let mut start = first.checked_sub(1).map_or(0, |previous| self.tokens[previous].end);
        self.tokens[first..].iter().map(move |token| {
            (token.role, Span { start: std::mem::replace(&mut start, token.end), end: token.end })
        })
    }

    /// The text again, put together from the tokens.
    pub fn print(&self, source: &str) -> String {
        self.tokens_from(0).map(|(_, span)| &source[span.range()]).collect()
    }
}

/// A token starts where the one before it ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub role: Role,
    pub end: u32,
}

/// What a token does where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// White space, line breaks and the byte order mark.
    Space,
    Comment,
    Key,
    /// The second word of a key, as in `subagent orders`.
    Name,
    /// A word of deterministic logic, such as `if` or `run`.
    Keyword,
    /// A sign that hands over to the model: `|`, `...`, `ask for`, `say`.
    Prompt,
    Modifier,
    Word,
    Constant,
    String,
    Reference,
    Operator,
    Punctuation,
    /// Text after `|`.
    Prose,
    /// The `{!` and `}` around an expression in prose.
    Hole,
    /// Text that the parser stepped over.
    Invalid,
}

/// Each kind lists its children; `?` marks one that may be absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Lines at one level of indentation.
    Block,
    /// `Key`, `Name`?, a value?, `To` or `Binding` clauses, `Block`?
    Entry,
    Key,
    Name,
    /// The value `->`.
    Arrow,
    /// `Modifier`?, the type, the default?
    Declaration,
    Modifier,
    /// A `- ` line: a value, or a `Block` of entries.
    Item,
    /// A line that holds only an expression.
    Value,
    /// `Branch`es.
    If,
    /// The condition (absent for `else`), `Block`?
    Branch,
    /// The action, `Block`?
    Run,
    /// The target, the value.
    Set,
    /// `To` or `Binding` clauses.
    Transition,
    /// The destination.
    To,
    /// `Binding`s.
    With,
    /// `Key`, the value.
    Binding,
    /// The condition.
    AvailableWhen,
    /// The variable, `Block`?
    AskFor,
    /// A `Template` made from the quoted text.
    Say,
    /// The connection, `Block`?
    When,
    Escalate,
    EndSession,
    /// `Hole`s. The text between them is prose.
    Template,
    /// The expression?
    Hole,
    String,
    Number,
    Date,
    True,
    False,
    None,
    Ellipsis,
    Word,
    /// `@name`.
    Namespace,
    /// The object, `Name`.
    Member,
    /// The object, the index.
    Index,
    /// The object, then start, stop and step, each of which may be `Omitted`.
    Slice,
    Omitted,
    /// The function, then arguments; a named one is a `Binding`.
    Call,
    /// The items.
    List,
    /// `Binding`s.
    Dictionary,
    /// The expression in parentheses.
    Group,
    /// The operand.
    Unary(Operator),
    /// Left, right.
    Binary(Operator),
    /// The value if true, the condition, the value if false.
    Conditional,
    /// Prose without its `|`, after prose of several lines. Salesforce skips it.
    Skipped,
    /// A line or expression that could not be read. A line keeps its `Block`.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Or,
    And,
    Not,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Is,
    IsNot,
    Plus,
    Minus,
    Star,
    Slash,
}

impl Operator {
    /// How tightly a sign binds before its operand.
    pub const SIGN_PRECEDENCE: u8 = 7;

    pub fn precedence(self) -> u8 {
        match self {
            Operator::Or => 1,
            Operator::And => 2,
            Operator::Not => 3,
            Operator::Plus | Operator::Minus => 5,
            Operator::Star | Operator::Slash => 6,
            _ => 4,
        }
    }

    pub fn is_comparison(self) -> bool {
        self.precedence() == Operator::Equal.precedence()
    }

    pub fn text(self) -> &'static str {
        match self {
            Operator::Or => "or",
            Operator::And => "and",
            Operator::Not => "not",
            Operator::Equal => "==",
            Operator::NotEqual => "!=",
            Operator::Less => "<",
            Operator::LessOrEqual => "<=",
            Operator::Greater => ">",
            Operator::GreaterOrEqual => ">=",
            Operator::Is => "is",
            Operator::IsNot => "is not",
            Operator::Plus => "+",
            Operator::Minus => "-",
            Operator::Star => "*",
            Operator::Slash => "/",
        }
    }
}

/// The index that stands for "no node".
pub(crate) const ABSENT: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeData {
    pub kind: Kind,
    pub broken: bool,
    /// Levels of expression below and including this node.
    pub height: u8,
    pub span: Span,
    pub first_child: u32,
    pub next_sibling: u32,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    nodes: &'a [NodeData],
    source: &'a str,
    data: &'a NodeData,
}

impl<'a> Node<'a> {
    pub fn kind(self) -> Kind {
        self.data.kind
    }

    /// From the first token to the last, nested lines included.
    pub fn span(self) -> Span {
        self.data.span
    }

    pub fn text(self) -> &'a str {
        &self.source[self.span().range()]
    }

    pub fn source(self) -> &'a str {
        self.source
    }

    /// Whether this line, not counting the lines under it, has a syntax error.
    pub fn is_broken(self) -> bool {
        self.data.broken
    }

    pub fn first_child(self) -> Option<Node<'a>> {
        self.at(self.data.first_child)
    }

    pub fn next_sibling(self) -> Option<Node<'a>> {
        self.at(self.data.next_sibling)
    }

    pub fn children(self) -> impl Iterator<Item = Node<'a>> + Clone {
        std::iter::successors(self.first_child(), |child| child.next_sibling())
    }

    pub fn child(self, kind: Kind) -> Option<Node<'a>> {
        self.children().find(|child| child.kind() == kind)
    }

    /// Calls `visit` on this node and on everything below it, in source order.
    pub fn walk(self, visit: &mut impl FnMut(Node<'a>)) {
        visit(self);
        self.children().for_each(|child| child.walk(visit));
    }

    fn at(self, index: u32) -> Option<Node<'a>> {
        self.nodes.get(index as usize).map(|data| Node { data, ..self })
    }
}

#[derive(Clone, Debug)]
pub struct SyntaxError {
    pub fault: Fault,
    pub span: Span,
    pub message: String,
    pub fix: Option<Fix>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Unexpected,
    Missing,
    TooDeep,
    /// Salesforce accepts the script all the same.
    Tolerated,
}
