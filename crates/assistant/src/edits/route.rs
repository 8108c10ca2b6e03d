//! Gives the model a way on: to a subagent, to a person, or to the end. Or makes one follow an action.

use super::counting::success;
use super::deed::Exit;
use super::plan::{INSTRUCTIONS, Plan, description, sentence, under};
use crate::desk::{Desk, Doubt, lower_first, names, require};
use crate::reading::{Phrase, Thing, Word};
use std::ops::Range;
use tableread_language::program::{SubagentId, Tool, ToolKind};

const WAY: &str = "$send|$add|way|path|option|ability|possib*|able|allow*|let|enable|reach*|access|lead*|\
    wire|hook|belong*|handle*|deal*|take* over|->|=>|consult*|delegat*|ask|check with|escalat*|end* up|\
    talk|speak|offer|button|exit";
const CONSULTING: &str = "consult*|delegat*|check* with|as a tool|ask [the]";
/// What stands around the subject of a route, and says nothing of it.
const AROUND: &str = "$send|$along|$mark|$the|$should|$agent|$user|$subagent|$action|add|create|give|make|\
    set up|put|have|has|new|direct|way|path|option|ability|possible|able|allow*|let|lets|enable|reach*|\
    access|lead*|wire|hook|up|belong*|handled|handles|dealt|take* over|->|=>|consult*|delegat*|check|\
    escalat*|end* up|talk|speak|offer|button|exit|can|could|be|is|are|there|get|gets|to|into|with|by|so|\
    that|and|then|also|too|as well|need*|want*|like|i|would|always|automatically|instead|all|between|\
    please|able to ask for|(can|them|to) (ask for|request)|as a tool|come back|of|getting|for it";
const DONE: &str = "done|finish*|complet*|succe*|over|through|ends|wrap* up";

pub fn read(desk: &Desk, phrase: Phrase) -> Result<Plan, Doubt> {
    let phrase = phrase.curt();
    require(phrase.has(WAY) || phrase.has("$end") || phrase.has("$human") && phrase.has("$if"))?;
    let (words, exit) = destination(desk, &phrase).ok_or(Doubt::Unclear)?;
    let consults = matches!(exit, Exit::Go(_))
        && (phrase.match_to(words.start, CONSULTING).is_some() || phrase.has("consult*|delegat*|as a tool"));
    let (mut before, mut after) = phrase.around(words);
    let everywhere = "[from|in|to] ((every|each|any|all [of] [the]) [other] ($subagent|subagents|topics)|\
        anywhere|everywhere)";
    let is_everywhere = before.take_all(everywhere) + after.take_all(everywhere) > 0;
    let source = take_source(desk, &mut after, exit).or_else(|| take_source(desk, &mut before, exit));
    let (before, after) = (
        reason(before),
        after.after(
            "$mark|$along|handoff|handover|transition|link|$subagent|directly|too|as well|instead|\
        again|[$should] (handle*|take* over|deal with|take)|option|tool|action|route",
        ),
    );
    // Anything else after the destination, or a second clause before it, was not understood.
    let is_told = |words: &Phrase| {
        words.opens("$speak|$not|do not|stop|remove|delete") || words.has(", $speak|, $not|, do not|, ask")
    };
    let is_reason = after.is_idle()
        || after.opens("$if|for|so|about|after|on|with|in case|to|where|regarding|unless")
        || phrase.has("handle*|deal with|take* over");
    let is_denied =
        phrase.has("((not|never) [be|ever] [able to|allowed to]|stop|no longer) ($send|escalat*|reach)");
    let moves_action = phrase.opens("move") && matches!(desk.spot(&before), Some(Thing::Action(_)));
    let has_number = before.has("#") || after.has("#");
    require(is_reason && !(is_told(&before) || is_denied || moves_action || has_number))?;
    let reasons: Vec<_> =
        [before, reason(after)].into_iter().filter(|words| !words.is_idle() || words.has(DONE)).collect();
    if let [reason] = &reasons[..]
        && (reason.opens("after|once|following")
            || reason.has(DONE)
            || reason.has("(is|has been|was|are) _") && !reason.has("$wish|$not"))
        && let words = reason.clone().without("after|following").without(DONE)
        && let Ok(Thing::Action(action)) =
            desk.at(source).resolve(&words, "action", |thing| matches!(thing, Thing::Action(_)))
        && desk
            .owner(action)
            .is_some_and(|owner| exit != Exit::Go(owner) && source.is_none_or(|own| own == owner))
        && let (Exit::Go(_), callers @ [_, ..]) =
            (exit, &desk.callers(action).into_iter().filter(|(_, is_tool)| *is_tool).collect::<Vec<_>>()[..])
    {
        let mut plan = Plan::new(format!("{} after `{}`", exit.title(desk), desk.program[action].name));
        // Salesforce drops a transition that stands directly under a reasoning action (R31).
        let worked = success(desk, action).map_or("True".into(), |[worked, _]| worked);
        plan.append(desk.path(callers[0].0), under(&format!("if {worked}:"), &exit.line(desk)));
        plan.note("This is logic: it follows each call that succeeds, before the model replies.");
        return Ok(plan);
    }
    let when = reasons.iter().map(|reason| match () {
        _ if reason.clone().without("after|with|helping").without(DONE).is_idle() => {
            "once the user has what they came for".into()
        }
        _ if reason.opens("$if|after|unless") => lower_first(&reason.text()),
        _ if reason.opens("who|whose|with") => format!("for users {}", reason.text()),
        _ => format!("for {}", reason.text()),
    });
    let when = when.collect::<Vec<_>>().join(", ");
    let sources: Vec<_> = match source.or(desk.place) {
        _ if is_everywhere => desk.workers().filter(|id| exit != Exit::Go(*id)).collect(),
        Some(source) => vec![source],
        None => vec![desk.settle(desk.program.start.filter(|start| exit != Exit::Go(*start)))?],
    };
    require(!sources.iter().any(|source| exit == Exit::Go(*source)))?;
    let mut plan = Plan::new(format!(
        "{} from {}",
        exit.title(desk),
        names(sources.iter().map(|id| &desk.program[*id].name))
    ));
    sources.into_iter().for_each(|source| offer(desk, &mut plan, source, exit, consults, &when));
    plan.note(if consults {
        "The model decides when to consult it, and then carries on where it was."
    } else {
        "The model decides when to take this way."
    });
    Ok(plan)
}

