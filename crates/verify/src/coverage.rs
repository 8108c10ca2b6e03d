//! The subagents, tools and branches of a script, and which of them a step reaches.

use crate::Conversation;
use rustc_hash::FxHashMap;
use tableread_language::program::{BlockId, Program, StatementKind};
use tableread_runtime::{Decision, Event, Step};
use tableread_syntax::{Span, shortened};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PartKind {
    Subagent,
    Tool,
    Branch,
}

impl PartKind {
    pub const ALL: [PartKind; 3] = [PartKind::Subagent, PartKind::Tool, PartKind::Branch];

    pub fn name(self) -> &'static str {
        ["subagent", "tool", "branch"][self as usize]
    }
}

#[derive(Debug)]
pub struct Part {
    pub kind: PartKind,
    /// The line that opens it.
    pub span: Span,
    pub name: String,
    /// The part that must be reached first, which always stands earlier in the list.
    pub parent: Option<usize>,
}

#[derive(Default)]
pub struct Parts {
    pub list: Vec<Part>,
    /// By subagent, its own place in the list.
    pub subagents: Vec<usize>,
    /// By the start of a step's span, and for a condition whether it held.
    by_step: FxHashMap<(PartKind, u32, bool), usize>,
}

impl Parts {
    pub fn new(program: &Program) -> Parts {
        let mut parts = Parts::default();
        parts.branches(program, program.settings.block("system").logic("instructions"), None);
        for subagent in &program.subagents {
            let own =
                parts.add(PartKind::Subagent, subagent.title, &subagent.name, None, (subagent.title, true));
            parts.subagents.extend(own);
            let system = subagent.settings.block("system").logic("instructions");
            for block in [system, subagent.before, subagent.instructions] {
                parts.branches(program, block, own);
            }
            for tool in subagent.tools.iter().filter(|tool| !tool.is_generated) {
                let called = parts.add(PartKind::Tool, tool.name_span, &tool.name, own, (tool.span, true));
                // Another tool for the same action runs these follow-ups too (R11).
                let wrappers = subagent.tools.iter().filter(|other| other.action() == tool.action());
                let is_alone = program[tool.follow_ups].is_empty() || wrappers.count() == 1;
                parts.branches(program, tool.follow_ups, if is_alone { called } else { own });
            }
            parts.branches(program, subagent.after, own);
        }
        parts
    }

    fn branches(&mut self, program: &Program, block: BlockId, parent: Option<usize>) {
        for statement in &program[block] {
            let StatementKind::If(branches) = &statement.kind else { continue };
            let mut last_test = Span::default();
            for branch in branches {
                last_test = branch.condition.as_ref().map_or(last_test, |condition| condition.span);
                let name = shortened(program.text(branch.span).trim_end_matches(':'), 80);
                let own = self.add(
                    PartKind::Branch,
                    branch.span,
                    &name,
                    parent,
                    (last_test, branch.condition.is_some()),
                );
                self.branches(program, branch.body, own);
            }
        }
    }

    fn add(
        &mut self,
        kind: PartKind,
        span: Span,
        name: &str,
        parent: Option<usize>,
        (step, holds): (Span, bool),
    ) -> Option<usize> {
        self.by_step.insert((kind, step.start, holds), self.list.len());
        self.list.push(Part { kind, span, name: name.to_owned(), parent });
        Some(self.list.len() - 1)
    }

    pub fn reached_by(&self, step: &Step) -> Option<usize> {
        let (kind, holds) = match &step.event {
            Event::Enter => (PartKind::Subagent, true),
            Event::Model(_, Decision::Call { .. }) => (PartKind::Tool, true),
            Event::Condition { holds, .. } => (PartKind::Branch, *holds),
            _ => return None,
        };
        self.by_step.get(&(kind, step.span.start, holds)).copied()
    }

    /// Some may come more than once.
    pub fn reached_in<'a>(&'a self, conversation: &'a Conversation) -> impl Iterator<Item = usize> + 'a {
        conversation.turns.iter().flat_map(|turn| &turn.steps).filter_map(|step| self.reached_by(step))
    }

    /// By part, whether any of the conversations reaches it.
    pub fn covered_by<'a>(&self, conversations: impl IntoIterator<Item = &'a Conversation>) -> Vec<bool> {
        let mut covered = vec![false; self.list.len()];
        for conversation in conversations {
            self.reached_in(conversation).for_each(|part| covered[part] = true);
        }
        covered
    }

    /// Such as "3 of 4 subagents, 5 of 7 tools, 1 of 2 branches".
    pub fn summary(&self, covered: &[bool]) -> String {
        let count = |(kind, plural): (PartKind, &str)| {
            let all = self.list.iter().zip(covered).filter(|(part, _)| part.kind == kind);
            let (reached, count) = (all.clone().filter(|(_, is_covered)| **is_covered).count(), all.count());
            (count > 0)
                .then(|| format!("{reached} of {count} {}", if count == 1 { kind.name() } else { plural }))
        };
        PartKind::ALL
            .into_iter()
            .zip(["subagents", "tools", "branches"])
            .filter_map(count)
            .collect::<Vec<_>>()
            .join(", ")
    }
}
