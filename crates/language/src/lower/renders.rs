//! `when @connection.name` and its `render`: a tool's result in a fixed format.

use super::{Lowerer, Outputs, Place};
use crate::Code;
use crate::program::{Binding, Render};
use tableread_syntax::ast::{Entry, Reference};
use tableread_syntax::{Kind, Node};

/// The format that every connection has.
pub(crate) const BUILT_IN_FORMAT: &str = "json";

impl<'a> Lowerer<'a, '_> {
    pub(super) fn render(&mut self, when: Node<'a>, is_action: bool, earlier: &[Render]) -> Option<Render> {
        let subject = when.first_child()?;
        let Some(connection) =
            Reference::cast(subject).filter(|reference| reference.namespace == "connection")
        else {
            self.report.add(
                Code::WhenNonConnectionRef,
                subject.span(),
                "`when` names a connection, as in `when @connection.messaging`.",
            );
            return None;
        };
        let name = connection.name.text();
        if !is_action {
            self.report.add(
                Code::WhenNonActionBinding,
                when.head(),
                "Only the result of an `@actions` call can be rendered.",
            );
        } else if self.scope.outputs == Outputs::Detached {
            self.report.add(
                Code::NonBlockingOutputUnavailable,
                when.head(),
                "A `fire_and_forget` action has no result to render.",
            );
        } else if earlier.iter().any(|render| render.connection == name) {
            self.report.add(
                Code::RenderRuleDuplicateConnection,
                when.head(),
                format!("This action already has a `when` for `{name}`."),
            );
        }
        let names = |block: &Entry<'a>| block.name().map(Node::text);
        let Some(block) = self.names.connections.iter().copied().rfind(|block| names(block) == Some(name))
        else {
            return self.undefined(connection, 0, "There is no connection", |lowerer| {
                lowerer.names.connections.iter().filter_map(names).collect()
            });
        };
        self.resolved(connection.name, block.own_name().span());
        let rule = self.only_render(when)?;
        let format = self.rendered_format(rule, block)?;
        let mut render = Render {
            span: when.span(),
            connection: self.str(name),
            format: self.str(format),
            inputs: Vec::new(),
            ends_turn: false,
        };
        self.within(
            super::Scope { place: Place::Render, connection: Some(block), ..self.scope },
            |lowerer| {
                lowerer.render_lines(rule, &mut render.inputs, &mut render.ends_turn);
            },
        );
        let inputs = block
            .node
            .field("response_formats")
            .and_then(|formats| formats.node.field(format)?.node.field("inputs"));
        for key in rule.node.lines().flat_map(Node::children).filter_map(|binding| binding.child(Kind::Key)) {
            if let Some(input) = inputs.and_then(|inputs| inputs.node.field(key.unquoted())) {
                self.resolved(key, input.key.span());
            }
        }
        Some(render)
    }

    fn only_render(&mut self, when: Node<'a>) -> Option<Entry<'a>> {
        let mut found = None;
        for line in when.lines() {
            match Entry::cast(line).filter(|entry| entry.key_text() == "render") {
                Some(rule) if found.is_none() => found = Some(rule),
                Some(rule) => {
                    self.report.add(
                        Code::RenderRuleMultipleRender,
                        rule.title(),
                        "A `when` has only one `render`.",
                    );
                }
                None => {
                    self.report.add(
                        Code::RenderRuleUnsupportedWhenStatement,
                        line.head(),
                        "Only `render:` can stand under `when`.",
                    );
                }
            }
        }
        if when.lines().next().is_none() {
            self.report.add(
                Code::RenderRuleEmptyWhen,
                when.head(),
                "`when` needs an indented `render: @response_formats.name`.",
            );
        }
        found
    }

    /// The name in `@response_formats.name` or `@connection.c.response_formats.name`.
    fn rendered_format(&mut self, rule: Entry<'a>, connection: Entry<'a>) -> Option<&'a str> {
        let value = rule.inline_value().unwrap_or(rule.key);
        let path: Vec<&str> = value.text().split('.').map(str::trim).collect();
        let (code, message) = match path[..] {
            ["@connection", owner, "response_formats", _]
                if connection.name().is_some_and(|name| name.text() != owner) =>
            {
                (
                    Code::RenderRuleFormatConnectionMismatch,
                    "This format belongs to another connection than the `when` names.".to_owned(),
                )
            }
            ["@response_formats", format] | ["@connection", _, "response_formats", format] => {
                let declared =
                    connection.node.field("response_formats").and_then(|formats| formats.node.field(format));
                if let Some((name, declared)) = value.children().last().zip(declared) {
                    self.resolved(name, declared.key.span());
                }
                if format == BUILT_IN_FORMAT || declared.is_some() {
                    return Some(format);
                }
                (
                    Code::RenderRuleFormatNotInConnection,
                    format!("This connection has no response format `{format}`."),
                )
            }
            _ => (
                Code::RenderRuleInvalidFormatRef,
                "`render` names a format, as in `@response_formats.name`.".to_owned(),
            ),
        };
        self.report.add(code, value.span(), message);
        None
    }

    fn render_lines(&mut self, rule: Entry<'a>, inputs: &mut Vec<Binding>, ends_turn: &mut bool) {
        let mut has_flag = false;
        for line in rule.node.lines() {
            let Some(flag) = Entry::cast(line).filter(|entry| entry.key_text() == "show_and_return") else {
                match line.kind() {
                    Kind::With => self.bindings(line.children(), None, false, inputs),
                    _ => {
                        self.report.add(
                            Code::RenderRuleUnsupportedStatement,
                            line.head(),
                            "Only `with` and `show_and_return` can stand under `render`.",
                        );
                    }
                }
                continue;
            };
            let value = flag.inline_value().map(Node::kind);
            if std::mem::replace(&mut has_flag, true) {
                self.report.add(
                    Code::RenderRuleMultipleShowAndReturn,
                    flag.title(),
                    "`show_and_return` is given twice.",
                );
            } else if !matches!(value, Some(Kind::True | Kind::False)) {
                self.report.add(
                    Code::RenderRuleShowAndReturnNotBool,
                    line.head(),
                    "`show_and_return` takes `True` or `False`.",
                );
            }
            *ends_turn = value == Some(Kind::True);
        }
    }
}
