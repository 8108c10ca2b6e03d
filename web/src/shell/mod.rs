//! The frame around the panes.

pub mod address;
mod header;
mod help;
mod share;

use crate::app::{App, Message};
use crate::canvas::Canvas;
use crate::chat::Chat;
use crate::commands::Command;
use crate::console::Console;
use crate::explorer::Explorer;
use crate::picker::Picker;
use crate::script::ScriptPane;
use crate::widgets::{Edge, Icon, Splitter, tabs};
use crate::workspace::Author;
use header::Header;
use yew::prelude::*;

/// What the middle of the page shows.
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Canvas,
    Script,
    Both,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Explorer,
    Work,
    Chat,
}

const VIEWS: [View; 3] = [View::Canvas, View::Script, View::Both];
const VIEW_TABS: [(Icon, &str); 3] =
    [(Icon::Graph, "Canvas"), (Icon::Script, "Script"), (Icon::Columns, "Side by side")];
const PANES: [Pane; 3] = [Pane::Explorer, Pane::Work, Pane::Chat];
const PANE_TABS: [(Icon, &str); 3] =
    [(Icon::PanelLeft, "Explorer"), (Icon::Graph, "Build"), (Icon::Chat, "Chat")];

impl View {
    const KEY: &str = "tableread:view";

    pub fn remembered() -> View {
        let name = crate::drafts::local().and_then(|storage| storage.get_item(Self::KEY).ok()?);
        VIEWS
            .into_iter()
            .find(|&view| name.as_deref() == Some(VIEW_TABS[view as usize].1))
            .unwrap_or(View::Canvas)
    }

    pub fn remember(self) -> View {
        let _ = crate::drafts::local().map(|storage| storage.set_item(Self::KEY, VIEW_TABS[self as usize].1));
        self
    }
}

pub fn layout(app: &App) -> Html {
    let (send, workspace, navigation) = (&app.send, &app.workspace, &app.navigation);
    let travel = |icon: Icon, label, is_back| match workspace.history.can_go(is_back) {
        true => icon.button(label, send.on_click(move || Message::Command(Command::Travel(is_back)))),
        false => icon.disabled_button(label),
    };
    let notice = app.notice.as_ref().map(|notice| {
        let dismiss = Icon::Close.button("Dismiss", send.on_click(|| Message::Notify(None)));
        html! { <div class="notice" role="alert">{Icon::Warning.html()}<p>{notice}</p>{dismiss}</div> }
    });
    let toggle = |icon: Icon, label, side| icon.button(label, send.on_click(move || Message::Toggle(side)));
    html! {
        <div class="app" data-pane={PANE_TABS[app.pane as usize].1}>
            <Header title={workspace.title()} draft={workspace.draft.clone()} is_saved={!workspace.has_unsaved_changes}
                analysis={workspace.settled.clone()} conversation={workspace.session.conversation.clone()} send={send.clone()} />
            {notice.unwrap_or_default()}
            <main class="panes">
                <nav class={classes!("explorer", app.collapsed[Pane::Explorer as usize].then_some("collapsed"))} aria-label="Explorer">
                    <Explorer analysis={workspace.settled.clone()} pages={workspace.pages.clone()} part={navigation.looks.selection.first(3)} send={send.clone()} />
                </nav>
                <Splitter edge={Edge::Left} label="Resize the explorer" />
                <div class="work">
                    <div class="bar">
                        {toggle(Icon::PanelLeft, "Show or hide the explorer", Pane::Explorer)}
                        {tabs("View", &VIEW_TABS, app.view as usize, send.0.reform(|index: usize| Message::Show(VIEWS[index])))}
                        <div class="tools">{travel(Icon::Rewind, "Undo", true)}{travel(Icon::Redo, "Redo", false)}<help::Help /></div>
                        {toggle(Icon::PanelRight, "Show or hide the chat", Pane::Chat)}
                    </div>
                    <div class="views" role="tabpanel" aria-label="Agent" data-view={VIEW_TABS[app.view as usize].1}>
                        if app.view != View::Script {
                            <Canvas key={app.opened} analysis={workspace.settled.clone()} page={navigation.page.clone()} tabs={navigation.tabs.clone()} looks={navigation.looks.clone()}
                                arrival={navigation.arrival.clone()} epoch={workspace.field_epoch} taken={workspace.session.path.clone()} send={send.clone()} />
                            <Splitter edge={Edge::Right} label="Resize the script" />
                        }
                        <div class="script">
                            <ScriptPane key={app.opened} settled={workspace.settled.clone()} is_shown={app.view != View::Canvas} epoch={workspace.script_epoch}
                                follows={workspace.last_change.0 == Author::History} selection={navigation.looks.selection.clone()} order={navigation.order.clone()}
                                taken={workspace.session.path.clone()} send={send.clone()} />
                        </div>
                    </div>
                    <Splitter edge={Edge::Below} label="Resize the console" />
                    <Console analysis={workspace.analysis.clone()} send={send.clone()} />
                </div>
                <Splitter edge={Edge::Right} label="Resize the chat" />
                <section class={classes!("chat", app.collapsed[Pane::Chat as usize].then_some("collapsed"))} aria-label="Chat">
                    <Chat analysis={workspace.settled.clone()} session={workspace.session.clone()} send={send.clone()} />
                </section>
            </main>
            if let Some(menu) = &app.menu { <Picker menu={menu.clone()} send={send.clone()} /> }
            <nav class="phone-tabs" aria-label="Panes">
                {tabs("Pane", &PANE_TABS, app.pane as usize, send.0.reform(|index: usize| Message::Visit(PANES[index])))}
            </nav>
        </div>
    }
}
