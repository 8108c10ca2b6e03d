//! The script editor. CodeMirror draws it; `host` tells it about the language.

mod host;

use crate::app::Order;
use crate::widgets::{Sender, Shared};
use host::{Host, changes, ranges};
use tableread_language::Analysis;
use tableread_verify::Path;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;
use yew::prelude::*;

#[wasm_bindgen(raw_module = "./editor.js")]
extern "C" {
    type Editor;

    #[wasm_bindgen(constructor)]
    fn new(parent: &HtmlElement, host: Host, text: &str) -> Editor;

    #[wasm_bindgen(method)]
    fn reveal(this: &Editor, range: &str, takes_focus: bool);

    #[wasm_bindgen(method)]
    fn apply(this: &Editor, changes: &str);

    #[wasm_bindgen(method)]
    fn light(this: &Editor, ranges: &str);

    #[wasm_bindgen(method)]
    fn focus(this: &Editor);

    #[wasm_bindgen(method)]
    fn destroy(this: &Editor);
}

#[derive(Properties, PartialEq)]
pub struct Props {
    /// After the first, each comes from the editor's own changes.
    pub analysis: Shared<Analysis>,
    pub order: Option<Shared<Order>>,
    pub path: Shared<Path>,
    pub send: Sender,
}

#[derive(Default)]
pub struct Script {
    parent: NodeRef,
    editor: Option<Editor>,
    obeyed: Option<Shared<Order>>,
    lit: Option<Shared<Path>>,
}

impl Component for Script {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Script::default()
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! { <div ref={self.parent.clone()} /> }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let Props { analysis, order, path, send } = context.props();
        let Some(parent) = self.parent.cast::<HtmlElement>() else { return };
        let editor = self.editor.get_or_insert_with(|| {
            let text = analysis.source().strip_prefix('\u{feff}').unwrap_or(analysis.source());
            Editor::new(&parent, Host::new(analysis.clone(), send.clone()), text)
        });
        if self.lit.replace(path.clone()).as_ref() != Some(path) {
            editor.light(&ranges(analysis, &path.spans));
        }
        if std::mem::replace(&mut self.obeyed, order.clone()) == *order {
            return;
        }
        match order.as_deref() {
            Some(Order::Reveal { span, takes_focus }) => {
                editor.reveal(&ranges(analysis, &[*span]), *takes_focus)
            }
            Some(Order::Apply(fix)) => editor.apply(&changes(analysis, fix)),
            Some(Order::Focus) => editor.focus(),
            None => {}
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.editor.iter().for_each(Editor::destroy);
    }
}
