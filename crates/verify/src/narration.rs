//! Steps and turns in plain words. Code stands between backticks.

use crate::{Conversation, Turn};
use tableread_language::program::Program;
use tableread_runtime::value::{Object, Value, literal};
use tableread_runtime::{ActionResult, Decision, Event, Outcome, Phase, Step};
use tableread_syntax::shortened;

#[derive(Debug, PartialEq)]
pub struct Told {
    pub title: String,
    /// Values, one on a line, or what was said.
    pub detail: String,
}

pub fn tell(program: &Program, step: &Step) -> Told {
    let written =
        || shortened(program.text(step.span).lines().next().unwrap_or_default(), 120).replace('`', "'");
    let title = match &step.event {
        Event::Enter => step.subagent.map(|id| program[id].label().into_owned()).unwrap_or_default(),
        Event::Phase(Phase::Before) => "Before reasoning".into(),
        Event::Phase(Phase::Instructions) => "Instructions".into(),
        Event::Phase(Phase::After) => "After reasoning".into(),
        Event::Condition { holds, .. } => format!("`{}` is {holds}", written()),
        Event::Assign { variable, .. } => format!("Set `{}`", program[*variable].name),
        Event::Action(call, ActionResult::Outputs(_)) => format!("Ran `{}`", call.callee.name(program)),
        Event::Action(call, ActionResult::Error(_)) => format!("`{}` failed", call.callee.name(program)),
        Event::Model(_, Decision::Call { call, .. }) => format!("The model called `{call}`"),
        Event::Model(_, Decision::Say { .. }) => "The model replied".into(),
        Event::Model(_, Decision::Fail { .. }) => "The model call failed".into(),
        Event::Transition(target) => format!("Went to `{}`", program[*target].name),
        Event::Delegate(target) => format!("Consulted `{}`", program[*target].name),
        Event::Return(_) => "The answer came back, unseen by the user".into(),
        Event::Reply(_) => "Said to the user".into(),
        Event::Render { format, .. } => format!("Showed `{format}`"),
        Event::Escalate => "Handed over to a person".into(),
        Event::EndSession => "Ended the session".into(),
        Event::Dropped => format!("Skipped `{}`, which Salesforce drops", written()),
        Event::Notice(text) => text.lines().next().unwrap_or_default().into(),
        Event::Error(text) => text.clone(),
    };
    let detail = match &step.event {
        Event::Condition { reads, .. } => reads
            .iter()
            .map(|(span, value)| format!("{} = {}\n", program.text(*span), brief(value)))
            .collect(),
        Event::Assign { old, new, .. } => format!("{} → {}", brief(old), brief(new)),
        Event::Action(call, ActionResult::Outputs(outputs)) => {
            fields("in  ", &call.inputs) + &fields("out ", outputs)
        }
        Event::Action(call, ActionResult::Error(error)) => fields("in  ", &call.inputs) + error,
        Event::Model(_, Decision::Call { args: values, .. }) | Event::Render { inputs: values, .. } => {
            fields("", values)
        }
        Event::Return(text) | Event::Reply(text) | Event::Model(_, Decision::Fail { fail: text }) => {
            text.clone()
        }
        Event::Notice(text) => text.split_once('\n').unwrap_or_default().1.into(),
        _ => String::new(),
    };
    Told { title, detail }
}

pub fn brief(value: &Value) -> String {
    shortened(&literal(value), 400)
}

fn fields(lead: &str, object: &Object) -> String {
    object.iter().map(|(name, value)| format!("{lead}{name} = {}\n", brief(value))).collect()
}

impl Turn {
    pub fn summary(&self, program: &Program) -> String {
        let (mut ran, mut failed, mut changed) = (Vec::new(), Vec::new(), Vec::new());
        for step in &self.steps {
            let (list, name) = match &step.event {
                Event::Action(call, ActionResult::Outputs(_)) => (&mut ran, call.callee.name(program)),
                Event::Action(call, ActionResult::Error(_)) => (&mut failed, call.callee.name(program)),
                Event::Assign { variable, old, new } if old != new && !program[*variable].is_implicit() => {
                    (&mut changed, program[*variable].name.as_str())
                }
                _ => continue,
            };
            if list.len() < MOST_NAMED && !list.contains(&name) {
                list.push(name);
            }
        }
        let visited = self.subagents(program);
        let Some((last, earlier)) = visited.split_last() else {
            return "No subagent got this message.".into();
        };
        let mut summary = match earlier {
            [] => format!("`{last}` took the message."),
            _ => format!("The message went through `{}` to `{last}`.", earlier.join("`, `")),
        };
        for (names, verb) in [(ran, "ran"), (failed, "failed"), (changed, "changed")] {
            match names.split_last() {
                Some((last, [])) => summary += &format!(" `{last}` {verb}."),
                Some((last, others)) => {
                    summary += &format!(" `{}` and `{last}` {verb}.", others.join("`, `"))
                }
                None => {}
            }
        }
        summary
            + match self.outcome {
                Some(Outcome::Replied) => " The agent replied.",
                Some(Outcome::Escalated) => " A person took over.",
                Some(Outcome::Ended) => " The session ended.",
                Some(Outcome::Error) => " The turn stopped with an error.",
                None => " The model has yet to decide.",
            }
    }
}

/// The most actions, or variables, that a summary names.
const MOST_NAMED: usize = 8;

/// Where two runs of the same messages part.
#[derive(Debug, PartialEq)]
pub struct Difference {
    pub turn: usize,
    pub step: usize,
    /// What the earlier run did there.
    pub before: String,
}

/// Steps are compared as they are told, and not by place, because the scripts may differ.
pub fn first_difference(earlier: &Conversation, later: &Conversation) -> Option<Difference> {
    let (old, new) = (earlier.program(), later.program());
    let changed = |was: &Step, is: Option<&Step>| {
        let told = tell(old, was);
        match (&was.event, is.filter(|is| tell(new, is) == told).map(|is| &is.event)) {
            (_, None) => Some([told.title.as_str(), &told.detail].join("\n").trim_end().to_owned()),
            (Event::Model(was, _), Some(Event::Model(is, _))) => {
                let names = |tool: &tableread_language::program::Tool| tool.name.clone();
                if !was.tools(old).map(names).eq(is.tools(new).map(names)) {
                    return Some("The model was offered other tools".into());
                }
                ((&was.system, &was.reasoning) != (&is.system, &is.reasoning))
                    .then(|| "The prompt had other text".into())
            }
            _ => None,
        }
    };
    earlier.turns.iter().zip(&later.turns).enumerate().find_map(|(turn, (was, is))| {
        let (step, before) =
            (0..was.steps.len().max(is.steps.len())).find_map(|step| match was.steps.get(step) {
                Some(was) => Some((step, changed(was, is.steps.get(step))?)),
                None => Some((step, "The turn ended here".into())),
            })?;
        Some(Difference { turn, step: step.min(is.steps.len().saturating_sub(1)), before })
    })
}
