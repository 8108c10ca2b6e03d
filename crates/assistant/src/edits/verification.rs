//! Requires verification before something, and builds the means to verify if the script has none.

use super::action::{self, Field};
use super::plan::{INSTRUCTIONS, Plan, TOOLS, description, under};
use super::subagent;
use crate::desk::{Desk, Doubt, first_of, names, only, require};
use crate::reading::{Phrase, Test, Thing};
use tableread_canvas::Step;
use tableread_language::program::{StatementKind, SubagentId, SubagentKind, title_case};

const DEMAND: &str = "require*|requirement|need*|must|(has|have) to|ought|only|before|prior to|ahead of|first|until|till|unless|except|after|gate|gated|gating|guard*|protect*|\
    behind|lock down|lock|locked|restrict*|limit*|reserve|reserved|mandatory|necessary|prerequisite|precondition|depend*|conditional|contingent|enforce*|insist*|\
    demand*|force*|secure|off limits|subject to|once";
const REFUSAL: &str = "$not|block*|prevent*|deny|denied|refuse*|stop|stops|hide|hidden|forbid*|bar|barred|ban|disallow*|disable*|reject*|keep|impossible|unavailable|off limits";
const LACK: &str = "without|if not|otherwise|unverified|unauthenticated|unidentified|anonymous|strangers|skip*|bypass*|(not|never) [yet] [been|be|being|passed|completed] [$the] $verify|fail* [to|$the] $verify";
const WAIVER: &str = "remove|delete|drop|no longer|(not|stop) (need*|requir*|have to)|optional|even|whether or not|regardless|no need";
const FILLER: &str = "allow*|let|lets|letting|permit*|access*|available|reach*|enter*|land*|arriv*|end* up|happen*|proceed*|pass|passed|passes|passing|double|clear|cleared|wall|hold (off|back)|wait*|anywhere|trigger*|carry out|place|placed|reveal*|shar*|disclos*|\
    view*|details|info|information|proof|security|valid|actual|extra|layer|rule|guarantee|requir*|complete*|success*|through|put|add|\
    check|checks|checked|checking|confirm|confirmed|ask|asks|asked|prove*|see|sees|shown|show|offer*|open|ensure|yet|properly|fully|possible|front|down|work|works|all|every|\
    kind|sort|themselves|away|who|whom|ahead|$send|back|touch*|near|request*|start*|flow|process|but|owner*|holder*|is true";

pub fn read(desk: &Desk, phrase: Phrase) -> Result<Plan, Doubt> {
    let targets = demanded(desk, phrase)?;
    let mut plan = Plan::new(format!("Require verification before {}", names(targets.iter().map(|target| target.name(desk.program)))));
    require_before(desk, &mut plan, &targets)?;
    Ok(plan)
}

