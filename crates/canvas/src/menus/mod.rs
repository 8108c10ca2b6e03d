//! What a button offers. A menu is only a topic; its choices are worked out from the text when it opens.

mod additions;
mod blocks;
mod conditions;
mod references;
mod statements;
mod values;

pub(crate) use additions::missing_fields;
pub(crate) use statements::{bound_inputs, branch, unstored_result};
pub use values::empty_default;
pub(crate) use values::{by_model, is_left_to_model};

use crate::flow::is_block;
use crate::{Link, Look, Operation, Path, Slot, Spot, Syntax};
use tableread_ide::Want;
use tableread_language::Analysis;
use tableread_language::schema::Verb;

/// What happens when a button is pressed: the operations as one step, and then perhaps something else.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Deed {
    pub operations: Vec<Operation>,
    pub next: Option<Next>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Next {
    Menu(Menu),
    /// Goes to a block, which the script may lack.
    Show(Path),
    /// Makes a block the page.
    Open(Path),
    /// Goes to a place in the text.
    Jump(tableread_syntax::Span),
    Look(Path, Look, bool),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub label: String,
    pub about: String,
    pub deed: Deed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Menu(pub(crate) Topic);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Topic {
    Block(Path),
    Delete(Path),
    Uses(Path),
    Rename(Path),
    /// Whatever fits there. Statements go under the line that is given, if one is.
    Add(Spot, String),
    Statement(Spot, String, Verb),
    /// The variable of a new test, with the word that opens its line.
    Test(Spot, &'static str),
    /// The name of a new entry with this key.
    Name(Path, &'static str),
    /// The subagent that gets a new action.
    Owner,
    /// What a new reasoning action names, with the words before that.
    Tool(Path, &'static str, Want),
    Capture(Path),
    /// The variable for an output.
    Store(Path, String),
    Setting(Path),
    Type(Path),
    Modifier(Path),
    Value(Slot),
    Reference(Slot, Want),
    Condition(Slot),
    /// The variable of a further test, after `and` or `or`.
    Join(Slot, &'static str),
    Subject(Slot),
    Operator(Slot),
    /// What to put on a link of a flow.
    Link(Link),
    /// Where it should lead.
    Lead(Link),
    /// The action of a new tool block.
    ToolBlock(Link),
    /// The test of a new router.
    RouterBlock(Link),
    /// The test of a router's new route to a block, which is asked for first if it is the empty path.
    Route(Path, Path),
}

impl Menu {
    pub fn add(spot: Spot) -> Menu {
        Menu(Topic::Add(spot, String::new()))
    }

    pub fn block(path: Path) -> Menu {
        Menu(Topic::Block(path))
    }

    /// Lists what refers to a block before it goes.
    pub fn delete(path: Path) -> Menu {
        Menu(Topic::Delete(path))
    }

    /// The same if anything does, and otherwise deletes it at once.
    pub fn deletion(analysis: &Analysis, path: &Path) -> Deed {
        if is_block(analysis, path)
            && Lister::readers(analysis, path).is_empty()
            && let Some(removal) = Lister::removal(analysis, path)
        {
            removal
        } else if blocks::is_used(&path.find(analysis)) {
            Menu::delete(path.clone()).into()
        } else {
            Operation::Remove(path.clone()).into()
        }
    }

    /// Asks for the name of a new top-level block.
    pub fn name(key: &'static str) -> Menu {
        Menu(Topic::Name(Path::default(), key))
    }

    pub fn uses(path: Path) -> Menu {
        Menu(Topic::Uses(path))
    }

    pub fn rename(path: Path) -> Menu {
        Menu(Topic::Rename(path))
    }

    /// The question that the menu answers.
    pub fn title(&self) -> String {
        match &self.0 {
            Topic::Block(_) => "Do what with this block?",
            Topic::Delete(path) => return format!("Delete {}?", path.name()),
            Topic::Uses(path) => return format!("References to {}", path.name()),
            Topic::Rename(path) => return format!("New name for {}", path.name()),
            Topic::Add(_, head) if !head.is_empty() => "Then do what?",
            Topic::Add(..) | Topic::Link(_) => "Add what?",
            Topic::Lead(_) => "To which block?",
            Topic::Route(_, to) if to.steps().is_empty() => "To which block?",
            Topic::Route(..) | Topic::RouterBlock(_) => "Pick what to test",
            Topic::ToolBlock(_) => "Pick an action, or name a new one",
            Topic::Statement(.., Verb::Transition)
            | Topic::Tool(.., Want::Destination)
            | Topic::Reference(_, Want::Destination) => "Pick a subagent, or name a new one",
            Topic::Statement(.., Verb::Run)
            | Topic::Tool(.., Want::Action)
            | Topic::Reference(_, Want::Action) => "Pick an action, or name a new one",
            Topic::Name(..) => "Type a name",
            Topic::Owner => "In which subagent?",
            Topic::Setting(_) | Topic::Value(_) => "Pick or type a value",
            Topic::Type(_) | Topic::Modifier(_) | Topic::Condition(_) | Topic::Operator(_) => "Pick one",
            _ => "Pick a variable, or name a new one",
        }
        .to_owned()
    }

    /// Those that match what is typed, and then those that are made from it.
    pub fn choices(&self, analysis: &Analysis, typed: &str) -> Vec<Choice> {
        let mut list = Lister { analysis, typed: typed.trim(), choices: Vec::new() };
        match &self.0 {
            Topic::Block(path) => list.block(path),
            Topic::Delete(path) => list.deletion(path),
            Topic::Uses(path) => list.uses(path),
            Topic::Rename(path) => list.renaming(path),
            Topic::Add(spot, head) => list.additions(spot, head),
            Topic::Statement(spot, head, verb) => list.statement(spot, head, *verb),
            Topic::Test(spot, word) => list.first_test(spot, word),
            Topic::Name(parent, key) => list.naming(parent, key),
            Topic::Owner => list.owners(),
            Topic::Tool(parent, lead, want) => list.tool(parent, lead, *want),
            Topic::Capture(path) => list.capture(path),
            Topic::Store(path, output) => list.store(path, output),
            Topic::Setting(path) => list.setting(path),
            Topic::Type(path) => list.types(path),
            Topic::Modifier(path) => list.modifiers(path),
            Topic::Value(slot) => list.values(slot),
            Topic::Reference(slot, want) => {
                list.references(&slot.path.find(analysis), *want, None, &|to| write(slot, to.reference()))
            }
            Topic::Condition(slot) => list.condition(slot),
            Topic::Join(slot, word) => list.further_test(slot, word),
            Topic::Subject(slot) => list.subjects(slot),
            Topic::Operator(slot) => list.operators(slot),
            Topic::Link(link) => list.link(link),
            Topic::Lead(link) => list.lead(link),
            Topic::ToolBlock(link) => list.tool_block(link),
            Topic::RouterBlock(link) => list.router_block(link),
            Topic::Route(router, target) => list.route(router, target),
        }
        // An exact match must be the one that Enter takes.
        if let Some(exact) =
            list.choices.iter().position(|choice| folded(&choice.label) == folded(typed.trim()))
        {
            list.choices[..=exact].rotate_right(1);
        }
        list.choices
    }
}

pub(crate) struct Lister<'a> {
    pub analysis: &'a Analysis,
    typed: &'a str,
    choices: Vec<Choice>,
}

impl Lister<'_> {
    /// Adds a choice if it matches what is typed.
    pub fn offer(&mut self, label: &str, about: &str, deed: Deed) {
        if self.matches(label) {
            self.add(label, about, deed);
        }
    }

    pub fn matches(&self, label: &str) -> bool {
        folded(label).contains(&folded(self.typed))
    }

    pub fn add(&mut self, label: &str, about: &str, deed: Deed) {
        self.choices.push(Choice {
            label: label.to_owned(),
            about: tableread_syntax::shortened(about, 140),
            deed,
        });
    }
}

fn folded(text: &str) -> String {
    text.to_ascii_lowercase().replace('_', " ")
}

/// Puts an expression in a slot.
fn write(slot: &Slot, code: impl Into<String>) -> Deed {
    Operation::Write(slot.as_syntax(Syntax::Code), code.into()).into()
}

impl From<Operation> for Deed {
    fn from(operation: Operation) -> Deed {
        Deed { operations: vec![operation], next: None }
    }
}

impl From<Next> for Deed {
    fn from(next: Next) -> Deed {
        Deed { operations: Vec::new(), next: Some(next) }
    }
}

impl From<Menu> for Deed {
    fn from(menu: Menu) -> Deed {
        Next::Menu(menu).into()
    }
}

impl From<Topic> for Deed {
    fn from(topic: Topic) -> Deed {
        Menu(topic).into()
    }
}
