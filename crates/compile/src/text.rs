//! How descriptions, addresses and literals are carried into the JSON.

use serde_json::Value;
use std::borrow::Cow;
use tableread_language::program::{Expr, ExprKind, Program, Settings};

/// A quoted description is trimmed and dedented; prose already was.
pub(crate) fn description<'a>(program: &Program, settings: &'a Settings) -> Option<Cow<'a, str>> {
    let value = settings.value("description")?;
    let text = value.as_str()?;
    Some(if program.text(value.span).starts_with('"') { dedent(text) } else { text.into() })
}

/// Trims the first line's start, and takes from the others the indentation that they share.
pub(crate) fn dedent(text: &str) -> Cow<'_, str> {
    let body = text.trim_start_matches('\n');
    let opening = if text.len() - body.len() >= 2 { "\n" } else { "" };
    let Some((first, rest)) = body.split_once('\n') else {
        return if opening.is_empty() {
            body.trim_start().into()
        } else {
            [opening, body.trim_start()].concat().into()
        };
    };
    let indent = |line: &str| line.chars().take_while(|space| space.is_whitespace()).count();
    let shared = rest.split('\n').filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let mut result = [opening, first.trim_start()].concat();
    for line in rest.split('\n') {
        result.push('\n');
        result.extend(
            line.char_indices()
                .nth(shared)
                .filter(|_| shared == 0 || !line.trim().is_empty())
                .map(|(start, _)| &line[start..]),
        );
    }
    result.truncate(result.trim_end().len().max(opening.len()));
    result.into()
}

/// The scheme and the name of `scheme://name`.
pub(crate) fn uri(text: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = text.split_once(':')?;
    Some((scheme, rest.strip_prefix("//")?))
        .filter(|(scheme, name)| tableread_syntax::is_name(scheme) && !name.is_empty())
}

/// A literal, a list or an object as JSON. Whatever is not a literal is left out.
pub(crate) fn literal(expr: &Expr) -> Option<Value> {
    Some(match &expr.kind {
        ExprKind::None => Value::Null,
        ExprKind::Boolean(flag) => (*flag).into(),
        ExprKind::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => (*number as i64).into(),
        ExprKind::Number(number) => (*number).into(),
        ExprKind::String(text) => text.as_str().into(),
        ExprKind::List(items) => items.iter().filter_map(literal).collect(),
        ExprKind::Object(fields) => {
            fields.iter().filter_map(|(key, value)| Some((key.as_str(), literal(value)?))).collect()
        }
        _ => return None,
    })
}

pub(crate) type Object = serde_json::Map<String, Value>;

/// Those of `keys` that have a literal.
pub(crate) fn pick(settings: &Settings, keys: &[&str]) -> Object {
    keys.iter().filter_map(|&key| Some((key.to_owned(), literal(settings.value(key)?)?))).collect()
}

/// Every setting that has a literal.
pub(crate) fn literals(settings: &Settings) -> Object {
    settings
        .0
        .iter()
        .filter_map(|setting| Some((setting.key.to_string(), literal(setting.value()?)?)))
        .collect()
}

/// Sets `key`, unless the value is null, an empty list or an empty object.
pub(crate) fn put(object: &mut Object, key: &str, value: impl Into<Value>) {
    let value = value.into();
    if !(value.is_null()
        || value.as_array().is_some_and(Vec::is_empty)
        || value.as_object().is_some_and(Object::is_empty))
    {
        object.insert(key.to_owned(), value);
    }
}
