//! Executes statements.

use super::state::{Awaiting, Caller, Place, Task};
use super::{Machine, Progress};
use crate::evaluate::{Failure, Fallible, Scope, within_limit};
use crate::value::{Object, Value, is_truthy};
use crate::{ActionResult, Callee, Event, Invocation, Outcome, Pause};
use std::rc::Rc;
use tableread_language::program::{Assignment, Branch, Call, Expr, ExprKind, StatementKind, VariableId};
use tableread_syntax::Span;

impl Machine {
    pub(super) fn execute(&mut self, place: Place) -> Progress {
        let program = self.program.clone();
        let Some(statement) = program[place.block].get(place.index) else { return Ok(None) };
        self.frame().tasks.push(Task::Execute(Place { index: place.index + 1, ..place }));
        let span = statement.span;
        match &statement.kind {
            StatementKind::Prompt(text) => self.instruct(&self.prose(text)?, span)?,
            StatementKind::Set(assignment) => {
                self.assign(assignment.variable, self.scope().evaluate(&assignment.value)?, span);
            }
            StatementKind::Run(call) => return self.invoke(call, None, Caller::Run(place)),
            StatementKind::If(branches) => {
                if let Some(branch) = self.choose(branches)? {
                    self.schedule(branch.body);
                }
            }
            StatementKind::Transition(target) if self.frame().outputs.is_some() => {
                self.frame().pending = Some((*target, span));
            }
            StatementKind::Transition(target) => {
                self.record(span, Event::Transition(*target));
                return self.enter(*target, span);
            }
            StatementKind::Ask(variable, text) => self.ask(*variable, text, span)?,
            StatementKind::Step(_) => {}
            StatementKind::Directive(_) => self.frame().tasks.push(Task::Direct(place)),
            StatementKind::Emit(content) => self.emit(content, span)?,
            StatementKind::Wait => return Ok(Some(Pause::Done(Outcome::Replied))),
            StatementKind::Escalate => return self.close(span, Outcome::Escalated),
            StatementKind::EndSession => return self.close(span, Outcome::Ended),
            StatementKind::Dropped => self.record(span, Event::Dropped),
            StatementKind::Broken => return Err(Failure::broken(span)),
        }
        Ok(None)
    }

    /// Adds a fragment to the reasoning text (R7).
    pub(super) fn instruct(&mut self, fragment: &str, span: Span) -> Fallible<()> {
        if self.is_terse {
            return Ok(());
        }
        self.frame().fragments.push(span);
        let reasoning = &mut self.frame().reasoning;
        reasoning.push('\n');
        reasoning.push_str(fragment);
        within_limit(reasoning.len(), span)
    }

    /// The first branch whose condition holds. Later conditions are not evaluated (R29).
    pub(super) fn choose<'a>(&mut self, branches: &'a [Branch]) -> Fallible<Option<&'a Branch>> {
        for branch in branches {
            if branch.condition.as_ref().map_or(Ok(true), |condition| self.test(condition))? {
                return Ok(Some(branch));
            }
        }
        Ok(None)
    }

    fn test(&mut self, condition: &Expr) -> Fallible<bool> {
        let holds = is_truthy(&self.scope().evaluate(condition)?);
        let reads = self.reads(condition);
        self.record(condition.span, Event::Condition { holds, reads });
        Ok(holds)
    }

    pub(super) fn assign(&mut self, variable: VariableId, value: Value, span: Span) {
        if self.program[variable].is_linked() {
            return self.notice(span, "A linked variable keeps the value that the platform gave it.");
        }
        let new = Rc::new(value);
        let old = std::mem::replace(&mut self.state.variables[variable.0], new.clone());
        self.record(span, Event::Assign { variable, old, new });
    }

    /// Each update sees the ones before it (R1).
    pub(super) fn update(&mut self, updates: &[Assignment], outputs: &Object) -> Fallible<()> {
        for update in updates {
            let value = Scope { outputs: Some(outputs), ..self.scope() }.evaluate(&update.value)?;
            self.assign(update.variable, value, update.span);
        }
        Ok(())
    }

    /// Pauses for an action's result. `args` are the model's, which only a tool has (R10).
    pub(super) fn invoke(&mut self, call: &Call, args: Option<&Object>, caller: Caller) -> Progress {
        let program = self.program.clone();
        let mut inputs = Object::new();
        for binding in &call.inputs {
            if args.is_none() || !matches!(binding.value.kind, ExprKind::Ellipsis) {
                let value = self.scope().evaluate(&binding.value)?;
                inputs.extend((!self.is_terse).then(|| (binding.name.to_string(), value)));
            }
        }
        if self.is_terse {
            return Ok(self.await_result(Invocation { callee: Callee::Action(call.action), inputs }, caller));
        }
        for input in program.open_inputs(call) {
            if let Some(value) = args.and_then(|args| args.get(input.name.as_str())) {
                inputs.insert(input.name.to_string(), value.clone());
            }
        }
        let in_workflow = self.frame().system.is_some() || program.is_flow();
        for input in program[call.action].inputs() {
            let is_kept = |default: &&Expr| {
                in_workflow || matches!(default.kind, ExprKind::String(_) | ExprKind::Boolean(_))
            };
            if let Some(default) = input.default.as_ref().filter(is_kept)
                && !inputs.contains_key(input.name.as_str())
            {
                inputs.insert(input.name.to_string(), self.scope().evaluate(default)?);
            }
        }
        self.note_unsimulated_action(&program[call.action]);
        Ok(self.await_result(Invocation { callee: Callee::Action(call.action), inputs }, caller))
    }

    pub(super) fn await_result(&mut self, invocation: Invocation, caller: Caller) -> Option<Pause> {
        self.state.awaiting = Some(Awaiting::Result(invocation.clone(), caller));
        Some(Pause::Action(invocation))
    }

    /// No model is there to cope with a `run` that fails, so the turn stops (R27).
    pub(super) fn finish_run(
        &mut self,
        place: Place,
        invocation: Invocation,
        result: ActionResult,
    ) -> Progress {
        let program = self.program.clone();
        let statement = &program[place.block][place.index];
        self.record(statement.span, Event::Action(invocation, result.clone()));
        match (&statement.kind, result) {
            (StatementKind::Run(call), ActionResult::Outputs(outputs)) => {
                self.update(&call.updates, &outputs)?
            }
            (StatementKind::Run(call), ActionResult::Error(error)) if !call.is_detached => {
                let message = format!("The action `{}` failed: {error}", program[call.action].name);
                return Err(Failure::new(statement.span, message));
            }
            _ => {}
        }
        Ok(None)
    }
}
