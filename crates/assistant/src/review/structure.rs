//! Faults in how a script is laid out: its gates and its routes.

use super::Remark;
use crate::desk::{Desk, lower_first};
use crate::edits::plan::{Plan, description, under};
use crate::edits::{proof, subagent};
use crate::reading::{Phrase, Thing};
use std::collections::{BTreeSet, HashSet};
use tableread_canvas::{Operation, Slot, Syntax};
use tableread_language::program::{
    ActionId, ExitKind, Subagent, SubagentId, SubagentKind, Tool, ToolKind, title_case,
};
use tableread_mock::{Role, has_any, plain, terms};
use tableread_syntax::{quote, shortened};

/// An action's name, if it moves money or changes who controls an account.
const SENSITIVE: &str = "(issue|process|create|initiate|execute|make|submit|send|apply|approve) [#|a|\
    the] (refund|payment|transfer|payout|withdrawal|credit|wire)|(refund|charge|pay|withdraw|\
    disburse) (order|card|customer|bill|invoice|funds|money|payment)|transfer (funds|money)|(reset|\
    change|update) [user|customer|account] (password|pin|email|address|phone|payment method)|(cancel|\
    close|delete) [user|customer] (account|order|subscription|policy|card|booking|reservation|record)|\
    delete (customer|user)";
const READING: &str =
    "get|check|find|look*|list|search|fetch|retrieve|validate|verify|calculate|estimate|can|is|log";

pub fn ungated<'a>(desk: &'a Desk<'a>) -> Vec<Remark<'a>> {
    let (program, open) = (desk.program, open_subagents(desk));
    let is_internal = program.settings.block("config").text("agent_type") == Some("AgentforceEmployeeAgent");
    let tools =
        open.iter().flat_map(|id| &program[*id].tools).filter(|tool| tool.guard.is_none() && !is_internal);
    let sensitive = tools.filter_map(|tool| Some((tool, tool.action()?))).filter(|(_, action)| {
        let name = title_case(&program[*action].name);
        let words = Phrase::new(&name);
        words.has(SENSITIVE) && !words.opens(READING)
    });
    let remark = |(tool, action): (&Tool, ActionId)| {
        let (name, confirms) =
            (&program[action].name, program[action].settings.is("require_user_confirmation"));
        let aside = if confirms { " Asking for confirmation is not a gate." } else { "" };
        let fix = move || {
            let mut plan = Plan::new(format!("Require verification before `{name}`"));
            proof::require_before(desk, &mut plan, &[Thing::Action(action)]).ok().map(|_| plan)
        };
        let text = format!(
            "`{name}` looks sensitive, and the model can call it for anyone: no condition \
                stands on the way to it.{aside}"
        );
        Remark { text, span: tool.name_span, fix: Box::new(fix) }
    };
    sensitive.map(remark).collect()
}

/// The subagents that a first message can reach without passing any condition.
fn open_subagents(desk: &Desk) -> BTreeSet<SubagentId> {
    let (mut open, mut next) = (BTreeSet::new(), Vec::from_iter(desk.program.start));
    while let Some(id) = next.pop() {
        let (subagent, exits) = (&desk.program[id], desk.program.exits(&desk.program[id]));
        let is_early = |span| {
            subagent.tools.iter().all(|tool| !tool.span.contains(span))
                && desk.program[subagent.after].iter().all(|line| !line.span.contains(span))
        };
        let checks_entry = exits.iter().any(|exit| exit.branch.is_some() && is_early(exit.span));
        if !checks_entry && open.insert(id) {
            next.extend(
                exits
                    .iter()
                    .filter(|exit| exit.guard.is_none() && exit.branch.is_none())
                    .filter_map(|exit| exit.target),
            );
        }
    }
    open
}

/// The share of their words that two descriptions have in common, from which they count as alike.
const ALIKE: f64 = 0.7;
/// Each route is compared with this many before it, which keeps the time linear.
const MOST_RIVALS: usize = 50;

