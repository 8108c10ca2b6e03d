//! Links and project files carry everything, open for ever, and say what is wrong with them.

use crate::inputs::{corpus, own_scripts, read};
use crate::support::rounds;
use fastrand::Rng;
use serde_json::{Value, json};
use tableread_language::{Analysis, SCRIPT_LIMIT};
use tableread_project::{DOCUMENT_LIMIT, Document, LinkError, Project, is_link};
use tableread_verify::Conversation;

fn shared_chat() -> (Project, Conversation) {
    let script = read("static/examples/orders.agent");
    let mut conversation = Conversation::new(Analysis::new(&script).program);
    ["Where is my order?", "ana@example.com", "It is <b>A-1234</b> & \"urgent\" 😀"]
        .into_iter()
        .for_each(|message| drop(conversation.say(message)));
    (Project::of_conversation(script, &conversation), conversation)
}

fn opened(link: &str) -> Project {
    let Ok(Document::Project(project)) = Document::from_link(link) else { panic!("{link}") };
    *project
}

#[test]
fn both_forms_carry_any_script_byte_for_byte() {
    let awkward = "\u{feff}a: \"%20 + & # ? =\"\r\n\t\0 😀ÿþ%".to_owned();
    for script in own_scripts().into_iter().map(|(_, source)| source).chain([awkward, String::new()]) {
        let project = Project::of_script(script);
        for link in [project.to_link().unwrap(), project.to_plain_link()] {
            assert!(is_link(&link));
            assert_eq!(opened(&link), project);
        }
    }
}

fn any_text(rng: &mut Rng) -> String {
    let pieces =
        ["\0", "\r\n", "\"", "\\", "%", "&", "#", "\u{feff}", "ÿ", "😀", "</script>", "subagent ", "    "];
    (0..rng.usize(..40))
        .map(|_| if rng.bool() { rng.char(..).into() } else { rng.choice(pieces).unwrap().to_owned() })
        .collect()
}

fn any_value(rng: &mut Rng) -> Value {
    match rng.u8(..8) {
        0 => json!([any_value(rng), any_value(rng)]),
        1 => json!({any_text(rng): any_value(rng)}),
        2 => json!(f64::from_bits(rng.u64(..))),
        3 => json!(rng.i64(..)),
        4 => json!(rng.bool()),
        _ => json!(any_text(rng)),
    }
}

fn any_scenario(rng: &mut Rng) -> Value {
    let turn = |_| {
        let model = json!([{"call": any_text(rng), "args": {"a": any_value(rng)}}, {"say": any_text(rng)}]);
        json!({"user": any_text(rng), "model": model, "overrides": [null, model[1]], "expect": {"variables": {"v": any_value(rng)}}})
    };
    let turns: Vec<_> = (0..3).map(turn).collect();
    let results =
        json!([{"when": {"a": any_value(rng)}, "error": any_text(rng)}, {"outputs": {"b": any_value(rng)}}]);
    json!({"about": any_text(rng), "context": {"c": any_value(rng)}, "actions": {any_text(rng): results}, "turns": turns})
}

#[test]
fn any_project_or_course_comes_back_from_its_link_and_its_file() {
    for seed in 0..rounds() * 3 {
        let rng = &mut Rng::with_seed(seed);
        let mut parts = json!({
            "script": any_text(rng),
            "name": any_text(rng),
            "conversation": any_scenario(rng),
            "setup": {"mocks": any_scenario(rng)["actions"], "set": {"s": any_value(rng)}, "manual": rng.bool()},
            "branches": [any_scenario(rng)],
            "scenarios": [any_scenario(rng), any_scenario(rng)],
            "versions": [{"number": 1, "note": any_text(rng), "made": rng.f64() * 2e12, "script": any_text(rng)}],
            "view": {"mode": "both", "line": rng.u32(..), "turn": rng.u8(..), "step": null},
        });
        parts.as_object_mut().unwrap().retain(|key, _| key == "script" || rng.bool());
        let project = Project::from_json(&parts.to_string()).unwrap();
        assert_eq!(opened(&project.to_link().unwrap()), project, "{seed}");
        assert_eq!(
            Document::from_file("A (1).JSON", project.to_file().unwrap().into()),
            Ok(project.into()),
            "{seed}"
        );
        let course = any_text(rng);
        assert_eq!(
            Document::from_link(&Document::course_link(&course).unwrap()),
            Ok(Document::Course(course))
        );
    }
}

#[test]
fn a_link_replays_the_same_conversation() {
    let (project, original) = shared_chat();
    let opened = opened(&project.to_link().unwrap());
    let replayed =
        Conversation::replayed(Analysis::new(opened.script).program, &opened.conversation, opened.setup);
    assert_eq!(replayed.turns.len(), 3);
    assert!(replayed.turns.iter().zip(&original.turns).all(|(ours, theirs)| ours.steps == theirs.steps));
}

