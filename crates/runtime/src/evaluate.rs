//! Evaluates expressions (R25, R26).

use crate::flow_functions::uuid;
use crate::functions::{call, index, slice};
use crate::value::{Object, Value, depth, describe, equal, is_truthy, number, render, size};
use crate::{State, VALUE_LIMIT, WORK_LIMIT};
use std::cell::Cell;
use std::cmp::Ordering;
use tableread_language::program::{Expr, ExprKind, Function, Part};
use tableread_syntax::{MAX_DEPTH, Operator, Span};

/// Stops a turn.
#[derive(Debug)]
pub(crate) struct Failure {
    pub span: Span,
    pub message: String,
}

impl Failure {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Failure { span, message: message.into() }
    }

    pub fn broken(span: Span) -> Self {
        Failure::new(span, "The turn reached a line that has an error.")
    }
}

pub(crate) type Fallible<T> = Result<T, Failure>;

/// What an expression can read.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub state: &'a State,
    pub outputs: Option<&'a Object>,
    /// The bytes of the values that the turn has worked out.
    pub work: &'a Cell<usize>,
}

impl Scope<'_> {
    pub fn text(self, expr: &Expr) -> Fallible<String> {
        Ok(match self.evaluate(expr)? {
            Value::String(text) => text,
            other => render(&other),
        })
    }

    /// The references that `expr` reads, each once, with their values.
    pub fn reads(self, expr: &Expr, source: &str) -> Vec<(Span, Value)> {
        let mut reads: Vec<(Span, Value)> = Vec::new();
        expr.walk(&mut |part| {
            let is_reference = match &part.kind {
                ExprKind::Variable(_) | ExprKind::System(_) => true,
                ExprKind::Member(object, _) => matches!(object.kind, ExprKind::Outputs),
                _ => false,
            };
            if is_reference && reads.iter().all(|(seen, _)| source[seen.range()] != source[part.span.range()])
            {
                reads.extend(self.evaluate(part).map(|value| (part.span, value)));
            }
        });
        reads
    }

    pub fn evaluate(self, expr: &Expr) -> Fallible<Value> {
        let here = |message| Failure { span: expr.span, message };
        let value = match &expr.kind {
            ExprKind::None | ExprKind::Input(_) => Value::Null,
            ExprKind::Boolean(flag) => Value::Bool(*flag),
            ExprKind::Number(literal) => number(*literal),
            ExprKind::String(text) | ExprKind::Name(text) | ExprKind::External(text) => text.as_str().into(),
            ExprKind::Template(parts) => self.fill(parts, expr.span)?.into(),
            ExprKind::List(items) => Value::Array(self.all(items)?),
            ExprKind::Object(fields) => {
                let field = |(key, value): &(_, Expr)| Ok((ToString::to_string(key), self.evaluate(value)?));
                Value::Object(fields.iter().map(field).collect::<Fallible<_>>()?)
            }
            ExprKind::Ellipsis | ExprKind::Dots => {
                return Err(here("Only the model can fill `...`, and it has no say here.".into()));
            }
            ExprKind::Variable(variable) => self.state.variable(*variable).clone(),
            ExprKind::Outputs => self.outputs.cloned().map_or(Value::Null, Value::Object),
            ExprKind::System(variable) => self.state.system(*variable).clone(),
            ExprKind::Member(object, name) => match self.evaluate(object)? {
                Value::Object(mut fields) => fields.swap_remove(name.as_str()).unwrap_or_default(),
                other => return Err(here(format!("Cannot read `{name}` of {}.", describe(&other)))),
            },
            ExprKind::Index(operands) => {
                index(&self.evaluate(&operands[0])?, &self.evaluate(&operands[1])?).map_err(here)?
            }
            ExprKind::Slice(operands) => slice(&self.all(&**operands)?).map_err(here)?,
            ExprKind::Call(Function::Uuid, arguments) => {
                let call = self.all(arguments)?.last().and_then(Value::as_u64).unwrap_or_default();
                uuid([self.state.history().len(), self.state.entries().len(), call as usize])
            }
            ExprKind::Call(function, arguments) => call(*function, &self.all(arguments)?).map_err(here)?,
            ExprKind::Unary(operator, operand) => unary(*operator, &self.evaluate(operand)?).map_err(here)?,
            ExprKind::Binary(operator, operands) => {
                let left = self.evaluate(&operands[0])?;
                match operator {
                    Operator::And if !is_truthy(&left) => left,
                    Operator::Or if is_truthy(&left) => left,
                    Operator::And | Operator::Or => self.evaluate(&operands[1])?,
                    _ => binary(*operator, &left, &self.evaluate(&operands[1])?).map_err(here)?,
                }
            }
            ExprKind::Chain(operators, operands) => {
                let mut left = self.evaluate(&operands[0])?;
                for (operator, operand) in operators.iter().zip(&operands[1..]) {
                    let right = self.evaluate(operand)?;
                    if !is_truthy(&binary(*operator, &left, &right).map_err(here)?) {
                        return Ok(false.into());
                    }
                    left = right;
                }
                true.into()
            }
            ExprKind::Conditional(operands) => {
                self.evaluate(&operands[if is_truthy(&self.evaluate(&operands[1])?) { 0 } else { 2 }])?
            }
            ExprKind::Broken => return Err(Failure::broken(expr.span)),
        };
        self.admit(&value, expr.span).map(|()| value)
    }

    fn admit(self, value: &Value, span: Span) -> Fallible<()> {
        let bytes = size(value);
        within_limit(bytes, span)?;
        self.work.set(self.work.get().saturating_add(bytes));
        let message = if self.work.get() > WORK_LIMIT {
            format!("The values of this turn add up to more than the limit of {} MB.", WORK_LIMIT / 1_000_000)
        } else if depth(value) > MAX_DEPTH.into() {
            format!("This value is nested more than {MAX_DEPTH} deep, which is the limit.")
        } else {
            return Ok(());
        };
        Err(Failure::new(span, message))
    }

    fn all(self, exprs: &[Expr]) -> Fallible<Vec<Value>> {
        let mut total = 0;
        let each = |expr: &Expr| {
            let value = self.evaluate(expr)?;
            total += size(&value);
            // Two values at the limit may still be compared or searched.
            within_limit(total / 2, expr.span).map(|()| value)
        };
        exprs.iter().map(each).collect()
    }

    fn fill(self, parts: &[Part], span: Span) -> Fallible<String> {
        let mut text = String::new();
        for part in parts {
            match part {
                Part::Text(prose) => text.push_str(prose),
                Part::Hole(hole) => text.push_str(&self.text(hole)?),
            }
            within_limit(text.len(), span)?;
        }
        Ok(text)
    }
}

