//! A rule: a condition on variables, and what to do or to allow when it holds.

use super::action::topical;
use super::clauses::{Reading, SURE, readings};
use super::deed::{Deed, Exit, deeds};
use super::plan::{INSTRUCTIONS, Plan, name_from, under};
use crate::desk::{Desk, Doubt, first_of, lower_first, names, only, require};
use crate::reading::{Phrase, Test, Thing, stems};
use tableread_language::program::{ExitKind, SubagentId};

const OPENING: &str = "$add [$the] [new|business] (rule|condition|check|logic|branch) [that says|that|\
    saying|so [that]|where|to|:]|[new] rule :";
const PERMIT: &str = "only|allow*|let|enable*|available|able|can|may|permit*|possible|restrict*|limit|gate|\
    unlock|visible|work|works|offered";
const FORBID: &str =
    "$not|hide|hidden|block*|disable*|prevent*|stop|forbid*|unavailable|refuse|deny|turn off|withhold";

pub fn read(desk: &Desk, phrase: Phrase) -> Result<Plan, Doubt> {
    let mut phrase = phrase.curt();
    let mut inner = phrase.clone();
    let place = desk.take_place(&mut inner, "to|in|for").filter(|_| {
        inner.opens(OPENING) && phrase.opens("$add [$the] [new|business] (rule|condition|check) (to|in|for)")
    });
    phrase = if place.is_some() { inner } else { phrase }.after(OPENING).after(",|:|-");
    let place = place.or_else(|| desk.take_subject(&mut phrase, "new", "rule :"));
    let place = place.or_else(|| {
        desk.take_subject(
            &mut phrase,
            "have|make|get|tell|[i|we] [would] (want|like|need)",
            "$should|to|will",
        )
    });
    let otherwise = phrase.take_clause("[$mark] [and|but] (otherwise|or else|else|if not ,)", "$if");
    let mut placeless = phrase.clone();
    let inside = desk
        .take_place(&mut placeless, "[,] (in|inside|within|under|at|from)")
        .map(|inside| (Some(inside), placeless));
    let attempts = inside
        .into_iter()
        .chain([(None, phrase)])
        .flat_map(|(inside, phrase)| readings(phrase).into_iter().map(move |reading| (inside, reading)));
    first_of(attempts.map(|(inside, reading)| rule(&desk.at(inside.or(place)), reading, otherwise.clone())))
}

