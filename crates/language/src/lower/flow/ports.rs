//! The variables that stand for what a flow's nodes take in and put out.

use crate::lower::Lowerer;
use crate::program::{
    Assignment, Content, Declaration, Expr, ExprKind, Keyword, Modifier, Port, Scalar, Setting, Settings,
    Statement, StatementKind, SubagentId, SystemVariable, Type, VariableId,
};
use crate::schema::{PARAMETER, PROPERTIES, SHAPE_OF_OUTPUT};
use tableread_syntax::ast::{Entry, Reference};
use tableread_syntax::{Kind, Node, Span};

impl<'a> Lowerer<'a, '_> {
    /// Those that exist only if they are read come first, so that text added at the end moves none of the others.
    pub(super) fn declare_ports(&mut self) {
        self.flow.task_state =
            self.implicit("task.state".into(), Some(Scalar::String.into()), Span::default());
        self.root.walk(&mut |node| {
            if let Some((object, member)) =
                node.pair().filter(|_| matches!(node.kind(), Kind::Member | Kind::Index))
            {
                self.declare_read(object, member);
            }
        });
        (0..self.program.subagents.len()).for_each(|index| self.declare_outputs(SubagentId(index)));
    }

    fn declare_read(&mut self, object: Node<'a>, member: Node<'a>) {
        let Some((namespace, name)) =
            self.as_reference(object).map(|read| (read.namespace, read.name.text()))
        else {
            return;
        };
        if (namespace, name) == ("request", "headers") && matches!(member.kind(), Kind::Name | Kind::String) {
            return self.declare_header(member);
        }
        let Some(id) = self.node_named(namespace, name) else { return };
        let (title, keyword) = (self.program[id].title, self.program[id].keyword);
        match member.unquoted() {
            "output" if keyword == Keyword::Echo && self.program[id].ports.whole.is_none() => {
                let whole = self.implicit(format!("{name}.output"), None, title);
                self.program.subagents[id.0].ports.whole = Some(whole);
            }
            // A router puts out what it takes in.
            read if (read == "input" || keyword == Keyword::Router)
                && !self.flow.inputs.contains_key(&id) =>
            {
                if self.flow.latest.is_none() {
                    self.flow.latest = Some(self.implicit("latest.output".into(), None, Span::default()));
                }
                let input = self.implicit(format!("{name}.input"), None, title);
                self.flow.inputs.insert(id, input);
            }
            _ => {}
        }
    }

    /// A header comes from outside, and is empty until it is given.
    fn declare_header(&mut self, written: Node<'a>) {
        let (name, span) = (written.string().to_lowercase(), written.span());
        if self.flow.headers.iter().any(|(known, _)| *known == name) {
            return;
        }
        let id = self.implicit(format!("request.headers.{name}"), Some(Scalar::String.into()), span);
        let text = |text: &str| Expr { span, kind: ExprKind::String(text.to_owned().into()) };
        let content = Content::Value(text("External"));
        let header = &mut self.program.variables[id.0];
        header.default = Some(text(""));
        header.settings.0.push(Setting { key: "visibility".into(), name: None, title: span, span, content });
        self.flow.headers.push((name, id));
    }

    fn declare_outputs(&mut self, id: SubagentId) {
        let entries = self.flow.entries[id.0].clone();
        let inputs = entries.get("inputs").map(|inputs| self.declarations(inputs, PARAMETER));
        let (fields, whole) = match self.program[id].keyword {
            Keyword::Trigger | Keyword::Router | Keyword::Echo => return,
            Keyword::Executor => {
                let runs = entries.get("do").into_iter().flat_map(|steps| steps.node.lines());
                let Some(run) = runs.filter(|line| line.kind() == Kind::Run).last() else { return };
                let name =
                    run.first_child().and_then(Reference::cast).map_or("", |action| action.name.text());
                let outputs =
                    self.names.actions.get(&(None, name)).map_or(&[][..], |&id| self.program[id].outputs());
                let copy =
                    |output: &Declaration| Declaration::new(output.name.clone(), output.ty, output.name_span);
                (outputs.iter().map(copy).collect(), Scalar::Object)
            }
            _ => {
                (self.properties(entries.get("outputs").or(entries.of_reasoning("outputs"))), Scalar::String)
            }
        };
        let (name, title) = (self.program[id].name.clone(), self.program[id].title);
        let whole =
            fields.is_empty().then(|| self.implicit(format!("{name}.output"), Some(whole.into()), title));
        let [inputs, fields] =
            [("input", inputs.unwrap_or_default()), ("output", fields)].map(|(side, fields)| {
                let port = |field: Declaration| Port {
                    variable: self.implicit(
                        format!("{name}.{side}.{}", field.name),
                        field.ty,
                        field.name_span,
                    ),
                    field,
                };
                fields.into_iter().map(port).collect()
            });
        let ports = &mut self.program.subagents[id.0].ports;
        (ports.inputs, ports.fields, ports.whole) = (inputs, fields, whole);
    }

    fn properties(&mut self, outputs: Option<Entry<'a>>) -> Vec<Declaration> {
        let Some(outputs) = outputs.inspect(|outputs| self.reject_inline_value(*outputs)) else {
            return Vec::new();
        };
        let Some((_, properties)) = self.fields(outputs.node, &SHAPE_OF_OUTPUT).pop() else {
            return Vec::new();
        };
        let declaration = |Setting { key, title, span, content, .. }| {
            let settings =
                if let Content::Block(settings) = content { settings } else { Settings::default() };
            let ty = Type::of_schema(&settings);
            Declaration {
                span,
                default: settings.value("default").cloned(),
                settings,
                ..Declaration::new(key, ty, title)
            }
        };
        self.settings(properties.node, &PROPERTIES).0.into_iter().map(declaration).collect()
    }

    fn implicit(&mut self, name: String, ty: Option<Type>, span: Span) -> VariableId {
        let variable =
            Declaration { modifier: Some(Modifier::Mutable), ..Declaration::new(name.into(), ty, span) };
        self.program.variables.push(variable);
        VariableId(self.program.variables.len() - 1)
    }

    /// A node's `.output`, if it has one.
    pub(super) fn output_of(&self, id: SubagentId, span: Span) -> Option<ExprKind> {
        let node = &self.program[id];
        let field =
            |port: &Port| (port.field.name.clone(), Expr { span, kind: ExprKind::Variable(port.variable) });
        match node.keyword {
            Keyword::Trigger => Some(ExprKind::System(SystemVariable::UserInput)),
            Keyword::Router => self.flow.inputs.get(&id).copied().map(ExprKind::Variable),
            _ if node.ports.fields.is_empty() => node.ports.whole.map(ExprKind::Variable),
            _ => Some(ExprKind::Object(node.ports.fields.iter().map(field).collect())),
        }
    }

    pub(super) fn take_input(&self, id: SubagentId) -> Option<Statement> {
        Some(set(self.program[id].title, *self.flow.inputs.get(&id)?, ExprKind::Variable(self.flow.latest?)))
    }

    /// Routers and echoes pass on what they were given.
    pub(super) fn hand_on(&self, id: SubagentId) -> Option<Statement> {
        let node = &self.program[id];
        let has_own = node.ports.owner.is_none() && !matches!(node.keyword, Keyword::Router | Keyword::Echo);
        Some(set(node.title, self.flow.latest.filter(|_| has_own)?, self.output_of(id, node.title)?))
    }
}

pub(super) fn set(span: Span, variable: VariableId, kind: ExprKind) -> Statement {
    Statement { span, kind: StatementKind::Set(Assignment { span, variable, value: Expr { span, kind } }) }
}
