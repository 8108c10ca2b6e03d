//! A small set of tests that together reach all that was found to be reachable.

use crate::subject::Subject;
use tableread_runtime::{Machine, Outcome, Pause};
use tableread_syntax::shortened;
use tableread_verify::{PartKind, Parts, Scenario, Setup};

/// A test grows no longer than this, so that it can still be read.
const MOST_TURNS: usize = 6;

/// `ways` has, for some parts, a conversation that reaches it.
pub fn covering(
    Subject { parts, start, blank, .. }: &Subject,
    ways: Vec<(usize, &Scenario)>,
) -> Vec<Scenario> {
    let begin = |way: &Scenario| {
        let mut machine = start.clone();
        machine.set(&way.context);
        machine
    };
    let reach = |(part, way)| Some((part, walk(parts, &mut begin(way), way)?.0, way));
    let mut ways: Vec<_> = ways.into_iter().filter_map(reach).collect();
    let (mut covered, mut tests) = (vec![false; parts.list.len()], Vec::new());
    loop {
        ways.retain(|(part, ..)| !covered[*part]);
        ways.sort_by_cached_key(|(_, reached, _)| reached.iter().filter(|&&part| !covered[part]).count());
        let Some((_, reached, first)) = ways.pop() else { return tests };
        let (before, mut test, mut machine) = (covered.clone(), first.clone(), begin(first));
        walk(parts, &mut machine, first);
        reached.into_iter().for_each(|part| covered[part] = true);
        // One way often still works after another, which saves a test.
        for (part, _, way) in ways.iter().rev() {
            if !covered[*part]
                && test.turns.len() + way.turns.len() <= MOST_TURNS
                && let mut later = machine.clone()
                && let Some((reached, false)) = walk(parts, &mut later, way)
                && reached.contains(part)
            {
                reached.into_iter().for_each(|part| covered[part] = true);
                test.turns.extend(way.turns.iter().cloned());
                way.actions.iter().for_each(|(name, results)| {
                    test.actions.entry(name.clone()).or_default().extend(results.iter().cloned())
                });
                machine = later;
            }
        }
        let fresh = || {
            parts
                .list
                .iter()
                .enumerate()
                .filter(|&(index, _)| covered[index] && !before[index])
                .map(|(_, part)| part)
        };
        let has_names = fresh().any(|part| part.kind != PartKind::Branch);
        let names: Vec<&str> = fresh()
            .filter(|part| !has_names || part.kind != PartKind::Branch)
            .map(|part| part.name.as_str())
            .collect();
        let about = shortened(&format!("Covers {}", names.join(", ")), 100);
        tests.push(Scenario { about, ..blank.replay(&test, Setup::default()).as_test() });
    }
}

/// The parts that the way reaches from here, and whether a turn stops. `None` unless it uses just what it records.
fn walk(parts: &Parts, machine: &mut Machine, way: &Scenario) -> Option<(Vec<usize>, bool)> {
    let (program, mut has_error) = (machine.program().clone(), false);
    let mut results: Vec<_> = way.actions.values().map(|results| results.iter()).collect();
    for turn in &way.turns {
        let mut decisions = turn.model.iter().flatten();
        let mut pause = machine.state().closed().is_none().then(|| machine.begin(&turn.user))?;
        loop {
            pause = match pause {
                Pause::Model(_) => machine.decide(decisions.next()?.clone()),
                Pause::Action(call) => machine.resolve(
                    results[way.actions.get_index_of(call.callee.name(&program))?].next()?.result()?.clone(),
                ),
                Pause::Done(outcome) => break has_error |= outcome == Outcome::Error,
            };
        }
        decisions.next().is_none().then_some(())?;
    }
    let mut reached: Vec<usize> =
        machine.take_trace().iter().filter_map(|step| parts.reached_by(step)).collect();
    reached.sort_unstable();
    reached.dedup();
    results.iter().all(|left| left.len() == 0).then_some((reached, has_error))
}
