//! Collects variables through `@utils.setVariables`, and goes on to what they were wanted for.

use crate::Choice;
use crate::decide::Situation;
use crate::extract::Sort;
use crate::ranking::mentions;
use crate::replies::question;
use crate::words::{has_any, plain, spoken, terms};
use tableread_language::program::{Declaration, Tool, ToolKind};

pub(crate) fn is_setter(tool: &Tool) -> bool {
    matches!(tool.kind, ToolKind::SetVariables(_))
}

impl<'a> Situation<'a> {
    /// Stores values that the message gives in passing.
    pub fn note_values(&self) -> Option<Choice> {
        let mut setters = self.fresh_tools().filter(|(_, tool)| is_setter(tool));
        setters.find_map(|(_, tool)| {
            let filling = self.fill(tool);
            filling
                .is_fresh
                .then(|| self.call(tool, filling.args, "The message holds a value that it stores.".into()))
        })
    }

    /// After storing some values, asks for another that a guarded action is waiting for.
    pub fn ask_for_what_unlocks(&self) -> Option<Choice> {
        let guarded =
            self.subagent.tools.iter().filter(|tool| tool.guard.is_some() && tool.action().is_some());
        self.ask_for_next(&|input| guarded.clone().any(|tool| self.reads(tool, &input.name)))
    }

    /// With nothing else to do, asks for another that an action or the instructions speak of.
    pub fn ask_for_the_rest(&self) -> Option<Choice> {
        let instructions = plain(&self.request.reasoning);
        self.ask_for_next(&|input| {
            has_any(&instructions, &spoken(&input.name))
                || self
                    .subagent
                    .tools
                    .iter()
                    .any(|tool| tool.action().is_some() && self.reads(tool, &input.name))
        })
    }

    fn ask_for_next(&self, is_wanted: &dyn Fn(&Declaration) -> bool) -> Option<Choice> {
        self.stored_names().next()?;
        let setters = self.request.tools(self.program).filter(|tool| is_setter(tool) && !tool.is_generated);
        let mut inputs = setters.flat_map(|tool| self.program.tool_parameters(tool));
        let input =
            inputs.find(|input| self.is_empty(input) && Sort::of(input) != Sort::Flag && is_wanted(input))?;
        Some(self.say(
            self.after_report(question(input, self.tongue)),
            format!("`{}` is still needed.", input.name),
        ))
    }

    /// Goes on to the one guarded action that takes what has just been stored.
    pub fn use_stored(&self) -> Option<Choice> {
        let is_taker = |tool: &Tool| {
            tool.guard.is_some()
                && tool.action().is_some()
                && self.stored_names().any(|name| self.reads(tool, name))
        };
        let mut takers = self.fresh_tools().filter(|(_, tool)| is_taker(tool));
        let (_, tool) = takers.next().filter(|_| takers.next().is_none())?;
        mentions(&self.request.reasoning, &tool.name)
            .then(|| self.pursue(tool, "It takes the values that were just stored.".into()))
    }

    /// Whether a setter has something to ask. One with only a yes or no, often a confirmation, waits for the others.
    pub fn has_question(&self, setter: &'a Tool) -> bool {
        let wants = |tool: &'a Tool, flags: bool| {
            self.program
                .tool_parameters(tool)
                .iter()
                .any(|input| self.is_empty(input) && (Sort::of(input) == Sort::Flag) == flags)
        };
        wants(setter, false)
            || wants(setter, true)
                && !self.request.tools(self.program).any(|other| is_setter(other) && wants(other, false))
    }

    /// Questions come in the script's order, unless the user has named what `setter` stores.
    pub fn earlier_setter(&self, setter: &'a Tool) -> Option<&'a Tool> {
        let request = terms(self.dialogue.request());
        let is_named = self
            .program
            .tool_parameters(setter)
            .iter()
            .flat_map(|input| terms(&spoken(&input.name)))
            .any(|term| request.contains(&term));
        let mut earlier =
            self.fresh_tools().map(|(_, tool)| tool).take_while(|tool| tool.name != setter.name);
        earlier.find(|tool| is_setter(setter) && !is_named && is_setter(tool) && self.has_question(tool))
    }

    /// The variables that this subagent has stored in this turn.
    fn stored_names(&self) -> impl Iterator<Item = &'a String> {
        let own = self.dialogue.calls().filter(|call| call.subagent == self.request.subagent);
        own.filter(|call| self.tool_named(call.name).is_some_and(is_setter)).flat_map(|call| call.args.keys())
    }

    fn reads(&self, tool: &Tool, variable: &str) -> bool {
        tool.expressions().any(|read| mentions(self.program.text(read.span), variable))
    }
}
