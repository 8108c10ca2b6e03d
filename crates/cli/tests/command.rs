//! The command, as a user runs it.

mod common;

use common::Folder;
use serde_json::{Value, json};

const ORDERS: &str = include_str!("../../../static/examples/orders.agent");
const COURSE: &str = include_str!("../../../tests/fixtures/links/v2-course.md");

fn orders() -> Folder {
    let broken = ORDERS.replace("to @subagent.tracking", "to @subagent.traking");
    Folder::with(&[("good.agent", ORDERS.as_bytes()), ("deep/bad.agent", broken.as_bytes())])
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn check_reports_where_and_exits_by_the_result() {
    let folder = orders();
    let clean = folder.run("check --format json good.agent", "");
    assert_eq!((clean.status, json(&clean.out)), (0, json!([])));
    let found = folder.run("check --format json .", "");
    let rows = json(&found.out);
    let error = rows.as_array().unwrap().iter().find(|row| row["severity"] == "error").unwrap();
    let line = ORDERS.lines().nth(error["line"].as_u64().unwrap() as usize - 1).unwrap();
    assert_eq!((found.status, &error["code"]), (1, &json!("undefined-reference")));
    assert_eq!(error["column"], line.rfind("@subagent").unwrap() + 1);
    assert!(error["file"].as_str().unwrap().ends_with("bad.agent"));
    assert!(folder.run("check deep", "").out.contains("Did you mean `@subagent.tracking`?"));
    assert_eq!(folder.run("check -", ORDERS).status, 0);
}

#[test]
fn unusable_input_exits_with_2_and_names_the_cause() {
    let utf16: Vec<u8> = ORDERS.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::with(&[
        ("good.agent", ORDERS.as_bytes()),
        ("wide.agent", &utf16),
        ("huge.agent", &vec![b'#'; 4_000_001]),
        ("odd.json", br#"{"turns": [{"user": "Hi", "expects": {}}]}"#),
    ]);
    for (arguments, cause) in [
        ("check absent.agent", "absent.agent"),
        ("check wide.agent", "UTF-16"),
        ("check huge.agent", "4 MB"),
        ("test good.agent odd.json", "unknown field `expects`"),
        ("check", "Usage"),
    ] {
        let run = folder.run(arguments, "");
        assert!(run.status == 2 && run.err.contains(cause), "{arguments}: {}", run.err);
    }
}

#[test]
fn a_run_is_a_scenario_that_passes_until_the_script_changes() {
    let folder = orders();
    let run = folder
        .run("run good.agent --format json", "Where is my order A-1042?\nana@example.com, postcode 94105\n");
    assert_eq!(json(&run.out)["turns"][1]["expect"]["actions"], json!(["Verify_Customer", "Find_Order"]));
    folder.write("chat.json", run.out);
    assert_eq!(folder.run("test good.agent chat.json", "").status, 0);
    folder.write("good.agent", ORDERS.replace("= @outputs.status", "= \"lost\""));
    let failed = folder.run("test good.agent chat.json", "");
    assert!(
        failed.status == 1 && failed.out.contains("turn 2") && failed.out.contains("lost"),
        "{}",
        failed.out
    );
    assert!(folder.run("run good.agent --say Hello", "").out.contains("you:   Hello\n       (router"));
}

#[test]
fn fix_and_fmt_print_unless_told_to_write() {
    let folder = orders();
    assert_eq!(folder.run("fix deep/bad.agent", "").out, ORDERS);
    assert_eq!(folder.run("check deep/bad.agent", "").status, 1);
    assert_eq!(folder.run("fix --write deep/bad.agent", "").out, "");
    assert_eq!(folder.run("check deep/bad.agent", "").status, 0);
    let formatted = folder.run("fmt -", "a :\n  b:( 1+2 )  # why\nc:|\n  Some   text\n").out;
    assert_eq!(formatted, "a:\n    b: (1 + 2)  # why\n\nc: |\n    Some   text\n");
    let refused = folder.run("fmt -", "a: (");
    assert_eq!((refused.status, refused.out.as_str()), (1, ""));
}

#[test]
fn compile_prints_json_or_nothing() {
    let folder = orders();
    assert_eq!(
        json(&folder.run("compile good.agent", "").out)["global_configuration"]["developer_name"],
        "Order_Desk"
    );
    let refused = folder.run("compile deep/bad.agent", "");
    assert!(refused.status == 1 && refused.out.is_empty() && refused.err.contains("traking"));
}

#[test]
fn a_link_opens_as_what_went_into_it() {
    let script = ORDERS.replace("orders@example.com", "bot@shop.io").replace('\n', "\r\n");
    let chat = br#"{"turns": [{"user": "Where is my order?"}]}"#;
    let folder =
        Folder::with(&[("a.agent", script.as_bytes()), ("chat.json", chat), ("a.md", COURSE.as_bytes())]);
    let link = folder.run("link a.agent --base https://example.com/play/", "");
    assert!(
        link.out.starts_with("https://example.com/play/#v2=") && link.err.contains("Agent user: bot@shop.io")
    );
    assert_eq!(folder.run(&format!("open {}", link.out.trim()), "").out, script);
    assert_eq!(folder.run("open -", &link.out.replace('#', "embed.html#theme=dark&")).out, script);
    let cut = folder.run("open -", &link.out[..200]);
    assert!(cut.status == 2 && cut.err.contains("cut short"));

    let link = folder.run("link a.agent --replace-private --conversation chat.json --test chat.json", "");
    let project = &json(&folder.run("open - --format json", &link.out).out)["project"];
    assert_eq!(
        (link.err.as_str(), &project["script"]),
        ("", &json!(script.replace("bot@shop.io", "agent1@example.com")))
    );
    assert_eq!(project["conversation"]["turns"][0]["model"][0]["call"], "go_to_identity");
    assert_eq!(project["scenarios"][0]["turns"][0]["user"], "Where is my order?");
    assert_eq!(folder.run("open -", &folder.run("link a.md", "").out).out, COURSE);
}

#[test]
fn course_exits_by_whether_the_lessons_work() {
    let folder = Folder::with(&[
        ("good.md", COURSE.as_bytes()),
        ("bad.md", COURSE.replace("at five.", "late.").as_bytes()),
    ]);
    let (good, bad) = (folder.run("course good.md", ""), folder.run("course bad.md", ""));
    assert_eq!((good.status, good.out.as_str()), (0, "2 lessons, 0 faults\n"));
    assert!(bad.status == 1 && bad.out.contains("solution of “Closing time” fails"), "{}", bad.out);
}
