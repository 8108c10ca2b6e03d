//! Checks what follows a key against the shape that the schema gives it.

use super::{Lowerer, Place};
use crate::program::{Content, Expr, ExprKind, Scalar, decimal};
use crate::report::one_of;
use crate::schema::{Fields, Shape, type_parameters};
use crate::{Code, edits};
use tableread_syntax::ast::Entry;
use tableread_syntax::{Edit, Fix, Kind, Node, Span, indentation, quote};

impl<'a> Lowerer<'a, '_> {
    pub(super) fn content(&mut self, entry: Entry<'a>, shape: Shape) -> Option<Content> {
        if !matches!(shape, Shape::Named(_)) {
            self.reject_name(entry);
        }
        Some(match shape {
            Shape::Named(_) if entry.name().is_none() => {
                let message = format!(
                    "Salesforce ignores this block: it needs a name, as in `{} name:`.",
                    entry.key_text()
                );
                self.report.add(Code::AnonymousNamedBlock, entry.title(), message);
                return None;
            }
            Shape::Named(_) if entry.key_text() == "modality" && entry.name()?.text() != "voice" => {
                let name = entry.name()?;
                let meant = self.report.closest(name.text(), ["voice"]);
                self.report.add(Code::UnknownVariant, name.span(), "The only modality is `voice`.").suggest(
                    name.span(),
                    meant,
                    "",
                );
                return None;
            }
            Shape::Block(_)
                if let Some(inline) =
                    entry.inline_value().filter(|value| value.kind() == Kind::Dictionary) =>
            {
                Content::Value(self.expression(inline))
            }
            Shape::Block(fields) | Shape::Named(fields) => {
                self.reject_inline_value(entry);
                Content::Block(self.settings(entry.node, fields))
            }
            Shape::Declarations(fields) => Content::Declarations(self.declarations(entry, fields)),
            Shape::Instructions if is_logic(entry) => Content::Logic(self.procedure(entry, Place::System)),
            Shape::Instructions => Content::Logic(self.system_text(entry)?),
            Shape::Items(fields) => Content::Items(
                self.item_blocks(entry, fields).into_iter().map(|item| self.settings(item, fields)).collect(),
            ),
            Shape::Type => self.described_type(entry)?,
            Shape::List | Shape::AnyOrList | Shape::Locales
                if entry.value().is_none() && entry.node.lines().next().is_some() =>
            {
                Content::Value(self.dashed_list(entry, shape))
            }
            _ => Content::Value(self.value(entry, shape)?),
        })
    }

    /// A value that fits on its key's line.
    pub(super) fn value(&mut self, entry: Entry<'a>, shape: Shape) -> Option<Expr> {
        let Some(node) = entry.value() else { return self.missing_value(entry, shape) };
        if let Some(below) = entry.node.lines().next().filter(|_| entry.inline_value().is_some()) {
            self.report_over_indented(entry, below);
        }
        let here = |kind| Some(Expr { span: node.span(), kind });
        let value = match (shape, node.kind()) {
            (_, Kind::Error) => return here(ExprKind::Broken),
            (Shape::Prose, Kind::Template) => self.prose(node),
            (Shape::Text | Shape::Choice(_), Kind::Template) => match self.prose(node) {
                text if text.as_str().is_some() => text,
                text => here(ExprKind::String(self.program.unfilled(&text).into()))?,
            },
            (
                Shape::Text
                | Shape::Prose
                | Shape::Quoted
                | Shape::QuotedOrNone
                | Shape::Choice(_)
                | Shape::Uri(_)
                | Shape::Locales,
                Kind::String,
            ) => here(ExprKind::String(self.str(node.string())))?,
            (Shape::Flag, Kind::String) if let Some(flag) = boolean(node.unquoted()) => {
                here(ExprKind::Boolean(flag))?
            }
            (Shape::Locales, Kind::List) => {
                here(ExprKind::List(node.children().map(|item| self.item(item, shape)).collect()))?
            }
            (Shape::Reference, Kind::Member) if self.program.is_flow() => {
                here(self.connection(node).unwrap_or(ExprKind::Broken))?
            }
            (Shape::Reference, Kind::Member) => {
                here(ExprKind::External(self.str(node.text().trim_start_matches('@'))))?
            }
            (Shape::Flag, Kind::True | Kind::False)
            | (Shape::QuotedOrNone, Kind::None)
            | (Shape::Number | Shape::Between(..), Kind::Number)
            | (Shape::List, Kind::List) => self.expression(node),
            (Shape::Any | Shape::AnyOrList, kind) if kind != Kind::Arrow => self.expression(node),
            _ => {
                self.report_mismatch(entry, node, shape);
                return here(ExprKind::Broken);
            }
        };
        self.check_constraint(entry, &value, shape);
        if matches!(shape, Shape::Prose) {
            self.check_quoted_text(entry);
        }
        Some(value)
    }

    #[cold]
    fn missing_value(&mut self, entry: Entry<'a>, shape: Shape) -> Option<Expr> {
        let key = entry.key_text();
        let mut below = entry.node.lines();
        match (below.next(), below.next()) {
            (Some(text), None)
                if text.kind() == Kind::Template && matches!(shape, Shape::Text | Shape::Prose) =>
            {
                let fix = Fix::new("Move the `|` up", self.lifted_text(entry, text));
                let message = format!(
                    "Some articles put the `|` under `{key}:`, but Salesforce wants it on the same line."
                );
                self.report.add(Code::TypeMismatch, text.head(), message).fix(fix);
            }
            _ if entry.node.is_broken() => {}
            _ => {
                self.report.add(
                    Code::MissingValue,
                    entry.title(),
                    format!("`{key}` needs {}.", expected(shape)),
                );
            }
        }
        self.names.note_strays(entry.node);
        Some(Expr { span: entry.title(), kind: ExprKind::Broken })
    }

    /// Turns `key:` with `| text` under it into `key: |` with `text` under it.
    fn lifted_text(&self, entry: Entry, text: Node) -> Vec<Edit> {
        let start = text.span().start as usize;
        let marker = text.text().len() - text.text()[1..].trim_start_matches(' ').len();
        let colon = entry.title().end as usize
            + self.source()[entry.title().end as usize..].find(':').unwrap_or(0)
            + 1;
        vec![
            Edit::new(Span::new(colon, colon), " |"),
            Edit::new(Span::new(start, start + marker), " ".repeat(marker)),
        ]
    }

    #[cold]
    fn report_over_indented(&mut self, entry: Entry<'a>, below: Node<'a>) {
        let (source, indent) = (self.source(), indentation(self.source(), entry.node.span()));
        let lines = below.span().to(entry.node.span());
        let fix = Fix::new(
            "Align it with the line above",
            vec![edits::replace_lines(source, lines, edits::reindented(source, lines, indent))],
        );
        let message =
            format!("This line is indented under `{}`, which already has its value.", entry.key_text());
        let diagnostic = self.report.add(Code::TypeMismatch, below.head(), message);
        match Entry::cast(below).map(Entry::key_text) {
            Some("instructions") => diagnostic.hint("Is the line `reasoning:` missing above it?"),
            key => diagnostic.fix(key.map(|_| fix)),
        };
        self.names.note_strays(entry.node);
    }

    #[cold]
    fn report_mismatch(&mut self, entry: Entry<'a>, node: Node, shape: Shape) {
        let message = format!("`{}` takes {}.", entry.key_text(), expected(shape));
        let diagnostic = self.report.add(Code::TypeMismatch, node.head(), message);
        let text = node.unquoted();
        let meant = match (shape, node.kind()) {
            (Shape::Flag, Kind::Word) => {
                boolean(text).map(|flag| if flag { "True" } else { "False" }.to_owned())
            }
            (Shape::Number | Shape::Between(..), Kind::String) if decimal(text).is_some() => {
                text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.').then(|| text.to_owned())
            }
            (Shape::Flag | Shape::Number | Shape::Between(..) | Shape::Reference | Shape::List, _) => None,
            (_, Kind::Word | Kind::Number | Kind::Date) => {
                diagnostic.hint("Some articles leave the quotes out, but Salesforce needs them.");
                Some(quote(text))
            }
            _ => None,
        };
        diagnostic.fix(meant.map(|meant| Fix::write(node.span(), &meant)));
    }

    fn check_constraint(&mut self, entry: Entry, value: &Expr, shape: Shape) {
        let key = entry.key_text();
        match (shape, &value.kind) {
            (Shape::Choice(choices), ExprKind::String(text)) if !choices.contains(&text.as_str()) => {
                let meant = self.report.closest(
                    text,
                    choices.iter().copied().take(if key == "visibility" { 2 } else { usize::MAX }),
                );
                let message = format!("`{key}` is one of {}.", one_of(choices.iter().copied()));
                self.report.add(Code::ConstraintEnum, value.span, message).suggest(
                    value.span,
                    meant.map(quote).as_deref(),
                    "",
                );
            }
            (Shape::Uri(wanted), ExprKind::String(text)) => {
                let fits = |(scheme, name): (&str, &str)| {
                    (scheme == wanted || wanted.is_empty() && tableread_syntax::is_name(scheme))
                        && !name.is_empty()
                        && !name.contains(char::is_whitespace)
                };
                if !text.split_once("://").is_some_and(fits) {
                    let scheme = if wanted.is_empty() { "agent" } else { wanted };
                    self.report.add(
                        Code::ConstraintPattern,
                        value.span,
                        format!("`{key}` has the form `\"{scheme}://Name\"`."),
                    );
                }
            }
            (Shape::Between(least, _), ExprKind::Number(number)) if *number < least => {
                self.report.add(Code::ConstraintMinimum, value.span, format!("`{key}` is at least {least}."));
            }
            (Shape::Between(_, most), ExprKind::Number(number)) if *number > most => {
                self.report.add(Code::ConstraintMaximum, value.span, format!("`{key}` is at most {most}."));
            }
            _ => {}
        }
    }

    fn dashed_list(&mut self, entry: Entry<'a>, shape: Shape) -> Expr {
        let mut items = Vec::new();
        for line in entry.node.lines() {
            match line.first_child() {
                Some(value) if line.kind() == Kind::Item && value.kind() != Kind::Block => {
                    items.push(self.item(value, shape))
                }
                _ if line.is_broken() => {}
                _ => {
                    let message = format!(
                        "`{}` is a list of plain values, each on a line that starts with `- `.",
                        entry.key_text()
                    );
                    self.report.add(Code::InvalidSequenceElement, line.head(), message);
                }
            }
        }
        Expr { span: entry.node.span(), kind: ExprKind::List(items) }
    }

    fn item(&mut self, node: Node<'a>, shape: Shape) -> Expr {
        match (shape, node.kind()) {
            (Shape::Locales, Kind::Word | Kind::String) => {
                Expr { span: node.span(), kind: ExprKind::String(self.str(node.string())) }
            }
            (Shape::Locales, _) => {
                self.report.add(
                    Code::TypeMismatch,
                    node.span(),
                    "A locale is a word such as `fr` or `pt_BR`.",
                );
                Expr { span: node.span(), kind: ExprKind::Broken }
            }
            _ => self.expression(node),
        }
    }

    pub(super) fn item_blocks(&mut self, entry: Entry<'a>, fields: Fields) -> Vec<Node<'a>> {
        self.reject_inline_value(entry);
        let mut items = Vec::new();
        for line in entry.node.lines() {
            if line.kind() == Kind::Item && line.child(Kind::Block).is_some() {
                items.push(line);
            } else if !line.is_broken() {
                let message =
                    format!("Each item of `{}` starts with `- {}:`.", entry.key_text(), fields[0].key);
                self.report.add(Code::InvalidSequenceElement, line.head(), message);
            }
        }
        items
    }

    fn described_type(&mut self, entry: Entry<'a>) -> Option<Content> {
        let Some(name) = entry.inline_value() else {
            let message = format!(
                "`{}` needs the name of a type on its own line, as in `{0}: string`.",
                entry.key_text()
            );
            self.report.add(Code::MissingTypeKeyword, entry.title(), message);
            return None;
        };
        if name.text() != "list" && Scalar::named(name.text()).is_none() {
            self.report_unknown_type(name);
            return None;
        }
        let parameters = type_parameters(name.text());
        if let Some(first) = entry.node.lines().next().filter(|_| parameters.is_empty()) {
            self.report.add(
                Code::UnexpectedTypeParameters,
                first.head(),
                format!("`{}` takes no parameters.", name.text()),
            );
            return None;
        }
        Some(Content::Type(self.str(name.text()), self.settings(entry.node, parameters)))
    }
}

/// Whether the entry holds statements rather than one text.
fn is_logic(entry: Entry) -> bool {
    entry.value().map_or(entry.node.lines().next().is_some(), |value| value.kind() == Kind::Arrow)
}

fn boolean(text: &str) -> Option<bool> {
    text.to_ascii_lowercase().parse().ok()
}

fn expected(shape: Shape) -> &'static str {
    match shape {
        Shape::Flag => "`True` or `False`",
        Shape::Number | Shape::Between(..) => "a number",
        Shape::Reference => "a reference that starts with `@`",
        Shape::List | Shape::Locales => "a list",
        Shape::Text | Shape::Prose => "text, in double quotes or after `|`",
        Shape::QuotedOrNone => "text in double quotes, or `None`",
        Shape::Any | Shape::AnyOrList => "a value",
        _ => "text in double quotes",
    }
}
