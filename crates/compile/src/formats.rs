//! Response formats. Their inputs become a JSON Schema, inside a string, so the order of its keys matters.

use crate::actions::target_type;
use crate::expressions::Printer;
use crate::text::{Object, dedent, literal, put, uri};
use serde_json::{Value, json};
use tableread_language::program::{Declaration, Expr, ExprKind, Scalar, Setting, Settings};

pub(crate) fn format(printer: Printer, format: &Setting) -> Object {
    let fields = format.block();
    let inputs = fields.declarations("inputs");
    let kind =
        if inputs.iter().any(|input| input.component().is_some()) { "messaging_component" } else { "object" };
    let target = fields.text("target").and_then(uri);
    let mut object = Object::new();
    put(&mut object, "developer_name", format.key.as_str());
    put(&mut object, "label", fields.label(&format.key));
    put(&mut object, "description", description(printer, fields).unwrap_or_default());
    put(&mut object, "input_schema", Value::from(object_schema(printer, kind, inputs)).to_string());
    put(&mut object, "source", fields.text("source").and_then(uri).map(|(_, name)| name));
    put(&mut object, "invocation_target_type", target.map(|(scheme, _)| target_type(scheme)));
    put(&mut object, "invocation_target_name", target.map(|(_, name)| name));
    object
}

fn description(printer: Printer, settings: &Settings) -> Option<String> {
    settings
        .value("description")
        .map(|text| dedent(&printer.prose(text)).into_owned())
        .filter(|text| !text.is_empty())
}

fn object_schema(printer: Printer, kind: &str, inputs: &[Declaration]) -> Object {
    let typed = || inputs.iter().filter(|input| input.format_type().is_some());
    let is_required = |input: &&Declaration| {
        input.component().is_some() || input.settings.flag("is_required") != Some(false)
    };
    let mut schema = Object::from_iter([("type".to_owned(), kind.into())]);
    schema.insert(
        "properties".into(),
        typed().filter_map(|input| Some((input.name.as_str(), property(printer, input)?))).collect(),
    );
    put(
        &mut schema,
        "required",
        typed().filter(is_required).map(|input| input.name.as_str()).collect::<Value>(),
    );
    schema
}

fn property(printer: Printer, input: &Declaration) -> Option<Object> {
    let (ty, parameters) = (input.format_type()?, input.item_parameters());
    let fields = parameters.declarations("fields");
    if input.component().is_some() {
        let mut schema = Object::from_iter([
            ("type".to_owned(), "object".into()),
            ("$schema".to_owned(), input.settings.text("schema").into()),
        ]);
        put(
            &mut schema,
            "properties",
            fields
                .iter()
                .filter_map(|field| Some((field.name.as_str(), component_parameter(printer, field)?)))
                .collect::<Value>(),
        );
        return Some(schema);
    }
    let kind = match ty.scalar {
        Scalar::Long => "integer",
        Scalar::Number | Scalar::Integer | Scalar::Boolean | Scalar::Object => ty.scalar.name(),
        _ => "string",
    };
    let mut item = if fields.is_empty() {
        Object::from_iter([("type".to_owned(), kind.into())])
    } else {
        object_schema(printer, kind, fields)
    };
    let mut about = Object::new();
    put(&mut about, "description", description(printer, &input.settings));
    put(&mut about, "title", input.settings.text("label").filter(|label| !label.is_empty()));
    about.extend(input.default.as_ref().map(|default| ("const".to_owned(), constant(printer, default))));
    let item_limits = limits(
        parameters,
        &[
            ("enum", "enum"),
            ("min_length", "minLength"),
            ("max_length", "maxLength"),
            ("minimum", "minimum"),
            ("maximum", "maximum"),
        ],
    );
    if !ty.is_list {
        return Some(item.into_iter().chain(about).chain(item_limits).collect());
    }
    item.extend(item_limits);
    let list = [("type".to_owned(), "array".into()), ("items".to_owned(), item.into())];
    Some(
        list.into_iter()
            .chain(about)
            .chain(limits(
                input.settings.described_type("type").1,
                &[("min_items", "minItems"), ("max_items", "maxItems")],
            ))
            .collect(),
    )
}

/// The parameters that are set, each under its name in JSON Schema.
fn limits(parameters: &Settings, names: &[(&str, &str)]) -> Object {
    let mut limits = Object::new();
    names.iter().for_each(|(key, name)| put(&mut limits, name, parameters.value(key).and_then(literal)));
    limits
}

fn component_parameter(printer: Printer, field: &Declaration) -> Option<Value> {
    let ty = field.format_type()?;
    let mut schema = if ty.is_list {
        json!({"type": "list", "itemType": ty.scalar.name()})
    } else {
        json!({"type": ty.scalar.name()})
    };
    let object = schema.as_object_mut()?;
    put(object, "description", description(printer, &field.settings));
    object.extend(field.default.as_ref().map(|default| ("const".to_owned(), constant(printer, default))));
    Some(schema)
}

/// A literal as it is, and anything else as a hole.
fn constant(printer: Printer, default: &Expr) -> Value {
    let written = literal(default).filter(|_| !matches!(default.kind, ExprKind::None));
    written.unwrap_or_else(|| format!("{{{{{}}}}}", printer.expression(default)).into())
}
