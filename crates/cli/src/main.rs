//! The `tableread` command.

mod check;
mod course;
mod editor;
mod explore;
mod finding;
mod import;
mod input;
mod junit;
mod link;
mod markdown;
mod progress;
mod python;
mod report;
mod rewrite;
mod run;
mod spec;
mod suites;
mod test;

use clap::{Parser, Subcommand, ValueEnum};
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
    /// Report the problems in scripts, and in the agentscript code blocks of Markdown files
    Check(check::Options),
    /// Print the script with every automatic fix applied
    Fix(rewrite::Options),
    /// Print the script, formatted
    Fmt(rewrite::Options),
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
    /// Serve an editor as a language server, on standard input and output
    Lsp {
        /// Changes nothing; many editors pass it
        #[arg(long)]
        stdio: bool,
    },
    /// Print a script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
    /// Do one job from standard input; the command starts this for each run of Python
    #[command(hide = true)]
    Python,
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
    tableread_verify::use_python(python::run);
    let result = match Arguments::parse().command {
        Command::Check(options) => check::check(&options),
        Command::Fix(options) => rewrite::fix(&options),
        Command::Fmt(options) => rewrite::format(&options),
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
        Command::Lsp { .. } => editor::serve(),
        Command::Completions { shell } => editor::completions(shell),
        Command::Python => python::serve(),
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
