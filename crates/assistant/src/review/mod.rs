//! Looks the script over, and offers a fix for what it finds. `docs/assistant.md` says how often each kind is right.

mod explored;
mod order;
mod prose;
mod structure;

use crate::desk::{Desk, Doubt, require};
use crate::edits::plan::Plan;
use crate::reading::Phrase;
use crate::{Context, Item, Reply};
use tableread_language::{Analysis, Severity};
use tableread_syntax::Span;

/// The most findings of one kind in a reply. Each fix costs an analysis of the whole script.
const MOST_OF_A_KIND: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    Ungated,
    RuleInProse,
    LateCheck,
    AlikeDescriptions,
    NoFallback,
    BareName,
    Explored,
}

pub struct Remark<'a> {
    pub text: String,
    pub span: Span,
    /// Worked out only for the remarks that are shown.
    pub fix: Box<dyn Fn() -> Option<Plan> + 'a>,
}

type Check = for<'a> fn(&'a Desk<'a>) -> Vec<Remark<'a>>;

/// Each kind, with the words that ask for it alone.
const CHECKS: [(Advice, Check, &str); 7] = [
    (Advice::Ungated, structure::ungated, "secur*|safe*|gates|sensitive|access"),
    (Advice::RuleInProse, prose::rules, "deterministic|instructions|prose"),
    (Advice::LateCheck, order::late_checks, "deterministic|order|timing"),
    (Advice::AlikeDescriptions, structure::alike, "routing|routes|descriptions"),
    (Advice::NoFallback, structure::no_fallback, "routing|routes|fallback*"),
    (Advice::BareName, prose::bare_names, "instructions|prose|references"),
    (Advice::Explored, explored::findings, "secur*|safe*|bugs|logic|loops"),
];

const ASKS: &str = "review|audit|critique|lint|analy*|improve|optimi*|evaluate|assess|inspect|look (over|\
    at|through|for)|go over|check|find|spot|(what|how) (can|could|should|would) (i|we|you|be) (improv*|\
    do better|change|make)|any (suggestions|advice|problems|issues|improvements)|is (it|this|my agent|\
    the agent|my script|the script|anything) (good|ok|okay|safe|secure|ready|wrong)|make";
const PADDING: &str =
    "more|better|problems|issues|mistakes|improvements|weak*|whole|everything|work|over|best practices";

pub fn read(desk: &Desk, phrase: Phrase) -> Result<Reply, Doubt> {
    let (desk, phrase) = desk.placed(phrase);
    let mut words = phrase.clone().curt();
    require(words.strip(ASKS) && (!phrase.opens("make") || words.has("deterministic|better|safer|secure")))?;
    let mention = desk.mentions(&words).into_iter().next();
    let place = mention.map(|mention| (words.remove(mention.words), mention.subagent).1);
    let desk = desk.at(place.or(desk.selected().filter(|_| words.has("this $subagent"))));
    let asked: Vec<_> = CHECKS.iter().filter(|(.., cue)| words.has(cue)).collect();
    require(CHECKS.iter().fold(words, |words, (.., cue)| words.without(cue)).without(PADDING).is_idle())?;
    let checks = if asked.is_empty() { CHECKS.iter().collect() } else { asked };
    let is_inside =
        |remark: &Remark| desk.place.is_none() || desk.subagent_at(remark.span.start) == desk.place;
    let (mut items, mut count) = (Vec::new(), 0);
    for (_, check, _) in checks.into_iter().filter(|(kind, ..)| kind.suits(&desk)) {
        let remarks: Vec<_> = check(&desk).into_iter().filter(is_inside).collect();
        count += remarks.len();
        items.extend(remarks.iter().take(MOST_OF_A_KIND).map(|remark| item(&desk, remark)));
    }
    let errors = desk.analysis.count(Severity::Error);
    let mut text = match count {
        0 => "I found nothing to improve. I look for a few known faults, so that is no proof that \
            there are none."
            .into(),
        1 => "I found one thing to look at.".into(),
        _ if count > items.len() => {
            format!("I found {count} things to look at. Here are the first of each kind.")
        }
        _ => format!("I found {count} things to look at."),
    };
    if errors > 0 {
        text = format!("Mend the script's errors first, since they can hide other faults. {text}");
    }
    let choices = ["Explain the errors", "Fix the errors"]
        .into_iter()
        .filter(|_| errors > 0)
        .map(String::from)
        .collect();
    Ok(Reply { text, items, choices })
}

fn item(desk: &Desk, remark: &Remark) -> Item {
    let done = (remark.fix)()
        .filter(|_| !desk.program.is_flow())
        .and_then(|plan| plan.carry_out(desk.analysis).ok());
    let notes = done.iter().flat_map(|done| &done.notes).map(|note| format!(" {note}"));
    Item {
        text: remark.text.clone() + &notes.collect::<String>(),
        span: Some(remark.span),
        proposal: done.map(|done| done.proposal(desk.analysis)),
    }
}

/// Every finding of one kind, for measuring the review.
pub fn advice(script: &str, kind: Advice) -> Vec<Item> {
    let (context, analysis) = (Context::default(), Analysis::new(script));
    let desk = Desk::new(&analysis, &context, "");
    let checks = CHECKS.iter().filter(|(own, ..)| *own == kind && kind.suits(&desk));
    checks.flat_map(|(_, check, _)| check(&desk)).map(|remark| item(&desk, &remark)).collect()
}

impl Advice {
    /// The other kinds are about an agent's prose and routes, which a flow does not have in that form.
    fn suits(self, desk: &Desk) -> bool {
        self == Advice::Explored || !desk.program.is_flow()
    }

    pub fn all() -> impl Iterator<Item = Advice> {
        CHECKS.iter().map(|(kind, ..)| *kind)
    }
}
