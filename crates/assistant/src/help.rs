//! Says what the assistant can do, with requests that fit the script.

use crate::desk::{Desk, Doubt, require};
use crate::reading::Phrase;
use crate::{Reply, edits};
use tableread_language::Severity;
use tableread_language::program::Scalar;

const SKILLS: &str = "I have no model: I match words against this script's names. I can add, rename and \
    remove subagents, actions and variables; add rules, gates, routes and instructions; review the \
    script; test it; and explain any part of it.";

const SKILLS_IN_FLOWS: &str = "I have no model: I match words against this flow's names. I can rename \
    things, set a description, review the flow, test it, and explain any part of it.";

pub fn read(desk: &Desk, phrase: Phrase) -> Result<Reply, Doubt> {
    let asks = "help [me]|what (can|do) you do|what can i (ask|say|do) [you]|who are you|\
        how do i use (you|this)|thanks|thank you";
    require(phrase.clone().after("$courtesy").is_empty() || phrase.is(asks))?;
    Ok(offer(desk, ""))
}

pub fn offer(desk: &Desk, lead: &str) -> Reply {
    let program = desk.program;
    let action = program.tools().filter_map(|tool| tool.action()).last().map(|id| &program[id].name);
    let worker = desk.workers().last().map(|id| &program[id].name);
    let number = program.variables.iter().find(|variable| variable.ty == Some(Scalar::Number.into()));
    let changes = [
        (desk.analysis.count(Severity::Error) > 0).then(|| "Fix the errors".into()),
        Some("Add a subagent for complaints".into()),
        number.map(|number| format!("Apologise when {} is over 3", number.name)),
        action.map(|action| format!("Require verification before {action}")),
        action.map(|action| format!("Escalate after three failures of {action}")),
        Some("Add a variable called nickname".into()),
    ];
    // Only what would work is suggested.
    let works =
        |request: &String| edits::read(&Desk { request, ..desk.clone() }, Phrase::new(request)).is_ok();
    let others = [
        Some("Review the script".into()),
        action.map(|action| {
            format!(
                "Test that {action} {}",
                if program.is_flow() { "never runs" } else { "needs verification" }
            )
        }),
        Some(worker.map_or("Explain the script".into(), |worker| {
            format!("Explain the {worker} {}", if program.is_flow() { "node" } else { "subagent" })
        })),
    ];
    let choices =
        changes.into_iter().flatten().filter(works).take(3).chain(others.into_iter().flatten()).collect();
    let skills = if program.is_flow() { SKILLS_IN_FLOWS } else { SKILLS };
    Reply { text: format!("{lead} {skills}").trim_start().to_owned(), choices, items: Vec::new() }
}
