//! The agent's name, the examples and drafts, and Share.

use super::share::Share;
use crate::app::{Message, Source};
use crate::drafts::{self, Draft};
use crate::examples::EXAMPLES;
use crate::widgets::{Icon, Sender, Shared, menu, text};
use tableread_language::Analysis;
use tableread_verify::Conversation;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub title: AttrValue,
    pub draft: Option<Draft>,
    pub is_saved: bool,
    pub analysis: Shared<Analysis>,
    pub conversation: Shared<Conversation>,
    pub send: Sender,
}

#[component]
pub fn Header(props: &Props) -> Html {
    let send = &props.send;
    let listed = use_state(Vec::<Draft>::new);
    let refresh = {
        let listed = listed.setter();
        Callback::from(move |_| listed.set(drafts::list()))
    };
    let example = |(index, (name, _)): (usize, &(&'static str, _))| {
        html! { <button type="button" popovertarget="examples" onclick={send.on_click(move || Message::Open(Source::Example(index)))}>{*name}</button> }
    };
    let draft = |draft: &Draft| {
        let (id, doomed, refresh) = (draft.id.clone(), draft.clone(), refresh.clone());
        let delete = Callback::from(move |event| {
            if gloo::utils::window()
                .confirm_with_message(&format!("Delete the draft “{}”?", doomed.title))
                .unwrap_or(false)
            {
                drafts::delete(&doomed.id);
                refresh.emit(event);
            }
        });
        let is_open = props.draft.as_ref().is_some_and(|open| open.id == draft.id);
        let saved =
            js_sys::Date::new(&draft.saved.into()).to_locale_string("default", &js_sys::Object::new());
        html! {
            <div class="row">
                <button type="button" popovertarget="drafts" onclick={send.on_click(move || Message::Open(Source::Draft(id.clone())))}>
                    {&draft.title}{text("small", "", if is_open { "Open now".into() } else { String::from(saved) })}
                </button>
                if !is_open { {Icon::Trash.button(&format!("Delete {}", draft.title), delete)} }
            </div>
        }
    };
    let drafts = match listed.is_empty() {
        true => text("p", "", "Whatever you change is kept here, in this browser."),
        false => listed.iter().map(draft).collect(),
    };
    let status = match (&props.draft, props.is_saved) {
        (Some(_), true) => "Saved in this browser",
        (_, false) => "Edited",
        (None, true) => "",
    };
    html! {
        <header class="header">
            <span class="brand"><img src="./icon.svg" alt="" width="24" height="24" />{text("span", "", "Tableread")}</span>
            {text("h1", "", props.title.as_str())}
            {text("span", "status", status)}
            <button type="button" class="quiet" aria-label="New" onclick={send.on_click(|| Message::Open(Source::Blank))}>{Icon::Plus.html()}{text("span", "wide", "New")}</button>
            {menu("examples", "Examples", Callback::noop(), EXAMPLES.iter().enumerate().map(example).collect())}
            {menu("drafts", "Drafts", refresh.clone(), drafts)}
            <Share analysis={props.analysis.clone()} conversation={props.conversation.clone()} send={send.clone()} />
        </header>
    }
}
