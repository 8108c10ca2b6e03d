//! An edit does at run time what was asked, and the user's text stays text.

use super::{about, edited, example, played, proposal};
use serde_json::{Value, json};
use tableread_assistant::{Context, ask, check_draft};
use tableread_runtime::Outcome;
use tableread_verify::Conversation;

/// All that the model was told in the last turn.
fn prompts(conversation: &Conversation) -> String {
    let turn = conversation.turns.last().unwrap();
    turn.requests().map(|(request, _)| format!("{}\n{}\n", request.system, request.reasoning)).collect()
}

fn visited(conversation: &Conversation) -> Vec<String> {
    conversation.turns.last().unwrap().subagents(conversation.program())
}

fn outcomes(conversation: &Conversation) -> Vec<Outcome> {
    conversation.turns.iter().map(|turn| turn.outcome.unwrap()).collect()
}

/// A turn in which the model makes these calls, for as long as it is asked, and then replies.
fn calling(tools: &[&str]) -> Value {
    let calls = tools.iter().map(|tool| json!({ "call": tool }));
    json!({ "user": "Hello", "model": calls.chain([json!({ "say": "Done" })]).collect::<Vec<_>>() })
}

#[test]
fn a_rule_reaches_the_model_only_while_it_holds() {
    let script = edited(&example("water-bill"), "offer a payment plan when they owe more than 100");
    let told = |due: f64| {
        prompts(&played(&script, json!({ "context": { "amount_due": due }, "turns": [calling(&[])] })))
    };
    assert!(told(100.5).contains("Offer a payment plan.") && !told(100.0).contains("payment plan"));
}

#[test]
fn a_rule_on_an_output_keeps_it_and_does_not_trip_over_none() {
    let script = edited(&example("first"), "if the temperature is below 5, suggest a coat");
    let told = |tools: &[&str], temperature: u8| {
        let actions = json!({ "Get_Forecast": [{ "outputs": { "temperature": temperature } }] });
        let conversation = played(&script, json!({ "actions": actions, "turns": [calling(tools)] }));
        assert_eq!(outcomes(&conversation), [Outcome::Replied]);
        prompts(&conversation).contains("Suggest a coat.")
    };
    assert_eq!([told(&[], 2), told(&["forecast"], 2), told(&["forecast"], 9)], [false, true, false]);
}

#[test]
fn a_rule_that_speaks_and_leaves_speaks_first() {
    let script = edited(&example("water-bill"), "if the amount due is over 500, apologise and escalate");
    let conversation = played(&script, json!({ "context": { "amount_due": 900 }, "turns": [calling(&[])] }));
    assert!(prompts(&conversation).contains("Apologise."));
    assert_eq!(outcomes(&conversation), [Outcome::Escalated]);
}

#[test]
fn a_new_subagent_and_a_new_action_are_used() {
    let script = edited(&example("hotel-guest"), "add a subagent for parking");
    let script = edited(&script, "in parking, add an action that reserves a parking space");
    let conversation = played(&script, json!({ "turns": [{ "user": "Please reserve a parking space" }] }));
    assert_eq!(visited(&conversation), ["lobby", "parking"]);
    assert_eq!(conversation.turns[0].actions(conversation.program()), ["Reserve_Parking_Space"]);
}

#[test]
fn a_new_gate_opens_for_the_verified_and_for_nobody_else() {
    let script = edited(&example("bike-hire"), "require verification before unlocking a bike");
    let ran = |is_verified: bool| {
        let actions = json!({ "Verify_Identity": [{ "outputs": { "is_verified": is_verified } }] });
        let conversation = played(
            &script,
            json!({ "actions": actions, "turns": [calling(&["verify_identity", "unlock"])] }),
        );
        conversation.turns[0].actions(conversation.program())
    };
    assert_eq!(ran(true), ["Verify_Identity", "Unlock_Bike"]);
    assert_eq!(ran(false), ["Verify_Identity"]);
}

#[test]
fn a_gated_subagent_is_reached_by_way_of_verification() {
    let script = edited(&example("help-desk"), "require verification before the passwords subagent");
    let actions = json!({ "Verify_Identity": [{ "outputs": { "is_verified": true } }] });
    let turn = calling(&["go_to_verification", "verify_identity", "go_to_passwords"]);
    assert_eq!(
        visited(&played(&script, json!({ "actions": actions, "turns": [turn] }))),
        ["triage", "verification", "triage", "passwords"]
    );
    assert_eq!(visited(&played(&script, json!({ "turns": [calling(&["go_to_passwords"])] }))), ["triage"]);
}

#[test]
fn the_third_failure_escalates_and_the_second_does_not() {
    let script = edited(&example("orders"), "escalate after three failed verifications");
    let actions = json!({ "Verify_Customer": [{ "outputs": { "is_verified": false } }] });
    let conversation = played(
        &script,
        json!({ "actions": actions, "turns": vec![calling(&["go_to_identity", "verify"]); 3] }),
    );
    assert_eq!(outcomes(&conversation), [Outcome::Replied, Outcome::Replied, Outcome::Escalated]);
}

#[test]
fn a_success_ends_a_row_of_failures() {
    let script = edited(&example("help-desk"), "escalate if the reset link fails twice in a row");
    let results = [false, true, false, false].map(|sent| json!({ "outputs": { "sent": sent } }));
    let turns = vec![calling(&["go_to_passwords", "send_link"]); 4];
    let conversation = played(&script, json!({ "actions": { "Send_Reset_Link": results }, "turns": turns }));
    assert_eq!(
        outcomes(&conversation),
        [Outcome::Replied, Outcome::Replied, Outcome::Replied, Outcome::Escalated]
    );
}

