//! What a rule does: leaves the subagent, sets a variable, runs an action, or tells the model something.

use super::plan::sentence;
use super::variable::literal;
use crate::desk::{Desk, Doubt, first_of, require};
use crate::reading::{Phrase, Thing};
use tableread_language::edits;
use tableread_language::program::{self, ActionId, ExitKind, ExprKind, Scalar, SubagentId};

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Escalate,
    End,
    Go(SubagentId),
}

pub enum Deed {
    Leave(Exit),
    Say(String),
    /// A line that can run again and again, as instructions do (R5).
    Set(String),
    /// Lines that must run once for each message, and the subagent that they must be in.
    Once(String, Option<SubagentId>),
}

/// Verbs of logic. A deed that opens with one is never passed off as prose.
const LOGIC: &str = "set|reset|clear|increase|increment|decrease|run|invoke|trigger|escalat*|route|\
    transition|transfer|redirect|go to|jump|hand|delete|remove|rename|create|hide|block|disable|enable|\
    allow|prevent|require|connect|wire|hook|#|[$add] [$the] [new] $kind";
const LEAVING: &str = "$send|$along|take* over|step* in|straight|instead|be|involve*|alert|fetch|speak*|\
    talk*|handle*|deal*|let|give up|up|help|raise";

impl Exit {
    pub fn line(self, desk: &Desk) -> String {
        match self {
            Exit::Escalate => "escalate".into(),
            Exit::End => "end_session".into(),
            Exit::Go(id) => format!("transition to {}", desk.destination(id)),
        }
    }

    pub fn title(self, desk: &Desk) -> String {
        match self {
            Exit::Escalate => "Escalate".into(),
            Exit::End => "End the session".into(),
            Exit::Go(id) => format!("Go to `{}`", desk.program[id].name),
        }
    }

    pub fn is(self, exit: &program::Exit) -> bool {
        match self {
            Exit::Escalate => exit.kind == ExitKind::Escalation,
            Exit::End => exit.kind == ExitKind::End,
            Exit::Go(id) => exit.target == Some(id),
        }
    }
}

/// Takes out the words that say where the conversation goes.
pub fn take_exit(desk: &Desk, phrase: &mut Phrase) -> Option<Exit> {
    let sent = desk.mentions(phrase).into_iter().find_map(|mention| {
        let start = phrase
            .match_to(mention.words.start, "($send|escalat*) [$the] [$along] [$along] [$along] (to|into)")?;
        Some((start..mention.words.end, mention.subagent))
    });
    if let Some((words, subagent)) = sent {
        phrase.remove(words);
        return Some(Exit::Go(subagent));
    }
    let to_person = "[$send] [$the] [$along] [$along] [to|with] $human [take* over|step* in|involved]|\
        escalat*|handoff|handover|hand* [$the] [$along] (off|over)|transfer|transferr*";
    if phrase.take_all("$end") > 0 {
        Some(Exit::End)
    } else {
        (phrase.take_all(to_person) > 0).then_some(Exit::Escalate)
    }
}

/// "Apologise and escalate" is two deeds. "Offer tea and cake" is one.
pub fn deeds(desk: &Desk, phrase: Phrase) -> Result<Vec<Deed>, Doubt> {
    let phrase = phrase.after(
        "$courtesy|$agent ($should|will|can|to)|(have|make|get|tell|want|like) $agent [to]|(i|\
        we) [would] (want|like)|$should|automatically|immediately|always",
    );
    for joint in phrase.matches("[,] (and [then]|then)") {
        let (first, second) = phrase.around(joint);
        let both = deed(desk, first)
            .and_then(|first| Ok([first].into_iter().chain(deeds(desk, second)?).collect::<Vec<_>>()));
        match both {
            Ok(both) if both.iter().any(|deed| !matches!(deed, Deed::Say(_))) => return Ok(both),
            _ => {}
        }
    }
    Ok(vec![deed(desk, phrase)?])
}

