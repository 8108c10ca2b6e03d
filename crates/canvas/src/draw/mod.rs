//! Draws a page of the script as blocks.

mod block;
mod calls;
mod flows;
mod forms;
mod logic;
mod looks;
mod values;

pub use block::{Block, Control, ControlKind, Face, Form, Problem, Tone};
pub(crate) use forms::{is_inlined, title};
pub use looks::{Look, Looks};
pub(crate) use values::{Clause, OPERATORS};

use crate::{Deed, Menu, Next, Operation, Page, Path, Site, Slot, Step, Syntax};
use std::rc::Rc;
use tableread_language::{Analysis, Code, Diagnostic, Severity};
use tableread_syntax::Span;

/// A longer list is shown this many blocks at a time, so that any page opens at once.
const WINDOW: usize = 30;

/// The most problems that an open block lists, gravest first. The console has the rest.
const MOST_PROBLEMS: usize = 3;

/// `taken` is the text that the shown turn went through.
pub fn draw(analysis: &Analysis, page: &Path, looks: &Looks, taken: &[Span]) -> Block {
    draw_first(usize::MAX, analysis, page, looks, taken, &[])
}

/// The same with lists cut short after `count` blocks in all, which is enough for the top of the page.
///
/// `coverage` has each subagent, tool and branch with whether a test reaches it.
pub fn draw_first(
    count: usize,
    analysis: &Analysis,
    page: &Path,
    looks: &Looks,
    taken: &[Span],
    coverage: &[(Span, bool)],
) -> Block {
    let selected = looks.selection.find(analysis);
    let mut drawer = Drawer {
        analysis,
        looks,
        page,
        room: count,
        selected: Some(selected.exists().then_some(selected.span.start)),
        taken: taken.iter().map(|span| span.start).collect(),
        coverage: coverage.to_vec(),
        is_told: vec![false; analysis.diagnostics.len()],
    };
    let site = page.find(analysis);
    let mut block = drawer.block(&site);
    if !matches!(block.form, Form::Section | Form::Card) {
        block = Block { children: vec![Rc::new(block)], ..Block::new(&site, Form::Page, Tone::Data, "") };
    }
    drawer.attach(&mut block);
    Block { form: Form::Page, title: Page::new(&site).title, is_open: None, ..block }
}

struct Drawer<'a> {
    analysis: &'a Analysis,
    looks: &'a Looks,
    page: &'a Path,
    /// For how many more blocks in lists.
    room: usize,
    /// Until a block claims the selection: where it starts, if the script has it.
    selected: Option<Option<u32>>,
    /// The starts that no block has claimed yet.
    taken: Vec<u32>,
    coverage: Vec<(Span, bool)>,
    /// By diagnostic.
    is_told: Vec<bool>,
}

