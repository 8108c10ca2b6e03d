//! Chooses among the tools that lead to another subagent.

use crate::Choice;
use crate::cues::{Cue, OFF_TOPIC};
use crate::decide::Situation;
use crate::ranking::mentions;
use crate::words::{has_any, plain, spoken, terms};
use tableread_language::program::{SubagentId, Tool, ToolKind};
use tableread_runtime::value::Object;

impl<'a> Situation<'a> {
    /// The routes that lead somewhere new in this turn. A gate may send the turn back to the start once.
    fn routes(&self) -> impl Iterator<Item = (usize, &'a Tool)> + Clone {
        let is_new = |target: SubagentId| !self.state.entries().contains(&target);
        self.fresh_tools().filter(move |(_, tool)| {
            tool.destination().is_some_and(|target| is_new(target) || self.has_changed_state())
        })
    }

    /// Whether this subagent has just done something that may open another route.
    fn has_changed_state(&self) -> bool {
        let last = self.dialogue.calls().next_back().filter(|call| call.subagent == self.request.subagent);
        last.and_then(|call| self.tool_named(call.name)).is_some_and(|tool| !tool.assignments().is_empty())
    }

    /// Every turn restarts at the router, so an answer must be led back to whoever asked.
    pub fn return_to_question(&self) -> Option<Choice> {
        let latest = self.dialogue.latest();
        let asker = latest.question.filter(|_| latest.is_answer())?.subagent;
        let tool = self.towards(asker).filter(|_| !self.state.entries().contains(&asker))?;
        Some(self.call(
            tool,
            Object::new(),
            format!("The user is answering a question from `{}`.", self.program[asker].name),
        ))
    }

    /// The offered route that reaches `goal` in the fewest steps.
    fn towards(&self, goal: SubagentId) -> Option<&'a Tool> {
        let mut frontier: Vec<_> =
            self.routes().filter_map(|(_, tool)| Some((tool.destination()?, tool))).collect();
        let mut is_seen = vec![false; self.program.subagents.len()];
        is_seen[self.request.subagent.0] = true;
        let mut next = 0;
        while let Some(&(subagent, first)) = frontier.get(next) {
            next += 1;
            if subagent == goal {
                return Some(first);
            }
            if !std::mem::replace(&mut is_seen[subagent.0], true) {
                frontier.extend(
                    self.program
                        .exits(&self.program[subagent])
                        .iter()
                        .filter_map(|exit| Some((exit.target?, first))),
                );
            }
        }
        None
    }

    /// The route whose name, or else whose description, has one of `words`.
    fn named(&self, words: &str) -> Option<&'a Tool> {
        let name = |tool: &Tool| {
            format!(
                "{} {}",
                spoken(&tool.name),
                tool.destination().map(|id| spoken(&self.program[id].name)).unwrap_or_default()
            )
        };
        let by_name = self.routes().find(|(_, tool)| has_any(&name(tool), words));
        let by_description =
            || self.routes().find(|(_, tool)| has_any(&plain(&self.program.tool_description(tool)), words));
        by_name.or_else(by_description).filter(|_| !words.is_empty()).map(|(_, tool)| tool)
    }

    pub fn route(&self) -> Option<Choice> {
        let go = |tool: &Tool, reason: String| Some(self.call(tool, Object::new(), reason));
        let is_router =
            Some(self.request.subagent) == self.program.start || !self.request.can_reply(self.program);
        if let Some(cue) = self.cue.filter(|&cue| is_router || matches!(cue, Cue::Human | Cue::Goodbye))
            && let Some(tool) = self.named(cue.destinations())
        {
            return go(tool, format!("The message {}.", cue.describe()));
        }
        let has_answer = self.dialogue.calls().any(|call| {
            self.tool_named(call.name).is_some_and(|tool| matches!(tool.kind, ToolKind::Delegate(..)))
        });
        let best =
            self.best(self.routes().filter(|(_, tool)| {
                !has_answer || matches!(tool.kind, ToolKind::Transition(_)) && !is_router
            }));
        let threshold = if is_router { 0.0 } else { self.scores[self.subagent.tools.len()] };
        if let Some((index, tool)) = best.filter(|(index, _)| self.scores[*index] > threshold) {
            return go(tool, self.match_reason(index));
        }
        if !is_router || has_answer {
            // A guarded route that the instructions now name is the next step of a procedure.
            let is_next = |tool: &Tool| {
                self.has_changed_state()
                    && tool.guard.is_some()
                    && mentions(&self.request.reasoning, &tool.name)
            };
            let (_, tool) = self.routes().find(|(_, tool)| is_next(tool))?;
            return go(tool, "It has just become available, and the instructions name it.".into());
        }
        self.fall_back()
    }

    /// A router's choice when no route matches.
    fn fall_back(&self) -> Option<Choice> {
        let go = |tool: &Tool, reason: &str| Some(self.call(tool, Object::new(), reason.to_owned()));
        let latest = self.dialogue.latest();
        let is_general = |tool: &Tool| {
            [OFF_TOPIC, Cue::Vague.destinations(), Cue::Human.destinations()]
                .iter()
                .any(|words| has_any(&spoken(&tool.name), words))
        };
        let mut particular = self.routes().filter(|(_, tool)| !is_general(tool));
        let only = particular.next().filter(|_| particular.next().is_none()).map(|(_, tool)| tool);
        let is_brief = terms(latest.message).len() <= 1 || self.cue.is_some();
        if let Some(tool) = latest
            .speaker
            .filter(|_| is_brief)
            .and_then(|speaker| self.towards(speaker))
            .filter(|tool| !is_general(tool))
        {
            return go(
                tool,
                "The message is a brief follow-up, so it stays with the subagent that spoke last.",
            );
        }
        // A gate hides the route that matches, and leaves the one that opens it.
        let is_gated = self.request.hidden.iter().any(|&index| self.scores[index] > 0.0);
        let general = self.named(if is_brief { Cue::Vague.destinations() } else { OFF_TOPIC });
        match (only, general) {
            (Some(only), _) if is_gated || general.is_none() || self.cue == Some(Cue::Greeting) => {
                go(only, "It is the only route on offer.")
            }
            (_, Some(general))
                if self.cue != Some(Cue::Greeting) || !self.request.can_reply(self.program) =>
            {
                go(general, "No other route matches the message.")
            }
            _ if self.request.can_reply(self.program) => None,
            _ => go(
                self.request.tools(self.program).next()?,
                "No route matches, but a classifier must pick one.",
            ),
        }
    }
}