#[test]
fn errors_are_counted_when_the_model_reports_them() {
    let script = edited(&example("bike-hire"), "escalate after two failed unlocks");
    let actions = json!({ "Unlock_Bike": [{ "error": "The lock did not answer." }] });
    let conversation = played(
        &script,
        json!({ "actions": actions, "turns": vec![calling(&["unlock", "count_failure"]); 2] }),
    );
    assert_eq!(outcomes(&conversation), [Outcome::Replied, Outcome::Escalated]);
}

#[test]
fn a_limit_moves_together_with_its_guard() {
    let script = edited(&example("account-recovery"), "escalate after five failures");
    let actions = json!({ "Redeem_Code": [{ "outputs": { "code_accepted": false } }] });
    let conversation = played(&script, json!({ "actions": actions, "turns": vec![calling(&["redeem"]); 5] }));
    assert_eq!(outcomes(&conversation).iter().position(|outcome| *outcome == Outcome::Escalated), Some(4));
}

#[test]
fn a_step_after_an_action_is_not_dropped() {
    let script = edited(&example("orders"), "after a refund is issued, go to tracking");
    let conversation = played(
        &script,
        json!({ "context": { "verified": true }, "turns": [calling(&["go_to_refunds", "refund"])] }),
    );
    assert_eq!(visited(&conversation), ["router", "refunds", "tracking"]);
}

#[test]
fn the_mock_takes_a_new_route() {
    let script = edited(&example("water-bill"), "let customers ask for a human");
    let conversation = played(&script, json!({ "turns": [{ "user": "Can I talk to a person?" }] }));
    assert_eq!(outcomes(&conversation), [Outcome::Escalated]);
}

#[test]
fn dictated_text_arrives_as_it_was_typed() {
    for text in [
        "Say \"hi\" \\ # not a comment",
        "Use {!1 + 1} and {! and {!@variables.nope}",
        "One\nif True:\n\tescalate\n| two 😀",
    ] {
        for script in [example("first"), example("first").replace('\n', "\r\n")] {
            let welcomed = played(
                &edited(&script, &format!("set the welcome message to: {text}")),
                json!({ "turns": [] }),
            );
            assert_eq!(welcomed.welcome.as_deref(), Some(text));
            for lead in ["add an instruction to guide:", "add an instruction:"] {
                let told = prompts(&played(
                    &edited(&script, &format!("{lead} {text}")),
                    json!({ "turns": [calling(&[])] }),
                ));
                assert!(text.lines().all(|line| told.contains(line.trim())), "{text}\n{told}");
            }
        }
    }
}

#[test]
fn a_reference_that_the_user_types_is_filled_in() {
    let script = edited(&example("first"), "add an instruction to guide: Wave at {!@variables.name}.");
    assert!(
        prompts(&played(&script, json!({ "context": { "name": "Ann" }, "turns": [calling(&[])] })))
            .contains("Wave at Ann.")
    );
}

#[test]
fn each_choice_of_a_question_leads_to_an_edit() {
    for (name, request) in [
        ("boiler-repair", "require verification before the job"),
        ("hotel-guest", "add an action called Foo"),
        ("boiler-repair", "escalate after three failures of the job"),
        ("table-booking", "offer free shipping when the total is over 100"),
    ] {
        let context = about(&example(name));
        let reply = ask(&context, request);
        assert!(proposal(&reply).is_none() && reply.choices.len() > 1, "{request}: {reply:?}");
        for choice in &reply.choices {
            assert!(proposal(&ask(&context, choice)).is_some(), "{choice}");
        }
    }
}

#[test]
fn the_selection_says_where() {
    let script = example("hotel-guest");
    let context = Context { offset: script.find("Recommends where").map(|at| at as u32), ..about(&script) };
    assert_eq!(
        proposal(&ask(&context, "add an action called Foo")).unwrap().title,
        "Add the action `Foo` to `concierge`"
    );
}

#[test]
fn a_draft_becomes_the_least_edits_unless_it_adds_an_error() {
    let script = example("orders").replace('\n', "\r\n");
    let draft = example("orders").replace("Be brief", "Be quick").replace("and a postcode", "and a town");
    let change = check_draft(&script, &draft).unwrap();
    assert_eq!(change.edits.iter().map(|edit| edit.text.as_str()).collect::<Vec<_>>(), ["quick", "town"]);
    assert_eq!(change.applied(&script), draft.replace('\n', "\r\n"));
    // An error that was there already is no reason to refuse, and mending it excuses no other.
    let broken = script.replace("@subagent.refunds", "@subagent.nowhere");
    assert!(check_draft(&broken, &broken.replace("Be brief", "Be quick")).is_ok());
    let errors = check_draft(&broken, &script.replace("@subagent.tracking", "@subagent.lost")).unwrap_err();
    assert!(
        matches!(&errors[..], [error] if error.starts_with("Line 47") && error.contains("lost")),
        "{errors:?}"
    );
}

#[test]
fn a_request_that_is_followed_only_in_part_says_what_it_was_taken_for() {
    let reply = ask(&about(&example("hotel-guest")), "The concierge should be able to book a taxi");
    let note = "took that as “in @subagent.concierge, add an action to book a taxi”";
    assert!(proposal(&reply).is_some() && reply.items[0].text.contains(note), "{reply:?}");
}
