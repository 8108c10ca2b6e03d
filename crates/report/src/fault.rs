//! What can be reported, and where a project shows it.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use tableread_language::{Analysis, Diagnostic, Severity};
use tableread_project::Project;
use tableread_runtime::Event;
use tableread_syntax::{Span, line_span, shortened};
use tableread_verify::{Conversation, Mismatch, verify};

const CHOICES: usize = 50;

/// So that a flood of one sort leaves room for the others.
const CHOICES_OF_A_SORT: usize = 20;

/// A fault is known by what it says rather than by where it is, so it stays equal while the text around it goes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fault {
    pub kind: Kind,
    /// A whole sentence, or else what `comparison` is about.
    pub message: String,
    /// What a test expected, and what happened.
    pub comparison: Option<(String, String)>,
    /// The script's text that it points at, up to the end of that line.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kind {
    /// With its code.
    Diagnostic(String),
    /// A run-time error in the conversation.
    Stop,
    /// A mismatch in one of the tests.
    Test,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub fault: Fault,
    pub title: String,
}

/// The gravest first: errors, run-time errors, failing tests, then warnings and notes.
pub fn faults(project: &Project) -> Vec<Choice> {
    let analysis = Analysis::new(&project.script);
    let (mut seen, mut counts) = (FxHashSet::default(), [0; 5]);
    let mut sightings = sightings(project, &analysis);
    sightings.retain(|sighting| {
        let count = &mut counts[sighting.origin.rank()];
        let is_listed = *count < CHOICES_OF_A_SORT && seen.insert(sighting.fault.clone());
        *count += usize::from(is_listed);
        is_listed
    });
    sightings.sort_by_cached_key(|sighting| sighting.origin.rank() as u64);
    let choice = |Sighting { fault, origin, span, place }| {
        let opening = match origin {
            Origin::Script(severity) => format!("Line {}, {}", analysis.line(span), severity.name()),
            Origin::Conversation => format!("Turn {} stops", place.map_or(0, |(turn, _)| turn) + 1),
            Origin::Test(index) => format!("Test {} fails", shortened(&project.scenarios[index].title(), 60)),
        };
        let told = Mismatch { place, subject: fault.message.clone(), comparison: fault.comparison.clone() };
        Choice { title: shortened(&format!("{opening}: {told}"), 240).replace(['\r', '\n'], " "), fault }
    };
    sightings.into_iter().take(CHOICES).map(choice).collect()
}

/// A fault, where it shows.
pub(crate) struct Sighting {
    pub fault: Fault,
    pub origin: Origin,
    pub span: Span,
    /// The turn and its step.
    pub place: Option<(usize, usize)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Origin {
    Script(Severity),
    Conversation,
    /// An index into the project's scenarios.
    Test(usize),
}

impl Origin {
    fn rank(self) -> usize {
        match self {
            Origin::Script(Severity::Error) => 0,
            Origin::Conversation => 1,
            Origin::Test(_) => 2,
            Origin::Script(Severity::Warning) => 3,
            Origin::Script(Severity::Info) => 4,
        }
    }

    /// The turns that lead to a fault of this origin.
    pub fn play(self, project: &Project, analysis: &Analysis) -> Conversation {
        let program = analysis.program.clone();
        match self {
            Origin::Script(_) => Conversation::new(program),
            Origin::Conversation => {
                Conversation::replayed(program, &project.conversation, project.setup.clone())
            }
            Origin::Test(index) => verify(program, &project.scenarios[index]).conversation,
        }
    }
}

impl Fault {
    pub(crate) fn of_diagnostic(diagnostic: &Diagnostic, source: &str) -> Fault {
        let kind = Kind::Diagnostic(diagnostic.code.name().into());
        Fault {
            kind,
            message: diagnostic.message.clone(),
            comparison: None,
            text: text(source, diagnostic.span),
        }
    }

    pub(crate) fn of_mismatch(kind: Kind, mismatch: &Mismatch, conversation: &Conversation) -> Fault {
        let text = text(&conversation.program().source, span(conversation, mismatch.place));
        Fault { kind, message: mismatch.subject.clone(), comparison: mismatch.comparison.clone(), text }
    }

    /// Where the project first shows this fault.
    pub(crate) fn find(&self, project: &Project, analysis: &Analysis) -> Option<Sighting> {
        sightings(project, analysis).into_iter().find(|sighting| sighting.fault == *self)
    }
}

fn sightings(project: &Project, analysis: &Analysis) -> Vec<Sighting> {
    let diagnostics = analysis.diagnostics.iter().map(|diagnostic| Sighting {
        fault: Fault::of_diagnostic(diagnostic, analysis.source()),
        origin: Origin::Script(diagnostic.severity),
        span: diagnostic.span,
        place: None,
    });
    let mut found: Vec<_> = diagnostics.collect();
    let mut add = |kind, origin, mismatch: &Mismatch, conversation: &Conversation| {
        let (fault, place) = (Fault::of_mismatch(kind, mismatch, conversation), mismatch.place);
        found.push(Sighting { fault, origin, span: span(conversation, place), place });
    };
    let conversation = Origin::Conversation.play(project, analysis);
    for (turn, played) in conversation.turns.iter().enumerate() {
        for (step, taken) in played.steps.iter().enumerate() {
            if let Event::Error(message) = &taken.event {
                let stop = Mismatch { place: Some((turn, step)), subject: message.clone(), comparison: None };
                add(Kind::Stop, Origin::Conversation, &stop, &conversation);
            }
        }
    }
    for (index, scenario) in project.scenarios.iter().enumerate() {
        let verdict = verify(analysis.program.clone(), scenario);
        for mismatch in &verdict.mismatches {
            add(Kind::Test, Origin::Test(index), mismatch, &verdict.conversation);
        }
    }
    found
}

fn span(conversation: &Conversation, place: Option<(usize, usize)>) -> Span {
    let step = place.and_then(|(turn, step)| conversation.turns[turn].steps.get(step));
    step.map_or(Span::default(), |step| step.span)
}

/// An empty span marks something that is missing, and its line says from what.
fn text(source: &str, span: Span) -> String {
    let span = if span.start == span.end && span.start > 0 { line_span(source, span) } else { span };
    source[span.range()].split(['\r', '\n']).next().unwrap_or_default().trim().to_owned()
}
