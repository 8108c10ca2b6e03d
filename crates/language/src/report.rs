//! Collects diagnostics, and leaves out those that only follow from another mistake.

use crate::{Code, Diagnostic, Dialect, Severity};
use rustc_hash::FxHashSet;
use tableread_syntax::{Fault, Lines, MAX_PROBLEMS, Span, Tree, closest};

/// Looking for a near miss reads every candidate, so a script gets only this many searches.
const SEARCHES: usize = 200;

#[derive(Default)]
pub(crate) struct Report {
    diagnostics: Vec<Diagnostic>,
    /// Each with the block that seems to lack something.
    absences: Vec<(Diagnostic, Span)>,
    /// Blocks that do not count, because they have a twin.
    replaced: FxHashSet<Span>,
    /// How many faults were found, counting those that will be left out.
    faults: usize,
    searches: usize,
}

impl Report {
    pub fn new(tree: &Tree) -> Self {
        let syntax_errors = tree.errors.iter().map(|error| {
            let code = match error.fault {
                Fault::Unexpected | Fault::Tolerated => Code::SyntaxError,
                Fault::Missing => Code::MissingToken,
                Fault::TooDeep => Code::LimitExceeded,
            };
            let severity = if error.fault == Fault::Tolerated { Severity::Warning } else { Severity::Error };
            Diagnostic {
                severity,
                fix: error.fix.clone(),
                ..Diagnostic::new(code, error.span, error.message.clone())
            }
        });
        let mut report = Report::default();
        for error in syntax_errors {
            report.push(error);
        }
        report
    }

    pub fn add(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.push(Diagnostic::new(code, span, message))
    }

    /// Adds a code that is an error elsewhere, but that Salesforce lets pass here.
    pub fn warn(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.push(Diagnostic { severity: Severity::Warning, ..Diagnostic::new(code, span, message) })
    }

    pub fn push(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        self.faults += usize::from(diagnostic.severity == Severity::Error);
        // One past the limit is kept, for the caller to finish.
        self.diagnostics.truncate(MAX_PROBLEMS);
        self.diagnostics.push_mut(diagnostic)
    }

    /// Says that `owner` lacks something, unless that may be in text that could not be read.
    pub fn absent(
        &mut self,
        code: Code,
        span: Span,
        owner: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        self.absences.truncate(MAX_PROBLEMS);
        &mut self.absences.push_mut((Diagnostic::new(code, span, message), owner)).0
    }

    /// Nothing is asked of a block that does not count.
    pub fn excuse(&mut self, replaced: Span) {
        self.replaced.insert(replaced);
    }

    pub fn has_replaced(&self) -> bool {
        !self.replaced.is_empty()
    }

    pub fn mark(&self) -> usize {
        self.diagnostics.len()
    }

    /// Turns the errors since `mark` into warnings, for text that Salesforce does not check.
    pub fn soften_since(&mut self, mark: usize, consequence: &str) {
        for diagnostic in
            self.diagnostics[mark..].iter_mut().filter(|diagnostic| diagnostic.severity == Severity::Error)
        {
            diagnostic.hint(consequence).severity = Severity::Warning;
            self.faults -= 1;
        }
    }

    /// Counts a fault that is reported elsewhere.
    pub fn count_fault(&mut self) {
        self.faults += 1;
    }

    pub fn faults(&self) -> usize {
        self.faults
    }

    /// Whether a flow has anything that Agent Fabric would reject.
    pub fn has_errors(&self) -> bool {
        let mut all = self.diagnostics.iter().chain(self.absences.iter().map(|(absence, _)| absence));
        all.any(|one| Dialect::Fabric.severity(one.code, one.severity) == Severity::Error)
    }

    pub fn can_search(&self) -> bool {
        self.searches < SEARCHES
    }

    pub fn closest<'a>(
        &mut self,
        word: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Option<&'a str> {
        let meant = self.can_search().then(|| closest(word, candidates));
        self.searches += 1;
        meant?
    }

    pub fn finish(mut self, source: &str, dialect: Dialect) -> Vec<Diagnostic> {
        if self.diagnostics.len().max(self.absences.len()) > MAX_PROBLEMS {
            let message = format!(
                "This script has more problems than the limit of {MAX_PROBLEMS}, so some are left out."
            );
            self.diagnostics.insert(0, Diagnostic::new(Code::LimitExceeded, Span::default(), message));
        }
        let unread = self.diagnostics.iter().filter(|diagnostic| hides_text(diagnostic));
        let mut unread: Vec<u32> = unread.map(|diagnostic| diagnostic.span.start).collect();
        unread.sort_by_cached_key(|&start| u64::from(start));
        for (diagnostic, owner) in
            self.absences.into_iter().filter(|(_, owner)| !self.replaced.contains(owner))
        {
            // A line that slipped out of its block comes right after it.
            let next = unread.get(unread.partition_point(|&start| start < owner.start));
            let gap = |start: u32| source.get(owner.end as usize..start as usize).unwrap_or_default();
            if next.is_none_or(|&start| gap(start).trim_start().lines().nth(1).is_some()) {
                self.diagnostics.push(diagnostic);
            }
        }
        let mut diagnostics = self.diagnostics;
        diagnostics.iter_mut().for_each(|one| one.severity = dialect.severity(one.code, one.severity));
        if diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
            keep_first_error_of_each_line(&mut diagnostics, source);
        }
        for diagnostic in &mut diagnostics {
            // Two statements on one line look misaligned, but no indentation mends them.
            diagnostic.fix.take_if(|fix| fix.edits.iter().all(|edit| source[edit.span.range()] == edit.text));
        }
        diagnostics.sort_by_cached_key(|diagnostic| diagnostic.span.before().rank());
        diagnostics
    }
}

/// Whether the text at a diagnostic was stepped over, or may be in the wrong block.
fn hides_text(diagnostic: &Diagnostic) -> bool {
    use Code::*;
    diagnostic.severity == Severity::Error
        && matches!(
            diagnostic.code,
            SyntaxError | MissingToken | UnknownBlock | UnknownField | MissingValue | TypeMismatch
        )
}

/// Syntax errors were added first, so they win. Warnings on a line with an error wait until it is mended.
fn keep_first_error_of_each_line(diagnostics: &mut Vec<Diagnostic>, source: &str) {
    let lines = Lines::new(source);
    let mut faulty = FxHashSet::default();
    let line = |diagnostic: &Diagnostic| {
        (diagnostic.span != Span::default()).then(|| lines.line(diagnostic.span.start))
    };
    diagnostics.retain(|diagnostic| {
        diagnostic.severity != Severity::Error || line(diagnostic).is_none_or(|line| faulty.insert(line))
    });
    diagnostics.retain(|diagnostic| {
        diagnostic.severity == Severity::Error || !line(diagnostic).is_some_and(|line| faulty.contains(&line))
    });
}

/// "`a`, `b` or `c`".
pub(crate) fn one_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| format!("`{name}`")).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}
