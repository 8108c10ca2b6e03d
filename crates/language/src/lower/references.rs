//! Resolves `@namespace.name`.

use super::{Lowerer, Outputs, Place};
use crate::program::{ActionId, ExprKind, Keyword, SubagentId, SubagentKind, SystemVariable, VariableId};
use crate::schema::{PLATFORM_FIELDS, Shape};
use crate::{Code, Diagnostic};
use tableread_syntax::ast::{Entry, Reference};
use tableread_syntax::{Fix, Kind, Node};

const NAMESPACES: [&str; 11] = [
    "variables",
    "actions",
    "outputs",
    "subagent",
    "topic",
    "utils",
    "system_variables",
    "connected_subagent",
    "workflow",
    "knowledge",
    "inputs",
];

impl<'a> Lowerer<'a, '_> {
    /// A reference that stands for a value. Only prose may name an action or a format.
    pub(super) fn reference(&mut self, reference: Reference<'a>, in_prose: bool) -> Option<ExprKind> {
        if self.program.is_flow() {
            return self.flow_reference(reference, in_prose);
        }
        let (name, span) = (reference.name.text(), reference.node.span());
        match reference.namespace {
            "variables" => self.variable_reference(reference).map(ExprKind::Variable),
            "outputs" => self.output(reference),
            "system_variables" => match SystemVariable::named(name) {
                Some(variable) => Some(ExprKind::System(variable)),
                None => self.undefined(reference, 0, "There is no system variable", |_| {
                    SystemVariable::names().collect()
                }),
            },
            "knowledge" => {
                let field =
                    self.member_of(reference, self.names.knowledge, "The `knowledge` block has no")?;
                Some(self.value(field, Shape::Any)?.kind)
            }
            "inputs" if matches!(self.scope.outputs, Outputs::Of(action) if self.program[action].inputs().iter().any(|input| input.name == name)) =>
            {
                let message = "An action's inputs cannot be read back: this is `None` when deployed. Store the value with `@utils.setVariables`, or return it as an output.";
                self.report.warn(Code::UndefinedReference, span, message);
                Some(ExprKind::Input(self.str(name)))
            }
            "inputs" => {
                let inputs = self.scope.connection.and_then(|connection| connection.node.field("inputs"));
                self.member_of(reference, inputs, "There is no input here named")?;
                Some(ExprKind::Input(self.str(name)))
            }
            "actions" if in_prose => self.mentioned_action(reference).then(|| ExprKind::Name(self.str(name))),
            "response_formats" | "response_actions" if self.scope.connection.is_some() => {
                self.format(reference)
            }
            "bundles" if self.scope.place == Place::Setting => {
                Some(ExprKind::External(self.str(&reference.node.text()[1..])))
            }
            "connected_subagent" if in_prose => {
                let message = "Prose cannot name a connected subagent. Name the reasoning action that calls it, as `{!@actions.name}`.";
                self.report.add(Code::InvalidConnectedSubagentReference, span, message);
                None
            }
            "actions" | "utils" | "subagent" | "topic" | "start_agent" | "connected_subagent"
            | "workflow" => {
                let hint = match reference.namespace {
                    "actions" => "Run the action, and store what it returns in a variable.",
                    _ => "Prose can name a reasoning action instead, as `{!@actions.name}`.",
                };
                self.report.add(
                    Code::UnsupportedExpression,
                    span,
                    format!("`{}` is not a value. {hint}", reference.node.text()),
                );
                None
            }
            _ => self.unknown_namespace(reference),
        }
    }

    pub(super) fn variable_reference(&mut self, reference: Reference<'a>) -> Option<VariableId> {
        self.named_variable(reference.name).or_else(|| self.implied_variable(reference)).or_else(|| {
            self.undefined(reference, 0, "There is no variable", |lowerer| {
                lowerer.names.variables.keys().copied().collect()
            })
        })
    }

    /// Salesforce checks the variables and subagents even in text that it then leaves out.
    pub(super) fn check_names_in(&mut self, node: Node<'a>) {
        self.names.left_out.push(node);
    }

    pub(super) fn check_left_out_names(&mut self) {
        for node in std::mem::take(&mut self.names.left_out) {
            node.walk(&mut |part| match Reference::cast(part) {
                Some(reference) if reference.namespace == "variables" => {
                    self.variable_reference(reference);
                }
                Some(reference) if self.program.is_flow() && reference.namespace != "actions" => {
                    self.flow_reference(reference, true);
                }
                Some(reference) if matches!(reference.namespace, "topic" | "subagent") => {
                    self.destination(part);
                }
                _ => {}
            });
        }
    }

    /// The variable that a `set` or an `ask for` names.
    pub(super) fn target_variable(&mut self, node: Node<'a>) -> Option<VariableId> {
        match Reference::cast(node) {
            Some(reference) if reference.namespace == "variables" => self.variable_reference(reference),
            Some(reference) if !NAMESPACES.contains(&reference.namespace) => {
                self.unknown_namespace(reference)
            }
            _ if node.kind() == Kind::Word => self.bare_word(node),
            _ => self.misplaced(node, "a variable, as in `@variables.name`"),
        }
    }

    pub(super) fn output(&mut self, reference: Reference<'a>) -> Option<ExprKind> {
        let (name, span) = (reference.name.text(), reference.node.span());
        match self.scope.outputs {
            Outputs::Of(action)
                if let Some(output) =
                    self.program[action].outputs().iter().find(|output| output.name == name) =>
            {
                self.resolved(reference.name, output.name_span);
            }
            Outputs::Of(action) => {
                let (code, owner) = (Code::ActionUnknownOutput, &self.program[action]);
                let message = format!("`{}` has no output `{name}`.", owner.name);
                let meant =
                    self.report.closest(name, owner.outputs().iter().map(|output| output.name.as_str()));
                let meant = meant
                    .filter(|meant| tableread_syntax::is_name(meant))
                    .map(|meant| format!("@outputs.{meant}"));
                self.unresolved(reference, action.0 as u32, |_| {
                    (Diagnostic::new(code, span, message), meant)
                });
                return None;
            }
            Outputs::Detached => {
                let message = "Nobody waits for a `fire_and_forget` action, so it has no outputs.";
                self.report.add(Code::NonBlockingOutputUnavailable, span, message);
            }
            Outputs::Nothing => {
                let message = "No action has just returned here, so there are no `@outputs`. Store the value with `set` under its `run`.";
                self.report.add(Code::OutputsOutsideAction, span, message);
            }
            _ => {}
        }
        let outputs = crate::program::Expr { span, kind: ExprKind::Outputs };
        Some(ExprKind::Member(Box::new(outputs), self.str(name)))
    }

    /// Prose names a reasoning action or a definition. Outside a subagent, nothing can be checked.
    pub(super) fn mentioned_action(&mut self, reference: Reference<'a>) -> bool {
        let find = |(subagent, _)| self.names.tools.get(&(subagent, reference.name.text())).copied();
        let tool = self.scope.subagent.and_then(find).inspect(|&tool| self.resolved(reference.name, tool));
        tool.is_some() || self.action(reference, true).is_some()
    }

    /// The definition that `@actions.name` refers to.
    pub(super) fn action(&mut self, reference: Reference<'a>, tools_count: bool) -> Option<ActionId> {
        let name = reference.name.text();
        let (subagent, kind) = self.scope.subagent.unzip();
        let own = self.names.actions.get(&(subagent, name)).copied();
        let inherited = || self.names.actions.get(&(None, name)).copied();
        if own.is_none() && kind == Some(SubagentKind::Workflow) && inherited().is_some() {
            let message =
                format!("A workflow can only use its own actions, and `{name}` is not one of them.");
            self.report.add(Code::WorkflowUnknownAction, reference.node.span(), message);
            return None;
        }
        if self.program.is_flow() && inherited().is_none() && self.scope.place != Place::Steps {
            let meant = self.report.closest(name, self.names.actions.keys().map(|(_, name)| *name));
            self.report
                .warn(
                    Code::UndefinedReference,
                    reference.node.span(),
                    format!("There is no action `{name}`."),
                )
                .suggest(reference.name.span(), meant, "");
            return None;
        }
        own.or_else(inherited)
            .inspect(|&id| self.resolved(reference.name, self.program[id].name_span))
            .or_else(|| {
                let table = subagent.map_or(u32::MAX, |id| id.0 as u32);
                let (complaint, subagent) = if self.program.is_flow() {
                    ("There is no action", None)
                } else {
                    ("This subagent defines no action", subagent)
                };
                self.undefined(reference, table, complaint, |lowerer| {
                    let definitions = lowerer
                        .names
                        .actions
                        .keys()
                        .filter(|(owner, _)| *owner == subagent)
                        .map(|(_, name)| *name);
                    let tools = lowerer
                        .names
                        .tools
                        .keys()
                        .filter(|(owner, _)| tools_count && Some(*owner) == subagent);
                    definitions.chain(tools.map(|(_, name)| *name)).collect()
                })
            })
    }

    /// A response action stands for the format that it offers.
    fn format(&mut self, reference: Reference<'a>) -> Option<ExprKind> {
        let connection = self.scope.connection?.node;
        let name = if reference.namespace == "response_formats" {
            self.member_of(
                reference,
                connection.field("response_formats"),
                "This connection has no response format",
            )?;
            reference.name
        } else {
            let offered =
                connection.field("reasoning").and_then(|reasoning| reasoning.node.field("response_actions"));
            let action = self.member_of(reference, offered, "This connection has no response action")?;
            action.value().and_then(Reference::cast).map_or(reference.name, |format| format.name)
        };
        Some(ExprKind::Name(self.str(name.text())))
    }

    /// The entry of `block` that a reference names.
    pub(super) fn member_of(
        &mut self,
        reference: Reference<'a>,
        block: Option<Entry<'a>>,
        complaint: &str,
    ) -> Option<Entry<'a>> {
        let member = block.and_then(|block| block.node.field(reference.name.text()));
        member.inspect(|member| self.resolved(reference.name, member.key.span())).or_else(|| {
            let table = block.map_or(0, |block| block.node.span().start);
            self.undefined(reference, table, complaint, |_| {
                block.iter().flat_map(|block| block.node.entries()).map(Entry::key_text).collect()
            })
        })
    }

    /// Where a transition or a delegation leads.
    pub(super) fn destination(&mut self, node: Node<'a>) -> Option<SubagentId> {
        if self.program.is_flow() {
            return self.next_node(node);
        }
        let Some(reference) = Reference::cast(node) else {
            return self.misplaced(node, "a subagent, as in `@subagent.name`");
        };
        let name = reference.name.text();
        let keyword = match self.program.dialect.keyword(reference.namespace) {
            Some(keyword) if keyword != Keyword::Orchestrator => keyword,
            _ if NAMESPACES.contains(&reference.namespace) => {
                return self.misplaced(node, "a subagent, as in `@subagent.name`");
            }
            _ => return self.unknown_namespace(reference),
        };
        let find = |keyword| self.names.subagents.get(&(keyword, name)).copied();
        let may_be_start = matches!(keyword, Keyword::Topic | Keyword::Subagent);
        if let Some(id) = find(keyword).or_else(|| find(Keyword::StartAgent).filter(|_| may_be_start)) {
            if keyword == Keyword::Topic {
                self.names.topic_references.entry(id).or_default().push(reference.namespace_span);
            }
            self.resolved(reference.name, self.names.blocks[id.0].own_name().span());
            return Some(id);
        }
        self.unresolved(reference, 0, |lowerer| {
            let declared = &lowerer.names.subagents;
            let meant =
                lowerer.report.closest(name, declared.keys().map(|(_, name)| *name)).and_then(|meant| {
                    let mut keywords =
                        Keyword::ALL.iter().filter(|&&keyword| declared.contains_key(&(keyword, meant)));
                    let keyword = keywords
                        .next()
                        .map(|&found| if found == Keyword::StartAgent { Keyword::Subagent } else { found })?;
                    Some(format!("@{}.{meant}", keyword.name()))
                });
            let message = format!("There is no `{} {name}`.", keyword.name());
            (Diagnostic::new(Code::UndefinedReference, node.span(), message), meant)
        });
        None
    }

    /// Notes that `reference` names none of `candidates`.
    pub(super) fn undefined<T>(
        &mut self,
        reference: Reference<'a>,
        table: u32,
        complaint: &str,
        candidates: impl FnOnce(&Self) -> Vec<&'a str>,
    ) -> Option<T> {
        self.unresolved(reference, table, |lowerer| {
            let name = reference.name.text();
            let candidates = if lowerer.report.can_search() { candidates(lowerer) } else { Vec::new() };
            let meant = lowerer
                .report
                .closest(name, candidates.into_iter().filter(|name| tableread_syntax::is_name(name)));
            let diagnostic = Diagnostic::new(
                Code::UndefinedReference,
                reference.node.span(),
                format!("{complaint} `{name}`."),
            );
            (diagnostic, meant.map(|meant| format!("@{}.{meant}", reference.namespace)))
        });
        None
    }

    pub(super) fn unknown_namespace<T>(&mut self, reference: Reference<'a>) -> Option<T> {
        let namespace = reference.namespace;
        let known = if self.program.is_flow() { &super::flow::NAMESPACES[..] } else { &NAMESPACES };
        let meant = self.report.closest(namespace, known.iter().copied()).filter(|meant| *meant != namespace);
        let hint = match PLATFORM_FIELDS.iter().any(|(object, _)| *object == namespace) {
            _ if self.program.is_flow() => {
                "Most references start with `@variables`, `@request` or a kind of block."
            }
            true => "Declare a linked variable with this as its `source`, and use that.",
            false => "Most references start with `@variables`, `@actions`, `@outputs` or `@subagent`.",
        };
        let message = format!("`@{namespace}` cannot be used here.");
        self.report.add(Code::UndefinedReference, reference.node.span(), message).suggest(
            reference.namespace_span,
            meant,
            hint,
        );
        None
    }

    /// Reports something that is not the kind of reference that its place needs.
    pub(super) fn misplaced<T>(&mut self, node: Node, wanted: &str) -> Option<T> {
        let text = node.text();
        let names_subagent =
            |word| Keyword::ALL.iter().find(|&&keyword| self.names.subagents.contains_key(&(keyword, word)));
        let meant = match names_subagent(text) {
            _ if text.contains('.') && text.starts_with(char::is_alphabetic) => Some(format!("@{text}")),
            Some(keyword) if wanted.starts_with("a subagent") => Some(format!("@{}.{text}", keyword.name())),
            _ => None,
        };
        let diagnostic =
            self.report.add(Code::ConstraintResolvedType, node.head(), format!("Expected {wanted}."));
        diagnostic.fix(meant.map(|meant| Fix::write(node.span(), &meant)));
        None
    }

    /// Reports a word that stands where a value should.
    pub(super) fn bare_word<T>(&mut self, node: Node<'a>) -> Option<T> {
        let word = node.text();
        let is_variable = self.variable(word).is_some();
        let output = match self.scope.outputs {
            Outputs::Of(action) => match self.program[action].outputs() {
                [only] if word == "result" => Some(only),
                outputs => outputs.iter().find(|output| output.name == word),
            },
            _ => None,
        };
        let articles = "Some articles use bare names, but Salesforce needs a reference.";
        let (code, cause, meant) = match word.to_ascii_lowercase().as_str() {
            "true" => (Code::IdentifierConfusableBoolean, "", Some("True".to_owned())),
            "false" => (Code::IdentifierConfusableBoolean, "", Some("False".to_owned())),
            "none" => (Code::IdentifierConfusableNone, "", Some("None".to_owned())),
            "null" | "nil" => (Code::NullNotAllowed, "", Some("None".to_owned())),
            _ if is_variable => (Code::UnknownIdentifier, articles, Some(format!("@variables.{word}"))),
            _ if let Some(output) = output => {
                (Code::UnknownIdentifier, articles, Some(format!("@outputs.{}", output.name)))
            }
            _ if NAMESPACES.contains(&word) => (Code::UnknownIdentifier, "", Some(format!("@{word}"))),
            _ => (Code::UnknownIdentifier, "", None),
        };
        let diagnostic =
            self.report.add(code, node.span(), format!("`{word}` is not a value. {cause}").trim_end());
        diagnostic.suggest(
            node.span(),
            meant.as_deref(),
            "Text goes in double quotes, and a variable is `@variables.name`.",
        );
        None
    }
}
