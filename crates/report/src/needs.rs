//! What a test counts on the script to have, and where the script has it.

use tableread_language::program::{ActionId, ExitKind, Program, StatementKind};
use tableread_runtime::{Decision, Outcome};
use tableread_syntax::Span;
use tableread_verify::{Conversation, Scenario};

/// How many of the lines that provide for one need are looked at.
pub(crate) const PLACES: usize = 100;

/// Something that the last turn of a scenario counts on.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Need {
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

pub(crate) fn needs(scenario: &Scenario, conversation: &Conversation) -> Vec<Need> {
    let (Some(plan), Some(turn)) = (scenario.turns.last(), conversation.turns.last()) else {
        return Vec::new();
    };
    let program = conversation.program();
    let followed =
        turn.requests().take_while(|(request, decision)| request.allows(program, decision)).count();
    let unfollowed = plan.model.iter().flatten().skip(followed).filter_map(|decision| match decision {
        Decision::Call { call, .. } => Some(Need::Use(call.clone())),
        _ => None,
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
    pub fn spans(&self, program: &Program) -> Vec<Span> {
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
                let places = program.source.match_indices(text.as_str()).take(PLACES);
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
