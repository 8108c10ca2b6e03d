//! The `tableread` command.

mod check;
mod course;
mod explore;
mod import;
mod input;
mod junit;
mod link;
mod report;
mod rewrite;
mod run;
mod spec;
mod suites;
mod test;

use clap::{Args, Parser, Subcommand, ValueEnum};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

/// Check, run and test Agent Script without a Salesforce org.
///
/// Exit status: 0 if all is well, 1 for errors, failed tests or findings, 2 for wrong usage or an unreadable file.
#[derive(Parser)]
#[command(name = "tableread", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Report the problems in scripts
    Check {
        /// Scripts, folders to search for .agent files, or - for standard input
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Print the script with every automatic fix applied
    Fix(Rewrite),
    /// Print the script, formatted
    Fmt(Rewrite),
    /// Print the script's AgentJSON
    Compile { file: PathBuf },
    /// Talk to an agent, with the mock model
    Run {
        file: PathBuf,
        /// A message to send; repeat it for more turns. Without it, messages are read from standard input
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        say: Vec<String>,
        /// With json, print the conversation as a scenario that `test` can run
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Play scenarios and Agentforce test specs against a script
    Test(test::Options),
    /// Search every course that a conversation can take, for faults or for a counterexample to a rule
    Explore(explore::Options),
    /// Print tests as an Agentforce test spec, or as scenarios
    Spec(spec::Options),
    /// Print a script made from a legacy agent; what needs review goes to standard error
    Import {
        /// A folder of metadata, one planner inside such a folder, or a text file
        path: PathBuf,
    },
    /// Print a link that opens a script, a project file or a course in the playground
    Link(link::Options),
    /// Print the script, or the course, inside a link
    Open {
        /// The link, or - for standard input
        link: String,
        /// With json, print the whole project as a project file
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Shrink a script and its conversation to what shows one fault, and print a bug report in Markdown
    Report(report::Options),
    /// Check that each lesson's starter fails its checks, and that its solution passes
    Course { file: PathBuf },
}

#[derive(Args)]
struct Rewrite {
    /// The script, or - for standard input
    file: PathBuf,
    /// Save the result in the file instead
    #[arg(long)]
    write: bool,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

/// How a command ended. The worst one counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine,
    Faulty,
    Unusable,
}

impl Status {
    fn faulty_if(has_faults: bool) -> Status {
        if has_faults { Status::Faulty } else { Status::Fine }
    }
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Check { paths, format } => check::check(&paths, format),
        Command::Fix(Rewrite { file, write }) => rewrite::fix(&file, write),
        Command::Fmt(Rewrite { file, write }) => rewrite::format(&file, write),
        Command::Compile { file } => rewrite::compile(&file),
        Command::Run { file, say, format } => run::run(&file, say, format),
        Command::Test(options) => test::test(&options),
        Command::Explore(options) => explore::run(&options),
        Command::Spec(options) => spec::spec(&options),
        Command::Import { path } => import::import(&path),
        Command::Link(options) => link::link(&options),
        Command::Open { link, format } => link::open(&link, format),
        Command::Report(options) => report::report(&options),
        Command::Course { file } => course::course(&file),
    };
    ExitCode::from(result.unwrap_or_else(|error| complain(&error)) as u8)
}

fn complain(error: &std::io::Error) -> Status {
    // Whoever closed the pipe has read enough.
    if error.kind() != ErrorKind::BrokenPipe {
        eprintln!("tableread: {error}");
    }
    Status::Unusable
}
