//! Turns a request for a change into a checked proposal.

mod action;
mod adding;
mod capture;
mod clauses;
mod counting;
pub mod deed;
mod failures;
mod gate;
pub mod plan;
pub mod proof;
mod restating;
pub mod route;
mod rule;
pub mod subagent;
mod upkeep;
mod variable;
mod verification;
mod wording;

use crate::Reply;
use crate::desk::{Desk, Doubt, first_of, lower_first, require};
use crate::reading::Phrase;
use plan::{Done, Plan};
use std::ops::Range;

type Reader = fn(&Desk, Phrase) -> Result<Plan, Doubt>;

/// Those with the plainest cues come first. The last passes words on to the model, and so takes the most.
const READERS: [Reader; 13] = [
    wording::setting,
    wording::dictation,
    upkeep::read,
    adding::read,
    action::field,
    gate::confirmation,
    failures::read,
    verification::read,
    rule::read,
    route::read,
    capture::read,
    variable::unnamed,
    wording::advice,
];

/// Where one request can end and another begin.
const JOINT: &str = "(.|;|!) [also|then|and [then|also]|next]|[,] (and [then|also]|then|also)";
const NEXT: &str = "[please] ($add|remove|delete|rename|set|change|let|route|escalate|only|ask|save|store|\
    tell|$speak|$if|in)";
const SECOND: &str = "[please] (add|create|remove|delete|rename|require) [$the] [new] [boolean|number|\
    string] ($kind|instruction|rule|verification)|rename";
/// What opens a remark that asks for nothing, as "customers keep asking" and "to be safe" do.
const ASIDE: &str = "[our|many|some|lots of|a lot of|too many] ($user|we|i|it|that|this) (keep|often|\
    sometimes|are|is|'s|get|have been|have had|do not|have no|seems|feels)|there (is|are|'s)|right now|\
    at the moment|currently|(to|just to) (be|keep|stop|avoid|prevent|cut)|be (more|less|a)|\
    for (security|safety|now|privacy|compliance)|as a (precaution|safeguard|safety net|fallback)|(quick|\
    small|one more|another|last) (one|thing|change|tweak|request)|so|because|since";

const WISHING: &str = "is (it possible|there (a|any) (way|chance))|are you able|do you (think|mind)";
const STATES: &str = "is|are|seems|feels|keeps|(gives up|escalates|hands over) too";

pub fn read(desk: &Desk, phrase: Phrase) -> Result<Reply, Doubt> {
    // "Does it escalate after three failures?" asks for an answer, and for no change.
    require(!phrase.opens("is|are|does|did|has|was|do (we|you|$user)") || phrase.opens(WISHING))?;
    Ok(several(desk, phrase)?.reply(desk))
}

fn several(desk: &Desk, phrase: Phrase) -> Result<Done, Doubt> {
    for joint in phrase.matches(JOINT) {
        let ends_sentence = phrase.match_at(joint.start, ".|;|!").is_some();
        let (first, second) = phrase.around(joint);
        // After "if…", what follows "and" is under the same condition.
        if second.is_idle()
            || !ends_sentence && first.has("$if|unless")
            || !ends_sentence && !second.opens(NEXT)
            || second.opens("otherwise|else|if not ,|it|its")
        {
            continue;
        }
        let Ok(done) = one(desk, first) else { continue };
        let next = Desk::new(&done.analysis, desk.context, desk.request);
        let place = desk
            .placed(phrase.clone())
            .0
            .place
            .filter(|_| done.analysis.program.subagents.len() == desk.program.subagents.len());
        match several(&next.at(place), second.clone()) {
            Ok(rest) => return Ok(done.then(rest)),
            Err(doubt) if second.opens(SECOND) => return Err(doubt),
            Err(_) => {}
        }
    }
    let aside = |cut: Range<usize>| {
        let (first, second) = phrase.around(cut);
        let is_remark = |words: &Phrase| {
            // A whole sentence that gives no order is a remark too.
            let is_statement = std::ptr::eq(words, &first)
                && phrase.match_at(first.len(), ".|[,] so").is_some()
                && !words.opens(NEXT)
                && !words.has("#|$kind");
            is_statement
                || words.opens(ASIDE)
                || words.has(STATES) && !words.opens(NEXT) && !words.has("#|$not|$kind")
        };
        let is_aside =
            |words: &Phrase| is_remark(words) && !words.has("$should|$if|unless|only|except|but|and");
        let (aside, rest) =
            [(&first, &second), (&second, &first)].into_iter().find(|(aside, _)| is_aside(aside))?;
        // The remark may be what "it" means, or say where.
        let subject = aside.split(STATES).filter(|_| !aside.opens(ASIDE)).map(|(subject, _)| subject);
        let spelt_out = subject
            .as_ref()
            .zip(rest.split("it"))
            .map(|(subject, (before, after))| before.joined(subject).joined(&after));
        let desk = desk.at(subject
            .and_then(|subject| Some(desk.mentions(&subject).pop()?.subagent))
            .filter(|_| spelt_out.is_none()));
        let mut done = spelt_out.into_iter().chain([rest.clone()]).find_map(|rest| one(&desk, rest).ok())?;
        done.notes.push(format!("I took “{}” as your reason.", lower_first(&aside.clone().curt().text())));
        Some(done)
    };
    let restated = |words: &String| {
        let mut done = one(desk, Phrase::new(words)).ok()?;
        done.notes.insert(
            0,
            format!(
                "I did not follow every word, and took that as “{}”.",
                Phrase::new(words).curt().text().replace("  ", " ")
            ),
        );
        Some(done)
    };
    match one(desk, phrase.clone()) {
        Err(doubt @ (Doubt::Unclear | Doubt::Perhaps(_))) => {
            let done = phrase.matches("(.|,|;|:|—|–|-) [so]|so").into_iter().find_map(aside);
            done.or_else(|| restating::restatements(desk, &phrase).iter().find_map(restated)).ok_or(doubt)
        }
        settled => settled,
    }
}

fn one(desk: &Desk, phrase: Phrase) -> Result<Done, Doubt> {
    let plan = if desk.program.is_flow() { plan_for_flow(desk, phrase) } else { plan(desk, phrase) };
    plan?.carry_out(desk.analysis).map_err(Doubt::saying)
}

fn plan_for_flow(desk: &Desk, phrase: Phrase) -> Result<Plan, Doubt> {
    let (desk, phrase) = desk.placed(phrase);
    let refusal = "This is a flow. Here I can rename things, set a description or a label, fix errors, \
        test and explain. The other changes that I know are for agents, so make this one in the \
        canvas.";
    first_of([
        wording::setting(&desk, phrase.clone()),
        upkeep::read(&desk, phrase),
        Err(Doubt::saying(refusal)),
    ])
}

pub fn plan(desk: &Desk, phrase: Phrase) -> Result<Plan, Doubt> {
    let (desk, phrase) = desk.placed(phrase);
    first_of(READERS.iter().map(|reader| reader(&desk, phrase.clone())))
}
