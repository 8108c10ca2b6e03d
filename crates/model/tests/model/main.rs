//! The wire format, from what is sent to what is made of each answer.

mod drafting;
mod playing;

use serde_json::{Value, json};
use tableread_model::{Connection, Failure, Line, Outcome, Post, Stop};

/// Runs a job with the connection `local` in use.
fn run<T>(outcomes: &[Outcome], job: impl FnOnce(&mut Line) -> Result<T, Stop>) -> Result<T, Stop> {
    let all = [("Big", "large-1"), ("local", "tiny")]
        .map(|(name, model)| Connection { name: name.into(), model: model.into() });
    job(&mut Line::new(&all[1], &all, outcomes))
}

fn posted<T: std::fmt::Debug>(result: Result<T, Stop>) -> Post {
    match result {
        Err(Stop::Post(post)) => post,
        other => panic!("no request, but {other:?}"),
    }
}

fn failed<T: std::fmt::Debug>(result: Result<T, Stop>) -> Failure {
    match result {
        Err(Stop::Failed(failure)) => failure,
        other => panic!("no failure, but {other:?}"),
    }
}

fn status(status: u16, body: impl ToString) -> Outcome {
    Outcome::Answered { status, body: body.to_string(), wait: None }
}

fn answers(message: Value) -> Outcome {
    status(200, json!({"choices": [{"message": message}]}))
}

fn says(text: &str) -> Outcome {
    answers(json!({"content": text}))
}

fn calls(name: &str, arguments: Value) -> Outcome {
    answers(json!({"tool_calls": [{"function": {"name": name, "arguments": arguments.to_string()}}]}))
}

#[test]
fn a_trial_tells_whether_the_model_calls_tools() {
    let told = |outcome| run(&[outcome], tableread_model::try_out).unwrap();
    assert!(told(calls("ping", json!({}))).starts_with("It works"));
    assert!(told(says("pong")).contains("did not call a tool"));
}

#[test]
fn an_endpoint_is_quoted_wherever_it_puts_its_message_but_never_in_the_reason() {
    let bodies = [
        json!({"error": {"message": "No `way`"}}).to_string(),
        json!({"error": "No `way`"}).to_string(),
        json!([{"error": {"message": "No `way`"}}]).to_string(),
        json!({"detail": "No `way`"}).to_string(),
        "No `way`\n".into(),
    ];
    for body in bodies {
        let Failure { reason, detail, wait } = failed(run(&[status(400, body)], tableread_model::try_out));
        assert_eq!(reason, "The endpoint rejected the request (HTTP 400).");
        assert_eq!((detail.as_str(), wait), ("It said: “No 'way'”", None));
    }
    let page = failed(run(&[status(502, "<html>Bad gateway</html>")], tableread_model::try_out));
    assert_eq!((page.to_string().as_str(), page.wait), ("The endpoint failed (HTTP 502).", Some(1)));
}

#[test]
fn an_answer_with_nothing_whole_in_it_is_a_failure() {
    let ending = |reason, content| {
        status(200, json!({"choices": [{"message": {"content": content}, "finish_reason": reason}]}))
    };
    for (outcome, reason) in [
        (ending("length", "Once upon"), "cut off"),
        (ending("content_filter", ""), "content filter"),
        (says("<think>Hm.</think> "), "neither text nor a tool call"),
        (status(200, "data: {}"), "not a chat completion"),
        (status(200, json!({"choices": []})), "not a chat completion"),
        (status(200, "[".repeat(100_000)), "not a chat completion"),
    ] {
        assert!(failed(run(&[outcome], tableread_model::try_out)).reason.contains(reason), "{reason}");
    }
}
