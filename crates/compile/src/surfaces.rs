//! Connections, which the graph calls surfaces.

use crate::expressions::{Context, Printer};
use crate::formats::format;
use crate::text::{Object, dedent, description, pick, put};
use crate::variables::default;
use serde_json::{Value, json};
use tableread_language::program::{Declaration, ExprKind, Program, Scalar, Settings, title_case};

/// The channels whose names Salesforce knows in any case.
const CHANNELS: [&str; 6] =
    ["messaging", "service_email", "slack", "telephony", "voice", "customer_web_client"];

pub(crate) fn surface(program: &Program, name: &str, connection: &Settings) -> Object {
    let printer = Printer { program, context: Context::Connection(name) };
    let reasoning = connection.block("reasoning");
    let mut surface = pick(connection, &["adaptive_response_allowed"]);
    put(
        &mut surface,
        "surface_type",
        CHANNELS.into_iter().find(|channel| channel.eq_ignore_ascii_case(name)).unwrap_or(name),
    );
    put(
        &mut surface,
        "instructions",
        reasoning.value("instructions").map(|text| dedent(&printer.prose(text)).into_owned()),
    );
    let key = "additional_system_instructions";
    put(
        &mut surface,
        key,
        connection.has(key).then(|| dedent(&printer.lines(connection.logic(key))).into_owned()),
    );
    let route = connection.has("outbound_route_name").then(|| {
        let mut route = pick(connection, &["outbound_route_name", "escalation_message"]);
        put(&mut route, "outbound_route_type", "OmniChannelFlow");
        route
    });
    surface.insert("outbound_route_configs".into(), route.into_iter().collect());
    put(
        &mut surface,
        "response_formats",
        connection.block("response_formats").0.iter().map(|one| format(printer, one)).collect::<Value>(),
    );
    let actions = reasoning.block("response_actions").0.iter().filter_map(|action| {
        let ExprKind::Name(target) = &action.value()?.kind else { return None };
        Some(json!({"target": target.as_str(), "name": action.key.as_str(), "description": title_case(&action.key)}))
    });
    put(&mut surface, "response_actions", actions.collect::<Value>());
    put(
        &mut surface,
        "input_parameters",
        connection
            .declarations("inputs")
            .iter()
            .filter_map(|declared| input(program, declared))
            .collect::<Value>(),
    );
    surface
}

fn input(program: &Program, input: &Declaration) -> Option<Object> {
    let (ty, label) = (input.ty?, title_case(&input.name));
    let mut parameter = Object::new();
    put(&mut parameter, "developer_name", input.name.as_str());
    put(
        &mut parameter,
        "description",
        description(program, &input.settings).unwrap_or(label.as_str().into()),
    );
    put(&mut parameter, "label", label);
    put(&mut parameter, "data_type", if ty.scalar == Scalar::Number { "double" } else { ty.scalar.name() });
    put(&mut parameter, "default_value", input.default.as_ref().and_then(|value| default(value, ty)));
    Some(parameter)
}
