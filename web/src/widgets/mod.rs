//! Small parts that several panes use.

mod diff;
mod field;
mod icons;
mod popover;
mod splitter;
mod tabs;
mod writer;

pub use diff::diff;
pub use field::{Field, with_entry};
pub use icons::Icon;
pub use popover::menu;
pub use splitter::{Edge, Splitter};
pub use tabs::tabs;
pub use writer::Writer;

use crate::app::Message;
use crate::assistant::Assist;
use crate::session::Move;
use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;
use tableread_canvas::Deed;
use tableread_language::{Analysis, Severity};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// A large value that panes share. Two are equal only if they are the same, which makes it cheap to skip a render.
pub struct Shared<T>(pub Rc<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Shared(Rc::new(value))
    }
}

impl<T: Clone> Shared<T> {
    /// For a change, which the panes notice by the new copy.
    pub fn change(&mut self) -> &mut T {
        *self = Shared::new(T::clone(self));
        Rc::make_mut(&mut self.0)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Shared(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// How a pane talks to the app. There is only one, so it never causes a render.
#[derive(Clone)]
pub struct Sender(pub Callback<Message>, pub Rc<RefCell<Shared<Analysis>>>);

impl PartialEq for Sender {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Sender {
    pub fn emit(&self, message: Message) {
        self.0.emit(message);
    }

    /// The text as it is now, for an event that cannot wait for a render.
    pub fn analysis(&self) -> Shared<Analysis> {
        self.1.borrow().clone()
    }

    pub fn on_deed(&self, deed: impl Into<Deed>) -> Callback<MouseEvent> {
        self.on_deed_dyn(deed.into())
    }

    fn on_deed_dyn(&self, deed: Deed) -> Callback<MouseEvent> {
        self.on_click(move || Message::Do(deed.clone()))
    }

    pub fn on_click(&self, message: impl Fn() -> Message + 'static) -> Callback<MouseEvent> {
        self.on_click_dyn(Box::new(message))
    }

    pub fn on_move(&self, change: impl Fn() -> Move + 'static) -> Callback<MouseEvent> {
        self.on_click(move || Message::Move(change()))
    }

    pub fn on_assist(&self, assist: Assist) -> Callback<MouseEvent> {
        self.on_click(move || Message::Assist(assist.clone()))
    }

    /// Not generic, so that the page carries it once.
    fn on_click_dyn(&self, message: Box<dyn Fn() -> Message>) -> Callback<MouseEvent> {
        self.0.reform(move |_| message())
    }
}

/// An element that holds only text.
pub fn text(tag: &'static str, class: &'static str, content: impl Into<String>) -> Html {
    fn element(tag: &'static str, class: &'static str, content: String) -> Html {
        html! { <@{tag} {class}>{content}</@> }
    }
    element(tag, class, content.into())
}

/// A message in which code stands between backticks.
pub fn with_code(message: &str) -> Html {
    message
        .split('`')
        .enumerate()
        .map(|(index, part)| if index % 2 == 0 { Html::from(part) } else { text("code", "", part) })
        .collect()
}

/// A button that looks like a link.
pub fn link(words: &str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" class="link" {onclick}>{words}</button> }
}

/// How a request is going, or why it stopped, and the ways on.
pub fn progress(label: &'static str, status: &str, is_busy: bool, ways: Html) -> Html {
    html! {
        <div class={if is_busy { "request busy" } else { "request" }} role="group" aria-label={label}>
            <p role="status">{with_code(status)}</p><div class="ways">{ways}</div>
        </div>
    }
}

pub fn empty_state(icon: Icon, title: &str, advice: &str) -> Html {
    html! { <div class="empty">{icon.html()}{text("strong", "", title)}<p>{with_code(advice)}</p></div> }
}

/// HTML that the `course` crate has made safe.
pub fn prose(html: &str) -> Html {
    html! { <div class="markdown">{Html::from_html_unchecked(html.to_owned().into())}</div> }
}

pub type Loading = std::pin::Pin<Box<dyn Future<Output = Result<Html, String>>>>;

/// What `loading` gives, once it has. It runs again when `round` changes.
#[hook]
pub fn use_loaded(round: u32, loading: Loading) -> Html {
    let shown = use_state(|| text("p", "remark", "Loading…"));
    let show = shown.setter();
    use_effect_with(round, |_| {
        wasm_bindgen_futures::spawn_local(async move {
            show.set(loading.await.unwrap_or_else(|reason| text("p", "problem", reason)))
        })
    });
    (*shown).clone()
}

pub fn confirm(question: &str) -> bool {
    gloo::utils::window().confirm_with_message(question).unwrap_or(false)
}

pub fn focus(element: &Element) {
    let _ = element.unchecked_ref::<HtmlElement>().focus();
}

pub fn focus_first(selector: &str) {
    gloo::utils::document().query_selector(selector).iter().flatten().for_each(focus);
}

impl From<Severity> for Icon {
    fn from(severity: Severity) -> Icon {
        match severity {
            Severity::Error => Icon::Error,
            Severity::Warning => Icon::Warning,
            Severity::Info => Icon::Info,
        }
    }
}

/// Moves the focus between the sibling items of a list with the arrow keys, and picks the item that gets it.
pub fn rove(event: &KeyboardEvent, [previous, next]: [&str; 2]) {
    let Some(item) = event.target_dyn_into::<Element>() else { return };
    let target = match event.key().as_str() {
        "Home" => item.parent_element().and_then(|list| list.first_element_child()),
        "End" => item.parent_element().and_then(|list| list.last_element_child()),
        key if key == previous => item.previous_element_sibling(),
        key if key == next => item.next_element_sibling(),
        _ => return,
    };
    event.prevent_default();
    if let Some(target) = target.and_then(|target| target.dyn_into::<HtmlElement>().ok()) {
        let _ = target.focus();
        target.click();
    }
}
