//! Connects, moves and removes blocks, so that the flow stays whole.

use super::node_at;
use crate::edit::Part;
use crate::{Deed, Operation, Path, Slot, Spot, Step, Syntax};
use tableread_language::Analysis;
use tableread_syntax::Span;
use tableread_syntax::ast::Reference;

/// One way out of a block: its `transition`, or a route's `target`. The script may lack it.
#[derive(Clone, Debug, PartialEq)]
pub struct Link(pub(super) Path);

impl Link {
    /// The one that is written at `span`.
    pub fn at(analysis: &Analysis, span: Span) -> Link {
        Link(Path::at(analysis, span.start))
    }

    /// The way on from a block. That of a router is its `otherwise`.
    pub fn after(block: &Path) -> Link {
        Link(match block.key() {
            "router" => block.below(&["otherwise", "target"]),
            "trigger" => block.below(&["on_message"]).then(Step::Line(0)),
            _ => block.below(&["on_exit"]).then(Step::Line(0)),
        })
    }

    /// Where a block goes that was not dropped anywhere: after `near`, or else before the flow's first ending.
    pub fn usual(analysis: &Analysis, near: &Path) -> Option<Link> {
        let program = &analysis.program;
        let is_ending = |block: &Path| Link::after(block).target(analysis).is_none();
        let start = Path::of_subagent(program, program.start?);
        let main_way = std::iter::successors(Some(start), |block| Link::after(block).target(analysis));
        let last = main_way.take(program.subagents.len()).take_while(|block| !is_ending(block)).last();
        let near = Some(near.first(1)).filter(|near| node_at(program, near).is_some() && !is_ending(near));
        Some(Link::after(&near.or(last)?))
    }

    pub fn source(&self) -> Path {
        self.0.first(1)
    }

    fn slot(&self) -> Slot {
        let part = if self.0.key() == "target" { Part::Value } else { Part::Node(vec![0, 0]) };
        Slot { part, ..Slot::new(self.0.clone(), Syntax::Code) }
    }

    pub fn target(&self, analysis: &Analysis) -> Option<Path> {
        let reference = Reference::cast(self.slot().node(&self.0.find(analysis))?)?;
        Some(Path::default().then(Step::named(reference.namespace, reference.name.text())))
    }

    pub(super) fn lead_to(&self, analysis: &Analysis, block: &Path) -> Operation {
        let site = self.0.find(analysis);
        match (self.0.key(), self.slot().node(&site)) {
            ("target", _) | (_, Some(_)) => Operation::Write(self.slot(), reference(block)),
            _ if site.exists() => {
                Operation::Write(Slot::new(self.0.clone(), Syntax::Script), transition(block))
            }
            _ => Operation::Insert(Spot::end(self.0.parent()), transition(block)),
        }
    }

    /// Those that lead to `block` from another.
    pub(super) fn into(analysis: &Analysis, block: &Path) -> Vec<Link> {
        let program = &analysis.program;
        let Some(id) = node_at(program, block) else { return Vec::new() };
        let others = program.subagents.iter().filter(|node| node.span != program[id].span);
        let exits = others.flat_map(|node| program.exits(node)).filter(|exit| exit.target == Some(id));
        exits.map(|exit| Link::at(analysis, exit.span)).collect()
    }

    /// Takes `block` out of its place, and puts it on this link.
    pub fn receive(&self, analysis: &Analysis, block: &Path) -> Option<Deed> {
        let (own, target) = (Link::after(block), self.target(analysis)?);
        if target == *block || self.source() == *block || block.key() == "trigger" || block.steps().len() > 1
        {
            return None;
        }
        let mut operations = bypass(analysis, block)?;
        operations.extend([own.lead_to(analysis, &target), self.lead_to(analysis, block)]);
        Some(Deed { operations, next: None })
    }
}

/// Leads whatever comes to `block` on to what follows it. `None` if something comes, and nothing follows.
pub(super) fn bypass(analysis: &Analysis, block: &Path) -> Option<Vec<Operation>> {
    let next = Link::after(block).target(analysis).filter(|next| next != block);
    Link::into(analysis, block).iter().map(|link| Some(link.lead_to(analysis, next.as_ref()?))).collect()
}

/// Swaps a block with the one before or after it, where they follow each other and nothing else does.
pub(super) fn shift(analysis: &Analysis, block: &Path, is_later: bool) -> Option<Deed> {
    let only_way = |block: &Path| <[Link; 1]>::try_from(Link::into(analysis, block)).ok().map(|[link]| link);
    let (first, second) = match is_later {
        true => (block.clone(), Link::after(block).target(analysis)?),
        false => (only_way(block)?.source(), block.clone()),
    };
    only_way(&second).filter(|_| first.key() != "router" && second.key() != "router")?;
    Link::after(&second).receive(analysis, &first)
}

pub(super) fn reference(block: &Path) -> String {
    format!("@{}.{}", block.key(), block.name())
}

pub(super) fn transition(block: &Path) -> String {
    format!("transition to {}", reference(block))
}
