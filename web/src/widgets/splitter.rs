//! The line between two panes, which resizes one of them by dragging or with the arrow keys.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// The side of the line on which the resized pane lies.
#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Left,
    Right,
    Below,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub edge: Edge,
    pub label: &'static str,
}

/// How far an arrow key moves the line, in pixels.
const STEP: f64 = 24.0;

#[component]
pub fn Splitter(&Props { edge, label }: &Props) -> Html {
    let share = use_state(|| 25);
    // The pane's style sheet clamps `--size`, so nothing here needs to.
    let resize = Callback::from({
        let share = share.setter();
        move |(line, movement): (Element, f64)| {
            let pane = if edge == Edge::Left {
                line.previous_element_sibling()
            } else {
                line.next_element_sibling()
            };
            let (Some(pane), Some(parent)) =
                (pane.and_then(|pane| pane.dyn_into::<HtmlElement>().ok()), line.parent_element())
            else {
                return;
            };
            let extent = |element: &Element| if edge == Edge::Below { element.client_height() } else { element.client_width() } as f64;
            let size = extent(&pane) + if edge == Edge::Left { movement } else { -movement };
            let _ = pane.style().set_property("--size", &format!("{}px", size as i32));
            share.set((100.0 * extent(&pane) / extent(&parent)) as i32);
        }
    });
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        let _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
    };
    let onpointermove = resize.filter_reform(move |event: PointerEvent| {
        let line: Element = event.target_unchecked_into();
        let place = line.get_bounding_client_rect();
        let movement = if edge == Edge::Below {
            event.client_y() as f64 - place.top()
        } else {
            event.client_x() as f64 - place.left()
        };
        line.has_pointer_capture(event.pointer_id()).then_some((line, movement))
    });
    let onkeydown = resize.filter_reform(|event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" | "ArrowUp" => Some((event.target_unchecked_into(), -STEP)),
        "ArrowRight" | "ArrowDown" => Some((event.target_unchecked_into(), STEP)),
        _ => None,
    });
    html! {
        <div class="splitter" role="separator" tabindex="0" aria-label={label} aria-valuenow={share.to_string()}
            aria-orientation={if edge == Edge::Below { "horizontal" } else { "vertical" }}
            {onpointerdown} onpointermove={move |event| { onpointermove.emit(event); }} onkeydown={move |event| { onkeydown.emit(event); }} />
    }
}
