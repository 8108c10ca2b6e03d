//! Conversations with Python, whose interpreter may answer late, as the page's does.

use serde_json::{Value, json};
use std::cell::Cell;
use tableread_language::Analysis;
use tableread_project::{Document, Project};
use tableread_runtime::{Decision, Event};
use tableread_verify::{Conversation, Scenario, Setup, tell, use_python, verify};

const PARCEL: &str = include_str!("parcel.agent");
const TILL: &str = include_str!("till.agent");

const DOUBLE: &str = "def main(amount):\n    print('got', amount)\n    return {'grown': amount * 2}";

thread_local! {
    static IS_LOADED: Cell<bool> = const { Cell::new(true) };
}

fn staged(script: &str, mocks: Value) -> Conversation {
    use_python(|job| IS_LOADED.get().then(|| tableread_python::run(job)));
    let setup = serde_json::from_value(json!({ "mocks": mocks })).unwrap();
    Conversation::replayed(Analysis::new(script).program, &Scenario::default(), setup)
}

fn chat(answers: Value, messages: usize) -> Conversation {
    let mut chat = staged(TILL, json!({ "Grow": answers }));
    (0..messages).for_each(|number| drop(chat.say(&format!("Message {number}"))));
    chat
}

fn totals(chat: &Conversation) -> Value {
    chat.turns.iter().map(|turn| Value::clone(&turn.variables[0])).collect()
}

fn through_link(chat: &Conversation) -> Conversation {
    let link = Project::of_conversation(chat.program().source.as_str(), chat).to_link().unwrap();
    let Ok(Document::Project(project)) = Document::from_link(&link) else { panic!("the link does not open") };
    Conversation::replayed(chat.program().clone(), &project.conversation, project.setup)
}

#[test]
fn python_can_be_a_rule_or_part_of_a_sequence() {
    let rule =
        json!({ "when": { "amount": 10 }, "python": "def main(amount):\n    return {'grown': amount + 1}" });
    let chat = chat(json!([rule, { "outputs": { "grown": 5 } }, { "python": DOUBLE }]), 4);
    assert_eq!(totals(&chat), json!([5, 10, 11, 22]));
}

#[test]
fn printing_shows_in_the_trace() {
    let chat = chat(json!([{ "python": DOUBLE }]), 1);
    let notice = chat.turns[0].steps.iter().find(|step| matches!(step.event, Event::Notice(_))).unwrap();
    let told = tell(chat.program(), notice);
    assert_eq!((told.title.as_str(), told.detail.as_str()), ("Python printed", "got 1\n"));
}

#[test]
fn a_mock_that_fails_names_its_line() {
    let chat = chat(json!([{ "python": "def main():\n    raise ValueError('no stock')" }]), 1);
    let (_, message) = chat.turns[0].error().unwrap();
    assert_eq!(message, "The action `Grow` failed: ValueError: no stock (line 2 of the mock)");
}

#[test]
fn a_link_replays_without_python() {
    let chat = chat(json!([{ "python": DOUBLE }]), 3);
    IS_LOADED.set(false);
    assert_eq!(through_link(&chat).turns, chat.turns);
}

#[test]
fn the_deepest_outputs_fit_in_a_link() {
    let code = "def main():\n    a = 0\n    for _ in range(99): a = [a]\n    return {'grown': a}";
    let chat = chat(json!([{ "python": code }]), 2);
    assert!(totals(&chat)[1].is_array());
    assert_eq!(through_link(&chat).turns, chat.turns);
    let tested = Project { scenarios: vec![chat.as_test()], ..Project::default() };
    assert_eq!(Project::from_json(&tested.to_json()), Ok(tested));
}

#[test]
fn a_kept_test_runs_the_code_again() {
    let chat = chat(json!([{ "python": DOUBLE }]), 2);
    let test = chat.as_test();
    assert_eq!(test.actions, chat.setup().mocks);
    assert_eq!(verify(chat.program().clone(), &test).mismatches, []);
    IS_LOADED.set(false);
    assert!(verify(chat.program().clone(), &test).mismatches[0].subject.contains("needs Python"));
}

#[test]
fn messages_wait_for_python_and_none_is_lost() {
    let mut chat = chat(json!([{ "python": DOUBLE }]), 1);
    IS_LOADED.set(false);
    chat.say("Second");
    chat.set("total".into(), 50.into());
    chat.say("Third");
    assert_eq!((chat.turns.len(), chat.message_count()), (1, 3));
    let ways = [through_link(&chat), chat.rerun(chat.program().clone()), chat.resumed()];
    IS_LOADED.set(true);
    for waiting in ways {
        assert!(waiting.pending.is_some());
        assert_eq!(totals(&waiting.resumed()), json!([2, 4, 100]));
    }
}

#[test]
fn a_person_is_still_the_model_once_python_has_run() {
    IS_LOADED.set(false);
    let mut chat = chat(json!([{ "python": DOUBLE }]), 0).with_manual(true);
    chat.say("Hello");
    assert!(chat.waiting().is_none());
    IS_LOADED.set(true);
    let chat = chat.resumed();
    assert!(chat.waiting().is_some());
    let decided = chat.overridden(0, 0, Decision::Say { say: "Two".into() });
    assert!(decided.turns[0].replies().eq(["Two"]));
}

#[test]
fn an_answer_is_of_one_kind() {
    let both = json!({ "mocks": { "Grow": [{ "python": DOUBLE, "outputs": {} }] } });
    let refusal = serde_json::from_value::<Setup>(both).unwrap_err().to_string();
    assert_eq!(refusal, "an action's result has one of `outputs`, `error` and `python`");
}

fn parcel(mocks: Value, message: &str) -> Conversation {
    let mut chat = staged(PARCEL, mocks);
    chat.say(message);
    chat
}

#[test]
fn a_block_runs_its_code_unless_a_mock_takes_the_call() {
    let mocks = json!({ "quote": [{ "when": { "text": "9" }, "outputs": { "price": "Free." } }] });
    assert!(parcel(mocks.clone(), "4").turns[0].replies().eq(["That is 12 euros."]));
    assert!(parcel(mocks, "9").turns[0].replies().eq(["Free."]));
}

#[test]
fn a_block_that_fails_points_at_its_line_even_from_a_link() {
    let chat = parcel(json!({}), "heavy");
    IS_LOADED.set(false);
    for chat in [&through_link(&chat), &chat] {
        let [.., failure, stop] = chat.turns[0].steps.as_slice() else { panic!("too few steps") };
        assert_eq!(tell(chat.program(), failure).title, "`quote` failed");
        assert_eq!([failure, stop].map(|step| chat.program().text(step.span)), ["kilos = int(text)"; 2]);
    }
}

#[test]
fn a_test_kept_from_a_link_runs_the_block() {
    let chat = through_link(&parcel(json!({}), "4"));
    assert!(chat.recording().actions.contains_key("quote") && chat.as_test().actions.is_empty());
}
