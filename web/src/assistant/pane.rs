//! The box under the script, and the exchanges that open above it.

use super::reply::ExchangeView;
use super::{Assist, Question};
use crate::app::{App, Message};
use crate::dialogs::Dialog;
use crate::model;
use crate::widgets::{Edge, Icon, Sender, Splitter, Writer, link, text};
use yew::prelude::*;

pub fn pane(app: &App) -> Html {
    let (assistant, send, workspace) = (&app.assistant, &app.send, &app.workspace);
    let (is_open, is_local, connection) = (assistant.is_open, assistant.is_local, model::in_use());
    let recipient = connection.as_ref().filter(|_| !is_local);
    let is_for_model = recipient.is_some();
    let on_send = send
        .0
        .reform(move |words| Message::Assist(Assist::Ask(Question { words, offset: None, is_for_model })));
    let open = send.0.reform(|()| Message::Assist(Assist::Open(true)));
    let onkeydown = send.0.filter_reform(|event: KeyboardEvent| {
        (event.key() == "Escape").then_some(Message::Assist(Assist::Open(false)))
    });
    let exchanges = assistant.exchanges.iter().map(|exchange| {
        let is_busy = assistant.work.is_some() && exchange.number == assistant.count;
        html! { <ExchangeView key={exchange.number} exchange={exchange.clone()} now={workspace.settled.clone()} {is_busy} send={send.clone()} /> }
    });
    let who = match &connection {
        Some(connection) => html! {
            <button type="button" class="badge" role="switch" aria-label="Use the model" aria-checked={is_for_model.to_string()} onclick={send.on_assist(Assist::Local(!is_local))}>
                {Icon::Model.html()}{text("span", "", connection.name())}<i />
            </button>
        },
        None => link("Connect a model", send.on_click(|| Message::Dialog(Some(Dialog::Models)))),
    };
    html! {
        <>
            <Splitter edge={Edge::Below} label="Resize the assistant" />
            <section class={classes!("assistant", (!is_open).then_some("closed"))} aria-label="Assistant" onkeydown={move |event| { onkeydown.emit(event); }}>
                if is_open {
                    <div class="bar">
                        {text("h2", "", "Assistant")}{who}
                        if !assistant.exchanges.is_empty() { {Icon::Restart.button("Clear the assistant", send.on_assist(Assist::Clear))} }
                        {Icon::Chevron.button("Hide the assistant", send.on_assist(Assist::Open(false)))}
                    </div>
                    <div class="log" role="log" aria-label="The assistant's replies" tabindex="0">
                        if assistant.exchanges.is_empty() { {introduction(is_for_model)} } else { <>{exchanges.collect::<Html>()}</> }
                    </div>
                    {suggestions(app, send)}
                }
                <div class="asker" onclick={open.reform(drop)} oninput={open.reform(drop)}>
                    {Icon::Wand.html()}
                    <Writer labels={["Ask the assistant", "Ask"]} placeholder="Ask the assistant to build or review" {on_send} />
                </div>
                if let Some(to) = recipient.filter(|_| is_open) {
                    {text("small", "sent", format!("What you write here goes to {} with the whole script.", to.address()))}
                }
            </section>
        </>
    }
}

fn introduction(is_for_model: bool) -> Html {
    let advice = match is_for_model {
        true => {
            "Ask for any change in your own words. The model's draft is checked, and shown as a diff to accept or decline."
        }
        false => {
            "With no model it knows a set of everyday requests, such as “add a subagent for returns”. Each change is shown as a diff to accept or decline."
        }
    };
    crate::widgets::empty_state(Icon::Wand, "Build, review and test", advice)
}

fn suggestions(app: &App, send: &Sender) -> Html {
    let requests = [
        ("Review my agent", !app.workspace.settled.source().trim().is_empty()),
        ("Explain this block", app.selected_offset().is_some()),
        ("Explain this turn", app.workspace.session.shown().is_some()),
        ("What can you do?", true),
    ];
    super::reply::choices(
        requests.into_iter().filter(|(_, fits)| *fits).map(|(words, _)| words).collect(),
        send,
    )
}
