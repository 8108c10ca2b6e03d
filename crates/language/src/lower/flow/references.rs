//! What a reference means in a flow. A request and a node are objects, of which a member is picked at once.

use crate::lower::{Lowerer, Place};
use crate::program::{Expr, ExprKind, Keyword, Scalar, Str, SubagentId, SystemVariable};
use crate::report::one_of;
use crate::schema::Shape;
use crate::{Code, Diagnostic};
use tableread_syntax::ast::Reference;
use tableread_syntax::{Edit, Fix, Kind, Node, Span};

const REQUEST: [&str; 3] = ["payload", "headers", "interface"];

impl<'a> Lowerer<'a, '_> {
    /// Agent Fabric also reads a node whose `@` is left out.
    pub(in crate::lower) fn as_reference(&self, node: Node<'a>) -> Option<Reference<'a>> {
        Reference::cast(node).or_else(|| {
            let (word, name) =
                node.pair().filter(|_| self.program.is_flow() && node.kind() == Kind::Member)?;
            self.node_named(word.text(), name.text())?;
            Some(Reference { node, namespace: word.text(), namespace_span: word.span(), name })
        })
    }

    pub(super) fn node_named(&self, namespace: &str, name: &'a str) -> Option<SubagentId> {
        self.names.subagents.get(&(Keyword::named(namespace)?, name)).copied()
    }

    pub(in crate::lower) fn flow_reference(
        &mut self,
        reference: Reference<'a>,
        in_prose: bool,
    ) -> Option<ExprKind> {
        let (name, span) = (reference.name.text(), reference.node.span());
        let in_steps = self.scope.place == Place::Steps;
        match reference.namespace {
            "variables" => self.variable_reference(reference).map(ExprKind::Variable),
            "request" => self.request(reference),
            "inputs" => self.inline_input(reference),
            "outputs" if self.scope.outputs == crate::lower::Outputs::Nothing => {
                let message =
                    "No action has just returned here. A block's result is `@executor.name.output`.";
                self.report.add(Code::UndefinedReference, span, message);
                None
            }
            "outputs" => self.output(reference),
            "actions" if in_prose => self.mentioned_action(reference).then(|| ExprKind::Name(self.str(name))),
            "actions" => {
                let code = if in_steps { Code::ExecuteActionsRef } else { Code::UnsupportedExpression };
                self.report.add(code, span, "An action is not a value. Start it with `run`.");
                None
            }
            "llm" => self.connection(reference.node),
            "config" | "system" => {
                let field =
                    self.member_of(reference, self.root.field(reference.namespace), "That block has no")?;
                field.value().filter(|value| value.kind() == Kind::String)?;
                Some(self.value(field, Shape::Text)?.kind)
            }
            _ => self.whole_node(reference),
        }
    }

    fn request(&mut self, reference: Reference<'a>) -> Option<ExprKind> {
        let span = reference.node.span();
        let text = |text: &str| ExprKind::String(text.to_owned().into());
        Some(match reference.name.text() {
            "interface" => text("a2a"),
            "headers" => object(
                span,
                self.flow.headers.iter().map(|(name, id)| (name.as_str(), ExprKind::Variable(*id))),
            ),
            "payload" => {
                let part = object(
                    span,
                    [("kind", text("text")), ("text", ExprKind::System(SystemVariable::UserInput))],
                );
                let parts = ExprKind::List(vec![Expr { span, kind: part }]);
                object(span, [("message", object(span, [("role", text("user")), ("parts", parts)]))])
            }
            _ => return self.undefined(reference, 0, "A request has no", |_| REQUEST.into()),
        })
    }

    fn inline_input(&mut self, reference: Reference<'a>) -> Option<ExprKind> {
        let own = self.scope.subagent.map(|(id, _)| id);
        let inputs = own.and_then(|id| self.flow.entries[id.0].get("inputs"));
        self.member_of(reference, inputs, "There is no input here named")?;
        let port =
            self.program[own?].ports.inputs.iter().find(|port| port.field.name == reference.name.text())?;
        Some(ExprKind::Variable(port.variable))
    }

    fn whole_node(&mut self, reference: Reference<'a>) -> Option<ExprKind> {
        let (id, span) = (self.named_node(reference)?, reference.node.span());
        if !reference.node.text().starts_with('@') {
            let fix = Fix::new("Add `@`", vec![Edit::new(span.before(), "@")]);
            self.report
                .add(Code::ReferenceWithoutAt, span, "A reference to a block starts with `@`.")
                .fix(fix);
        }
        let input = self.flow.inputs.get(&id).map_or(ExprKind::None, |&input| ExprKind::Variable(input));
        Some(object(span, [("output", self.output_of(id, span).unwrap_or(ExprKind::None)), ("input", input)]))
    }

    fn named_node(&mut self, reference: Reference<'a>) -> Option<SubagentId> {
        let (namespace, name) = (reference.namespace, reference.name.text());
        if let Some(id) = self.node_named(namespace, name) {
            self.resolved(reference.name, self.names.blocks[id.0].own_name().span());
            return Some(id);
        }
        if self.program.dialect.keyword(namespace).is_none() {
            return self.unknown_namespace(reference);
        }
        self.unresolved(reference, 0, |lowerer| {
            let declared = &lowerer.names.subagents;
            let meant =
                lowerer.report.closest(name, declared.keys().map(|(_, name)| *name)).and_then(|meant| {
                    let keyword =
                        Keyword::ALL.iter().find(|&&keyword| declared.contains_key(&(keyword, meant)))?;
                    Some(format!("@{}.{meant}", keyword.name()))
                });
            let message = format!("There is no `{namespace} {name}`.");
            (Diagnostic::new(Code::UndefinedReference, reference.node.span(), message), meant)
        });
        None
    }

    /// Where a route or a transition leads. Agent Fabric checks only a route for being a block.
    pub(in crate::lower) fn next_node(&mut self, node: Node<'a>) -> Option<SubagentId> {
        let is_block = |namespace| {
            namespace != "trigger"
                && (self.program.dialect.keyword(namespace).is_some() || !NAMESPACES.contains(&namespace))
        };
        if let Some(reference) = Reference::cast(node).filter(|reference| is_block(reference.namespace)) {
            return self.named_node(reference);
        }
        let (code, mark) = (Code::ConstraintResolvedType, self.report.mark());
        let fix = self.as_reference(node).map(|_| Fix::write(node.span(), &format!("@{}", node.text())));
        self.report
            .add(code, node.head(), "Expected a block of the flow, as in `@echo.name`.")
            .fix(fix.filter(|_| Reference::cast(node).is_none()));
        if self.scope.place != Place::Setting {
            self.report.soften_since(mark, "As it stands, the flow ends here.");
            self.check_names_in(node);
        }
        None
    }

    /// The value of `llm` or `default_llm`.
    pub(in crate::lower) fn connection(&mut self, node: Node<'a>) -> Option<ExprKind> {
        let Some(reference) = Reference::cast(node).filter(|reference| reference.namespace == "llm") else {
            self.report.add(
                Code::ConstraintAllowedNamespaces,
                node.span(),
                "Name a model, as in `@llm.name`.",
            );
            return None;
        };
        self.member_of(reference, self.root.field("llm"), "There is no model connection")?;
        Some(ExprKind::Name(self.str(reference.name.text())))
    }

    /// A member or an item of `whole`, if that is written out. `node` is the expression that picks it.
    pub(in crate::lower) fn picked(
        &mut self,
        whole: &Expr,
        key: Node<'a>,
        node: Node<'a>,
    ) -> Option<ExprKind> {
        let name = key.string();
        let is_header =
            node.first_child().and_then(Reference::cast).is_some_and(|read| read.namespace == "request");
        let found = match (&whole.kind, key.kind()) {
            (ExprKind::List(items), Kind::Number) => items.get(name.parse::<usize>().ok()?)?,
            (ExprKind::Object(fields), Kind::Name | Kind::String) => {
                let is_it = |field: &Str| **field == *name || is_header && field.eq_ignore_ascii_case(&name);
                let Some((_, found)) = fields.iter().rfind(|(field, _)| is_it(field)) else {
                    return (!node.text().starts_with("@request")).then(|| self.unknown_member(fields, key));
                };
                found
            }
            (ExprKind::Variable(id), Kind::Name) if self.is_text_output(*id) && name != "length" => {
                let message =
                    format!("This block answers in text, which has no `{name}`. Declare its `outputs`.");
                self.report.add(Code::UnknownOutputField, key.span(), message);
                return None;
            }
            _ => return None,
        };
        if let ExprKind::Variable(id) = found.kind
            && self.program.text(self.program[id].name_span) == name
            && !is_header
        {
            self.resolved(key, self.program[id].name_span);
        }
        Some(found.kind.clone())
    }

    fn is_text_output(&self, id: crate::program::VariableId) -> bool {
        self.program[id].is_implicit() && self.program[id].ty == Some(Scalar::String.into())
    }

    fn unknown_member(&mut self, fields: &[(Str, Expr)], key: Node) -> ExprKind {
        let names = fields.iter().map(|(name, _)| name.as_str());
        let meant = self.report.closest(key.text(), names.clone()).filter(|_| key.kind() == Kind::Name);
        let message = format!("There is no `{}` here, so this is always `None`.", key.unquoted());
        let known = format!("There is {}.", one_of(names.take(8)));
        self.report.add(Code::UnknownOutputField, key.span(), message).suggest(key.span(), meant, &known);
        ExprKind::None
    }
}

pub(in crate::lower) const NAMESPACES: [&str; 15] = [
    "variables",
    "actions",
    "request",
    "llm",
    "inputs",
    "outputs",
    "config",
    "system",
    "trigger",
    "orchestrator",
    "subagent",
    "generator",
    "executor",
    "router",
    "echo",
];

fn object<'k>(span: Span, fields: impl IntoIterator<Item = (&'k str, ExprKind)>) -> ExprKind {
    ExprKind::Object(
        fields.into_iter().map(|(key, kind)| (key.to_owned().into(), Expr { span, kind })).collect(),
    )
}
