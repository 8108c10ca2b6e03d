//! The subagents and the ways between them.
//!
//! A graph holds no spans, so an edit that leaves its shape alone needs no new layout.

use tableread_language::program::{Exit, ExitKind, Keyword, Program, SubagentId, SubagentKind};

#[derive(Debug, PartialEq)]
pub struct Graph {
    /// The subagents, by id, and then any endings.
    pub vertices: Vec<Vertex>,
    pub edges: Vec<Edge>,
    pub start: Option<usize>,
}

#[derive(Debug, PartialEq)]
pub struct Vertex {
    pub title: String,
    pub caption: String,
    pub kind: VertexKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VertexKind {
    Start,
    Subagent,
    /// A person, or the end of the session.
    Ending,
}

/// All the exits of one kind from one vertex to another.
#[derive(Debug, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub kind: ExitKind,
    /// The place of the first of them among the subagent's exits.
    pub exit: usize,
    /// When the edge can be taken. Empty if it always can.
    pub guard: String,
}

impl Graph {
    pub fn new(program: &Program) -> Self {
        let mut vertices: Vec<_> =
            (0..program.subagents.len()).map(|id| vertex(program, SubagentId(id))).collect();
        let mut endings = [None; 2];
        let mut edges: Vec<Edge> = Vec::new();
        for (from, subagent) in program.subagents.iter().enumerate() {
            let first_edge = edges.len();
            for (index, exit) in program.exits(subagent).iter().enumerate() {
                let to = exit.target.map(|target| target.0).unwrap_or_else(|| {
                    *endings[usize::from(exit.kind == ExitKind::End)].get_or_insert_with(|| {
                        let title =
                            if exit.kind == ExitKind::Escalation { "A person" } else { "End of session" };
                        vertices.push(Vertex {
                            title: title.into(),
                            caption: String::new(),
                            kind: VertexKind::Ending,
                        });
                        vertices.len() - 1
                    })
                });
                let guard = guard(program, exit);
                match edges[first_edge..].iter_mut().find(|edge| edge.to == to && edge.kind == exit.kind) {
                    None => edges.push(Edge { from, to, kind: exit.kind, exit: index, guard }),
                    Some(edge) if guard.is_empty() || edge.guard.is_empty() => edge.guard.clear(),
                    Some(edge) if edge.guard != guard => edge.guard += &format!(" or {guard}"),
                    Some(_) => {}
                }
            }
        }
        Graph { vertices, edges, start: program.start.map(|start| start.0) }
    }
}

fn vertex(program: &Program, id: SubagentId) -> Vertex {
    let subagent = &program[id];
    let role = match (subagent.kind, subagent.keyword) {
        (SubagentKind::Classifier, _) => "Classifier",
        (_, Keyword::StartAgent) => "Start agent",
        (_, Keyword::Orchestrator) => "Orchestrator",
        (_, Keyword::Trigger) => "Trigger",
        (_, Keyword::Generator) => "Generator",
        (_, Keyword::Router) => "Router",
        (_, Keyword::Echo) => "Echo",
        (SubagentKind::Logic, _) => "Executor",
        _ if subagent.ports.owner.is_some() => "Inline subagent",
        (SubagentKind::Connected, _) => "Connected agent",
        (SubagentKind::Custom, _) => "Custom subagent",
        (SubagentKind::Workflow, _) => "Workflow",
        (SubagentKind::Reasoning, _) => "Subagent",
    };
    let caption = match subagent.actions.len() {
        0 => role.to_owned(),
        1 => format!("{role} · 1 action"),
        count => format!("{role} · {count} actions"),
    };
    let kind = if program.start == Some(id) { VertexKind::Start } else { VertexKind::Subagent };
    Vertex { title: subagent.label().into_owned(), caption, kind }
}

/// The tool's guard and the branch's test, without the namespaces that make them long.
fn guard(program: &Program, exit: &Exit) -> String {
    let test = exit
        .branch
        .map(|branch| branch.condition.as_ref().map_or("otherwise", |test| program.text(test.span)));
    let parts: Vec<_> = exit
        .guard
        .map(|guard| program.text(guard.span))
        .into_iter()
        .chain(test)
        .filter(|test| *test != "True")
        .collect();
    parts.join(", ").replace("@variables.", "").replace("@outputs.", "")
}
