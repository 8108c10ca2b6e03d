//! `tableread test`.

use crate::run::warn_of_errors;
use crate::{Status, input};
use std::io::{Result, Write};
use std::path::{Path, PathBuf};
use tableread_verify::verify;

pub fn test(path: &Path, scenarios: &[PathBuf]) -> Result<Status> {
    let analysis = input::script(path)?;
    let loaded: Vec<_> = scenarios.iter().map(|file| input::scenario(file)).collect::<Result<_>>()?;
    let status = warn_of_errors(path, &analysis);
    let mut out = anstream::stdout().lock();
    let mut failed = 0;
    for (file, scenario) in scenarios.iter().zip(&loaded) {
        let mismatches = verify(analysis.program.clone(), scenario);
        failed += usize::from(!mismatches.is_empty());
        writeln!(out, "{} {}", if mismatches.is_empty() { "pass" } else { "FAIL" }, file.display())?;
        for mismatch in mismatches {
            let turn = mismatch.turn.map(|turn| format!("turn {turn}: ")).unwrap_or_default();
            let place = mismatch
                .span
                .map(|span| format!("{}:{}: ", path.display(), analysis.line(span)))
                .unwrap_or_default();
            writeln!(out, "     {turn}{place}{}", mismatch.message)?;
        }
    }
    writeln!(out, "{} passed, {failed} failed", scenarios.len() - failed)?;
    Ok(status.max(Status::faulty_if(failed > 0)))
}
