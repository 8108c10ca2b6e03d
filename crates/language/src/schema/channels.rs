//! How the agent reaches its users: connections, response formats and voice.

use super::Shape::*;
use super::agent::{ANYTHING, LANGUAGE};
use super::subagents::PARAMETER;
use super::{DESCRIPTION, Field, Fields, IS_REQUIRED, LABEL, optional, required};

pub(super) const CONNECTION: &[Field] = &[
    optional("label", Quoted, LABEL.about),
    optional("description", Text, "What the connection is for."),
    optional("outbound_route_type", Text, "How a person is reached.").usual().such_as("OmniChannelFlow"),
    optional("outbound_route_name", Text, "The flow that finds that person, as `flow://Name`.").usual(),
    optional("escalation_message", Text, "What the user is told before a person takes over.").usual(),
    optional("adaptive_response_allowed", Flag, "Allows buttons, cards and other rich replies."),
    optional("source", Text, "The connection in the org that this one builds on."),
    optional("inputs", Declarations(PARAMETER), "What the channel passes in."),
    optional(
        "additional_system_instructions",
        Instructions,
        "Added to the system instructions on this channel.",
    ),
    optional("reasoning", Block(RESPONDING), "How the model picks a response format."),
    optional(
        "response_formats",
        Block(&[optional("*", Block(FORMAT), "A response format.")]),
        "The shapes that a reply can take.",
    ),
];

const RESPONDING: &[Field] = &[
    optional("instructions", Prose, "Tells the model which format to use when."),
    optional(
        "response_actions",
        Block(&[optional("*", Any, "A format on offer.")]),
        "The formats that the model may pick.",
    ),
];

const FORMAT: &[Field] = &[
    required("description", Prose, "Tells the model when this format fits."),
    LABEL,
    optional("source", Text, "A format that is stored in the org."),
    optional("target", Text, "What builds the reply."),
    optional("inputs", Declarations(FORMAT_INPUT), "The parts of the reply."),
];

const FORMAT_INPUT: &[Field] = &[
    optional("description", Prose, DESCRIPTION.about).usual(),
    LABEL,
    IS_REQUIRED,
    optional("schema", Text, "The schema of an object."),
    optional("type", Type, "The type, with its limits under it."),
];

const ENUM: Field = optional("enum", List, "The only values allowed.");
const LEAST: &str = "The least allowed.";
const MOST: &str = "The most allowed.";
const NUMERIC: Fields = &[ENUM, optional("minimum", Number, LEAST), optional("maximum", Number, MOST)];

pub(super) const TYPE_PARAMETERS: &[(&str, Fields)] = &[
    (
        "list",
        &[
            optional("value", Type, "The type of an item."),
            optional("min_items", Number, LEAST),
            optional("max_items", Number, MOST),
        ],
    ),
    ("object", &[DESCRIPTION, optional("fields", Declarations(FORMAT_INPUT), "The object's fields.")]),
    ("string", &[ENUM, optional("min_length", Number, LEAST), optional("max_length", Number, MOST)]),
    ("number", NUMERIC),
    ("integer", NUMERIC),
];

const LISTENING: Field = optional("inbound", Block(INBOUND), "How the agent listens.");
const SPEAKING: Field = optional("outbound", Block(OUTBOUND), "How the agent speaks.");
const KEYWORDS: Field = optional("keywords", List, "Words that speech recognition should expect.");
const FILLER_WORDS: &str = "Ignores sounds such as “um”.";
const FILLER_SENTENCES: &str = "What the agent says while it works.";
const PRONUNCIATIONS: &str = "How to say particular words.";

pub(super) const VOICE: &[Field] = &[
    LISTENING,
    SPEAKING,
    optional(
        "session_language_switching",
        Choice(&["Monolingual", "Multilingual"]),
        "Whether a call can change its language.",
    ),
    optional("language", Block(LANGUAGE), "The languages of calls."),
    optional(
        "language_settings",
        Block(&[optional("*", Block(&[LISTENING, SPEAKING]), "A locale.")]),
        "Settings for each language.",
    ),
    optional("inbound_keywords", Block(&[KEYWORDS]), KEYWORDS.about),
    optional("inbound_filler_words_detection", Flag, FILLER_WORDS),
    optional("voice_id", Text, "The voice."),
    optional("outbound_speed", Between(0.5, 2.0), "How fast the voice speaks."),
    optional("outbound_style_exaggeration", Between(0.0, 1.0), "How expressive the voice is."),
    optional("outbound_stability", Number, "How even the voice is."),
    optional("outbound_similarity", Number, "How close the voice keeps to its original."),
    optional("outbound_filler_sentences", Items(FILLER), FILLER_SENTENCES),
    optional("pronunciation_dict", Items(PRONUNCIATION), PRONUNCIATIONS),
    optional("additional_configs", Block(TIMING), "How long the agent waits."),
];

const SPEECH_MODEL: Field = optional(
    "model",
    Block(&[
        optional("id", Text, "The model's id."),
        optional("parameters", Block(ANYTHING), "The model's parameters."),
    ]),
    "The speech model.",
);

const FILLER: &[Field] = &[optional("waiting", List, FILLER_SENTENCES)];

const PRONUNCIATION: &[Field] = &[
    required("grapheme", Text, "The word as it is written."),
    required("phoneme", Text, "The word as it sounds."),
    optional("type", Choice(&["IPA", "CMU"]), "The phonetic alphabet."),
];

const INBOUND: &[Field] = &[SPEECH_MODEL, optional("filler_words_detection", Flag, FILLER_WORDS), KEYWORDS];

const OUTBOUND: &[Field] = &[
    SPEECH_MODEL,
    optional("persona_id", Text, "The voice."),
    optional("filler_sentences", Items(FILLER), FILLER_SENTENCES),
    optional("pronunciations", Items(PRONUNCIATION), PRONUNCIATIONS),
];

const WAIT: &str = "A wait, in milliseconds.";
const MAX_WAIT: Field = optional("max_wait_time_ms", Between(500.0, 60_000.0), WAIT);

const SPEAK_UP: &[Field] = &[
    optional("speak_up_first_wait_time_ms", Between(10_000.0, 300_000.0), WAIT),
    optional("speak_up_follow_up_wait_time_ms", Between(10_000.0, 300_000.0), WAIT),
    optional("speak_up_message", Text, "What the agent says to a silent caller."),
];

const TIMING: &[Field] = &[
    optional("speak_up_config", Block(SPEAK_UP), "When the agent prompts a silent caller."),
    optional(
        "endpointing_config",
        Block(&[MAX_WAIT, optional("min_wait_time_ms", Between(0.0, 60_000.0), WAIT)]),
        "When the caller has finished speaking.",
    ),
    optional("beepboop_config", Block(&[MAX_WAIT]), "How long to wait for key presses."),
];
