//! A turn taken one answer at a time, for a model or actions that live elsewhere.

use crate::{Author, Conversation, Deliberation, ScenarioTurn, Turn};
use std::rc::Rc;
use tableread_runtime::{ActionResult, Decision, Pause};

/// It works on a copy of the conversation, so giving a turn up is just dropping this.
pub struct Underway {
    conversation: Conversation,
    plan: ScenarioTurn,
    deliberations: Vec<Deliberation>,
    pause: Pause,
}

impl Conversation {
    pub fn begin(&self, message: &str) -> Underway {
        let mut conversation = self.clone();
        let set = std::mem::take(&mut conversation.setup.set);
        let plan = ScenarioTurn { set, user: message.to_owned(), ..ScenarioTurn::default() };
        let pause = conversation.open(message);
        Underway { conversation, plan, deliberations: Vec::new(), pause }
    }
}

impl Underway {
    pub fn conversation(&self) -> &Conversation {
        &self.conversation
    }

    pub fn pause(&self) -> &Pause {
        &self.pause
    }

    /// Answers [`Pause::Model`]. `None` leaves it to the mock.
    pub fn decide(&mut self, decision: Option<Decision>) {
        let Pause::Model(request) = &self.pause else { return };
        let Conversation { machine, mock, .. } = &mut self.conversation;
        let advice = mock.decide(request, machine.state());
        let author = if decision.is_some() { Author::Recording } else { Author::Mock };
        let decision = decision.unwrap_or_else(|| advice.decision.clone());
        self.deliberations.push(Deliberation { request: request.clone(), author, advice });
        self.pause = machine.decide(decision);
    }

    /// Answers [`Pause::Action`]. `None` leaves it to the mocks, whose sequences count the call either way.
    pub fn resolve(&mut self, result: Option<ActionResult>) {
        let Pause::Action(invocation) = &self.pause else { return };
        self.pause = self.conversation.answer(invocation, result);
    }

    /// The turn, and the conversation that has it. The mocks answer whatever is left.
    pub fn finish(mut self) -> (Rc<Turn>, Conversation) {
        let outcome = loop {
            match self.pause {
                Pause::Model(_) => self.decide(None),
                Pause::Action(_) => self.resolve(None),
                Pause::Done(outcome) => break outcome,
            }
        };
        (self.conversation.record(&self.plan, self.deliberations, Some(outcome)), self.conversation)
    }
}
