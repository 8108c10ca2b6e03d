//! "Escalate after three failures": counts them, or moves the limit of a count that the script has.

use super::counting::{
    check, count_failures, count_turns, counters, increments, limits_in, move_limit, success,
};
use super::deed::{Exit, take_exit};
use super::plan::{INSTRUCTIONS, Plan, sentence, under};
use crate::desk::{Desk, Doubt, first_of, only, require};
use crate::reading::{Phrase, Thing};
use std::collections::BTreeSet;
use tableread_language::program::{ActionId, Tool};
use tableread_verify::Rule;

const FAILURE: &str = "fail*|flunk*|unsuccess*|wrong|wrongly|incorrect*|invalid|bad|error*|strike*|miss|misses|\
    missed|rejected|refused|declined|denied|botched|dud|(not|never) [been|be] (work*|succe*|help*|\
    go through|gone through|manage*)|(without|no) (success|luck|joy)|mess* up|fall* over|stuck";
const TRIES: &str =
    "try|tries|tried|attempt*|time|times|goes|go|retr*|chance*|guess*|rounds|shots|twice|thrice";
const TURNS: &str = "turns|messages|replies|exchanges";
const LIMIT: &str = "limit|threshold|max|maximum|cap|cutoff";
const FILLER: &str = "after|before|until|following|upon|only|at (most|least)|or more|up to|bump|raise|\
    lower|increase|decrease|reduce|drop|change|set|adjust|update|allow*|let|wait|reach*|hit|hits|count|\
    counter|counts|$not|still|keep*|give up|stop|manage*|unable|enter|enters|entered|entering|type*|\
    provide*|come* back|came back|total|in all|same|again|instead|later|sooner|earlier|number of|>=|=|\
    ==|$send|$along|help|case|rule|add|than|put|through|lock* [$user] out|occasions|early|\
    enough is enough|consecutive|attempted|unsuccessfully|over|limit*|message|pick* [it|them] up|\
    take* (it|them) from there|sort* it out|deal* with|handle*|step* in|take* over|just|needed|required|\
    getting|keeps|return*|result*|end* in|throw*|goes|work*|successful*|succe*|luck|involved|unlucky|\
    poor|automatic|attempt*|session|many|several|consecutively|each|per|rather|kick* in|too|strict|\
    harsh|few|many|low|high|lenient|generous|enough|happen*|trigger*|separate|straight|already|but|yet|very";

/// What a request says, apart from what is to be counted.
struct Terms<'a> {
    count: f64,
    unit: &'static str,
    in_a_row: bool,
    exit: Exit,
    speech: Option<Phrase<'a>>,
}

pub fn read(desk: &Desk, mut phrase: Phrase) -> Result<Plan, Doubt> {
    // In "add an escalation to billing", billing is where it goes in.
    let is_placed = phrase.opens("$add [$the] escalation [rule|path] to");
    let desk = &desk.at(is_placed.then(|| desk.take_place(&mut phrase, "to")).flatten());
    let (terms, mut rest) = terms(desk, phrase)?;
    let place = desk.take_place(&mut rest, "in|inside|within|under|for|from|on|at|of");
    let desk = &desk.at(place.or_else(|| desk.take_subject(&mut rest, "have|make|let", "$should")));
    plan(desk, terms, counted(desk, rest)?)
}

pub fn has_tries(phrase: &Phrase) -> bool {
    phrase.has(FAILURE) || phrase.clone().without("(go|goes) [$along] to").has(TRIES)
}

