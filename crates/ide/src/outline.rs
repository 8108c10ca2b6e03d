//! The nesting of lines.

use tableread_language::Analysis;
use tableread_syntax::{Kind, Node, Span};

/// The lines directly under `node`. Those of an `if` are its branches.
pub fn lines_under(node: Node) -> impl Iterator<Item = Node> + Clone {
    let first = if node.kind() == Kind::If { node.first_child() } else { node.lines().next() };
    std::iter::successors(first, |line| line.next_sibling())
}

/// The lines around `offset`, outermost first. An `if` is followed by its branch.
pub fn lines_at(analysis: &Analysis, offset: u32) -> impl Iterator<Item = Node<'_>> {
    let inner = move |node| lines_under(node).take_while(|line| line.span().start <= offset).last();
    std::iter::successors(inner(analysis.root()), move |&line| inner(line))
        .take_while(move |line| line.span().touches(offset))
}

/// The block that starts at `offset`, if it has more than one line.
pub fn fold(analysis: &Analysis, offset: u32) -> Option<Span> {
    let line = lines_at(analysis, offset).last()?;
    Some(line.span()).filter(|span| span.start == offset && line.head().end < span.end)
}
