//! Ways to look at an analysis, and to compare with a file that is kept in the repository.

use crate::inputs::{read, root};
use tableread_language::{Analysis, Severity};

/// Each diagnostic of this severity or worse, as `line code: message`.
pub fn problems(analysis: &Analysis, mildest: Severity) -> Vec<String> {
    let kept = analysis.diagnostics.iter().filter(|diagnostic| diagnostic.severity <= mildest);
    kept.map(|one| format!("{} {}: {}", analysis.line(one.span), one.code.name(), one.message)).collect()
}

pub fn errors(analysis: &Analysis) -> Vec<String> {
    problems(analysis, Severity::Error)
}

/// The program, without its text and the places in it.
pub fn meaning(analysis: &Analysis) -> String {
    let dump = format!("{:?}", analysis.program).replacen(&format!("{:?}", analysis.source()), "", 1);
    let mut pieces = dump.split("Span { start: ");
    let first = pieces.next();
    first.into_iter().chain(pieces.map(|piece| piece.split_once('}').unwrap().1)).collect()
}

/// Reports all failures at once, which shows what they have in common.
#[track_caller]
pub fn assert_none(failures: impl IntoIterator<Item = String>) {
    let failures: Vec<_> = failures.into_iter().collect();
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
}

/// With `UPDATE=1`, writes the file instead.
#[track_caller]
pub fn assert_file(path: &str, expected: &str) {
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(root().join(path), expected).unwrap();
    }
    let kept = read(path);
    let difference = kept.lines().zip(expected.lines()).find(|(kept, expected)| kept != expected);
    assert!(
        kept.lines().eq(expected.lines()),
        "{path} is out of date; UPDATE=1 rewrites it. {difference:#?}"
    );
}

/// `ROUNDS=1000` makes a long run of it.
pub fn rounds() -> u64 {
    std::env::var("ROUNDS").map_or(20, |rounds| rounds.parse().unwrap())
}

/// Saves the first few texts that fail, whether the product or an assertion panics.
pub fn for_all(texts: impl Iterator<Item = String>, property: fn(&str)) {
    let test = std::thread::current().name().unwrap().replace("::", "-");
    let failing = texts.filter(|text| std::panic::catch_unwind(|| property(text)).is_err());
    assert_none(failing.take(8).enumerate().map(|(index, text)| {
        let path = format!("{}/{test}-{index}.agent", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&path, text).unwrap();
        path
    }));
}
