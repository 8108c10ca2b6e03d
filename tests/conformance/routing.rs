//! How often the mock sends a first message to the subagent that should get it.
//!
//! The mock is tuned on `tuning.jsonl` alone. `-- --nocapture` prints each share, and `MISSES=1` adds the misses.

use crate::inputs::{corpus, corpus_file, read, shared_lines};
use serde::Deserialize;
use tableread_language::Analysis;
use tableread_verify::Conversation;

#[derive(Deserialize)]
struct Case {
    /// One of our own scripts or, with a folder, one in the corpus.
    file: String,
    utterance: String,
    subagent: String,
}

fn own_cases(file: &str) -> Vec<Case> {
    let has_corpus = corpus().is_some();
    let lines = read(format!("tests/fixtures/routing/{file}"));
    let cases = lines.lines().map(|line| serde_json::from_str::<Case>(line).unwrap());
    cases.filter(|case| has_corpus || !case.file.contains('/')).collect()
}

/// The misses, after checking that they leave at least `floor` per cent.
fn misses(cases: &[Case], floor: usize) -> Vec<String> {
    let miss = |case: &Case| {
        let is_public = case.file.contains('/');
        let source = if is_public {
            corpus_file(&case.file)
        } else {
            read(format!("tests/fixtures/routing/{}", case.file))
        };
        let program = Analysis::new(source).program;
        let reached = Conversation::new(program.clone()).say(&case.utterance).subagents(&program).pop()?;
        (reached != case.subagent)
            .then(|| format!("{}: {} -> {reached}, not {}", case.file, case.utterance, case.subagent))
    };
    let misses: Vec<_> = cases.iter().filter_map(miss).collect();
    let right = cases.len() - misses.len();
    println!("{right} of {} right", cases.len());
    assert!(right * 100 >= cases.len() * floor, "{right} of {} is under {floor}%", cases.len());
    misses
}

fn show(misses: Vec<String>) {
    if std::env::var_os("MISSES").is_some() {
        println!("{}", misses.join("\n"));
    }
}

#[test]
fn tuning_utterances() {
    show(misses(&own_cases("tuning.jsonl"), 85));
}

/// Its misses are never printed, so that nobody tunes to them.
#[test]
fn held_out_utterances() {
    misses(&own_cases("held-out.jsonl"), 55);
}

#[test]
fn utterances_of_public_test_specs() {
    if let Some(cases) = shared_lines("routing/cases.jsonl") {
        show(misses(&cases, 90));
    }
}
