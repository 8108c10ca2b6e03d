//! The top-level blocks, and the settings of the agent as a whole.

use super::Shape::*;
use super::channels::{CONNECTION, VOICE};
use super::subagents::ACTIONS;
use super::{DESCRIPTION, Field, IS_REQUIRED, LABEL, optional, required};

pub static AGENT: &[Field] = &[
    optional("config", Block(CONFIG), "The agent's name and kind.").usual(),
    optional("access", Block(ACCESS), "Who the agent acts as, and which records it can reach.").usual(),
    optional("system", Block(SYSTEM), "Instructions and messages for the whole agent.").usual(),
    optional("language", Block(LANGUAGE), "The languages that the agent speaks.").usual(),
    optional("model_config", Block(MODEL_CONFIG), "The model that every subagent uses by default."),
    optional("knowledge", Block(KNOWLEDGE), "Where the agent looks things up."),
    optional("context", Block(CONTEXT), "What the platform tells the model about the user."),
    optional("live", Block(&[ENABLED, PARAMS]), "Live mode, which is experimental."),
    optional("modality", Named(VOICE), "How the agent listens and speaks.").such_as("voice"),
    optional("connection", Named(CONNECTION), "A channel to users, and its route to a person.")
        .such_as("messaging customer_web_client service_email telephony slack"),
    optional("variables", Declarations(VARIABLE), "What the agent remembers during a conversation.")
        .usual()
        .code(),
    optional(
        "skill_definitions",
        Block(&[optional("*", Block(SKILL), "A skill.")]),
        "Instructions that the model can load when it needs them.",
    ),
    optional(
        "bundles",
        Block(&[optional("*", Block(BUNDLE), "A bundle.")]),
        "Packaged abilities of a goal-based agent.",
    ),
    Field { is_usual: false, ..ACTIONS },
    optional(
        "workflows",
        Block(&[optional("*", Block(SCHEDULED_WORK), "A job.")]),
        "Jobs that a trigger can start.",
    ),
    optional("trigger", Block(&[optional("*", Block(TRIGGER), "A trigger.")]), "Schedules that start jobs."),
    optional("orchestrator", Subagent, "Directs a goal-based agent.").code(),
    optional("start_agent", Subagent, "The router: each message starts here.").code(),
    optional("topic", Subagent, "The old word for `subagent`.").outdated().code(),
    optional("subagent", Subagent, "One job of the agent, with its own instructions and actions.").code(),
    optional("connected_subagent", Subagent, "Another deployed agent that this one can call.").code(),
    optional("workflow", Subagent, "Steps that always run in order.").code(),
];

pub(super) const ANYTHING: &[Field] = &[optional("*", Any, "Passed on as it is.")];
const PARAMS: Field = optional("params", Block(ANYTHING), "Parameters, such as a temperature.");
const ENABLED: Field = optional("enabled", Flag, "Whether this is on.");

pub(super) const IS_DISPLAYABLE: Field =
    optional("is_displayable", Flag, "Whether the user may be shown the value.");
pub(super) const IS_USED_BY_PLANNER: Field =
    optional("is_used_by_planner", Flag, "Whether the model may see the value.");

pub(crate) static VARIABLE: &[Field] = &[
    optional("description", Text, "What the variable holds.").usual(),
    LABEL,
    optional("source", Reference, "The platform's field that fills a linked variable."),
    optional(
        "visibility",
        Choice(&["Internal", "External", "internal", "external"]),
        "`External` lets the host set the variable.",
    ),
    IS_REQUIRED,
    IS_DISPLAYABLE,
    IS_USED_BY_PLANNER,
];

pub(super) const STRIP_INSTRUCTIONS: Field =
    optional("strip_salesforce_instructions", Flag, "Leaves out the instructions that Salesforce adds.");

pub(super) const SYSTEM: &[Field] = &[
    optional("instructions", Instructions, "What the model is told in every subagent.").usual(),
    optional("messages", Block(MESSAGES), "What the agent says without asking the model.").usual(),
    STRIP_INSTRUCTIONS,
    optional("recommended_prompts", Block(PROMPTS), "Messages that users can send with a click."),
];

