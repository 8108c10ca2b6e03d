//! Conditions, statements and reasoning actions in words.

use crate::desk::{Desk, listing, lower_first, names, upper_first};
use tableread_language::program::{
    Assignment, Binding, BlockId, Branch, Call, Duty, Expr, ExprKind, Program, Scalar, Statement,
    StatementKind, Tool, ToolKind,
};
use tableread_syntax::{Operator, Span, shortened};

/// A value, or a part of a test.
fn value(program: &Program, expression: &Expr) -> String {
    match &expression.kind {
        ExprKind::Variable(id) => format!("`{}`", program[*id].name),
        ExprKind::Member(object, name) if matches!(object.kind, ExprKind::Outputs) => {
            format!("the output `{name}`")
        }
        ExprKind::String(text) if text.is_empty() => "empty".into(),
        ExprKind::String(_) | ExprKind::Template(_) => quoted(program, expression),
        ExprKind::None => "not set".into(),
        ExprKind::Boolean(flag) => flag.to_string(),
        ExprKind::Number(number) => number.to_string(),
        ExprKind::Ellipsis => "whatever the model supplies".into(),
        ExprKind::Binary(Operator::Plus, sides) => {
            format!("{} plus {}", value(program, &sides[0]), value(program, &sides[1]))
        }
        ExprKind::Binary(Operator::Minus, sides) if sides[1].operands().next().is_none() => {
            format!("{} minus {}", value(program, &sides[0]), value(program, &sides[1]))
        }
        ExprKind::Binary(operator, _) | ExprKind::Unary(operator, _)
            if operator.precedence() <= Operator::Equal.precedence() =>
        {
            format!("whether {}", test(program, expression))
        }
        ExprKind::Conditional(parts) => format!(
            "{} if {}, or else {}",
            value(program, &parts[0]),
            test(program, &parts[1]),
            value(program, &parts[2])
        ),
        _ => format!("`{}`", shortened(program.text(expression.span), 80).replace('`', "'")),
    }
}

pub fn quoted(program: &Program, text: &Expr) -> String {
    let words = program.unfilled(text).split_whitespace().collect::<Vec<_>>().join(" ");
    format!("“{}”", shortened(words.trim_end_matches('.'), 120).replace('`', "'"))
}

pub fn test(program: &Program, expression: &Expr) -> String {
    let is_flag = |part: &Expr| match part.kind {
        ExprKind::Variable(id) => program[id].ty == Some(Scalar::Boolean.into()),
        _ => true,
    };
    match &expression.kind {
        ExprKind::Binary(joint @ (Operator::And | Operator::Or), sides) => {
            let side = |side: &Expr| match side.kind {
                ExprKind::Binary(inner @ (Operator::And | Operator::Or), _) if inner != *joint => {
                    format!("({})", test(program, side))
                }
                _ => test(program, side),
            };
            format!("{} {} {}", side(&sides[0]), joint.text(), side(&sides[1]))
        }
        ExprKind::Binary(operator, sides) if operator.is_comparison() => {
            let verb = match (operator, &sides[1].kind) {
                (Operator::NotEqual | Operator::IsNot, ExprKind::None) => {
                    return format!("{} is set", value(program, &sides[0]));
                }
                (Operator::NotEqual | Operator::IsNot, _) => "is not",
                (Operator::Less, _) => "is under",
                (Operator::LessOrEqual, _) => "is at most",
                (Operator::Greater, _) => "is over",
                (Operator::GreaterOrEqual, _) => "is at least",
                _ => "is",
            };
            format!("{} {verb} {}", value(program, &sides[0]), value(program, &sides[1]))
        }
        ExprKind::Unary(Operator::Not, inner)
            if matches!(inner.kind, ExprKind::Binary(..) | ExprKind::Unary(..)) =>
        {
            format!("it is not so that ({})", test(program, inner))
        }
        ExprKind::Unary(Operator::Not, inner) => {
            format!("{} {}", value(program, inner), if is_flag(inner) { "is false" } else { "has no value" })
        }
        _ => format!(
            "{} {}",
            value(program, expression),
            if is_flag(expression) { "is true" } else { "has a value" }
        ),
    }
}

fn assignment(program: &Program, set: &Assignment) -> String {
    format!("sets `{}` to {}", program[set.variable].name, value(program, &set.value))
}

fn binding(program: &Program, input: &Binding) -> String {
    let verb =
        if matches!(input.value.kind, ExprKind::Variable(_)) { "comes from the variable" } else { "is" };
    format!("`{}` {verb} {}", input.name, value(program, &input.value))
}

fn call(program: &Program, call: &Call) -> String {
    let inputs = listing(call.inputs.iter().map(|input| binding(program, input)));
    let sets = listing(call.updates.iter().map(|set| assignment(program, set)));
    let clause = |lead, words: String| if words.is_empty() { words } else { format!("{lead}{words}") };
    format!(
        "runs `{}`{}{}",
        program[call.action].name,
        clause(", where ", inputs),
        clause("; then it ", sets)
    )
}

