//! Traps in how values and follow-ups flow: scripts that compile, but do not do what they say.

use crate::program::{
    Assignment, Declaration, Expr, ExprKind, Function, Program, Scalar, Statement, StatementKind, Subagent,
    SubagentKind, Tool, ToolKind, VariableId,
};
use crate::report::Report;
use crate::{Code, edits};
use rustc_hash::FxHashMap;
use tableread_syntax::{Edit, Fix, Operator, Span};

pub(super) fn check(program: &Program, report: &mut Report) {
    for subagent in &program.subagents {
        check_follow_ups(program, subagent, report);
        if !subagent.questions.is_empty() || subagent.kind == SubagentKind::Workflow {
            check_asks(program, &program[subagent.instructions], None, &mut FxHashMap::default(), report);
        }
    }
    check_unset_operands(program, report);
}

/// Follow-ups belong to the action rather than to the tool, and run after all its `set` lines (R11).
fn check_follow_ups(program: &Program, subagent: &Subagent, report: &mut Report) {
    let first_follow_up = |tool: &Tool| {
        program[tool.follow_ups]
            .iter()
            .find(|line| matches!(line.kind, StatementKind::Run(_) | StatementKind::If(_)))
    };
    if subagent.tools.iter().all(|tool| first_follow_up(tool).is_none()) {
        return;
    }
    let mut wrappers: FxHashMap<_, Vec<&Tool>> = FxHashMap::default();
    subagent.tools.iter().for_each(|tool| wrappers.entry(tool.action()).or_default().push(tool));
    for tool in &subagent.tools {
        let (ToolKind::Action(call), Some(first)) = (&tool.kind, first_follow_up(tool)) else { continue };
        if let Some(other) = wrappers[&tool.action()].iter().find(|other| other.span != tool.span) {
            let message = format!(
                "This also runs when the model calls `{}`: Salesforce attaches follow-ups to the action `{}`, not to one reasoning action. \
                 Define the action twice to keep them apart.",
                other.name, program[call.action].name
            );
            report.add(Code::SharedFollowUp, head(program, first.span), message);
        }
        for update in call.updates.iter().filter(|update| update.span > first.span) {
            let mut earlier = program[tool.follow_ups].iter().take_while(|line| line.span < update.span);
            if earlier.any(|line| interferes(program, line, update)) {
                let message = "This runs before the `run` and `if` lines above it, which use the same variable: Salesforce moves every plain `set` to the front.";
                report.add(Code::SetRunsFirst, update.span, message).fix(Fix::new(
                    "Put it under `if True:`",
                    vec![edits::wrap(&program.source, update.span, "if True:")],
                ));
            }
        }
    }
}

fn head(program: &Program, span: Span) -> Span {
    let line = program.text(span).lines().next().unwrap_or_default();
    Span { start: span.start, end: span.start + line.len() as u32 }
}

/// Whether it matters that `update` runs before `statement`.
fn interferes(program: &Program, statement: &Statement, update: &Assignment) -> bool {
    let mut found = false;
    let mut look = |statement: &Statement| {
        found |= statement.expressions().any(|expr| expr.reads(update.variable));
        found |= statement
            .assignments()
            .iter()
            .any(|other| other.variable == update.variable || update.value.reads(other.variable));
    };
    look(statement);
    if let StatementKind::If(branches) = &statement.kind {
        branches.iter().for_each(|branch| program.walk(branch.body, &mut look));
    }
    found
}

/// `ask for` asks only while its variable is `None`. `literals` says which variables were last set to another literal.
fn check_asks(
    program: &Program,
    statements: &[Statement],
    test: Option<&Expr>,
    literals: &mut FxHashMap<VariableId, bool>,
    report: &mut Report,
) {
    let is_filled = |value: &Expr| value.is_literal() && !matches!(value.kind, ExprKind::None);
    for statement in statements {
        if let StatementKind::If(branches) = &statement.kind {
            for branch in branches {
                check_asks(
                    program,
                    &program[branch.body],
                    branch.condition.as_ref(),
                    &mut literals.clone(),
                    report,
                );
                program.walk(branch.body, &mut |inner| {
                    literals.extend(inner.assignments().iter().map(|write| (write.variable, false)))
                });
            }
        }
        literals
            .extend(statement.assignments().iter().map(|write| (write.variable, is_filled(&write.value))));
        let Some(variable) = statement.asked() else { continue };
        let (name, span) = (&program[variable].name, head(program, statement.span));
        if literals
            .insert(variable, false)
            .unwrap_or_else(|| program[variable].default.as_ref().is_some_and(is_filled))
        {
            let message = format!(
                "This never asks: `{name}` already has a value, and even `\"\"` counts as one. Declare it without a default."
            );
            report.add(Code::CollectTargetAlreadySet, span, message);
        } else if test.is_some_and(|test| holds_when_none(test, variable) == Some(false)) {
            report.add(
                Code::CollectConditionContradicts,
                span,
                format!("This never asks: the `if` around it holds only once `{name}` has a value."),
            );
        }
    }
}

