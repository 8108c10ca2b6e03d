//! What the script reads and writes, and under which conditions.

use rustc_hash::FxHashMap;
use tableread_language::program::{
    Assignment, BlockId, Call, Expr, ExprKind, Program, StatementKind, Subagent, SubagentId, SubagentKind,
    SystemVariable, ToolKind, VariableId,
};
use tableread_runtime::Callee;
use tableread_syntax::Span;

/// Something whose value can differ between conversations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell<'a> {
    Variable(VariableId),
    System(SystemVariable),
    Output(Callee, &'a str),
}

/// An expression, with whose `@outputs` it would read.
#[derive(Clone, Copy)]
pub struct Term<'a> {
    pub expr: &'a Expr,
    pub outputs: Option<Callee>,
}

impl<'a> Term<'a> {
    pub fn part(self, expr: &'a Expr) -> Term<'a> {
        Term { expr, ..self }
    }
}

/// A stretch of the script that runs as one. It is reached from its parent, if its condition allows.
#[derive(Clone, Default)]
pub struct Site<'a> {
    pub parent: Option<usize>,
    pub condition: Option<Term<'a>>,
    pub subagent: SubagentId,
    /// The tools that lead here, by their index in the subagent.
    pub tools: Vec<usize>,
    /// Whether it runs again after any tool, as instructions do (R5).
    pub is_repeated: bool,
}

pub struct Write<'a> {
    /// `None` if the model supplies it.
    pub value: Option<Term<'a>>,
    pub site: usize,
}

