//! Says in plain words what a part of the script does, what a diagnostic means, or why a turn went as it did.

mod logic;
mod things;
mod turn;

pub use logic::test as test_in_words;

use crate::desk::{Desk, Doubt, first_of, require};
use crate::edits::plan::Plan;
use crate::reading::{Phrase, Thing};
use crate::{Item, Reply};
use tableread_ide::{Scope, lines_at};
use tableread_language::schema::{UTILITIES, about_word};
use tableread_language::{Code, Diagnostic, Severity};
use tableread_syntax::{Position, Span, line_span};

const ASKS: &str = "explain|why|what|how (does|do|is|did)|tell me (about|what|why|how)|walk me through|summari*|describe|(where|when) (is|does|are|can)|who (sets|uses|reads|calls)|\
    i do not (understand|get)|understand|show me";
const PADDING: &str = "mean|means|meaning|work|works|happen*|about|purpose|plain (words|english)|simple terms|block|part|exactly|set|read|available|offered|reached|how|why|what";
const MOST_ITEMS: usize = 30;

pub fn read(desk: &Desk, phrase: Phrase) -> Result<Reply, Doubt> {
    let (desk, phrase) = desk.placed(phrase);
    let mut phrase = phrase.curt();
    // "Describe billing as…" is an edit, and so is "explain the fee when the total is over 100".
    require(!(phrase.opens("describe") && phrase.has("as")) && !(phrase.opens("explain") && phrase.has("if|unless|when|whenever") && !phrase.has("explain (when|what|why|how)")))?;
    let asked = phrase.clone();
    require(phrase.strip(ASKS))?;
    let desk = &desk;
    let mut reply = first_of([
        line(desk, &phrase),
        turn::read(desk, &asked),
        problems(desk, &phrase),
        part(desk, phrase.clone().without(PADDING), &phrase),
    ])
    .map_err(Doubt::hardened)?;
    if reply.items.len() > MOST_ITEMS {
        let more = reply.items.drain(MOST_ITEMS..).count();
        reply.items.push(Item::new(format!("There are {more} more."), None));
    }
    Ok(reply)
}

fn line(desk: &Desk, phrase: &Phrase) -> Result<Reply, Doubt> {
    let number = phrase.clone().take("line #").and_then(|mut words| words.take_number()).ok_or(Doubt::Unclear)?;
    let (source, lines) = (desk.analysis.source(), desk.analysis.lines());
    let last = lines.line(source.trim_end().len() as u32) + 1;
    if !(1.0..=f64::from(last)).contains(&number) {
        return Err(Doubt::saying(format!("The script has lines 1 to {last}.")));
    }
    Ok(at(desk, lines.offset(source, Position { line: number as u32 - 1, column: 0 })))
}

/// The line at `offset`, with any problem that it has.
fn at(desk: &Desk, offset: u32) -> Reply {
    let (analysis, source) = (desk.analysis, desk.analysis.source());
    let offset = source.floor_char_boundary(offset as usize);
    let whole = line_span(source, Span::new(offset, offset));
    let text = desk.program.text(whole);
    let start = whole.start + (text.len() - text.trim_start().len()) as u32;
    let is_here = |thing: &Thing| line_span(source, thing.span(desk.program).before()).start == whole.start;
    let mut reply = match desk.index().entries.iter().map(|entry| entry.thing).find(is_here) {
        _ if text.trim().is_empty() => told("That line is blank."),
        Some(thing) => things::thing(desk, thing),
        None => told(logic::line(desk, start).unwrap_or_else(|| {
            let scope = lines_at(analysis, start).fold(Scope::root(analysis), Scope::enter);
            match scope.field.zip(scope.entry()).filter(|(_, entry)| entry.node.span().start == start) {
                _ if text.trim_start().starts_with('#') => "That is a comment. Neither the model nor the runtime sees it.".into(),
                Some((field, entry)) if let tableread_language::schema::Shape::Declaration(_) = scope.shape => {
                    format!("That declares `{}`. {}", entry.key_text(), field.about)
                }
                Some((field, entry)) => format!("`{}`: {}", entry.key_text(), field.about),
                None => scope.field.map_or("I cannot make out that line.".into(), |field| format!("That is part of `{}`: {}", field.key, field.about)),
            }
        })),
    };
    let own = analysis.diagnostics.iter().filter(|one| (whole.start..whole.end.max(whole.start + 1)).contains(&one.span.start));
    reply.items.splice(0..0, own.take(3).map(|one| problem(desk, one)));
    reply
}

fn told(text: impl Into<String>) -> Reply {
    Reply { text: text.into(), ..Reply::default() }
}

