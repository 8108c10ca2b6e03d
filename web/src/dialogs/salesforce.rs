//! Agents on their way in from a Salesforce project, and a bundle on its way back.

use crate::app::Message;
use crate::site::{self, Folder};
use crate::widgets::{Icon, Sender, Shared, text, use_loaded, with_code};
use crate::worker::{self, use_task};
use tableread_language::Analysis;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct ChoiceProps {
    pub folder: Folder,
    /// Another folder can be dropped while the list is open.
    pub request: u32,
    pub send: Sender,
}

/// With only one agent in the folder, there is nothing to ask.
#[component]
pub fn Choice(ChoiceProps { folder, request, send }: &ChoiceProps) -> Html {
    let (folder, send) = (folder.clone(), send.clone());
    use_loaded(
        *request,
        Box::pin(async move {
            let agents: Vec<(String, bool)> = worker::read(worker::run_on("agentsIn", &folder, "").await)?;
            let opening = |path: &String| {
                let (folder, path) = (folder.clone(), path.clone());
                move || Message::OpenFrom(folder.clone(), path.clone())
            };
            if let [(only, _)] = &agents[..] {
                send.emit(opening(only)());
            }
            let card = |(path, is_legacy): &(String, bool)| {
                let name =
                    path.rsplit('/').next().and_then(|file| file.split('.').next()).unwrap_or_default();
                html! {
                    <li><button type="button" onclick={send.on_click(opening(path))}>
                        {text("strong", "", name)}{text("span", "", if *is_legacy { "A legacy agent, to be converted" } else { "Agent Script" })}{text("small", "", path.as_str())}
                    </button></li>
                }
            };
            Ok(html! { <ul class="gallery">{agents.iter().map(card).collect::<Html>()}</ul> })
        }),
    )
}

/// What a person should look at after an import.
pub fn review(notes: &[String], file: &str) -> Html {
    let (name, report) =
        (format!("{file}-review.md"), notes.iter().map(|note| format!("- [ ] {note}\n")).collect::<String>());
    html! {
        <>
            <div class="row">
                {text("p", "", "The agent is open. These need a person to look at them.")}
                <button type="button" class="outlined" onclick={move |_| site::download(&name, &report)}>{Icon::Download.html()}{"Download the list"}</button>
            </div>
            <div class="markdown"><ul>{notes.iter().map(|note| html! { <li>{with_code(note)}</li> }).collect::<Html>()}</ul></div>
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct ExportProps {
    pub analysis: Shared<Analysis>,
}

/// The file's name and bytes, each kind and name of what it needs, and notes.
type Bundle = (String, Vec<u8>, Vec<(String, String)>, Vec<String>);

#[component]
pub fn Export(ExportProps { analysis }: &ExportProps) -> Html {
    let answer = use_task("bundle", vec![analysis.source().to_string()]).filter(|(_, is_fresh)| *is_fresh);
    let (name, zip, needs, notes) = match answer.map(|(answer, _)| worker::read::<Bundle>(answer)) {
        None => return text("p", "remark", "Loading…"),
        Some(Err(reason)) => return html! { <p class="problem">{with_code(&reason)}</p> },
        Some(Ok(bundle)) => bundle,
    };
    let need = |(kind, name): &(String, String)| html! { <li>{text("small", "", kind.as_str())}{text("code", "", name.as_str())}</li> };
    html! {
        <>
            {text("p", "", "The zip holds the script as it is now, and its metadata, in the folders of a DX project. Only an org can tell whether it will publish.")}
            {notes.iter().map(|note| html! { <p>{with_code(note)}</p> }).collect::<Html>()}
            if !needs.is_empty() {
                <section class="private needs" aria-label="Needs">{text("strong", "", "The org must have these")}<ul>{needs.iter().map(need).collect::<Html>()}</ul></section>
            }
            <button type="button" class="primary" onclick={move |_| site::download_bytes(&name, &zip)}>{Icon::Download.html()}{"Download the bundle"}</button>
        </>
    }
}
