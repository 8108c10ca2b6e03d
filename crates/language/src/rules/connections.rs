//! `connection` blocks: what each channel allows.

use super::config::agent_type;
use super::{check_stored_name, formats};
use crate::Code;
use crate::program::{Expr, ExprKind, Program, Scalar, Setting, Settings, StatementKind};
use crate::report::Report;
use rustc_hash::FxHashMap;
use tableread_syntax::Fix;

pub(super) fn check(program: &Program, report: &mut Report) {
    let mut names = FxHashMap::default();
    for (name, connection) in program.settings.named("connection") {
        let channel = name.to_ascii_lowercase();
        if let Some(earlier) = names.insert(channel.replace('_', ""), name).filter(|earlier| *earlier != name)
        {
            report.add(
                Code::ConnectionDuplicateName,
                connection.title,
                format!("Salesforce takes this for the same connection as `{earlier}`."),
            );
        }
        check_channel(&channel, connection, &program.settings, report);
        check_route(&channel, connection, report);
        check_inputs(connection.block(), report);
        check_instructions(program, connection.block(), report);
        for format in &connection.block().block("response_formats").0 {
            formats::check(&channel, format, report);
        }
    }
}

fn check_channel(channel: &str, connection: &Setting, agent: &Settings, report: &mut Report) {
    let fields = &connection.block().0;
    if fields.is_empty() && channel != "slack" {
        let message = "This connection needs at least one setting, such as `escalation_message`.";
        report.absent(Code::ConnectionMissingRequiredFields, connection.title, connection.span, message);
    }
    if channel == "slack" && agent_type(agent).is_some_and(|ty| !ty.contains("Employee")) {
        report.add(
            Code::IgnoredSetting,
            connection.title,
            "Only an employee agent can be reached through Slack.",
        );
    }
    for field in fields {
        let (code, complaint) = match (channel, &*field.key) {
            ("slack", "adaptive_response_allowed") => continue,
            ("slack", _) | ("service_email", "escalation_message") => {
                (Code::ConnectionDisallowedField, "cannot have")
            }
            ("messaging" | "customer_web_client", "inputs") => (Code::ConnectionFieldNotUsed, "ignores"),
            _ => continue,
        };
        report.add(code, field.title, format!("A `{channel}` connection {complaint} `{}`.", field.key));
    }
}

fn check_route(channel: &str, connection: &Setting, report: &mut Report) {
    const ROUTE_TYPE: &str = "OmniChannelFlow";
    let [ty, name] = ["outbound_route_type", "outbound_route_name"].map(|key| connection.block().value(key));
    if ty.is_some() != name.is_some() && matches!(channel, "messaging" | "service_email") {
        let message = "`outbound_route_type` and `outbound_route_name` go together. Give both or neither.";
        report.absent(Code::ConnectionMissingPairedField, connection.title, connection.span, message);
    }
    if let Some(ty) = ty.filter(|ty| name.is_some() && ty.as_str().is_some_and(|ty| ty != ROUTE_TYPE)) {
        let is_slip = report.closest(ty.as_str().unwrap_or_default(), [ROUTE_TYPE]).is_some();
        let diagnostic =
            report.add(Code::SchemaValidation, ty.span, format!("The only route type is `{ROUTE_TYPE}`."));
        diagnostic.fix(is_slip.then(|| Fix::write(ty.span, &tableread_syntax::quote(ROUTE_TYPE))));
    }
}

fn check_inputs(connection: &Settings, report: &mut Report) {
    for input in connection.declarations("inputs") {
        check_stored_name(&input.name, input.name_span, report);
        if input.ty.is_some_and(|ty| {
            ty.is_list || !matches!(ty.scalar, Scalar::String | Scalar::Number | Scalar::Boolean)
        }) {
            report.add(
                Code::ConnectionInputInvalidType,
                input.name_span,
                "A connection's input is a `string`, a `number` or a `boolean`.",
            );
        }
        for property in input.settings.0.iter().filter(|property| property.key != "description") {
            report.add(
                Code::ConnectionInputInvalidProperty,
                property.title,
                "A connection's input can have only a `description`.",
            );
        }
    }
}

fn check_instructions(program: &Program, connection: &Settings, report: &mut Report) {
    for action in &connection.block("reasoning").block("response_actions").0 {
        check_stored_name(&action.key, action.title, report);
        if action.value().is_some_and(|format| {
            !matches!(format.kind, ExprKind::Broken)
                && !program.text(format.span).starts_with("@response_formats.")
        }) {
            report.add(
                Code::ResponseActionInvalidReference,
                action.title,
                "A response action names a format, as in `@response_formats.name`.",
            );
        }
    }
    let instructions = connection.logic("additional_system_instructions");
    if program[instructions].iter().any(|statement| matches!(statement.kind, StatementKind::If(_))) {
        let mut check = |part: &Expr| {
            if matches!(part.kind, ExprKind::Input(_)) {
                report.add(
                    Code::ConditionalConnectionInstructionsInput,
                    part.span,
                    "Instructions that have an `if` cannot read a connection's inputs.",
                );
            }
        };
        program.walk(instructions, &mut |statement| {
            statement.expressions().for_each(|expr| expr.walk(&mut check))
        });
    }
}
