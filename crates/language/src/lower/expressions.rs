//! Lowers expressions, and checks the operators and literals in them.

use super::{Lowerer, Outputs, Place};
use crate::Code;
use crate::program::{Expr, ExprKind, Function, Scalar, SystemVariable};

use tableread_syntax::{Fix, Kind, Node, Operator, quote};

const LAST_REPLY: [&str; 2] = ["interrupted", "interrupted_heard_text"];

impl<'a> Lowerer<'a, '_> {
    pub(super) fn expression(&mut self, node: Node<'a>) -> Expr {
        let expr = self.operand(node);
        if matches!(expr.kind, ExprKind::System(SystemVariable::UploadedFiles)) {
            let message =
                "`uploaded_files` must be indexed, sliced or passed to `len`, as in `uploaded_files[0]`.";
            self.report.add(Code::BareUploadedFilesReference, expr.span, message);
        }
        expr
    }

    /// Like [`Self::expression`], where a whole list of files is allowed.
    pub(super) fn operand(&mut self, node: Node<'a>) -> Expr {
        Expr { span: node.span(), kind: self.kind(node).unwrap_or(ExprKind::Broken) }
    }

    fn kind(&mut self, node: Node<'a>) -> Option<ExprKind> {
        Some(match node.kind() {
            Kind::Member => match self.as_reference(node) {
                Some(reference) => return self.reference(reference, false),
                None => return self.member(node),
            },
            Kind::String => self.string(node),
            Kind::Template => self.prose(node).kind,
            Kind::Number => ExprKind::Number(crate::program::decimal(node.text())?),
            Kind::True => ExprKind::Boolean(true),
            Kind::False => ExprKind::Boolean(false),
            Kind::None | Kind::Omitted => ExprKind::None,
            Kind::Ellipsis => ExprKind::Ellipsis,
            Kind::Word => return self.bare_word(node),
            Kind::Group => self.operand(node.first_child()?).kind,
            Kind::Call => return self.call(node),
            Kind::Index => return self.index(node),
            Kind::Slice => return self.slice(node),
            Kind::Unary(operator) => return self.unary(operator, node),
            Kind::Binary(operator) => return self.binary(operator, node),
            Kind::Conditional => {
                let parts: Vec<_> = node.children().map(|part| self.expression(part)).collect();
                self.check_kept_parentheses(node.children().zip(&parts).take(2), 1);
                ExprKind::Conditional(parts.try_into().ok()?)
            }
            Kind::List | Kind::Dictionary => return self.collection(node),
            Kind::Date => {
                let diagnostic = self.report.add(
                    Code::UnknownIdentifier,
                    node.span(),
                    "A date is written as text, in double quotes.",
                );
                diagnostic.fix(Fix::write(node.span(), &quote(node.text())));
                return None;
            }
            Kind::Namespace => {
                let message = format!("`{0}` needs a name after it, as in `{0}.name`.", node.text());
                let code = if self.scope.place == Place::Steps {
                    Code::ExecuteBareAt
                } else {
                    Code::UnsupportedExpression
                };
                self.report.add(code, node.span(), message);
                return None;
            }
            Kind::Error => return None,
            _ => {
                self.report.add(Code::SyntaxError, node.head(), "Expected a value here.");
                return None;
            }
        })
    }

    fn member(&mut self, node: Node<'a>) -> Option<ExprKind> {
        let (object_node, name) = node.pair().filter(|(_, name)| name.kind() == Kind::Name)?;
        let object = self.expression(object_node);
        if self.program.is_flow()
            && let Some(picked) = self.picked(&object, name, node)
        {
            return Some(picked);
        }
        if name.text() == "length" {
            return Some(ExprKind::Call(Function::Len, vec![object]));
        }
        if matches!(object.kind, ExprKind::System(SystemVariable::LastReply))
            && !LAST_REPLY.contains(&name.text())
        {
            let meant = self.report.closest(name.text(), LAST_REPLY);
            let message = "`last_reply` has only `interrupted` and `interrupted_heard_text`.";
            self.report.add(Code::UndefinedReference, name.span(), message).suggest(name.span(), meant, "");
        }
        self.check_kept_parentheses([(object_node, &object)], u8::MAX);
        Some(ExprKind::Member(Box::new(object), self.str(name.text())))
    }

    fn index(&mut self, node: Node<'a>) -> Option<ExprKind> {
        let (object_node, key) = node.pair()?;
        let object = match object_node.namespace() {
            Some("outputs") if self.scope.outputs != Outputs::Detached => {
                if let Outputs::Of(action) = self.scope.outputs
                    && let Some(output) =
                        self.program[action].outputs().iter().find(|output| output.name == key.string())
                {
                    self.resolved(key, output.name_span);
                }
                Expr { span: object_node.span(), kind: ExprKind::Outputs }
            }
            Some("system_variables")
                if !self.program.is_flow()
                    && let Some(variable) = SystemVariable::named(key.unquoted()) =>
            {
                return Some(ExprKind::System(variable));
            }
            _ => self.operand(object_node),
        };
        if self.program.is_flow()
            && let Some(picked) = self.picked(&object, key, node)
        {
            return Some(picked);
        }
        self.check_kept_parentheses([(object_node, &object)], u8::MAX);
        Some(ExprKind::Index(Box::new([object, self.expression(key)])))
    }

    fn slice(&mut self, node: Node<'a>) -> Option<ExprKind> {
        if node.first_child()?.namespace() == Some("system_variables") {
            self.report.add(
                Code::UnsupportedSliceTarget,
                node.span(),
                "`@system_variables` is not a list. Slice one of its members.",
            );
            return None;
        }
        let mut parts: Vec<_> = node.children().map(|part| self.operand(part)).collect();
        self.check_kept_parentheses(node.children().zip(&parts).take(1), u8::MAX);
        parts.resize(4, Expr { span: node.span().after(), kind: ExprKind::None });
        Some(ExprKind::Slice(parts.try_into().ok()?))
    }

    fn unary(&mut self, operator: Operator, node: Node<'a>) -> Option<ExprKind> {
        if operator == Operator::Star {
            self.report.add(
                Code::InvalidSpreadContext,
                node.span(),
                "`*` spreads a list, and only among a function's arguments.",
            );
            return None;
        }
        Some(match (operator, self.expression(node.first_child()?)) {
            (Operator::Minus, Expr { kind: ExprKind::Number(number), .. }) => ExprKind::Number(-number),
            (_, operand) => ExprKind::Unary(operator, Box::new(operand)),
        })
    }

    fn binary(&mut self, operator: Operator, node: Node<'a>) -> Option<ExprKind> {
        let (left_node, right_node) = node.pair()?;
        let (left, right) = (self.expression(left_node), self.expression(right_node));
        if matches!(operator, Operator::Star | Operator::Slash) {
            let message = format!(
                "Agent Script has no `{}`; its only arithmetic is `+` and `-`. Have an action work this out.",
                operator.text()
            );
            self.report.add(Code::UnsupportedOperator, node.span(), message);
            return None;
        }
        let is_chain = operator.is_comparison()
            && matches!(left_node.kind(), Kind::Binary(inner) if inner.is_comparison());
        let (mut operators, mut operands) = match left.kind {
            ExprKind::Binary(first, pair) if is_chain => (vec![first], Vec::from(*pair)),
            ExprKind::Chain(operators, operands) if is_chain => (operators, operands),
            _ => return Some(ExprKind::Binary(operator, Box::new([left, right]))),
        };
        operators.push(operator);
        operands.push(right);
        Some(ExprKind::Chain(operators, operands))
    }

    fn collection(&mut self, node: Node<'a>) -> Option<ExprKind> {
        if !matches!(self.scope.place, Place::Setting | Place::Render) && !self.program.is_flow() {
            let message = "A list or object can be a variable's default, but cannot be written in logic. Declare a variable that holds it.";
            self.report.add(Code::UnsupportedExpression, node.span(), message);
            return None;
        }
        if self.program.is_flow() && node.child(Kind::Unary(Operator::Star)).is_some() {
            return self.spread_list(node);
        }
        if node.kind() == Kind::List {
            return Some(ExprKind::List(node.children().map(|item| self.expression(item)).collect()));
        }
        let fields = node.children().filter_map(Node::pair);
        Some(ExprKind::Object(
            fields.map(|(key, value)| (self.str(key.string()), self.expression(value))).collect(),
        ))
    }

    /// `[a, *b]`, as the lists `[a]` and `b` joined.
    fn spread_list(&mut self, list: Node<'a>) -> Option<ExprKind> {
        let span = list.span();
        let parts = list.children().map(|item| match item.kind() {
            Kind::Unary(Operator::Star) => self.spread(item),
            _ => Some(Expr { span, kind: ExprKind::List(vec![self.expression(item)]) }),
        });
        Some(ExprKind::Call(Function::Parts, parts.collect::<Option<_>>()?))
    }

    pub(super) fn spread(&mut self, star: Node<'a>) -> Option<Expr> {
        let list = self.expression(star.first_child()?);
        if list.is_literal() && self.program.is_flow() {
            self.report.add(Code::NonIterableSpread, star.span(), "`*` spreads a list, and this is not one.");
        }
        Some(list)
    }

    /// Warns where Salesforce drops parentheses that an operand needs (R32).
    fn check_kept_parentheses<'e>(
        &mut self,
        operands: impl IntoIterator<Item = (Node<'a>, &'e Expr)>,
        needed: u8,
    ) {
        for (node, operand) in operands {
            if node.kind() == Kind::Group && operand.precedence() < needed && !self.program.is_flow() {
                let message = "Salesforce drops these parentheses, which changes the meaning. Store this part in a variable first.";
                self.report.add(Code::LostParentheses, node.span(), message);
            }
        }
    }

    /// A condition. In a guard, one that is plainly not true or false gets a warning.
    pub(super) fn guard(&mut self, node: Node<'a>) -> Expr {
        let guard = self.expression(node);
        if let Some(ty) = self.program.type_of(&guard, None).filter(|ty| !ty.is(Scalar::Boolean)) {
            let message = format!(
                "This is a `{ty}`, not a condition. Compare it with something, as in `!= \"\"` or `> 0`."
            );
            self.report.add(Code::AvailableWhenNonBoolean, guard.span, message);
        }
        guard
    }
}
