//! A box to type in. While it has the focus its text is the user's, so the caret never jumps.
//!
//! Text, numbers and prose are written at every keystroke. A name, an expression or script is half-made
//! until it is finished, so those are written on Enter or when the box is left.

use crate::app::Message;
use crate::widgets::{Sender, text, with_code};
use gloo::utils::document;
use serde_json::{Value, json};
use std::cell::RefCell;
use std::rc::Rc;
use tableread_canvas::{Choice, Deed, Slot, Syntax};
use tableread_ide::Want;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlTextAreaElement};
use yew::html::Scope;
use yew::prelude::*;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    /// A CodeMirror of its own, for text that has chips.
    type RichField;

    #[wasm_bindgen(constructor)]
    fn new(element: &Element, host: FieldHost) -> RichField;

    #[wasm_bindgen(method)]
    fn configure(this: &RichField, settings: &str);

    #[wasm_bindgen(method)]
    fn show(this: &RichField, text: &str);

    #[wasm_bindgen(method)]
    fn destroy(this: &RichField);
}

/// About how many letters fit across a field.
const COLUMNS: usize = 60;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub slot: Slot,
    pub label: String,
    pub value: String,
    pub hint: &'static str,
    pub flaws: Vec<String>,
    pub class: Classes,
    pub epoch: u32,
    pub send: Sender,
}

pub struct Field {
    element: NodeRef,
    rich: Option<RichField>,
    slot: Rc<RefCell<Slot>>,
    /// What was typed and is not written yet.
    pending: Option<String>,
    refusal: Option<String>,
}

pub enum Input {
    Typed(String),
    Finish,
    Revert,
    Answer(Option<String>),
    /// Waits its turn behind the typing before it.
    Do(Deed),
}

fn is_rich(syntax: Syntax) -> bool {
    matches!(syntax, Syntax::Prose | Syntax::Code | Syntax::Script)
}

