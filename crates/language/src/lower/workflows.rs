//! Workflows and their directives, and `ask for`, which subagents share with them.

use super::subagents::generated_tool;
use super::{Lowerer, Place};
use crate::program::{
    Assignment, Call, Directive, Duty, Expr, ExprKind, Modifier, Statement, StatementKind, Subagent, Tool,
    ToolKind, VariableId,
};
use crate::schema::ASK;
use crate::{Code, edits};
use tableread_syntax::ast::{Entry, Reference};
use tableread_syntax::{Fix, Kind, Node, Span};

/// The most characters in one `|` task.
const LONGEST_TASK: usize = 1000;

/// The most characters in a name that Salesforce generates for a directive.
const LONGEST_NAME: usize = 80;

impl<'a> Lowerer<'a, '_> {
    /// `steps` are the workflow's `steps:` and `step name:` entries.
    pub(super) fn workflow(&mut self, workflow: &mut Subagent, steps: Vec<Entry<'a>>) {
        self.report.add(Code::WorkflowBetaNotice, workflow.title, "Workflows are in beta, and may change.");
        if steps.is_empty() {
            let message = "A workflow needs `steps:`, or blocks of the form `step name:`.";
            self.report.absent(Code::WorkflowStepFormRequired, workflow.title, workflow.span, message);
        } else if let Some(other) = steps.iter().find(|step| step.key_text() != steps[0].key_text()) {
            self.report.add(
                Code::WorkflowStepFormConflict,
                other.title(),
                "A workflow has either `steps:` or named steps, not both.",
            );
        }
        let mut statements = Vec::new();
        for step in steps {
            if step.node.lines().next().is_none() && step.inline_value().is_none() {
                let code =
                    if step.name().is_some() { Code::WorkflowEmptyStep } else { Code::WorkflowEmptySteps };
                self.report.add(
                    code,
                    step.title(),
                    "This needs at least one indented line, such as `say \"…\"`.",
                );
                continue;
            }
            if let Some(name) = step.name() {
                // Salesforce names each directive after its workflow, step, kind and position.
                if workflow.name.len() + name.text().len() + "__ask_1".len() > LONGEST_NAME {
                    let message = format!(
                        "The names of this workflow and step must fit, with a suffix, in {LONGEST_NAME} characters."
                    );
                    self.report.add(Code::SchemaValidation, name.span(), message);
                }
                statements
                    .push(Statement { span: step.title(), kind: StatementKind::Step(self.str(name.text())) });
            }
            statements.extend(self.at(Place::Workflow, |lowerer| lowerer.procedure_lines(step)));
        }
        workflow.instructions = self.block(statements);
        workflow.tools = std::mem::take(&mut self.names.generated_tools);
    }

    fn directive(
        &mut self,
        duty: Duty,
        text: Expr,
        tools: impl IntoIterator<Item = Tool>,
    ) -> Option<StatementKind> {
        if text.as_str().is_some_and(|text| text.trim().is_empty()) {
            self.report.add(Code::MissingValue, text.span, "This needs some text for the model.");
        }
        let first = self.names.generated_tools.len();
        self.names.generated_tools.extend(tools);
        Some(StatementKind::Directive(Directive {
            duty,
            text,
            tools: first..self.names.generated_tools.len(),
        }))
    }

    pub(super) fn say(&mut self, line: Node<'a>) -> Option<StatementKind> {
        let template = line.first_child()?;
        for hole in template.children().filter(|hole| hole.first_child().and_then(Reference::cast).is_none())
        {
            self.report.add(
                Code::SyntaxError,
                hole.span(),
                "`say` can insert only a plain reference, as in `{!@variables.name}`.",
            );
        }
        let text = self.prose(template);
        self.directive(Duty::Say, text, [])
    }

    /// A `|` line: the model works on it, with the actions that it names, until it declares it done.
    pub(super) fn task(&mut self, template: Node<'a>) -> Option<StatementKind> {
        let mut tools: Vec<Tool> = Vec::new();
        for hole in template.children() {
            hole.walk(&mut |part| match Reference::cast(part) {
                Some(reference) if reference.namespace == "actions" && hole.first_child().map(Node::span) == Some(part.span()) => {
                    let name = reference.name.text();
                    let action = self.names.actions.get(&(self.scope.subagent.map(|(id, _)| id), name));
                    if let Some(&action) = action.filter(|_| tools.iter().all(|tool| tool.name != name)) {
                        let open = self.program[action].inputs().iter().filter(|input| input.default.is_none());
                        let inputs = open.map(|input| crate::program::Binding { span: part.span(), name: input.name.clone(), value: ellipsis(part.span()) });
                        let call = Call { action, inputs: inputs.collect(), updates: Vec::new(), is_detached: false };
                        tools.push(generated_tool(name.to_owned(), "", part.span(), ToolKind::Action(call)));
                    }
                }
                Some(reference) if !matches!(reference.namespace, "variables" | "system_variables" | "knowledge") => {
                    let message = "A task can insert variables and knowledge, and name an action as `{!@actions.name}` alone.";
                    self.report.add(Code::WorkflowDoUnsupportedReference, part.span(), message);
                }
                _ => {}
            });
        }
        let text = self.prose(template);
        if self.program.unfilled(&text).trim().chars().count() > LONGEST_TASK {
            let message = format!(
                "A task has at most {LONGEST_TASK} characters. Split this one over several `|` lines."
            );
            self.report.add(Code::WorkflowDoTooLong, template.head(), message);
        }
        tools.push(generated_tool(
            "finish_task".into(),
            "Declares this task done.",
            template.span(),
            ToolKind::Finish,
        ));
        self.directive(Duty::Do, text, tools)
    }

    pub(super) fn ask(&mut self, line: Node<'a>) -> Option<StatementKind> {
        let (target, head) = (line.first_child()?, line.head());
        if line.text().starts_with("collect") {
            let word = Span { start: head.start, end: head.start + "collect".len() as u32 };
            let mut fix = Fix::write(word, "ask for");
            fix.edits.extend(
                line.field("message").map(|old| tableread_syntax::Edit::new(old.key.span(), "instructions")),
            );
            self.report
                .add(
                    Code::CollectRemoved,
                    word,
                    "`collect` was replaced by `ask for`, and its `message` by `instructions`.",
                )
                .fix(fix);
            self.target_variable(target);
            return None;
        }
        let variable = self.target_variable(target);
        let settings = self.settings(line, ASK);
        if let Some(old) = settings.get("message") {
            let fix = (!settings.has("instructions")).then(|| Fix::write(old.title, "instructions"));
            self.report
                .add(Code::CollectMessageRemoved, old.title, "`message` is now called `instructions`.")
                .fix(fix);
        } else if !settings.has("instructions") {
            self.report.add(
                Code::CollectMissingInstructions,
                head,
                "`ask for` needs an indented `instructions:` line, which tells the model how to ask.",
            );
        }
        let (variable, text) = (variable?, settings.value("instructions")?.clone());
        let (owner, _) = self.scope.subagent?;
        let declared = &self.program[variable];
        if declared.modifier != Some(Modifier::Mutable) {
            let message = format!("`{}` is not `mutable`, so the answer has nowhere to go.", declared.name);
            self.report
                .add(Code::SetReadOnlyVariable, target.span(), message)
                .fix(edits::make_mutable(&self.program.source, declared));
        }
        if self.program.start == Some(owner) {
            self.report.add(
                Code::MisplacedStatement,
                head,
                "`ask for` cannot stand in the start agent. Move it to a subagent.",
            );
        }
        if self.scope.place != Place::Workflow {
            return Some(StatementKind::Ask(variable, text));
        }
        let name = self.names.blocks[owner.0].node.child(Kind::Name).map_or("", Node::text);
        self.directive(Duty::Ask(variable), text, asking_tools(name, &[variable], line.span()))
    }
}

/// The tools with which the model stores an answer, or gives up asking.
pub(super) fn asking_tools(subagent: &str, variables: &[VariableId], span: Span) -> [Tool; 2] {
    let updates = variables.iter().map(|&variable| Assignment { span, variable, value: ellipsis(span) });
    [
        generated_tool(
            format!("capture_{subagent}_fields"),
            "Stores what the user has answered.",
            span,
            ToolKind::SetVariables(updates.collect()),
        ),
        generated_tool(
            format!("cancel_{subagent}_collect"),
            "Stops asking, because the user has changed their mind.",
            span,
            ToolKind::Cancel,
        ),
    ]
}

fn ellipsis(span: Span) -> Expr {
    Expr { span, kind: ExprKind::Ellipsis }
}
