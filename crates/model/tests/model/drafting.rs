use crate::{calls, posted, run, says};
use serde_json::json;
use tableread_assistant::{Context, Reply};
use tableread_language::Analysis;
use tableread_model::{Outcome, Stop, draft};

const SHOP: &str = include_str!("shop.agent");

fn ask(script: &str, outcomes: &[Outcome]) -> Result<Reply, Stop> {
    let offset = script.find("Sell it.").map(|at| at as u32);
    let context = Context { script: script.into(), offset, ..Context::default() };
    run(outcomes, |line| draft(line, &context, &[("Hello".into(), "Which part?".into())], "Change it"))
}

fn edits(find: &str, replace: &str) -> Outcome {
    calls("edit_script", json!({"title": "A change", "edits": [{"find": find, "replace": replace}]}))
}

fn last_message(script: &str, outcomes: &[Outcome]) -> String {
    let body = posted(ask(script, outcomes)).body;
    body["messages"].as_array().unwrap().last().unwrap()["content"].as_str().unwrap().into()
}

fn result(script: &str, outcomes: &[Outcome]) -> String {
    ask(script, outcomes).unwrap().items[0].proposal.as_ref().unwrap().applied(script)
}

#[test]
fn the_example_that_the_model_learns_from_is_right_and_can_start_a_script() {
    let body = posted(ask("", &[])).body;
    let example = body["messages"][0]["content"].as_str().unwrap().split("```\n").nth(1).unwrap();
    let analysis = Analysis::new(example);
    assert_eq!(analysis.diagnostics.iter().map(|one| &one.message).collect::<Vec<_>>(), [""; 0]);
    assert_eq!(result("", &[edits("", example)]), example);
}

#[test]
fn the_model_is_told_of_the_script_its_problems_the_selection_and_what_went_before() {
    let script = SHOP.replace("@subagent.till", "@subagent.nowhere");
    let question = last_message(&script, &[]);
    for part in [script.trim(), "Problem on line 18: ", "line 38: | Sell it.", "Request: Change it"] {
        assert!(question.contains(part), "{part}");
    }
    assert_eq!(posted(ask(SHOP, &[])).body["messages"][2]["content"], "Which part?");
}

#[test]
fn a_draft_keeps_the_line_ends_of_the_file() {
    let (old, new) = ("->\n            | Sell it.", "->\n            | Greet.\n            | Sell it.");
    let windows = |text: &str| text.replace('\n', "\r\n");
    assert_eq!(result(&windows(SHOP), &[edits(old, new)]), windows(&SHOP.replace(old, new)));
}

#[test]
fn each_fault_of_a_draft_goes_back_to_the_model() {
    for (outcome, fault) in [
        (edits("Buy it.", "x"), "does not have the text `Buy it.`"),
        (edits("reasoning:", "x"), "stands 2 times"),
        (edits("Sell it.", "Sell it."), "change nothing"),
        (edits("when @variables.is_member", "when @variables.x"), "In `available when @variables.x`: "),
        (calls("edit_script", json!({"edits": 1})), "malformed"),
        (calls("delete", json!({})), "no tool called `delete`"),
    ] {
        assert!(last_message(SHOP, std::slice::from_ref(&outcome)).contains(fault), "{fault}");
        assert_eq!(result(SHOP, &[outcome, edits("Sell it.", "Sell.")]), SHOP.replace("Sell it.", "Sell."));
    }
}

#[test]
fn a_model_that_gives_up_or_keeps_failing_offers_nothing() {
    let wrong = || edits("Buy it.", "x");
    for outcomes in [vec![wrong(), wrong(), wrong()], vec![wrong(), says("I have changed it!")]] {
        let reply = ask(SHOP, &outcomes).unwrap();
        assert!(reply.text.contains("nothing to accept") && reply.items[0].text.contains("Buy it."));
        assert!(reply.items.iter().all(|item| item.proposal.is_none()));
    }
}

#[test]
fn the_model_can_answer_in_words_or_pass_a_request_on() {
    assert_eq!(ask(SHOP, &[says("It sells.")]).unwrap().text, "It sells.");
    let review =
        tableread_assistant::ask(&Context { script: SHOP.into(), ..Context::default() }, "Review my agent");
    assert_eq!(ask(SHOP, &[calls("analyse", json!({"request": "Review my agent"}))]).unwrap(), review);
}
