//! Turns the tree into a [`Program`], reporting whatever does not fit on the way.
//!
//! Names are declared before anything that may use them is lowered, so blocks can come in any order.

mod blocks;
mod declarations;
mod expressions;
mod flow;
mod functions;
mod names;
mod prose;
mod references;
mod renders;
mod runs;
mod snippet;
mod statements;
mod subagents;
mod tools;
mod values;
mod workflows;

use crate::Dialect;
use crate::program::{ActionId, BlockId, Program, Statement, Str, SubagentId, SubagentKind, Use};
use crate::report::Report;
use crate::schema::{AGENT, Place, VARIABLE};
use arcstr::ArcStr;
use names::Names;
pub(crate) use renders::BUILT_IN_FORMAT;
use std::borrow::Cow;
use tableread_syntax::ast::Entry;
use tableread_syntax::{Node, Span};

pub(crate) fn lower(source: &ArcStr, root: Node, report: &mut Report) -> Program {
    let program = Program {
        source: source.clone(),
        dialect: Dialect::of(source),
        blocks: vec![Vec::new()],
        ..Program::default()
    };
    let mut lowerer = Lowerer {
        root,
        program,
        report,
        names: Names::default(),
        scope: Scope::default(),
        flow: flow::Flow::default(),
    };
    if lowerer.program.is_flow() {
        lowerer.flow()
    } else {
        lowerer.agent_script()
    }
    lowerer.report_unresolved();
    lowerer.report_unused();
    lowerer.program
}

struct Lowerer<'a, 'r> {
    root: Node<'a>,
    program: Program,
    report: &'r mut Report,
    names: Names<'a>,
    scope: Scope<'a>,
    flow: flow::Flow<'a>,
}

/// What surrounds the text that is being lowered.
#[derive(Clone, Copy, Default)]
struct Scope<'a> {
    subagent: Option<(SubagentId, SubagentKind)>,
    connection: Option<Entry<'a>>,
    place: Place,
    outputs: Outputs,
    /// Whether an `if` is open.
    in_branch: bool,
}

/// What `@outputs` refers to.
#[derive(Clone, Copy, Default, PartialEq)]
enum Outputs {
    #[default]
    Nothing,
    Of(ActionId),
    /// An action that is not waited for.
    Detached,
    /// A connected agent, or an action that could not be found.
    Unknown,
}

impl<'a> Lowerer<'a, '_> {
    fn agent_script(&mut self) {
        let root = self.root;
        let blocks = self.fields(root, AGENT);
        let with_key = |key: &'static str| {
            blocks.iter().filter(move |(field, _)| field.key == key).map(|(_, entry)| *entry)
        };
        let subagents = blocks
            .iter()
            .filter_map(|(field, entry)| Some((Dialect::Agentforce.keyword(field.key)?, *entry)));
        let subagents = self.declare_subagents(subagents);
        self.names.knowledge = with_key("knowledge").next_back();
        self.names.skills = with_key("skill_definitions").next_back();
        self.names.connections = with_key("connection").collect();
        if let Some(variables) = with_key("variables").next_back() {
            self.declare_variables(variables);
            self.program.variables = self.declarations(variables, VARIABLE);
        } else if self.report.faults() == 0 {
            self.names.lenient_config = with_key("config").next_back();
        }
        if let Some(actions) = with_key("actions").next_back() {
            self.actions(actions);
        }
        for &(field, entry) in &blocks {
            self.scope.connection = (field.key == "connection").then_some(entry);
            let setting = self.setting(entry, field);
            self.program.settings.0.extend(setting);
        }
        self.scope.connection = None;
        for (keyword, entry) in subagents {
            self.subagent(keyword, entry);
        }
        self.check_left_out_names();
        self.report_topics();
        self.require_frame(with_key("config").next().is_some());
    }

    /// Runs `lower` in another scope.
    fn within<T>(&mut self, scope: Scope<'a>, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = lower(self);
        self.scope = outer;
        result
    }

    fn at<T>(&mut self, place: Place, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.within(Scope { place, ..self.scope }, lower)
    }

    /// Runs `lower`, and says whether it found no fault.
    fn soundly<T>(&mut self, line: Node, lower: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let before = self.report.faults();
        let result = lower(self);
        (result, !line.is_broken() && self.report.faults() == before)
    }

    /// Notes that `name` stands for what is declared at `declaration`.
    fn resolved(&mut self, name: Node, declaration: Span) {
        self.program.uses.push(Use { name: name.span(), declaration });
    }

    fn source(&self) -> &'a str {
        self.root.source()
    }

    /// `text` must be borrowed from the script, or owned.
    fn str(&self, text: impl Into<Cow<'a, str>>) -> Str {
        match text.into() {
            Cow::Borrowed(slice) => self.program.source.substr_from(slice),
            Cow::Owned(owned) => owned.into(),
        }
    }

    fn block(&mut self, statements: Vec<Statement>) -> BlockId {
        if statements.is_empty() {
            return BlockId::EMPTY;
        }
        self.program.blocks.push(statements);
        BlockId(self.program.blocks.len() - 1)
    }
}
