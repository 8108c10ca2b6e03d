//! The page's state, and the messages that change it.

use crate::commands::{self, Command};
use crate::drafts::{self, Draft};
use crate::examples::EXAMPLES;
use crate::navigation::{Landing, Navigation};
use crate::session::Move;
use crate::shell::{Pane, View, address};
use crate::widgets::{Sender, Shared};
use crate::workspace::{Author, Workspace};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use std::cell::RefCell;
use std::rc::Rc;
use tableread_canvas::{Deed, Menu, Path, Slot};
use tableread_language::Analysis;
use tableread_project::Project;
use tableread_syntax::Span;
use yew::prelude::*;

/// How long typing must pause before the other panes catch up and the draft is saved, in milliseconds.
const PAUSE: u32 = 200;

pub struct App {
    pub workspace: Workspace,
    /// Counts the scripts that were opened. Each gets an editor of its own.
    pub opened: u32,
    pub navigation: Navigation,
    /// The menu that is open.
    pub menu: Option<Shared<Menu>>,
    pub view: View,
    /// The one pane that a phone shows.
    pub pane: Pane,
    /// By pane.
    pub collapsed: [bool; 3],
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
    ForgetBranch(usize),
    /// Shows a turn in the trace, and one of its steps in the other panes too.
    Inspect(usize, Option<usize>),
    /// The same for a click on the step, which on a phone leaves the chat.
    Trace(usize, usize),
    Open(Source),
    Show(View),
    Visit(Pane),
    /// Collapses or expands a pane.
    Toggle(Pane),
    Notify(Option<String>),
}

pub enum Source {
    Blank,
    Example(usize),
    Draft(String),
    /// The link in the address bar.
    Address,
}

impl Source {
    fn load(&self) -> Result<(Project, Option<Draft>), String> {
        Ok(match self {
            Source::Blank => (Project::default(), None),
            Source::Example(index) => (Project::of_script(EXAMPLES[*index].1), None),
            Source::Draft(id) => drafts::open(id).map(|(draft, project)| (project, Some(draft)))?,
            Source::Address => match address::link() {
                Some(fragment) => (
                    Project::from_link(&fragment)
                        .map_err(|error| format!("{error} Your own work is untouched."))?,
                    None,
                ),
                None => Source::own().load()?,
            },
        })
    }

    /// What the user was last working on.
    fn own() -> Source {
        drafts::current().map_or(Source::Example(0), Source::Draft)
    }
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
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let mut notice = None;
        let mut attempts = [Source::Address, Source::own(), Source::Example(0)].into_iter();
        let loaded = attempts
            .find_map(|source| source.load().map_err(|reason| notice.get_or_insert(reason).clone()).ok());
        let (project, draft) = loaded.unwrap_or_default();
        let workspace = Workspace::new(project, draft);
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
            listen(&window(), "hashchange", |_| Some(Message::Open(Source::Address))),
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
        App {
            workspace,
            opened: 0,
            navigation: Navigation::default(),
            menu: None,
            view: View::remembered(),
            pane: Pane::Work,
            collapsed: [false; 3],
            notice,
            send,
            pause: None,
            _listeners: listeners,
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let (before, is_move) =
            (self.workspace.analysis.clone(), matches!(message, Message::Move(_) | Message::ForgetBranch(_)));
        let opened = self.opened;
        match message {
            Message::Edited(analysis, is_typing) => self.edit(analysis, Author::Script(is_typing)),
            Message::Write(slot, text, refused) => refused.emit(self.write(slot, text).err()),
            Message::Do(deed) => self.carry_out(deed),
            Message::Replace(text) => self.replace(text),
            Message::Command(command) => self.obey(command),
            Message::Settle => self.save(),
            Message::Leaving(event) => {
                self.save();
                if self.workspace.has_unsaved_changes {
                    event.prevent_default();
                }
            }
            Message::Caret(offset, is_moved) => self.move_caret(offset, is_moved),
            Message::Focused(path) => {
                self.settle();
                self.navigation.select(&self.workspace.analysis, path);
            }
            Message::Fold(path, is_open) => self.navigation.looks().fold(path, is_open),
            Message::Browse(path) => self.browse(path),
            Message::CloseTab(path) => self.navigation.close(&path),
            Message::Select(span) => self.show(span, Landing::Scroll),
            Message::Jump(span) => self.show(span, Landing::Flaw),
            Message::Move(change) => self.workspace.change().perform(change),
            Message::ForgetBranch(index) => self.workspace.change().forget_branch(index),
            Message::Inspect(turn, step) => {
                let pane = self.pane;
                self.inspect(turn, step);
                self.pane = pane;
            }
            Message::Trace(turn, step) => self.inspect(turn, Some(step)),
            Message::Open(source) => self.open(&source),
            Message::Show(view) => self.switch(view, Landing::Scroll),
            Message::Visit(pane) => self.pane = pane,
            Message::Toggle(pane) => self.collapsed[pane as usize] ^= true,
            Message::Notify(notice) => self.notice = notice,
        }
        self.send.1.replace(self.workspace.analysis.clone());
        if is_move || before != self.workspace.analysis && opened == self.opened {
            // The link no longer describes what is open, and a reload must find the draft.
            address::clear();
            let settle = context.link().callback(|()| Message::Settle);
            self.pause = Some(Timeout::new(PAUSE, move || settle.emit(())));
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        crate::shell::layout(self)
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        document().set_title(&format!("{} · Tableread", self.workspace.title()));
    }
}

impl App {
    pub fn save(&mut self) {
        self.settle();
        if self.workspace.has_unsaved_changes {
            self.notice = self.workspace.save().err().or(self.notice.take());
        }
    }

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
        self.navigation.show(&self.workspace.analysis, span, landing, self.view != View::Canvas);
        self.pane = Pane::Work;
    }

    pub fn switch(&mut self, view: View, landing: Landing) {
        self.settle();
        self.view = view.remember();
        self.navigation.arrive(landing, view != View::Canvas);
    }

    fn inspect(&mut self, turn: usize, step: Option<usize>) {
        self.settle();
        if let Some(span) = self.workspace.session.inspect(turn, step).map(|step| step.span) {
            self.show(span, Landing::Scroll);
        }
    }

    fn open(&mut self, source: &Source) {
        if self.workspace.save().is_err()
            && !window()
                .confirm_with_message("Your changes could not be saved. Leave them behind?")
                .unwrap_or(false)
        {
            return;
        }
        let (project, draft) = match source.load() {
            Ok(loaded) => loaded,
            Err(reason) => return self.notice = Some(reason),
        };
        (self.workspace, self.opened) = (Workspace::new(project, draft), self.opened + 1);
        (self.navigation, self.menu, self.notice, self.pane) =
            (Navigation::default(), None, None, Pane::Work);
        if !matches!(source, Source::Address) {
            address::clear();
        }
        if matches!(source, Source::Blank) {
            self.switch(self.view, Landing::Lead);
        }
    }
}
