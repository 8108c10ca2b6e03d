//! What is looked for: what each thing depends on, and how it shows in a step.

use crate::cone::{ORIGIN, Tracer};
use crate::facts::{Cell, Term};
use crate::origins::Origin;
use crate::rule::Checked;
use crate::subject::Subject;
use std::rc::Rc;
use tableread_language::program::{Binding, Expr, ExprKind, Program, Scalar, Tool, VariableId};
use tableread_runtime::value::is_truthy;
use tableread_runtime::{Decision, Event, Machine, Step};
use tableread_syntax::{Operator, Span};

#[derive(Clone, Copy)]
pub enum Goal<'a> {
    /// A subagent, tool or branch is reached.
    Part(usize),
    /// The action of the tool or `run` at this span gets an input from a variable that was never set.
    Unset {
        call: Span,
        site: usize,
        input: &'a Binding,
        variable: VariableId,
    },
    /// A tool is called that is on offer only because of what the model stored.
    Guard {
        tool: &'a Tool,
        variable: VariableId,
    },
    Rule(&'a Checked),
}

/// Those that need no set-up.
pub fn survey<'a>(subject: &Subject<'a>) -> Vec<Goal<'a>> {
    let (facts, program) = (&subject.facts, subject.facts.program);
    let mut goals: Vec<_> = (0..subject.parts.list.len()).map(Goal::Part).collect();
    for &(call, invoked, site) in &facts.calls {
        for input in &invoked.inputs {
            let ExprKind::Variable(variable) = input.value.kind else { continue };
            let initial = subject.start.state().variable(variable);
            let declared =
                program[invoked.action].inputs().iter().find(|declared| declared.name == input.name);
            let is_optional = declared.is_none_or(|declared| {
                declared.settings.flag("is_required") == Some(false) || declared.default.is_some()
            });
            if (initial.is_null() || initial == "") && !program[variable].is_context() && !is_optional {
                goals.push(Goal::Unset { call, site, input, variable });
            }
        }
    }
    for tool in program.tools().filter(|tool| tool.action().is_some() || tool.destination().is_some()) {
        let mut variables = Vec::new();
        tool.guard.iter().for_each(|guard| judged(guard, program, &mut variables));
        variables.retain(|variable| subject.origins.is_open[variable.0]);
        variables.sort();
        variables.dedup();
        goals.extend(variables.into_iter().map(|variable| Goal::Guard { tool, variable }));
    }
    goals
}

/// The variables whose value a guard judges. To wait until the model has filled one in is no gate.
fn judged(guard: &Expr, program: &Program, variables: &mut Vec<VariableId>) {
    let is_blank = |side: &Expr| {
        matches!(side.kind, ExprKind::None | ExprKind::Number(0.0)) || side.as_str() == Some("")
    };
    match &guard.kind {
        ExprKind::Binary(Operator::And | Operator::Or, sides) => {
            sides.iter().for_each(|side| judged(side, program, variables))
        }
        ExprKind::Unary(Operator::Not, operand) => judged(operand, program, variables),
        ExprKind::Binary(_, sides) if sides.iter().any(is_blank) => {}
        ExprKind::Variable(id) if program[*id].ty != Some(Scalar::Boolean.into()) => {}
        _ => guard.walk(&mut |part| {
            variables.extend(if let ExprKind::Variable(id) = part.kind { Some(id) } else { None })
        }),
    }
}

impl<'a> Goal<'a> {
    pub fn trace(self, subject: &Subject<'a>, tracer: &mut Tracer<'a, '_>) {
        let (facts, program) = (&subject.facts, subject.facts.program);
        let at = |span: Span, tracer: &mut Tracer| {
            facts.site_at.get(&span.start).into_iter().for_each(|&site| tracer.site(site))
        };
        match self {
            Goal::Part(part) => at(subject.parts.list[part].span, tracer),
            Goal::Unset { site, variable, .. } => {
                tracer.site(site);
                tracer.traits(Cell::Variable(variable), ORIGIN);
            }
            Goal::Guard { tool, variable } => {
                at(tool.name_span, tracer);
                tracer.traits(Cell::Variable(variable), ORIGIN);
            }
            Goal::Rule(rule) => {
                facts
                    .calls
                    .iter()
                    .filter(|(_, call, _)| rule.is_about_call(program, call.action))
                    .for_each(|&(_, _, site)| tracer.site(site));
                program
                    .tools()
                    .filter(|tool| rule.is_about_tool(&tool.name))
                    .for_each(|tool| at(tool.name_span, tracer));
                rule.condition.iter().for_each(|expr| tracer.truth(Term { expr, outputs: None }));
            }
        }
    }

    /// The part that must be reached first.
    pub fn parent(self, Subject { parts, facts, .. }: &Subject) -> Option<usize> {
        match self {
            Goal::Part(part) => parts.list[part].parent,
            Goal::Unset { site, .. } => Some(parts.subagents[facts.sites[site].subagent.0]),
            Goal::Guard { .. } | Goal::Rule(_) => None,
        }
    }

    /// Where its step starts, if that is always the same.
    pub fn place(self) -> Option<u32> {
        match self {
            Goal::Unset { call, .. } => Some(call.start),
            Goal::Guard { tool, .. } => Some(tool.span.start),
            Goal::Part(_) | Goal::Rule(_) => None,
        }
    }

    /// `then` gives the machine as it was at the step.
    pub fn shows(
        self,
        subject: &Subject,
        step: &Step,
        origin: &dyn Fn(VariableId) -> Option<Origin>,
        then: &dyn Fn() -> Machine,
    ) -> bool {
        let holds =
            |machine: &Machine, expr| machine.evaluate(expr, None).is_some_and(|value| is_truthy(&value));
        match (self, &step.event) {
            (Goal::Part(part), _) => subject.parts.reached_by(step) == Some(part),
            (Goal::Unset { call, variable, .. }, Event::Action(..)) => {
                step.span == call && origin(variable) == Some(Origin::Nobody)
            }
            (Goal::Guard { tool, variable }, Event::Model(_, Decision::Call { .. }))
                if step.span == tool.span && origin(variable) == Some(Origin::Model) =>
            {
                let mut without = then();
                without.set_variable(variable, Rc::clone(&subject.start.state().variables()[variable.0]));
                tool.guard.as_ref().is_some_and(|guard| !holds(&without, guard))
            }
            (Goal::Rule(rule), _) => {
                rule.is_about(subject.facts.program, step)
                    && rule.condition.as_ref().is_none_or(|condition| holds(&then(), condition))
            }
            _ => false,
        }
    }
}

/// `machine` with the writes of `later` undone.
pub fn before(machine: &Machine, later: &[Step]) -> Machine {
    let mut machine = machine.clone();
    for step in later.iter().rev() {
        if let Event::Assign { variable, old, .. } = &step.event {
            machine.set_variable(*variable, old.clone());
        }
    }
    machine
}
