//! What only a flow's pages have: routes, messages, inline subagents, and the parts that a block leans on.

use super::{Block, Control, Drawer, Form, Tone};
use crate::edit::Part;
use crate::menus::Topic;
use crate::{Path, Site, Slot, Step, attachments};
use tableread_ide::Want;
use tableread_syntax::{Kind, Node};

/// The fields of a model connection that an agent's page shows.
const ADVANCED: [&str; 4] = ["temperature", "top_k", "top_p", "retry_count"];

/// What a flow's page calls an entry, where that is not its key.
pub(super) fn flow_title(outer: &str, key: &str) -> Option<&'static str> {
    Some(match (outer, key) {
        ("", "llm") => "Model connections",
        ("", "actions") => "Actions",
        (_, "llm") => "Model connection",
        (_, "default_llm") => "Default model",
        ("reasoning", "instructions") => "Planning prompt",
        ("reasoning", "actions") => "Agents and tools",
        ("outputs", "properties") => "Output fields",
        (_, "do") => "Steps",
        (_, "on_exit" | "on_message") => "Next",
        (_, "top_k") => "Top K",
        (_, "top_p") => "Top P",
        (_, "enum") => "Allowed values",
        (_, "target") if outer == "otherwise" => "Go to",
        _ => return None,
    })
}

impl Drawer<'_> {
    pub(super) fn attach(&mut self, page: &mut Block) {
        for path in attachments(self.analysis, self.page) {
            let site = path.find(self.analysis);
            let (title, keys) = match path.parent().key() {
                "llm" => ("Advanced properties".to_owned(), &ADVANCED[..]),
                _ if site.child(&Step::key("code")).exists() => {
                    ("Python".to_owned(), &["code", "inputs", "outputs"][..])
                }
                _ => {
                    (format!("The action {}", path.name()), &["description", "kind", "target", "inputs"][..])
                }
            };
            let mut section = Block::new(&site, Form::Section, Tone::Data, title);
            section.about = format!("They belong to `{}`, wherever it is used.", path.name());
            for key in keys {
                let field = self.block(&site.child(&Step::key(key)));
                section.push(*key, field);
            }
            page.push(format!("attached {}", path.name()), self.finish(&site, section));
            // The way on, and the last button, stay at the end.
            let next = page
                .children
                .iter()
                .position(|child| child.path.key() == "on_exit")
                .unwrap_or(page.children.len() - 1);
            page.children[next..].rotate_right(1);
        }
    }

    /// They stand in the agent's block, but are listed with its tools.
    pub(super) fn inline_agents(&mut self, tools: &Site, block: &mut Block) {
        let mut inline = tools.path.parent().parent().find(self.analysis).children();
        inline.retain(|agent| agent.path.key() == "subagent");
        for (index, agent) in inline.iter().enumerate() {
            let mut card = Block { tone: Tone::Model, ..self.block(agent) };
            card.controls.extend((card.form == Form::Card).then(|| Control::words("is an inline subagent")));
            block.push(format!("inline {index}"), card);
        }
    }

    pub(super) fn routes(&mut self, site: &Site) -> Block {
        let mut block = Block::new(site, Form::Section, Tone::Data, "Routes");
        block.about = site.scope.field.map_or("", |field| field.about).to_owned();
        self.list(&mut block, &site.children());
        block.add_buttons(
            site,
            vec![("Add a route", Topic::Route(site.path.parent(), Path::default()).into())],
        );
        block
    }

    pub(super) fn route(&mut self, site: &Site) -> Option<Block> {
        let [when, target, label] = ["when", "target", "label"].map(|key| site.child(&Step::key(key)));
        if site
            .children()
            .iter()
            .any(|line| line.scope.line.is_some_and(Node::is_broken) || line.scope.field.is_none())
        {
            return None;
        }
        let mut controls = self.test(&when, Slot::of(&when, Part::Node(vec![1])))?;
        controls.push(Control::words("go to"));
        controls.push(self.reference(
            &target,
            Slot::of(&target, Part::Value),
            "Next block",
            Want::Destination,
        )?);
        let mut block = Block::new(site, Form::Card, Tone::Logic, "When").with(controls);
        if label.exists() || self.looks.selection == label.path {
            let label = self.block(&label);
            block.push("label", label);
        }
        Some(block)
    }

    /// A message of one text part shows only that text.
    pub(super) fn message(&self, site: &Site) -> Option<Block> {
        let mut routes = Vec::new();
        text_parts(site.scope.line?, &mut Vec::new(), &mut routes);
        let [route] = <[_; 1]>::try_from(routes).ok()?;
        let mut controls = Vec::new();
        self.value(site, &Slot::of(site, Part::Node(route)), "Text", &mut controls)?;
        Some(Block::new(site, Form::Setting, Tone::Data, super::title(site)).with(controls))
    }
}

/// The way down from `node` to the text of each `a2a.textPart`. Any other part counts twice, to rule the short form out.
fn text_parts(node: Node, route: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
    match node.pair().filter(|_| node.kind() == Kind::Call).map(|(callee, _)| callee.text()) {
        Some("a2a.textPart") => return found.push([&route[..], &[1]].concat()),
        Some("a2a.dataPart" | "a2a.filePart") => found.extend([Vec::new(), Vec::new()]),
        _ => {}
    }
    for (index, child) in node.children().enumerate() {
        route.push(index);
        text_parts(child, route, found);
        route.pop();
    }
}