impl Component for Field {
    type Message = Input;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let slot = Rc::new(context.props().slot.clone().into());
        Field { element: NodeRef::default(), rich: None, slot, pending: None, refusal: None }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let new = context.props();
        let has_focus = document().active_element().is_some_and(|active| Some(active) == self.element.cast());
        self.slot.replace(new.slot.clone());
        if is_rich(new.slot.syntax) == is_rich(old.slot.syntax) {
            self.show(
                context,
                new.epoch != old.epoch || new.slot != old.slot || new.value != old.value && !has_focus,
            );
        } else {
            (self.pending, self.refusal) = (None, None);
            Component::destroy(self, context);
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, input: Input) -> bool {
        let Props { slot, value, send, .. } = context.props();
        let write =
            |text| send.emit(Message::Write(slot.clone(), text, context.link().callback(Input::Answer)));
        if let Input::Typed(text) = &input {
            crate::rescue::keep_typing(text);
        }
        match input {
            Input::Typed(text) if slot.syntax.is_live() => write(text),
            // A script that is pasted into an empty canvas is finished as it comes.
            Input::Typed(text) if slot.path.steps().is_empty() && text.contains('\n') => write(text),
            Input::Typed(text) => {
                return std::mem::replace(&mut self.pending, Some(text).filter(|text| text != value))
                    .is_some()
                    != self.pending.is_some();
            }
            Input::Finish => self.pending.clone().into_iter().for_each(write),
            Input::Do(deed) => send.emit(Message::Do(deed)),
            Input::Revert => {
                crate::rescue::keep_typing("");
                self.show(context, true);
                return true;
            }
            Input::Answer(refusal) => return std::mem::replace(&mut self.refusal, refusal) != self.refusal,
        }
        false
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (Props { slot, label, value, hint, class, .. }, link) = (context.props(), context.link());
        let (syntax, is_pending, is_python) =
            (slot.syntax, self.pending.is_some(), slot.path.key() == "code");
        let is_long = matches!(syntax, Syntax::Prose | Syntax::Script)
            || matches!(
                slot.path.key(),
                "description" | "agent_description" | "instructions" | "role" | "company" | "code"
            );
        let onkeydown = link.batch_callback(move |event: KeyboardEvent| {
            let is_control = event.ctrl_key() || event.meta_key();
            let breaks_line = is_long || event.shift_key() && syntax == Syntax::Text;
            let input = match event.key().as_str() {
                _ if event.is_composing() || event.default_prevented() => return None,
                "Enter" if is_control || !breaks_line => Input::Finish,
                "Escape" if is_pending => Input::Revert,
                "z" if is_pending && is_control => Input::Revert,
                _ => return None,
            };
            event.prevent_default();
            Some(input)
        });
        let onfocusout = link.callback(|_| Input::Finish);
        let kind = match syntax {
            Syntax::Text if is_python => "text python",
            Syntax::Text => "text",
            Syntax::Number => "number",
            Syntax::Prose => "formatted",
            Syntax::Name => "name",
            Syntax::Code => "code",
            Syntax::Script => "lines",
        };
        let class = classes!("field", kind, class.clone(), self.refusal.is_some().then_some("flawed"));
        // For browsers that cannot size a box by its text.
        let rows = value.split('\n').map(|line| line.len() / COLUMNS + 1).sum::<usize>();
        let oninput = link.callback(|event: InputEvent| {
            Input::Typed(event.target_unchecked_into::<HtmlTextAreaElement>().value())
        });
        html! {
            <>
                if is_rich(syntax) {
                    <div ref={self.element.clone()} {class} tabindex="0" {onkeydown} {onfocusout} />
                } else {
                    <textarea ref={self.element.clone()} aria-invalid={class.contains("flawed").then_some("true")} {class} rows={rows.to_string()} cols={(value.len() + 1).clamp(4, COLUMNS).to_string()} ~defaultValue={value.clone()} aria-label={label.clone()}
                        placeholder={hint.replace('`', "")} spellcheck={(is_long && !is_python).to_string()} readonly={crate::embed::is_read_only()} {oninput} {onkeydown} {onfocusout} />
                }
                if let Some(refusal) = &self.refusal {
                    <p class="refusal" role="alert">{with_code(refusal)}{text("span", "", " The script is as it was.")}</p>
                }
            </>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        if is_rich(context.props().slot.syntax) && self.rich.is_none() {
            self.show(context, true);
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.rich.take().inspect(RichField::destroy);
    }
}

impl Field {
    /// With `resets`, what was typed gives way to the script's value.
    fn show(&mut self, context: &Context<Self>, resets: bool) {
        let (props, Some(element)) = (context.props(), self.element.cast::<Element>()) else { return };
        if resets {
            (self.pending, self.refusal) = (None, None);
        }
        let mode = match props.slot.syntax {
            Syntax::Prose => "prose",
            Syntax::Code => "code",
            Syntax::Script => "script",
            _ => {
                let area = element.unchecked_into::<HtmlTextAreaElement>();
                return if resets && area.value() != props.value {
                    area.set_value(&props.value)
                };
            }
        };
        let host =
            || FieldHost { slot: self.slot.clone(), link: context.link().clone(), send: props.send.clone() };
        let rich = self.rich.get_or_insert_with(|| RichField::new(&element, host()));
        rich.configure(&json!([mode, props.label, props.hint, props.flaws]).to_string());
        if resets {
            rich.show(&props.value);
        }
    }
}

/// `editor/host.ts` describes each method.
#[wasm_bindgen]
pub struct FieldHost {
    slot: Rc<RefCell<Slot>>,
    link: Scope<Field>,
    send: Sender,
}

impl FieldHost {
    fn choices(&self, lines: usize) -> Vec<Choice> {
        let analysis = self.send.analysis();
        self.slot.borrow().menu(&analysis, lines).map(|menu| menu.choices(&analysis, "")).unwrap_or_default()
    }
}

#[wasm_bindgen]
impl FieldHost {
    pub fn typed(&self, text: String) {
        self.link.send_message(Input::Typed(text));
    }

    pub fn fail(&self) {
        self.send.emit(Message::Notify(Some(crate::script::NOT_LOADED.into())));
    }

    pub fn resources(&self) -> String {
        let (analysis, slot) = (self.send.analysis(), self.slot.borrow());
        let (own, outer) = (slot.path.find(&analysis).scope, slot.path.parent().find(&analysis).scope);
        let resources = match slot.syntax {
            Syntax::Prose => outer.resources(Want::Prose),
            Syntax::Script => [own.resources(Want::Value), own.resources(Want::Tool)].concat(),
            _ => own.resources(Want::Value),
        };
        resources
            .iter()
            .map(|one| json!([one.reference(), one.ty.map(|ty| ty.to_string()), one.about]))
            .collect::<Value>()
            .to_string()
    }

    pub fn insertions(&self) -> String {
        self.choices(0)
            .iter()
            .map(|choice| json!([choice.label, choice.about.replace('`', "")]))
            .collect::<Value>()
            .to_string()
    }

    pub fn insert(&self, label: &str, lines: usize) {
        let deed =
            self.choices(lines).into_iter().find(|choice| choice.label == label).map(|choice| choice.deed);
        deed.into_iter().for_each(|deed| self.link.send_message(Input::Do(deed)));
    }
}
