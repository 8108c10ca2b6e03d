//! The agent's name, and the ways to open, save and share one.

use crate::app::Message;
use crate::commands::Command;
use crate::dialogs::{Dialog, date};
use crate::site;
use crate::source::Source;
use crate::storage::drafts::{self, Draft};
use crate::widgets::{Icon, Sender, confirm, menu, text};
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub title: AttrValue,
    /// What the user has called the draft, if anything.
    pub name: AttrValue,
    pub draft: Draft,
    pub is_saved: bool,
    pub send: Sender,
}

#[component]
pub fn Header(props: &Props) -> Html {
    let send = &props.send;
    // The list is read only while it can be seen. Each opening or deletion counts.
    let readings = use_state(|| 0);
    let listed = use_memo(*readings, |&readings| if readings > 0 { drafts::list() } else { Vec::new() });
    let refresh = Callback::from({
        let (readings, send) = (readings.clone(), send.clone());
        move |_| {
            send.emit(Message::Settle);
            readings.set(*readings + 1)
        }
    });
    let draft = |draft: &Draft| {
        let (id, doomed, refresh) = (draft.id.clone(), draft.clone(), refresh.clone());
        let delete = Callback::from(move |event| {
            if confirm(&format!("Delete the draft “{}”, with its tests and versions?", doomed.title)) {
                drafts::delete(&doomed.id);
                refresh.emit(event);
            }
        });
        let is_open = props.draft.id == draft.id;
        html! {
            <div class="row">
                <button type="button" popovertarget="drafts" popovertargetaction="hide" onclick={send.on_click(move || Message::Open(Source::Draft(id.clone())))}>
                    {&draft.title}{text("small", "", if is_open { "Open now".into() } else { date(draft.saved) })}
                </button>
                if !is_open { {Icon::Trash.button(&format!("Delete {}", draft.title), delete)} }
            </div>
        }
    };
    let drafts = match listed.is_empty() {
        true => text("p", "", "Whatever you change is kept here, in this browser."),
        false => listed.iter().map(draft).collect(),
    };
    let entry = |words: &'static str, detail: &'static str, onclick| {
        html! { <button type="button" popovertarget="file" popovertargetaction="hide" {onclick}>{words}{text("small", "", detail)}</button> }
    };
    let rename = send
        .0
        .reform(|event: Event| Message::Rename(event.target_unchecked_into::<HtmlInputElement>().value()));
    let file = html! {
        <>
            <label key={props.draft.id.as_str()}>{text("small", "", "Name of this draft")}<input type="text" ~defaultValue={props.name.to_string()} placeholder={props.title.clone()} onchange={rename} /></label>
            <div key="entries">
                {entry("Open a file", "A script, project, test, course or zip. You can drop it too", Callback::from(|_| site::pick_files(false)))}
                {entry("Open a folder", "A Salesforce project, with scripts or legacy agents", Callback::from(|_| site::pick_files(true)))}
                {entry("Download the script", "As an .agent file", send.on_click(|| Message::Download(false)))}
                {entry("Download the project", "With its conversation, mocks, tests and versions", send.on_click(|| Message::Download(true)))}
                {entry("Export a Salesforce bundle", "With a list of what it needs from the org", send.on_click(|| Message::Dialog(Some(Dialog::Export))))}
                {entry("Make a bug report", "Shrinks the agent to what shows one fault", send.on_click(|| Message::Report))}
            </div>
        </>
    };
    let status = match props.is_saved {
        false => "Edited",
        true if props.draft.saved > 0.0 => "Saved in this browser",
        true => "",
    };
    let opener = |icon: Icon, label, dialog: Dialog| {
        icon.labelled(label, send.on_click(move || Message::Dialog(Some(dialog.clone()))))
    };
    html! {
        <header class="header">
            {brand()}
            {text("h1", "", props.title.as_str())}
            {text("span", "status", status)}
            {Icon::Plus.labelled("New", send.on_click(|| Message::Open(Source::Blank)))}
            {menu("file", Some(Icon::File), "File", Callback::noop(), file)}
            {menu("drafts", Some(Icon::Folder), "Drafts", refresh.clone(), drafts)}
            {opener(Icon::Grid, "Examples", Dialog::Gallery)}
            {opener(Icon::Book, "Lessons", Dialog::Courses)}
            <i class="rule" />
            {Icon::Save.labelled("Save", send.on_click(|| Message::Command(Command::Save)))}
            {opener(Icon::History, "Versions", Dialog::Versions)}
            <button type="button" class="primary" onclick={send.on_click(|| Message::Share)}>{Icon::Link.html()}{"Share"}</button>
        </header>
    }
}

fn brand() -> Html {
    html! { <span class="brand"><img src={site::asset_address("icon.svg")} alt="" width="24" height="24" />{text("span", "", "Tableread")}</span> }
}

/// An embed has one slim bar in place of the header. `panes` are the tabs that a narrow one needs.
pub fn embedded(title: String, panes: Html, can_reset: bool, send: &Sender) -> Html {
    html! {
        <header class="header">
            {brand()}{text("h1", "", title)}{panes}
            if can_reset { {Icon::Restart.button("Reset the example", send.on_click(|| Message::Reset))} }
            <button type="button" class="quiet" aria-label="Open in the playground" onclick={send.on_click(|| Message::Leave)}>
                {text("span", "roomy", "Open in the playground")}{Icon::Outside.html()}
            </button>
        </header>
    }
}
