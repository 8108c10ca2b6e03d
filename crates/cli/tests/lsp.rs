//! The language server, driven by the `async-lsp` client library.

mod editor;

use async_lsp::lsp_types::request::*;
use editor::{Editor, URI, applied, at};
use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Stdio};

const FIRST: &str = include_str!("../../../static/examples/first.agent");

/// As Windows saves it, with a character of two UTF-16 units before a reference.
fn script() -> String {
    format!("\u{feff}{}", FIRST.replace("The user is called", "😀 is called").replace('\n', "\r\n"))
}

#[tokio::test]
async fn problems_follow_edits_and_actions_mend_them() {
    let (script, mut editor) = (script(), Editor::start(true).await);
    assert_eq!(editor.open(&script).await, json!([]));
    let caret = at(&script, "{!@variables.na");
    let problems = editor.insert(&caret, "a").await;
    let broken = script.replace("{!@variables.name", "{!@variables.naame");
    let range = json!({ "start": at(&broken, "is called {!"), "end": at(&broken, "naame") });
    assert_eq!((&problems[0]["code"], &problems[0]["range"]), (&json!("undefined-reference"), &range));
    let asked = json!({ "range": range, "context": { "diagnostics": [] } });
    let actions = editor.ask::<CodeActionRequest>(asked).await.unwrap();
    for (index, kind) in ["quickfix", "source.fixAll"].into_iter().enumerate() {
        assert_eq!(actions[index]["kind"], kind);
        assert_eq!(applied(&broken, &actions[index]["edit"]["changes"][URI]), script);
    }
    editor.stop().await;
}

#[tokio::test]
async fn names_are_explained_found_and_renamed() {
    let (script, mut editor) = (script(), Editor::start(true).await);
    editor.open(&script).await;
    let caret = at(&script, "{!@variables.na");
    let hover = editor.ask::<HoverRequest>(json!({ "position": caret })).await.unwrap();
    assert!(hover["contents"]["value"].as_str().unwrap().contains("likes to be called"), "{hover}");
    let definition = editor.ask::<GotoDefinition>(json!({ "position": caret })).await.unwrap();
    assert_eq!(definition["range"]["end"], at(&script, "variables:\r\n    name"));
    let asked = json!({ "position": caret, "context": { "includeDeclaration": true } });
    assert_eq!(editor.ask::<References>(asked).await.unwrap().as_array().unwrap().len(), 4);
    let prepared = editor.ask::<PrepareRenameRequest>(json!({ "position": caret })).await.unwrap();
    assert_eq!(prepared["range"]["start"], at(&script, "{!@variables."));
    let renamed = editor.ask::<Rename>(json!({ "position": caret, "newName": "who" })).await.unwrap();
    let expected = script.replace("variables.name", "variables.who").replace(" name:", " who:");
    assert_eq!(applied(&script, &renamed["changes"][URI]), expected.replace("with name", "with who"));
    for (name, reason) in [("2nd", "starts with a letter"), ("remember_name", "is taken")] {
        let asked = json!({ "position": at(&script, "@actions.fore"), "newName": name });
        assert!(editor.ask::<Rename>(asked).await.unwrap_err().contains(reason));
    }
}

#[tokio::test]
async fn completion_has_snippets_only_for_editors_that_take_them() {
    for (takes_snippets, start) in [(true, "subagent ${1:name}:\n    d"), (false, "subagent name:\n    d")] {
        let (script, mut editor) = (format!("{FIRST}\nsuba"), Editor::start(takes_snippets).await);
        editor.open(&script).await;
        let items = editor.ask::<Completion>(json!({ "position": at(&script, "\nsuba") })).await.unwrap();
        let item = items.as_array().unwrap().iter().find(|item| item["label"] == "subagent").unwrap();
        let completed = applied(&script, &json!([item["textEdit"]]));
        assert!(completed.starts_with(&format!("{FIRST}\n{start}")), "{item}");
    }
}

#[tokio::test]
async fn the_whole_script_is_formatted_outlined_folded_and_coloured() {
    let (script, mut editor) =
        ("\u{feff}variables :\r\n  a: string = \"😀\" # b\r\n", Editor::start(true).await);
    editor.open(script).await;
    let options = json!({ "options": { "tabSize": 2, "insertSpaces": true } });
    let formatted = applied(script, &editor.ask::<Formatting>(options).await.unwrap());
    assert!(formatted.starts_with("\u{feff}variables:\r\n    a: string"), "{formatted:?}");
    let symbols = editor.ask::<DocumentSymbolRequest>(json!({})).await.unwrap();
    assert_eq!([&symbols[0]["name"], &symbols[0]["children"][0]["name"]], ["variables", "a"]);
    let folds = editor.ask::<FoldingRangeRequest>(json!({})).await.unwrap();
    assert_eq!(folds, json!([{ "startLine": 0, "endLine": 1 }]));
    let tokens = editor.ask::<SemanticTokensFullRequest>(json!({})).await.unwrap();
    let data: Vec<u32> = serde_json::from_value(tokens["data"].clone()).unwrap();
    assert_eq!(data[..5], [0, 1, 9, 1, 0]);
    assert_eq!(data[data.len() - 5..], [0, 5, 3, 0, 0]);
}

#[tokio::test]
async fn unknown_and_oversized_documents_are_refused() {
    let mut editor = Editor::start(true).await;
    assert!(editor.ask::<FoldingRangeRequest>(json!({})).await.unwrap_err().contains("is not open"));
    assert_eq!(editor.open(&"#".repeat(4_000_001)).await[0]["code"], "limit-exceeded");
    assert!(editor.ask::<FoldingRangeRequest>(json!({})).await.unwrap_err().contains("4 MB"));
    editor.stop().await;
}

#[tokio::test]
async fn every_position_of_a_broken_script_has_an_answer() {
    let mut editor = Editor::start(true).await;
    editor.open("\u{feff}a😀 b:\r  | {!@😀.\r\n\tif (\"é").await;
    for position in (0..64).map(|n| json!({ "position": { "line": n / 16, "character": n % 16 } })) {
        editor.ask::<Completion>(position.clone()).await.unwrap();
        editor.ask::<HoverRequest>(position).await.unwrap();
    }
    editor.stop().await;
}

/// No client library would send these.
#[test]
fn malformed_messages_get_errors() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tableread"));
    let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let request =
        |method: &str| json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": 7 }).to_string();
    let [early, start, unknown] = ["textDocument/hover", "initialize", "dance"].map(request);
    for body in [&early, &start, "{oops", &early, &unknown] {
        write!(server.stdin.as_ref().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }
    drop(server.stdin.take());
    let output = String::from_utf8(server.wait_with_output().unwrap().stdout).unwrap();
    let bodies = output.split("Content-Length").filter_map(|frame| frame.split_once("\r\n\r\n"));
    let codes = bodies.map(|(_, body)| serde_json::from_str::<Value>(body).unwrap()["error"]["code"].take());
    assert_eq!(codes.collect::<Value>(), json!([-32002, null, -32700, -32602, -32601]));
}