/// Adds a reasoning action for an exit, or says when to use the one that is there. `when` may be empty.
pub fn offer(desk: &Desk, plan: &mut Plan, source: SubagentId, exit: Exit, consults: bool, when: &str) {
    let is_it = |tool: &&Tool| match (&tool.kind, exit) {
        (ToolKind::Transition(to), Exit::Go(goal)) => *to == goal && !consults,
        (ToolKind::Delegate(to, _), Exit::Go(goal)) => *to == goal && consults,
        (kind, _) => {
            matches!((kind, exit), (ToolKind::Escalate, Exit::Escalate) | (ToolKind::EndSession, Exit::End))
        }
    };
    if let Some(tool) = desk.program[source].tools.iter().find(is_it) {
        if !when.is_empty() {
            let text = desk.prose(&sentence(&format!("Use {{!@actions.{}}} {when}", tool.name)));
            plan.append(desk.path_in(source, INSTRUCTIONS), text);
        }
        return plan.note(format!("`{}` already has `{}`.", desk.program[source].name, tool.name));
    }
    let (name, what, usual) = match exit {
        Exit::Go(id) if consults => (format!("ask_{}", desk.program[id].name), desk.destination(id), ""),
        Exit::Go(id) => (
            format!("go_to_{}", desk.program[id].name),
            format!("@utils.transition to {}", desk.destination(id)),
            "",
        ),
        Exit::Escalate => {
            ("hand_over".into(), "@utils.escalate".into(), "Hands over when the user asks for a person")
        }
        Exit::End => {
            ("end_session".into(), "@utils.end_session".into(), "Ends the session when the user says goodbye")
        }
    };
    let about = match exit {
        _ if when.is_empty() => usual.into(),
        Exit::Escalate => format!("Hands over to a person {when}"),
        _ => format!("Use {when}"),
    };
    desk.add_tool(plan, source, &name, &(what + &description(&about)));
}

