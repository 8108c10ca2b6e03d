//! The script editor. CodeMirror draws it; `host` tells it about the language.

mod host;

use crate::app::{Message, Order};
use crate::widgets::{Sender, Shared};
use host::{Host, changes, ranges};
use tableread_language::Analysis;
use tableread_verify::Path;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlElement;
use yew::prelude::*;

#[wasm_bindgen(raw_module = "./load-editor.js")]
extern "C" {
    pub type Editor;

    #[wasm_bindgen(catch, js_name = openEditor)]
    async fn open_editor(parent: &HtmlElement, host: Host, text: &str) -> Result<JsValue, JsValue>;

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
    pub is_shown: bool,
    pub order: Option<Shared<Order>>,
    pub path: Shared<Path>,
    pub send: Sender,
}

#[derive(Default)]
pub struct Script {
    parent: NodeRef,
    is_requested: bool,
    editor: Option<Editor>,
    obeyed: Option<Shared<Order>>,
    lit: Option<Shared<Path>>,
}

impl Component for Script {
    type Message = Editor;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Script::default()
    }

    fn update(&mut self, _: &Context<Self>, editor: Editor) -> bool {
        self.editor = Some(editor);
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! { <div ref={self.parent.clone()} /> }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let Props { analysis, order, path, is_shown, .. } = context.props();
        if (*is_shown || matches!(order.as_deref(), Some(Order::Apply(_))))
            && !std::mem::replace(&mut self.is_requested, true)
        {
            self.load(context);
        }
        let Some(editor) = &self.editor else { return };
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

impl Script {
    fn load(&self, context: &Context<Self>) {
        let Some(parent) = self.parent.cast::<HtmlElement>() else { return };
        let (analysis, send, link) =
            (context.props().analysis.clone(), context.props().send.clone(), context.link().clone());
        spawn_local(async move {
            let text = analysis.source().strip_prefix('\u{feff}').unwrap_or(analysis.source());
            match open_editor(&parent, Host::new(analysis.clone(), send.clone()), text).await {
                Ok(editor) => link.send_message(editor.unchecked_into::<Editor>()),
                Err(_) => send.emit(Message::Notify(Some(
                    "The script editor did not load. Check your connection, then reload the page.".into(),
                ))),
            }
        });
    }
}
