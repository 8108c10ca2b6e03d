//! Agentforce test specs, in and out. What is written is read back by parsers that the product does not use.

mod refusals;

use crate::inputs::{read, shared_lines};
use crate::support::rounds;
use serde_json::{Value, json};
use std::rc::Rc;
use tableread_interop::SpecFormat::{self, Xml, Yaml};
use tableread_interop::{Written, read_spec, write_spec};
use tableread_language::{Analysis, program::Program};
use tableread_verify::{Scenario, verify};

const YAML: &str = "tests/fixtures/specs/every-field.yaml";
const XML: &str = "tests/fixtures/specs/every-field.aiEvaluationDefinition-meta.xml";

fn library() -> Rc<Program> {
    Analysis::new(read("tests/fixtures/specs/library.agent")).program
}

fn import(path: &str) -> Vec<Scenario> {
    read_spec(path, &read(path), &library()).unwrap()
}

fn export(format: SpecFormat, scenarios: &[Scenario]) -> Written {
    write_spec(format, scenarios, &library()).unwrap()
}

fn parsed(format: SpecFormat, text: &str) -> Value {
    fn element(node: roxmltree::Node) -> Value {
        let attributes: Vec<_> = node.attributes().map(|it| [it.name(), it.value()]).collect();
        let mut children: Vec<_> = node.children().filter(|child| child.is_element()).collect();
        children.sort_by_key(|child| child.tag_name().name());
        let texts = node.children().filter(|child| child.is_text() && children.is_empty());
        let text: String = texts.filter_map(|child| child.text()).collect();
        let children: Vec<_> = children.into_iter().map(element).collect();
        json!([node.tag_name().namespace(), node.tag_name().name(), attributes, text, children])
    }
    match format {
        Yaml => serde_norway::from_str(text).unwrap_or_else(|error| panic!("{error}\n{text}")),
        Xml => element(roxmltree::Document::parse(text).unwrap().root_element()),
    }
}

/// XML has no way to show an empty list of elements.
fn without_empty_lists(mut spec: Value) -> Value {
    for case in spec["testCases"].as_array_mut().into_iter().flatten() {
        case.as_object_mut().unwrap().retain(|key, value| key == "expectedActions" || *value != json!([]));
    }
    spec
}

fn assert_round_trips(name: &str, text: &str, program: &Program) {
    let convert = |name: &str, text: &str, format| {
        // As a project file would hold them.
        let saved = serde_json::to_string(&read_spec(name, text, program).expect(text)).unwrap();
        write_spec(format, &serde_json::from_str::<Vec<_>>(&saved).unwrap(), program).unwrap()
    };
    let format = SpecFormat::of_file(name).unwrap();
    let (original, same) = (parsed(format, text), convert(name, text, format));
    assert_eq!(parsed(format, &same.text), original, "{name}");
    assert!(same.notes.iter().all(|note| note.starts_with("Unknown fields")), "{name}: {:?}", same.notes);
    let other = convert(name, text, if format == Xml { Yaml } else { Xml });
    let back = parsed(format, &convert(&other.file_name, &other.text, format).text);
    match format {
        Yaml => assert_eq!(back, without_empty_lists(original), "{name}"),
        Xml => assert_eq!(back, original, "{name}"),
    }
}

#[test]
fn specs_lose_no_field() {
    for path in [YAML, XML, "tests/fixtures/specs/scorers.yaml"] {
        assert_round_trips(path, &read(path), &library());
    }
    for row in shared_lines::<Value>("routing/index.jsonl").unwrap_or_default() {
        let [file, script] = ["file", "script"].map(|key| row[key].as_str().unwrap());
        let program = Analysis::new(crate::inputs::corpus_file(script)).program;
        assert_round_trips(file, &read(format!("../shared/routing/{file}")), &program);
    }
}

#[test]
fn a_case_becomes_a_scenario() {
    let cases = import(YAML);
    assert_eq!(json!(cases[0].context), json!({"reader": "003A", "is_member": true, "fine": 1.5}));
    let unchecked = [
        "Outcome: Gives the new date",
        "Metric: coherence",
        "Metric: output_latency_milliseconds",
        "Evaluation: Names a date",
    ];
    assert_eq!(
        json!(cases[0].turns[1].expect),
        json!({"ends_in": "loans", "uses": ["Renew_Loan"], "unchecked": unchecked})
    );
    assert_eq!(cases.iter().map(Scenario::is_unchecked).collect::<Vec<_>>(), [false, true, false]);
    for path in [YAML, XML] {
        let verdict = verify(library(), &import(path)[0]);
        assert_eq!(verdict.mismatches, []);
        let earlier = &verdict.conversation.turns[0];
        assert_eq!(earlier.subagents(&library()), ["router", "hours"]);
        assert_eq!(earlier.replies().collect::<Vec<_>>(), ["We open at nine."]);
    }
}

#[test]
fn a_case_with_nothing_to_judge_here_does_not_pass() {
    assert!(import(XML)[1].is_unchecked());
    let guarded = "testCases: [{utterance: Hi, expectedTopic: Prompt_Injection}]";
    assert!(read_spec("a.yml", guarded, &library()).unwrap()[0].is_unchecked());
    assert_round_trips("a.yml", guarded, &library());
}

