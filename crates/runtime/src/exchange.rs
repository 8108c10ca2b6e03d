//! What the machine asks of the world, and what it is told in return.

use crate::value::{Object, Value};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::rc::Rc;
use tableread_language::program::{ActionId, Duty, Program, PythonCode, SubagentId, SubagentKind, Tool};
use tableread_syntax::Span;

/// Why the machine stopped.
#[derive(Clone, Debug)]
pub enum Pause {
    /// Answer with [`Machine::decide`](crate::Machine::decide).
    Model(Rc<Request>),
    /// Answer with [`Machine::resolve`](crate::Machine::resolve).
    Action(Invocation),
    Done(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Replied,
    Escalated,
    Ended,
    Error,
}

impl Outcome {
    pub const ALL: [Outcome; 4] = [Outcome::Replied, Outcome::Escalated, Outcome::Ended, Outcome::Error];

    pub fn name(self) -> &'static str {
        ["replied", "escalated", "ended", "error"][self as usize]
    }
}

/// One call to the model.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    pub subagent: SubagentId,
    pub system: String,
    /// How many messages of the history the model sees.
    pub history: usize,
    pub reasoning: String,
    /// The lines that `reasoning` was built from.
    pub fragments: Vec<Span>,
    /// Indexes into the subagent's tools.
    pub offered: Vec<usize>,
    /// The tools whose guard was false.
    pub hidden: Vec<usize>,
    /// Each reference in the guards of those tools, with its value.
    pub hidden_by: Vec<(Span, Value)>,
    /// In a workflow, the job at hand.
    pub duty: Option<Duty>,
}

impl Request {
    pub fn tools<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = &'a Tool> + Clone {
        self.offered.iter().map(|&index| &program[self.subagent].tools[index])
    }

    /// A classifier can only pick a route (R21), and a node with `outputs` must give them.
    pub fn can_reply(&self, program: &Program) -> bool {
        let subagent = &program[self.subagent];
        subagent.kind != SubagentKind::Classifier && subagent.ports.fields.is_empty()
    }

    /// Whether the model could make this decision here.
    pub fn allows(&self, program: &Program, decision: &Decision) -> bool {
        match decision {
            Decision::Call { call, .. } => self.tools(program).any(|tool| tool.name == *call),
            Decision::Say { .. } => self.can_reply(program),
            Decision::Fail { .. } => true,
        }
    }

    /// Everything that the model reads, in order, as pairs of role and text (R6, R21).
    pub fn messages(&self, program: &Program, history: &[Rc<Message>]) -> Vec<(&'static str, String)> {
        let history = history[..self.history].iter().map(|message| (message.role(), message.to_string()));
        if program[self.subagent].kind != SubagentKind::Classifier {
            let last = ("system", self.reasoning.clone());
            [("system", self.system.clone())].into_iter().chain(history).chain([last]).collect()
        } else {
            [("system", format!("{}\n\n{}", self.system, self.reasoning))]
                .into_iter()
                .chain(history)
                .collect()
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, try_from = "DecisionFields")]
pub enum Decision {
    Call {
        call: String,
        args: Object,
    },
    Say {
        say: String,
    },
    /// The call itself fails, for this reason.
    Fail {
        fail: String,
    },
}

/// Read in place of [`Decision`], so that a mistake gets a message that names it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DecisionFields {
    call: Option<String>,
    args: Option<Object>,
    say: Option<String>,
    fail: Option<String>,
}

impl TryFrom<DecisionFields> for Decision {
    type Error = &'static str;

    fn try_from(fields: DecisionFields) -> Result<Self, Self::Error> {
        match fields {
            DecisionFields { call: Some(call), args, say: None, fail: None } => {
                Ok(Decision::Call { call, args: args.unwrap_or_default() })
            }
            DecisionFields { call: None, args: None, say: Some(say), fail: None } => {
                Ok(Decision::Say { say })
            }
            DecisionFields { call: None, args: None, say: None, fail: Some(fail) } => {
                Ok(Decision::Fail { fail })
            }
            _ => Err("a decision has either `call`, with optional `args`, or `say`, or `fail`"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Invocation {
    pub callee: Callee,
    pub inputs: Object,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Action(ActionId),
    /// A connected subagent. Its answer is the output [`Callee::REPLY`].
    Agent(SubagentId),
}

impl Callee {
    pub const REPLY: &str = "reply";

    pub fn name(self, program: &Program) -> &str {
        match self {
            Callee::Action(action) => &program[action].name,
            Callee::Agent(subagent) => &program[subagent].name,
        }
    }

    /// That of a Python block.
    pub fn code(self, program: &Program) -> Option<&PythonCode> {
        match self {
            Callee::Action(action) => program[action].code(),
            Callee::Agent(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ActionResult {
    Outputs(Object),
    Error(String),
}

/// An item of the history that the model sees.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Message {
    User(String),
    Agent(SubagentId, String),
    /// A tool that the model called. Filtered outputs are not in the result (R12).
    Tool {
        subagent: SubagentId,
        name: String,
        args: Object,
        result: ActionResult,
    },
}

impl Message {
    pub fn role(&self) -> &'static str {
        match self {
            Message::User(_) => "user",
            Message::Agent(..) => "assistant",
            Message::Tool { .. } => "tool",
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let json = |object| serde_json::to_string(object).unwrap_or_default();
        match self {
            Message::User(text) | Message::Agent(_, text) => out.write_str(text),
            Message::Tool { name, args, result: ActionResult::Outputs(outputs), .. } => {
                write!(out, "{name}({}) returned {}", json(args), json(outputs))
            }
            Message::Tool { name, args, result: ActionResult::Error(error), .. } => {
                write!(out, "{name}({}) failed: {error}", json(args))
            }
        }
    }
}
