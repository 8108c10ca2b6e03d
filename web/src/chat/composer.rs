//! The box in which the user writes, with messages to start from.

use crate::app::Message;
use crate::session::{Move, Session};
use crate::widgets::{Sender, Writer};
use yew::prelude::*;

pub fn composer(session: &Session, suggestions: Vec<String>, send: &Sender) -> Html {
    let conversation = &session.conversation;
    let is_closed = conversation.state().closed().is_some();
    // A real model plays only the last turn, so no message may queue up behind one that Python holds up.
    let is_held = conversation.pending.is_some() && conversation.setup().connected;
    let is_waiting = conversation.waiting().is_some() || is_held;
    let placeholder = match () {
        () if is_closed => "This conversation is closed",
        () if is_waiting && conversation.setup().manual => "Decide for the model first",
        () => "Write to the agent",
    };
    let suggestion = |message: String| {
        let said = message.clone();
        html! { <button type="button" onclick={send.on_move(move || Move::Say(said.clone()))}>{message}</button> }
    };
    html! {
        <div class="composer">
            <div class="suggestions">
                {suggestions.into_iter().map(suggestion).collect::<Html>()}
                if is_closed { <button type="button" onclick={send.on_move(|| Move::Restart)}>{"Start again"}</button> }
            </div>
            <Writer labels={["Message", "Send"]} {placeholder} unsent={session.unsent.clone()} {is_closed} {is_waiting}
                on_send={send.0.reform(|message| Message::Move(Move::Say(message)))} />
        </div>
    }
}
