//! Marks that web pages, chats, word processors and articles leave in pasted scripts.
//!
//! Each is read as its author meant it, so that it causes one error and no others.

use super::layout::Content;
use super::{Children, NodeId, Parser};
use crate::lexer::{Lex, has_width, odd_space};
use crate::text::{line_end, line_start, next_line};
use crate::{Edit, Fault, Fix, Kind, Role, Span, SyntaxError, indentation, line_span, quote};

impl Parser<'_> {
    #[cold]
    pub(super) fn note_odd_spaces(&mut self, start: usize, end: usize) {
        let noted = self.odd_spaces.last().map_or(0, |last| last.end as usize);
        for offset in start.max(noted)..end {
            if let Some(space) = odd_space(self.source, offset) {
                self.odd_spaces.push(Span::new(offset, offset + space.len_utf8()));
            }
        }
    }

    /// One error for all the odd spaces of the file, and one for all its fences.
    pub(super) fn report_pasted_marks(&mut self) {
        if let Some(&first) = self.odd_spaces.first() {
            let is_wide = |span: Span| odd_space(self.source, span.start as usize).is_some_and(has_width);
            let edits =
                self.odd_spaces.iter().map(|&span| Edit::new(span, if is_wide(span) { " " } else { "" }));
            let kind = if is_wide(first) { "no-break spaces" } else { "invisible characters" };
            let message = format!(
                "This script has {kind} ({} in all), as text copied from a web page often does. \
                 Salesforce accepts only ordinary spaces and tabs.",
                self.odd_spaces.len()
            );
            self.file_error(first, message, Fix::new("Use ordinary spaces", edits.collect()));
        }
        self.report_colour_codes();
        if let Some(&first) = self.fences.first() {
            let edits = self.fences.iter().map(|&fence| Edit::new(line_span(self.source, fence), ""));
            let message = "This is a Markdown code fence, not part of the script.".to_owned();
            self.file_error(first, message, Fix::new("Remove the fence", edits.collect()));
        }
    }

    /// Text copied from a terminal's log. The codes are the cause of whatever else could not be read.
    fn report_colour_codes(&mut self) {
        let code = |start: usize| {
            let rest = self.source[start + 1..].strip_prefix('[')?;
            let after = rest
                .trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == ';')
                .strip_prefix('m')?;
            Some(Edit::new(Span::new(start, self.source.len() - after.len()), ""))
        };
        let edits: Vec<_> = memchr::memchr_iter(0x1b, self.source.as_bytes()).filter_map(code).collect();
        // Inside a string or prose they are only text.
        let is_code = |span: &Span| {
            self.tree
                .tokens_from(span.start)
                .next()
                .is_some_and(|(role, _)| !matches!(role, Role::String | Role::Prose | Role::Comment))
        };
        if let Some(first) = edits.iter().map(|edit| edit.span).find(is_code) {
            let message = "This script has a terminal's colour codes in it.".to_owned();
            self.tree.errors.clear();
            self.file_error(first, message, Fix::new("Remove the colour codes", edits));
        }
    }

    /// An error that leaves its line whole.
    pub(super) fn file_error(&mut self, span: Span, message: String, fix: Fix) {
        self.tree.errors.push(SyntaxError { fault: Fault::Unexpected, span, message, fix: Some(fix) });
    }

    /// The first line is indented, as in a snippet cut out of a longer text.
    pub(super) fn indented_file(&self) -> SyntaxError {
        let message = "A top-level block starts at the left margin.".to_owned();
        SyntaxError {
            fault: Fault::Unexpected,
            span: self.next.span(),
            message,
            fix: Some(Fix::new("Remove the indentation", self.outdent(""))),
        }
    }

    /// The next line is indented under one, at `previous`, that takes no block.
    pub(super) fn over_indented(&mut self, previous: usize) {
        if std::mem::replace(&mut self.over_indent, self.indent) == self.indent {
            return;
        }
        let (wanted, span) = (indentation(self.source, Span::new(previous, previous)), self.next.span());
        if wanted == indentation(self.source, span) {
            return self.reject(span, "This line is not indented like the first line of its block.", None);
        }
        let message = "This line is indented further than the one above, which takes no lines under it.";
        self.file_error(
            span,
            message.to_owned(),
            Fix::new("Align it with the line above", self.outdent(wanted)),
        );
    }

    /// Edits that give the next line the indentation `wanted`, and move the lines with it alike.
    fn outdent(&self, wanted: &str) -> Vec<Edit> {
        let bytes = self.source.as_bytes();
        let present = indentation(self.source, self.next.span());
        let mut edits = Vec::new();
        let mut start = line_start(self.source, self.next.start);
        while start < bytes.len() {
            let end = line_end(bytes, start);
            let line = &self.source[start..end];
            if line.starts_with(present) {
                edits.push(Edit::new(Span::new(start, start + present.len()), wanted));
            } else if !line.trim().is_empty() {
                break;
            }
            start = next_line(bytes, end);
        }
        edits
    }

    /// Inside parentheses, steps over a line break next to an operator, which Salesforce rejects.
    pub(super) fn join_broken_expression(&mut self, needs_operator: bool) {
        if self.groups == 0 || !self.at(Lex::LineEnd) {
            return;
        }
        let (gap, rest) = (self.last_end, self.source[self.next.start..].trim_start());
        let is_operator = ["and ", "or ", "+", "=="].iter().any(|operator| rest.starts_with(operator));
        let is_bare_break = !self.source[self.next.start..].starts_with('#') && !rest.starts_with('#');
        self.skip_line_breaks(|_, is_deeper| is_deeper && is_bare_break && (is_operator || !needs_operator));
        if !self.at(Lex::LineEnd) {
            let fix = Fix::new("Join the lines", vec![Edit::new(Span::new(gap, self.next.start), " ")]);
            self.reject(
                Span::new(gap, gap),
                "Salesforce does not allow a line break here, even inside parentheses.",
                Some(fix),
            );
        }
    }

    /// A string in curly or single quotes, if one starts here.
    pub(super) fn misquoted(&mut self) -> Option<NodeId> {
        let (closers, message): (&[char], _) = match self.text(self.next) {
            "“" | "”" | "„" => {
                (&['”', '“', '"'], "These are curly quotes. A string needs straight ones: \".")
            }
            "‘" | "’" => (&['’'], "These are curly quotes. A string needs straight double ones: \"."),
            "'" => (&['\''], "A string needs double quotes, not single ones."),
            _ => return None,
        };
        let start = self.next.start;
        let rest = &self.source[self.next.end..self.line_end()];
        // An apostrophe inside a word closes nothing.
        let (length, closer) = rest
            .match_indices(closers)
            .find(|(index, closer)| !rest[index + closer.len()..].starts_with(char::is_alphanumeric))?;
        let span = self.take(Role::String, self.next.end + length + closer.len());
        let fix = Fix::new("Use straight double quotes", vec![Edit::new(span, quote(&rest[..length]))]);
        self.reject(span, message, Some(fix));
        Some(self.node(Kind::Error, start, Children::NONE))
    }

    /// An open string, if its closing quote ends one of the next lines and nothing else could be meant.
    pub(super) fn wrapped_string(&mut self) -> Option<NodeId> {
        const MOST_LINES: usize = 30;
        let (start, bytes) = (self.next.start, self.source.as_bytes());
        let ends = std::iter::successors(Some(self.next.end), |&end| {
            (end < bytes.len()).then(|| line_end(bytes, next_line(bytes, end)))
        });
        let end = ends
            .skip(1)
            .take(MOST_LINES)
            .find(|&end| self.source[line_start(self.source, end)..end].contains('"'))?;
        let text = self.source[start + 1..end]
            .trim_end()
            .strip_suffix('"')
            .filter(|text| !text.contains(['"', '\\']))?;
        // Two lines that each lack a quote are two mistakes.
        if text.lines().skip(1).any(|line| {
            line.trim_start()
                .split_once(':')
                .is_some_and(|(key, _)| crate::is_name(key) && key.starts_with(char::is_lowercase))
        }) {
            return None;
        }
        let joined = quote(&text.lines().map(str::trim).collect::<Vec<_>>().join("\n"));
        let span = self.take(Role::String, start + text.len() + 2);
        let message =
            "A string ends on its line. Join the lines, or write the text after `|`, without quotes."
                .to_owned();
        self.error(
            Fault::Missing,
            span,
            message,
            Some(Fix::new("Join the lines with `\\n`", vec![Edit::new(span, joined)])),
        );
        Some(self.node(Kind::Error, start, Children::NONE))
    }

    /// `-> run …`: articles mark each line of logic with an arrow.
    pub(super) fn arrow_before_line(&mut self, content: Content) -> NodeId {
        let arrow = self.next.span();
        while self.at(Lex::Arrow) {
            self.bump(Role::Invalid);
        }
        let fix = Fix::new(
            "Remove the arrow",
            vec![Edit::new(Span::new(arrow.start as usize, self.next.start), "")],
        );
        let message = "Some articles start lines of logic with `->`, but Salesforce rejects that. \
                       The arrow only follows a key, as in `instructions: ->`.";
        self.reject(arrow, message, Some(fix));
        self.line(content)
    }

    /// `key: >`, YAML's other sign for a block of text.
    pub(super) fn folded_text(&mut self, start: usize, parts: Children) -> NodeId {
        let rest = &self.source[self.next.start..];
        self.next.end = self.next.start + rest.len() - rest.trim_start_matches(['>', '-']).len();
        let sign = self.next.span();
        self.reject(sign, "A block of text starts with `|`, not `>`.", Some(Fix::write(sign, "|")));
        self.ending_in_template(Kind::Entry, start, parts)
    }
}
