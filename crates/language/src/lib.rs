//! The dialects of Agent Script, for agents and for flows: their schemas, names, types and rules.
//!
//! [`Analysis::new`] parses a script, lowers the tree to a [`Program`] against the [`schema`], and
//! then applies the rules that need the whole program.

mod codes;
mod diagnostic;
mod dialect;
pub mod edits;
pub mod json_path;
mod lower;
mod misaligned;
pub mod program;
mod report;
mod rules;
pub mod schema;
mod types;

pub use codes::{Code, Example, Surroundings};
pub use diagnostic::{Diagnostic, Located, Severity};
pub use dialect::Dialect;
pub use rules::{is_goal_based, is_storable_name};

use arcstr::ArcStr;
use program::Program;
use std::cell::OnceCell;
use std::rc::Rc;
use tableread_syntax::{Lines, Node, Span, Tree};

/// The size of the largest script, in bytes.
pub const SCRIPT_LIMIT: usize = 4_000_000;

/// All that is known about one text.
#[derive(Debug)]
pub struct Analysis {
    pub tree: Tree,
    pub program: Rc<Program>,
    /// In source order.
    pub diagnostics: Vec<Diagnostic>,
    lines: OnceCell<Lines>,
}

impl Analysis {
    pub fn new(source: impl Into<ArcStr>) -> Self {
        let mut analysis = Analysis::plain(source.into());
        if let Some(cause) = dialect::missing_header(&analysis).or_else(|| misaligned::cause(&analysis)) {
            analysis.diagnostics = vec![cause];
        }
        analysis
    }

    fn plain(source: ArcStr) -> Self {
        let refusal = check_size(source.len()).err();
        let tree = tableread_syntax::parse(if refusal.is_none() { &source } else { "" });
        let mut report = report::Report::new(&tree);
        let program = lower::lower(&source, tree.root(&source), &mut report);
        let diagnostics = match refusal {
            Some(message) => vec![Diagnostic::new(Code::LimitExceeded, Span::default(), message)],
            None => {
                rules::check(&program, tree.root(&source), &mut report);
                report.finish(&source, program.dialect)
            }
        };
        Analysis { tree, program: Rc::new(program), diagnostics, lines: OnceCell::new() }
    }

    pub fn source(&self) -> &ArcStr {
        &self.program.source
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root(self.source())
    }

    pub fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::new(self.source()))
    }

    /// The line on which `span` starts, counted from 1.
    pub fn line(&self, span: Span) -> u32 {
        self.lines().line(span.start) + 1
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }
}

/// Refuses a script of more than [`SCRIPT_LIMIT`] bytes.
pub fn check_size(bytes: usize) -> Result<(), String> {
    if bytes <= SCRIPT_LIMIT {
        return Ok(());
    }
    Err(format!("This script has {bytes} bytes. The limit is {} MB.", SCRIPT_LIMIT / 1_000_000))
}
