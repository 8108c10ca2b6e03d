//! Keeps a failing test meaningful. Any test fails on an empty script, so for each thing that it expects, the script
//! must keep a line that could bring it about, under the conditions that it had.

use crate::cuts::parts_around;
use crate::needs::{Need, PLACES, needs};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::LazyCell;
use tableread_language::Analysis;
use tableread_language::program::{Program, SubagentId};
use tableread_runtime::Event;
use tableread_syntax::{Kind, Span};
use tableread_verify::{Conversation, Scenario, Turn};

/// A line, with the lines that it stands under and their guards.
type Wording = Vec<String>;

/// How near a conversation comes to a line. A tool that was on offer must not end up hidden, nor the reverse.
#[derive(PartialEq, Eq, Hash)]
enum Nearness {
    Offered,
    Reachable,
    Unreachable,
}

#[derive(Default)]
pub(crate) struct Promises {
    /// For each need, the lines of which one must stay.
    lines: FxHashMap<Need, FxHashSet<(Wording, Nearness)>>,
    /// The original's ways between subagents. One that has lost a condition leads nowhere.
    exits: FxHashSet<Wording>,
}

impl Promises {
    pub fn new(analysis: &Analysis, scenario: &Scenario, conversation: &Conversation) -> Self {
        let program = &analysis.program;
        let exits = program.subagents.iter().flat_map(|subagent| program.exits(subagent));
        let exits = exits.map(|exit| wording(analysis, exit.span)).collect();
        let mut promises = Promises { exits, ..Promises::default() };
        let reachable = promises.reachable(analysis, conversation);
        let visited: Vec<_> = conversation.turns.last().into_iter().flat_map(|turn| entered(turn)).collect();
        for need in needs(scenario, conversation) {
            let mut spans = need.spans(program);
            // The lines that the failing turn came past are those that the test is about.
            if spans.iter().any(|span| is_in(program, &visited, *span)) {
                spans.retain(|span| is_in(program, &visited, *span));
            }
            let lines =
                spans.into_iter().take(PLACES).map(|span| line(analysis, conversation, &reachable, span));
            promises.lines.insert(need, lines.collect());
        }
        promises
    }

    pub fn are_kept(&self, analysis: &Analysis, scenario: &Scenario, conversation: &Conversation) -> bool {
        let reachable = LazyCell::new(|| self.reachable(analysis, conversation));
        needs(scenario, conversation).iter().all(|need| {
            let Some(lines) = self.lines.get(need).filter(|lines| !lines.is_empty()) else { return true };
            let mut spans = need.spans(&analysis.program).into_iter();
            spans.any(|span| lines.contains(&line(analysis, conversation, &reachable, span)))
        })
    }

    fn reachable(&self, analysis: &Analysis, conversation: &Conversation) -> Vec<SubagentId> {
        let program = &analysis.program;
        let mut pending: Vec<_> = conversation.turns.iter().flat_map(|turn| entered(turn)).collect();
        let mut reached = Vec::new();
        while let Some(next) = pending.pop() {
            if !reached.contains(&next) {
                reached.push(next);
                let exits = program.exits(&program[next]).into_iter();
                let intact = exits.filter(|exit| self.exits.contains(&wording(analysis, exit.span)));
                pending.extend(intact.filter_map(|exit| exit.target));
            }
        }
        reached
    }
}

fn line(
    analysis: &Analysis,
    conversation: &Conversation,
    reachable: &[SubagentId],
    span: Span,
) -> (Wording, Nearness) {
    let program = &analysis.program;
    let requests = conversation.turns.last().into_iter().flat_map(|turn| turn.requests());
    let is_offered =
        requests.flat_map(|(request, _)| request.tools(program)).any(|tool| tool.span.contains(span));
    let nearness = match is_in(program, reachable, span) {
        true if is_offered => Nearness::Offered,
        true => Nearness::Reachable,
        false => Nearness::Unreachable,
    };
    (wording(analysis, span), nearness)
}

fn wording(analysis: &Analysis, span: Span) -> Wording {
    // Prose is left out, so that it can be shortened around an expected text.
    let parts = parts_around(analysis.root(), span).filter(|part| part.kind() != Kind::Template);
    let lines = parts.flat_map(|part| {
        [part].into_iter().chain(part.lines().filter(|line| line.kind() == Kind::AvailableWhen))
    });
    lines.map(|line| analysis.program.text(line.head()).to_owned()).collect()
}

fn entered(turn: &Turn) -> impl Iterator<Item = SubagentId> {
    turn.steps.iter().filter(|step| step.event == Event::Enter).filter_map(|step| step.subagent)
}

fn is_in(program: &Program, subagents: &[SubagentId], span: Span) -> bool {
    subagents.iter().any(|&subagent| program[subagent].span.contains(span))
}
