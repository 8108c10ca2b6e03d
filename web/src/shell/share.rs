//! The Share button, and the dialog with the link.

use super::address;
use crate::app::Message;
use crate::widgets::{Icon, Sender, Shared, counted, text};
use tableread_language::Analysis;
use tableread_project::Project;
use tableread_verify::Conversation;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{HtmlDialogElement, HtmlInputElement};
use yew::prelude::*;

/// Many chat and issue tools cut a link after about this many characters.
const SAFE_LENGTH: usize = 8000;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub analysis: Shared<Analysis>,
    pub conversation: Shared<Conversation>,
    pub send: Sender,
}

#[derive(Clone, Copy, PartialEq)]
enum Contents {
    Everything,
    Script,
    PlainScript,
}

fn link(props: &Props, contents: Contents) -> Result<String, String> {
    let script = props.analysis.source().as_str();
    let project = if contents == Contents::Everything {
        Project::of_conversation(script, &props.conversation)
    } else {
        Project::of_script(script)
    };
    let fragment = if contents == Contents::PlainScript {
        project.to_plain_link()
    } else {
        project.to_link().map_err(|error| error.to_string())?
    };
    Ok(format!("{}#{fragment}", address::base()))
}

#[component]
pub fn Share(props: &Props) -> Html {
    let dialog = use_node_ref();
    // `None` while the dialog is closed, when no link is made.
    let contents = use_state(|| None::<Contents>);
    let status = use_state(|| "");
    let choose = |choice: Option<Contents>| {
        let (contents, status) = (contents.setter(), status.setter());
        move || {
            contents.set(choice);
            status.set("");
        }
    };
    let open = {
        let (dialog, choose, send) = (dialog.clone(), choose(Some(Contents::Everything)), props.send.clone());
        move |_| {
            send.emit(Message::Settle);
            choose();
            let _ = dialog.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
        }
    };
    let close = {
        let dialog = dialog.clone();
        Callback::from(move |_| dialog.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close))
    };
    let option = |choice, label: &str, detail: String| {
        let choose = choose(Some(choice));
        html! {
            <label class="choice">
                <input type="radio" name="contents" checked={*contents == Some(choice)} onchange={move |_| choose()} />
                <span>{label}{text("small", "", detail)}</span>
            </label>
        }
    };
    let made = contents.map(|contents| match link(props, contents) {
        Err(reason) => text("p", "problem", reason),
        Ok(link) => {
            let (copied, status_setter) = (link.clone(), status.setter());
            let remark = match link.len() {
                _ if !status.is_empty() => status.to_string(),
                length if length > SAFE_LENGTH => format!("{length} characters. Chat and issue trackers may cut a link this long."),
                length => format!("{length} characters"),
            };
            html! {
                <>
                    <div class="row">
                        <input type="text" readonly=true aria-label="Link" value={link} onfocus={|event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select()} />
                        <button type="button" class="primary" onclick={move |_| copy(&copied, status_setter.clone())}>{"Copy link"}</button>
                    </div>
                    <p class="remark" role="status">{remark}</p>
                </>
            }
        }
    });
    let closed = choose(None);
    html! {
        <>
            <button type="button" class="primary" onclick={open}>{Icon::Link.html()}{"Share"}</button>
            <dialog ref={dialog} aria-label="Share this agent" onclose={move |_| closed()}>
                <div class="row">{text("h2", "", "Share this agent")}{Icon::Close.button("Close", close)}</div>
                {text("p", "", "Everything is in the link itself; nothing is uploaded. Anyone who has the link can read what it holds.")}
                {option(Contents::Everything, "Script and conversation", format!("{}, with every decision and action result, and your mocks", counted(props.conversation.turns.len(), "turn")))}
                {option(Contents::Script, "Script only", "Without your messages and mocks".into())}
                {option(Contents::PlainScript, "Script as plain text", "A longer link, which can be read and made without tools".into())}
                {made.unwrap_or_default()}
            </dialog>
        </>
    }
}

fn copy(link: &str, status: UseStateSetter<&'static str>) {
    const BY_HAND: &str = "The browser did not allow copying. Select the link and copy it yourself.";
    let window = gloo::utils::window();
    if !window.is_secure_context() {
        return status.set(BY_HAND);
    }
    let written = JsFuture::from(window.navigator().clipboard().write_text(link));
    spawn_local(async move { status.set(if written.await.is_ok() { "Copied." } else { BY_HAND }) });
}
