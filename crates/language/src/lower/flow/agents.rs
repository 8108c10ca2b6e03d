//! The nodes in which a model works.

use super::Entries;
use crate::Code;
use crate::lower::subagents::generated_tool;
use crate::lower::{Lowerer, Place};
use crate::program::{BlockId, Declaration, Keyword, Scalar, SubagentId, Tool, ToolKind};

impl<'a> Lowerer<'a, '_> {
    pub(super) fn agent(&mut self, id: SubagentId, entries: &Entries<'a>) {
        let written = entries.of_reasoning("actions");
        let keys = written.iter().flat_map(|block| block.node.entries());
        self.names.tools.extend(keys.map(|tool| ((id, tool.key_text()), tool.key.span())));
        let inline = entries.all("subagent").filter_map(|inner| inner.name());
        self.names.tools.extend(inline.map(|name| ((id, name.text()), name.span())));
        let prompt = entries.get("prompt").or(entries.of_reasoning("instructions"));
        let instructions =
            prompt.map_or(BlockId::EMPTY, |prompt| self.procedure(prompt, Place::Instructions));
        let mut tools = written.map(|block| self.tools(block)).unwrap_or_default();
        self.add_inline_agents(id, &mut tools);
        let node = &self.program[id];
        if node.keyword != Keyword::Generator && node.ports.owner.is_none() {
            let question = Declaration::new("question".into(), Some(Scalar::String.into()), node.title);
            let (about, kind) =
                ("Asks the user, and waits for the answer.", ToolKind::AskUser(Box::new(question)));
            tools.push(generated_tool(free_name("ask_user", &tools), about, node.title, kind));
        }
        if !node.ports.fields.is_empty() {
            let (about, kind) = ("Gives the result, which ends this job.", ToolKind::Answer(id));
            tools.push(generated_tool(free_name("give_output", &tools), about, node.title, kind));
        }
        let node = &mut self.program.subagents[id.0];
        (node.instructions, node.tools) = (instructions, tools);
    }

    /// They follow their owner in the program.
    fn add_inline_agents(&mut self, id: SubagentId, tools: &mut Vec<Tool>) {
        let nested = self.program.subagents.iter().enumerate().skip(id.0 + 1);
        let nested = nested.take_while(|(_, inner)| inner.ports.owner.is_some());
        for (index, inner) in nested.filter(|(_, inner)| inner.ports.owner == Some(id)) {
            if tools.iter().any(|tool| tool.name == inner.name) {
                let message = format!("This agent already has a tool called `{}`.", inner.name);
                self.report.add(Code::DuplicateName, inner.title, message);
            }
            let kind = ToolKind::Delegate(SubagentId(index), Vec::new());
            tools.push(generated_tool(inner.name.to_string(), "", inner.title, kind));
        }
    }
}

fn free_name(wanted: &str, tools: &[Tool]) -> String {
    let mut names = std::iter::successors(Some(wanted.to_owned()), |name| Some(format!("{name}_")));
    names.find(|name| tools.iter().all(|tool| tool.name != *name)).unwrap_or_default()
}