impl Drawer<'_> {
    fn block(&mut self, site: &Site) -> Block {
        let drawn = match site.path.steps().last() {
            _ if self.looks.has(&site.path, Look::Script) => None,
            Some(Step::Entry(..)) => self.entry(site),
            _ if site.path.parent().key() == "routes" && self.analysis.program.is_flow() => self.route(site),
            _ => self.statement(site),
        };
        let block = drawn.unwrap_or_else(|| self.script(site));
        self.finish(site, block)
    }

    fn script(&self, site: &Site) -> Block {
        let text = if site.exists() { site.editable().0 } else { String::new() };
        let mut controls = vec![
            self.field("Script of this block", text, Slot::new(site.path.clone(), Syntax::Script), site.span)
                .leading(),
        ];
        if self.looks.has(&site.path, Look::Script) {
            let back = Next::Look(site.path.clone(), Look::Script, false);
            controls.push(Control::new("", "Show as a block", ControlKind::Button(back.into(), Face::Word)));
        }
        Block::new(site, Form::Script, Tone::Data, "").with(controls)
    }

    /// Inner blocks finish first, so each mark goes to the innermost block around it.
    fn finish(&mut self, site: &Site, mut block: Block) -> Block {
        let holds = |offset: &u32| site.exists() && site.span.touches(*offset);
        block.is_selected = self
            .selected
            .take_if(|start| start.as_ref().map_or(self.looks.selection.starts_with(&site.path), holds))
            .is_some();
        let count = self.taken.len();
        self.taken.retain(|start| !holds(start));
        block.is_taken = self.taken.len() < count && block.form != Form::Section;
        let claimed = self.coverage.extract_if(.., |(span, _)| holds(&span.start));
        block.is_covered = claimed
            .map(|(_, is_covered)| is_covered)
            .min()
            .filter(|_| block.form != Form::Section || site.path == *self.page);
        block.menu = site.exists().then(|| Menu::block(site.path.clone()));
        let mut own: Vec<_> = self
            .diagnostics(site.span)
            .filter(|&index| site.exists() && !std::mem::replace(&mut self.is_told[index], true))
            .collect();
        own.sort_by_cached_key(|&index| self.analysis.diagnostics[index].severity as u64);
        for index in own.into_iter().take(if block.is_open == Some(false) { 1 } else { MOST_PROBLEMS }) {
            let Diagnostic { severity, message, fix, .. } = self.analysis.diagnostics[index].clone();
            block.problems.push(Problem {
                severity,
                message,
                fix: fix.map(|fix| (fix.title, Operation::Edit(fix.edits).into())),
            });
        }
        block
    }

    /// The indexes of those that start in `span`.
    fn diagnostics(&self, span: Span) -> std::ops::Range<usize> {
        let before = |offset| self.analysis.diagnostics.partition_point(|one| one.span.start < offset);
        before(span.start)..before(span.end + 1)
    }

    /// Marks a control that stands for the text of `span` with what is wrong there.
    fn checked(&self, mut control: Control, span: Span) -> Control {
        let inside = self.analysis.diagnostics[self.diagnostics(span)]
            .iter()
            .filter(|one| one.severity != Severity::Info && one.code != Code::TablereadOnly && span.end > 0);
        control.flaws = inside.take(20).map(|one| self.analysis.program.text(one.span).to_owned()).collect();
        control
    }

    fn field(&self, label: &str, value: impl Into<String>, slot: Slot, span: Span) -> Control {
        self.checked(Control::new(label, value, ControlKind::Field(slot, "")), span)
    }

    /// Draws siblings that go by their place.
    fn list(&mut self, parent: &mut Block, sites: &[Site]) {
        let shown = sites.first().and_then(|first| self.looks.shown(&first.path.parent()));
        let start =
            sites.iter().position(|site| site.path.steps().last() == shown).unwrap_or(0) / WINDOW * WINDOW;
        let end = sites.len().min(start + WINDOW);
        let more = |site: &Site, words: String| {
            let button = Control::new(
                "",
                words,
                ControlKind::Button(Next::Show(site.path.clone()).into(), Face::Word),
            );
            Block {
                path: parent.path.clone(),
                form: Form::Buttons,
                controls: vec![button],
                ..Block::default()
            }
        };
        let earlier = start.checked_sub(1).map(|last| more(&sites[last], format!("Show earlier ({start})")));
        let later = sites.get(end).map(|next| more(next, format!("Show later ({})", sites.len() - end)));
        let kind =
            sites.first().map_or("", |first| if first.path.key().is_empty() { "line" } else { "entry" });
        earlier.into_iter().for_each(|button| parent.push(format!("earlier {kind}"), button));
        for (index, site) in sites.iter().enumerate().take(end).skip(start) {
            let Some(room) = self.room.checked_sub(1) else { break };
            self.room = room;
            let block = self.block(site);
            parent.push(format!("{kind} {index}"), block);
        }
        later.into_iter().for_each(|button| parent.push(format!("later {kind}"), button));
    }

    /// Whether to draw what is in a block that starts collapsed.
    fn is_expanded(&self, site: &Site) -> bool {
        site.path == *self.page || self.looks.has(&site.path, Look::Expanded)
    }
}

impl Block {
    /// A key that is taken gets a mark.
    fn push(&mut self, key: impl Into<String>, child: Block) {
        let mut key = key.into();
        while self.children.iter().any(|other| other.key == key) {
            key.push('+');
        }
        self.children.push(Rc::new(Block { key, ..child }));
    }

    fn add_buttons(&mut self, site: &Site, buttons: Vec<(&str, Deed)>) {
        let controls: Vec<_> = buttons
            .into_iter()
            .map(|(words, deed)| Control::new("", words, ControlKind::Button(deed, Face::Add)))
            .collect();
        if !controls.is_empty() {
            self.push("buttons", Block::new(site, Form::Buttons, Tone::Data, "").with(controls));
        }
    }
}
