//! `tableread report`, as a user runs it.

use std::process::Command;
use tempfile::TempDir;

const ORDERS: &str = include_str!("../../../static/examples/orders.agent");
const FAILING: &str =
    r#"{"turns": [{"user": "I am jo@acme.io", "model": [{"say": "Hi"}], "expect": {"outcome": "ended"}}]}"#;
const STOPPING: &str = r#"{"turns": [{"user": "Hello", "model": [{"call": "go_to_refunds"}]}]}"#;

/// The exit status, standard output and standard error.
fn report(arguments: &str) -> (i32, String, String) {
    let folder = TempDir::new().unwrap();
    for (name, text) in [("a.agent", ORDERS), ("failing.json", FAILING), ("stopping.json", STOPPING)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_tableread"));
    let output = command.arg("report").args(arguments.split(' ')).current_dir(&folder).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

#[test]
fn one_fault_is_reported_and_its_private_data_pointed_out_or_replaced() {
    let (status, out, err) = report("a.agent --test failing.json --base https://example.com/");
    assert!(
        status == 0 && out.starts_with("## A test fails") && out.contains("(https://example.com/#"),
        "{out}"
    );
    assert!(out.contains("jo@acme.io") && err.contains("jo@acme.io"), "{err}");
    let (status, out, err) = report("a.agent --test failing.json --replace-private");
    assert!(status == 0 && out.contains("I am ") && !out.contains("acme") && err.is_empty(), "{out}{err}");
}

#[test]
fn several_faults_are_listed_and_chosen_by_number() {
    let both = "a.agent --test failing.json --conversation stopping.json";
    let (_, out, err) = report(both);
    assert!(
        out.starts_with("1. Turn 1 stops") && out.contains("\n2. Test ") && err.contains("--fault"),
        "{out}"
    );
    let (_, out, _) = report(&format!("{both} --fault 1"));
    assert!(out.starts_with("## A turn stops") && out.contains("go_to_refunds: @utils.transition"), "{out}");
    let (status, _, err) = report(&format!("{both} --fault 3"));
    assert!(status == 2 && err.contains("there is no fault 3"), "{err}");
}

#[test]
fn nothing_to_report() {
    let (status, out, err) = report("a.agent");
    assert!(status == 0 && out.is_empty() && err.contains("no diagnostic"), "{out}{err}");
    let (status, _, err) = report("failing.json");
    assert!(status == 2 && err.contains("a script or a project file is needed"), "{err}");
}
