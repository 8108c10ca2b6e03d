//! The frame around the panes.

mod header;

use crate::app::{App, Message};
use crate::canvas::Canvas;
use crate::chat::{Asking, Chat};
use crate::commands::Command;
use crate::console::Console;
use crate::dialogs::{Dialog, dialog};
use crate::embed::{self, shows};
use crate::explorer::Explorer;
use crate::lesson::LessonPane;
use crate::picker::Picker;
use crate::script::ScriptPane;
use crate::widgets::{Edge, Icon, Splitter, tabs, with_code};
use crate::workspace::Author;
use crate::{assistant, model, storage};
use header::Header;
use tableread_project::Mode;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Lesson,
    Explorer,
    Work,
    Chat,
}

const MODES: [Mode; 3] = [Mode::Canvas, Mode::Script, Mode::Both];
const MODE_TABS: [(Icon, &str); 3] =
    [(Icon::Graph, "Canvas"), (Icon::Script, "Script"), (Icon::Columns, "Side by side")];
const PANES: [Pane; 4] = [Pane::Lesson, Pane::Explorer, Pane::Work, Pane::Chat];
const PANE_TABS: [(Icon, &str); 4] =
    [(Icon::Book, "Lesson"), (Icon::PanelLeft, "Explorer"), (Icon::Graph, "Build"), (Icon::Chat, "Chat")];

const MODE_KEY: &str = "tableread:view";

pub fn remembered_mode() -> Mode {
    let name = storage::get(MODE_KEY);
    MODES
        .into_iter()
        .find(|&mode| name.as_deref() == Some(MODE_TABS[mode as usize].1))
        .unwrap_or(Mode::Canvas)
}

pub fn remember(mode: Mode) {
    storage::set(MODE_KEY, MODE_TABS[mode as usize].1);
}

impl Pane {
    /// What a phone shows of something that has just been opened.
    pub fn first(has_lesson: bool, has_step: bool) -> Pane {
        match () {
            () if has_lesson => Pane::Lesson,
            () if has_step => Pane::Chat,
            () => Pane::Work,
        }
    }

    fn exists(self, app: &App) -> bool {
        match self {
            Pane::Lesson => app.lesson.is_some(),
            Pane::Explorer => shows("explorer"),
            Pane::Work => shows("script") || shows("canvas"),
            Pane::Chat => shows("chat") || shows("trace"),
        }
    }
}

pub fn layout(app: &App) -> Html {
    let (send, workspace, navigation) = (&app.send, &app.workspace, &app.navigation);
    let notice = app.notice.as_ref().map(|notice| {
        let dismiss = Icon::Close.button("Dismiss", send.on_click(|| Message::Notify(None)));
        html! { <div class="notice" role="alert">{Icon::Warning.html()}<p>{with_code(notice)}</p>{dismiss}</div> }
    });
    let panes: Vec<Pane> = PANES.into_iter().filter(|pane| pane.exists(app)).collect();
    let shown = panes.iter().position(|pane| *pane == app.pane).unwrap_or(panes.len().saturating_sub(1));
    let pane_name = panes.get(shown).map(|&pane| PANE_TABS[pane as usize].1);
    let names: Vec<_> = panes.iter().map(|&pane| PANE_TABS[pane as usize]).collect();
    let visit = send.0.reform(move |index: usize| Message::Visit(panes[index]));
    let pane_tabs = html! { if names.len() > 1 { <nav class="phone-tabs" aria-label="Panes">{tabs("Pane", &names, shown, visit)}</nav> } };
    let (top, bottom) = match embed::current() {
        Some(_) => {
            (header::embedded(workspace.title(), pane_tabs, workspace.changes > 0, send), Html::default())
        }
        None => {
            let (title, name, draft) = (workspace.title(), workspace.name.clone(), workspace.draft.clone());
            (
                html! { <Header {title} {name} {draft} is_saved={!workspace.has_unsaved_changes()} send={send.clone()} /> },
                pane_tabs,
            )
        }
    };
    let (status, is_busy) = (app.player.status.clone(), app.player.is_busy());
    let asking = Asking { name: model::in_use().map(|connection| connection.name()), status, is_busy };
    let class = |name, pane: Pane| classes!(name, app.collapsed[pane as usize].then_some("collapsed"));
    html! {
        <div class="app" data-pane={pane_name}>
            {top}
            {notice}
            <main class="panes">
                if let Some(study) = &app.lesson {
                    <section class="lesson" aria-label="Lesson"><LessonPane key={app.opened} study={study.clone()} analysis={workspace.settled.clone()} send={send.clone()} /></section>
                    <Splitter edge={Edge::Left} label="Resize the lesson" />
                }
                if Pane::Explorer.exists(app) {
                    <nav class={class("explorer", Pane::Explorer)} aria-label="Explorer">
                        <Explorer analysis={workspace.settled.clone()} pages={workspace.pages.clone()} part={navigation.looks.selection.first(3)} send={send.clone()} />
                    </nav>
                    <Splitter edge={Edge::Left} label="Resize the explorer" />
                }
                if Pane::Work.exists(app) { {work(app)} }
                if Pane::Work.exists(app) && Pane::Chat.exists(app) { <Splitter edge={Edge::Right} label="Resize the chat" /> }
                if Pane::Chat.exists(app) {
                    <section class={class("chat", Pane::Chat)} aria-label="Chat">
                        <Chat analysis={workspace.settled.clone()} session={workspace.session.clone()} scenarios={workspace.scenarios.clone()}
                            rules={workspace.rules.clone()} tab={app.tab} {asking} send={send.clone()} />
                    </section>
                }
            </main>
            if let Some(menu) = &app.menu { <Picker menu={menu.clone()} send={send.clone()} /> }
            <>{app.dialog.as_ref().map(|open| dialog(app, open))}</>
            {bottom}
        </div>
    }
}

