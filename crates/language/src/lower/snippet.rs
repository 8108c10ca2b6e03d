//! What every script needs around its subagents, and how to supply it for a snippet from a docs page.

use super::Lowerer;
use crate::program::Keyword;
use crate::{Code, edits};
use std::fmt::Write;
use tableread_syntax::ast::{Declaration, Entry, Reference};
use tableread_syntax::{Edit, Fix, Kind, Node, Operator, Span, line_span};

/// Finding a variable's type reads the whole script, so a fix supplies only this many names.
const MOST_SUPPLIED: usize = 100;

impl Lowerer<'_, '_> {
    /// Requires a `config` block and a start agent.
    pub(super) fn require_frame(&mut self, has_config: bool) {
        let has_start = self.program.start.is_some();
        let (code, message, title) = match (has_config, has_start) {
            (true, true) => return,
            (true, false) => (
                Code::MissingStartAgent,
                "The script needs a `start_agent`, where every turn begins.",
                "Add a start agent",
            ),
            (false, true) => (
                Code::MissingConfig,
                "The script needs a `config` block with the agent's name.",
                "Add a `config` block",
            ),
            (false, false) if self.root.lines().next().is_none() => {
                (Code::MissingConfig, "The script is empty.", "Start a script")
            }
            (false, false) => (
                Code::MissingConfig,
                "This is a snippet, not a whole agent: it has no `config` and no `start_agent`.",
                "Complete this snippet",
            ),
        };
        // In a script with errors, what seems to be missing may only be misspelled.
        let is_readable =
            self.report.faults() == self.names.unresolved.iter().map(|name| name.uses.len()).sum::<usize>();
        let is_goal_based = crate::rules::is_goal_based(&self.program);
        let can_fix = is_readable && !is_goal_based && self.names.unresolved.len() <= MOST_SUPPLIED;
        let fix = can_fix.then(|| Fix::new(title, self.frame(has_config, has_start)));
        let message =
            if is_goal_based { "A goal-based agent needs an `orchestrator agent:` block." } else { message };
        self.report.absent(code, Span::default(), self.root.span(), message).fix(fix);
    }

    fn frame(&mut self, has_config: bool, has_start: bool) -> Vec<Edit> {
        let (source, root) = (self.source(), self.root);
        let (mut before, mut after, mut variables) = (String::new(), String::new(), String::new());
        if !has_config {
            before += "config:\n\tdeveloper_name: \"My_Agent\"\n\n";
        }
        let is_snippet = !has_config && !has_start;
        let is_supplied = |namespace| is_snippet && matches!(namespace, "variables" | "subagent" | "topic");
        for missing in self.names.unresolved.extract_if(.., |missing| is_supplied(missing.namespace)) {
            let name = missing.name;
            let _ = match missing.namespace {
                "variables" => write!(variables, "\n\t{name}: mutable {}", declared_from_use(root, name)),
                keyword => write!(
                    after,
                    "\n\n{keyword} {name}:\n\tdescription: \"{0}\"\n\treasoning:\n\t\tinstructions: ->\n\t\t\t| Help with {0}.",
                    name.replace('_', " ")
                ),
            };
        }
        let mut changes = Vec::new();
        match root.field("variables") {
            _ if variables.is_empty() => {}
            Some(block) => changes.push(edits::insert_after(
                source,
                block.node.span(),
                &variables[1..].replace('\t', &edits::inner_indent(block.node)),
            )),
            None => before += &format!("variables:{variables}\n\n"),
        }
        if !has_start {
            before += &self.router();
        }
        let unit = edits::indent_unit(source);
        let top = root
            .lines()
            .next()
            .map_or(Span::new(source.len(), source.len()), |first| line_span(source, first.span()).before());
        let opening = if source.ends_with('\n') || top.start < source.len() as u32 || source.is_empty() {
            ""
        } else {
            "\n"
        };
        changes.push(Edit::new(top, opening.to_owned() + &before.replace('\t', unit)));
        changes.extend(
            (!after.is_empty())
                .then(|| edits::insert_after(source, root.span(), &after[1..].replace('\t', unit))),
        );
        changes
    }

