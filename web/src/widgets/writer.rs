//! A box to write a message in, which Enter or its button sends.

use super::{Icon, Shared};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Of the box, and of the button.
    pub labels: [&'static str; 2],
    pub placeholder: &'static str,
    /// Put into the box whenever it is replaced.
    #[prop_or_default]
    pub unsent: Option<Shared<String>>,
    #[prop_or_default]
    pub is_closed: bool,
    /// One can write, but not send.
    #[prop_or_default]
    pub is_waiting: bool,
    pub on_send: Callback<String>,
}

#[component]
pub fn Writer(Props { labels, placeholder, unsent, is_closed, is_waiting, on_send }: &Props) -> Html {
    let field = use_node_ref();
    use_effect_with(unsent.clone(), {
        let field = field.clone();
        move |unsent| {
            if let Some(unsent) = unsent.as_ref().filter(|unsent| !unsent.is_empty())
                && let Some(field) =
                    field.cast::<HtmlTextAreaElement>().filter(|field| field.value().is_empty())
            {
                field.set_value(unsent);
                let _ = field.focus();
            }
        }
    });
    let is_waiting = *is_waiting;
    let submit = Callback::from({
        let (field, on_send) = (field.clone(), on_send.clone());
        move |event: Event| {
            event.prevent_default();
            let Some(field) = field
                .cast::<HtmlTextAreaElement>()
                .filter(|field| !is_waiting && !field.value().trim().is_empty())
            else {
                return;
            };
            on_send.emit(field.value().trim().to_owned());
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
    html! {
        <form class="writer" onsubmit={submit.reform(Event::from)}>
            <textarea ref={field} rows="1" aria-label={labels[0]} disabled={*is_closed} {onkeydown} placeholder={*placeholder} />
            <button type="submit" class="primary square" aria-label={labels[1]} disabled={*is_closed || is_waiting}>{Icon::Send.html()}</button>
        </form>
    }
}