/// Also gives the words that are left.
fn terms<'a>(desk: &Desk, phrase: Phrase<'a>) -> Result<(Terms<'a>, Phrase<'a>), Doubt> {
    let mut phrase = phrase.curt();
    phrase.take_clause("$reason", ",|.");
    // "Apologise and escalate" has something to say first.
    let speech = phrase
        .find("apologi*|say|tell|explain|let $user know")
        .zip(phrase.find("[,] (and [then]|then) (escalat*|$send)"));
    let speech = speech
        .filter(|(verb, exit)| verb.end <= exit.start)
        .map(|(verb, exit)| phrase.remove(verb.start..exit.start));
    let is_counting =
        has_tries(&phrase) || phrase.has(TURNS) || phrase.has(LIMIT) || phrase.has("(after|on|at) [the] #");
    require(
        is_counting
            && !phrase.clone().without("suggest*").has("$speak")
            && !phrase.has("(less|fewer) than|below|remove|delete"),
    )?;
    require(!phrase.has("(not|never) (escalat*|$send)") || phrase.has("until|before|unless"))?;
    let fails = phrase.has(FAILURE) || phrase.has("$not|unable");
    let (by_turn, in_a_row) =
        (phrase.has(TURNS), phrase.take_all("in a row|consecutive*|running|back to back") > 0);
    let is_over = phrase.has("$more #") && !phrase.has("(not|no) $more");
    let is_moved = phrase.has(LIMIT)
        || phrase.has(
            "(allow|give|let|get|gets) [$the] [$user] [have|try] [up to|only|just] #|make it #|\
        number of [allowed|permitted] (attempts|tries|failures|retries|guesses)",
        );
    phrase.take("(instead of|rather than|not|from) [just|only|after|the current] # ");
    phrase.take_all("no one");
    phrase.take_all("$more");
    let is_extra = phrase.has("# (more|extra|further)") && phrase.take_all("more|extra|further") > 0;
    // Of two numbers, one may be the limit as it stands.
    let standing: Vec<_> =
        desk.program.expressions().flat_map(limits_in).map(|limit| limit.count()).collect();
    let numbers = phrase.matches("#");
    if let Some(old) = only(numbers.iter().filter(|at| {
        numbers.len() == 2 && phrase.0[at.start].number().is_some_and(|number| standing.contains(&number))
    })) {
        phrase.remove(old.clone());
    }
    let once =
        phrase.take("(fail*|wrong) [even|just] once|(first|single) (fail*|wrong|bad|time|try|attempt)");
    let count =
        phrase.take_number().or(once.map(|_| 1.0)).filter(|count| *count >= 1.0).ok_or(Doubt::Unclear)?
            + f64::from(is_over);
    let count = if is_extra { count + only(standing).ok_or(Doubt::Unclear)? } else { count };
    let exit = take_exit(desk, &mut phrase);
    require(exit.is_some() || is_moved)?;
    let exit = exit.unwrap_or(Exit::Escalate);
    let unit = if by_turn {
        "turns"
    } else if fails {
        "failures"
    } else {
        "tries"
    };
    Ok((Terms { count, unit, in_a_row, exit, speech }, phrase))
}

/// The action, subagent or counter that the words name, if they name any.
fn counted(desk: &Desk, phrase: Phrase) -> Result<Option<Thing>, Doubt> {
    let words = [FAILURE, TRIES, TURNS, LIMIT].into_iter().fold(phrase, Phrase::without);
    let bare = words.clone().without(FILLER);
    let is_counter = |thing| matches!(thing, Thing::Variable(id) if increments(desk, id).next().is_some());
    Ok(match bare.is_idle() {
        true => desk
            .resolve(&words.without("after|before|until|$not"), "action", |thing| {
                matches!(thing, Thing::Action(_))
            })
            .ok(),
        false => {
            let wanted = |thing| matches!(thing, Thing::Action(_) | Thing::Subagent(_)) || is_counter(thing);
            let tight = words.without("after|before|until|$not|only");
            Some(first_of([
                desk.resolve(&tight, "action", wanted).map_err(Doubt::softened),
                desk.resolve(&bare, "action", wanted),
            ])?)
        }
    })
}

