//! Which inputs `main` asks for.

use crate::{Fault, Object};
use serde_json::Value;

pub struct Main {
    pub line: usize,
    /// Each name, and whether it has a default.
    parameters: Vec<(String, bool)>,
    /// Whether it has `**inputs`.
    takes_all: bool,
}

impl Main {
    pub fn find(code: &str) -> Result<Self, Fault> {
        let parsed = ruff_python_parser::parse_module(code);
        let statements = parsed.iter().flat_map(|parsed| parsed.suite());
        let mut functions = statements.filter_map(|statement| statement.as_function_def_stmt());
        let Some(main) = functions.rfind(|function| function.name.as_str() == "main") else {
            let message =
                "The code has no `def main(…):`. It takes inputs by name, and returns a dict of outputs.";
            return Err(Fault { message: message.into(), line: Some(1) });
        };
        let parameters = main.parameters.iter_non_variadic_params();
        Ok(Main {
            line: code[..main.name.range.start().into()].matches('\n').count() + 1,
            parameters: parameters.map(|named| (named.name().to_string(), named.default.is_some())).collect(),
            takes_all: main.parameters.kwarg.is_some(),
        })
    }

    pub fn arguments(&self, mut inputs: Object) -> Object {
        inputs.retain(|input, _| self.takes_all || self.parameters.iter().any(|(name, _)| name == input));
        for (name, _) in self.parameters.iter().filter(|(_, has_default)| !has_default) {
            inputs.entry(name).or_insert(Value::Null);
        }
        inputs
    }
}
