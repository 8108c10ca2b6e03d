//! Everything that can happen when the machine pauses, numbered, so that a conversation is a list of numbers.

use crate::classes::Classes;
use crate::cone::Cone;
use crate::facts::Cell;
use crate::subject::Subject;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;
use tableread_language::program::{Assignment, ExprKind, SubagentId, SystemVariable, ToolKind, VariableId};
use tableread_runtime::value::{Object, Value, literal, render};
use tableread_runtime::{ActionResult, Callee, Decision, Machine, Outcome, Pause};
use tableread_syntax::shortened;

pub enum Move {
    Context(Object),
    /// What the user says, if the script looks at it.
    Message(Option<String>),
    Decide(Decision),
    Resolve(ActionResult),
}

impl Move {
    /// The context comes before the first turn, and is followed by a pause like that between turns.
    pub fn make(self, machine: &mut Machine) -> Pause {
        match self {
            Move::Context(context) => {
                machine.set(&context);
                Pause::Done(Outcome::Replied)
            }
            Move::Message(message) => machine.begin(&message.unwrap_or_default()),
            Move::Decide(decision) => machine.decide(decision),
            Move::Resolve(result) => machine.resolve(result),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Context,
    Message,
    Reply(SubagentId),
    Tool(SubagentId, usize),
    Outputs(Callee),
    Failure,
}

/// The moves from one source: every combination of the values of its names. The first is the plainest.
pub struct Family {
    pub source: Source,
    /// `None` leaves the name out.
    values: Vec<(String, Vec<Option<Value>>)>,
    /// Where these moves lead does not depend on the class that such a variable has now, if that is among those
    /// listed, or if none is.
    pub overwrites: Vec<(VariableId, Vec<u32>)>,
}

impl Family {
    pub fn count(&self) -> u64 {
        self.values.iter().fold(1, |count, (_, values)| count.saturating_mul(values.len() as u64))
    }

    /// The number of the first move, and of each that differs from it in one value.
    pub fn sparse(&self) -> Vec<u64> {
        let (mut numbers, mut stride) = (vec![0], Some(1_u64));
        for (_, values) in &self.values {
            numbers.extend((1..values.len() as u64).filter_map(|index| stride?.checked_mul(index)));
            stride = stride.and_then(|stride| stride.checked_mul(values.len() as u64));
        }
        numbers
    }
}

pub struct Moves<'a, 'b> {
    subject: &'b Subject<'a>,
    cone: &'b Cone<'a>,
    pub classes: FxHashMap<Cell<'a>, Classes<'a>>,
    families: FxHashMap<Source, Rc<Family>>,
}

impl<'a, 'b> Moves<'a, 'b> {
    pub fn new(subject: &'b Subject<'a>, cone: &'b Cone<'a>) -> Self {
        let classes =
            cone.needs.iter().map(|(cell, need)| (*cell, Classes::new(need.clone(), &subject.start)));
        Moves { subject, cone, classes: classes.collect(), families: FxHashMap::default() }
    }

    /// With no pause, the conversation has not begun.
    pub fn sources(&self, pause: Option<&Pause>) -> Vec<Source> {
        match pause {
            None => vec![Source::Context],
            Some(Pause::Done(_)) => vec![Source::Message],
            Some(Pause::Action(invocation)) => vec![Source::Outputs(invocation.callee), Source::Failure],
            Some(Pause::Model(request)) => {
                let may_reply = request.can_reply(self.subject.facts.program) || request.offered.is_empty();
                let tools = request
                    .offered
                    .iter()
                    .filter(|&&tool| self.cone.tools.contains(&(request.subagent, tool)));
                let calls = tools.map(|&tool| Source::Tool(request.subagent, tool));
                let mut sources: Vec<_> =
                    may_reply.then_some(Source::Reply(request.subagent)).into_iter().chain(calls).collect();
                // A node's answer is its last tool, and its plainest move.
                sources.rotate_right(usize::from(
                    !self.subject.facts.program[request.subagent].ports.fields.is_empty(),
                ));
                sources
            }
        }
    }

    pub fn nth(&self, family: &Family, mut index: u64) -> Move {
        let mut object = Object::new();
        for (name, values) in &family.values {
            object.extend(
                values[(index % values.len() as u64) as usize].clone().map(|value| (name.clone(), value)),
            );
            index /= values.len() as u64;
        }
        match family.source {
            Source::Context => Move::Context(object),
            Source::Message => Move::Message(object.values().find_map(Value::as_str).map(String::from)),
            Source::Reply(_) => Move::Decide(Decision::Say {
                say: object.values().next().map_or("(The model replies.)".into(), render),
            }),
            Source::Tool(subagent, tool) => {
                let call = self.subject.facts.program[subagent].tools[tool].name.to_string();
                Move::Decide(Decision::Call { call, args: object })
            }
            Source::Outputs(_) => Move::Resolve(ActionResult::Outputs(object)),
            Source::Failure => Move::Resolve(ActionResult::Error("No answer".into())),
        }
    }

    pub fn family(&mut self, source: Source) -> Rc<Family> {
        if let Some(known) = self.families.get(&source) {
            return known.clone();
        }
        let mut family = Family { source, values: Vec::new(), overwrites: Vec::new() };
        match source {
            Source::Context => self.context(&mut family),
            Source::Message
                if let cell = Cell::System(SystemVariable::UserInput)
                    && self.classes.contains_key(&cell) =>
            {
                family.values.push((String::new(), self.tried(cell, None)))
            }
            Source::Tool(subagent, tool)
                if let ToolKind::SetVariables(updates) =
                    &self.subject.facts.program[subagent].tools[tool].kind =>
            {
                self.arguments(updates, &mut family)
            }
            Source::Tool(subagent, tool) => {
                let program = self.subject.facts.program;
                for port in program.ports_of(&program[subagent].tools[tool]) {
                    family
                        .values
                        .push((port.field.name.to_string(), self.tried(Cell::Variable(port.variable), None)));
                }
            }
            Source::Reply(node) if let Some(whole) = self.subject.facts.program[node].ports.whole => {
                family.values.push((String::new(), self.tried(Cell::Variable(whole), None)))
            }
            Source::Outputs(callee) => self.outputs(callee, &mut family),
            _ => {}
        }
        self.families.entry(source).or_insert(Rc::new(family)).clone()
    }

    fn context(&mut self, family: &mut Family) {
        let (program, start) = (self.subject.facts.program, self.subject.start.state());
        let variables = (0..program.variables.len()).map(VariableId).filter(|&id| program[id].is_context());
        let variables =
            variables.map(|id| (program[id].name.as_str(), Cell::Variable(id), start.variable(id)));
        let system =
            SystemVariable::ALL.iter().copied().filter(|&variable| variable != SystemVariable::UserInput);
        for (name, cell, initial) in variables
            .chain(system.map(|variable| (variable.name(), Cell::System(variable), start.system(variable))))
        {
            if self.classes.contains_key(&cell) {
                family
                    .values
                    .push((name.into(), [None].into_iter().chain(self.tried(cell, Some(initial))).collect()));
            }
        }
    }

    fn arguments(&mut self, updates: &[Assignment], family: &mut Family) {
        for update in updates.iter().filter(|update| matches!(update.value.kind, ExprKind::Ellipsis)) {
            let (variable, cell) = (update.variable, Cell::Variable(update.variable));
            let mut values = self.tried(cell, None);
            if let Some(classes) = self.classes.get_mut(&cell) {
                // Leaving it out keeps its class, which is nothing new only if that class is tried anyway.
                if !self.subject.facts.program[variable].is_linked()
                    && updates.iter().all(|other| !other.value.reads(variable))
                {
                    family
                        .overwrites
                        .push((variable, values.iter().flatten().map(|value| classes.of(value)).collect()));
                }
                values.push(None);
            }
            family.values.push((self.subject.facts.program[variable].name.to_string(), values));
        }
    }

    fn outputs(&mut self, callee: Callee, family: &mut Family) {
        let facts = &self.subject.facts;
        let Callee::Action(action) = callee else {
            return family
                .values
                .push((Callee::REPLY.into(), self.tried(Cell::Output(callee, Callee::REPLY), None)));
        };
        for name in facts.program[action].outputs().iter().map(|output| output.name.as_str()) {
            if self.subject.read.contains(&Cell::Output(callee, name)) {
                family.values.push((name.into(), self.tried(Cell::Output(callee, name), None)));
            }
        }
        let calls = facts.calls.iter().map(|(_, call, _)| call).filter(|call| call.action == action);
        let is_overwritten = |&variable: &VariableId| {
            !facts.program[variable].is_linked()
                && calls.clone().all(|call| {
                    call.updates.iter().any(|update| update.variable == variable)
                        && call.updates.iter().all(|update| !update.value.reads(variable))
                })
        };
        let written = calls.clone().take(1).flat_map(|call| &call.updates).map(|update| update.variable);
        family.overwrites = written.filter(is_overwritten).map(|variable| (variable, Vec::new())).collect();
    }

    /// A line for each thing that is chosen and that matters, with the values that it is given.
    pub fn samples(&mut self) -> Vec<String> {
        let (facts, mut lines) = (&self.subject.facts, Vec::new());
        for &cell in self.cone.needs.keys() {
            let (name, is_optional) = match cell {
                Cell::Output(callee, name) => (format!("{}.{name}", callee.name(facts.program)), false),
                Cell::System(variable) => {
                    (format!("@system_variables.{}", variable.name()), variable != SystemVariable::UserInput)
                }
                Cell::Variable(id) if facts.is_supplied(id) => {
                    let (name, is_port) = (&facts.program[id].name, facts.program[id].is_implicit());
                    (if is_port { name.to_string() } else { format!("@variables.{name}") }, !is_port)
                }
                Cell::Variable(_) => continue,
            };
            let values =
                self.tried(cell, None).into_iter().flatten().map(|value| shortened(&literal(&value), 60));
            lines.push(format!(
                "{name}: {}",
                values.chain(is_optional.then(|| "left out".into())).collect::<Vec<_>>().join(", ")
            ));
        }
        lines.sort();
        lines.dedup();
        lines
    }

    /// One sample of each class, other than that of `known`. Where the cell does not matter, one in all.
    fn tried(&mut self, cell: Cell<'a>, known: Option<&Value>) -> Vec<Option<Value>> {
        let samples = self.subject.samples.of(cell);
        let Some(classes) = self.classes.get_mut(&cell) else { return vec![samples.first().cloned()] };
        let mut seen: FxHashSet<u32> = known.map(|value| classes.of(value)).into_iter().collect();
        // Only an action gives `None`; the others just leave a value out.
        let possible = samples.iter().filter(|value| !value.is_null() || matches!(cell, Cell::Output(..)));
        possible.filter(|value| seen.insert(classes.of(value))).cloned().map(Some).collect()
    }
}
