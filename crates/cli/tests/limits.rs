//! The limits of a turn, met and passed by one.

mod common;

use common::Folder;
use serde_json::{Value, json};

const HEAD: &str = "config:\n  developer_name: \"A\"\nvariables:\n  text: mutable string = \"\"\n\
                    start_agent a:\n  description: \"A\"\n";

/// `case` gives the rest of a script, and one turn, of some size.
#[track_caller]
fn assert_limit(limit: usize, name: &str, case: impl Fn(usize) -> (String, Value)) {
    for (size, status) in [(limit, 0), (limit + 1, 1)] {
        let (rest, mut turn) = case(size);
        turn["expect"] = json!({"outcome": "replied"});
        let folder = Folder::with(&[("a.agent", format!("{HEAD}{rest}").as_bytes())]);
        folder.write("a.json", json!({"turns": [turn]}).to_string());
        let run = folder.run("test a.agent a.json", "");
        assert_eq!((run.status, run.out.contains(name)), (status, size > limit), "{}{}", run.out, run.err);
    }
}

#[test]
fn subagent_entries() {
    let onward = |n| {
        format!(
            "  before_reasoning:\n    transition to @subagent.s{n}\nsubagent s{n}:\n  description: \"S\"\n"
        )
    };
    assert_limit(20, "20 times", |entries| ((1..entries).map(onward).collect(), json!({"user": "Hi"})));
}

#[test]
fn model_calls() {
    assert_limit(20, "20 times", |calls| {
        let mut model = vec![json!({"call": "note", "args": {"text": "a"}}); calls - 1];
        model.push(json!({"say": "Done"}));
        let tool = "  reasoning:\n    actions:\n      note: @utils.setVariables\n        with text = ...\n";
        (tool.into(), json!({"user": "Hi", "model": model}))
    });
}

#[test]
fn one_value() {
    assert_limit(1_000_000, "1 MB", |bytes| {
        let logic = "  before_reasoning:\n    set @variables.text = @variables.text + \"a\"\n";
        (logic.into(), json!({"user": "Hi", "set": {"text": "a".repeat(bytes - 1)}}))
    });
}
