//! The box in which the user writes, with messages to start from.

use crate::app::Message;
use crate::session::Move;
use crate::widgets::{Icon, Sender, Shared};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub suggestions: Vec<String>,
    /// Put into the box whenever it is replaced.
    pub unsent: Shared<String>,
    pub is_closed: bool,
    pub is_waiting: bool,
    pub send: Sender,
}

#[component]
pub fn Composer(Props { suggestions, unsent, is_closed, is_waiting, send }: &Props) -> Html {
    let field = use_node_ref();
    use_effect_with(unsent.clone(), {
        let field = field.clone();
        move |unsent| {
            if let Some(field) = field
                .cast::<HtmlTextAreaElement>()
                .filter(|field| !unsent.is_empty() && field.value().is_empty())
            {
                field.set_value(unsent);
                let _ = field.focus();
            }
        }
    });
    let is_waiting = *is_waiting;
    let submit = Callback::from({
        let (field, send) = (field.clone(), send.clone());
        move |event: Event| {
            event.prevent_default();
            let Some(field) = field
                .cast::<HtmlTextAreaElement>()
                .filter(|field| !is_waiting && !field.value().trim().is_empty())
            else {
                return;
            };
            send.emit(Message::Move(Move::Say(field.value().trim().to_owned())));
            field.set_value("");
        }
    });
    let onkeydown = {
        let submit = submit.clone();
        move |event: KeyboardEvent| {
            // Enter also confirms a word in an input method.
            if event.key() == "Enter" && !event.shift_key() && !event.is_composing() {
                submit.emit(event.into());
            }
        }
    };
    let suggestion = |message: &String| {
        let said = message.clone();
        html! { <button type="button" onclick={send.on_move(move || Move::Say(said.clone()))}>{message}</button> }
    };
    html! {
        <form class="composer" onsubmit={submit.reform(Event::from)}>
            <div class="suggestions">
                {suggestions.iter().map(suggestion).collect::<Html>()}
                if *is_closed { <button type="button" onclick={send.on_move(|| Move::Restart)}>{"Start again"}</button> }
            </div>
            <div class="writer">
                <textarea ref={field} rows="1" aria-label="Message" disabled={*is_closed} {onkeydown}
                    placeholder={if *is_closed { "This conversation is closed" } else if is_waiting { "Decide for the model first" } else { "Write to the agent" }} />
                <button type="submit" class="primary square" aria-label="Send" disabled={*is_closed || is_waiting}>{Icon::Send.html()}</button>
            </div>
        </form>
    }
}
