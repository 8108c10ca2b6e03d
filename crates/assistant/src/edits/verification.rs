//! Reads the many ways of saying that something needs verification.

use super::plan::Plan;
use super::proof::{proof, require_before};
use crate::desk::{Desk, Doubt, first_of, names, require};
use crate::reading::{Phrase, Thing};

const DEMAND: &str = "require*|requirement|need*|must|(has|have) to|ought|only|before|prior to|ahead of|\
    first|until*|till|unless|except|after|gate|gated|gating|guard*|protect*|behind|lock down|lock|locked|\
    restrict*|limit*|reserved|mandatory|necessary|prerequisite|precondition|depend*|conditional|\
    contingent|enforce*|insist*|demand*|force*|secure|off limits|subject to|once";
const REFUSAL: &str = "$not|block*|prevent*|deny|denied|refuse*|stop|stops|hide|hidden|forbid*|bar|barred|\
    ban|disallow*|disable*|reject*|keep|impossible|unavailable|off limits";
const LACK: &str = "without|if not|otherwise|unverified|unauthenticated|unidentified|anonymous|strangers|\
    skip*|bypass*|(not|never) [yet] [been|be|being|passed|completed] [$the] $verify|fail* [to|\
    $the] $verify";
const WAIVER: &str = "remove|delete|drop|no longer|(not|stop) (need*|requir*|have to)|optional|even|\
    whether or not|regardless|no need|(not|stop) (ask* for|check*|demand*) $verify";
const FILLER: &str = "allow*|let|lets|letting|permit*|access*|available|reach*|enter*|land*|arriv*|end* up|\
    happen*|proceed*|flag|status|pass|passed|passes|passing|double|clear|cleared|wall|hold (off|back)|\
    wait*|anywhere|trigger*|carry out|place|placed|reveal*|shar*|disclos*|view*|details|info|\
    information|proof|security|valid|actual|extra|layer|rule|guarantee|requir*|complete*|success*|\
    through|put|add|check|checks|checked|checking|confirm|confirmed|ask|asks|asked|prove*|see|sees|\
    shown|show|offer*|open|ensure|yet|properly|fully|possible|front|down|work|works|all|every|kind|sort|\
    themselves|away|who|whom|ahead|$send|back|touch*|near|request*|start*|flow|process|but|owner*|\
    holder*|is true|consult*|grant*|callable|usable|stay|stays|remain*|come|comes|again|recheck|second";

pub fn read(desk: &Desk, phrase: Phrase) -> Result<Plan, Doubt> {
    let targets = demanded(desk, phrase)?;
    let mut plan = Plan::new(format!(
        "Require verification before {}",
        names(targets.iter().map(|target| target.name(desk.program)))
    ));
    require_before(desk, &mut plan, &targets)?;
    Ok(plan)
}

fn redirects(phrase: &Phrase) -> bool {
    phrase.has("$send|through") && phrase.has(LACK)
}

pub fn is_demand(phrase: &Phrase) -> bool {
    let is_redirected = redirects(phrase);
    let is_ordered = phrase.has("(make|have|get|ask) [$the] $user [to] $verify")
        || phrase.has("(add|put) [$the] $verify [check|step|gate] (to|on|for|in|around)")
        || phrase.opens("add|put|enable|turn on|use")
            && phrase.has("$verify [check|step|gate] (to|on|for|in|around)")
        || phrase.opens("reserve")
        || phrase.opens("$verify") && phrase.has("then");
    // "Allow it without verification" and "block it for the verified" ask for the opposite.
    let (lacks, refuses) = (phrase.has(LACK), phrase.clone().without(LACK).has(REFUSAL));
    let is_sound = if lacks {
        refuses || is_redirected || phrase.has("first|before")
    } else {
        !refuses || phrase.has("unless|until*|till|before|except|but|only|behind|first")
    };
    phrase.has("$verify")
        && (phrase.has(DEMAND) || phrase.has(REFUSAL) || is_redirected || is_ordered)
        && !phrase.has(WAIVER)
        && is_sound
        && (lacks || !phrase.opens("once|after") || !phrase.has("$send [$along] [$along] to"))
}

/// What a sentence says must not happen without verification.
fn demanded(desk: &Desk, phrase: Phrase) -> Result<Vec<Thing>, Doubt> {
    let mut phrase = phrase.curt();
    phrase.take_all("for (security|safety) [reasons]");
    phrase.take_clause("$reason", ",|.");
    if let Some(flag) = proof(desk) {
        let named = phrase.0.iter_mut().filter(|word| {
            word.is_code() && word.unquoted().rsplit('.').next() == Some(flag.name(desk.program))
        });
        named.for_each(|word| (word.text, word.key) = ("verified", "verified".into()));
    }
    require(is_demand(&phrase))?;
    let is_redirected = redirects(&phrase);
    let phrase = phrase.after("reserve");
    let words = [LACK, "$verify [$subagent]", DEMAND, REFUSAL].into_iter().fold(phrase, Phrase::without);
    let bare = words.clone().without(FILLER);
    if bare.clone().without("everything|anything|else|help*").is_idle() {
        let is_total = words.has("everything|anything|all|every");
        let chosen =
            desk.place.map(Thing::Subagent).or(desk.selected_thing().filter(|_| words.has("this|here|it")));
        let sensitive: Vec<_> = desk
            .index()
            .entries
            .iter()
            .map(|entry| entry.thing)
            .filter(|thing| matches!(thing, Thing::Action(_)))
            .collect();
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
    let exact = desk
        .resolve_name(&whole, "action", |thing| matches!(thing, Thing::Action(_)) || is_place(thing))
        .map(|thing| vec![thing]);
    // Only a subagent can send the user elsewhere.
    let left = desk
        .resolve_name(&bare, "subagent", is_place)
        .ok()
        .filter(|_| is_redirected)
        .map(|thing| vec![thing]);
    first_of([
        left.or(exact.ok()).ok_or(Doubt::Unclear),
        desk.targets(&bare),
        inner.targets(&placed),
        desk.targets(&whole),
    ])
}
