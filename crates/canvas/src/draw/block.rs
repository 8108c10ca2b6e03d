//! What a page is made of. None of it holds an offset, so typing in one block leaves the others equal.

use crate::{Deed, Menu, Path, Site, Slot};
use std::rc::Rc;
use tableread_language::Severity;

#[derive(Debug, Default, PartialEq)]
pub struct Block {
    pub path: Path,
    /// Tells it from its siblings, and survives a rename.
    pub key: String,
    pub form: Form,
    pub tone: Tone,
    /// A heading, a label or a verb.
    pub title: String,
    pub about: String,
    pub controls: Vec<Control>,
    pub children: Vec<Rc<Block>>,
    /// Moves, copies and deletes it.
    pub menu: Option<Menu>,
    /// `None` if it does not collapse.
    pub is_open: Option<bool>,
    pub problems: Vec<Problem>,
    pub is_selected: bool,
    /// Whether the shown turn went through it.
    pub is_taken: bool,
    /// Whether tests reach it, and whatever is collapsed inside it. `None` where coverage does not apply.
    pub is_covered: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Form {
    Page,
    Section,
    /// A label with its value.
    Setting,
    /// A statement, an action or a variable. It can be dragged.
    #[default]
    Card,
    /// An `else if` or an `else`.
    Branch,
    Prose,
    /// Script, for what has no other form.
    Script,
    Buttons,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tone {
    #[default]
    Data,
    /// Happens for certain.
    Logic,
    /// Is up to the model.
    Model,
}

#[derive(Debug, PartialEq)]
pub struct Control {
    /// What it is for, as a screen reader says it.
    pub label: String,
    pub value: String,
    pub kind: ControlKind,
    /// The pieces of script in it that are wrong.
    pub flaws: Vec<String>,
    /// Whether it is the one to fill in first in a new block.
    pub leads: bool,
}

#[derive(Debug, PartialEq)]
pub enum ControlKind {
    Words,
    /// With a hint for when it is empty.
    Field(Slot, &'static str),
    Button(Deed, Face),
    Switch(Deed, bool),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Face {
    /// Its value is a reference.
    Chip,
    Word,
    /// Its value says that nothing is chosen.
    Blank,
    Add,
    /// Only an arrow, beside a field.
    More,
}

#[derive(Debug, PartialEq)]
pub struct Problem {
    pub severity: Severity,
    pub message: String,
    pub fix: Option<(String, Deed)>,
}

impl Block {
    pub(super) fn new(site: &Site, form: Form, tone: Tone, title: impl Into<String>) -> Block {
        Block { path: site.path.clone(), form, tone, title: title.into(), ..Block::default() }
    }

    pub(super) fn with(self, controls: Vec<Control>) -> Block {
        Block { controls, ..self }
    }

    /// Calls `visit` on this block and on each one inside it.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Block)) {
        visit(self);
        self.children.iter().for_each(|child| child.walk(visit));
    }
}

impl Control {
    pub(super) fn new(label: &str, value: impl Into<String>, kind: ControlKind) -> Control {
        Control { label: label.to_owned(), value: value.into(), kind, flaws: Vec::new(), leads: false }
    }

    pub(super) fn words(words: &str) -> Control {
        Control::new("", words, ControlKind::Words)
    }

    pub(super) fn picker(label: &str, value: impl Into<String>, face: Face, menu: Menu) -> Control {
        Control::new(label, value, ControlKind::Button(menu.into(), face))
    }

    pub(super) fn leading(self) -> Control {
        Control { leads: true, ..self }
    }
}
