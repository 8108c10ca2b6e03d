//! Expressions and prose.

use super::{Program, Scalar, Str, VariableId};
use crate::Dialect;
use tableread_syntax::{Operator, Span};

#[derive(Clone, Debug)]
pub struct Expr {
    pub span: Span,
    pub kind: ExprKind,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    None,
    Boolean(bool),
    Number(f64),
    /// A quoted string, or prose without holes.
    String(Str),
    /// Prose with holes.
    Template(Vec<Part>),
    List(Vec<Expr>),
    Object(Vec<(Str, Expr)>),
    /// `...`: the model supplies the value.
    Ellipsis,
    /// A `...` in a `set`, which nobody fills.
    Dots,
    Variable(VariableId),
    /// `@outputs`, the result of the action in question.
    Outputs,
    System(SystemVariable),
    /// `@inputs.name`, a parameter of the connection.
    Input(Str),
    /// A reference that stands for its name, such as `{!@actions.find}` in prose.
    Name(Str),
    /// A reference to something on the platform, such as `@MessagingSession.Id`, without its `@`.
    External(Str),
    Member(Box<Expr>, Str),
    Index(Box<[Expr; 2]>),
    /// The object, then start, stop and step. A bound that was left out is `None`.
    Slice(Box<[Expr; 4]>),
    /// The separator of `concat` is always its last argument. That of `uuid` tells it from the script's other calls.
    Call(Function, Vec<Expr>),
    Unary(Operator, Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    /// `a < b < c`, which compares each pair of neighbours.
    Chain(Vec<Operator>, Vec<Expr>),
    /// The value if true, the condition, the value if false.
    Conditional(Box<[Expr; 3]>),
    Broken,
}

#[derive(Clone, Debug)]
pub enum Part {
    Text(Str),
    Hole(Expr),
}

impl Expr {
    pub fn as_str(&self) -> Option<&str> {
        if let ExprKind::String(text) = &self.kind { Some(text) } else { None }
    }

    pub fn is_literal(&self) -> bool {
        matches!(self.kind, ExprKind::None | ExprKind::Boolean(_) | ExprKind::Number(_) | ExprKind::String(_))
    }

    /// Calls `visit` on this expression and on each one inside it.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        self.operands().for_each(|operand| operand.walk(visit));
    }

    /// The expressions directly inside this one.
    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        let (operands, parts, fields): (&[Expr], &[Part], &[(Str, Expr)]) = match &self.kind {
            ExprKind::Template(parts) => (&[], parts, &[]),
            ExprKind::Object(fields) => (&[], &[], fields),
            ExprKind::List(items) | ExprKind::Call(_, items) | ExprKind::Chain(_, items) => (items, &[], &[]),
            ExprKind::Member(operand, _) | ExprKind::Unary(_, operand) => {
                (std::slice::from_ref(operand), &[], &[])
            }
            ExprKind::Index(operands) | ExprKind::Binary(_, operands) => (&**operands, &[], &[]),
            ExprKind::Slice(operands) => (&**operands, &[], &[]),
            ExprKind::Conditional(operands) => (&**operands, &[], &[]),
            _ => (&[], &[], &[]),
        };
        let holes =
            parts.iter().filter_map(|part| if let Part::Hole(hole) = part { Some(hole) } else { None });
        operands.iter().chain(holes).chain(fields.iter().map(|(_, value)| value))
    }

    pub fn reads(&self, variable: VariableId) -> bool {
        let mut found = false;
        self.walk(&mut |part| found |= matches!(part.kind, ExprKind::Variable(read) if read == variable));
        found
    }

    /// How tightly the outermost operator binds; higher is tighter.
    pub fn precedence(&self) -> u8 {
        match &self.kind {
            ExprKind::Conditional(_) => 0,
            ExprKind::Binary(operator, _) | ExprKind::Unary(operator @ Operator::Not, _) => {
                operator.precedence()
            }
            ExprKind::Chain(..) => Operator::Equal.precedence(),
            ExprKind::Unary(..) => Operator::SIGN_PRECEDENCE,
            _ => u8::MAX,
        }
    }
}

