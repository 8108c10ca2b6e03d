//! The words, fields and buttons in a block's head.

use super::field::Field;
use crate::widgets::{Icon, Sender, text};
use tableread_canvas::{Control, ControlKind, Face, Next};
use tableread_ide::Resource;
use yew::prelude::*;

pub fn control(control: &Control, title: &str, epoch: u32, send: &Sender) -> Html {
    let Control { label, value, flaws, .. } = control;
    let class = classes!(control.leads.then_some("leads"), (!flaws.is_empty()).then_some("flawed"));
    let (deed, face) = match &control.kind {
        ControlKind::Words => return text("span", "words", value.as_str()),
        ControlKind::Field(slot, hint) => {
            return html! { <Field slot={slot.clone()} label={label.clone()} value={value.clone()} hint={*hint} flaws={flaws.clone()} {class} {epoch} send={send.clone()} /> };
        }
        ControlKind::Switch(deed, is_on) => {
            return html! { <button type="button" class="switch" role="switch" aria-label={title.to_owned()} aria-checked={is_on.to_string()} onclick={send.on_deed(deed.clone())} /> };
        }
        ControlKind::Button(deed, face) => (deed, face),
    };
    let (look, content) = match face {
        Face::Chip => ("pick chip", chip(value)),
        Face::Word => ("pick", value.as_str().into()),
        Face::Blank => ("pick blank", value.as_str().into()),
        Face::Add => ("add", html! { <>{Icon::Plus.html()}{value.as_str()}</> }),
        Face::More => ("arrow", Icon::Chevron.html()),
    };
    let name = (!label.is_empty())
        .then(|| if value.is_empty() { label.clone() } else { format!("{label}: {value}") });
    html! {
        <button type="button" class={classes!(look, class)} aria-label={name} title={(*face == Face::More).then(|| label.clone())}
            aria-haspopup={matches!(deed.next, Some(Next::Menu(_))).then_some("dialog")} onclick={send.on_deed(deed.clone())}>{content}</button>
    }
}

fn chip(reference: &str) -> Html {
    let (namespace, name) = reference.split_once('.').unwrap_or(("", reference));
    let icon = match namespace {
        "@actions" => Icon::Action,
        "@outputs" => Icon::Arrow,
        "@subagent" | "@topic" | "@start_agent" | "@connected_subagent" | "@workflow" => Icon::Subagent,
        "@orchestrator" | "@generator" | "@executor" | "@router" | "@echo" => Icon::Arrow,
        _ => Icon::Variable,
    };
    html! { <>{icon.html()}{if name == Resource::MESSAGE { "message" } else { name }}</> }
}
