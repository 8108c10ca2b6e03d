//! Prose and quoted strings, and the ways in which a reference in them goes wrong (R6, R7, R33).

use super::{Lowerer, Place};
use crate::program::{BlockId, Expr, ExprKind, Part, Scalar, Statement, StatementKind};
use crate::schema::Shape;
use crate::{Code, edits};
use tableread_syntax::ast::{Entry, Piece, Reference, pieces};
use tableread_syntax::{Edit, Fix, Kind, Node, Span, indentation};

const VARIABLES: &str = "@variables.";

impl<'a> Lowerer<'a, '_> {
    pub(super) fn prose(&mut self, template: Node<'a>) -> Expr {
        let mut first = None;
        let mut parts = Vec::new();
        pieces(template, |piece| {
            let part = match piece {
                Piece::Text(text) => Part::Text(self.str(text)),
                Piece::Hole(hole) => Part::Hole(self.hole(hole)),
            };
            // Most prose is one text, which needs no list.
            match (first.take(), part) {
                (None, Part::Text(text)) if parts.is_empty() => first = Some(text),
                (first, part) => parts.extend(first.map(Part::Text).into_iter().chain([part])),
            }
        });
        if self.scope.place != Place::Setting {
            self.check_prose(template);
        }
        let kind = if parts.is_empty() {
            ExprKind::String(first.unwrap_or_default())
        } else {
            ExprKind::Template(parts)
        };
        Expr { span: template.span(), kind }
    }

    fn hole(&mut self, hole: Node<'a>) -> Expr {
        let Some(inner) = hole.first_child() else {
            return Expr { span: hole.span(), kind: ExprKind::Broken };
        };
        match Reference::cast(inner) {
            Some(reference) if reference.namespace != "system_variables" => {
                Expr { span: inner.span(), kind: self.reference(reference, true).unwrap_or(ExprKind::Broken) }
            }
            _ => self.at(Place::Instructions, |lowerer| lowerer.expression(inner)),
        }
    }

    /// Looks between the holes for what was meant to be one.
    fn check_prose(&mut self, template: Node<'a>) {
        let mut start = template.span().start as usize;
        for hole in template.children().map(Node::span).chain([template.span().after()]) {
            let text = &self.source()[start..hole.start as usize];
            for offset in memchr::memchr2_iter(b'@', b'{', text.as_bytes()) {
                if text[offset..].starts_with("{{") && !text[..offset].ends_with('{') {
                    self.check_double_braces(text, offset, start);
                } else if let Some(name) = variable_at(&text[offset..]) {
                    self.check_bare_variable(text, offset..offset + VARIABLES.len() + name.len(), start);
                    self.variable(name);
                }
            }
            start = hole.end as usize;
        }
    }

    fn check_double_braces(&mut self, text: &str, offset: usize, base: usize) {
        let inside = &text[offset + 2..];
        let length = inside.find(['{', '}', '\n']).unwrap_or(0);
        if !inside[length..].starts_with("}}") {
            return;
        }
        let span = Span::new(base + offset, base + offset + length + 4);
        let name = inside[..length].trim().trim_start_matches(['!', '@']).trim_start_matches("variables.");
        let fix = self.variable(name).map(|_| Fix::write(span, &format!("{{!{VARIABLES}{name}}}")));
        let message = "Salesforce passes `{{…}}` on to its own templates, which may blank it out. A value is inserted with `{!…}`.";
        self.report.add(Code::DoubleBraces, span, message).fix(fix);
    }

    fn check_bare_variable(&mut self, text: &str, reference: std::ops::Range<usize>, base: usize) {
        let (before, written, after) =
            (&text[..reference.start], &text[reference.clone()], &text[reference.end..]);
        if before.ends_with("{{") {
            return;
        }
        let braces = usize::from(before.ends_with('{') && after.starts_with('}'));
        let span = Span::new(base + reference.start - braces, base + reference.end + braces);
        let message = format!(
            "The model sees these letters, not the value. To insert the value, write `{{!{written}}}`."
        );
        // Without braces the author may well mean the name, as in "store it in @variables.x".
        let is_meant = braces == 1 && self.names.variables.contains_key(&written[VARIABLES.len()..]);
        self.report
            .add(Code::InstructionTemplateSyntax, span, message)
            .fix(is_meant.then(|| Fix::write(span, &format!("{{!{written}}}"))));
    }

    /// A quoted string in an expression. Salesforce rewrites variables in it, rather than filling them in.
    pub(super) fn string(&mut self, node: Node<'a>) -> ExprKind {
        let text = node.string();
        if self.program.is_flow() {
            if text.contains("{!") {
                let message = "A quoted string keeps these braces as they are. Join the parts with `+`.";
                self.report.add(Code::InterpolationInCallArg, node.span(), message);
            }
            return ExprKind::String(self.str(text));
        }
        if self.scope.place == Place::Setting || !text.contains(VARIABLES) {
            return ExprKind::String(self.str(text));
        }
        let mut rewritten = String::new();
        for (index, piece) in text.split(VARIABLES).enumerate() {
            let variable = self.variable(name_at(piece)).filter(|_| index > 0);
            let is_linked = variable.is_some_and(|variable| self.program[variable].is_linked());
            rewritten += if index == 0 {
                ""
            } else if is_linked {
                "variables."
            } else {
                "state."
            };
            rewritten += piece;
        }
        let message = "A quoted string is not filled in: the deployed agent passes on the variable's name, not its value. Join the parts with `+`.";
        let fix = self
            .joined(node.unquoted())
            .map(|sum| Fix::new("Join the parts with `+`", vec![Edit::new(node.span(), sum)]));
        self.report.add(Code::QuotedInterpolation, node.span(), message).fix(fix);
        ExprKind::String(rewritten.into())
    }

    /// `a {!@variables.b}` as `"a " + @variables.b`, if every variable in it is a string.
    fn joined(&self, text: &str) -> Option<String> {
        let mut terms = Vec::new();
        for (index, piece) in text.split("{!").enumerate() {
            let (reference, literal) = if index == 0 { ("", piece) } else { piece.split_once('}')? };
            if index > 0 {
                let variable = self.names.variables.get(reference.trim().strip_prefix(VARIABLES)?)?;
                self.program[*variable].ty.filter(|ty| ty.is(Scalar::String))?;
                terms.push(reference.trim().to_owned());
            }
            if literal.contains(VARIABLES) || literal.ends_with('\\') {
                return None;
            }
            terms.extend((!literal.is_empty()).then(|| format!("\"{literal}\"")));
        }
        Some(terms.join(" + "))
    }

    /// System instructions that are one text.
    pub(super) fn system_text(&mut self, entry: Entry<'a>) -> Option<BlockId> {
        let text = self.at(Place::System, |lowerer| lowerer.value(entry, Shape::Prose))?;
        let is_empty = text.as_str() == Some("");
        let statement = Statement { span: entry.node.span(), kind: StatementKind::Prompt(text) };
        Some(self.block(if is_empty { Vec::new() } else { vec![statement] }))
    }

    /// Warns of holes in a quoted string, where they stay as typed.
    pub(super) fn check_quoted_text(&mut self, entry: Entry<'a>) {
        let Some(string) = entry.inline_value().filter(|value| value.kind() == Kind::String) else { return };
        let Some(hole) = string.text().find("{!@") else { return };
        let text = string.string();
        let mut variables = Vec::new();
        let mut are_known = true;
        for piece in text.split("{!").skip(1) {
            let variable = piece
                .split_once('}')
                .and_then(|(reference, _)| self.variable(reference.strip_prefix(VARIABLES)?));
            are_known &= variable.is_some();
            variables.extend(variable);
        }
        let source = self.source();
        let indent = [indentation(source, entry.node.span()), edits::indent_unit(source)].concat();
        let lines: Vec<_> = text
            .lines()
            .map(|line| if line.is_empty() { String::new() } else { format!("{indent}{line}") })
            .collect();
        let prose = if lines.len() == 1 { format!("| {text}") } else { format!("|\n{}", lines.join("\n")) };
        let mut changes = vec![Edit::new(string.span(), prose)];
        variables.sort_by_cached_key(|variable| variable.0 as u64);
        variables.dedup();
        let is_message = matches!(entry.key_text(), "welcome" | "error");
        // A message may read only what the host supplies, so the fix opens those variables to the host.
        let closed: Vec<_> = variables
            .iter()
            .map(|&id| &self.program[id])
            .filter(|variable| is_message && !variable.is_context())
            .collect();
        changes.extend(closed.iter().map(|variable| edits::make_external(source, variable)));
        let title = if closed.is_empty() {
            "Write it after `|`"
        } else {
            "Write it after `|`, and make its variables external"
        };
        let ends_line =
            source[string.span().end as usize..].lines().next().is_none_or(|rest| rest.trim().is_empty());
        let start = string.span().start as usize + hole;
        let span = Span::new(start, start + string.text()[hole..].find('}').map_or(2, |close| close + 1));
        let message =
            "A quoted string keeps these braces as they are. Only text after `|` has its values filled in.";
        self.report
            .add(Code::QuotedInterpolation, span, message)
            .fix((are_known && ends_line).then(|| Fix::new(title, changes)));
    }
}

fn name_at(text: &str) -> &str {
    &text[..text.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').unwrap_or(text.len())]
}

fn variable_at(text: &str) -> Option<&str> {
    text.strip_prefix(VARIABLES).map(name_at).filter(|name| !name.is_empty())
}
