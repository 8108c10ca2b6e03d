//! The script as Salesforce's compiler would give it.

use crate::app::Message;
use crate::widgets::{Icon, Sender, Shared, download, text, with_code};
use tableread_language::Analysis;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

#[wasm_bindgen(raw_module = "./load-editor.js")]
extern "C" {
    #[wasm_bindgen(js_name = showText)]
    fn show_text(parent: &Element, label: &str, text: Option<&str>);
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub analysis: Shared<Analysis>,
    pub send: Sender,
}

#[component]
pub fn Json(Props { analysis, send }: &Props) -> Html {
    let viewer = use_node_ref();
    let compiled = use_memo(analysis.clone(), |analysis| {
        tableread_compile::compile(analysis)
            .map(|agent| serde_json::to_string_pretty(&agent).unwrap_or_default())
    });
    use_effect_with(analysis.clone(), {
        let (viewer, compiled) = (viewer.clone(), compiled.clone());
        move |_| {
            drop(viewer.cast().inspect(|viewer| {
                show_text(viewer, "Compiled JSON", Some(compiled.as_deref().unwrap_or_default()))
            }))
        }
    });
    use_effect_with((), {
        let viewer = viewer.clone();
        move |()| {
            let viewer = viewer.cast();
            move || drop(viewer.inspect(|viewer| show_text(viewer, "", None)))
        }
    });
    let save = {
        let (compiled, name) =
            (compiled.clone(), format!("{}.json", analysis.program.name().unwrap_or("agent")));
        Callback::from(move |_| download(&name, compiled.as_deref().unwrap_or_default()))
    };
    let reason = compiled.as_ref().as_ref().err().and_then(|errors| errors.first()).map(|error| {
        let span = error.span;
        html! {
            <p>{"There is no JSON because of "}
                <button type="button" class="link" onclick={send.on_click(move || Message::Jump(span))}>{format!("line {}", analysis.line(span))}</button>
                {". "}{with_code(&error.message)}
            </p>
        }
    });
    html! {
        <section class="json" aria-label="Compiled JSON">
            <div class="bar">{text("strong", "", "AgentJSON")}if compiled.is_ok() { {Icon::Download.button("Download the JSON", save)} }</div>
            {reason.unwrap_or_default()}
            <div class="editor" ref={viewer} hidden={compiled.is_err()} />
        </section>
    }
}