fn rule(
    desk: &Desk,
    Reading { cue, condition, mut deed }: Reading,
    otherwise: Option<Phrase>,
) -> Result<Plan, Doubt> {
    require(!deed.opens("and|or|but"))?;
    let has_speaker = deed.has("$speak|$should $send") && !deed.has(PERMIT);
    let desk =
        &desk.at(has_speaker.then(|| desk.take_subject(&mut deed, "have|make", "$should|to|will")).flatten());
    let is_sure = cue.has(SURE);
    // After a weak cue, a variable's name alone is no condition: "ask for the room" is not "ask if there is a room".
    let is_stated = condition.has("#|$user|who|whose|is|are|$not|first")
        || cue.has("during|after")
        || desk
            .index()
            .entries
            .iter()
            .flat_map(|entry| &entry.values)
            .any(|value| condition.0.iter().any(|word| word.stems() == stems(value)));
    require(
        !condition.is_idle()
            && (is_sure || is_stated)
            && !deed.has("if|unless|whenever")
            && (is_sure || !deed.opens("$if")),
    )?;
    // "After two failures" is from the second on. "After the refund" is no state at all.
    let is_count = condition.has("#|first");
    require(!cue.has("after") || is_count || condition.has("(we|$user) (have|know)|true"))?;
    let counted = if cue.has("after") && is_count && !condition.has("exactly") {
        Phrase::new("at least").joined(&condition)
    } else {
        condition.clone()
    };
    let test = desk.condition(&counted).map_err(|doubt| unknown(desk, doubt, &condition, is_sure))?;
    let is_reversed = cue.has("unless|until");
    if let Some(plan) =
        permission(desk, &cue, &deed, test.clone().negated_if(is_reversed)).filter(|_| otherwise.is_none())
    {
        return plan;
    }
    let test = test.negated_if(is_reversed);
    let (then, other) =
        (deeds(desk, deed)?, otherwise.map(|words| deeds(desk, words)).transpose()?.unwrap_or_default());
    // To leave once an action has answered is a step after that action. A variable would turn the user away for good.
    let is_answer = matches!(test.reads[..], [Thing::Output(..)])
        && !condition.has("#|$not")
        && !test.holds.contains("==");
    require(!is_answer || !matches!(then[..], [Deed::Leave(Exit::Go(_))]))?;
    let home = home(desk, &test, then.iter().chain(&other))?;
    let mut plan =
        Plan::new(format!("Add a rule to `{}` for when `{}`", desk.program[home].name, test.holds));
    desk.prepare(&mut plan, &test);
    let speaks = |deeds: &[Deed]| deeds.iter().any(|deed| matches!(deed, Deed::Say(_)));
    let lines = |deeds: &[Deed], hook: &str| {
        let kept = deeds.iter().filter_map(|deed| match deed {
            Deed::Once(lines, _) => (hook == "before_reasoning").then(|| lines.clone()),
            // Leaving at once would throw the prose away (R15), so it waits for the reply.
            Deed::Leave(exit) => {
                (hook == if speaks(deeds) { "after_reasoning" } else { "" }).then(|| exit.line(desk))
            }
            Deed::Say(lines) | Deed::Set(lines) => hook.is_empty().then(|| lines.clone()),
        });
        kept.collect::<Vec<_>>().join("\n")
    };
    for hook in ["before_reasoning", "", "after_reasoning"] {
        let text = match (lines(&then, hook), lines(&other, hook)) {
            (then, other) if then.is_empty() && other.is_empty() => continue,
            (then, other) if then.is_empty() => under(&format!("if {}:", test.fails), &other),
            (then, other) if other.is_empty() => under(&format!("if {}:", test.holds), &then),
            (then, other) => under(&format!("if {}:", test.holds), &then) + "\n" + &under("else:", &other),
        };
        match hook {
            // The prose below should see what is set.
            "" if then.iter().all(|deed| matches!(deed, Deed::Set(_))) => {
                plan.prepend(desk.path_in(home, INSTRUCTIONS), text)
            }
            "" => plan.append(desk.path_in(home, INSTRUCTIONS), text),
            hook => plan.append(desk.path_in(home, &[hook]), text),
        }
    }
    plan.note(if speaks(&then) {
        "The model sees the text only while the condition holds."
    } else {
        "This is logic, so it happens whatever the model thinks."
    });
    let leads_back = |goal: SubagentId| {
        desk.program
            .exits(&desk.program[goal])
            .iter()
            .any(|exit| exit.target == Some(home) && exit.guard.is_none())
    };
    if let Some(goal) = goal(then.iter()).filter(|goal| leads_back(*goal)) {
        plan.note(format!(
            "`{}` can send the user straight back while the condition holds, so check for a loop.",
            desk.program[goal].name
        ));
    }
    if test.holds.contains("== \"") && !test.holds.contains("== \"\"") {
        plan.note("Text is compared letter for letter, capitals included.");
    }
    Ok(plan)
}

/// A comparison with no variable behind it is asked about, not turned into prose.
fn unknown(desk: &Desk, doubt: Doubt, condition: &Phrase, is_sure: bool) -> Doubt {
    let Doubt::Perhaps(mut reply) = doubt else { return doubt };
    let subject = condition.clone().without("$more|$less|at (least|most)|or (more|less)|#|$not");
    let name = name_from(&Phrase(subject.content().cloned().collect())).ok();
    let Some(name) = name.filter(|_| {
        is_sure
            && subject.content().count() <= 3
            && condition.has("$more|$less|at (least|most)|or (more|less)|>=|<=")
    }) else {
        return if is_sure { Doubt::Perhaps(reply) } else { Doubt::Unclear };
    };
    reply.choices.truncate(3);
    reply.choices.push(format!("Add a number variable called {name}. Then {}", lower_first(desk.request)));
    reply.choices.push(format!("Add an instruction: {}", desk.request));
    Doubt::Perhaps(reply)
}

