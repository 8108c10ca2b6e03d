//! A line that is a space short joins the block outside its own, and the errors then turn up elsewhere.

use crate::{Analysis, Code, Diagnostic, Severity};
use tableread_syntax::{Edit, Fix, Kind, Node, Span, apply, indentation, line_span};

/// One error in place of all those in `analysis`, if aligning the lines nearest to the first mends them all.
pub(crate) fn cause(analysis: &Analysis) -> Option<Diagnostic> {
    let error = analysis.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error)?;
    let mut runs = Vec::new();
    analysis.root().walk(&mut |node| runs.extend(misaligned(node)));
    let (span, edits) = runs.into_iter().min_by_key(|(span, _)| span.start.abs_diff(error.span.start))?;
    let is_mended = Analysis::plain(apply(analysis.source(), &edits).into()).count(Severity::Error) == 0;
    let message = "This line is indented less than the lines that it belongs with.";
    let fix = Some(Fix::new("Align it with them", edits));
    is_mended.then(|| Diagnostic { fix, ..Diagnostic::new(Code::SyntaxError, span, message) })
}

/// The first line of `block` that is deeper than its siblings, and edits that put it and its like under the line before.
fn misaligned(block: Node) -> Option<(Span, Vec<Edit>)> {
    let indent = |line: Node| indentation(block.source(), line.span()).len();
    let level = indent(block.first_child().filter(|_| block.kind() == Kind::Block)?);
    let (owner, first) =
        block.children().zip(block.children().skip(1)).find(|(_, line)| indent(*line) > level)?;
    let wanted = indentation(block.source(), owner.lines().next()?.span());
    let alike = std::iter::successors(Some(first), |line| line.next_sibling());
    // Two statements may share a line, and only the first has an indentation.
    let starts_line = |line: &Node| {
        line_span(block.source(), line.span()).start + indent(*line) as u32 == line.span().start
    };
    let edits = alike.take_while(|line| indent(*line) == indent(first)).filter(starts_line).map(|line| {
        let start = line_span(block.source(), line.span()).start;
        Edit::new(Span { start, end: start + indent(line) as u32 }, wanted)
    });
    Some((first.head(), edits.collect()))
}
