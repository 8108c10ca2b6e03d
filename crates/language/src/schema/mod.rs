//! The blocks and fields of the dialect, as data.

mod agent;
mod channels;
mod subagents;

pub use agent::ROOT;
pub(crate) use agent::VARIABLE;
pub(crate) use subagents::{ACTION, ASK, RUN, TOOL, subagent_fields};

/// The fields of one kind of block.
pub type Fields = &'static [Field];

#[derive(Clone, Copy)]
pub struct Field {
    /// One that ends in `*` stands for every key that starts so.
    pub key: &'static str,
    pub shape: Shape,
    pub is_required: bool,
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
    /// A type's name, with its parameters under it.
    Type,
    /// Text, or `|` lines and `if`.
    Instructions,
    /// Lowered to a part of the program of its own, rather than to a setting.
    Code,
}

impl Field {
    pub fn matches(&self, key: &str) -> bool {
        self.key == key || self.key.strip_suffix('*').is_some_and(|prefix| key.starts_with(prefix))
    }
}

const fn optional(key: &'static str, shape: Shape) -> Field {
    Field { key, shape, is_required: false }
}

const fn required(key: &'static str, shape: Shape) -> Field {
    Field { key, shape, is_required: true }
}

const LABEL: Field = optional("label", Shape::Text);
const DESCRIPTION: Field = optional("description", Shape::Text);
const IS_REQUIRED: Field = optional("is_required", Shape::Flag);

/// The parameters that a structured type takes.
pub(crate) fn type_parameters(name: &str) -> Fields {
    channels::TYPE_PARAMETERS.iter().find(|(named, _)| *named == name).map_or(&[], |(_, fields)| fields)
}
