//! The blocks of a flow.

use super::Shape::*;
use super::agent::{SAMPLING, SYSTEM as AGENT_SYSTEM};
use super::subagents::PARAMETER;
use super::{DESCRIPTION, Field, LABEL, Place, optional, required};

pub static FLOW: &[Field] = &[
    optional("config", Block(CONFIG), "The flow's name, and the model that it uses by default.").usual(),
    optional("system", Block(SYSTEM), "Instructions for every agent block that has none of its own.").usual(),
    optional(
        "llm",
        Block(&[optional("*", Block(LLM), "A model connection.")]),
        "The models that blocks use.",
    )
    .usual(),
    optional("variables", Declarations(PARAMETER), "What the flow remembers.").usual().code(),
    optional(
        "actions",
        Block(&[optional("*", Block(FLOW_ACTION), "An MCP tool, another agent, or Python.")]),
        "The tools, agents and code that blocks can run.",
    )
    .usual()
    .code(),
    optional("trigger", Named(TRIGGER), "Where a message enters the flow.").code(),
    optional("orchestrator", Named(&AGENT), "An agent that directs other agents and tools.").code(),
    optional("subagent", Named(&AGENT), "An agent that calls its tools until it has an answer.").code(),
    optional("generator", Named(GENERATOR), "One call to the model, with no tools.").code(),
    optional("executor", Named(EXECUTOR), "Runs tools and sets variables, always in the same order.").code(),
    optional("router", Named(ROUTER), "Takes the first route whose test holds.").code(),
    optional("echo", Named(ECHO), "Sends a message or a result to the user.").code(),
];

const CONFIG: &[Field] = &[
    required("agent_name", Text, "The flow's name in its network."),
    LABEL.usual(),
    optional("description", Text, "What the flow is for.").usual(),
    optional("default_llm", Reference, "The model of every block that names none.").usual(),
];

const SYSTEM: &[Field] = AGENT_SYSTEM.split_at(3).0;

const LLM: &[Field] = &[
    required("target", Quoted, "The connection, as `llm://name`."),
    required("kind", Choice(&["OpenAI", "Gemini"]), "Who provides the model."),
    required("model", Text, "The model's name."),
    number(SAMPLING[0]),
    number(SAMPLING[1]),
    number(SAMPLING[2]),
    number(SAMPLING[3]),
    optional("max_output_tokens", Number, "The length of the longest answer, in tokens."),
    optional("timeout", Number, "How long a call may take, in seconds."),
    optional("headers", Any, "HTTP headers for each call."),
    optional("api_key", Text, "The provider's key. Tableread never uses it."),
    optional("reasoning_effort", Choice(EFFORTS), "How long the model reasons.").only("kind", "OpenAI"),
    optional("top_logprobs", Number, "How many likely tokens it reports.").only("kind", "OpenAI"),
    optional("thinking_level", Choice(&["LOW", "HIGH"]), "How long the model thinks.").only("kind", "Gemini"),
    optional("thinking_budget", Number, "The most tokens spent on thinking.").only("kind", "Gemini"),
    optional("response_logprobs", Text, "Whether it reports likelihoods.").only("kind", "Gemini"),
];

const fn number(parameter: Field) -> Field {
    Field { shape: Number, ..parameter }.usual()
}

const EFFORTS: &[&str] = &["NONE", "MINIMAL", "LOW", "MEDIUM", "HIGH", "XHIGH"];

pub(crate) const FLOW_ACTION: &[Field] = &[
    DESCRIPTION,
    LABEL,
    required("kind", Choice(&["mcp:tool", "a2a:send_message", "python"]), "What runs."),
    required("target", Quoted, "The connection, as `mcp://name` or `a2a://name`.")
        .only("kind", "mcp:tool a2a:send_message"),
    required("tool_name", Text, "The tool's name on its server.").only("kind", "mcp:tool"),
    optional("inputs", Declarations(PARAMETER), "What the action needs.").usual(),
    required("outputs", Declarations(PARAMETER), "The keys of the dict that it returns.")
        .only("kind", "python"),
    required("code", Text, "Defines `main`, which takes the inputs and returns a dict.")
        .only("kind", "python"),
];

const TRIGGER: &[Field] = &[
    required("kind", Choice(&["a2a"]), "How messages arrive."),
    required("target", Quoted, "The interface, as `brokers://name/a2a`."),
    required("on_message", Logic(Place::Next), "The first block.").code(),
];

const ABOUT: Field = optional("description", Text, "What this block does.");
const MODEL: Field = optional("llm", Reference, "Which model works here.").usual();
const OWN_SYSTEM: Field = optional(
    "system",
    Block(&[optional("instructions", Instructions, "Used here in place of the flow's own.").usual()]),
    "System instructions in place of the flow's.",
)
.usual();
const NEXT: Field = optional("on_exit", Logic(Place::Next), "The block that comes next.").usual().code();
const THEN: Field = Field { is_required: true, ..NEXT };

static AGENT: [Field; 8] = [
    LABEL,
    required("description", Text, "What this agent does."),
    MODEL,
    OWN_SYSTEM,
    required("reasoning", Block(&REASONING), "What the model is told, and what it may do."),
    optional("subagent", Named(&INLINE), "An agent that this one may call, as often as it likes.").code(),
    optional("schema", Uri("node"), "Not used in flows.").outdated(),
    THEN,
];

