//! What happened in a turn, step by step.

use crate::value::{Object, Value};
use crate::{ActionResult, Decision, Invocation, Request};
use std::rc::Rc;
use tableread_language::program::{SubagentId, VariableId};
use tableread_syntax::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// Absent before the turn has entered one.
    pub subagent: Option<SubagentId>,
    /// The text that caused the step.
    pub span: Span,
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The turn entered the subagent.
    Enter,
    /// A hook or a pass over the instructions began.
    Phase(Phase),
    /// `reads` has each reference in the condition, with its value.
    Condition {
        holds: bool,
        reads: Vec<(Span, Value)>,
    },
    Assign {
        variable: VariableId,
        old: Rc<Value>,
        new: Rc<Value>,
    },
    Action(Invocation, ActionResult),
    Model(Rc<Request>, Decision),
    Transition(SubagentId),
    Delegate(SubagentId),
    /// A delegate's answer came back. The user does not see it.
    Return(String),
    /// A message to the user.
    Reply(String),
    /// A result shown to the user in a response format.
    Render {
        format: String,
        inputs: Object,
    },
    Escalate,
    EndSession,
    /// The turn passed a line that Salesforce leaves out.
    Dropped,
    /// Something that the author should know, such as a part that cannot be simulated. Its first line is a title.
    Notice(String),
    /// The turn stopped here.
    Error(String),
}

impl Event {
    /// What starts a notice of what code printed.
    pub const PRINTED: &str = "Python printed\n";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Before,
    Instructions,
    After,
}