/// Where the request leads, and the words that say so.
fn destination(desk: &Desk, phrase: &Phrase) -> Option<(Range<usize>, Exit)> {
    let mentions = desk.mentions(phrase);
    let ranked = mentions
        .iter()
        .filter(|mention| {
            desk.stands_alone(phrase, mention)
                || phrase
                    .match_at(
                        mention.words.end,
                        "option|button|$action|handle*|deal*|take*|too|as|on|again|directly|instead",
                    )
                    .is_some()
        })
        .filter_map(|mention| {
            let follows = |words| phrase.match_to(mention.words.start, words).is_some();
            let rank = match () {
                _ if follows(
                    "(add|give) [$the] [new] (route|transition|handoff|way|option|tool|escalation) to",
                ) && mentions.len() > 1
                    && !phrase.has("from") =>
                {
                    0
                }
                _ if follows(
                    "($send|$along|way|path|escalat*|delegat*) (to|into|towards)|->|=>|consult*|\
                check* with|reach",
                ) =>
                {
                    3
                }
                _ if follows("to|into|(handled|dealt with) by|belong* (in|with)|end* up (in|at)|ask") => 2,
                _ if phrase
                    .match_at(
                        mention.words.end,
                        "[$should|can] (handle*|deal with|take* over)|[$should] be reachable",
                    )
                    .is_some() =>
                {
                    2
                }
                _ if follows("and|with") && phrase.has("connect|link|between") => 1,
                _ => return None,
            };
            Some((rank, mention))
        });
    let best = ranked.max_by_key(|(rank, _)| *rank);
    // "The agent router" is no human agent.
    let is_named = |words: &Range<usize>| mentions.iter().any(|one| one.words.contains(&(words.end - 1)));
    let mut people = phrase.matches("$human [take* over|step* in]|escalat*").into_iter();
    let person = people.rfind(|words| !is_named(words)).map(|words| (words, Exit::Escalate));
    let end = phrase.find("$end").map(|words| (words, Exit::End));
    // In "add an escalation to billing", billing is where it goes in.
    let is_place = |start| {
        phrase.opens("add|give")
            && (person.is_some() || end.is_some())
            && phrase.match_to(start, "to").is_some()
    };
    let subagent = best
        .filter(|(_, mention)| !is_place(mention.words.start))
        .map(|(_, mention)| (mention.words.clone(), Exit::Go(mention.subagent)));
    let handed = || {
        phrase
            .find("hand* [$along] (off|over)|handoff|handover")
            .filter(|_| !phrase.has("to"))
            .map(|words| (words, Exit::Escalate))
    };
    subagent.or(end).or(person).or_else(handed)
}

fn take_source(desk: &Desk, phrase: &mut Phrase, exit: Exit) -> Option<SubagentId> {
    let mention = desk
        .mentions(phrase)
        .into_iter()
        .filter(|mention| exit != Exit::Go(mention.subagent))
        .find(|mention| {
            let is_placed = phrase
                .match_to(mention.words.start, "from|in|inside|within|at|under|out of|that reach*")
                .is_some();
            // "Questions about refunds" is a subject, though there is a subagent of that name.
            let is_subject = phrase
                .match_to(mention.words.start, "about|for|regarding|mention*|($user|who) (want*|need*)|on")
                .is_some()
                && phrase.match_at(mention.words.end, "to").is_none();
            let goes_on = phrase
                .match_at(
                    mention.words.end,
                    "ask*|want*|say*|mention*|need*|consult*|reach|escalat*|finish*|get*|could|->|=>|\
            also|delegate|check|end|hear*|see*|able|up|wire*|lead*|offer*|loop*|refer*|fall*|\
            take*",
                )
                .is_some();
            // "The bill" is no mention of `billing`.
            let name = desk.program[mention.subagent].name.to_lowercase().replace('_', " ");
            let typed = phrase.slice(mention.words.clone()).text().to_lowercase().replace('_', " ");
            let is_spelt =
                !typed.split(' ').any(|word| name != word && name.starts_with(word) && !name.contains(' '));
            is_placed && is_spelt
                || is_spelt && !is_subject && (desk.stands_alone(phrase, mention) || goes_on)
        })?;
    let start = phrase
        .match_to(mention.words.start, "from|in|inside|within|at|under|out of|that reach*|to|with")
        .unwrap_or(mention.words.start);
    let is_subject = start == mention.words.start && phrase.match_to(start, "$if").is_some();
    let taken = phrase.remove(start..mention.words.end);
    // "When the concierge cannot help" still needs a subject.
    if let Some(first) = taken.0.first().filter(|_| is_subject) {
        phrase.0.insert(start, Word { text: "this subagent", key: "it".into(), ..first.clone() });
    }
    Some(mention.subagent)
}

/// What is left of a side of the request, without the words for routing.
fn reason(side: Phrase) -> Phrase {
    let side = side.after(AROUND);
    match side.find("$if|after|unless").filter(|cue| side.slice(0..cue.start).is_idle()) {
        Some(cue) => {
            let side = side.slice(cue.start..side.len());
            let cut = side
                .matches(",|then|[$agent|$user] $should|(let|have) $user|$send $along|[$send] to")
                .into_iter()
                .find(|cut| side.slice(cut.start..side.len()).after(AROUND).is_idle());
            cut.map_or(side.clone().before("$mark|$send [back|over|straight]|escalat*|to|and"), |cut| {
                side.slice(0..cut.start)
            })
        }
        None => side.after("for|about|on|regarding|ask|when").after(AROUND).before(AROUND).before("for|ask"),
    }
}
