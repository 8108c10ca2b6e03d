//! The script as Salesforce's compiler would give it.

use crate::site::download;
use crate::widgets::{Icon, Shared, text, with_code};
use crate::worker;
use tableread_language::Analysis;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    /// With no text, the viewer is freed.
    #[wasm_bindgen(js_name = showText)]
    fn show_text(parent: &Element, label: &str, text: Option<&str>);
}

const LABEL: &str = "Compiled JSON";

#[derive(Properties, PartialEq)]
pub struct Props {
    pub analysis: Shared<Analysis>,
}

pub struct Json {
    viewer: NodeRef,
    /// The error says why there is none.
    compiled: Result<String, String>,
}

impl Component for Json {
    type Message = Result<String, String>;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        ask(context);
        Json { viewer: NodeRef::default(), compiled: Err("Compiling…".into()) }
    }

    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        ask(context);
        false
    }

    fn update(&mut self, _: &Context<Self>, compiled: Self::Message) -> bool {
        self.viewer
            .cast()
            .inspect(|viewer| show_text(viewer, LABEL, Some(compiled.as_deref().unwrap_or_default())));
        self.compiled = compiled;
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let name = format!("{}.json", context.props().analysis.program.name().unwrap_or("agent"));
        let save = self.compiled.clone().map(|json| {
            Icon::Download.button("Download the JSON", Callback::from(move |_| download(&name, &json)))
        });
        html! {
            <section class="json" aria-label={LABEL}>
                <div class="bar">{text("strong", "", "AgentJSON")}{save.unwrap_or_default()}</div>
                if let Err(reason) = &self.compiled { <p>{with_code(reason)}</p> }
                <div class="editor" ref={self.viewer.clone()} hidden={self.compiled.is_err()} />
            </section>
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.viewer.cast().inspect(|viewer| show_text(viewer, LABEL, None));
    }
}

fn ask(context: &Context<Json>) {
    worker::ask(
        "compile",
        &[context.props().analysis.source()],
        context.link().callback(|compiled| compiled),
    );
}
