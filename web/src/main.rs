//! The Tableread page. `app` holds the state; each folder is a pane that shows part of it.

mod app;
mod canvas;
mod chat;
mod commands;
mod console;
mod drafts;
mod examples;
mod explorer;
mod navigation;
mod picker;
mod script;
mod session;
mod shell;
mod widgets;
mod worker;
mod workspace;

fn main() {
    if let Some(loading) = gloo::utils::document().get_element_by_id("loading") {
        loading.remove();
    }
    yew::Renderer::<app::App>::new().render();
}
