//! Statements: what runs in hooks, instructions and workflows, and after a tool.

use super::{ActionId, BlockId, Expr, Str, SubagentId, VariableId};
use std::ops::Range;
use tableread_syntax::Span;

#[derive(Debug)]
pub struct Statement {
    pub span: Span,
    pub kind: StatementKind,
}

#[derive(Debug)]
pub enum StatementKind {
    /// Text for the model: a string or a template.
    Prompt(Expr),
    Set(Assignment),
    Run(Call),
    If(Vec<Branch>),
    Transition(SubagentId),
    /// `ask for` in a subagent: prompt text for as long as the variable is the next one missing (R22).
    Ask(VariableId, Expr),
    /// The start of a named step in a workflow.
    Step(Str),
    /// A job for the model in a workflow.
    Directive(Directive),
    /// Sends a flow's message or artifact to the user.
    Emit(Expr),
    /// Ends the turn. The next one goes on from here.
    Wait,
    Escalate,
    EndSession,
    /// Salesforce compiles the script, but leaves this out (R9, R31).
    Dropped,
    /// A turn that gets here stops.
    Broken,
}

#[derive(Debug)]
pub struct Assignment {
    pub span: Span,
    pub variable: VariableId,
    pub value: Expr,
}

/// `with name = value`.
#[derive(Debug)]
pub struct Binding {
    pub span: Span,
    pub name: Str,
    pub value: Expr,
}

/// An action with its `with` and `set` lines.
#[derive(Debug)]
pub struct Call {
    pub action: ActionId,
    pub inputs: Vec<Binding>,
    pub updates: Vec<Assignment>,
    /// `fire_and_forget`: nobody waits for the outputs.
    pub is_detached: bool,
}

#[derive(Debug)]
pub struct Branch {
    /// The line that opens the branch.
    pub span: Span,
    /// `None` for `else`.
    pub condition: Option<Expr>,
    /// What a route is called.
    pub label: Option<Str>,
    pub body: BlockId,
}

#[derive(Debug)]
pub struct Directive {
    pub duty: Duty,
    pub text: Expr,
    /// The workflow's tools that the model may use for this job.
    pub tools: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Duty {
    Say,
    Ask(VariableId),
    Do,
}

impl Statement {
    /// The statement's own writes, not those in its branches.
    pub fn assignments(&self) -> &[Assignment] {
        match &self.kind {
            StatementKind::Set(assignment) => std::slice::from_ref(assignment),
            StatementKind::Run(call) => &call.updates,
            _ => &[],
        }
    }

    /// The statement's own expressions and conditions, not those in its branches.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let (text, inputs, branches): (_, &[Binding], &[Branch]) = match &self.kind {
            StatementKind::Prompt(text)
            | StatementKind::Emit(text)
            | StatementKind::Ask(_, text)
            | StatementKind::Directive(Directive { text, .. }) => (Some(text), &[], &[]),
            StatementKind::Run(call) => (None, &call.inputs, &[]),
            StatementKind::If(branches) => (None, &[], branches),
            _ => (None, &[], &[]),
        };
        (text.into_iter())
            .chain(inputs.iter().map(|input| &input.value))
            .chain(branches.iter().filter_map(|branch| branch.condition.as_ref()))
            .chain(self.assignments().iter().map(|assignment| &assignment.value))
    }

    /// The variable of an `ask for`, in a subagent or in a workflow.
    pub fn asked(&self) -> Option<VariableId> {
        match self.kind {
            StatementKind::Ask(variable, _)
            | StatementKind::Directive(Directive { duty: Duty::Ask(variable), .. }) => Some(variable),
            _ => None,
        }
    }
}
