//! What opens over the page, one at a time.

mod courses;
mod gallery;
mod help;
mod models;
mod report;
mod salesforce;
mod share;
mod test;
mod versions;

use crate::app::{App, Message};
use crate::site;
use crate::widgets::{Icon, Sender, Shared, text};
use tableread_project::{Project, length_warning};
use web_sys::{HtmlDialogElement, HtmlInputElement};
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Dialog {
    Share(Shared<Project>),
    Report(Shared<Project>),
    /// By its index.
    Test(usize),
    /// Among the agents in a folder.
    Choice(site::Folder),
    Review(Vec<String>),
    Export,
    Gallery,
    Courses,
    Versions,
    Models,
    Help,
}

pub fn dialog(app: &App, dialog: &Dialog) -> Html {
    let (send, workspace) = (app.send.clone(), &app.workspace);
    let (title, class, body) = match dialog {
        Dialog::Share(project) => (
            "Share this agent",
            "share",
            html! { <share::Share project={project.clone()} file={workspace.file_name()} /> },
        ),
        Dialog::Report(project) => {
            ("Make a bug report", "report", html! { <report::BugReport project={project.clone()} /> })
        }
        &Dialog::Test(index) => {
            let (analysis, scenario) = (workspace.settled.clone(), workspace.scenarios[index].clone());
            ("Edit the test", "report", html! { <test::TestForm {analysis} {scenario} {index} {send} /> })
        }
        Dialog::Choice(folder) => (
            "Choose an agent",
            "broad",
            html! { <salesforce::Choice request={app.requests} folder={folder.clone()} {send} /> },
        ),
        Dialog::Review(notes) => ("To review", "report", salesforce::review(notes, &workspace.file_name())),
        Dialog::Export => (
            "Export a Salesforce bundle",
            "share",
            html! { <salesforce::Export analysis={workspace.settled.clone()} /> },
        ),
        Dialog::Gallery => ("Examples", "broad", html! { <gallery::Gallery {send} /> }),
        Dialog::Courses => ("Lessons", "courses", html! { <courses::Courses {send} /> }),
        Dialog::Versions => {
            let (analysis, versions) = (workspace.settled.clone(), workspace.versions.clone());
            ("Versions", "broad", html! { <versions::Versions {analysis} {versions} {send} /> })
        }
        Dialog::Models => ("Model connections", "models", html! { <models::Models {send} /> }),
        Dialog::Help => ("Keyboard shortcuts", "help", help::sheet()),
    };
    html! { <Modal key={title} {title} {class} {body} send={app.send.clone()} /> }
}

#[derive(Properties, PartialEq)]
struct Props {
    title: &'static str,
    class: &'static str,
    body: Html,
    send: Sender,
}

#[component]
fn Modal(Props { title, class, body, send }: &Props) -> Html {
    let dialog = use_node_ref();
    use_effect_with(dialog.clone(), |dialog| {
        let dialog = dialog.cast::<HtmlDialogElement>().inspect(|dialog| drop(dialog.show_modal()));
        // Closing gives the focus back, which merely being removed does not.
        move || drop(dialog.inspect(HtmlDialogElement::close))
    });
    html! {
        <dialog ref={dialog} class={*class} aria-label={*title} oncancel={send.0.reform(|_| Message::Dialog(None))}>
            <div class="row">{text("h2", "", *title)}{Icon::Close.button("Close", send.on_click(|| Message::Dialog(None)))}</div>
            {body.clone()}
        </dialog>
    }
}

/// Text to be copied, and the button for that.
pub fn copyable(label: &'static str, action: &'static str, class: &'static str, value: String) -> Html {
    let select = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <div class="row">
            <input type="text" readonly=true aria-label={label} value={value.clone()} onfocus={select} />
            <button type="button" {class} aria-live="polite" onclick={move |event: MouseEvent| site::copy(&event.target().into(), &value)}>{action}</button>
        </div>
    }
}

/// A link with its length. If that is a risk, the file that does the same is offered too.
fn link(address: String, offer: &'static str, (name, file): (String, String)) -> Html {
    let length = address.len();
    html! {
        <>
            {copyable("Link", "Copy link", "primary", address)}
            <p class="remark">
                {format!("{length} characters. ")}
                if let Some(warning) = length_warning(length) {
                    {warning}{" "}<button type="button" class="link" onclick={move |_| site::download(&name, &file)}>{offer}</button>
                }
            </p>
        </>
    }
}

pub fn date(milliseconds: f64) -> String {
    js_sys::Date::new(&milliseconds.into()).to_locale_string("default", &js_sys::Object::new()).into()
}
