//! Records a conversation, and has it again: exactly, or with something changed.
//!
//! The core is pure and a turn is quick, so every change is a replay from the start.

use crate::conversation::Otherwise;
use crate::{Answer, AnswerKind, Conversation, Scenario, ScenarioTurn, Setup};
use std::rc::Rc;
use tableread_language::program::Program;
use tableread_runtime::Decision;
use tableread_runtime::value::Object;

impl Conversation {
    /// Plays a recording. Where it has no decision or no result, the mocks step in.
    pub fn replayed(program: Rc<Program>, recording: &Scenario, setup: Setup) -> Self {
        Conversation::new(program).replay(recording, setup)
    }

    /// The same, with this conversation's script.
    pub fn replay(&self, recording: &Scenario, setup: Setup) -> Self {
        let waits = setup.waits();
        let mut conversation = self.staged(&recording.context, setup);
        conversation.results.recorded = recording.actions.clone();
        conversation.mock.seed = recording.seed;
        for (index, turn) in recording.turns.iter().enumerate() {
            let may_wait = waits && index + 1 == recording.turns.len() && turn.model.is_some();
            conversation.play(turn, if may_wait { Otherwise::Wait } else { Otherwise::Mock });
        }
        conversation.results.recorded.clear();
        conversation.apply_set();
        conversation
    }

    /// Every message, decision and action result, so that it replays the same with any mock.
    pub fn recording(&self) -> Scenario {
        self.recorded_up_to(usize::MAX)
    }

    /// The recording, except that what Python gave is left for Python to give again.
    pub fn recording_with_live_code(&self) -> Scenario {
        let mut scenario = self.recording();
        scenario.actions.retain(|name, answers| {
            if self.results.runs(name).iter().any(Option::is_some) {
                *answers = self.setup.mocks.get(name).cloned().unwrap_or_default();
            }
            !answers.is_empty()
        });
        scenario
    }

    /// Only what people did: the context, the messages, the variables that they set and their overrides.
    pub fn plan(&self) -> Scenario {
        self.recorded_up_to(0)
    }

    fn recorded_up_to(&self, exact_turns: usize) -> Scenario {
        let mut scenario =
            Scenario { context: self.context().clone(), seed: self.mock.seed, ..Scenario::default() };
        for (index, turn) in self.turns.iter().enumerate() {
            // An empty list tells a replay that the turn was waiting.
            let mut model = turn.waiting().map(|_| Vec::new());
            if index < exact_turns {
                model = Some(turn.requests().map(|(_, decision)| decision.clone()).collect());
                for (invocation, result) in turn.invocations() {
                    let name = invocation.callee.name(self.program());
                    let answers = scenario.actions.entry(name.to_owned()).or_default();
                    let ran = self.results.runs(name).get(answers.len()).cloned().flatten();
                    answers.push(Answer { when: Object::new(), kind: AnswerKind::of(result.clone(), ran) });
                }
            }
            let (set, user, overrides) = (turn.set.clone(), turn.user.clone(), turn.overrides.clone());
            let deciders = turn.deciders.clone();
            scenario.turns.push(ScenarioTurn { set, user, model, overrides, deciders, expect: None });
        }
        for turn in self.pending.iter().flat_map(|pending| &pending.turns) {
            let is_exact = scenario.turns.len() < exact_turns;
            let model = if is_exact { turn.model.clone() } else { self.setup.waits().then(Vec::new) };
            scenario.turns.push(ScenarioTurn { model, ..turn.clone() });
        }
        scenario
    }

    /// With the turns that waited for Python, as far as the interpreter now has their results.
    pub fn resumed(&self) -> Self {
        self.replay(&self.recording(), self.setup().clone())
    }

    /// The same messages to a script that has changed.
    pub fn rerun(&self, program: Rc<Program>) -> Self {
        Conversation::replayed(program, &self.plan(), self.setup().clone())
    }

    /// The same messages, with another context or other mocks.
    pub fn restaged(&self, context: Object, setup: Setup) -> Self {
        self.replay(&Scenario { context, ..self.plan() }, setup)
    }

    /// With a person as the model from here on, or with the mock, which then finishes a turn that waits.
    pub fn with_manual(&self, manual: bool) -> Self {
        self.replay(&self.recording(), Setup { manual, ..self.setup().clone() })
    }

    /// The same for a real model.
    pub fn with_connected(&self, connected: bool) -> Self {
        self.replay(&self.recording(), Setup { connected, ..self.setup().clone() })
    }

    /// With a person's decision at one model call. What came before stays, and the later messages are sent again.
    pub fn overridden(&self, turn: usize, call: usize, decision: Decision) -> Self {
        self.decided_by(None, turn, call, decision)
    }

    /// With a real model's decision at the call that waits.
    pub fn answered(&self, model: String, decision: Decision) -> Self {
        match self.turns.last().filter(|turn| turn.outcome.is_none()) {
            Some(turn) => {
                self.decided_by(Some(model), self.turns.len() - 1, turn.deliberations.len() - 1, decision)
            }
            None => self.clone(),
        }
    }

    fn decided_by(&self, model: Option<String>, turn: usize, call: usize, decision: Decision) -> Self {
        let mut scenario = self.recorded_up_to(turn);
        if let (Some(plan), Some(played)) = (scenario.turns.get_mut(turn), self.turns.get(turn)) {
            plan.model = Some(played.requests().take(call).map(|(_, decision)| decision.clone()).collect());
            plan.overrides.resize(call, None);
            plan.overrides.push(Some(decision));
            plan.deciders.truncate(call);
            if model.is_some() {
                plan.deciders.resize(call, None);
                plan.deciders.push(model);
            }
        }
        self.replay(&scenario, self.setup().clone())
    }

    /// As it was just before a turn.
    pub fn rewound(&self, turn: usize) -> Self {
        let mut scenario = self.recorded_up_to(turn);
        let set = scenario.turns.drain(turn.min(self.turns.len())..).next().map(|turn| turn.set);
        let setup = Setup { set: set.unwrap_or_default(), ..self.setup().clone() };
        self.replay(&scenario, setup)
    }
}