    fn router(&self) -> String {
        let is_taken = self.program.subagents.iter().any(|subagent| subagent.name == "router");
        let mut text = format!("start_agent {}:\n", if is_taken { "agent_router" } else { "router" });
        text += "\tdescription: \"Routes each message\"\n\treasoning:\n\t\tinstructions: ->\n\t\t\t| Choose the subagent that fits the message.\n";
        let named = self
            .program
            .subagents
            .iter()
            .filter(|subagent| self.names.subagents.contains_key(&(subagent.keyword, &subagent.name)));
        for (index, subagent) in
            named.filter(|subagent| subagent.keyword != Keyword::Orchestrator).enumerate()
        {
            text += if index == 0 { "\t\tactions:\n" } else { "" };
            let _ = writeln!(
                text,
                "\t\t\tgo_to_{1}: @utils.transition to @{0}.{1}",
                subagent.keyword.name(),
                subagent.name
            );
        }
        text + "\n"
    }
}

/// A `variables` block for a script that has none. It takes them all, because any left out would become errors.
pub(super) fn declare_all(root: Node, config: Entry) -> Option<Fix> {
    let mut names = Vec::new();
    root.walk(&mut |node| {
        let used = Reference::cast(node).filter(|reference| reference.namespace == "variables");
        names.extend(
            used.map(|used| used.name.text())
                .filter(|name| names.len() <= MOST_SUPPLIED && !names.contains(name)),
        );
    });
    let unit = edits::indent_unit(root.source());
    let lines = names.iter().map(|name| format!("\n{unit}{name}: mutable {}", declared_from_use(root, name)));
    (names.len() <= MOST_SUPPLIED).then(|| {
        let block = format!("\nvariables:{}", lines.collect::<String>());
        Fix::new(
            "Declare the variables",
            vec![edits::insert_after(root.source(), config.node.span(), &block)],
        )
    })
}

/// A type for the variable, and an empty default.
fn declared_from_use(root: Node, name: &str) -> String {
    let ty = type_from_use(root, name, None);
    let default = match ty {
        "string" => " = \"\"",
        "number" => " = 0",
        "boolean" => " = False",
        _ if ty.starts_with("list") => " = []",
        _ => "",
    };
    [ty, default].concat()
}

/// The type of a variable, judged by its default or else by what it is compared with, set to or used as.
pub(super) fn type_from_use<'a>(root: Node<'a>, name: &str, default: Option<Node<'a>>) -> &'a str {
    let is_it = |node: Node| {
        Reference::cast(node)
            .is_some_and(|reference| reference.namespace == "variables" && reference.name.text() == name)
    };
    let mut sure = default.and_then(|default| type_of_literal(root, default));
    let mut likely = None;
    root.walk(&mut |node| {
        let (first, second) = (node.first_child(), node.first_child().and_then(Node::next_sibling));
        let other = if first.is_some_and(is_it) {
            second
        } else if second.is_some_and(is_it) {
            first
        } else {
            return;
        };
        match node.kind() {
            Kind::Binary(Operator::And | Operator::Or)
            | Kind::Unary(Operator::Not)
            | Kind::Branch
            | Kind::AvailableWhen => likely = likely.or(Some("boolean")),
            Kind::Binary(
                Operator::Minus
                | Operator::Less
                | Operator::LessOrEqual
                | Operator::Greater
                | Operator::GreaterOrEqual,
            ) => {
                sure = sure.or(other.and_then(|other| type_of_literal(root, other))).or(Some("number"));
            }
            Kind::Binary(_) | Kind::Set => {
                sure = sure.or(other.and_then(|other| type_of_literal(root, other)))
            }
            Kind::Index if first.is_some_and(is_it) => sure = sure.or(Some("list[string]")),
            Kind::Call if node.text().starts_with("len") => likely = Some("list[string]"),
            Kind::Member => {
                sure = sure.or(Some(if other.is_some_and(|name| name.text() == "length") {
                    "list[string]"
                } else {
                    "object"
                }))
            }
            _ => {}
        }
    });
    sure.or(likely).unwrap_or("string")
}

/// The type of a literal, or of an output that some action declares.
fn type_of_literal<'a>(root: Node<'a>, node: Node<'a>) -> Option<&'a str> {
    Some(match node.kind() {
        Kind::String => "string",
        Kind::Number => "number",
        Kind::True | Kind::False => "boolean",
        Kind::List => "list[string]",
        Kind::Dictionary => "object",
        _ => {
            let output =
                Reference::cast(node).filter(|reference| reference.namespace == "outputs")?.name.text();
            let actions = root
                .entries()
                .filter_map(|block| block.node.field("actions"))
                .flat_map(|actions| actions.node.entries());
            let declared = actions
                .filter_map(|action: Entry| action.node.field("outputs")?.node.field(output))
                .next()?;
            match Declaration::of(declared).ty?.text() {
                "integer" | "long" => "number",
                ty => ty,
            }
        }
    })
}
