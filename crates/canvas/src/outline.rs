//! The pages of the canvas, as the explorer lists them.

use crate::draw::title;
use crate::{Path, Site, Step};
use tableread_language::program::{Keyword, title_case};

use tableread_language::{Analysis, Severity};
use tableread_syntax::Kind;

const MOST_PARTS: usize = 40;

/// In text that is no script, every line is a top-level block.
pub const PAGE_LIMIT: usize = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub path: Path,
    pub title: String,
    pub group: Group,
    pub has_error: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Group {
    Agent,
    Connections,
    Subagents,
    Workflows,
    /// The blocks of a flow.
    Flow,
}

/// The top-level blocks by group, with the usual ones even if the script lacks them.
pub fn pages(analysis: &Analysis) -> Vec<Page> {
    let root = Site::root(analysis);
    let (mut sites, fields) = (root.children(), root.scope.shape.fields());
    for field in fields.iter().filter(|field| field.is_usual && analysis.root().field(field.key).is_none()) {
        sites.push(root.absent(Step::key(field.key)));
    }
    let mut pages: Vec<_> = sites.iter().take(PAGE_LIMIT).map(Page::new).collect();
    pages.sort_by_cached_key(|page| {
        let place = match (page.group, page.path.key()) {
            (Group::Agent, key) => fields.iter().position(|field| field.key == key).unwrap_or(fields.len()),
            (Group::Flow, key) => usize::from(key != "trigger"),
            (_, key) => usize::from(!matches!(key, "start_agent" | "orchestrator")),
        };
        (page.group as u64) << 32 | place as u64
    });
    pages
}

/// What the explorer lists under a page: its actions, its variables or its steps. The page has the rest.
pub fn parts(analysis: &Analysis, page: &Path) -> Vec<Page> {
    let site = page.find(analysis);
    let mut sites = site.children();
    sites.extend(site.child(&Step::key("actions")).children());
    sites.iter().filter(|part| part.scope.is_declaration()).take(MOST_PARTS).map(Page::new).collect()
}

impl Page {
    pub fn new(site: &Site) -> Page {
        let (path, Analysis { program, diagnostics, .. }) = (&site.path, site.scope.analysis);
        let group = match (path.first(1).key(), program.dialect.keyword(path.first(1).key())) {
            (_, Some(_)) if program.is_flow() => Group::Flow,
            ("connection", _) => Group::Connections,
            (_, Some(Keyword::Workflow)) => Group::Workflows,
            (_, Some(_)) => Group::Subagents,
            _ => Group::Agent,
        };
        let label = site
            .scope
            .line
            .and_then(|line| line.field("label")?.value())
            .filter(|label| label.kind() == Kind::String && site.scope.is_declaration());
        let title = match label.map(|label| label.string()).filter(|label| !label.trim().is_empty()) {
            _ if path.steps().is_empty() => "Overview".into(),
            _ if path.key().is_empty() => "Unreadable lines".into(),
            _ if path.steps().len() > 1 => path.name().to_owned(),
            Some(label) => label.into_owned(),
            None if site.scope.is_declaration() => title_case(path.name()),
            None => title(site),
        };
        let later = &diagnostics[diagnostics.partition_point(|one| one.span.start < site.span.start)..];
        let mut inside = later.iter().take_while(|one| site.exists() && one.span.start <= site.span.end);
        Page {
            path: path.clone(),
            title,
            group,
            has_error: inside.any(|one| one.severity == Severity::Error),
        }
    }
}
