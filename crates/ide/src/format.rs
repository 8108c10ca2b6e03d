//! Formats a script: four spaces a level, one space between words, and a blank line between top-level blocks.
//!
//! Only white space changes, and prose keeps the text that the model reads.

use tableread_language::{Analysis, Code, Diagnostic};
use tableread_syntax::ast::{Piece, pieces};
use tableread_syntax::{Kind, Node, Operator, Role, Span, indentation, line_break};

const INDENT: usize = 4;

/// The formatted script. Where the text does not parse cleanly, its layout cannot be trusted, and that is the error.
pub fn format(analysis: &Analysis) -> Result<String, &Diagnostic> {
    let is_syntax = |diagnostic: &&Diagnostic| {
        matches!(diagnostic.code, Code::SyntaxError | Code::MissingToken | Code::LimitExceeded)
    };
    // One diagnostic can stand for all others, as that of a flow with no header does.
    let standing_in = analysis.diagnostics.first().filter(|_| !analysis.tree.errors.is_empty());
    if let Some(fault) = analysis.diagnostics.iter().find(is_syntax).or(standing_in) {
        return Err(fault);
    }
    let source = analysis.source();
    let mut formatter =
        Formatter { analysis, out: String::with_capacity(source.len()), done: 0, last_column: 0 };
    formatter.block(analysis.root(), 0, false);
    formatter.gap(source.len() as u32, 0, false);
    let mark = if source.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let text = formatter.out.trim_matches('\n');
    Ok([mark, text, if text.is_empty() { "" } else { "\n" }].concat().replace('\n', line_break(source)))
}

struct Formatter<'a> {
    analysis: &'a Analysis,
    /// Each line is begun with its line break.
    out: String,
    /// The source is written up to here.
    done: u32,
    /// Where the last line of code starts.
    last_column: usize,
}

