//! Typed views of the tree. They never panic: a part that is missing is `None`.

mod prose;

pub use prose::{Piece, pieces};

use crate::{Kind, Node, Span};
use std::borrow::Cow;

/// A `key: value` line and the lines under it.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub node: Node<'a>,
    pub key: Node<'a>,
}

impl<'a> Entry<'a> {
    pub fn cast(node: Node<'a>) -> Option<Self> {
        if node.kind() == Kind::Entry { Some(Entry { node, key: node.first_child()? }) } else { None }
    }

    /// The key without its quotes. Escapes stay as written.
    pub fn key_text(self) -> &'a str {
        self.key.unquoted()
    }

    /// The second word of the key.
    pub fn name(self) -> Option<Node<'a>> {
        self.key.next_sibling().filter(|node| node.kind() == Kind::Name)
    }

    /// The word that tells this entry from its like: the name if it has one, or else the key.
    pub fn own_name(self) -> Node<'a> {
        self.name().unwrap_or(self.key)
    }

    /// The key and the name.
    pub fn title(self) -> Span {
        self.key.span().to(self.own_name().span())
    }

    /// What follows the colon on the same line.
    pub fn inline_value(self) -> Option<Node<'a>> {
        self.own_name().next_sibling().filter(|node| node.kind() != Kind::Block)
    }

    /// What follows the colon, or else stands alone on the line below.
    pub fn value(self) -> Option<Node<'a>> {
        self.inline_value().or_else(|| {
            let line = self.node.lines().next().filter(|line| line.next_sibling().is_none())?;
            if line.kind() == Kind::Value { line.first_child() } else { None }
        })
    }
}

/// `@namespace.name`.
#[derive(Clone, Copy)]
pub struct Reference<'a> {
    pub node: Node<'a>,
    /// Without the `@`.
    pub namespace: &'a str,
    pub namespace_span: Span,
    pub name: Node<'a>,
}

impl<'a> Reference<'a> {
    pub fn cast(node: Node<'a>) -> Option<Self> {
        let object = node.first_child().filter(|_| node.kind() == Kind::Member)?;
        let name = object.next_sibling().filter(|name| name.kind() == Kind::Name)?;
        let namespace = object.namespace()?;
        let end = object.span().end as usize;
        Some(Reference { node, namespace, namespace_span: Span::new(end - namespace.len(), end), name })
    }
}

/// `mutable list[string] = []`, or a type alone.
#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub modifier: Option<Node<'a>>,
    pub ty: Option<Node<'a>>,
    pub default: Option<Node<'a>>,
}

impl<'a> Declaration<'a> {
    pub fn of(entry: Entry<'a>) -> Self {
        let value = entry.inline_value();
        let Some(node) = value.filter(|value| value.kind() == Kind::Declaration) else {
            return Declaration { modifier: None, ty: value, default: None };
        };
        let modifier = node.first_child().filter(|first| first.kind() == Kind::Modifier);
        let ty = modifier.map_or(node.first_child(), Node::next_sibling);
        Declaration { modifier, ty, default: ty.and_then(Node::next_sibling) }
    }
}

impl<'a> Node<'a> {
    /// The lines of this block, or of the block under this line.
    pub fn lines(self) -> impl Iterator<Item = Node<'a>> + Clone {
        let block = if self.kind() == Kind::Block { Some(self) } else { self.child(Kind::Block) };
        std::iter::successors(block.and_then(Node::first_child), |line| line.next_sibling())
    }

    pub fn entries(self) -> impl Iterator<Item = Entry<'a>> + Clone {
        self.lines().filter_map(Entry::cast)
    }

    /// The entry with this key. Of several, the first counts, but in a bare block such as the file the last.
    pub fn field(self, key: &str) -> Option<Entry<'a>> {
        let mut found = self.entries().filter(|entry| entry.key_text() == key);
        if self.kind() == Kind::Block { found.last() } else { found.next() }
    }

    /// This line without the lines under it.
    pub fn head(self) -> Span {
        let span = self.span();
        let bytes = &self.source().as_bytes()[..span.end as usize];
        let end = crate::text::line_end(bytes, span.start as usize);
        Span::new(span.start as usize, bytes[..end].trim_ascii_end().len().max(span.start as usize))
    }

    /// The first two children, as of a `Set`, a `Binding` or a `Binary`.
    pub fn pair(self) -> Option<(Node<'a>, Node<'a>)> {
        let first = self.first_child()?;
        Some((first, first.next_sibling()?))
    }

    /// The name of an `@name`.
    pub fn namespace(self) -> Option<&'a str> {
        (self.kind() == Kind::Namespace).then(|| self.text()[1..].trim_start())
    }

    /// The text between the quotes of a string or a quoted key.
    pub fn unquoted(self) -> &'a str {
        match self.text().strip_prefix('"') {
            Some(rest) => rest.strip_suffix('"').unwrap_or(rest),
            None => self.text(),
        }
    }

    /// What a string or a key stands for.
    pub fn string(self) -> Cow<'a, str> {
        unescape(self.unquoted())
    }
}

fn unescape(text: &str) -> Cow<'_, str> {
    if memchr::memchr(b'\\', text.as_bytes()).is_none() {
        return Cow::Borrowed(text);
    }
    let mut value = String::with_capacity(text.len());
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        value.push(match character {
            '\\' => match characters.next() {
                Some('n') => '\n',
                Some('r') => '\r',
                Some('t') => '\t',
                Some('0') => '\0',
                other => other.unwrap_or('\\'),
            },
            _ => character,
        });
    }
    Cow::Owned(value)
}
