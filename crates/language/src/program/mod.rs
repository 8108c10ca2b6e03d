//! What a script means, with names resolved. The compiler, runtime and canvas all read this.
//!
//! A script with errors still has a program: what could not be understood is `Broken`. What
//! Salesforce silently leaves out is `Dropped`. Every part has a span that leads back to the text.

mod exits;
mod expression;
mod logic;
mod model;
mod settings;
mod subagent;

pub use exits::{Exit, ExitKind};
pub use expression::{Expr, ExprKind, Function, Part, SystemVariable, decimal};
pub use logic::{Assignment, Binding, Branch, Call, Directive, Duty, Statement, StatementKind};
pub use model::Model;
pub(crate) use model::PARAMETERS;
pub use settings::{Content, Declaration, Modifier, Scalar, Setting, Settings, Type, title_case};
pub use subagent::{
    Action, Keyword, Port, Ports, PythonCode, Render, Subagent, SubagentKind, Tool, ToolKind,
};

use crate::Dialect;
use arcstr::ArcStr;
use std::borrow::Cow;
use std::ops::Index;
use tableread_syntax::Span;

/// Text that is cheap to copy: usually a slice of the script.
pub type Str = arcstr::Substr;

#[derive(Debug, Default)]
pub struct Program {
    pub source: ArcStr,
    pub dialect: Dialect,
    /// The top-level blocks other than variables and subagents.
    pub settings: Settings,
    pub variables: Vec<Declaration>,
    /// In source order.
    pub subagents: Vec<Subagent>,
    pub start: Option<SubagentId>,
    /// The action definitions of all subagents.
    pub actions: Vec<Action>,
    /// Every name that was resolved, in no order.
    pub uses: Vec<Use>,
    pub(crate) blocks: Vec<Vec<Statement>>,
}

/// A name in a reference or a `with`, and the name that declares it.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub name: Span,
    pub declaration: Span,
}

macro_rules! ids {
    ($($id:ident indexes $field:ident: $item:ty;)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub usize);

        impl Index<$id> for Program {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0]
            }
        }
    )*};
}

ids! {
    VariableId indexes variables: Declaration;
    SubagentId indexes subagents: Subagent;
    ActionId indexes actions: Action;
    BlockId indexes blocks: [Statement];
}

impl BlockId {
    /// Every program has this block, and it has no statements.
    pub const EMPTY: BlockId = BlockId(0);
}

impl Program {
    pub fn text(&self, span: Span) -> &str {
        &self.source[span.range()]
    }

    pub fn is_flow(&self) -> bool {
        self.dialect == Dialect::Fabric
    }

    pub fn name(&self) -> Option<&str> {
        let config = self.settings.block("config");
        config.text("developer_name").or(config.text("agent_name"))
    }

    pub fn label(&self) -> Option<Cow<'_, str>> {
        let config = self.settings.block("config");
        let written = config.text("agent_label").or(config.text("label")).filter(|label| !label.is_empty());
        written
            .map(Cow::Borrowed)
            .or_else(|| self.name().map(|name| title_case(&name.replace('-', "_")).into()))
    }

    /// The `welcome` or `error` message.
    pub fn message(&self, kind: &str) -> Option<&Expr> {
        self.settings.block("system").block("messages").value(kind)
    }

    /// The system instructions in force in `subagent`: its own, or else the agent's (R6).
    pub fn system_instructions(&self, subagent: &Subagent) -> BlockId {
        let own = subagent.settings.block("system").logic("instructions");
        if self[own].is_empty() { self.settings.block("system").logic("instructions") } else { own }
    }

    /// Whether each message enters the start agent, rather than the subagent that spoke last (R4).
    pub fn restarts_each_turn(&self) -> bool {
        let config = self.settings.block("config");
        config.flag("additional_parameter__reset_to_initial_node") != Some(false)
            && config.block("runtime").flag("reset_to_initial_node") != Some(false)
    }

    pub fn variable(&self, name: &str) -> Option<VariableId> {
        self.variables.iter().position(|variable| variable.name == name).map(VariableId)
    }

    /// Every statement, in no particular order.
    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.blocks.iter().flatten()
    }

    pub fn tools(&self) -> impl Iterator<Item = &Tool> {
        self.subagents.iter().flat_map(|subagent| &subagent.tools)
    }

    /// Every use of an action, by a tool or by `run`.
    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        let runs = self.statements().filter_map(|statement| {
            if let StatementKind::Run(call) = &statement.kind { Some(call) } else { None }
        });
        self.tools()
            .filter_map(|tool| if let ToolKind::Action(call) = &tool.kind { Some(call) } else { None })
            .chain(runs)
    }

    /// Every outermost expression in logic, prose and tools.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.statements().flat_map(Statement::expressions).chain(self.tools().flat_map(Tool::expressions))
    }

    /// Calls `visit` on each statement of `block`, and of the branches in it, in source order.
    pub fn walk<'a>(&'a self, block: BlockId, visit: &mut impl FnMut(&'a Statement)) {
        for statement in &self[block] {
            visit(statement);
            if let StatementKind::If(branches) = &statement.kind {
                branches.iter().for_each(|branch| self.walk(branch.body, visit));
            }
        }
    }
}
