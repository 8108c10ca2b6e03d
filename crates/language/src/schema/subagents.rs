//! Subagents of every kind, their actions and their tools.

use super::Shape::*;
use super::agent::{IS_DISPLAYABLE, IS_USED_BY_PLANNER, MODEL_CONFIG, STRIP_INSTRUCTIONS};
use super::{DESCRIPTION, Field, Fields, IS_REQUIRED, LABEL, Place, optional, required};
use crate::program::Keyword;

/// `is_custom` says whether the block has a `schema`.
pub(crate) fn subagent_fields(keyword: Keyword, is_custom: bool) -> Fields {
    match keyword {
        Keyword::Connected => CONNECTED,
        Keyword::Workflow => WORKFLOW,
        Keyword::Orchestrator => &[MODEL, REASONING, ACTIONS],
        _ if is_custom => &SUBAGENT,
        _ => &SUBAGENT[..SUBAGENT.len() - CUSTOM_FIELDS],
    }
}

pub(super) const ACTIONS: Field = optional(
    "actions",
    Block(&[optional("*", Block(ACTION), "An action: a flow, an Apex class or a prompt template.")]),
    "The flows, classes and prompts that can be run here.",
)
.usual()
.code();

const MODEL: Field =
    optional("model_config", Block(MODEL_CONFIG), "A model in place of the agent's.").usual();
const PURPOSE: Field = required("description", Text, "What it handles. The model routes by this.");

const REASONING: Field = optional(
    "reasoning",
    Block(&[
        optional(
            "instructions",
            Logic(Place::Instructions),
            "Resolved from the top before every model call.",
        )
        .usual()
        .code(),
        optional(
            "actions",
            Block(&[optional("*", Tool, "A reasoning action.")]),
            "The model may pick any of these.",
        )
        .usual()
        .code(),
        optional(
            "skills",
            Block(&[optional("*", Reference, "A skill.")]),
            "The skills that the model may load.",
        )
        .code(),
    ]),
    "What the model is told, and what it may do.",
)
.usual();

const SYSTEM: &[Field] = &[
    optional("instructions", Instructions, "Used here in place of the agent's own.").usual(),
    STRIP_INSTRUCTIONS,
];

/// How many fields at the end of [`SUBAGENT`] only a custom subagent has.
const CUSTOM_FIELDS: usize = 3;

static SUBAGENT: [Field; 13] = [
    optional("label", Quoted, LABEL.about).usual(),
    PURPOSE,
    optional("system", Block(SYSTEM), "System instructions in place of the agent's.").usual(),
    MODEL,
    optional("before_reasoning", Logic(Place::Hook), "Runs each time a turn enters.").usual().code(),
    REASONING,
    optional("after_reasoning", Logic(Place::Hook), "Runs once the model has replied.").usual().code(),
    ACTIONS,
    optional("bundles", List, "The bundles that this subagent uses."),
    optional("schema", Uri("node"), "Makes this a custom subagent, which runs Salesforce's own code."),
    optional(
        "parameters",
        Block(&[optional("*", Declarations(PARAMETER), "A group of parameters.")]),
        "What that code is given.",
    ),
    optional("on_init", Logic(Place::Hook), "Runs before that code.").code(),
    optional("on_exit", Logic(Place::Exit), "Runs after that code.").code(),
];

const CONNECTED: &[Field] = &[
    LABEL.usual(),
    DESCRIPTION,
    required("target", Uri(""), "The other agent, as `agent://Name`."),
    optional("loading_text", Text, "Shown while the other agent works."),
    optional("delegate_escalation", Flag, "Lets the other agent hand over to a person."),
    optional("inputs", Declarations(PARAMETER), "What the other agent is given.").usual(),
    optional("after_response", Logic(Place::Hook), "Runs once the other agent has answered.").usual().code(),
];

const WORKFLOW: &[Field] = &[
    LABEL.usual(),
    PURPOSE,
    MODEL,
    optional("steps", Logic(Place::Workflow), "Run in order.").code(),
    optional("step", Logic(Place::Workflow), "One stage. Stages run in order.").code(),
    ACTIONS,
];

pub(crate) const PARAMETER: &[Field] = &[DESCRIPTION, LABEL, IS_REQUIRED];

pub(crate) const ACTION: &[Field] = &[
    DESCRIPTION,
    LABEL,
    required("target", Text, "What runs, such as `flow://Name` or `apex://Name`."),
    optional("source", Text, "The action in the org's library that this one was copied from."),
    optional("require_user_confirmation", Flag, "Asks the user before the model may run it.").usual(),
    optional("include_in_progress_indicator", Flag, "Shows the user that it is running."),
    optional("progress_indicator_message", Text, "What the user sees while it runs."),
    optional("async_mode", Flag, "Runs it in the background."),
    optional("cache", Block(CACHE), "Reuses a recent result."),
    optional("inputs", Declarations(INPUT), "What the action needs.").usual(),
    optional("outputs", Declarations(OUTPUT), "What the action returns.").usual(),
];

const CACHE: &[Field] =
    &[required("expiration", Between(0.001, 9_007_199_254_740.0), "How long a result is kept, in seconds.")];

const COMPLEX_TYPE: Field = optional("complex_data_type_name", Text, "The Lightning type of an object.");
const FILTER: Field =
    optional("filter_from_agent", Flag, "Hides the value from the model. Logic can still read it.");

const INPUT: &[Field] = &[
    DESCRIPTION,
    LABEL,
    IS_REQUIRED.usual(),
    optional("is_user_input", Flag, "Whether the user supplies the value."),
    COMPLEX_TYPE,
    optional("schema", Text, "The schema of an object."),
    FILTER,
    IS_DISPLAYABLE,
    IS_USED_BY_PLANNER,
];

const OUTPUT: &[Field] = &[
    DESCRIPTION,
    LABEL,
    IS_DISPLAYABLE,
    FILTER.usual(),
    IS_USED_BY_PLANNER,
    COMPLEX_TYPE,
    optional("developer_name", Text, "The output's name in the org."),
];

const EXECUTION_MODE: Field = optional(
    "execution_mode",
    Choice(&["blocking", "fire_and_forget"]),
    "Whether the turn waits for the action.",
);

/// The fields among the statements of a reasoning action.
pub(crate) const TOOL: &[Field] = &[
    optional("description", Text, "Tells the model when to pick this.").usual(),
    optional("label", Text, "What the model calls it, in place of its name."),
    EXECUTION_MODE,
];

/// The fields among the statements of a `run`.
pub(crate) const RUN: &[Field] = &[EXECUTION_MODE];

/// The fields under `ask for`.
pub(crate) const ASK: &[Field] = &[
    optional("instructions", Prose, "Tells the model how to ask.").usual(),
    optional("message", Text, "The old name of `instructions`.").outdated(),
];
