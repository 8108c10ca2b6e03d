//! Workshop courses. `docs/workshops.md` describes the Markdown that a trainer writes.

mod prose;
mod read;

use serde::{Deserialize, Serialize};
use std::hash::Hasher;
use tableread_language::{Analysis, Severity};
use tableread_verify::{Scenario, verify};

/// Prose is HTML that is safe to show: it runs nothing and loads nothing.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub title: String,
    pub introduction: String,
    pub lessons: Vec<Lesson>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    pub title: String,
    pub task: String,
    pub starter: String,
    pub hints: Vec<String>,
    pub checks: Vec<Scenario>,
    pub solution: String,
    /// The solution with the words around it.
    pub explanation: String,
}

impl Course {
    /// What a learner's work is kept under. It outlasts changes to the wording, the checks and the order.
    pub fn lesson_id(&self, lesson: &Lesson) -> String {
        fingerprint(&[self.title.as_str(), &lesson.title, &lesson.starter].join("\0"))
    }

    /// What its trainer should mend: a starter that passes already, or a solution that does not.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for lesson @ Lesson { title, .. } in &self.lessons {
            if lesson.failure(&lesson.starter).is_none() {
                faults.push(format!("The starter of “{title}” passes every check already."));
            }
            faults.extend(
                lesson.failure(&lesson.solution).map(|why| format!("The solution of “{title}” {why}")),
            );
        }
        faults
    }
}

impl Lesson {
    /// The first reason why `script` does not finish the lesson.
    fn failure(&self, script: &str) -> Option<String> {
        let analysis = Analysis::new(script);
        if let Some(error) = analysis.diagnostics.iter().find(|one| one.severity == Severity::Error) {
            return Some(format!(
                "has an error on its line {}. {}",
                analysis.line(error.span),
                error.message
            ));
        }
        self.checks.iter().find_map(|check| {
            let mismatch = verify(analysis.program.clone(), check).mismatches.into_iter().next()?;
            Some(format!("fails “{}”. {mismatch}", check.about))
        })
    }
}

/// Stored progress is found by this, so it must never change.
pub fn fingerprint(text: &str) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    format!("{:x}", hasher.finish())
}
