//! Operations on blocks, as edits to the text.

mod lines;
mod prose;
mod structure;
mod values;

pub(crate) use lines::rank;
pub use prose::{LITERAL_OPENING, fresh as fresh_prose, read as read_prose};
pub(crate) use values::{Part, expression};

use crate::{Path, Step};
use tableread_language::{Analysis, Code, Diagnostic, Severity, check_size};
use tableread_syntax::{Edit, Position, apply, difference, line_span};

#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    /// What a field now holds.
    Write(Slot, String),
    /// Lines without their outer indentation. A leading tab is one level.
    Insert(Spot, String),
    Remove(Path),
    Move(Path, Spot),
    Duplicate(Path),
    /// Edits to the text as it is now.
    Edit(Vec<Edit>),
}

/// Where a field's text goes.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub path: Path,
    pub syntax: Syntax,
    pub(crate) part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Text,
    Number,
    /// Text with references and Markdown.
    Prose,
    Name,
    /// An expression.
    Code,
    /// Whole lines.
    Script,
}

impl Syntax {
    /// Whether it is written at every keystroke. The others are half-made until they are finished.
    pub fn is_live(self) -> bool {
        matches!(self, Syntax::Text | Syntax::Number | Syntax::Prose)
    }
}

/// Where new lines go.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    pub parent: Path,
    pub at: At,
}

#[derive(Clone, Debug, PartialEq)]
pub enum At {
    /// After the last of their kind.
    End,
    Before(Step),
    After(Step),
    /// Inside prose, after this many lines that are not blank.
    Prose(Step, usize),
}

pub struct Outcome {
    pub analysis: Analysis,
    /// What was added, moved or renamed, or the place of what was removed.
    pub focus: Option<Path>,
}

/// What one operation does to one text.
#[derive(Default)]
struct Change {
    edits: Vec<Edit>,
    focus: Focus,
}

#[derive(Default)]
enum Focus {
    #[default]
    Stays,
    Path(Path),
    /// The line this far below the start of the first edit.
    Line(usize),
}

/// Forms that Salesforce rejects or drops. No operation may add one.
const FORBIDDEN: [Code; 15] = [
    Code::SyntaxError,
    Code::MissingToken,
    Code::LimitExceeded,
    Code::UnknownBlock,
    Code::UnknownField,
    Code::DroppedStatement,
    Code::OverriddenGuard,
    Code::UnsupportedNestedIf,
    Code::MisplacedStatement,
    Code::SetVariablesChainedAction,
    Code::TemplateInDeterministicProcedure,
    Code::UnsupportedSystemInstructionStatement,
    Code::HandoffInOnExit,
    Code::SetWithEllipsis,
    Code::RunWithEllipsis,
];

/// Carries out all the operations or none, and then says why not. The first decides the focus.
pub fn perform(before: &Analysis, operations: &[Operation]) -> Result<Outcome, String> {
    let mut outcome: Option<Outcome> = None;
    for operation in operations {
        let next = step(outcome.as_ref().map_or(before, |outcome| &outcome.analysis), operation)?;
        outcome = Some(Outcome { focus: outcome.map_or(next.focus, |outcome| outcome.focus), ..next });
    }
    let outcome = outcome.ok_or("There is nothing to do.")?;
    // Script is the user's own to get wrong, and a fix may uncover the next error.
    if !matches!(operations, [Operation::Write(Slot { syntax: Syntax::Script, .. }, _) | Operation::Edit(_)])
    {
        check(before, &outcome.analysis, matches!(operations, [Operation::Duplicate(_)]))?;
    }
    Ok(outcome)
}

fn step(analysis: &Analysis, operation: &Operation) -> Result<Outcome, String> {
    let find = |path: &Path| {
        Some(path.find(analysis))
            .filter(|site| site.exists() && !path.steps().is_empty())
            .ok_or("The script does not have this.")
    };
    if let Operation::Insert(spot, _) | Operation::Move(_, spot) = operation
        && let Some(edits) = prose::as_logic(&spot.parent.find(analysis))
    {
        return step(&Analysis::new(apply(analysis.source(), &edits)), operation);
    }
    let change = match operation {
        Operation::Write(slot, text) => values::write(&slot.path.find(analysis), slot, text)?,
        Operation::Insert(spot, lines) => structure::insert(&spot.parent.find(analysis), &spot.at, lines)?,
        Operation::Remove(path) => structure::remove(&find(path)?)?,
        Operation::Move(path, spot) => structure::relocate(&find(path)?, spot)?,
        Operation::Duplicate(path) => structure::duplicate(&find(path)?)?,
        Operation::Edit(edits) => Change { edits: edits.clone(), focus: Focus::Stays },
    };
    let source = apply(analysis.source(), &change.edits);
    check_size(source.len())?;
    let after = Analysis::new(source);
    let focus = match change.focus {
        Focus::Stays => None,
        Focus::Path(path) => Some(path),
        Focus::Line(below) => {
            let start = change.edits[0].span.start;
            let earlier: Vec<_> =
                change.edits[1..].iter().filter(|edit| edit.span.start < start).cloned().collect();
            let end = earlier.iter().map(|edit| edit.span.end).fold(start, u32::max);
            let line = after.lines().line(apply(&analysis.source()[..end as usize], &earlier).len() as u32)
                + below as u32;
            let rest = after.source()
                [after.lines().offset(after.source(), Position { line, column: 0 }) as usize..]
                .trim_start();
            Some(Path::at(&after, (after.source().len() - rest.len()) as u32))
        }
    };
    Ok(Outcome { analysis: after, focus })
}

fn check(before: &Analysis, after: &Analysis, is_copy: bool) -> Result<(), String> {
    let count =
        |analysis: &Analysis, code| analysis.diagnostics.iter().filter(|one| one.code == code).count();
    let grown: Vec<_> =
        FORBIDDEN.into_iter().filter(|&code| count(after, code) > count(before, code)).collect();
    if grown.is_empty() {
        return Ok(());
    }
    let changed = line_span(after.source(), difference(after.source(), before.source()).span);
    // Mending an error can uncover a warning elsewhere, and a warning in a copy is the original's.
    let mends = after.count(Severity::Error) < before.count(Severity::Error);
    let is_new = |one: &&Diagnostic| {
        one.severity == Severity::Error || !is_copy && (!mends || changed.touches(one.span.start))
    };
    let added = after.diagnostics.iter().filter(|one| grown.contains(&one.code)).filter(is_new);
    added
        .min_by_key(|one| one.span.start.abs_diff(changed.start))
        .map_or(Ok(()), |one| Err(one.message.clone()))
}

impl Operation {
    /// Swaps a block with the one before or after it, if it has one of its kind there.
    pub fn shift(analysis: &Analysis, path: &Path, is_down: bool) -> Option<Operation> {
        let parent = path.parent().find(analysis);
        let mut like = parent.children();
        let own = rank(&parent, like.iter().find(|site| site.path == *path)?.text());
        like.retain(|site| rank(&parent, site.text()) == own);
        let index = like.iter().position(|site| site.path == *path)?;
        let neighbour = like.get(if is_down { index + 1 } else { index.checked_sub(1)? })?;
        Some(Operation::Move(path.clone(), Spot::beside(&neighbour.path, is_down)?))
    }
}

impl Spot {
    pub fn end(parent: Path) -> Spot {
        Spot { parent, at: At::End }
    }

    /// Before or after a block.
    pub fn beside(path: &Path, is_after: bool) -> Option<Spot> {
        let step = path.steps().last()?.clone();
        Some(Spot { parent: path.parent(), at: if is_after { At::After(step) } else { At::Before(step) } })
    }
}
