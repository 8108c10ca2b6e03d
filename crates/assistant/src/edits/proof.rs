//! Gates things on proof of who the user is, and builds the means to get it if the script has none.

use super::action::{self, Field};
use super::plan::{INSTRUCTIONS, Plan, TOOLS, description, under};
use super::subagent;
use crate::desk::{Desk, Doubt, only};
use crate::reading::{Phrase, Test, Thing};
use tableread_canvas::Step;
use tableread_language::program::{StatementKind, SubagentId, SubagentKind, title_case};

/// The variable, or the output, that says whether the user is verified.
pub fn proof(desk: &Desk) -> Option<Thing> {
    let rank = |thing: Thing| {
        let name = title_case(thing.name(desk.program));
        let words = Phrase::new(&name);
        let is_proof = words.has(
            "verified|authenticated|identified|(logged|signed) in|(verification|identity|\
            auth*) (complete*|passed|confirmed|success*)",
        );
        let is_of_user = words
            .without(
                "is|has|id|identity|account|verif*|auth*|identified|logged|signed|complete*|passed|\
            confirmed|success*",
            )
            .is_idle();
        let is_id = thing.declaration(desk.program)?.ty.is_some() && name.ends_with("Id");
        (is_proof && is_of_user && (desk.is_flag(thing) || is_id))
            .then_some((matches!(thing, Thing::Variable(_)), desk.is_flag(thing)))
    };
    let ranked: Vec<_> =
        desk.index().entries.iter().filter_map(|entry| Some((rank(entry.thing)?, entry.thing))).collect();
    let best = ranked.iter().map(|(rank, _)| *rank).max();
    // Of several, the one that the script already gates with is the one.
    let is_gate = |thing: &Thing| {
        desk.program
            .tools()
            .flat_map(|tool| &tool.guard)
            .any(|guard| matches!(thing, Thing::Variable(id) if guard.reads(*id)))
    };
    let best: Vec<_> =
        ranked.iter().filter(|(rank, _)| Some(*rank) == best).map(|(_, thing)| *thing).collect();
    best.iter().copied().find(is_gate).or(best.first().copied())
}

/// Gives the test that the user is verified.
pub fn require_before(desk: &Desk, plan: &mut Plan, targets: &[Thing]) -> Result<Test, Doubt> {
    let program = desk.program;
    let (test, verifier) = match proof(desk) {
        Some(proof) => {
            let test = desk.presence(proof);
            desk.prepare(plan, &test);
            desk.warn_if_open(plan, &test);
            let writers: Vec<_> = if let Thing::Variable(id) = proof {
                desk.writes(id).filter(|set| program.text(set.value.span) != "False").collect()
            } else {
                Vec::new()
            };
            if writers.is_empty() && matches!(proof, Thing::Variable(id) if !program[id].is_context()) {
                plan.note(format!(
                    "Nothing sets `{}` yet, so the gate stays shut until something does.",
                    proof.name(program)
                ));
            }
            let verifier = only(writers.iter().filter_map(|set| desk.subagent_at(set.span.start)));
            (test, verifier.map(|id| (Some(id), desk.destination(id))))
        }
        None => scaffold(desk, plan, targets)?,
    };
    let is_verifying = |thing: &Thing| match (*thing, test.reads.first()) {
        (Thing::Action(action), Some(Thing::Variable(id))) => program
            .calls()
            .any(|call| call.action == action && call.updates.iter().any(|set| set.variable == *id)),
        _ => false,
    };
    if let Some(means) = targets.iter().find(|target| is_verifying(target)) {
        return Err(Doubt::saying(format!(
            "`{}` is what verifies the user, so nobody could ever get past that gate.",
            means.name(program)
        )));
    }
    for &target in targets {
        match target {
            // Nobody can be kept out of where turns start, or of where they get verified. Its actions are gated.
            Thing::Subagent(id)
                if program.start == Some(id)
                    || verifier.as_ref().is_some_and(|(home, _)| *home == Some(id)) =>
            {
                let inner = program[id].tools.iter().filter(|tool| !tool.is_generated).filter_map(|tool| {
                    match (tool.action(), tool.destination()) {
                        (Some(action), _) => {
                            Some(Thing::Action(action)).filter(|action| !is_verifying(action))
                        }
                        (_, Some(to))
                            if program.start == Some(id)
                                && to != id
                                && verifier.as_ref().is_none_or(|(home, _)| *home != Some(to)) =>
                        {
                            Some(Thing::Subagent(to))
                        }
                        _ => None,
                    }
                });
                inner.for_each(|inner| desk.gate(plan, inner, &test));
            }
            Thing::Subagent(id) => {
                desk.gate(plan, target, &test);
                let is_checked = program[program[id].before].iter().any(|line| {
                    let StatementKind::If(branches) = &line.kind else { return false };
                    branches[0].condition.as_ref().is_some_and(|own| desk.implies(own, &test.fails))
                });
                // Sent back to the start, a user could be sent here again without end.
                let elsewhere =
                    verifier.as_ref().filter(|(home, _)| home.is_none() || *home != program.start);
                if let Some((_, verifier)) =
                    elsewhere.filter(|_| program[id].kind == SubagentKind::Reasoning && !is_checked)
                {
                    plan.prepend(
                        desk.path_in(id, &["before_reasoning"]),
                        format!("if {}:\n\ttransition to {verifier}", test.fails),
                    );
                }
            }
            _ => desk.gate(plan, target, &test),
        }
    }
    plan.note(format!("The gate is `{}`. The model cannot call what it is not offered.", test.holds));
    Ok(test)
}

