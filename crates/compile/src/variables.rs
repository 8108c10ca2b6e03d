//! Linked variables, which become context, and the others, which become state.

use crate::steps::{INSTRUCTIONS, NEXT_TOPIC, NOWHERE, condition_name};
use crate::text::{description, literal};
use serde::Serialize;
use serde_json::{Value, json};
use std::borrow::Cow;
use tableread_language::program::{Declaration, Expr, ExprKind, Program, Scalar, Type};

#[derive(Default, Serialize)]
pub(crate) struct Variable<'a> {
    developer_name: Cow<'a, str>,
    label: Cow<'a, str>,
    description: Cow<'a, str>,
    data_type: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    is_list: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    visibility: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    default: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    field_mapping: Option<&'a str>,
}

pub(crate) fn context(program: &Program) -> Vec<Variable<'_>> {
    let linked = program.variables.iter().filter(|variable| variable.is_linked());
    let compiled = linked.filter_map(|variable| {
        let capitalised = || variable.name.split('_').map(capitalised).collect::<Vec<_>>().join("_").into();
        let field_mapping = variable.settings.value("source").and_then(|source| {
            if let ExprKind::External(path) = &source.kind { Some(path.as_str()) } else { None }
        });
        Some(Variable {
            description: description(program, &variable.settings).unwrap_or_else(capitalised),
            field_mapping,
            ..named(variable)?
        })
    });
    compiled.collect()
}

/// The compiler's own variables, the script's, and `slots` more for conditions (R2).
pub(crate) fn state(program: &Program, slots: usize) -> Vec<Variable<'_>> {
    let internal = |name: Cow<'static, str>, label: String, about: String, default: Option<&str>| Variable {
        developer_name: name,
        label: label.into(),
        description: about.into(),
        data_type: if default.is_some() { "string" } else { "boolean" },
        is_list: Some(false),
        visibility: Some("Internal"),
        default: default.map(Value::from),
        field_mapping: None,
    };
    let first = [
        internal(
            NEXT_TOPIC.into(),
            "Next Topic".into(),
            "The next topic to be visited".into(),
            Some(NOWHERE),
        ),
        internal(
            INSTRUCTIONS.into(),
            "Agent Instructions".into(),
            "The agent instructions".into(),
            Some("''"),
        ),
    ];
    let declared = program.variables.iter().filter(|variable| !variable.is_linked()).filter_map(|variable| {
        let (ty, named) = (variable.ty?, named(variable)?);
        Some(Variable {
            description: description(program, &variable.settings).unwrap_or_else(|| named.label.clone()),
            data_type: if ty.scalar == Scalar::Id { "string" } else { named.data_type },
            is_list: Some(ty.is_list),
            visibility: Some(if variable.is_context() { "External" } else { "Internal" }),
            default: variable.default.as_ref().and_then(|value| default(value, ty)),
            ..named
        })
    });
    let conditions = (1..=slots).map(|slot| {
        let purpose =
            if slot == 1 { "if statements".to_owned() } else { format!("else-if chain link {slot}") };
        internal(
            condition_name(slot).into(),
            format!("Runtime Condition {slot}"),
            format!("Runtime condition evaluation for {purpose}"),
            None,
        )
    });
    first.into_iter().chain(declared).chain(conditions).collect()
}

fn named(variable: &Declaration) -> Option<Variable<'_>> {
    let scalar = variable.ty?.scalar;
    let data_type = if scalar == Scalar::DateTime { Scalar::Timestamp } else { scalar }.name();
    Some(Variable {
        developer_name: variable.name.as_str().into(),
        label: variable.settings.label(&variable.name),
        data_type,
        ..Variable::default()
    })
}

fn capitalised(word: &str) -> String {
    let (first, rest) = word.split_at(word.ceil_char_boundary(1));
    first.to_ascii_uppercase() + rest
}

/// A text default is wrapped in single quotes, with no escaping (R23).
pub(crate) fn default(value: &Expr, ty: Type) -> Option<Value> {
    match &value.kind {
        ExprKind::None => None,
        ExprKind::List(_) if ty.is_list => literal(value),
        _ if ty.is_list => None,
        ExprKind::Object(_) if ty.scalar == Scalar::Object => literal(value),
        _ if ty.scalar == Scalar::Object => Some(json!({})),
        ExprKind::String(text) if ty.scalar.representation() == Scalar::String => {
            Some(["'", text, "'"].concat().into())
        }
        _ => literal(value).filter(|_| value.is_literal()),
    }
}
