//! Reasoning actions: the tools that a subagent offers the model.

use super::statements::conjunction;
use super::{Lowerer, Outputs, Place, Scope};
use crate::program::{
    ActionId, Assignment, Binding, BlockId, Call, Expr, ExprKind, Keyword, Modifier, Settings, Statement,
    StatementKind, SubagentId, SubagentKind, Tool, ToolKind,
};
use crate::schema::{TOOL, UTILITIES};
use crate::{Code, edits};
use tableread_syntax::ast::{Entry, Reference};
use tableread_syntax::{Edit, Fix, Kind, Node};

/// What follows a tool's colon.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    Action(ActionId),
    Subagent(SubagentId),
    Connected(SubagentId),
    Transition,
    SetVariables,
    Escalate,
    EndSession,
}

/// A tool's lines, as far as they have been lowered.
#[derive(Default)]
struct Parts {
    settings: Settings,
    inputs: Vec<Binding>,
    updates: Vec<Assignment>,
    follow_ups: Vec<Statement>,
    destination: Option<SubagentId>,
    has_destination: bool,
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn tool(&mut self, entry: Entry<'a>) -> Tool {
        self.reject_name(entry);
        let (target, is_sound) = self.soundly(entry.node, |lowerer| lowerer.tool_target(entry));
        let mut tool = Tool {
            name: self.str(entry.key.string()),
            name_span: entry.key.span(),
            span: entry.node.span(),
            description: None,
            is_description_quoted: false,
            guard: None,
            kind: ToolKind::Broken,
            follow_ups: BlockId::EMPTY,
            renders: Vec::new(),
            is_generated: false,
        };
        if entry.inline_value().is_none() {
            return tool;
        }
        let mut parts = Parts { settings: self.tool_settings(entry), ..Parts::default() };
        let is_detached = parts.settings.text("execution_mode") == Some("fire_and_forget");
        let outputs = match target {
            _ if is_detached => Outputs::Detached,
            Some(Target::Action(action)) => Outputs::Of(action),
            _ => Outputs::Unknown,
        };
        let mut is_whole = is_sound;
        if let Some(to) =
            entry.node.lines().find(|line| line.kind() == Kind::To).filter(|_| entry.node.lines().count() > 1)
        {
            let changes = vec![
                Edit::new(entry.node.head().after(), format!(" {}", to.text())),
                edits::remove_lines(self.source(), to.span()),
            ];
            let fix = (!self.source()[entry.node.head().range()].contains('#'))
                .then(|| Fix::new("Move it up", changes));
            self.report
                .add(Code::SyntaxError, to.span(), "`to` belongs on the line of its `@utils.transition`.")
                .fix(fix);
        }
        self.within(Scope { place: Place::Tool, outputs, ..self.scope }, |lowerer| {
            let clauses =
                entry.node.children().filter(|part| matches!(part.kind(), Kind::To | Kind::Binding));
            for line in clauses.chain(entry.node.lines()) {
                match line.kind() {
                    Kind::Entry | Kind::AvailableWhen => {}
                    Kind::When => tool.renders.extend(lowerer.render(
                        line,
                        matches!(target, Some(Target::Action(_))),
                        &tool.renders,
                    )),
                    // An error in a follow-up stops only the turns that reach it.
                    Kind::Run | Kind::If => lowerer.follow_up(line, target, &mut parts),
                    _ => {
                        is_whole &=
                            lowerer.soundly(line, |lowerer| lowerer.tool_line(line, target, &mut parts)).1
                    }
                }
            }
            lowerer.scope.outputs = Outputs::Nothing;
            tool.guard = lowerer.tool_guard(entry, &mut parts.follow_ups);
        });
        self.check_tool_kind(entry, target, &parts);
        let text = |key| parts.settings.string(key).cloned();
        tool.description = text("description");
        tool.is_description_quoted = parts
            .settings
            .value("description")
            .is_some_and(|text| self.program.text(text.span).starts_with('"'));
        tool.name = text("label").unwrap_or(tool.name);
        tool.follow_ups = self.block(parts.follow_ups);
        tool.kind = match (target.filter(|_| is_whole), parts.destination) {
            (Some(Target::Action(action)), _) => {
                ToolKind::Action(Call { action, inputs: parts.inputs, updates: parts.updates, is_detached })
            }
            (Some(Target::Subagent(id) | Target::Connected(id)), _) => ToolKind::Delegate(id, parts.updates),
            (Some(Target::Transition), Some(id)) => ToolKind::Transition(id),
            (Some(Target::SetVariables), _) => ToolKind::SetVariables(parts.updates),
            (Some(Target::Escalate), _) => ToolKind::Escalate,
            (Some(Target::EndSession), _) => ToolKind::EndSession,
            _ => ToolKind::Broken,
        };
        tool
    }

