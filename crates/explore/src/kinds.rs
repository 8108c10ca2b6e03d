//! Which kinds of value an expression can have, and so whether it can ever stop a turn.

use crate::facts::{Cell, Facts, Term};
use crate::samples::Samples;
use tableread_language::program::{Expr, ExprKind, Function, SystemVariable, VariableId};
use tableread_runtime::Machine;
use tableread_runtime::value::Value;
use tableread_syntax::Operator;

/// A set of the kinds of JSON.
pub type Set = u8;

const NONE: Set = 1;
const BOOLEAN: Set = 2;
const NUMBER: Set = 4;
const STRING: Set = 8;
const LIST: Set = 16;
const OBJECT: Set = 32;
const ANY: Set = 63;

pub fn kind(value: &Value) -> Set {
    match value {
        Value::Null => NONE,
        Value::Bool(_) => BOOLEAN,
        Value::Number(_) => NUMBER,
        Value::String(_) => STRING,
        Value::Array(_) => LIST,
        Value::Object(_) => OBJECT,
    }
}

/// The terms that may fail, with their sites. The rest never do, whatever the order of events.
pub fn fallible<'a>(facts: &Facts<'a>, samples: &Samples<'a>, start: &Machine) -> Vec<(Term<'a>, usize)> {
    let variables = start.state().variables().iter().map(|value| kind(value)).collect();
    let mut kinds = Kinds { facts, samples, start, variables, may_fail: false };
    loop {
        let before = kinds.variables.clone();
        for (index, writes) in facts.writes.iter().enumerate() {
            let id = VariableId(index);
            if facts.is_supplied(id) {
                kinds.variables[index] |= kinds.sampled(Cell::Variable(id)) & !NONE;
            }
            for term in writes.iter().filter_map(|write| write.value) {
                kinds.variables[index] |= kinds.of(term);
            }
        }
        if kinds.variables == before {
            break;
        }
    }
    let parts = facts
        .terms
        .iter()
        .flat_map(|&(term, site)| holes(term.expr).into_iter().map(move |part| (term.part(part), site)));
    let may_fail = |(term, _): &(Term<'a>, usize)| {
        kinds.may_fail = false;
        kinds.of(*term);
        kinds.may_fail
    };
    parts.filter(may_fail).collect()
}

/// The holes of prose, or else the expression itself.
fn holes(expr: &Expr) -> Vec<&Expr> {
    if matches!(expr.kind, ExprKind::Template(_)) { expr.operands().collect() } else { vec![expr] }
}

struct Kinds<'a, 'b> {
    facts: &'b Facts<'a>,
    samples: &'b Samples<'a>,
    start: &'b Machine,
    variables: Vec<Set>,
    may_fail: bool,
}

impl<'a> Kinds<'a, '_> {
    fn sampled(&self, cell: Cell<'a>) -> Set {
        self.samples.of(cell).iter().fold(0, |set, value| set | kind(value))
    }

    fn of(&mut self, term: Term<'a>) -> Set {
        match self.facts.cell(term) {
            Some(Cell::System(SystemVariable::UserInput)) => return STRING,
            Some(cell @ Cell::System(variable)) => {
                return self.sampled(cell) | kind(self.start.state().system(variable));
            }
            Some(cell @ Cell::Output(..)) => return self.sampled(cell),
            _ => {}
        }
        let operands: Vec<Set> = term.expr.operands().map(|operand| self.of(term.part(operand))).collect();
        let all = operands.iter().fold(0, |all, set| all | set);
        let (set, is_safe) = match &term.expr.kind {
            ExprKind::Variable(id) => (self.variables[id.0], true),
            ExprKind::None | ExprKind::Input(_) => (NONE, true),
            ExprKind::Boolean(_) => (BOOLEAN, true),
            ExprKind::Number(_) => (NUMBER, true),
            ExprKind::String(_) | ExprKind::Template(_) | ExprKind::Name(_) | ExprKind::External(_) => {
                (STRING, true)
            }
            ExprKind::List(_) => (LIST, true),
            ExprKind::Object(_) => (OBJECT, true),
            ExprKind::Unary(Operator::Not, _) => (BOOLEAN, true),
            ExprKind::Unary(..) => (NUMBER, all == NUMBER),
            ExprKind::Member(..) => (ANY, all == OBJECT),
            ExprKind::Call(Function::Len, _) => (NUMBER, all & !(STRING | LIST | OBJECT) == 0),
            ExprKind::Call(Function::Lower | Function::Upper, _) => (STRING, all == STRING),
            ExprKind::Conditional(_) => (operands[0] | operands[2], true),
            ExprKind::Chain(..) => (BOOLEAN, matches!(all, NUMBER | STRING)),
            ExprKind::Binary(operator, _) => match (operator, all) {
                (Operator::And | Operator::Or, set) => (set, true),
                (Operator::Equal | Operator::NotEqual | Operator::Is | Operator::IsNot, _) => (BOOLEAN, true),
                (Operator::Plus, set) => {
                    (set & (NUMBER | STRING | LIST), matches!(set, NUMBER | STRING | LIST))
                }
                (Operator::Minus, set) => (NUMBER, set == NUMBER),
                (_, set) => (BOOLEAN, matches!(set, NUMBER | STRING)),
            },
            _ => (ANY, false),
        };
        self.may_fail |= !is_safe;
        set
    }
}
