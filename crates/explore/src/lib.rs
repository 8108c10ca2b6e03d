//! Searches every decision of the model, result of an action and value of the context. `docs/exploring.md` says how.

mod classes;
mod cone;
mod facts;
mod findings;
mod goals;
mod hints;
mod hunt;
mod kinds;
mod moves;
mod origins;
mod results;
mod rule;
mod samples;
mod search;
mod subject;
mod suite;
mod witness;

pub use results::{Answer, Exploration, Finding, Sort, Witness};
pub use search::Extent;

use goals::Goal;
use hunt::{Status, hunt};
use results::claim;
use rule::Checked;
use std::rc::Rc;
use subject::Subject;
use tableread_language::program::Program;
use tableread_verify::Rule;

/// Each rule has these to itself, and so has the search for the other findings.
#[derive(Clone, Copy)]
pub struct Limits {
    pub turns: usize,
    /// A move is one message, one decision of the model or one result of an action. A very long one counts as several.
    pub moves: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { turns: 50, moves: 1_000_000 }
    }
}

/// Hears what share of the limits has been used.
pub type Progress<'a> = &'a mut dyn FnMut(f64);

/// Checks the rules, and looks for all that needs no set-up.
pub fn explore(program: &Rc<Program>, rules: &[Rule], limits: Limits, progress: Progress) -> Exploration {
    let searches = rules.len() as f64 + 1.0;
    let answer = |(rule, done): (_, u32)| {
        check(program, rule, limits, &mut |share| progress((f64::from(done) + share) / searches))
    };
    let answers = rules.iter().zip(0..).map(answer).collect();
    let subject = Subject::new(program, None);
    let goals = goals::survey(&subject);
    let hunt =
        hunt(&subject, &goals, true, limits, &mut |share| progress((searches - 1.0 + share) / searches));
    let (mut findings, mut extent, mut undecided, mut ways) =
        (findings::stops(&subject, &hunt), hunt.extent, Vec::new(), Vec::new());
    let reached: Vec<bool> = hunt.statuses.iter().map(|status| matches!(status, Status::Found(_))).collect();
    for (&goal, status) in goals.iter().zip(&hunt.statuses) {
        match (goal, status) {
            (Goal::Part(part), Status::Found(way)) => ways.push((part, &way.scenario)),
            (_, Status::Found(way)) => match findings::confirmed(&subject, goal, way) {
                Some(finding) => findings.push(finding),
                // Only the replay builds prompts, which can grow past their limit. Then nothing is known.
                None => extent = Extent::Turns(0),
            },
            (_, Status::Open) => {}
            (_, Status::Missed(searched)) => extent = extent.min(*searched),
        }
        // What lies inside a part that is not reached is no news.
        if let (Goal::Part(part), Status::Missed(searched)) = (goal, status)
            && let part = &subject.parts.list[part]
            && part.parent.is_none_or(|parent| reached[parent])
        {
            let (kind, name) = (part.kind.name(), &part.name);
            match searched {
                Extent::Whole => findings.push(Finding {
                    sort: Sort::Unreachable,
                    span: part.span,
                    message: format!("No conversation reaches the {kind} `{name}`."),
                    witness: None,
                }),
                Extent::Turns(_) => undecided
                    .push((part.span, format!("The {kind} `{name}` was not reached within the bounds."))),
            }
        }
    }
    findings.sort_by_key(|finding| (finding.sort, finding.span.start));
    Exploration {
        claim: claim(if findings.is_empty() { "None" } else { "Nothing more" }, extent, limits),
        reach: subject.parts.summary(&reached),
        tests: suite::covering(&subject, ways),
        samples: hunt.samples,
        answers,
        findings,
        undecided,
        extent,
    }
}

/// Looks for a conversation that breaks the rule. An error says what is wrong with the rule itself.
pub fn check(
    program: &Rc<Program>,
    rule: &Rule,
    limits: Limits,
    progress: Progress,
) -> Result<Answer, String> {
    let rule = Checked::new(rule, program)?;
    let (subject, goal) = (Subject::new(program, Some(&rule)), Goal::Rule(&rule));
    let hunt = hunt(&subject, &[goal], false, limits, progress);
    let (finding, extent) = match &hunt.statuses[0] {
        Status::Missed(extent) => (None, *extent),
        Status::Found(way) => (findings::confirmed(&subject, goal, way), Extent::Turns(0)),
        Status::Open => (None, Extent::Turns(0)),
    };
    let claim = if finding.is_some() { "Found.".into() } else { claim("None", extent, limits) };
    Ok(Answer { finding, extent, claim, samples: hunt.samples })
}

/// Why a rule cannot be checked, if it cannot.
pub fn rule_fault(program: &Program, rule: &Rule) -> Option<String> {
    Checked::new(rule, program).err()
}
