//! Subagents, their actions, and the tools that they offer the model.

use super::expression::words;
use super::{
    ActionId, Assignment, Binding, BlockId, Call, Declaration, Expr, ExprKind, Program, Settings, Str,
    SubagentId, VariableId, title_case,
};
use std::borrow::Cow;
use std::ops::Range;
use tableread_syntax::Span;
use tableread_syntax::ast::Entry;

/// Anything that a turn can enter.
#[derive(Debug)]
pub struct Subagent {
    pub keyword: Keyword,
    pub kind: SubagentKind,
    pub name: Str,
    /// The keyword and the name.
    pub title: Span,
    pub span: Span,
    pub settings: Settings,
    /// Indexes into [`Program::actions`].
    pub actions: Range<usize>,
    pub before: BlockId,
    /// The reasoning instructions, or a workflow's steps.
    pub instructions: BlockId,
    pub tools: Vec<Tool>,
    pub after: BlockId,
    /// What `ask for` wants, in order. Any one variable answers its question.
    pub questions: Vec<Vec<VariableId>>,
    pub ports: Ports,
}

/// What a node of a flow takes in and puts out.
#[derive(Debug, Default)]
pub struct Ports {
    /// The agent that an inline subagent stands in.
    pub owner: Option<SubagentId>,
    /// What that agent determines.
    pub inputs: Vec<Port>,
    /// The fields of its output.
    pub fields: Vec<Port>,
    /// Its output, if that has no fields.
    pub whole: Option<VariableId>,
}

/// A field as it is declared, and the variable that holds its value.
#[derive(Debug)]
pub struct Port {
    pub field: Declaration,
    pub variable: VariableId,
}

words! {
    /// The word that opens a subagent's block.
    Keyword {
        StartAgent = "start_agent",
        Topic = "topic",
        Subagent = "subagent",
        Connected = "connected_subagent",
        Workflow = "workflow",
        Orchestrator = "orchestrator",
        Trigger = "trigger",
        Generator = "generator",
        Executor = "executor",
        Router = "router",
        Echo = "echo",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SubagentKind {
    Reasoning,
    /// Only picks a route (R21).
    Classifier,
    /// Another deployed agent (R18).
    Connected,
    /// Has a `schema`: Salesforce runs its own code in place of the reasoning loop.
    Custom,
    Workflow,
    /// A node of a flow in which no model takes part.
    Logic,
}

impl Subagent {
    /// One that does nothing yet.
    pub(crate) fn new(keyword: Keyword, kind: SubagentKind, name: Str, block: Entry) -> Self {
        Subagent {
            keyword,
            kind,
            name,
            title: block.title(),
            span: block.node.span(),
            settings: Settings::default(),
            actions: 0..0,
            before: BlockId::EMPTY,
            instructions: BlockId::EMPTY,
            tools: Vec::new(),
            after: BlockId::EMPTY,
            questions: Vec::new(),
            ports: Ports::default(),
        }
    }

    pub fn label(&self) -> Cow<'_, str> {
        self.settings.label(&self.name)
    }

    pub fn description(&self) -> &str {
        self.settings.text("description").unwrap_or_default()
    }
}

#[derive(Debug)]
pub struct Action {
    pub name: Str,
    pub name_span: Span,
    pub span: Span,
    pub settings: Settings,
    pub(crate) code: Option<PythonCode>,
}

#[derive(Debug)]
pub struct PythonCode {
    pub text: String,
    /// Where each line of `text` stands in the script.
    pub lines: Vec<Span>,
}

impl Action {
    /// The one output of a flow's tool or remote agent.
    pub const RESULT: &str = "result";

    pub fn code(&self) -> Option<&PythonCode> {
        self.code.as_ref()
    }
    pub fn inputs(&self) -> &[Declaration] {
        self.settings.declarations("inputs")
    }

    pub fn outputs(&self) -> &[Declaration] {
        self.settings.declarations("outputs")
    }

    pub fn description(&self) -> Cow<'_, str> {
        self.settings.text("description").map_or_else(|| title_case(&self.name).into(), Cow::Borrowed)
    }
}

/// An entry under `reasoning.actions`, or one that Salesforce adds.
#[derive(Debug)]
pub struct Tool {
    /// What the model calls it: the label, or else the key (R9).
    pub name: Str,
    pub name_span: Span,
    pub span: Span,
    pub description: Option<Str>,
    /// Salesforce trims a quoted description, and leaves prose as it is.
    pub is_description_quoted: bool,
    /// The last `available when`.
    pub guard: Option<Expr>,
    pub kind: ToolKind,
    /// The `run` and `if` lines, and the lines that are dropped.
    pub follow_ups: BlockId,
    pub renders: Vec<Render>,
    /// Added for `ask for`, a skill or a workflow, rather than written.
    pub is_generated: bool,
}

