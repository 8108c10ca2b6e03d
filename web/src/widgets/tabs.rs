//! A row of tabs that the arrow keys move through.

use super::{Icon, rove};
use yew::prelude::*;

pub fn tabs(
    label: &'static str,
    items: &[(Icon, &'static str)],
    selected: usize,
    pick: Callback<usize>,
) -> Html {
    let tab = |(index, &(icon, name)): (usize, &(Icon, &'static str))| {
        let is_selected = index == selected;
        html! {
            <button type="button" role="tab" aria-selected={is_selected.to_string()} tabindex={if is_selected { "0" } else { "-1" }}
                onclick={pick.reform(move |_| index)}>
                {icon.html()}{name}
            </button>
        }
    };
    html! {
        <div role="tablist" aria-label={label} onkeydown={|event| rove(&event, ["ArrowLeft", "ArrowRight"])}>
            {items.iter().enumerate().map(tab).collect::<Html>()}
        </div>
    }
}
