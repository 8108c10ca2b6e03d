//! Gets a value into a variable: from an action's output, or from the user. Or runs an action up front.

use super::deed::run;
use super::plan::{INSTRUCTIONS, Plan, description, name_from};
use super::variable::{holder, typed_name};
use crate::desk::{Desk, Doubt, first_of, require};
use crate::reading::{Phrase, Thing};
use tableread_language::program::{Declaration, VariableId};
use tableread_mock::spoken;

pub fn read(desk: &Desk, phrase: Phrase) -> Result<Plan, Doubt> {
    let mut phrase = phrase.curt().after("(have|make) $agent|$agent $should");
    let desk = &desk.at(desk.take_place(&mut phrase, "in|under|inside|of"));
    require(!phrase.has("$not|if|unless"))?;
    first_of([output(desk, phrase.clone()), answer(desk, phrase.clone()), up_front(desk, phrase)])
}

/// "Save the delivery date from Find_Order".
fn output(desk: &Desk, mut phrase: Phrase) -> Result<Plan, Doubt> {
    require(phrase.strip("save|store|keep|remember|capture|record"))?;
    let into = phrase
        .take_clause("in|into|as|to", "from")
        .map(|into| into.without("$the|new|$variable|called|named"));
    let source = phrase
        .take_clause("from|returned by", ",")
        .map(|words| desk.resolve(&words, "action", |thing| matches!(thing, Thing::Action(_))))
        .transpose()?;
    let is_source = |action| source.is_none_or(|source| source == Thing::Action(action));
    let is_output = |thing| matches!(thing, Thing::Output(action, _) if is_source(action));
    let thing = desk
        .resolve(&phrase.without("output|result"), "output", is_output)
        .map_err(|doubt| if source.is_some() { doubt.hardened() } else { Doubt::Unclear })?;
    let (Thing::Output(action, _), Some(output)) = (thing, thing.declaration(desk.program)) else {
        return Err(Doubt::Unclear);
    };
    let name =
        into.filter(|into| !into.is_empty()).map_or(Ok(output.name.to_string()), |into| name_from(&into))?;
    let mut plan =
        Plan::new(format!("Keep `{}` from `{}` in `{name}`", output.name, desk.program[action].name));
    if desk.program.variable(&name).is_none() {
        plan.declare(&name, &holder(output), output.description());
    }
    desk.keep(&mut plan, action, &output.name, &name);
    Ok(plan)
}

/// "Ask the user for their email".
fn answer(desk: &Desk, mut phrase: Phrase) -> Result<Plan, Doubt> {
    require(phrase.strip("ask [$the] [$user] for|collect|find out"))?;
    phrase.strip_end("[,] and (store|save|remember|keep) it [in a variable]");
    let (typed, ty) = typed_name(phrase.clone())?;
    let is_it = |own: &Declaration| !own.is_linked() && spoken(&own.name) == spoken(&typed);
    let known = desk.program.variables.iter().position(is_it).map(|id| Thing::Variable(VariableId(id)));
    let (home, name) = (
        desk.settle(None)?,
        known.map_or(desk.free_variable(&typed), |known| known.name(desk.program).to_owned()),
    );
    let mut plan = Plan::new(format!("Ask for `{name}` in `{}`", desk.program[home].name));
    let spoken = spoken(&name);
    if known.is_none() {
        plan.declare(&name, &ty, &format!("The user's {spoken}"));
    }
    let about = description(&format!("Stores the user's {spoken}"));
    let tool = desk.add_tool(
        &mut plan,
        home,
        &format!("note_{name}"),
        &format!("@utils.setVariables{about}\n\twith {name} = ..."),
    );
    let is_missing = known.map_or(format!("@variables.{name} is None"), |known| desk.presence(known).fails);
    plan.append(
        desk.path_in(home, INSTRUCTIONS),
        format!("if {is_missing}:\n\t| Ask for the user's {spoken}, and store it with {{!@actions.{tool}}}."),
    );
    Ok(plan)
}

/// "Always run Get_Usage first".
fn up_front(desk: &Desk, mut phrase: Phrase) -> Result<Plan, Doubt> {
    let is_early = phrase.take_all(
        "first|up front|at the (start|beginning)|before (reasoning|anything else|replying|\
        answering)|(on|for) (every|each) (turn|message)|always",
    ) > 0;
    require(is_early && phrase.strip("run|call"))?;
    let Thing::Action(action) = desk.resolve(&phrase, "action", |thing| matches!(thing, Thing::Action(_)))?
    else {
        return Err(Doubt::Unclear);
    };
    let home = desk.owner(action).map_or_else(|| desk.settle(None), Ok)?;
    let mut plan = Plan::new(format!(
        "Run `{}` before `{}` reasons",
        desk.program[action].name, desk.program[home].name
    ));
    plan.append(desk.path_in(home, &["before_reasoning"]), run(desk, action)?);
    plan.note("It runs each time that a message enters the subagent.");
    Ok(plan)
}
