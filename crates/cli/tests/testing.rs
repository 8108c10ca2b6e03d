//! `tableread test` and `tableread spec`, as a user runs them.

mod common;

use common::Folder;
use serde_json::json;

const LIBRARY: &str = include_str!("../../../tests/fixtures/specs/library.agent");
const SPEC: &str = include_str!("../../../tests/fixtures/specs/every-field.yaml");

fn library() -> Folder {
    Folder::with(&[("a.agent", LIBRARY.as_bytes()), ("spec.yaml", SPEC.as_bytes())])
}

/// For each JUnit case, its name and what became of it.
fn results(junit: &str) -> Vec<[String; 2]> {
    let document = roxmltree::Document::parse(junit).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let result = |case: roxmltree::Node| {
        let status = case.first_element_child().map_or("pass", |child| child.tag_name().name());
        [case.attribute("name").unwrap(), status].map(String::from)
    };
    cases.map(result).collect()
}

#[test]
fn each_case_passes_fails_or_is_not_checked() {
    let run = library().run("test a.agent spec.yaml", "");
    assert_eq!(run.status, 1);
    for part in [
        "pass spec.yaml #1",
        "not checked spec.yaml #2 “Tell me a story”\n     not checked: Outcome: Declines politely\n",
        "FAIL spec.yaml #3",
        "expected loans, got hours",
        "1 passed, 1 failed, 1 not checked; 7 expectations",
    ] {
        assert!(run.out.contains(part), "{part}: {}", run.out);
    }
}

#[test]
fn junit_skips_what_is_not_checked() {
    let run = library().run("test a.agent spec.yaml --format junit", "");
    let statuses: Vec<_> = results(&run.out).into_iter().map(|[_, status]| status).collect();
    assert_eq!(statuses, ["pass", "skipped", "skipped", "skipped", "skipped", "skipped", "failure"]);
    assert_eq!(run.status, 1);
}

#[test]
fn junit_shows_the_errors_of_the_script_and_any_title() {
    let folder = library();
    folder.write("a.agent", LIBRARY.replace("@variables.is_member", "@variables.absent"));
    folder.write(
        "odd.json",
        json!({"about": "<a> & \"b\" ]]>\u{1}", "turns": [{"user": "When are you open?"}]}).to_string(),
    );
    let run = folder.run("test a.agent odd.json --format junit", "");
    assert_eq!(results(&run.out), [["The script has no errors", "error"], ["#1 <a> & \"b\" ]]>", "pass"]]);
    assert!(run.status == 1 && run.out.contains("absent"), "{}", run.out);
}

#[test]
fn tests_give_the_same_results_in_every_form() {
    let folder = library();
    let convert = |format: &str| folder.run(&format!("spec a.agent spec.yaml --format {format}"), "");
    let scenarios: serde_json::Value = serde_json::from_str(&convert("json").out).unwrap();
    folder.write(
        "project.json",
        json!({"tableread": 1, "project": {"script": LIBRARY, "scenarios": scenarios}}).to_string(),
    );
    ["json", "xml", "yaml"]
        .iter()
        .for_each(|format| folder.write(&format!("b.{format}"), convert(format).out));
    assert!(convert("xml").err.contains("`ticket`"));
    let junit = |files: &str| results(&folder.run(&format!("test {files} --format junit"), "").out);
    for files in
        ["a.agent b.json", "a.agent b.xml", "project.json b.yaml", "a.agent project.json", "project.json"]
    {
        assert_eq!(junit(files), junit("a.agent spec.yaml"), "{files}");
    }
}

#[test]
fn no_tests_or_unreadable_ones_exit_with_2() {
    let folder = library();
    folder.write("none.json", "[]");
    folder.write("bad.xml", "<a>\n</b>");
    for (files, cause) in [
        ("a.agent", "a.agent: the file has no tests"),
        ("a.agent none.json", "none.json: the file has no tests"),
        ("a.agent spec.yaml bad.xml", "bad.xml: line 2"),
    ] {
        let run = folder.run(&format!("test {files}"), "");
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(cause), "{files}: {}", run.err);
    }
}
