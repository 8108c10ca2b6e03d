//! The nodes in which no model takes part, and the way from one node to the next.

use super::Entries;
use super::ports::set;
use crate::Code;
use crate::lower::{Lowerer, Place};
use crate::program::{Action, Assignment, Branch, Expr, ExprKind, Statement, StatementKind, SubagentId};
use crate::schema::{OTHERWISE, ROUTE, Shape, TASK_STATES};
use tableread_syntax::ast::Entry;
use tableread_syntax::{Fix, Kind, Node, Operator, Span};

impl<'a> Lowerer<'a, '_> {
    /// An `on_exit` or an `on_message`.
    pub(super) fn next(&mut self, entry: Entry<'a>) -> Option<Statement> {
        let is_trigger = entry.key_text() == "on_message";
        let mut lines = entry.node.lines().filter(|line| !line.is_broken());
        let stray = entry.inline_value().filter(|text| text.kind() == Kind::Template);
        let stray =
            stray.or(lines.clone().find(|line| !matches!(line.kind(), Kind::Transition | Kind::Error)));
        let is_aimless = is_trigger && lines.clone().any(|line| line.child(Kind::To).is_none());
        if let Some(line) = stray.or(lines.nth(1)).or(is_aimless.then_some(entry.node)) {
            let code = match stray {
                _ if is_trigger => Code::TriggerOnMessageTransition,
                Some(_) => Code::OnExitTransitionOnly,
                None => Code::OnExitSingleTransition,
            };
            let message = format!("`{}` holds one `transition to`, and nothing else.", entry.key_text());
            self.report.add(code, line.head(), message).hint("An executor runs steps, and a router chooses.");
            self.check_names_in(entry.node);
            return Some(Statement { span: line.span(), kind: StatementKind::Broken });
        }
        self.at(Place::Next, |lowerer| lowerer.procedure_lines(entry)).pop()
    }

    /// Its output is what its last action returns.
    pub(super) fn executor(&mut self, id: SubagentId, entries: &Entries<'a>) -> Vec<Statement> {
        let Some(steps) = entries.get("do") else { return Vec::new() };
        let mut statements = self.at(Place::Steps, |lowerer| lowerer.procedure_lines(steps));
        let last_run = statements.iter_mut().rev().find_map(|statement| match &mut statement.kind {
            StatementKind::Run(call) => Some((statement.span, call)),
            _ => None,
        });
        if let Some((span, call)) = last_run {
            let ports = &self.program[id].ports;
            let fields = ports.fields.iter().map(|port| (port.field.name.clone(), port.variable));
            for (name, variable) in fields.chain(ports.whole.map(|whole| (Action::RESULT.into(), whole))) {
                let kind = ExprKind::Member(Box::new(Expr { span, kind: ExprKind::Outputs }), name);
                call.updates.insert(0, Assignment { span, variable, value: Expr { span, kind } });
            }
        }
        statements
    }

    pub(super) fn routes(&mut self, entries: &Entries<'a>) -> Option<Statement> {
        let (routes, otherwise) = (entries.get("routes"), entries.get("otherwise"));
        let mut branches = Vec::new();
        if let Some(routes) = routes {
            if routes.node.lines().next().is_none() {
                self.report.add(Code::MissingValue, routes.title(), "A router needs at least one route.");
            }
            for item in self.item_blocks(routes, ROUTE) {
                let route = Entries(self.fields(item, ROUTE));
                let label = self.settings_of(&route).string("label").cloned();
                let (test, is_sound) = self.soundly(item, |lowerer| lowerer.route_test(route.get("when")?));
                let span = route.get("when").map_or(item.head(), |when| when.node.head());
                let condition = test.filter(|_| is_sound).unwrap_or(Expr { span, kind: ExprKind::Broken });
                branches.push(Branch { label, ..self.route(span, Some(condition), route.get("target")) });
            }
        }
        if let Some(otherwise) = otherwise {
            self.reject_inline_value(otherwise);
            let target = Entries(self.fields(otherwise.node, OTHERWISE)).get("target");
            branches.push(self.route(otherwise.node.head(), None, target));
        }
        Some(Statement { span: routes.or(otherwise)?.node.span(), kind: StatementKind::If(branches) })
    }

    fn route(&mut self, span: Span, condition: Option<Expr>, target: Option<Entry<'a>>) -> Branch {
        let next = target.and_then(|target| match target.value() {
            Some(value) => self.next_node(value),
            None => self.value(target, Shape::Reference).and(None),
        });
        let kind = next.map_or(StatementKind::Broken, StatementKind::Transition);
        let body =
            self.block(vec![Statement { span: target.map_or(span, |target| target.node.span()), kind }]);
        Branch { span, condition, label: None, body }
    }

    fn route_test(&mut self, when: Entry<'a>) -> Option<Expr> {
        let test = self.value(when, Shape::Any)?;
        let node = std::iter::successors(when.value(), |group| group.first_child())
            .find(|node| node.kind() != Kind::Group)?;
        let is_flag = |side: Node| matches!(side.text(), "True" | "False" | "true" | "false");
        match (node.kind(), node.pair()) {
            (Kind::Binary(operator), Some((left, right))) if operator.is_comparison() => {
                if is_flag(left) || is_flag(right) {
                    let message = "Agent Fabric cannot compare a route's test with `True` or `False`. Use `not`, or compare with text.";
                    self.report.add(Code::SwitchRouteWhenBooleanLiteral, node.span(), message);
                }
            }
            (Kind::Binary(Operator::And | Operator::Or) | Kind::Unary(Operator::Not), _) => {}
            (Kind::True | Kind::False | Kind::Call | Kind::Conditional | Kind::Error, _) => {}
            (kind, _) => {
                let fix = (kind == Kind::Member)
                    .then(|| Fix::write(node.span(), &format!("not not {}", node.text())));
                let message = "A route needs a test, such as a comparison. A value alone will not do.";
                self.report.add(Code::SwitchRouteWhenNotBoolean, node.head(), message).fix(fix);
            }
        }
        Some(test)
    }

    /// An echo that asks for input, and has a block after it, waits for the user's next message.
    pub(super) fn echo(&mut self, id: SubagentId, entries: &Entries<'a>) -> Vec<Statement> {
        let mut statements = Vec::new();
        let state = self.program[id].settings.value("state").cloned();
        statements.extend(state.clone().map(|state| set(state.span, self.flow.task_state, state.kind)));
        if let Some(entry) = entries.get("message").or(entries.get("artifact")) {
            let span = entry.node.span();
            let (content, is_sound) = self.soundly(entry.node, |lowerer| lowerer.value(entry, Shape::Any));
            let mut content = content.filter(|_| is_sound).unwrap_or(Expr { span, kind: ExprKind::Broken });
            if let Some(whole) = self.program[id].ports.whole {
                statements.push(set(
                    span,
                    whole,
                    std::mem::replace(&mut content.kind, ExprKind::Variable(whole)),
                ));
            }
            statements.push(Statement { span, kind: StatementKind::Emit(content) });
        }
        let asking = state.filter(|state| TASK_STATES[4..6].contains(&state.as_str().unwrap_or_default()));
        let asking = asking.filter(|_| entries.get("on_exit").is_some());
        statements.extend(asking.map(|state| Statement { span: state.span, kind: StatementKind::Wait }));
        statements
    }
}
