//! Action definitions, and the tools that wrap them.

use super::check_stored_name;
use crate::Code;
use crate::program::{Action, Call, Declaration, Program, Scalar, Tool, ToolKind};
use crate::report::Report;
use tableread_syntax::quote;

const SCHEMES: [&str; 25] = [
    "flow",
    "apex",
    "standardInvocableAction",
    "generatePromptResponse",
    "prompt",
    "api",
    "apexRest",
    "auraEnabled",
    "cdpMlPrediction",
    "createCatalogItemRequest",
    "decisionTableAction",
    "executeIntegrationProcedure",
    "expressionSet",
    "externalConnector",
    "externalService",
    "integrationProcedureAction",
    "mcpTool",
    "namedQuery",
    "placeholder",
    "platformMcpTool",
    "quickAction",
    "retriever",
    "runExpressionSet",
    "serviceCatalog",
    "slack",
];

pub(super) fn check(program: &Program, report: &mut Report) {
    for action in &program.actions {
        check_stored_name(&action.name, action.name_span, report);
        if let Some((source, name)) =
            action.settings.value("source").and_then(|source| Some((source, source.as_str()?)))
        {
            check_stored_name(name, source.span, report);
        }
        if !action.settings.has("description") {
            let message = "This action has no `description`, so the model has only its name to go by.";
            report.absent(Code::ActionMissingDescription, action.name_span, action.span, message);
        }
        check_target(action, report);
        action.inputs().iter().chain(action.outputs()).for_each(|parameter| check_shape(parameter, report));
    }
    for tool in program.tools() {
        if let ToolKind::Action(call) = &tool.kind {
            check_tool(&program[call.action], tool, call, report);
        }
    }
}

fn check_target(action: &Action, report: &mut Report) {
    let Some((span, target)) =
        action.settings.value("target").and_then(|value| Some((value.span, value.as_str()?)))
    else {
        return;
    };
    let (scheme, rest) = target.trim().split_once(':').unwrap_or_default();
    let host = rest.strip_prefix("//").map(|rest| rest.split(['/', '?', '#']).next().unwrap_or_default());
    if !SCHEMES.iter().any(|known| known.eq_ignore_ascii_case(scheme)) {
        let meant = report.closest(scheme, SCHEMES).map(|scheme| quote(&format!("{scheme}:{rest}")));
        let message =
            "A target says what kind of thing runs the action, as in `\"flow://Name\"` or `\"apex://Name\"`.";
        report.add(Code::InvalidActionTarget, span, message).suggest(span, meant.as_deref(), "");
    } else if host.is_some_and(is_malformed) {
        report.add(
            Code::InvalidActionTarget,
            span,
            "The name after `://` cannot have spaces, colons or brackets. Use the API name.",
        );
    } else if host.is_none_or(str::is_empty) {
        report.warn(
            Code::InvalidActionTarget,
            span,
            format!("A target has the form `\"{scheme}://Name\"`. Salesforce will not find this one."),
        );
    } else if scheme == "placeholder" {
        report.add(
            Code::PlaceholderActionTarget,
            span,
            "This target is a placeholder. The action needs a real one before it can be deployed.",
        );
    }
}

/// Salesforce reads a target as a URL, in which only a port can follow a colon.
fn is_malformed(host: &str) -> bool {
    let port = host.rsplit('@').next().and_then(|host| host.split_once(':')).map_or("", |(_, port)| port);
    host.contains([' ', '<', '>', '[', ']', '^', '|', '\\'])
        || !port.bytes().all(|digit| digit.is_ascii_digit())
}

fn check_shape(parameter: &Declaration, report: &mut Report) {
    let Some(ty) = parameter.ty else { return };
    let given = |key| {
        parameter
            .settings
            .get(key)
            .filter(|setting| setting.value().and_then(|value| value.as_str()) != Some(""))
    };
    match given("complex_data_type_name") {
        Some(name) if ty.scalar != Scalar::Object => {
            report.add(
                Code::ComplexDataTypeOnPrimitive,
                name.title,
                format!("A `{ty}` needs no `complex_data_type_name`."),
            );
        }
        None if ty.scalar == Scalar::Object && given("schema").is_none() => {
            let message = "Salesforce cannot check this object's shape without a `complex_data_type_name`.";
            report.absent(Code::ObjectTypeMissingSchema, parameter.name_span, parameter.span, message);
        }
        _ => {}
    }
}

fn check_tool(action: &Action, tool: &Tool, call: &Call, report: &mut Report) {
    let is_unbound = |input: &&Declaration| {
        input.default.is_none()
            && input.settings.flag("is_required") != Some(false)
            && call.inputs.iter().all(|binding| binding.name != input.name)
    };
    for input in action.inputs().iter().filter(is_unbound) {
        let fate = if input.is_required() {
            "the model will fill it in"
        } else {
            "it is not required, so it is left out"
        };
        let message = format!(
            "The input `{0}` has no `with` line; {fate}. To say that the model fills it, write `with {0} = ...`.",
            input.name
        );
        report.absent(Code::ActionMissingInput, tool.name_span, tool.span, message);
    }
    if !action.outputs().is_empty() && action.outputs().iter().all(Declaration::is_filtered) {
        let message = format!(
            "Every output of `{}` is kept from the model, so it learns nothing by calling this, and may call it again.",
            action.name
        );
        report.add(Code::ActionOutputsAllFiltered, tool.name_span, message);
    }
}
