//! The blocks of a flow, and the links between them. Every change is a list of the usual operations.

mod links;
mod menus;
mod templates;

pub use links::Link;
pub(crate) use menus::{is_block, options};
pub use templates::Activity;
pub(crate) use templates::{entry_lines, required_line};

use crate::{Path, Step};
use tableread_language::Analysis;
use tableread_language::program::{Program, StatementKind, SubagentId, SubagentKind};

impl Path {
    /// That of a subagent, or of a node. An inline subagent's is below its owner's.
    pub fn of_subagent(program: &Program, id: SubagentId) -> Path {
        let subagent = &program[id];
        let outer = subagent.ports.owner.map(|owner| Path::of_subagent(program, owner));
        outer.unwrap_or_default().then(Step::named(subagent.keyword.name(), &subagent.name))
    }
}

fn node_at(program: &Program, path: &Path) -> Option<SubagentId> {
    let is_it =
        |id: &SubagentId| program[*id].name == path.name() && Path::of_subagent(program, *id) == *path;
    (0..program.subagents.len()).map(SubagentId).find(is_it).filter(|_| program.is_flow())
}

/// What a block's page shows of other parts of the script: an agent's model, or the actions that an executor runs.
pub fn attachments(analysis: &Analysis, page: &Path) -> Vec<Path> {
    let program = &analysis.program;
    let Some(id) = node_at(program, page) else { return Vec::new() };
    if program[id].kind == SubagentKind::Reasoning {
        return Vec::from_iter(program.connection(id).map(|model| Path::of(&["llm", model])));
    }
    let mut paths = Vec::new();
    for statement in &program[program[id].before] {
        let StatementKind::Run(call) = &statement.kind else { continue };
        let path = Path::of(&["actions", &program[call.action].name]);
        paths.extend((!paths.contains(&path)).then_some(path));
    }
    paths
}