#[derive(Debug)]
pub enum ToolKind {
    Action(Call),
    Transition(SubagentId),
    /// Only a connected subagent keeps its `set` lines.
    Delegate(SubagentId, Vec<Assignment>),
    SetVariables(Vec<Assignment>),
    Escalate,
    EndSession,
    /// Stops asking for variables.
    Cancel,
    /// Declares a workflow's task done.
    Finish,
    /// Gives the fields of this node's output, and so ends it.
    Answer(SubagentId),
    /// Puts a question, its one parameter, and waits for the user.
    AskUser(Box<Declaration>),
    /// Loads a skill. Its text is known only if the script has it.
    Skill(Option<Str>),
    /// Calling it stops the turn.
    Broken,
}

/// `when @connection.x` with its `render`.
#[derive(Debug)]
pub struct Render {
    pub span: Span,
    pub connection: Str,
    pub format: Str,
    pub inputs: Vec<Binding>,
    pub ends_turn: bool,
}

impl Tool {
    pub fn action(&self) -> Option<ActionId> {
        if let ToolKind::Action(call) = &self.kind { Some(call.action) } else { None }
    }

    pub fn inputs(&self) -> &[Binding] {
        if let ToolKind::Action(call) = &self.kind { &call.inputs } else { &[] }
    }

    pub fn assignments(&self) -> &[Assignment] {
        match &self.kind {
            ToolKind::Action(Call { updates, .. })
            | ToolKind::Delegate(_, updates)
            | ToolKind::SetVariables(updates) => updates,
            _ => &[],
        }
    }

    /// The guard, the inputs and the values that are set. Follow-ups have their own.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let inputs = self.inputs().iter().map(|input| &input.value);
        self.guard.iter().chain(inputs).chain(self.assignments().iter().map(|assignment| &assignment.value))
    }

    /// The subagent that this tool enters.
    pub fn destination(&self) -> Option<SubagentId> {
        if let ToolKind::Transition(target) | ToolKind::Delegate(target, _) = self.kind {
            Some(target)
        } else {
            None
        }
    }
}

impl Program {
    /// What the model is told about a tool (R9).
    pub fn tool_description<'a>(&'a self, tool: &'a Tool) -> Cow<'a, str> {
        match (&tool.description, &tool.kind) {
            (Some(written), _) if !written.is_empty() => written.as_str().into(),
            (_, ToolKind::Action(call)) => self[call.action].description(),
            (_, ToolKind::Transition(target) | ToolKind::Delegate(target, _)) => {
                self[*target].description().into()
            }
            (_, ToolKind::Escalate) => "Escalate to human agent".into(),
            (_, ToolKind::EndSession) => "End the session".into(),
            _ => "".into(),
        }
    }

    /// The inputs or variables that the model supplies when it calls a tool (R10, R14).
    pub fn tool_parameters<'a>(&'a self, tool: &'a Tool) -> Vec<&'a Declaration> {
        match &tool.kind {
            ToolKind::Action(call) => self.open_inputs(call),
            ToolKind::SetVariables(updates) => {
                let open = updates.iter().filter(|update| matches!(update.value.kind, ExprKind::Ellipsis));
                open.map(|update| &self[update.variable]).collect()
            }
            ToolKind::AskUser(question) => vec![question],
            _ => self.ports_of(tool).iter().map(|port| &port.field).collect(),
        }
    }

    /// What the model fills in a flow: the inputs of an inline subagent, or the fields of an answer.
    pub fn ports_of(&self, tool: &Tool) -> &[Port] {
        match tool.kind {
            ToolKind::Delegate(target, _) => &self[target].ports.inputs,
            ToolKind::Answer(node) => &self[node].ports.fields,
            _ => &[],
        }
    }

    /// The inputs written `...`, then the required ones that have no `with` line.
    pub fn open_inputs(&self, call: &Call) -> Vec<&Declaration> {
        let inputs = self[call.action].inputs();
        let written = call.inputs.iter().filter(|binding| matches!(binding.value.kind, ExprKind::Ellipsis));
        let is_unbound = |input: &&Declaration| call.inputs.iter().all(|binding| binding.name != input.name);
        written
            .filter_map(|binding| inputs.iter().find(|input| input.name == binding.name))
            .chain(inputs.iter().filter(|input| input.is_required()).filter(is_unbound))
            .collect()
    }
}
