//! The top-level blocks, and the settings of the agent as a whole.

use super::Shape::*;
use super::channels::{CONNECTION, VOICE};
use super::{DESCRIPTION, Field, IS_REQUIRED, LABEL, optional, required};

pub static ROOT: &[Field] = &[
    optional("subagent", Code),
    optional("topic", Code),
    optional("start_agent", Code),
    optional("connected_subagent", Code),
    optional("workflow", Code),
    optional("orchestrator", Code),
    optional("variables", Code),
    optional("actions", Code),
    optional("system", Block(SYSTEM)),
    optional("config", Block(CONFIG)),
    optional("access", Block(ACCESS)),
    optional("language", Block(LANGUAGE)),
    optional("knowledge", Block(KNOWLEDGE)),
    optional("connection", Named(CONNECTION)),
    optional("modality", Named(VOICE)),
    optional("model_config", Block(MODEL_CONFIG)),
    optional("context", Block(CONTEXT)),
    optional("live", Block(&[optional("enabled", Flag), optional("params", Block(ANYTHING))])),
    optional("skill_definitions", Block(&[optional("*", Block(SKILL))])),
    optional("bundles", Block(&[optional("*", Block(&[required("target", Uri("bundle"))]))])),
    optional("workflows", Block(&[optional("*", Block(SCHEDULED_WORK))])),
    optional(
        "trigger",
        Block(&[optional("*", Block(&[required("schedule", Quoted), required("target", Reference)]))]),
    ),
];

pub(super) const ANYTHING: &[Field] = &[optional("*", Any)];

pub(crate) static VARIABLE: &[Field] = &[
    DESCRIPTION,
    LABEL,
    IS_REQUIRED,
    optional("source", Reference),
    optional("visibility", Choice(&["Internal", "External", "internal", "external"])),
    optional("is_displayable", Flag),
    optional("is_used_by_planner", Flag),
];

const SYSTEM: &[Field] = &[
    optional("instructions", Instructions),
    optional("messages", Block(&[optional("welcome", Prose), required("error", Prose)])),
    optional("strip_salesforce_instructions", Flag),
    optional(
        "recommended_prompts",
        Block(&[
            optional("in_conversation", Flag),
            optional("welcome_screen", Flag),
            optional("starter_prompts", List),
        ]),
    ),
];

const CONFIG: &[Field] = &[
    optional("developer_name", Text),
    optional("agent_name", Text),
    optional("agent_label", Quoted),
    DESCRIPTION,
    optional("agent_description", Text),
    optional("agent_type", Text),
    optional("agent_id", Text),
    optional("agent_version", Text),
    optional("agent_template", Text),
    optional("default_agent_user", QuotedOrNone),
    optional("enable_enhanced_event_logs", Flag),
    optional("company", Text),
    optional("role", Text),
    optional("planner_type", Text),
    optional("outbound_flow", Text),
    optional("user_locale", Text),
    optional("debug", Flag),
    optional("max_tokens", Number),
    optional("temperature", Number),
    optional("runtime", Block(RUNTIME)),
    optional(
        "billing",
        Block(&[optional("mode", Choice(&["ACTION_BASED", "RESOLUTION_BASED", "OUTCOME_BASED"]))]),
    ),
    optional(
        "file_upload",
        Block(&[
            required("mode", Choice(&["auto", "managed", "disabled", "error"])),
            optional("message", QuotedOrNone),
        ]),
    ),
    optional("additional_parameter__reset_to_initial_node", Flag),
    optional("additional_parameter__DISABLE_GROUNDEDNESS", Flag),
    optional("additional_parameter__*", Any),
];

const RUNTIME: &[Field] = &[
    optional("streaming", Flag),
    optional("thought_chunks", Flag),
    optional("citation", Flag),
    optional("groundedness", Flag),
    optional("reset_to_initial_node", Flag),
    optional("user_skills", Flag),
];

const ACCESS: &[Field] = &[
    optional("default_agent_user", QuotedOrNone),
    optional(
        "sharing_policy",
        Block(&[optional("use_default_sharing_entities", Flag), optional("custom_sharing_entities", List)]),
    ),
    optional(
        "verified_customer_record_access",
        Block(&[required("use_default_objects", Flag), optional("additional_objects", List)]),
    ),
];

pub(super) const LANGUAGE: &[Field] = &[
    optional("default_locale", Text),
    optional("additional_locales", Locales),
    optional("all_additional_locales", Flag),
    optional("adaptive", Flag),
];

const KNOWLEDGE: &[Field] = &[
    optional("rag_feature_config_id", Text),
    optional("citations_url", Text),
    optional("citations_enabled", Flag),
];

pub(super) const MODEL_CONFIG: &[Field] = &[optional("model", Text), optional("params", Block(ANYTHING))];

const SWITCH: &[Field] = &[required("enabled", Flag)];
const DATA_SWITCH: &[Field] = &[required("enabled", Flag), optional("auto_enabled", Flag)];

const CONTEXT: &[Field] = &[
    optional("memory", Block(SWITCH)),
    optional("user_profile", Block(SWITCH)),
    optional("past_conversations", Block(SWITCH)),
    optional("search", Block(SWITCH)),
    optional("salesforce", Block(DATA_SWITCH)),
    optional("data_cloud", Block(DATA_SWITCH)),
];

const SKILL: &[Field] = &[LABEL, DESCRIPTION, optional("instructions", Text), optional("target", Text)];

const SCHEDULED_WORK: &[Field] =
    &[optional("prompt", Quoted), optional("agent", Reference), optional("target", Uri("workflow"))];
