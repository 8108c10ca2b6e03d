//! Sets up connections to real models, and chooses the one in use.

use crate::app::Message;
use crate::model::{self, Connection, Consultation, News};
use crate::widgets::{Icon, Sender, confirm, focus_first, link, text, with_code};
use wasm_bindgen::JsValue;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub send: Sender,
}

#[derive(Default)]
pub struct Models {
    /// The form, and the connection that it changes.
    form: Option<Option<Connection>>,
    /// The latest test, and how it is going.
    trial: Option<(Connection, Consultation, String)>,
}

#[derive(Clone)]
pub enum Input {
    Choose(Option<Connection>),
    Form(Option<Option<Connection>>),
    Save(JsValue),
    Forget(Connection),
    Test(Connection),
    Tested(String),
}

impl Component for Models {
    type Message = Input;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Models::default()
    }

    fn update(&mut self, context: &Context<Self>, input: Input) -> bool {
        match input {
            Input::Choose(connection) => model::choose(connection),
            Input::Form(form) => (self.form, self.trial) = (form, None),
            Input::Save(form) if model::save(&form, self.form.clone().flatten()) => self.form = None,
            Input::Forget(connection)
                if confirm(&format!("Delete “{}”, with its key?", connection.name())) =>
            {
                model::forget(&connection);
                (self.form, self.trial) = (None, None);
            }
            Input::Save(_) | Input::Forget(_) => return false,
            Input::Test(connection) => {
                let hear = context.link().callback(|news| {
                    let (News::Progress(words) | News::Done(Ok(words) | Err(words))) = news;
                    Input::Tested(words)
                });
                let call = Consultation::start(&connection, "tryOut", &[], hear);
                self.trial = Some((connection, call, "Testing…".into()));
            }
            Input::Tested(words) => self.trial.iter_mut().for_each(|trial| trial.2 = words.clone()),
        }
        context.props().send.emit(Message::Connections);
        true
    }

    /// What had the focus goes when the form opens or closes.
    fn rendered(&mut self, _: &Context<Self>, is_first: bool) {
        if !is_first
            && gloo::utils::document().query_selector(".models :focus").is_ok_and(|found| found.is_none())
        {
            focus_first(if self.form.is_some() { ".models form input" } else { ".models :checked" });
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let tell = context.link().callback(|input| input);
        let on = |input: Input| tell.reform(move |_: MouseEvent| input.clone());
        let (all, in_use) = (model::connections(), model::in_use());
        let option = |connection: Option<Connection>, name: String, about: String| {
            html! {
                <label class="choice">
                    <input type="radio" name="connection" checked={connection == in_use} onclick={on(Input::Choose(connection))} />
                    <span>{name}{text("small", "", about)}</span>
                </label>
            }
        };
        let row = |connection: &Connection| {
            let (own, name) = (|| connection.clone(), connection.name());
            let trial =
                self.trial.as_ref().filter(|trial| trial.0 == *connection).map(|trial| with_code(&trial.2));
            html! {
                <div class="connection" role="group" aria-label={name.clone()}>
                    {option(Some(own()), name, format!("{} at {}", connection.model(), connection.address()))}
                    {link("Test", on(Input::Test(own())))}
                    {link("Edit", on(Input::Form(Some(Some(own())))))}
                    {Icon::Trash.button("Delete", on(Input::Forget(own())))}
                    <small role="status">{trial}</small>
                </div>
            }
        };
        let below = match &self.form {
            None if !all.is_empty() => {
                html! { <button type="button" class="outlined" onclick={on(Input::Form(Some(None)))}>{"Add a connection"}</button> }
            }
            old => {
                let onsubmit = tell.reform(|event: SubmitEvent| {
                    event.prevent_default();
                    Input::Save(event.target().into())
                });
                let cancel = (!all.is_empty()).then(|| link("Cancel", on(Input::Form(None))));
                form(old.clone().flatten(), onsubmit, cancel)
            }
        };
        html! {
            <>
                {text("p", "", "Any OpenAI-compatible endpoint with tool calls, such as Ollama or llama.cpp, can play in the chat and write for the assistant. It gets the prompts of the chat, and from the assistant the whole script.")}
                <fieldset aria-label="The model in use">
                    <div class="connection">{option(None, "Mock model".into(), "Matches words. Nothing leaves your browser.".into())}</div>
                    {all.iter().map(row).collect::<Html>()}
                </fieldset>
                <>{below}</>
            </>
        }
    }
}

/// `web/model/connections.ts` reads and checks it, by the names of its fields.
fn form(old: Option<Connection>, onsubmit: Callback<SubmitEvent>, cancel: Option<Html>) -> Html {
    let had = |part: fn(&Connection) -> String| old.as_ref().map(part).unwrap_or_default();
    let seconds = old.as_ref().map_or(120, Connection::seconds).to_string();
    let keyless =
        if old.is_some() { "Unchanged, unless the server changes" } else { "If the endpoint needs one" };
    let fields = [
        ("Address", "address", "text", "http://localhost:11434/v1", had(Connection::address)),
        ("Model", "model", "text", "As the endpoint calls it", had(Connection::model)),
        ("Key", "key", "password", keyless, String::new()),
        ("Name", "name", "text", "Optional. A script can choose it by this", had(Connection::name)),
        ("Timeout in seconds", "seconds", "number", "", seconds),
    ];
    let field = |(label, name, kind, placeholder, value): (
        &'static str,
        &'static str,
        &'static str,
        &'static str,
        String,
    )| {
        html! {
            <label class="entry">
                {label}
                <input type={kind} {name} {placeholder} ~defaultValue={value} required={kind == "number"} min="1" max="3600" autocomplete="off" spellcheck="false" />
            </label>
        }
    };
    html! {
        <form key={had(Connection::name)} class="mock" aria-label="Connection" {onsubmit}>
            {fields.into_iter().map(field).collect::<Html>()}
            <label class="choice">
                <input type="checkbox" name="keepsKey" ~defaultChecked={old.as_ref().is_some_and(Connection::keeps_key)} />
                <span>{"Keep the key in this browser"}{text("small", "", "Unencrypted. Otherwise it is forgotten when the page closes.")}</span>
            </label>
            <div class="ways"><button type="submit" class="primary">{"Save the connection"}</button>{cancel}</div>
        </form>
    }
}
