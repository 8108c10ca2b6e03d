//! What every part of the assistant has to hand for one request, and how it says that it cannot go on.

use crate::reading::{Index, Thing};
use crate::{Context, Reply};
use std::cell::OnceCell;
use std::rc::Rc;
use tableread_canvas::Path;
use tableread_language::Analysis;
use tableread_language::program::{
    ActionId, Assignment, Keyword, Program, Subagent, SubagentId, SubagentKind, VariableId,
};
use tableread_syntax::Span;

pub const MOST_CHOICES: usize = 6;

#[derive(Clone)]
pub struct Desk<'a> {
    pub analysis: &'a Analysis,
    pub program: &'a Program,
    pub request: &'a str,
    /// The subagent that the request names as its place.
    pub place: Option<SubagentId>,
    pub offset: Option<u32>,
    /// Its script may be older than `analysis`, in a request of several steps.
    pub context: &'a Context,
    pub index: Rc<OnceCell<Index>>,
}

pub enum Doubt {
    /// The words are not for this reader.
    Unclear,
    /// They may be. This is the reply if no other reader does better.
    Perhaps(Reply),
    /// They are, and this is the reply.
    Sure(Reply),
}

impl Doubt {
    pub fn asking(text: impl Into<String>, choices: Vec<String>) -> Doubt {
        Doubt::Sure(Reply { text: text.into(), choices, items: Vec::new() })
    }

    pub fn saying(text: impl Into<String>) -> Doubt {
        Doubt::asking(text, Vec::new())
    }

    pub fn softened(self) -> Doubt {
        if let Doubt::Sure(reply) = self { Doubt::Perhaps(reply) } else { self }
    }

    pub fn hardened(self) -> Doubt {
        if let Doubt::Perhaps(reply) = self { Doubt::Sure(reply) } else { self }
    }
}

/// Goes on only if the words are of this reader's kind.
pub fn require(is_so: bool) -> Result<(), Doubt> {
    is_so.then_some(()).ok_or(Doubt::Unclear)
}

/// The first reading that succeeds or is sure, or else the first doubt that has something to say.
pub fn first_of<T>(readings: impl IntoIterator<Item = Result<T, Doubt>>) -> Result<T, Doubt> {
    let mut kept = Doubt::Unclear;
    for reading in readings {
        match (reading, &kept) {
            (done @ (Ok(_) | Err(Doubt::Sure(_))), _) => return done,
            (Err(doubt), Doubt::Unclear) => kept = doubt,
            _ => {}
        }
    }
    Err(kept)
}

/// The one item, if there is exactly one.
pub fn only<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    let first = items.next()?;
    items.all(|other| other == first).then_some(first)
}

impl<'a> Desk<'a> {
    pub fn new(analysis: &'a Analysis, context: &'a Context, request: &'a str) -> Self {
        let offset = context.offset.filter(|_| *analysis.source() == context.script);
        Desk {
            analysis,
            program: &analysis.program,
            request,
            place: None,
            offset,
            context,
            index: Rc::default(),
        }
    }

    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(self.program))
    }

    /// The same, in `place` if that is given.
    pub fn at(&self, place: Option<SubagentId>) -> Self {
        Desk { place: place.or(self.place), ..self.clone() }
    }

    pub fn subagents(&self) -> impl Iterator<Item = (SubagentId, &'a Subagent)> + Clone + use<'a> {
        self.program.subagents.iter().enumerate().map(|(id, subagent)| (SubagentId(id), subagent))
    }

    /// Those that have instructions and actions of their own.
    pub fn workers(&self) -> impl Iterator<Item = SubagentId> + Clone + use<'a> {
        self.subagents().filter(|(_, one)| one.kind == SubagentKind::Reasoning).map(|(id, _)| id)
    }

    pub fn subagent_at(&self, offset: u32) -> Option<SubagentId> {
        let subagents = &self.program.subagents;
        let last = subagents.partition_point(|one| one.span.start <= offset).checked_sub(1)?;
        subagents[last].span.touches(offset).then_some(SubagentId(last))
    }

    pub fn selected(&self) -> Option<SubagentId> {
        self.subagent_at(self.offset?)
    }

    /// The innermost named thing at the selection.
    pub fn selected_thing(&self) -> Option<Thing> {
        let (offset, things) = (self.offset?, self.index().entries.iter().map(|entry| entry.thing));
        things
            .filter(|thing| thing.span(self.program).touches(offset))
            .max_by_key(|thing| thing.span(self.program).start)
    }

    pub fn owner(&self, action: ActionId) -> Option<SubagentId> {
        self.subagent_at(self.program[action].span.start)
    }

    /// The lines that set a variable, the model's included.
    pub fn writes(&self, variable: VariableId) -> impl Iterator<Item = &'a Assignment> + use<'a> {
        let by_tools = self.program.tools().flat_map(|tool| tool.assignments());
        by_tools
            .chain(self.program.statements().flat_map(|line| line.assignments()))
            .filter(move |set| set.variable == variable)
    }

    /// Where an edit goes: where the request says, where it plainly belongs, or where the user is.
    pub fn settle(&self, fitting: Option<SubagentId>) -> Result<SubagentId, Doubt> {
        let is_worker = |id: &SubagentId| self.workers().any(|worker| worker == *id);
        let place = self.place.or(only(self.workers())).or(fitting).or(self.selected().filter(is_worker));
        place.ok_or_else(|| {
            let choice =
                |id: SubagentId| format!("In {}, {}", self.program[id].name, lower_first(self.request));
            match self.workers().take(MOST_CHOICES).map(choice).collect::<Vec<_>>() {
                none if none.is_empty() => {
                    Doubt::saying("That needs a subagent to go in, and the script has none.")
                }
                choices => Doubt::asking("In which subagent?", choices),
            }
        })
    }

    pub fn path(&self, span: Span) -> Path {
        Path::at(self.analysis, span.start)
    }

    /// An entry under a subagent, which the script may lack.
    pub fn path_in(&self, subagent: SubagentId, keys: &[&str]) -> Path {
        self.path(self.program[subagent].title).first(1).below(keys)
    }

    /// How the script refers to a subagent.
    pub fn destination(&self, id: SubagentId) -> String {
        let uses_topics = || self.program.subagents.iter().any(|one| one.keyword == Keyword::Topic);
        let namespace = match self.program[id].keyword {
            Keyword::StartAgent | Keyword::Orchestrator if uses_topics() => "topic",
            Keyword::StartAgent | Keyword::Orchestrator => "subagent",
            keyword => keyword.name(),
        };
        format!("@{namespace}.{}", self.program[id].name)
    }
}

/// Lower-cases the first letter of a sentence, unless its first word is a name.
pub fn lower_first(text: &str) -> String {
    let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    let is_plain = rest.split(' ').next().is_some_and(|word| {
        (first != "I" || word.starts_with(char::is_alphabetic))
            && !word.contains(|c: char| c.is_uppercase() || c == '_')
    });
    if is_plain { first.to_lowercase() + rest } else { text.to_owned() }
}

pub fn upper_first(text: &str) -> String {
    let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    first.to_uppercase() + rest
}

/// "a, b and c", of at most a handful.
pub fn listing(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    if items.len() > MOST_CHOICES + 1 {
        let more = items.drain(MOST_CHOICES..).count();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// The same for names, as code.
pub fn names<T: std::fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    listing(items.into_iter().map(|name| format!("`{name}`")))
}
