//! How the agent reaches its users: connections, response formats and voice.

use super::Shape::*;
use super::agent::{ANYTHING, LANGUAGE};
use super::subagents::PARAMETER;
use super::{DESCRIPTION, Field, Fields, IS_REQUIRED, LABEL, optional, required};

pub(super) const CONNECTION: &[Field] = &[
    optional("escalation_message", Text),
    optional("outbound_route_type", Text),
    optional("outbound_route_name", Text),
    optional("adaptive_response_allowed", Flag),
    optional("label", Quoted),
    DESCRIPTION,
    optional("source", Text),
    optional("inputs", Declarations(PARAMETER)),
    optional("additional_system_instructions", Instructions),
    optional(
        "reasoning",
        Block(&[optional("instructions", Prose), optional("response_actions", Block(&[optional("*", Any)]))]),
    ),
    optional("response_formats", Block(&[optional("*", Block(FORMAT))])),
];

const FORMAT: &[Field] = &[
    required("description", Prose),
    LABEL,
    optional("source", Text),
    optional("target", Text),
    optional("inputs", Declarations(FORMAT_INPUT)),
];

const FORMAT_INPUT: &[Field] =
    &[optional("description", Prose), LABEL, IS_REQUIRED, optional("schema", Text), optional("type", Type)];

const NUMERIC: Fields = &[optional("enum", List), optional("minimum", Number), optional("maximum", Number)];

pub(super) const TYPE_PARAMETERS: &[(&str, Fields)] = &[
    ("list", &[optional("value", Type), optional("min_items", Number), optional("max_items", Number)]),
    ("object", &[DESCRIPTION, optional("fields", Declarations(FORMAT_INPUT))]),
    ("string", &[optional("enum", List), optional("min_length", Number), optional("max_length", Number)]),
    ("number", NUMERIC),
    ("integer", NUMERIC),
];

pub(super) const VOICE: &[Field] = &[
    optional("inbound", Block(INBOUND)),
    optional("outbound", Block(OUTBOUND)),
    optional("session_language_switching", Choice(&["Monolingual", "Multilingual"])),
    optional("language", Block(LANGUAGE)),
    optional(
        "language_settings",
        Block(&[optional(
            "*",
            Block(&[optional("inbound", Block(INBOUND)), optional("outbound", Block(OUTBOUND))]),
        )]),
    ),
    optional("inbound_keywords", Block(&[optional("keywords", List)])),
    optional("inbound_filler_words_detection", Flag),
    optional("voice_id", Text),
    optional("outbound_speed", Between(0.5, 2.0)),
    optional("outbound_style_exaggeration", Between(0.0, 1.0)),
    optional("outbound_stability", Number),
    optional("outbound_similarity", Number),
    optional("outbound_filler_sentences", Items(FILLER)),
    optional("pronunciation_dict", Items(PRONUNCIATION)),
    optional("additional_configs", Block(TIMING)),
];

const SPEECH_MODEL: Field =
    optional("model", Block(&[optional("id", Text), optional("parameters", Block(ANYTHING))]));
const FILLER: &[Field] = &[optional("waiting", List)];
const PRONUNCIATION: &[Field] =
    &[required("grapheme", Text), required("phoneme", Text), optional("type", Choice(&["IPA", "CMU"]))];

const INBOUND: &[Field] =
    &[SPEECH_MODEL, optional("filler_words_detection", Flag), optional("keywords", List)];

const OUTBOUND: &[Field] = &[
    SPEECH_MODEL,
    optional("persona_id", Text),
    optional("filler_sentences", Items(FILLER)),
    optional("pronunciations", Items(PRONUNCIATION)),
];

const MAX_WAIT: Field = optional("max_wait_time_ms", Between(500.0, 60_000.0));

const TIMING: &[Field] = &[
    optional(
        "speak_up_config",
        Block(&[
            optional("speak_up_first_wait_time_ms", Between(10_000.0, 300_000.0)),
            optional("speak_up_follow_up_wait_time_ms", Between(10_000.0, 300_000.0)),
            optional("speak_up_message", Text),
        ]),
    ),
    optional("endpointing_config", Block(&[MAX_WAIT, optional("min_wait_time_ms", Between(0.0, 60_000.0))])),
    optional("beepboop_config", Block(&[MAX_WAIT])),
];
