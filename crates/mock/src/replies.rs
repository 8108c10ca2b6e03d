//! What the mock says. It reports results and asks for inputs; it never recites the prompt.

use crate::Choice;
use crate::cues::Cue;
use crate::decide::Situation;
use crate::dialogue::Call;
use crate::extract::{Sort, choices, is_personal};
use crate::phrases::{self, Tongue};
use crate::roles::Role;
use crate::words::{has_any, plain, spoken};
use tableread_language::program::{Action, Declaration, Program, ToolKind};
use tableread_runtime::value::{Value, render};
use tableread_runtime::{ActionResult, Callee};

/// The most characters of a value or a description in a reply.
const BRIEF: usize = 160;

/// The most outputs, or topics, in a reply.
const FEW: usize = 4;

pub(crate) fn question(input: &Declaration, tongue: Tongue) -> String {
    let name = spoken(&input.name).replace(" id", " ID");
    let options = choices(input.description());
    let own = || {
        tongue.fill(phrases::WHAT_IS_YOUR, name.trim_start_matches("customer ").trim_start_matches("user "))
    };
    match Sort::of(input) {
        Sort::Flag => tongue.fill(phrases::YES_OR_NO, &capitalised(name.trim_start_matches("is "))),
        _ if !options.is_empty() => {
            tongue.fill(phrases::WHICH, &format!("{name}: {}", tongue.list(&options, phrases::OR)))
        }
        Sort::Email | Sort::Phone => own(),
        Sort::Person if is_personal(input) => own(),
        _ if name.ends_with('s') && !has_any(&name, "status, address, business, class") => {
            tongue.fill(phrases::WHAT_ARE_THE, &name)
        }
        _ => tongue.fill(phrases::WHAT_IS_THE, &name),
    }
}

pub(crate) fn confirmation(action: &Action, tongue: Tongue) -> String {
    tongue.fill(phrases::CONFIRM, &action.settings.label(&action.name))
}

/// Messages to start a conversation with: the script's `# Try:` comments and starter prompts, or else one for each of its first topics.
pub fn suggestions(program: &Program) -> Vec<String> {
    let starters = program.settings.block("system").block("recommended_prompts").list("starter_prompts");
    let comments = program.source.lines().filter_map(|line| line.strip_prefix("# Try:")).map(str::trim);
    let written: Vec<_> = comments
        .chain(starters.iter().filter_map(|prompt| prompt.as_str()))
        .take(FEW)
        .map(str::to_owned)
        .collect();
    if !written.is_empty() {
        return written;
    }
    let (topics, tongue) = (topics(program), Tongue::of(program));
    let actions = program.tools().filter_map(|tool| tool.action());
    let requests =
        topics.iter().filter(|_| topics.len() > 1).map(|topic| tongue.fill(phrases::NEED_HELP, topic));
    let mut suggestions: Vec<_> = requests
        .chain(actions.map(|action| capitalised(&spoken(&program[action].name))))
        .chain([tongue.say(phrases::GREETING)])
        .collect();
    suggestions.dedup();
    suggestions.truncate(FEW - 1);
    suggestions
}

/// What the agent is for: the subagents that its start agent routes to, but for the general ones.
fn topics(program: &Program) -> Vec<String> {
    let routes =
        program.start.iter().flat_map(|&start| &program[start].tools).filter_map(|tool| tool.destination());
    let mut topics: Vec<String> = Vec::new();
    for subagent in
        routes.map(|id| &program[id]).take(FEW * 4).filter(|subagent| !Role::is_stock(Role::of(subagent)))
    {
        let topic = subagent.label().replace('_', " ").to_lowercase();
        if !has_any(&plain(&topic), "verif*, authenticat*, identity") && !topics.contains(&topic) {
            topics.push(topic);
        }
    }
    topics
}

