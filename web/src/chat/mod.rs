//! The simulated chat, and under it the trace and the variables of one turn.

mod composer;
mod log;
mod trace;
mod variables;

use crate::app::Message;
use crate::widgets::{Edge, Icon, Sender, Shared, Splitter, counted, tabs, text};
use composer::Composer;
use log::Log;
use tableread_language::{Analysis, Severity};
use tableread_verify::Conversation;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub analysis: Shared<Analysis>,
    pub conversation: Shared<Conversation>,
    pub send: Sender,
}

#[component]
pub fn Chat(Props { analysis, conversation, send }: &Props) -> Html {
    let tab = use_state(|| 0);
    // A picked turn holds only while the conversation keeps its length; a new turn takes over.
    let picked = use_state(|| None::<(usize, usize)>);
    let length = conversation.turns.len();
    let shown = picked.filter(|(_, when)| *when == length).map(|(turn, _)| turn).or(length.checked_sub(1));
    let pick = use_callback((), {
        let picked = picked.setter();
        move |(turn, length), _| picked.set(Some((turn, length)))
    });
    let errors = if analysis.source().trim().is_empty() { 0 } else { analysis.count(Severity::Error) };
    let suggestions = if length == 0 && analysis.program.start.is_some() {
        tableread_mock::suggestions(&analysis.program)
    } else {
        Vec::new()
    };
    let turn = shown.map(|turn| &*conversation.turns[turn]);
    html! {
        <>
            <section class="talk">
                <div class="bar">
                    {text("h2", "", "Chat")}
                    <span class="badge" title="Replies come from word matching, not from a real model.">{Icon::Model.html()}{"Mock model"}</span>
                    {Icon::Restart.button("Restart the conversation", send.on_click(|| Message::Restart))}
                </div>
                if errors > 0 {
                    <p class="caution">{Icon::Error.html()}{format!("The script has {}. A turn stops if it reaches one.", counted(errors, "error"))}</p>
                }
                <Log analysis={analysis.clone()} conversation={conversation.clone()} {shown} {pick} send={send.clone()} />
                <Composer {suggestions} is_closed={conversation.state().closed().is_some()} send={send.clone()} />
            </section>
            <Splitter edge={Edge::Below} label="Resize the trace" />
            <section class="inspector">
                <div class="bar">
                    {tabs("Inspect", &[(Icon::Branch, "Trace"), (Icon::Variable, "Variables")], *tab, Callback::from({ let tab = tab.setter(); move |index| tab.set(index) }))}
                    {shown.map(|turn| text("span", "status", format!("Turn {}", turn + 1))).unwrap_or_default()}
                </div>
                <div role="tabpanel" tabindex="0" aria-label={if *tab == 0 { "Trace" } else { "Variables" }}>
                    {if *tab == 0 { trace::trace(analysis, conversation, turn, send) } else { variables::variables(conversation, turn, send) }}
                </div>
            </section>
        </>
    }
}
