//! The examples, as cards.

use crate::app::Message;
use crate::examples::{self, Example};
use crate::source::Source;
use crate::widgets::{Sender, text, use_loaded};
use tableread_language::Analysis;
use tableread_syntax::counted;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub send: Sender,
}

#[component]
pub fn Gallery(Props { send }: &Props) -> Html {
    let send = send.clone();
    use_loaded(
        0,
        Box::pin(async move {
            let card = |Example { name, script, scenario, .. }| {
                let program = Analysis::new(script).program;
                let facts = format!(
                    "{} · {}",
                    counted(program.subagents.len(), "subagent"),
                    counted(program.actions.len(), "action")
                );
                html! {
                    <li><button type="button" onclick={send.on_click(move || Message::Open(Source::Example(name.clone())))}>
                        {text("strong", "", program.label().unwrap_or_default())}{text("span", "", scenario.about)}{text("small", "", facts)}
                    </button></li>
                }
            };
            Ok(
                html! { <ul class="gallery">{examples::all().await?.into_iter().map(card).collect::<Html>()}</ul> },
            )
        }),
    )
}
