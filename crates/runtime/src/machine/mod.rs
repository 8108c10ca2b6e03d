//! The turn: its start, its loop over tasks, and its end (R3, R4).

mod nodes;
mod reasoning;
mod state;
mod statements;
mod tools;
mod unsimulated;

pub use state::State;

use crate::evaluate::{Failure, Fallible, Scope};
use crate::value::{Object, Value};
use crate::{ActionResult, Decision, Event, Message, Outcome, Pause, Phase, Step, turn_limit};
use serde_json::json;
use state::{Awaiting, Caller, Frame, Place, Task};
use std::cell::Cell;
use std::rc::Rc;
use tableread_language::program::{
    BlockId, Expr, ExprKind, Part, Program, Subagent, SubagentId, SubagentKind, SystemVariable, VariableId,
};
use tableread_syntax::Span;

/// Salesforce is reported to give up on a subagent after about this many rounds (R28).
const SUSPECT_ROUNDS: usize = 4;

#[derive(Clone)]
pub struct Machine {
    program: Rc<Program>,
    state: State,
    trace: Vec<Step>,
    work: Cell<usize>,
    is_terse: bool,
}

/// `None` means that the machine goes on.
type Progress = Fallible<Option<Pause>>;

impl Machine {
    pub fn new(program: Rc<Program>) -> Self {
        let mut state = State { variables: vec![Rc::default(); program.variables.len()], ..State::default() };
        state.set_system(
            SystemVariable::LastReply,
            json!({"interrupted": false, "interrupted_heard_text": null}),
        );
        state.set_system(SystemVariable::UploadedFiles, json!([]));
        let scope = Scope { state: &state, outputs: None, work: &Cell::default() };
        let defaults = program.variables.iter().map(|variable| {
            let default = variable.default.as_ref().filter(|_| !variable.is_linked());
            Rc::new(default.and_then(|default| scope.evaluate(default).ok()).unwrap_or_default())
        });
        state.variables = defaults.collect();
        Machine { program, state, trace: Vec::new(), work: Cell::default(), is_terse: false }
    }

    /// Takes the same course, but writes nothing that only a model or a reader would see: no prompt, no history
    /// and no inputs of an action.
    pub fn terse(program: Rc<Program>) -> Self {
        Machine { is_terse: true, ..Machine::new(program) }
    }

