//! A real model as the chat's model. Only the user's own act leads to a request: never a link, a replay or an edit.

use super::{Consultation, News, in_use};
use crate::app::{App, Message};
use crate::session::Move;
use crate::widgets::Shared;
use crate::worker::read;
use tableread_project::Project;
use tableread_verify::Conversation;

#[derive(Default)]
pub struct Player {
    /// With the conversation that waits for it.
    call: Option<(Consultation, Shared<Conversation>)>,
    /// The conversation that is to be asked about next, once Python has run.
    held: Option<Shared<Conversation>>,
    /// What the call is doing, or why there is none.
    pub status: String,
}

pub enum Play {
    Ask,
    Cancel,
    Hear(News),
}

impl Player {
    pub fn is_busy(&self) -> bool {
        self.call.is_some()
    }

    fn stop(&mut self, reason: &str) {
        *self = Player { status: reason.into(), ..Player::default() };
    }

    /// An answer is good only for the very conversation that it was asked for.
    pub fn follow(&mut self, conversation: &Shared<Conversation>) {
        if self.call.as_ref().is_some_and(|(_, asked)| asked != conversation) {
            self.stop("The script or the conversation changed, so the request was cancelled.");
        }
    }
}

impl App {
    /// Makes the user's move, and has the connection in use take the turn from there.
    pub fn converse(&mut self, change: Move) {
        let (session, is_connected) = (self.workspace.change(), in_use().is_some());
        let leads_on = match change {
            Move::Resume => self.player.held.as_ref() == Some(&session.conversation),
            _ => matches!(change, Move::Say(_) | Move::Override { .. } | Move::Manual(false)),
        };
        if leads_on && session.conversation.setup().connected != is_connected {
            session.perform(Move::Connected(is_connected));
        }
        session.perform(change);
        if leads_on {
            self.play_model(Play::Ask);
        }
    }

    pub fn play_model(&mut self, play: Play) {
        // An edit that has not settled yet makes an answer out of date too.
        self.settle();
        let conversation = self.workspace.session.conversation.clone();
        self.player.follow(&conversation);
        match play {
            Play::Ask => self.ask_model(conversation),
            Play::Cancel => self.player.stop("You cancelled the request."),
            Play::Hear(_) if !self.player.is_busy() => {}
            Play::Hear(News::Progress(note)) => self.player.status = note,
            Play::Hear(News::Done(answer)) => match read(answer) {
                Ok((model, decision)) => {
                    self.workspace.change().perform(Move::Answer(model, decision));
                    self.play_model(Play::Ask);
                }
                Err(reason) => self.player.stop(&reason),
            },
        }
    }

    fn ask_model(&mut self, conversation: Shared<Conversation>) {
        self.player.stop("This turn waits for a model.");
        self.player.held = conversation.pending.is_some().then(|| conversation.clone());
        let waits = conversation.waiting().is_some() && !conversation.setup().manual;
        let Some(connection) = in_use().filter(|_| waits) else { return };
        let project = Project::of_conversation(self.workspace.settled.source().as_str(), &conversation);
        let hear = self.send.0.reform(|news| Message::Model(Play::Hear(news)));
        let call = Consultation::start(&connection, "decide", &[&project.to_json()], hear);
        (self.player.call, self.player.status) = (Some((call, conversation)), "Asking the model…".into());
    }
}
