//! Renames, removes, and applies the automatic fixes.

use super::plan::{Plan, name_from};
use crate::desk::{Desk, Doubt, first_of, listing, names, require};
use crate::reading::{Phrase, Thing, stems};
use std::collections::BTreeSet;
use tableread_canvas::{Menu, Operation, Slot, Syntax};
use tableread_ide::{Symbol, as_name, fix_all};
use tableread_language::Severity;
use tableread_language::edits::remove_lines;
use tableread_language::program::{StatementKind, Tool};
use tableread_syntax::{Edit, Span, difference};

pub fn read(desk: &Desk, phrase: Phrase) -> Result<Plan, Doubt> {
    let mut phrase = phrase.curt();
    if phrase.is("(fix|mend|repair|correct|resolve) [all] [of] [$the] [errors|error|warnings|problems|\
        mistakes|script|everything|it|errors and warnings]")
    {
        return fix(desk);
    }
    if phrase.strip("rename|change the name of") {
        let (old, new) = phrase.around(phrase.matches("to|as|into|->").pop().ok_or(Doubt::Unclear)?);
        return rename(desk, named(desk, old)?, &new);
    }
    if let Some((old, new)) = phrase.split("$should be (called|named|renamed [to])") {
        return rename(desk, named(desk, old)?, &new);
    }
    require(phrase.strip("remove|delete|drop|get rid of|take out|take away") && !desk.program.is_flow())?;
    first_of([
        remove_route(desk, phrase.clone()),
        remove_text(desk, phrase.clone()),
        remove_guard(desk, phrase.clone()),
        named(desk, phrase).and_then(|thing| remove(desk, thing)),
    ])
    .map_err(Doubt::hardened)
}

fn named(desk: &Desk, mut words: Phrase) -> Result<Thing, Doubt> {
    if words.is("this [$kind|block|one]|it") {
        return desk.selected_thing().ok_or(Doubt::saying("Select a block first, or name it."));
    }
    let desk = desk.at(desk.take_place(&mut words, "in|from|of|under"));
    desk.resolve_name(&words, "subagent, action or variable", |thing| !matches!(thing, Thing::Output(..)))
        .map_err(Doubt::hardened)
}

fn rename(desk: &Desk, thing: Thing, words: &Phrase) -> Result<Plan, Doubt> {
    let old = thing.name(desk.program);
    require(words.len() <= 5 && !words.has("and|,|$if"))?;
    let name = if words.len() == 1 || old.starts_with(char::is_uppercase) {
        as_name(&words.dictated())
    } else {
        name_from(words)?
    };
    let mut plan = Plan::new(format!("Rename the {} `{old}` to `{name}`", thing.noun()));
    plan.operations
        .push(Operation::Write(Slot::new(desk.path(thing.span(desk.program)), Syntax::Name), name));
    plan.note("Every reference to it changes too.");
    Ok(plan)
}

fn remove(desk: &Desk, thing: Thing) -> Result<Plan, Doubt> {
    let (span, name) = (thing.span(desk.program), thing.name(desk.program));
    let mut plan = Plan::new(format!("Remove the {} `{name}`", thing.noun()));
    if let Thing::Variable(id) = thing {
        let lines: BTreeSet<_> = desk
            .program
            .expressions()
            .filter(|read| read.reads(id))
            .map(|read| desk.analysis.line(read.span))
            .collect();
        let lines = listing(lines.iter().map(u32::to_string));
        plan.objection = (!lines.is_empty()).then(|| {
            format!(
                "The script reads it (line {lines}), and without it a gate could stand open. Change \
            that first."
            )
        });
    }
    // The canvas's first choice also takes the steps that make no sense without it.
    let choices = Menu::delete(desk.path(span)).choices(desk.analysis, "");
    plan.operations = choices.into_iter().next().map(|choice| choice.deed.operations).unwrap_or_default();
    if plan.operations.len() > 1 {
        plan.note("The steps that need it go too.");
    }
    // Prose that names what goes keeps the plain name.
    let tools = desk.program.tools().filter(|tool| {
        matches!(thing, Thing::Action(id) if tool.action() == Some(id))
            || matches!(thing, Thing::Subagent(id) if tool.destination() == Some(id))
            || tool.span == span
    });
    let gone = tools.map(|tool| tool.name_span).chain(matches!(thing, Thing::Action(_)).then_some(span));
    for used in gone.filter_map(|name| Symbol::at(desk.analysis, name.start)).flat_map(Symbol::uses) {
        let source = desk.analysis.source();
        let lead = source[..used.start as usize]
            .strip_suffix("{!@actions.")
            .filter(|_| source[used.end as usize..].starts_with('}') && !span.contains(used));
        if let Some(lead) = lead {
            plan.edits.push(Edit::new(Span::new(lead.len(), used.end as usize + 1), desk.program.text(used)));
            plan.note(format!("Line {} still speaks of it, so check its wording.", desk.analysis.line(used)));
        }
    }
    Ok(plan)
}

