//! Commits the script as a version, and shows and restores earlier ones.

use super::date;
use crate::app::Message;
use crate::widgets::{Icon, Sender, Shared, confirm, diff, empty_state, text};
use crate::worker::use_task;
use tableread_language::{Analysis, Severity};
use tableread_project::Version;
use tableread_syntax::counted;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub analysis: Shared<Analysis>,
    pub versions: Shared<Vec<Version>>,
    pub send: Sender,
}

#[component]
pub fn Versions(Props { analysis, versions, send }: &Props) -> Html {
    // A version, and whether it is compared with the script as it is now. The index past the end is that script.
    let (choice, note) = (use_state(|| (usize::MAX, false)), use_node_ref());
    let (shown, is_against_now) = (choice.0.min(versions.len()), choice.1);
    let script = |index: usize| {
        versions.get(index).map_or(analysis.source().to_string(), |version| version.script.clone())
    };
    let committed_before = |index: usize| versions[..index].iter().rfind(|version| version.number.is_some());
    let before = committed_before(shown).map(|version| version.script.clone()).unwrap_or_default();
    let sides =
        if is_against_now { vec![script(shown), script(usize::MAX)] } else { vec![before, script(shown)] };
    let changes = use_task("diff", if versions.is_empty() { Vec::new() } else { sides });
    let choose = |next| {
        let choice = choice.setter();
        Callback::from(move |_| choice.set(next))
    };
    let is_changed = committed_before(versions.len()).is_none_or(|last| last.script != **analysis.source());
    let (can_commit, remark) = match [Severity::Error, Severity::Warning]
        .map(|severity| analysis.count(severity))
    {
        _ if !is_changed => (false, text("p", "remark", "Nothing has changed since the last version.")),
        [0, 0] => (true, Html::default()),
        [0, warnings] => (
            true,
            text(
                "p",
                "remark",
                format!("The script has {}. You can commit it all the same.", counted(warnings, "warning")),
            ),
        ),
        [errors, _] => (
            false,
            text(
                "p",
                "problem",
                format!(
                    "The script has {}, so it cannot be committed. Your draft is saved all the same.",
                    counted(errors, "error")
                ),
            ),
        ),
    };
    let onsubmit = send.0.reform({
        let note = note.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            let field = note.cast::<HtmlInputElement>();
            let words = field.as_ref().map(HtmlInputElement::value).unwrap_or_default();
            field.inspect(|field| field.set_value(""));
            Message::Commit(words)
        }
    });
    let item = |index: usize| {
        let (title, detail) = match versions.get(index) {
            Some(version) => (name(version), format!("{}\n{}", version.note, date(version.made))),
            None => (
                "Now".into(),
                if is_changed { "Changed since the last version" } else { "As last committed" }.into(),
            ),
        };
        html! { <li><button type="button" aria-current={(index == shown).then_some("true")} onclick={choose((index, false))}>{title}{text("small", "", detail.trim())}</button></li> }
    };
    let tools = versions.get(shown).map(|version| {
        let (question, sender) = (format!("Delete “{}”?", name(version)), send.clone());
        html! {
            <div class="row">
                <label class="choice"><input type="checkbox" checked={is_against_now} onclick={choose((shown, !is_against_now))} />{"Compare with now"}</label>
                {Icon::Trash.button("Delete this version", Callback::from(move |_| if confirm(&question) { sender.emit(Message::ForgetVersion(shown)) }))}
                <button type="button" class="outlined" onclick={send.on_click(move || Message::Restore(shown))}>{"Restore"}</button>
            </div>
        }
    });
    html! {
        <>
            <form class="row" {onsubmit}>
                <input ref={note} type="text" class="words" aria-label="What changed" placeholder="What changed?" />
                <button type="submit" class="primary" disabled={!can_commit}>{"Commit version"}</button>
            </form>
            {remark}
            if versions.is_empty() {
                {empty_state(Icon::History, "No versions yet", "Commit the script when it works, and you can compare with it and go back to it.")}
            } else {
                <div class="history">
                    <ol aria-label="Versions">{(0..=versions.len()).rev().map(item).collect::<Html>()}</ol>
                    <div>{tools}{changes.map(|(changes, _)| diff(&changes.unwrap_or_else(|reason| reason)))}</div>
                </div>
            }
        </>
    }
}

fn name(version: &Version) -> String {
    version.number.map_or("Not committed".into(), |number| format!("Version {number}"))
}
