//! Subagents of every kind, their actions and their tools.

use super::Shape::*;
use super::agent::MODEL_CONFIG;
use super::{DESCRIPTION, Field, Fields, IS_REQUIRED, LABEL, optional, required};
use crate::program::Keyword;

/// `is_custom` says whether the block has a `schema`.
pub(crate) fn subagent_fields(keyword: Keyword, is_custom: bool) -> Fields {
    match keyword {
        Keyword::Connected => CONNECTED,
        Keyword::Workflow => WORKFLOW,
        Keyword::Orchestrator => &[ACTIONS, REASONING, MODEL],
        _ if is_custom => &SUBAGENT,
        _ => &SUBAGENT[..SUBAGENT.len() - CUSTOM_FIELDS],
    }
}

const ACTIONS: Field = optional("actions", Code);
const MODEL: Field = optional("model_config", Block(MODEL_CONFIG));
const REASONING: Field = optional(
    "reasoning",
    Block(&[optional("instructions", Code), optional("actions", Code), optional("skills", Code)]),
);

/// How many fields at the end of [`SUBAGENT`] only a custom subagent has.
const CUSTOM_FIELDS: usize = 3;

static SUBAGENT: [Field; 13] = [
    required("description", Text),
    optional("label", Quoted),
    REASONING,
    ACTIONS,
    optional("before_reasoning", Code),
    optional("after_reasoning", Code),
    optional(
        "system",
        Block(&[optional("instructions", Instructions), optional("strip_salesforce_instructions", Flag)]),
    ),
    MODEL,
    optional("bundles", List),
    optional("schema", Uri("node")),
    optional("parameters", Block(&[optional("*", Declarations(PARAMETER))])),
    optional("on_init", Code),
    optional("on_exit", Code),
];

const CONNECTED: &[Field] = &[
    required("target", Uri("")),
    LABEL,
    DESCRIPTION,
    optional("loading_text", Text),
    optional("inputs", Declarations(PARAMETER)),
    optional("after_response", Code),
    optional("delegate_escalation", Flag),
];

const WORKFLOW: &[Field] =
    &[required("description", Text), LABEL, ACTIONS, MODEL, optional("steps", Code), optional("step", Code)];

pub(super) const PARAMETER: &[Field] = &[DESCRIPTION, LABEL, IS_REQUIRED];

pub(crate) const ACTION: &[Field] = &[
    DESCRIPTION,
    optional("inputs", Declarations(INPUT)),
    optional("outputs", Declarations(OUTPUT)),
    required("target", Text),
    LABEL,
    optional("source", Text),
    optional("require_user_confirmation", Flag),
    optional("include_in_progress_indicator", Flag),
    optional("progress_indicator_message", Text),
    optional("async_mode", Flag),
    optional("cache", Block(&[required("expiration", Between(0.001, 9_007_199_254_740.0))])),
];

const INPUT: &[Field] = &[
    DESCRIPTION,
    LABEL,
    IS_REQUIRED,
    optional("is_user_input", Flag),
    optional("complex_data_type_name", Text),
    optional("schema", Text),
    optional("filter_from_agent", Flag),
    optional("is_displayable", Flag),
    optional("is_used_by_planner", Flag),
];

const OUTPUT: &[Field] = &[
    DESCRIPTION,
    LABEL,
    optional("is_displayable", Flag),
    optional("filter_from_agent", Flag),
    optional("is_used_by_planner", Flag),
    optional("complex_data_type_name", Text),
    optional("developer_name", Text),
];

const EXECUTION_MODE: Field = optional("execution_mode", Choice(&["blocking", "fire_and_forget"]));

/// The fields among the statements of a reasoning action.
pub(crate) const TOOL: &[Field] = &[DESCRIPTION, LABEL, EXECUTION_MODE];

/// The fields among the statements of a `run`.
pub(crate) const RUN: &[Field] = &[EXECUTION_MODE];

/// The fields under `ask for`.
pub(crate) const ASK: &[Field] = &[optional("instructions", Prose), optional("message", Text)];
