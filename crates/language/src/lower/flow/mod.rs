//! Flows. Each node becomes a subagent, and what it hands on becomes variables, so that the same machine runs it.

mod actions;
mod agents;
mod ports;
mod references;
mod steps;

pub(super) use references::NAMESPACES;

use super::{Lowerer, Scope};
use crate::Code;
use crate::program::{Keyword, Settings, Subagent, SubagentId, SubagentKind, VariableId};
use crate::schema::{FLOW, Field, Fields, PARAMETER};
use rustc_hash::FxHashMap;
use tableread_syntax::Span;
use tableread_syntax::ast::Entry;

/// The entries of a block, each with its field.
#[derive(Clone, Default)]
pub(super) struct Entries<'a>(Vec<(&'static Field, Entry<'a>)>);

impl<'a> Entries<'a> {
    fn all(&self, key: &'static str) -> impl Iterator<Item = Entry<'a>> {
        self.0.iter().filter(move |(field, _)| field.key == key).map(|(_, entry)| *entry)
    }

    fn get(&self, key: &'static str) -> Option<Entry<'a>> {
        self.all(key).last()
    }

    /// One that stands under `reasoning` in an agent.
    fn of_reasoning(&self, key: &'static str) -> Option<Entry<'a>> {
        self.get("reasoning")?.node.field(key)
    }
}

/// What the lowering of a flow keeps beside the program.
#[derive(Default)]
pub(super) struct Flow<'a> {
    /// By node.
    entries: Vec<Entries<'a>>,
    /// The `.input` of each node whose input is read.
    inputs: FxHashMap<SubagentId, VariableId>,
    /// What the latest node put out, if any input is read.
    latest: Option<VariableId>,
    /// The request's headers that are read, by their names in lower case.
    headers: Vec<(String, VariableId)>,
    task_state: VariableId,
    /// How many calls of `uuid` have been lowered.
    pub uuids: usize,
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn flow(&mut self) {
        let blocks = Entries(self.fields(self.root, FLOW));
        if let Some(variables) = blocks.get("variables") {
            self.declare_variables(variables);
        }
        for &(field, entry) in &blocks.0 {
            if let Some(keyword) = self.program.dialect.keyword(field.key) {
                self.declare_node(keyword, entry, field.shape.fields(), None);
            }
        }
        if let Some(variables) = blocks.get("variables") {
            self.program.variables = self.declarations(variables, PARAMETER);
        }
        if let Some(actions) = blocks.get("actions") {
            self.actions(actions);
        }
        self.declare_ports();
        self.program.settings = self.settings_of(&blocks);
        (0..self.program.subagents.len()).for_each(|index| self.node(SubagentId(index)));
        self.complete_actions();
        self.check_left_out_names();
        if self.program.start.is_none() {
            let message = "A flow needs a `trigger`, where each message enters it.";
            self.report.absent(Code::MissingRequiredField, Span::default(), self.root.span(), message);
        }
    }

    /// Gives a node its id and an empty subagent, and then the agents inside it.
    fn declare_node(
        &mut self,
        keyword: Keyword,
        entry: Entry<'a>,
        fields: Fields,
        owner: Option<SubagentId>,
    ) {
        self.reject_inline_value(entry);
        let id = SubagentId(self.program.subagents.len());
        let is_agent = matches!(keyword, Keyword::Orchestrator | Keyword::Subagent | Keyword::Generator);
        let kind = if is_agent { SubagentKind::Reasoning } else { SubagentKind::Logic };
        let mut node = Subagent::new(keyword, kind, self.subagent_name(keyword, entry), entry);
        node.ports.owner = owner;
        self.program.subagents.push(node);
        self.names.blocks.push(entry);
        if let Some(name) = entry.name().filter(|_| owner.is_none()) {
            self.names.subagents.insert((keyword, name.text()), id);
        }
        if keyword == Keyword::Trigger && *self.program.start.get_or_insert(id) != id {
            self.report.add(Code::TriggerDuplicateKind, entry.title(), "A flow has only one `a2a` trigger.");
        }
        let entries = Entries(self.fields(entry.node, fields));
        self.flow.entries.push(entries.clone());
        for &(field, inner) in entries.0.iter().filter(|(field, _)| field.key == "subagent") {
            self.declare_node(Keyword::Subagent, inner, field.shape.fields(), Some(id));
        }
    }

    fn node(&mut self, id: SubagentId) {
        let entries = self.flow.entries[id.0].clone();
        self.scope = Scope { subagent: Some((id, self.program[id].kind)), ..Scope::default() };
        self.program.subagents[id.0].settings = self.settings_of(&entries);
        let mut before = Vec::from_iter(self.take_input(id));
        let mut after = Vec::from_iter(self.hand_on(id));
        match self.program[id].keyword {
            Keyword::Trigger => {}
            Keyword::Executor => before.extend(self.executor(id, &entries)),
            Keyword::Router => before.extend(self.routes(&entries)),
            Keyword::Echo => before.extend(self.echo(id, &entries)),
            _ => self.agent(id, &entries),
        }
        after.extend(entries.get("on_exit").or(entries.get("on_message")).and_then(|next| self.next(next)));
        let blocks = [before, after].map(|statements| self.block(statements));
        let node = &mut self.program.subagents[id.0];
        [node.before, node.after] = blocks;
        self.scope = Scope::default();
    }

    fn settings_of(&mut self, entries: &Entries<'a>) -> Settings {
        Settings(entries.0.iter().filter_map(|(field, entry)| self.setting(*entry, field)).collect())
    }
}