fn deed(desk: &Desk, phrase: Phrase) -> Result<Deed, Doubt> {
    let phrase = phrase.trimmed(",|;|:|-|—");
    let mut rest = phrase.clone();
    let exit =
        take_exit(desk, &mut rest).filter(|_| !phrase.opens("$speak") && rest.without(LEAVING).is_idle());
    let logic = first_of([
        exit.map(Deed::Leave).ok_or(Doubt::Unclear),
        assignment(desk, phrase.clone()),
        call(desk, phrase.clone()),
    ]);
    // "Point them to the status page" is prose. A route to a subagent that the script lacks is not.
    let is_routing = phrase.has("$send [$along] [$along] to") && !phrase.opens("point|refer|direct|link")
        || phrase.opens("$send") && !desk.mentions(&phrase).is_empty() && phrase.has("to");
    let is_prose = (!phrase.is_idle() || phrase.opens("$speak"))
        && !phrase.opens(LOGIC)
        && (phrase.opens("[do not|never] $speak")
            || !phrase.has("able to|allowed|available|escalat*|(get|fetch) $human") && !is_routing);
    match logic {
        Err(Doubt::Unclear | Doubt::Perhaps(_)) if is_prose => {
            Ok(Deed::Say(desk.prose(&sentence(&phrase.dictated()))))
        }
        logic => logic,
    }
}

fn assignment(desk: &Desk, mut phrase: Phrase) -> Result<Deed, Doubt> {
    let verb = phrase.remove(
        0..phrase
            .match_at(0, "set|change|make|update|mark|flag|reset|clear|increase|increment|add|bump|decrease")
            .ok_or(Doubt::Unclear)?,
    );
    let is_sum = verb.has("increase|increment|add|bump|decrease");
    let amount = is_sum.then(|| phrase.take_number().unwrap_or(1.0));
    let (name, value) = phrase.split("to|=|as").filter(|_| !is_sum).unwrap_or((phrase, Phrase::default()));
    let is_writable = |thing| matches!(thing, Thing::Variable(id) if !desk.program[id].is_linked());
    let is_marked = verb.has("mark|flag");
    let named = if is_marked { name.joined(&value) } else { name };
    let variable =
        desk.resolve(&named, "variable", |thing| is_writable(thing) && (!is_marked || desk.is_flag(thing)))?;
    let (reference, ty) = (
        variable.reference(desk.program),
        variable.declaration(desk.program).and_then(|one| one.ty).ok_or(Doubt::Unclear)?,
    );
    if let Some(amount) = amount {
        require(ty.scalar.representation() == Scalar::Number && !ty.is_list)?;
        return Ok(Deed::Once(
            format!(
                "set {reference} = {reference} {} {amount}",
                if verb.has("decrease") { '-' } else { '+' }
            ),
            None,
        ));
    }
    let value = if is_marked {
        Phrase::new("true")
    } else if value.is_empty() && verb.has("reset|clear") {
        Phrase::new("empty")
    } else {
        value
    };
    require(!value.is_empty())?;
    Ok(Deed::Set(format!("set {reference} = {}", literal(&value, ty)?)))
}

fn call(desk: &Desk, mut phrase: Phrase) -> Result<Deed, Doubt> {
    require(phrase.strip("run|call|invoke|trigger"))?;
    let Thing::Action(action) = desk.resolve(&phrase, "action", |thing| matches!(thing, Thing::Action(_)))?
    else {
        return Err(Doubt::Unclear);
    };
    Ok(Deed::Once(run(desk, action)?, desk.owner(action)))
}

/// A `run` with the bindings that the script already gives the action, or else with variables of the inputs' names.
pub fn run(desk: &Desk, action: ActionId) -> Result<String, Doubt> {
    let (program, name) = (desk.program, &desk.program[action].name);
    let model = program.calls().find(|call| call.action == action);
    let mut lines = format!("run @actions.{name}");
    for input in program[action].inputs() {
        let bound = model.and_then(|call| {
            call.inputs.iter().find(|binding| {
                binding.name == input.name && !matches!(binding.value.kind, ExprKind::Ellipsis)
            })
        });
        let value = bound
            .map(|binding| program.text(binding.value.span).to_owned())
            .or(program.variable(&input.name).map(|_| format!("@variables.{}", input.name)));
        match value {
            Some(value) => lines += &format!("\n\twith {} = {value}", edits::key(&input.name)),
            None if input.is_required() => {
                let text = format!(
                    "Logic cannot run `{name}`, since no variable holds its input `{}`. Only \
                        the model can fill that in.",
                    input.name
                );
                return Err(Doubt::asking(text, vec![format!("Ask the user for {}", input.name)]));
            }
            None => {}
        }
    }
    Ok(model
        .iter()
        .flat_map(|call| &call.updates)
        .fold(lines, |lines, set| format!("{lines}\n\t{}", program.text(set.span))))
}
