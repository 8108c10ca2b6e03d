//! Calls to built-in functions.

use super::Lowerer;
use crate::program::{Expr, ExprKind, Function, Scalar, Type};
use crate::report::one_of;
use crate::{Code, json_path};
use tableread_syntax::{Kind, Node, Operator};

impl<'a> Lowerer<'a, '_> {
    pub(super) fn call(&mut self, node: Node<'a>) -> Option<ExprKind> {
        let function = self.function(node.first_child()?)?;
        let mut arguments = Vec::new();
        let mut separator = None;
        let mut has_spread = false;
        for argument in node.children().skip(1) {
            let span = argument.span();
            match (argument.kind(), argument.pair()) {
                (Kind::Binding, Some((key, _))) if function != Function::Concat || key.text() != "sep" => {
                    self.report.add(
                        Code::InvalidFunctionKeyword,
                        span,
                        if self.program.is_flow() {
                            "Arguments go by their place, and have no names."
                        } else {
                            "The only named argument is `sep`, of `concat`."
                        },
                    );
                }
                (Kind::Binding, Some((_, value))) => {
                    if separator.replace(self.expression(value)).is_some() {
                        self.report.add(Code::DuplicateFunctionKeyword, span, "`sep` is given twice.");
                    }
                }
                // The functions that take many arguments also take them as one list.
                (Kind::Unary(Operator::Star), _) => {
                    has_spread = true;
                    arguments.push(self.spread(argument)?);
                }
                _ if separator.is_some() => {
                    self.report.add(
                        Code::InvalidFunctionArgumentOrder,
                        span,
                        "`sep` comes after all the other arguments.",
                    );
                }
                _ if function == Function::Len => arguments.push(self.operand(argument)),
                _ => arguments.push(self.expression(argument)),
            }
        }
        if function == Function::Concat {
            arguments.push(
                separator.unwrap_or(Expr { span: node.span().after(), kind: ExprKind::String("".into()) }),
            );
        }
        if !has_spread {
            self.check_arguments(function, &arguments, node);
        }
        if function == Function::Uuid {
            self.flow.uuids += 1;
            arguments.push(Expr { span: node.span(), kind: ExprKind::Number(self.flow.uuids as f64) });
        }
        Some(ExprKind::Call(function, arguments))
    }

    fn function(&mut self, callee: Node) -> Option<Function> {
        let names = Function::all_in(self.program.dialect).map(Function::name);
        let function =
            Function::named(callee.text()).filter(|_| names.clone().any(|name| name == callee.text()));
        if function.is_none() {
            let (code, message) = match (callee.kind(), callee.first_child().map(Node::kind)) {
                (Kind::Word, _) | (Kind::Member, Some(Kind::Word)) => {
                    (Code::UnknownFunction, format!("There is no function `{}`.", callee.text()))
                }
                (Kind::Member, _) => (
                    Code::NamespaceFunctionCall,
                    "Values have no methods, and an action is started with `run`.".into(),
                ),
                _ => (Code::IndirectFunctionCall, "Only a function can be called, by its name.".into()),
            };
            let meant = self
                .report
                .closest(callee.text(), names.clone())
                .or((callee.text() == "length").then_some("len"));
            let known = format!("The functions are {}.", one_of(names));
            self.report.add(code, callee.span(), message).suggest(callee.span(), meant, &known);
        }
        function
    }

    fn check_arguments(&mut self, function: Function, arguments: &[Expr], call: Node) {
        let name = function.name();
        let (counts, wanted) = match function {
            Function::Min | Function::Max => (1..=usize::MAX, "at least one argument"),
            Function::Concat | Function::Parts => (0..=usize::MAX, ""),
            Function::Uuid | Function::Now => (0..=0, "no arguments"),
            Function::StartsWith | Function::EndsWith | Function::Join => (2..=2, "two arguments"),
            Function::Strip | Function::Split | Function::Round | Function::TextPart | Function::DataPart => {
                (1..=2, "one or two arguments")
            }
            Function::JsonPath => (2..=3, "a value, a selector and perhaps a default"),
            _ => (1..=1, "one argument"),
        };
        if !counts.contains(&arguments.len()) {
            self.report.add(Code::FunctionArgumentCount, call.span(), format!("`{name}` takes {wanted}."));
            return;
        }
        let has_items = |ty: Type| ty.is_list || ty.is(Scalar::Object);
        for (index, argument) in arguments.iter().enumerate() {
            let Some(ty) = self.program.type_of(argument, None) else { continue };
            let is_text = ty.is(Scalar::String);
            let fits = match function {
                Function::Len => has_items(ty) || is_text,
                Function::Min | Function::Max => arguments.len() > 1 || has_items(ty) || is_text,
                Function::Lower | Function::Upper | Function::FromJson => is_text,
                Function::Concat => {
                    is_text || index + 1 < arguments.len() && ty.scalar.representation() == Scalar::String
                }
                Function::JsonPath => index > 0 || has_items(ty),
                _ => true,
            };
            let message = || format!("`{name}` cannot take a `{ty}` here.");
            if !fits && function == Function::Concat {
                self.report
                    .add(Code::FunctionArgumentType, argument.span, message())
                    .hint("`to_json` turns a value into text.");
            } else if !fits {
                self.report.warn(Code::FunctionArgumentType, argument.span, message());
            }
        }
        if let (Function::JsonPath, [_, selector, ..]) = (function, arguments)
            && let Some(Err(problem)) = selector.as_str().map(json_path::parse)
        {
            self.report.add(Code::InvalidJsonpath, selector.span, problem);
        }
    }
}
