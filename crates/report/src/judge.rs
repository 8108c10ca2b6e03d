//! Says whether a smaller script and scenario still show the same fault, and nothing new.

use crate::promises::Promises;
use crate::{Fault, Kind};
use rustc_hash::FxHashSet;
use tableread_language::{Analysis, Diagnostic, Severity};
use tableread_syntax::Span;
use tableread_verify::{AnswerKind, Scenario, Verdict, verify};

pub(crate) struct Judge<'a> {
    fault: &'a Fault,
    /// The errors and the mismatches of the original.
    known: FxHashSet<Fault>,
    promises: Promises,
    /// Python stays whole or goes, since a cut could leave a loop that never ends.
    python: FxHashSet<String>,
}

impl<'a> Judge<'a> {
    pub fn new(fault: &'a Fault, analysis: &Analysis, scenario: &Scenario) -> Self {
        let errors = errors(analysis).map(|error| Fault::of_diagnostic(error, analysis.source()));
        let python = python(analysis, scenario).map(String::from).collect();
        let mut judge = Judge { fault, known: errors.collect(), promises: Promises::default(), python };
        if !matches!(fault.kind, Kind::Diagnostic(_)) {
            let verdict = verify(analysis.program.clone(), scenario);
            judge.known.extend(judge.mismatches(&verdict));
            judge.promises = Promises::new(analysis, scenario, &verdict.conversation);
        }
        judge
    }

    /// A quick test that spares most analyses.
    pub fn may_accept(&self, script: &str) -> bool {
        script.contains(&self.fault.text)
    }

    pub fn new_errors(&self, analysis: &Analysis) -> Vec<Span> {
        let is_new =
            |error: &&Diagnostic| !self.known.contains(&Fault::of_diagnostic(error, analysis.source()));
        errors(analysis).filter(is_new).map(|error| error.span).collect()
    }

    /// A run-time error is judged as a test too, which unlike a replay never lets the mock fill in a decision.
    pub fn accepts(&self, analysis: &Analysis, scenario: &Scenario) -> bool {
        if let Kind::Diagnostic(_) = self.fault.kind {
            let mut alike = analysis.diagnostics.iter().filter(|found| found.message == self.fault.message);
            return alike.any(|found| Fault::of_diagnostic(found, analysis.source()) == *self.fault);
        }
        let has_new_code = python(analysis, scenario).any(|code| !self.python.contains(code));
        if has_new_code || scenario.turns.iter().any(|turn| turn.model.is_none()) {
            return false;
        }
        let verdict = verify(analysis.program.clone(), scenario);
        let found = self.mismatches(&verdict);
        found.contains(self.fault)
            && found.iter().all(|fault| self.known.contains(fault))
            && self.promises.are_kept(analysis, scenario, &verdict.conversation)
    }

    fn mismatches(&self, Verdict { conversation, mismatches }: &Verdict) -> Vec<Fault> {
        let fault = |mismatch| Fault::of_mismatch(self.fault.kind.clone(), mismatch, conversation);
        mismatches.iter().map(fault).collect()
    }
}

/// The code of each block and mock.
fn python<'a>(analysis: &'a Analysis, scenario: &'a Scenario) -> impl Iterator<Item = &'a str> {
    let blocks = analysis.program.actions.iter().filter_map(|action| Some(action.code()?.text.as_str()));
    blocks.chain(scenario.actions.values().flatten().filter_map(|answer| match &answer.kind {
        AnswerKind::Python(code) => Some(code.as_str()),
        _ => None,
    }))
}

/// Also those that Salesforce lets pass with a warning, such as any variable once the `variables` block is gone.
fn errors(analysis: &Analysis) -> impl Iterator<Item = &Diagnostic> {
    analysis.diagnostics.iter().filter(|found| found.severity.min(found.code.severity()) == Severity::Error)
}
