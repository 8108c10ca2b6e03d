//! Statements, and where each kind may stand.

use super::{Lowerer, Outputs, Place, Scope};
use crate::program::{
    Assignment, BlockId, Branch, Expr, ExprKind, Modifier, Statement, StatementKind, SubagentKind, VariableId,
};
use crate::{Code, edits};
use tableread_syntax::ast::Entry;
use tableread_syntax::{Edit, Fix, Kind, Node, Operator, indentation};

impl<'a> Lowerer<'a, '_> {
    /// An entry that holds statements: `key: ->`, `key:` or `key: | text`.
    pub(super) fn procedure(&mut self, entry: Entry<'a>, place: Place) -> BlockId {
        let statements = self.at(place, |lowerer| lowerer.procedure_lines(entry));
        self.block(statements)
    }

    pub(super) fn procedure_lines(&mut self, entry: Entry<'a>) -> Vec<Statement> {
        let key = entry.key_text();
        let (code, span, message, fix) = match entry.value() {
            Some(text) if text.kind() == Kind::Template => return self.statements([text].into_iter()),
            Some(value)
                if value.kind() != Kind::Arrow
                    && self.program.is_flow()
                    && entry.inline_value().and(entry.node.lines().next()).is_some() =>
            {
                let message = "Agent Fabric ignores this value, and reads the lines under it.";
                self.report
                    .add(Code::DroppedStatement, value.head(), message)
                    .fix(Fix::write(value.span(), "->"));
                return self.statements(entry.node.lines());
            }
            Some(value) if value.kind() != Kind::Arrow => {
                let is_one_line = value.kind() == Kind::String
                    && !value.string().contains(['\n', '\r'])
                    && !value.text().contains("{!");
                let fix =
                    is_one_line && self.scope.place == Place::Instructions && entry.inline_value().is_some();
                let message = format!("`{key}` takes `->` and indented statements, or text after `|`.");
                (
                    Code::InvalidProcedureValue,
                    value.head(),
                    message,
                    fix.then(|| {
                        Fix::new(
                            "Write it after `|`",
                            vec![Edit::new(value.span(), format!("| {}", value.string()))],
                        )
                    }),
                )
            }
            None if entry.node.lines().next().is_none() => {
                let fix = Fix::new(
                    "Remove the empty block",
                    vec![edits::remove_lines(self.source(), entry.node.span())],
                );
                (
                    Code::MissingValue,
                    entry.title(),
                    format!("`{key}` is empty. Indent a statement under it, or remove it."),
                    Some(fix),
                )
            }
            _ => return self.statements(entry.node.lines()),
        };
        self.report.add(code, span, message).fix(fix);
        vec![Statement { span, kind: StatementKind::Broken }]
    }

    pub(super) fn statements(&mut self, lines: impl Iterator<Item = Node<'a>> + Clone) -> Vec<Statement> {
        let mut statements: Vec<Statement> = Vec::with_capacity(lines.clone().count());
        let mut reaches_here = true;
        let mut was_reported = false;
        for line in lines {
            if !reaches_here && !std::mem::replace(&mut was_reported, true) {
                self.report.add(
                    Code::UnreachableCode,
                    line.head(),
                    "This never runs: the turn always leaves before it gets here.",
                );
            }
            self.statement(line, &mut statements);
            // Under a tool, a transition waits for the lines after it (R15).
            reaches_here &= self.scope.place == Place::Tool
                || !statements.last().is_some_and(|last| self.always_leaves(last));
        }
        statements
    }

    fn always_leaves(&self, statement: &Statement) -> bool {
        match &statement.kind {
            StatementKind::Transition(_) | StatementKind::Escalate | StatementKind::EndSession => true,
            StatementKind::If(branches) => {
                branches.last().is_some_and(|last| last.condition.is_none())
                    && branches
                        .iter()
                        .all(|branch| self.program[branch.body].iter().any(|inner| self.always_leaves(inner)))
            }
            _ => false,
        }
    }

    /// Appends the statement on `line`, and after it any lines under it that Salesforce drops.
    pub(super) fn statement(&mut self, line: Node<'a>, statements: &mut Vec<Statement>) {
        let span = line.span();
        if line.kind() == Kind::If && self.scope.place != Place::Steps {
            return statements.push(Statement { span, kind: self.conditional(line) });
        }
        let mut dropped = Vec::new();
        let (kind, is_sound) = self.soundly(line, |lowerer| lowerer.simple_statement(line, &mut dropped));
        match kind {
            Some(StatementKind::Prompt(text)) if text.as_str() == Some("") => {}
            Some(kind) if is_sound => statements.push(Statement { span, kind }),
            _ => statements.push(Statement { span, kind: StatementKind::Broken }),
        }
        statements.append(&mut dropped);
    }

    fn simple_statement(&mut self, line: Node<'a>, dropped: &mut Vec<Statement>) -> Option<StatementKind> {
        let place = self.scope.place;
        let (code, message) = match (line.kind(), place) {
            (Kind::Error, _) => return None,
            (Kind::Skipped, _) => return Some(StatementKind::Dropped),
            (kind, Place::Steps) if !matches!(kind, Kind::Set | Kind::Run | Kind::Entry) => (
                Code::ExecuteDoStmt,
                "An executor holds only `set` and `run`. A router chooses, and `on_exit` leads on.",
            ),
            (kind, Place::Instructions)
                if self.program.is_flow() && !matches!(kind, Kind::Template | Kind::Entry) =>
            {
                return self.dropped(
                    line,
                    "In a flow, a prompt holds only text. Put steps in an executor.",
                    None,
                );
            }
            (Kind::Template, Place::Workflow) => return self.task(line),
            (Kind::Template, Place::Instructions | Place::System) => {
                return Some(StatementKind::Prompt(self.prose(line)));
            }
            (_, Place::System) => (
                Code::UnsupportedSystemInstructionStatement,
                "System instructions can hold only `|` text and `if`.",
            ),
            (Kind::Template, Place::Hook | Place::Exit) => (
                Code::TemplateInDeterministicProcedure,
                "No model reads this block, so it cannot hold text. Move the text to `reasoning.instructions`.",
            ),
            (Kind::Transition | Kind::Escalate | Kind::EndSession, Place::Exit) => (
                Code::HandoffInOnExit,
                "`on_exit` runs when the subagent is already leaving, so it cannot go anywhere.",
            ),
            (Kind::Set, _) => return self.assignment(line).map(StatementKind::Set),
            (Kind::Run, _) => return self.run(line, dropped).map(StatementKind::Run),
            (Kind::Transition, _) => return self.transition(line),
            (Kind::Say, Place::Workflow) => return self.say(line),
            (Kind::AskFor, Place::Instructions | Place::Workflow) => return self.ask(line),
            (Kind::Escalate | Kind::EndSession | Kind::Template | Kind::AskFor, Place::Tool) => {
                return self.dropped(
                    line,
                    "A reasoning action keeps only `with`, `set`, `run`, `if` and `available when`.",
                    None,
                );
            }
            (Kind::EndSession, Place::Workflow) => (
                Code::MisplacedStatement,
                "A workflow cannot end the session. Transition to a subagent that does.",
            ),
            (Kind::Escalate, _) => return Some(StatementKind::Escalate),
            (Kind::EndSession, _) => return Some(StatementKind::EndSession),
            (Kind::Say, _) => (
                Code::MisplacedStatement,
                "`say` is only for workflows. Elsewhere, tell the model what to say after `|`.",
            ),
            (Kind::AskFor, _) => {
                (Code::MisplacedStatement, "`ask for` belongs in reasoning instructions, or in a workflow.")
            }
            (Kind::With, _) => {
                return self.dropped(
                    line,
                    "`with` belongs on a line of its own, indented under a `run`.",
                    self.under_run(line),
                );
            }
            (Kind::AvailableWhen, _) => {
                return self.dropped(
                    line,
                    "`available when` belongs directly under a reasoning action.",
                    None,
                );
            }
            (Kind::When, _) => {
                (Code::WhenConnectionOutsideAction, "`when` belongs directly under a reasoning action.")
            }
            _ => return self.report_entry_in_logic(line),
        };
        self.report.add(code, line.head(), message);
        None
    }

    fn report_entry_in_logic(&mut self, line: Node<'a>) -> Option<StatementKind> {
        let (code, message) = match Entry::cast(line).map(Entry::key_text) {
            Some("render") => (Code::RenderOutsideWhen, "`render` belongs under `when @connection.name`."),
            Some("show_and_return") => {
                (Code::ShowAndReturnOutsideRender, "`show_and_return` belongs under `render`.")
            }
            Some(_) => (
                Code::SyntaxError,
                "A `key: value` line is not a statement. Check its indentation, or start it with `|` if it is text.",
            ),
            None => (Code::SyntaxError, "This is not a statement. Text for the model starts with `|`."),
        };
        self.report.add(code, line.head(), message);
        self.names.note_strays(line);
        None
    }

    /// Moves a `with` that shares its line with a `run` onto the next line.
    fn under_run(&self, with: Node) -> Option<Fix> {
        let source = self.source();
        let before = &source
            [tableread_syntax::line_span(source, with.span()).start as usize..with.span().start as usize];
        let gap = tableread_syntax::Span {
            start: with.span().start - (before.len() - before.trim_end().len()) as u32,
            end: with.span().start,
        };
        let line = format!("\n{}{}", indentation(source, with.span()), edits::indent_unit(source));
        before
            .trim_start()
            .starts_with("run ")
            .then(|| Fix::new("Move it under the `run`", vec![Edit::new(gap, line)]))
    }

    /// Warns of a line that Salesforce compiles to nothing (R31).
    pub(super) fn dropped(
        &mut self,
        line: Node<'a>,
        reason: &str,
        fix: Option<Fix>,
    ) -> Option<StatementKind> {
        self.check_names_in(line);
        self.report
            .add(
                Code::DroppedStatement,
                line.head(),
                format!("Salesforce silently drops this line. {reason}"),
            )
            .fix(fix);
        Some(StatementKind::Dropped)
    }

    fn conditional(&mut self, node: Node<'a>) -> StatementKind {
        let is_nested = self.scope.in_branch && self.scope.place != Place::Tool;
        let branches = node.children().map(|branch| {
            let written = branch.first_child().filter(|first| first.kind() != Kind::Block);
            let (condition, is_sound) =
                self.soundly(branch, |lowerer| written.map(|condition| lowerer.expression(condition)));
            let span = branch.head();
            let statements = self.within(Scope { in_branch: true, ..self.scope }, |lowerer| {
                lowerer.report_nested(branch);
                lowerer.statements(branch.lines())
            });
            let condition = if is_sound { condition } else { Some(Expr { span, kind: ExprKind::Broken }) };
            Branch { span, condition, label: None, body: self.block(statements) }
        });
        let branches = branches.collect();
        if is_nested { StatementKind::Broken } else { StatementKind::If(branches) }
    }

    /// Reports each `if` directly under `branch` (R30).
    fn report_nested(&mut self, branch: Node<'a>) {
        for inner in branch.lines().filter(|line| line.kind() == Kind::If && self.scope.place != Place::Tool)
        {
            let message = "Salesforce does not allow an `if` inside another here. Join the tests with `and`, or use `else if`.";
            self.report.add(Code::UnsupportedNestedIf, inner.head(), message).fix(flattened(branch, inner));
        }
    }

    pub(super) fn assignment(&mut self, line: Node<'a>) -> Option<Assignment> {
        let (target, value) = line.pair()?;
        let (variable, mut value) = (self.target_variable(target), self.expression(value));
        if matches!(value.kind, ExprKind::Ellipsis) {
            let message = "The model cannot fill `...` in a `set`; Salesforce keeps the three dots. \
 Set a value such as `@outputs.name`, or use `@utils.setVariables` and `with`.";
            self.report.add(Code::SetWithEllipsis, value.span, message);
            value.kind = ExprKind::Dots;
        }
        let assignment = Assignment { span: line.span(), variable: variable?, value };
        self.check_writable(assignment.variable, target);
        self.check_assigned_type(&assignment);
        Some(assignment)
    }

    fn check_writable(&mut self, id: VariableId, target: Node) {
        let variable = &self.program[id];
        match variable.modifier {
            _ if variable.ty.is_none() => {}
            Some(Modifier::Mutable) => {}
            Some(Modifier::Linked) => {
                let message = format!(
                    "`{}` is linked, so only the platform can change it. Use a `mutable` variable.",
                    variable.name
                );
                self.report.add(Code::SetReadOnlyVariable, target.span(), message);
            }
            None => {
                let message =
                    format!("`{}` is not declared `mutable`, yet this line changes it.", variable.name);
                let fix = edits::make_mutable(&self.program.source, variable);
                self.report.add(Code::SetReadOnlyVariable, target.span(), message).fix(fix);
            }
        }
    }

    pub(super) fn check_assigned_type(&mut self, assignment: &Assignment) {
        let action = if let Outputs::Of(action) = self.scope.outputs { Some(action) } else { None };
        let variable = &self.program[assignment.variable];
        if let (Some(wanted), Some(given)) = (variable.ty, self.program.type_of(&assignment.value, action))
            && !wanted.accepts(given)
        {
            let message =
                format!("`{}` is a `{wanted}`, but this is a `{given}`. Nothing converts it.", variable.name);
            self.report.warn(Code::TypeMismatch, assignment.value.span, message);
        }
    }

    fn transition(&mut self, line: Node<'a>) -> Option<StatementKind> {
        let mut clauses = line.children().filter(|clause| clause.kind() == Kind::To);
        let Some(clause) = clauses.next() else {
            let message = "`transition` needs a destination, as in `transition to @subagent.name`.";
            self.report.add(Code::TransitionMissingTarget, line.head(), message);
            return None;
        };
        if let Some(extra) = clauses.next() {
            self.report.add(
                Code::TransitionMultipleTargets,
                extra.span(),
                "A transition has one destination. Choose between them with `if`.",
            );
        }
        let target = self.destination(clause.first_child()?)?;
        if self.scope.subagent == Some((target, SubagentKind::Workflow)) {
            self.report.add(
                Code::WorkflowSelfTransition,
                line.head(),
                "This starts the same workflow again, from its first step.",
            );
        }
        Some(StatementKind::Transition(target))
    }
}

