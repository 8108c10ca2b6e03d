//! The box in which the user writes, with messages to start from.

use crate::app::Message;
use crate::widgets::{Icon, Sender};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub suggestions: Vec<String>,
    pub is_closed: bool,
    pub send: Sender,
}

#[component]
pub fn Composer(Props { suggestions, is_closed, send }: &Props) -> Html {
    let field = use_node_ref();
    let submit = Callback::from({
        let (field, send) = (field.clone(), send.clone());
        move |event: Event| {
            event.prevent_default();
            let Some(field) =
                field.cast::<HtmlTextAreaElement>().filter(|field| !field.value().trim().is_empty())
            else {
                return;
            };
            send.emit(Message::Say(field.value().trim().to_owned()));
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
        html! { <button type="button" onclick={send.on_click(move || Message::Say(said.clone()))}>{message}</button> }
    };
    html! {
        <form class="composer" onsubmit={submit.reform(Event::from)}>
            <div class="suggestions">
                {suggestions.iter().map(suggestion).collect::<Html>()}
                if *is_closed { <button type="button" onclick={send.on_click(|| Message::Restart)}>{"Start again"}</button> }
            </div>
            <div class="field">
                <textarea ref={field} rows="1" aria-label="Message" disabled={*is_closed} {onkeydown}
                    placeholder={if *is_closed { "This conversation is closed" } else { "Write to the agent" }} />
                <button type="submit" class="primary square" aria-label="Send" disabled={*is_closed}>{Icon::Send.html()}</button>
            </div>
        </form>
    }
}
