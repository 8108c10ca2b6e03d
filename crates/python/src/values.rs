//! JSON to Python, and back.

use crate::Object;
use monty_types::{MontyObject, ObjectRef};
use serde_json::Value;

/// The limit on any value at run time, in bytes.
const SIZE: usize = 1_000_000;
/// A link or a test holds the outputs some levels down, and must stay within JSON's 128.
const NESTING: usize = 100;

pub fn to_python(value: &Value) -> MontyObject {
    match value {
        Value::Null => MontyObject::none(),
        Value::Bool(flag) => MontyObject::bool(*flag),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => MontyObject::int(whole),
            None => MontyObject::float(number.as_f64().unwrap_or_default()),
        },
        Value::String(text) => MontyObject::string(text),
        Value::Array(items) => MontyObject::list(items.iter().map(to_python)),
        Value::Object(fields) => {
            MontyObject::dict(fields.iter().map(|(key, field)| (MontyObject::string(key), to_python(field))))
        }
    }
}

pub fn outputs(returned: ObjectRef) -> Result<Object, String> {
    match returned.type_name() {
        "dict" => Reader { room: SIZE }.object(returned, 1),
        "NoneType" => Err("`main` must return a dict of outputs, but returned nothing.".into()),
        _ => Err(format!("`main` must return a dict of outputs, not {}.", described(returned))),
    }
}

fn described(value: ObjectRef) -> String {
    match value.type_name() {
        // Monty does not name these types.
        "repr" => "a range, a function or the like".into(),
        name => format!("a value of type `{name}`"),
    }
}

/// Counts as it goes, since a small value that shares its parts can be huge as JSON.
struct Reader {
    room: usize,
}

impl Reader {
    fn value(&mut self, value: ObjectRef, depth: usize) -> Result<Value, String> {
        self.spend(value.as_str().map_or(0, str::len) + 2)?;
        let read = match value.type_name() {
            _ if depth > NESTING => {
                return Err(format!("The outputs nest deeper than the limit of {NESTING}."));
            }
            "NoneType" => Some(Value::Null),
            "bool" => value.as_bool().map(Value::from),
            "str" => value.as_str().map(Value::from),
            "int" | "float" => return self.number(value),
            "dict" => Some(self.object(value, depth + 1)?.into()),
            "set" | "frozenset" => None,
            _ => (value.items())
                .map(|items| items.into_iter().map(|item| self.value(item, depth + 1)).collect())
                .transpose()?,
        };
        read.ok_or_else(|| match value.type_name() {
            "cycle" => "The outputs contain themselves, which JSON cannot hold.".into(),
            _ => format!("The outputs have {}, which JSON cannot hold.", described(value)),
        })
    }

    fn object(&mut self, dict: ObjectRef, depth: usize) -> Result<Object, String> {
        let field = |(key, value): (ObjectRef, ObjectRef)| {
            let key = key.as_str().ok_or_else(|| {
                format!("The outputs have a key of type `{}`, but keys must be strings.", key.type_name())
            })?;
            self.spend(key.len() + 2)?;
            Ok((key.to_owned(), self.value(value, depth)?))
        };
        dict.pairs().into_iter().flatten().map(field).collect()
    }

    /// A script has one kind of number, so `2.0` is `2`.
    fn number(&mut self, value: ObjectRef) -> Result<Value, String> {
        const EXACT: f64 = (1u64 << 53) as f64;
        let number = match (value.as_int(), value.as_float()) {
            (Some(whole), _) => Value::from(whole),
            _ if value.type_name() == "int" => {
                return Err("The outputs have an integer of more than 64 bits. Return it as a string.".into());
            }
            (_, Some(float)) if float.fract() == 0.0 && float.abs() <= EXACT => (float as i64).into(),
            (_, Some(float)) if float.is_finite() => float.into(),
            _ => return Err(format!("The outputs have `{}`, which JSON cannot hold.", value.py_repr())),
        };
        self.spend(number.to_string().len() - 1).map(|()| number)
    }

    fn spend(&mut self, bytes: usize) -> Result<(), String> {
        let too_large = || format!("The outputs are larger than the limit of {} MB.", SIZE / 1_000_000);
        self.room = self.room.checked_sub(bytes).ok_or_else(too_large)?;
        Ok(())
    }
}
