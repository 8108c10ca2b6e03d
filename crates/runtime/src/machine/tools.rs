//! What happens when the model calls a tool, and when a connected agent answers.

use super::state::{Caller, Frame, Task};
use super::{Machine, Progress};
use crate::evaluate::{Failure, Fallible};
use crate::value::{Object, Value, render};
use crate::{ActionResult, Callee, Event, Invocation, Message, Outcome};
use tableread_language::program::{Action, ExprKind, SystemVariable, Tool, ToolKind};

impl Machine {
    /// `again` is the task that asks the model once more, if the tool does not lead elsewhere.
    pub(super) fn call_tool(&mut self, index: usize, args: Object, again: Task) -> Progress {
        let program = self.program.clone();
        let tool = &self.subagent(&program).tools[index];
        if !matches!(tool.kind, ToolKind::Finish | ToolKind::Answer(_)) {
            self.frame().tasks.push(again);
        }
        let mut outputs = Object::new();
        match &tool.kind {
            ToolKind::Action(call) => {
                return self.invoke(call, Some(&args), Caller::Tool(index, args.clone()));
            }
            ToolKind::Delegate(target, _) => {
                self.fill(program.ports_of(tool), &args, tool.span);
                self.record(tool.span, Event::Delegate(*target));
                self.frame().tasks.push(Task::Returned(index));
                self.state.frames.push(Frame { subagent: *target, ..Frame::default() });
                return self.enter(*target, tool.span);
            }
            ToolKind::AskUser(_) => return self.ask_user(&args, tool.span),
            ToolKind::Answer(_) => {
                self.fill(program.ports_of(tool), &args, tool.span);
                self.put_out(Value::Object(self.filled(program.ports_of(tool))).to_string());
                return Ok(None);
            }
            ToolKind::Escalate => return self.close(tool.span, Outcome::Escalated),
            ToolKind::EndSession => return self.close(tool.span, Outcome::Ended),
            ToolKind::Broken => return Err(Failure::broken(tool.span)),
            ToolKind::Transition(target) => self.frame().pending = Some((*target, tool.span)),
            ToolKind::SetVariables(updates) => {
                for update in updates {
                    // An argument that the model left out leaves its variable alone (R14).
                    let value = match update.value.kind {
                        ExprKind::Ellipsis => args.get(program[update.variable].name.as_str()).cloned(),
                        _ => Some(self.scope().evaluate(&update.value)?),
                    };
                    if let Some(value) = value {
                        self.assign(update.variable, value, update.span);
                    }
                }
            }
            ToolKind::Cancel => {
                self.frame().stopped_asking = true;
                if matches!(again, Task::Direct(_)) {
                    self.frame().tasks = vec![Task::Acknowledge];
                }
            }
            ToolKind::Finish => {}
            ToolKind::Skill(Some(text)) => outputs.extend([("instructions".into(), text.as_str().into())]),
            ToolKind::Skill(None) => {
                self.notice(tool.span, "This skill is stored in the org, so its text cannot be loaded here.")
            }
        }
        self.tell_model(tool, args, ActionResult::Outputs(outputs.clone()));
        self.follow_up([tool], outputs);
        Ok(None)
    }

    /// A failure goes to the model, and skips the tool's `set` lines and follow-ups (R27).
    pub(super) fn finish_tool(
        &mut self,
        index: usize,
        args: Object,
        invocation: Invocation,
        result: ActionResult,
    ) -> Progress {
        let program = self.program.clone();
        let tools = &self.subagent(&program).tools;
        let tool = &tools[index];
        let ToolKind::Action(call) = &tool.kind else { return Ok(None) };
        self.record(tool.span, Event::Action(invocation, result.clone()));
        self.frame().errors =
            if matches!(result, ActionResult::Error(_)) { self.frame().errors + 1 } else { 0 };
        let outputs = match result {
            _ if call.is_detached => Object::from_iter([("status".into(), "dispatched".into())]),
            ActionResult::Outputs(outputs) => outputs,
            ActionResult::Error(_) => {
                self.tell_model(tool, args, result);
                return Ok(None);
            }
        };
        if !self.is_terse {
            self.tell_model(tool, args, ActionResult::Outputs(visible(&program[call.action], &outputs)));
        }
        self.update(&call.updates, &outputs)?;
        if !tool.renders.is_empty() {
            self.frame().outputs = Some(outputs.clone());
            self.show(tool)?;
        }
        // Salesforce keys follow-ups by action, so those of every tool that wraps it run (R11).
        self.follow_up(tools.iter().filter(|other| other.action() == Some(call.action)), outputs);
        Ok(None)
    }

