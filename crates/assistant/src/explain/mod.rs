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
use tableread_language::schema::{Shape, UTILITIES, about_word};
use tableread_language::{Code, Diagnostic, Severity};
use tableread_syntax::{Position, Span, line_span};

const ASKS: &str = "explain|why|what|how (does|do|is|did)|tell me (about|what|why|how)|walk me through|\
    summari*|describe|(where|when) (is|does|are|can)|who (sets|uses|reads|calls)|i do not (understand|\
    get)|understand|show me";
const PADDING: &str = "mean|means|meaning|work|works|happen*|about|purpose|plain (words|english)|\
    simple terms|block|part|exactly|set|read|available|offered|reached|how|why|what";
const MOST_ITEMS: usize = 30;

pub fn read(desk: &Desk, phrase: Phrase) -> Result<Reply, Doubt> {
    let (desk, phrase) = desk.placed(phrase);
    let mut phrase = phrase.curt();
    // "Describe billing as…" is an edit, and so is "explain the fee when the total is over 100".
    let is_rule = phrase.opens("explain")
        && phrase.has("if|unless|when|whenever")
        && !phrase.has("explain (when|what|why|how)");
    let is_edit = is_rule || phrase.opens("describe") && phrase.has("as");
    require(!is_edit)?;
    let asked = phrase.clone();
    require(phrase.strip(ASKS))?;
    let desk = &desk;
    let readings: [&dyn Fn() -> Result<Reply, Doubt>; 4] =
        [&|| line(desk, &phrase), &|| turn::read(desk, &asked), &|| problems(desk, &phrase), &|| {
            part(desk, &phrase)
        }];
    let mut reply = first_of(readings.iter().map(|reading| reading())).map_err(Doubt::hardened)?;
    if reply.items.len() > MOST_ITEMS {
        let more = reply.items.drain(MOST_ITEMS..).count();
        reply.items.push(Item::new(format!("There are {more} more."), None));
    }
    Ok(reply)
}

fn line(desk: &Desk, phrase: &Phrase) -> Result<Reply, Doubt> {
    let number =
        phrase.clone().take("line #").and_then(|mut words| words.take_number()).ok_or(Doubt::Unclear)?;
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
            let scopes: Vec<_> = lines_at(analysis, start)
                .scan(Scope::root(analysis), |scope, line| {
                    *scope = scope.enter(line);
                    Some(*scope)
                })
                .collect();
            let own = scopes
                .last()
                .and_then(|scope| scope.entry())
                .filter(|entry| entry.node.span().start == start);
            match (
                scopes.iter().rev().find_map(|scope| scope.field.filter(|field| !field.key.ends_with('*'))),
                own,
            ) {
                _ if text.trim_start().starts_with('#') => {
                    "That is a comment. Neither the model nor the runtime sees it.".into()
                }
                (Some(field), Some(entry)) if field.key == entry.key_text() => {
                    format!("`{}`: {}", field.key, field.about)
                }
                (Some(field), Some(entry)) => {
                    format!("That declares `{}` under `{}`: {}", entry.key_text(), field.key, field.about)
                }
                (Some(field), None) => format!("That is part of `{}`: {}", field.key, field.about),
                (None, _) => "I cannot make out that line.".into(),
            }
        })),
    };
    let own = analysis
        .diagnostics
        .iter()
        .filter(|one| (whole.start..whole.end.max(whole.start + 1)).contains(&one.span.start));
    reply.items.splice(0..0, own.take(3).map(|one| problem(desk, one)));
    reply
}

fn told(text: impl Into<String>) -> Reply {
    Reply { text: text.into(), ..Reply::default() }
}

