//! `tableread test`.

use crate::run::warn_of_errors;
use crate::{Status, input};
use std::io::{Result, Write};
use std::path::{Path, PathBuf};
use tableread_verify::{Verdict, verify};

pub fn test(path: &Path, scenarios: &[PathBuf]) -> Result<Status> {
    let analysis = input::script(path)?;
    let loaded: Vec<_> = scenarios.iter().map(|file| input::scenario(file)).collect::<Result<_>>()?;
    let status = warn_of_errors(path, &analysis);
    let mut out = anstream::stdout().lock();
    let mut failed = 0;
    for (file, scenario) in scenarios.iter().zip(&loaded) {
        let Verdict { conversation, mismatches } = verify(analysis.program.clone(), scenario);
        failed += usize::from(!mismatches.is_empty());
        writeln!(out, "{} {}", if mismatches.is_empty() { "pass" } else { "FAIL" }, file.display())?;
        for mismatch in mismatches {
            let place = mismatch.place.map(|(turn, step)| {
                let line =
                    conversation.turns[turn].steps.get(step).map_or(1, |step| analysis.line(step.span));
                format!("{}:{line}: turn {}: ", path.display(), turn + 1)
            });
            writeln!(out, "     {}{mismatch}", place.unwrap_or_default())?;
        }
    }
    writeln!(out, "{} passed, {failed} failed", scenarios.len() - failed)?;
    Ok(status.max(Status::faulty_if(failed > 0)))
}
