//! The ways out of a subagent.

use super::{BlockId, Branch, Expr, Program, StatementKind, Subagent, SubagentId, ToolKind};
use tableread_syntax::Span;

#[derive(Clone, Debug)]
pub struct Exit<'a> {
    pub span: Span,
    pub kind: ExitKind,
    /// `None` when the conversation leaves the agent.
    pub target: Option<SubagentId>,
    /// The tool's guard, if the exit is a tool or follows one.
    pub guard: Option<&'a Expr>,
    /// The innermost branch around the exit.
    pub branch: Option<&'a Branch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitKind {
    /// A transition that the model may pick.
    Chosen,
    /// A transition that logic makes.
    Logic,
    Delegation,
    Escalation,
    End,
}

impl Program {
    pub fn exits<'a>(&'a self, subagent: &'a Subagent) -> Vec<Exit<'a>> {
        let mut exits = Vec::new();
        for block in [subagent.before, subagent.instructions] {
            self.exits_in(block, None, None, &mut exits);
        }
        for tool in &subagent.tools {
            let kind = match tool.kind {
                ToolKind::Transition(_) => Some(ExitKind::Chosen),
                ToolKind::Delegate(..) => Some(ExitKind::Delegation),
                ToolKind::Escalate => Some(ExitKind::Escalation),
                ToolKind::EndSession => Some(ExitKind::End),
                _ => None,
            };
            let guard = tool.guard.as_ref();
            exits.extend(kind.map(|kind| Exit {
                span: tool.span,
                kind,
                target: tool.destination(),
                guard,
                branch: None,
            }));
            self.exits_in(tool.follow_ups, guard, None, &mut exits);
        }
        self.exits_in(subagent.after, None, None, &mut exits);
        exits
    }

    fn exits_in<'a>(
        &'a self,
        block: BlockId,
        guard: Option<&'a Expr>,
        branch: Option<&'a Branch>,
        exits: &mut Vec<Exit<'a>>,
    ) {
        for statement in &self[block] {
            let (kind, target) = match &statement.kind {
                StatementKind::Transition(target) => (ExitKind::Logic, Some(*target)),
                StatementKind::Escalate => (ExitKind::Escalation, None),
                StatementKind::EndSession => (ExitKind::End, None),
                StatementKind::If(branches) => {
                    branches.iter().for_each(|inner| self.exits_in(inner.body, guard, Some(inner), exits));
                    continue;
                }
                _ => continue,
            };
            exits.push(Exit { span: statement.span, kind, target, guard, branch });
        }
    }
}
