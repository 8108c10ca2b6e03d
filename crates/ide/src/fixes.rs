//! Applies every automatic fix.

use tableread_language::{Analysis, Severity};
use tableread_syntax::{Edit, Fix, Span, apply};

/// One fix often uncovers the next, but none needs anywhere near this many rounds.
const MOST_ROUNDS: usize = 40;

/// The script with fixes applied until none is left.
pub fn fix_all(source: &str) -> Analysis {
    let mut analysis = Analysis::new(source);
    for _ in 0..MOST_ROUNDS {
        // Errors go first: until they are mended, a warning may rest on text that was misread.
        let fixes = |keep: fn(Severity) -> bool| {
            analysis
                .diagnostics
                .iter()
                .filter(move |one| keep(one.severity))
                .filter_map(|one| one.fix.as_ref())
        };
        let mut edits = compatible(fixes(|severity| severity == Severity::Error));
        if edits.is_empty() {
            edits = compatible(fixes(|_| true));
        }
        if edits.is_empty() {
            break;
        }
        let fixed = Analysis::new(apply(analysis.source(), &edits));
        // A line that Salesforce skipped may have a mistake of its own, which is for its author to mend.
        if analysis.count(Severity::Error) == 0 && fixed.count(Severity::Error) > 0 {
            break;
        }
        analysis = fixed;
    }
    analysis
}

/// The edits of those fixes that touch no earlier one. The others wait for the next round.
fn compatible<'a>(fixes: impl Iterator<Item = &'a Fix>) -> Vec<Edit> {
    let mut taken = std::collections::BTreeSet::<Span>::new();
    let mut edits = Vec::new();
    for fix in fixes {
        let touches = |edit: &Edit| {
            let last_before_end = taken.range(..=Span { start: edit.span.end, end: u32::MAX }).next_back();
            last_before_end.is_some_and(|other| other.end >= edit.span.start)
        };
        if !fix.edits.iter().any(touches) {
            taken.extend(fix.edits.iter().map(|edit| edit.span));
            edits.extend(fix.edits.iter().cloned());
        }
    }
    edits
}
