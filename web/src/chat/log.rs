//! The messages of the conversation.

use crate::app::Message;
use crate::widgets::{Icon, Sender, Shared, empty_state, text, with_code};
use tableread_language::Analysis;
use tableread_runtime::{Event as Happening, Step, value};
use tableread_verify::{Conversation, Turn};
use web_sys::Element;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub analysis: Shared<Analysis>,
    pub conversation: Shared<Conversation>,
    /// The turn whose trace is showing.
    pub shown: Option<usize>,
    /// Takes a turn and the length of the conversation.
    pub pick: Callback<(usize, usize)>,
    pub send: Sender,
}

#[component]
pub fn Log(Props { analysis, conversation, shown, pick, send }: &Props) -> Html {
    let log = use_node_ref();
    let length = use_mut_ref(|| 0);
    length.replace(conversation.turns.len());
    use_effect_with(conversation.turns.len(), {
        let log = log.clone();
        move |_| log.cast::<Element>().iter().for_each(|log| log.set_scroll_top(log.scroll_height()))
    });
    // The same callback for the life of the log, so that a new turn does not redraw the old ones.
    let pick = use_callback(pick.clone(), move |turn, pick| pick.emit((turn, *length.borrow())));
    let turns = conversation.turns.iter().enumerate().map(|(index, turn)| {
        html! { <Exchange analysis={analysis.clone()} turn={Shared(turn.clone())} {index} is_shown={*shown == Some(index)} pick={pick.clone()} send={send.clone()} /> }
    });
    let opening = match &conversation.welcome {
        Some(welcome) => text("p", "bubble agent", welcome.as_str()),
        None if conversation.turns.is_empty() => empty_state(
            Icon::Chat,
            "Talk to the agent",
            "A mock stands in for the model and the actions. Nothing leaves your browser.",
        ),
        None => Html::default(),
    };
    html! { <div ref={log} class="log" role="log" aria-label="Conversation" tabindex="0">{opening}{turns.collect::<Html>()}</div> }
}

#[derive(Properties, PartialEq)]
struct ExchangeProps {
    analysis: Shared<Analysis>,
    turn: Shared<Turn>,
    index: usize,
    is_shown: bool,
    pick: Callback<usize>,
    send: Sender,
}

#[component]
fn Exchange(ExchangeProps { analysis, turn, index, is_shown, pick, send }: &ExchangeProps) -> Html {
    let program = &analysis.program;
    let seen = |step: &Step| {
        let span = step.span;
        match &step.event {
            Happening::Reply(reply) => text("p", "bubble agent", reply.as_str()),
            Happening::Render { format, inputs } => {
                let fields: String = inputs
                    .iter()
                    .map(|(name, field)| format!("\n{name}: {}", value::render(field)))
                    .collect();
                text("p", "bubble agent", format!("[{format}]{fields}"))
            }
            Happening::Escalate => text("p", "milestone", "Handed over to a person"),
            Happening::EndSession => text("p", "milestone", "The agent ended the session"),
            Happening::Error(message) => html! {
                <button type="button" class="stopped" onclick={send.on_click(move || Message::Jump(span))}>
                    {Icon::Error.html()}<span>{format!("Line {}: ", analysis.line(span))}{with_code(message)}</span>
                </button>
            },
            _ => Html::default(),
        }
    };
    let index = *index;
    let path = match turn.steps.is_empty() {
        true => "Not sent: the conversation was closed".to_owned(),
        false => turn.subagents(program).join(" › "),
    };
    html! {
        <div class="exchange">
            {text("p", "bubble user", turn.user.as_str())}
            {turn.steps.iter().map(seen).collect::<Html>()}
            <button type="button" class="path" title="Show this turn's trace" aria-pressed={is_shown.to_string()} onclick={pick.reform(move |_| index)}>
                {Icon::Branch.html()}{path}
            </button>
        </div>
    }
}