static INLINE: [Field; 7] = [
    LABEL,
    required("description", Text, "Tells the agent around it when to call this one."),
    optional("inputs", Declarations(PARAMETER), "What the calling agent determines.").usual().code(),
    MODEL,
    OWN_SYSTEM,
    required("reasoning", Block(&REASONING), "What the model is told, and what it may do."),
    optional("subagent", Named(&INLINE), "An agent that this one may call, as often as it likes.").code(),
];

static REASONING: [Field; 6] = [
    required("instructions", Logic(Place::Instructions), "The goal, and how to reach it.").code(),
    optional("actions", Block(&[optional("*", Tool, "A tool.")]), "The model may call any of these.")
        .usual()
        .code(),
    OUTPUTS,
    optional("max_number_of_loops", Between(1.0, f64::MAX), "The most model calls. The default is 25."),
    optional("max_consecutive_errors", Between(1.0, f64::MAX), "It stops once so many tools fail in a row."),
    optional("task_timeout_secs", Number, "How long it may take. Nothing takes time here."),
];

const GENERATOR: &[Field] = &[
    LABEL,
    ABOUT,
    MODEL,
    OWN_SYSTEM,
    required("prompt", Logic(Place::Instructions), "What the model is asked.").code(),
    OUTPUTS,
    THEN,
];

const EXECUTOR: &[Field] =
    &[LABEL, ABOUT, required("do", Logic(Place::Steps), "Runs from the top.").code(), NEXT];

const TARGET: Field = required("target", Reference, "The block that comes next.").code();

pub(crate) const ROUTE: &[Field] = &[
    TARGET,
    required("when", Any, "The test for this route.").code(),
    optional("label", Text, "What the route is called."),
];

pub(crate) const OTHERWISE: &[Field] = &[TARGET];

const ROUTER: &[Field] = &[
    LABEL,
    ABOUT,
    required("routes", Items(ROUTE), "The first whose test holds is taken.").code(),
    required("otherwise", Block(OTHERWISE), "Taken when no test holds.").code(),
];

const STATUS: &str = "a2a:status_update_event";
const ARTIFACT: &str = "a2a:artifact_update_event";

/// The first four end a task, and the next two wait for the user.
pub(crate) const TASK_STATES: &[&str] = &[
    "TASK_STATE_COMPLETED",
    "TASK_STATE_FAILED",
    "TASK_STATE_CANCELED",
    "TASK_STATE_REJECTED",
    "TASK_STATE_INPUT_REQUIRED",
    "TASK_STATE_AUTH_REQUIRED",
    "TASK_STATE_WORKING",
    "TASK_STATE_SUBMITTED",
];

const ECHO: &[Field] = &[
    LABEL,
    ABOUT,
    required("kind", Choice(&[STATUS, ARTIFACT]), "Whether it sends a message or a result."),
    required("state", Choice(TASK_STATES), "Where the task stands.").only("kind", STATUS),
    optional("message", Any, "What the user is told, made with `a2a.message`.")
        .usual()
        .code()
        .only("kind", STATUS),
    required("artifact", Any, "The result, made with `a2a.artifact`.").code().only("kind", ARTIFACT),
    optional("append", Flag, "Adds to an earlier result.").only("kind", ARTIFACT),
    optional("lastChunk", Flag, "Whether the result is now whole.").only("kind", ARTIFACT),
    optional("metadata", Any, "Passed on as it is."),
    NEXT,
];

const OUTPUTS: Field =
    optional("outputs", Block(&SHAPE_OF_OUTPUT), "The fields of the answer. Without them, it is text.")
        .usual()
        .code();

pub(crate) static SHAPE_OF_OUTPUT: [Field; 1] =
    [optional("properties", Block(&PROPERTIES), "The fields of the answer.").usual().code()];

pub(crate) static PROPERTIES: [Field; 1] = [optional("*", Block(&PROPERTY), "A field.")];

const LEAST: &str = "The least allowed.";
const MOST: &str = "The most allowed.";
const NUMERIC: &str = "number integer";

static PROPERTY: [Field; 16] = [
    required("type", Choice(&["string", "number", "integer", "boolean", "array", "object"]), "Its type."),
    DESCRIPTION,
    optional("enum", AnyOrList, "The only values allowed."),
    optional("default", Any, "Its value if the model gives none."),
    optional("pattern", Text, "A regular expression that it must match.").only("type", "string"),
    optional("minLength", Number, LEAST).only("type", "string"),
    optional("maxLength", Number, MOST).only("type", "string"),
    optional("minimum", Number, LEAST).only("type", NUMERIC),
    optional("maximum", Number, MOST).only("type", NUMERIC),
    optional("exclusiveMinimum", Number, "It must be more than this.").only("type", NUMERIC),
    optional("exclusiveMaximum", Number, "It must be less than this.").only("type", NUMERIC),
    required("items", Block(&PROPERTY), "What each item is.").only("type", "array"),
    optional("minItems", Number, LEAST).only("type", "array"),
    optional("maxItems", Number, MOST).only("type", "array"),
    required("properties", Block(&PROPERTIES), "Its own fields.").only("type", "object"),
    optional("required", AnyOrList, "The fields that it must have.").only("type", "object"),
];