    fn tool_target(&mut self, entry: Entry<'a>) -> Option<Target> {
        let is_flow = self.program.is_flow();
        let wanted = if is_flow {
            "`@actions.name`"
        } else {
            "`@actions.name`, `@subagent.name` or a utility such as `@utils.transition`"
        };
        let Some(value) = entry.inline_value() else { return self.missing_target(entry, wanted) };
        let Some(reference) =
            Reference::cast(value).filter(|reference| !is_flow || reference.namespace == "actions")
        else {
            return self.misplaced(value, wanted);
        };
        Some(match (reference.namespace, reference.name.text()) {
            ("actions", _) => Target::Action(self.action(reference, false)?),
            ("utils", "transition") => Target::Transition,
            ("utils", "setVariables") => Target::SetVariables,
            ("utils", "escalate") => Target::Escalate,
            ("utils", "end_session") => Target::EndSession,
            ("utils", _) => {
                return self.undefined(reference, 0, "There is no utility", |_| {
                    UTILITIES.map(|(name, _)| name).into()
                });
            }
            ("connected_subagent", _) => Target::Connected(self.destination(value)?),
            ("subagent" | "topic" | "start_agent", _) => Target::Subagent(self.destination(value)?),
            ("variables" | "outputs" | "workflow", _) => return self.misplaced(value, wanted),
            _ => return self.unknown_namespace(reference),
        })
    }

    #[cold]
    fn missing_target(&mut self, entry: Entry<'a>, wanted: &str) -> Option<Target> {
        let message =
            format!("`{}` does not say what it does. After the colon, write {wanted}.", entry.key_text());
        let diagnostic = self.report.add(Code::MissingActionReference, entry.title(), message);
        let line = entry.node.field("target");
        if let Some((line, target)) = line.zip(line.and_then(Entry::inline_value).and_then(Reference::cast)) {
            let utility =
                if Keyword::named(target.namespace).is_some() { "@utils.transition to " } else { "" };
            let colon = entry.node.head().after();
            let changes = vec![
                Edit::new(colon, format!(" {utility}{}", target.node.text())),
                edits::remove_lines(line.node.source(), line.node.span()),
            ];
            diagnostic
                .hint("Some articles use a `target:` line, but Salesforce rejects that.")
                .fix(Fix::new("Move the target up", changes));
        }
        self.names.note_strays(entry.node);
        None
    }

    fn tool_settings(&mut self, entry: Entry<'a>) -> Settings {
        let (mut settings, mut is_astray) = (Settings::default(), false);
        for field in entry.node.entries() {
            if matches!(field.key_text(), "render" | "show_and_return") {
                self.at(Place::Tool, |lowerer| lowerer.statement(field.node, &mut Vec::new()));
            } else if let Some(index) = self.field_index(field, entry.node, TOOL, &mut is_astray) {
                let setting = self.setting(field, &TOOL[index]);
                if settings.has(TOOL[index].key) {
                    self.report_repeated(field, field.node.span());
                } else {
                    settings.0.extend(setting);
                }
            }
        }
        settings
    }

