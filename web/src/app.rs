//! The page's state, and the messages that change it.

use crate::assistant::{Assist, Assistant};
use crate::chat::{Coverage, Tab};
use crate::commands::{self, Command};
use crate::dialogs::Dialog;
use crate::model::{Play, Player};
use crate::navigation::{Landing, Navigation};
use crate::session::Move;
use crate::shell::{self, Pane};
use crate::source::{Loaded, Source, Study};
use crate::widgets::{Sender, Shared};
use crate::workspace::{Author, Workspace};
use crate::{address, embed, site};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use std::cell::RefCell;
use std::rc::Rc;
use tableread_canvas::{Deed, Menu, Path, Slot};
use tableread_language::Analysis;
use tableread_project::{Mode, Project};
use tableread_syntax::Span;
use tableread_verify::{Rule, Scenario};
use yew::prelude::*;

/// How long typing must pause before the other panes catch up and the draft is saved, in milliseconds.
const PAUSE: u32 = 200;

pub struct App {
    pub workspace: Workspace,
    /// Counts the scripts that were opened. Each gets an editor of its own.
    pub opened: u32,
    /// Counts those that were asked for, of which only the latest opens.
    pub requests: u32,
    pub lesson: Option<Study>,
    pub dialog: Option<Dialog>,
    /// The one under the chat.
    pub tab: Tab,
    pub coverage: Shared<Coverage>,
    pub navigation: Navigation,
    pub assistant: Assistant,
    pub player: Player,
    /// The menu that is open.
    pub menu: Option<Shared<Menu>>,
    pub view: Mode,
    /// The one pane that a phone shows.
    pub pane: Pane,
    /// By pane.
    pub collapsed: [bool; 4],
    pub notice: Option<String>,
    pub send: Sender,
    pause: Option<Timeout>,
    _listeners: [EventListener; 4],
}

pub enum Message {
    /// By the editor, and whether by typing.
    Edited(Shared<Analysis>, bool),
    /// By a field of the canvas, which is told why if its text is refused.
    Write(Slot, String, Callback<Option<String>>),
    Do(Deed),
    /// The whole text, as one step.
    Replace(String),
    Command(Command),
    /// Typing has paused, or the page is going out of sight.
    Settle,
    Leaving(Event),
    /// The editor's caret is here, and whether the user moved it.
    Caret(u32, bool),
    /// A block has the focus.
    Focused(Path),
    /// Shows a block of a flow beside its graph.
    Pick(Path),
    /// Opens or collapses a block.
    Fold(Path, bool),
    /// Shows a page, and leaves the focus where it is.
    Browse(Path),
    CloseTab(Path),
    /// Shows this text in the other panes.
    Select(Span),
    /// Takes the focus to this text, in whichever view is showing.
    Jump(Span),
    Move(Move),
    Model(Play),
    /// One was added, changed or chosen.
    Connections,
    Assist(Assist),
    ForgetBranch(usize),
    /// Shows a turn in the trace, and one of its steps in the other panes too.
    Inspect(usize, Option<usize>),
    /// The same for a click on the step, which on a phone leaves the chat.
    Trace(usize, usize),
    /// Plays a scenario in the chat, and shows a turn and step of it.
    Play(Scenario, Option<(usize, usize)>),
    Tab(Tab),
    /// The same, and the chat's pane too.
    Reveal(Tab),
    /// What to mark in the script and on the canvas.
    Covered(Coverage),
    KeepTest,
    AddTests(Vec<Scenario>),
    EditTest(usize, Box<Scenario>),
    /// As `yaml` or `xml`.
    ExportTests(&'static str),
    AddRule(Rule),
    ForgetRule(usize),
    Report,
    ForgetTest(usize),
    Open(Source),
    /// With its request, and whether it gets a new entry in the browser's history.
    Loaded(Box<Loaded>, u32, bool),
    /// Back, forward, or a new fragment.
    Travelled,
    File(site::File),
    Folder(site::Folder),
    /// An agent in a folder, by its path.
    OpenFrom(site::Folder, String),
    /// The script is a legacy agent's text.
    Convert,
    /// With what a person should review.
    Imported(Result<Box<(Project, Vec<String>)>, String>),
    Rename(String),
    /// The whole project, or else the script.
    Download(bool),
    /// With its note.
    Commit(String),
    Restore(usize),
    ForgetVersion(usize),
    Share,
    Dialog(Option<Dialog>),
    /// Takes an embed back to what it opened with.
    Reset,
    /// From an embed to the playground.
    Leave,
    Show(Mode),
    Visit(Pane),
    /// Collapses or expands a pane.
    Toggle(Pane),
    Notify(Option<String>),
}

#[derive(Properties, PartialEq)]
pub struct Start {
    /// What the page opens with, and a notice.
    pub start: Shared<(Loaded, Option<String>)>,
}

/// After 16 ms Yew lets input in before it has moved the focus, and a quick key would land in the wrong field.
fn finish_drawing() {
    // The first poll does all the work. Two that went on waiting would wake each other for ever.
    let poll = || {
        std::pin::pin!(yew::scheduler::flush())
            .poll(&mut std::task::Context::from_waker(std::task::Waker::noop()))
    };
    wasm_bindgen_futures::spawn_local(async move {
        let _ = poll();
    });
}

impl Component for App {
    type Message = Message;
    type Properties = Start;

