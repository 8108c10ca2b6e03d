//! Seeded requests, on real scripts and on damaged ones.

use super::{about, proposal};
use crate::inputs::{corpus, own_scripts, read};
use crate::properties::damaged_scripts;
use crate::support::{for_all, rounds};
use fastrand::Rng;
use std::sync::atomic::{AtomicUsize, Ordering};
use tableread_assistant::{Context, Reply, ask};
use tableread_language::{Analysis, Code, Severity};

/// `S` and `T` stand for subagents, `A` for an action and `V` for a variable.
const REQUESTS: [&str; 24] = [
    "add a subagent for gift cards",
    "add an action to S that sends a card, takes an email and returns a code",
    "add a number variable called gift total, starting at 5",
    "in S, offer a gift when V is over 100",
    "in S, if V is set, apologise and escalate, otherwise say \"{!hello}\"",
    "in S, go to T when V is \"a \\ b\"",
    "only allow A when V is not empty",
    "require verification before A",
    "require verification before S",
    "escalate after three failures of A",
    "in S, escalate after 5 turns",
    "route from S to T for questions about \"gifts\"",
    "after A, go to T",
    "let S hand off to a human",
    "let S consult T",
    "rename V to renamed",
    "rename S to renamed",
    "remove A",
    "remove S",
    "remove V",
    "set the description of S to One \"line\"\nand {!another",
    "add an instruction to S: Use {!@variables.nope}\n\tand # more",
    "add an instruction: Be kind.",
    "in S, ask the user for their shoe size",
];

static OFFERED: AtomicUsize = AtomicUsize::new(0);

fn request(analysis: &Analysis, random: &mut Rng) -> String {
    let program = &analysis.program;
    let mut words = Vec::new();
    for word in random.choice(REQUESTS).unwrap().split(' ') {
        let bare = word.trim_end_matches([',', ':']);
        let name = match bare {
            "S" | "T" => random.choice(&program.subagents).map(|one| format!("@subagent.{}", one.name)),
            "A" => random.choice(&program.actions).map(|one| format!("@actions.{}", one.name)),
            "V" => random.choice(&program.variables).map(|one| format!("@variables.{}", one.name)),
            _ => None,
        };
        words.push(name.map_or(word.to_owned(), |name| name + &word[bare.len()..]));
    }
    words.join(" ")
}

fn assert_sound(script: &str, request: &str, reply: &Reply) {
    let count = |analysis: &Analysis, code: Code| {
        analysis.diagnostics.iter().filter(|one| one.severity == Severity::Error && one.code == code).count()
    };
    assert!(!reply.text.is_empty(), "{request}");
    for change in reply.items.iter().flat_map(|item| &item.proposal) {
        assert!(change.edits.is_sorted_by(|a, b| a.span.end <= b.span.start), "{request}");
        let (before, after) = (Analysis::new(script), Analysis::new(change.applied(script)));
        assert!(
            after.diagnostics.iter().all(|one| count(&after, one.code) <= count(&before, one.code)),
            "{request}"
        );
    }
}

fn no_edit_adds_an_error(script: &str) {
    let (analysis, mut random) = (Analysis::new(script), Rng::with_seed(script.len() as u64));
    for _ in 0..rounds() / 10 {
        let request = request(&analysis, &mut random);
        let reply = ask(&about(script), &request);
        assert_sound(script, &request, &reply);
        OFFERED.fetch_add(usize::from(proposal(&reply).is_some()), Ordering::Relaxed);
    }
}

#[test]
fn no_edit_to_a_real_script_adds_an_error() {
    let public = corpus().unwrap_or_default().into_iter().map(|public| public.source());
    let scripts: Vec<_> = own_scripts().into_iter().map(|(_, script)| script).chain(public).collect();
    let asked = scripts.len() * rounds() as usize / 10;
    for_all(scripts.into_iter(), no_edit_adds_an_error);
    let offered = OFFERED.load(Ordering::Relaxed);
    println!("{offered} edits for {asked} requests");
    // To offer nothing would add no error either.
    assert!(offered * 2 > asked);
}

#[test]
fn shuffled_words_on_a_damaged_script_break_nothing() {
    for_all(damaged_scripts().take(rounds() as usize * 5), |script| {
        let (wordings, mut random) =
            (read("tests/conformance/assistant/wordings.txt"), Rng::with_seed(script.len() as u64));
        let others = [
            "explain this",
            "explain the errors",
            "why did it not escalate é",
            "test that \"hi\" escalates",
            "fix the errors",
        ];
        let requests: Vec<_> = wordings.lines().filter_map(|line| Some(line.split_once(" => ")?.0)).collect();
        for round in 0..5 {
            let mut words: Vec<_> =
                (if round == 0 { random.choice(others) } else { random.choice(requests.iter().copied()) })
                    .unwrap()
                    .split(' ')
                    .collect();
            let (at, other) = (random.usize(..words.len()), random.usize(..words.len()));
            match round {
                1 => words.swap(at, other),
                2 => words.truncate(at),
                3 => {
                    words[at] =
                        random.choice(["\"", "’s", "“é", "-", "@", "İ'd", "(", "`", "1e999", "\n"]).unwrap()
                }
                _ => {}
            }
            let (request, offset) = (words.join(" "), Some(random.u32(..script.len() as u32 + 9)));
            assert_sound(script, &request, &ask(&Context { offset, ..about(script) }, &request));
        }
    });
}
