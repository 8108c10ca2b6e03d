//! Finds the values worth trying, by working back from what each condition asks to the cells that decide it.

use crate::facts::{Cell, Facts, Term};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::json;
use tableread_language::json_path::{self, Segment};
use tableread_language::program::{ExprKind, Function};
use tableread_runtime::Machine;
use tableread_runtime::value::{Value, number};
use tableread_syntax::Operator;

/// Stands for a member or an item that is only shown.
pub const FILLER: &str = "sample";

/// These keep a chain of assignments, or a large literal, from making values without end.
const MOST_HINTS: usize = 200;
const DEEPEST: usize = 24;
const LONGEST: usize = 200;

pub fn gather<'a>(facts: &Facts<'a>, start: &Machine, extra: &[Term<'a>]) -> FxHashMap<Cell<'a>, Vec<Value>> {
    let mut hints = Hints {
        facts,
        start,
        found: FxHashMap::default(),
        pairs: Vec::new(),
        depth: 0,
        is_counting_back: false,
        followed: FxHashSet::default(),
    };
    for &condition in facts.conditions.iter().chain(extra) {
        hints.truth(condition);
    }
    for term in facts.terms.iter().map(|(term, _)| term).chain(extra) {
        term.expr.walk(&mut |part| hints.visit(term.part(part)));
    }
    // Where two things that vary are compared, each is tried at the other's values.
    for [one, other] in std::mem::take(&mut hints.pairs) {
        let known = facts.cells(one).into_iter().flat_map(|cell| hints.known(cell));
        for value in known.chain([json!("same"), json!(1)]).collect::<Vec<_>>() {
            hints.around(other, value);
        }
    }
    hints.found
}

struct Hints<'a, 'b> {
    facts: &'b Facts<'a>,
    start: &'b Machine,
    found: FxHashMap<Cell<'a>, Vec<Value>>,
    pairs: Vec<[Term<'a>; 2]>,
    depth: usize,
    is_counting_back: bool,
    /// What has been noted, and whether while counting back.
    followed: FxHashSet<(Cell<'a>, Value, bool)>,
}

impl<'a> Hints<'a, '_> {
    fn visit(&mut self, term: Term<'a>) {
        match &term.expr.kind {
            ExprKind::Binary(Operator::Plus | Operator::Minus, sides) => {
                for (one, other) in [(0, 1), (1, 0)] {
                    let like = self.constant(term.part(&sides[other]));
                    like.into_iter()
                        .filter(Value::is_number)
                        .for_each(|like| self.suggest(term.part(&sides[one]), like));
                }
            }
            ExprKind::Binary(Operator::And | Operator::Or, sides) => self.truth(term.part(&sides[0])),
            ExprKind::Binary(_, sides) => self.compare(term.part(&sides[0]), term.part(&sides[1])),
            ExprKind::Chain(_, sides) => {
                sides.windows(2).for_each(|pair| self.compare(term.part(&pair[0]), term.part(&pair[1])))
            }
            ExprKind::Conditional(operands) => self.truth(term.part(&operands[1])),
            ExprKind::Member(..)
            | ExprKind::Index(_)
            | ExprKind::Call(Function::JsonPath | Function::FromJson | Function::ParseJson, _)
                if self.facts.cell(term).is_none() =>
            {
                self.suggest(term, FILLER.into())
            }
            _ => {}
        }
    }

    fn truth(&mut self, term: Term<'a>) {
        match &term.expr.kind {
            ExprKind::Binary(Operator::And | Operator::Or, sides) => {
                sides.iter().for_each(|side| self.truth(term.part(side)))
            }
            ExprKind::Unary(Operator::Not, operand) => self.truth(term.part(operand)),
            _ => [true, false].into_iter().for_each(|flag| self.suggest(term, flag.into())),
        }
    }

    fn compare(&mut self, left: Term<'a>, right: Term<'a>) {
        for (one, other) in [(left, right), (right, left)] {
            match self.constant(one) {
                Some(value) => self.around(other, value),
                None if self.constant(other).is_none() => self.pairs.push([one, other]),
                None => {}
            }
        }
    }

    fn constant(&self, term: Term<'a>) -> Option<Value> {
        self.facts.cells(term).is_empty().then(|| self.start.evaluate(term.expr, None))?
    }

    /// What a cell is tried at, starts as, or is set to.
    fn known(&self, cell: Cell<'a>) -> Vec<Value> {
        let mut values = self.found.get(&cell).cloned().unwrap_or_default();
        if let Cell::Variable(id) = cell {
            values.push(self.start.state().variable(id).clone());
            values.extend(self.facts.writes[id.0].iter().filter_map(|write| self.constant(write.value?)));
        }
        values.retain(|value| !value.is_null());
        values
    }

    /// The value, and what lies just beside it.
    fn around(&mut self, term: Term<'a>, value: Value) {
        let beside = match &value {
            Value::Number(_) => {
                value.as_f64().into_iter().flat_map(|at| [at + 1.0, at - 1.0]).map(number).collect()
            }
            Value::Bool(flag) => vec![(!flag).into()],
            Value::String(_) | Value::Null => vec![FILLER.into()],
            _ => Vec::new(),
        };
        [value].into_iter().chain(beside).for_each(|value| self.suggest(term, value));
    }

    /// Notes, for each cell in `term`, a value that would make `term` give `value`.
    fn suggest(&mut self, term: Term<'a>, value: Value) {
        if self.depth == DEEPEST {
            return;
        }
        self.depth += 1;
        match self.facts.cell(term) {
            Some(cell) => self.note(cell, value),
            None => self.invert(term, value),
        }
        self.depth -= 1;
    }

    fn note(&mut self, cell: Cell<'a>, value: Value) {
        let known = self.found.entry(cell).or_default();
        if known.len() == MOST_HINTS || !self.followed.insert((cell, value.clone(), self.is_counting_back)) {
            return;
        }
        if !known.contains(&value) {
            known.push(value.clone());
        }
        let Cell::Variable(id) = cell else { return };
        let sources = self.facts.writes[id.0].iter().filter_map(|write| write.value);
        let is_given = self.facts.is_supplied(id)
            || sources.clone().any(|source| self.facts.cells(source).iter().any(|other| *other != cell));
        for source in sources {
            // A counter gets there by itself, but it may be counted on before a value that it is given is tested.
            let is_count = self.facts.cells(source) == [cell];
            if !is_count || is_given && !self.is_counting_back {
                let outer = self.is_counting_back;
                self.is_counting_back |= is_count;
                self.suggest(source, value.clone());
                self.is_counting_back = outer;
            }
        }
    }

    fn invert(&mut self, term: Term<'a>, value: Value) {
        let repeated =
            |item: Value, last: f64| Value::Array(vec![item; (last.abs() as usize + 1).min(LONGEST)]);
        match &term.expr.kind {
            ExprKind::Member(object, name) => self.suggest(term.part(object), json!({name.as_str(): value})),
            ExprKind::Index(operands) => {
                let whole = match self.constant(term.part(&operands[1])) {
                    Some(Value::String(key)) => json!({key: value}),
                    at => repeated(value, at.and_then(|at| at.as_f64()).unwrap_or(1.0)),
                };
                self.suggest(term.part(&operands[0]), whole);
            }
            ExprKind::Call(Function::Len, arguments)
                if let (Some(length), [of]) = (value.as_u64(), &arguments[..]) =>
            {
                let length = (length as usize).min(LONGEST * 100);
                self.suggest(term.part(of), "a".repeat(length).into());
                self.suggest(term.part(of), vec![FILLER; length.min(LONGEST)].into());
            }
            ExprKind::Call(Function::Len, _) => {}
            ExprKind::Call(Function::StartsWith | Function::EndsWith, arguments)
                if let [text, part] = &arguments[..] =>
            {
                self.compare(term.part(text), term.part(part))
            }
            ExprKind::Call(Function::Sum, arguments) => {
                arguments.iter().for_each(|list| self.suggest(term.part(list), json!([value])))
            }
            ExprKind::Call(Function::FromJson | Function::ParseJson, arguments) => {
                arguments.iter().for_each(|text| self.suggest(term.part(text), value.to_string().into()))
            }
            ExprKind::Call(Function::JsonPath, arguments) if let [root, selector, ..] = &arguments[..] => {
                let segments = json_path::parse(selector.as_str().unwrap_or_default()).unwrap_or_default();
                let whole = segments.iter().rfold(value, |inner, segment| match segment {
                    Segment::Key(key) => json!({*key: inner}),
                    Segment::Index(at) => repeated(inner, *at as f64),
                    _ => json!([inner]),
                });
                self.suggest(term.part(root), whole);
            }
            ExprKind::Call(_, arguments) => {
                arguments.iter().for_each(|one| self.suggest(term.part(one), value.clone()))
            }
            ExprKind::Slice(operands) => self.suggest(term.part(&operands[0]), value),
            ExprKind::Conditional(operands) => {
                [0, 2].into_iter().for_each(|arm| self.suggest(term.part(&operands[arm]), value.clone()))
            }
            ExprKind::Unary(Operator::Minus, operand) if let Some(amount) = value.as_f64() => {
                self.suggest(term.part(operand), number(-amount))
            }
            ExprKind::Binary(
                operator @ (Operator::Plus | Operator::Minus | Operator::And | Operator::Or),
                sides,
            ) => {
                for (index, side) in sides.iter().enumerate() {
                    let other = self.constant(term.part(&sides[1 - index])).and_then(|other| other.as_f64());
                    let wanted = match (operator, value.as_f64().zip(other)) {
                        (Operator::Plus, Some((sum, other))) => number(sum - other),
                        (Operator::Minus, Some((rest, other))) => {
                            number(if index == 0 { rest + other } else { other - rest })
                        }
                        _ => value.clone(),
                    };
                    self.suggest(term.part(side), wanted);
                }
            }
            _ => {}
        }
    }
}
