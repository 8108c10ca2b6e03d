//! Inputs that people stumble on, and the newest constructs of the language.

use crate::inputs::{read, scripts};
use crate::support::{assert_file, errors, meaning, problems};
use std::fmt::Write;
use tableread_ide::{fix_all, format};
use tableread_language::{Analysis, Severity};
use tableread_runtime::Outcome;
use tableread_verify::Conversation;

fn report(name: &str) -> Analysis {
    Analysis::new(read(format!("tests/fixtures/reports/{name}.agent")))
}

#[test]
fn every_current_construct_is_accepted() {
    for (path, source) in scripts("tests/fixtures/current") {
        assert_eq!(errors(&Analysis::new(source)), [""; 0], "{path:?}");
    }
}

/// The file shows each message and fix as a user meets it, so that a poor one stands out in a diff.
#[test]
fn each_report_gives_the_recorded_messages_and_fixes() {
    let mut record = String::new();
    for (path, source) in scripts("tests/fixtures/reports") {
        writeln!(record, "=== {}", path.file_name().unwrap().display()).unwrap();
        problems(&Analysis::new(&source), Severity::Info)
            .iter()
            .for_each(|one| writeln!(record, "{one}").unwrap());
        let fixed = fix_all(&source);
        let diff = similar::TextDiff::from_lines(source.as_str(), fixed.source().as_str());
        write!(record, "{}", diff.unified_diff().context_radius(0)).unwrap();
        writeln!(record, "--- errors left: {}\n", fixed.count(Severity::Error)).unwrap();
    }
    assert_file("tests/fixtures/reports/results.txt", &record);
}

#[test]
fn a_windows_file_is_the_same_script_and_stays_a_windows_file() {
    let windows = report("windows-file");
    let clean = Analysis::new(windows.source().replace('\u{feff}', "").replace("\r\n", "\n"));
    assert_ne!(windows.source(), clean.source());
    assert_eq!(meaning(&windows), meaning(&clean));
    assert_eq!(problems(&windows, Severity::Info), problems(&clean, Severity::Info));
    let as_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(format(&windows).unwrap(), as_windows(&format(&clean).unwrap()));
    for name in
        ["docs-fragment", "transition-after-action", "agent-user-in-config", "nested-if", "blog-spelling"]
    {
        let source = report(name).source().clone();
        assert_eq!(**fix_all(&as_windows(&source)).source(), as_windows(fix_all(&source).source()), "{name}");
    }
}

#[test]
fn a_quoted_input_name_survives_formatting() {
    assert!(format(&report("prompt-template-target")).unwrap().contains("\"Input:"));
}

#[test]
fn arithmetic_on_none_stops_the_chat_at_the_line_of_the_warning() {
    let analysis = report("arithmetic-on-none");
    let turn = Conversation::new(analysis.program.clone()).say("Hello");
    assert_eq!(analysis.line(turn.error().unwrap().0.span), analysis.line(analysis.diagnostics[0].span));
}

#[test]
fn a_script_with_an_error_still_chats() {
    let analysis = report("service-agent-without-user");
    assert_eq!(errors(&analysis).len(), 1);
    assert_eq!(Conversation::new(analysis.program).say("Hello").outcome, Some(Outcome::Replied));
}
