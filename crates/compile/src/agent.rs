//! The whole document, and the settings of the agent.

use crate::expressions::{Context, Printer};
use crate::modality::modality;
use crate::nodes::{Node, TABLEAU, node};
use crate::steps::Flattener;
use crate::surfaces::surface;
use crate::text::{Object, literal, literals, pick, put};
use crate::variables::{self, Variable};
use serde::Serialize;
use serde_json::{Value, json};
use std::borrow::Cow;
use tableread_language::program::{Keyword, Program, Settings};

#[derive(Serialize)]
pub(crate) struct Agent<'a> {
    schema_version: &'static str,
    global_configuration: Configuration<'a>,
    agent_version: Version<'a>,
}

#[derive(Serialize)]
struct Configuration<'a> {
    developer_name: &'a str,
    label: Cow<'a, str>,
    description: Cow<'a, str>,
    enable_enhanced_event_logs: bool,
    agent_type: &'a str,
    context_variables: Vec<Variable<'a>>,
    #[serde(flatten)]
    rest: Object,
}

#[derive(Serialize)]
struct Version<'a> {
    planner_type: &'static str,
    system_messages: Vec<SystemMessage>,
    state_variables: Vec<Variable<'a>>,
    initial_node: &'a str,
    nodes: Vec<Node<'a>>,
    surfaces: Vec<Object>,
    modality_parameters: Object,
    additional_parameters: Object,
    #[serde(flatten)]
    rest: Object,
}

#[derive(Serialize)]
struct SystemMessage {
    message: String,
    message_type: &'static str,
}

pub(crate) fn agent(program: &Program) -> Agent<'_> {
    Agent {
        schema_version: "2.0",
        global_configuration: configuration(program),
        agent_version: version(program),
    }
}

fn configuration(program: &Program) -> Configuration<'_> {
    let (config, access) = (program.settings.block("config"), program.settings.block("access"));
    let label = program.label().unwrap_or_default();
    let mut rest = Object::new();
    put(
        &mut rest,
        "default_agent_user",
        access
            .text("default_agent_user")
            .or(config.text("default_agent_user"))
            .filter(|user| !user.is_empty()),
    );
    put(&mut rest, "template_name", config.text("agent_template"));
    put(&mut rest, "runtime", literals(config.block("runtime")));
    put(&mut rest, "file_upload", filled(config.block("file_upload")));
    let records = filled(access.block("verified_customer_record_access"));
    put(
        &mut rest,
        "security",
        (!records.is_empty()).then(|| json!({"verified_customer_record_access": records})),
    );
    Configuration {
        developer_name: program.name().unwrap_or_default(),
        description: config
            .text("agent_description")
            .or(config.text("description"))
            .map_or_else(|| label.clone(), Cow::Borrowed),
        label,
        enable_enhanced_event_logs: config.is("enable_enhanced_event_logs"),
        agent_type: config
            .text("agent_type")
            .filter(|ty| *ty != "AgentforceServiceAgent")
            .unwrap_or("EinsteinServiceAgent"),
        context_variables: variables::context(program),
        rest,
    }
}

/// The settings whose values are not empty.
fn filled(settings: &Settings) -> Object {
    let mut object = Object::new();
    literals(settings)
        .into_iter()
        .filter(|(_, value)| value != "")
        .for_each(|(key, value)| put(&mut object, &key, value));
    object
}

fn version(program: &Program) -> Version<'_> {
    let mut flattener = Flattener { program, slots: 0, handoffs: Vec::new() };
    let in_order = [Keyword::StartAgent, Keyword::Topic, Keyword::Subagent, Keyword::Connected]
        .into_iter()
        .flat_map(|keyword| program.subagents.iter().filter(move |subagent| subagent.keyword == keyword));
    let nodes = in_order.map(|subagent| node(subagent, &mut flattener)).collect();
    let printer = Printer { program, context: Context::Message };
    let messages = [("welcome", "Welcome"), ("error", "Error")].into_iter();
    let system_messages: Vec<_> = messages
        .filter_map(|(key, message_type)| {
            Some(SystemMessage { message: printer.prose(program.message(key)?), message_type })
        })
        .collect();
    Version {
        planner_type: "Atlas__ConcurrentMultiAgentOrchestration",
        state_variables: variables::state(program, flattener.slots),
        initial_node: program.start.map_or("", |start| &program[start].name),
        nodes,
        surfaces: program
            .settings
            .named("connection")
            .map(|(name, connection)| surface(program, name, connection.block()))
            .collect(),
        modality_parameters: modality(&program.settings),
        additional_parameters: additional_parameters(program, &system_messages),
        system_messages,
        rest: optional_parts(&program.settings),
    }
}

fn additional_parameters(program: &Program, messages: &[SystemMessage]) -> Object {
    let config = program.settings.block("config");
    let mut parameters = Object::from_iter([("reset_to_initial_node".to_owned(), true.into())]);
    let extras = config.0.iter().filter_map(|setting| {
        Some((
            setting.key.strip_prefix("additional_parameter__")?,
            setting.value().filter(|value| value.is_literal())?,
        ))
    });
    extras.for_each(|(key, value)| put(&mut parameters, key, literal(value)));
    parameters.extend(pick(config, &["debug", "max_tokens", "temperature"]));
    put(
        &mut parameters,
        "rag_feature_config_id",
        program.settings.block("knowledge").text("rag_feature_config_id").filter(|id| !id.is_empty()),
    );
    // The messages again, as JSON inside a string, with Python's spacing.
    let entries: Vec<_> = messages
        .iter()
        .map(|one| {
            format!(
                "{{\"message\": {}, \"messageType\": \"{}\"}}",
                Value::from(one.message.as_str()),
                one.message_type
            )
        })
        .collect();
    put(
        &mut parameters,
        "system_messages",
        (!entries.is_empty()).then(|| format!("[{}]", entries.join(", "))),
    );
    let has_tableau =
        program.subagents.iter().any(|subagent| subagent.settings.text("schema") == Some(TABLEAU));
    put(&mut parameters, "enable_propagate_internal_org_jwt_to_icr", has_tableau.then_some(true));
    parameters
}

fn optional_parts(settings: &Settings) -> Object {
    let (config, system) = (settings.block("config"), settings.block("system"));
    let mut parts = Object::new();
    if config.has("company") || config.has("role") {
        parts.extend(["company", "role"].map(|key| (key.to_owned(), config.text(key).into())));
    }
    if let Some(recommended) = system.get("recommended_prompts") {
        let mut prompts =
            Object::from_iter(["in_conversation", "welcome_screen"].map(|key| (key.to_owned(), true.into())));
        prompts.extend(filled(recommended.block()));
        put(&mut parts, "recommended_prompts", prompts);
    }
    put(
        &mut parts,
        "context",
        settings
            .block("context")
            .0
            .iter()
            .map(|switch| (switch.key.to_string(), literals(switch.block()).into()))
            .collect::<Object>(),
    );
    parts
}
