//! The assistant's side of the page: what was asked, and what became of each proposal. The lab does the work.

mod pane;
mod reply;

pub use pane::pane;

use crate::app::{App, Message};
use crate::model::{self, Consultation, News};
use crate::navigation::Landing;
use crate::shell::Pane;
use crate::widgets::{Shared, focus_first};
use crate::worker::{self, Job};
use reply::{Card, Reply};
use std::any::Any;
use tableread_language::Analysis;
use tableread_project::{Mode, Project};
use tableread_syntax::{Edit, apply};
use yew::Callback;

/// The most exchanges that are kept. Each is checked again when the text changes.
const MOST: usize = 10;

#[derive(Default)]
pub struct Assistant {
    exchanges: Vec<Shared<Exchange>>,
    /// How many there have been.
    count: usize,
    /// The work on the last one. Dropping it cancels that.
    work: Option<Box<dyn Any>>,
    is_open: bool,
    /// Whether the user wants no model here, although there is a connection.
    is_local: bool,
    /// Whether the box is to take the focus, once it is drawn.
    wants_focus: bool,
}

#[derive(Clone)]
struct Exchange {
    number: usize,
    question: Question,
    /// The text that it was asked about.
    then: Shared<Analysis>,
    /// An error says how the work is going, or why there is no reply.
    reply: Result<Reply, String>,
    verdicts: Vec<(usize, Verdict)>,
}

#[derive(Clone, Default)]
pub struct Question {
    pub words: String,
    /// What it is about, if not the selection.
    pub offset: Option<u32>,
    pub is_for_model: bool,
}

#[derive(Clone)]
pub enum Verdict {
    /// With the text that it was applied to.
    Accepted(Shared<Analysis>),
    Declined,
}

#[derive(Clone)]
pub enum Assist {
    Ask(Question),
    /// By the number of the exchange, as below.
    Hear(usize, News),
    Cancel,
    /// On one card of a reply.
    Judge(usize, usize, Shared<Card>, Verdict),
    Open(bool),
    Summon,
    Local(bool),
    Clear,
}

impl Assist {
    /// A request that needs no model.
    pub fn plain(words: &str, offset: Option<u32>) -> Assist {
        Assist::Ask(Question { words: words.into(), offset, is_for_model: false })
    }
}

impl Assistant {
    fn exchange(&mut self, number: usize) -> Option<&mut Exchange> {
        self.exchanges.iter_mut().find(|exchange| exchange.number == number).map(Shared::change)
    }

    fn tell(&mut self, reply: Result<Reply, String>) {
        if let Some(last) = self.exchange(self.count) {
            last.reply = reply;
        }
    }

    fn cancel(&mut self) {
        if self.work.take().is_some() {
            self.tell(Err("The request was cancelled.".into()));
        }
    }

    pub fn rendered(&mut self) {
        if std::mem::take(&mut self.wants_focus) {
            focus_first(".asker textarea");
        }
    }

    /// For a script that has just been opened. The user's choice of who answers stays.
    pub fn clear(&mut self) {
        (self.exchanges, self.work, self.is_open) = (Vec::new(), None, false);
    }
}

impl App {
    pub fn assist(&mut self, assist: Assist) {
        let assistant = &mut self.assistant;
        match assist {
            Assist::Ask(question) => self.ask_assistant(question),
            Assist::Hear(number, _) if number != assistant.count || assistant.work.is_none() => {}
            Assist::Hear(_, News::Progress(note)) => assistant.tell(Err(note)),
            Assist::Hear(_, News::Done(answer)) => {
                assistant.work = None;
                assistant.tell(worker::read(answer));
            }
            Assist::Cancel => assistant.cancel(),
            Assist::Judge(_, _, _, Verdict::Accepted(seen))
                if seen.source() != self.workspace.analysis.source() =>
            {
                self.notice = Some("The script changed just now. Look at the proposal again.".into())
            }
            Assist::Judge(number, index, card, verdict) => {
                if let Some(exchange) = assistant.exchange(number) {
                    exchange.verdicts.push((index, verdict.clone()));
                }
                if let Verdict::Accepted(_) = verdict {
                    self.accept(&card);
                }
            }
            Assist::Open(is_open) => (assistant.is_open, assistant.wants_focus) = (is_open, !is_open),
            Assist::Summon => {
                (assistant.is_open, assistant.wants_focus, self.pane) = (true, true, Pane::Work)
            }
            Assist::Local(is_local) => assistant.is_local = is_local,
            Assist::Clear => {
                assistant.clear();
                self.assist(Assist::Summon);
            }
        }
    }

    fn ask_assistant(&mut self, mut question: Question) {
        let project = Project { versions: Vec::new(), branches: Vec::new(), ..self.project() }.to_json();
        let offset = question.offset.or(self.selected_offset()).map(|offset| offset.to_string());
        let assistant = &mut self.assistant;
        assistant.cancel();
        assistant.count += 1;
        let number = assistant.count;
        let hear = self.send.0.reform(move |news| Message::Assist(Assist::Hear(number, news)));
        let connection = model::in_use().filter(|_| question.is_for_model && !assistant.is_local);
        // What was asked without a model is not passed on to one.
        let earlier = assistant.exchanges.iter().filter(|old| old.question.is_for_model);
        let earlier: Vec<_> = earlier
            .filter_map(|old| Some([old.question.words.clone(), old.reply.as_ref().ok()?.gist()]))
            .collect();
        let earlier = serde_json::Value::from(earlier).to_string();
        let inputs = [project.as_str(), offset.as_deref().unwrap_or_default(), &question.words, &earlier];
        assistant.work = Some(match &connection {
            Some(connection) => Box::new(Consultation::start(connection, "draft", &inputs, hear)),
            None => Box::new(Job::start("assist", &inputs[..3], Callback::noop(), hear.reform(News::Done))),
        });
        question.is_for_model = connection.is_some();
        if assistant.exchanges.len() == MOST {
            assistant.exchanges.remove(0);
        }
        let (then, reply) = (self.workspace.analysis.clone(), Err("Working on it…".into()));
        assistant.exchanges.push(Shared::new(Exchange {
            number,
            question,
            then,
            reply,
            verdicts: Vec::new(),
        }));
        (assistant.is_open, self.pane) = (true, Pane::Work);
    }

    /// What "this" means.
    fn selected_offset(&self) -> Option<u32> {
        let path = Some(&self.navigation.looks.selection).filter(|path| !path.steps().is_empty())?;
        let site = Some(path.find(&self.workspace.settled)).filter(|site| site.exists())?;
        let caret = Some(self.navigation.caret)
            .filter(|&caret| self.view != Mode::Canvas && site.span.touches(caret));
        Some(caret.unwrap_or(site.span.start))
    }

    fn accept(&mut self, card: &Card) {
        let edits: Vec<_> = card.edits.iter().flatten().map(|(span, text)| Edit::new(*span, text)).collect();
        if let Some(first) = edits.first() {
            self.replace(apply(self.workspace.analysis.source(), &edits));
            let blank = first.text.len() - first.text.trim_start().len();
            let start = (first.span.start as usize + blank).min(self.workspace.analysis.source().len());
            let start = self.workspace.analysis.source().floor_char_boundary(start);
            self.show(tableread_syntax::Span::new(start, start), Landing::Scroll);
        }
        if let Some(rule) = card.rule.clone().filter(|rule| !self.workspace.rules.contains(rule)) {
            self.workspace.change_rules().push(rule);
        }
        if let Some(test) = card.scenario.clone().filter(|test| !self.workspace.scenarios.contains(test)) {
            self.workspace.change_tests().push(test);
        }
    }
}
