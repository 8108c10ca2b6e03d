//! The variables as a turn left them.

use super::trace::brief;
use crate::app::Message;
use crate::widgets::{Icon, Sender, empty_state, text};
use tableread_runtime::Event as Happening;
use tableread_verify::{Conversation, Turn};
use yew::prelude::*;

pub fn variables(conversation: &Conversation, turn: Option<&Turn>, send: &Sender) -> Html {
    let program = conversation.program();
    if program.variables.is_empty() {
        return empty_state(
            Icon::Variable,
            "No variables",
            "Those that the script declares under `variables:` appear here.",
        );
    }
    let values = turn.map_or(conversation.state().variables(), |turn| &turn.variables);
    let mut before = vec![None; values.len()];
    for step in turn.iter().flat_map(|turn| &turn.steps) {
        if let Happening::Assign { variable, old, .. } = &step.event {
            before[variable.0].get_or_insert(old);
        }
    }
    let rows = program.variables.iter().zip(values).zip(before).map(|((variable, value), before)| {
        let (span, before) = (variable.name_span, before.filter(|before| *before != value));
        html! {
            <tr class={classes!(before.map(|_| "changed"))}>
                <th scope="row"><button type="button" class="link" onclick={send.on_click(move || Message::Select(Some(span)))}>{variable.name.as_str()}</button></th>
                <td>{brief(value)}{before.map(|before| text("small", "", format!("was {}", brief(before)))).unwrap_or_default()}</td>
            </tr>
        }
    });
    html! { <table class="variables"><tbody>{rows.collect::<Html>()}</tbody></table> }
}