/// What a sentence says must not happen without verification.
pub fn demanded(desk: &Desk, phrase: Phrase) -> Result<Vec<Thing>, Doubt> {
    let mut phrase = phrase.curt();
    phrase.take_all("for (security|safety) [reasons]");
    phrase.take_clause("$reason", ",|.");
    if let Some(flag) = proof(desk) {
        let named = phrase.0.iter_mut().filter(|word| word.is_code() && word.unquoted().rsplit('.').next() == Some(flag.name(desk.program)));
        named.for_each(|word| (word.text, word.key) = ("verified", "verified".into()));
    }
    let is_redirected = phrase.has("$send|through") && phrase.has(LACK);
    let is_ordered = phrase.has("(make|have|get|ask) [$the] $user [to] $verify") || phrase.opens("add|put|enable|turn on|use") && phrase.has("$verify [check|step|gate] (to|on|for|in|around)") || phrase.opens("$verify") && phrase.has("then");
    require(phrase.has("$verify") && (phrase.has(DEMAND) || phrase.has(REFUSAL) || is_redirected || is_ordered) && !phrase.has(WAIVER))?;
    // "Allow it without verification" and "block it for the verified" ask for the opposite.
    let (lacks, refuses) = (phrase.has(LACK), phrase.clone().without(LACK).has(REFUSAL));
    let is_sound = if lacks { refuses || is_redirected || phrase.has("first|before") } else { !refuses || phrase.has("unless|until|till|before|except|but|only|behind|first") };
    require(is_sound && (lacks || !phrase.opens("once|after") || !phrase.has("$send [$along] [$along] to")))?;
    let words = [LACK, "$verify [$subagent]", DEMAND, REFUSAL].into_iter().fold(phrase, Phrase::without);
    let bare = words.clone().without(FILLER);
    if bare.clone().without("everything|anything|else|help*").is_idle() {
        let is_total = words.has("everything|anything|all|every");
        let chosen = desk.place.map(Thing::Subagent).or(desk.selected_thing().filter(|_| words.has("this|here|it")));
        let sensitive: Vec<_> = desk.index().entries.iter().map(|entry| entry.thing).filter(|thing| matches!(thing, Thing::Action(_))).collect();
        return match chosen.or(desk.program.start.map(Thing::Subagent).filter(|_| is_total)) {
            Some(thing) => Ok(vec![thing]),
            None => first_of([desk.targets(&words), Err(desk.which("Before what?", &sensitive, "before"))]),
        };
    }
    let mut placed = bare.clone();
    let inner = desk.at(desk.take_place(&mut placed, "in|under|inside").filter(|_| !placed.is_idle()));
    // A word of the filler may be part of a name, as in "check services".
    let whole = words.without("allow*|let|lets|permit*|access*|available|reach*");
    let is_place = |thing| matches!(thing, Thing::Subagent(_));
    let exact = desk.resolve_name(&whole, "action", |thing| matches!(thing, Thing::Action(_)) || is_place(thing)).map(|thing| vec![thing]);
    // Only a subagent can send the user elsewhere.
    let left = desk.resolve_name(&bare, "subagent", is_place).ok().filter(|_| is_redirected).map(|thing| vec![thing]);
    first_of([left.or(exact.ok()).ok_or(Doubt::Unclear), desk.targets(&bare), inner.targets(&placed), desk.targets(&whole)])
}

