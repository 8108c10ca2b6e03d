//! What the script declares, and the references that found nothing.

use super::Lowerer;
use super::snippet::declare_all;
use crate::program::{ActionId, Declaration, Keyword, Modifier, SubagentId, Tool, VariableId};
use crate::{Code, Diagnostic};
use rustc_hash::{FxHashMap, FxHashSet};
use tableread_syntax::ast::{Entry, Reference};
use tableread_syntax::{Edit, Fix, Kind, Node, Span};

#[derive(Default)]
pub(super) struct Names<'a> {
    pub variables: FxHashMap<&'a str, VariableId>,
    /// By id.
    variable_keys: Vec<Span>,
    is_used: Vec<bool>,
    pub subagents: FxHashMap<(Keyword, &'a str), SubagentId>,
    /// The block of each subagent, by id.
    pub blocks: Vec<Entry<'a>>,
    /// Top-level actions have no subagent.
    pub actions: FxHashMap<(Option<SubagentId>, &'a str), ActionId>,
    /// The keys of each subagent's reasoning actions.
    pub tools: FxHashMap<(SubagentId, &'a str), Span>,
    /// The `topic` in each `@topic.name`, by the subagent that it names.
    pub topic_references: FxHashMap<SubagentId, Vec<Span>>,
    /// The tools that directives of the workflow at hand have asked for.
    pub generated_tools: Vec<Tool>,
    /// Lines that are not lowered, but whose references must still resolve.
    pub left_out: Vec<Node<'a>>,
    /// The `config` block of a script with no `variables` block, in which Salesforce lets undeclared ones pass.
    pub lenient_config: Option<Entry<'a>>,
    pub knowledge: Option<Entry<'a>>,
    pub skills: Option<Entry<'a>>,
    pub connections: Vec<Entry<'a>>,
    pub unresolved: Vec<Unresolved<'a>>,
    unresolved_index: FxHashMap<(u32, &'a str, &'a str), usize>,
    /// The keys and names in text that could not be placed. They may be declarations.
    strays: FxHashSet<&'a str>,
}

/// A name that is not declared, with every reference to it.
pub(super) struct Unresolved<'a> {
    pub namespace: &'a str,
    pub name: &'a str,
    diagnostic: Diagnostic,
    meant: Option<String>,
    pub uses: Vec<Span>,
}

impl<'a> Names<'a> {
    pub fn note_strays(&mut self, node: Node<'a>) {
        node.walk(&mut |part| match part.kind() {
            Kind::Key | Kind::Name | Kind::Word => {
                self.strays.insert(part.unquoted());
            }
            Kind::Error => {
                self.strays.extend(part.text().lines().flat_map(|line| line.trim().split([' ', ':']).take(2)))
            }
            _ => {}
        });
    }
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn declare_variables(&mut self, block: Entry<'a>) {
        for (index, entry) in block.node.entries().enumerate() {
            self.names.variables.insert(entry.key_text(), VariableId(index));
            self.names.variable_keys.push(entry.key.span());
            self.names.is_used.push(false);
        }
    }

    pub(super) fn variable(&mut self, name: &str) -> Option<VariableId> {
        let variable = *self.names.variables.get(name)?;
        self.names.is_used[variable.0] = true;
        Some(variable)
    }

    pub(super) fn named_variable(&mut self, name: Node) -> Option<VariableId> {
        let variable = self.variable(name.unquoted())?;
        if let Some(&key) = self.names.variable_keys.get(variable.0) {
            self.resolved(name, key);
        }
        Some(variable)
    }

    pub(super) fn implied_variable(&mut self, reference: Reference<'a>) -> Option<VariableId> {
        let (name, span) = (reference.name.text(), reference.node.span());
        let config = self.names.lenient_config?;
        let id = VariableId(self.program.variables.len());
        let fix = if id.0 == 0 { declare_all(self.root, config) } else { None };
        let message = format!(
            "There is no variable `{name}`. Salesforce lets this pass only because the script has no `variables` block."
        );
        self.report.warn(Code::UndefinedReference, span, message).fix(fix);
        let (name_span, modifier) = (reference.name.span(), Some(Modifier::Mutable));
        self.program.variables.push(Declaration {
            name_span,
            modifier,
            ..Declaration::new(self.str(name), None, span)
        });
        self.names.variables.insert(name, id);
        self.names.is_used.push(true);
        Some(id)
    }

    /// Gives each subagent its id, and returns them in that order. Of two alike, the later counts.
    pub(super) fn declare_subagents(
        &mut self,
        blocks: impl Iterator<Item = (Keyword, Entry<'a>)>,
    ) -> Vec<(Keyword, Entry<'a>)> {
        let mut declared: Vec<(Keyword, Entry<'a>)> = Vec::new();
        for (keyword, entry) in blocks {
            let next = SubagentId(declared.len());
            let id =
                *self.names.subagents.entry((keyword, entry.name().map_or("", Node::text))).or_insert(next);
            match declared.get_mut(id.0) {
                Some(earlier) => *earlier = (keyword, entry),
                None => declared.push((keyword, entry)),
            }
            if matches!(keyword, Keyword::StartAgent | Keyword::Orchestrator)
                && *self.program.start.get_or_insert(id) != id
            {
                let message = format!("An agent has only one `{}`.", keyword.name());
                let diagnostic = self.report.add(Code::SingularCollection, entry.title(), message);
                diagnostic.hint("Make this one a `subagent`.").fix(Fix::write(entry.key.span(), "subagent"));
            }
        }
        self.names.blocks = declared.iter().map(|(_, entry)| *entry).collect();
        declared
    }

    /// Notes a reference to a name that `candidates` lack. `table` tells apart the scopes of a namespace.
    pub(super) fn unresolved(
        &mut self,
        reference: Reference<'a>,
        table: u32,
        describe: impl FnOnce(&mut Self) -> (Diagnostic, Option<String>),
    ) {
        self.report.count_fault();
        let (namespace, name) = (reference.namespace, reference.name.text());
        let next = self.names.unresolved.len();
        let index = *self.names.unresolved_index.entry((table, namespace, name)).or_insert(next);
        if index == next {
            let (diagnostic, meant) = describe(self);
            self.names.unresolved.push(Unresolved { namespace, name, diagnostic, meant, uses: Vec::new() });
        }
        self.names.unresolved[index].uses.push(reference.node.span());
    }

    /// One error for each missing name, however often it is used.
    pub(super) fn report_unresolved(&mut self) {
        for Unresolved { name, mut diagnostic, meant, mut uses, .. } in
            std::mem::take(&mut self.names.unresolved)
        {
            // A declaration that could not be read may be misspelled too.
            let strays = self.names.strays.iter().copied();
            if self.names.strays.contains(name) || self.report.closest(name, strays).is_some() {
                continue;
            }
            uses.sort_by_cached_key(|span| span.rank());
            uses.dedup();
            if uses.len() > 1 {
                diagnostic.hint(&format!("It is used {} times.", uses.len()));
            }
            if let Some(meant) = meant {
                let edits = uses.iter().map(|&span| Edit::new(span, meant.as_str())).collect();
                diagnostic
                    .hint(&format!("Did you mean `{meant}`?"))
                    .fix(Fix::new(format!("Write `{meant}`"), edits));
            }
            self.report.push(diagnostic);
        }
    }

    /// A use may hide in a line with an error, so nothing is called unused until the errors are mended.
    pub(super) fn report_unused(&mut self) {
        if self.report.faults() > 0 || !self.names.strays.is_empty() {
            return;
        }
        for (variable, is_used) in self.program.variables.iter().zip(&self.names.is_used) {
            // The platform itself reads linked variables, for instance to route a conversation.
            if !is_used && !variable.is_linked() {
                self.report.add(
                    Code::UnusedVariable,
                    variable.name_span,
                    ["`", &variable.name, "` is never used."].concat(),
                );
            }
        }
    }

    pub(super) fn report_topics(&mut self) {
        for (index, topic) in
            self.program.subagents.iter().enumerate().filter(|(_, topic)| topic.keyword == Keyword::Topic)
        {
            // A misspelt `topic` has an error of its own.
            if !self.program.text(topic.title).starts_with("topic") {
                continue;
            }
            let keyword = Span { start: topic.title.start, end: topic.title.start + "topic".len() as u32 };
            let references = self.names.topic_references.remove(&SubagentId(index)).unwrap_or_default();
            let edits = [keyword].into_iter().chain(references).map(|span| Edit::new(span, "subagent"));
            // Renaming would bring a topic that this one replaces back to life.
            let can_rename = !self.report.has_replaced()
                && !self.names.subagents.contains_key(&(Keyword::Subagent, &topic.name));
            let diagnostic =
                self.report.add(Code::DeprecatedField, keyword, "`topic` is the old word for `subagent`.");
            diagnostic.fix(
                can_rename.then(|| Fix::new("Write `subagent`, here and in references", edits.collect())),
            );
        }
    }
}
