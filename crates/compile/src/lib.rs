//! Compiles a program to AgentJSON, in the shape that Salesforce's compiler 2.41.1 gives it.

mod actions;
mod agent;
mod expressions;
mod formats;
mod modality;
mod nodes;
mod steps;
mod surfaces;
mod text;
mod tools;
mod unknown;
mod variables;

use serde::Serialize;
use tableread_language::{Analysis, Diagnostic, Severity};

/// The AgentJSON of a script, ready to be serialized.
///
/// The errors are the script's own or, if it has none, name each construct whose output is not known.
pub fn compile(analysis: &Analysis) -> Result<impl Serialize, Vec<Diagnostic>> {
    let mut errors: Vec<_> = analysis
        .diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.severity == Severity::Error)
        .cloned()
        .collect();
    if errors.is_empty() {
        errors = unknown::constructs(&analysis.program);
    }
    if errors.is_empty() { Ok(agent::agent(&analysis.program)) } else { Err(errors) }
}
