//! Subagents, as the four kinds of node in the graph.

use crate::actions::{Definition, definition};
use crate::expressions::Printer;
use crate::steps::{Flattener, INSTRUCTIONS_HOLE, Pairs, Stage, Step};
use crate::text::{Object, dedent, description, literal, literals, pick, put, uri};
use crate::tools::{CompiledTool, FollowUps, tools};
use serde::Serialize;
use serde_json::{Value, json};
use std::borrow::Cow;
use tableread_language::program::{
    BlockId, Declaration, ExprKind, Program, Settings, StatementKind, Subagent, SubagentKind,
};

pub(crate) const TABLEAU: &str = "node://tableau/analyze_data/v1";

#[derive(Default, Serialize)]
pub(crate) struct Node<'a> {
    #[serde(rename = "type")]
    kind: &'static str,
    developer_name: &'a str,
    label: Cow<'a, str>,
    description: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasoning_type: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    instructions: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    focus_prompt: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    action_definitions: Option<Vec<Definition<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tools: Option<Vec<CompiledTool<'a>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    on_init: Vec<Step<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    before_reasoning: Vec<Step<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    before_reasoning_iteration: Vec<Step<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    post_tool_call: Vec<FollowUps<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    after_all_tool_calls: Vec<Step<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    after_reasoning: Vec<Step<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    after_response: Vec<Step<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    on_exit: Vec<Step<'a>>,
    /// The fields that few nodes have.
    #[serde(flatten)]
    rest: Object,
}

pub(crate) fn node<'a>(subagent: &'a Subagent, flattener: &mut Flattener<'a>) -> Node<'a> {
    let program = flattener.program;
    let (tools, follow_ups) = tools(subagent, flattener);
    let handoffs = std::mem::take(&mut flattener.handoffs);
    let mut node = Node {
        developer_name: &subagent.name,
        label: subagent.label(),
        description: description(program, &subagent.settings).unwrap_or_default(),
        action_definitions: Some(
            program.actions[subagent.actions.clone()]
                .iter()
                .map(|action| definition(program, action))
                .collect(),
        ),
        tools: Some(tools),
        ..Node::default()
    };
    match subagent.kind {
        SubagentKind::Connected => return connected(subagent, node, flattener),
        SubagentKind::Custom => return custom(subagent, node, flattener),
        _ => {}
    }
    put(&mut node.rest, "model_configuration", model(&program.settings, &subagent.settings));
    node.before_reasoning_iteration = flattener.steps(subagent.instructions, Stage::Instructions);
    let system = program.system_instructions(subagent);
    if subagent.kind == SubagentKind::Classifier {
        let texts: Vec<_> = program[system]
            .iter()
            .flat_map(|line| line.expressions())
            .map(|text| program.unfilled(text))
            .collect();
        let reasoning =
            if subagent.instructions == BlockId::EMPTY { ["", ""] } else { ["\n\n", INSTRUCTIONS_HOLE] };
        return Node {
            kind: "router",
            instructions: Some(dedent(&texts.join("\n")).into_owned() + &reasoning.concat()),
            ..node
        };
    }
    let strips = [&subagent.settings, &program.settings]
        .into_iter()
        .find_map(|owner| owner.block("system").flag("strip_salesforce_instructions"));
    put(&mut node.rest, "strip_salesforce_system_prompt", strips);
    let mut has_text = false;
    program.walk(subagent.instructions, &mut |statement| {
        has_text |= matches!(statement.kind, StatementKind::Prompt(_))
    });
    Node {
        kind: "subagent",
        reasoning_type: Some("salesforce.default"),
        instructions: Some(dedent(&Printer::new(program).lines(system)).into_owned()),
        focus_prompt: has_text.then_some(INSTRUCTIONS_HOLE),
        before_reasoning: flattener.steps(subagent.before, Stage::Hook),
        after_reasoning: flattener.steps(subagent.after, Stage::Hook),
        post_tool_call: follow_ups,
        after_all_tool_calls: handoffs,
        ..node
    }
}

