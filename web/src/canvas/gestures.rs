//! Selecting, moving, copying and deleting blocks with the keyboard and the pointer.

use crate::app::Message;
use crate::widgets::Sender;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::document;
use std::cell::RefCell;
use std::rc::Rc;
use tableread_canvas::{Block, Form, Menu, Operation, Path, Spot};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element};
use yew::prelude::*;

thread_local! {
    static DRAGGED: RefCell<Option<Path>> = const { RefCell::new(None) };
}

/// An event goes to the innermost block that wants it.
pub fn handler(block: &Rc<Block>, is_movable: bool, send: &Sender) -> Callback<Event> {
    let (block, send) = (block.clone(), send.clone());
    Callback::from(move |event: Event| {
        let wanted = match event.dyn_ref::<KeyboardEvent>() {
            Some(key) => press(key, &block, is_movable, &send),
            None if event.type_() == "focusin" => Some(Some(Message::Focused(block.path.clone()))),
            None => drag(event.unchecked_ref(), &block, is_movable),
        };
        if let Some(message) = wanted {
            event.stop_propagation();
            message.into_iter().for_each(|message| send.emit(message));
        }
    })
}

fn is_grip(element: &Element) -> bool {
    element.class_name() == "grip"
}

fn press(event: &KeyboardEvent, block: &Block, is_movable: bool, send: &Sender) -> Option<Option<Message>> {
    let deed = match event.key().as_str() {
        key @ ("ArrowUp" | "ArrowDown") if event.alt_key() && is_movable => {
            Operation::shift(&send.analysis(), &block.path, key == "ArrowDown").map(Into::into)
        }
        "Delete" | "Backspace" if is_grip(&event.target_dyn_into()?) => {
            Some(Menu::deletion(&send.analysis(), &block.path))
        }
        _ => return None,
    };
    event.prevent_default();
    Some(deed.map(Message::Do))
}

fn drag(event: &DragEvent, block: &Block, is_movable: bool) -> Option<Option<Message>> {
    let (kind, target) = (event.type_(), event.target_dyn_into::<Element>()?);
    if kind == "dragstart" {
        let whole = target.closest(".block").ok()?.filter(|_| target.class_name() == "handle")?;
        // Firefox starts no drag without data.
        event.data_transfer()?.set_data("application/x-tableread-block", "").ok()?;
        event.data_transfer()?.set_drag_image(&whole, whole.client_width() - 16, 16);
        DRAGGED.set(Some(block.path.clone()));
        return Some(None);
    }
    if let Ok(Some(marked)) = document().query_selector("[data-drop]") {
        let _ = marked.remove_attribute("data-drop");
    }
    let dragged =
        if kind == "dragend" { DRAGGED.take().and(None) } else { DRAGGED.with_borrow(Clone::clone) }?;
    let is_end = block.form == Form::Buttons;
    let over = target
        .closest(".block:is(.card, .prose, .branch, .raw, .buttons)")
        .ok()?
        .filter(|_| is_movable || is_end)?;
    let bounds = over.get_bounding_client_rect();
    let is_after = !is_end && f64::from(event.client_y()) > bounds.top() + bounds.height() / 2.0;
    let spot = if is_end { Spot::end(block.path.clone()) } else { Spot::beside(&block.path, is_after)? };
    event.prevent_default();
    if kind == "dragover" {
        return over
            .set_attribute("data-drop", if is_after { "after" } else { "before" })
            .ok()
            .map(|()| None);
    }
    Some((!block.path.starts_with(&dragged)).then(|| Message::Do(Operation::Move(dragged, spot).into())))
}

/// While a handle has the focus, the clipboard holds its block as script.
pub fn clipboard(selection: &Path, send: &Sender) -> [EventListener; 3] {
    ["copy", "cut", "paste"].map(|kind| {
        let (path, send) = (selection.clone(), send.clone());
        EventListener::new_with_options(
            &document(),
            kind,
            EventListenerOptions::enable_prevent_default(),
            move |event| {
                let Some(data) = event
                    .unchecked_ref::<ClipboardEvent>()
                    .clipboard_data()
                    .filter(|_| document().active_element().is_some_and(|active| is_grip(&active)))
                else {
                    return;
                };
                event.prevent_default();
                let operation = match kind {
                    "paste" => data
                        .get_data("text/plain")
                        .ok()
                        .zip(Spot::beside(&path, true))
                        .map(|(text, spot)| Operation::Insert(spot, text.trim_end().to_owned())),
                    _ => data
                        .set_data("text/plain", &path.find(&send.analysis()).script())
                        .ok()
                        .filter(|()| kind == "cut")
                        .map(|()| Operation::Remove(path.clone())),
                };
                operation.into_iter().for_each(|operation| send.emit(Message::Do(operation.into())));
            },
        )
    })
}
