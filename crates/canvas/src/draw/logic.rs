//! Statements.

use super::{Block, Control, ControlKind, Drawer, Form, Look, Tone};
use crate::edit::{Part, read_prose};
use crate::menus::Topic;
use crate::{Link, Menu, Site, Slot, Spot, Step, Syntax};
use tableread_ide::Want;
use tableread_language::schema::{Place, Shape};
use tableread_syntax::{Kind, Node};

impl Drawer<'_> {
    /// The lines under `site`, and a button that adds more.
    pub(super) fn statements(&mut self, site: &Site, block: &mut Block) {
        let mut lines = site.children();
        // Instructions always end in a place to type.
        if site.scope.place == Place::Instructions
            && !site.scope.in_branch
            && lines.last().and_then(Site::kind) != Some(Kind::Template)
        {
            lines.push(
                site.absent(Step::Line(lines.iter().filter(|line| line.path.key().is_empty()).count())),
            );
        }
        self.list(block, &lines);
        let button = match site.scope.place {
            Place::Next if lines.is_empty() => {
                ("Connect", Topic::Lead(Link::after(&site.path.parent())).into())
            }
            Place::Next => return,
            _ => ("Add a step", Menu::add(Spot::end(site.path.clone())).into()),
        };
        block.add_buttons(site, vec![button]);
    }

    /// `None` if it has no block of its own.
    pub(super) fn statement(&mut self, site: &Site) -> Option<Block> {
        let Some(line) = site.scope.line.filter(|line| line.kind() != Kind::Template) else {
            return self.prose(site);
        };
        if line.is_broken() || line.span() != site.span || site.scope.place == Place::Setting {
            return None;
        }
        let card = |tone, verb: &str, controls| Block::new(site, Form::Card, tone, verb).with(controls);
        let part = |route: &[usize]| Slot::of(site, Part::Node(route.to_vec()));
        Some(match line.kind() {
            Kind::If => return self.conditional(site),
            Kind::Set => {
                let mut controls =
                    vec![self.reference(site, part(&[0]), "Variable", Want::Writable)?, Control::words("to")];
                self.value(site, &part(&[1]), "Value", &mut controls)?;
                card(Tone::Logic, "Set", controls)
            }
            Kind::Transition if line.children().count() == 1 => self.transition(site, site)?,
            Kind::Run => {
                let mut block =
                    card(Tone::Logic, "Run", vec![self.reference(site, part(&[0]), "Action", Want::Action)?]);
                block.is_open = Some(!self.looks.has(&site.path, Look::Collapsed));
                if block.is_open == Some(true) {
                    self.call(site, &mut block);
                }
                block
            }
            Kind::AskFor => {
                let mut block = card(
                    Tone::Model,
                    "Ask for",
                    vec![self.reference(site, part(&[0]), "Variable", Want::Writable)?],
                );
                self.fields(site, &mut block);
                block
            }
            Kind::Say => {
                let text = line.first_child()?;
                card(
                    Tone::Model,
                    "Say",
                    vec![
                        self.field(
                            "Say",
                            text.string(),
                            Slot::new(site.path.clone(), Syntax::Prose),
                            text.span(),
                        )
                        .leading(),
                    ],
                )
            }
            Kind::Escalate => card(Tone::Logic, "Escalate", vec![Control::words("to a person")]),
            Kind::EndSession => card(Tone::Logic, "End", vec![Control::words("the session")]),
            _ => return None,
        })
    }

    fn prose(&self, site: &Site) -> Option<Block> {
        let place = site.scope.place;
        if !matches!(place, Place::Instructions | Place::System | Place::Workflow) {
            return None;
        }
        let text = site.scope.line.map(|first| read_prose(first, site.span.end)).unwrap_or_default();
        let (label, verb) = if place == Place::Workflow { ("Task", "Do") } else { ("Instructions", "") };
        let mut control =
            self.field(label, text, Slot::new(site.path.clone(), Syntax::Prose), site.span).leading();
        if let ControlKind::Field(_, hint) = &mut control.kind {
            *hint = if site.is_in_flow() {
                "Tell the model what to do. Type @ for a value or a tool."
            } else {
                "Tell the model what to do. Type / for logic, or @ for a resource."
            };
        }
        Some(Block::new(site, Form::Prose, Tone::Model, verb).with(vec![control]))
    }

    /// `site` is the block, and `line` the transition in it.
    fn transition(&self, site: &Site, line: &Site) -> Option<Block> {
        let target = self.reference(
            line,
            Slot::of(line, Part::Node(vec![0, 0])),
            if site.is_in_flow() { "Next block" } else { "Subagent" },
            Want::Destination,
        )?;
        Some(Block::new(site, Form::Card, Tone::Logic, "Transition to").with(vec![target]))
    }

    fn conditional(&mut self, site: &Site) -> Option<Block> {
        let branches = site.children();
        if branches.iter().any(|branch| branch.scope.line.is_some_and(Node::is_broken)) {
            return None;
        }
        let test = |branch: &Site| {
            branch.scope.line?.first_child().filter(|first| first.kind() != Kind::Block).map(Node::kind)
        };
        // A transition after an action works only inside an `if`, which then says nothing (R31).
        if let ([only], Place::Tool, false) = (&branches[..], site.scope.place, site.scope.in_branch)
            && test(only) == Some(Kind::True)
            && let [line] = &only.children()[..]
            && line.kind() == Some(Kind::Transition)
        {
            return self.transition(site, line);
        }
        let is_open = !self.looks.has(&site.path, Look::Collapsed);
        let mut whole = None::<Block>;
        for (index, branch) in branches.iter().enumerate().take(if is_open { usize::MAX } else { 1 }) {
            let has_test = test(branch).is_some();
            let mut block = match &whole {
                None => Block { is_open: Some(is_open), ..Block::new(site, Form::Card, Tone::Logic, "If") },
                Some(_) => {
                    Block::new(branch, Form::Branch, Tone::Logic, if has_test { "Else if" } else { "Else" })
                }
            };
            if has_test {
                block.controls = self.condition(branch)?;
            }
            if is_open {
                self.statements(branch, &mut block);
            }
            match &mut whole {
                None => whole = Some(block),
                Some(whole) => whole.push(format!("branch {index}"), self.finish(branch, block)),
            }
        }
        let mut whole = whole?;
        if is_open && matches!(site.scope.shape, Shape::Logic(_)) {
            let mut buttons =
                vec![("Else if", Menu(Topic::Test(Spot::end(site.path.clone()), "else if")).into())];
            if branches.last().is_some_and(|last| test(last).is_some()) {
                buttons
                    .push(("Else", crate::menus::branch(site, Spot::end(site.path.clone()), "else:".into())));
            }
            whole.add_buttons(site, buttons);
        }
        Some(whole)
    }
}
