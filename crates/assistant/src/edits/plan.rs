//! A change as the canvas's operations, and the pieces of script that several changes write.

use super::variable::holder;
use crate::desk::{Desk, Doubt, upper_first};
use crate::draft::{added, changes};
use crate::reading::{Phrase, Test, Thing};
use crate::{Item, Proposal, Reply};
use tableread_canvas::{At, LITERAL_OPENING, Operation, Path, Spot, Step, fresh_prose, perform};
use tableread_language::program::{ActionId, StatementKind, SubagentId};
use tableread_language::{Analysis, Code, Severity, edits, is_storable_name};
use tableread_mock::plain;
use tableread_syntax::{Edit, Span, quote};
use tableread_verify::Rule;

#[derive(Clone, Default)]
pub struct Plan {
    pub title: String,
    /// Made first, while their offsets hold.
    pub edits: Vec<Edit>,
    pub operations: Vec<Operation>,
    /// What the user should know before accepting.
    pub notes: Vec<String>,
    /// What is true of the script afterwards, in a form that the explorer can check.
    pub promises: Vec<Rule>,
    /// How the model could get round a gate.
    pub loophole: Option<String>,
    /// Why it should not be offered after all.
    pub objection: Option<String>,
}

/// A plan that has been carried out on a copy, and checked.
pub struct Done {
    pub analysis: Analysis,
    pub title: String,
    pub notes: Vec<String>,
}

pub const INSTRUCTIONS: &[&str] = &["reasoning", "instructions"];
pub const TOOLS: &[&str] = &["reasoning", "actions"];

impl Plan {
    pub fn new(title: impl Into<String>) -> Plan {
        Plan { title: title.into(), ..Plan::default() }
    }

    /// A leading tab is one level.
    pub fn append(&mut self, parent: Path, lines: impl Into<String>) {
        self.operations.push(Operation::Insert(Spot::end(parent), lines.into()));
    }

    pub fn prepend(&mut self, parent: Path, lines: impl Into<String>) {
        self.operations.push(Operation::Insert(Spot { parent, at: At::Before(Step::Line(0)) }, lines.into()));
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// `rest` is what follows `mutable`.
    pub fn declare(&mut self, name: &str, rest: &str, about: &str) {
        self.append(Path::of(&["variables"]), format!("{name}: mutable {rest}{}", description(about)));
    }

    /// An error says why the change cannot be offered.
    pub fn carry_out(mut self, before: &Analysis) -> Result<Done, String> {
        let refusal =
            |why: &str| format!("I understood that as “{}”, but it cannot be done here. {why}", self.title);
        if let Some(objection) = &self.objection {
            return Err(refusal(objection));
        }
        let edits = (!self.edits.is_empty()).then_some(Operation::Edit(self.edits));
        let operations: Vec<_> = edits.into_iter().chain(self.operations).collect();
        let after = (!operations.is_empty())
            .then(|| perform(before, &operations))
            .transpose()
            .map_err(|why| refusal(&why))?;
        let Some(analysis) =
            after.map(|after| after.analysis).filter(|after| after.source() != before.source())
        else {
            self.notes.insert(0, "The script already does that.".into());
            return Err(self.notes.join(" "));
        };
        let [errors, warnings] =
            [Severity::Error, Severity::Warning].map(|severity| added(before, &analysis, severity));
        // A line that can never run would not do what was asked.
        if let Some(fault) = errors.first().or(warnings.iter().find(|one| one.code == Code::UnreachableCode))
        {
            return Err(refusal(&fault.message));
        }
        self.notes.extend(self.loophole);
        let news = warnings.iter().find(|one| one.code != Code::DeprecatedField);
        self.notes.extend(news.map(|warning| format!("It brings a warning: {}", warning.message)));
        Ok(Done { analysis, title: self.title, notes: self.notes })
    }
}

impl Done {
    pub fn then(self, next: Done) -> Done {
        Done {
            analysis: next.analysis,
            title: format!("{}. {}", self.title, next.title),
            notes: [self.notes, next.notes].concat(),
        }
    }

    pub fn proposal(&self, before: &Analysis) -> Proposal {
        Proposal {
            title: self.title.clone(),
            edits: changes(before.source(), self.analysis.source()),
            ..Proposal::default()
        }
    }

    pub fn reply(self, desk: &Desk) -> Reply {
        let proposal = self.proposal(desk.analysis);
        let item = Item {
            text: [&self.notes[..], &["It adds no error.".into()]].concat().join(" "),
            span: proposal.edits.first().map(|edit| edit.span),
            proposal: Some(proposal),
        };
        Reply { text: "Here is the change.".into(), items: vec![item], choices: Vec::new() }
    }
}

/// A line for under an entry, or nothing.
pub fn description(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("\n\tdescription: {}", quote(text)) }
}