fn branch(program: &Program, branch: &Branch, is_first: bool) -> String {
    let lead = match (&branch.condition, is_first) {
        (Some(condition), true) => format!("If {}", test(program, condition)),
        (Some(condition), false) => format!("Otherwise, if {}", test(program, condition)),
        (None, _) => "Otherwise".into(),
    };
    let body: Vec<_> = program[branch.body].iter().map(|line| deed(program, line)).collect();
    format!("{lead}, it {}.", if body.is_empty() { "does nothing".into() } else { listing(body) })
}

/// What follows "it".
fn deed(program: &Program, line: &Statement) -> String {
    match &line.kind {
        StatementKind::Prompt(text) => format!("tells the model {}", quoted(program, text)),
        StatementKind::Set(set) => assignment(program, set),
        StatementKind::Run(run) => call(program, run),
        StatementKind::If(_) => {
            format!("checks further ({})", lower_first(statement(program, line).trim_end_matches('.')))
        }
        StatementKind::Transition(to) => format!("goes on to `{}` and does not come back", program[*to].name),
        StatementKind::Ask(variable, _) => {
            format!("has the model ask for `{}` until it has a value", program[*variable].name)
        }
        StatementKind::Step(name) => format!("starts the step `{name}`"),
        StatementKind::Directive(job) => match job.duty {
            Duty::Say => format!("has the model say {}", quoted(program, &job.text)),
            Duty::Ask(variable) => format!("has the model ask for `{}`", program[variable].name),
            Duty::Do => format!("gives the model the task {}", quoted(program, &job.text)),
        },
        StatementKind::Escalate => "hands the conversation to a person".into(),
        StatementKind::EndSession => "ends the session".into(),
        StatementKind::Emit(message) => format!("sends the user {}", value(program, message)),
        StatementKind::Wait => "ends the turn, and waits for the next message".into(),
        StatementKind::Dropped => "skips a line that Salesforce drops".into(),
        StatementKind::Broken => "stops the turn, at a line that has an error".into(),
    }
}

pub fn statement(program: &Program, line: &Statement) -> String {
    match &line.kind {
        StatementKind::If(branches) => branches
            .iter()
            .enumerate()
            .map(|(index, one)| branch(program, one, index == 0))
            .collect::<Vec<_>>()
            .join(" "),
        _ => format!("It {}.", deed(program, line)),
    }
}

fn block(program: &Program, block: BlockId) -> String {
    program[block].iter().map(|line| format!(" {}", statement(program, line))).collect()
}

pub fn tool(program: &Program, tool: &Tool) -> String {
    let effect = match &tool.kind {
        ToolKind::Action(run) => call(program, run),
        ToolKind::Transition(to) => format!("goes on to `{}`", program[*to].name),
        ToolKind::Delegate(to, _) => {
            format!("consults `{}` and comes back with its answer", program[*to].name)
        }
        ToolKind::SetVariables(sets) => {
            format!("stores {}", names(sets.iter().map(|set| &program[set.variable].name)))
        }
        ToolKind::Escalate => "hands the conversation to a person".into(),
        ToolKind::EndSession => "ends the session".into(),
        ToolKind::Cancel => "stops the questions".into(),
        ToolKind::Finish => "declares the task done".into(),
        ToolKind::Skill(_) => "loads a skill".into(),
        ToolKind::Answer(_) => format!(
            "gives the node's output, {}",
            names(program.tool_parameters(tool).iter().map(|field| &field.name))
        ),
        ToolKind::AskUser(_) => "puts a question to the user, and waits for the answer".into(),
        ToolKind::Broken => "has an error, and stops the turn".into(),
    };
    let when =
        tool.guard.as_ref().map(|guard| format!("only when {}, ", test(program, guard))).unwrap_or_default();
    upper_first(&format!(
        "{when}the model may call `{}`, which {effect}.{}",
        tool.name,
        block(program, tool.follow_ups)
    ))
}

/// The innermost piece of logic at `offset`.
pub fn line(desk: &Desk, offset: u32) -> Option<String> {
    let program = desk.program;
    let own = program.tools().find(|tool| tool.span.touches(offset));
    let is_at = |span: Span| desk.analysis.lines().line(span.start) == desk.analysis.lines().line(offset);
    let guard = own.and_then(|tool| Some((tool, tool.guard.as_ref().filter(|guard| is_at(guard.span))?)));
    let guard = guard.map(|(tool, guard)| {
        format!(
            "The model is offered `{}` only when {}. Otherwise it cannot call it, whatever it is told.",
            tool.name,
            test(program, guard)
        )
    });
    let input = || {
        program
            .calls()
            .flat_map(|call| &call.inputs)
            .find(|input| is_at(input.span))
            .map(|input| format!("The input {}.", binding(program, input)))
    };
    let set = || {
        let sets =
            own.into_iter().flat_map(Tool::assignments).chain(program.calls().flat_map(|call| &call.updates));
        sets.into_iter()
            .find(|set| is_at(set.span))
            .map(|set| format!("When the call succeeds, it {}.", assignment(program, set)))
    };
    let logic = || {
        let inner = program
            .statements()
            .filter(|line| line.span.touches(offset))
            .max_by_key(|line| line.span.start)?;
        let later = if let StatementKind::If(branches) = &inner.kind {
            branches.iter().skip(1).find(|one| is_at(one.span))
        } else {
            None
        };
        Some(later.map_or_else(|| statement(program, inner), |one| branch(program, one, false)))
    };
    guard.or_else(input).or_else(set).or_else(logic)
}
