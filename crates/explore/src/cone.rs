//! What a question depends on. Two states that agree on this much give it the same answer, now and later.

use crate::facts::{Cell, Facts, Term};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use tableread_language::program::{ExprKind, Function, SubagentId, SystemVariable, VariableId};
use tableread_runtime::Machine;
use tableread_syntax::{Operator, Span};

/// A term that reads one cell. A value matters by what the term gives when the cell has it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Test<'a> {
    /// The term as it is written, so that one that is repeated counts once. A rule's is not in the script.
    text: Result<&'a str, Span>,
    pub cell: Cell<'a>,
    /// Otherwise it only matters whether the term fails.
    pub by_truth: bool,
}

/// How much of a cell's value matters.
#[derive(Clone, Default)]
pub struct Need<'a> {
    pub tests: FxHashMap<Test<'a>, Term<'a>>,
    pub traits: u8,
}

/// Which kind of value it is.
pub const KIND: u8 = 1;
/// The value itself.
pub const EXACT: u8 = 2;
/// It counts up, or down, towards its tests. Once past them all, further counting changes nothing.
pub const RISES: u8 = 4;
pub const FALLS: u8 = 8;
/// Whether it was ever set, and whether by the model.
pub const ORIGIN: u8 = 16;

#[derive(Clone, Default)]
pub struct Cone<'a> {
    pub needs: FxHashMap<Cell<'a>, Need<'a>>,
    /// The other tools change nothing that matters.
    pub tools: FxHashSet<(SubagentId, usize)>,
}

impl<'a> Cone<'a> {
    pub fn follows_origin(&self, variable: VariableId) -> bool {
        self.needs.get(&Cell::Variable(variable)).is_some_and(|need| need.traits & ORIGIN != 0)
    }

    /// Takes in the tools of `other` if it needs no more of any cell. One search then answers both.
    pub fn absorb(&mut self, other: &Cone<'a>) -> bool {
        let is_within = other.needs.iter().all(|(cell, theirs)| {
            self.needs.get(cell).is_some_and(|ours| {
                theirs.traits & !ours.traits == 0
                    && theirs.tests.keys().all(|test| ours.tests.contains_key(test))
            })
        });
        self.tools.extend(other.tools.iter().filter(|_| is_within));
        is_within
    }
}

/// Grows a cone until it is closed.
#[derive(Clone)]
pub struct Tracer<'a, 'b> {
    facts: &'b Facts<'a>,
    start: &'b Machine,
    cone: Cone<'a>,
    sites: FxHashSet<usize>,
    /// The subagents in which every tool matters.
    repeating: FxHashSet<SubagentId>,
    /// The variables whose writes must be looked at again.
    changed: BTreeSet<VariableId>,
}