    /// Any line but a field, a guard, a `when`, a `run` or an `if`.
    fn tool_line(&mut self, line: Node<'a>, target: Option<Target>, parts: &mut Parts) {
        let pairs = [line].into_iter().chain(line.children()).filter(|pair| pair.kind() == Kind::Binding);
        let (reason, fix) = match (line.kind(), target) {
            (Kind::With | Kind::Binding, Some(Target::SetVariables)) => {
                return parts.updates.extend(pairs.filter_map(|pair| self.captured(pair)));
            }
            (Kind::With | Kind::Binding, Some(Target::Action(action))) => {
                return self.bindings(pairs, Some(action), true, &mut parts.inputs);
            }
            (Kind::With | Kind::Binding, None) => return self.bindings(pairs, None, true, &mut parts.inputs),
            (Kind::With | Kind::Binding, Some(Target::Connected(agent))) => {
                self.check_connected_inputs(agent, pairs);
                ("A connected subagent gets its inputs from its own `inputs` block.", None)
            }
            (Kind::Set, None | Some(Target::Action(_) | Target::Connected(_) | Target::SetVariables)) => {
                return parts.updates.extend(self.assignment(line));
            }
            (Kind::To | Kind::Transition, Some(Target::Transition) | None) => {
                return self.tool_destination(line, parts);
            }
            (Kind::To | Kind::Transition, Some(Target::SetVariables)) => return self.report_chained(line),
            (Kind::Transition, Some(Target::Action(_) | Target::Connected(_))) => {
                let fix = Fix::new(
                    "Put it under `if True:`",
                    vec![edits::wrap(self.source(), line.span(), "if True:")],
                );
                ("Under a reasoning action, a transition works only inside an `if`.", Some(fix))
            }
            (Kind::With | Kind::Binding | Kind::Set | Kind::To | Kind::Transition, _) => {
                ("This kind of reasoning action keeps only its description and `available when`.", None)
            }
            _ => return self.statement(line, &mut parts.follow_ups),
        };
        self.dropped(line, reason, fix);
        parts.follow_ups.push(Statement { span: line.span(), kind: StatementKind::Dropped });
    }

    fn follow_up(&mut self, line: Node<'a>, target: Option<Target>, parts: &mut Parts) {
        if matches!(target, None | Some(Target::Action(_) | Target::Connected(_))) {
            return self.statement(line, &mut parts.follow_ups);
        }
        let mut chained = None;
        line.walk(&mut |part| {
            chained = chained.or(matches!(part.kind(), Kind::Run | Kind::Transition).then_some(part))
        });
        match chained.filter(|_| target == Some(Target::SetVariables)) {
            Some(chained) => self.report_chained(chained),
            None => {
                self.dropped(
                line,
                "Only an action can have follow-ups. Put this in the instructions, or in `after_reasoning`.",
                None,
            );
            }
        }
        parts.follow_ups.push(Statement { span: line.span(), kind: StatementKind::Dropped });
    }

    fn report_chained(&mut self, line: Node) {
        let message = "`setVariables` cannot be followed by an action or a transition. Test the variable in the instructions instead.";
        self.report.add(Code::SetVariablesChainedAction, line.head(), message);
    }

    fn tool_destination(&mut self, line: Node<'a>, parts: &mut Parts) {
        let Some(destination) = line.child(Kind::To).unwrap_or(line).first_child() else { return };
        if std::mem::replace(&mut parts.has_destination, true) {
            self.report.add(
                Code::TransitionMultipleTargets,
                line.span(),
                "A transition has one destination.",
            );
        }
        parts.destination = self.destination(destination);
    }

    /// A `with` line under `setVariables`.
    fn captured(&mut self, pair: Node<'a>) -> Option<Assignment> {
        let (key, value) = pair.pair()?;
        let (name, value) = (key.unquoted(), self.expression(value));
        let Some(variable) = self.named_variable(key).filter(|_| self.names.lenient_config.is_none()) else {
            let meant = self.report.closest(name, self.names.variables.keys().copied());
            let message = format!("There is no variable `{name}` to set.");
            self.report
                .absent(Code::SetVariablesUnknownVariable, key.span(), self.root.span(), message)
                .suggest(key.span(), meant, "");
            self.report.count_fault();
            return None;
        };
        let declared = &self.program[variable];
        if declared.modifier != Some(Modifier::Mutable) && declared.ty.is_some() {
            let fix = edits::make_mutable(&self.program.source, declared);
            self.report
                .add(
                    Code::SetVariablesImmutableTarget,
                    key.span(),
                    format!("`{name}` is not `mutable`, so it cannot be set."),
                )
                .fix(fix);
        }
        let assignment = Assignment { span: pair.span(), variable, value };
        self.check_assigned_type(&assignment);
        Some(assignment)
    }

