//! Writes a test's expectations from what a conversation did.

use crate::expectations::tool_names;
use crate::{Conversation, Expect, PromptExpect, Scenario, TextExpect, Turn};
use tableread_language::program::Program;
use tableread_runtime::value::Value;
use tableread_runtime::{Callee, Event};

impl Conversation {
    /// The recording, expecting each turn to do again what it did. Its Python runs again too.
    pub fn as_test(&self) -> Scenario {
        let mut scenario = self.recording_with_live_code();
        for (planned, turn) in scenario.turns.iter_mut().zip(&self.turns) {
            planned.expect = Some(turn.observed(self.program()));
        }
        scenario
    }
}

impl Turn {
    /// What the turn did. Only the variables that it set are listed.
    pub fn observed(&self, program: &Program) -> Expect {
        let calls = self.invocations().filter(|(invocation, _)| {
            matches!(invocation.callee, Callee::Action(_)) && !invocation.inputs.is_empty()
        });
        let writes = self.steps.iter().filter_map(|step| match &step.event {
            Event::Assign { variable, new, .. } => {
                Some((program[*variable].name.to_string(), Value::clone(new)))
            }
            _ => None,
        });
        let prompts = self.requests().map(|(request, _)| PromptExpect {
            tools: Some(tool_names(program, request)),
            ..PromptExpect::default()
        });
        Expect {
            subagents: Some(self.subagents(program)),
            actions: Some(self.actions(program)),
            inputs: calls
                .map(|(invocation, _)| {
                    (invocation.callee.name(program).to_owned(), invocation.inputs.clone())
                })
                .collect(),
            variables: writes.collect(),
            prompts: Some(prompts.collect()),
            reply: Some(TextExpect {
                contains: self.replies().map(str::to_owned).collect(),
                lacks: Vec::new(),
            }),
            outcome: self.outcome,
            ..Expect::default()
        }
    }
}
