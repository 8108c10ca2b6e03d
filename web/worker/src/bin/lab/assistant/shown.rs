//! A reply as the page shows it: for the text as it is now, and with a diff for each change.

use super::drift::Drift;
use serde::Serialize;
use tableread_assistant::{Item, Proposal, Reply, check_draft};
use tableread_syntax::Span;
use tableread_verify::{Rule, Scenario};

#[derive(Serialize)]
pub struct Shown {
    /// As JSON, to be shown again when the text has changed.
    reply: String,
    text: String,
    cards: Vec<Card>,
    choices: Vec<String>,
}

#[derive(Default, Serialize)]
struct Card {
    text: String,
    span: Option<Span>,
    /// Empty unless something is proposed.
    title: String,
    /// `None` if the proposal no longer fits the text.
    edits: Option<Vec<(Span, String)>>,
    diff: String,
    rule: Option<Rule>,
    scenario: Option<Scenario>,
}

impl Shown {
    pub fn new(reply: Reply, then: &str, now: &str) -> Shown {
        let drift = Drift::new(then, now);
        let card = |Item { text, span, proposal }: Item| {
            let card = Card { text, span: span.map(|span| drift.place(span)), ..Card::default() };
            let Some(proposal) = proposal else { return card };
            let moved =
                if then == now { Some(proposal.clone()) } else { carried_over(&proposal, &drift, now) };
            Card {
                diff: moved.as_ref().map(|moved| diff(now, &moved.applied(now))).unwrap_or_default(),
                edits: moved
                    .map(|moved| moved.edits.into_iter().map(|edit| (edit.span, edit.text)).collect()),
                title: proposal.title,
                rule: proposal.rule,
                scenario: proposal.scenario,
                ..card
            }
        };
        Shown {
            reply: serde_json::to_string(&reply).unwrap_or_default(),
            text: reply.text,
            cards: reply.items.into_iter().map(card).collect(),
            choices: reply.choices,
        }
    }
}

/// Unified, with little around each change, since the pane is low.
fn diff(old: &str, new: &str) -> String {
    tableread_worker::unified_diff(old, new, 2)
}

/// It must pass the same check as a new proposal. A rule must still name what the script has.
fn carried_over(proposal: &Proposal, drift: &Drift, now: &str) -> Option<Proposal> {
    let edits = proposal.edits.iter().map(|edit| drift.carry(edit)).collect::<Option<_>>()?;
    let moved = Proposal { edits, ..proposal.clone() };
    let after = moved.applied(now);
    check_draft(now, &after).ok()?;
    let fault = |rule| tableread_explore::rule_fault(&tableread_language::Analysis::new(after).program, rule);
    moved.rule.as_ref().and_then(fault).is_none().then_some(moved)
}
