//! The one menu: a list of choices that typing narrows, beside whatever opened it.

use crate::app::Message;
use crate::site::scroll_into_view;
use crate::widgets::{Sender, Shared, text, with_code};
use gloo::utils::{document, document_element};
use tableread_canvas::{Choice, Deed, Menu};
use web_sys::{HtmlDialogElement, HtmlInputElement};
use yew::prelude::*;

/// Typing finds the rest.
const MOST_CHOICES: usize = 60;

/// In pixels, as the styles have them.
const WIDTH: f64 = 340.0;
const HEIGHT: f64 = 380.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub menu: Shared<Menu>,
    pub send: Sender,
}

#[derive(Default)]
pub struct Picker {
    dialog: NodeRef,
    input: NodeRef,
    choices: Vec<Choice>,
    active: usize,
}

pub enum Input {
    Typed(String),
    Step(isize),
    /// The active choice, unless another is given.
    Pick(Option<usize>),
    Cancel,
}

impl Component for Picker {
    type Message = Input;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let mut picker = Picker::default();
        picker.list(context.props(), "");
        picker
    }

    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        self.list(context.props(), "");
        self.input.cast::<HtmlInputElement>().inspect(|input| input.set_value(""));
        true
    }

    fn update(&mut self, context: &Context<Self>, input: Input) -> bool {
        let deed = match input {
            Input::Typed(typed) => return self.list(context.props(), &typed),
            Input::Step(step) => {
                self.active = (self.active as isize + step)
                    .rem_euclid(self.choices.len().clamp(1, MOST_CHOICES) as isize)
                    as usize;
                return true;
            }
            Input::Pick(index) => match self.choices.get(index.unwrap_or(self.active)) {
                Some(choice) => choice.deed.clone(),
                None => return false,
            },
            Input::Cancel => Deed::default(),
        };
        // Closing gives the focus back, before the deed may take it elsewhere.
        self.dialog.cast::<HtmlDialogElement>().inspect(|dialog| dialog.close());
        context.props().send.emit(Message::Do(deed));
        false
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, title) = (context.link(), context.props().menu.title());
        let onkeydown = link.batch_callback(|event: KeyboardEvent| {
            let input = match event.key().as_str() {
                _ if event.is_composing() => return None,
                "ArrowDown" => Input::Step(1),
                "ArrowUp" => Input::Step(-1),
                "Enter" | "Tab" => Input::Pick(None),
                "Escape" => Input::Cancel,
                _ => return None,
            };
            event.prevent_default();
            Some(input)
        });
        let oninput = link.callback(|event: InputEvent| {
            Input::Typed(event.target_unchecked_into::<HtmlInputElement>().value())
        });
        // The backdrop counts as the dialog itself.
        let onclick = link.batch_callback(|event: MouseEvent| {
            event.target_dyn_into::<HtmlDialogElement>().map(|_| Input::Cancel)
        });
        let option = |(index, choice): (usize, &Choice)| {
            html! {
                <li id={format!("choice-{index}")} role="option" aria-selected={(index == self.active).to_string()} onclick={link.callback(move |_| Input::Pick(Some(index)))}>
                    {choice.label.as_str()}{" "}<small>{with_code(&choice.about)}</small>
                </li>
            }
        };
        let remark = match self.choices.len() {
            0 => "Nothing yet. A new name has letters, digits and underscores, and is not taken.",
            1..=MOST_CHOICES => "",
            _ => "Type to find the rest.",
        };
        html! {
            <dialog ref={self.dialog.clone()} class="picker" aria-label={title.clone()} {onclick} {onkeydown} oncancel={link.callback(|_| Input::Cancel)}>
                <input ref={self.input.clone()} type="text" role="combobox" aria-label={title.clone()} placeholder={title} aria-expanded="true" aria-controls="choices"
                    aria-activedescendant={(!self.choices.is_empty()).then(|| format!("choice-{}", self.active))} autocomplete="off" spellcheck="false" {oninput} />
                <ul id="choices" role="listbox" aria-label="Choices" hidden={self.choices.is_empty()}>
                    {self.choices.iter().take(MOST_CHOICES).enumerate().map(option).collect::<Html>()}
                </ul>
                {text("p", "", remark)}
            </dialog>
        }
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        let Some(dialog) = self.dialog.cast::<HtmlDialogElement>() else { return };
        if !dialog.open() {
            place(&dialog);
            let _ = dialog.show_modal();
        }
        dialog.query_selector("[aria-selected=true]").ok().flatten().inspect(scroll_into_view);
    }
}

impl Picker {
    fn list(&mut self, props: &Props, typed: &str) -> bool {
        (self.choices, self.active) = (props.menu.choices(&props.send.analysis(), typed), 0);
        true
    }
}

/// Under the element that has the focus, or above it if there is more room.
fn place(dialog: &HtmlDialogElement) {
    let (width, height) =
        (document_element().client_width() as f64, document_element().client_height() as f64);
    let active = document().active_element().filter(|active| active.tag_name() != "BODY");
    let caret = active.as_ref().and_then(|active| active.shadow_root()?.query_selector(".cm-cursor").ok()?);
    let rectangle = caret.or(active).map(|anchor| anchor.get_bounding_client_rect());
    let (left, top, bottom) = rectangle.map_or(((width - WIDTH) / 2.0, 0.0, height / 5.0), |anchor| {
        (anchor.left(), anchor.top(), anchor.bottom())
    });
    let left = left.min(width - WIDTH - 8.0).max(8.0) as i32;
    let inset = match bottom + HEIGHT > height && top > HEIGHT {
        true => format!("auto auto {}px {left}px", (height - top).max(4.0) as i32 + 4),
        false => format!("{}px auto auto {left}px", bottom.min(height - HEIGHT).max(4.0) as i32 + 4),
    };
    let _ = dialog.style().set_property("inset", &inset);
}