impl Formatter<'_> {
    /// `is_inline` says that the first line follows the dash of a list item.
    fn block(&mut self, block: Node, column: usize, is_inline: bool) {
        for (index, line) in block.lines().enumerate() {
            if line.kind() == Kind::If {
                line.children()
                    .enumerate()
                    .for_each(|(nth, branch)| self.line(branch, column, index + nth == 0, false));
            } else {
                self.line(line, column, index == 0, is_inline && index == 0);
            }
        }
    }

    fn line(&mut self, line: Node, column: usize, is_first: bool, is_inline: bool) {
        let is_else = line.kind() == Kind::Branch && line.text().starts_with("else");
        if is_inline {
            self.out.push(' ');
        } else {
            // Salesforce rejects a comment at the level of an `else`, so it stays in the branch above.
            let is_apart = self.gap(
                line.span().start,
                if is_else { column + INDENT } else { column },
                column == 0 && !is_first,
            );
            self.start_line(column, is_apart && (!is_first || column == 0));
        }
        self.last_column = column;
        let block = line.child(Kind::Block);
        let prose = [line]
            .into_iter()
            .chain(line.children())
            .find(|part| part.kind() == Kind::Template && part.text().starts_with('|'));
        let end = prose.or(block).map_or(line.span().end, |rest| rest.span().start);
        self.code(line, Span { start: line.span().start, end }, column);
        match (prose, block) {
            (Some(prose), _) => self.prose(prose, column),
            (_, Some(block)) if block.first_child().is_none() => {
                self.gap(block.span().start, column + INDENT, false);
                self.start_line(column + INDENT, false);
                self.code(block, block.span(), column);
            }
            (_, Some(block)) => {
                let is_inline = line.kind() == Kind::Item
                    && !self.text(Span { start: self.done, end: block.span().start }).contains(['\n', '\r']);
                self.block(block, column + if is_inline { "- ".len() } else { INDENT }, is_inline);
            }
            (None, None) => {}
        }
    }

    fn text(&self, span: Span) -> &str {
        self.analysis.program.text(span)
    }

    fn start_line(&mut self, column: usize, is_apart: bool) {
        self.out.push_str(if is_apart { "\n\n" } else { "\n" });
        self.out.extend(std::iter::repeat_n(' ', column));
    }

    /// Writes the comments before `end`, and says whether a blank line should come next.
    fn gap(&mut self, end: u32, column: usize, mut needs_blank: bool) -> bool {
        let analysis = self.analysis;
        let breaks = |start: u32, end: u32| analysis.lines().line(end) - analysis.lines().line(start);
        let comments = analysis
            .tree
            .tokens_from(self.done)
            .take_while(|(_, span)| span.start < end)
            .filter(|(role, _)| *role == Role::Comment);
        for (_, comment) in comments {
            let breaks = breaks(self.done, comment.start);
            if breaks == 0 && !self.out.is_empty() {
                self.out.push_str("  ");
            } else {
                // An indented comment above a top-level block is the last line of the block before.
                let is_trailing = column == 0 && !indentation(analysis.source(), comment).is_empty();
                let column = if is_trailing { self.last_column } else { column };
                let opens_block = !is_trailing && std::mem::take(&mut needs_blank);
                self.start_line(column, opens_block || breaks > 1);
            }
            self.out.push_str(analysis.program.text(comment).trim_end());
            self.done = comment.end;
        }
        needs_blank || breaks(self.done, end) > 1
    }

    /// Writes the tokens of `span`, which is part of `line`.
    fn code(&mut self, line: Node, span: Span, column: usize) {
        let analysis = self.analysis;
        let mut tight = Vec::new();
        line.children()
            .filter(|part| part.kind() != Kind::Block)
            .for_each(|part| part.walk(&mut |node| tight_places(node, &mut tight)));
        tight.sort_by_cached_key(|&place| u64::from(place));
        let mut previous: Option<&str> = None;
        self.done = span.start;
        let tokens = analysis.tree.tokens_from(span.start).take_while(|(_, token)| token.start < span.end);
        for (role, token) in tokens.filter(|(role, _)| !matches!(role, Role::Space | Role::Comment)) {
            let (text, space) = (
                analysis.program.text(token),
                analysis.program.text(Span { start: self.done, end: token.start }),
            );
            if space.contains(['\n', '\r']) && !space.contains('\\') {
                self.start_line(
                    if matches!(text, ")" | "]" | "}") { column } else { column + INDENT },
                    false,
                );
            } else if let Some(previous) = previous
                && !matches!(previous, "(" | "[" | "{" | "." | "@")
                && !matches!(text, ")" | "]" | "}" | "." | "," | ":")
                && tight.binary_search(&self.done).is_err()
            {
                self.out.push(' ');
            }
            self.out.push_str(if role == Role::Keyword && text.starts_with("is") && text.ends_with("not") {
                "is not"
            } else {
                text
            });
            (previous, self.done) = (Some(text), token.end);
        }
    }

    /// Text that starts beside its `|` stays there, and its other lines align with it.
    fn prose(&mut self, template: Node, column: usize) {
        let mut text = String::new();
        pieces(template, |piece| match piece {
            Piece::Text(words) => text.push_str(&words),
            Piece::Hole(hole) => text.push_str(hole.text()),
        });
        let line_start = self.out.rfind('\n').map_or(0, |at| at + 1);
        let starts_line = self.out[line_start..].trim().is_empty();
        self.out.push_str(if starts_line { "|" } else { " |" });
        let is_bare = template.text()[1..].trim_start_matches([' ', '\t']).starts_with(['\n', '\r']);
        let margin = if is_bare { column + INDENT } else { self.out[line_start..].chars().count() + 1 };
        for (index, line) in text.split('\n').enumerate() {
            match index {
                0 if !is_bare => self.out.extend([if line.is_empty() { "" } else { " " }, line]),
                _ if line.is_empty() => self.out.push('\n'),
                _ => {
                    self.start_line(margin, false);
                    self.out.push_str(line);
                }
            }
        }
        self.done = template.span().end;
    }
}

/// Adds the offsets in `node` after which no space goes.
fn tight_places(node: Node, places: &mut Vec<u32>) {
    let span = node.span();
    match node.kind() {
        Kind::Call | Kind::Index => places.extend(node.first_child().map(|object| object.span().end)),
        Kind::Unary(operator) if operator != Operator::Not => places.push(span.start + 1),
        Kind::Slice => {
            let object_end = node.first_child().map_or(span.start, |object| object.span().end);
            let colons = node.source()[object_end as usize..span.end as usize]
                .match_indices(':')
                .map(|(at, _)| object_end + at as u32 + 1);
            places.extend(colons.chain([object_end]));
        }
        // The quoted text of `say` is several tokens, and is written as it is.
        Kind::Template => places.extend(span.start + 1..span.end),
        _ => {}
    }
}
