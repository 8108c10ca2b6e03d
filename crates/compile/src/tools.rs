//! Reasoning actions.

use crate::actions::data_type;
use crate::expressions::Printer;
use crate::steps::{Flattener, NEXT_TOPIC, Pairs, STATE_UPDATE, Stage, Step, quoted, updates};
use crate::text::{dedent, description};
use serde::Serialize;
use std::borrow::Cow;
use tableread_language::program::{
    Declaration, Program, Scalar, Subagent, SubagentKind, Tool, ToolKind, title_case,
};

#[derive(Serialize)]
pub(crate) struct CompiledTool<'a> {
    #[serde(flatten)]
    pub step: Step<'a>,
    pub name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_parameters: Option<Vec<Parameter<'a>>>,
}

#[derive(Serialize)]
pub(crate) struct Parameter<'a> {
    developer_name: &'a str,
    label: &'a str,
    data_type: &'static str,
}

#[derive(Serialize)]
pub(crate) struct FollowUps<'a> {
    target: &'a str,
    actions: Vec<Step<'a>>,
}

/// A subagent's tools and their follow-ups. Their handoffs are left in the flattener.
pub(crate) fn tools<'a>(
    subagent: &'a Subagent,
    flattener: &mut Flattener<'a>,
) -> (Vec<CompiledTool<'a>>, Vec<FollowUps<'a>>) {
    let mut follow_ups = Vec::new();
    let compiled = subagent.tools.iter().map(|tool| {
        let compiled = compile(tool, subagent.kind, flattener);
        let actions = flattener.steps(tool.follow_ups, Stage::FollowUp);
        follow_ups
            .extend((!actions.is_empty()).then_some(FollowUps { target: compiled.step.target, actions }));
        compiled
    });
    (compiled.collect(), follow_ups)
}

fn compile<'a>(tool: &'a Tool, owner: SubagentKind, flattener: &mut Flattener<'a>) -> CompiledTool<'a> {
    let program = flattener.program;
    let written = tool
        .description
        .as_deref()
        .map(|text| if tool.is_description_quoted { dedent(text) } else { text.into() });
    let of_destination = || {
        tool.destination().and_then(|target| {
            description(program, &program[target].settings)
                .filter(|_| program[target].kind != SubagentKind::Connected)
        })
    };
    let mut input_parameters = None;
    let (step, description) = match &tool.kind {
        ToolKind::Action(call) => (Step::call(program, call, true), written),
        ToolKind::Transition(target) if owner == SubagentKind::Classifier => (
            Step { target: &program[*target].name, ..Step::default() },
            Some(written.or_else(of_destination).unwrap_or_default()),
        ),
        ToolKind::Transition(target) => {
            let name = program[*target].name.as_str();
            flattener.handoffs.push(Step::handoff(name, &quoted(name)));
            let text = written.into_iter().chain(of_destination()).find(|text| !text.is_empty());
            (Step::set(NEXT_TOPIC, quoted(name), None), Some(text.unwrap_or_else(|| title_case(name).into())))
        }
        ToolKind::Delegate(target, assignments) => {
            let step = Step { kind: "supervision", target: &program[*target].name, ..Step::default() };
            match program[*target].kind {
                SubagentKind::Connected => {
                    (Step { state_updates: Some(updates(program, assignments)), ..step }, written)
                }
                _ => (step, Some(written.or_else(of_destination).unwrap_or_default())),
            }
        }
        ToolKind::SetVariables(assignments) => {
            let mut step = Step {
                kind: "action",
                target: STATE_UPDATE,
                state_updates: Some(updates(program, assignments)),
                ..Step::default()
            };
            if assignments.iter().any(|assignment| !is_set_line(program, assignment.span)) {
                let open = program.tool_parameters(tool);
                step.bound_inputs = Some(Pairs::default());
                step.llm_inputs = Some(open.iter().map(|variable| variable.name.as_str()).collect());
                input_parameters = Some(open.into_iter().map(parameter).collect());
            }
            (step, tool.description.as_deref().map(Cow::Borrowed))
        }
        ToolKind::Escalate => {
            flattener.handoffs.push(Step::handoff("__human__", "'__human__'"));
            (
                Step::set(NEXT_TOPIC, "'__human__'".into(), None),
                Some(written.unwrap_or_else(|| program.tool_description(tool))),
            )
        }
        _ => (
            Step { kind: "action", target: "__end_session_action__", ..Step::default() },
            Some(written.unwrap_or_else(|| program.tool_description(tool))),
        ),
    };
    let enabled = tool.guard.as_ref().map(|guard| Printer::new(program).expression(guard));
    CompiledTool { step: Step { enabled, ..step }, name: &tool.name, description, input_parameters }
}

/// Whether an assignment was written with `set`, rather than with `with`.
fn is_set_line(program: &Program, span: tableread_syntax::Span) -> bool {
    program.text(span).strip_prefix("set").is_some_and(|rest| rest.trim_start().starts_with('@'))
}

fn parameter(variable: &Declaration) -> Parameter<'_> {
    let scalar = variable.ty.map(|ty| ty.scalar).filter(|&scalar| scalar != Scalar::Id);
    Parameter {
        developer_name: &variable.name,
        label: &variable.name,
        data_type: data_type(scalar.unwrap_or(Scalar::String)),
    }
}
