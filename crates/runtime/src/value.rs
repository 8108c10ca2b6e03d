//! Run-time values are JSON. They behave, and print, as Python's do (R8, R25).

pub use serde_json::Value;
use std::fmt::Write;
use tableread_language::program::{Scalar, Type};

pub type Object = serde_json::Map<String, Value>;

/// Whole numbers are stored as integers, so that they are written without a fraction.
pub fn number(number: f64) -> Value {
    const EXACT: f64 = (1u64 << 53) as f64;
    if number.fract() == 0.0 && number.abs() <= EXACT { (number as i64).into() } else { number.into() }
}

pub fn is_truthy(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
    }
}

/// Like `==`, except that `1` equals `1.0`.
pub fn equal(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => left.as_f64() == right.as_f64(),
        (Value::Array(left), Value::Array(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(left, right)| equal(left, right))
        }
        (Value::Object(left), Value::Object(right)) => {
            left.len() == right.len()
                && left.iter().all(|(key, left)| right.get(key).is_some_and(|right| equal(left, right)))
        }
        _ => left == right,
    }
}

/// The value as it appears in a prompt.
pub fn render(value: &Value) -> String {
    let mut text = String::new();
    match value {
        Value::String(string) => text.push_str(string),
        _ => write(value, '\'', &mut text),
    }
    text
}

/// The value as it would be written in a script.
pub fn literal(value: &Value) -> String {
    let mut text = String::new();
    write(value, '"', &mut text);
    text
}

fn write(value: &Value, quote: char, out: &mut String) {
    let string = |text: &str, out: &mut String| {
        let escaped = text.replace('\\', "\\\\").replace('\n', "\\n").replace(quote, &format!("\\{quote}"));
        let _ = write!(out, "{quote}{escaped}{quote}");
    };
    match value {
        Value::Null => out.push_str("None"),
        Value::Bool(flag) => out.push_str(if *flag { "True" } else { "False" }),
        Value::Number(stored) => {
            let _ = write!(out, "{}", stored.as_f64().map_or(Value::Null, number));
        }
        Value::String(text) => string(text, out),
        Value::Array(items) => {
            out.push('[');
            for (index, item) in items.iter().enumerate() {
                out.push_str(if index == 0 { "" } else { ", " });
                write(item, quote, out);
            }
            out.push(']');
        }
        Value::Object(fields) => {
            out.push('{');
            for (index, (key, field)) in fields.iter().enumerate() {
                out.push_str(if index == 0 { "" } else { ", " });
                string(key, out);
                out.push_str(": ");
                write(field, quote, out);
            }
            out.push('}');
        }
    }
}

/// Roughly the bytes that the value takes up as JSON.
pub(crate) fn size(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(|item| size(item) + 1).sum(),
        Value::Object(fields) => fields.iter().map(|(key, field)| key.len() + size(field) + 1).sum(),
        _ => 4,
    }
}

/// How many lists and objects lie inside one another.
pub(crate) fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// The kind of value, for a message.
pub(crate) fn describe(value: &Value) -> &'static str {
    match value {
        Value::Null => "None",
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "an object",
    }
}

/// A value as a person would type it into a form. [`typed`] reads it back.
pub fn editable(value: &Value) -> String {
    if value.is_array() || value.is_object() { value.to_string() } else { render(value) }
}

/// What a person typed for something of this type. Without a type, it is text.
pub fn typed(text: &str, ty: Option<Type>) -> Result<Value, &'static str> {
    let json = || serde_json::from_str::<Value>(text).ok();
    let word = text.trim();
    let (value, wanted) = match ty.map(|ty| (ty.is_list, ty.scalar.representation())) {
        _ if word == "None" => return Ok(Value::Null),
        Some((true, _)) => (json().filter(Value::is_array), "Write a JSON list, such as [\"a\", \"b\"]."),
        Some((_, Scalar::Object)) => {
            (json().filter(Value::is_object), "Write a JSON object, such as {\"a\": 1}.")
        }
        Some((_, Scalar::Number)) => {
            (tableread_language::program::decimal(word).map(number), "Write a number, such as 12.5.")
        }
        Some((_, Scalar::Boolean)) => {
            (word.to_ascii_lowercase().parse().ok().map(Value::Bool), "Write True or False.")
        }
        _ => return Ok(text.into()),
    };
    value.or(word.is_empty().then_some(Value::Null)).ok_or(wanted)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn values_print_as_in_python() {
        assert_eq!(
            render(&json!([3.0, 2.5, null, true, {"k": "it's"}])),
            r"[3, 2.5, None, True, {'k': 'it\'s'}]"
        );
        assert_eq!(render(&json!("plain")), "plain");
        assert_eq!(literal(&json!("a \"b\"")), r#""a \"b\"""#);
    }

    #[test]
    fn a_form_gives_back_what_it_was_given() {
        let ty = |scalar, is_list| Some(Type { scalar, is_list });
        for (value, ty) in [
            (serde_json::json!([" a", true]), ty(Scalar::String, true)),
            (" 12 ".into(), ty(Scalar::String, false)),
            (number(-2.5), ty(Scalar::Currency, false)),
            (true.into(), ty(Scalar::Boolean, false)),
            (Value::Null, None),
        ] {
            assert_eq!(typed(&editable(&value), ty), Ok(value));
        }
        assert!(
            typed("12,5", ty(Scalar::Number, false)).is_err()
                && typed("inf", ty(Scalar::Number, false)).is_err()
        );
    }
}
