//! What surrounds a line: its shape, its subagent, and the action whose inputs and outputs it can name.

use crate::outline::lines_under;
use tableread_language::Analysis;
use tableread_language::program::{Action, Declaration, Subagent};
use tableread_language::schema::{Field, Place, Shape, Verb};
use tableread_syntax::ast::{Entry, Reference};
use tableread_syntax::{Kind, Node, Span, indentation, line_span};

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub analysis: &'a Analysis,
    /// `None` for an entry that the script lacks.
    pub line: Option<Node<'a>>,
    pub shape: Shape,
    /// The line's field, if it is an entry that the schema has.
    pub field: Option<&'static Field>,
    /// That of the nearest logic.
    pub place: Place,
    pub in_branch: bool,
    /// The top-level block.
    pub top: Option<Entry<'a>>,
    /// The innermost block with a name, such as an inline subagent.
    named: Option<Entry<'a>>,
    /// What the nearest `run` or reasoning action names, and the same for the one around that.
    calls: [Option<Reference<'a>>; 2],
}

impl<'a> Scope<'a> {
    pub fn root(analysis: &'a Analysis) -> Self {
        Scope {
            analysis,
            line: Some(analysis.root()),
            shape: Shape::Block(analysis.program.dialect.root()),
            field: None,
            place: Place::Setting,
            in_branch: false,
            top: None,
            named: None,
            calls: [None; 2],
        }
    }

    /// The scope of the line under which the caret's own line stands.
    ///
    /// It goes by indentation, because that line may be blank or half typed.
    pub(crate) fn above(analysis: &'a Analysis, caret: u32) -> Self {
        let (source, caret) = (analysis.source().as_str(), Span { start: caret, end: caret });
        let width = |span| indentation(source, span).replace('\t', "   ").chars().count();
        let (start, depth) = (line_span(source, caret).start, width(caret));
        let mut scope = Scope::root(analysis);
        loop {
            let earlier =
                scope.line.into_iter().flat_map(lines_under).take_while(|line| line.span().start < start);
            match earlier.last().filter(|line| width(line.span()) < depth) {
                Some(line) => scope = scope.enter(line),
                None => return scope,
            }
        }
    }

    /// The scope of a line directly under this one.
    pub fn enter(self, line: Node<'a>) -> Self {
        let entry = Entry::cast(line);
        let mut inner = self.descend(self.shape.below(line), entry.map(Entry::key_text));
        inner.line = Some(line);
        inner.in_branch |= line.kind() == Kind::Branch;
        inner.top = self.top.or(entry);
        inner.named = entry.filter(|_| matches!(inner.shape, Shape::Named(_))).or(self.named);
        let called = match inner.shape {
            Shape::Tool => entry.and_then(Entry::inline_value),
            Shape::Run => line.first_child(),
            _ => return inner,
        };
        Scope { calls: [called.and_then(Reference::cast), self.calls[0]], ..inner }
    }

    /// The scope that an entry with this key would have.
    pub fn enter_absent(self, key: &str) -> Self {
        self.descend(self.shape.entry(key, None), Some(key))
    }

    fn descend(self, shape: Shape, key: Option<&str>) -> Self {
        let (field, place) = (key.and_then(|key| self.shape.field(key)), shape.place().unwrap_or(self.place));
        Scope { line: None, shape, field, place, ..self }
    }

    /// The fields that this block can have, given its kind.
    pub fn fields(self) -> impl Iterator<Item = &'static Field> {
        let (fields, block) = (self.shape.fields(), self.line.unwrap_or(self.analysis.root()));
        fields.iter().filter(move |field| field.belongs(block, fields) == Some(true))
    }

    /// The statements that can stand here.
    pub fn verbs(self, place: Place, in_branch: bool) -> impl Iterator<Item = Verb> {
        let is_only_text = self.analysis.program.is_flow() && place == Place::Instructions;
        if is_only_text { Place::System } else { place }.verbs(in_branch)
    }

    pub fn entry(self) -> Option<Entry<'a>> {
        Entry::cast(self.line?)
    }

    /// Whether the script chose the name of this line, and others may refer to it.
    pub fn is_declaration(self) -> bool {
        matches!(self.shape, Shape::Declaration(_)) || self.field.is_some_and(Field::is_collection)
    }

    pub fn subagent(self) -> Option<&'a Subagent> {
        let (subagents, span) = (&self.analysis.program.subagents, self.named.or(self.top)?.node.span());
        subagents.iter().find(|subagent| subagent.span == span)
    }

    /// The definitions that can be run here.
    pub fn actions(self) -> impl Iterator<Item = &'a Action> {
        let all = &self.analysis.program.actions;
        let shared = self.analysis.root().field("actions").map(|block| block.node.span());
        let inherited =
            all.iter().take_while(move |action| shared.is_some_and(|block| block.contains(action.span)));
        self.subagent().map_or(&[][..], |subagent| &all[subagent.actions.clone()]).iter().chain(inherited)
    }

    /// What the nearest `run` or reasoning action names.
    pub fn call(self) -> Option<Reference<'a>> {
        self.calls[0]
    }

    pub fn action(self) -> Option<&'a Action> {
        self.definition(self.calls[0]?)
    }

    /// What `@outputs` has here. The inputs of a `run` are bound before it has any.
    pub fn outputs(self) -> &'a [Declaration] {
        let is_early = self
            .line
            .is_some_and(|line| matches!(line.kind(), Kind::With | Kind::Binding | Kind::AvailableWhen));
        let action = self.calls[usize::from(is_early)].and_then(|call| self.definition(call));
        // In a flow, only Python declares what it returns.
        action
            .filter(|action| !self.analysis.program.is_flow() || action.code().is_some())
            .map_or(&[], Action::outputs)
    }

    fn definition(self, call: Reference) -> Option<&'a Action> {
        self.actions().find(|action| call.namespace == "actions" && action.name == call.name.text())
    }

    /// The variable that `@variables.name` or a `with` under `setVariables` names.
    pub fn variable(self, name: &str) -> Option<&'a Declaration> {
        self.analysis.program.variables.iter().find(|variable| variable.name == name)
    }

    /// What a `with` can name here.
    pub fn inputs(self) -> Vec<&'a Declaration> {
        match self.call() {
            Some(call) if call.namespace == "utils" && call.name.text() == "setVariables" => {
                self.analysis.program.variables.iter().filter(|variable| !variable.is_linked()).collect()
            }
            _ => self.action().iter().flat_map(|action| action.inputs()).collect(),
        }
    }
}