    fn create(context: &Context<Self>) -> Self {
        let (Loaded { source, project, draft, lesson }, notice) = &*context.props().start;
        if notice.is_none() {
            address::record(&source.note(), None, false);
        }
        let workspace = Workspace::new(project.clone(), draft.clone());
        let send = Sender(
            context.link().callback(|message| {
                finish_drawing();
                message
            }),
            Rc::new(RefCell::new(workspace.analysis.clone())),
        );
        let listen = |target: &web_sys::EventTarget,
                      name: &'static str,
                      message: fn(&Event) -> Option<Message>| {
            let send = send.clone();
            let tell = move |event: &Event| message(event).into_iter().for_each(|message| send.emit(message));
            EventListener::new_with_options(
                target,
                name,
                EventListenerOptions::enable_prevent_default(),
                tell,
            )
        };
        let listeners = [
            listen(&window(), "popstate", |_| Some(Message::Travelled)),
            listen(&document(), "visibilitychange", |_| Some(Message::Settle)),
            listen(&document(), "keydown", |event| {
                finish_drawing();
                commands::shortcut(event).map(Message::Command)
            }),
            listen(&window(), "beforeunload", |event| {
                commands::finish_typing();
                Some(Message::Leaving(event.clone()))
            }),
        ];
        if embed::current().is_none() {
            site::watch_files(send.0.reform(Message::File), send.0.reform(Message::Folder));
        }
        let mut app = App {
            workspace,
            opened: 0,
            requests: 0,
            lesson: lesson.clone(),
            dialog: None,
            tab: Tab::Trace,
            coverage: Shared::new(Vec::new()),
            navigation: Navigation::default(),
            assistant: Assistant::default(),
            player: Player::default(),
            menu: None,
            view: shell::remembered_mode(),
            pane: Pane::Work,
            collapsed: [false; 4],
            notice: notice.clone(),
            send,
            pause: None,
            _listeners: listeners,
        };
        app.restore(project.view);
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let before = (self.opened, self.workspace.changes);
        match message {
            Message::Edited(analysis, is_typing) => self.edit(analysis, Author::Script(is_typing)),
            Message::Write(slot, text, refused) => refused.emit(self.write(slot, text).err()),
            Message::Do(deed) => self.carry_out(deed),
            Message::Replace(text) => self.replace(text),
            Message::Command(command) => self.obey(command),
            Message::Settle => self.save(),
            Message::Leaving(event) => {
                self.save();
                if self.workspace.has_unsaved_changes() && embed::current().is_none() {
                    event.prevent_default();
                }
            }
            Message::Caret(offset, is_moved) => self.move_caret(offset, is_moved),
            Message::Focused(path) => {
                self.settle();
                self.navigation.select(&self.workspace.analysis, path);
            }
            Message::Fold(path, is_open) => self.navigation.looks().fold(path, is_open),
            Message::Pick(path) => {
                self.settle();
                self.navigation.pick(&self.workspace.analysis, path);
            }
            Message::Browse(path) => self.browse(path),
            Message::CloseTab(path) => self.navigation.close(&path),
            Message::Select(span) => self.show(span, Landing::Scroll),
            Message::Jump(span) => self.show(span, Landing::Flaw),
            Message::Move(change) => self.converse(change),
            Message::Model(play) => self.play_model(play),
            Message::Connections => {}
            Message::Assist(assist) => self.assist(assist),
            Message::ForgetBranch(index) => self.workspace.change().forget_branch(index),
            Message::Inspect(turn, step) => {
                let pane = self.pane;
                self.inspect(turn, step);
                self.pane = pane;
            }
            Message::Trace(turn, step) => self.inspect(turn, Some(step)),
            Message::Play(scenario, place) => self.play(scenario, place),
            Message::Tab(tab) => self.tab = tab,
            Message::Reveal(tab) => self.show_chat(tab),
            Message::Covered(coverage) => self.coverage = Shared::new(coverage),
            Message::KeepTest => self.add_tests(vec![self.workspace.session.conversation.as_test()]),
            Message::AddTests(tests) => self.add_tests(tests),
            Message::EditTest(index, test) => self.workspace.change_tests()[index] = *test,
            Message::ExportTests(format) => self.export_tests(format),
            Message::AddRule(rule) => self.workspace.change_rules().push(rule),
            Message::ForgetRule(index) => drop(self.workspace.change_rules().remove(index)),
            Message::Report => self.dialog = Some(Dialog::Report(Shared::new(self.project()))),
            Message::ForgetTest(index) => drop(self.workspace.change_tests().remove(index)),
            Message::Open(source) => self.open(source, true),
            Message::Loaded(loaded, request, is_new) if request == self.requests => {
                self.arrive(*loaded, is_new);
            }
            Message::Loaded(..) => {}
            Message::Travelled => self.follow_history(),
            Message::File(file) => self.receive(file),
            Message::Folder(folder) => {
                (self.dialog, self.requests) = (Some(Dialog::Choice(folder)), self.requests + 1)
            }
            Message::OpenFrom(folder, path) => self.open_from(&folder, &path),
            Message::Convert => self.convert(self.workspace.analysis.source()),
            Message::Imported(Ok(imported)) => self.adopt(imported.0, imported.1),
            Message::Imported(Err(reason)) => {
                (self.dialog, self.notice) = (None, Some(format!("The agent was not opened: {reason}")))
            }
            Message::Rename(name) => {
                self.workspace.name = name.trim().to_owned();
                self.keep();
            }
            Message::Download(is_whole) => self.download(is_whole),
            Message::Commit(note) => self.commit(&note),
            Message::Restore(index) => self.restore_version(index),
            Message::ForgetVersion(index) => drop(self.workspace.change_versions().remove(index)),
            Message::Share => self.dialog = Some(Dialog::Share(Shared::new(self.project()))),
            Message::Dialog(dialog) => {
                self.save();
                self.dialog = dialog;
            }
            Message::Reset => self.reset(&(*context.props().start).0.project),
            Message::Leave => self.open_in_playground(),
            Message::Show(view) => self.switch(view, Landing::Scroll),
            Message::Visit(pane) => self.pane = pane,
            Message::Toggle(pane) => self.collapsed[pane as usize] ^= true,
            Message::Notify(notice) => self.notice = notice,
        }
        self.send.1.replace(self.workspace.analysis.clone());
        self.player.follow(&self.workspace.session.conversation);
        if before.0 != self.opened {
            self.assistant.clear();
        } else if before.1 != self.workspace.changes {
            self.mark_address();
            let settle = context.link().callback(|()| Message::Settle);
            self.pause = Some(Timeout::new(PAUSE, move || settle.emit(())));
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        shell::layout(self)
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        self.assistant.rendered();
        document().set_title(&format!("{} · Tableread", self.workspace.title()));
    }
}

impl App {
    /// Lets every pane catch up with the text.
    pub fn settle(&mut self) {
        if self.workspace.settled != self.workspace.analysis {
            self.workspace.settle();
            self.navigation.catch_up(&self.workspace.analysis);
        }
    }

    fn move_caret(&mut self, offset: u32, is_moved: bool) {
        self.navigation.move_caret(offset);
        if is_moved {
            self.workspace.last_change.0 = Author::Command;
        }
        if self.workspace.settled == self.workspace.analysis {
            self.navigation.catch_up(&self.workspace.analysis);
        }
    }

    pub fn browse(&mut self, path: Path) {
        self.settle();
        self.navigation.open(&self.workspace.analysis, path);
        self.pane = Pane::Work;
    }

    pub fn show(&mut self, span: Span, landing: Landing) {
        self.settle();
        self.navigation.show(&self.workspace.analysis, span, landing, self.view != Mode::Canvas);
        self.pane = Pane::Work;
    }

    pub fn switch(&mut self, view: Mode, landing: Landing) {
        self.settle();
        shell::remember(view);
        self.view = view;
        self.navigation.arrive(landing, view != Mode::Canvas);
    }

    pub fn inspect(&mut self, turn: usize, step: Option<usize>) {
        self.settle();
        if step.is_some() && self.tab != Tab::Variables {
            self.tab = Tab::Trace;
        }
        if let Some(span) = self.workspace.session.inspect(turn, step).map(|step| step.span) {
            self.show(span, Landing::Scroll);
        }
    }
}
