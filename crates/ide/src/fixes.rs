//! Applies every automatic fix.

use tableread_language::{Analysis, Severity};
use tableread_syntax::{Edit, Fix, Span, apply};

/// One fix often uncovers the next, but none needs anywhere near this many rounds.
const MOST_ROUNDS: usize = 40;

/// The script with fixes applied until none is left.
pub fn fix_all(source: &str) -> Analysis {
    let mut analysis = Analysis::new(source);
    for _ in 0..MOST_ROUNDS {
        let Some(fixed) = round(&analysis) else { break };
        analysis = fixed;
    }
    analysis
}

fn round(analysis: &Analysis) -> Option<Analysis> {
    let with = |edits: &[Edit]| Analysis::new(apply(analysis.source(), edits));
    let fixable = analysis.diagnostics.iter().filter_map(|one| Some((one.severity, one.fix.as_ref()?)));
    // Errors go first: until they are mended, a warning may rest on text that was misread.
    let has_urgent = fixable.clone().any(|(severity, _)| severity == Severity::Error);
    let fixes =
        fixable.filter(|(severity, _)| !has_urgent || *severity == Severity::Error).map(|(_, fix)| fix);
    fixes.clone().next()?;
    // A line that Salesforce skipped may have a mistake of its own, which is for its author to mend.
    let is_valid = analysis.count(Severity::Error) == 0;
    let singly = fixes.clone().take(MOST_ROUNDS).map(|fix| with(&fix.edits));
    [with(&compatible(fixes))]
        .into_iter()
        .chain(singly)
        .find(|fixed| !is_valid || fixed.count(Severity::Error) == 0)
}

/// The edits of those fixes that touch no earlier one. The others wait for the next round.
fn compatible<'a>(fixes: impl Iterator<Item = &'a Fix>) -> Vec<Edit> {
    // In order. Fixes come nearly so, which keeps inserting cheap.
    let mut taken = Vec::<Span>::new();
    let mut edits = Vec::new();
    for fix in fixes {
        let touches = |edit: &Edit| {
            let last_before_end = taken[..taken.partition_point(|other| other.start <= edit.span.end)].last();
            last_before_end.is_some_and(|other| other.end >= edit.span.start)
        };
        if !fix.edits.iter().any(touches) {
            for edit in &fix.edits {
                taken.insert(taken.partition_point(|other| *other < edit.span), edit.span);
            }
            edits.extend(fix.edits.iter().cloned());
        }
    }
    edits
}
