//! The conversation with the open script: its branches, what an edit changed in it, and the step being looked at.

use crate::widgets::{Shared, with_entry};
use std::rc::Rc;
use tableread_language::program::Program;
use tableread_project::Project;
use tableread_runtime::value::Value;
use tableread_runtime::{Decision, Step};
use tableread_verify::{Answer, Conversation, Difference, Path, Scenario, Setup, Turn, first_difference};

#[derive(Clone, PartialEq)]
pub struct Session {
    pub conversation: Shared<Conversation>,
    /// The conversation as it was before the script, the context or the mocks changed.
    baseline: Shared<Conversation>,
    pub difference: Option<Shared<Difference>>,
    pub branches: Shared<Vec<Scenario>>,
    /// The turn whose trace is showing.
    pub turn: usize,
    pub step: Option<usize>,
    /// Where that turn went, up to that step.
    pub path: Shared<Path>,
    /// The message that a rewind took back.
    pub unsent: Shared<String>,
}

/// A change to the conversation.
pub enum Move {
    Say(String),
    Restart,
    Override {
        turn: usize,
        call: usize,
        decision: Decision,
    },
    Rewind(usize),
    Branch(usize),
    /// With its own mocks, and no others.
    Play(Box<Scenario>),
    Set(String, Value),
    /// `None` leaves the variable at its default.
    Context(String, Option<Value>),
    Mock(String, Vec<Answer>),
    Manual(bool),
    Seed(u32),
    /// Python has a result that the conversation waits for.
    Resume,
    /// Whether model calls wait for a real model.
    Connected(bool),
    /// What a real model decided at the call that waits.
    Answer(String, Decision),
}

impl Session {
    pub fn new(program: Rc<Program>, project: Project) -> Self {
        tableread_verify::use_python(crate::worker::recall_python);
        let conversation = Shared::new(Conversation::replayed(program, &project.conversation, project.setup));
        let mut session = Session {
            baseline: conversation.clone(),
            conversation,
            difference: None,
            branches: Shared::new(project.branches),
            turn: 0,
            step: None,
            path: Shared::new(Path::default()),
            unsent: Shared::new(String::new()),
        };
        session.inspect(usize::MAX, None);
        session
    }

    pub fn shown(&self) -> Option<&Turn> {
        self.conversation.turns.get(self.turn).map(|turn| &**turn)
    }

    /// How many steps of the shown turn have happened, as far as the other panes are concerned.
    pub fn steps_taken(&self) -> usize {
        self.step.map_or(usize::MAX, |step| step + 1)
    }

    /// Shows a turn, or the last one if there are fewer. Returns the step, if there is one.
    pub fn inspect(&mut self, turn: usize, step: Option<usize>) -> Option<&Step> {
        (self.turn, self.step) = (turn.min(self.conversation.message_count().saturating_sub(1)), step);
        let path = self.shown().map(|turn| turn.path(self.conversation.program(), self.steps_taken()));
        self.path = Shared::new(path.unwrap_or_default());
        self.shown()?.steps.get(step?)
    }

    /// The turn and step after the current one, or before it.
    pub fn neighbour(&self, is_forward: bool) -> Option<(usize, usize)> {
        let last_step = |turn: usize| self.conversation.turns.get(turn)?.steps.len().checked_sub(1);
        match (is_forward, self.step) {
            (true, None) => last_step(self.turn).map(|_| (self.turn, 0)),
            (true, step) if step < last_step(self.turn) => Some((self.turn, step? + 1)),
            (true, _) => last_step(self.turn + 1).map(|_| (self.turn + 1, 0)),
            (false, None) => Some((self.turn, last_step(self.turn)?)),
            (false, Some(0)) => self.turn.checked_sub(1).and_then(|turn| Some((turn, last_step(turn)?))),
            (false, Some(step)) => Some((self.turn, step - 1)),
        }
    }

    pub fn rerun(&mut self, program: Rc<Program>) {
        self.compare(self.conversation.rerun(program));
    }

    pub fn perform(&mut self, change: Move) {
        let now = self.conversation.clone();
        let (context, mut setup) = (now.context().clone(), now.setup().clone());
        let (mut next, mut shown) = (Conversation::clone(&now), usize::MAX);
        match change {
            Move::Say(message) => drop(next.say(&message)),
            Move::Set(name, value) => next.set(name, value),
            Move::Manual(is_manual) => next = now.with_manual(is_manual),
            Move::Connected(is_connected) => next = now.with_connected(is_connected),
            Move::Answer(model, decision) => next = now.answered(model, decision),
            Move::Override { turn, call, decision } => {
                (next, shown) = (now.overridden(turn, call, decision), turn)
            }
            Move::Resume if self.baseline != now => return self.compare(now.resumed()),
            Move::Resume => (next, shown) = (now.resumed(), self.turn),
            Move::Restart => {
                let setup = Setup { set: Default::default(), ..setup };
                next = now.replay(&Scenario { context, seed: now.seed(), ..Scenario::default() }, setup);
            }
            Move::Rewind(turn) => {
                self.branches.change().push(now.plan());
                self.unsent = Shared::new(now.turns[turn].user.clone());
                next = now.rewound(turn);
            }
            Move::Branch(index) => {
                let mut branch = self.branches.change().remove(index);
                if branch.actions.is_empty() {
                    branch.actions = setup.mocks;
                }
                next = self.switch(branch, setup.manual);
            }
            Move::Play(scenario) => next = self.switch(*scenario, false),
            Move::Seed(seed) => return self.compare(now.replay(&Scenario { seed, ..now.plan() }, setup)),
            Move::Context(name, value) => {
                return self.compare(now.restaged(with_entry(&context, &name, value), setup));
            }
            Move::Mock(name, answers) => {
                setup.mocks.insert(name, answers);
                setup.mocks.retain(|_, answers| !answers.is_empty());
                return self.compare(now.restaged(context, setup));
            }
        }
        self.conversation = Shared::new(next);
        (self.baseline, self.difference) = (self.conversation.clone(), None);
        self.inspect(shown, None);
    }

    pub fn forget_branch(&mut self, index: usize) {
        self.branches.change().remove(index);
    }

    /// What was there becomes a branch, which takes the mocks along if they are being replaced.
    fn switch(&mut self, mut scenario: Scenario, manual: bool) -> Conversation {
        let setup = Setup { mocks: std::mem::take(&mut scenario.actions), manual, ..Setup::default() };
        let (now, mut left) = (&self.conversation, self.conversation.plan());
        let next = now.replay(&scenario, setup);
        if now.setup().mocks != next.setup().mocks {
            left.actions = now.setup().mocks.clone();
        }
        if ![Scenario::default(), next.plan()].iter().chain(self.branches.iter()).any(|known| *known == left)
        {
            self.branches.change().push(left);
        }
        next
    }

    fn compare(&mut self, replay: Conversation) {
        self.difference = first_difference(&self.baseline, &replay).map(Shared::new);
        self.conversation = Shared::new(replay);
        self.inspect(self.difference.as_ref().map_or(self.turn, |difference| difference.turn), None);
    }
}
