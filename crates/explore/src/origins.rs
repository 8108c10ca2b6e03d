//! Who gave a variable its value.

use rustc_hash::FxHashMap;
use tableread_language::program::{Assignment, ExprKind, Program, ToolKind, VariableId};
use tableread_syntax::Span;

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Origin {
    Nobody,
    Script,
    Model,
}

/// The writes that are not simply the script's.
pub struct Origins {
    /// By the start of its line, the variable that is copied. `None` for a line under `setVariables`.
    by_line: FxHashMap<u32, Option<VariableId>>,
    /// By variable, whether the model's word can end up in it.
    pub is_open: Vec<bool>,
}

impl Origins {
    pub fn new(program: &Program) -> Self {
        let (mut by_line, mut is_open, mut copies) =
            (FxHashMap::default(), vec![false; program.variables.len()], Vec::new());
        let by_tools = program.tools().flat_map(|tool| {
            tool.assignments().iter().map(|write| (write, matches!(tool.kind, ToolKind::SetVariables(_))))
        });
        let by_logic =
            program.statements().flat_map(|statement| statement.assignments()).map(|write| (write, false));
        for (Assignment { span, variable, value }, is_models) in by_tools.chain(by_logic) {
            match value.kind {
                ExprKind::Variable(source) => {
                    by_line.insert(span.start, Some(source));
                    copies.push((source, *variable));
                }
                _ if is_models && (value.is_literal() || matches!(value.kind, ExprKind::Ellipsis)) => {
                    by_line.insert(span.start, None);
                    is_open[variable.0] = true;
                }
                _ => {}
            }
        }
        while let Some((_, copy)) = copies.iter().find(|(source, copy)| is_open[source.0] && !is_open[copy.0])
        {
            is_open[copy.0] = true;
        }
        Origins { by_line, is_open }
    }

    /// Of the value that the line at `span` writes. `known` gives that of a variable.
    pub fn of_write(&self, span: Span, known: impl Fn(VariableId) -> Origin) -> Origin {
        match self.by_line.get(&span.start) {
            Some(source) if source.is_none_or(|source| known(source) == Origin::Model) => Origin::Model,
            _ => Origin::Script,
        }
    }
}
