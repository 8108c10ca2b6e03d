//! Gathers a tool's arguments from this and earlier messages.

use crate::cues::Cue;
use crate::decide::Situation;
use crate::dialogue::calls;
use crate::extract::{Reader, Sort, are_alike, shaped};
use crate::words::spoken;
use tableread_language::program::{Declaration, Tool, ToolKind};
use tableread_runtime::ActionResult;
use tableread_runtime::value::{Object, Value, is_truthy, render};

/// The arguments found for a tool, and the first that is still needed.
pub(crate) struct Filling<'a> {
    pub args: Object,
    pub missing: Option<&'a Declaration>,
    /// Whether the latest message gave one of them in so many words.
    pub is_fresh: bool,
}

impl<'a> Situation<'a> {
    pub fn is_empty(&self, input: &Declaration) -> bool {
        self.stored(input).is_none_or(|value| value.is_null() || !is_truthy(value) && input.default.is_some())
    }

    /// The value of the variable with this input's name.
    fn stored(&self, input: &Declaration) -> Option<&'a Value> {
        self.program.variable(&input.name).map(|variable| self.state.variable(variable))
    }

    /// The variable that an `ask for` wants now.
    fn is_asked_for(&self, input: &Declaration) -> bool {
        self.request.duty.is_some() || self.request.reasoning.contains(&format!(" for {}:", input.name))
    }

    pub fn fill(&self, tool: &'a Tool) -> Filling<'a> {
        let stores = matches!(tool.kind, ToolKind::SetVariables(_));
        let mut readers: Vec<_> =
            self.dialogue.exchanges.iter().map(|exchange| Reader::new(exchange.message)).collect();
        let parameters = self.program.tool_parameters(tool);
        // A postcode that was given for one tool is no order number for the next.
        let is_ours = |name: &str| parameters.iter().any(|input| are_alike(&input.name, name));
        for (_, spent) in
            calls(self.dialogue.history).flat_map(|call| call.args).filter(|(name, _)| !is_ours(name))
        {
            readers.iter_mut().for_each(|reader| reader.set_aside(&render(spent)));
        }
        // An author who marks some inputs as required means that the others are not.
        let marks_required = parameters.iter().any(|input| input.is_required());
        let mut filling = Filling { args: Object::new(), missing: None, is_fresh: false };
        let errand = self.dialogue.errand().len();
        for input in parameters.iter().copied() {
            // Who the user is stays true; other details belong to one request.
            let is_lasting = matches!(Sort::of(input), Sort::Email | Sort::Phone | Sort::Person);
            let reach = if is_lasting { readers.len() } else { errand };
            let exchanges = self.dialogue.exchanges.iter().zip(&mut readers).take(reach).enumerate();
            let said = exchanges
                .filter(|(_, (exchange, _))| {
                    exchange.asks_about(input) || !exchange.is_answer() || exchange.message.contains(' ')
                })
                .find_map(|(age, (exchange, reader))| {
                    // The answer to a question about one input is no value for another.
                    let asked = parameters
                        .iter()
                        .find(|other| other.name != input.name && exchange.asks_about(other));
                    let answer = asked.and_then(|asked| Reader::new(exchange.message).read(asked, false));
                    if answer.is_some() && answer == reader.clone().read(input, false) {
                        return None;
                    }
                    Some((age, reader.read(input, exchange.asks_about(input))?))
                });
            let is_new = |value: &Value| !stores || self.stored(input) != Some(value);
            filling.is_fresh |= said.as_ref().is_some_and(|(age, value)| *age == 0 && is_new(value));
            let is_wanted =
                !stores || self.is_empty(input) && (!tool.is_generated || self.is_asked_for(input));
            match said.map(|(_, value)| value).or_else(|| {
                self.inferred(input, stores).filter(|_| is_wanted && !tool.is_generated || !stores)
            }) {
                Some(value) if is_new(&value) => {
                    filling.args.insert(input.name.to_string(), value);
                }
                Some(_) => {}
                None if is_wanted && input.settings.flag("is_required").unwrap_or(!marks_required) => {
                    // A yes or no is often a confirmation, which comes last.
                    let is_flag = |input: &Declaration| Sort::of(input) == Sort::Flag;
                    filling.missing =
                        filling.missing.filter(|first| !is_flag(first) || is_flag(input)).or(Some(input))
                }
                None => {}
            }
        }
        filling
    }

    /// A value that the user did not give in so many words: their request itself, or what an action returned.
    fn inferred(&self, input: &Declaration, stores: bool) -> Option<Value> {
        let name = spoken(&input.name);
        let returned = calls(self.dialogue.history).rev().find_map(|call| {
            let ActionResult::Outputs(outputs) = call.result else { return None };
            outputs
                .iter()
                .chain(call.args)
                .find(|(key, value)| spoken(key) == name && is_truthy(value))
                .map(|(_, value)| value.clone())
        });
        let is_request = self.cue.is_none() && Cue::of(self.dialogue.request()).is_none();
        match Sort::of(input) {
            Sort::Words => is_request.then(|| shaped(self.dialogue.request().into(), input)),
            _ if stores => None,
            Sort::Identifier | Sort::Email | Sort::Phone | Sort::Person => {
                self.stored(input).filter(|value| is_truthy(value)).cloned().or(returned)
            }
            _ => self.stored(input).filter(|value| is_truthy(value)).cloned(),
        }
    }
}