impl Situation<'_> {
    /// `text`, after a report of what this turn's tools have done since the agent last spoke.
    pub fn after_report(&self, text: String) -> String {
        let unreported =
            self.dialogue.turn.rsplit(|message| message.role() == "assistant").next().unwrap_or_default();
        let mut sentences: Vec<_> =
            crate::dialogue::calls(unreported).filter_map(|call| self.report(call)).collect();
        sentences.dedup();
        if sentences.is_empty() && !text.is_empty() && self.cue == Some(Cue::Greeting) {
            return self.tongue.fill(phrases::HELLO, &text);
        }
        sentences.extend((!text.is_empty()).then_some(text));
        sentences.join(" ")
    }

    pub fn report(&self, call: Call) -> Option<String> {
        let tool = self.program[call.subagent].tools.iter().find(|tool| tool.name == call.name)?;
        match (&tool.kind, call.result) {
            (ToolKind::Action(_), ActionResult::Error(error)) => {
                Some(self.tongue.fill(phrases::FAILED, &sentence(error)))
            }
            (ToolKind::Action(_), ActionResult::Outputs(outputs))
                if self.program.is_flow()
                    && let Some(result) = outputs.get(Action::RESULT) =>
            {
                Some(capitalised(&sentence(&said(result, self.tongue))))
            }
            (ToolKind::Action(action), ActionResult::Outputs(outputs)) => {
                let action = &self.program[action.action];
                let shown = outputs.iter().filter(|(name, value)| {
                    !matches!(value, Value::Null | Value::Bool(true))
                        && *value != ""
                        && !has_any(&spoken(name), "json, raw, debug")
                        && call.args.get(*name) != Some(value)
                });
                let facts: Vec<_> = shown
                    .take(FEW)
                    .map(|(name, value)| {
                        format!("{}: {}", capitalised(&spoken(name)), sentence(&said(value, self.tongue)))
                    })
                    .collect();
                Some(if facts.is_empty() {
                    self.tongue.fill(phrases::DONE, &spoken(&action.settings.label(&action.name)))
                } else {
                    facts.join(" ")
                })
            }
            (ToolKind::Delegate(..), ActionResult::Outputs(outputs)) => {
                Some(outputs.get(Callee::REPLY).map_or_else(
                    || capitalised(&sentence(&said(&outputs.clone().into(), self.tongue))),
                    render,
                ))
            }
            (ToolKind::SetVariables(_), _) if !call.args.is_empty() => Some(self.tongue.say(phrases::NOTED)),
            (ToolKind::Skill(_), ActionResult::Outputs(outputs)) => {
                outputs.values().next().map(|text| sentence(&render(text)))
            }
            (ToolKind::Cancel, _) => Some(self.tongue.say(phrases::LEFT)),
            _ => None,
        }
    }

    pub fn reply(&self) -> Choice {
        let report = self.after_report(String::new());
        if !report.is_empty() {
            return self.say(report, "It reports what the tools returned.");
        }
        let (tongue, topics) = (self.tongue, topics(self.program));
        let offer = match topics.len() {
            0 | 1 => tongue.say(phrases::OPEN_OFFER),
            count => tongue.fill(phrases::OFFER, &tongue.list(&topics[..count.min(FEW + 1)], phrases::AND)),
        };
        let role = self.index.role(self.subagent.tools.len());
        let is_router = Some(self.request.subagent) == self.program.start
            && self.subagent.tools.iter().any(|tool| tool.destination().is_some());
        let (text, reason) =
            match (self.cue, role) {
                (Some(Cue::Thanks), _) => (tongue.say(phrases::WELCOME), ""),
                (Some(Cue::Goodbye), _) => (tongue.say(phrases::GOODBYE), ""),
                (Some(Cue::Cancel), _) => (tongue.say(phrases::LEFT), ""),
                (Some(Cue::Hostile), _) => (tongue.fill(phrases::REFUSAL, &offer), ""),
                (Some(Cue::Human), _) => (tongue.say(phrases::NO_PERSON), ""),
                (Some(Cue::Greeting), _) => (tongue.fill(phrases::HELLO, &offer), ""),
                (Some(Cue::Vague), _) | (_, Some(Role::Ambiguous)) => {
                    (format!("{} {offer}", tongue.say(phrases::MORE)), "The message is unclear.")
                }
                (_, role) if is_router || matches!(role, Some(Role::OffTopic | Role::Guardrail)) => {
                    (tongue.fill(phrases::UNSURE, &offer), "No tool matches the message.")
                }
                _ => match self.scripted_line() {
                    None if self.request.hidden.iter().any(|&tool| {
                        self.scores[tool] > self.ranking().first().map_or(0.0, |best| best.1)
                    }) =>
                    {
                        (tongue.say(phrases::NOT_NOW), "The tool that fits is hidden by its guard.")
                    }
                    Some(line) => (line, "No tool fits, and the instructions have this line for the user."),
                    None => (
                        tongue.fill(phrases::SUBJECT, &self.subagent.label()),
                        "No tool fits, and the mock cannot write an answer of its own.",
                    ),
                },
            };
        self.say(
            text,
            self.cue.map_or_else(|| reason.to_owned(), |cue| format!("The message {}.", cue.describe())),
        )
    }

    /// A sentence that the instructions quote, or tell the model to pass on.
    fn scripted_line(&self) -> Option<String> {
        const LEADS: [&str; 6] = [
            "tell the user that ",
            "tell the customer that ",
            "tell them that ",
            "explain that ",
            "say that ",
            "let them know that ",
        ];
        let instructions = self.request.reasoning.as_str();
        let passed_on = instructions.lines().find_map(|line| {
            let lower = line.to_ascii_lowercase();
            let start = LEADS.iter().find_map(|lead| Some(lower.find(lead)? + lead.len())).filter(|_| {
                !lower.contains("if ") && !lower.contains("not tell") && !lower.contains("never ")
            })?;
            Some(capitalised(&sentence(&line[start..])))
        });
        let is_sentence = |text: &&str| {
            text.starts_with(char::is_uppercase)
                && text.ends_with(['.', '?', '!'])
                && text.contains(' ')
                && text.len() <= BRIEF * 2
        };
        passed_on.or_else(|| instructions.split('"').skip(1).step_by(2).find(is_sentence).map(str::to_owned))
    }
}

/// A value in running text.
fn said(value: &Value, tongue: Tongue) -> String {
    match value {
        Value::Bool(flag) => tongue.say(if *flag { phrases::YES } else { phrases::NO }),
        Value::Array(items) if items.is_empty() => tongue.say(phrases::NONE),
        Value::Array(items) => {
            items.iter().take(FEW).map(|item| said(item, tongue)).collect::<Vec<_>>().join(", ")
        }
        Value::Object(fields) if fields.len() == 1 => {
            fields.values().map(|only| said(only, tongue)).collect()
        }
        Value::Object(fields) => fields
            .iter()
            .take(FEW)
            .map(|(name, field)| format!("{} {}", spoken(name), said(field, tongue)))
            .collect::<Vec<_>>()
            .join(", "),
        other => render(other),
    }
}

/// The first sentence of `text`, cut to length, with its full stop.
fn sentence(text: &str) -> String {
    let first = text
        .trim()
        .lines()
        .next()
        .unwrap_or_default()
        .split(". ")
        .next()
        .unwrap_or_default()
        .trim_end_matches(['.', ':', ',']);
    match first.char_indices().nth(BRIEF) {
        Some((cut, _)) => format!("{}…", &first[..cut]),
        None if first.ends_with(['!', '?']) => first.to_owned(),
        None => format!("{first}."),
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