    pub(super) fn finish_delegation(&mut self, index: usize) -> Progress {
        let program = self.program.clone();
        let tool = &self.subagent(&program).tools[index];
        let outputs = self.frame().outputs.take().unwrap_or_default();
        self.record(tool.span, Event::Return(outputs.get(Callee::REPLY).map(render).unwrap_or_default()));
        let fields = tool.destination().map_or(&[][..], |inline| &program[inline].ports.fields);
        let result = if fields.is_empty() { outputs.clone() } else { self.filled(fields) };
        self.tell_model(tool, self.filled(program.ports_of(tool)), ActionResult::Outputs(result));
        if let ToolKind::Delegate(_, updates) = &tool.kind {
            self.update(updates, &outputs)?;
        }
        self.follow_up([tool], outputs);
        Ok(None)
    }

    fn follow_up<'a>(
        &mut self,
        tools: impl IntoIterator<Item = &'a Tool, IntoIter: DoubleEndedIterator>,
        outputs: Object,
    ) {
        self.frame().outputs = Some(outputs);
        self.frame().tasks.push(Task::AfterTool);
        tools.into_iter().rev().for_each(|tool| self.schedule(tool.follow_ups));
    }

    pub(super) fn after_tool(&mut self) -> Progress {
        self.frame().outputs = None;
        let Some((target, span)) = self.frame().pending.take() else { return Ok(None) };
        self.record(span, Event::Transition(target));
        self.enter(target, span)
    }

    fn tell_model(&mut self, tool: &Tool, args: Object, result: ActionResult) {
        let subagent = self.frame().subagent;
        self.remember(Message::Tool { subagent, name: tool.name.to_string(), args, result });
    }

    /// Shows the result in the format that the tool names for the current connection.
    fn show(&mut self, tool: &Tool) -> Fallible<()> {
        let current = self.state.system(SystemVariable::CurrentConnection);
        let Some(rule) = tool.renders.iter().find(|rule| current == rule.connection.as_str()) else {
            if let Some(rule) = tool.renders.first() {
                self.notice(
                    rule.span,
                    "Not rendered: `current_connection` names another connection, or none.",
                );
            }
            return Ok(());
        };
        let inputs = rule
            .inputs
            .iter()
            .map(|input| Ok((input.name.to_string(), self.scope().evaluate(&input.value)?)));
        let inputs = inputs.collect::<Fallible<_>>()?;
        self.record(rule.span, Event::Render { format: rule.format.to_string(), inputs });
        if rule.ends_turn {
            self.frame().tasks.pop();
        }
        Ok(())
    }

    pub(super) fn call_connected(&mut self) -> Progress {
        let program = self.program.clone();
        let mut inputs = Object::new();
        for input in self.subagent(&program).settings.declarations("inputs") {
            if let Some(bound) = &input.default {
                inputs.insert(input.name.to_string(), self.scope().evaluate(bound)?);
            }
        }
        let callee = Callee::Agent(self.frame().subagent);
        Ok(self.await_result(Invocation { callee, inputs }, Caller::ConnectedAgent))
    }

    pub(super) fn finish_connected(&mut self, invocation: Invocation, result: ActionResult) -> Progress {
        let program = self.program.clone();
        let agent = self.subagent(&program);
        self.record(agent.title, Event::Action(invocation, result.clone()));
        match result {
            ActionResult::Outputs(outputs) => {
                self.reply(outputs.get(Callee::REPLY).map(render).unwrap_or_default(), agent.title)
            }
            ActionResult::Error(error) => {
                return Err(Failure::new(agent.title, format!("`{}` failed: {error}", agent.name)));
            }
        }
        Ok(None)
    }
}

/// The outputs that the model may see (R12).
fn visible(action: &Action, outputs: &Object) -> Object {
    let is_filtered =
        |name: &str| action.outputs().iter().any(|output| output.name == name && output.is_filtered());
    outputs
        .iter()
        .filter(|(name, _)| !is_filtered(name))
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect()
}
