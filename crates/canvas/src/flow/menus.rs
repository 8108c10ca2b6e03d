//! What the buttons of a flow offer.

use super::links::{bypass, shift};
use super::templates::{ending, route};
use super::{Activity, Link, attachments, node_at, required_line};
use crate::menus::{Lister, Topic};
use crate::{Deed, Menu, Operation, Path, Site, Slot, Spot, Step, Syntax};
use tableread_ide::{Symbol, Want};
use tableread_language::Analysis;
use tableread_language::program::SubagentId;
use tableread_language::schema::Shape;
use tableread_syntax::Span;

/// Whether `path` is that of a block in a flow's sequence.
pub(crate) fn is_block(analysis: &Analysis, path: &Path) -> bool {
    path.steps().len() == 1 && node_at(&analysis.program, path).is_some()
}

/// The values that a field of a node's output may have, as they are written. `reference` reads the field.
pub(crate) fn options<'a>(analysis: &'a Analysis, reference: &str) -> Vec<&'a str> {
    let (program, name) = (&analysis.program, reference.split_once('.').unwrap_or_default().1);
    let mut fields = program.subagents.iter().flat_map(|node| &node.ports.fields);
    let field = fields.find(|port| program[port.variable].name == name);
    field
        .iter()
        .flat_map(|port| port.field.settings.list("enum"))
        .map(|option| program.text(option.span))
        .collect()
}

impl Menu {
    /// Adds a block on a link, or leads the link elsewhere.
    pub fn link(link: Link) -> Menu {
        Menu(Topic::Link(link))
    }
}

impl Deed {
    /// Leads one block to another. A router gets a further route, and asks for its test.
    pub fn connect(analysis: &Analysis, from: &Path, to: &Path) -> Option<Deed> {
        let is_fit =
            is_block(analysis, from) && is_block(analysis, to) && to.key() != "trigger" && from != to;
        is_fit.then(|| match from.key() {
            "router" => Topic::Route(from.clone(), to.clone()).into(),
            _ => Link::after(from).lead_to(analysis, to).into(),
        })
    }

    /// Swaps a block of a flow with its neighbour.
    pub fn reorder(analysis: &Analysis, block: &Path, is_later: bool) -> Option<Deed> {
        shift(analysis, block, is_later)
    }
}

impl Lister<'_> {
    pub(crate) fn activities(&mut self, link: &Link) {
        for (activity, label, about) in Activity::ALL {
            self.offer(label, about, activity.add(self.analysis, link));
        }
    }

    pub(crate) fn link(&mut self, link: &Link) {
        self.activities(link);
        self.offer("Lead elsewhere", "To another block, or to a new end.", Topic::Lead(link.clone()).into());
    }

    pub(crate) fn lead(&mut self, link: &Link) {
        let analysis = self.analysis;
        self.blocks(&link.source(), &|to| link.lead_to(analysis, to).into());
        let name = Site::root(analysis).free_name("end");
        let end = Path::default().then(Step::named("echo", &name));
        let operations =
            vec![Operation::Insert(Spot::end(Path::default()), ending(&name)), link.lead_to(analysis, &end)];
        self.offer("A new end", "Answers the user, and completes the task.", Deed { operations, next: None });
    }

    /// Each block that `from` could lead to.
    fn blocks(&mut self, from: &Path, deed: &dyn Fn(&Path) -> Deed) {
        let program = &self.analysis.program;
        for (index, node) in program.subagents.iter().enumerate() {
            let (path, label) = (Path::of_subagent(program, SubagentId(index)), node.label());
            if path.steps().len() == 1 && path.key() != "trigger" && path != *from && self.matches(&label) {
                self.add(&label, path.key(), deed(&path));
            }
        }
    }

    pub(crate) fn tool_block(&mut self, link: &Link) {
        let analysis = self.analysis;
        self.references(&link.source().find(analysis), Want::Action, None, &|action| {
            link.add_run(analysis, action)
        });
    }

    pub(crate) fn router_block(&mut self, link: &Link) {
        let analysis = self.analysis;
        self.tests(&Site::root(analysis), &|test| link.add_router(analysis, test));
    }

    /// With no target yet, it asks for one.
    pub(crate) fn route(&mut self, router: &Path, target: &Path) {
        if target.steps().is_empty() {
            return self.blocks(router, &|to| Topic::Route(router.clone(), to.clone()).into());
        }
        let routes = Spot::end(router.below(&["routes"]));
        self.tests(&router.find(self.analysis), &|test| {
            Operation::Insert(routes.clone(), route(target, test)).into()
        });
    }

    /// What comes first in the menu of a block in the sequence.
    pub(crate) fn placing(&mut self, block: &Path) {
        for (label, keys, is_later) in [("Move earlier", "Alt+↑", false), ("Move later", "Alt+↓", true)] {
            shift(self.analysis, block, is_later).into_iter().for_each(|deed| self.offer(label, keys, deed));
        }
        self.offer("Connect", "Choose the block that comes next", Topic::Lead(Link::after(block)).into());
    }

    /// Takes a block out and closes the gap. Code that only it runs goes with it.
    pub(crate) fn removal(analysis: &Analysis, block: &Path) -> Option<Deed> {
        let mut operations = bypass(analysis, block)?;
        let span = block.find(analysis).span;
        let is_own_code = |action: &Path| {
            let site = action.find(analysis);
            let uses = Symbol::at(analysis, site.span.start).map(Symbol::uses).unwrap_or_default();
            site.child(&Step::key("code")).exists() && uses.iter().all(|&used| span.contains(used))
        };
        operations
            .extend(attachments(analysis, block).into_iter().filter(is_own_code).map(Operation::Remove));
        operations.push(Operation::Remove(block.clone()));
        Some(Deed { operations, next: None })
    }

    /// Where other blocks read what this one puts out.
    pub(crate) fn readers(analysis: &Analysis, block: &Path) -> Vec<Span> {
        let site = block.find(analysis);
        let name = site.scope.entry().map(|entry| entry.own_name().span().start);
        let mut uses = name.and_then(|name| Symbol::at(analysis, name)).map(Symbol::uses).unwrap_or_default();
        uses.retain(|used| {
            !site.span.contains(*used) && analysis.source()[used.end as usize..].starts_with(['.', '['])
        });
        uses
    }

    /// Another `kind` or `type` has other fields. `choice` is the value that `path` is about to get.
    pub(crate) fn conversion(&self, path: &Path, choice: &str) -> Vec<Operation> {
        let (owner, mut operations) = (path.parent().find(self.analysis), Vec::new());
        for field in owner.scope.shape.fields() {
            let Some(belongs) = field.belongs_with(path.key(), choice) else { continue };
            let (entry, line) =
                (owner.child(&Step::key(field.key)), || required_line(field.key, choice, owner.path.name()));
            operations.extend(match (entry.exists(), belongs) {
                (true, false) => Some(Operation::Remove(entry.path)),
                (false, true) if field.is_required => {
                    Some(Operation::Insert(Spot::end(owner.path.clone()), line()))
                }
                (true, true) if matches!(field.shape, Shape::Quoted) => {
                    let name =
                        entry.text().rsplit_once("://").map_or("", |(_, name)| name.trim_end_matches('"'));
                    Some(Operation::Write(
                        Slot::new(entry.path.clone(), Syntax::Text),
                        format!("{}://{name}", &choice[..3]),
                    ))
                }
                _ => None,
            });
        }
        operations
    }
}