/// "Remove the route from billing to returns".
fn remove_route(desk: &Desk, mut words: Phrase) -> Result<Plan, Doubt> {
    require(words.strip("[$the] (route|transition|handoff|hand off|link|way)"))?;
    let (source, goal) = (
        desk.take_place(&mut words, "from|in").or(desk.place),
        desk.take_place(&mut words, "to").ok_or(Doubt::Unclear)?,
    );
    require(words.is_idle())?;
    let sources = desk.subagents().filter(|(id, _)| source.is_none_or(|source| source == *id));
    let routes: Vec<_> = sources
        .flat_map(|(id, one)| {
            (0..one.tools.len())
                .filter(move |&at| one.tools[at].destination() == Some(goal))
                .map(move |at| Thing::Tool(id, at))
        })
        .collect();
    match routes[..] {
        [] => Err(Doubt::saying(format!("I found no such route to `{}`.", desk.program[goal].name))),
        [route] => remove(desk, route),
        _ => {
            let owners = routes.iter().filter_map(|route| {
                if let Thing::Tool(id, _) = route { Some(Thing::Subagent(*id)) } else { None }
            });
            Err(desk.which("From which subagent?", &owners.collect::<Vec<_>>(), "from"))
        }
    }
}

/// "Remove the instruction about plants", if just one line of prose has those words.
fn remove_text(desk: &Desk, mut words: Phrase) -> Result<Plan, Doubt> {
    require(
        words.strip("[$the] (instruction|line|sentence|text|rule) [about|that (says|mentions)|saying|on|to]"),
    )?;
    let place = desk.take_place(&mut words, "in|from").or(desk.place);
    let wanted: Vec<_> = words.content().flat_map(|word| word.stems()).collect();
    let prose = desk.program.statements().filter(|line| {
        matches!(line.kind, StatementKind::Prompt(_)) && !desk.program.text(line.span).trim().contains('\n')
    });
    let fitting: Vec<_> = prose
        .filter(|line| {
            let (stems, home) = (stems(desk.program.text(line.span)), desk.subagent_at(line.span.start));
            home.is_some()
                && (place.is_none() || home == place)
                && !wanted.is_empty()
                && wanted.iter().all(|stem| stems.contains(stem))
        })
        .collect();
    let [line] = fitting[..] else {
        let lines = listing(fitting.iter().map(|line| desk.analysis.line(line.span).to_string()));
        return Err(Doubt::saying(if lines.is_empty() {
            "I found no single line of instructions with those words.".into()
        } else {
            format!("Lines {lines} all have those words. Quote more of the one that you mean.")
        }));
    };
    let (mut plan, path) = (
        Plan::new(format!("Remove the instruction on line {}", desk.analysis.line(line.span))),
        desk.path(line.span),
    );
    let lone_if = Some(path.parent().parent()).filter(|outer| {
        let span = outer.find(desk.analysis).span;
        desk.program.statements().any(|one| match &one.kind {
            StatementKind::If(branches) if one.span == span => {
                branches.len() == 1 && desk.program[branches[0].body].len() == 1
            }
            _ => false,
        })
    });
    match path.find(desk.analysis).span == line.span {
        true => plan.operations.push(Operation::Remove(lone_if.unwrap_or(path))),
        false => plan.edits.push(remove_lines(desk.analysis.source(), line.span)),
    }
    Ok(plan)
}

/// "Remove the condition on refunds".
fn remove_guard(desk: &Desk, mut words: Phrase) -> Result<Plan, Doubt> {
    require(words.strip("[$the] (guard|gate|condition|filter|restriction|available when) (on|from|of|for)"))?;
    let targets = desk.targets(&words)?;
    let is_it = |tool: &&Tool| {
        targets.iter().any(|target| match *target {
            Thing::Action(id) => tool.action() == Some(id),
            Thing::Subagent(id) => tool.destination() == Some(id),
            _ => tool.span == target.span(desk.program),
        })
    };
    let mut plan =
        Plan::new(format!("Always offer {}", names(targets.iter().map(|target| target.name(desk.program)))));
    let guards = desk.program.tools().filter(is_it).flat_map(|tool| &tool.guard);
    plan.edits.extend(guards.map(|guard| remove_lines(desk.analysis.source(), guard.span)));
    Ok(plan)
}

fn fix(desk: &Desk) -> Result<Plan, Doubt> {
    let fixed = fix_all(desk.analysis.source());
    let left = fixed.count(Severity::Error);
    if fixed.source() == desk.analysis.source() {
        let text = if left == 0 {
            "The script has no errors, and no warning that I can fix."
        } else {
            "None of the errors has an automatic fix."
        };
        return Err(Doubt::asking(
            text,
            vec![if left == 0 { "Review the script" } else { "Explain the errors" }.into()],
        ));
    }
    let mut plan = Plan::new("Apply the automatic fixes");
    plan.edits.push(difference(desk.analysis.source(), fixed.source()));
    plan.notes.extend((left > 0).then(|| format!("Errors that are left for you: {left}.")));
    Ok(plan)
}
