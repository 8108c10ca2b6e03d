//! Delta debugging: tries many moves at once, then fewer, and keeps whatever leaves the fault in place.

use crate::cuts::{self, Cut};
use crate::fault::{Origin, Sighting};
use crate::judge::Judge;
use crate::pruning::{self, Pruning};
use crate::words::Keep;
use crate::{Fault, Kind};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tableread_language::Analysis;
use tableread_language::program::SystemVariable;
use tableread_project::{Finding, Mode, Project, View};
use tableread_runtime::Outcome;
use tableread_syntax::Span;
use tableread_verify::{Expect, Scenario, verify};

/// The most work for one report, in bytes of script analysed or their equivalent.
const BUDGET: usize = 80_000_000;

/// What a try costs however small it is, in such bytes.
const TRY_COST: usize = 2_000;

/// How far a deletion may spread: from an action to its tool, the tool's mention, and the blocks left empty.
const REPAIRS: usize = 4;

/// The most decisions that go as one detour.
const DETOUR: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shrunk {
    /// It opens on the fault.
    pub project: Project,
    pub fault: Fault,
    /// The likely personal data that is left in it.
    pub findings: Vec<Finding>,
    pub original_lines: usize,
    /// False if the work ran out while there were still moves to try.
    pub is_minimal: bool,
}

pub fn shrink(project: &Project, fault: &Fault) -> Result<Shrunk, String> {
    const GONE: &str = "The project does not show this fault.";
    let analysis = Analysis::new(&project.script);
    let scenario = recorded(project, &analysis, &fault.find(project, &analysis).ok_or(GONE)?);
    let judge = Judge::new(fault, &analysis, &scenario);
    let mut search =
        Search { judge, analysis, json: json!(scenario), scenario, size: 0, spent: 0, successes: 0 };
    search.size = search.json.to_string().len();
    search.run();

    let Search { analysis, scenario, spent, .. } = search;
    let mut small = Project::of_script(analysis.source().as_str());
    if !matches!(fault.kind, Kind::Diagnostic(_)) {
        small.conversation = verify(analysis.program.clone(), &scenario).conversation.recording();
        small.setup.mocks = scenario.actions.clone();
        small.scenarios.extend((fault.kind == Kind::Test).then_some(scenario));
    }
    let Sighting { span, place, .. } = fault.find(&small, &analysis).ok_or(GONE)?;
    let (turn, step) = place.unzip();
    let line = Some(analysis.line(span) as usize);
    small.view = Some(View { mode: Mode::Script, line, turn: turn.unwrap_or(0), step });
    let (findings, original_lines) = (findings(project, &small)?, line_count(&project.script));
    Ok(Shrunk { project: small, fault: fault.clone(), findings, original_lines, is_minimal: spent < BUDGET })
}

/// Those of the original count too: a name in a message may be known only by a variable that has gone.
fn findings(original: &Project, small: &Project) -> Result<Vec<Finding>, String> {
    let (mut findings, text) = (original.private_data()?, small.to_json());
    findings.retain(|finding| text.contains(json!(finding.text).to_string().trim_matches('"')));
    let known: FxHashSet<_> = findings.iter().map(|finding| finding.text.clone()).collect();
    findings.extend(small.private_data()?.into_iter().filter(|finding| !known.contains(&finding.text)));
    Ok(findings)
}

pub(crate) fn line_count(script: &str) -> usize {
    tableread_syntax::Lines::new(script).line(script.trim_end().len() as u32) as usize + 1
}

/// The turns up to the fault as a test with every decision written out, of which only the last turn fails.
fn recorded(project: &Project, analysis: &Analysis, sighting: &Sighting) -> Scenario {
    let conversation = sighting.origin.play(project, analysis);
    let mut scenario = match sighting.origin {
        Origin::Test(index) => project.scenarios[index].clone(),
        _ => conversation.recording_with_live_code(),
    };
    if let Origin::Conversation = sighting.origin {
        // A conversation passes over names that the script has lost, and a test would not.
        let sets = scenario.turns.iter_mut().map(|turn| &mut turn.set);
        for values in sets.chain([&mut scenario.context]) {
            values.retain(|name, _| {
                analysis.program.variable(name).is_some() || SystemVariable::named(name).is_some()
            });
        }
    }
    let last = sighting.place.map(|(turn, _)| turn);
    scenario.turns.truncate(last.map_or(usize::MAX, |last| last + 1));
    for (index, plan) in scenario.turns.iter_mut().enumerate() {
        let played = conversation.turns.get(index);
        let decisions = played.iter().flat_map(|turn| turn.requests()).map(|(_, decision)| decision.clone());
        plan.model.get_or_insert_with(|| decisions.collect());
        if last.is_some_and(|last| index < last) {
            let outcome = played.and_then(|turn| turn.error()).map(|_| Outcome::Error);
            plan.expect = outcome.is_some().then(|| Expect { outcome, ..Expect::default() });
        }
    }
    scenario
}

