//! Values for a flow, which take their shape from a node's `outputs` or from how the script reads them.

use crate::results::sample_member;
use rustc_hash::FxHashMap;
use tableread_language::program::{ActionId, Expr, ExprKind, Program, Settings, VariableId};
use tableread_runtime::value::{Value, number};
use tableread_runtime::{misfit, options};
use tableread_syntax::Operator;

/// Keeps a bound such as `minItems: 1000000000` from being followed.
const LONGEST: f64 = 100.0;

/// `value`, or else something near it that keeps to the schema.
pub(crate) fn fitted(value: Value, schema: &Settings) -> Value {
    let is_whole = schema.text("type") != Some("object") && !schema.block("items").has("properties");
    if is_whole && misfit("", schema, &value).is_none() {
        return value;
    }
    let length = |least, most, usual: f64| {
        usual
            .max(schema.number(least).unwrap_or(0.0))
            .min(schema.number(most).unwrap_or(LONGEST))
            .min(LONGEST) as usize
    };
    match schema.text("type") {
        _ if let Some(option) = options(schema).into_iter().next() => option,
        Some("object") => {
            let properties = schema.block("properties").0.iter();
            properties
                .map(|field| (field.key.to_string(), fitted(sample_member(&field.key), field.block())))
                .collect()
        }
        Some("array") => {
            let item = fitted(value.get(0).cloned().unwrap_or_default(), schema.block("items"));
            vec![item; length("minItems", "maxItems", 1.0)].into()
        }
        Some("string") => {
            "sample".chars().cycle().take(length("minLength", "maxLength", 6.0)).collect::<String>().into()
        }
        Some("boolean") => true.into(),
        _ => {
            let [least, most] = [["minimum", "exclusiveMinimum"], ["maximum", "exclusiveMaximum"]]
                .map(|keys| keys.into_iter().find_map(|key| schema.number(key)));
            let middle = least.zip(most).map(|(least, most)| least.midpoint(most));
            let amount =
                middle.or(least.map(|least| least + 1.0)).or(most.map(|most| most - 1.0)).unwrap_or(1.0);
            number(if schema.text("type") == Some("integer") { amount.round() } else { amount })
        }
    }
}

/// What a tool or another agent returns: text, unless the script reads parts of it.
pub(crate) fn remote_result(program: &Program, action: ActionId) -> Value {
    let updates = program.calls().filter(|call| call.action == action).flat_map(|call| &call.updates);
    let mut holders: Holders = updates.map(|update| (update.variable, Vec::new())).collect();
    for copy in program.statements().flat_map(|statement| statement.assignments()) {
        if let Some(path) = path(&copy.value, &holders) {
            holders.entry(copy.variable).or_insert(path);
        }
    }
    let mut result = Value::from(format!("This is a stand-in result from {}.", program[action].name));
    for expr in program.expressions() {
        expr.walk(&mut |part| match &part.kind {
            ExprKind::Binary(operator, sides) if let Some(path) = path(&sides[0], &holders) => {
                let place = reach(&mut result, &path);
                match (&sides[1].kind, operator) {
                    (ExprKind::Number(amount), _) if place.is_string() => *place = number(*amount),
                    (ExprKind::String(text), Operator::Equal) if place.is_string() => {
                        *place = text.as_str().into()
                    }
                    _ => {}
                }
            }
            _ => path(part, &holders).into_iter().for_each(|path| _ = reach(&mut result, &path)),
        });
    }
    result
}

/// The members that lead from the result to `expr`. `None` among them is an item of a list.
type Path<'a> = Vec<Option<&'a str>>;
/// The variables that hold the result, or a part of it.
type Holders<'a> = FxHashMap<VariableId, Path<'a>>;

fn path<'a>(expr: &'a Expr, holders: &Holders<'a>) -> Option<Path<'a>> {
    let (whole, key) = match &expr.kind {
        ExprKind::Variable(id) => return holders.get(id).cloned(),
        ExprKind::Member(whole, name) => (&**whole, Some(name.as_str())),
        ExprKind::Index(operands) => (&operands[0], operands[1].as_str()),
        _ => return None,
    };
    Some([path(whole, holders)?, vec![key]].concat())
}

/// Makes what is missing on the way.
fn reach<'a>(value: &'a mut Value, path: &[Option<&str>]) -> &'a mut Value {
    path.iter().fold(value, |value, key| match key {
        Some(key) => {
            if value.get(key).is_none() {
                *value = if value.is_object() { value.take() } else { Value::Null };
                value[key] = sample_member(key);
            }
            &mut value[key]
        }
        None => {
            if !value.is_array() {
                *value = vec![value.take()].into();
            }
            &mut value[0]
        }
    })
}
