//! An action's `schema.json`, as inputs or outputs.

use super::agent::Parameter;
use super::folder::Element;
use super::review::Review;
use serde_json::Value;
use tableread_syntax::quote;

const KNOWN: &str = "title description einstein:description type lightning:type items const \
    copilotAction:isUserInput copilotAction:isDisplayable copilotAction:isUsedByPlanner";

pub fn parameters(schema: &Value, review: &mut Review) -> Vec<Parameter> {
    let required = schema.texts("required");
    let properties = schema["properties"].as_object().into_iter().flatten();
    let parameters = properties.map(|(name, property)| {
        review.unread_annotations(name, property, KNOWN);
        review.unread_annotations(name, &property["items"], KNOWN);
        let (ty, shape) = match property.text("lightning:type type").as_str() {
            "lightning__listType" | "array" => {
                let (scalar, shape) = scalar(&property["items"]);
                (format!("list[{scalar}]"), shape)
            }
            _ => scalar(property),
        };
        Parameter {
            name: name.clone(),
            aliases: Vec::new(),
            ty,
            shape,
            label: property.text("title"),
            description: property.text("description einstein:description"),
            is_required: required.contains(name),
            is_user_input: property.flag("copilotAction:isUserInput"),
            is_hidden: property["copilotAction:isUsedByPlanner"] == false,
            is_displayable: property.flag("copilotAction:isDisplayable"),
            bindings: constant(name, &property["const"], review).into_iter().collect(),
        }
    });
    parameters.collect()
}

/// The type and, for an object, its shape.
fn scalar(property: &Value) -> (String, String) {
    let named = property.text("lightning:type type");
    let ty = match named.trim_start_matches("lightning__").trim_end_matches("Type") {
        "text" | "multilineText" | "richText" | "url" | "recordId" | "string" => "string",
        "dateTime" | "dateTimeString" => "datetime",
        plain @ ("boolean" | "number" | "integer" | "date" | "currency") => plain,
        "" | "object" | "list" | "array" => return ("object".into(), "lightning__objectType".into()),
        _ => return ("object".into(), named),
    };
    (ty.into(), String::new())
}

fn constant(name: &str, value: &Value, review: &mut Review) -> Option<String> {
    match value {
        Value::Null => None,
        Value::Bool(flag) => Some(if *flag { "True" } else { "False" }.into()),
        Value::Number(number) => Some(number.to_string()),
        Value::String(text) => Some(quote(text)),
        _ => {
            review.add(format!("The fixed value of `{name}`, `{value}`, is passed as `None`."));
            Some("None".into())
        }
    }
}
