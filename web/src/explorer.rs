//! The tree of the agent's parts. It is also the script's outline, and follows the caret.

use crate::app::Message;
use crate::widgets::{Icon, Sender, Shared, rove, text};
use tableread_canvas::{Group, Menu, PAGE_LIMIT, Page, Path, Spot, parts};
use tableread_language::Analysis;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub analysis: Shared<Analysis>,
    pub pages: Shared<Vec<Page>>,
    /// The start of the selection's path.
    pub part: Path,
    pub send: Sender,
}

pub fn icon(path: &Path) -> Icon {
    match (path.parent().key(), path.key()) {
        _ if path.steps().is_empty() => Icon::Graph,
        ("actions", _) | ("", "actions") => Icon::Action,
        ("variables", _) | ("", "variables") => Icon::Variable,
        (_, "start_agent" | "orchestrator" | "trigger") => Icon::Start,
        ("llm", _) | (_, "llm" | "generator") => Icon::Model,
        (_, "executor") => Icon::Action,
        (_, "router") => Icon::Branch,
        (_, "echo") => Icon::Chat,
        (_, "connected_subagent" | "connection") => Icon::Link,
        (_, "subagent" | "topic") => Icon::Subagent,
        (_, "workflow" | "step") => Icon::Arrow,
        _ => Icon::Settings,
    }
}

#[component]
pub fn Explorer(Props { analysis, pages, part, send }: &Props) -> Html {
    let top = part.first(1);
    let inner = use_memo((analysis.clone(), top.clone()), |(analysis, top)| {
        if top.steps().is_empty() { Vec::new() } else { parts(analysis, top) }
    });
    let around = inner.iter().chain(pages.iter()).find(|page| part.starts_with(&page.path));
    let selected = around.map(|page| page.path.clone()).unwrap_or_default();
    let overview =
        Page { path: Path::default(), title: "Overview".into(), group: Group::Agent, has_error: false };
    let mut items = vec![
        html! { <Item key="overview" is_selected={selected == overview.path} page={overview} send={send.clone()} /> },
    ];
    for (index, page) in pages.iter().enumerate() {
        let caption = match page.group {
            group if index > 0 && pages[index - 1].group == group => None,
            Group::Agent if analysis.program.is_flow() => Some("Flow"),
            Group::Agent => Some("Agent"),
            Group::Connections => Some("Connections"),
            Group::Subagents => Some("Subagents"),
            Group::Workflows => Some("Workflows"),
            Group::Flow => Some("Blocks"),
        };
        let under = if page.path == top { &inner[..] } else { &[] };
        items.push(html! { <Item key={index} page={page.clone()} {caption} is_open={!under.is_empty()} is_selected={selected == page.path} send={send.clone()} /> });
        items.extend(under.iter().enumerate().map(|(index, page)| {
            html! { <Item key={format!("part {index}")} page={page.clone()} is_selected={selected == page.path} send={send.clone()} /> }
        }));
    }
    html! {
        <>
            <div class="bar">
                {text("strong", "", "Explorer")}
                <button type="button" class="quiet" aria-haspopup="dialog" onclick={send.on_deed(Menu::add(Spot::end(Path::default())))}>{Icon::Plus.html()}{"Add"}</button>
            </div>
            <div role="tree" aria-label="Parts of the agent" onkeydown={|event| rove(&event, ["ArrowUp", "ArrowDown"])}>{items}</div>
            if pages.len() == PAGE_LIMIT { {text("p", "status", format!("The list ends at {PAGE_LIMIT} parts."))} }
        </>
    }
}

#[derive(Properties, PartialEq)]
struct ItemProps {
    page: Page,
    /// Of the group that it opens.
    #[prop_or_default]
    caption: Option<&'static str>,
    #[prop_or_default]
    is_open: bool,
    is_selected: bool,
    send: Sender,
}

#[component]
fn Item(ItemProps { page, caption, is_open, is_selected, send }: &ItemProps) -> Html {
    let button = use_node_ref();
    use_effect_with(*is_selected, {
        let button = button.clone();
        move |is_selected| drop(button.cast().filter(|_| *is_selected).inspect(crate::site::scroll_into_view))
    });
    let path = page.path.clone();
    let oncontextmenu = send.0.reform({
        let path = path.clone();
        move |event: MouseEvent| {
            event.prevent_default();
            Message::Do(Menu::block(path.clone()).into())
        }
    });
    let onkeydown = {
        let (path, send) = (path.clone(), send.clone());
        move |event: KeyboardEvent| match event.key().as_str() {
            "F2" => send.emit(Message::Do(Menu::rename(path.clone()).into())),
            "Delete" => send.emit(Message::Do(Menu::delete(path.clone()).into())),
            _ => {}
        }
    };
    html! {
        <button ref={button} type="button" role="treeitem" class={page.has_error.then_some("faulty")} aria-description={page.has_error.then_some("Has errors")} data-caption={*caption} aria-selected={is_selected.to_string()}
            aria-level={if path.steps().len() > 1 { "2" } else { "1" }} aria-expanded={is_open.then_some("true")} tabindex={if *is_selected { "0" } else { "-1" }}
            {oncontextmenu} {onkeydown} onclick={send.on_click(move || Message::Browse(path.clone()))}>
            {icon(&page.path).html()}{text("span", "", page.title.as_str())}
        </button>
    }
}
