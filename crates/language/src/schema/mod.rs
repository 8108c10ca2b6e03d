//! The blocks, fields and words of the dialects, as data.
//!
//! Fields are listed in the order in which a script usually has them. Forms and new lines follow it.

mod agent;
mod channels;
mod flows;
mod subagents;
mod words;

pub(crate) use agent::{AGENT, AGENT_TYPES, LOCALES, VARIABLE};
pub(crate) use flows::{FLOW, FLOW_ACTION, OTHERWISE, PROPERTIES, ROUTE, SHAPE_OF_OUTPUT, TASK_STATES};
pub(crate) use subagents::{ACTION, ASK, PARAMETER, RUN, TOOL, subagent_fields};
pub use words::{PLATFORM_FIELDS, Place, UTILITIES, Verb, about_word};

use crate::program::Keyword;
use tableread_syntax::ast::Entry;
use tableread_syntax::{Kind, Node};

/// The fields of one kind of block.
pub type Fields = &'static [Field];

#[derive(Clone, Copy)]
pub struct Field {
    /// One that ends in `*` stands for every key that starts so.
    pub key: &'static str,
    pub shape: Shape,
    /// One sentence, for hovers and forms.
    pub about: &'static str,
    pub is_required: bool,
    /// Whether a form shows it even when the script lacks it.
    pub is_usual: bool,
    /// Still read, but another field has replaced it, so it is not offered.
    pub is_outdated: bool,
    /// Lowered to a part of the program of its own, rather than to a setting.
    pub(crate) is_code: bool,
    /// Texts that are worth offering, with spaces between them.
    known: &'static str,
    /// Another field of the block, and its values with which this one exists, with spaces between them.
    only: Option<(&'static str, &'static str)>,
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// A quoted string, or prose after `|` whose holes stay as they are written.
    Text,
    /// A quoted string, or prose after `|` whose holes are filled in.
    Prose,
    Quoted,
    QuotedOrNone,
    Choice(&'static [&'static str]),
    /// A quoted `scheme://name`. An empty scheme stands for any.
    Uri(&'static str),
    Flag,
    Number,
    Between(f64, f64),
    /// Any expression.
    Any,
    /// Any expression, or `- ` lines.
    AnyOrList,
    /// `@Namespace.name`, which the rules check.
    Reference,
    /// `[a, b]`, or `- ` lines.
    List,
    /// A string with commas, or a list whose words need no quotes.
    Locales,
    /// `- ` lines that each hold a block.
    Items(Fields),
    Block(Fields),
    /// A block whose key has a name, as in `connection messaging`.
    Named(Fields),
    /// `name: type` lines, each with these fields.
    Declarations(Fields),
    /// One of those lines.
    Declaration(Fields),
    /// A type's name, with its parameters under it.
    Type,
    /// Text, or `|` lines and `if`.
    Instructions,
    Logic(Place),
    /// A named block whose fields depend on its keyword.
    Subagent,
    /// A reasoning action.
    Tool,
    /// A `run` statement.
    Run,
}

impl Field {
    pub fn matches(&self, key: &str) -> bool {
        self.key == key || self.key.strip_suffix('*').is_some_and(|prefix| key.starts_with(prefix))
    }

    /// Whether the script chooses the names, and so may have many.
    pub fn is_collection(&self) -> bool {
        self.key.ends_with('*') || self.is_named()
    }

    /// Whether a name follows the key.
    pub fn is_named(&self) -> bool {
        matches!(self.shape, Shape::Named(_) | Shape::Subagent) || self.key == "step"
    }