/// Joins an `if` with the branch that holds only it, where that keeps the meaning.
fn flattened(branch: Node, inner: Node) -> Option<Fix> {
    let source = branch.source();
    if branch.lines().count() > 1
        || branch.is_broken()
        || source[branch.head().end as usize..inner.span().start as usize].contains('#')
    {
        return None;
    }
    let indent = indentation(source, branch.span());
    let lifted = edits::reindented(source, inner.span(), indent);
    let outer_test = branch.first_child().filter(|first| first.kind() != Kind::Block);
    let Some(outer_test) = outer_test else {
        let text = format!("{indent}else {}", lifted.trim_start());
        return Some(Fix::new("Write `else if`", vec![edits::replace_lines(source, branch.span(), text)]));
    };
    // With an `else` on either level, a failed inner test would reach the wrong branch.
    let only = inner.first_child().filter(|first| {
        first.next_sibling().is_none() && branch.next_sibling().is_none() && !first.is_broken()
    })?;
    let inner_test = only.first_child()?;
    let keyword = &source[branch.span().start as usize..outer_test.span().start as usize];
    let rest = &lifted[indent.len() + (inner_test.span().end - inner.span().start) as usize..];
    let text = format!("{indent}{keyword}{}{rest}", conjunction([outer_test, inner_test]));
    Some(Fix::new("Join the tests with `and`", vec![edits::replace_lines(source, branch.span(), text)]))
}

/// The conditions joined with `and`, in parentheses where they need them.
pub(super) fn conjunction<'a>(conditions: impl IntoIterator<Item = Node<'a>>) -> String {
    let operand = |condition: Node| match condition.kind() {
        Kind::Binary(Operator::Or) | Kind::Conditional => format!("({})", condition.text()),
        _ => condition.text().to_owned(),
    };
    conditions.into_iter().map(operand).collect::<Vec<_>>().join(" and ")
}
