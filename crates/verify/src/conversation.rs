//! Drives the machine through turns, answering it from a scenario or with the mock.

use crate::{Scenario, ScenarioTurn};
use indexmap::IndexMap;
use std::rc::Rc;
use tableread_language::program::Program;
use tableread_mock::{Mock, default_result};
use tableread_runtime::value::{Object, Value};
use tableread_runtime::{
    ActionResult, Callee, Decision, Event, Invocation, Machine, Outcome, Pause, Request, State, Step,
};

#[derive(Clone)]
pub struct Conversation {
    machine: Machine,
    mock: Mock,
    context: Object,
    /// The results still to come, by action, the next one last.
    results: IndexMap<String, Vec<ActionResult>>,
    pub welcome: Option<String>,
    pub turns: Vec<Rc<Turn>>,
}

#[derive(Debug, PartialEq)]
pub struct Turn {
    pub user: String,
    pub steps: Vec<Step>,
    /// Why the mock decided as it did, for each model call. A scripted decision has no reason.
    pub reasons: Vec<Option<String>>,
    pub outcome: Outcome,
    /// The variables as the turn left them.
    pub variables: Vec<Rc<Value>>,
}

impl Conversation {
    pub fn new(program: Rc<Program>) -> Self {
        let machine = Machine::new(program.clone());
        Conversation {
            welcome: machine.welcome(),
            machine,
            mock: Mock::new(program),
            context: Object::new(),
            results: IndexMap::new(),
            turns: Vec::new(),
        }
    }

    /// A conversation with the scenario's context and action results, before its first turn.
    ///
    /// Also returns the names in the scenario that the script does not have.
    pub fn staged(program: Rc<Program>, scenario: &Scenario) -> (Self, Vec<String>) {
        let mut conversation = Conversation::new(program.clone());
        let mut unknown = Vec::new();
        for (name, value) in &scenario.context {
            if !conversation.machine.set(name, value.clone()) {
                unknown.push(format!("The script has no variable `{name}`."));
            }
        }
        for (name, results) in &scenario.actions {
            if program.actions.iter().all(|action| action.name != *name)
                && program.subagents.iter().all(|agent| agent.name != *name)
            {
                unknown.push(format!("The script has no action `{name}`."));
            }
            conversation.results.insert(name.clone(), results.iter().rev().cloned().collect());
        }
        conversation.context = scenario.context.clone();
        conversation.welcome = conversation.machine.welcome();
        (conversation, unknown)
    }

    /// Plays a recording. Later turns get the default action results again.
    pub fn replayed(program: Rc<Program>, recording: &Scenario) -> Self {
        let (mut conversation, _) = Conversation::staged(program, recording);
        for turn in &recording.turns {
            conversation.play(&turn.user, turn.model.as_deref());
        }
        conversation.results.clear();
        conversation
    }

    pub fn program(&self) -> &Rc<Program> {
        self.machine.program()
    }

    pub fn context(&self) -> &Object {
        &self.context
    }

    pub fn state(&self) -> &State {
        self.machine.state()
    }

    /// One turn, with the mock as the model.
    pub fn say(&mut self, message: &str) -> Rc<Turn> {
        self.play(message, None)
    }

    /// One turn, with these decisions if there are any.
    pub fn play(&mut self, message: &str, decisions: Option<&[Decision]>) -> Rc<Turn> {
        let mut reasons = Vec::new();
        let mut pause = self.machine.begin(message);
        let outcome = loop {
            pause = match pause {
                Pause::Done(outcome) => break outcome,
                Pause::Action(invocation) => {
                    let result = self.result(&invocation);
                    self.machine.resolve(result)
                }
                Pause::Model(request) => match self.decision(&request, decisions, reasons.len()) {
                    Some((decision, reason)) => {
                        reasons.push(reason);
                        self.machine.decide(decision)
                    }
                    None => self.machine.abandon(format!(
                        "The scenario has no decision for model call {} of this turn.",
                        reasons.len() + 1
                    )),
                },
            };
        };
        let variables = self.state().variables().to_vec();
        let turn = Rc::new(Turn {
            user: message.to_owned(),
            steps: self.machine.take_trace(),
            reasons,
            outcome,
            variables,
        });
        self.turns.push(turn.clone());
        turn
    }

    fn decision(
        &self,
        request: &Request,
        scripted: Option<&[Decision]>,
        made: usize,
    ) -> Option<(Decision, Option<String>)> {
        let Some(scripted) = scripted else {
            let choice = self.mock.decide(request, self.state());
            return Some((choice.decision, Some(choice.reason)));
        };
        Some((scripted.get(made)?.clone(), None))
    }

    fn result(&mut self, invocation: &Invocation) -> ActionResult {
        let program = self.machine.program();
        let scripted = self.results.get_mut(invocation.callee.name(program));
        let next = scripted
            .and_then(|results| if results.len() > 1 { results.pop() } else { results.last().cloned() });
        next.unwrap_or_else(|| default_result(program, invocation))
    }

    /// Every message, decision and action result, so that it replays the same with any mock.
    pub fn recording(&self) -> Scenario {
        let mut scenario = Scenario { context: self.context.clone(), ..Scenario::default() };
        for turn in &self.turns {
            for (invocation, result) in turn.invocations() {
                scenario
                    .actions
                    .entry(invocation.callee.name(self.program()).to_owned())
                    .or_default()
                    .push(result.clone());
            }
            let model = turn.requests().map(|(_, decision)| decision.clone()).collect();
            scenario.turns.push(ScenarioTurn { user: turn.user.clone(), model: Some(model), expect: None });
        }
        scenario
    }
}

impl Turn {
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

    /// The step at which the turn stopped, and why.
    pub fn error(&self) -> Option<(&Step, &str)> {
        self.steps.iter().find_map(|step| {
            if let Event::Error(message) = &step.event { Some((step, message.as_str())) } else { None }
        })
    }
}
