//! Builds each request to the model, and acts on its decision.

use super::state::{Awaiting, Place, Task};
use super::{Machine, Progress};
use crate::evaluate::{Failure, Fallible, within_limit};
use crate::value::is_truthy;
use crate::{Decision, Event, Message, Outcome, Pause, Phase, Request, turn_limit};
use std::ops::Range;
use std::rc::Rc;
use tableread_language::program::{
    BlockId, Duty, Expr, StatementKind, Subagent, SubagentKind, Tool, ToolKind, VariableId,
};
use tableread_syntax::Span;

impl Machine {
    pub(super) fn call_model(&mut self) -> Progress {
        let program = self.program.clone();
        let subagent = self.subagent(&program);
        if let Some(cancel) = subagent.tools.iter().find(|tool| matches!(tool.kind, ToolKind::Cancel))
            && self.open_question(subagent).is_some()
            && !self.frame().stopped_asking
        {
            self.instruct(&format!("If the user no longer wants this, call {}.", cancel.name), cancel.span)?;
        }
        self.request(0..subagent.tools.len(), None)
    }

    /// Has the model work on a workflow's directive. A variable that has a value is not asked for.
    pub(super) fn direct(&mut self, place: Place) -> Progress {
        let program = self.program.clone();
        let statement = &program[place.block][place.index];
        let StatementKind::Directive(directive) = &statement.kind else { return Ok(None) };
        if matches!(directive.duty, Duty::Ask(variable) if !self.state.variable(variable).is_null()) {
            return Ok(None);
        }
        self.frame().clear_reasoning();
        self.instruct(&self.prose(&directive.text)?, statement.span)?;
        self.request(directive.tools.clone(), Some((directive.duty, place)))
    }

    pub(super) fn acknowledge(&mut self) -> Progress {
        self.frame().clear_reasoning();
        self.frame().reasoning += "\nThe user has called this off. Acknowledge that briefly.";
        self.request(0..0, None)
    }

    fn request(&mut self, candidates: Range<usize>, directive: Option<(Duty, Place)>) -> Progress {
        let program = self.program.clone();
        let subagent = self.subagent(&program);
        self.count_model_call(subagent.title)?;
        let (mut offered, mut hidden) = (Vec::new(), Vec::new());
        for index in candidates {
            let guard =
                subagent.tools[index].guard.as_ref().map(|guard| self.scope().evaluate(guard)).transpose()?;
            if guard.as_ref().is_none_or(is_truthy) { &mut offered } else { &mut hidden }.push(index);
        }
        let guards = hidden.iter().filter_map(|&index| subagent.tools[index].guard.as_ref());
        let hidden_by = guards.flat_map(|guard| self.reads(guard)).collect();
        let request = Rc::new(Request {
            subagent: self.frame().subagent,
            system: self.frame().system.clone().map_or_else(|| self.system_text(), Ok)?,
            history: self.state.history.len(),
            reasoning: self.frame().reasoning.clone(),
            fragments: self.frame().fragments.clone(),
            offered,
            hidden,
            hidden_by,
            duty: directive.map(|(duty, _)| duty),
        });
        self.state.awaiting = Some(Awaiting::Model(request.clone(), directive.map(|(_, place)| place)));
        Ok(Some(Pause::Model(request)))
    }

    fn count_model_call(&mut self, span: Span) -> Fallible<()> {
        let limit = turn_limit(&self.program);
        if self.state.model_calls == limit {
            let message = format!(
                "The turn has called the model {limit} times, which is the limit. This looks like a loop."
            );
            return Err(Failure::new(span, message));
        }
        self.state.model_calls += 1;
        Ok(())
    }

    pub(super) fn system_text(&mut self) -> Fallible<String> {
        let program = self.program.clone();
        let subagent = self.subagent(&program);
        let mut fragments = Vec::new();
        self.gather(program.system_instructions(subagent), subagent.kind, &mut fragments)?;
        Ok(fragments.join("\n"))
    }

    /// A classifier's system text keeps its holes as they are written (R21).
    fn gather(&mut self, block: BlockId, kind: SubagentKind, fragments: &mut Vec<String>) -> Fallible<()> {
        let program = self.program.clone();
        for statement in &program[block] {
            match &statement.kind {
                StatementKind::Prompt(text) if kind == SubagentKind::Classifier => {
                    fragments.push(program.unfilled(text))
                }
                StatementKind::Prompt(text) => fragments.push(self.prose(text)?),
                StatementKind::If(branches) => {
                    if let Some(branch) = self.choose(branches)? {
                        self.gather(branch.body, kind, fragments)?;
                    }
                }
                _ => return Err(Failure::broken(statement.span)),
            }
            within_limit(fragments.iter().map(String::len).sum(), statement.span)?;
        }
        Ok(())
    }

