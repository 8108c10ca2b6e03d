//! Built-in functions, indexes and slices. An error is the message for the author.

use crate::VALUE_LIMIT;
use crate::evaluate::order;
use crate::value::{Value, describe, literal};
use std::cmp::Ordering;
use tableread_language::json_path::{self, Segment};
use tableread_language::program::Function;

pub(crate) fn call(function: Function, arguments: &[Value]) -> Result<Value, String> {
    Ok(match (function, arguments) {
        (Function::Len, [Value::String(text)]) => text.chars().count().into(),
        (Function::Len, [Value::Array(items)]) => items.len().into(),
        (Function::Len, [Value::Object(fields)]) => fields.len().into(),
        (Function::Min, _) => extreme(arguments, Ordering::Less)?,
        (Function::Max, _) => extreme(arguments, Ordering::Greater)?,
        (Function::Lower, [Value::String(text)]) => text.to_lowercase().into(),
        (Function::Upper, [Value::String(text)]) => text.to_uppercase().into(),
        (Function::Concat, [parts @ .., Value::String(separator)]) => concat(parts, separator)?,
        (Function::ToJson, [value]) => value.to_string().into(),
        (Function::FromJson | Function::ParseJson, [Value::String(text)]) => serde_json::from_str(text)
            .map_err(|error| format!("`{}` was not given JSON: {error}.", function.name()))?,
        (
            Function::JsonPath,
            [root @ (Value::Object(_) | Value::Array(_)), Value::String(selector), default @ ..],
        ) => select(root, selector)?.or(default.first().cloned()).unwrap_or_default(),
        _ if let Some(value) = crate::flow_functions::call(function, arguments) => value,
        (Function::Message | Function::Artifact, _) => {
            return Err(format!("`{}` takes one object, with a list of `parts`.", function.name()));
        }
        _ => {
            let given: Vec<_> = arguments.iter().map(describe).collect();
            return Err(format!("`{}` cannot take {}.", function.name(), given.join(" and ")));
        }
    })
}

fn extreme(arguments: &[Value], wanted: Ordering) -> Result<Value, String> {
    let candidates = if let [Value::Array(items)] = arguments { items } else { arguments };
    let mut best = candidates.first().ok_or("An empty list has no smallest or largest item.")?;
    for candidate in candidates {
        match order(candidate, best) {
            Some(order) if order == wanted => best = candidate,
            Some(_) => {}
            None => return Err(format!("Cannot compare {} with {}.", describe(candidate), describe(best))),
        }
    }
    Ok(best.clone())
}

fn concat(parts: &[Value], separator: &str) -> Result<Value, String> {
    let items =
        parts.iter().flat_map(|part| part.as_array().map_or(std::slice::from_ref(part), Vec::as_slice));
    let texts: Vec<&str> = items
        .map(|item| item.as_str().ok_or_else(|| format!("`concat` joins strings, not {}.", describe(item))))
        .collect::<Result<_, _>>()?;
    if texts.len().saturating_sub(1).saturating_mul(separator.len()) > VALUE_LIMIT {
        return Err(format!("This value would grow past the limit of {} MB.", VALUE_LIMIT / 1_000_000));
    }
    Ok(texts.join(separator).into())
}

/// A selector with a wildcard gives a list of its matches; any other gives its one match.
fn select(root: &Value, selector: &str) -> Result<Option<Value>, String> {
    let segments = json_path::parse(selector)?;
    let mut matches = vec![root];
    for segment in &segments {
        let mut next = Vec::new();
        for value in matches {
            match (segment, value) {
                (Segment::Key(key), Value::Object(fields)) => next.extend(fields.get(*key)),
                (Segment::Index(at), Value::Array(items)) => {
                    next.extend(position(*at, items.len()).map(|at| &items[at]))
                }
                (Segment::All, Value::Object(fields)) => next.extend(fields.values()),
                (Segment::All, Value::Array(items)) => next.extend(items),
                (Segment::Other(text), _) => {
                    return Err(format!("Tableread cannot simulate `{text}` in a selector."));
                }
                _ => {}
            }
        }
        matches = next;
    }
    Ok(match matches[..] {
        [] => None,
        [only] if !segments.contains(&Segment::All) => Some(only.clone()),
        _ => Some(matches.into_iter().cloned().collect()),
    })
}

/// A negative index counts from the end.
fn position(index: i64, length: usize) -> Option<usize> {
    usize::try_from(if index < 0 { index + length as i64 } else { index }).ok().filter(|&at| at < length)
}

fn whole(value: &Value) -> Result<i64, String> {
    let whole = value.as_f64().filter(|number| number.fract() == 0.0);
    whole
        .map(|number| number as i64)
        .ok_or_else(|| format!("An index is a whole number, not {}.", literal(value)))
}

pub(crate) fn index(object: &Value, key: &Value) -> Result<Value, String> {
    let at = |length| {
        position(whole(key)?, length)
            .ok_or_else(|| format!("There is no item {key}: the length is {length}."))
    };
    match (object, key) {
        (Value::Object(fields), _) => {
            Ok(key.as_str().and_then(|key| fields.get(key)).cloned().unwrap_or_default())
        }
        (Value::Array(items), _) => Ok(items[at(items.len())?].clone()),
        (Value::String(text), _) => {
            Ok(text.chars().skip(at(text.chars().count())?).take(1).collect::<String>().into())
        }
        _ => Err(format!("Cannot take an item of {}.", describe(object))),
    }
}

/// `operands` are the object, then start, stop and step.
pub(crate) fn slice(operands: &[Value]) -> Result<Value, String> {
    let bound = |at: usize| operands.get(at).filter(|bound| !bound.is_null()).map(whole).transpose();
    let (start, stop, step) = (bound(1)?, bound(2)?, bound(3)?.unwrap_or(1));
    if step == 0 {
        return Err("The step of a slice cannot be 0.".into());
    }
    let picks = |length: usize| {
        let length = length as i64;
        let (low, high) = if step > 0 { (0, length) } else { (-1, length - 1) };
        let clamp = |at: i64| if at < 0 { at + length } else { at }.clamp(low, high);
        let first = start.map_or(if step > 0 { low } else { high }, clamp);
        let end = stop.map_or(if step > 0 { high } else { low }, clamp);
        std::iter::successors(Some(first), move |at| at.checked_add(step))
            .take_while(move |&at| if step > 0 { at < end } else { at > end })
            .map(|at| at as usize)
    };
    match &operands[0] {
        Value::Array(items) => Ok(picks(items.len()).map(|at| items[at].clone()).collect()),
        Value::String(text) => {
            let letters: Vec<char> = text.chars().collect();
            Ok(picks(letters.len()).map(|at| letters[at]).collect::<String>().into())
        }
        other => Err(format!("Cannot slice {}.", describe(other))),
    }
}
