//! The script editor. CodeMirror draws it; `host` tells it about the language.

use super::host::{Host, change, ranges};
use crate::app::Message;
use crate::navigation::Order;
use crate::widgets::Shared;
use std::cell::RefCell;
use std::rc::Rc;
use tableread_language::Analysis;
use tableread_verify::Path;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlElement;
use yew::prelude::*;

pub const NOT_LOADED: &str = "The editor did not load. Check your connection, then reload the page.";

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    pub type Editor;

    #[wasm_bindgen(catch, js_name = openEditor)]
    async fn open_editor(parent: &HtmlElement, host: Host, text: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method)]
    fn reveal(this: &Editor, range: &str);

    #[wasm_bindgen(method, js_name = takeOver)]
    fn take_over(this: &Editor, change: &str, follows: bool);

    #[wasm_bindgen(method)]
    fn light(this: &Editor, ranges: &str);

    #[wasm_bindgen(method)]
    fn cover(this: &Editor, covered: &str, uncovered: &str);

    #[wasm_bindgen(method)]
    fn emphasise(this: &Editor, lines: &str);

    #[wasm_bindgen(method)]
    fn search(this: &Editor);

    #[wasm_bindgen(method)]
    fn focus(this: &Editor);

    #[wasm_bindgen(method)]
    fn destroy(this: &Editor);
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub pane: super::Props,
    /// Counts the times that search was asked for.
    pub searches: u32,
}

#[derive(Default)]
pub struct Script {
    parent: NodeRef,
    /// The text that the editor has, from when it is asked for. It falls behind while hidden.
    shown: Option<Rc<RefCell<Shared<Analysis>>>>,
    editor: Option<Editor>,
    epoch: u32,
    searches: u32,
    obeyed: Option<Shared<Order>>,
    lit: Option<Shared<Path>>,
    covered: Option<Shared<crate::chat::Coverage>>,
}

impl Component for Script {
    type Message = Editor;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Script::default()
    }

    fn update(&mut self, _: &Context<Self>, editor: Editor) -> bool {
        crate::embed::current().inspect(|embed| editor.emphasise(&format!("{:?}", embed.lines)));
        self.editor = Some(editor);
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! { <div class="editor" ref={self.parent.clone()} /> }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let Props { pane, searches } = context.props();
        if pane.is_shown && self.shown.is_none() {
            self.load(context);
        }
        let (Some(editor), Some(shown), true) = (&self.editor, &self.shown, pane.is_shown) else { return };
        if std::mem::replace(&mut self.epoch, pane.epoch) != pane.epoch {
            let latest = pane.send.analysis();
            editor.take_over(&change(&shown.replace(latest.clone()), &latest), pane.follows);
        }
        let analysis = shown.borrow().clone();
        if self.lit.replace(pane.taken.clone()).as_ref() != Some(&pane.taken) {
            editor.light(&ranges(&analysis, &pane.taken.spans));
        }
        if self.covered.replace(pane.coverage.clone()).as_ref() != Some(&pane.coverage) {
            let those = |wanted| {
                ranges(
                    &analysis,
                    &pane
                        .coverage
                        .iter()
                        .filter(|mark| mark.1 == wanted)
                        .map(|mark| mark.0)
                        .collect::<Vec<_>>(),
                )
            };
            editor.cover(&those(true), &those(false));
        }
        if self.obeyed.replace(pane.order.clone()).as_ref() != Some(&pane.order) {
            pane.order.reveal.inspect(|&span| editor.reveal(&ranges(&analysis, &[span])));
            pane.order.takes_focus.then(|| editor.focus());
        }
        if std::mem::replace(&mut self.searches, *searches) != *searches {
            editor.search();
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.editor.iter().for_each(Editor::destroy);
    }
}

impl Script {
    fn load(&mut self, context: &Context<Self>) {
        let Some(parent) = self.parent.cast::<HtmlElement>() else { return };
        let (send, link) = (context.props().pane.send.clone(), context.link().clone());
        let analysis = send.analysis();
        let shown = self.shown.insert(Rc::new(RefCell::new(analysis.clone()))).clone();
        self.epoch = context.props().pane.epoch;
        spawn_local(async move {
            let text = analysis.source().strip_prefix('\u{feff}').unwrap_or(analysis.source());
            match open_editor(&parent, Host::new(shown, send.clone()), text).await {
                Ok(editor) => link.send_message(editor.unchecked_into::<Editor>()),
                Err(_) => send.emit(Message::Notify(Some(NOT_LOADED.into()))),
            }
        });
    }
}