pub fn alike<'a>(desk: &'a Desk<'a>) -> Vec<Remark<'a>> {
    let program = desk.program;
    let (mut remarks, mut seen) = (Vec::new(), HashSet::new());
    for subagent in &program.subagents {
        let words = |tool| terms(&program.tool_description(tool)).into_iter().collect::<BTreeSet<_>>();
        let routes: Vec<_> =
            subagent.tools.iter().filter_map(|tool| Some((tool, tool.destination()?, words(tool)))).collect();
        for (index, (tool, goal, own)) in routes.iter().enumerate() {
            let guard = |tool: &Tool| tool.guard.as_ref().map(|guard| program.text(guard.span));
            let rival = routes[index.saturating_sub(MOST_RIVALS)..index].iter().find(
                |(other, other_goal, theirs)| {
                    let share =
                        own.intersection(theirs).count() as f64 / own.union(theirs).count().max(1) as f64;
                    other_goal != goal && guard(other) == guard(tool) && share >= ALIKE
                },
            );
            let Some((other, other_goal, _)) =
                rival.filter(|(_, other_goal, _)| seen.insert((*goal, *other_goal)))
            else {
                continue;
            };
            let text = format!(
                "`{}` and `{}` are described almost alike: “{}” and “{}”. The model picks a \
                    route by its description.",
                other.name,
                tool.name,
                shortened(&program.tool_description(other), 80),
                shortened(&program.tool_description(tool), 80)
            );
            let pair = [(*other, *other_goal), (*tool, *goal)];
            remarks.push(Remark {
                text,
                span: tool.name_span,
                fix: Box::new(move || distinguish(desk, pair)),
            });
        }
    }
    remarks
}

/// Describes each route by what its subagent is called and can do.
fn distinguish(desk: &Desk, pair: [(&Tool, SubagentId); 2]) -> Option<Plan> {
    let (program, mut plan) = (desk.program, Plan::new("Say what each is for"));
    for (index, (tool, goal)) in pair.into_iter().enumerate() {
        let spoken = |id: SubagentId| program[id].label().to_lowercase();
        let deeds = program.actions[program[goal].actions.clone()]
            .iter()
            .take(3)
            .map(|action| lower_first(action.description().trim().trim_end_matches('.')));
        let deeds = deeds.collect::<Vec<_>>().join("; ");
        let text = format!(
            "For {}{}{deeds}. Not for {}.",
            spoken(goal),
            if deeds.is_empty() { "" } else { ": " },
            spoken(pair[1 - index].1)
        );
        let slot = Slot::new(desk.path(tool.span).below(&["description"]), Syntax::Code);
        plan.operations.push(Operation::Write(slot, quote(&text)));
    }
    plan.note("The new descriptions are a draft from the subagents' names and actions.");
    Some(plan)
}

/// Prose that says what to do with a message that fits no route.
const CATCH_ALL: &str = "otherwise, unclear, not clear, ambiguous, clarif*, off topic, unrelated, out of \
    scope, anything else, everything else, none of, no match*, not match*, unsure, not sure, all other, \
    any other, default, fallback, general, outside, cannot help, can t help, ask the user what, ask \
    about";

pub fn no_fallback<'a>(desk: &'a Desk<'a>) -> Vec<Remark<'a>> {
    let program = desk.program;
    let Some((id, start)) = program.start.map(|id| (id, &program[id])) else { return Vec::new() };
    let is_router = start
        .tools
        .iter()
        .filter(|tool| matches!(tool.kind, ToolKind::Transition(_)) && tool.guard.is_none())
        .count()
        >= 2
        && start.tools.iter().all(|tool| tool.action().is_none());
    let catches = |tool: &Tool| {
        matches!(Role::of_tool(program, tool), Some(Role::OffTopic | Role::Ambiguous | Role::General))
    };
    let by_logic = program.exits(start).iter().any(|exit| exit.kind == ExitKind::Logic);
    let says_so = |subagent: &Subagent| {
        let prose = [subagent.instructions, program.system_instructions(subagent)]
            .into_iter()
            .flat_map(|block| &program[block]);
        prose.into_iter().any(|line| has_any(&plain(program.text(line.span)), CATCH_ALL))
    };
    // A classifier cannot reply, so no prose can stand in for a route (R21).
    let must_route = start.kind == SubagentKind::Classifier;
    if !is_router || by_logic || start.tools.iter().any(catches) || !must_route && says_so(start) {
        return Vec::new();
    }
    let harm = if must_route {
        "It cannot reply, so such a message is forced down a wrong route."
    } else {
        "The model is left to improvise, or to force a route."
    };
    let fix = move || {
        let mut plan = Plan::new("Add the subagent `off_topic`");
        let prose = under(
            "instructions: ->",
            "| Do not answer the request. Say politely what you can help with, and ask what the user needs.",
        );
        let lines = description("Takes any message that is off topic, or fits no other subagent")
            + &under("", &under("reasoning:", &prose));
        subagent::add(desk, &mut plan, "off_topic", &lines, Some(id), "").ok().map(|_| plan)
    };
    vec![Remark {
        text: format!(
            "`{}` has no route and no instruction for a message that fits no subagent. {harm}",
            start.name
        ),
        span: start.title,
        fix: Box::new(fix),
    }]
}
