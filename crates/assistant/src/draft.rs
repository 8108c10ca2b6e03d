//! The gate that every change passes before it is offered.

use crate::{Change, Proposal};
use imara_diff::{Algorithm, Diff, InternedInput};
use std::collections::HashMap;
use tableread_language::{Analysis, Diagnostic, Severity};
use tableread_syntax::{Edit, Span, apply, difference};

/// The least edits that turn `script` into `draft`, or else a sentence for each error that the draft adds.
pub fn check_draft(script: &str, draft: &str) -> Result<Proposal, Vec<String>> {
    let proposal =
        Proposal { title: "Change the script".into(), edits: changes(script, draft), ..Proposal::default() };
    let (before, after) = (Analysis::new(script), Analysis::new(proposal.applied(script)));
    let told = |error: &Diagnostic| format!("Line {}: {}", after.line(error.span), error.message);
    let errors: Vec<_> = added(&before, &after, Severity::Error).into_iter().map(told).collect();
    if errors.is_empty() { Ok(proposal) } else { Err(errors) }
}

/// Diagnostics are matched by what they say, since their lines move. Mending one does not excuse another.
pub(crate) fn added<'a>(before: &Analysis, after: &'a Analysis, severity: Severity) -> Vec<&'a Diagnostic> {
    let gist = |one: &Diagnostic| one.message.replace(|letter: char| letter.is_ascii_digit(), "");
    let mut known = HashMap::<String, usize>::new();
    for one in before.diagnostics.iter().filter(|one| one.severity == severity) {
        *known.entry(gist(one)).or_default() += 1;
    }
    let is_new = |one: &&Diagnostic| {
        let left = known.entry(gist(one)).or_default();
        std::mem::replace(left, left.saturating_sub(1)) == 0
    };
    after.diagnostics.iter().filter(|one| one.severity == severity).filter(is_new).collect()
}

/// Lines that differ only in their line break are the same, so a draft need not keep the file's own.
pub(crate) fn changes(old: &str, new: &str) -> Vec<Change> {
    fn lines(text: &str) -> impl Iterator<Item = (&str, bool)> {
        text.split_inclusive('\n').map(|line| (line.trim_end_matches(['\r', '\n']), line.ends_with('\n')))
    }
    let starts = |text: &str| -> Vec<usize> {
        [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).chain([text.len()]).collect()
    };
    let mut input = InternedInput::default();
    input.update_before(lines(old));
    input.update_after(lines(new));
    let mut diff = Diff::compute(Algorithm::Histogram, &input);
    diff.postprocess_no_heuristic(&input);
    let (old_starts, new_starts) = (starts(old), starts(new));
    let change = |hunk: imara_diff::Hunk| {
        let (start, end) = (old_starts[hunk.before.start as usize], old_starts[hunk.before.end as usize]);
        let text = &new[new_starts[hunk.after.start as usize]..new_starts[hunk.after.end as usize]];
        let old = &old[start..end];
        let edit = difference(old, &apply(old, &[Edit::new(Span::new(0, old.len()), text)]));
        Change {
            span: Span::new(start + edit.span.start as usize, start + edit.span.end as usize),
            text: edit.text,
        }
    };
    diff.hunks().map(change).collect()
}
