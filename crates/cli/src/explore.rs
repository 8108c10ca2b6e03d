//! `tableread explore`.

use crate::run::warn_of_errors;
use crate::{Format, Status, input};
use clap::Args;
use std::io::{Error, IsTerminal, Result, Write, stderr, stdout};
use std::path::{Path, PathBuf};
use tableread_explore::{Exploration, Finding, Limits, check, explore};
use tableread_language::Analysis;
use tableread_runtime::Decision;
use tableread_syntax::counted;
use tableread_verify::Rule;

#[derive(Args)]
pub struct Options {
    /// A script, or a project file, whose rules are checked too
    file: PathBuf,
    /// Look only for a conversation that gets to @actions.NAME or @subagent.NAME, and print it as a scenario
    #[arg(long, value_name = "TARGET")]
    never: Option<String>,
    /// Count only a time at which this condition holds
    #[arg(long = "while", value_name = "EXPR", requires = "never", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Print a small set of tests that covers all that can be reached, in place of the findings
    #[arg(long, conflicts_with = "never")]
    tests: bool,
    /// The longest conversation
    #[arg(long, value_name = "N", default_value_t = Limits::default().turns)]
    turns: usize,
    /// The most messages, decisions and results to try
    #[arg(long, value_name = "N", default_value_t = Limits::default().moves)]
    moves: usize,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(options: &Options) -> Result<Status> {
    let (path, project) = (&options.file, input::project(&options.file)?);
    let analysis = Analysis::new(project.script);
    let (status, limits) =
        (warn_of_errors(path, &analysis), Limits { turns: options.turns, moves: options.moves });
    let is_watched = stderr().is_terminal();
    let mut progress = |share: f64| {
        if is_watched {
            eprint!("\rSearching: {:.0}% of the limit", share * 100.0)
        }
    };
    let wipe = || is_watched.then(|| eprint!("\r\x1b[K"));
    if let Some(never) = options.never.clone() {
        let rule = Rule { never, condition: options.condition.clone().unwrap_or_default() };
        let answer = check(&analysis.program, &rule, limits, &mut progress).map_err(Error::other)?;
        wipe();
        let Some(Finding { witness: Some(witness), message, span, .. }) = &answer.finding else {
            writeln!(stdout(), "{}{}", answer.claim, samples(&answer.samples))?;
            return Ok(status);
        };
        eprintln!("Found: {}:{}: {message}", path.display(), analysis.line(*span));
        writeln!(stdout(), "{}", serde_json::to_string_pretty(&witness.scenario)?)?;
        return Ok(Status::Faulty);
    }
    let found = explore(&analysis.program, &project.rules, limits, &mut progress);
    wipe();
    if options.tests {
        eprintln!("{} for {}", counted(found.tests.len(), "test"), found.reach);
        writeln!(stdout(), "{}", serde_json::to_string_pretty(&found.tests)?)?;
        return Ok(status);
    }
    match options.format {
        Format::Json => writeln!(stdout(), "{}", serde_json::to_string_pretty(&found)?)?,
        Format::Text => describe(path, &analysis, &project.rules, &found, &mut stdout().lock())?,
    }
    let is_broken =
        found.answers.iter().any(|answer| answer.as_ref().map_or(true, |answer| answer.finding.is_some()));
    Ok(status.max(Status::faulty_if(is_broken || !found.findings.is_empty())))
}

fn describe(
    path: &Path,
    analysis: &Analysis,
    rules: &[Rule],
    found: &Exploration,
    out: &mut impl Write,
) -> Result<()> {
    let told = |finding: &Finding| {
        let turns = finding.witness.iter().flat_map(|witness| &witness.scenario.turns).zip(1..).map(
            |(turn, number)| {
                let decisions = turn.model.iter().flatten().map(|decision| match decision {
                    Decision::Call { call, .. } => call.as_str(),
                    Decision::Fail { .. } => "a failed call",
                    Decision::Say { .. } => "a reply",
                });
                format!(
                    "\n     turn {number}: {}",
                    Some(decisions.collect::<Vec<_>>().join(", "))
                        .filter(|list| !list.is_empty())
                        .unwrap_or("any message".into())
                )
            },
        );
        format!(
            "{}:{}: {}{}",
            path.display(),
            analysis.line(finding.span),
            finding.message,
            turns.collect::<String>()
        )
    };
    for (rule, answer) in rules.iter().zip(&found.answers) {
        match answer {
            Err(reason) => writeln!(out, "Rule {rule}. {reason}")?,
            Ok(answer) => writeln!(
                out,
                "{}",
                answer.finding.as_ref().map_or(format!("Rule {rule}. {}", answer.claim), told)
            )?,
        }
    }
    found.findings.iter().try_for_each(|finding| writeln!(out, "{}", told(finding)))?;
    for (span, message) in &found.undecided {
        writeln!(out, "{}:{}: {message}", path.display(), analysis.line(*span))?;
    }
    writeln!(out, "Reached {}.\n{}{}", found.reach, found.claim, samples(&found.samples))
}

fn samples(samples: &[String]) -> String {
    samples.iter().map(|line| format!("\n     {line}")).collect()
}
