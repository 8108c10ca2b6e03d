//! Addresses of lines that outlast typing, and that can name an entry before it exists.

use rustc_hash::FxHashMap;
use std::rc::Rc;
use tableread_ide::{Scope, lines_under};
use tableread_language::Analysis;
use tableread_language::schema::{Place, Shape};
use tableread_syntax::ast::Entry;
use tableread_syntax::{Kind, Node, Span};

/// The empty path is the whole script.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path(Rc<[Step]>);

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// A key, its name or nothing, and how many entries before it have both too.
    Entry(Rc<str>, Rc<str>, usize),
    /// Counts only what is not an entry.
    Line(usize),
    /// A `with`, by the name that it binds.
    Input(Rc<str>),
}

impl Step {
    pub fn key(key: &str) -> Step {
        Step::named(key, "")
    }

    pub fn named(key: &str, name: &str) -> Step {
        Step::Entry(key.into(), name.into(), 0)
    }
}

impl Path {
    pub fn of(keys: &[&str]) -> Path {
        Path::default().below(keys)
    }

    /// The innermost part of the script at `offset`.
    pub fn at(analysis: &Analysis, offset: u32) -> Path {
        let mut site = Site::root(analysis);
        while let Some(inner) =
            site.inputs().into_iter().chain(site.children()).find(|inner| inner.span.touches(offset))
        {
            site = inner;
        }
        site.path
    }

    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    pub fn then(&self, step: Step) -> Path {
        Path(self.0.iter().cloned().chain([step]).collect())
    }

    pub fn below(&self, keys: &[&str]) -> Path {
        keys.iter().fold(self.clone(), |path, key| path.then(Step::key(key)))
    }

    /// At most `length` steps.
    pub fn first(&self, length: usize) -> Path {
        Path(self.0.iter().take(length).cloned().collect())
    }

    pub fn parent(&self) -> Path {
        self.first(self.0.len().saturating_sub(1))
    }

    /// This path, once what was at `old` is at `new`.
    pub fn moved(&self, old: &Path, new: &Path) -> Path {
        self.0
            .strip_prefix(&*old.0)
            .map_or(self.clone(), |rest| Path(new.0.iter().chain(rest).cloned().collect()))
    }

    pub fn starts_with(&self, other: &Path) -> bool {
        self.0.starts_with(&other.0)
    }

    /// The key of the last step, if that is an entry.
    pub fn key(&self) -> &str {
        if let Some(Step::Entry(key, ..)) = self.0.last() { key } else { "" }
    }

    /// What the script calls the last step.
    pub fn name(&self) -> &str {
        match self.0.last() {
            Some(Step::Entry(_, name, _)) if !name.is_empty() => name,
            Some(Step::Entry(name, ..) | Step::Input(name)) => name,
            _ => "",
        }
    }

    pub fn find<'a>(&self, analysis: &'a Analysis) -> Site<'a> {
        self.0.iter().fold(Site::root(analysis), |site, step| site.child(step))
    }
}

/// What a path leads to in one text.
#[derive(Clone)]
pub struct Site<'a> {
    pub path: Path,
    pub scope: Scope<'a>,
    /// The line with all that belongs to it. Empty if the script lacks it.
    pub span: Span,
}

impl<'a> Site<'a> {
    pub(crate) fn root(analysis: &'a Analysis) -> Self {
        Site {
            path: Path::default(),
            scope: Scope::root(analysis),
            span: Span::new(0, analysis.source().len()),
        }
    }

    pub fn exists(&self) -> bool {
        self.scope.line.is_some()
    }

    pub(crate) fn is_in_flow(&self) -> bool {
        self.scope.analysis.program.is_flow()
    }

