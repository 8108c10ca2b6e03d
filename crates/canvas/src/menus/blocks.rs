//! What can be done with a block as a whole.

use super::{Deed, Lister, Menu, Next, Topic};
use crate::flow::is_block;
use crate::{Look, Operation, Page, Path, Site, Slot, Step, Syntax};
use tableread_ide::{Symbol, as_name};
use tableread_language::schema::Shape;
use tableread_syntax::{Kind, Span, line_span};

impl Lister<'_> {
    pub(super) fn block(&mut self, path: &Path) {
        let site = path.find(self.analysis);
        if !site.exists() || path.steps().is_empty() {
            return;
        }
        let is_named = symbol(&site).is_some();
        let is_inline = site.parent().inline_prose().is_some();
        let is_placed = is_block(self.analysis, path);
        if is_placed {
            self.placing(path);
        }
        for (label, keys, is_down) in [("Move up", "Alt+↑", false), ("Move down", "Alt+↓", true)] {
            if let Some(shift) = Operation::shift(self.analysis, path, is_down).filter(|_| !is_placed) {
                self.offer(label, keys, shift.into());
            }
        }
        if is_named {
            self.offer("Rename", "Here and wherever it is used", Topic::Rename(path.clone()).into());
        }
        let is_single = matches!(site.kind(), Some(Kind::Branch | Kind::AvailableWhen | Kind::Binding));
        if is_named && !matches!(path.key(), "orchestrator" | "trigger")
            || matches!(path.steps().last(), Some(Step::Line(_))) && !is_single && !is_inline
        {
            self.offer("Duplicate", "", Operation::Duplicate(path.clone()).into());
        }
        if is_named && path.steps().len() == 3 && path.parent().key() == "actions" {
            self.offer("Open as a page", "", Next::Open(path.clone()).into());
        }
        if is_named {
            self.offer("Find references", "", Topic::Uses(path.clone()).into());
        }
        if matches!(site.scope.shape, Shape::Tool | Shape::Run) || path.parent().key() == "routes" {
            self.settings(&site);
        }
        if !matches!(site.kind(), Some(Kind::Branch | Kind::Binding | Kind::AvailableWhen)) {
            let shown = if is_inline { path.parent() } else { path.clone() };
            self.offer("Show script", "", Next::Look(shown, Look::Script, true).into());
        }
        if site.scope.field.is_none_or(|field| !field.is_required) && !(is_placed && path.key() == "trigger")
        {
            self.offer(
                "Delete",
                if is_used(&site) && !is_placed { "Shows what refers to it first" } else { "" },
                Menu::deletion(self.analysis, path),
            );
        }
    }

    pub(super) fn deletion(&mut self, path: &Path) {
        if is_block(self.analysis, path)
            && let Some(removal) = Lister::removal(self.analysis, path)
        {
            let readers = Lister::readers(self.analysis, path);
            self.offer(
                "Delete it",
                if readers.is_empty() { "" } else { "What reads its output becomes an error" },
                removal,
            );
            return self.places(&readers);
        }
        let site = path.find(self.analysis);
        let uses = symbol(&site).map(|symbol| outside_uses(&site, symbol)).unwrap_or_default();
        let alone = Deed::from(Operation::Remove(path.clone()));
        // Later steps go first, which leaves the earlier ones their places.
        let mut steps: Vec<_> =
            uses.iter().rev().filter_map(|&name| self.dependent(name)).map(Operation::Remove).collect();
        steps.dedup();
        if !steps.is_empty() {
            let label = if steps.len() == 1 {
                "Delete it, and the step that needs it".into()
            } else {
                format!("Delete it, and the {} steps that need it", steps.len())
            };
            self.offer(&label, "", Deed { operations: [&alone.operations[..], &steps].concat(), next: None });
        }
        self.offer(
            if uses.is_empty() { "Delete it" } else { "Delete only this" },
            if uses.is_empty() { "" } else { "What still refers to it becomes an error" },
            alone,
        );
        self.places(&uses);
    }

    /// The step that makes no sense without what `name` names. A test is never one: without it, a gate would stand open.
    fn dependent(&self, name: Span) -> Option<Path> {
        let site = Path::at(self.analysis, name.start).find(self.analysis);
        let is_target = site.scope.line?.head().contains(name)
            && self.analysis.program.uses.iter().any(|one| one.name == name);
        let is_step = matches!(site.kind()?, Kind::Transition | Kind::Run | Kind::Set | Kind::Binding)
            || matches!(site.scope.shape, Shape::Tool);
        (is_target && is_step).then_some(site.path)
    }

    pub(super) fn uses(&mut self, path: &Path) {
        if let Some(symbol) = symbol(&path.find(self.analysis)) {
            self.places(&[&[symbol.name().span()], &symbol.uses()[..]].concat());
        }
    }

    fn places(&mut self, names: &[Span]) {
        let tops = Site::root(self.analysis).children();
        for &name in names {
            let line = self.analysis.program.text(line_span(self.analysis.source(), name)).trim();
            let page = tops
                .iter()
                .find(|top| top.span.contains(name))
                .map(|top| Page::new(top).title)
                .unwrap_or_default();
            self.offer(&format!("{page}, line {}", self.analysis.line(name)), line, Next::Jump(name).into());
        }
    }

    pub(super) fn renaming(&mut self, path: &Path) {
        let (name, Some(symbol)) = (as_name(self.typed), symbol(&path.find(self.analysis))) else { return };
        if !name.is_empty() {
            let about = symbol.rename(&name).map_or_else(
                |reason| reason,
                |edits| format!("Changes {} of the script's names", edits.len()),
            );
            self.add(
                &format!("Rename to {name}"),
                &about,
                Operation::Write(Slot::new(path.clone(), Syntax::Name), name).into(),
            );
        }
    }
}

fn symbol<'a>(site: &Site<'a>) -> Option<Symbol<'a>> {
    Symbol::at(site.scope.analysis, site.scope.entry()?.own_name().span().start)
        .filter(|_| site.scope.is_declaration())
}

pub(super) fn is_used(site: &Site) -> bool {
    symbol(site).is_some_and(|symbol| !outside_uses(site, symbol).is_empty())
}

fn outside_uses(site: &Site, symbol: Symbol) -> Vec<Span> {
    symbol.uses().into_iter().filter(|&name| !site.span.contains(name)).collect()
}
