//! Action definitions.

use crate::text::{description, literal, uri};
use serde::Serialize;
use serde_json::Value;
use std::borrow::Cow;
use tableread_language::program::{Action, Declaration, Program, Scalar, title_case};

#[derive(Serialize)]
pub(crate) struct Definition<'a> {
    developer_name: &'a str,
    label: Cow<'a, str>,
    description: Cow<'a, str>,
    require_user_confirmation: bool,
    include_in_progress_indicator: bool,
    invocation_target_type: &'a str,
    invocation_target_name: &'a str,
    input_type: Vec<Parameter<'a>>,
    output_type: Vec<Parameter<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    progress_indicator_message: Option<&'a str>,
}

#[derive(Default, Serialize)]
struct Parameter<'a> {
    developer_name: &'a str,
    label: Cow<'a, str>,
    description: Cow<'a, str>,
    data_type: &'static str,
    is_list: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    required: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    is_user_input: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    is_used_by_planner: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    is_displayable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    complex_data_type_name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    constant_value: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    schema: Option<&'a str>,
}

pub(crate) fn definition<'a>(program: &Program, action: &'a Action) -> Definition<'a> {
    let settings = &action.settings;
    let (invocation_target_type, invocation_target_name) =
        match settings.text("target").map(|target| uri(target).ok_or(target)) {
            Some(Ok(("placeholder", _))) => ("stub", action.name.as_str()),
            Some(Ok((scheme, name))) => (target_type(scheme), name),
            Some(Err(malformed)) => ("externalService", malformed),
            None => ("externalService", action.name.as_str()),
        };
    Definition {
        developer_name: &action.name,
        label: settings.label(&action.name),
        description: description(program, settings).unwrap_or_else(|| title_case(&action.name).into()),
        require_user_confirmation: settings.is("require_user_confirmation"),
        include_in_progress_indicator: settings.is("include_in_progress_indicator"),
        invocation_target_type,
        invocation_target_name,
        input_type: action.inputs().iter().filter_map(|declared| input(program, declared)).collect(),
        output_type: action.outputs().iter().filter_map(|declared| output(program, declared)).collect(),
        source: settings.text("source"),
        progress_indicator_message: settings.text("progress_indicator_message"),
    }
}

/// Some schemes are short names for the type that the graph knows.
pub(crate) fn target_type(scheme: &str) -> &str {
    match scheme {
        "prompt" => "generatePromptResponse",
        "serviceCatalog" => "createCatalogItemRequest",
        "integrationProcedureAction" => "executeIntegrationProcedure",
        "expressionSet" => "runExpressionSet",
        other => other,
    }
}

pub(crate) fn data_type(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::String | Scalar::Time => "String",
        Scalar::Number | Scalar::Currency => "Double",
        Scalar::Integer => "Integer",
        Scalar::Long => "Long",
        Scalar::Boolean => "Boolean",
        Scalar::Object => "LightningTypes",
        Scalar::Date => "Date",
        Scalar::DateTime | Scalar::Timestamp => "DateTime",
        Scalar::Id => "ID",
    }
}

fn parameter<'a>(declared: &'a Declaration, description: Option<Cow<'a, str>>) -> Option<Parameter<'a>> {
    let ty = declared.ty?;
    let (data_type, complex_data_type_name) =
        match (ty.scalar, declared.settings.text("complex_data_type_name")) {
            (Scalar::Object, Some(name)) if let Some(class) = name.strip_prefix("@apexClassType/") => {
                ("ApexDefined", Some(class))
            }
            (Scalar::Object, None | Some("")) => (data_type(Scalar::Object), Some("lightning__objectType")),
            (scalar, name) => (data_type(scalar), name),
        };
    Some(Parameter {
        developer_name: &declared.name,
        label: declared.settings.label(&declared.name),
        description: description.unwrap_or_else(|| title_case(&declared.name).into()),
        data_type,
        is_list: ty.is_list,
        complex_data_type_name,
        ..Parameter::default()
    })
}

fn input<'a>(program: &Program, input: &'a Declaration) -> Option<Parameter<'a>> {
    let settings = &input.settings;
    Some(Parameter {
        required: Some(settings.is("is_required")),
        is_user_input: Some(settings.is("is_user_input")),
        constant_value: input
            .default
            .as_ref()
            .and_then(literal)
            .filter(|value| value.is_string() || value.is_boolean()),
        schema: settings.text("schema"),
        ..parameter(input, description(program, settings).or(settings.text("label").map(Cow::Borrowed)))?
    })
}

fn output<'a>(program: &Program, output: &'a Declaration) -> Option<Parameter<'a>> {
    Some(Parameter {
        is_used_by_planner: Some(!output.is_filtered()),
        is_displayable: Some(output.settings.is("is_displayable")),
        ..parameter(output, description(program, &output.settings))?
    })
}