    /// The variables of the first question that none of them has answered (R22).
    pub(super) fn open_question<'a>(&self, subagent: &'a Subagent) -> Option<&'a Vec<VariableId>> {
        subagent
            .questions
            .iter()
            .find(|answers| answers.iter().all(|&answer| self.state.variable(answer).is_null()))
    }

    pub(super) fn ask(&mut self, variable: VariableId, text: &Expr, span: Span) -> Fallible<()> {
        let program = self.program.clone();
        let subagent = self.subagent(&program);
        if self.frame().stopped_asking
            || !self.open_question(subagent).is_some_and(|open| open.contains(&variable))
        {
            return Ok(());
        }
        let (name, guidance) = (&program[variable].name, self.prose(text)?);
        let capture = subagent
            .tools
            .iter()
            .find(|tool| tool.is_generated && matches!(tool.kind, ToolKind::SetVariables(_)));
        let tool = capture.map_or("", |tool| &tool.name);
        self.instruct(&format!("Ask the user for {name}: {guidance}\nStore the answer with {tool}."), span)
    }

    pub(super) fn follow(
        &mut self,
        request: Rc<Request>,
        directive: Option<Place>,
        decision: Decision,
    ) -> Progress {
        let program = self.program.clone();
        let subagent = self.subagent(&program);
        let chosen = match &decision {
            Decision::Call { call, .. } => {
                request.offered.iter().copied().find(|&index| subagent.tools[index].name == *call)
            }
            _ => None,
        };
        let own_span = directive.map_or(subagent.title, |place| program[place.block][place.index].span);
        let span = chosen.map_or(own_span, |index| subagent.tools[index].span);
        self.record(span, Event::Model(request.clone(), decision.clone()));
        let again = directive.map_or(Task::Phase(Phase::Instructions), Task::Direct);
        if let Some(fault) = self.fault(&request, &decision, chosen.map(|index| &subagent.tools[index])) {
            return self.retry(request, directive, Failure::new(span, fault));
        }
        self.state.failures = 0;
        match (decision, chosen) {
            (Decision::Call { args, .. }, Some(tool)) => return self.call_tool(tool, args, again),
            (Decision::Say { say }, _) if program.is_flow() => self.put_out(say),
            (Decision::Say { say }, _) => self.reply(say, span),
            _ => {}
        }
        // A workflow waits here for the user's answer, unless it is working for another subagent.
        if matches!(request.duty, Some(Duty::Ask(_) | Duty::Do)) {
            if self.state.frames.len() == 1 {
                self.frame().tasks.push(again);
                return Ok(Some(Pause::Done(Outcome::Replied)));
            }
            self.frame().tasks.clear();
        }
        Ok(None)
    }

    /// Why a decision cannot be followed.
    fn fault(&self, request: &Request, decision: &Decision, chosen: Option<&Tool>) -> Option<String> {
        let program = &self.program;
        Some(match (decision, chosen) {
            (Decision::Fail { fail }, _) => format!("The model call failed: {}.", fail.trim_end_matches('.')),
            (Decision::Call { args, .. }, Some(tool)) if matches!(tool.kind, ToolKind::Answer(_)) => {
                self.fault_in_answer(program.ports_of(tool), args)?
            }
            (Decision::Call { call, .. }, None) => {
                let offered: Vec<_> = request.tools(program).map(|tool| tool.name.as_str()).collect();
                let offered = if offered.is_empty() { "none".to_owned() } else { offered.join(", ") };
                format!("The model called `{call}`, which it was not offered. On offer: {offered}.")
            }
            _ if request.allows(program, decision) => return None,
            _ if program.is_flow() => {
                "The model answered in text, but this block has `outputs` to fill.".into()
            }
            _ => "This router can only choose a route, and none was chosen.".into(),
        })
    }

    /// Makes the same request again, as often as the model's `retry_count` allows.
    fn retry(&mut self, request: Rc<Request>, directive: Option<Place>, failure: Failure) -> Progress {
        let retries = self.program.model(request.subagent).retries;
        if self.state.failures == retries {
            return Err(failure);
        }
        self.state.failures += 1;
        self.notice(
            failure.span,
            &format!("{} Retry {} of {retries}.", failure.message, self.state.failures),
        );
        self.count_model_call(failure.span)?;
        self.state.awaiting = Some(Awaiting::Model(request.clone(), directive));
        Ok(Some(Pause::Model(request)))
    }

    /// A delegate speaks only to its caller (R17).
    pub(super) fn reply(&mut self, text: String, span: Span) {
        if self.state.frames.len() > 1 {
            return self.frame().replies.push(text);
        }
        let speaker = self.frame().subagent;
        self.remember(Message::Agent(speaker, text.clone()));
        self.record(span, Event::Reply(text));
    }
}
