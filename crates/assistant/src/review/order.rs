//! Checks that send the user away, but stand where they run too late to do it in time (R3, R5).

use super::Remark;
use crate::desk::{Desk, only};
use crate::edits::plan::{INSTRUCTIONS, Plan};
use crate::edits::proof::proof;
use crate::explain::test_in_words;
use crate::reading::Thing;
use std::collections::HashMap;
use tableread_canvas::{At, Operation, Path, Spot, Step};
use tableread_language::program::{
    BlockId, Expr, ExprKind, Program, Statement, StatementKind, Subagent, SubagentKind, Tool, VariableId,
};
use tableread_mock::{has_any, spoken};
use tableread_syntax::{Operator, Span};

pub fn late_checks<'a>(desk: &'a Desk<'a>) -> Vec<Remark<'a>> {
    let program = desk.program;
    let mut writes = HashMap::<VariableId, Vec<Span>>::new();
    for set in program
        .tools()
        .flat_map(Tool::assignments)
        .chain(program.statements().flat_map(Statement::assignments))
    {
        writes.entry(set.variable).or_default().push(set.span);
    }
    let (mut remarks, proof) = (Vec::new(), proof(desk));
    for (id, subagent) in desk.subagents().filter(|(_, subagent)| subagent.kind == SubagentKind::Reasoning) {
        // The one action of this subagent that gives a variable all its values.
        let setter = |variable: VariableId| {
            let tools = writes.get(&variable)?.iter().map(|set| {
                subagent.tools.iter().position(|tool| tool.span.contains(*set) && tool.action().is_some())
            });
            only(tools).flatten().map(|index| &subagent.tools[index])
        };
        let mut remark = |line: &Statement,
                          condition: &Expr,
                          text: String,
                          title: &'static str,
                          to: Box<dyn Fn() -> Spot + 'a>| {
            let span = line.span;
            let fix = move || {
                Some(Plan {
                    operations: vec![Operation::Move(desk.path(span).parent(), to())],
                    ..Plan::new(title)
                })
            };
            remarks.push(Remark {
                text: format!("This checks whether {} {text}", test_in_words(program, condition)),
                span: condition.span,
                fix: Box::new(fix),
            });
        };
        let top = |keys: &'static [&'static str]| Box::new(move || first_in(desk.path_in(id, keys)));
        for (line, condition) in leaving(program, subagent.before) {
            if let Some(tool) = variable_in(condition).and_then(setter) {
                let text = format!(
                    "only on entry. So it does not follow `{}`, which sets that, until the \
                        user's next message.",
                    tool.name
                );
                remark(line, condition, text, "Check at the top of the instructions", top(INSTRUCTIONS));
            }
        }
        for block in [subagent.before, subagent.instructions, subagent.after] {
            for (line, condition) in leaving(program, block) {
                let Some(flag) = denied(condition) else { continue };
                let is_set_here =
                    writes.get(&flag).is_some_and(|sets| sets.iter().any(|set| subagent.span.contains(*set)));
                let others = |own: Option<&Tool>| {
                    subagent.tools.iter().find(|tool| {
                        block == subagent.after
                            && tool.guard.is_none()
                            && tool.action().is_some()
                            && own.is_none_or(|own| own.span != tool.span)
                    })
                };
                if let Some((tool, other)) = setter(flag)
                    .filter(|_| is_permit(&program[flag].name))
                    .and_then(|tool| Some((tool, others(Some(tool))?)))
                {
                    let text = format!(
                        "only after the reply. Before that the model can go on to `{}`, whatever `{}` found.",
                        other.name, tool.name
                    );
                    remark(
                        line,
                        condition,
                        text,
                        "Check directly after the action",
                        Box::new(|| Spot::end(desk.path(tool.span))),
                    );
                } else if proof == Some(Thing::Variable(flag)) && !is_set_here {
                    let Some(name) =
                        run_before(program, subagent, line).or(others(None).map(|tool| tool.name.as_str()))
                    else {
                        continue;
                    };
                    remark(
                        line,
                        condition,
                        format!("only after `{name}` may have run."),
                        "Check on entry",
                        top(&["before_reasoning"]),
                    );
                }
            }
        }
    }
    remarks
}

/// Whether a flag says that the user may go on.
fn is_permit(name: &str) -> bool {
    has_any(
        &spoken(name),
        "verified, authenticated, authorized, authorised, eligible, valid, approved, allowed, consent*",
    )
}

fn first_in(parent: Path) -> Spot {
    Spot { parent, at: At::Before(Step::Line(0)) }
}

/// Each plain `if` of a block that leaves the subagent, with its condition.
fn leaving(program: &Program, block: BlockId) -> impl Iterator<Item = (&Statement, &Expr)> {
    program[block].iter().filter_map(|line| {
        let StatementKind::If(branches) = &line.kind else { return None };
        let [branch] = &branches[..] else { return None };
        let is_exit = |inner: &Statement| {
            matches!(
                inner.kind,
                StatementKind::Transition(_) | StatementKind::Escalate | StatementKind::EndSession
            )
        };
        Some((line, branch.condition.as_ref().filter(|_| program[branch.body].iter().any(is_exit))?))
    })
}

/// The one variable that a condition reads.
fn variable_in(condition: &Expr) -> Option<VariableId> {
    let mut read = Vec::new();
    condition
        .walk(&mut |part| read.extend(if let ExprKind::Variable(id) = part.kind { Some(id) } else { None }));
    only(read)
}

/// The variable of `not x` or `x == False`.
fn denied(condition: &Expr) -> Option<VariableId> {
    match &condition.kind {
        ExprKind::Unary(Operator::Not, _) => variable_in(condition),
        ExprKind::Binary(Operator::Equal, sides) if matches!(sides[1].kind, ExprKind::Boolean(false)) => {
            variable_in(condition)
        }
        _ => None,
    }
}

/// An action that logic always runs before it gets to `check`.
fn run_before<'a>(program: &'a Program, subagent: &Subagent, check: &Statement) -> Option<&'a str> {
    let lines = [subagent.before, subagent.instructions, subagent.after]
        .into_iter()
        .flat_map(|block| &program[block]);
    lines.take_while(|line| line.span != check.span).find_map(|line| {
        if let StatementKind::Run(call) = &line.kind {
            Some(program[call.action].name.as_str())
        } else {
            None
        }
    })
}