/// The subagent's model and parameters, over the agent's.
fn model(agent: &Settings, subagent: &Settings) -> Option<Value> {
    let [global, own] = [agent, subagent].map(|owner| owner.block("model_config"));
    let name = |config: &Settings| config.text("model").and_then(uri).map(|(_, name)| name.to_owned());
    let parameters = |config: &Settings| match config.value("params").and_then(literal) {
        Some(Value::Object(written)) => written,
        _ => literals(config.block("params")),
    };
    let mut merged = if name(global).is_some() { parameters(global) } else { Object::new() };
    merged.extend(parameters(own));
    let name = name(own).or(name(global));
    let mut configuration = (name.is_some() || !merged.is_empty())
        .then(|| Object::from_iter([("model_ref".to_owned(), name.into())]))?;
    put(&mut configuration, "configuration", merged);
    Some(configuration.into())
}

fn connected<'a>(agent: &'a Subagent, node: Node<'a>, flattener: &mut Flattener<'a>) -> Node<'a> {
    let printer = Printer::new(flattener.program);
    let (scheme, name) = agent.settings.text("target").and_then(uri).unzip();
    let bound = agent.settings.declarations("inputs").iter().filter_map(|input| {
        let value = input.default.as_ref()?;
        let printed: Value = match &value.kind {
            ExprKind::List(items) => items.iter().map(|item| printer.expression(item)).collect(),
            _ => printer.expression(value).into(),
        };
        Some((input.name.to_string(), printed))
    });
    let mut rest = pick(&agent.settings, &["loading_text", "delegate_escalation"]);
    put(&mut rest, "invocation_target_type", scheme);
    put(&mut rest, "invocation_target_name", name);
    put(&mut rest, "bound_inputs", bound.collect::<Object>());
    Node {
        kind: "related_agent",
        action_definitions: None,
        tools: None,
        after_response: flattener.steps(agent.after, Stage::Hook),
        rest,
        ..node
    }
}

fn custom<'a>(subagent: &'a Subagent, node: Node<'a>, flattener: &mut Flattener<'a>) -> Node<'a> {
    let program = flattener.program;
    let schema = subagent.settings.text("schema").unwrap_or_default();
    let (namespace, type_id) = match schema.split('/').collect::<Vec<_>>()[..] {
        [_, _, "byon", namespace, type_id, _] => (namespace, type_id),
        _ if schema == TABLEAU => ("waiianalyticsagent", "waii_analytics_agent"),
        _ => ("commerceshopperagent", "commerce_shopper_agent"),
    };
    let mut rest = Object::new();
    put(
        &mut rest,
        "byo_client",
        json!({"client_ref": "icr-default", "configuration": {"node_type_id": type_id, "node_namespace": namespace}}),
    );
    let groups = subagent.settings.block("parameters");
    let parameters = groups.0.iter().flat_map(|group| bindings(program, groups.declarations(&group.key)).0);
    put(
        &mut rest,
        "input_parameters",
        parameters.map(|(name, value)| (name.to_owned(), value.into())).collect::<Object>(),
    );
    // An action whose inputs are bound in its definition is a tool without further ado.
    let bound_actions = program.actions[subagent.actions.clone()].iter().filter_map(|action| {
        let inputs = Some(bindings(program, action.inputs())).filter(|inputs| !inputs.0.is_empty())?;
        let step =
            Step { kind: "action", target: &action.name, bound_inputs: Some(inputs), ..Step::default() };
        Some(CompiledTool { step, name: &action.name, description: None, input_parameters: None })
    });
    let tools: Vec<_> = bound_actions.chain(node.tools.into_iter().flatten()).collect();
    Node {
        kind: "byon",
        description: subagent.description().into(),
        action_definitions: node.action_definitions.filter(|definitions| !definitions.is_empty()),
        tools: Some(tools).filter(|tools| !tools.is_empty()),
        on_init: flattener.steps(subagent.before, Stage::Lifecycle),
        on_exit: flattener.steps(subagent.after, Stage::Lifecycle),
        rest,
        ..node
    }
}

/// The declarations that have a variable in place of a type.
fn bindings<'a>(program: &Program, declarations: &'a [Declaration]) -> Pairs<'a> {
    let bound = declarations.iter().filter(|declared| declared.ty.is_none()).filter_map(|declared| {
        let variable =
            declared.default.as_ref().filter(|value| matches!(value.kind, ExprKind::Variable(_)))?;
        Some((declared.name.as_str(), Printer::new(program).expression(variable)))
    });
    Pairs(bound.collect())
}
