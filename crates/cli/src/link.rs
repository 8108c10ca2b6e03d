//! `tableread link` and `tableread open`.

use crate::{Format, Status, course, input};
use clap::Args;
use std::io::{Error, Result, Write, stdout};
use std::path::{Path, PathBuf};
use tableread_language::Analysis;
use tableread_project::{DOCUMENT_LIMIT, Document, Finding, Project, is_link, length_warning};
use tableread_verify::Conversation;

#[derive(Args)]
pub struct Options {
    /// A script, a project file (.json), a course (.md), or - for a script on standard input
    pub file: PathBuf,
    /// Where the playground is hosted
    #[arg(long, value_name = "URL", env = "TABLEREAD_URL", default_value = "http://127.0.0.1:8080/")]
    pub base: String,
    /// A scenario to open on
    #[arg(long, value_name = "SCENARIO")]
    conversation: Option<PathBuf>,
    /// A scenario to carry as a test; repeat it for more
    #[arg(long, value_name = "SCENARIO")]
    test: Vec<PathBuf>,
    /// Put stand-ins in place of likely personal data and secrets
    #[arg(long)]
    pub replace_private: bool,
}

pub fn link(options: &Options) -> Result<Status> {
    let path = &options.file;
    let is_bare = options.conversation.is_none() && options.test.is_empty() && !options.replace_private;
    let fragment = match input::document(path)? {
        Document::Project(project) => without_private(filled(*project, options)?, options)?.to_link(),
        Document::Course(markdown) if is_bare => {
            course::read(path, &markdown)?;
            Document::course_link(&markdown)
        }
        Document::Course(_) => return Err(input::about(path, "a course takes no option but --base")),
        Document::Scenarios(_) => {
            return Err(input::about(
                path,
                "this is a scenario; name its script, and give this as --conversation",
            ));
        }
    };
    let base = options.base.split('#').next().unwrap_or_default();
    let link = format!("{base}#{}", fragment.map_err(|error| input::about(path, error))?);
    if let Some(warning) = length_warning(link.len()) {
        eprintln!(
            "tableread: the link has {} characters. {warning} You can send the file instead.",
            link.len()
        );
    }
    writeln!(stdout(), "{link}").map(|()| Status::Fine)
}

pub fn filled(project: Project, options: &Options) -> Result<Project> {
    let mut project = project.in_sight();
    for path in &options.test {
        project.scenarios.push(input::scenario(path)?);
    }
    if let Some(path) = &options.conversation {
        project.play(input::scenario(path)?);
        let program = Analysis::new(&project.script).program;
        project.conversation =
            Conversation::replayed(program, &project.conversation, project.setup.clone()).recording();
    }
    Ok(project)
}

fn without_private(project: Project, options: &Options) -> Result<Project> {
    let findings = project.private_data().map_err(Error::other)?;
    if !options.replace_private {
        warn_of_private(&findings);
        return Ok(project);
    }
    let replaced = project.without(&findings).map_err(Error::other)?;
    if !replaced.takes_course_of(&project) {
        eprintln!("tableread: with the stand-ins, the conversation takes another course");
    }
    Ok(replaced)
}

pub fn warn_of_private(findings: &[Finding]) {
    findings.iter().for_each(|finding| eprintln!("tableread: {}: {}", finding.kind, finding.text));
    if !findings.is_empty() {
        eprintln!("tableread: anyone who has the link can read the above; --replace-private leaves it out");
    }
}

pub fn open(link: &str, format: Format) -> Result<Status> {
    // Percent-encoding can make a document three times as long.
    let link = if link == "-" { &input::text(Path::new(link), 3 * DOCUMENT_LIMIT)? } else { link };
    let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment).trim();
    let mut parts = std::iter::successors(Some(fragment), |rest| Some(rest.split_once('&')?.1));
    let Some(fragment) = parts.find(|rest| is_link(rest)) else {
        return Err(Error::other("this is not a Tableread link, which has `#v2=` or `#script=` in it"));
    };
    let text = match Document::from_link(fragment).map_err(|error| Error::other(error.to_string()))? {
        Document::Project(project) if format == Format::Json => project.to_file().map_err(Error::other)?,
        Document::Project(project) => project.script,
        Document::Course(markdown) if format == Format::Text => markdown,
        _ => return Err(Error::other("this link holds a course, which has no JSON form")),
    };
    stdout().write_all(text.as_bytes()).map(|()| Status::Fine)
}
