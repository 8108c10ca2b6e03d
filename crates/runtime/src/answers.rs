//! Whether a value has the shape that a node's `outputs` ask for.

use crate::value::{Value, describe, equal, literal, number};
use tableread_language::program::{Expr, ExprKind, Settings};

/// The values of a field's `enum`.
pub fn options(schema: &Settings) -> Vec<Value> {
    let value = |option: &Expr| match &option.kind {
        ExprKind::String(text) => Some(text.as_str().into()),
        ExprKind::Number(amount) => Some(number(*amount)),
        ExprKind::Boolean(flag) => Some((*flag).into()),
        _ => None,
    };
    schema.list("enum").iter().filter_map(value).collect()
}

/// What is wrong with the value of the field `name`. A `pattern` is not checked.
pub fn misfit(name: &str, schema: &Settings, value: &Value) -> Option<String> {
    let fits_type = match schema.text("type") {
        Some("string") => value.is_string(),
        Some("number") => value.is_number(),
        Some("integer") => value.as_f64().is_some_and(|amount| amount.fract() == 0.0),
        Some("boolean") => value.is_boolean(),
        Some("array") => value.is_array(),
        Some("object") => value.is_object(),
        _ => true,
    };
    if !fits_type {
        return Some(format!("`{name}` is {}, but its type is `{}`", describe(value), schema.text("type")?));
    }
    let options = options(schema);
    if !options.is_empty() && !options.iter().any(|option| equal(option, value)) {
        return Some(format!(
            "`{name}` is {}, which is not among {}",
            literal(value),
            literal(&options.into())
        ));
    }
    if let Some((key, bound)) = broken_bound(schema, value) {
        return Some(format!("`{name}` does not keep to its `{key}` of {}", literal(&number(bound))));
    }
    match value {
        Value::Array(items) => items.iter().find_map(|item| misfit(name, schema.block("items"), item)),
        Value::Object(fields) => schema.block("properties").0.iter().find_map(|property| {
            let is_required = schema.list("required").iter().any(|key| key.as_str() == Some(&property.key));
            match fields.get(property.key.as_str()) {
                Some(field) => misfit(&property.key, property.block(), field),
                None => is_required.then(|| format!("`{name}` has no `{}`", property.key)),
            }
        }),
        _ => None,
    }
}

fn broken_bound(schema: &Settings, value: &Value) -> Option<(&'static str, f64)> {
    let (size, least, most) = match value {
        Value::String(text) => (text.chars().count() as f64, "minLength", "maxLength"),
        Value::Array(items) => (items.len() as f64, "minItems", "maxItems"),
        _ => (value.as_f64()?, "minimum", "maximum"),
    };
    type Breaks = fn(&f64, &f64) -> bool;
    let bounds: [(_, Breaks); 4] =
        [(least, f64::lt), (most, f64::gt), ("exclusiveMinimum", f64::le), ("exclusiveMaximum", f64::ge)];
    bounds
        .into_iter()
        .find_map(|(key, breaks)| Some((key, schema.number(key).filter(|bound| breaks(&size, bound))?)))
}
