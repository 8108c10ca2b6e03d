//! What only the nodes of a flow do (F rules).

use super::{Machine, Progress};
use crate::evaluate::{Failure, Fallible};
use crate::flow_functions::{object, words};
use crate::value::{Object, Value, render};
use crate::{Event, Outcome, Pause, misfit};
use tableread_language::program::{Expr, Port};
use tableread_syntax::Span;

/// The most model calls in one visit to an agent, unless it says otherwise.
const USUAL_LOOPS: f64 = 25.0;

impl Machine {
    pub(super) fn emit(&mut self, content: &Expr, span: Span) -> Fallible<()> {
        let content = self.scope().evaluate(content)?;
        if content["kind"] == "artifact" {
            let format = content["name"].as_str().unwrap_or("artifact").to_owned();
            self.record(
                span,
                Event::Render { format, inputs: object([("content", words(&content).into())]) },
            );
        } else {
            self.reply(words(&content), span);
        }
        Ok(())
    }

    /// The frame stays, so the next message goes on from here.
    pub(super) fn ask_user(&mut self, args: &Object, span: Span) -> Progress {
        self.reply(args.values().next().map(render).unwrap_or_default(), span);
        Ok(Some(Pause::Done(Outcome::Replied)))
    }

    /// What a node says is its output. Only an echo, or a question, reaches the user.
    pub(super) fn put_out(&mut self, text: String) {
        let program = self.program.clone();
        let node = self.subagent(&program);
        node.ports.whole.into_iter().for_each(|whole| self.assign(whole, text.as_str().into(), node.title));
        self.frame().replies = node.ports.owner.map(|_| text).into_iter().collect();
    }

    pub(super) fn fill(&mut self, ports: &[Port], args: &Object, span: Span) {
        for port in ports {
            self.assign(port.variable, self.given(port, args).unwrap_or_default(), span);
        }
    }

    pub(super) fn filled(&self, ports: &[Port]) -> Object {
        ports
            .iter()
            .map(|port| (port.field.name.to_string(), self.state.variable(port.variable).clone()))
            .collect()
    }

    fn given(&self, port: &Port, args: &Object) -> Option<Value> {
        let default = || self.evaluate(port.field.default.as_ref()?, None);
        args.get(port.field.name.as_str()).cloned().or_else(default)
    }

    pub(super) fn fault_in_answer(&self, fields: &[Port], args: &Object) -> Option<String> {
        let fault = fields.iter().find_map(|port| match self.given(port, args) {
            Some(value) => misfit(&port.field.name, &port.field.settings, &value),
            None => Some(format!("it has no `{}`", port.field.name)),
        });
        Some(format!("The model's answer does not fit the block's outputs: {}.", fault?))
    }

    /// Before each model call.
    pub(super) fn check_node_limits(&mut self) -> Fallible<()> {
        let program = self.program.clone();
        let node = self.subagent(&program);
        let (passes, errors) = (self.frame().passes, self.frame().errors);
        let reasoning = node.settings.block("reasoning");
        let (key, message) = match reasoning.number("max_number_of_loops").unwrap_or(USUAL_LOOPS) {
            most if passes as f64 > most => {
                ("max_number_of_loops", format!("has no answer after {} model calls", passes - 1))
            }
            _ if reasoning.number("max_consecutive_errors").is_some_and(|most| errors as f64 >= most) => {
                ("max_consecutive_errors", format!("has had {errors} of its tools fail in a row"))
            }
            _ => return Ok(()),
        };
        let span = reasoning.get(key).map_or(node.title, |limit| limit.span);
        Err(Failure::new(span, format!("`{}` {message}, which is its `{key}`.", node.name)))
    }
}
