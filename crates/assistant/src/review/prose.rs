//! What is left to the model in prose, and would be surer as logic or as a reference.

use super::Remark;
use crate::desk::{Desk, names, only};
use crate::edits::plan::{Plan, sentence, under};
use crate::reading::{Phrase, Test, Thing};
use std::collections::{BTreeSet, HashMap, HashSet};
use tableread_canvas::{At, Operation, Slot, Spot, Syntax, fresh_prose, read_prose};
use tableread_language::program::{Statement, StatementKind, Subagent, SubagentKind, Tool};
use tableread_syntax::{Edit, Span, shortened};

/// Longer lines are seldom one rule.
const LONGEST_RULE: usize = 300;

/// Each line of prose in a statement, without its `|`.
fn lines<'a>(desk: &Desk<'a>, statement: &Statement) -> impl Iterator<Item = (Span, &'a str)> + use<'a> {
    let (text, start) = (desk.program.text(statement.span), statement.span.start as usize);
    let is_prose = matches!(statement.kind, StatementKind::Prompt(_)) && text.starts_with('|');
    text.lines().filter(move |_| is_prose).map(move |line| {
        let line = line.trim().trim_start_matches('|').trim_start();
        let at = start + line.as_ptr() as usize - text.as_ptr() as usize;
        (Span::new(at, at + line.len()), line)
    })
}

pub fn rules<'a>(desk: &'a Desk<'a>) -> Vec<Remark<'a>> {
    let program = desk.program;
    // A test of a variable that nothing fills would never hold.
    let written = program
        .tools()
        .flat_map(Tool::assignments)
        .chain(program.statements().flat_map(Statement::assignments));
    let filled = written
        .map(|set| &program[set.variable])
        .chain(program.variables.iter().filter(|variable| variable.is_context()));
    let filled: HashSet<&str> = filled.map(|variable| variable.name.as_str()).collect();
    let mut remarks = Vec::new();
    for subagent in program.subagents.iter().filter(|subagent| subagent.kind == SubagentKind::Reasoning) {
        for statement in &program[subagent.instructions] {
            let lines: Vec<_> = lines(desk, statement).collect();
            for (index, &(span, text)) in
                lines.iter().enumerate().filter(|(_, (_, text))| text.len() <= LONGEST_RULE)
            {
                let mut words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
                let is_about_state = words.any(|word| filled.contains(word))
                    || text.contains(|letter: char| letter.is_ascii_digit());
                let Some((test, deed)) = is_about_state.then(|| rule(desk, text)).flatten() else { continue };
                if !test
                    .reads
                    .iter()
                    .all(|thing| matches!(thing, Thing::Variable(_)) && filled.contains(thing.name(program)))
                {
                    continue;
                }
                let is_wrapped = !text.ends_with(['.', '!'])
                    && (text.ends_with(':')
                        || !text.starts_with(|first: char| first == '-' || first.is_ascii_digit())
                            && index + 1 < lines.len());
                // Taking one item out would leave a gap in a numbered list.
                let goes_on = is_wrapped
                    || text.starts_with(|first: char| first.is_ascii_digit())
                    || lines.get(index + 1).is_some_and(|(_, next)| {
                        Phrase::new(next).after("$mark").opens("otherwise|else|then|if not")
                    });
                let text = format!(
                    "“{}” leaves a rule to the model, which may misjudge it. As logic, `{}` \
                        is checked exactly.",
                    shortened(text, 90).replace('`', "'"),
                    test.holds
                );
                let fix = move || {
                    filter(desk, subagent, &test, &deed)
                        .or_else(|| lift(desk, span, &test, &deed).filter(|_| !goes_on))
                };
                remarks.push(Remark { text, span, fix: Box::new(fix) });
            }
        }
    }
    remarks
}

/// The test and the deed of "If the total is over 100, offer free shipping".
fn rule(desk: &Desk, line: &str) -> Option<(Test, String)> {
    let phrase = Phrase::new(line).after("$mark|*|# (.|})");
    let (mut condition, deed) = match phrase.clone().after("only").opens("if|when") {
        true => phrase.split(", [then]|then|:")?,
        false => phrase
            .split("[only] (if|when|unless)")
            .filter(|_| phrase.has("only|never|do not"))
            .map(|(deed, _)| (phrase.slice(deed.len()..phrase.len()), deed))?,
    };
    let is_negated = condition.has("unless") != (deed.opens("never|do not") && !phrase.opens("if|when"));
    condition = condition.after("only|if|when|unless").before("$mark").without("{!|}");
    // By the script's own spelling or by a number, so that no guess at a name is passed off as a finding.
    let test = desk.condition(&condition).ok().filter(|_| !condition.has("$wish|provid*|gives"))?;
    let is_spelt = |thing: &Thing| {
        condition
            .0
            .iter()
            .any(|word| word.is_code() && word.text.rsplit('.').next() == Some(thing.name(desk.program)))
    };
    let is_plain = test.reads.iter().all(is_spelt) || condition.has("($more|$less|at least|at most) [£] #");
    // A comma in a list of values does not end the condition, and a heading is no rule.
    let is_deed =
        deed.0.first().is_some_and(|first| !first.is_quoted()) && !deed.opens("or|and") && !deed.is_idle();
    if !is_plain || !is_deed || !phrase.opens("if|when") && !deed.has("call|invoke|run|use|offer") {
        return None;
    }
    let is_gate = !phrase.opens("if|when");
    Some((test.negated_if(is_negated), if is_gate { format!("only {}", deed.text()) } else { deed.text() }))
}

/// "Only call X if…" is a filter on X.
fn filter(desk: &Desk, subagent: &Subagent, test: &Test, deed: &str) -> Option<Plan> {
    let named = subagent
        .tools
        .iter()
        .filter(|tool| deed.starts_with("only ") && deed.contains(&format!("{{!@actions.{}}}", tool.name)));
    let tool = &subagent.tools[only(named.filter_map(|tool| subagent.tools.element_offset(tool)))?];
    let mut plan = Plan::new(format!("Offer `{}` only when `{}`", tool.name, test.holds));
    plan.edits.push(desk.guard(tool, &test.holds)?);
    Some(plan)
}

/// Takes a line out of its prose, and puts it back in its place under an `if`.
fn lift(desk: &Desk, line: Span, test: &Test, deed: &str) -> Option<Plan> {
    let path = desk.path(line);
    let site = path.find(desk.analysis);
    let whole = read_prose(site.scope.line.filter(|_| !deed.starts_with("only "))?, site.span.end);
    let mut lines: Vec<_> = whole.lines().collect();
    let at = lines.iter().position(|own| own.trim() == desk.program.text(line))?;
    lines.remove(at);
    let above = lines[..at].iter().filter(|own| !own.trim().is_empty()).count();
    let mut plan = Plan::new(format!("Put it under `if {}`", test.holds));
    let spot = Spot { parent: path.parent(), at: At::Prose(path.steps().last()?.clone(), above) };
    plan.operations.push(Operation::Write(Slot::new(path, Syntax::Prose), lines.join("\n")));
    plan.operations
        .push(Operation::Insert(spot, under(&format!("if {}:", test.holds), &fresh_prose(&sentence(deed)))));
    Some(plan)
}

pub fn bare_names<'a>(desk: &'a Desk<'a>) -> Vec<Remark<'a>> {
    let program = desk.program;
    let variables: HashMap<_, _> =
        program.variables.iter().map(|variable| (variable.name.as_str(), variable)).collect();
    let remark = |subagent: &'a Subagent| {
        // The model knows an action by the name of its reasoning action (R9).
        let by_action =
            subagent.tools.iter().filter_map(|tool| Some((program[tool.action()?].name.as_str(), tool)));
        let tools: HashMap<_, _> = by_action
            .chain(subagent.tools.iter().map(|tool| (program.text(tool.name_span), tool)))
            .filter(|(_, tool)| !tool.is_generated)
            .collect();
        let mut found: Vec<(&str, Edit)> = Vec::new();
        program.walk(subagent.instructions, &mut |statement| {
            for (line, text) in lines(desk, statement) {
                for (at, word) in loose_words(text) {
                    let wrapping =
                        [("`", "`"), ("\"", "\""), ("'", "'"), ("{", "}"), ("@actions.", ""), ("", "")];
                    let Some((open, close)) = wrapping.into_iter().find(|(open, close)| {
                        text[..at].ends_with(open) && text[at + word.len()..].starts_with(close)
                    }) else {
                        continue;
                    };
                    let reference = match tools.get(word) {
                        _ if text[..at - open.len()].ends_with(['.', '@', '/', '{', '!']) => continue,
                        Some(tool) if word.contains('_') || open == "@actions." => {
                            format!("{{!@actions.{}}}", program.text(tool.name_span))
                        }
                        // Elsewhere the author may mean the variable's name, as in "store it in order_id".
                        None if open == "{" && variables.contains_key(word) => {
                            format!("{{!@variables.{word}}}")
                        }
                        _ => continue,
                    };
                    let start = line.start as usize + at;
                    found.push((
                        word,
                        Edit::new(Span::new(start - open.len(), start + word.len() + close.len()), reference),
                    ));
                }
            }
        });
        let span = found.first()?.1.span;
        let named: BTreeSet<_> = found.iter().map(|(word, _)| *word).collect();
        let text = format!(
            "The instructions of `{}` have {} as plain text. Written as `{}`, a name is \
                checked, and the model gets the right name or value.",
            subagent.name,
            names(named),
            found[0].1.text
        );
        let edits: Vec<_> = found.into_iter().map(|(_, edit)| edit).collect();
        Some(Remark {
            text,
            span,
            fix: Box::new(move || {
                Some(Plan { edits: edits.clone(), ..Plan::new("Write them as references") })
            }),
        })
    };
    program.subagents.iter().filter_map(remark).collect()
}

/// The words of a line that are outside its holes, each with its offset.
fn loose_words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let outside = line.split("{!").enumerate().map(|(index, piece)| {
        if index == 0 { piece } else { piece.split_once('}').map_or(&piece[piece.len()..], |(_, rest)| rest) }
    });
    let words = outside
        .flat_map(|piece| piece.split(|letter: char| !letter.is_alphanumeric() && letter != '_'))
        .filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr() as usize - line.as_ptr() as usize, word))
}