/// "Only allow refunds when…", or "hide the boost if…". `None` if the deed is not about what is allowed.
fn permission(desk: &Desk, cue: &Phrase, deed: &Phrase, test: Test) -> Option<Result<Plan, Doubt>> {
    let mut words = deed.clone();
    let refusals = words.take_all(FORBID);
    let is_permit = words.has(PERMIT) || cue.has("only");
    let words = words.without(
        "only|allow*|let|enable*|available|able|permit*|possible|restrict*|limit|gate|visible|\
        offer*|show|shown|access*",
    );
    let targets = Some(desk.targets(&words)).filter(|_| {
        (refusals > 0 || is_permit)
            // "Let tracking hand off to refunds" is a route.
            && (desk.mentions(deed).len() < 2 || !deed.has("$send [$along] to"))
            && !words.is_idle()
            && (!words.opens("[do] $speak") || words.opens("_ _ $should"))
    })?;
    let plan = targets.map(|targets| {
        let test = test.negated_if(refusals % 2 == 1);
        let mut plan = Plan::new(format!(
            "Allow {} only when `{}`",
            names(targets.iter().map(|target| target.name(desk.program))),
            test.holds
        ));
        desk.prepare(&mut plan, &test);
        targets.into_iter().for_each(|target| desk.gate(&mut plan, target, &test));
        desk.warn_if_open(&mut plan, &test);
        plan
    });
    (plan.is_ok()
        || matches!(plan, Err(Doubt::Sure(_)))
        || deed.opens("hide|block|disable|enable|allow|prevent|only allow"))
    .then_some(plan)
}

fn goal<'a>(mut deeds: impl Iterator<Item = &'a Deed>) -> Option<SubagentId> {
    deeds.find_map(|deed| if let Deed::Leave(Exit::Go(id)) = deed { Some(*id) } else { None })
}

/// The subagent that a rule belongs in: where its action is, or where its variables get their values, or are used.
fn home<'a>(
    desk: &Desk,
    test: &Test,
    deeds: impl Iterator<Item = &'a Deed> + Clone,
) -> Result<SubagentId, Doubt> {
    if let Some(owner) =
        deeds.clone().find_map(|deed| if let Deed::Once(_, owner) = deed { *owner } else { None })
    {
        return Ok(owner);
    }
    let goal = goal(deeds.clone());
    let variables =
        test.reads.iter().filter_map(|thing| if let Thing::Variable(id) = thing { Some(*id) } else { None });
    let owners = test
        .reads
        .iter()
        .filter_map(|thing| if let Thing::Output(action, _) = thing { desk.owner(*action) } else { None });
    let writers = variables
        .clone()
        .flat_map(|id| desk.writes(id))
        .filter_map(|set| desk.subagent_at(set.span.start))
        .chain(owners);
    let readers =
        desk.program.expressions().filter(|expression| variables.clone().any(|id| expression.reads(id)));
    let (writer, reader) =
        (only(writers), only(readers.filter_map(|expression| desk.subagent_at(expression.span.start))));
    let says = deeds.clone().find_map(|deed| if let Deed::Say(text) = deed { Some(text) } else { None });
    // A subagent that is only consulted never speaks to the user. The one that consults it does.
    let speaker = |id: SubagentId| {
        let ways = desk.subagents().flat_map(|(from, one)| {
            desk.program
                .exits(one)
                .into_iter()
                .filter(move |exit| exit.target == Some(id))
                .map(move |exit| (from, exit.kind))
        });
        only(ways).filter(|(_, kind)| *kind == ExitKind::Delegation).map_or(id, |(from, _)| from)
    };
    let fitting = match says {
        Some(text) => writer.or_else(|| topical(desk, text)).or(reader).map(speaker),
        None => writer
            .or(reader.filter(|_| goal.is_none()))
            .filter(|home| Some(*home) != goal)
            .or(desk.program.start),
    };
    let home = desk.settle(fitting)?;
    if Some(home) == goal {
        return Err(Doubt::saying(format!(
            "In `{}`, that would go round without end. Say which subagent the rule is for.",
            desk.program[home].name
        )));
    }
    Ok(home)
}
