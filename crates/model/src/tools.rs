//! A script's tools as the wire's functions, and a model's arguments as the script's values.

use crate::Failure;
use crate::failure::quoted;
use serde_json::{Value, json};
use tableread_language::program::{Declaration, Program, Scalar, Settings, Tool, ToolKind, Type};
use tableread_runtime::value::{Object, number, typed};
use tableread_runtime::{misfit, options};

/// The longest name that the wire allows.
const LONGEST: usize = 64;

/// Gives each tool a name of its own that the wire allows: letters, digits, `_` and `-`.
#[derive(Default)]
pub(crate) struct Names(Vec<(String, String)>);

impl Names {
    pub fn on_wire(&mut self, name: &str) -> String {
        if let Some((_, known)) = self.0.iter().find(|(own, _)| own == name) {
            return known.clone();
        }
        let allowed =
            |letter: char| if letter.is_ascii_alphanumeric() || letter == '-' { letter } else { '_' };
        let whole: String = name.chars().map(allowed).take(LONGEST).collect();
        let mut free = whole.clone();
        for number in 2.. {
            if self.0.iter().all(|(_, taken)| *taken != free) {
                break;
            }
            let suffix = format!("_{number}");
            free = format!("{}{suffix}", &whole[..whole.len().min(LONGEST - suffix.len())]);
        }
        self.0.push((name.to_owned(), free.clone()));
        free
    }
}

pub(crate) fn function(name: &str, description: &str, properties: Value, required: &[&str]) -> Value {
    let parameters = json!({"type": "object", "properties": properties, "required": required});
    json!({"type": "function", "function": {"name": name, "description": description, "parameters": parameters}})
}

pub(crate) fn offer(program: &Program, tool: &Tool, name: &str) -> Value {
    let inputs = program.tool_parameters(tool);
    let properties = inputs.iter().map(|input| (input.name.to_string(), schema(input))).collect();
    let required = inputs.iter().filter(|input| is_required(tool, input)).map(|input| input.name.as_str());
    function(name, &program.tool_description(tool), properties, &required.collect::<Vec<_>>())
}

fn is_required(tool: &Tool, input: &Declaration) -> bool {
    let needs_all = matches!(tool.kind, ToolKind::Answer(_) | ToolKind::AskUser(_));
    input.is_required() || needs_all && input.default.is_none()
}

/// The outputs of a flow's node are written as JSON Schema already.
fn written_schema(settings: &Settings) -> Value {
    let entry = |key: &str| match key {
        "enum" => Some(options(settings)).filter(|all| !all.is_empty()).map(Value::from),
        "items" => Some(written_schema(settings.block(key))),
        "properties" => Some(
            settings.block(key).0.iter().map(|one| (one.key.as_str(), written_schema(one.block()))).collect(),
        ),
        "required" => Some(settings.list(key).iter().filter_map(|name| name.as_str()).collect()),
        _ => settings.text(key).map(Value::from).or(settings.number(key).map(number)),
    };
    settings.0.iter().filter_map(|setting| Some((setting.key.as_str(), entry(&setting.key)?))).collect()
}

fn schema(input: &Declaration) -> Value {
    if input.settings.text("type").is_some() {
        return written_schema(&input.settings);
    }
    let ty = input.ty.unwrap_or(Scalar::String.into());
    let (kind, hint) = match ty.scalar {
        Scalar::Integer | Scalar::Long => ("integer", ""),
        Scalar::Date => ("string", " (YYYY-MM-DD)"),
        Scalar::DateTime | Scalar::Timestamp | Scalar::Time => ("string", " (ISO 8601)"),
        other => (other.representation().name(), ""),
    };
    let mut schema = json!({"type": kind});
    if ty.is_list {
        schema = json!({"type": "array", "items": schema});
    }
    let description = format!("{}{hint}", input.description());
    if !description.is_empty() {
        schema["description"] = description.trim_start().into();
    }
    schema
}

/// What the tool does not take is left out, since the runtime would not read it.
pub(crate) fn read_arguments(program: &Program, tool: &Tool, text: &str) -> Result<Object, Failure> {
    let malformed = |fault: String| {
        let reason = format!("The model called `{}` with malformed arguments: {fault}.", tool.name);
        Failure::passing(reason, format!("It wrote `{}`.", quoted(text)))
    };
    let mut given: Object =
        serde_json::from_str(text).map_err(|_| malformed("they are not a JSON object".into()))?;
    let mut arguments = Object::new();
    for input in program.tool_parameters(tool) {
        let name = input.name.to_string();
        let value = match (given.shift_remove(&name).filter(|value| !value.is_null()), input.ty) {
            (None, _) if is_required(tool, input) => return Err(malformed(format!("`{name}` is missing"))),
            (None, _) => continue,
            (Some(value), None) => value,
            (Some(value), Some(ty)) => {
                fitted(value, ty).ok_or_else(|| malformed(format!("`{name}` is not of type {ty}")))?
            }
        };
        if let Some(fault) = misfit(&name, &input.settings, &value) {
            return Err(malformed(fault));
        }
        arguments.insert(name, value);
    }
    Ok(arguments)
}

/// Small models write `"3"` for 3, and 1042 for `"1042"`.
fn fitted(value: Value, ty: Type) -> Option<Value> {
    match (value, ty.scalar.representation()) {
        // A list of lists is typed as one of objects.
        (value @ Value::Array(_), Scalar::Object) => Some(value),
        (Value::Array(items), _) if ty.is_list => {
            items.into_iter().map(|item| fitted(item, ty.scalar.into())).collect()
        }
        (Value::String(text), scalar) if ty.is_list || scalar != Scalar::String => {
            fitted(typed(&text, Some(ty)).ok()?, ty)
        }
        _ if ty.is_list => None,
        (Value::Number(number), Scalar::String) => Some(number.to_string().into()),
        (value @ Value::String(_), _)
        | (value @ Value::Number(_), Scalar::Number)
        | (value @ Value::Bool(_), Scalar::Boolean)
        | (value @ Value::Object(_), Scalar::Object) => Some(value),
        _ => None,
    }
}
