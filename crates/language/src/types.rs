//! The type of an expression, where the script says enough to know it.

use crate::program::{ActionId, Expr, ExprKind, Program, Scalar, SystemVariable, Type};
use tableread_syntax::Operator;

impl Program {
    /// `action` is the one that `@outputs` refers to.
    pub fn type_of(&self, expr: &Expr, action: Option<ActionId>) -> Option<Type> {
        let scalar = match &expr.kind {
            ExprKind::Variable(variable) => return self[*variable].ty,
            ExprKind::Member(object, name) if matches!(object.kind, ExprKind::Outputs) => {
                return self[action?].outputs().iter().find(|output| output.name == *name)?.ty;
            }
            ExprKind::Binary(Operator::Plus, operands) => {
                return self.type_of(&operands[0], action).or_else(|| self.type_of(&operands[1], action));
            }
            ExprKind::List(items) => {
                let scalar = items.first().and_then(|first| self.type_of(first, action));
                return Some(Type { scalar: scalar.map_or(Scalar::Object, |ty| ty.scalar), is_list: true });
            }
            ExprKind::Slice(operands) => return self.type_of(&operands[0], action),
            ExprKind::System(SystemVariable::UploadedFiles) => {
                return Some(Type { scalar: Scalar::Object, is_list: true });
            }
            ExprKind::Object(_) | ExprKind::System(SystemVariable::LastReply) => Scalar::Object,
            ExprKind::String(_) | ExprKind::Template(_) | ExprKind::System(_) => Scalar::String,
            ExprKind::Boolean(_) | ExprKind::Chain(..) | ExprKind::Unary(Operator::Not, _) => Scalar::Boolean,
            ExprKind::Binary(operator, _) if operator.is_comparison() => Scalar::Boolean,
            ExprKind::Number(_) | ExprKind::Unary(..) | ExprKind::Binary(Operator::Minus, _) => {
                Scalar::Number
            }
            ExprKind::Call(function, _) => function.result()?,
            _ => return None,
        };
        Some(scalar.into())
    }
}

impl Type {
    /// Whether a value of type `given` will do here. `object` stands for any shape.
    pub fn accepts(self, given: Type) -> bool {
        let is_any = |ty: Type| ty == Scalar::Object.into();
        let holds_any = self.scalar == Scalar::Object || given.scalar == Scalar::Object;
        is_any(self)
            || is_any(given)
            || self.is_list == given.is_list
                && (holds_any || self.scalar.representation() == given.scalar.representation())
    }

    pub(crate) fn is(self, representation: Scalar) -> bool {
        !self.is_list && self.scalar.representation() == representation
    }
}
