//! Matches the lines of a block with the fields that the schema allows there.

use super::Lowerer;
use crate::program::{Setting, Settings};
use crate::schema::{Field, Fields, Shape};
use crate::{Code, edits};
use rustc_hash::{FxHashMap, FxHashSet};
use tableread_syntax::ast::Entry;
use tableread_syntax::{Edit, Fix, Kind, Node, Span};

/// No block has more fields.
const MOST_FIELDS: usize = 26;

impl<'a> Lowerer<'a, '_> {
    /// The lines under `owner`, as settings.
    pub(super) fn settings(&mut self, owner: Node<'a>, fields: Fields) -> Settings {
        let mut settings = Vec::with_capacity(owner.lines().count());
        let replaced = self.each_field(owner, fields, |lowerer, field, entry| {
            settings.extend(lowerer.setting(entry, field))
        });
        settings.retain(|setting| !replaced.contains(&setting.span));
        Settings(settings)
    }

    /// The entries under `owner`, each with its field.
    pub(super) fn fields(&mut self, owner: Node<'a>, fields: Fields) -> Vec<(&'static Field, Entry<'a>)> {
        let mut found = Vec::new();
        let replaced = self.each_field(owner, fields, |_, field, entry| found.push((field, entry)));
        found.retain(|(_, entry)| !replaced.contains(&entry.node.span()));
        found
    }

    /// Returns the entries that do not count, because they have a twin.
    fn each_field(
        &mut self,
        owner: Node<'a>,
        fields: Fields,
        mut visit: impl FnMut(&mut Self, &'static Field, Entry<'a>),
    ) -> FxHashSet<Span> {
        let mut replaced = FxHashSet::default();
        // The latest entry for each field. Keys that come with a name, or that match a `*`, need a map.
        let mut seen = [None; MOST_FIELDS];
        let mut seen_names = FxHashMap::default();
        let mut is_astray = false;
        for line in owner.lines() {
            let Some(entry) = self.entry(line) else { continue };
            let Some(index) = self.field_index(entry, owner, fields, &mut is_astray) else { continue };
            let (field, name) = (&fields[index], entry.name().map(Node::text));
            if field.belongs(owner, fields) == Some(false) {
                let message = format!("A block of this kind has no field `{}`.", field.key);
                self.report.add(Code::UnknownField, entry.key.span(), message);
                self.check_names_in(line);
                continue;
            }
            let mut earlier = seen[index].replace(line);
            if name.is_some() || field.key.ends_with('*') {
                earlier = seen_names.insert((entry.key_text(), name), line);
            }
            if let Some(earlier) = earlier {
                // Among the fields of a block the first counts; at the top level and in collections, the last.
                let is_member = name.is_some() || field.key.ends_with('*');
                let ignored = if is_member || owner.kind() == Kind::Block { earlier } else { line };
                self.report_repeated(entry, ignored.span());
                replaced.insert(ignored.span());
                self.check_names_in(ignored);
            }
            visit(self, field, entry);
        }
        for (field, seen) in fields.iter().zip(seen) {
            if field.is_required && seen.is_none() && field.belongs(owner, fields) == Some(true) {
                let title = Entry::cast(owner).map_or(owner.head(), Entry::title);
                let message = format!("`{}` needs a `{}`.", &self.source()[title.range()], field.key);
                self.report.absent(Code::MissingRequiredField, title, owner.span(), message);
            }
        }
        replaced
    }

    /// `ignored` is `entry` or its earlier twin.
    pub(super) fn report_repeated(&mut self, entry: Entry, ignored: Span) {
        let title = &self.source()[entry.title().range()];
        let kept = if ignored == entry.node.span() {
            "the first"
        } else {
            self.report.excuse(ignored);
            "this later one"
        };
        let message = format!("`{title}` is written twice. Only {kept} counts.");
        self.report.add(Code::DuplicateKey, entry.title(), message);
    }

    /// A line that should be `key: value`.
    pub(super) fn entry(&mut self, line: Node<'a>) -> Option<Entry<'a>> {
        let entry = Entry::cast(line);
        match line.kind() {
            Kind::Entry | Kind::Skipped => {}
            Kind::Error => self.names.note_strays(line),
            _ if line.is_broken() => self.names.note_strays(line),
            Kind::Item | Kind::Value => {
                self.report.add(Code::SyntaxError, line.head(), "Expected a line of the form `key: value`.");
            }
            _ => {
                let message = "Salesforce ignores this line: only `key: value` lines count here.";
                self.report.add(Code::DroppedStatement, line.head(), message).hint("Check its indentation.");
            }
        }
        entry
    }

    /// Finds an entry's field. A near miss is reported, and then taken for what it was meant to be.
    ///
    /// Unknown keys in a row have one cause, such as a lost line above them, so only the first is reported.
    pub(super) fn field_index(
        &mut self,
        entry: Entry<'a>,
        owner: Node<'a>,
        fields: Fields,
        is_astray: &mut bool,
    ) -> Option<usize> {
        let key = entry.key_text();
        let known = fields
            .iter()
            .position(|field| field.key == key)
            .or_else(|| fields.iter().position(|field| field.matches(key)));
        let index =
            known.or_else(|| if *is_astray { None } else { self.unknown_field(entry, owner, fields) });
        *is_astray = index.is_none();
        if *is_astray {
            self.names.note_strays(entry.node);
        }
        index
    }

    #[cold]
    fn unknown_field(&mut self, entry: Entry<'a>, owner: Node<'a>, fields: Fields) -> Option<usize> {
        let (key, span, source) = (entry.key_text(), entry.key.span(), self.source());
        let is_root = owner.kind() == Kind::Block;
        let meant = self.report.closest(key, fields.iter().map(|field| field.key));
        let inner = fields.iter().find(
            |field| matches!(field.shape, Shape::Block(inner) if inner.iter().any(|field| field.key == key)),
        );
        let diagnostic = match Entry::cast(owner) {
            _ if is_root => {
                self.report.add(Code::UnknownBlock, span, format!("`{key}` is not a top-level block."))
            }
            Some(parent) => {
                let message = format!("`{}` has no field `{key}`.", &source[parent.title().range()]);
                self.report.add(Code::UnknownField, span, message)
            }
            None => self.report.add(Code::UnknownField, span, format!("There is no field `{key}` here.")),
        };
        match (meant, inner) {
            // `connections:` holds what should be `connection name:` blocks, so renaming it is no mend.
            (Some(meant @ "connection"), _) if entry.name().is_none() => {
                diagnostic.hint(&format!("Write one `{meant} messaging:` block for each channel."));
            }
            (_, Some(inner)) if !is_root => {
                let moved = match owner.field(inner.key) {
                    Some(block) => edits::move_into(entry.node.span(), block.node),
                    None => vec![edits::wrap(source, entry.node.span(), &format!("{}:", inner.key))],
                };
                let hint =
                    format!("Some articles put it here, but Salesforce wants it under `{}:`.", inner.key);
                diagnostic.hint(&hint).fix(Fix::new(format!("Move it under `{}`", inner.key), moved));
            }
            (Some(meant), _) => {
                diagnostic.suggest(span, Some(meant), "");
                return fields.iter().position(|field| field.key == meant);
            }
            _ => {
                diagnostic.hint("Check its spelling and its indentation.");
            }
        }
        None
    }

    pub(super) fn setting(&mut self, entry: Entry<'a>, field: &'static Field) -> Option<Setting> {
        if field.is_code {
            return None;
        }
        let content = self.content(entry, field.shape)?;
        let name = entry.name().map(|name| self.str(name.text()));
        let key = if field.matches(entry.key_text()) {
            self.str(entry.key.string())
        } else {
            field.key.to_owned().into()
        };
        Some(Setting { key, name, title: entry.title(), span: entry.node.span(), content })
    }

    pub(super) fn reject_name(&mut self, entry: Entry) {
        if let Some(name) = entry.name() {
            let removal = Edit::new(entry.key.span().after().to(name.span()), "");
            let message = format!("`{}` takes no name.", entry.key_text());
            self.report
                .add(Code::UnexpectedBlockName, name.span(), message)
                .fix(Fix::new("Remove the name", vec![removal]));
        }
    }

    /// An entry that only opens a block takes nothing after its colon.
    pub(super) fn reject_inline_value(&mut self, entry: Entry) {
        let Some(value) = entry.inline_value().filter(|_| !entry.node.is_broken()) else { return };
        if value.kind() == Kind::Arrow && entry.node.entries().next().is_some() {
            let message = format!(
                "`{}` takes no `->`. The arrow opens logic, as in `instructions: ->`.",
                entry.key_text()
            );
            let removal = Edit::new(entry.title().after().to(value.span()), ":");
            self.report
                .add(Code::SyntaxError, value.span(), message)
                .fix(Fix::new("Remove the arrow", vec![removal]));
        } else {
            let message =
                format!("Salesforce ignores this. `{}` takes indented lines, not a value.", entry.key_text());
            self.report.add(Code::DroppedStatement, value.head(), message);
        }
    }
}