    fn check_connected_inputs(&mut self, agent: SubagentId, pairs: impl Iterator<Item = Node<'a>>) {
        let inputs = self.names.blocks[agent.0].node.field("inputs");
        for key in pairs.filter_map(Node::first_child) {
            if let Some(input) = inputs.and_then(|inputs| inputs.node.field(key.unquoted())) {
                self.resolved(key, input.key.span());
            } else {
                self.report.add(
                    Code::ActionUnknownInput,
                    key.span(),
                    format!("This connected subagent has no input `{}`.", key.unquoted()),
                );
            }
        }
    }

    /// Salesforce keeps only the last guard (R9).
    fn tool_guard(&mut self, entry: Entry<'a>, dropped: &mut Vec<Statement>) -> Option<Expr> {
        let lines = entry.node.lines().filter(|line| line.kind() == Kind::AvailableWhen);
        let last = lines.clone().last()?;
        let mut guard = None;
        for (index, line) in lines.clone().enumerate() {
            let (lowered, is_sound) =
                self.soundly(line, |lowerer| line.first_child().map(|condition| lowerer.guard(condition)));
            guard = if is_sound { lowered } else { Some(Expr { span: line.span(), kind: ExprKind::Broken }) };
            if line.span() == last.span() {
                break;
            }
            dropped.push(Statement { span: line.span(), kind: StatementKind::Dropped });
            let fix = (index == 0).then(|| {
                let mut changes = vec![Edit::new(
                    last.first_child()?.span(),
                    conjunction(lines.clone().filter_map(Node::first_child)),
                )];
                changes.extend(
                    lines
                        .clone()
                        .filter(|other| other.span() != last.span())
                        .map(|other| edits::remove_lines(self.source(), other.span())),
                );
                Some(Fix::new("Join the guards with `and`", changes))
            });
            let message =
                "Salesforce keeps only the last `available when` of an action, so this one guards nothing.";
            self.report.add(Code::OverriddenGuard, line.span(), message).fix(fix.flatten());
        }
        guard
    }

    fn check_tool_kind(&mut self, entry: Entry<'a>, target: Option<Target>, parts: &Parts) {
        let Some(target) = target else { return };
        let (head, subagent) = (entry.node.head(), self.scope.subagent);
        let is_classifier = matches!(subagent, Some((_, SubagentKind::Classifier)));
        if target == Target::Transition && !parts.has_destination {
            let message =
                "`@utils.transition` needs a destination, as in `@utils.transition to @subagent.name`.";
            self.report.absent(Code::TransitionMissingTarget, head, entry.node.span(), message);
        }
        if is_classifier && target != Target::Transition {
            self.report.add(
                Code::HyperclassifierNonTransition,
                head,
                "A classifier can only route, so each of its actions is a `@utils.transition`.",
            );
        }
        if subagent.is_some_and(|(id, _)| self.names.blocks[id.0].key_text() == "orchestrator")
            && matches!(target, Target::Subagent(_) | Target::Connected(_))
        {
            self.report.add(
                Code::MisplacedStatement,
                head,
                "An orchestrator cannot delegate. The platform routes between its agents.",
            );
        }
        let can_detach = matches!(target, Target::Action(_) | Target::Subagent(_) | Target::Connected(_))
            && !is_classifier;
        if let Some(mode) = parts
            .settings
            .value("execution_mode")
            .filter(|mode| mode.as_str() == Some("fire_and_forget") && !can_detach)
        {
            self.report.add(
                Code::ExecutionModeUnsupported,
                mode.span,
                "A utility or a route cannot be `fire_and_forget`.",
            );
        }
    }
}
