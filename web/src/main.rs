//! The Tableread page. `app` holds the state; each folder is a pane that shows part of it.

mod address;
mod app;
mod assistant;
mod canvas;
mod chat;
mod commands;
mod console;
mod dialogs;
mod embed;
mod examples;
mod explorer;
mod importing;
mod keeping;
mod lesson;
mod model;
mod navigation;
mod opening;
mod picker;
mod rescue;
mod script;
mod session;
mod shell;
mod site;
mod source;
mod storage;
mod testing;
mod widgets;
mod worker;
mod workspace;

fn main() {
    rescue::watch_panics();
    wasm_bindgen_futures::spawn_local(async {
        let start = match embed::current() {
            Some(embed) => embed.load().await,
            None => rescue::first().await,
        };
        if let Some(loading) = gloo::utils::document().get_element_by_id("loading") {
            loading.remove();
        }
        yew::Renderer::<app::App>::with_props(app::Start { start: widgets::Shared::new(start) }).render();
    });
}
