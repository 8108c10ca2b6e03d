//! The messages of the conversation.

mod pending;

use super::Props;
use super::chooser::Chooser;
use super::prompt::Prompt;
use crate::app::Message;
use crate::session::Move;
use crate::widgets::{Icon, Sender, Shared, empty_state, text, with_code};
use pending::PendingTurns;
use tableread_language::Analysis;
use tableread_runtime::{Event as Happening, Step, value};
use tableread_verify::Turn;
use web_sys::Element;
use yew::prelude::*;

/// How many turns are drawn at first, and how many more on request. It keeps a long chat quick.
const PAGE: usize = 50;

#[component]
pub fn Log(Props { analysis, session, send, .. }: &Props) -> Html {
    let conversation = &session.conversation;
    let log = use_node_ref();
    let pages = use_state(|| 1);
    let length = conversation.turns.len();
    let calls = conversation.turns.last().map_or(0, |turn| turn.deliberations.len());
    use_effect_with((length, conversation.message_count(), calls), {
        let log = log.clone();
        move |_| log.cast::<Element>().iter().for_each(|log| log.set_scroll_top(log.scroll_height()))
    });
    let first = length.saturating_sub(*pages * PAGE);
    let turns = conversation.turns.iter().enumerate().skip(first).map(|(index, turn)| {
        let changed_step = session.difference.as_ref().filter(|at| at.turn == index).map(|at| at.step);
        html! { <Exchange key={index} analysis={analysis.clone()} turn={Shared(turn.clone())} {index} is_shown={session.turn == index} {changed_step} send={send.clone()} /> }
    });
    let waiting = conversation.waiting().filter(|_| conversation.setup().manual).map(|call| {
        let asked = format!("`{}` asks the model. What do you do?", analysis.program[call.request.subagent].name);
        html! {
            <div class="waiting" key={format!("{length} {calls} {}", call.request.offered.len())}>
                <strong>{with_code(&asked)}</strong>
                <Prompt conversation={conversation.clone()} request={Shared(call.request.clone())} />
                <Chooser conversation={conversation.clone()} turn={length - 1} call={calls - 1} send={send.clone()} />
            </div>
        }
    });
    let opening = match &conversation.welcome {
        _ if first > 0 => {
            html! { <button type="button" class="quiet" onclick={move |_| pages.set(*pages + 1)}>{"Show earlier turns"}</button> }
        }
        Some(welcome) => text("p", "bubble agent", welcome.as_str()),
        None if conversation.message_count() == 0 => empty_state(
            Icon::Chat,
            "Talk to the agent",
            "Mocks stand in for the model and the actions. Nothing leaves your browser unless you connect a model.",
        ),
        None => Html::default(),
    };
    html! {
        <div ref={log} class="log" role="log" aria-label="Conversation" tabindex="0">
            {opening}{turns.collect::<Html>()}{waiting.unwrap_or_default()}
            <PendingTurns conversation={conversation.clone()} send={send.clone()} />
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct ExchangeProps {
    analysis: Shared<Analysis>,
    turn: Shared<Turn>,
    index: usize,
    is_shown: bool,
    /// The first step that the latest edit changed.
    changed_step: Option<usize>,
    send: Sender,
}

#[component]
fn Exchange(ExchangeProps { analysis, turn, index, is_shown, changed_step, send }: &ExchangeProps) -> Html {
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
            <div class="footing">
                <button type="button" class="path" title="Show this turn's trace" aria-pressed={is_shown.to_string()} onclick={send.on_click(move || Message::Inspect(index, None))}>
                    {Icon::Branch.html()}{path}
                </button>
                if let Some(step) = *changed_step {
                    <button type="button" class="path changed" onclick={send.on_click(move || Message::Inspect(index, Some(step)))}>{"First change"}</button>
                }
                {Icon::Rewind.button("Rewind to this message", send.on_move(move || Move::Rewind(index)))}
            </div>
        </div>
    }
}