impl Program {
    /// Prose with its holes as they were written.
    pub fn unfilled(&self, text: &Expr) -> String {
        let ExprKind::Template(parts) = &text.kind else {
            return text.as_str().unwrap_or_default().to_owned();
        };
        let written = |part: &Part| match part {
            Part::Text(text) => text.to_string(),
            Part::Hole(hole) => format!("{{!{}}}", self.text(hole.span)),
        };
        parts.iter().map(written).collect()
    }
}

/// Declares an enum whose variants are words of the language.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($variant,)* }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $($name::$variant => $word,)* }
            }

            pub fn named(word: &str) -> Option<$name> {
                match word { $($word => Some($name::$variant),)* _ => None }
            }

            pub fn names() -> impl Iterator<Item = &'static str> + Clone {
                Self::ALL.iter().map(|word| word.name())
            }
        }
    };
}
pub(super) use words;

words! {
    Function {
        Len = "len",
        Min = "min",
        Max = "max",
        Lower = "lower",
        Upper = "upper",
        Concat = "concat",
        ToJson = "to_json",
        FromJson = "from_json",
        JsonPath = "json_path",
        Uuid = "uuid",
        Now = "now",
        Strip = "strip",
        StartsWith = "startswith",
        EndsWith = "endswith",
        Capitalize = "capitalize",
        Join = "join",
        Split = "split",
        SplitLines = "splitlines",
        Abs = "abs",
        Round = "round",
        Sum = "sum",
        ParseJson = "parse_json",
        Message = "a2a.message",
        Artifact = "a2a.artifact",
        Parts = "a2a.parts",
        TextPart = "a2a.textPart",
        DataPart = "a2a.dataPart",
        FilePart = "a2a.filePart",
    }
}

words! {
    /// The members of `@system_variables`.
    SystemVariable {
        UserInput = "user_input",
        UserId = "user_id",
        CurrentModality = "current_modality",
        CurrentConnection = "current_connection",
        LastReply = "last_reply",
        UploadedFiles = "uploaded_files",
    }
}

impl Function {
    /// Both dialects have the first three.
    pub fn all_in(dialect: Dialect) -> impl Iterator<Item = Function> + Clone {
        let (agents, flows) = Function::ALL[3..].split_at(Function::Uuid as usize - 3);
        Function::ALL[..3].iter().chain(if dialect == Dialect::Fabric { flows } else { agents }).copied()
    }

    pub fn result(self) -> Option<Scalar> {
        match self {
            Function::Len | Function::Abs | Function::Round | Function::Sum => Some(Scalar::Number),
            Function::StartsWith | Function::EndsWith => Some(Scalar::Boolean),
            Function::Uuid | Function::Now | Function::Strip | Function::Capitalize | Function::Join => {
                Some(Scalar::String)
            }
            Function::Lower | Function::Upper | Function::Concat | Function::ToJson => Some(Scalar::String),
            _ => None,
        }
    }
}

/// A number as people write it, such as `-007.5` or `3.`.
///
/// The page has JSON's reader anyway. That of the standard library would add a table of 10 kB.
pub fn decimal(text: &str) -> Option<f64> {
    let (sign, unsigned) =
        text.strip_prefix('-').map_or(("", text.trim_start_matches('+')), |rest| ("-", rest));
    let digits = unsigned.trim_start_matches('0');
    let zero = if digits.starts_with(|first: char| first.is_ascii_digit()) { "" } else { "0" };
    let json = [sign, zero, digits.strip_suffix('.').unwrap_or(digits)].concat();
    serde_json::from_str::<serde_json::Value>(&json)
        .ok()?
        .as_f64()
        .filter(|_| unsigned.contains(|digit: char| digit.is_ascii_digit()))
}

#[test]
fn decimals_read_as_the_standard_library_has_them() {
    for text in [
        "0",
        "-007.5",
        "3.",
        ".5",
        "+2",
        "1e3",
        "0.30000000000000004",
        "12345678901234567890123",
        "",
        ".",
        "-",
        "1.2.3",
        "0x1",
    ] {
        assert_eq!(decimal(text), text.parse().ok(), "{text}");
    }
}
