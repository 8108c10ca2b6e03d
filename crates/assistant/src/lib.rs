//! Edits, reviews, tests and explains a script on request, with no model. `docs/assistant.md` is the manual.

mod desk;
mod draft;
mod edits;
mod exchange;
mod explain;
mod help;
mod reading;
mod review;
mod testing;

pub use draft::check_draft;
pub use exchange::{Change, Context, Item, Proposal, Reply};
pub use review::{Advice, advice};

use desk::{Desk, Doubt, first_of};
use reading::Phrase;
use tableread_language::Analysis;

/// The most words in a request. Text in quotes counts as one.
const MOST_WORDS: usize = 100;

type Skill = fn(&Desk, Phrase) -> Result<Reply, Doubt>;

/// An empty request gets the list of what can be asked.
pub fn ask(context: &Context, request: &str) -> Reply {
    let analysis = Analysis::new(context.script.as_str());
    let (desk, phrase) = (Desk::new(&analysis, context, request), Phrase::new(request));
    if phrase.len() > MOST_WORDS {
        let text = format!(
            "I read up to {MOST_WORDS} words. Ask for one change at a time, and put long text in quotes."
        );
        return Reply { text, ..Reply::default() };
    }
    let skills: [Skill; 5] = [help::read, review::read, testing::read, explain::read, edits::read];
    match first_of(skills.iter().map(|skill| skill(&desk, phrase.clone()))) {
        Ok(reply) | Err(Doubt::Sure(reply)) => reply,
        Err(Doubt::Perhaps(reply)) if !reply.choices.is_empty() => reply,
        Err(Doubt::Perhaps(reply)) => help::offer(&desk, &format!("{} I have changed nothing.", reply.text)),
        Err(Doubt::Unclear) => {
            help::offer(&desk, "I did not understand all of that, so I have changed nothing.")
        }
    }
}
