//! Links carry everything, open for ever, and say what is wrong with them.

use crate::inputs::{own_scripts, read};
use tableread_language::{Analysis, SCRIPT_LIMIT};
use tableread_project::{DOCUMENT_LIMIT, LinkError, Project, is_link};
use tableread_verify::Conversation;

fn shared_chat() -> (Project, Conversation) {
    let script = read("static/examples/orders.agent");
    let mut conversation = Conversation::new(Analysis::new(&script).program);
    ["Where is my order?", "ana@example.com", "It is <b>A-1234</b> & \"urgent\" 😀"]
        .into_iter()
        .for_each(|message| drop(conversation.say(message)));
    (Project::of_conversation(script, &conversation), conversation)
}

#[test]
fn both_forms_carry_any_script_byte_for_byte() {
    let awkward = "\u{feff}a: \"%20 + & # ? =\"\r\n\t\0 😀".to_owned();
    for script in own_scripts().into_iter().map(|(_, source)| source).chain([awkward, String::new()]) {
        let project = Project::of_script(script);
        for link in [project.to_link().unwrap(), project.to_plain_link()] {
            assert!(is_link(&link));
            assert_eq!(Project::from_link(&link).as_ref(), Ok(&project));
        }
    }
}

#[test]
fn a_link_replays_the_same_conversation() {
    let (project, original) = shared_chat();
    let opened = Project::from_link(&project.to_link().unwrap()).unwrap();
    let replayed =
        Conversation::replayed(Analysis::new(opened.script).program, &opened.conversation, opened.setup);
    assert_eq!(replayed.turns.len(), 3);
    assert!(replayed.turns.iter().zip(&original.turns).all(|(ours, theirs)| ours.steps == theirs.steps));
}

/// Never change these files: people hold links like them.
#[test]
fn a_frozen_link_opens_whole() {
    let project = Project::from_link(read("tests/fixtures/links/v1.txt").trim()).unwrap();
    assert_eq!(project, Project::from_json(&read("tests/fixtures/links/v1.json")).unwrap());
    let conversation =
        Conversation::replayed(Analysis::new(project.script).program, &project.conversation, project.setup);
    assert_eq!(conversation.recording(), project.conversation);
}

#[test]
fn a_cut_or_changed_link_never_opens() {
    let link = shared_chat().0.to_link().unwrap();
    for at in (3..link.len() - 1).step_by(7) {
        assert_eq!(Project::from_link(&link[..at]), Err(LinkError::CutShort), "{at}");
        let other = if link.as_bytes()[at] == b'A' { "B" } else { "A" };
        let opened = Project::from_link(&[&link[..at], other, &link[at + 1..]].concat());
        assert!(matches!(opened, Err(LinkError::Damaged | LinkError::CutShort)), "{at}");
    }
}

#[test]
fn a_link_survives_mail_and_sentences() {
    let project = shared_chat().0;
    let link = project.to_link().unwrap();
    assert_eq!(Project::from_link(&format!("{}%0A%20{}).", &link[..70], &link[70..])), Ok(project));
}

#[test]
fn newer_formats_and_limits_are_named() {
    assert_eq!(Project::from_link("v2=abc"), Err(LinkError::Newer(2)));
    assert!(!is_link("installation"));
    let sized = |bytes| Project::of_script("#".repeat(bytes));
    assert!(Project::from_link(&sized(SCRIPT_LIMIT).to_link().unwrap()).is_ok());
    let refusal = Project::from_link(&sized(SCRIPT_LIMIT + 1).to_link().unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("4 MB"));
    assert_eq!(sized(DOCUMENT_LIMIT).to_link(), Err(LinkError::TooLarge));
}
