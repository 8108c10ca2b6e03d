//! Declared names: where they are declared, where they are used, and renaming them.

use crate::Scope;
use crate::outline::lines_at;
use tableread_language::program::Keyword;
use tableread_language::{Analysis, edits, is_storable_name};
use tableread_syntax::ast::Entry;
use tableread_syntax::{Edit, Node, Span, is_name, quote};

#[derive(Clone, Copy)]
pub struct Symbol<'a> {
    pub entry: Entry<'a>,
    /// The line or file under which it is declared.
    owner: Node<'a>,
    scope: Scope<'a>,
}

impl<'a> Symbol<'a> {
    /// The symbol that is declared or named at `offset`.
    pub fn at(analysis: &'a Analysis, offset: u32) -> Option<Self> {
        let reference_start = |name: Span| {
            let namespace = analysis.source()[..name.start as usize].strip_suffix('.')?;
            Some(namespace.trim_end_matches(is_word).strip_suffix('@')?.len() as u32)
        };
        let mut uses = analysis.program.uses.iter();
        let named = uses.find(|one| {
            offset <= one.name.end && reference_start(one.name).unwrap_or(one.name.start) <= offset
        });
        let offset = named.map_or(offset, |one| one.declaration.start);
        let (mut scope, mut owner) = (Scope::root(analysis), analysis.root());
        for line in lines_at(analysis, offset) {
            (owner, scope) = (scope.line?, scope.enter(line));
        }
        let entry = scope.entry().filter(|entry| entry.own_name().span().touches(offset))?;
        (named.is_some() || scope.is_declaration()).then_some(Symbol { entry, owner, scope })
    }

    pub fn name(self) -> Node<'a> {
        self.entry.own_name()
    }

    /// Each use of the name, in order. Comments and prose that spell out a reference count too.
    pub fn uses(self) -> Vec<Span> {
        let (uses, declaration) = (&self.scope.analysis.program.uses, self.name().span());
        let mut found = self.mentions();
        for other in uses.iter().filter(|one| one.declaration != declaration) {
            if let Ok(index) = found.binary_search(&other.name) {
                found.remove(index);
            }
        }
        found.extend(uses.iter().filter(|one| one.declaration == declaration).map(|one| one.name));
        found.sort_by_cached_key(|span| span.rank());
        found.dedup();
        found
    }

    /// Wherever the text has `@namespace.name`, within the part of the script that can see the name.
    fn mentions(self) -> Vec<Span> {
        let (name, key, root) = (self.name().unquoted(), self.entry.key_text(), self.scope.analysis.root());
        let owner = Entry::cast(self.owner).map_or("", Entry::key_text);
        let top = self.scope.top.map_or(root, |top| top.node);
        let tool = || top.field("reasoning")?.node.field("actions")?.node.field(name);
        let namespaces = match owner {
            "" if matches!(key, "start_agent" | "subagent" | "topic") => {
                vec!["start_agent", "subagent", "topic"]
            }
            "" => vec![key],
            // Several actions may have an input or an output of this name.
            "inputs" | "outputs" => return Vec::new(),
            // Prose that names both a reasoning action and a definition means the former.
            "actions" if tool().is_some_and(|tool| tool.key.span() != self.name().span()) => {
                return Vec::new();
            }
            owner => vec![owner],
        };
        let is_global = owner.is_empty() || top.span() == self.owner.span();
        let within = if is_global { Span::new(0, root.source().len()) } else { top.span() };
        let text = &root.source()[within.range()];
        let spelled = text.match_indices('@').filter_map(|(at, _)| {
            let after = namespaces.iter().find_map(|namespace| text[at + 1..].strip_prefix(namespace))?;
            let rest =
                after.strip_prefix('.')?.strip_prefix(name).filter(|rest| !rest.starts_with(is_word))?;
            let end = within.end as usize - rest.len();
            Some(Span::new(end - name.len(), end))
        });
        spelled.collect()
    }

    /// The edits that give the symbol and all its uses another name, or why it cannot have that one.
    pub fn rename(self, name: &str) -> Result<Vec<Edit>, String> {
        if !self.scope.is_declaration() {
            return Err("This name belongs to the language, so it cannot change.".into());
        }
        let (source, uses) = (self.owner.source(), self.uses());
        let is_member = |span: &Span| source[..span.start as usize].trim_end().ends_with('.');
        // Salesforce names a prompt template's inputs `Input:name`.
        let is_free_form =
            Entry::cast(self.owner).is_some_and(|owner| matches!(owner.key_text(), "inputs" | "outputs"));
        let fits = match is_free_form {
            true => is_name(name) || !name.is_empty() && !uses.iter().any(is_member),
            false => is_storable_name(name),
        };
        if !fits {
            return Err("A name starts with a letter, and has only the letters A to Z, digits and single underscores.".into());
        }
        let kind = |entry: Entry<'a>| {
            entry.name().map(|_| Keyword::named(entry.key_text()).map_or(entry.key_text(), |_| "subagent"))
        };
        let is_twin = |other: Entry<'a>| kind(other) == kind(self.entry) && other.own_name().string() == name;
        if self.name().string() != name && self.owner.entries().any(is_twin) {
            return Err(format!("The name `{name}` is taken."));
        }
        let written = |span: Span| match source[span.range()].starts_with('"') {
            true => quote(name),
            false if is_member(&span) || self.entry.name().is_some() => name.to_owned(),
            false => edits::key(name),
        };
        Ok([self.name().span()].into_iter().chain(uses).map(|span| Edit::new(span, written(span))).collect())
    }
}

pub(crate) fn is_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// Words as people type them, joined into a name.
pub fn as_name(words: &str) -> String {
    words.split_whitespace().collect::<Vec<_>>().join("_")
}
