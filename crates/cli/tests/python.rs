//! Python blocks and mocks, as the command runs them.

mod common;

use common::Folder;
use serde_json::{Value, json};

const PARCEL: &str = include_str!("../../python/tests/parcel.agent");
const TILL: &str = include_str!("../../python/tests/till.agent");

fn parcel() -> Folder {
    Folder::with(&[("a.agent", PARCEL.as_bytes())])
}

#[test]
fn a_chat_runs_a_block_and_goes_on_after_an_endless_loop() {
    let run = parcel().run("run a.agent --say heavy --say 0 --say 4", "");
    assert_eq!(run.status, 1);
    assert!(run.out.contains("error: a.agent:19: The action `quote` failed: ValueError"), "{}", run.out);
    assert!(
        run.out.contains("10 million steps") && run.out.contains("print: kilos: 4\nagent: That is 12 euros."),
        "{}",
        run.out
    );
}

#[test]
fn a_recorded_chat_tests_the_code() {
    let folder = parcel();
    folder.write("a.json", folder.run("run a.agent --say 4 --format json", "").out);
    assert_eq!(folder.run("test a.agent a.json", "").status, 0);
    folder.write("a.agent", PARCEL.replace("RATE = 3", "RATE = 4"));
    let run = folder.run("test a.agent a.json", "");
    assert!(run.status == 1 && run.out.contains("That is 16 euros."), "{}", run.out);
}

#[test]
fn a_mock_that_crashes_the_interpreter_fails_only_its_own_test() {
    let folder = Folder::with(&[("a.agent", TILL.as_bytes())]);
    for (name, body) in
        [("a.json", "''.join(['x' * 10 ** 7] * 100)"), ("b.json", "return {'grown': amount + 1}")]
    {
        let mock = json!({ "python": format!("def main(amount):\n    {body}") });
        let turn = json!({ "user": "Hello", "expect": { "variables": { "total": 2 } } });
        folder.write(name, json!({ "actions": { "Grow": [mock] }, "turns": [turn] }).to_string());
    }
    let run = folder.run("test a.agent a.json b.json", "");
    assert!(
        run.out.contains("crashed the interpreter") && run.out.ends_with("1 passed, 1 failed\n"),
        "{}",
        run.out
    );
}

#[test]
fn a_counterexample_through_a_block_replays() {
    let folder = parcel();
    let found = folder.run("explore a.agent --never @echo.tell", "");
    assert_eq!(found.status, 1, "{}", found.err);
    assert!(serde_json::from_str::<Value>(&found.out).unwrap()["actions"]["quote"][0]["outputs"].is_object());
    folder.write("way.json", found.out);
    assert_eq!(folder.run("test a.agent way.json", "").status, 0);
}

#[test]
fn a_report_keeps_the_code_and_the_input_that_fails() {
    let folder = parcel();
    folder.write("a.json", json!({ "turns": [{ "user": "4" }, { "user": "heavy" }] }).to_string());
    let report = folder.run("report a.agent --conversation a.json --fault 1", "").out;
    assert!(
        ["ValueError", "heavy", "RATE = 3", "kilos * RATE"].iter().all(|part| report.contains(part)),
        "{report}"
    );
    assert!(!report.contains("12 euros"), "{report}");
}
