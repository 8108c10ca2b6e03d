//! Prints expressions for the graph: one space around each operator, and only the parentheses that it needs.

use std::fmt::Write;
use tableread_language::program::{
    BlockId, Expr, ExprKind, Function, Part, Program, StatementKind, SystemVariable,
};
use tableread_syntax::{Operator, quote};

#[derive(Clone, Copy)]
pub(crate) struct Printer<'a> {
    pub program: &'a Program,
    pub context: Context<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Context<'a> {
    Graph,
    /// The welcome and error messages reach linked variables in a way of their own.
    Message,
    Connection(&'a str),
}

impl<'a> Printer<'a> {
    pub fn new(program: &'a Program) -> Self {
        Printer { program, context: Context::Graph }
    }

    pub fn expression(self, expr: &Expr) -> String {
        let mut out = String::with_capacity(expr.span.range().len());
        self.write(expr, 0, &mut out);
        out
    }

    /// A string as it is, or a template with `{{…}}` holes.
    pub fn write_prose(self, text: &Expr, out: &mut String) {
        let ExprKind::Template(parts) = &text.kind else {
            return out.push_str(text.as_str().unwrap_or_default());
        };
        for part in parts {
            match part {
                Part::Text(text) | Part::Hole(Expr { kind: ExprKind::Name(text), .. }) => out.push_str(text),
                Part::Hole(hole) => {
                    let is_linked =
                        matches!(hole.kind, ExprKind::Variable(id) if self.program[id].is_linked());
                    let (open, close) = if is_linked && self.context == Context::Message {
                        ("{!", "}")
                    } else {
                        ("{{", "}}")
                    };
                    out.push_str(open);
                    self.write(hole, 0, out);
                    out.push_str(close);
                }
            }
        }
    }

    pub fn prose(self, text: &Expr) -> String {
        let mut out = String::with_capacity(text.span.range().len());
        self.write_prose(text, &mut out);
        out
    }

    /// The `|` lines of a block that has nothing else.
    pub fn lines(self, block: BlockId) -> String {
        let texts = self.program[block].iter().filter_map(|line| {
            if let StatementKind::Prompt(text) = &line.kind { Some(self.prose(text)) } else { None }
        });
        texts.collect::<Vec<_>>().join("\n")
    }

    /// `needed` is the weakest precedence that can stand here without parentheses.
    fn write(self, expr: &Expr, needed: u8, out: &mut String) {
        let own = expr.precedence();
        if own < needed {
            out.push('(');
            self.write(expr, 0, out);
            return out.push(')');
        }
        match &expr.kind {
            ExprKind::Boolean(flag) => out.push_str(if *flag { "True" } else { "False" }),
            ExprKind::Number(number) => _ = write!(out, "{number}"),
            ExprKind::String(text) => out.push_str(&quote(text)),
            ExprKind::Template(_) => self.write_prose(expr, out),
            ExprKind::Ellipsis | ExprKind::Dots => out.push_str("..."),
            ExprKind::Variable(id) => {
                let variable = &self.program[*id];
                let linked = if self.context == Context::Message { "$Context." } else { "variables." };
                out.extend([if variable.is_linked() { linked } else { "state." }, &variable.name]);
            }
            ExprKind::Outputs => out.push_str("result"),
            ExprKind::System(SystemVariable::UserInput) => out.push_str("system.input_text"),
            ExprKind::System(variable) => out.extend(["system.", variable.name()]),
            ExprKind::Input(name) => match self.context {
                Context::Connection(connection) => out.extend(["connection.", connection, ".", name]),
                _ => out.extend(["inputs.", name]),
            },
            ExprKind::Name(name) | ExprKind::External(name) => out.push_str(name),
            ExprKind::Member(object, name) => {
                self.write(object, u8::MAX, out);
                out.extend([".", name]);
            }
            ExprKind::Index(operands) => {
                self.write(&operands[0], u8::MAX, out);
                out.push('[');
                self.write(&operands[1], 0, out);
                out.push(']');
            }
            ExprKind::Call(function, arguments) => {
                out.extend([function.name(), "("]);
                let written = arguments.len() - usize::from(*function == Function::Concat);
                for (index, argument) in arguments[..written].iter().enumerate() {
                    out.push_str(if index == 0 { "" } else { ", " });
                    self.write(argument, 0, out);
                }
                out.push(')');
            }
            ExprKind::Unary(operator, operand) => {
                out.extend([operator.text(), if *operator == Operator::Not { " " } else { "" }]);
                self.write(operand, own, out);
            }
            // A comparison inside a comparison keeps its parentheses on both sides, or it would become a chain.
            ExprKind::Binary(operator, operands) => {
                self.join(&**operands, &[*operator], own + u8::from(operator.is_comparison()), out)
            }
            ExprKind::Chain(operators, operands) => self.join(operands, operators, own + 1, out),
            ExprKind::Conditional(operands) => {
                for (operand, (needed, after)) in operands.iter().zip([(1, " if "), (1, " else "), (0, "")]) {
                    self.write(operand, needed, out);
                    out.push_str(after);
                }
            }
            ExprKind::None
            | ExprKind::List(_)
            | ExprKind::Object(_)
            | ExprKind::Slice(_)
            | ExprKind::Broken => out.push_str("None"),
        }
    }

    fn join(self, operands: &[Expr], operators: &[Operator], first_needs: u8, out: &mut String) {
        self.write(&operands[0], first_needs, out);
        for (operator, operand) in operators.iter().zip(&operands[1..]) {
            out.extend([" ", operator.text(), " "]);
            self.write(operand, operator.precedence() + 1, out);
        }
    }
}
