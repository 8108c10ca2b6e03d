//! `run` statements, and the `with` lines that they share with reasoning actions.

use super::{Lowerer, Outputs, Place, Scope};
use crate::program::{ActionId, Binding, Call, ExprKind, Statement, StatementKind};
use crate::schema::RUN;
use crate::{Code, edits};
use tableread_syntax::ast::{Entry, Reference};
use tableread_syntax::{Fix, Kind, Node, indentation, is_name, quote};

impl<'a> Lowerer<'a, '_> {
    pub(super) fn run(&mut self, run: Node<'a>, dropped: &mut Vec<Statement>) -> Option<Call> {
        let action = self.run_target(run.first_child()?);
        let is_detached = self.run_options(run);
        let outputs = action.map_or(Outputs::Unknown, Outputs::Of);
        let (mut inputs, mut updates) = (Vec::new(), Vec::new());
        for line in run.lines() {
            if line.is_broken() {
                self.report.count_fault();
            }
            match line.kind() {
                // Inputs are bound before the action runs, so `@outputs` in them is still the tool's.
                Kind::With => self.bindings(line.children(), action, false, &mut inputs),
                Kind::Set if is_detached => {
                    let message =
                        "Nobody waits for a `fire_and_forget` action, so nothing can be set from it.";
                    self.report.add(Code::NonBlockingStateUpdate, line.head(), message);
                }
                Kind::Set => updates
                    .extend(self.within(Scope { outputs, ..self.scope }, |lowerer| lowerer.assignment(line))),
                Kind::Entry | Kind::Error => {}
                _ if matches!(self.scope.place, Place::Workflow | Place::Steps) => {
                    self.report.add(
                        Code::MisplacedStatement,
                        line.head(),
                        "Only `with` and `set` can stand under `run`.",
                    );
                }
                _ => {
                    self.dropped(
                        line,
                        "Under `run`, it keeps only `with` and `set`.",
                        moved_after(run, line),
                    );
                    dropped.push(Statement { span: line.span(), kind: StatementKind::Dropped });
                }
            }
        }
        let call = Call { action: action?, inputs, updates, is_detached };
        self.check_run_inputs(&call, run);
        Some(call)
    }

    fn run_target(&mut self, target: Node<'a>) -> Option<ActionId> {
        let wanted = "an action, as in `@actions.name`";
        let Some(reference) = Reference::cast(target) else { return self.misplaced(target, wanted) };
        let name = reference.name.text();
        let subagent = self.scope.subagent.map(|(id, _)| id);
        let is_only_tool = subagent.is_some_and(|id| self.names.tools.contains_key(&(id, name)))
            && [subagent, None].iter().all(|&owner| !self.names.actions.contains_key(&(owner, name)));
        let (code, message) = match reference.namespace {
            "actions" if is_only_tool => (
                Code::SubagentUnknownAction,
                "This is a reasoning action, which only the model can call. `run` needs an action definition.",
            ),
            "actions" => return self.action(reference, false),
            "utils" => (
                Code::RunUtilsUnsupported,
                "`@utils` are tools for the model. In logic, write `transition to`, `set`, `escalate` or `end_session`.",
            ),
            "subagent" | "topic" | "variables" => return self.misplaced(target, wanted),
            _ => return self.unknown_namespace(reference),
        };
        self.report.add(code, target.span(), message);
        None
    }

    /// Whether the `run` is `fire_and_forget`.
    fn run_options(&mut self, run: Node<'a>) -> bool {
        let mut mode = None;
        for option in run.entries() {
            let value =
                option.inline_value().filter(|value| value.kind() == Kind::String).map(Node::unquoted);
            if option.key_text() != RUN[0].key
                || !matches!(value, Some("blocking" | "fire_and_forget"))
                || matches!(self.scope.place, Place::Workflow | Place::Steps)
            {
                let message = "Under `run` stand `with` and `set` lines and, outside workflows, `execution_mode: \"blocking\"` or `\"fire_and_forget\"`.";
                self.report.add(Code::InvalidRunOption, option.node.head(), message);
            } else if mode.replace(value).is_some() {
                self.report.add(
                    Code::DuplicateRunOption,
                    Entry::title(option),
                    "`execution_mode` is given twice.",
                );
            }
        }
        mode == Some(Some("fire_and_forget"))
    }

    fn check_run_inputs(&mut self, call: &Call, run: Node) {
        let in_workflow = self.scope.place == Place::Workflow;
        for open in call.inputs.iter().filter(|input| matches!(input.value.kind, ExprKind::Ellipsis)) {
            let code = if in_workflow { Code::WorkflowWithEllipsis } else { Code::RunWithEllipsis };
            self.report.add(code, open.value.span, "`...` asks the model for a value, but no model takes part in a `run`. Give a variable or a literal.");
        }
        let action = &self.program[call.action];
        let is_bound = |name: &str| call.inputs.iter().any(|input| input.name == name);
        if let Some(input) =
            action.inputs().iter().find(|input| input.is_required() && !is_bound(&input.name))
        {
            let code = if in_workflow { Code::WorkflowActionMissingInput } else { Code::RunMissingInput };
            let message = format!(
                "`{}` needs `{1}`, and no model fills it here. Add `with {1} = …`.",
                action.name, input.name
            );
            self.report.absent(code, run.head(), run.span(), message);
        }
    }

    /// Adds `name = value` pairs to `inputs`. Salesforce checks their names only for a tool or in a workflow.
    pub(super) fn bindings(
        &mut self,
        pairs: impl Iterator<Item = Node<'a>>,
        action: Option<ActionId>,
        is_tool: bool,
        inputs: &mut Vec<Binding>,
    ) {
        for (key, value) in pairs.filter(|pair| pair.kind() == Kind::Binding).filter_map(Node::pair) {
            let binding = Binding {
                span: key.span().to(value.span()),
                name: self.str(key.string()),
                value: self.expression(value),
            };
            if let Some(action) = action {
                self.check_input(
                    action,
                    key,
                    &binding,
                    is_tool || matches!(self.scope.place, Place::Workflow | Place::Steps),
                );
            }
            match inputs.iter_mut().find(|earlier| earlier.name == binding.name) {
                Some(earlier) => {
                    self.report.add(
                        Code::DuplicateClause,
                        key.span(),
                        format!("`{}` is bound twice. Only this later line counts.", binding.name),
                    );
                    *earlier = binding;
                }
                None => inputs.push(binding),
            }
        }
    }

    fn check_input(&mut self, action: ActionId, key: Node, binding: &Binding, is_checked: bool) {
        let action = &self.program[action];
        let Some(input) = action.inputs().iter().find(|input| input.name == binding.name) else {
            // A flow's tool may take more than it declares.
            let is_open = self.scope.place == Place::Tool && matches!(binding.value.kind, ExprKind::Ellipsis);
            if self.program.is_flow()
                && action.code.is_none()
                && (is_open || action.inputs().is_empty() || binding.name == "http_headers")
            {
                return;
            }
            let prefixed = format!("Input:{}", binding.name);
            let names = action.inputs().iter().map(|input| input.name.as_str());
            let meant = names
                .clone()
                .find(|name| *name == prefixed)
                .or_else(|| self.report.closest(&binding.name, names));
            let meant = meant.map(|name| if is_name(name) { name.to_owned() } else { quote(name) });
            let message = format!("`{}` has no input `{}`.", action.name, binding.name);
            let diagnostic = match is_checked {
                true => self.report.absent(Code::ActionUnknownInput, key.span(), action.span, message),
                false => self.report.warn(Code::ActionUnknownInput, key.span(), message),
            };
            diagnostic.suggest(key.span(), meant.as_deref(), "");
            if is_checked {
                self.report.count_fault();
            }
            return;
        };
        let declaration = input.name_span;
        if let (Some(wanted), Some(given)) = (input.ty, self.program.type_of(&binding.value, None))
            && !wanted.accepts(given)
        {
            let message = format!("The input `{}` is a `{wanted}`, but this is a `{given}`.", input.name);
            self.report.warn(Code::TypeMismatch, binding.value.span, message);
        }
        self.resolved(key, declaration);
    }
}

