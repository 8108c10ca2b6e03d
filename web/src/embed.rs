//! The page as an example inside another page. `docs/embeds.md` describes the options.

use crate::source::{self, Loaded, Source};
use crate::{address, site};
use gloo::utils::{document_element, window};
use std::cell::RefCell;
use std::rc::Rc;
use tableread_project::{Document, Mode, Project, View};
use tableread_verify::{Scenario, ScenarioTurn};
use yew::Callback;

const PANES: [&str; 6] = ["script", "canvas", "chat", "trace", "console", "explorer"];

#[derive(Default)]
pub struct Embed {
    panes: Vec<String>,
    pub is_read_only: bool,
    /// The first and last line of each highlighted range, counted from 1.
    pub lines: Vec<[u32; 2]>,
    messages: Vec<String>,
    source: Option<Source>,
    /// A mistake in the options.
    fault: Option<String>,
}

thread_local! {
    static CURRENT: Option<Rc<Embed>> = Embed::from_address().map(Rc::new);
}

pub fn current() -> Option<Rc<Embed>> {
    CURRENT.with(Clone::clone)
}

pub fn is_read_only() -> bool {
    current().is_some_and(|embed| embed.is_read_only)
}

/// The whole playground shows every pane.
pub fn shows(pane: &str) -> bool {
    current().is_none_or(|embed| embed.panes.iter().any(|shown| shown == pane))
}

impl Embed {
    /// The options come before the link, since a script that was encoded by hand may have an `&` in it.
    fn from_address() -> Option<Embed> {
        let fragment = address::fragment();
        let is_framed = window().top().ok().flatten().is_some_and(|top| top != window());
        let is_bare = fragment.is_empty() || fragment.starts_with("lesson=");
        if !document_element().has_attribute("data-embed") && (!is_framed || is_bare) {
            return None;
        }
        let (mut embed, mut rest) = (Embed::default(), fragment.as_str());
        while !rest.is_empty() && embed.source.is_none() {
            embed.source = Source::from_fragment(rest);
            let (option, after) = rest.split_once('&').unwrap_or((rest, ""));
            if embed.source.is_none() {
                embed.fault = embed.set(option).err().or(embed.fault);
            }
            rest = after;
        }
        if embed.panes.is_empty() {
            embed.panes = ["script", "canvas", "chat", "console"].map(String::from).into();
        }
        let _ =
            document_element().set_attribute("data-embed", if embed.is_read_only { "read-only" } else { "" });
        Some(embed)
    }

    fn set(&mut self, option: &str) -> Result<(), String> {
        let (name, value) = option.split_once('=').unwrap_or((option, ""));
        let value = js_sys::decode_uri_component(value).map_or(value.to_owned(), String::from);
        let items = || value.split([',', ' ']).filter(|item| !item.is_empty());
        let range = |item: &str| {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            Some([first.parse().ok()?, last.parse().ok()?])
                .filter(|&[first, last]| 0 < first && first <= last)
        };
        match name {
            "panes" if items().all(|pane| PANES.contains(&pane)) => {
                self.panes = items().map(String::from).collect()
            }
            "readonly" => self.is_read_only = value != "false",
            "theme" if ["light", "dark", "auto"].contains(&&*value) => {
                drop(document_element().set_attribute("data-theme", &value))
            }
            "lines" if let Some(lines) = items().map(range).collect() => self.lines = lines,
            "say" => self
                .messages
                .extend(value.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from)),
            "panes" => return Err(format!("The option `panes` takes some of these: {}.", PANES.join(", "))),
            "theme" => return Err("The option `theme` is light, dark or auto.".into()),
            "lines" => return Err("The option `lines` takes lines and ranges, as in 3-5,9.".into()),
            _ => return Err(format!("An embed has no option `{name}`.")),
        }
        Ok(())
    }

    /// What the embed shows, and what is wrong with it.
    pub async fn load(&self) -> (Loaded, Option<String>) {
        let mut project = Project::default();
        let fault = self.fill(&mut project).await.err().or(self.fault.clone());
        if !self.messages.is_empty() {
            let turn = |user: &String| ScenarioTurn { user: user.clone(), ..ScenarioTurn::default() };
            project.conversation = Scenario {
                turns: self.messages.iter().map(turn).collect(),
                actions: Default::default(),
                ..project.conversation
            };
        }
        let first = self.panes.iter().find(|pane| PANES[..2].contains(&pane.as_str()));
        let mode = if first.is_some_and(|pane| pane == "canvas") { Mode::Canvas } else { Mode::Script };
        let mut view = project.view.unwrap_or(View { mode, line: None, turn: usize::MAX, step: None });
        if view.mode == Mode::Both || !shows("script") || !shows("canvas") {
            view.mode = mode;
        }
        view.line = self.lines.first().map(|&[first, _]| first as usize).or(view.line);
        (Loaded::new(Source::Blank, Project { view: Some(view), ..project }), fault)
    }

    async fn fill(&self, project: &mut Project) -> Result<(), String> {
        let files = Rc::new(RefCell::new(Vec::new()));
        let received = files.clone();
        site::host_files(Callback::from(move |file| received.borrow_mut().push(file))).await;
        if let Some(source) = self.source.clone() {
            *project = source.load().await?.project;
        }
        for file in files.take() {
            match source::read(file)? {
                Document::Project(given) => *project = *given,
                Document::Scenarios(scenarios) => {
                    scenarios.into_iter().take(1).for_each(|first| project.play(first))
                }
                Document::Course(_) => {
                    return Err("A course cannot be embedded. Hand it out as a link.".into());
                }
            }
        }
        Ok(())
    }
}
