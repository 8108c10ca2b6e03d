//! The page's state, and the messages that change it.

use crate::drafts::{self, Draft};
use crate::examples::EXAMPLES;
use crate::session::Move;
use crate::shell::{Pane, View, address};
use crate::widgets::Shared;
use crate::workspace::Workspace;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use tableread_language::Analysis;
use tableread_project::Project;
use tableread_syntax::{Fix, Span};
use yew::prelude::*;

/// How long typing must pause before the other panes catch up and the draft is saved, in milliseconds.
const PAUSE: u32 = 200;

pub struct App {
    pub workspace: Workspace,
    /// Counts the scripts that were opened. Each gets an editor, and so an undo history, of its own.
    pub opened: u32,
    pub selection: Option<Span>,
    /// The latest thing asked of the editor.
    pub order: Option<Shared<Order>>,
    pub view: View,
    /// The one pane that a phone shows.
    pub pane: Pane,
    /// By pane.
    pub collapsed: [bool; 3],
    pub notice: Option<String>,
    pause: Option<Timeout>,
    _listeners: [EventListener; 3],
}

pub enum Order {
    Reveal { span: Span, takes_focus: bool },
    Apply(Fix),
    Focus,
}

pub enum Message {
    Edited(Shared<Analysis>),
    /// Typing has paused, or the page is going out of sight.
    Settle,
    Leaving(Event),
    /// The caret moved.
    Caret(Span),
    /// Shows this text in the other panes; `None` is the overview.
    Select(Option<Span>),
    /// Shows this text in the editor.
    Jump(Span),
    Apply(Fix),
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

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let mut notice = None;
        let mut attempts = [Source::Address, Source::own(), Source::Example(0)].into_iter();
        let loaded = attempts
            .find_map(|source| source.load().map_err(|reason| notice.get_or_insert(reason).clone()).ok());
        let (project, draft) = loaded.unwrap_or_default();
        let send = |message: fn(Event) -> Message| {
            let callback = context.link().callback(message);
            move |event: &Event| callback.emit(event.clone())
        };
        App {
            workspace: Workspace::new(project, draft),
            opened: 0,
            selection: None,
            order: None,
            view: View::remembered(),
            pane: Pane::Work,
            collapsed: [false; 3],
            notice,
            pause: None,
            _listeners: [
                EventListener::new(&window(), "hashchange", send(|_| Message::Open(Source::Address))),
                EventListener::new(&document(), "visibilitychange", send(|_| Message::Settle)),
                EventListener::new_with_options(
                    &window(),
                    "beforeunload",
                    EventListenerOptions::enable_prevent_default(),
                    send(Message::Leaving),
                ),
            ],
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let is_change = matches!(message, Message::Edited(_) | Message::Move(_) | Message::ForgetBranch(_));
        match message {
            Message::Edited(analysis) => self.workspace.edit(analysis),
            Message::Settle => self.save(),
            Message::Leaving(event) => {
                self.save();
                if self.workspace.has_unsaved_changes {
                    event.prevent_default();
                }
            }
            Message::Caret(span) => self.selection = Some(span),
            Message::Select(span) => self.select(span, false),
            Message::Jump(span) => {
                self.show_script();
                self.select(Some(span), true);
            }
            Message::Apply(fix) => self.order = Some(Shared::new(Order::Apply(fix))),
            Message::Move(change) => self.workspace.change().perform(change),
            Message::ForgetBranch(index) => self.workspace.change().forget_branch(index),
            Message::Inspect(turn, step) => {
                let pane = self.pane;
                self.inspect(turn, step);
                self.pane = pane;
            }
            Message::Trace(turn, step) => self.inspect(turn, Some(step)),
            Message::Open(source) => self.open(&source),
            Message::Show(view) => self.view = view.remember(),
            Message::Visit(pane) => self.pane = pane,
            Message::Toggle(pane) => self.collapsed[pane as usize] ^= true,
            Message::Notify(notice) => self.notice = notice,
        }
        if is_change {
            // The link no longer describes what is open, and a reload must find the draft.
            address::clear();
            let settle = context.link().callback(|()| Message::Settle);
            self.pause = Some(Timeout::new(PAUSE, move || settle.emit(())));
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        crate::shell::layout(self, context.link())
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        document().set_title(&format!("{} · Tableread", self.workspace.title()));
    }
}

impl App {
    fn save(&mut self) {
        if self.workspace.has_unsaved_changes {
            self.notice = self.workspace.save().err().or(self.notice.take());
        }
    }

    fn select(&mut self, span: Option<Span>, takes_focus: bool) {
        self.selection = span;
        self.pane = Pane::Work;
        if let Some(span) = span {
            self.order = Some(Shared::new(Order::Reveal { span, takes_focus }));
        }
    }

    fn inspect(&mut self, turn: usize, step: Option<usize>) {
        if let Some(span) = self.workspace.session.inspect(turn, step).map(|step| step.span) {
            self.select(Some(span), false);
        }
    }

    fn show_script(&mut self) {
        if self.view == View::Canvas {
            self.view = View::Script.remember();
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
        (self.selection, self.order, self.notice, self.pane) = (None, None, None, Pane::Work);
        if !matches!(source, Source::Address) {
            address::clear();
        }
        if matches!(source, Source::Blank) {
            self.show_script();
            self.order = Some(Shared::new(Order::Focus));
        }
    }
}