const MESSAGES: &[Field] = &[
    optional("welcome", Prose, "Opens each conversation.").usual(),
    required("error", Prose, "Shown when a turn fails."),
];

const PROMPTS: &[Field] = &[
    optional("in_conversation", Flag, "Recommends prompts during the conversation."),
    optional("welcome_screen", Flag, "Recommends prompts before the first message."),
    optional("starter_prompts", List, "3 to 20 prompts of at most 50 characters."),
];

pub(crate) const AGENT_TYPES: &str = "AgentforceServiceAgent AgentforceEmployeeAgent GoalBasedAgent EinsteinSDR \
    SalesEinsteinCoach BankingServiceAgent ServicePlanner AppDevAgent CustomAgent LightningAppBuilder \
    SalesCanvasAgent ScaleAgent ThirdPartyA2AAgent";

const CONFIG: &[Field] = &[
    optional("developer_name", Text, "The agent's name in the org: letters, digits and underscores.").usual(),
    optional("agent_name", Text, "Another name for `developer_name`.").outdated(),
    optional("agent_label", Quoted, "The name that people see.").usual(),
    optional("agent_type", Text, "Whom the agent serves: customers, employees or a goal.")
        .usual()
        .such_as(AGENT_TYPES),
    optional("description", Text, "What the agent is for.").usual(),
    optional("agent_description", Text, "Another name for `description`.").outdated(),
    optional("company", Text, "The business that the agent works for."),
    optional("role", Text, "The agent's job in that business."),
    optional("agent_id", Text, "The agent's id in the org."),
    optional("agent_version", Text, "The agent's version in the org."),
    optional("agent_template", Text, "The template that the agent was made from."),
    optional("default_agent_user", QuotedOrNone, "Deprecated here. It belongs under `access`.").outdated(),
    optional("enable_enhanced_event_logs", Flag, "Keeps conversations in the org's event logs."),
    optional("planner_type", Text, "The engine that runs the agent."),
    optional("outbound_flow", Text, "The flow that hands a conversation to a person."),
    optional("user_locale", Text, "Deprecated. Use the `language` block.").outdated(),
    optional("debug", Flag, "Turns on debugging."),
    optional("max_tokens", Number, "The length of the longest reply, in tokens."),
    optional("temperature", Number, "How much the model's choices vary."),
    optional("runtime", Block(RUNTIME), "Switches for how a turn runs."),
    optional("billing", Block(BILLING), "How a service agent is billed."),
    optional("file_upload", Block(FILE_UPLOAD), "What happens to files that users send."),
    optional("additional_parameter__reset_to_initial_node", Flag, REPLACED).outdated(),
    optional("additional_parameter__DISABLE_GROUNDEDNESS", Flag, REPLACED).outdated(),
    optional("additional_parameter__*", Any, "An experimental switch."),
];

const REPLACED: &str = "Deprecated. Use the `runtime` block.";

const BILLING: &[Field] =
    &[optional("mode", Choice(&["ACTION_BASED", "RESOLUTION_BASED", "OUTCOME_BASED"]), "What is counted.")];

const FILE_UPLOAD: &[Field] = &[
    required("mode", Choice(&["auto", "managed", "disabled", "error"]), "How files are handled."),
    optional("message", QuotedOrNone, "What the user is told about a refused file."),
];

const RUNTIME: &[Field] = &[
    optional("streaming", Flag, "Sends a reply while it is being written."),
    optional("thought_chunks", Flag, "Sends the model's thoughts along."),
    optional("citation", Flag, "Names the sources of a reply."),
    optional("groundedness", Flag, "Checks each reply against its sources."),
    optional("reset_to_initial_node", Flag, "Starts each message at the router."),
    optional("user_skills", Flag, "Lets users bring skills of their own."),
];

const ACCESS: &[Field] = &[
    optional("default_agent_user", QuotedOrNone, "The org's user that the agent acts as.").usual(),
    optional("sharing_policy", Block(SHARING), "Which objects are shared with the agent."),
    optional(
        "verified_customer_record_access",
        Block(RECORDS),
        "Which records a verified customer can reach.",
    ),
];

