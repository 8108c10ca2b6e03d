//! The runtime against written scenarios, and the mock against real scripts.

use crate::inputs::{corpus, corpus_file, read, scripts, shared_lines};
use crate::support::{assert_none, errors, problems};
use serde::Deserialize;
use tableread_language::{Analysis, Severity};
use tableread_mock::suggestions;
use tableread_runtime::Outcome;
use tableread_verify::{Conversation, Scenario, Setup, verify};

fn mismatches(name: &str, source: String, scenario: &Scenario) -> Option<String> {
    let first = verify(Analysis::new(source).program, scenario).mismatches.into_iter().next()?;
    Some(format!("{name}, at {:?}: {first}", first.place))
}

#[test]
fn each_runtime_rule_holds() {
    let current = scripts("tests/fixtures/current")
        .into_iter()
        .filter(|(path, _)| path.with_extension("json").exists());
    assert_none(scripts("tests/fixtures/rules").into_iter().chain(current).filter_map(|(path, source)| {
        let scenario = Scenario::from_json(&read(path.with_extension("json"))).unwrap();
        mismatches(&path.display().to_string(), source, &scenario)
    }));
}

#[test]
fn generated_conversations_agree() {
    #[derive(Deserialize)]
    struct Generated {
        file: String,
        scenario: Scenario,
    }
    let cases = shared_lines::<Generated>("conversations/generated.jsonl").into_iter().flatten();
    assert_none(cases.zip(1..).filter_map(|(case, line)| {
        mismatches(&format!("line {line}, {}", case.file), corpus_file(&case.file), &case.scenario)
    }));
}

#[test]
fn every_recipe_answers() {
    for script in corpus().into_iter().flatten().filter(|script| script.is_recipe() && script.accepted) {
        let analysis = Analysis::new(script.source());
        assert_eq!(errors(&analysis), [""; 0], "{}", script.file);
        let turn = Conversation::new(analysis.program).say("Hello, what can you do?");
        assert_eq!(turn.outcome, Some(Outcome::Replied), "{}: {:?}", script.file, turn.error());
        assert!(turn.replies().any(|reply| !reply.is_empty()), "{}", script.file);
    }
}

#[test]
fn the_examples_are_clean_and_answer_their_suggestions() {
    for (path, source) in scripts("static/examples") {
        let analysis = Analysis::new(source);
        let mut problems = problems(&analysis, Severity::Info);
        problems.retain(|problem| !problem.contains(" tableread-only:"));
        assert_eq!(problems, [""; 0], "{path:?}");
        let mocks = Scenario::from_json(&read(path.with_extension("json"))).unwrap().actions;
        let messages = suggestions(&analysis.program);
        assert!(!messages.is_empty(), "{path:?}");
        for message in messages {
            let setup = Setup { mocks: mocks.clone(), ..Setup::default() };
            let turn =
                Conversation::replayed(analysis.program.clone(), &Scenario::default(), setup).say(&message);
            assert_ne!(turn.outcome, Some(Outcome::Error), "{path:?}: {message}");
        }
    }
}
