//! Reads what an endpoint sent back.

use crate::{Failure, Outcome};
use serde_json::Value;

pub(crate) enum Answer {
    Text(String),
    /// The first one, since the runtime takes one decision at a time. `arguments` should be JSON.
    Call {
        name: String,
        arguments: String,
    },
}

impl Answer {
    pub fn read(outcome: &Outcome) -> Result<Answer, Failure> {
        let completion: Value = match outcome {
            Outcome::Answered { status: 200..300, body, .. } => {
                serde_json::from_str(body).unwrap_or_default()
            }
            _ => Value::Null,
        };
        let choice = &completion["choices"][0];
        let (message, is_cut_off) = (&choice["message"], choice["finish_reason"] == "length");
        let function = &message["tool_calls"][0]["function"];
        match (function["name"].as_str(), words(message)) {
            _ if !message.is_object() => Err(Failure::of(outcome)),
            _ if is_cut_off => Err(Failure::passing(
                "The model's answer was cut off at its length limit.",
                "The endpoint may need a larger context.",
            )),
            (Some(name), _) => Ok(Answer::Call { name: name.into(), arguments: arguments(function) }),
            (None, text) if !text.is_empty() => Ok(Answer::Text(text)),
            _ if choice["finish_reason"] == "content_filter" => {
                Err(Failure::lasting("The endpoint's content filter held the answer back.", ""))
            }
            _ => Err(Failure::passing("The model answered with neither text nor a tool call.", "")),
        }
    }
}

/// The format has JSON inside a string, but some servers send the object itself, or nothing.
fn arguments(function: &Value) -> String {
    match &function["arguments"] {
        Value::String(text) if !text.trim().is_empty() && text != "null" => text.clone(),
        Value::String(_) | Value::Null => "{}".into(),
        other => other.to_string(),
    }
}

/// Without the thinking that some models put first.
fn words(message: &Value) -> String {
    let text: String = match &message["content"] {
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        content => content.as_str().or(message["refusal"].as_str()).unwrap_or_default().into(),
    };
    text.split_once("</think>").map_or(text.as_str(), |(_, rest)| rest).trim().to_owned()
}

/// The message in the body of an error, wherever this endpoint puts it. A web page is no message.
pub(crate) fn complaint(body: &str) -> String {
    let Ok(error) = serde_json::from_str::<Value>(body) else {
        return if body.trim_start().starts_with('<') { String::new() } else { body.trim().to_owned() };
    };
    let places = ["/error/message", "/error", "/0/error/message", "/message", "/detail"];
    match places.iter().find_map(|place| error.pointer(place)) {
        Some(Value::String(message)) => message.clone(),
        other => other.map(Value::to_string).unwrap_or_default(),
    }
}
