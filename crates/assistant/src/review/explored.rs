//! The explorer's findings, with a fix where one follows from the finding.

use super::Remark;
use crate::desk::Desk;
use crate::edits::deed::Exit;
use crate::edits::{plan::Plan, route};
use crate::reading::Thing;
use std::collections::{HashMap, HashSet};
use tableread_canvas::Operation;
use tableread_explore::{Finding, Limits, Sort, explore};
use tableread_language::program::{ExprKind, ToolKind};
use tableread_syntax::{Span, line_span};

/// Enough for most scripts, and quick for the rest. The Explore pane goes further.
const LIMITS: Limits = Limits { turns: 10, moves: 20_000 };

pub fn findings<'a>(desk: &'a Desk<'a>) -> Vec<Remark<'a>> {
    let findings = explore(&desk.analysis.program, &[], LIMITS, &mut |_| ()).findings;
    let remark = |finding: Finding| {
        let (sort, span) = (finding.sort, finding.span);
        let fix = move || match sort {
            Sort::UnsetInput => await_input(desk, span),
            Sort::OpenGuard => close_guard(desk, span),
            Sort::Unreachable => connect(desk, span),
            Sort::Error => by_diagnostic(desk, span),
            Sort::Loop | Sort::BrokenRule => None,
        };
        Remark { text: finding.message, span, fix: Box::new(fix) }
    };
    let inputs: HashMap<_, _> = desk
        .program
        .calls()
        .flat_map(|call| call.inputs.iter().map(|input| (input.span, (call.action, input))))
        .collect();
    let mut told = HashSet::new();
    // An optional input may well be empty, and one remark for each variable is enough.
    let is_news = |finding: &Finding| match inputs
        .get(&finding.span)
        .filter(|_| finding.sort == Sort::UnsetInput)
    {
        Some((action, input)) => {
            let is_required =
                desk.program[*action].inputs().iter().any(|own| own.name == input.name && own.is_required());
            is_required && told.insert(desk.program.text(input.value.span))
        }
        None => true,
    };
    findings.into_iter().filter(is_news).map(remark).collect()
}

/// Offers a reasoning action only once its input has a value, if something else can give it one.
fn await_input(desk: &Desk, input: Span) -> Option<Plan> {
    let tool = desk.program.tools().find(|tool| tool.inputs().iter().any(|own| own.span == input))?;
    let ExprKind::Variable(variable) = tool.inputs().iter().find(|own| own.span == input)?.value.kind else {
        return None;
    };
    let test = desk.presence(Thing::Variable(variable));
    let is_fillable =
        desk.writes(variable).any(|set| !tool.span.contains(set.span) && !set.value.reads(variable))
            && !desk.is_flag(Thing::Variable(variable));
    let edit = desk.guard(tool, &test.holds).filter(|_| is_fillable)?;
    Some(Plan {
        edits: vec![edit],
        ..Plan::new(format!("Offer `{}` only once `{}` has a value", tool.name, desk.program[variable].name))
    })
}

/// Takes a variable away from the model, if an action sets it too.
fn close_guard(desk: &Desk, guard: Span) -> Option<Plan> {
    let program = desk.program;
    let guard = program.tools().flat_map(|tool| &tool.guard).find(|own| own.span == guard)?;
    let setters = program.tools().filter(|tool| matches!(tool.kind, ToolKind::SetVariables(_)));
    let is_set_by_action =
        |variable| program.calls().flat_map(|call| &call.updates).any(|set| set.variable == variable);
    let mut sets = setters.flat_map(|tool| tool.assignments().iter().map(move |set| (tool, set)));
    let (tool, set) = sets.find(|(_, set)| guard.reads(set.variable) && is_set_by_action(set.variable))?;
    let gone = if tool.assignments().len() == 1 { tool.span } else { set.span };
    let title = format!("Stop `{}` from setting `{}`", tool.name, program[set.variable].name);
    Some(Plan { operations: vec![Operation::Remove(desk.path(gone))], ..Plan::new(title) })
}

/// Gives the start agent a route to a subagent that nothing leads to.
fn connect(desk: &Desk, span: Span) -> Option<Plan> {
    let (program, id) = (desk.program, desk.subagent_at(span.start)?);
    let is_led_to = program
        .subagents
        .iter()
        .any(|subagent| program.exits(subagent).iter().any(|exit| exit.target == Some(id)));
    let start = program.start.filter(|_| program[id].span.start == span.start && !is_led_to)?;
    let mut plan = Plan::new(format!("Add a route to `{}`", program[id].name));
    route::offer(desk, &mut plan, start, Exit::Go(id), false, "");
    Some(plan)
}

/// The fix of a warning on the same line.
fn by_diagnostic(desk: &Desk, span: Span) -> Option<Plan> {
    let line = line_span(desk.analysis.source(), span.before());
    let fix = desk
        .analysis
        .diagnostics
        .iter()
        .filter(|one| line.contains(one.span))
        .find_map(|one| one.fix.clone())?;
    Some(Plan { edits: fix.edits, ..Plan::new(fix.title) })
}
