//! The summary of the agent: its details, its graph, its router and its subagents.

use super::field::Field;
use super::graph::Diagram;
use crate::app::Message;
use crate::explorer::icon;
use crate::widgets::{Icon, Sender, Shared, text};
use tableread_canvas::{Deed, Menu, Path, Slot, Step, Syntax};
use tableread_language::Analysis;
use tableread_language::program::Subagent;
use tableread_syntax::counted;
use yew::prelude::*;

/// The explorer has the rest.
const MOST_TILES: usize = 30;

const FLOW_HINTS: [&str; 4] = [
    "Drag an activity onto a link, or press a link's +.",
    "Click a block to set it up here. Double-click to rename it.",
    "Drag a block onto another link to move it.",
    "Drag the dot under a block to the block that comes next.",
];

#[derive(Properties, PartialEq)]
pub struct Props {
    pub analysis: Shared<Analysis>,
    pub taken: Shared<tableread_verify::Path>,
    pub coverage: Shared<crate::chat::Coverage>,
    pub epoch: u32,
    /// Until it is, a large graph is left out.
    pub is_whole: bool,
    pub send: Sender,
}

fn page_of(subagent: &Subagent) -> Path {
    Path::default().then(Step::named(subagent.keyword.name(), &subagent.name))
}

#[component]
pub fn Overview(Props { analysis, taken, coverage, epoch, is_whole, send }: &Props) -> Html {
    if analysis.source().trim().is_empty() {
        return html! {
            <div class="empty start">
                {Icon::Graph.html()}{text("strong", "", "Nothing here yet")}
                <button type="button" class="primary leads" onclick={send.on_deed(Deed::start())}>{"Start an agent"}</button>
                <button type="button" class="quiet" onclick={send.on_deed(Deed::start_flow())}>{"Start a flow"}</button>
                <Field slot={Slot::new(Path::default(), Syntax::Script)} label="Paste a script" value="" hint="Or paste a script here" flaws={Vec::new()} class="" epoch={*epoch} send={send.clone()} />
            </div>
        };
    }
    let program = &analysis.program;
    let (config, language) = (program.settings.block("config"), program.settings.block("language"));
    let counts = [
        (program.subagents.len(), if program.is_flow() { "block" } else { "subagent" }),
        (program.actions.len(), "action"),
        (program.variables.iter().filter(|variable| !variable.is_implicit()).count(), "variable"),
    ];
    let details = [program.name(), config.text("agent_type"), language.text("default_locale")]
        .into_iter()
        .flatten()
        .map(String::from);
    let facts: Vec<_> = details.chain(counts.map(|(count, noun)| counted(count, noun))).collect();
    let tile = |subagent: &Subagent| {
        let path = page_of(subagent);
        let icon = icon(&path).html();
        let own = coverage.iter().filter(|(span, _)| subagent.span.contains(*span));
        let (count, missed) = (own.clone().count(), own.filter(|(_, is_covered)| !is_covered).count());
        let tested = (count > 0).then(|| {
            text(
                "small",
                if missed == 0 { "covered" } else { "uncovered" },
                format!("Tests reach {} of {}", count - missed, counted(count, "part")),
            )
        });
        html! {
            <li><button type="button" onclick={send.on_click(move || Message::Browse(path.clone()))}>
                <strong>{icon}{subagent.label().into_owned()}</strong>{text("small", "", tableread_syntax::shortened(subagent.description(), 200))}{tested}
            </button></li>
        }
    };
    let start = program.start.map(|start| &program[start]);
    let others: Vec<_> = program
        .subagents
        .iter()
        .filter(|subagent| start.is_none_or(|start| start.span != subagent.span))
        .collect();
    let add = |words: &'static str, key| html! { <li><button type="button" class="add" aria-haspopup="dialog" onclick={send.on_deed(Menu::name(key))}>{Icon::Plus.html()}{words}</button></li> };
    html! {
        <div class="overview">
            <header>
                <div class="row">
                    {text("h2", "", program.label().unwrap_or("Untitled agent".into()))}
                    <button type="button" class="quiet" onclick={send.on_click(|| Message::Browse(Path::of(&["config"])))}>{"Edit details"}</button>
                </div>
                {config.text("description").or(config.text("agent_description")).map(|description| text("p", "", description)).unwrap_or_default()}
                {text("p", "facts", facts.join(" · "))}
            </header>
            if program.is_flow() {
                <ul class="hints">{FLOW_HINTS.into_iter().map(|hint| text("li", "", hint)).collect::<Html>()}</ul>
            } else {
                if !program.subagents.is_empty() && (*is_whole || others.len() <= MOST_TILES) {
                    <Diagram analysis={analysis.clone()} path={taken.clone()} coverage={coverage.clone()} send={send.clone()} />
                }
                {text("h3", "", "Router")}
                <ul class="tiles">{start.map_or_else(|| add("Add a router", "start_agent"), tile)}</ul>
                {text("h3", "", "Subagents")}
                <ul class="tiles">{others.iter().copied().take(MOST_TILES).map(tile).collect::<Html>()}{add("Add a subagent", "subagent")}</ul>
                if others.len() > MOST_TILES { {text("p", "facts", format!("The explorer has {} more.", others.len() - MOST_TILES))} }
            }
        </div>
    }
}
