//! Drives the machine through turns, answering it from a scenario, with the mock, or not until a person does.

use crate::results::Results;
use crate::{Author, Deliberation, Mocks, Pending, ScenarioTurn, Turn};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use tableread_language::program::Program;
use tableread_mock::Mock;
use tableread_runtime::value::{Object, Value};
use tableread_runtime::{ActionResult, Invocation, Machine, Outcome, Pause, Request, State};

#[derive(Clone)]
pub struct Conversation {
    pub(crate) machine: Machine,
    pub(crate) mock: Mock,
    context: Object,
    pub(crate) setup: Setup,
    pub(crate) results: Results,
    pub welcome: Option<String>,
    pub turns: Vec<Rc<Turn>>,
    pub pending: Option<Pending>,
}

/// What the user has arranged for the turns to come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    #[serde(skip_serializing_if = "Mocks::is_empty")]
    pub mocks: Mocks,
    /// Variables that were set after the latest turn.
    #[serde(skip_serializing_if = "Object::is_empty")]
    pub set: Object,
    /// Whether a person plays the model.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub manual: bool,
    /// Whether a real model plays it. This is never stored, so a link waits for no model and can call none.
    #[serde(skip)]
    pub connected: bool,
}

impl Setup {
    /// Whether model calls wait for an answer from outside.
    pub(crate) fn waits(&self) -> bool {
        self.manual || self.connected
    }
}

/// What to do about a model call for which a turn has no decision.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Otherwise {
    Mock,
    Wait,
    Stop,
}

impl Conversation {
    pub fn new(program: Rc<Program>) -> Self {
        Conversation::start(Mock::new(program.clone()), program, &Object::new(), Setup::default())
    }

    /// Another with the same script, before its first turn. What the mock has learnt of the script is shared.
    pub(crate) fn staged(&self, context: &Object, setup: Setup) -> Self {
        Conversation::start(self.mock.clone(), self.program().clone(), context, setup)
    }

    /// Names that the script does not have are kept, but do nothing.
    fn start(mock: Mock, program: Rc<Program>, context: &Object, setup: Setup) -> Self {
        let mut machine = Machine::new(program);
        machine.set(context);
        Conversation {
            welcome: machine.welcome(),
            machine,
            mock,
            context: context.clone(),
            setup,
            results: Results::default(),
            turns: Vec::new(),
            pending: None,
        }
    }

    pub fn program(&self) -> &Rc<Program> {
        self.machine.program()
    }

    pub fn context(&self) -> &Object {
        &self.context
    }

    pub fn seed(&self) -> u32 {
        self.mock.seed
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn state(&self) -> &State {
        self.machine.state()
    }

    /// The turns, and the messages that wait for Python.
    pub fn message_count(&self) -> usize {
        self.turns.len() + self.pending.as_ref().map_or(0, |pending| pending.turns.len())
    }

    /// The model call that waits for a person. [`Conversation::overridden`] answers it.
    pub fn waiting(&self) -> Option<&Deliberation> {
        self.turns.last()?.waiting()
    }

    /// The arguments that the mock would give to one of the tools of a request.
    pub fn arguments(&self, request: &Request, tool: usize) -> Object {
        self.mock.arguments(request, self.state(), tool)
    }

    /// Changes a variable between turns.
    pub fn set(&mut self, name: String, value: Value) {
        self.setup.set.insert(name, value);
        self.apply_set();
    }

    pub(crate) fn apply_set(&mut self) {
        if self.waiting().is_none() {
            self.machine.set(&self.setup.set);
        }
    }

    /// One turn. While a turn waits for a person, no other can begin, and that one is returned.
    ///
    /// A turn that has to wait for Python is returned with an error, and joins [`Conversation::pending`].
    pub fn say(&mut self, message: &str) -> Rc<Turn> {
        if let Some(turn) = self.turns.last().filter(|turn| turn.outcome.is_none()) {
            return turn.clone();
        }
        let set = std::mem::take(&mut self.setup.set);
        // An empty list tells a replay that the turn may wait.
        let model = self.setup.waits().then(Vec::new);
        let plan = ScenarioTurn { set, user: message.to_owned(), model, ..ScenarioTurn::default() };
        self.play(&plan, if self.setup.waits() { Otherwise::Wait } else { Otherwise::Mock })
    }

    pub(crate) fn play(&mut self, plan: &ScenarioTurn, otherwise: Otherwise) -> Rc<Turn> {
        let program = self.program().clone();
        let mut deliberations = Vec::new();
        self.machine.set(&plan.set);
        let mut pause = self.open(&plan.user);
        let outcome = loop {
            let request = match pause {
                Pause::Done(outcome) => break Some(outcome),
                Pause::Model(request) => request,
                Pause::Action(invocation) => {
                    pause = self.answer(&invocation, None);
                    continue;
                }
            };
            let (call, advice) = (deliberations.len(), self.mock.decide(&request, self.state()));
            let chosen = plan
                .overrides
                .get(call)
                .and_then(Option::as_ref)
                .filter(|chosen| request.allows(&program, chosen));
            let scripted = plan.model.as_ref().and_then(|decisions| decisions.get(call));
            let decision =
                scripted.or(chosen).or((otherwise == Otherwise::Mock).then_some(&advice.decision)).cloned();
            let author = match decision.as_ref() {
                decision if decision == chosen => {
                    plan.deciders.get(call).cloned().flatten().map_or(Author::Person, Author::Model)
                }
                decision if decision == Some(&advice.decision) => Author::Mock,
                _ => Author::Recording,
            };
            deliberations.push(Deliberation { request, author, advice });
            pause = match decision {
                Some(decision) => self.machine.decide(decision),
                None if otherwise == Otherwise::Wait => break None,
                None => self.machine.abandon(format!(
                    "The scenario has no decision for model call {} of this turn.",
                    call + 1
                )),
            };
        };
        self.record(plan, deliberations, outcome)
    }

    pub(crate) fn open(&mut self, message: &str) -> Pause {
        match self.pending {
            Some(_) => self.machine.abandon(Pending::REASON.into()),
            None => self.machine.begin(message),
        }
    }

    /// Gives an action its result: `given`, or else the recording's, a mock's or its code's.
    pub(crate) fn answer(&mut self, invocation: &Invocation, given: Option<ActionResult>) -> Pause {
        let program = self.program().clone();
        match self.results.next(&program, &self.mock, &self.setup.mocks, invocation, given) {
            Ok((result, None)) => self.machine.resolve(result),
            Ok((result, Some(ran))) => {
                let line = |number: usize| {
                    invocation.callee.code(&program)?.lines.get(number.checked_sub(1)?).copied()
                };
                self.machine.resolve_run(result, &ran.printed, ran.line.and_then(line))
            }
            Err(job) => {
                self.pending = Some(Pending { job, turns: Vec::new() });
                self.machine.abandon(Pending::REASON.into())
            }
        }
    }

    pub(crate) fn record(
        &mut self,
        plan: &ScenarioTurn,
        deliberations: Vec<Deliberation>,
        outcome: Option<Outcome>,
    ) -> Rc<Turn> {
        let turn = Rc::new(Turn {
            user: plan.user.clone(),
            set: plan.set.clone(),
            overrides: plan.overrides.clone(),
            deciders: plan.deciders.clone(),
            steps: self.machine.take_trace(),
            deliberations,
            outcome,
            variables: self.state().variables().to_vec(),
        });
        match &mut self.pending {
            Some(pending) => pending.turns.push(ScenarioTurn { expect: None, ..plan.clone() }),
            None => self.turns.push(turn.clone()),
        }
        turn
    }
}