/// A subagent, if it exists yet, and its reference.
type Verifier = Option<(Option<SubagentId>, String)>;

/// A gate that nothing opens would lock everyone out, so this adds a variable and an action that sets it.
fn scaffold(desk: &Desk, plan: &mut Plan, targets: &[Thing]) -> Result<(Test, Verifier), Doubt> {
    let name = desk.free_variable("verified");
    let (test, set) = (
        Test::flag(&format!("@variables.{name}")),
        format!("\n\tset @variables.{name} = @outputs.is_verified"),
    );
    plan.declare(&name, "boolean = False", "Whether the user has proved who they are");
    plan.note(
        "The script had no way to verify anyone, so this adds the action `Verify_Identity`. \
        Change its inputs and target to fit your org.",
    );
    let field = |name: &str, ty: &str| -> Field { (name.into(), ty.into()) };
    let fields: [&[Field]; 2] =
        [&[field("email", "string"), field("postcode", "string")], &[field("is_verified", "boolean")]];
    let texts = [
        "Verify_Identity",
        "Checks who the user is, by their email address and postcode",
        "flow://Verify_Identity",
    ];
    let (guard, ask) = (
        format!("\n\tavailable when {}", test.fails),
        "get the user's email address and postcode, then call",
    );
    let needed = targets
        .iter()
        .map(|target| title_case(target.name(desk.program)).to_lowercase())
        .collect::<Vec<_>>()
        .join(" or ");
    let home = |target: &Thing| match *target {
        Thing::Subagent(id) => Some(id).filter(|id| {
            desk.program.start == Some(*id) && desk.program[*id].kind == SubagentKind::Reasoning
        }),
        _ => desk.subagent_at(target.span(desk.program).start),
    };
    if let Some(home) = only(targets.iter().map(home)).flatten() {
        let tool = action::add(desk, plan, home, texts, fields, &set)?;
        plan.append(desk.path_in(home, TOOLS).then(Step::key(&tool)), guard.trim_start());
        let what = if matches!(targets, [Thing::Subagent(_)]) {
            "anything else".into()
        } else {
            format!("“{needed}”")
        };
        plan.append(
            desk.path_in(home, INSTRUCTIONS),
            format!("if {}:\n\t| Before {what}, {ask} {{!@actions.{tool}}}.", test.fails),
        );
        return Ok((test, Some((Some(home), desk.destination(home)))));
    }
    let [definition, tool] = action::lines(texts, fields);
    let back = desk
        .program
        .start
        .map(|start| format!("\n\tif {}:\n\t\ttransition to {}", test.holds, desk.destination(start)))
        .unwrap_or_default();
    let instructions = under("instructions: ->", &format!("| First {ask} {{!@actions.verify_identity}}."));
    let reasoning = under(
        "reasoning:",
        &[instructions, under("actions:", &format!("verify_identity: {tool}{set}{back}"))].join("\n"),
    );
    let lines = description(&format!("Checks who the user is, which comes before {needed}"))
        + &under("", &[under("actions:", &definition), reasoning].join("\n"));
    let reference = subagent::add(desk, plan, "verification", &lines, None, &guard)?;
    Ok((test, Some((None, reference))))
}
