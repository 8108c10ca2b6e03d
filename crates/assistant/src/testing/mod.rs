//! Turns "test that…" into a rule or a scenario, runs it, and offers the fix if it fails.

pub mod rules;
mod scenarios;

use crate::desk::{Desk, Doubt, first_of, require};
use crate::reading::Phrase;
use crate::{Item, Reply};
use tableread_explore::{Extent, Limits, check};
use tableread_verify::verify_all;

/// A tenth of what the Explore pane allows, so that an answer comes in about a second.
pub const LIMITS: Limits = Limits { turns: 50, moves: 100_000 };

pub fn read(desk: &Desk, phrase: Phrase) -> Result<Reply, Doubt> {
    let (desk, phrase) = desk.placed(phrase);
    let mut phrase = phrase.curt();
    if phrase.is("(run|rerun) [all] [of] [$the] (tests|rules|scenarios|tests and rules)|test (it|\
        everything|[$the] (agent|script))|do [$the] tests [still] pass")
    {
        return Ok(run_all(&desk));
    }
    let asks = "(test|check|verify|prove|confirm|assert) (that|whether|if)|test [:]|($add|\
        run) [a] [new] (test|scenario) [(to|that) (check|checks|show|shows|prove|proves|\
        make sure)] [that|where|whether|for|:]";
    require(phrase.strip(asks) && !phrase.opens("$kind"))?;
    first_of([scenarios::read(&desk, phrase.clone()), rules::read(&desk, phrase)]).map_err(
        |doubt| match doubt {
            Doubt::Unclear => Doubt::saying(
                "I did not understand what to test. I can test that something needs \
                verification, that it runs only when a condition holds, or what a message in \
                quotes leads to, as in: test that \"Where is my order?\" goes to tracking.",
            ),
            doubt => doubt.hardened(),
        },
    )
}

fn run_all(desk: &Desk) -> Reply {
    let (context, program) = (desk.context, &desk.analysis.program);
    let verdicts = verify_all(program.clone(), &context.scenarios).zip(&context.scenarios);
    let mut items: Vec<_> = verdicts
        .filter_map(|(verdict, scenario)| {
            Some(Item::new(format!("{} fails. {}", scenario.title(), verdict.mismatches.first()?), None))
        })
        .collect();
    let mut unsure = context.scenarios.iter().filter(|scenario| scenario.is_unchecked()).count();
    for rule in &context.rules {
        match check(program, rule, LIMITS, &mut |_| ()) {
            Ok(answer) => {
                unsure += usize::from(answer.finding.is_none() && answer.extent != Extent::Whole);
                items.extend(answer.finding.map(|finding| rules::broken(desk, rule, &finding)));
            }
            Err(fault) => items.push(Item::new(fault, None)),
        }
    }
    let count = context.scenarios.len() + context.rules.len();
    let text = match (count, items.len()) {
        (0, _) => return crate::help::offer(desk, "There are no tests or rules yet."),
        (_, 0) => format!("No test or rule fails, of {count}."),
        (_, failed) => format!("Tests and rules that fail: {failed} of {count}."),
    };
    let bounds = if unsure == 0 { String::new() } else { format!(" Checked only in part: {unsure}.") };
    Reply { text: text + &bounds, items, choices: Vec::new() }
}
