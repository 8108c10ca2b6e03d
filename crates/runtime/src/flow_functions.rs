//! The functions that only flows have. Those for text and numbers behave as Python's do.

use crate::VALUE_LIMIT;
use crate::value::{Object, Value, number, render};
use tableread_language::program::Function;

/// What `now` gives. A replay must give the same.
const NOW: &str = "2030-06-14T09:30:00Z";

/// `None` if the function cannot take these arguments.
pub(crate) fn call(function: Function, arguments: &[Value]) -> Option<Value> {
    use Value::{Array, String as Text};
    Some(match (function, arguments) {
        (Function::Now, []) => NOW.into(),
        (Function::Strip, [Text(text)]) => text.trim().into(),
        (Function::Strip, [Text(text), Text(letters)]) => {
            text.trim_matches(|letter| letters.contains(letter)).into()
        }
        (Function::StartsWith, [Text(text), Text(start)]) => text.starts_with(start).into(),
        (Function::EndsWith, [Text(text), Text(end)]) => text.ends_with(end).into(),
        (Function::Capitalize, [Text(text)]) => {
            let (first, rest) = text.split_at(text.ceil_char_boundary(1));
            (first.to_uppercase() + &rest.to_lowercase()).into()
        }
        (Function::Join, [Array(items), Text(between)] | [Text(between), Array(items)]) => {
            // One item past the limit is enough for the caller to refuse it.
            let fitting = items.iter().take(VALUE_LIMIT / between.len().max(1) + 2);
            fitting.map(render).collect::<Vec<_>>().join(between).into()
        }
        (Function::Split, [Text(text)]) => text.split_whitespace().collect(),
        (Function::Split, [Text(text), Text(between)]) if !between.is_empty() => {
            text.split(between).collect()
        }
        (Function::SplitLines, [Text(text)]) => text.lines().collect(),
        (Function::Abs, [amount]) => number(amount.as_f64()?.abs()),
        (Function::Round, [amount, digits @ ..]) => {
            let scale = 10_f64.powi(digits.first().map_or(Some(0), Value::as_i64)?.clamp(-15, 15) as i32);
            number((amount.as_f64()? * scale).round_ties_even() / scale)
        }
        (Function::Sum, [Array(items)]) => number(items.iter().map(Value::as_f64).sum::<Option<f64>>()?),
        (Function::Parts, _) => arguments
            .iter()
            .flat_map(|part| part.as_array().map_or(std::slice::from_ref(part), Vec::as_slice))
            .cloned()
            .collect(),
        (Function::TextPart, [text, ..]) => {
            object([("kind", "text".into()), ("text", render(text).into())]).into()
        }
        (Function::DataPart, [data, ..]) => object([("kind", "data".into()), ("data", data.clone())]).into(),
        (Function::FilePart, [file]) => object([("kind", "file".into()), ("file", file.clone())]).into(),
        (Function::Message | Function::Artifact, [Value::Object(given)])
            if given.get("parts")?.is_array() =>
        {
            let mut whole = match function {
                Function::Message => object([("kind", "message".into()), ("role", "agent".into())]),
                _ => object([("kind", "artifact".into())]),
            };
            whole.extend(given.clone());
            whole.into()
        }
        _ => return None,
    })
}

/// It looks like any other, but follows from where the conversation stands.
pub(crate) fn uuid(place: [usize; 3]) -> Value {
    let [messages, entries, call] = place;
    format!("{messages:08x}-{:04x}-4000-8000-{call:012x}", entries % 0x1_0000).into()
}

/// What a person would read in a message or an artifact.
pub(crate) fn words(content: &Value) -> String {
    let Some(parts) = content.get("parts").and_then(Value::as_array) else { return render(content) };
    let part = |part: &Value| {
        render(["text", "data", "file"].into_iter().find_map(|key| part.get(key)).unwrap_or(part))
    };
    parts.iter().map(part).collect::<Vec<_>>().join("\n")
}

pub(crate) fn object<const N: usize>(fields: [(&str, Value); N]) -> Object {
    fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}