fn problems(desk: &Desk, phrase: &Phrase) -> Result<Reply, Doubt> {
    require(
        phrase.has(
            "error|errors|warning*|problem*|diagnostic*|wrong|red|squiggl*|underlined|broken|not compile",
        ) && !phrase.has("error message"),
    )?;
    let all = &desk.analysis.diagnostics;
    let line =
        desk.offset.map(|offset| desk.analysis.lines().line(offset) + 1).filter(|_| phrase.has("this|here"));
    let wanted = if phrase.has("warning*") {
        Severity::Warning
    } else {
        all.iter().map(|one| one.severity).min().unwrap_or(Severity::Error)
    };
    let here: Vec<_> = all.iter().filter(|one| Some(desk.analysis.line(one.span)) == line).collect();
    let chosen: Vec<_> =
        if here.is_empty() { all.iter().filter(|one| one.severity == wanted).collect() } else { here };
    let text = match chosen.first().map(|first| first.severity) {
        None => {
            return Err(Doubt::asking(
                format!("The script has no {}s.", wanted.name()),
                vec!["Review the script".into()],
            ));
        }
        Some(Severity::Error) => "Salesforce rejects a script with an error.",
        Some(Severity::Warning) => {
            "Salesforce accepts a script with a warning, but it may not do what it says."
        }
        Some(Severity::Info) => "The script has no error or warning, only notes.",
    };
    // Each fix is checked by a new analysis, so only the first few are.
    let items = chosen
        .iter()
        .enumerate()
        .map(|(index, one)| if index < 8 { problem(desk, one) } else { Item::new(&one.message, one.span) });
    Ok(Reply { items: items.collect(), ..told(text) })
}

fn problem(desk: &Desk, one: &Diagnostic) -> Item {
    let text = format!(
        "Line {}, {} `{}`: {} In general: {}",
        desk.analysis.line(one.span),
        one.severity.name(),
        one.code.name(),
        one.message,
        general(one.code)
    );
    let plan = one.fix.clone().map(|fix| Plan { edits: fix.edits, ..Plan::new(fix.title) });
    Item {
        proposal: plan
            .and_then(|plan| plan.carry_out(desk.analysis).ok())
            .map(|done| done.proposal(desk.analysis)),
        ..Item::new(text, one.span)
    }
}

/// A code's explanation, without the numbers of the runtime's rules.
fn general(code: Code) -> String {
    let mut pieces = code.explanation().split(" (R");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| text + piece.split_once(')').map_or(piece, |(_, rest)| rest))
}

fn part(desk: &Desk, whole: &Phrase) -> Result<Reply, Doubt> {
    let term = whole.clone().trimmed("$mark|$the|is|are|does|do|mean|means|`").dictated();
    let words = whole.clone().without(PADDING);
    let is_own = words.is_idle() && whole.has("the|this|my")
        || desk.index().entries.iter().any(|entry| entry.names[0] == term);
    if let Some(about) = glossary(desk, &term).filter(|_| !is_own) {
        return Ok(told(format!("`{term}`: {about}")));
    }
    if !words.clone().without("line|selection|selected|condition|code|bit|flow|node").is_idle() {
        let thing = first_of([whole, &words].map(|words| {
            desk.resolve(&words.clone().without("node"), "subagent, action or variable", |_| true)
        }))?;
        return Ok(things::thing(desk, thing));
    }
    Ok(match (desk.offset, desk.place) {
        _ if words.has("agent|script|bot|flow") => things::agent(desk),
        (_, Some(id)) => things::thing(desk, Thing::Subagent(id)),
        _ if let Some(id) = desk.selected().filter(|_| words.has("$subagent|node")) => {
            things::thing(desk, Thing::Subagent(id))
        }
        _ if let Some(thing) = desk.selected_thing().filter(|_| words.has("$action|$variable")) => {
            things::thing(desk, thing)
        }
        (Some(offset), _) => at(desk, offset),
        _ => things::agent(desk),
    })
}

/// What the language itself says of a code, a keyword, a utility or a key.
fn glossary(desk: &Desk, term: &str) -> Option<String> {
    let code = Code::SECTIONS.iter().flat_map(|(_, codes)| codes.iter()).find(|code| code.name() == term);
    let utility =
        UTILITIES.iter().find(|(name, _)| term.trim_start_matches("@utils.").eq_ignore_ascii_case(name));
    let keyword = about_word(term.trim_end_matches(" when").trim_end_matches(" for").trim_end_matches(" to"));
    let key = || key_about(Shape::Block(desk.program.dialect.root()), &term.replace(' ', "_"), 2);
    code.map(|code| general(*code))
        .or_else(|| keyword.or(utility.map(|(_, about)| *about)).or_else(key).map(String::from))
}

fn key_about(shape: Shape, key: &str, depth: usize) -> Option<&'static str> {
    let fields = shape.fields();
    let inner = || {
        fields
            .iter()
            .filter(|_| depth > 0)
            .find_map(|field| key_about(shape.entry(field.key, None), key, depth - 1))
    };
    fields.iter().find(|field| field.key == key).map(|field| field.about).or_else(inner)
}
