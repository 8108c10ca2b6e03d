//! Legacy agents, imported and compared with a reading of their XML that shares no code with the importer.

use crate::inputs::{read, root, shared_lines};
use crate::support::errors;
use roxmltree::{Document, Node};
use serde_json::Value;
use std::path::Path;
use tableread_interop::{Files, Imported, import_legacy, import_legacy_text, is_legacy_text, legacy_agents};
use tableread_language::Analysis;
use tableread_syntax::quote;
use tableread_verify::Conversation;

fn files(folder: &Path) -> Files {
    let entries = root().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let file = |path: &Path| (path.to_string_lossy().replace('\\', "/"), std::fs::read(path).unwrap());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { [file(&path)].into() }).collect()
}

fn own(name: &str) -> Files {
    files(&Path::new("tests/fixtures/legacy").join(name))
}

fn import(files: &Files) -> Imported {
    sound(import_legacy(files, &legacy_agents(files)[0]).unwrap())
}

fn sound(imported: Imported) -> Imported {
    let analysis = Analysis::new(imported.script.as_str());
    assert_eq!(errors(&analysis), [""; 0]);
    assert!(tableread_compile::compile(&analysis).is_ok());
    assert_eq!(tableread_ide::format(&analysis).unwrap(), imported.script);
    imported
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in {text}"));
}

fn child<'a>(node: Node<'a, '_>, name: &str) -> &'a str {
    node.children().find(|one| one.has_tag_name(name)).and_then(|one| one.text()).unwrap_or_default().trim()
}

fn assert_kept(topic: Node, script: &str) {
    let label = format!("\n    label: {}\n", quote(child(topic, "masterLabel")));
    let subagent = script.split("\nsubagent ").find(|one| one.contains(&label)).expect(&label);
    let named = |name: &'static str| topic.children().filter(move |one| one.has_tag_name(name));
    let instructions = named("genAiPluginInstructions").map(|one| child(one, "description"));
    for line in instructions.chain([child(topic, "scope")]).flat_map(str::lines) {
        assert!(line.contains("{!") || subagent.contains(line.trim()), "{label} lost {line}");
    }
    for action in named("localActions") {
        assert!(subagent.contains(&quote(child(action, "description"))), "{label}");
    }
    let actions = named("localActions").count() + named("genAiFunctions").count();
    assert_eq!(subagent.matches(": @actions.").count(), actions, "{label}");
}

#[test]
fn every_topic_instruction_and_action_is_kept_and_the_agent_answers() {
    let public = shared_lines::<Value>("legacy/index.jsonl").into_iter().flatten();
    let public =
        public.map(|one| files(&Path::new("../shared/legacy").join(one["folder"].as_str().unwrap())));
    for files in public.chain([own("inline"), own("split")]) {
        let script = import(&files).script;
        let mut chat = Conversation::new(Analysis::new(script.as_str()).program);
        let mut topics = 0;
        for (_, bytes) in files.iter().filter(|(path, _)| path.contains(".genAiPl")) {
            let document = Document::parse(std::str::from_utf8(bytes).unwrap()).unwrap();
            let tags = ["localTopics", "genAiCustomizedPlugin", "GenAiPlugin"];
            for topic in document.descendants().filter(|node| tags.contains(&node.tag_name().name())) {
                topics += 1;
                assert_kept(topic, &script);
                let turn = chat.clone().say(child(topic, "description"));
                assert_has(&format!("{:?}", turn.outcome).replace("Escalated", "Replied"), &["Replied"]);
            }
        }
        assert!(topics > 0 && chat.say("Hello").replies().any(|reply| !reply.is_empty()));
    }
}

#[test]
fn rules_become_guards_and_mappings_become_bindings() {
    let Imported { script, review } = import(&own("inline"));
    assert_has(
        &script,
        &[
            r#"@subagent.prets available when (@variables.member is not None and @variables.member != "") and not @variables.member == "guest""#,
            "@subagent.topic available when False",
            r#"with card = ... with "date" = ... set @variables.member = @outputs.memberId"#,
            r#"with "Input:memberId" = @variables.member"#,
            "memberId: string filter_from_agent: True",
            "require_user_confirmation: True",
            "escalate_action: @actions.escalate_action",
            "Greet member {!@variables.member}.",
        ],
    );
    assert_has(
        &review.join(" "),
        &["rule `Staff` could not", "`mood: stern`", "`telegram://Escalate`", "No bot"],
    );
    let turn = Conversation::new(Analysis::new(script).program).say("Check my library card");
    let prompt = &turn.requests().last().unwrap().0.reasoning;
    assert_has(prompt, &[r#"| Say "hello" # twice # and keep {!this} and {! as typed"#]);
}

#[test]
fn the_latest_version_is_used_and_what_is_missing_is_listed() {
    let Imported { script, review } = import(&own("split"));
    assert_has(
        &script,
        &["Fresh today!", "apex://CheckStock", "loaves: list[string]", "subagent small_talk:"],
    );
    assert_has(&review.join(" "), &["`Standard__SmallTalk`", "`Reserve_Loaf`", "v2.botVersion"]);
}

#[test]
fn files_saved_on_windows_give_the_same_script() {
    let mut files = own("inline");
    for bytes in files.values_mut() {
        *bytes = format!("\u{feff}{}", String::from_utf8_lossy(bytes).replace('\n', "\r\n")).into();
    }
    assert_eq!(import(&files).script, import(&own("inline")).script);
}

#[test]
fn a_rule_that_names_its_target_with_a_namespace_still_guards_it() {
    let (plain, mut packaged) = (own("inline"), own("inline"));
    for bytes in packaged.values_mut() {
        *bytes = String::from_utf8_lossy(bytes).replace("<targetName>", "<targetName>acme__").into();
    }
    assert_ne!(packaged, plain);
    assert_eq!(import(&packaged).script, import(&plain).script);
}

#[test]
fn text_becomes_a_script() {
    let text = read("tests/fixtures/legacy/gym.txt") + "    Colour: red\nGuard: @variables.age >= 16\n";
    let Imported { script, review } = sound(import_legacy_text(&text).unwrap());
    assert!(is_legacy_text(&text) && !is_legacy_text(&format!("{script}\nTopic Name: x")));
    assert_has(
        &script,
        &[
            "with member_number = ... set @variables.valid = @outputs.valid",
            "risk: number filter_from_agent: True",
            "@subagent.class_booking available when @variables.valid == True and @variables.age is not None and @variables.age >= 16 go_to_lockers",
            "escalate_action: @utils.escalate",
            r#"available when False with "Input:className" = ..."#,
            "require_user_confirmation: True",
        ],
    );
    assert_has(&review.join(" "), &["`Lockers`", "`the member has paid`", "`Colour: red`"]);
}