    /// The texts that this field takes, or is known to take.
    pub fn suggestions(&self) -> impl Iterator<Item = &'static str> {
        let choices = if let Shape::Choice(choices) = self.shape { choices } else { &[] };
        // Some choices are listed again in lower case, which is tolerated but not worth offering.
        let usual = choices.iter().copied().filter(|choice| !matches!(*choice, "internal" | "external"));
        usual.chain(self.known.split_whitespace())
    }

    /// Whether the block `owner`, with these `fields`, is of a kind that has this one. `None` if its kind is unclear.
    pub fn belongs(&self, owner: Node, fields: Fields) -> Option<bool> {
        let Some((key, _)) = self.only else { return Some(true) };
        let kind = owner.field(key)?.value()?.unquoted();
        let is_known =
            fields.iter().any(|field| field.key == key && field.suggestions().any(|known| known == kind));
        self.belongs_with(key, kind).filter(|_| is_known)
    }

    /// The same, once the block's field `key` has this value. `None` if it does not depend on that.
    pub fn belongs_with(&self, key: &str, value: &str) -> Option<bool> {
        self.only.filter(|(own, _)| *own == key).map(|(_, kinds)| kinds.split(' ').any(|kind| kind == value))
    }

    const fn only(self, key: &'static str, kinds: &'static str) -> Field {
        Field { only: Some((key, kinds)), ..self }
    }

    const fn usual(self) -> Field {
        Field { is_usual: true, ..self }
    }

    const fn outdated(self) -> Field {
        Field { is_outdated: true, ..self }
    }

    const fn code(self) -> Field {
        Field { is_code: true, ..self }
    }

    const fn such_as(self, known: &'static str) -> Field {
        Field { known, ..self }
    }
}

impl Shape {
    /// The fields that can stand directly under a line of this shape.
    pub fn fields(self) -> Fields {
        match self {
            Shape::Block(fields) | Shape::Named(fields) | Shape::Declaration(fields) => fields,
            Shape::Tool => TOOL,
            Shape::Run => RUN,
            _ => &[],
        }
    }

    pub fn field(self, key: &str) -> Option<&'static Field> {
        self.fields().iter().find(|field| field.matches(key))
    }

    /// Which statements can stand directly under a line of this shape.
    pub fn place(self) -> Option<Place> {
        match self {
            Shape::Logic(place) => Some(place),
            Shape::Instructions => Some(Place::System),
            Shape::Tool => Some(Place::Tool),
            _ => None,
        }
    }

    /// The shape of a line directly under one of this shape.
    pub fn below(self, line: Node) -> Shape {
        match (line.kind(), self) {
            (Kind::Entry, _) => self.entry(Entry::cast(line).map_or("", Entry::key_text), Some(line)),
            (Kind::If | Kind::Branch, _) => self.place().map_or(Shape::Any, Shape::Logic),
            (Kind::Run, _) => Shape::Run,
            (Kind::AskFor, _) => Shape::Block(ASK),
            (Kind::Item, Shape::Items(fields)) => Shape::Block(fields),
            _ => Shape::Any,
        }
    }

    /// The same for an entry, which the script may lack.
    pub fn entry(self, key: &str, line: Option<Node>) -> Shape {
        match (self, self.field(key).map(|field| field.shape), Keyword::named(key)) {
            (Shape::Declarations(fields), ..) => Shape::Declaration(fields),
            (_, Some(Shape::Subagent), Some(keyword)) => Shape::Block(subagent_fields(
                keyword,
                line.is_some_and(|line| line.field("schema").is_some()),
            )),
            (_, shape, _) => shape.unwrap_or(Shape::Any),
        }
    }
}

const fn optional(key: &'static str, shape: Shape, about: &'static str) -> Field {
    Field {
        key,
        shape,
        about,
        is_required: false,
        is_usual: false,
        is_outdated: false,
        is_code: false,
        known: "",
        only: None,
    }
}

const fn required(key: &'static str, shape: Shape, about: &'static str) -> Field {
    Field { is_required: true, ..optional(key, shape, about).usual() }
}

const LABEL: Field = optional("label", Shape::Text, "The name that people see.");
const DESCRIPTION: Field =
    optional("description", Shape::Text, "What this is for. The model reads it.").usual();
const IS_REQUIRED: Field = optional("is_required", Shape::Flag, "Whether a value must be given.");

/// The parameters that a structured type takes.
pub(crate) fn type_parameters(name: &str) -> Fields {
    channels::TYPE_PARAMETERS.iter().find(|(named, _)| *named == name).map_or(&[], |(_, fields)| fields)
}
