//! The values that are tried for an output, for a model's argument and for the context.

use crate::facts::{Cell, Facts, Term};
use crate::hints::{self, FILLER};
use rustc_hash::FxHashMap;
use serde_json::json;
use std::cell::RefCell;
use std::mem::discriminant;
use std::rc::Rc;
use tableread_language::program::{Declaration, Program, Scalar, SystemVariable, VariableId};
use tableread_mock::sample;
use tableread_runtime::value::{Object, Value, number};
use tableread_runtime::{Callee, Machine, misfit, options};

/// The most objects that are made by combining the values of their members.
const MOST_COMBINED: usize = 256;

pub struct Samples<'a> {
    program: &'a Program,
    hints: FxHashMap<Cell<'a>, Vec<Value>>,
    /// The fields of a flow's answers, by the variables that hold them.
    fields: FxHashMap<VariableId, &'a Declaration>,
    made: RefCell<FxHashMap<Cell<'a>, Rc<[Value]>>>,
}

impl<'a> Samples<'a> {
    /// `extra` are the conditions of rules.
    pub fn new(facts: &Facts<'a>, start: &Machine, extra: &[Term<'a>]) -> Self {
        Samples {
            program: facts.program,
            hints: hints::gather(facts, start, extra),
            fields: facts
                .program
                .subagents
                .iter()
                .flat_map(|node| &node.ports.fields)
                .map(|port| (port.variable, &port.field))
                .collect(),
            made: RefCell::default(),
        }
    }

    /// Never empty. The likeliest is first.
    pub fn of(&self, cell: Cell<'a>) -> Rc<[Value]> {
        self.made.borrow_mut().entry(cell).or_insert_with(|| self.make(cell).into()).clone()
    }

    fn make(&self, cell: Cell<'a>) -> Vec<Value> {
        let declared = |declaration: &Declaration| {
            let is_loose = declaration.ty.is_none_or(|ty| ty.scalar == Scalar::Object && !ty.is_list);
            (sample(declaration), is_loose)
        };
        let field = if let Cell::Variable(id) = cell { self.fields.get(&id).copied() } else { None };
        let (usual, is_loose) = match cell {
            Cell::Variable(id) => declared(field.unwrap_or(&self.program[id])),
            Cell::Output(Callee::Action(action), name) => {
                let output = self.program[action].outputs().iter().find(|output| output.name == name);
                output.map_or((Value::Null, false), declared)
            }
            Cell::Output(Callee::Agent(_), _) => ("Here is my answer.".into(), false),
            Cell::System(SystemVariable::LastReply) => (json!({"interrupted": false}), false),
            Cell::System(SystemVariable::UploadedFiles) => (json!([]), false),
            Cell::System(_) => (FILLER.into(), false),
        };
        let mut hinted = self.hints.get(&cell).cloned().unwrap_or_default();
        // Nothing says what an `object` holds, so the script's own use of it decides.
        let says_more = |hint: &&Value| {
            is_loose && !hint.is_null() && !hint.is_boolean() && **hint != FILLER && **hint != "same"
        };
        let like = hinted.iter().find(says_more).unwrap_or(&usual).clone();
        hinted.retain(|hint| hint.is_null() || discriminant(hint) == discriminant(&like));
        let has_parts = hinted
            .iter()
            .any(|hint| hint.is_object() || hint.as_array().is_some_and(|items| !items.is_empty()));
        let usual = (!has_parts && discriminant(&usual) == discriminant(&like)).then_some(usual);
        let plain = match like {
            Value::Bool(_) => vec![json!(true), json!(false)],
            Value::Number(_) => vec![json!(1), json!(0)],
            Value::String(_) => vec![json!(""), json!("other")],
            Value::Array(_) if has_parts => vec![json!([])],
            Value::Array(_) => vec![json!([]), json!([FILLER])],
            Value::Object(_) if !has_parts => vec![json!({})],
            _ => Vec::new(),
        };
        let mut values = distinct(usual.into_iter().chain(combined(hinted)).chain(plain));
        if let Some(field) = field {
            values.retain(|value| misfit("", &field.settings, value).is_none());
            values = distinct([sample(field)].into_iter().chain(values).chain(options(&field.settings)));
        }
        values.sort_by_key(Value::is_null);
        values
    }
}

/// Each hint fixes one member or item. A value needs them all.
fn combined(hints: Vec<Value>) -> Vec<Value> {
    let mut members: Vec<(String, Vec<Value>)> = Vec::new();
    let (mut items, mut lengths, mut values) = (Vec::new(), Vec::new(), Vec::new());
    for hint in hints {
        match hint {
            Value::Object(fields) if !fields.is_empty() => fields.into_iter().for_each(|(key, value)| {
                match members.iter_mut().find(|(known, _)| *known == key) {
                    Some((_, values)) => values.push(value),
                    None => members.push((key, vec![value])),
                }
            }),
            Value::Array(list) => {
                lengths.push(list.len());
                items.extend(list);
            }
            other => values.push(other),
        }
    }
    let items = if items.is_empty() { items } else { distinct(combined(items)) };
    values.extend(
        lengths.iter().flat_map(|&length| items.iter().map(move |item| vec![item.clone(); length].into())),
    );
    let mut objects = vec![Object::new(); usize::from(!members.is_empty())];
    for (key, hints) in members {
        let choices = distinct(combined(hints));
        let with = |(value, object): (&Value, &Object)| {
            object.clone().into_iter().chain([(key.clone(), value.clone())]).collect()
        };
        // Past the limit, each value of the member is still tried once.
        let others = if objects.len() * choices.len() <= MOST_COMBINED { objects.len() } else { 1 };
        let pairs = choices.iter().enumerate().flat_map(|(index, value)| {
            objects
                .iter()
                .take(if index == 0 { usize::MAX } else { others })
                .map(move |object| (value, object))
        });
        objects = pairs.map(with).collect();
    }
    values.extend(objects.into_iter().map(Value::Object));
    if values.iter().any(|value| !value.is_string() && !value.is_null()) {
        values.retain(|value| value != FILLER);
    }
    with_midpoints(values)
}

/// Between two boundaries that are close, no whole step lands.
fn with_midpoints(mut values: Vec<Value>) -> Vec<Value> {
    let mut numbers: Vec<f64> = values.iter().filter_map(Value::as_f64).collect();
    if numbers.iter().any(|number| number.fract() != 0.0) {
        numbers.sort_by(f64::total_cmp);
        values.extend(numbers.windows(2).map(|pair| number(pair[0].midpoint(pair[1]))));
    }
    values
}

fn distinct(values: impl IntoIterator<Item = Value>) -> Vec<Value> {
    let mut seen = rustc_hash::FxHashSet::default();
    values.into_iter().filter(|value| seen.insert(value.clone())).collect()
}
