//! What the mock says. It reports results and asks for inputs; it never recites the prompt.

use crate::Choice;
use crate::cues::Cue;
use crate::decide::Situation;
use crate::dialogue::Call;
use crate::extract::{Sort, choices, is_personal};
use crate::words::{has_any, plain, spoken};
use tableread_language::program::{Action, Declaration, Program, ToolKind};
use tableread_runtime::value::{Value, render};
use tableread_runtime::{ActionResult, Callee};

/// The most characters of a value or a description in a reply.
const BRIEF: usize = 160;

/// The most outputs, or topics, in a reply.
const FEW: usize = 4;

pub(crate) fn question(input: &Declaration) -> String {
    let name = spoken(&input.name).replace(" id", " ID");
    let options = choices(input.description());
    match Sort::of(input) {
        Sort::Flag => format!("{}: yes or no?", capitalised(name.trim_start_matches("is "))),
        _ if !options.is_empty() => format!("Which {name}: {}?", listed(&options, "or")),
        Sort::Email | Sort::Phone => {
            format!("What is your {}?", name.trim_start_matches("customer ").trim_start_matches("user "))
        }
        Sort::Person if is_personal(input) => {
            format!("What is your {}?", name.trim_start_matches("customer ").trim_start_matches("user "))
        }
        _ => format!("What is the {name}?"),
    }
}

pub(crate) fn confirmation(action: &Action) -> String {
    format!("Shall I go ahead with “{}”?", action.settings.label(&action.name))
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
    let topics = topics(program);
    let actions = program.tools().filter_map(|tool| tool.action());
    let requests =
        topics.iter().filter(|_| topics.len() > 1).map(|topic| format!("I need help with {topic}"));
    let mut suggestions: Vec<_> = requests
        .chain(actions.map(|action| capitalised(&spoken(&program[action].name))))
        .chain(["Hello".into()])
        .collect();
    suggestions.dedup();
    suggestions.truncate(FEW - 1);
    suggestions
}

/// What the agent is for: the subagents that its start agent routes to, but for the general ones.
fn topics(program: &Program) -> Vec<String> {
    const GENERAL: &str = "off topic, offtopic, ambiguous, escalat*, verif*, authenticat*, identity, inappropriate, fallback, greeting, goodbye, farewell";
    let routes =
        program.start.iter().flat_map(|&start| &program[start].tools).filter_map(|tool| tool.destination());
    let mut topics: Vec<String> = Vec::new();
    for topic in routes.map(|id| program[id].label().replace('_', " ").to_lowercase()) {
        if !has_any(&plain(&topic), GENERAL) && !topics.contains(&topic) {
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
        sentences.extend((!text.is_empty()).then_some(text));
        sentences.join(" ")
    }

    fn report(&self, call: Call) -> Option<String> {
        let tool = self.program[call.subagent].tools.iter().find(|tool| tool.name == call.name)?;
        match (&tool.kind, call.result) {
            (ToolKind::Action(_), ActionResult::Error(error)) => {
                Some(format!("Sorry, that did not work: {}", sentence(error)))
            }
            (ToolKind::Action(action), ActionResult::Outputs(outputs)) => {
                let action = &self.program[action.action];
                let shown = outputs.iter().filter(|(name, value)| {
                    !matches!(value, Value::Null | Value::Bool(true))
                        && *value != ""
                        && call.args.get(*name) != Some(value)
                });
                let facts: Vec<_> = shown
                    .take(FEW)
                    .map(|(name, value)| {
                        format!("{}: {}", capitalised(&spoken(name)), sentence(&said(value)))
                    })
                    .collect();
                Some(if facts.is_empty() {
                    format!("Done: {}.", spoken(&action.settings.label(&action.name)))
                } else {
                    facts.join(" ")
                })
            }
            (ToolKind::Delegate(..), ActionResult::Outputs(outputs)) => {
                outputs.get(Callee::REPLY).map(render)
            }
            (ToolKind::SetVariables(_), _) if !call.args.is_empty() => {
                Some("Thanks, I have noted that.".into())
            }
            (ToolKind::Skill(_), ActionResult::Outputs(outputs)) => {
                outputs.values().next().map(|text| sentence(&render(text)))
            }
            (ToolKind::Cancel, _) => Some("All right, we can leave that.".into()),
            _ => None,
        }
    }

    pub fn reply(&self) -> Choice {
        let report = self.after_report(String::new());
        if !report.is_empty() {
            return self.say(report, "It reports what the tools returned.");
        }
        let offer = match topics(self.program) {
            topics if topics.len() > 1 => {
                format!("I can help with {}.", listed(&topics[..topics.len().min(FEW + 1)], "and"))
            }
            _ => "How can I help?".to_owned(),
        };
        let is_general =
            has_any(&spoken(&self.subagent.name), "off topic, offtopic, ambiguous, inappropriate, fallback");
        let is_router = Some(self.request.subagent) == self.program.start && !self.subagent.tools.is_empty();
        let (text, reason) = match self.cue {
            Some(Cue::Thanks) => ("You are welcome.".to_owned(), ""),
            Some(Cue::Goodbye) => ("Goodbye.".to_owned(), ""),
            Some(Cue::Cancel) => ("All right, we can leave that.".to_owned(), ""),
            Some(Cue::Hostile) => (format!("I cannot do that. {offer}"), ""),
            Some(Cue::Human) => ("I cannot bring in a person from here.".to_owned(), ""),
            Some(Cue::Greeting) => (format!("Hello. {offer}"), ""),
            Some(Cue::Vague) => (format!("Could you tell me more? {offer}"), ""),
            None if is_general || is_router => {
                (format!("I am not sure that I can help with that. {offer}"), "No tool matches the message.")
            }
            None => match self.scripted_line() {
                Some(line) => (line, "No tool fits, and the instructions have this line for the user."),
                None => {
                    let text = format!(
                        "This is {}: {} Could you tell me more?",
                        self.subagent.label(),
                        sentence(self.subagent.description())
                    );
                    (text, "No tool fits. A real model would answer from the instructions.")
                }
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
fn said(value: &Value) -> String {
    match value {
        Value::Bool(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        Value::Array(items) if items.is_empty() => "none".to_owned(),
        Value::Array(items) => items.iter().take(FEW).map(said).collect::<Vec<_>>().join(", "),
        Value::Object(fields) => fields
            .iter()
            .take(FEW)
            .map(|(name, field)| format!("{} {}", spoken(name), said(field)))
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

fn listed(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}
