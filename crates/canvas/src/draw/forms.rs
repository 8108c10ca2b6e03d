//! Entries, drawn by their shape in the schema.

use super::flows::flow_title;
use super::{Block, Control, ControlKind, Drawer, Face, Form, Look, Tone};
use crate::edit::{Part, read_prose};
use crate::menus::{Topic, missing_fields};
use crate::{Menu, Operation, Site, Slot, Spot, Step, Syntax};
use tableread_language::program::Modifier;
use tableread_language::schema::{Field, Shape};
use tableread_syntax::ast::{Declaration, Entry};
use tableread_syntax::{Kind, Node};

/// What the canvas calls an entry.
pub(crate) fn title(site: &Site) -> String {
    let (outer, depth) = (site.path.parent(), site.path.steps().len());
    let known = match (outer.key(), site.path.key()) {
        (outer, key)
            if site.is_in_flow()
                && let Some(title) = flow_title(outer, key) =>
        {
            title
        }
        (_, "description") if site.is_in_flow() && depth > 2 => "What it is for",
        ("", "config") => "Details",
        ("system", "instructions") if depth >= 3 => "System override",
        ("model_config", "model") if depth == 3 => "Model override",
        ("reasoning", "actions") => "Actions available for reasoning",
        (_, "actions") => "Action definitions",
        // Only the page's own is called a description.
        (_, "description") if depth > 2 => match (outer.parent().key(), depth) {
            ("actions", 5) => "When to use it",
            ("inputs" | "outputs" | "variables", _) => "What it holds",
            _ => "What it does",
        },
        (_, "is_required") => "Required",
        (_, "filter_from_agent") => "Hide from the model",
        (_, "require_user_confirmation") => "Ask the user first",
        (_, key) => key,
    };
    let mut letters = known.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// Whether a block's fields are shown among those of the subagent around it.
pub(crate) fn is_inlined(site: &Site) -> bool {
    let is_plain =
        site.scope.entry().is_none_or(|entry| entry.inline_value().is_none() && !entry.node.is_broken());
    let is_in_agent = site.path.steps().len() == 2 || site.is_in_flow() && site.path.steps().len() > 2;
    let is_wrapper = matches!(site.path.key(), "reasoning" | "system" | "model_config")
        || site.is_in_flow()
            && site.scope.shape.field("properties").is_some_and(|field| field.is_usual && !field.is_required);
    is_in_agent && is_wrapper && !site.scope.is_declaration() && is_plain
}

impl Drawer<'_> {
    /// `None` if the entry is not as the schema has it.
    pub(super) fn entry(&mut self, site: &Site) -> Option<Block> {
        let (entry, shape) = (site.scope.entry(), site.scope.shape);
        let value = entry.and_then(Entry::value);
        let is_named = site.scope.field.is_some_and(Field::is_named);
        if entry.is_some_and(|entry| {
            entry.node.is_broken() && value.is_none_or(|value| value.kind() != Kind::Template)
                || entry.node.span() != site.span
                || entry.name().is_some() != is_named
        }) {
            return None;
        }
        let mut block = match shape {
            Shape::Tool => return self.tool(site),
            Shape::Items(_) if site.is_in_flow() && value.is_none() => return Some(self.routes(site)),
            Shape::Any
                if site.is_in_flow()
                    && let Some(message) = self.message(site) =>
            {
                return Some(message);
            }
            Shape::Declaration(_) => return self.declaration(site),
            Shape::Instructions if site.inline_prose().is_none() && !site.children().is_empty() => {
                self.section(site)
            }
            Shape::Logic(_)
                if value.is_none_or(|value| matches!(value.kind(), Kind::Arrow | Kind::Template)) =>
            {
                self.section(site)
            }
            Shape::Block(_) | Shape::Named(_) | Shape::Declarations(_) if value.is_none() => {
                self.section(site)
            }
            _ if entry.is_some_and(|entry| entry.node.lines().next().is_some()) => return None,
            _ => return self.setting(site, value),
        };
        match block.is_open {
            Some(false) => {}
            _ if shape.place().is_some() => self.statements(site, &mut block),
            _ => self.form(site, &mut block),
        }
        Some(block)
    }

    /// The head of an entry that holds lines.
    fn section(&self, site: &Site) -> Block {
        if site.scope.is_declaration() {
            let is_open = self.is_expanded(site) || site.scope.shape.place().is_some();
            return Block {
                is_open: Some(is_open),
                about: summary(site, is_open),
                ..Block::new(site, Form::Card, Tone::Data, "")
            }
            .with(self.name(site).into_iter().collect());
        }
        Block {
            about: site.scope.field.map_or("", |field| field.about).to_owned(),
            is_open: site.exists().then(|| !self.looks.has(&site.path, Look::Collapsed)),
            ..Block::new(site, Form::Section, Tone::Data, title(site))
        }
    }

    pub(super) fn name(&self, site: &Site) -> Option<Control> {
        let slot = Slot::new(site.path.clone(), Syntax::Name);
        Some(self.field("Name", site.path.name(), slot, site.scope.entry()?.title()))
    }

    /// The entries under `site`, and a button that adds more.
    pub(super) fn form(&mut self, site: &Site, block: &mut Block) {
        let others = self.fields(site, block);
        self.list(block, &others);
        let words = match (site.scope.shape, site.scope.shape.fields(), site.path.key()) {
            (_, [Field { shape: Shape::Tool, .. }], _) if site.is_in_flow() => {
                self.inline_agents(site, block);
                "Add an agent or a tool"
            }
            (_, [Field { key: "*", .. }], "llm") => "Add a model connection",
            (_, [Field { key: "*", .. }], "properties") => "Add a field",
            (Shape::Declarations(_), _, "variables") => "Add a variable",
            (Shape::Declarations(_), _, "outputs") => "Add an output",
            (Shape::Declarations(_), ..) => "Add an input",
            (_, [Field { shape: Shape::Tool, .. }], _) => "Add an action for reasoning",
            (_, [Field { key: "*", .. }], "actions") => "Add an action",
            (_, [Field { key: "*", .. }], _) => "Add an entry",
            _ if missing_fields(site).is_empty() => return,
            _ if missing_fields(site).iter().any(|field| field.path.key() == "step") => {
                "Add a named step or a setting"
            }
            _ => "Add a setting",
        };
        block.add_buttons(site, vec![(words, Menu::add(Spot::end(site.path.clone())).into())]);
    }

    /// In the order of the schema, which keeps a field in its place when typing makes or removes its line.
    ///
    /// Returns the lines that are not entries.
    pub(super) fn fields<'a>(&mut self, site: &Site<'a>, block: &mut Block) -> Vec<Site<'a>> {
        let mut entries = site.children();
        let others = entries.extract_if(.., |child| child.path.key().is_empty()).collect();
        let has = |key| site.scope.line.is_some_and(|line| line.field(key).is_some());
        for field in site.scope.fields() {
            let mut own: Vec<_> = entries.extract_if(.., |entry| field.matches(entry.path.key())).collect();
            // Inline subagents are drawn among the tools.
            if field.is_collection() {
                self.list(block, if field.key == "subagent" { &[] } else { &own });
                continue;
            }
            let is_usual = match field.key {
                "steps" => !has("step"),
                "developer_name" if field.is_usual => !has("agent_name"),
                "description" => field.is_usual && !has("agent_description"),
                _ => field.is_usual,
            };
            if own.is_empty()
                && (is_usual || self.looks.selection.starts_with(&site.path.below(&[field.key])))
            {
                own.push(site.absent(Step::key(field.key)));
            }
            for entry in own {
                if is_inlined(&entry) && !self.looks.has(&entry.path, Look::Script) {
                    let others = self.fields(&entry, block);
                    self.list(block, &others);
                } else {
                    let child = self.block(&entry);
                    block.push([site.path.key(), field.key].join("."), child);
                }
            }
        }
        self.list(block, &entries);
        others
    }

    fn setting(&mut self, site: &Site, value: Option<Node>) -> Option<Block> {
        let (field, title, kind) = (site.scope.field?, title(site), value.map(Node::kind));
        let slot = Slot::of(site, Part::Value);
        let (span, written) = (value.map_or(site.span, Node::span), value.map_or("", Node::text));
        let text = || value.map(|value| read_prose(value, value.span().end)).unwrap_or_default();
        let pick = |shown: &str, topic| {
            let unset = if field.key == "llm" { "The default" } else { "Not set" };
            let (shown, face) = if shown.is_empty() { (unset, Face::Blank) } else { (shown, Face::Word) };
            self.checked(Control::picker(&title, shown, face, Menu(topic)), span)
        };
        let control = match (field.shape, kind) {
            (Shape::Prose | Shape::Instructions, None | Some(Kind::String | Kind::Template)) => {
                self.field(&title, text(), Slot::new(site.path.then(Step::Line(0)), Syntax::Prose), span)
            }
            (Shape::Flag, None | Some(Kind::True | Kind::False)) if field.is_usual && !field.is_required => {
                let is_on = kind == Some(Kind::True);
                let toggle = Operation::Write(slot, if is_on { "False" } else { "True" }.into());
                Control::new(&title, "", ControlKind::Switch(toggle.into(), is_on))
            }
            (Shape::Flag, _) => pick(written, Topic::Setting(site.path.clone())),
            (_, None | Some(Kind::String)) if field.suggestions().next().is_some() => {
                pick(&text(), Topic::Setting(site.path.clone()))
            }
            (Shape::Reference, None | Some(Kind::Member)) => pick(written, Topic::Setting(site.path.clone())),
            (Shape::Number | Shape::Between(..), None | Some(Kind::Number)) => {
                self.field(&title, written, slot.as_syntax(Syntax::Number), span)
            }
            (
                Shape::Text | Shape::Quoted | Shape::QuotedOrNone | Shape::Uri(_) | Shape::Locales,
                None | Some(Kind::String | Kind::Template),
            ) => {
                let control = self.field(&title, text(), slot.as_syntax(Syntax::Text), span);
                Control { leads: matches!(field.key, "description" | "code"), ..control }
            }
            (
                Shape::Items(_)
                | Shape::Type
                | Shape::Block(_)
                | Shape::Named(_)
                | Shape::Declarations(_)
                | Shape::Logic(_),
                _,
            ) => return None,
            _ if written.contains('\n') => return None,
            _ => self.field(&title, written, slot, span),
        };
        let mut block = Block::new(site, Form::Setting, Tone::Data, title).with(vec![control]);
        if field.key == "*" {
            block.controls.splice(0..0, self.name(site));
            block.form = Form::Card;
            block.title.clear();
        } else if let ControlKind::Field(_, hint) = &mut block.controls[0].kind {
            *hint = field.about;
        } else {
            block.about = field.about.to_owned();
        }
        Some(block)
    }

    /// A variable, an input or an output.
    fn declaration(&mut self, site: &Site) -> Option<Block> {
        let written = Declaration::of(site.scope.entry()?);
        let ty = written.ty.filter(|ty| matches!(ty.kind(), Kind::Word | Kind::Index))?;
        let (path, is_variable) = (&site.path, site.path.parent().key() == "variables");
        let mut controls = vec![self.name(site)?];
        let modifier = written.modifier.map(Node::text);
        if is_variable && !site.is_in_flow() {
            let face = if modifier.is_some() { Face::Word } else { Face::Blank };
            controls.push(Control::picker(
                "Kind",
                modifier.unwrap_or("constant"),
                face,
                Menu(Topic::Modifier(path.clone())),
            ));
        }
        controls.push(self.checked(
            Control::picker("Type", ty.text(), Face::Word, Menu(Topic::Type(path.clone()))),
            ty.span(),
        ));
        if path.parent().parent().key() == "subagent" {
            controls.push(Control::words("is determined by the agent"));
        }
        let is_bound = path.first(1).key() == "connected_subagent";
        if written.default.is_some() || is_bound || is_variable && modifier != Some(Modifier::Linked.name()) {
            controls.push(Control::words("="));
            self.value(site, &Slot::of(site, Part::Default), "Default", &mut controls)?;
            controls.iter_mut().for_each(|control| control.leads = false);
        }
        let is_open = self.is_expanded(site);
        let mut block = Block {
            is_open: Some(is_open),
            about: summary(site, is_open),
            ..Block::new(site, Form::Card, Tone::Data, "")
        }
        .with(controls);
        if is_open {
            self.form(site, &mut block);
        }
        Some(block)
    }
}

/// What a collapsed block still tells.
pub(super) fn summary(site: &Site, is_open: bool) -> String {
    let text = |key| site.scope.line?.field(key)?.value().filter(|_| !is_open);
    let description = text("description").filter(|text| matches!(text.kind(), Kind::String | Kind::Template));
    let parts = description.into_iter().chain(text("target").filter(|target| target.kind() == Kind::String));
    let mut parts: Vec<_> =
        parts.map(|text| tableread_syntax::shortened(&read_prose(text, text.span().end), 200)).collect();
    for (key, mark) in [("is_required", "Required"), ("filter_from_agent", "Hidden from the model")] {
        parts.extend(text(key).filter(|flag| flag.kind() == Kind::True).map(|_| mark.to_owned()));
    }
    parts.retain(|part| !part.is_empty());
    parts.join(" · ")
}