/// Moves the first dropped line of a `run` and all after it out, if they need nothing from the action.
fn moved_after(run: Node, first: Node) -> Option<Fix> {
    let source = run.source();
    let is_kept = |line: &Node| matches!(line.kind(), Kind::With | Kind::Set | Kind::Entry);
    let mut rest = run.lines().skip_while(is_kept);
    if rest.next()?.span() != first.span() || rest.any(|line| is_kept(&line)) {
        return None;
    }
    let lines = first.span().to(run.span());
    let mut text = edits::reindented(source, lines, indentation(source, run.span()));
    // What the run stores in a variable can be read from there instead.
    for (target, value) in run.lines().filter(|line| line.kind() == Kind::Set).filter_map(Node::pair) {
        if Reference::cast(value).is_some_and(|reference| reference.namespace == "outputs") {
            text = replace_reference(&text, value.text(), target.text());
        }
    }
    let has_run = text.lines().any(|line| line.trim_start().starts_with("run "));
    let can_move = if has_run {
        !source[lines.range()].contains("@outputs") || first.kind() == Kind::Run
    } else {
        !text.contains("@outputs")
    };
    let text = if has_run { edits::reindented(source, lines, indentation(source, run.span())) } else { text };
    let reads_outer = first.kind() == Kind::Run
        && first.lines().any(|line| line.kind() == Kind::With && line.text().contains("@outputs"));
    (can_move && !reads_outer)
        .then(|| Fix::new("Move it after the `run`", vec![edits::replace_lines(source, lines, text)]))
}

fn replace_reference(text: &str, reference: &str, with: &str) -> String {
    let mut pieces = text.split(reference);
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |replaced, piece| {
        let is_longer_name =
            piece.starts_with(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
        replaced + if is_longer_name { reference } else { with } + piece
    })
}
