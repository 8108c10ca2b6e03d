//! The frame around the panes.

pub mod address;
mod header;
mod share;

use crate::app::{App, Message};
use crate::canvas::Canvas;
use crate::chat::Chat;
use crate::console::Console;
use crate::explorer::Explorer;
use crate::script::Script;
use crate::widgets::{Edge, Icon, Sender, Splitter, tabs};
use header::Header;
use yew::html::Scope;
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

pub fn layout(app: &App, link: &Scope<App>) -> Html {
    let send = Sender(link.callback(|message| message));
    let workspace = &app.workspace;
    let page = app
        .selection
        .and_then(|selection| workspace.pages.iter().position(|page| page.span.contains(selection.before())));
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
            <div class="panes">
                <nav class={classes!("explorer", app.collapsed[Pane::Explorer as usize].then_some("collapsed"))} aria-label="Explorer">
                    <Explorer analysis={workspace.settled.clone()} pages={workspace.pages.clone()} {page} send={send.clone()} />
                </nav>
                <Splitter edge={Edge::Left} label="Resize the explorer" />
                <main class="work">
                    <div class="bar">
                        {toggle(Icon::PanelLeft, "Show or hide the explorer", Pane::Explorer)}
                        {tabs("View", &VIEW_TABS, app.view as usize, send.0.reform(|index: usize| Message::Show(VIEWS[index])))}
                        {toggle(Icon::PanelRight, "Show or hide the chat", Pane::Chat)}
                    </div>
                    <div class="views" role="tabpanel" aria-label="Agent" data-view={VIEW_TABS[app.view as usize].1}>
                        if app.view != View::Script {
                            <Canvas analysis={workspace.settled.clone()} pages={workspace.pages.clone()} {page} selection={app.selection} path={workspace.session.path.clone()} send={send.clone()} />
                            <Splitter edge={Edge::Right} label="Resize the script" />
                        }
                        <div class="script">
                            <Script key={app.opened} analysis={workspace.analysis.clone()} is_shown={app.view != View::Canvas} order={app.order.clone()} path={workspace.session.path.clone()} send={send.clone()} />
                        </div>
                    </div>
                    <Splitter edge={Edge::Below} label="Resize the console" />
                    <Console analysis={workspace.analysis.clone()} send={send.clone()} />
                </main>
                <Splitter edge={Edge::Right} label="Resize the chat" />
                <aside class={classes!("chat", app.collapsed[Pane::Chat as usize].then_some("collapsed"))} aria-label="Chat">
                    <Chat analysis={workspace.settled.clone()} session={workspace.session.clone()} send={send.clone()} />
                </aside>
            </div>
            <nav class="phone-tabs" aria-label="Panes">
                {tabs("Pane", &PANE_TABS, app.pane as usize, send.0.reform(|index: usize| Message::Visit(PANES[index])))}
            </nav>
        </div>
    }
}