/// The smallest script and scenario so far.
struct Search<'a> {
    judge: Judge<'a>,
    analysis: Analysis,
    scenario: Scenario,
    /// The scenario again, and the length of its text.
    json: Value,
    size: usize,
    spent: usize,
    successes: usize,
}

impl Search<'_> {
    /// Each success leaves fewer bytes, so this ends even without the budget.
    fn run(&mut self) {
        loop {
            let before = self.successes;
            self.cut(cuts::loose_lines);
            for depth in 0.. {
                let has_members = self.prune(None, |json| pruning::members(json, depth));
                if !self.cut(|analysis| cuts::blocks(analysis, depth)) && !has_members {
                    break;
                }
            }
            for length in 2..=DETOUR {
                self.prune(None, |json| pruning::detours(json, length));
            }
            self.cut(cuts::unwrapped);
            self.cut(cuts::first_prose_lines);
            for keeps_first in [true, false] {
                self.cut(|analysis| cuts::operands(analysis, keeps_first));
            }
            for keep in Keep::ALL {
                self.cut(|analysis| cuts::shortened(analysis, keep));
                self.prune(Some(keep), |json| pruning::long_texts(json, keep));
            }
            if self.successes == before {
                return;
            }
        }
    }

    fn cut(&mut self, moves: impl Fn(&Analysis) -> Vec<Cut>) -> bool {
        self.reduce(&|search| moves(&search.analysis), &Self::try_script)
    }

    fn prune(&mut self, keep: Option<Keep>, moves: impl Fn(&Value) -> Vec<Pruning>) -> bool {
        self.reduce(&|search| moves(&search.json), &|search, paths| {
            search.try_scenario(pruning::pruned(&search.json, &paths, keep))
        })
    }

    /// Tries all the moves, then halves of them, down to each alone. Returns whether there were any.
    fn reduce<T: Clone>(
        &mut self,
        list: &dyn Fn(&Self) -> Vec<Vec<T>>,
        attempt: &dyn Fn(&mut Self, Vec<T>) -> bool,
    ) -> bool {
        let mut moves = if self.spent < BUDGET { list(self) } else { Vec::new() };
        let mut size = moves.len();
        let has_moves = size > 0;
        while size > 0 {
            // From the end, where a success does not renumber the moves still to try.
            let mut end = moves.len();
            while end > 0 && self.spent < BUDGET {
                let start = end.saturating_sub(size);
                self.spent += TRY_COST;
                if attempt(self, moves[start..end].concat()) {
                    self.successes += 1;
                    moves = list(self);
                }
                end = start.min(moves.len());
            }
            size = if size == 1 { 0 } else { size.min(moves.len()).div_ceil(2) };
        }
        has_moves
    }

    /// Whatever a deletion breaks goes with it, such as the uses of a variable.
    fn try_script(&mut self, spans: Vec<Span>) -> bool {
        let mut script = cuts::without(self.analysis.source(), spans);
        for _ in 0..=REPAIRS {
            self.spent += script.len();
            if script.len() == self.analysis.source().len() || !self.judge.may_accept(&script) {
                return false;
            }
            let analysis = Analysis::new(script);
            let errors = self.judge.new_errors(&analysis);
            if errors.is_empty() {
                self.spent += play_cost(&analysis, &self.scenario, self.size);
                let is_accepted = self.judge.accepts(&analysis, &self.scenario);
                if is_accepted {
                    self.analysis = analysis;
                }
                return is_accepted;
            }
            let broken = errors.into_iter().map(|error| cuts::around_error(&analysis, error));
            let Some(broken) = broken.collect() else { return false };
            script = cuts::without(analysis.source(), broken);
        }
        false
    }

    fn try_scenario(&mut self, json: Value) -> bool {
        let text = json.to_string();
        self.spent += self.size;
        let Ok(scenario) = Scenario::from_json(&text) else { return false };
        self.spent += play_cost(&self.analysis, &scenario, text.len());
        let is_accepted = self.judge.accepts(&self.analysis, &scenario);
        if is_accepted {
            (self.scenario, self.json, self.size) = (scenario, json, text.len());
        }
        is_accepted
    }
}

/// The mock reads the whole script once, and each model call may read the whole conversation.
fn play_cost(analysis: &Analysis, scenario: &Scenario, size: usize) -> usize {
    let calls = scenario.turns.iter().flat_map(|turn| &turn.model).flatten().count();
    usize::from(!scenario.turns.is_empty()) * analysis.source().len() + size + calls * TRY_COST
}