pub struct Facts<'a> {
    pub program: &'a Program,
    pub sites: Vec<Site<'a>>,
    /// By variable.
    pub writes: Vec<Vec<Write<'a>>>,
    /// The sites that can take a turn elsewhere, or end it.
    pub jumps: Vec<usize>,
    /// Every outermost expression, with the site that evaluates it.
    pub terms: Vec<(Term<'a>, usize)>,
    pub conditions: Vec<Term<'a>>,
    /// Each use of an action, by the span of its tool or `run`.
    pub calls: Vec<(Span, &'a Call, usize)>,
    /// The variables that `ask for` waits for.
    pub asked: Vec<VariableId>,
    /// By the start of a tool's name or of a branch.
    pub site_at: FxHashMap<u32, usize>,
}

impl<'a> Facts<'a> {
    pub fn new(program: &'a Program) -> Self {
        let mut facts = Facts {
            program,
            sites: vec![Site::default()],
            writes: program.variables.iter().map(|_| Vec::new()).collect(),
            jumps: Vec::new(),
            terms: Vec::new(),
            conditions: Vec::new(),
            calls: Vec::new(),
            asked: Vec::new(),
            site_at: FxHashMap::default(),
        };
        facts.block(program.settings.block("system").logic("instructions"), 0, None);
        for (index, subagent) in program.subagents.iter().enumerate() {
            facts.subagent(SubagentId(index), subagent);
        }
        facts
    }

    /// A variable that nothing writes and nobody supplies is a constant, and no cell.
    pub fn cell(&self, term: Term<'a>) -> Option<Cell<'a>> {
        match &term.expr.kind {
            ExprKind::Variable(id) => (self.program[*id].is_context() || !self.writes[id.0].is_empty())
                .then_some(Cell::Variable(*id)),
            ExprKind::System(variable) => Some(Cell::System(*variable)),
            ExprKind::Member(object, name) if matches!(object.kind, ExprKind::Outputs) => {
                Some(Cell::Output(term.outputs?, name))
            }
            ExprKind::Index(operands) if matches!(operands[0].kind, ExprKind::Outputs) => {
                Some(Cell::Output(term.outputs?, operands[1].as_str()?))
            }
            _ => None,
        }
    }

    /// Whether the context or the model can give the variable a value.
    pub fn is_supplied(&self, id: VariableId) -> bool {
        self.program[id].is_context() || self.writes[id.0].iter().any(|write| write.value.is_none())
    }

    /// Each once.
    pub fn cells(&self, term: Term<'a>) -> Vec<Cell<'a>> {
        let mut cells = Vec::new();
        term.expr.walk(&mut |part| {
            let cell = self.cell(term.part(part)).filter(|cell| !cells.contains(cell));
            cells.extend(cell);
        });
        cells
    }

    fn subagent(&mut self, id: SubagentId, subagent: &'a Subagent) {
        let once = self.site(Site { subagent: id, ..Site::default() });
        let repeated = self.site(Site { subagent: id, is_repeated: true, ..Site::default() });
        let is_connected = subagent.kind == SubagentKind::Connected;
        let bound = subagent.settings.declarations("inputs").iter().filter(|_| is_connected);
        self.evaluates(bound.flat_map(|input| &input.default), once, None);
        self.block(subagent.settings.block("system").logic("instructions"), once, None);
        self.block(subagent.before, once, None);
        self.block(subagent.instructions, repeated, None);
        self.block(subagent.after, once, None);
        self.supplies(subagent.ports.whole.filter(|_| subagent.kind == SubagentKind::Reasoning), once);
        for (index, tool) in subagent.tools.iter().enumerate() {
            self.evaluates(&tool.guard, once, None);
            self.conditions.extend(tool.guard.iter().map(|expr| Term { expr, outputs: None }));
            let site = self.site(Site { subagent: id, tools: vec![index], ..Site::default() });
            self.site_at.insert(tool.name_span.start, site);
            self.supplies(self.program.ports_of(tool).iter().map(|port| port.variable), site);
            let (mut outputs, mut follows) = (None, site);
            match &tool.kind {
                ToolKind::Action(call) => {
                    outputs = self.call(tool.span, call, site, None);
                    // The follow-ups of every tool for an action run, whichever was called (R11).
                    let count =
                        if self.program[tool.follow_ups].is_empty() { 0 } else { subagent.tools.len() };
                    let tools = (0..count).filter(|&other| subagent.tools[other].action() == tool.action());
                    follows = self.site(Site { subagent: id, tools: tools.collect(), ..Site::default() });
                }
                ToolKind::SetVariables(updates) => self.writes(updates, site, None),
                ToolKind::Delegate(target, updates) => {
                    outputs = Some(Callee::Agent(*target));
                    self.writes(updates, site, outputs);
                    self.jumps.push(site);
                }
                ToolKind::Skill(_) => {}
                _ => self.jumps.push(site),
            }
            if !tool.renders.is_empty() {
                self.jumps.push(site);
                self.evaluates(
                    tool.renders.iter().flat_map(|render| &render.inputs).map(|input| &input.value),
                    site,
                    outputs,
                );
            }
            self.block(tool.follow_ups, follows, outputs);
        }
    }

    fn block(&mut self, block: BlockId, site: usize, outputs: Option<Callee>) {
        for statement in &self.program[block] {
            self.asked.extend(statement.asked());
            match &statement.kind {
                StatementKind::Set(assignment) => {
                    self.writes(std::slice::from_ref(assignment), site, outputs)
                }
                StatementKind::Run(call) => {
                    self.call(statement.span, call, site, outputs);
                    // A `run` that fails ends the turn (R27).
                    self.jumps.push(site);
                }
                StatementKind::If(branches) => {
                    let mut before = site;
                    for branch in branches {
                        self.evaluates(&branch.condition, before, outputs);
                        let condition = branch.condition.as_ref().map(|expr| Term { expr, outputs });
                        self.conditions.extend(condition);
                        before =
                            self.site(Site { parent: Some(before), condition, ..self.sites[site].clone() });
                        self.site_at.insert(branch.span.start, before);
                        self.block(branch.body, before, outputs);
                    }
                }
                StatementKind::Prompt(_) | StatementKind::Ask(..) | StatementKind::Emit(_) => {
                    self.evaluates(statement.expressions(), site, outputs)
                }
                StatementKind::Step(_) | StatementKind::Dropped => {}
                _ => {
                    self.evaluates(statement.expressions(), site, outputs);
                    self.jumps.push(site);
                }
            }
        }
    }

    /// Returns whose outputs the lines after it read.
    fn call(&mut self, span: Span, call: &'a Call, site: usize, outputs: Option<Callee>) -> Option<Callee> {
        let Site { subagent, tools, .. } = &self.sites[site];
        let is_tool = tools.first().is_some_and(|&tool| self.program[*subagent].tools[tool].span == span);
        let inputs = call.inputs.iter().map(|input| &input.value);
        self.evaluates(
            inputs.filter(|value| !is_tool || !matches!(value.kind, ExprKind::Ellipsis)),
            site,
            outputs,
        );
        self.calls.push((span, call, site));
        let own = (!call.is_detached).then_some(Callee::Action(call.action));
        self.writes(&call.updates, site, own);
        own
    }

    fn writes(&mut self, assignments: &'a [Assignment], site: usize, outputs: Option<Callee>) {
        for Assignment { variable, value, .. } in assignments {
            let value =
                Some(Term { expr: value, outputs }).filter(|_| !matches!(value.kind, ExprKind::Ellipsis));
            self.terms.extend(value.map(|term| (term, site)));
            if !self.program[*variable].is_linked() {
                self.writes[variable.0].push(Write { value, site });
            }
        }
    }

    /// The model gives these their values.
    fn supplies(&mut self, variables: impl IntoIterator<Item = VariableId>, site: usize) {
        variables.into_iter().for_each(|variable| self.writes[variable.0].push(Write { value: None, site }));
    }

    fn evaluates(&mut self, exprs: impl IntoIterator<Item = &'a Expr>, site: usize, outputs: Option<Callee>) {
        self.terms.extend(exprs.into_iter().map(|expr| (Term { expr, outputs }, site)));
    }

    fn site(&mut self, site: Site<'a>) -> usize {
        self.sites.push(site);
        self.sites.len() - 1
    }
}