/// The middle of the page: the canvas, the script, the console and the assistant.
fn work(app: &App) -> Html {
    let (send, workspace, navigation) = (&app.send, &app.workspace, &app.navigation);
    let travel = |icon: Icon, label, is_back| match workspace.history.can_go(is_back) {
        true => icon.button(label, send.on_click(move || Message::Command(Command::Travel(is_back)))),
        false => icon.disabled_button(label),
    };
    let toggle = |icon: Icon, label, side| icon.button(label, send.on_click(move || Message::Toggle(side)));
    // An embed has no room for both.
    let modes = &MODE_TABS[..if embed::current().is_some() { 2 } else { 3 }];
    html! {
        <div class="work">
            if shows("script") && shows("canvas") {
                <div class="bar">
                    {toggle(Icon::PanelLeft, "Show or hide the explorer", Pane::Explorer)}
                    {tabs("View", modes, app.view as usize, send.0.reform(|index: usize| Message::Show(MODES[index])))}
                    <div class="tools">
                        {travel(Icon::Rewind, "Undo", true)}{travel(Icon::Redo, "Redo", false)}
                        {Icon::Keyboard.button("Keyboard shortcuts", send.on_click(|| Message::Dialog(Some(Dialog::Help))))}
                    </div>
                    {toggle(Icon::PanelRight, "Show or hide the chat", Pane::Chat)}
                </div>
            }
            <div class="views" role="tabpanel" aria-label="Agent" data-view={MODE_TABS[app.view as usize].1}>
                if app.view != Mode::Script {
                    <Canvas key={app.opened} analysis={workspace.settled.clone()} page={navigation.page.clone()} tabs={navigation.tabs.clone()} looks={navigation.looks.clone()}
                        arrival={navigation.arrival.clone()} epoch={workspace.field_epoch} taken={workspace.session.path.clone()} coverage={app.coverage.clone()} send={send.clone()} />
                    <Splitter edge={Edge::Right} label="Resize the script" />
                }
                <div class="script">
                    <ScriptPane key={app.opened} settled={workspace.settled.clone()} is_shown={app.view != Mode::Canvas} epoch={workspace.script_epoch}
                        follows={workspace.last_change.0 == Author::History} selection={navigation.looks.selection.clone()} order={navigation.order.clone()}
                        taken={workspace.session.path.clone()} coverage={app.coverage.clone()} send={send.clone()} />
                </div>
            </div>
            if shows("console") {
                <Splitter edge={Edge::Below} label="Resize the console" />
                <Console analysis={workspace.analysis.clone()} send={send.clone()} />
            }
            if embed::current().is_none() { {assistant::pane(app)} }
        </div>
    }
}
