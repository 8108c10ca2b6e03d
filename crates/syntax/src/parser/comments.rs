//! Comments in the few places where Salesforce's parser trips over them.

use super::Parser;
use crate::lexer::Lex;
use crate::{Edit, Fix, Kind, Span, indentation, line_span};

/// A line that holds only a comment.
#[derive(Clone, Copy)]
pub(super) struct Comment {
    pub indent: usize,
    pub span: Span,
}

impl Parser<'_> {
    /// The first comment above a block's first line must be aligned with it, or with the line that opens the block.
    pub(super) fn check_comment_above_block(&mut self, opener: Kind) {
        let Some(comment) = self.comments.first().filter(|comment| Some(comment.indent) != self.indent)
        else {
            return;
        };
        if comment.indent > self.block_indent || comment.indent == self.block_indent && opener == Kind::Run {
            let (span, wanted) = (comment.span, indentation(self.source, self.next.span()));
            let fix = Fix::new(
                "Align the comment",
                vec![Edit::new(line_span(self.source, span).before().to(span.before()), wanted)],
            );
            self.file_error(
                span,
                "Salesforce rejects this comment unless it is indented like the line below it.".into(),
                fix,
            );
        }
    }

    /// The next line is an `else`, which a comment at its own level would cut off from its `if`.
    pub(super) fn check_comments_above_else(&mut self) {
        let outer: Vec<Span> = self
            .comments
            .iter()
            .filter(|comment| comment.indent <= self.block_indent)
            .map(|comment| comment.span)
            .collect();
        let Some(&first) = outer.first() else { return };
        let (end, indent) = (self.line_end(), self.indent_below(self.next.span()));
        let moved: String =
            outer.iter().map(|span| format!("\n{indent}{}", &self.source[span.range()])).collect();
        let removals = outer.iter().map(|&span| Edit::new(line_span(self.source, span), ""));
        let fix = Fix::new(
            "Move the comment under the `else`",
            removals.chain([Edit::new(Span::new(end, end), moved)]).collect(),
        );
        self.file_error(
            first,
            "Salesforce rejects a comment that stands between an `if` and its `else`.".into(),
            fix,
        );
    }

    /// The line of a `run`, which starts at `run`, ends here.
    pub(super) fn check_comment_after_run(&mut self, run: Span) {
        if self.at(Lex::LineEnd) && self.source[self.next.start..].starts_with('#') && self.has_block() {
            let comment = Span::new(self.next.start, self.line_end());
            let above = format!("{}\n{}", &self.source[comment.range()], indentation(self.source, run));
            let edits = vec![
                Edit::new(run.before(), above),
                Edit::new(Span::new(self.last_end, comment.end as usize), ""),
            ];
            let message = "Salesforce rejects a comment at the end of a `run` that has lines under it.";
            self.file_error(comment, message.into(), Fix::new("Move the comment above the `run`", edits));
        }
    }
}
