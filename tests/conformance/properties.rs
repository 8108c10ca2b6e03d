//! What holds for any text. Each test is seeded, and a failure saves the script.

use crate::corpus::typos;
use crate::inputs::{corpus, own_scripts};
use crate::support::{errors, for_all, meaning, rounds};
use fastrand::Rng;
use tableread_canvas::{Graph, Looks, draw, pages};
use tableread_compile::compile;
use tableread_ide::{fix_all, format, highlights};
use tableread_language::Analysis;
use tableread_syntax::{Span, apply};
use tableread_verify::Conversation;

const PIECES: [&str; 52] = [
    "\n",
    "\r\n",
    "\r",
    " ",
    "   ",
    "\t",
    "\u{a0}",
    "\u{feff}",
    ":",
    "->",
    "|",
    "| ",
    "{!",
    "}",
    "{",
    "(",
    ")",
    "[",
    "]",
    "\"",
    "“",
    "'",
    "\\",
    "#",
    "@",
    ".",
    ",",
    "=",
    "==",
    "-",
    "- ",
    "...",
    "é",
    "😀",
    "\0",
    "```",
    "if ",
    "else",
    "elif ",
    "run ",
    "set ",
    "with ",
    "not ",
    " and ",
    "transition to ",
    "@variables.x",
    "@subagent.",
    "ask for ",
    "say ",
    "True",
    "1.5",
    "available when ",
];

/// Our own scripts, each with a few slips of the hand.
pub fn damaged_scripts() -> impl Iterator<Item = String> {
    let scripts = own_scripts();
    (0..rounds() * scripts.len() as u64).map(move |seed| {
        let (mut rng, mut text) = (Rng::with_seed(seed), scripts[seed as usize % scripts.len()].1.clone());
        (0..rng.u8(1..4)).for_each(|_| damage(&mut text, &mut rng));
        text
    })
}

fn damage(text: &mut String, rng: &mut Rng) {
    let at = text.floor_char_boundary(rng.usize(..=text.len()));
    let line = text[..at].rfind('\n').map_or(0, |end| end + 1)
        ..text[at..].find('\n').map_or(text.len(), |end| at + end + 1);
    match rng.u8(..6) {
        0 => text.replace_range(at..text.ceil_char_boundary(at + rng.usize(1..12)), ""),
        1 => text.replace_range(line, ""),
        2 => text.insert_str(line.start, &text.clone()[line]),
        3 => text.insert_str(line.start, &" ".repeat(rng.usize(1..5))),
        _ => text.insert_str(at, rng.choice(PIECES).unwrap()),
    }
}

fn noise() -> impl Iterator<Item = String> {
    (0..rounds() * 100).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        (0..rng.usize(..40)).map(|_| rng.choice(PIECES).unwrap()).collect()
    })
}

fn real_scripts() -> impl Iterator<Item = String> {
    let public = corpus().into_iter().flatten().map(|script| script.source());
    own_scripts().into_iter().map(|(_, source)| source).chain(public)
}

#[test]
fn any_text_prints_back_draws_and_runs() {
    for_all(noise().chain(damaged_scripts()), |text| {
        let analysis = Analysis::new(text);
        assert_eq!(analysis.tree.print(text), text);
        for diagnostic in &analysis.diagnostics {
            assert!(text.get(diagnostic.span.range()).is_some() && analysis.locate(diagnostic).line > 0);
        }
        highlights(&analysis, Span::new(0, text.len())).for_each(drop);
        pages(&analysis).iter().for_each(|page| drop(draw(&analysis, &page.path, &Looks::default(), &[])));
        Graph::new(&analysis.program);
        compile(&analysis).ok().inspect(|output| assert!(serde_json::json!(output).is_object()));
        let mut conversation = Conversation::new(analysis.program);
        ["Hello", "Order 1234 for ana@example.com, please"]
            .into_iter()
            .for_each(|message| drop(conversation.say(message)));
    });
}

#[test]
fn fixes_converge() {
    let mistyped = typos().into_iter().flatten().step_by(3).map(|typo| typo.source());
    for_all(real_scripts().chain(mistyped).chain(damaged_scripts()).chain(noise()), |text| {
        let fixed = fix_all(text);
        // A fix is left only if it would uncover an error in a valid script.
        for fix in fixed.diagnostics.iter().filter_map(|diagnostic| diagnostic.fix.as_ref()) {
            let uncovered = errors(&Analysis::new(apply(fixed.source(), &fix.edits)));
            assert!(errors(&fixed).is_empty() && !uncovered.is_empty(), "{fix:?}");
        }
    });
}

/// Mending an error can uncover one that it hid. Nothing is hidden in a script that is valid.
#[test]
fn fixes_keep_a_valid_script_valid() {
    let is_valid = |text: &String| errors(&Analysis::new(text)).is_empty();
    for_all(real_scripts().filter(is_valid), |text| {
        for fix in Analysis::new(text).diagnostics.iter().filter_map(|one| one.fix.as_ref()).take(10) {
            assert_eq!(errors(&Analysis::new(apply(text, &fix.edits))), [""; 0], "{fix:?}");
        }
    });
    for_all(real_scripts().chain(damaged_scripts()).filter(is_valid), |text| {
        assert_eq!(errors(&fix_all(text)), [""; 0]);
    });
}

#[test]
fn fixes_add_no_error() {
    let mistyped = typos().into_iter().flatten().map(|typo| typo.source());
    for_all(own_scripts().into_iter().map(|(_, source)| source).chain(mistyped), |text| {
        let (before, after) = (errors(&Analysis::new(text)), errors(&fix_all(text)));
        assert!(after.len() <= before.len(), "{before:#?} became {after:#?}");
    });
}

#[test]
fn formatting_keeps_the_program_and_the_comments_and_is_idempotent() {
    for_all(real_scripts().chain(damaged_scripts()), |text| {
        let before = Analysis::new(text);
        let Ok(formatted) = format(&before) else { return };
        let after = Analysis::new(&formatted);
        let [ours, theirs] = [&after, &before].map(meaning);
        let same = ours.bytes().zip(theirs.bytes()).take_while(|(a, b)| a == b).count();
        let around = |dump: &str| {
            dump[dump.floor_char_boundary(same.saturating_sub(100))..].chars().take(200).collect::<String>()
        };
        assert_eq!(around(&ours), around(&theirs));
        let visible = |text: &str| text.replace(|letter: char| letter.is_whitespace() || letter == '\\', "");
        assert!(visible(&formatted) == visible(text), "more than white space changed");
        assert_eq!(errors(&after).is_empty(), errors(&before).is_empty());
        let again = format(&after).unwrap();
        assert!(again == formatted, "{}", similar::TextDiff::from_lines(&formatted, &again).unified_diff());
    });
}

#[test]
fn indent_width_and_line_ends_do_not_matter() {
    for (path, source) in crate::inputs::scripts("static/examples") {
        let expected = meaning(&Analysis::new(&source));
        let variants =
            [source.replace('\n', "\r\n"), format!("\u{feff}{source}"), source.trim_end().to_owned()];
        assert!(variants.iter().all(|variant| meaning(&Analysis::new(variant)) == expected), "{path:?}");
    }
    let script = "start_agent a:\n>description: \"A\"\n>reasoning:\n>>instructions: ->\n>>>if True:\n>>>>| Yes\n>>>| No\n";
    let indented =
        |indent| meaning(&Analysis::new(script.replace("->", "→").replace('>', indent).replace('→', "->")));
    assert!([" ", "   ", "\t", "        "].into_iter().all(|indent| indented(indent) == indented("    ")));
}
