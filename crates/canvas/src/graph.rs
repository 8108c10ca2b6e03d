//! The subagents and the ways between them.
//!
//! A graph holds no spans, so an edit that leaves its shape alone needs no new layout.

use tableread_ide::Resource;
use tableread_language::program::{
    Exit, ExitKind, Keyword, Program, StatementKind, Subagent, SubagentId, SubagentKind,
};

#[derive(Debug, PartialEq)]
pub struct Graph {
    /// The subagents, by id, and then any endings.
    pub vertices: Vec<Vertex>,
    pub edges: Vec<Edge>,
    pub start: Option<usize>,
    pub is_flow: bool,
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

/// All the exits of one kind from one vertex to another. In a flow, each exit has its own.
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
                match edges[first_edge..]
                    .iter_mut()
                    .find(|edge| edge.to == to && edge.kind == exit.kind && !program.is_flow())
                {
                    None => edges.push(Edge { from, to, kind: exit.kind, exit: index, guard }),
                    Some(edge) if guard.is_empty() || edge.guard.is_empty() => edge.guard.clear(),
                    Some(edge) if edge.guard != guard => edge.guard += &format!(" or {guard}"),
                    Some(_) => {}
                }
            }
        }
        Graph { vertices, edges, start: program.start.map(|start| start.0), is_flow: program.is_flow() }
    }
}

fn vertex(program: &Program, id: SubagentId) -> Vertex {
    let subagent = &program[id];
    let role = match (subagent.kind, subagent.keyword) {
        (SubagentKind::Classifier, _) => "Classifier",
        (_, Keyword::StartAgent) => "Start agent",
        (_, Keyword::Orchestrator) => "Orchestrator",
        (_, Keyword::Trigger) => "A message arrives",
        (_, Keyword::Generator) => "Generator",
        (_, Keyword::Router) => "Router",
        (_, Keyword::Echo) if program[subagent.after].is_empty() => "The flow ends",
        (_, Keyword::Echo) => "Message",
        (SubagentKind::Logic, _) => work(program, subagent),
        _ if subagent.ports.owner.is_some() => "Inline subagent",
        _ if program.is_flow() => "Agent",
        (SubagentKind::Connected, _) => "Connected agent",
        (SubagentKind::Custom, _) => "Custom subagent",
        (SubagentKind::Workflow, _) => "Workflow",
        (SubagentKind::Reasoning, _) => "Subagent",
    };
    let tools = subagent.tools.iter().filter(|tool| tool.action().is_some());
    let caption =
        match if program.is_flow() { (tools.count(), "tool") } else { (subagent.actions.len(), "action") } {
            (0, _) => role.to_owned(),
            (1, noun) => format!("{role} · 1 {noun}"),
            (count, noun) => format!("{role} · {count} {noun}s"),
        };
    let kind = if program.start == Some(id) { VertexKind::Start } else { VertexKind::Subagent };
    Vertex { title: subagent.label().into_owned(), caption, kind }
}

/// What an executor does.
fn work(program: &Program, executor: &Subagent) -> &'static str {
    let runs = program[executor.before]
        .iter()
        .filter_map(|step| if let StatementKind::Run(call) = &step.kind { Some(call) } else { None });
    match runs.map(|call| program[call.action].code().is_some()).max() {
        Some(true) => "Python",
        Some(false) => "Tool",
        None => "Sets variables",
    }
}

/// The tool's guard and the branch's test, without the namespaces that make them long.
fn guard(program: &Program, exit: &Exit) -> String {
    let test = exit.branch.map(|branch| {
        branch
            .label
            .as_deref()
            .or(branch.condition.as_ref().map(|test| program.text(test.span)))
            .unwrap_or("otherwise")
    });
    let parts: Vec<_> = exit
        .guard
        .map(|guard| program.text(guard.span))
        .into_iter()
        .chain(test)
        .filter(|test| *test != "True")
        .collect();
    let short = |word: &str| match word.split_once(".output.") {
        Some((node, field)) if node.starts_with('@') => field.to_owned(),
        _ => word
            .replace("@variables.", "")
            .replace("@outputs.", "")
            .replace(&format!("@request.{}", Resource::MESSAGE), "message"),
    };
    parts.join(", ").split(' ').map(short).collect::<Vec<_>>().join(" ")
}
