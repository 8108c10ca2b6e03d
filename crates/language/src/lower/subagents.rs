//! Subagents of every kind, and their action definitions.

use super::workflows::asking_tools;
use super::{Lowerer, Place, Scope};
use crate::Code;
use crate::program::{
    Action, ActionId, BlockId, Keyword, Settings, Statement, StatementKind, Str, Subagent, SubagentId,
    SubagentKind, Tool, ToolKind,
};
use crate::schema::{ACTION, FLOW_ACTION, subagent_fields};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;
use tableread_syntax::ast::{Entry, Reference};
use tableread_syntax::{Edit, Fix, Node, Span};

/// The model that makes a subagent a classifier (R21).
const CLASSIFIER: &str = "sfdc_ai__DefaultEinsteinHyperClassifier";

impl<'a> Lowerer<'a, '_> {
    pub(super) fn subagent(&mut self, keyword: Keyword, entry: Entry<'a>) {
        self.reject_inline_value(entry);
        if let Some(name) = entry.name().filter(|_| entry.node.is_broken()) {
            self.names.note_strays(name);
        }
        let id = SubagentId(self.program.subagents.len());
        let kind = kind_of(keyword, entry.node);
        self.scope = Scope { subagent: Some((id, kind)), ..Scope::default() };
        let fields = self.fields(entry.node, subagent_fields(keyword, kind == SubagentKind::Custom));
        let field = |key| fields.iter().rfind(|(field, _)| field.key == key).map(|(_, entry)| *entry);
        let reasoning = |key| field("reasoning")?.node.field(key);
        let actions = field("actions").map_or(0..0, |block| self.actions(block));
        let tool_lines = reasoning("actions");
        self.names.tools.extend(
            tool_lines
                .iter()
                .flat_map(|block| block.node.entries())
                .map(|tool| ((id, tool.key_text()), tool.key.span())),
        );
        let settings =
            Settings(fields.iter().filter_map(|(field, entry)| self.setting(*entry, field)).collect());
        let mut hook = |key, place| field(key).map(|entry| self.procedure(entry, place));
        let before = [hook("before_reasoning", Place::Hook), hook("on_init", Place::Hook)];
        let after = [
            hook("after_reasoning", Place::Hook),
            hook("after_response", Place::Hook),
            hook("on_exit", Place::Exit),
        ];
        let mut subagent = Subagent {
            settings,
            actions,
            before: before.into_iter().flatten().last().unwrap_or_default(),
            instructions: reasoning("instructions")
                .map_or(BlockId::EMPTY, |entry| self.procedure(entry, Place::Instructions)),
            tools: tool_lines.map(|block| self.tools(block)).unwrap_or_default(),
            after: after.into_iter().flatten().last().unwrap_or_default(),
            ..Subagent::new(keyword, kind, self.subagent_name(keyword, entry), entry)
        };
        if kind == SubagentKind::Workflow {
            let steps =
                fields.iter().filter(|(field, _)| field.key.starts_with("step")).map(|(_, entry)| *entry);
            self.workflow(&mut subagent, steps.collect());
        }
        self.add_questions(&mut subagent);
        if let Some(skills) = reasoning("skills") {
            subagent.tools.extend(skills.node.entries().filter_map(|handle| self.skill(handle)));
        }
        self.program.subagents.push(subagent);
        self.scope = Scope::default();
    }

    pub(super) fn subagent_name(&mut self, keyword: Keyword, entry: Entry<'a>) -> Str {
        if let Some(name) = entry.name() {
            return self.str(name.text());
        }
        if keyword == Keyword::Orchestrator && !self.program.is_flow() {
            return "agent".into();
        }
        let name = if keyword == Keyword::StartAgent { "router" } else { "unnamed" };
        let is_free = self.names.subagents.keys().all(|(_, taken)| *taken != name);
        let fix = Fix::new(
            format!("Name it `{name}`"),
            vec![Edit::new(entry.key.span().after(), format!(" {name}"))],
        );
        let message = format!(
            "Some articles leave the name out, but nothing can refer to a `{}` without one.",
            keyword.name()
        );
        self.report
            .add(Code::AnonymousNamedBlock, entry.title(), message)
            .fix((is_free && !entry.node.is_broken()).then_some(fix));
        // What Salesforce calls it.
        format!("ILLEGAL_anonymous_{}_1", keyword.name()).into()
    }

    /// Lowers the definitions under `block`, and returns their place in the program.
    pub(super) fn actions(&mut self, block: Entry<'a>) -> Range<usize> {
        let first = self.program.actions.len();
        let owner = self.scope.subagent.map(|(id, _)| id);
        self.reject_inline_value(block);
        for line in block.node.lines() {
            let Some(entry) = self.entry(line) else { continue };
            self.reject_name(entry);
            if let Some(binding) = entry.inline_value().and_then(Reference::cast) {
                let message = "This `actions` block defines actions. Offer one to the model under `reasoning:`, in an `actions` block there.";
                self.report.add(Code::MissingRequiredField, binding.node.span(), message);
                self.names.note_strays(line);
                continue;
            }
            self.reject_inline_value(entry);
            let settings = self.settings(line, if self.program.is_flow() { FLOW_ACTION } else { ACTION });
            let action = Action {
                name: self.str(entry.key.string()),
                name_span: entry.key.span(),
                span: line.span(),
                code: self.python(&settings),
                settings,
            };
            let next = ActionId(self.program.actions.len());
            let id = *self.names.actions.entry((owner, entry.key_text())).or_insert(next);
            if id == next {
                self.program.actions.push(action);
            } else {
                self.report_repeated(entry, self.program[id].span);
                self.program.actions[id.0] = action;
            }
        }
        first..self.program.actions.len()
    }

    pub(super) fn tools(&mut self, block: Entry<'a>) -> Vec<Tool> {
        self.reject_inline_value(block);
        let count = block.node.lines().count();
        let mut tools: Vec<Tool> = Vec::with_capacity(count);
        let mut places = FxHashMap::with_capacity_and_hasher(count, Default::default());
        for line in block.node.lines() {
            let Some(entry) = self.entry(line) else { continue };
            let tool = self.tool(entry);
            let place = *places.entry(entry.key_text()).or_insert(tools.len());
            if place == tools.len() {
                tools.push(tool);
            } else {
                self.report_repeated(entry, tools[place].span);
                tools[place] = tool;
            }
        }
        tools
    }

    fn skill(&mut self, handle: Entry<'a>) -> Option<Tool> {
        let wanted = "a skill, as in `@skill_definitions.name`";
        let value = handle.inline_value().unwrap_or(handle.key);
        let Some(reference) =
            Reference::cast(value).filter(|reference| reference.namespace == "skill_definitions")
        else {
            return self.misplaced(value, wanted);
        };
        self.member_of(reference, self.names.skills, "There is no skill")?;
        let definition = self.program.settings.block("skill_definitions").block(reference.name.text());
        let description = definition.text("description").unwrap_or(reference.name.text());
        let kind = ToolKind::Skill(definition.string("instructions").cloned());
        Some(generated_tool(handle.key_text().to_owned(), description, handle.node.span(), kind))
    }

    /// Groups `ask for` statements into questions, and adds the tools that answer them (R22).
    fn add_questions(&mut self, subagent: &mut Subagent) {
        if subagent.kind == SubagentKind::Workflow {
            return;
        }
        let mut first = None;
        let mut follows_asking_if = false;
        for statement in &self.program[subagent.instructions] {
            let (bodies, is_if) = match &statement.kind {
                StatementKind::If(branches) => (&branches[..], true),
                _ => (&[][..], false),
            };
            let nested = bodies.iter().flat_map(|branch| &self.program[branch.body]);
            let variables: Vec<_> =
                [statement].into_iter().chain(nested).filter_map(Statement::asked).collect();
            // Adjacent `if` blocks are one question, which any of their branches may answer.
            let continues =
                std::mem::replace(&mut follows_asking_if, is_if && !variables.is_empty()) && is_if;
            match subagent.questions.last_mut() {
                _ if variables.is_empty() => continue,
                Some(question) if continues => question.extend(variables),
                _ => subagent.questions.push(variables),
            }
            first.get_or_insert(statement.span);
        }
        let Some(first) = first else { return };
        let mut seen = FxHashSet::default();
        let variables: Vec<_> =
            subagent.questions.iter().flatten().copied().filter(|&variable| seen.insert(variable)).collect();
        subagent.tools.extend(asking_tools(&subagent.name, &variables, first));
    }
}

pub(super) fn generated_tool(name: String, description: &str, span: Span, kind: ToolKind) -> Tool {
    Tool {
        name: name.into(),
        name_span: span,
        span,
        description: Some(description.into()),
        is_description_quoted: false,
        guard: None,
        kind,
        follow_ups: BlockId::EMPTY,
        renders: Vec::new(),
        is_generated: true,
    }
}

fn kind_of(keyword: Keyword, block: Node) -> SubagentKind {
    let model = || block.field("model_config")?.node.field("model")?.value();
    match keyword {
        Keyword::Connected => SubagentKind::Connected,
        Keyword::Workflow => SubagentKind::Workflow,
        _ if block.field("schema").is_some() => SubagentKind::Custom,
        _ if model().is_some_and(|model| model.text().contains(CLASSIFIER)) => SubagentKind::Classifier,
        _ => SubagentKind::Reasoning,
    }
}
