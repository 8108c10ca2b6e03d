//! A button that opens a list under it. The browser closes the list on Escape or on a click elsewhere.

use super::Icon;
use yew::prelude::*;

/// `on_open` runs before the list shows. Items close it with `popovertarget={id}`.
pub fn menu(
    id: &'static str,
    icon: Option<Icon>,
    label: &'static str,
    on_open: Callback<MouseEvent>,
    items: Html,
) -> Html {
    html! {
        <>
            <button type="button" class="quiet" aria-label={label} popovertarget={id} onclick={on_open}>
                {icon.map(Icon::html)}<span class={icon.map(|_| "wide")}>{label}</span>{icon.is_none().then(|| Icon::Chevron.html())}
            </button>
            <div {id} class="menu" popover="auto" role="group" aria-label={label}>{items}</div>
        </>
    }
}
