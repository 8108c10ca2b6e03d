//! Keeps a failing test meaningful. Any test fails on an empty script, so for each thing that it expects, the script
//! must keep a line that could bring it about, under the conditions that it had.

use crate::cuts::parts_around;
use rustc_hash::{FxHashMap, FxHashSet};
use tableread_language::Analysis;
use tableread_language::program::{ActionId, ExitKind, Program, StatementKind, SubagentId};
use tableread_runtime::{Decision, Event, Outcome};
use tableread_syntax::{Kind, Span};
use tableread_verify::{Conversation, Scenario, Turn};

/// Something that the last turn of a scenario counts on.
#[derive(PartialEq, Eq, Hash)]
enum Need {
    /// The definition of a subagent or an action.
    Definition(String),
    /// A way into a subagent.
    Entry(String),
    /// A tool of this name, or a call of this action.
    Use(String),
    /// An action and its input.
    Input(String, String),
    /// A write to this variable.
    Write(String),
    Text(String),
    Ending(Outcome),
}

/// A line, with the lines that it stands under and their guards.
type Wording = Vec<String>;

#[derive(Default)]
pub(crate) struct Promises {
    /// For each need, the lines of which one must stay, and whether a conversation could get to them.
    lines: FxHashMap<Need, FxHashSet<(Wording, bool)>>,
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
            let lines = spans.iter().map(|&span| (wording(analysis, span), is_in(program, &reachable, span)));
            promises.lines.insert(need, lines.collect());
        }
        promises
    }

    pub fn are_kept(&self, analysis: &Analysis, scenario: &Scenario, conversation: &Conversation) -> bool {
        let (program, reachable) = (&analysis.program, self.reachable(analysis, conversation));
        needs(scenario, conversation).iter().all(|need| {
            let Some(lines) = self.lines.get(need).filter(|lines| !lines.is_empty()) else { return true };
            let line = |span| (wording(analysis, span), is_in(program, &reachable, span));
            need.spans(program).into_iter().any(|span| lines.contains(&line(span)))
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

fn needs(scenario: &Scenario, conversation: &Conversation) -> Vec<Need> {
    let (Some(plan), Some(turn)) = (scenario.turns.last(), conversation.turns.last()) else {
        return Vec::new();
    };
    let program = conversation.program();
    let followed =
        turn.requests().take_while(|(request, decision)| request.allows(program, decision)).count();
    let unfollowed = plan.model.iter().flatten().skip(followed).filter_map(|decision| match decision {
        Decision::Call { call, .. } => Some(Need::Use(call.clone())),
        Decision::Say { .. } => None,
    });
    let mut needs: Vec<_> = unfollowed.collect();
    let Some(expect) = &plan.expect else { return needs };
    let prompts = expect.prompts.iter().flatten();
    for name in expect.subagents.iter().flatten().chain(&expect.ends_in) {
        needs.push(Need::Definition(name.clone()));
        // The turn itself shows the way into those that it entered.
        needs.extend((!turn.subagents(program).contains(name)).then(|| Need::Entry(name.clone())));
    }
    let tools = prompts.clone().flat_map(|prompt| prompt.tools.iter().flatten());
    for name in expect.actions.iter().flatten().chain(&expect.uses).chain(expect.inputs.keys()).chain(tools) {
        needs.extend([Need::Definition(name.clone()), Need::Use(name.clone())]);
    }
    for (action, inputs) in &expect.inputs {
        needs.extend(inputs.keys().map(|input| Need::Input(action.clone(), input.clone())));
    }
    needs.extend(expect.variables.keys().cloned().map(Need::Write));
    let replies = expect.reply.iter().flat_map(|reply| &reply.contains);
    needs.extend(prompts.flat_map(|prompt| &prompt.contains).chain(replies).cloned().map(Need::Text));
    needs.extend(expect.outcome.map(Need::Ending));
    needs
}

impl Need {
    /// Where the script provides for it.
    fn spans(&self, program: &Program) -> Vec<Span> {
        let exits = program.subagents.iter().flat_map(|subagent| program.exits(subagent));
        match self {
            Need::Definition(name) => {
                let subagents = program.subagents.iter().map(|subagent| (&subagent.name, subagent.title));
                let actions = program.actions.iter().map(|action| (&action.name, action.name_span));
                subagents.chain(actions).filter(|(own, _)| *own == name).map(|(_, span)| span).collect()
            }
            Need::Entry(name) => exits
                .filter(|exit| exit.target.is_some_and(|target| program[target].name == *name))
                .map(|exit| exit.span)
                .collect(),
            Need::Use(name) => {
                let is_it = |action: ActionId| program[action].name == *name;
                let tools = program.tools();
                let tools = tools.filter(|tool| tool.name == *name || tool.action().is_some_and(is_it));
                let runs = program
                    .statements()
                    .filter(|line| matches!(&line.kind, StatementKind::Run(call) if is_it(call.action)));
                tools.map(|tool| tool.span).chain(runs.map(|run| run.span)).collect()
            }
            Need::Input(action, name) => {
                let actions = program.actions.iter().filter(|defined| defined.name == *action);
                let inputs = actions.flat_map(|action| action.inputs());
                inputs.filter(|input| input.name == *name).map(|input| input.name_span).collect()
            }
            Need::Write(name) => {
                let variable = program.variable(name);
                let sets = program.statements().flat_map(|statement| statement.assignments());
                let sets = sets.chain(program.tools().flat_map(|tool| tool.assignments()));
                let sets = sets.map(|set| (Some(set.variable), set.span));
                let asks = program.statements().map(|statement| (statement.asked(), statement.span));
                let writes =
                    sets.chain(asks).filter(|(written, _)| written.is_some() && *written == variable);
                writes.map(|(_, span)| span).collect()
            }
            Need::Text(text) => {
                let places = program.source.match_indices(text.as_str()).take(TEXT_PLACES);
                places.map(|(start, _)| Span::new(start, start + text.len())).collect()
            }
            Need::Ending(outcome) => {
                let is_it = |kind| {
                    matches!(
                        (kind, outcome),
                        (ExitKind::Escalation, Outcome::Escalated) | (ExitKind::End, Outcome::Ended)
                    )
                };
                exits.filter(|exit| is_it(exit.kind)).map(|exit| exit.span).collect()
            }
        }
    }
}

/// A text that the script has more often is too common for one place to matter.
const TEXT_PLACES: usize = 100;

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