    pub(crate) fn source(&self) -> &'a str {
        self.scope.analysis.source()
    }

    pub(crate) fn kind(&self) -> Option<Kind> {
        self.scope.line.map(Node::kind)
    }

    pub(crate) fn text(&self) -> &'a str {
        &self.source()[self.span.range()]
    }

    pub(crate) fn parent(&self) -> Site<'a> {
        self.path.parent().find(self.scope.analysis)
    }

    pub(crate) fn child(&self, step: &Step) -> Site<'a> {
        let found = match step {
            Step::Input(_) => {
                return self
                    .inputs()
                    .into_iter()
                    .rfind(|input| input.path.0.last() == Some(step))
                    .unwrap_or_else(|| self.absent(step.clone()));
            }
            Step::Line(index) => {
                self.units().into_iter().filter(|(line, _)| line.kind() != Kind::Entry).nth(*index)
            }
            Step::Entry(key, name, twins) => {
                let is_it = |entry: Entry| {
                    entry.key.string() == **key && entry.name().map_or("", Node::text) == &**name
                };
                self.units().into_iter().filter(|(line, _)| Entry::cast(*line).is_some_and(is_it)).nth(*twins)
            }
        };
        found.map_or_else(|| self.absent(step.clone()), |(line, span)| self.site(step.clone(), line, span))
    }

    pub(crate) fn absent(&self, step: Step) -> Site<'a> {
        let path = self.path.then(step);
        Site { scope: self.scope.enter_absent(path.key()), path, span: Span::default() }
    }

    /// The text after the colon of an entry that takes prose.
    pub(crate) fn inline_prose(&self) -> Option<Node<'a>> {
        let takes_prose = matches!(self.scope.shape, Shape::Prose | Shape::Instructions | Shape::Logic(_));
        self.scope
            .entry()?
            .value()
            .filter(|value| takes_prose && matches!(value.kind(), Kind::Template | Kind::String))
    }

    pub(crate) fn children(&self) -> Vec<Site<'a>> {
        let (mut twins, mut count) = (FxHashMap::default(), 0);
        let next = |counter: &mut usize| std::mem::replace(counter, *counter + 1);
        let sites = self.units().into_iter().map(|(line, span)| {
            let step = match Entry::cast(line) {
                Some(entry) => {
                    let title = (entry.key_text(), entry.name().map_or("", Node::text));
                    Step::Entry(
                        entry.key.string().into(),
                        title.1.into(),
                        next(twins.entry(title).or_default()),
                    )
                }
                None => Step::Line(next(&mut count)),
            };
            self.site(step, line, span)
        });
        sites.collect()
    }

    /// The lines under this one. Those that read as one, such as `|` lines in a row, share a span.
    fn units(&self) -> Vec<(Node<'a>, Span)> {
        let inline = self.inline_prose();
        let lines = self.scope.line.filter(|_| inline.is_none()).into_iter().flat_map(lines_under);
        let mut units: Vec<(Node, Span)> = Vec::new();
        for line in inline.into_iter().chain(lines) {
            match units.last_mut().filter(|last| self.joins(**last, line)) {
                Some((_, span)) => span.end = line.span().end,
                None => units.push((line, line.span())),
            }
        }
        units
    }

    fn joins(&self, (last, span): (Node, Span), line: Node) -> bool {
        let gap = self.source().get(span.end as usize..line.span().start as usize).unwrap_or_default();
        match (last.kind(), line.kind()) {
            _ if !gap.contains(['\n', '\r']) => true,
            // In a workflow each `|` is a task of its own.
            (Kind::Template, Kind::Template) => gap.trim().is_empty() && self.scope.place != Place::Workflow,
            (Kind::Entry, _) | (_, Kind::Entry) => false,
            kinds => self.path.0.is_empty() || kinds == (Kind::Error, Kind::Error),
        }
    }

    /// The bindings on this line, and on the `with` lines under it.
    pub(crate) fn inputs(&self) -> Vec<Site<'a>> {
        let Some(line) = self.scope.line.filter(|_| matches!(self.scope.shape, Shape::Tool | Shape::Run))
        else {
            return Vec::new();
        };
        let withs = line.lines().filter(|line| line.kind() == Kind::With && !line.is_broken());
        let bindings =
            line.children().chain(withs.flat_map(Node::children)).filter(|part| part.kind() == Kind::Binding);
        bindings
            .filter_map(|binding| {
                Some(self.site(Step::Input(binding.first_child()?.string().into()), binding, binding.span()))
            })
            .collect()
    }

    fn site(&self, step: Step, line: Node<'a>, span: Span) -> Site<'a> {
        Site { path: self.path.then(step), scope: self.scope.enter(line), span }
    }
}
