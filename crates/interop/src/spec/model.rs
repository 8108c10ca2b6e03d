//! A spec in the shape of its YAML, which the other forms are turned into.
//!
//! Each `rest` holds the fields that we do not know. Known text is a `String`, so that `1.10` keeps its zero.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tableread_runtime::value::Object;

pub struct Suite {
    pub header: Header,
    pub cases: Vec<Case>,
}

/// What a scenario's `spec` holds.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Kept {
    pub suite: Header,
    /// Without what the scenario itself says.
    pub case: Case,
    /// By its name in the spec, the name that a context variable has in the scenario.
    #[serde(default, skip_serializing_if = "Object::is_empty")]
    pub bound: Object,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Header {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject_type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject_version: Option<String>,
    /// Whether it is an `AiTestingDefinition`, whose checks are called scorers. A file says so by its shape.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_scored: bool,
    #[serde(flatten)]
    pub rest: Object,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Case {
    pub utterance: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context_variables: Option<Vec<Named>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conversation_history: Option<Vec<Message>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_topic: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_actions: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_outcome: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metrics: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub custom_evaluations: Option<Vec<Check>>,
    /// Ours: what else XML says of the three expectations above, such as a label.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub expectation_details: Vec<Check>,
    /// Ours: the unknown fields of `inputs`.
    #[serde(default, skip_serializing_if = "Object::is_empty")]
    pub other_inputs: Object,
    #[serde(flatten)]
    pub rest: Object,
}

/// A context variable, or a parameter of a check.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Named {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    #[serde(flatten)]
    pub rest: Object,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub role: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    #[serde(flatten)]
    pub rest: Object,
}

/// An expectation, a scorer or a custom evaluation.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Check {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameters: Option<Vec<Named>>,
    #[serde(flatten)]
    pub rest: Object,
}

pub fn object(part: &impl Serialize) -> Object {
    match serde_json::to_value(part) {
        Ok(Value::Object(fields)) => fields,
        _ => unreachable!("each part of a spec is a struct"),
    }
}