/// What a test gives while `variable` is `None`, if that alone decides it.
fn holds_when_none(test: &Expr, variable: VariableId) -> Option<bool> {
    let is_it = |expr: &Expr| matches!(expr.kind, ExprKind::Variable(read) if read == variable);
    match &test.kind {
        _ if is_it(test) => Some(false),
        ExprKind::Unary(Operator::Not, operand) => holds_when_none(operand, variable).map(|holds| !holds),
        ExprKind::Binary(operator @ (Operator::And | Operator::Or), operands) => {
            let deciding = *operator == Operator::Or;
            let results = operands.each_ref().map(|operand| holds_when_none(operand, variable));
            if results.contains(&Some(deciding)) { Some(deciding) } else { results[0].and(results[1]) }
        }
        ExprKind::Binary(operator, operands) if is_it(&operands[0]) && operands[1].is_literal() => {
            let is_none = matches!(operands[1].kind, ExprKind::None);
            match operator {
                Operator::Equal | Operator::Is => Some(is_none),
                Operator::NotEqual | Operator::IsNot => Some(!is_none),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Arithmetic on a variable that starts as `None`, and that nothing else fills or tests (R26).
fn check_unset_operands(program: &Program, report: &mut Report) {
    let starts_unset = |variable: &Declaration| {
        variable.default.as_ref().is_none_or(|default| matches!(default.kind, ExprKind::None))
            && !variable.is_context()
    };
    let mut is_suspect: Vec<bool> = program.variables.iter().map(starts_unset).collect();
    if !is_suspect.contains(&true) {
        return;
    }
    for write in program
        .statements()
        .flat_map(Statement::assignments)
        .chain(program.tools().flat_map(Tool::assignments))
    {
        is_suspect[write.variable.0] &= write.value.reads(write.variable);
    }
    let mut first_uses: Vec<Option<Span>> = vec![None; is_suspect.len()];
    for expr in program.expressions() {
        expr.walk(&mut |part| {
            let (operands, needs_value): (&[Expr], _) = match &part.kind {
                ExprKind::Binary(
                    Operator::Equal
                    | Operator::NotEqual
                    | Operator::Is
                    | Operator::IsNot
                    | Operator::And
                    | Operator::Or,
                    operands,
                ) => (&**operands, false),
                ExprKind::Binary(_, operands) => (&**operands, true),
                ExprKind::Call(Function::Len, operands) => (operands, true),
                _ => return,
            };
            for operand in operands {
                match operand.kind {
                    ExprKind::Variable(variable) if needs_value => {
                        first_uses[variable.0] =
                            Some(first_uses[variable.0].map_or(operand.span, |first| first.min(operand.span)))
                    }
                    ExprKind::Variable(variable) => is_suspect[variable.0] = false,
                    _ => {}
                }
            }
        });
    }
    for (id, span) in
        first_uses.into_iter().enumerate().filter_map(|(index, span)| Some((VariableId(index), span?)))
    {
        if is_suspect[id.0] {
            let message = format!(
                "`{}` starts as `None` and nothing sets it first, so the turn fails here. Give it a default.",
                program[id].name
            );
            report.add(Code::ArithmeticOnNone, span, message).fix(with_default(program, id));
        }
    }
}

fn with_default(program: &Program, id: VariableId) -> Option<Fix> {
    let variable = &program[id];
    let default = match variable.ty? {
        ty if ty.is_list => "[]",
        ty if ty.is(Scalar::Number) => "0",
        ty if ty.is(Scalar::String) => "\"\"",
        _ => return None,
    };
    let edit = match &variable.default {
        Some(none) => Edit::new(none.span, default),
        None => {
            let line = program.text(variable.span).lines().next()?;
            let code = line.split('#').next()?.trim_end();
            let after_type = code.split_once(':')?.1.split_once(&variable.ty?.to_string())?.1;
            let end = after_type.is_empty().then_some(variable.span.start as usize + code.len())?;
            Edit::new(Span::new(end, end), format!(" = {default}"))
        }
    };
    Some(Fix::new(format!("Start `{}` at `{default}`", variable.name), vec![edit]))
}
