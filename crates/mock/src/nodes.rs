//! Decides for a node of a flow. It calls each tool that fits once, asks if it is told to, and then answers.

use crate::Choice;
use crate::decide::Situation;
use crate::dialogue::{Call, calls};
use crate::phrases;
use crate::ranking::mentions;
use crate::replies::{capitalised, question};
use crate::results::sample;
use crate::words::{has_any, plain, spoken, terms};
use tableread_language::program::{Tool, ToolKind};
use tableread_runtime::value::Object;
use tableread_runtime::{ActionResult, Message};
use tableread_syntax::shortened;

/// The most characters of the prompt that a stand-in text repeats.
const LONGEST_ECHO: usize = 400;

impl<'a> Situation<'a> {
    pub fn decide_for_node(&self) -> Choice {
        self.next_call().or_else(|| self.put_question()).unwrap_or_else(|| self.conclude())
    }

    /// All that the model is told.
    pub fn prompt(&self) -> String {
        [self.request.system.as_str(), &self.request.reasoning].join("\n")
    }

    /// What has happened since the flow came to this node.
    pub fn visit(&self) -> &'a [std::rc::Rc<Message>] {
        &self.state.history()[self.state.entered_at().min(self.request.history)..self.request.history]
    }

    fn own_calls(&self) -> impl Iterator<Item = Call<'a>> {
        calls(self.visit()).filter(|call| call.subagent == self.request.subagent)
    }

    /// The user's answer to this node's question.
    pub fn answer(&self) -> Option<&'a str> {
        self.visit()
            .iter()
            .rev()
            .find_map(|message| if let Message::User(text) = &**message { Some(text.as_str()) } else { None })
    }

    /// The tools that the prompt names, in its order. If it names none, the one that matches the request best.
    fn next_call(&self) -> Option<Choice> {
        let is_work = |tool: &Tool| matches!(tool.kind, ToolKind::Action(_) | ToolKind::Delegate(..));
        let offered = self.request.offered.iter().map(|&index| (index, &self.subagent.tools[index]));
        let work = offered.filter(|(_, tool)| is_work(tool));
        let prompt = self.prompt();
        let named: Vec<_> =
            work.clone().filter_map(|(_, tool)| Some((self.place_in(&prompt, tool)?, tool))).collect();
        let is_due = |tool: &Tool| self.own_calls().all(|call| tool.name != call.name);
        let (tool, reason) = match self.best(work) {
            _ if !named.is_empty() => {
                let (_, tool) =
                    named.into_iter().filter(|(_, tool)| is_due(tool)).min_by_key(|(place, _)| *place)?;
                (tool, "The prompt names it next.".to_owned())
            }
            _ if self.own_calls().next().is_some() => return None,
            Some((index, tool)) if self.scores[index] > 0.0 => (tool, self.match_reason(index)),
            best => (best?.1, "No tool matches the request, and this one is first.".to_owned()),
        };
        let mut args = self.fill(tool).args;
        for input in self.program.tool_parameters(tool) {
            args.entry(input.name.as_str())
                .or_insert_with(|| self.known(input).unwrap_or_else(|| sample(input)));
        }
        Some(self.call(tool, args, reason))
    }

    /// The first line that has the tool's name, or most of the words in it.
    fn place_in(&self, prompt: &str, tool: &Tool) -> Option<usize> {
        let action = tool.action().map(|action| &self.program[action].name);
        let names = || [&tool.name].into_iter().chain(action);
        let words: Vec<_> =
            names().map(|name| terms(&spoken(name))).filter(|words| words.len() > 1).collect();
        prompt.split_inclusive(['\n', '.']).position(|sentence| {
            let said = terms(sentence);
            names().any(|name| mentions(sentence, name))
                || words.iter().any(|words| {
                    words.iter().filter(|word| said.contains(word)).count() * 3 >= words.len() * 2
                })
        })
    }

    /// A prompt that says to ask the user is followed once.
    fn put_question(&self) -> Option<Choice> {
        let tool = self.request.tools(self.program).find(|tool| matches!(tool.kind, ToolKind::AskUser(_)))?;
        let reasoning = self.request.reasoning.trim();
        let is_order = |line: &str| {
            let line = plain(line);
            has_any(&line, "ask the user, ask the customer, ask them, ask for confirmation, user to confirm")
                && !has_any(&line, "if, not, never")
        };
        let order = reasoning.lines().position(is_order).filter(|_| self.answer().is_none())?;
        let quoted =
            reasoning.lines().nth(order)?.split('"').skip(1).step_by(2).find(|text| text.ends_with('?'));
        let field = self.subagent.ports.fields.first().map(|port| question(&port.field, self.tongue));
        let asked = quoted.map(str::to_owned).or(field).unwrap_or_else(|| self.tongue.say(phrases::MORE));
        let lead = reasoning.lines().take(order).filter(|line| !line.starts_with(['{', '[']));
        let text = lead.chain([asked.as_str()]).collect::<Vec<_>>().join(" ");
        let args = Object::from_iter([("question".to_owned(), text.into())]);
        Some(self.call(tool, args, "The prompt says to ask the user.".into()))
    }

    fn conclude(&self) -> Choice {
        match self.request.tools(self.program).find(|tool| matches!(tool.kind, ToolKind::Answer(_))) {
            Some(tool) => self.give_fields(tool),
            None => self
                .say(self.account(), "It reports what it has, since the mock cannot write text of its own."),
        }
    }

    /// What the node's tools returned or, with none, what it was given.
    pub fn account(&self) -> String {
        let reports: Vec<_> = self.own_calls().filter_map(|call| self.report(call)).collect();
        if !reports.is_empty() {
            return reports.join(" ");
        }
        let prompt = self.request.reasoning.split_whitespace().collect::<Vec<_>>().join(" ");
        self.tongue.fill(phrases::STAND_IN, &capitalised(&shortened(&prompt, LONGEST_ECHO)))
    }

    pub fn has_failed_call(&self) -> bool {
        self.own_calls().any(|call| matches!(call.result, ActionResult::Error(_)))
    }
}
