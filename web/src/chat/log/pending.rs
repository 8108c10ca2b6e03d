//! The messages that wait for Python, which runs in a worker.

use crate::app::Message;
use crate::session::Move;
use crate::widgets::{Icon, Sender, Shared, text};
use crate::worker;
use std::cell::Cell;
use std::rc::Rc;
use tableread_verify::Conversation;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub conversation: Shared<Conversation>,
    pub send: Sender,
}

#[component]
pub fn PendingTurns(Props { conversation, send }: &Props) -> Html {
    let failure = use_state_eq(|| None::<String>);
    let attempts = use_state(|| 0);
    use_effect_with((conversation.clone(), *attempts), {
        let (send, failure) = (send.clone(), failure.setter());
        move |(conversation, _)| {
            let is_wanted = Rc::new(Cell::new(true));
            if let Some(pending) = &conversation.pending {
                failure.set(None);
                let is_wanted = is_wanted.clone();
                let done = move |answer: worker::Answer| match answer {
                    _ if !is_wanted.get() => {}
                    Ok(_) => send.emit(Message::Move(Move::Resume)),
                    Err(reason) => failure.set(Some(reason)),
                };
                worker::python(&pending.job, Callback::from(done));
            }
            move || is_wanted.set(false)
        }
    });
    let mut messages = (conversation.pending.iter().flat_map(|pending| &pending.turns))
        .map(|turn| text("p", "bubble user", turn.user.as_str()));
    let Some(first) = messages.next() else { return Html::default() };
    let state = match &*failure {
        None => html! { <p class="running" role="status">{"Running Python…"}</p> },
        Some(reason) => html! {
            <p class="stopped">
                {Icon::Error.html()}{text("span", "", reason.as_str())}
                <button type="button" class="link" onclick={move |_| attempts.set(*attempts + 1)}>{"Try again"}</button>
            </p>
        },
    };
    html! { <div class="exchange">{first}{state}{messages.collect::<Html>()}</div> }
}
