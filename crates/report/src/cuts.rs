//! The ways to make a script smaller. Each only deletes bytes, so line ends and indentation stay the file's own.

use crate::words::Keep;
use tableread_language::Analysis;
use tableread_syntax::{Kind, Node, Operator, Role, Span, indentation, line_span};

/// A string or a line of prose with more bytes is worth shortening.
const LONG: usize = 40;

/// The spans that one move deletes.
pub(crate) type Cut = Vec<Span>;

/// `source` without the spans, which may overlap.
pub(crate) fn without(source: &str, mut spans: Vec<Span>) -> String {
    spans.sort_by_cached_key(|span| span.rank());
    let (mut rest, mut copied) = (String::new(), 0);
    for span in spans.into_iter().map(Span::range) {
        rest.push_str(&source[copied..span.start.max(copied)]);
        copied = copied.max(span.end);
    }
    rest + &source[copied..]
}

/// The entries, statements and branches directly under `node`.
pub(crate) fn parts(node: Node) -> impl Iterator<Item = Node> {
    node.lines().chain(node.children().filter(|child| child.kind() == Kind::Branch))
}

/// The parts that hold `span`, the outermost first.
pub(crate) fn parts_around(root: Node, span: Span) -> impl Iterator<Item = Node> {
    let inner = move |node: &Node<'_>| parts(*node).position(|part| part.span().touches(span.start));
    std::iter::successors(Some(root), move |node| parts(*node).nth(inner(node)?)).skip(1)
}

/// Each part at this depth, with all that is under it.
pub(crate) fn blocks(analysis: &Analysis, depth: usize) -> Vec<Cut> {
    let level =
        (0..=depth).fold(vec![analysis.root()], |level, _| level.into_iter().flat_map(parts).collect());
    level.into_iter().map(|part| vec![line_span(analysis.source(), part.span())]).collect()
}

/// What has to go with an error at `span`: the hole in prose that has it, or else the innermost part.
pub(crate) fn around_error(analysis: &Analysis, span: Span) -> Option<Span> {
    let part = parts_around(analysis.root(), span).last().filter(|_| span != Span::default())?;
    let prose = part.child(Kind::Template).unwrap_or(part);
    let hole = prose.children().find(|child| child.kind() == Kind::Hole && child.span().contains(span));
    Some(hole.map_or_else(|| line_span(analysis.source(), part.span()), Node::span))
}

/// Comments, and each line on which no part starts: blank lines, and further lines of prose or of a list.
pub(crate) fn loose_lines(analysis: &Analysis) -> Vec<Cut> {
    let (source, lines) = (analysis.source(), analysis.lines());
    let mut is_loose = vec![true; lines.line(source.len() as u32) as usize + 1];
    analysis.root().walk(&mut |node| {
        parts(node).for_each(|part| is_loose[lines.line(part.span().start) as usize] = false)
    });
    let loose = |span: &Span| is_loose[lines.line(span.start) as usize];
    let comments = analysis.tree.tokens_from(0).filter(|(role, span)| *role == Role::Comment && !loose(span));
    let comments = comments
        .map(|(_, span)| Span::new(source[..span.start as usize].trim_end().len(), span.end as usize));
    lines_of(source, Span::new(0, source.len()))
        .filter(loose)
        .chain(comments)
        .map(|span| vec![span])
        .collect()
}

/// The first line of prose, whose `|` the second line takes over.
pub(crate) fn first_prose_lines(analysis: &Analysis) -> Vec<Cut> {
    gathered(analysis, |node| {
        let first = node.head().range();
        let has_more = node.text().starts_with("| ") && node.head() != node.span();
        let rest = has_more.then(|| node.text()[first.len()..].trim_start())?;
        Some(vec![Span::new(first.start + "| ".len(), node.span().end as usize - rest.len())])
            .filter(|_| node.kind() == Kind::Template)
    })
}

/// The lines of a branch, in place of their whole `if`.
pub(crate) fn unwrapped(analysis: &Analysis) -> Vec<Cut> {
    let (source, mut cuts) = (analysis.source(), Vec::new());
    analysis.root().walk(&mut |node| {
        let branches = node.children().filter(|child| child.kind() == Kind::Branch);
        for body in branches.filter_map(|branch| branch.child(Kind::Block)) {
            let [outer, inner] = [node, body].map(|node| indentation(source, node.span()));
            let lines = line_span(source, body.span());
            let indented = lines_of(source, lines).filter(|line| source[line.range()].starts_with(inner));
            let dedents = indented.map(|line| line.start as usize).map(|start| {
                Span::new(start + if inner.starts_with(outer) { outer.len() } else { 0 }, start + inner.len())
            });
            cuts.push(all_but(line_span(source, node.span()), lines).into_iter().chain(dedents).collect());
        }
    });
    cuts
}

/// The first or the last operand, in place of an `and`, an `or` or a conditional expression.
pub(crate) fn operands(analysis: &Analysis, keeps_first: bool) -> Vec<Cut> {
    gathered(analysis, |node| {
        let is_choice = matches!(node.kind(), Kind::Binary(Operator::And | Operator::Or) | Kind::Conditional);
        let mut operands = is_choice.then(|| node.children())?;
        let kept = if keeps_first { operands.next() } else { operands.last() }?;
        Some(all_but(node.span(), kept.span()))
    })
}

/// Part of each long string, and of each long line of prose.
pub(crate) fn shortened(analysis: &Analysis, keep: Keep) -> Vec<Cut> {
    let (source, mut cuts) = (analysis.source(), Vec::new());
    let mut shorten = |start: usize, text: &str| {
        let kept = keep.of(text, LONG).map(|kept| Span::new(start + kept.start, start + kept.end));
        cuts.extend(kept.map(|kept| all_but(Span::new(start, start + text.len()), kept)));
    };
    analysis.root().walk(&mut |node| match node.kind() {
        Kind::String if node.text().starts_with('"') => {
            shorten(node.span().start as usize + 1, node.unquoted())
        }
        Kind::Template if node.text().starts_with('|') => {
            for line in lines_of(source, node.span()) {
                let end = line.end.min(node.span().end) as usize;
                let text = source[line.start.max(node.span().start + 1) as usize..end].trim_start();
                shorten(end - text.len(), text.trim_end());
            }
        }
        _ => {}
    });
    cuts
}

fn gathered(analysis: &Analysis, cut: impl Fn(Node) -> Option<Cut>) -> Vec<Cut> {
    let mut cuts = Vec::new();
    analysis.root().walk(&mut |node| cuts.extend(cut(node)));
    cuts
}

fn all_but(whole: Span, kept: Span) -> Cut {
    vec![whole.before().to(kept.before()), kept.after().to(whole.after())]
}

/// Each with its line break.
fn lines_of(source: &str, span: Span) -> impl Iterator<Item = Span> {
    let first = line_span(source, span.before());
    std::iter::successors(Some(first), move |line| {
        (line.end < span.end).then(|| line_span(source, line.after()))
    })
}