/// Never change these files: people hold links and files like them.
#[test]
fn frozen_links_and_files_open_whole() {
    let frozen = |name| read(format!("tests/fixtures/links/{name}"));
    let file = Document::from_file("v2.json", frozen("v2.json").into());
    let first = Project::from_json(&frozen("v1.json")).map(Document::from);
    for (link, expected) in [("v1.txt", first), ("v2.txt", file)] {
        let project = opened(frozen(link).trim());
        assert_eq!(Ok(project.clone().into()), expected);
        let conversation = Conversation::replayed(
            Analysis::new(project.script).program,
            &project.conversation,
            project.setup,
        );
        assert_eq!(conversation.recording(), project.conversation);
    }
    assert_eq!(
        Document::from_link(frozen("v2-course.txt").trim()),
        Ok(Document::Course(frozen("v2-course.md")))
    );
}

#[test]
fn a_cut_or_changed_link_never_opens() {
    for link in [shared_chat().0.to_link().unwrap(), read("tests/fixtures/links/v1.txt").trim().to_owned()] {
        for at in 3..link.len() - 1 {
            assert_eq!(Document::from_link(&link[..at]), Err(LinkError::CutShort), "{at}");
            let other = if link.as_bytes()[at] == b'A' { "B" } else { "A" };
            let opened = Document::from_link(&[&link[..at], other, &link[at + 1..]].concat());
            assert!(matches!(opened, Err(LinkError::Damaged | LinkError::CutShort)), "{at}");
        }
    }
    for cut in ["script=a%3", "script=a%", "script=%F0%9F"] {
        assert_eq!(Document::from_link(cut), Err(LinkError::CutShort));
    }
}

#[test]
fn a_link_survives_mail_and_sentences() {
    let project = shared_chat().0;
    let link = project.to_link().unwrap();
    for ending in [").", "%E2%80%9D", ">,"] {
        assert_eq!(opened(&format!("{}%0A%20{}{ending}", &link[..70], &link[70..])), project);
    }
}

#[test]
fn newer_formats_and_limits_are_named() {
    assert_eq!(Document::from_link("v3=abc"), Err(LinkError::Newer(3)));
    assert!(!is_link("installation"));
    let sized = |bytes| Project::of_script("#".repeat(bytes));
    assert!(Document::from_link(&sized(SCRIPT_LIMIT).to_link().unwrap()).is_ok());
    let refusal = Document::from_link(&sized(SCRIPT_LIMIT + 1).to_link().unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("4 MB"));
    assert_eq!(sized(DOCUMENT_LIMIT + 1).to_link(), Err(LinkError::TooLarge));
    for (file, cause) in
        [(r#"{"tableread": 2, "what": 1}"#, "newer"), ("{}", "neither"), (r#"{"tableread": 1, "pro"#, "EOF")]
    {
        assert!(Document::from_file("a.json", file.into()).unwrap_err().contains(cause), "{file}");
    }
}

#[test]
fn json_is_refused_by_name_just_past_the_limit_on_nesting() {
    let nested = |depth: usize| {
        let json = format!(
            r#"{{"turns": [], "context": {{"a": {}1{}}}}}"#,
            "[".repeat(depth - 3),
            "]".repeat(depth - 3)
        );
        Document::from_file("a.json", json.into())
    };
    assert!(nested(128).is_ok());
    assert!([129, 100_000].into_iter().all(|depth| nested(depth).unwrap_err().contains("limit of 128")));
}

#[test]
fn link_lengths_beat_plain_deflate() {
    let Some(corpus) = corpus() else { return };
    for (name, is_goal) in [("recipe and community", true), ("other", false)] {
        let is_wanted =
            |file: &str| (file.starts_with("recipes/") || file.starts_with("community/")) == is_goal;
        let lengths = corpus.iter().filter(|script| is_wanted(&script.file)).map(|script| {
            let source = script.source();
            let plain = (miniz_oxide::deflate::compress_to_vec(source.as_bytes(), 9).len() * 4).div_ceil(3);
            (Project::of_script(source).to_link().unwrap().len(), plain)
        });
        let (mut ours, mut plain): (Vec<_>, Vec<_>) = lengths.unzip();
        let [ours, plain] = [&mut ours, &mut plain].map(|lengths| {
            let middle = lengths.len() / 2;
            *lengths.select_nth_unstable(middle).1
        });
        println!("Median link of the {name} scripts: {ours} characters, against {plain}");
        assert!(ours * 4 <= plain * 3);
    }
}
