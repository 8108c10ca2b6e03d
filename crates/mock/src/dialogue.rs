//! Where the conversation stands, read back from its history.

use crate::cues::{Cue, yes_or_no};
use crate::extract::{Reader, Sort};
use crate::phrases::Tongue;
use crate::replies::{confirmation, question};
use std::rc::Rc;
use tableread_language::program::{Declaration, Program, SubagentId};
use tableread_runtime::value::Object;
use tableread_runtime::{ActionResult, Message};

/// How many earlier exchanges are searched for the user's request and its details.
const MEMORY: usize = 8;

/// A message from the user, with the question that the agent had just put.
pub(crate) struct Exchange<'a> {
    pub message: &'a str,
    pub question: Option<Question<'a>>,
    /// Who had spoken last.
    pub speaker: Option<SubagentId>,
}

/// One of the mock's own questions, recognised by its wording.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub subagent: SubagentId,
    pub tool: usize,
    /// `None` asks for confirmation.
    pub input: Option<&'a Declaration>,
}

pub(crate) struct Dialogue<'a> {
    /// The latest first. Never empty.
    pub exchanges: Vec<Exchange<'a>>,
    /// What has happened since the latest message.
    pub turn: &'a [Rc<Message>],
    pub history: &'a [Rc<Message>],
}

impl<'a> Dialogue<'a> {
    pub fn new(program: &'a Program, tongue: Tongue, history: &'a [Rc<Message>]) -> Self {
        let mut exchanges = Vec::new();
        let mut turn = history;
        let mut start = 0;
        for (at, message) in history.iter().enumerate().rev() {
            let Message::User(message) = &**message else { continue };
            let (speaker, question) = match at.checked_sub(1).map(|before| &*history[before]) {
                Some(Message::Agent(speaker, text)) => {
                    (Some(*speaker), recognise(program, tongue, *speaker, text))
                }
                _ => (None, None),
            };
            if exchanges.is_empty() {
                turn = &history[at + 1..];
            }
            exchanges.push(Exchange { message, question, speaker });
            if exchanges.len() == MEMORY {
                start = at;
                break;
            }
        }
        if exchanges.is_empty() {
            exchanges.push(Exchange { message: "", question: None, speaker: None });
        }
        Dialogue { exchanges, turn, history: &history[start..] }
    }

    pub fn latest(&self) -> &Exchange<'a> {
        &self.exchanges[0]
    }

    /// The latest message that was not an answer: what the user wants.
    pub fn request(&self) -> &'a str {
        self.exchanges.iter().find(|exchange| !exchange.is_answer()).unwrap_or(self.latest()).message
    }

    /// The exchanges since that request, and the request itself.
    pub fn errand(&self) -> &[Exchange<'a>] {
        let length = self
            .exchanges
            .iter()
            .position(|exchange| !exchange.is_answer())
            .map_or(self.exchanges.len(), |at| at + 1);
        &self.exchanges[..length]
    }

    /// The tools called in this turn.
    pub fn calls(&self) -> impl DoubleEndedIterator<Item = Call<'a>> + Clone + use<'a> {
        calls(self.turn)
    }

    /// The tools called since the user's request.
    pub fn errand_calls(&self) -> impl Iterator<Item = Call<'a>> + use<'a> {
        let messages = self
            .history
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, message)| matches!(***message, Message::User(_)));
        let start = messages.map(|(at, _)| at).nth(self.errand().len() - 1).unwrap_or(0);
        calls(&self.history[start..])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub subagent: SubagentId,
    pub name: &'a str,
    pub args: &'a Object,
    pub result: &'a ActionResult,
}

pub(crate) fn calls(messages: &[Rc<Message>]) -> impl DoubleEndedIterator<Item = Call<'_>> + Clone {
    messages.iter().filter_map(|message| match &**message {
        Message::Tool { subagent, name, args, result } => {
            Some(Call { subagent: *subagent, name, args, result })
        }
        _ => None,
    })
}

impl Exchange<'_> {
    /// Whether the message answers the question, rather than changing the subject.
    pub fn is_answer(&self) -> bool {
        let Some(question) = self.question else { return false };
        let Some(input) = question.input else { return yes_or_no(self.message).is_some() };
        let is_request =
            self.message.contains('?') || Cue::of(self.message).is_some_and(|cue| cue != Cue::Vague);
        let takes_anything = matches!(
            Sort::of(input),
            Sort::Other
                | Sort::Place
                | Sort::Person
                | Sort::Date
                | Sort::Time
                | Sort::Words
                | Sort::Identifier
        );
        let is_plain = Reader::new(self.message).read(input, false).is_some();
        is_plain
            || !(takes_anything && is_request && Sort::of(input) != Sort::Words)
                && Reader::new(self.message).read(input, true).is_some()
    }

    pub fn asks_about(&self, input: &Declaration) -> bool {
        self.question.and_then(|question| question.input).is_some_and(|asked| asked.name == input.name)
            && self.is_answer()
    }
}

fn recognise<'a>(
    program: &'a Program,
    tongue: Tongue,
    subagent: SubagentId,
    reply: &str,
) -> Option<Question<'a>> {
    if !reply.ends_with('?') {
        return None;
    }
    program[subagent].tools.iter().enumerate().find_map(|(index, tool)| {
        let input =
            program.tool_parameters(tool).into_iter().find(|input| reply.ends_with(&question(input, tongue)));
        let is_confirmation =
            || tool.action().is_some_and(|action| reply.ends_with(&confirmation(&program[action], tongue)));
        (input.is_some() || is_confirmation()).then_some(Question { subagent, tool: index, input })
    })
}
