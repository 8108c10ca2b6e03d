use crate::{answers, calls, failed, posted, run, says, status};
use serde_json::{Value, json};
use tableread_language::Analysis;
use tableread_model::{Decided, Outcome, Stop, decide};
use tableread_runtime::Decision;
use tableread_verify::{Author, Conversation, Scenario, Setup};

const SHOP: &str = include_str!("shop.agent");

/// Waiting at the router.
fn begun(script: &str) -> Conversation {
    let mocks = serde_json::from_value(json!({"Sell": [{"error": "Sold out"}]})).unwrap();
    let setup = Setup { connected: true, mocks, ..Setup::default() };
    let mut conversation = Conversation::replayed(Analysis::new(script).program, &Scenario::default(), setup);
    conversation.say("A hat, please");
    conversation
}

fn ask(conversation: &Conversation, outcomes: &[Outcome]) -> Result<Decided, Stop> {
    run(outcomes, |line| decide(line, conversation))
}

fn after(conversation: Conversation, outcome: Outcome) -> Conversation {
    let Decided { by, decision, .. } = ask(&conversation, &[outcome]).unwrap();
    conversation.answered(by, decision)
}

fn at_the_till(script: &str) -> Conversation {
    after(begun(script), calls("go_to_till", json!({})))
}

#[test]
fn a_request_has_the_prompt_the_history_and_the_tools_on_offer() {
    let conversation = after(at_the_till(SHOP), calls("sell", json!({"code": "hat"})));
    let call = |id, name, arguments| {
        let call = json!({"id": id, "type": "function", "function": {"name": name, "arguments": arguments}});
        json!({"role": "assistant", "content": "", "tool_calls": [call]})
    };
    let properties = json!({
        "code": {"type": "string", "description": "The article"},
        "count": {"type": "integer"},
        "gift": {"type": "boolean"},
        "sizes": {"type": "array", "items": {"type": "number"}},
        "day": {"type": "string", "description": "(YYYY-MM-DD)"},
    });
    let parameters = json!({"type": "object", "properties": properties, "required": ["code"]});
    let expected = json!({
        "model": "tiny",
        "messages": [
            {"role": "system", "content": "Be brief.\n\nSell it."},
            {"role": "user", "content": "A hat, please"},
            call("call00001", "go_to_till", "{}"),
            {"role": "tool", "tool_call_id": "call00001", "content": "{}"},
            call("call00002", "sell", r#"{"code":"hat"}"#),
            {"role": "tool", "tool_call_id": "call00002", "content": r#"{"error":"Sold out"}"#},
        ],
        "tools": [
            {"type": "function", "function": {"name": "sell", "description": "Sells things", "parameters": parameters}},
        ],
        "parallel_tool_calls": false,
    });
    assert_eq!(posted(ask(&conversation, &[])).body, expected);
}

#[test]
fn a_classifier_must_call_a_tool() {
    assert_eq!(posted(ask(&begun(SHOP), &[])).body["tool_choice"], "required");
    assert!(failed(ask(&begun(SHOP), &[says("Hello")])).reason.contains("must call a tool"));
}

#[test]
fn with_no_tool_on_offer_none_is_mentioned() {
    let script = SHOP.replace("with day = ...", "available when @variables.is_member");
    let body = posted(ask(&at_the_till(&script), &[])).body;
    assert_eq!(body.as_object().unwrap().keys().collect::<Vec<_>>(), ["messages", "model"]);
}

#[test]
fn the_model_is_never_left_to_continue_its_own_message() {
    let script = format!("{SHOP}    after_reasoning:\n        transition to @subagent.router\n");
    let body = posted(ask(&after(at_the_till(&script), says("Done.")), &[])).body;
    let roles: Vec<_> = body["messages"].as_array().unwrap().iter().map(|one| one["role"].clone()).collect();
    assert_eq!(roles, ["system", "user", "assistant", "tool", "assistant", "user"]);
}

#[test]
fn names_too_long_for_the_wire_stay_apart_and_are_read_back() {
    let long = "sell_".repeat(14);
    let script = SHOP.replace("sell:", &format!("{long}a:")).replace("discount:", &format!("{long}b:"));
    let conversation = at_the_till(&script.replace("= False", "= True"));
    let body = posted(ask(&conversation, &[])).body;
    let [first, second] = [0, 1].map(|index| body["tools"][index]["function"]["name"].as_str().unwrap());
    assert!(first != second && first.len() == 64 && second.len() == 64);
    let decision = ask(&conversation, &[calls(second, json!({"code": "hat"}))]).unwrap().decision;
    assert!(matches!(decision, Decision::Call { call, .. } if call == format!("{long}b")));
}

#[test]
fn arguments_are_fitted_to_their_types() {
    let given = json!({"code": 7, "count": "2", "gift": "true", "sizes": ["1", 2], "day": null, "more": 1});
    let as_object = answers(json!({"tool_calls": [{"function": {"name": "sell", "arguments": given}}]}));
    for outcome in [calls("sell", given), as_object] {
        let decision = ask(&at_the_till(SHOP), &[outcome]).unwrap().decision;
        assert_eq!(json!(decision)["args"], json!({"code": "7", "count": 2, "gift": true, "sizes": [1, 2]}));
    }
}

#[test]
fn arguments_that_do_not_fit_are_named() {
    let fault = |arguments: Value| failed(ask(&at_the_till(SHOP), &[calls("sell", arguments)])).reason;
    assert!(fault(json!([1])).ends_with("they are not a JSON object."));
    assert!(fault(json!({"code": null})).ends_with("`code` is missing."));
    assert!(fault(json!({"code": {}})).ends_with("`code` is not of type string."));
    assert!(fault(json!({"code": "a", "count": "many"})).ends_with("`count` is not of type integer."));
    assert!(fault(json!({"code": "a", "sizes": 3})).ends_with("`sizes` is not of type list[number]."));
}

#[test]
fn a_hidden_tool_cannot_be_called() {
    let failure = failed(ask(&at_the_till(SHOP), &[calls("discount", json!({"code": "hat"}))]));
    let expected = "The model called `discount`, a tool that it was not offered. On offer: `sell`.";
    assert_eq!(failure.to_string(), expected);
}

#[test]
fn a_reply_is_read_in_each_of_its_forms() {
    for message in [
        json!({"content": "<think>Be nice.</think>\nNo.", "tool_calls": []}),
        json!({"content": [{"type": "text", "text": "No"}, {"type": "text", "text": "."}]}),
        json!({"content": null, "refusal": "No."}),
    ] {
        let decision = ask(&at_the_till(SHOP), &[answers(message)]).unwrap().decision;
        assert_eq!(decision, Decision::Say { say: "No.".into() });
    }
}

#[test]
fn a_parameter_that_the_endpoint_rejects_is_left_out_once() {
    let rejection = status(400, json!({"error": {"message": "Unknown: parallel_tool_calls"}}));
    let body = posted(ask(&begun(SHOP), std::slice::from_ref(&rejection))).body;
    assert!(body.get("parallel_tool_calls").is_none() && body.get("tools").is_some());
    assert!(failed(ask(&begun(SHOP), &[rejection.clone(), rejection])).reason.contains("HTTP 400"));
}

#[test]
fn a_recording_says_who_decided_and_waits_for_nobody() {
    let conversation = at_the_till(SHOP);
    let stored = json!([conversation.recording(), conversation.setup()]).to_string();
    let (recording, setup): (Scenario, Setup) = serde_json::from_str(&stored).unwrap();
    let authors = |conversation: &Conversation| -> Vec<_> {
        conversation.turns[0].deliberations[..2].iter().map(|call| call.author.clone()).collect()
    };
    let replayed = Conversation::replayed(conversation.program().clone(), &recording, setup);
    assert!(conversation.waiting().is_some() && replayed.waiting().is_none());
    assert_eq!(authors(&replayed), [Author::Model("tiny".into()), Author::Mock]);
    let by_hand = replayed.overridden(0, 0, recording.turns[0].overrides[0].clone().unwrap());
    assert_eq!(authors(&by_hand), [Author::Person, Author::Mock]);
}

fn configured(model: &str, params: &str) -> String {
    let config = format!(
        "\"Sells\"\n    model_config:\n        model: \"model://{model}\"\n        params: {{{params}}}"
    );
    SHOP.replace("\"Sells\"", &config)
}

#[test]
fn a_script_chooses_a_connection_by_its_name_or_its_model() {
    for (wanted, connection, model) in
        [("big", "Big", "large-1"), ("large-1", "Big", "large-1"), ("other", "local", "tiny")]
    {
        let post = posted(ask(&at_the_till(&configured(wanted, "")), &[]));
        assert_eq!((post.connection.as_str(), &post.body["model"]), (connection, &json!(model)));
    }
}

#[test]
fn sampling_settings_are_sent_and_one_that_is_rejected_is_told_of() {
    let conversation = at_the_till(&configured("big", r#""temperature": 0.2, "top_k": 5, "top_p": 0.9"#));
    let sampling = |outcomes| {
        let body = posted(ask(&conversation, outcomes)).body;
        json!([body["temperature"], body["top_k"], body["top_p"]])
    };
    let outcomes = [status(400, "Unrecognized request argument supplied: top_k"), says("Hello")];
    assert_eq!(sampling(&[]), json!([0.2, 5, 0.9]));
    assert_eq!(sampling(&outcomes[..1]), json!([0.2, null, 0.9]));
    assert_eq!(ask(&conversation, &outcomes).unwrap().by, "large-1, without top_k");
}

#[test]
fn a_failed_call_is_retried_as_often_as_the_script_says_and_then_waits() {
    let mut conversation = at_the_till(&configured("big", r#""retry_count": 2"#));
    let limited = |wait| Outcome::Answered { status: 429, body: String::new(), wait: Some(wait) };
    for hopeless in [status(401, ""), limited(3600)] {
        assert!(failed(ask(&conversation, &[hopeless])).reason.contains("HTTP 4"));
    }
    for (outcome, expected) in [(limited(7), 7), (status(500, "secret"), 2)] {
        let Decided { by, decision, wait } = ask(&conversation, &[outcome]).unwrap();
        assert!(matches!(&decision, Decision::Fail { fail } if !fail.contains("secret")) && wait == expected);
        conversation = conversation.answered(by, decision);
    }
    assert_eq!(failed(ask(&conversation, &[status(500, "")])).reason, "The endpoint failed (HTTP 500).");
    assert_eq!(after(conversation, says("At last.")).turns[0].replies().collect::<Vec<_>>(), ["At last."]);
}

#[test]
fn a_node_of_a_flow_is_held_to_the_schema_of_its_outputs() {
    let conversation = begun(include_str!("sorter.agent"));
    let post = posted(ask(&conversation, &[]));
    let properties = json!({
        "kind": {"type": "string", "enum": ["hat", "coat"]},
        "count": {"type": "integer", "minimum": 1, "default": 1},
        "parts": {
            "type": "array",
            "items": {"type": "object", "properties": {"name": {"type": "string"}}, "required": ["name"]},
        },
    });
    let parameters = json!({"type": "object", "properties": properties, "required": ["kind", "parts"]});
    assert_eq!(post.body["tools"][0]["function"]["parameters"], parameters);
    assert_eq!((post.connection.as_str(), &post.body["tool_choice"]), ("Big", &json!("required")));
    assert_eq!(post.body["temperature"], 0.5);

    let gives = |kind| calls("give_output", json!({"kind": kind, "parts": [{"name": "brim"}]}));
    assert!(failed(ask(&conversation, &[gives("boot")])).reason.contains("not among"));
    assert_eq!(after(conversation, gives("hat")).turns[0].replies().collect::<Vec<_>>(), ["hat"]);
}
