//! The tree of the script's top-level blocks.

use crate::app::Message;
use crate::widgets::{Icon, Sender, Shared, rove, text};
use tableread_canvas::Page;
use tableread_language::{Analysis, Severity};
use tableread_syntax::Span;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub analysis: Shared<Analysis>,
    pub pages: Shared<Vec<Page>>,
    /// `None` is the overview.
    pub page: Option<usize>,
    pub send: Sender,
}

pub fn icon(page: &Page) -> Icon {
    match page.key.as_str() {
        "start_agent" | "orchestrator" => Icon::Start,
        "variables" => Icon::Variable,
        "actions" => Icon::Action,
        "connected_subagent" | "connection" => Icon::Link,
        _ if page.subagent.is_some() => Icon::Subagent,
        _ => Icon::Settings,
    }
}

#[component]
pub fn Explorer(props: &Props) -> Html {
    let item = |icon: Icon, title: &str, index: Option<usize>, head: Option<Span>, class: Classes| {
        let is_selected = index == props.page;
        html! {
            <button type="button" role="treeitem" {class} aria-selected={is_selected.to_string()} tabindex={if is_selected { "0" } else { "-1" }}
                onclick={props.send.on_click(move || Message::Select(head))}>
                {icon.html()}{text("span", "", title)}
            </button>
        }
    };
    let first_subagent = props.pages.iter().position(|page| page.subagent.is_some());
    let errors: Vec<u32> = props
        .analysis
        .diagnostics
        .iter()
        .filter(|one| one.severity == Severity::Error)
        .map(|error| error.span.start)
        .collect();
    let pages = props.pages.iter().enumerate().map(|(index, page)| {
        let has_error = errors
            .get(errors.partition_point(|&start| start < page.span.start))
            .is_some_and(|&start| start <= page.span.end);
        let group = if Some(index) == first_subagent {
            Some("first-subagent")
        } else {
            (index == 0).then_some("first-setting")
        };
        item(
            icon(page),
            &page.title,
            Some(index),
            Some(page.head),
            classes!(group, has_error.then_some("faulty")),
        )
    });
    html! {
        <div role="tree" aria-label="Parts of the agent" onkeydown={|event| rove(&event, ["ArrowUp", "ArrowDown"])}>
            {item(Icon::Graph, "Overview", None, None, Classes::new())}
            {pages.collect::<Html>()}
        </div>
    }
}
