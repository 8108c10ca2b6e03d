//! The canvas: an overview of the agent, or the blocks of one of its parts.

mod blocks;
mod graph;

use crate::app::Message;
use crate::widgets::{Icon, Sender, Shared, counted, empty_state, scroll_into_view, text};
use blocks::Marks;
use graph::Diagram;
use tableread_canvas::{Page, Section, sections};
use tableread_language::Analysis;
use tableread_syntax::Span;
use tableread_verify::Path;
use web_sys::Element;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub analysis: Shared<Analysis>,
    pub pages: Shared<Vec<Page>>,
    /// `None` is the overview.
    pub page: Option<usize>,
    pub selection: Option<Span>,
    pub path: Shared<Path>,
    pub send: Sender,
}

#[component]
pub fn Canvas(props: &Props) -> Html {
    let Props { analysis, pages, page, selection, path, send } = props;
    let pane = use_node_ref();
    let sections = use_memo((analysis.clone(), *page), |(analysis, page)| {
        page.map(|page| sections(analysis, &pages[page])).unwrap_or_default()
    });
    let block_at = |span: Span| blocks::innermost(sections.iter().flat_map(|section| &section.blocks), span);
    let selected = selection.and_then(block_at);
    let marks = Marks { selected, taken: path.spans.iter().copied().filter_map(block_at).collect() };
    use_effect_with((*page, selected), {
        let pane = pane.clone();
        move |_| {
            let Some(pane) = pane.cast::<Element>() else { return };
            match pane.query_selector(".selected > .head") {
                Ok(Some(block)) => scroll_into_view(&block),
                _ => pane.set_scroll_top(0),
            }
        }
    });
    html! {
        <div class="canvas" ref={pane}>
            {page.map_or_else(|| overview(analysis, path, send), |page| part(analysis, &pages[page], &sections, &marks, send))}
        </div>
    }
}

fn overview(analysis: &Shared<Analysis>, path: &Shared<Path>, send: &Sender) -> Html {
    let program = &analysis.program;
    if program.subagents.is_empty() {
        return empty_state(
            Icon::Graph,
            "Nothing to draw yet",
            "Paste a script under Script, or pick an example. Each `start_agent` and `subagent` appears here.",
        );
    }
    let config = program.settings.block("config");
    let facts = [
        (program.subagents.len(), "subagent"),
        (program.actions.len(), "action"),
        (program.variables.len(), "variable"),
    ];
    html! {
        <div class="overview">
            <header>
                {text("h2", "", program.label().unwrap_or("Untitled agent".into()))}
                {config.text("description").or(config.text("agent_description")).map(|description| text("p", "", description)).unwrap_or_default()}
                {text("p", "facts", facts.map(|(count, noun)| counted(count, noun)).join(" · "))}
            </header>
            <Diagram analysis={analysis.clone()} path={path.clone()} send={send.clone()} />
        </div>
    }
}

fn part(analysis: &Analysis, page: &Page, sections: &[Section], marks: &Marks, send: &Sender) -> Html {
    let section = |section: &Section| {
        html! {
            <section>
                if !section.title.is_empty() { <div class="heading">{text("h3", "", section.title)}{text("p", "", section.about)}</div> }
                {blocks::list(&section.blocks, marks, send)}
            </section>
        }
    };
    html! {
        <article class="part">
            <header>
                <p class="facts">
                    <button type="button" class="link" onclick={send.on_click(|| Message::Select(None))}>{"Overview"}</button>
                    {" / "}{text("code", "", analysis.program.text(page.head))}
                </p>
                {text("h2", "", page.title.as_str())}
                {page.subagent.map(|id| text("p", "", analysis.program[id].description())).unwrap_or_default()}
            </header>
            {sections.iter().map(section).collect::<Html>()}
            if sections.is_empty() { {empty_state(crate::explorer::icon(page), "Nothing in it yet", "Add to this block under Script.")} }
        </article>
    }
}
