//! Flattens statements into lists of guarded steps (R1, R2).

use crate::expressions::Printer;
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::borrow::Cow;
use tableread_language::program::{Assignment, BlockId, Branch, Call, ExprKind, Program, StatementKind};

pub(crate) const STATE_UPDATE: &str = "__state_update_action__";
pub(crate) const NEXT_TOPIC: &str = "AgentScriptInternal_next_topic";
pub(crate) const INSTRUCTIONS: &str = "AgentScriptInternal_agent_instructions";
pub(crate) const INSTRUCTIONS_HOLE: &str = "{{state.AgentScriptInternal_agent_instructions}}";
pub(crate) const NOWHERE: &str = "\"__EMPTY__\"";

/// A step, or the part of a tool that is like one.
#[derive(Default, serde::Serialize)]
pub(crate) struct Step<'a> {
    #[serde(rename = "type", skip_serializing_if = "str::is_empty")]
    pub kind: &'static str,
    pub target: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound_inputs: Option<Pairs<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub llm_inputs: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enabled: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state_updates: Option<Vec<Update<'a>>>,
}

/// Names with expressions, written as one object.
#[derive(Default)]
pub(crate) struct Pairs<'a>(pub Vec<(&'a str, String)>);

/// One name with an expression, written as an object of its own.
pub(crate) struct Update<'a>(pub Cow<'a, str>, pub String);

impl Serialize for Pairs<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl Serialize for Update<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut object = out.serialize_map(Some(1))?;
        object.serialize_entry(&self.0, &self.1)?;
        object.end()
    }
}

impl<'a> Step<'a> {
    pub fn set(name: impl Into<Cow<'a, str>>, value: String, enabled: Option<String>) -> Self {
        Step {
            kind: "action",
            target: STATE_UPDATE,
            enabled,
            state_updates: Some(vec![Update(name.into(), value)]),
            ..Step::default()
        }
    }

    /// `value` is what the pending destination is compared with.
    pub fn handoff(target: &'a str, value: &str) -> Self {
        Step {
            kind: "handoff",
            target,
            ..Step::set(NEXT_TOPIC, NOWHERE.into(), Some(["state.", NEXT_TOPIC, " == ", value].concat()))
        }
    }

    /// An action call. Only a tool and its follow-ups list the inputs that are left to the model.
    pub fn call(program: &'a Program, call: &'a Call, asks_model: bool) -> Self {
        let bound = call.inputs.iter().filter(|input| !matches!(input.value.kind, ExprKind::Ellipsis));
        let open = if asks_model { program.open_inputs(call) } else { Vec::new() };
        Step {
            kind: "action",
            target: &program[call.action].name,
            bound_inputs: Some(Pairs(
                bound
                    .map(|input| (input.name.as_str(), Printer::new(program).expression(&input.value)))
                    .collect(),
            )),
            llm_inputs: Some(open.iter().map(|input| input.name.as_str()).collect()),
            enabled: None,
            state_updates: Some(updates(program, &call.updates)),
        }
    }
}

pub(crate) fn updates<'a>(program: &'a Program, assignments: &'a [Assignment]) -> Vec<Update<'a>> {
    let update = |assignment: &'a Assignment| {
        let name = program[assignment.variable].name.as_str();
        let is_models = matches!(assignment.value.kind, ExprKind::Ellipsis);
        Update(
            name.into(),
            if is_models {
                ["result.", name].concat()
            } else {
                Printer::new(program).expression(&assignment.value)
            },
        )
    };
    assignments.iter().map(update).collect()
}

pub(crate) fn quoted(name: &str) -> String {
    ["\"", name, "\""].concat()
}

pub(crate) fn condition_name(slot: usize) -> String {
    format!("AgentScriptInternal_condition_{slot}")
}

/// Where a list of steps runs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    /// Clears the pending destination first, and runs each step only while there is none.
    Hook,
    /// A custom subagent's hooks, which do neither.
    Lifecycle,
    Instructions,
    /// After a tool. Its handoffs wait for the end of the batch.
    FollowUp,
}

