//! Writes a shrunk project up for an issue tracker. Whatever a user wrote stands in code, where it is only text.

use crate::fault::{Origin, Sighting};
use crate::shrink::line_count;
use crate::{Fault, Kind, Shrunk};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tableread_language::Analysis;
use tableread_project::{Finding, Project, length_warning};
use tableread_runtime::value::{Object, literal};
use tableread_runtime::{ActionResult, Decision, Event};
use tableread_syntax::{Span, line_span, shortened};
use tableread_verify::Conversation;

/// How much of a message or a value a step shows, in letters. The link has all of it.
const EXCERPT: usize = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub text: String,
    /// The likely personal data in the shrunk project, whether or not it was replaced.
    pub findings: Vec<Finding>,
    /// False if the stand-ins changed or hid the fault.
    pub still_shows: bool,
}

pub fn markdown(shrunk: &Shrunk, base_url: &str, uses_stand_ins: bool) -> Result<Report, String> {
    let findings = shrunk.findings.clone();
    let replaced = if uses_stand_ins { findings.as_slice() } else { &[] };
    let (project, fault) = (shrunk.project.without(replaced)?, without(&shrunk.fault, replaced)?);
    let analysis = Analysis::new(&project.script);
    let sighting = fault.find(&project, &analysis);
    let (title, origin, expected) = match (&fault.kind, &fault.comparison) {
        (Kind::Diagnostic(name), _) => {
            (format!("The script gets {}", code(name)), None, "No such diagnostic.".into())
        }
        (Kind::Stop, _) => {
            ("A turn stops with an error".into(), Some(Origin::Conversation), "The turn finishes.".into())
        }
        (Kind::Test, None) => ("A test fails".into(), Some(Origin::Test(0)), "The test passes.".into()),
        (Kind::Test, Some((expected, _))) => (
            "A test fails".into(),
            Some(Origin::Test(0)),
            fenced("text", &format!("{}: {expected}", fault.message)),
        ),
    };
    let mut parts = vec![format!("## {title}"), link(&project, base_url)?];
    parts.extend(["### Script".into(), fenced("agentscript", project.script.trim_start_matches('\u{feff}'))]);
    let played =
        origin.map(|origin| steps(&origin.play(&project, &analysis))).filter(|steps| !steps.is_empty());
    parts.extend(["### Steps".into(), played.unwrap_or("1. Open the link.".into())]);
    for test in &project.scenarios {
        parts.extend(["As a test:".into(), fenced("json", &json!(test).to_string())]);
    }
    parts.extend(["### Expected".into(), expected, "### Actual".into()]);
    parts.push(match &sighting {
        Some(sighting) => actual(sighting, &analysis),
        // What happened is left out, since an excerpt of it can hold part of what was replaced.
        None => {
            format!("With the stand-ins, this fault does not show:\n\n{}", fenced("text", &fault.message))
        }
    });
    parts.push(format!(
        "Tableread {}. Shrunk from {} lines to {}{}.{}\n",
        env!("CARGO_PKG_VERSION"),
        shrunk.original_lines,
        line_count(&project.script),
        if shrunk.is_minimal { "" } else { ", which may not be the smallest" },
        if replaced.is_empty() { "" } else { " Stand-ins replace likely personal data." },
    ));
    Ok(Report { text: parts.join("\n\n"), still_shows: sighting.is_some(), findings })
}

/// The fault as it reads with stand-ins.
fn without(fault: &Fault, findings: &[Finding]) -> Result<Fault, String> {
    let mut fault = fault.clone();
    let compared = fault.comparison.iter_mut().flat_map(|(expected, actual)| [expected, actual]);
    for text in compared.chain([&mut fault.message, &mut fault.text]) {
        *text = Project::of_script(text.as_str()).without(findings)?.script;
    }
    Ok(fault)
}

fn link(project: &Project, base_url: &str) -> Result<String, String> {
    let mut url = String::new();
    for letter in base_url.chars().take_while(|letter| *letter != '#') {
        match letter {
            '\0'..=' ' | '(' | ')' | '<' | '>' | '\\' => url += &format!("%{:02X}", letter as u8),
            _ => url.push(letter),
        }
    }
    url = format!("{url}#{}", project.to_link().map_err(|error| error.to_string())?);
    let warning = length_warning(url.len())
        .map(|warning| format!(" (The link has {} characters. {warning})", url.len()));
    Ok(format!("[Open it in Tableread]({url}){}", warning.unwrap_or_default()))
}

fn steps(conversation: &Conversation) -> String {
    let mut steps: Vec<_> =
        assignments(conversation.context()).map(|all| format!("Start with {all}.")).into_iter().collect();
    for turn in &conversation.turns {
        steps.extend(assignments(&turn.set).map(|all| format!("Set {all}.")));
        let told = turn.steps.iter().filter_map(|step| match &step.event {
            Event::Model(_, Decision::Say { say }) => Some(format!("The model says {}", code(say))),
            Event::Model(_, Decision::Call { call, args }) => {
                let args = assignments(args).map(|all| format!(" with {all}"));
                Some(format!("The model calls {}{}.", code(call), args.unwrap_or_default()))
            }
            Event::Action(invocation, result) => {
                let name = code(invocation.callee.name(conversation.program()));
                Some(match result {
                    ActionResult::Outputs(outputs) => {
                        format!("{name} returns {}.", assignments(outputs).unwrap_or("nothing".into()))
                    }
                    ActionResult::Error(error) => format!("{name} fails with {}", code(error)),
                })
            }
            _ => None,
        });
        steps.push(told.fold(format!("Send {}", code(&turn.user)), |step, told| step + "\n    - " + &told));
    }
    let numbered = steps.iter().zip(1..).map(|(step, number)| format!("{number}. {step}"));
    numbered.collect::<Vec<_>>().join("\n")
}

fn assignments(values: &Object) -> Option<String> {
    let each = values.iter().map(|(name, value)| code(&format!("{name} = {}", literal(value))));
    (!values.is_empty()).then(|| each.collect::<Vec<_>>().join(", "))
}

fn actual(Sighting { fault, origin, span, place }: &Sighting, analysis: &Analysis) -> String {
    let told = match (origin, &fault.comparison) {
        (Origin::Script(severity), _) => format!("{}: {}", severity.name(), fault.message),
        (_, Some((_, actual))) => format!("{}: {actual}", fault.message),
        _ => fault.message.clone(),
    };
    if *span == Span::default() {
        return fenced("text", &told);
    }
    let line = analysis.program.text(line_span(analysis.source(), span.before()));
    let turn = place.map(|(turn, _)| format!(" in turn {}", turn + 1)).unwrap_or_default();
    format!("{}\n\nAt line {}{turn}: {}", fenced("text", &told), analysis.line(*span), code(line.trim()))
}

fn fenced(language: &str, text: &str) -> String {
    let fence = "`".repeat(3.max(backticks(text) + 1));
    format!("{fence}{language}\n{}\n{fence}", text.trim_end_matches(['\r', '\n']))
}

/// On one line, since a blank line would end it.
fn code(text: &str) -> String {
    let text = shortened(text, EXCERPT).replace(['\r', '\n'], " ");
    let fence = "`".repeat(backticks(&text) + 1);
    let padding = if fence.len() > 1 || text.is_empty() { " " } else { "" };
    [&fence, padding, &text, padding, &fence].concat()
}

/// The longest run of them.
fn backticks(text: &str) -> usize {
    text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0)
}
