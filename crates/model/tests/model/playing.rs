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
