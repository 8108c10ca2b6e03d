//! A condition as script, together with its opposite.

use super::Thing;
use crate::desk::Desk;
use tableread_language::program::{Declaration, ExprKind, Scalar};

#[derive(Clone)]
pub struct Test {
    pub holds: String,
    pub fails: String,
    /// Variables, and outputs that must be kept in variables of the same name first.
    pub reads: Vec<Thing>,
}

impl Test {
    pub fn negated(self) -> Test {
        Test { holds: self.fails, fails: self.holds, ..self }
    }

    pub fn negated_if(self, is_negated: bool) -> Test {
        if is_negated { self.negated() } else { self }
    }

    pub fn flag(code: &str) -> Test {
        Test { holds: code.into(), fails: format!("not {code}"), reads: Vec::new() }
    }

    /// Both expressions, grouped where `and` would tear one apart.
    pub fn both(left: &str, right: &str) -> String {
        let grouped = |code: &str| {
            if code.contains(" or ") || code.contains(" if ") { format!("({code})") } else { code.to_owned() }
        };
        format!("{} and {}", grouped(left), grouped(right))
    }

    pub(super) fn and(self, other: Test) -> Test {
        let (holds, fails) =
            (Test::both(&self.holds, &other.holds), format!("{} or {}", self.fails, other.fails));
        Test { holds, fails, reads: [self.reads, other.reads].concat() }
    }

    pub(super) fn or(self, other: Test) -> Test {
        self.negated().and(other.negated()).negated()
    }
}

impl Desk<'_> {
    /// Ordering `None`, or measuring it, would stop the turn (R26).
    pub(super) fn compared(&self, subject: Thing, [operator, opposite]: [&str; 2], value: &str) -> Test {
        let reference = subject.code(self.program);
        let declaration = subject.declaration(self.program);
        let is_list = declaration.and_then(|one| one.ty).is_some_and(|ty| ty.is_list);
        let left = if is_list { format!("len({reference})") } else { reference.clone() };
        let test = Test {
            holds: format!("{left} {operator} {value}"),
            fails: format!("{left} {opposite} {value}"),
            reads: vec![subject],
        };
        let is_safe = declaration.is_some_and(has_default) || operator == "==" && !is_list;
        if is_safe { test } else { self.is_set(subject).and(test) }
    }

    fn is_set(&self, subject: Thing) -> Test {
        let code = subject.code(self.program);
        Test { holds: format!("{code} is not None"), fails: format!("{code} is None"), reads: vec![subject] }
    }

    /// That a variable is true, or has something in it.
    pub fn presence(&self, subject: Thing) -> Test {
        let ty = subject.declaration(self.program).and_then(|one| one.ty);
        match ty.map(|ty| (ty.is_list, ty.scalar.representation())) {
            Some((true, _) | (_, Scalar::Number)) => self.compared(subject, [">", "<="], "0"),
            Some((_, Scalar::String)) => self.compared(subject, ["!=", "=="], "\"\""),
            Some((_, Scalar::Object)) => self.is_set(subject),
            _ => Test { reads: vec![subject], ..Test::flag(&subject.code(self.program)) },
        }
    }
}

fn has_default(declaration: &Declaration) -> bool {
    declaration.default.as_ref().is_some_and(|default| !matches!(default.kind, ExprKind::None))
}
