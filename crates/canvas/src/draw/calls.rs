//! Reasoning actions, and the inputs and outputs that they share with `run`.

use super::forms::summary;
use super::{Block, Control, Drawer, Face, Form, Tone};
use crate::edit::Part;
use crate::menus::Topic;
use crate::{Menu, Site, Slot, Spot, Step};
use tableread_ide::Want;
use tableread_language::schema::Shape;
use tableread_syntax::Kind;
use tableread_syntax::ast::Reference;

impl Drawer<'_> {
    pub(super) fn tool(&mut self, site: &Site) -> Option<Block> {
        let (call, line) = (site.scope.call()?, site.scope.line?);
        let part = |route: &[usize]| Slot::of(site, Part::Node(route.to_vec()));
        let (words, target) = match (call.namespace, call.name.text()) {
            ("actions", _) => ("runs", Some(self.reference(site, part(&[1]), "Action", Want::Action)?)),
            ("utils", "transition") if line.children().nth(2)?.kind() == Kind::To => {
                ("transitions to", Some(self.reference(site, part(&[2, 0]), "Subagent", Want::Destination)?))
            }
            ("utils", "setVariables") => ("sets variables", None),
            ("utils", "escalate") => ("escalates to a person", None),
            ("utils", "end_session") => ("ends the session", None),
            ("utils", _) => return None,
            _ => ("consults", Some(self.reference(site, part(&[1]), "Subagent", Want::Destination)?)),
        };
        let is_open = self.is_expanded(site);
        let mut block = Block {
            is_open: Some(is_open),
            about: summary(site, is_open),
            ..Block::new(site, Form::Card, Tone::Model, "")
        };
        block.controls = [self.name(site)?, Control::words(words)].into_iter().chain(target).collect();
        if is_open {
            self.call(site, &mut block);
        } else if let Some(guard) = line
            .lines()
            .filter(|line| line.kind() == Kind::AvailableWhen)
            .last()
            .and_then(|guard| guard.first_child())
        {
            block.about = format!("Only when {} · {}", guard.text().replace("@variables.", ""), block.about)
                .trim_end_matches([' ', '·'])
                .to_owned();
        }
        Some(block)
    }

    /// What is under a reasoning action or a `run`.
    pub(super) fn call(&mut self, site: &Site, block: &mut Block) {
        let (is_tool, call) = (matches!(site.scope.shape, Shape::Tool), site.scope.call());
        let stores = call.is_some_and(|call| call.name.text() == "setVariables" && call.namespace == "utils");
        let add = |topic: fn(crate::Path) -> Topic| Menu(topic(site.path.clone())).into();
        let mut lines = self.fields(site, block);
        lines.retain(|line| line.scope.line.is_none_or(|line| line.kind() != Kind::With || line.is_broken()));
        let guards: Vec<_> = lines.extract_if(.., |line| line.kind() == Some(Kind::AvailableWhen)).collect();
        for guard in &guards {
            let controls =
                self.condition(guard).filter(|_| guard.scope.line.is_some_and(|line| !line.is_broken()));
            let drawn = controls.map_or_else(
                || self.script(guard),
                |controls| Block::new(guard, Form::Setting, Tone::Logic, "Available when").with(controls),
            );
            block.push("guard", self.finish(guard, drawn));
        }
        self.inputs(site, block, stores);
        let mut buttons = Vec::new();
        // A second guard would silently replace the first (R9).
        if is_tool && guards.is_empty() {
            buttons.push((
                "Add a filter",
                Menu(Topic::Test(Spot::end(site.path.clone()), "available when")).into(),
            ));
        }
        if stores {
            buttons.push(("Add a variable", add(Topic::Capture)));
        }
        block.add_buttons(site, buttons);
        let has_follow_ups = is_tool
            && !site.is_in_flow()
            && call.is_some_and(|call| matches!(call.namespace, "actions" | "connected_subagent"));
        let title = if is_tool { "After this action is run" } else { "" };
        let mut after = Block::new(site, Form::Section, Tone::Data, title);
        if !is_tool || !site.is_in_flow() {
            self.outputs(site, &lines, &mut after);
        }
        self.list(&mut after, &lines);
        if has_follow_ups {
            after
                .add_buttons(site, vec![("Add a follow-up", Menu::add(Spot::end(site.path.clone())).into())]);
        }
        if !after.children.is_empty() {
            block.push("after", after);
        }
    }

    /// Each input of the action, bound or not, and then any `with` that matches none.
    fn inputs(&mut self, site: &Site, block: &mut Block, stores: bool) {
        let mut bound = site.inputs();
        let mut rows = Vec::new();
        for input in site.scope.inputs().into_iter().filter(|_| !stores) {
            let last = bound.extract_if(.., |binding| input.name == binding.path.name()).last();
            rows.push(last.unwrap_or_else(|| site.absent(Step::Input(input.name.as_str().into()))));
        }
        for row in rows.iter().chain(&bound) {
            let (name, mut controls) = (row.path.name(), Vec::new());
            let drawn = match self.value(row, &Slot::of(row, Part::Value), name, &mut controls) {
                Some(()) => Block::new(row, Form::Setting, Tone::Data, name).with(controls),
                None => self.script(row),
            };
            block.push(format!("with {name}"), self.finish(row, drawn));
        }
    }

    /// The outputs that no `set` stores yet.
    fn outputs(&self, site: &Site, lines: &[Site], block: &mut Block) {
        if site.is_in_flow()
            && site.scope.outputs().is_empty()
            && crate::menus::unstored_result(site).is_some()
        {
            let picker = Control::picker(
                "Store the result",
                "Select variable",
                Face::Blank,
                Menu(Topic::Store(site.path.clone(), String::new())),
            );
            block.push("result", Block::new(site, Form::Setting, Tone::Data, "Result").with(vec![picker]));
        }
        let stored: Vec<_> = lines
            .iter()
            .filter_map(|line| {
                Reference::cast(line.scope.line.filter(|line| line.kind() == Kind::Set)?.pair()?.1)
            })
            .collect();
        for output in site.scope.outputs() {
            if !stored.iter().any(|value| value.namespace == "outputs" && output.name == value.name.text()) {
                let menu = Menu(Topic::Store(site.path.clone(), output.name.to_string()));
                let picker =
                    Control::picker(&format!("Store {}", output.name), "Select variable", Face::Blank, menu);
                block.push(
                    format!("output {}", output.name),
                    Block::new(site, Form::Setting, Tone::Data, output.name.as_str()).with(vec![picker]),
                );
            }
        }
    }
}
