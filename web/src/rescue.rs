//! Keeps the latest text outside the engine, where `web/browser/rescue.ts` still has it after a panic.

use crate::source::{Loaded, Source};
use crate::storage::drafts::Draft;
use crate::widgets::Shared;
use tableread_language::Analysis;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    #[wasm_bindgen(js_name = keepScript)]
    pub fn keep_script(text: &str);

    #[wasm_bindgen(js_name = keepTyping)]
    pub fn keep_typing(text: &str);

    #[wasm_bindgen(js_name = rescuedScript)]
    fn rescued_script() -> Option<String>;

    fn halt(cause: &str);
}

pub fn watch_panics() {
    yew::set_custom_panic_hook(Box::new(|panic| halt(&panic.to_string())));
}

/// The text is kept first, since analysing it may be what panics.
pub fn analyse(text: &str) -> Shared<Analysis> {
    keep_script(text);
    Shared::new(Analysis::new(text))
}

/// What a new page shows. A rescued script that was not saved becomes a draft of its own, and overwrites none.
pub async fn first() -> (Loaded, Option<String>) {
    let rescued = rescued_script();
    let (mut loaded, notice) = Loaded::first().await;
    let Some(script) = rescued.filter(|script| *script != loaded.project.script) else {
        return (loaded, notice);
    };
    if notice.is_some() {
        loaded = Loaded::new(Source::Blank, Default::default());
    }
    loaded.project.script = script;
    loaded.draft = Draft { lesson: loaded.draft.lesson, ..Draft::fresh() };
    loaded.source = Source::Draft(loaded.draft.id.clone());
    let notice = loaded.draft.save("Rescued script".into(), &loaded.project).err();
    crate::address::keep(&loaded.draft.id, loaded.lesson.is_some());
    (loaded, notice)
}