/// The variable, or the output, that says whether the user is verified.
pub fn proof(desk: &Desk) -> Option<Thing> {
    let rank = |thing: Thing| {
        let name = title_case(thing.name(desk.program));
        let words = Phrase::new(&name);
        let is_proof = words.has("verified|authenticated|identified|(logged|signed) in|(verification|identity|auth*) (complete*|passed|confirmed|success*)");
        let is_of_user = words.without("is|has|id|identity|account|verif*|auth*|identified|logged|signed|complete*|passed|confirmed|success*").is_idle();
        let is_id = thing.declaration(desk.program)?.ty.is_some() && name.ends_with("Id");
        (is_proof && is_of_user && (desk.is_flag(thing) || is_id)).then_some((matches!(thing, Thing::Variable(_)), desk.is_flag(thing)))
    };
    let ranked: Vec<_> = desk.index().entries.iter().filter_map(|entry| Some((rank(entry.thing)?, entry.thing))).collect();
    let best = ranked.iter().map(|(rank, _)| *rank).max();
    // Of several, the one that the script already gates with is the one.
    let is_gate = |thing: &Thing| desk.program.tools().flat_map(|tool| &tool.guard).any(|guard| matches!(thing, Thing::Variable(id) if guard.reads(*id)));
    let best: Vec<_> = ranked.iter().filter(|(rank, _)| Some(*rank) == best).map(|(_, thing)| *thing).collect();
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
            let writers: Vec<_> = if let Thing::Variable(id) = proof { desk.writes(id).filter(|set| program.text(set.value.span) != "False").collect() } else { Vec::new() };
            if writers.is_empty() && matches!(proof, Thing::Variable(id) if !program[id].is_context()) {
                plan.note(format!("Nothing sets `{}` yet, so the gate stays shut until something does.", proof.name(program)));
            }
            let verifier = only(writers.iter().filter_map(|set| desk.subagent_at(set.span.start)));
            (test, verifier.map(|id| (Some(id), desk.destination(id))))
        }
        None => scaffold(desk, plan, targets)?,
    };
    let is_verifying = |thing: &Thing| match (*thing, test.reads.first()) {
        (Thing::Action(action), Some(Thing::Variable(id))) => program.calls().any(|call| call.action == action && call.updates.iter().any(|set| set.variable == *id)),
        _ => false,
    };
    if let Some(means) = targets.iter().find(|target| is_verifying(target)) {
        return Err(Doubt::saying(format!("`{}` is what verifies the user, so nobody could ever get past that gate.", means.name(program))));
    }
    for &target in targets {
        match target {
            // Nobody can be kept out of where every turn starts, or of where they get verified. Its actions can be kept from them.
            Thing::Subagent(id) if program.start == Some(id) || verifier.as_ref().is_some_and(|(home, _)| *home == Some(id)) => {
                let inner = program[id].tools.iter().filter(|tool| !tool.is_generated).filter_map(|tool| match (tool.action(), tool.destination()) {
                    (Some(action), _) => Some(Thing::Action(action)).filter(|action| !is_verifying(action)),
                    (_, Some(to)) if program.start == Some(id) && to != id && verifier.as_ref().is_none_or(|(home, _)| *home != Some(to)) => Some(Thing::Subagent(to)),
                    _ => None,
                });
                inner.for_each(|inner| desk.gate(plan, inner, &test));
            }
            Thing::Subagent(id) => {
                desk.gate(plan, target, &test);
                let is_checked = program[program[id].before].iter().any(|line| {
                    matches!(&line.kind, StatementKind::If(branches) if branches[0].condition.as_ref().is_some_and(|own| desk.implies(own, &test.fails)))
                });
                // Sent back to the start, a user could be sent here again without end.
                let elsewhere = verifier.as_ref().filter(|(home, _)| home.is_none() || *home != program.start);
                if let Some((_, verifier)) = elsewhere.filter(|_| program[id].kind == SubagentKind::Reasoning && !is_checked) {
                    plan.prepend(desk.path_in(id, &["before_reasoning"]), format!("if {}:\n\ttransition to {verifier}", test.fails));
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
    let (test, set) = (Test::flag(&name), format!("\n\tset @variables.{name} = @outputs.is_verified"));
    plan.declare(&name, "boolean = False", "Whether the user has proved who they are");
    plan.note("The script had no way to verify anyone, so this adds the action `Verify_Identity`. Change its inputs and target to fit your org.");
    let field = |name: &str, ty: &str| -> Field { (name.into(), ty.into()) };
    let fields: [&[Field]; 2] = [&[field("email", "string"), field("postcode", "string")], &[field("is_verified", "boolean")]];
    let texts = ["Verify_Identity", "Checks who the user is, by their email address and postcode", "flow://Verify_Identity"];
    let (guard, ask) = (format!("\n\tavailable when {}", test.fails), "get the user's email address and postcode, then call");
    let needed = targets.iter().map(|target| title_case(target.name(desk.program)).to_lowercase()).collect::<Vec<_>>().join(" or ");
    let home = |target: &Thing| match *target {
        Thing::Subagent(id) => Some(id).filter(|id| desk.program.start == Some(*id) && desk.program[*id].kind == SubagentKind::Reasoning),
        _ => desk.subagent_at(target.span(desk.program).start),
    };
    if let Some(home) = only(targets.iter().map(home)).flatten() {
        let tool = action::add(desk, plan, home, texts, fields, &set)?;
        plan.append(desk.path_in(home, TOOLS).then(Step::key(&tool)), guard.trim_start());
        let what = if matches!(targets, [Thing::Subagent(_)]) { "anything else".into() } else { format!("“{needed}”") };
        plan.append(desk.path_in(home, INSTRUCTIONS), format!("if {}:\n\t| Before {what}, {ask} {{!@actions.{tool}}}.", test.fails));
        return Ok((test, Some((Some(home), desk.destination(home)))));
    }
    let [definition, tool] = action::lines(texts, fields);
    let back = desk.program.start.map(|start| format!("\n\tif {}:\n\t\ttransition to {}", test.holds, desk.destination(start))).unwrap_or_default();
    let instructions = under("instructions: ->", &format!("| First {ask} {{!@actions.verify_identity}}."));
    let reasoning = under("reasoning:", &[instructions, under("actions:", &format!("verify_identity: {tool}{set}{back}"))].join("\n"));
    let lines = description(&format!("Checks who the user is, which comes before {needed}")) + &under("", &[under("actions:", &definition), reasoning].join("\n"));
    let reference = subagent::add(desk, plan, "verification", &lines, None, &guard)?;
    Ok((test, Some((None, reference))))
}