const SHARING: &[Field] = &[
    optional("use_default_sharing_entities", Flag, "Shares the usual objects."),
    optional("custom_sharing_entities", List, "More objects to share."),
];

const RECORDS: &[Field] = &[
    required("use_default_objects", Flag, "Opens the usual objects."),
    optional("additional_objects", List, "More objects to open."),
];

pub(crate) const LOCALES: &str = "af ar bg bn bs ca cs da de el en_AU en_GB en_US es es_MX et fa fi fr fr_CA gu he hi hr hu hy \
    id in is it iw ja kk kn ko lt lv mi mk ml mr ms nl_BE nl_NL no pa pl pt_BR pt_PT ro ru sk sr sv ta te th tl tr uk ur vi \
    zh_CN zh_TW";

pub(super) const LANGUAGE: &[Field] = &[
    optional("default_locale", Text, "The main language, such as `en_US`.").usual().such_as(LOCALES),
    optional("additional_locales", Locales, "More languages, with commas between them.").usual(),
    optional("all_additional_locales", Flag, "Allows every language that Salesforce supports.").usual(),
    optional("adaptive", Flag, "Follows the user's language."),
];

const KNOWLEDGE: &[Field] = &[
    optional("rag_feature_config_id", Text, "The data library to search.").usual(),
    optional("citations_url", Text, "Where citations link to."),
    optional("citations_enabled", Flag, "Names the sources of an answer."),
];

const MODELS: &str = "model://sfdc_ai__DefaultGPT41 model://sfdc_ai__DefaultGPT4OmniMini \
    model://sfdc_ai__DefaultBedrockAnthropicClaude45Haiku model://sfdc_ai__DefaultBedrockAnthropicClaude46Sonnet \
    model://sfdc_ai__DefaultBedrockAnthropicClaude45Opus model://sfdc_ai__DefaultEinsteinHyperClassifier";

pub(super) const MODEL_CONFIG: &[Field] = &[
    optional("model", Text, "The model, as `model://name`.").usual().such_as(MODELS),
    optional("params", Block(SAMPLING), PARAMS.about),
];

pub(super) const SAMPLING: &[Field] = &[
    optional("temperature", Any, "How much its choices vary, from 0 to 2."),
    optional("top_k", Any, "It picks among this many of the best choices, from 1 to 1000."),
    optional("top_p", Any, "It picks among the best choices that add up to this, from 0 to 1."),
    optional("retry_count", Any, "How often a failed call is tried again."),
    ANYTHING[0],
];

const IS_ON: Field = required("enabled", Flag, ENABLED.about);
const SWITCH: &[Field] = &[IS_ON];
const DATA_SWITCH: &[Field] =
    &[IS_ON, optional("auto_enabled", Flag, "Whether the platform may turn this on.")];

const CONTEXT: &[Field] = &[
    optional("memory", Block(SWITCH), "What the agent has learnt about the user."),
    optional("user_profile", Block(SWITCH), "The user's profile."),
    optional("past_conversations", Block(SWITCH), "The user's earlier conversations."),
    optional("search", Block(SWITCH), "Search results."),
    optional("salesforce", Block(DATA_SWITCH), "Records in the org."),
    optional("data_cloud", Block(DATA_SWITCH), "Records in Data Cloud."),
];

const SKILL: &[Field] = &[
    LABEL,
    DESCRIPTION,
    optional("instructions", Text, "What the model gets when it loads the skill.").usual(),
    optional("target", Text, "A skill that is stored in the org."),
];

const BUNDLE: &[Field] = &[required("target", Uri("bundle"), "The bundle, as `bundle://name`.")];

const TRIGGER: &[Field] = &[
    required("schedule", Quoted, "When it fires, as a cron expression."),
    required("target", Reference, "The job to start, as `@workflows.name`."),
];

const SCHEDULED_WORK: &[Field] = &[
    optional("prompt", Quoted, "What the job is.").usual(),
    optional("agent", Reference, "The subagent that does it."),
    optional("target", Uri("workflow"), "A workflow that is stored in the org."),
];
