//! How many differently worded requests get the right edit. `docs/assistant.md` has the method.

use super::{about, example, proposal};
use crate::inputs::read;
use crate::support::{assert_none, errors};
use serde::Deserialize;
use similar::{ChangeTag, TextDiff};
use tableread_assistant::ask;
use tableread_language::Analysis;

#[derive(Deserialize)]
struct Case {
    script: String,
    request: String,
    /// Empty if no edit may be offered.
    expect: Vec<Addition>,
}

/// Texts that the new lines of a block must have. `a||b` means either.
#[derive(Deserialize)]
struct Addition {
    /// How the block's first line starts.
    #[serde(rename = "in", default)]
    block: String,
    adds: Vec<String>,
}

#[derive(Debug, PartialEq)]
enum Outcome {
    Right,
    Wrong,
    Declined,
    AddsError,
}

impl Case {
    fn outcome(&self) -> Outcome {
        let before = example(&self.script);
        let Some(after) =
            proposal(&ask(&about(&before), &self.request)).map(|change| change.applied(&before))
        else {
            return if self.expect.is_empty() { Outcome::Right } else { Outcome::Declined };
        };
        match () {
            _ if !errors(&Analysis::new(after.as_str())).is_empty() => Outcome::AddsError,
            _ if !self.expect.is_empty()
                && self.expect.iter().all(|addition| addition.holds(&before, &after)) =>
            {
                Outcome::Right
            }
            _ => Outcome::Wrong,
        }
    }
}

impl Addition {
    fn holds(&self, before: &str, after: &str) -> bool {
        let (mut block, mut added) = ("", String::new());
        let diff = TextDiff::from_lines(before, after);
        for change in diff.iter_all_changes().filter(|change| change.tag() != ChangeTag::Delete) {
            let line = change.value();
            block = if line.starts_with(char::is_alphabetic) { line } else { block };
            if change.tag() == ChangeTag::Insert && folded(block).starts_with(&folded(&self.block)) {
                added += line;
            }
        }
        self.adds.iter().all(|text| text.split("||").any(|either| folded(&added).contains(&folded(either))))
    }
}

/// In lower case, with each run of white space as one space.
fn folded(text: &str) -> String {
    let mut letters: Vec<_> =
        text.to_lowercase().chars().map(|letter| if letter.is_whitespace() { ' ' } else { letter }).collect();
    letters.dedup_by(|next, last| *next == ' ' && *last == ' ');
    letters.into_iter().collect()
}

fn cases(file: &str) -> Vec<Case> {
    let lines = read(format!("tests/fixtures/assistant/{file}.jsonl"));
    // The parser's own message could quote a request.
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap_or_else(|_| panic!("{file} has a bad line")))
        .collect()
}

fn own_cases() -> Vec<Case> {
    let (text, mut script, mut cases) = (read("tests/conformance/assistant/wordings.txt"), "", Vec::new());
    let addition = |part: &str| {
        let (block, adds) =
            part.strip_prefix('[').and_then(|rest| rest.split_once("] ")).unwrap_or(("", part));
        Addition { block: block.into(), adds: adds.split(" & ").map(String::from).collect() }
    };
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        script = line.strip_prefix("= ").unwrap_or(script);
        cases.extend(line.split_once(" => ").map(|(request, expect)| Case {
            script: script.into(),
            request: request.into(),
            expect: expect.split(" ; ").filter(|part| *part != "no").map(addition).collect(),
        }));
    }
    cases
}

#[test]
fn the_requests_that_it_was_tuned_on_get_the_right_edit() {
    let all: Vec<_> = cases("tuning").into_iter().chain(own_cases()).collect();
    assert!(all.len() > 500);
    let outcomes = all.iter().map(|case| (case.outcome(), case));
    assert_none(
        outcomes
            .filter(|(outcome, _)| *outcome != Outcome::Right)
            .map(|(outcome, case)| format!("{outcome:?}: {}", case.request)),
    );
}

/// The figures that were reached. Nothing may be tuned on these requests, so only counts are ever shown.
const HELD_OUT: [(&str, usize); 2] = [("held-out", 56), ("held-out-2", 52)];

#[test]
fn held_out_requests_get_the_right_edit_as_often_as_published() {
    for (file, published) in HELD_OUT {
        let outcomes: Vec<_> = cases(file).iter().map(Case::outcome).collect();
        let count = |wanted| outcomes.iter().filter(|outcome| **outcome == wanted).count();
        let [right, wrong, declined, broken] =
            [Outcome::Right, Outcome::Wrong, Outcome::Declined, Outcome::AddsError].map(count);
        println!("{file}: {right} right, {wrong} wrong, {declined} with no edit, {broken} with an error");
        assert!(right >= published && broken == 0);
    }
}
