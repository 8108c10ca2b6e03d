//! `tableread test`.

use crate::run::warn_of_errors;
use crate::suites::{Inputs, Suite, load};
use crate::{Status, junit};
use clap::{Args, ValueEnum};
use std::io::{Result, Write};
use std::path::Path;
use tableread_language::Analysis;
use tableread_syntax::counted;
use tableread_verify::{Mismatch, Parts, Scenario, Verdict, verify_all};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    inputs: Inputs,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// First list the subagents, tools and branches that no test reaches
    #[arg(long)]
    coverage: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Junit,
}

/// A test that has been played.
pub struct Case<'a> {
    pub suite: &'a Suite,
    /// From 1.
    pub number: usize,
    pub scenario: &'a Scenario,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Grade {
    Passed,
    Failed,
    Unchecked,
}

pub fn test(options: &Options) -> Result<Status> {
    let path = &options.inputs.file;
    let (analysis, suites) = load(&options.inputs)?;
    let status = warn_of_errors(path, &analysis);
    let mut cases = Vec::new();
    for suite in &suites {
        let verdicts = verify_all(analysis.program.clone(), &suite.scenarios).zip(&suite.scenarios).zip(1..);
        cases.extend(verdicts.map(|((verdict, scenario), number)| Case { suite, number, scenario, verdict }));
    }
    let mut out = anstream::stdout().lock();
    match options.format {
        Format::Text => {
            options.coverage.then(|| coverage(path, &analysis, &cases, &mut out)).transpose()?;
            report(path, &analysis, &cases, &mut out)?
        }
        Format::Junit => junit::report(path, &analysis, &cases, &mut out)?,
    }
    Ok(status.max(Status::faulty_if(cases.iter().any(|case| case.grade() == Grade::Failed))))
}

impl Case<'_> {
    pub fn grade(&self) -> Grade {
        match self.verdict.mismatches.is_empty() {
            false => Grade::Failed,
            true if self.scenario.is_unchecked() => Grade::Unchecked,
            true => Grade::Passed,
        }
    }

    /// Numbered, since two cases may have the same message.
    pub fn name(&self) -> String {
        format!("#{} {}", self.number, self.scenario.title().split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// Each mismatch, after its place in the script.
    pub fn faults(&self, path: &Path, analysis: &Analysis) -> Vec<String> {
        let placed = |mismatch: &Mismatch| {
            let Some((turn, step)) = mismatch.place else { return mismatch.to_string() };
            let step = self.verdict.conversation.turns[turn].steps.get(step);
            let line = step.map_or(1, |step| analysis.line(step.span));
            format!("{}:{line}: turn {}: {mismatch}", path.display(), turn + 1)
        };
        self.verdict.mismatches.iter().map(placed).collect()
    }
}

fn coverage(path: &Path, analysis: &Analysis, cases: &[Case], out: &mut impl Write) -> Result<()> {
    let parts = Parts::new(&analysis.program);
    let covered = parts.covered_by(cases.iter().map(|case| &case.verdict.conversation));
    for (part, _) in parts.list.iter().zip(&covered).filter(|(_, is_covered)| !**is_covered) {
        writeln!(
            out,
            "{}:{}: no test reaches the {} `{}`",
            path.display(),
            analysis.line(part.span),
            part.kind.name(),
            part.name
        )?;
    }
    writeln!(out, "The tests reach {}", parts.summary(&covered))
}

fn report(path: &Path, analysis: &Analysis, cases: &[Case], out: &mut impl Write) -> Result<()> {
    for case in cases {
        let grade = match case.grade() {
            Grade::Passed => "pass",
            Grade::Failed => "FAIL",
            Grade::Unchecked => "not checked",
        };
        writeln!(out, "{grade} {} {}", case.suite.path.display(), case.name())?;
        case.faults(path, analysis).iter().try_for_each(|fault| writeln!(out, "     {fault}"))?;
        case.scenario.unchecked().try_for_each(|words| writeln!(out, "     not checked: {words}"))?;
    }
    let count = |grade| cases.iter().filter(|case| case.grade() == grade).count();
    write!(out, "{} passed, {} failed", count(Grade::Passed), count(Grade::Failed))?;
    match cases.iter().flat_map(|case| case.scenario.unchecked()).count() {
        0 => writeln!(out),
        left => writeln!(
            out,
            ", {} not checked; {} left to a real model or an org",
            count(Grade::Unchecked),
            counted(left, "expectation")
        ),
    }
}
