//! Tests a claim about every conversation. The claim is read as an edit: what that edit promises is the rule, and the edit is the fix.

use super::LIMITS;
use crate::desk::{Desk, Doubt, listing, require};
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
    let (program, mut items, mut claims) = (&desk.analysis.program, Vec::new(), Vec::new());
    let mut fails = false;
    for rule in &plan.promises {
        let is_new = !desk.context.rules.contains(rule);
        // The script may lack what the rule reads. Then any use of the thing at all goes against it.
        let is_readable = rule_fault(program, rule).is_none();
        let checked = if is_readable { rule.clone() } else { Rule { never: rule.never.clone(), condition: String::new() } };
        let answer = check(program, &checked, LIMITS, &mut |_| ()).map_err(Doubt::saying)?;
        let keeping = (is_new && is_readable).then(|| Proposal { title: format!("Keep the rule: {rule}"), rule: Some(rule.clone()), ..Proposal::default() });
        match &answer.finding {
            Some(finding) => {
                let lack = if is_readable { "" } else { "The script keeps no record of that, so nothing stops it. " };
                let mut item = Item::new(format!("{lack}{}", course(finding)), finding.span);
                item.proposal = mended(desk, &plan, rule).filter(|_| !fails).map(|fix| Proposal { rule: is_new.then(|| rule.clone()), ..fix });
                item.text += &if item.proposal.is_some() { format!(" With this change the rule holds. {}", plan.notes.join(" ")) } else { String::new() };
                items.push(item);
                items.extend(keeping.map(|keeping| Item { proposal: Some(keeping), ..Item::new("Or keep the rule, and mend the script yourself.", None) }));
                fails = true;
            }
            None => {
                let unreached = is_readable && check(program, &Rule { never: rule.never.clone(), condition: String::new() }, LIMITS, &mut |_| ()).is_ok_and(|answer| answer.finding.is_none());
                let vacuous = if (unreached || !is_readable) && !rule.condition.is_empty() { " But I found no conversation that gets there at all." } else { "" };
                let open = plan.notes.iter().find(|note| note.starts_with("The model can set")).map(|note| format!(" {note}")).unwrap_or_default();
                items.push(Item { proposal: keeping, ..Item::new(format!("Conversations that break it: {}{vacuous}{open}", crate::desk::lower_first(&answer.claim)), None) });
            }
        }
        claims.push(rule.to_string());
    }
    Ok(Reply { text: format!("The test {}: {}.", if fails { "fails" } else { "passes" }, listing(claims)), items, choices: Vec::new() })
}

/// "Issue_Refund never runs". No edit is a fix for that.
fn never(desk: &Desk, mut phrase: Phrase) -> Result<Plan, Doubt> {
    require(phrase.take_all("$not") == 1)?;
    let targets = desk.targets(&phrase.without("reach*|enter*|happen*"))?;
    let promises = targets.iter().map(|target| Rule { never: target.reference(desk.program), condition: String::new() });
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
    let holds = condition.strip_prefix("not ").filter(|rest| !rest.contains(' ')).map_or(format!("not ({condition})"), String::from);
    let test = Test { holds, fails: condition.into(), reads: Vec::new() };
    let target = desk.index().entries.iter().map(|entry| entry.thing).find(|thing| thing.reference(desk.program) == rule.never);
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
    let decisions = witness.scenario.turns.iter().take(witness.place.0 + 1).flat_map(|turn| turn.model.iter().flatten());
    let calls: Vec<_> = decisions.filter_map(|decision| if let Decision::Call { call, .. } = decision { Some(format!("`{call}`")) } else { None }).collect();
    let turn = witness.place.0 + 1;
    if calls.is_empty() { format!("Logic gets there in turn {turn}.") } else { format!("It happens in turn {turn}, if the model calls {}.", listing(calls)) }
}
