//! One message from the user, and all that followed from it.

use std::rc::Rc;
use tableread_language::program::{Program, SubagentId};
use tableread_mock::Choice;
use tableread_runtime::value::{Object, Value};
use tableread_runtime::{ActionResult, Callee, Decision, Event, Invocation, Outcome, Request, Step};
use tableread_syntax::Span;

#[derive(Debug, PartialEq)]
pub struct Turn {
    pub user: String,
    /// The variables that were set from outside just before.
    pub set: Object,
    /// By model call, what a person decided. Those that no longer fit the script are kept, for when they fit again.
    pub overrides: Vec<Option<Decision>>,
    /// By model call, the real model that made the override, if no person did.
    pub deciders: Vec<Option<String>>,
    pub steps: Vec<Step>,
    /// One for each model call, the one that waits included.
    pub deliberations: Vec<Deliberation>,
    /// `None` while the last model call waits for a person or a real model.
    pub outcome: Option<Outcome>,
    /// The variables as the turn left them.
    pub variables: Vec<Rc<Value>>,
}

#[derive(Debug, PartialEq)]
pub struct Deliberation {
    pub request: Rc<Request>,
    pub author: Author,
    /// What the mock would do, whoever decided.
    pub advice: Choice,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Author {
    Mock,
    Person,
    /// A real one, by its name.
    Model(String),
    /// A link or a scenario, with which the mock does not agree.
    Recording,
}

/// Where a turn went.
#[derive(Debug, Default, PartialEq)]
pub struct Path {
    /// The lines that ran, and the prose that reached the model.
    pub spans: Vec<Span>,
    pub subagents: Vec<SubagentId>,
    /// From one subagent to another, or to an ending.
    pub moves: Vec<(SubagentId, Option<SubagentId>)>,
}

impl Turn {
    /// The model call that waits for a person or a real model.
    pub fn waiting(&self) -> Option<&Deliberation> {
        self.deliberations.last().filter(|_| self.outcome.is_none())
    }

    /// The way through the first `count` steps.
    pub fn path(&self, program: &Program, count: usize) -> Path {
        let mut path = Path::default();
        for step in self.steps.iter().take(count).filter(|step| !matches!(step.event, Event::Phase(_))) {
            let first_line = program.text(step.span).lines().next().unwrap_or_default();
            path.spans.push(Span { end: step.span.start + first_line.len() as u32, ..step.span });
            match (&step.event, step.subagent) {
                (Event::Model(request, _), _) => path.spans.extend(&request.fragments),
                (Event::Enter, Some(here)) => path.subagents.push(here),
                (Event::Transition(to) | Event::Delegate(to), Some(here)) => {
                    path.moves.push((here, Some(*to)))
                }
                (Event::Escalate | Event::EndSession, Some(here)) => path.moves.push((here, None)),
                _ => {}
            }
        }
        path.spans.extend(
            self.waiting()
                .filter(|_| count >= self.steps.len())
                .iter()
                .flat_map(|call| &call.request.fragments),
        );
        path
    }

    /// The variables as they were after the first `count` steps.
    pub fn variables_after(&self, count: usize) -> Vec<Rc<Value>> {
        let mut variables = self.variables.clone();
        for step in self.steps.iter().skip(count).rev() {
            if let Event::Assign { variable, old, .. } = &step.event {
                variables[variable.0] = old.clone();
            }
        }
        variables
    }

    /// What the user sees in answer.
    pub fn replies(&self) -> impl Iterator<Item = &str> {
        self.steps
            .iter()
            .filter_map(|step| if let Event::Reply(text) = &step.event { Some(text.as_str()) } else { None })
    }

    pub fn requests(&self) -> impl Iterator<Item = (&Request, &Decision)> {
        self.steps.iter().filter_map(|step| {
            if let Event::Model(request, decision) = &step.event {
                Some((&**request, decision))
            } else {
                None
            }
        })
    }

    /// The calls to actions and to connected subagents.
    pub fn invocations(&self) -> impl Iterator<Item = (&Invocation, &ActionResult)> {
        self.steps.iter().filter_map(|step| {
            if let Event::Action(invocation, result) = &step.event {
                Some((invocation, result))
            } else {
                None
            }
        })
    }

    /// The name of each subagent entered, in order.
    pub fn subagents(&self, program: &Program) -> Vec<String> {
        let entries = self.steps.iter().filter(|step| step.event == Event::Enter);
        entries.filter_map(|step| Some(program[step.subagent?].name.to_string())).collect()
    }

    /// The name of each action invoked, in order.
    pub fn actions(&self, program: &Program) -> Vec<String> {
        let callees = self.invocations().map(|(invocation, _)| invocation.callee);
        callees
            .filter(|callee| matches!(callee, Callee::Action(_)))
            .map(|callee| callee.name(program).to_owned())
            .collect()
    }

    /// Who was at work when the turn ended.
    pub fn last_subagent(&self) -> Option<SubagentId> {
        self.steps.iter().rev().find_map(|step| step.subagent)
    }

    /// The name of each tool that the model called and each action invoked, once.
    pub fn used(&self, program: &Program) -> Vec<String> {
        let names = self.steps.iter().filter_map(|step| Turn::name_used(&step.event, program));
        let mut used = Vec::new();
        for name in names.map(String::from) {
            if !used.contains(&name) {
                used.push(name);
            }
        }
        used
    }

    pub(crate) fn name_used<'a>(event: &'a Event, program: &'a Program) -> Option<&'a str> {
        match event {
            Event::Model(_, Decision::Call { call, .. }) => Some(call),
            Event::Action(invocation, _) => Some(invocation.callee.name(program)),
            _ => None,
        }
    }

    /// The step at which the turn stopped, and why.
    pub fn error(&self) -> Option<(&Step, &str)> {
        self.steps.iter().find_map(|step| {
            if let Event::Error(message) = &step.event { Some((step, message.as_str())) } else { None }
        })
    }
}
