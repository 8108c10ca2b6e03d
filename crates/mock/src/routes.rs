//! Chooses among the tools that lead to another subagent.

use crate::Choice;
use crate::cues::Cue;
use crate::decide::Situation;
use crate::lexicon::{ideas, idle_ideas};
use crate::ranking::mentions;
use crate::roles::Role;
use crate::words::terms;
use tableread_language::program::{ExitKind, SubagentId, Tool, ToolKind};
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

    fn with_role(&self, role: Role) -> Option<&'a Tool> {
        self.routes().find(|(index, _)| self.index.role(*index) == Some(role)).map(|(_, tool)| tool)
    }

    /// A route to a subagent that can hand over, whatever it is called.
    fn towards_a_person(&self) -> Option<&'a Tool> {
        let escalates = |id: SubagentId| {
            self.program.exits(&self.program[id]).iter().any(|exit| exit.kind == ExitKind::Escalation)
        };
        let able = self.routes().filter(|(_, tool)| tool.destination().is_some_and(escalates));
        self.best(able).map(|(_, tool)| tool).filter(|_| self.cue == Some(Cue::Human))
    }

    pub fn route(&self) -> Option<Choice> {
        let go = |tool: &Tool, reason: String| Some(self.call(tool, Object::new(), reason));
        let is_router =
            Some(self.request.subagent) == self.program.start || !self.request.can_reply(self.program);
        if let Some(cue) = self.cue.filter(|&cue| is_router || matches!(cue, Cue::Human | Cue::Goodbye))
            && let Some(tool) =
                cue.roles().iter().find_map(|&role| self.with_role(role)).or_else(|| self.towards_a_person())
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
        let own = self.scores[self.subagent.tools.len()];
        let threshold = match best.and_then(|(_, tool)| tool.destination()) {
            _ if is_router => 0.0,
            Some(target) if self.is_hub_for(target) => own / 2.0,
            _ => own,
        };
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

    /// Whether this subagent only passes messages on, to one that the start agent cannot reach itself.
    fn is_hub_for(&self, target: SubagentId) -> bool {
        let mut first_choices = self.program.start.iter().flat_map(|&start| &self.program[start].tools);
        self.subagent.tools.iter().all(|tool| tool.destination().is_some())
            && first_choices.all(|tool| tool.destination() != Some(target))
    }

    /// A router's choice when no route matches.
    fn fall_back(&self) -> Option<Choice> {
        let go = |tool: &Tool, reason: &str| Some(self.call(tool, Object::new(), reason.to_owned()));
        let latest = self.dialogue.latest();
        let is_stock = |tool: &Tool| Role::is_stock(Role::of_tool(self.program, tool));
        let mut particular = self.routes().filter(|(index, _)| !Role::is_stock(self.index.role(*index)));
        let only = particular.next().filter(|_| particular.next().is_none()).map(|(_, tool)| tool);
        let only = only.or_else(|| self.with_role(Role::Greeting).filter(|_| self.routes().count() == 1));
        let is_brief = terms(latest.message).len() <= 1 || self.cue.is_some();
        if let Some(tool) = latest
            .speaker
            .filter(|_| is_brief)
            .and_then(|speaker| self.towards(speaker))
            .filter(|tool| !is_stock(tool))
        {
            return go(
                tool,
                "The message is a brief follow-up, so it stays with the subagent that spoke last.",
            );
        }
        // A gate hides the route that matches, and leaves the one that opens it.
        let is_gated = self.request.hidden.iter().any(|&index| self.scores[index] > 0.0);
        let ideas = ideas(latest.message);
        let is_idle = ideas.iter().any(|idea| idle_ideas().contains(idea));
        let roles: &[Role] = match () {
            _ if is_idle => &[Role::OffTopic, Role::Guardrail],
            _ if self.cue.is_some() || terms(latest.message).is_empty() => &[Role::Ambiguous, Role::General],
            _ => &[Role::General, Role::OffTopic, Role::Guardrail, Role::Ambiguous],
        };
        let general = roles.iter().find_map(|&role| self.with_role(role));
        // A message about some business is more likely for the agent's only subject than for none.
        let is_business = !is_idle && !ideas.is_empty();
        match (only, general) {
            (Some(only), _)
                if is_gated || is_business || general.is_none() || self.cue == Some(Cue::Greeting) =>
            {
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
