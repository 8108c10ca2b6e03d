//! The variables at the step being looked at. After the latest turn they can be changed.

use crate::app::Message;
use crate::session::{Move, Session};
use crate::widgets::{Field, Icon, Sender, empty_state, text};
use tableread_language::program::SubagentId;
use tableread_runtime::value::Value;
use tableread_verify::{Conversation, brief};
use yew::prelude::*;

pub fn variables(session: &Session, send: &Sender) -> Html {
    html! { <>{seed(&session.conversation, send)}{table(session, send)}</> }
}

/// Only where it makes a difference.
fn seed(conversation: &Conversation, send: &Sender) -> Html {
    let (program, seed) = (conversation.program(), conversation.seed());
    if (0..program.subagents.len()).all(|id| program.model(SubagentId(id)).temperature.unwrap_or(0.0) == 0.0)
    {
        return Html::default();
    }
    html! {
        <p class="seed">
            {format!("The mock samples from seed {seed}.")}
            <button type="button" class="quiet" onclick={send.on_click(move || Message::Move(Move::Seed(seed.wrapping_add(1))))}>{"Next seed"}</button>
        </p>
    }
}

fn table(session: &Session, send: &Sender) -> Html {
    let conversation = &session.conversation;
    let program = conversation.program();
    if program.variables.is_empty() {
        return empty_state(
            Icon::Variable,
            "No variables",
            "Those that the script declares under `variables:` appear here.",
        );
    }
    let is_now = session.turn + 1 >= conversation.turns.len()
        && session.step.is_none()
        && conversation.waiting().is_none();
    let turn = session.shown();
    let before = turn.map(|turn| turn.variables_after(0));
    let values = match turn.filter(|_| !is_now) {
        Some(turn) => turn.variables_after(session.steps_taken()),
        None => conversation.state().variables().to_vec(),
    };
    let rows = program.variables.iter().zip(&values).enumerate().map(|(index, (variable, value))| {
        let (span, name) = (variable.name_span, variable.name.to_string());
        let before = before.as_ref().map(|before| &before[index]).filter(|before| *before != value);
        let set = send.0.reform(move |value: Option<Value>| Message::Move(Move::Set(name.clone(), value.unwrap_or_default())));
        let field = Field { label: &variable.name, ty: variable.ty, value: Some(value), absence: "" };
        html! {
            <tr class={classes!(before.map(|_| "changed"))}>
                <th scope="row"><button type="button" class="link" onclick={send.on_click(move || Message::Select(span))}>{variable.name.as_str()}</button></th>
                <td>
                    {if is_now { field.control(set) } else { brief(value).into() }}
                    {before.map(|before| text("small", "", format!("was {}", brief(before)))).unwrap_or_default()}
                </td>
            </tr>
        }
    });
    let moment = match session.step {
        _ if is_now => "Now. A change here holds from the next message on.".to_owned(),
        Some(step) => format!("In turn {}, after step {}.", session.turn + 1, step + 1),
        None => format!("After turn {}.", session.turn + 1),
    };
    let latest = send.on_click(|| Message::Inspect(usize::MAX, None));
    html! {
        <table class="variables">
            <caption>{moment}if !is_now && conversation.waiting().is_none() { {" "}<button type="button" class="link" onclick={latest}>{"Go to now"}</button> }</caption>
            <tbody>{rows.collect::<Html>()}</tbody>
        </table>
    }
}