fn problems(desk: &Desk, phrase: &Phrase) -> Result<Reply, Doubt> {
    require(phrase.has("error|errors|warning*|problem*|diagnostic*|wrong|red|squiggl*|underlined|broken|not compile") && !phrase.has("error message"))?;
    let all = &desk.analysis.diagnostics;
    let line = desk.offset.map(|offset| desk.analysis.lines().line(offset) + 1).filter(|_| phrase.has("this|here"));
    let wanted = if phrase.has("warning*") { Severity::Warning } else { all.iter().map(|one| one.severity).min().unwrap_or(Severity::Error) };
    let here: Vec<_> = all.iter().filter(|one| Some(desk.analysis.line(one.span)) == line).collect();
    let chosen: Vec<_> = if here.is_empty() { all.iter().filter(|one| one.severity == wanted).collect() } else { here };
    let text = match chosen.first().map(|first| first.severity) {
        None => return Err(Doubt::asking(format!("The script has no {}s.", wanted.name()), vec!["Review the script".into()])),
        Some(Severity::Error) => "Salesforce rejects a script with an error.",
        Some(Severity::Warning) => "Salesforce accepts a script with a warning, but it may not do what it says.",
        Some(Severity::Info) => "The script has no error or warning, only notes.",
    };
    // Each fix is checked by a new analysis, so only the first few are.
    let items = chosen.iter().enumerate().map(|(index, one)| if index < 8 { problem(desk, one) } else { Item::new(&one.message, one.span) });
    Ok(Reply { items: items.collect(), ..told(text) })
}

fn problem(desk: &Desk, one: &Diagnostic) -> Item {
    let text = format!("Line {}, {} `{}`: {} In general: {}", desk.analysis.line(one.span), one.severity.name(), one.code.name(), one.message, general(one.code));
    let plan = one.fix.clone().map(|fix| Plan { edits: fix.edits, ..Plan::new(fix.title) });
    Item { proposal: plan.and_then(|plan| plan.carry_out(desk.analysis).ok()).map(|done| done.proposal(desk.analysis)), ..Item::new(text, one.span) }
}

/// A code's explanation, without the numbers of the runtime's rules.
fn general(code: Code) -> String {
    let mut pieces = code.explanation().split(" (R");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| text + piece.split_once(')').map_or(piece, |(_, rest)| rest))
}

fn part(desk: &Desk, words: Phrase, whole: &Phrase) -> Result<Reply, Doubt> {
    let term = words.clone().trimmed("$mark|$the|is|are|does|do|`").dictated();
    let codes = || Code::SECTIONS.iter().flat_map(|(_, codes)| codes.iter().copied());
    if let Some(code) = codes().find(|code| code.name() == term) {
        return Ok(told(format!("`{term}`: {}", general(code))));
    }
    if words.is_idle() && !words.has("(a|an) $kind") {
        let is_whole = words.has("agent|script|bot|everything") && !words.has("this (line|$kind)");
        return Ok(match (desk.offset, desk.place) {
            _ if is_whole => things::agent(desk),
            (_, Some(id)) => things::thing(desk, Thing::Subagent(id)),
            _ if let Some(id) = desk.selected().filter(|_| words.has("$subagent")) => things::thing(desk, Thing::Subagent(id)),
            _ if let Some(thing) = desk.selected_thing().filter(|_| words.has("$action|$variable")) => things::thing(desk, thing),
            (Some(offset), _) => at(desk, offset),
            _ => things::agent(desk),
        });
    }
    if let Some(offset) = desk.offset.filter(|_| words.clone().without("line|selection|selected|condition|code|bit").is_idle()) {
        return Ok(at(desk, offset));
    }
    let utility = UTILITIES.iter().find(|(name, _)| term.trim_start_matches("@utils.").eq_ignore_ascii_case(name)).map(|(_, about)| *about);
    let of_language = about_word(term.split(' ').next().unwrap_or_default()).or(utility).or_else(|| field_about(desk.program.dialect.root(), &term.replace(' ', "_"), 4));
    let named = first_of([whole, &words].map(|words| desk.resolve(words, "subagent, action or variable", |_| true)));
    match (named, of_language) {
        (Ok(thing), about) if about.is_none() || thing.name(desk.program) == term => Ok(things::thing(desk, thing)),
        (_, Some(about)) => Ok(told(format!("`{term}`: {about}"))),
        (named, _) => named.map(|thing| things::thing(desk, thing)),
    }
}

/// What the schema says of a key, at any depth up to `depth`.
fn field_about(fields: &'static [tableread_language::schema::Field], key: &str, depth: usize) -> Option<&'static str> {
    let inner = || fields.iter().filter(|_| depth > 0).find_map(|field| field_about(field.shape.fields(), key, depth - 1));
    fields.iter().find(|field| field.key == key).map(|field| field.about).or_else(inner)
}