/// Compiles the lists of one agent, which share the variables that hold conditions.
pub(crate) struct Flattener<'a> {
    pub program: &'a Program,
    /// How many of those variables are needed.
    pub slots: usize,
    /// The handoffs of follow-ups, for the subagent to collect.
    pub handoffs: Vec<Step<'a>>,
}

/// The conditions that lead to a statement.
#[derive(Clone)]
struct Path {
    stage: Stage,
    terms: Vec<String>,
    /// The slots that enclosing tests still need.
    used_slots: usize,
}

impl Path {
    fn guard(&self) -> Option<String> {
        (!self.terms.is_empty()).then(|| self.terms.join(" and "))
    }
}

impl<'a> Flattener<'a> {
    pub fn steps(&mut self, block: BlockId, stage: Stage) -> Vec<Step<'a>> {
        let mut steps = Vec::new();
        let mut path = Path { stage, terms: Vec::new(), used_slots: 0 };
        match stage {
            _ if block == BlockId::EMPTY => return steps,
            Stage::Hook => {
                steps.push(Step::set(NEXT_TOPIC, NOWHERE.into(), Some("True".into())));
                path.terms.push(["state.", NEXT_TOPIC, " == ", NOWHERE].concat());
            }
            Stage::Instructions => steps.push(Step::set(INSTRUCTIONS, "''".into(), Some("True".into()))),
            Stage::Lifecycle | Stage::FollowUp => {}
        }
        self.flatten(block, &path, &mut steps);
        steps
    }

    fn flatten(&mut self, block: BlockId, path: &Path, steps: &mut Vec<Step<'a>>) {
        let (program, printer) = (self.program, Printer::new(self.program));
        let mut follows_text = false;
        for statement in &program[block] {
            match &statement.kind {
                StatementKind::Prompt(text) => {
                    if !follows_text {
                        steps.push(Step::set(
                            INSTRUCTIONS,
                            ["template::", INSTRUCTIONS_HOLE].concat(),
                            path.guard(),
                        ));
                    }
                    if let Some(Update(_, template)) =
                        steps.last_mut().and_then(|step| step.state_updates.as_mut()?.first_mut())
                    {
                        template.push('\n');
                        printer.write_prose(text, template);
                    }
                }
                StatementKind::Set(assignment) => {
                    steps.push(Step::set(
                        program[assignment.variable].name.as_str(),
                        printer.expression(&assignment.value),
                        path.guard(),
                    ));
                }
                StatementKind::Run(call) => steps.push(Step {
                    enabled: path.guard(),
                    ..Step::call(program, call, path.stage == Stage::FollowUp)
                }),
                StatementKind::Transition(target) => {
                    let name = program[*target].name.as_str();
                    steps.push(Step::set(NEXT_TOPIC, quoted(name), path.guard()));
                    if path.stage == Stage::FollowUp { &mut self.handoffs } else { &mut *steps }
                        .push(Step::handoff(name, &quoted(name)));
                }
                StatementKind::If(branches) => self.branches(branches, path, steps),
                _ => continue,
            }
            follows_text = matches!(statement.kind, StatementKind::Prompt(_));
        }
    }

    /// Each test is stored in a slot before its branch, so that the branch cannot change its result (R29).
    fn branches(&mut self, branches: &'a [Branch], outer: &Path, steps: &mut Vec<Step<'a>>) {
        let mut failed = Path {
            used_slots: outer.used_slots
                + branches.iter().filter(|branch| branch.condition.is_some()).count(),
            ..outer.clone()
        };
        self.slots = self.slots.max(failed.used_slots);
        let always =
            || matches!(outer.stage, Stage::Instructions | Stage::FollowUp).then(|| "True".to_owned());
        for (index, branch) in branches.iter().enumerate() {
            let mut taken = failed.clone();
            if let Some(condition) = &branch.condition {
                let slot = condition_name(outer.used_slots + index + 1);
                taken.terms.push(["state.", &slot].concat());
                failed.terms.push(["not state.", &slot].concat());
                steps.push(Step::set(
                    slot,
                    Printer::new(self.program).expression(condition),
                    outer.guard().or_else(always),
                ));
            }
            self.flatten(branch.body, &taken, steps);
        }
    }
}
