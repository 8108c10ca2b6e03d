//! Everything that the machine remembers. It can be cloned and hashed, also in mid-turn.

use crate::value::{Object, Value};
use crate::{Invocation, Message, Outcome, Phase, Request};
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use tableread_language::program::{BlockId, SubagentId, SystemVariable, VariableId};
use tableread_syntax::Span;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) variables: Vec<Rc<Value>>,
    pub(super) system: Rc<[Value; SystemVariable::ALL.len()]>,
    pub(super) history: Vec<Rc<Message>>,
    /// The subagent at work, after any that delegated to it. Between turns, a waiting workflow.
    pub(super) frames: Vec<Frame>,
    pub(super) awaiting: Option<Awaiting>,
    /// Where the next turn starts, if not at the start agent.
    pub(super) resume: Option<SubagentId>,
    /// How the conversation closed, once it has.
    pub(super) closed: Option<Outcome>,
    pub(super) model_calls: usize,
    /// How often the model call at hand has failed.
    pub(super) failures: usize,
    pub(super) entries: Vec<SubagentId>,
}

impl State {
    pub fn variable(&self, variable: VariableId) -> &Value {
        &self.variables[variable.0]
    }

    /// In the order of the program's variables.
    pub fn variables(&self) -> &[Rc<Value>] {
        &self.variables
    }

    pub fn system(&self, variable: SystemVariable) -> &Value {
        &self.system[variable as usize]
    }

    pub fn history(&self) -> &[Rc<Message>] {
        &self.history
    }

    /// The subagents that this turn has entered.
    pub fn entries(&self) -> &[SubagentId] {
        &self.entries
    }

    /// The length of the history when the subagent at work was entered.
    pub fn entered_at(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.entered_at)
    }

    pub fn closed(&self) -> Option<Outcome> {
        self.closed
    }

    /// How often this turn has called the model.
    pub fn model_calls(&self) -> usize {
        self.model_calls
    }

    /// Hashes all that decides what runs next, other than the variables and the counts for the turn's limits.
    /// Of the subagents that wait for a delegate, only the latest `callers` count.
    pub fn hash_place(&self, callers: usize, hasher: &mut impl Hasher) {
        for Frame { subagent, tasks, outputs, pending, replies, stopped_asking, .. } in
            self.frames.iter().rev().take(callers + 1)
        {
            (subagent, tasks, outputs, pending, replies.first(), stopped_asking).hash(hasher);
        }
        let awaited = self.awaiting.as_ref().map(|awaiting| match awaiting {
            Awaiting::Model(_, directive) => (0, *directive),
            Awaiting::Result(_, Caller::Run(place)) => (1, Some(*place)),
            Awaiting::Result(_, Caller::ConnectedAgent) => (2, None),
            Awaiting::Result(_, Caller::Tool(tool, _)) => (3 + tool, None),
        });
        (awaited, self.resume, self.closed).hash(hasher);
    }

    pub(super) fn set_system(&mut self, variable: SystemVariable, value: Value) {
        Rc::make_mut(&mut self.system)[variable as usize] = value;
    }
}

/// One entry into a subagent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Frame {
    pub subagent: SubagentId,
    /// What is left to do; the last task is next.
    pub tasks: Vec<Task>,
    /// The reasoning text of this pass (R7).
    pub reasoning: String,
    pub fragments: Vec<Span>,
    /// A workflow resolves its system text once.
    pub system: Option<String>,
    pub entered_at: usize,
    pub passes: usize,
    /// How many tools have failed in a row.
    pub errors: usize,
    /// The outputs of the tool whose follow-ups are running.
    pub outputs: Option<Object>,
    /// A transition under a tool, which waits for the other follow-ups (R15).
    pub pending: Option<(SubagentId, Span)>,
    /// What a delegate has said so far.
    pub replies: Vec<String>,
    pub stopped_asking: bool,
}

impl Frame {
    pub fn clear_reasoning(&mut self) {
        self.reasoning.clear();
        self.fragments.clear();
    }
}

/// A statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub block: BlockId,
    pub index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Task {
    Phase(Phase),
    /// Runs a statement, then the rest of its block.
    Execute(Place),
    CallModel,
    /// Has the model work on a workflow's directive.
    Direct(Place),
    /// Has the model tell the user that a workflow was called off.
    Acknowledge,
    CallConnectedAgent,
    /// The delegate that this tool entered has answered.
    Returned(usize),
    /// The follow-ups of a tool have run.
    AfterTool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Awaiting {
    /// With the directive, in a workflow.
    Model(Rc<Request>, Option<Place>),
    Result(Invocation, Caller),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Caller {
    Run(Place),
    /// A tool, and the model's arguments.
    Tool(usize, Object),
    ConnectedAgent,
}