fn plan(desk: &Desk, terms: Terms, named: Option<Thing>) -> Result<Plan, Doubt> {
    let Terms { count, unit, in_a_row, exit, speech } = terms;
    let by_turn = unit == "turns";
    let home = match named {
        Some(Thing::Action(action)) => desk.owner(action),
        Some(Thing::Subagent(id)) => Some(id),
        _ => desk.place,
    };
    let mut plan = Plan::new(format!("{} after {count} {unit}", exit.title(desk)));
    let is_here = |id: &ActionId| home.is_none() || desk.owner(*id) == home;
    let distinct = |ids: BTreeSet<ActionId>| ids.into_iter().filter(is_here).collect::<Vec<_>>();
    let actions = distinct(desk.program.calls().map(|call| call.action).collect());
    let offered =
        distinct(desk.program.tools().filter(|tool| !tool.is_generated).filter_map(Tool::action).collect());
    let is_about_home = !matches!(named, Some(Thing::Action(action)) if offered != [action]);
    let counter = match named {
        Some(Thing::Variable(counter)) => Some(counter),
        Some(Thing::Action(action)) if !is_about_home => counters(desk, home).find(|&id| {
            increments(desk, id).any(|at| desk.callers(action).iter().any(|(call, _)| call.touches(at)))
        }),
        _ => only(counters(desk, home)),
    };
    let promise = |action: ActionId, counter: &str| Rule {
        never: Thing::Action(action).reference(desk.program),
        condition: format!("@variables.{counter} >= {count}"),
    };
    if let Some(counter) = counter {
        require(speech.is_none())?;
        let is_counted = |action: &&ActionId| {
            increments(desk, counter).any(|at| desk.subagent_at(at) == desk.owner(**action))
        };
        plan.promises.extend(
            only(offered.iter().filter(is_counted))
                .map(|action| promise(*action, &desk.program[counter].name)),
        );
        return move_limit(desk, plan, counter, count, exit);
    }
    let sole = || {
        only(offered.iter().copied().filter(|&id| success(desk, id).is_some()))
            .filter(|_| home.is_some() || offered.len() <= 3)
    };
    let selected =
        desk.selected_thing().and_then(|thing| if let Thing::Action(id) = thing { Some(id) } else { None });
    let action = if let Some(Thing::Action(action)) = named {
        Some(action)
    } else {
        only(offered.iter().copied()).or_else(sole).or(selected)
    };
    let (home, name) = match action.filter(|_| !by_turn) {
        Some(action) => (
            desk.owner(action).map_or_else(|| desk.settle(None), Ok)?,
            count_failures(desk, &mut plan, action, in_a_row),
        ),
        None if by_turn || actions.is_empty() => {
            let home = desk.settle(home)?;
            (home, count_turns(desk, &mut plan, home))
        }
        None => {
            return Err(desk.which(
                "Failures of which action?",
                &actions.into_iter().map(Thing::Action).collect::<Vec<_>>(),
                "for",
            ));
        }
    };
    plan.promises.extend(action.filter(|_| !by_turn).map(|action| promise(action, &name)));
    if let Some(speech) = speech {
        // Leaving at once would throw the prose away (R15), so it waits for the reply.
        let prose = desk.prose(&sentence(&speech.dictated()));
        plan.append(
            desk.path_in(home, INSTRUCTIONS),
            under(&format!("if @variables.{name} >= {count}:"), &prose),
        );
        plan.append(desk.path_in(home, &["after_reasoning"]), check(desk, &name, count, exit));
        return Ok(plan);
    }
    // The instructions run again after each call (R5), so the check is made before the model can try once more.
    let is_run_there = action.is_some_and(|action| desk.callers(action).iter().any(|(_, is_tool)| !is_tool));
    let (path, lines) = (desk.path_in(home, INSTRUCTIONS), check(desk, &name, count, exit));
    if is_run_there {
        plan.append(path, lines)
    } else {
        plan.prepend(path, lines)
    }
    Ok(plan)
}
