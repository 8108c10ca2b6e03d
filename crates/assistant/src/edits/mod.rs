//! Turns a request for a change into a checked proposal.

mod action;
mod adding;
mod capture;
pub mod deed;
mod failures;
pub mod gate;
pub mod plan;
pub mod route;
mod rule;
pub mod subagent;
mod upkeep;
mod variable;
pub mod verification;
mod wording;

use crate::desk::{Desk, Doubt, first_of, lower_first};
use crate::reading::Phrase;
use crate::Reply;
use plan::{Done, Plan};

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
const SECOND: &str = "[please] (add|create|remove|delete|rename|require) [$the] [new] [boolean|number|string] ($kind|instruction|rule|verification)|rename";
/// "Customers keep asking about gift cards. Add…" opens with a reason, which asks for nothing.
const BACKGROUND: &str = "[our|many|some|lots of|a lot of] ($user|we|i) (keep|often|sometimes|are|get|have been|do not have|have no)|there (is|are|'s)|right now|at the moment|currently";

pub fn read(desk: &Desk, phrase: Phrase) -> Result<Reply, Doubt> {
    Ok(several(desk, phrase)?.reply(desk))
}

fn several(desk: &Desk, phrase: Phrase) -> Result<Done, Doubt> {
    for joint in phrase.matches(JOINT) {
        let ends_sentence = phrase.match_at(joint.start, ".|;|!").is_some();
        let (first, second) = phrase.around(joint);
        // After "if…", what follows "and" is under the same condition.
        if second.is_idle() || !ends_sentence && first.has("$if|unless") || second.opens("otherwise|else|if not ,|it|its") {
            continue;
        }
        let Ok(done) = one(desk, first) else { continue };
        let next = Desk::new(&done.analysis, desk.context, desk.request);
        let place = desk.placed(phrase.clone()).0.place.filter(|_| done.analysis.program.subagents.len() == desk.program.subagents.len());
        match several(&next.at(place), second.clone()) {
            Ok(rest) => return Ok(done.then(rest)),
            Err(doubt) if second.opens(SECOND) => return Err(doubt),
            Err(_) => {}
        }
    }
    one(desk, phrase.clone()).or_else(|doubt| {
        let (reason, rest) = phrase.split(". [so]|[,] so|;|—|-").filter(|(reason, _)| reason.opens(BACKGROUND)).ok_or(Doubt::Unclear).ok().unzip();
        match (doubt, reason, rest) {
            (Doubt::Unclear | Doubt::Perhaps(_), Some(reason), Some(rest)) if !reason.has("$should") => {
                let mut done = one(desk, rest)?;
                done.notes.push(format!("I took “{}” as your reason.", lower_first(&reason.text())));
                Ok(done)
            }
            (doubt, ..) => Err(doubt),
        }
    })
}

fn one(desk: &Desk, phrase: Phrase) -> Result<Done, Doubt> {
    plan(desk, phrase)?.carry_out(desk.analysis).map_err(Doubt::saying)
}

pub fn plan(desk: &Desk, phrase: Phrase) -> Result<Plan, Doubt> {
    let (desk, phrase) = desk.placed(phrase);
    first_of(READERS.iter().map(|reader| reader(&desk, phrase.clone())))
}