pub(crate) fn within_limit(bytes: usize, span: Span) -> Fallible<()> {
    if bytes <= VALUE_LIMIT {
        return Ok(());
    }
    Err(Failure::new(span, format!("This value has grown past the limit of {} MB.", VALUE_LIMIT / 1_000_000)))
}

fn unary(operator: Operator, operand: &Value) -> Result<Value, String> {
    match (operator, operand.as_f64()) {
        (Operator::Not, _) => Ok((!is_truthy(operand)).into()),
        (Operator::Minus, Some(amount)) => Ok(number(-amount)),
        (Operator::Plus, Some(amount)) => Ok(number(amount)),
        _ => Err(format!("Cannot apply `{}` to {}.", operator.text(), describe(operand))),
    }
}

fn binary(operator: Operator, left: &Value, right: &Value) -> Result<Value, String> {
    let numbers = left.as_f64().zip(right.as_f64());
    let ordered = |accepts: fn(Ordering) -> bool| order(left, right).map(|order| Value::Bool(accepts(order)));
    let value = match (operator, left, right) {
        (Operator::Equal | Operator::Is, ..) => Some(equal(left, right).into()),
        (Operator::NotEqual | Operator::IsNot, ..) => Some((!equal(left, right)).into()),
        (Operator::Less, ..) => ordered(Ordering::is_lt),
        (Operator::LessOrEqual, ..) => ordered(Ordering::is_le),
        (Operator::Greater, ..) => ordered(Ordering::is_gt),
        (Operator::GreaterOrEqual, ..) => ordered(Ordering::is_ge),
        (Operator::Plus, Value::String(left), Value::String(right)) => Some(format!("{left}{right}").into()),
        (Operator::Plus, Value::Array(left), Value::Array(right)) => Some([&left[..], right].concat().into()),
        (Operator::Plus, ..) => numbers.map(|(left, right)| number(left + right)),
        (Operator::Minus, ..) => numbers.map(|(left, right)| number(left - right)),
        _ => None,
    };
    match value {
        Some(Value::Null) => Err("This number is too large.".into()),
        Some(value) => Ok(value),
        None => {
            Err(format!("Cannot apply `{}` to {} and {}.", operator.text(), describe(left), describe(right)))
        }
    }
}

pub(crate) fn order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::String(left), Value::String(right)) => Some(left.cmp(right)),
        _ => left.as_f64()?.partial_cmp(&right.as_f64()?),
    }
}
