//! Tests a claim about every conversation.
//!
//! The claim is read as an edit: what that edit promises is the rule, and the edit is the fix.

use super::LIMITS;
use crate::desk::{Desk, Doubt, MOST_CHOICES, listing, require};
use crate::edits::{self, plan::Plan};
use crate::reading::{Phrase, Test};
use crate::{Item, Proposal, Reply};
use tableread_explore::{Finding, check, rule_fault};
use tableread_language::Analysis;
use tableread_runtime::Decision;
use tableread_verify::Rule;

pub fn read(desk: &Desk, phrase: Phrase) -> Result<Reply, Doubt> {
    let plan = edits::plan(desk, phrase.clone()).or_else(|doubt| never(desk, phrase).map_err(|_| doubt))?;
    require(!plan.promises.is_empty())?;
    let verdicts = plan
        .promises
        .iter()
        .take(MOST_CHOICES)
        .map(|rule| verdict(desk, &plan, rule))
        .collect::<Result<Vec<_>, _>>()?;
    let outcome = if verdicts.iter().all(|(holds, _)| *holds) { "passes" } else { "fails" };
    let text = format!(
        "The test {outcome}: {}.",
        listing(plan.promises[..verdicts.len()].iter().map(Rule::to_string))
    );
    Ok(Reply {
        text,
        items: verdicts.into_iter().flat_map(|(_, items)| items).collect(),
        choices: Vec::new(),
    })
}

/// Whether the rule holds, and what to tell and to offer.
fn verdict(desk: &Desk, plan: &Plan, rule: &Rule) -> Result<(bool, Vec<Item>), Doubt> {
    let search =
        |rule: &Rule| check(&desk.analysis.program, rule, LIMITS, &mut |_| ()).map_err(Doubt::saying);
    let (any_use, fresh) = (
        Rule { never: rule.never.clone(), condition: String::new() },
        Some(rule.clone()).filter(|rule| !desk.context.rules.contains(rule)),
    );
    // The script may lack the variable that the plan would add. Then any use of the thing goes against the rule.
    let is_lacking = !desk.program.is_flow() && rule_fault(desk.program, rule).is_some();
    let answer = search(if is_lacking { &any_use } else { rule })?;
    let keeping = fresh.clone().filter(|_| !is_lacking).map(|rule| Proposal {
        title: format!("Keep the rule: {rule}"),
        rule: Some(rule),
        ..Proposal::default()
    });
    let Some(finding) = &answer.finding else {
        let mut text = answer.claim.replacen("None", "No conversation breaks it", 1);
        if *rule != any_use && search(&any_use)?.finding.is_none() {
            text += " But I found no conversation that gets there at all.";
        }
        text.extend(plan.loophole.iter().map(|loophole| format!(" {loophole}")));
        return Ok((true, vec![Item { proposal: keeping, ..Item::new(text, None) }]));
    };
    let fix = mended(desk, plan, rule).map(|fix| Proposal { rule: fresh, ..fix });
    let lack = if is_lacking { "The script keeps no record of that, so nothing stops it. " } else { "" };
    let remedy = fix
        .as_ref()
        .map(|_| format!(" With this change the rule holds. {}", plan.notes.join(" ")))
        .unwrap_or_default();
    let alone = keeping.map(|keeping| Item {
        proposal: Some(keeping),
        ..Item::new("You can keep the rule, and mend the script yourself.", None)
    });
    let item = Item {
        proposal: fix,
        ..Item::new(format!("{lack}{}{}", course(finding), remedy.trim_end()), finding.span)
    };
    Ok((false, [item].into_iter().chain(alone).collect()))
}

/// "Issue_Refund never runs". No edit is a fix for that.
fn never(desk: &Desk, mut phrase: Phrase) -> Result<Plan, Doubt> {
    require(phrase.take_all("$not") == 1)?;
    let targets = desk.targets(&phrase.without("reach*|enter*|happen*"))?;
    let promises =
        targets.iter().map(|target| Rule { never: target.reference(desk.program), condition: String::new() });
    Ok(Plan { promises: promises.collect(), ..Plan::default() })
}

/// The plan as a proposal, if the rule holds once it is carried out.
fn mended(desk: &Desk, plan: &Plan, rule: &Rule) -> Option<Proposal> {
    // In a flow, a closed way would leave a node with nowhere to go.
    let done = plan.clone().carry_out(desk.analysis).ok().filter(|_| !desk.program.is_flow())?;
    holds(&done.analysis, rule).then(|| done.proposal(desk.analysis))
}

fn holds(analysis: &Analysis, rule: &Rule) -> bool {
    check(&analysis.program, rule, LIMITS, &mut |_| ()).is_ok_and(|answer| answer.finding.is_none())
}

/// A rule of the user's that a conversation breaks, with a gate if that mends it.
pub fn broken(desk: &Desk, rule: &Rule, finding: &Finding) -> Item {
    let mut item = Item::new(format!("{} {}", finding.message, course(finding)), finding.span);
    let condition = rule.condition.trim();
    let holds = condition
        .strip_prefix("not ")
        .filter(|rest| !rest.contains(' '))
        .map_or(format!("not ({condition})"), String::from);
    let test = Test { holds, fails: condition.into(), reads: Vec::new() };
    let target = desk
        .index()
        .entries
        .iter()
        .map(|entry| entry.thing)
        .find(|thing| thing.reference(desk.program) == rule.never);
    if let Some(target) = target.filter(|_| !condition.is_empty()) {
        let mut plan = Plan::new(format!("Allow `{}` only when `{}`", target.name(desk.program), test.holds));
        desk.gate(&mut plan, target, &test);
        item.proposal = mended(desk, &plan, rule);
    }
    item
}

/// How the conversation that breaks a rule gets there.
fn course(finding: &Finding) -> String {
    let Some(witness) = &finding.witness else { return String::new() };
    let decisions =
        witness.scenario.turns.iter().take(witness.place.0 + 1).flat_map(|turn| turn.model.iter().flatten());
    let calls: Vec<_> =
        decisions
            .filter_map(|decision| {
                if let Decision::Call { call, .. } = decision { Some(format!("`{call}`")) } else { None }
            })
            .collect();
    let turn = witness.place.0 + 1;
    if calls.is_empty() {
        format!("Logic gets there in turn {turn}.")
    } else {
        format!("It happens in turn {turn}, if the model calls {}.", listing(calls))
    }
}
