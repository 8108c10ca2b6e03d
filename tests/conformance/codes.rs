//! Runs each code's example, and writes the reference page from the same text.

use crate::inputs::read;
use crate::support::{assert_file, assert_none};
use std::fmt::Write;
use tableread_compile::compile;
use tableread_language::{Analysis, Code, Diagnostic, Severity, Surroundings};

fn codes() -> impl Iterator<Item = Code> {
    Code::SECTIONS.iter().flat_map(|(_, codes)| codes.iter().copied())
}

/// Puts `lines` where the surrounding script has the comment `# <Surroundings>`.
fn script(surroundings: Surroundings, lines: &str) -> String {
    let file = match surroundings {
        Surroundings::Alone => return format!("{lines}\n"),
        Surroundings::Goal => "goal",
        Surroundings::Flow | Surroundings::Llm | Surroundings::Do | Surroundings::Routes => "flow",
        Surroundings::Config => "config",
        Surroundings::Action => "action",
        Surroundings::Steps => "workflow",
        Surroundings::Inputs => "inputs",
        Surroundings::Formats | Surroundings::Renders | Surroundings::Result => "connections",
        _ => "employee",
    };
    let mark = format!("# {surroundings:?}");
    let mut script = String::new();
    for line in read(format!("tests/fixtures/surroundings/{file}.agent")).lines() {
        match line.strip_suffix(&mark) {
            Some(indent) => lines.lines().for_each(|line| writeln!(script, "{indent}{line}").unwrap()),
            None => writeln!(script, "{line}").unwrap(),
        }
    }
    script
}

fn diagnostics(code: Code, lines: &str) -> Vec<Diagnostic> {
    let analysis = Analysis::new(script(code.example().surroundings, lines));
    let refusals = if code == Code::OutputUnknown { compile(&analysis).err() } else { None };
    refusals.unwrap_or(analysis.diagnostics)
}

fn summary(code: Code, found: &[Diagnostic]) -> String {
    let messages = found.iter().map(|one| format!("\n    {}: {}", one.code.name(), one.message));
    format!("{}{}", code.name(), messages.collect::<String>())
}

#[test]
fn each_failing_example_gives_its_code_and_no_other_error() {
    assert_none(codes().filter_map(|code| {
        let mut found = diagnostics(code, &code.example().failing());
        found.retain(|one| one.code == code || one.severity == Severity::Error);
        // A trigger needs workflows to point at, and those are out of place for the same reason.
        found.retain(|one| (code, one.code) != (Code::GbaOnlyTrigger, Code::GbaOnlyWorkflows));
        let is_right = matches!(&found[..], [one] if one.code == code && one.severity == code.severity());
        (!is_right).then(|| summary(code, &found))
    }));
}

#[test]
fn each_passing_example_is_valid() {
    assert_none(codes().filter_map(|code| {
        let mut found = diagnostics(code, &code.example().passing());
        found.retain(|one| one.code == code || one.severity == Severity::Error);
        (!found.is_empty()).then(|| summary(code, &found))
    }));
}

#[test]
fn the_reference_page_is_current() {
    let mut page = String::from(INTRODUCTION);
    for (section, codes) in Code::SECTIONS {
        write!(page, "\n## {section}\n").unwrap();
        for &code in *codes {
            let (failing, passing) = (code.example().failing(), code.example().passing());
            let found = diagnostics(code, &failing).into_iter().find(|one| one.code == code).unwrap();
            let fix = found.fix.map(|fix| format!(" Fix: {}.", fix.title)).unwrap_or_default();
            write!(
                page,
                "\n### {}\n\n*{}.* {}\n\n```diff\n",
                code.name(),
                code.severity().name(),
                code.explanation()
            )
            .unwrap();
            for change in
                similar::TextDiff::from_lines(&(failing + "\n"), &(passing + "\n")).iter_all_changes()
            {
                writeln!(page, "{}", format!("{} {change}", change.tag()).trim_end()).unwrap();
            }
            write!(page, "```\n\n> {}{fix}\n", found.message).unwrap();
        }
    }
    assert_file("docs/diagnostics.md", &page);
}

const INTRODUCTION: &str = "\
# Diagnostics

<!-- Generated from crates/language/src/codes/catalogue.rs by `UPDATE=1 cargo test -p tableread-tests`. -->

An *error* means that Salesforce rejects the script. A *warning* means that it accepts the script, which may
not do what it says. *Info* is advice.

In each example, the lines marked `-` give the message below it, and those marked `+` mend it. Both forms run
as tests, inside the scripts in `tests/fixtures/surroundings`.
";
