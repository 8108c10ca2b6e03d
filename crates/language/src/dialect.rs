//! The two dialects, and the header that selects one.

use crate::program::Keyword;
use crate::report::Report;
use crate::schema::{self, Fields};
use crate::{Analysis, Code, Diagnostic, Severity};
use tableread_syntax::ast::Entry;
use tableread_syntax::{Fix, Span};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// A conversational agent.
    #[default]
    Agentforce,
    /// A flow of nodes, in the dialect of MuleSoft Agent Fabric.
    Fabric,
}

const FABRIC: &str = "AGENTFABRIC";
const MAJOR_VERSION: &str = "1";
/// How far down the header may stand.
const HEADER_LINES: usize = 10;

impl Dialect {
    pub fn of(source: &str) -> Dialect {
        match Header::find(source) {
            Some(header) if source[header.name.range()].eq_ignore_ascii_case(FABRIC) => Dialect::Fabric,
            _ => Dialect::Agentforce,
        }
    }

    /// The top-level blocks.
    pub fn root(self) -> Fields {
        match self {
            Dialect::Agentforce => schema::AGENT,
            Dialect::Fabric => schema::FLOW,
        }
    }

    /// The kind of block that `word` opens, if a turn can enter it.
    pub fn keyword(self, word: &str) -> Option<Keyword> {
        Keyword::named(word).filter(|_| self.root().iter().any(|field| field.key == word && field.is_named()))
    }

    /// Agent Fabric accepts these, though the line cannot work.
    pub(crate) fn severity(self, code: Code, usual: Severity) -> Severity {
        use Code::*;
        let is_let_pass = matches!(
            code,
            UnknownIdentifier
                | IdentifierConfusableBoolean
                | IdentifierConfusableNone
                | NullNotAllowed
                | UnsupportedExpression
                | FunctionArgumentCount
                | MissingActionReference
                | RunWithEllipsis
                | TransitionMissingTarget
                | UnsupportedNestedIf
                | UnsupportedSystemInstructionStatement
        );
        if self == Dialect::Fabric && is_let_pass { usual.max(Severity::Warning) } else { usual }
    }
}

/// `# @dialect: NAME=VERSION`.
struct Header {
    name: Span,
    major_version: Span,
}

impl Header {
    fn find(source: &str) -> Option<Header> {
        let mut lines = source.trim_start_matches('\u{feff}').split_inclusive('\n').take(HEADER_LINES);
        let rest = lines.find_map(|line| {
            let (word, rest) = line.trim_start().strip_prefix('#')?.split_once(':')?;
            word.trim_start().eq_ignore_ascii_case("@dialect").then(|| rest.trim_start())
        })?;
        let leading = |text: &str, fits: fn(char) -> bool| {
            let start = text.as_ptr() as usize - source.as_ptr() as usize;
            Span::new(start, start + text.len() - text.trim_start_matches(fits).len())
        };
        let name = leading(rest, |letter| letter.is_ascii_alphanumeric() || letter == '_');
        let version = rest[name.range().len()..].strip_prefix('=').unwrap_or(&rest[..0]);
        Some(Header { name, major_version: leading(version, |digit| digit.is_ascii_digit()) })
    }
}

pub(crate) fn check_version(source: &str, report: &mut Report) {
    let Some(span) = Header::find(source).map(|header| header.major_version) else { return };
    if !["", MAJOR_VERSION].contains(&&source[span.range()]) {
        report
            .add(Code::InvalidVersion, span, format!("Agent Fabric has only version {MAJOR_VERSION}."))
            .fix(Fix::write(span, MAJOR_VERSION));
    }
}

/// Read as an agent, a flow has an error in nearly every block. They have this one cause.
pub(crate) fn missing_header(analysis: &Analysis) -> Option<Diagnostic> {
    let source = analysis.source();
    let is_flow_trigger =
        |entry: &Entry| entry.key_text() == "trigger" && entry.node.field("on_message").is_some();
    let trigger = analysis.root().entries().find(is_flow_trigger).filter(|_| !analysis.program.is_flow())?;
    let start = source.len() - source.trim_start_matches('\u{feff}').len();
    let header = format!("# @dialect: {FABRIC}={MAJOR_VERSION}");
    let fix = match Header::find(source) {
        Some(header) => Fix::write(header.name, FABRIC),
        None => Fix::write(Span::new(start, start), &format!("{header}\n\n")),
    };
    let message = format!("This looks like a flow, and a flow starts with the line `{header}`.");
    Some(Diagnostic { fix: Some(fix), ..Diagnostic::new(Code::MissingDialect, trigger.title(), message) })
}