    pub fn program(&self) -> &Rc<Program> {
        &self.program
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// The steps since the last call.
    pub fn take_trace(&mut self) -> Vec<Step> {
        std::mem::take(&mut self.trace)
    }

    /// Sets variables, or else system variables, from outside. Other names are passed over.
    pub fn set(&mut self, values: &Object) {
        for (name, value) in values {
            match (self.program.variable(name), SystemVariable::named(name)) {
                (Some(variable), _) => self.state.variables[variable.0] = Rc::new(value.clone()),
                (None, Some(variable)) => self.state.set_system(variable, value.clone()),
                (None, None) => {}
            }
        }
    }

    pub fn set_variable(&mut self, variable: VariableId, value: Rc<Value>) {
        self.state.variables[variable.0] = value;
    }

    /// `None` if it would stop a turn.
    pub fn evaluate(&self, expr: &Expr, outputs: Option<&Object>) -> Option<Value> {
        Scope { state: &self.state, outputs, work: &Cell::default() }.evaluate(expr).ok()
    }

    pub fn welcome(&self) -> Option<String> {
        self.scope().text(self.program.message("welcome")?).ok()
    }

    /// Starts a turn. A conversation that was escalated or ended stays so.
    pub fn begin(&mut self, message: &str) -> Pause {
        if let Some(outcome) = self.state.closed {
            return Pause::Done(outcome);
        }
        self.state.set_system(SystemVariable::UserInput, message.into());
        self.remember(Message::User(message.to_owned()));
        (self.state.model_calls, self.state.failures) = (0, 0);
        self.state.entries.clear();
        self.work.take();
        let progress = self.start_turn();
        self.proceed(progress)
    }

    /// Answers [`Pause::Model`].
    pub fn decide(&mut self, decision: Decision) -> Pause {
        let progress = match self.state.awaiting.take() {
            Some(Awaiting::Model(request, directive)) => self.follow(request, directive, decision),
            _ => Err(Failure::new(Span::default(), "A decision came when no model was asked.")),
        };
        self.proceed(progress)
    }

    /// Answers [`Pause::Action`].
    pub fn resolve(&mut self, result: ActionResult) -> Pause {
        let progress = match self.state.awaiting.take() {
            Some(Awaiting::Result(invocation, Caller::Run(place))) => {
                self.finish_run(place, invocation, result)
            }
            Some(Awaiting::Result(invocation, Caller::Tool(tool, args))) => {
                self.finish_tool(tool, args, invocation, result)
            }
            Some(Awaiting::Result(invocation, Caller::ConnectedAgent)) => {
                self.finish_connected(invocation, result)
            }
            _ => Err(Failure::new(Span::default(), "A result came when no action was running.")),
        };
        self.proceed(progress)
    }

    /// The same for a result that code gave. If it failed, the trace and the error point at the `culprit`.
    pub fn resolve_run(&mut self, result: ActionResult, printed: &str, culprit: Option<Span>) -> Pause {
        let call = self.trace.len();
        let pause = self.resolve(result);
        let span = self.trace[call].span;
        if let Some(culprit) = culprit {
            self.trace[call].span = culprit;
            let next = self.trace.get_mut(call + 1).filter(|step| step.span == span);
            next.filter(|step| matches!(step.event, Event::Error(_)))
                .into_iter()
                .for_each(|stop| stop.span = culprit);
        }
        if !printed.is_empty() {
            let event = Event::Notice(format!("{}{printed}", Event::PRINTED));
            self.trace.insert(call, Step { subagent: self.trace[call].subagent, span, event });
        }
        pause
    }

    /// Stops the turn with an error, because the one who should answer cannot.
    pub fn abandon(&mut self, message: String) -> Pause {
        let span = self.state.frames.last().map(|frame| self.program[frame.subagent].title);
        self.proceed(Err(Failure::new(span.unwrap_or_default(), message)))
    }

    fn start_turn(&mut self) -> Progress {
        if let Some(waiting) = self.state.frames.last() {
            self.state.entries.push(waiting.subagent);
            self.record(self.program[waiting.subagent].title, Event::Enter);
            return Ok(None);
        }
        let start = if self.program.is_flow() { "trigger" } else { "start_agent" };
        let message = format!("The script has no `{start}`, so a turn has nowhere to begin.");
        let first =
            self.state.resume.take().or(self.program.start).ok_or(Failure::new(Span::default(), message))?;
        self.note_unsimulated_channels();
        self.state.frames.push(Frame::default());
        self.enter(first, self.program[first].title)
    }

    fn proceed(&mut self, mut progress: Progress) -> Pause {
        loop {
            progress = match progress {
                Ok(None) => self.next_task(),
                Ok(Some(pause)) => return pause,
                Err(failure) => return self.fail(failure),
            };
        }
    }

    fn next_task(&mut self) -> Progress {
        match self.frame().tasks.pop() {
            Some(Task::Phase(phase)) => self.start_phase(phase),
            Some(Task::Execute(place)) => self.execute(place),
            Some(Task::CallModel) => self.call_model(),
            Some(Task::Direct(place)) => self.direct(place),
            Some(Task::Acknowledge) => self.acknowledge(),
            Some(Task::CallConnectedAgent) => self.call_connected(),
            Some(Task::Returned(tool)) => self.finish_delegation(tool),
            Some(Task::AfterTool) => self.after_tool(),
            None => Ok(self.leave()),
        }
    }

    /// Replaces the subagent at work. Whatever it had left to do is skipped (R15).
    fn enter(&mut self, id: SubagentId, cause: Span) -> Progress {
        let limit = turn_limit(&self.program);
        if self.state.entries.len() == limit {
            let message = format!(
                "The turn has entered subagents {limit} times, which is the limit. This looks like a loop."
            );
            return Err(Failure::new(cause, message));
        }
        self.state.entries.push(id);
        let program = self.program.clone();
        let subagent = &program[id];
        let start = |block| Task::Execute(Place { block, index: 0 });
        let tasks = match subagent.kind {
            SubagentKind::Connected => vec![Task::Phase(Phase::After), Task::CallConnectedAgent],
            SubagentKind::Workflow => vec![start(subagent.instructions)],
            SubagentKind::Logic => vec![start(subagent.after), start(subagent.before)],
            _ if program.is_flow() => {
                vec![start(subagent.after), Task::Phase(Phase::Instructions), start(subagent.before)]
            }
            _ => [Phase::After, Phase::Instructions, Phase::Before].map(Task::Phase).into(),
        };
        let replies = std::mem::take(&mut self.frame().replies);
        *self.frame() =
            Frame { subagent: id, tasks, replies, entered_at: self.state.history.len(), ..Frame::default() };
        self.record(subagent.title, Event::Enter);
        if !program.is_flow()
            && self.state.entries.iter().filter(|&&entered| entered == id).count() == SUSPECT_ROUNDS
        {
            self.notice(cause, "This is the fourth entry into this subagent in one turn. Salesforce may give up on such a loop.");
        }
        match subagent.kind {
            SubagentKind::Workflow => self.frame().system = Some(self.system_text()?),
            SubagentKind::Custom => {
                self.notice(
                    subagent.title,
                    "Salesforce runs its own code for this subagent. Here, the model stands in for it.",
                );
            }
            _ => {}
        }
        Ok(None)
    }

    fn start_phase(&mut self, phase: Phase) -> Progress {
        let program = self.program.clone();
        let subagent = self.subagent(&program);
        let block = match phase {
            Phase::Before => subagent.before,
            Phase::After => subagent.after,
            Phase::Instructions => {
                let frame = self.frame();
                frame.clear_reasoning();
                frame.passes += 1;
                frame.tasks.push(Task::CallModel);
                if program.is_flow() {
                    self.check_node_limits()?;
                } else if frame.passes == SUSPECT_ROUNDS {
                    self.notice(subagent.title, "This is the fourth model call in this subagent. Salesforce may give up on such a loop.");
                }
                subagent.instructions
            }
        };
        if let [first, ..] = &program[block] {
            self.record(first.span.to(program[block].last().unwrap_or(first).span), Event::Phase(phase));
            self.schedule(block);
        }
        Ok(None)
    }

    /// The subagent has nothing left to do: a delegate returns, and any other ends the turn.
    fn leave(&mut self) -> Option<Pause> {
        let program = self.program.clone();
        let subagent = self.subagent(&program);
        let is_asking = self.open_question(subagent).is_some();
        let finished = self.state.frames.pop()?;
        if let Some(caller) = self.state.frames.last_mut() {
            caller.outputs =
                Some(Object::from_iter([(crate::Callee::REPLY.into(), finished.replies.join("\n").into())]));
            return None;
        }
        let stays = !program.restarts_each_turn() && subagent.kind != SubagentKind::Workflow;
        self.state.resume = (stays || is_asking && !finished.stopped_asking).then_some(finished.subagent);
        Some(Pause::Done(Outcome::Replied))
    }

    /// Escalates or ends the session, for good (R19, R20).
    fn close(&mut self, span: Span, outcome: Outcome) -> Progress {
        let program = self.program.clone();
        self.record(span, if outcome == Outcome::Escalated { Event::Escalate } else { Event::EndSession });
        let current = self.state.system(SystemVariable::CurrentConnection);
        let farewell = (program.settings.named("connection"))
            .filter(|(name, _)| current.is_null() || current == name)
            .find_map(|(_, connection)| connection.block().value("escalation_message"));
        if let Some(farewell) = farewell.filter(|_| outcome == Outcome::Escalated) {
            self.record(farewell.span, Event::Reply(self.scope().text(farewell)?));
        }
        self.state.frames.clear();
        self.state.closed = Some(outcome);
        Ok(Some(Pause::Done(outcome)))
    }

    /// Earlier writes stand, and the next turn starts afresh (R26).
    fn fail(&mut self, failure: Failure) -> Pause {
        self.record(failure.span, Event::Error(failure.message));
        self.work.take();
        let program = self.program.clone();
        if let Some(apology) = program.message("error")
            && let Ok(text) = self.scope().text(apology)
        {
            self.record(apology.span, Event::Reply(text));
        }
        let last = self.state.frames.first().map(|frame| frame.subagent);
        self.state.resume = last.filter(|_| !program.restarts_each_turn());
        self.state.frames.clear();
        self.state.awaiting = None;
        Pause::Done(Outcome::Error)
    }

    fn frame(&mut self) -> &mut Frame {
        self.state.frames.last_mut().expect("a turn in progress has a frame")
    }

    /// The subagent at work. It borrows from `program`, which leaves the machine free to change.
    fn subagent<'a>(&mut self, program: &'a Program) -> &'a Subagent {
        &program[self.frame().subagent]
    }

    fn scope(&self) -> Scope<'_> {
        Scope {
            state: &self.state,
            outputs: self.state.frames.last().and_then(|frame| frame.outputs.as_ref()),
            work: &self.work,
        }
    }

    /// Text for the model. A terse machine only looks for a hole that would stop the turn.
    fn prose(&self, text: &Expr) -> Fallible<String> {
        match &text.kind {
            ExprKind::String(_) if self.is_terse => {}
            ExprKind::Template(parts) if self.is_terse => {
                for part in parts {
                    if let Part::Hole(hole) = part
                        && !matches!(hole.kind, ExprKind::Variable(_) | ExprKind::Name(_))
                    {
                        self.scope().evaluate(hole)?;
                    }
                }
            }
            _ => return self.scope().text(text),
        }
        Ok(String::new())
    }

    /// For the trace, the references in `expr` with their values.
    fn reads(&self, expr: &Expr) -> Vec<(Span, Value)> {
        if self.is_terse { Vec::new() } else { self.scope().reads(expr, &self.program.source) }
    }

    fn schedule(&mut self, block: BlockId) {
        self.frame().tasks.push(Task::Execute(Place { block, index: 0 }));
    }

    fn remember(&mut self, message: Message) {
        if !self.is_terse {
            self.state.history.push(Rc::new(message));
        }
    }

    fn record(&mut self, span: Span, event: Event) {
        self.trace.push(Step { subagent: self.state.frames.last().map(|frame| frame.subagent), span, event });
    }

    fn notice(&mut self, span: Span, text: &str) {
        if !self.is_terse {
            self.record(span, Event::Notice(text.to_owned()));
        }
    }
}
