//! The ways through a flow.

use crate::Code;
use crate::program::{Keyword, Program, Subagent};
use crate::report::Report;
use crate::schema::TASK_STATES;
use rustc_hash::FxHashSet;

pub(super) fn check(program: &Program, report: &mut Report) {
    let is_placed = |id: &usize| program.subagents[*id].ports.owner.is_none();
    let targets =
        |node| program.exits(node).iter().filter_map(|exit| Some(exit.target?.0)).filter(is_placed).collect();
    let next: Vec<Vec<usize>> = program.subagents.iter().map(targets).collect();
    for (node, _) in program.subagents.iter().zip(on_cycles(&next)).filter(|(_, is_on_cycle)| *is_on_cycle) {
        let message = format!("The flow can come back to `{}`, and may go round without end.", node.name);
        report.add(Code::CycleDetected, node.title, message);
    }
    // A way may hide in a line with an error.
    if !report.has_errors() {
        check_endings(program, &next, report);
        check_unused(program, report);
    }
}

fn check_endings(program: &Program, next: &[Vec<usize>], report: &mut Report) {
    let ends_task =
        |node: &Subagent| node.settings.text("state").is_some_and(|state| TASK_STATES[..4].contains(&state));
    let mut is_after_end = vec![false; next.len()];
    for (index, _) in program.subagents.iter().enumerate().filter(|(_, node)| ends_task(node)) {
        search(next, index, &mut is_after_end);
    }
    for (index, node) in program.subagents.iter().enumerate() {
        if next[index].is_empty()
            && !is_after_end[index]
            && node.ports.owner.is_none()
            && node.keyword != Keyword::Trigger
        {
            let message = format!(
                "The flow stops at `{}` with its task still open. Lead on to an `echo` whose state is `\"{}\"`.",
                node.name, TASK_STATES[0]
            );
            report.add(Code::TerminalRequiresStatusUpdate, node.title, message);
        }
    }
}

fn check_unused(program: &Program, report: &mut Report) {
    let used: FxHashSet<u32> = program.uses.iter().map(|used| used.declaration.end).collect();
    let nodes = program
        .subagents
        .iter()
        .filter(|node| node.keyword != Keyword::Trigger && node.ports.owner.is_none());
    let declared = (nodes.map(|node| (&node.name, node.title)))
        .chain(program.actions.iter().map(|action| (&action.name, action.name_span)))
        .chain(program.settings.block("llm").0.iter().map(|model| (&model.key, model.title)));
    for (name, span) in declared.filter(|(_, span)| !used.contains(&span.end)) {
        report.add(Code::UnusedNode, span, format!("Nothing refers to `{name}`."));
    }
}

/// The vertices that `start` reaches and that were not seen before, each after all that it leads to.
fn search(next: &[Vec<usize>], start: usize, is_seen: &mut [bool]) -> Vec<usize> {
    let (mut found, mut path) = (Vec::new(), Vec::new());
    let mut visit = |vertex: usize| {
        (!std::mem::replace(&mut is_seen[vertex], true)).then(|| (vertex, next[vertex].iter()))
    };
    path.extend(visit(start));
    while let Some((vertex, onward)) = path.last_mut() {
        match onward.next() {
            Some(&target) => path.extend(visit(target)),
            None => {
                found.push(*vertex);
                path.pop();
            }
        }
    }
    found
}

/// By vertex, whether it can reach itself. This is Kosaraju's algorithm.
fn on_cycles(next: &[Vec<usize>]) -> Vec<bool> {
    let mut previous = vec![Vec::new(); next.len()];
    next.iter()
        .enumerate()
        .for_each(|(from, targets)| targets.iter().for_each(|&to| previous[to].push(from)));
    let [mut is_ordered, mut is_grouped, mut is_on_cycle] = [(); 3].map(|()| vec![false; next.len()]);
    let order: Vec<_> = (0..next.len()).flat_map(|start| search(next, start, &mut is_ordered)).collect();
    for start in order.into_iter().rev() {
        let group = search(&previous, start, &mut is_grouped);
        group
            .iter()
            .for_each(|&vertex| is_on_cycle[vertex] = group.len() > 1 || next[vertex].contains(&vertex));
    }
    is_on_cycle
}