#[test]
fn edits_win_over_what_was_kept() {
    let mut cases = import(YAML);
    let edited = &mut cases[0];
    edited.context = serde_json::from_value(json!({"is_member": false, "fine": 2, "card": "C1"})).unwrap();
    (edited.turns[0].user, edited.turns[1].user) = ("Hi".into(), "Open today?".into());
    let expect = edited.turns[1].expect.as_mut().unwrap();
    (expect.ends_in, expect.uses) = (Some("hours".into()), Vec::new());
    let mut wanted = parsed(Yaml, &read(YAML));
    let case = &mut wanted["testCases"][0];
    (case["utterance"], case["conversationHistory"][1]["message"]) = (json!("Open today?"), json!("Hi"));
    (case["expectedTopic"], case["expectedActions"]) = (json!("hours"), json!([]));
    case["contextVariables"] = json!([
        {"name": "is_member", "value": "false"},
        {"name": "fine", "value": "2"},
        {"name": "$Context.RoutableId", "value": "0Mw1", "origin": "chat"},
        {"name": "card", "value": "C1"},
    ]);
    assert_eq!(parsed(Yaml, &export(Yaml, &cases).text), wanted);
}

#[test]
fn our_own_scenario_gives_a_case_for_each_turn_that_expects_something() {
    let scenario = json!({"actions": {"Renew_Loan": [{"error": "No"}]}, "turns": [
        {"user": "Open?", "model": [{"call": "go_to_hours"}, {"say": "At nine."}], "expect": {"subagents": ["router", "hours"]}},
        {"user": "Renew", "expect": {"actions": ["Renew_Loan"], "variables": {"fine": 0}, "unchecked": ["Is kind"]}},
    ]});
    let written = export(Yaml, &[serde_json::from_value(scenario).unwrap()]);
    let history = json!([{"role": "user", "message": "Open?"}, {"role": "agent", "message": "At nine.", "topic": "hours"}]);
    let cases = json!([
        {"utterance": "Open?", "expectedTopic": "hours"},
        {"utterance": "Renew", "conversationHistory": history, "expectedActions": ["Renew_Loan"], "expectedOutcome": "Is kind"},
    ]);
    assert_eq!(
        parsed(Yaml, &written.text),
        json!({"name": "Library_Tests", "subjectType": "AGENT", "subjectName": "Library", "testCases": cases})
    );
    for lost in ["Mocks", "Decisions", "Expected variables"] {
        assert!(written.notes.iter().any(|note| note.starts_with(lost)), "{:?}", written.notes);
    }
}

#[test]
fn text_stays_text() {
    const PIECES: [&str; 36] = [
        "no",
        "1e3",
        "007",
        "null",
        "~",
        "None",
        "true",
        "2030-01-01",
        "0x1F",
        ".inf",
        "]]>",
        "<a>",
        "&amp;",
        "'",
        "\"",
        "\\",
        ": ",
        " #",
        "- ",
        "---",
        "*a",
        "[",
        "|",
        "<<",
        " ",
        "\n",
        "\r",
        "\t",
        "\u{7f}",
        "\u{85}",
        "\u{a0}",
        "\u{2028}",
        "\u{feff}",
        "é",
        "日本",
        "🌱",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mixed =
        (0..rounds() * 5).map(|_| (0..random.usize(..6)).map(|_| random.choice(PIECES).unwrap()).collect());
    let program = library();
    for text in PIECES.map(String::from).into_iter().chain(mixed) {
        let case = json!({
            "utterance": text, "expectedOutcome": text, "expectedActions": [text], "remark": text,
            "contextVariables": [{"name": "card", "value": text}],
            "conversationHistory": [{"role": "user", "message": text}, {"role": "agent", "message": text}],
        });
        // JSON is YAML, once these are escaped.
        let spec = json!({"description": text, "testCases": [case]}).to_string();
        let spec = "\u{7f}\u{85}\u{2028}\u{feff}"
            .chars()
            .fold(spec, |spec, odd| spec.replace(odd, &format!("\\u{:04x}", odd as u32)));
        assert_round_trips("a.yaml", &spec, &program);
        let scenarios = read_spec("a.yaml", &spec, &program).unwrap();
        assert_round_trips("a.xml", &export(Xml, &scenarios).text, &program);
    }
    for bare in ["no", "1e3", "007", "1.10", "true"] {
        let cases = read_spec("a.yaml", &format!("testCases:\n- utterance: {bare}"), &program).unwrap();
        assert_eq!(cases[0].turns[0].user, bare);
    }
}

#[test]
fn only_yaml_holds_every_control_character() {
    let cases = read_spec("a.yaml", r#"testCases: [{utterance: "a\e\0"}]"#, &library()).unwrap();
    assert_eq!(parsed(Yaml, &export(Yaml, &cases).text)["testCases"][0]["utterance"], "a\x1b\0");
    assert!(write_spec(Xml, &cases, &library()).unwrap_err().contains("U+001B"));
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    for path in [YAML, XML] {
        let windows = format!("\u{feff}{}", read(path).replace('\n', "\r\n"));
        assert_eq!(read_spec(&path.to_uppercase(), &windows, &library()).unwrap(), import(path));
    }
}
