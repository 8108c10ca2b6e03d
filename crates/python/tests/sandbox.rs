//! The contract of `main`, and the limits.

use serde_json::{Value, json};

fn run(code: &str, inputs: Value) -> Value {
    serde_json::from_str(&tableread_python::run(&json!({ "code": code, "inputs": inputs }).to_string()))
        .unwrap()
}

fn main_with(body: &str) -> Value {
    run(&format!("def main():\n    {}", body.replace('\n', "\n    ")), json!({}))
}

#[track_caller]
fn assert_fails(reply: &Value, line: usize, words: &str) {
    assert!(reply["error"].as_str().is_some_and(|error| error.contains(words)), "{reply}");
    assert_eq!(reply["ran"]["line"], line, "{reply}");
}

#[test]
fn main_gets_the_inputs_that_it_names() {
    let inputs = json!({ "weight": 2.5, "unasked": 1, "from": "Oslo" });
    let code =
        "def main(weight, absent, rate=4, *, late):\n    return {'all': [weight * rate, absent, late]}";
    assert_eq!(run(code, inputs.clone())["outputs"], json!({ "all": [10, null, null] }));
    assert_eq!(run("def main(**inputs):\n    return inputs", inputs.clone())["outputs"], inputs);
}

#[test]
fn values_come_back_as_they_went_in() {
    let value = json!({ "z": [true, null, -3, 0.1, "å😀\n"], "a": { "b": {} }, "big": i64::MAX });
    let back = run("def main(value):\n    return value", json!({ "value": value }));
    assert_eq!(back["outputs"].to_string(), value.to_string());
}

#[test]
fn the_standard_library_is_at_hand() {
    let code = r#"
import datetime, json, math, random, re
from collections import Counter

def main():
    random.seed(1)
    due = datetime.date(2024, 2, 28) + datetime.timedelta(days=2)
    return {
        "due": due.isoformat(),
        "parts": tuple(re.findall(r"\d+", json.dumps([math.ceil(1.2), 30]))),
        "letters": Counter("aab"),
        "draw": random.random(),
    }"#;
    let expected = json!({ "due": "2024-03-01", "parts": ["2", "30"], "letters": { "a": 2, "b": 1 }, "draw": 0.13436424411240122 });
    assert_eq!(run(code, json!({}))["outputs"], expected);
}

#[test]
fn an_error_names_the_innermost_line() {
    let code = "def half(n):\n    return n / 0\n\ndef main():\n    return {'a': half(1)}";
    assert_fails(&run(code, json!({})), 2, "ZeroDivisionError");
    assert_fails(&main_with("a = 1\nreturn {'a': lookup(a)}"), 3, "NameError: name 'lookup'");
    assert_fails(&main_with("a = 1\nreturn (a,"), 3, "SyntaxError");
    assert_fails(&run("def mian():\n    return {}", json!({})), 1, "no `def main");
    assert_fails(&run("", json!({})), 1, "no `def main");
}

#[test]
fn a_result_that_json_cannot_hold_is_refused() {
    for (body, words) in [
        ("pass", "returned nothing"),
        ("return [1]", "not a value of type `list`"),
        ("return {'a': {1}}", "type `set`"),
        ("return {'a': range(3)}", "have a range"),
        ("return {1: 2}", "key of type `int`"),
        ("return {'a': float('nan')}", "`nan`"),
        ("return {'a': 2 ** 64}", "64 bits"),
        ("a = []\na.append(a)\nreturn {'a': a}", "contain themselves"),
        ("a = []\nfor _ in range(100): a = [a]\nreturn {'a': a}", "limit of 100"),
        ("a = [1]\nfor _ in range(60): a = [a, a]\nreturn {'a': a}", "limit of 1 MB"),
    ] {
        assert_fails(&main_with(body), 1, words);
    }
}

#[test]
fn outputs_have_the_limit_of_any_value() {
    let text = |length| main_with(&format!("return {{'a': 'x' * {length}}}"));
    assert!(text(tableread_runtime::VALUE_LIMIT - 10)["outputs"]["a"].is_string());
    assert_fails(&text(tableread_runtime::VALUE_LIMIT), 1, "limit of 1 MB");
}

#[test]
fn the_world_is_out_of_reach() {
    for (body, words) in [
        ("pass\nopen('notes.txt')", "no files"),
        ("import pathlib\npathlib.Path('notes.txt').write_text('a')", "no files"),
        ("import os\nos.getenv('HOME')", "no environment"),
        ("pass\nimport urllib.request", "no network"),
        ("import time\ntime.time()", "no clock"),
        ("import time\ntime.sleep(1)", "no clock"),
        ("import datetime\ndatetime.datetime.now()", "no clock"),
        ("import random\nrandom.random()", "no randomness"),
        ("import os\nos.urandom(4)", "no randomness"),
    ] {
        assert_fails(&main_with(body), 3, words);
    }
}

#[test]
fn an_endless_loop_stops_at_the_same_step_each_time() {
    let body = "n = 0\nwhile True:\n    n += 1\n    if n % 50_000 == 0: print(n)";
    let first = main_with(body);
    assert!(first["error"].as_str().unwrap().contains("10 million steps"), "{first}");
    assert!((3..=5).contains(&first["ran"]["line"].as_u64().unwrap()), "{first}");
    assert!(first["ran"]["printed"].as_str().unwrap().starts_with("50000\n100000\n"));
    assert_eq!(main_with(body), first);
}

#[test]
fn code_cannot_catch_its_way_past_the_limit() {
    assert_fails(&main_with("try:\n    while True: pass\nexcept:\n    return {}"), 1, "10 million steps");
}

#[test]
fn a_loop_inside_a_built_in_function_is_stopped_too() {
    assert_fails(&main_with("return {'a': sum(range(10 ** 15))}"), 1, "5 seconds");
}

#[test]
fn memory_and_recursion_are_limited() {
    assert_fails(&main_with("a = []\nwhile True: a.append('x' * 100_000)"), 3, "64 MB");
    assert_fails(&main_with("return {'a': 'x' * 10 ** 9}"), 2, "64 MB");
    assert_fails(&main_with("return main()"), 2, "200 levels");
    assert_eq!(main_with("return {'a': len('x' * 10_000_000)}")["outputs"]["a"], 10_000_000);
}

#[test]
fn printing_is_kept_up_to_a_limit() {
    assert_eq!(main_with("print('a', 1)\nraise ValueError('no')")["ran"]["printed"], "a 1\n");
    let long = main_with("print('å' * 100_000)\nreturn {}");
    assert_eq!(long["ran"]["printed"], "å".repeat(5000) + "… (cut at 10 kB)");
}