impl<'a, 'b> Tracer<'a, 'b> {
    /// What every question depends on: where a turn goes, and where it stops.
    pub fn base(facts: &'b Facts<'a>, start: &'b Machine, fallible: &[(Term<'a>, usize)]) -> Self {
        let (sites, repeating, changed) = Default::default();
        let mut tracer = Tracer { facts, start, cone: Cone::default(), sites, repeating, changed };
        facts.jumps.iter().for_each(|&site| tracer.site(site));
        for &(_, _, site) in facts.calls.iter().filter(|(_, _, site)| facts.sites[*site].is_repeated) {
            tracer.effect(site);
        }
        for &(term, site) in fallible {
            tracer.site(site);
            tracer.safety(term);
        }
        facts.asked.iter().for_each(|&variable| tracer.traits(Cell::Variable(variable), KIND));
        if facts.program.tools().any(|tool| !tool.renders.is_empty()) {
            tracer.traits(Cell::System(SystemVariable::CurrentConnection), EXACT);
        }
        tracer.close();
        tracer
    }

    pub fn finish(mut self) -> Cone<'a> {
        self.close();
        self.cone
    }

    /// Whether the site is reached.
    pub fn site(&mut self, id: usize) {
        let mut next = Some(id);
        while let Some(site) = next.filter(|id| self.sites.insert(*id)).map(|id| &self.facts.sites[id]) {
            site.condition.into_iter().for_each(|condition| self.truth(condition));
            site.tools.iter().for_each(|&tool| self.tool(site.subagent, tool));
            next = site.parent;
        }
    }

    /// A site that changes something. In instructions, any tool at all makes it happen again.
    fn effect(&mut self, id: usize) {
        self.site(id);
        let subagent = self.facts.sites[id].subagent;
        if self.facts.sites[id].is_repeated && self.repeating.insert(subagent) {
            (0..self.facts.program[subagent].tools.len()).for_each(|tool| self.tool(subagent, tool));
        }
    }

    fn tool(&mut self, subagent: SubagentId, tool: usize) {
        if self.cone.tools.insert((subagent, tool))
            && let Some(expr) = &self.facts.program[subagent].tools[tool].guard
        {
            self.truth(Term { expr, outputs: None });
        }
    }

    /// Whether the term holds.
    pub fn truth(&mut self, term: Term<'a>) {
        match (&term.expr.kind, &self.facts.cells(term)[..]) {
            (_, &[cell]) => self.test(term, cell, true),
            (ExprKind::Binary(Operator::And | Operator::Or, sides), _) => {
                sides.iter().for_each(|side| self.truth(term.part(side)))
            }
            (ExprKind::Unary(Operator::Not, operand), _) => self.truth(term.part(operand)),
            (_, cells) => cells.iter().for_each(|&cell| self.traits(cell, EXACT)),
        }
    }

    /// Whether the term fails.
    fn safety(&mut self, term: Term<'a>) {
        match (&term.expr.kind, &self.facts.cells(term)[..]) {
            (_, cells) if goes_by_kind(self.facts, term) => {
                cells.iter().for_each(|&cell| self.traits(cell, KIND))
            }
            (_, &[cell]) => self.test(term, cell, false),
            (ExprKind::Binary(Operator::And | Operator::Or, sides), _) => {
                self.truth(term.part(&sides[0]));
                self.safety(term.part(&sides[1]));
            }
            (_, cells) => cells.iter().for_each(|&cell| self.traits(cell, EXACT)),
        }
    }

    pub fn traits(&mut self, cell: Cell<'a>, traits: u8) {
        self.need(cell, &Need { traits, ..Need::default() });
    }

    fn test(&mut self, term: Term<'a>, cell: Cell<'a>, by_truth: bool) {
        let test = Test {
            text: self.facts.program.source.get(term.expr.span.range()).ok_or(term.expr.span),
            cell,
            by_truth,
        };
        self.need(cell, &Need { tests: [(test, term)].into_iter().collect(), traits: 0 });
    }

    fn need(&mut self, cell: Cell<'a>, more: &Need<'a>) {
        let need = self.cone.needs.entry(cell).or_default();
        let before = (need.tests.len(), need.traits);
        need.traits |= more.traits;
        need.tests.extend(&more.tests);
        if let Cell::Variable(variable) = cell
            && before != (need.tests.len(), need.traits)
        {
            self.changed.insert(variable);
        }
    }

    fn close(&mut self) {
        while let Some(variable) = self.changed.pop_first() {
            let mut need = self.cone.needs[&Cell::Variable(variable)].clone();
            let origin = need.traits & ORIGIN;
            need.traits &= !ORIGIN;
            for write in &self.facts.writes[variable.0] {
                self.effect(write.site);
                if let Some(copied @ Cell::Variable(_)) =
                    write.value.filter(|_| origin != 0).and_then(|value| self.facts.cell(value))
                {
                    self.traits(copied, ORIGIN);
                }
                if let Some(value) = write.value.filter(|_| need.traits != 0 || !need.tests.is_empty()) {
                    self.flow(value, Cell::Variable(variable), &need);
                }
            }
        }
    }

    /// What matters of a value that goes into `target`.
    fn flow(&mut self, term: Term<'a>, target: Cell<'a>, need: &Need<'a>) {
        let cells = self.facts.cells(term);
        match &term.expr.kind {
            _ if let Some(cell) = self.facts.cell(term) => self.need(cell, need),
            ExprKind::Template(_) | ExprKind::List(_) | ExprKind::Object(_)
                if need.tests.is_empty() && need.traits == KIND => {}
            ExprKind::Conditional(operands) => {
                self.truth(term.part(&operands[1]));
                [0, 2].into_iter().for_each(|arm| self.flow(term.part(&operands[arm]), target, need));
            }
            ExprKind::Binary(Operator::And | Operator::Or, sides) => {
                self.truth(term.part(&sides[0]));
                sides.iter().for_each(|side| self.flow(term.part(side), target, need));
            }
            ExprKind::Binary(Operator::Plus | Operator::Minus, _)
                if need.tests.is_empty() && need.traits == KIND && goes_by_kind(self.facts, term) =>
            {
                cells.into_iter().for_each(|cell| self.traits(cell, KIND))
            }
            ExprKind::Binary(operator @ (Operator::Plus | Operator::Minus), sides) => {
                let step = (cells == [target]
                    && self.facts.cell(term.part(&sides[0])).is_some()
                    && self.facts.cells(term.part(&sides[1])).is_empty())
                .then(|| self.start.evaluate(&sides[1], None)?.as_f64());
                match step.flatten() {
                    Some(step) => self.traits(
                        target,
                        if (step < 0.0) == (*operator == Operator::Minus) { RISES } else { FALLS },
                    ),
                    None => cells.into_iter().for_each(|cell| self.traits(cell, EXACT)),
                }
            }
            ExprKind::Binary(..) | ExprKind::Chain(..) | ExprKind::Unary(Operator::Not, _) => {
                self.truth(term)
            }
            _ => cells.into_iter().for_each(|cell| self.traits(cell, EXACT)),
        }
    }
}

/// Whether the kinds of its cells alone decide if it fails, and what kind it gives.
fn goes_by_kind<'a>(facts: &Facts<'a>, term: Term<'a>) -> bool {
    let mut is_plain = true;
    term.expr.walk(&mut |part| {
        is_plain &= match &part.kind {
            ExprKind::Call(function, _) => {
                matches!(function, Function::Len | Function::Lower | Function::Upper)
            }
            ExprKind::Member(..) | ExprKind::Index(_) => facts.cell(term.part(part)).is_some(),
            ExprKind::Binary(operator, _) => !matches!(operator, Operator::And | Operator::Or),
            ExprKind::Slice(_) | ExprKind::Conditional(_) | ExprKind::Chain(..) => false,
            _ => true,
        }
    });
    is_plain
}
