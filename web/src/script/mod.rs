//! The script view: where the caret is, the commands, the editor, and the compiled JSON.

mod editor;
mod host;
mod json;

pub use editor::NOT_LOADED;

use crate::app::Message;
use crate::commands::Command;
use crate::navigation::Order;
use crate::widgets::{Edge, Icon, Sender, Shared, Splitter};
use editor::Script;
use json::Json;
use tableread_canvas::Path;
use tableread_language::Analysis;
use yew::prelude::*;

#[derive(Properties, PartialEq, Clone)]
pub struct Props {
    pub settled: Shared<Analysis>,
    pub is_shown: bool,
    /// Changes when something other than the editor has changed the text.
    pub epoch: u32,
    /// Whether the caret goes to that change.
    pub follows: bool,
    pub selection: Path,
    pub order: Shared<Order>,
    pub taken: Shared<tableread_verify::Path>,
    pub coverage: Shared<crate::chat::Coverage>,
    pub send: Sender,
}

#[component]
pub fn ScriptPane(props: &Props) -> Html {
    let (shows_json, searches) = (use_state(|| false), use_state(|| 0_u32));
    let Props { settled, selection, send, .. } = props;
    let crumbs = (1..=selection.steps().len()).map(|length| selection.first(length)).filter(|path| !path.name().is_empty()).map(|path| {
        let span = path.find(settled).span.before();
        html! { <li><button type="button" class="link" onclick={send.on_click(move || Message::Jump(span))}>{path.name()}</button></li> }
    });
    let command = |words: &'static str, command| html! { <button type="button" class="quiet" onclick={send.on_click(move || Message::Command(command))}>{words}</button> };
    let (toggle, search) = (shows_json.clone(), searches.clone());
    html! {
        <>
            if props.is_shown {
                <div class="bar">
                    <nav class="crumbs" aria-label="Around the caret"><ol>{crumbs.collect::<Html>()}</ol></nav>
                    if settled.diagnostics.iter().any(|one| one.fix.is_some()) { {command("Fix all", Command::FixAll)} }
                    {command("Format", Command::Format)}
                    <button type="button" class="quiet" aria-pressed={shows_json.to_string()} onclick={move |_| toggle.set(!*toggle)}>{"JSON"}</button>
                    {Icon::Search.button("Find and replace", Callback::from(move |_| search.set(*search + 1)))}
                </div>
            }
            <Script pane={props.clone()} searches={*searches} />
            if *shows_json && props.is_shown {
                <Splitter edge={Edge::Below} label="Resize the JSON" />
                <Json analysis={settled.clone()} />
            }
        </>
    }
}