/// `lines`, one level under `head`.
pub fn under(head: &str, lines: &str) -> String {
    format!("{head}\n\t{}", lines.replace('\n', "\n\t"))
}

/// With a capital and a full stop.
pub fn sentence(text: &str) -> String {
    let text = upper_first(text.trim());
    if text.trim_end_matches(['"', '”', '\'', ')']).ends_with(['.', '!', '?', ':']) {
        text
    } else {
        text + "."
    }
}

/// A name in `snake_case`, unless the user wrote one.
pub fn name_from(phrase: &Phrase) -> Result<String, Doubt> {
    let text = phrase.clone().trimmed("$mark").dictated();
    let text = text.rsplit_once('.').filter(|_| text.starts_with('@')).map_or(&text[..], |(_, name)| name);
    let is_written = matches!(&phrase.clone().trimmed("$mark").0[..], [word] if word.is_code());
    let name = if is_written { text.to_owned() } else { plain(&text.replace("'s", "")).replace(' ', "_") };
    match name {
        name if edits::is_reserved(&name) => Ok(name + "_value"),
        name if is_storable_name(&name) => Ok(name),
        _ => Err(Doubt::saying(format!(
            "“{text}” cannot be a name. A name starts with a letter, and has only the \
                letters A to Z, digits and single underscores."
        ))),
    }
}

impl Desk<'_> {
    /// The user's words as prose. A `{!…}` stays as typed unless it names a variable or an action that the script has.
    pub fn escaped(&self, text: &str) -> String {
        let is_known = |rest: &str| {
            let reference = rest.split_once('}').map_or("", |(reference, _)| reference);
            let is_named = |thing: Thing| {
                !matches!(thing, Thing::Subagent(_) | Thing::Output(..))
                    && thing.reference(self.program) == reference
            };
            reference.starts_with('@') && self.index().entries.iter().any(|entry| is_named(entry.thing))
        };
        let mut pieces = text.split("{!");
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |text, piece| text + if is_known(piece) { "{!" } else { LITERAL_OPENING } + piece)
    }

    pub fn prose(&self, text: &str) -> String {
        fresh_prose(&self.escaped(text))
    }

    pub fn free_name(&self, parent: &Path, wanted: &str) -> String {
        parent.find(self.analysis).free_name(wanted)
    }

    pub fn free_variable(&self, wanted: &str) -> String {
        self.free_name(&Path::of(&["variables"]), wanted)
    }

    /// Adds a reasoning action, and gives its name. `rest` follows the colon.
    pub fn add_tool(&self, plan: &mut Plan, subagent: SubagentId, wanted: &str, rest: &str) -> String {
        let tools = self.path_in(subagent, TOOLS);
        let name = self.free_name(&tools, wanted);
        plan.append(tools, format!("{name}: {rest}"));
        name
    }

    /// Where an action is called: each reasoning action, marked `true`, and each `run`.
    pub fn callers(&self, action: ActionId) -> Vec<(Span, bool)> {
        let tools = self.program.tools().filter(|tool| tool.action() == Some(action) && !tool.is_generated);
        let runs = self
            .program
            .statements()
            .filter(|line| matches!(&line.kind, StatementKind::Run(call) if call.action == action));
        tools.map(|tool| (tool.span, true)).chain(runs.map(|run| (run.span, false))).collect()
    }

    /// Keeps an output in a variable, wherever its action is called.
    pub fn keep(&self, plan: &mut Plan, action: ActionId, output: &str, variable: &str) {
        for (caller, _) in self.callers(action) {
            plan.append(self.path(caller), format!("set @variables.{variable} = @outputs.{output}"));
        }
    }

    /// Makes a variable for each output that a test reads.
    pub fn prepare(&self, plan: &mut Plan, test: &Test) {
        for (_, &thing) in
            test.reads.iter().enumerate().filter(|(place, thing)| !test.reads[..*place].contains(thing))
        {
            let (Thing::Output(action, _), Some(output)) = (thing, thing.declaration(self.program)) else {
                continue;
            };
            plan.declare(&output.name, &holder(output), output.description());
            self.keep(plan, action, &output.name, &output.name);
            plan.note(format!(
                "A new variable keeps `{}` from `{}`.",
                output.name, self.program[action].name
            ));
        }
    }
}
