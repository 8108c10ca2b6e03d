//! The project's tests, which run in the worker whenever the script settles.

use super::Props;
use crate::app::Message;
use crate::dialogs::Dialog;
use crate::site;
use crate::widgets::{Icon, Sender, Shared, confirm, empty_state, text, with_code};
use crate::worker::{self, use_task};
use tableread_language::Analysis;
use tableread_syntax::{Span, counted};
use tableread_verify::{Mismatch, Scenario};
use yew::prelude::*;

/// Each subagent, tool and branch, and whether a test reaches it.
pub type Coverage = Vec<(Span, bool)>;

/// By scenario what is wrong, then the coverage, also in words. `None` until the first answer.
pub type Report = Option<Result<(Vec<Vec<Mismatch>>, Coverage, String), String>>;

/// With the report comes whether it is for the script as it is now.
#[hook]
pub fn use_verdicts(analysis: &Shared<Analysis>, scenarios: &[Scenario]) -> (Shared<Report>, bool) {
    let json = use_memo(scenarios.to_vec(), |scenarios| serde_json::to_string(scenarios).unwrap_or_default());
    let latest = use_task(
        "test",
        if scenarios.is_empty() { Vec::new() } else { vec![analysis.source().to_string(), json.to_string()] },
    );
    let is_fresh = latest.as_ref().map_or(scenarios.is_empty(), |(_, is_fresh)| *is_fresh);
    (Shared(use_memo(latest.map(|(answer, _)| answer), |answer| answer.clone().map(worker::read))), is_fresh)
}

/// `None` until it is known.
pub fn failures(report: &Report) -> Option<usize> {
    Some(report.as_ref()?.as_ref().ok()?.0.iter().filter(|mismatches| !mismatches.is_empty()).count())
}

pub fn tests(Props { session, scenarios, send, .. }: &Props, report: &Report) -> Html {
    let tools = |index| {
        let sender = send.clone();
        let delete = Callback::from(move |_| {
            if confirm("Delete this test?") {
                sender.emit(Message::ForgetTest(index))
            }
        });
        let edit = send.on_click(move || Message::Dialog(Some(Dialog::Test(index))));
        html! { <>{Icon::Settings.button("Edit this test", edit)}{Icon::Trash.button("Delete this test", delete)}</> }
    };
    let link = |words: &'static str, onclick| html! { <button type="button" class="link" {onclick}>{words}</button> };
    let export = |words, format| link(words, send.on_click(move || Message::ExportTests(format)));
    let summary = report.iter().flatten().next().map(|(verdicts, _, covered)| {
        let (failed, pairs) = (failures(report).unwrap_or(0), verdicts.iter().zip(scenarios.iter()));
        let unchecked = pairs.filter(|(mismatches, scenario)| mismatches.is_empty() && scenario.is_unchecked()).count();
        let rest = if unchecked > 0 { format!(", {unchecked} not checked") } else { String::new() };
        html! { <p role="status">{text("strong", "", format!("{} passed, {failed} failed{rest}", verdicts.len() - failed - unchecked))}{text("small", "", format!("They reach {covered}"))}</p> }
    });
    html! {
        <div class="tests">
            if scenarios.is_empty() {
                {empty_state(Icon::Check, "No tests yet", "Keep a conversation as a test, and it runs again at every edit.")}
            } else {
                {summary}<ul class="checks">{checklist(scenarios, report, Some(&tools), send)}</ul>
            }
            if !session.conversation.turns.is_empty() {
                <button type="button" class="outlined" onclick={send.on_click(|| Message::KeepTest)}>{"Keep this conversation as a test"}</button>
            }
            <small class="ways">
                {link("Import a test spec", Callback::from(|_| site::pick_files(false)))}
                if !scenarios.is_empty() { {export("Export as YAML", "yaml")}{export("Export as XML", "xml")} }
            </small>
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
        Some(Ok((verdicts, ..))) if verdicts.len() == scenarios.len() => &verdicts[..],
        _ => &[],
    };
    let item = |(index, scenario): (usize, &Scenario)| {
        let (mismatches, unchecked) = (verdicts.get(index), scenario.unchecked().count());
        let (class, icon, state) = match mismatches {
            None => ("", Icon::More, "Running"),
            Some(found) if !found.is_empty() => ("failed", Icon::Error, "Fails"),
            Some(_) if scenario.is_unchecked() => ("", Icon::Minus, "Not checked"),
            Some(_) if unchecked > 0 => ("passed", Icon::Check, "Passes, as far as it is checked"),
            Some(_) => ("passed", Icon::Check, "Passes"),
        };
        let mismatches = mismatches.map_or(&[][..], Vec::as_slice);
        let (played, place) = (scenario.clone(), mismatches.first().and_then(|first| first.place));
        html! {
            <li {class}>
                <button type="button" title="Play this in the chat" onclick={send.on_click(move || Message::Play(played.clone(), place))}>
                    {icon.html()}
                    <span>
                        {text("span", "unseen", format!("{state}: "))}{scenario.title()}{mismatches.iter().map(mismatch).collect::<Html>()}
                        if unchecked > 0 {
                            <small class="unchecked">{format!("{} not checked, for want of a real model or an org: {}", counted(unchecked, "expectation"), scenario.unchecked().cloned().collect::<Vec<_>>().join("; "))}</small>
                        }
                    </span>
                </button>
                {tools.map(|tools| tools(index))}
            </li>
        }
    };
    scenarios.iter().enumerate().map(item).collect()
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
