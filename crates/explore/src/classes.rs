//! Sorts a cell's values into classes that a cone cannot tell apart.

use crate::cone::{EXACT, FALLS, KIND, Need, RISES, Test};
use crate::facts::{Cell, Term};
use crate::kinds::kind;
use rustc_hash::FxHashMap;
use tableread_language::program::ExprKind;
use tableread_runtime::Machine;
use tableread_runtime::value::{Object, Value, is_truthy, number};

pub struct Classes<'a> {
    need: Need<'a>,
    start: Machine,
    /// No test changes its answer beyond this distance from 0.
    reach: f64,
    by_value: FxHashMap<Value, u32>,
    by_signature: FxHashMap<(Value, Vec<u8>), u32>,
}

impl<'a> Classes<'a> {
    pub fn new(need: Need<'a>, start: &Machine) -> Self {
        // The language adds and subtracts but does not multiply, so a test's own numbers bound its turning points.
        let reach = |term: &Term| {
            let mut sum = 1.0;
            term.expr.walk(&mut |part| {
                if matches!(
                    part.kind,
                    ExprKind::Number(_) | ExprKind::Variable(_) | ExprKind::List(_) | ExprKind::String(_)
                ) {
                    sum += start.evaluate(part, None).map_or(0.0, |value| magnitude(&value));
                }
            });
            sum
        };
        let reach = need.tests.values().map(reach).fold(0.0, f64::max);
        Classes {
            need,
            start: start.clone(),
            reach,
            by_value: FxHashMap::default(),
            by_signature: FxHashMap::default(),
        }
    }

    pub fn of(&mut self, value: &Value) -> u32 {
        if let Some(&class) = self.by_value.get(value) {
            return class;
        }
        let (signature, fresh) = (self.signature(value), self.by_signature.len() as u32);
        let class = *self.by_signature.entry(signature).or_insert(fresh);
        self.by_value.insert(value.clone(), class);
        class
    }

    fn signature(&self, value: &Value) -> (Value, Vec<u8>) {
        let exact = match (self.need.traits & (EXACT | RISES | FALLS), value.as_f64()) {
            (0, _) => Value::Null,
            (RISES, Some(count)) => number(count.min(self.reach)),
            (FALLS, Some(count)) => number(count.max(-self.reach)),
            _ => value.clone(),
        };
        let kind = if self.need.traits & KIND == 0 { 0 } else { kind(value) };
        (exact, self.need.tests.iter().map(|test| self.answer(test, value)).chain([kind]).collect())
    }

    fn answer(&self, (Test { cell, by_truth, .. }, term): (&Test, &Term), value: &Value) -> u8 {
        let (mut machine, mut outputs) = (self.start.clone(), Object::new());
        match *cell {
            Cell::Variable(variable) => machine.set_variable(variable, value.clone().into()),
            Cell::System(variable) => {
                machine.set(&Object::from_iter([(variable.name().into(), value.clone())]))
            }
            Cell::Output(_, name) => outputs.extend([(name.into(), value.clone())]),
        }
        machine
            .evaluate(term.expr, Some(&outputs))
            .map_or(2, |answer| u8::from(*by_truth && is_truthy(&answer)))
    }
}

/// The largest number that can be had from it, by reading it or by taking its length.
fn magnitude(value: &Value) -> f64 {
    match value {
        Value::String(text) => text.len() as f64,
        Value::Array(items) => items.len() as f64 + items.iter().map(magnitude).sum::<f64>(),
        Value::Object(fields) => fields.len() as f64 + fields.values().map(magnitude).sum::<f64>(),
        other => other.as_f64().unwrap_or_default().abs(),
    }
}
