//! `tableread report`.

use crate::{Status, input, link};
use clap::Args;
use std::io::{Result, Write, stdout};
use std::num::NonZeroUsize;
use tableread_report::{faults, markdown, shrink};

#[derive(Args)]
#[group(skip)]
#[command(mut_arg("file", |file| file.help("A script, a project file (.json), or - for a script on standard input")))]
pub struct Options {
    #[command(flatten)]
    link: link::Options,
    /// Which fault to report, by its number in the list that is printed when there are several
    #[arg(long, value_name = "N")]
    fault: Option<NonZeroUsize>,
}

pub fn report(Options { link: options, fault }: &Options) -> Result<Status> {
    let about = |problem: String| input::about(&options.file, problem);
    let project = link::filled(input::project(&options.file)?, options)?;
    let choices = faults(&project);
    let choice = match (fault, choices.as_slice()) {
        (Some(number), _) => choices
            .get(number.get() - 1)
            .ok_or_else(|| about(format!("there is no fault {number}; the list has {}", choices.len())))?,
        (None, [only]) => only,
        (None, []) => {
            eprintln!("tableread: there is no diagnostic, run-time error or failing test to report");
            return Ok(Status::Fine);
        }
        (None, several) => {
            for (choice, number) in several.iter().zip(1..) {
                writeln!(stdout(), "{number}. {}", choice.title)?;
            }
            eprintln!("tableread: choose one with --fault N");
            return Ok(Status::Fine);
        }
    };
    let shrunk = shrink(&project, &choice.fault).map_err(about)?;
    let report = markdown(&shrunk, &options.base, options.replace_private).map_err(about)?;
    if !options.replace_private {
        link::warn_of_private(&report.findings);
    }
    if !report.still_shows {
        eprintln!("tableread: with the stand-ins, the fault does not show");
    }
    stdout().write_all(report.text.as_bytes()).map(|()| Status::Fine)
}
