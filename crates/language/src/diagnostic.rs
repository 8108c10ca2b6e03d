//! One problem with a script.

use crate::{Analysis, Code};
use serde::Serialize;
use tableread_syntax::{Fix, Position, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Salesforce rejects the script.
    Error,
    /// Salesforce accepts the script, but it may not do what it says.
    Warning,
    Info,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Info => "info",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    pub span: Span,
    /// The cause, then a hint. Code stands between backticks.
    pub message: String,
    pub fix: Option<Fix>,
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Diagnostic { code, severity: code.severity(), span, message: message.into(), fix: None }
    }

    pub(crate) fn fix(&mut self, fix: impl Into<Option<Fix>>) -> &mut Self {
        self.fix = fix.into();
        self
    }

    pub(crate) fn hint(&mut self, hint: &str) -> &mut Self {
        self.message.push(' ');
        self.message.push_str(hint);
        self
    }

    /// Offers `meant` in place of the text at `span`, or else gives the hint `otherwise`.
    pub(crate) fn suggest(&mut self, span: Span, meant: Option<&str>, otherwise: &str) -> &mut Self {
        match meant {
            Some(meant) => self.hint(&format!("Did you mean `{meant}`?")).fix(Fix::write(span, meant)),
            None if otherwise.is_empty() => self,
            None => self.hint(otherwise),
        }
    }
}

/// A diagnostic as the command and the package give it. Lines and columns count from 1.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Located<'a> {
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
    pub severity: Severity,
    pub code: &'static str,
    pub message: &'a str,
    /// The title of the automatic fix.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<&'a str>,
}

impl<'a> Located<'a> {
    pub fn new(
        [start, end]: [Position; 2],
        severity: Severity,
        code: &'static str,
        message: &'a str,
        fix: Option<&'a str>,
    ) -> Self {
        let [line, column, end_line, end_column] =
            [start.line, start.column, end.line, end.column].map(|index| index + 1);
        Located { line, column, end_line, end_column, severity, code, message, fix }
    }
}

impl Analysis {
    pub fn locate<'a>(
        &self,
        Diagnostic { code, severity, span, message, fix }: &'a Diagnostic,
    ) -> Located<'a> {
        let ends = [span.start, span.end].map(|offset| self.lines().position(self.source(), offset));
        Located::new(ends, *severity, code.name(), message, fix.as_ref().map(|fix| fix.title.as_str()))
    }
}
