//! The project's tests, which run in the worker whenever the script settles.

use crate::app::Message;
use crate::widgets::{Icon, Sender, Shared, confirm, counted, empty_state, text, with_code};
use crate::worker::{self, use_task};
use tableread_language::Analysis;
use tableread_syntax::shortened;
use tableread_verify::{Conversation, Mismatch, Scenario};
use yew::prelude::*;

/// By scenario, what is wrong. `None` until the first answer.
pub type Report = Option<Result<Vec<Vec<Mismatch>>, String>>;

/// With the report comes whether it is for the script as it is now.
#[hook]
pub fn use_verdicts(analysis: &Shared<Analysis>, scenarios: &[Scenario]) -> (Report, bool) {
    let inputs = || vec![analysis.source().to_string(), serde_json::to_string(scenarios).unwrap_or_default()];
    match use_task("test", if scenarios.is_empty() { Vec::new() } else { inputs() }) {
        Some((answer, is_fresh)) => (Some(worker::read(answer)), is_fresh),
        None => (None, scenarios.is_empty()),
    }
}

pub fn tests(scenarios: &[Scenario], report: &Report, conversation: &Conversation, send: &Sender) -> Html {
    let tools = |index| {
        let send = send.clone();
        Icon::Trash.button(
            "Delete this test",
            Callback::from(move |_| {
                if confirm("Delete this test?") {
                    send.emit(Message::ForgetTest(index))
                }
            }),
        )
    };
    html! {
        <div class="tests">
            if scenarios.is_empty() {
                {empty_state(Icon::Check, "No tests yet", "Keep a conversation as a test, and it runs again at every edit.")}
            } else {
                <ul class="checks">{checklist(scenarios, report, Some(&tools), send)}</ul>
            }
            if !conversation.turns.is_empty() {
                <button type="button" class="outlined" onclick={send.on_click(|| Message::KeepTest)}>{"Keep this conversation as a test"}</button>
            }
        </div>
    }
}

/// Each item plays its scenario in the chat, and opens the trace where it fails.
pub fn checklist(
    scenarios: &[Scenario],
    report: &Report,
    tools: Option<&dyn Fn(usize) -> Html>,
    send: &Sender,
) -> Html {
    let verdicts = match report {
        Some(Err(reason)) => return text("li", "failed", reason.as_str()),
        Some(Ok(verdicts)) if verdicts.len() == scenarios.len() => &verdicts[..],
        _ => &[],
    };
    let item = |(index, scenario): (usize, &Scenario)| {
        let mismatches = verdicts.get(index);
        let (class, icon, state) = match mismatches {
            None => ("", Icon::More, "Running"),
            Some(none) if none.is_empty() => ("passed", Icon::Check, "Passes"),
            Some(_) => ("failed", Icon::Error, "Fails"),
        };
        let mismatches = mismatches.map_or(&[][..], Vec::as_slice);
        let (played, place) = (scenario.clone(), mismatches.first().and_then(|first| first.place));
        html! {
            <li {class}>
                <button type="button" title="Play this in the chat" onclick={send.on_click(move || Message::Play(played.clone(), place))}>
                    {icon.html()}
                    <span>{text("span", "unseen", format!("{state}: "))}{title(scenario)}{mismatches.iter().map(mismatch).collect::<Html>()}</span>
                </button>
                {tools.map(|tools| tools(index)).unwrap_or_default()}
            </li>
        }
    };
    scenarios.iter().enumerate().map(item).collect()
}

fn title(scenario: &Scenario) -> String {
    match (scenario.about.as_str(), scenario.turns.first()) {
        ("", Some(first)) => {
            format!("“{}”, {}", shortened(&first.user, 60), counted(scenario.turns.len(), "turn"))
        }
        (about, _) => about.to_owned(),
    }
}

fn mismatch(Mismatch { place, subject, comparison }: &Mismatch) -> Html {
    let turn = place.map(|(turn, _)| format!("Turn {}. ", turn + 1));
    let side = |name, value: &String| html! { <span>{text("b", "", name)}{value}</span> };
    html! {
        <small class="mismatch">
            {turn}{with_code(subject)}
            if let Some((expected, actual)) = comparison { <span class="sides">{side("Expected", expected)}{side("Actual", actual)}</span> }
        </small>
    }
}
