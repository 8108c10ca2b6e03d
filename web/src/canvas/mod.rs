//! The canvas: tabs, and under them the overview or the blocks of one part of the agent.

mod blocks;
mod controls;
mod field;
mod flow;
mod gestures;
mod graph;
mod overview;

use crate::app::Message;
use crate::explorer::icon;
use crate::navigation::Landing;
use crate::site::scroll_into_view;
use crate::widgets::{Icon, Sender, Shared, focus, text};
use blocks::BlockView;
use flow::Flow;
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use overview::Overview;
use tableread_canvas::{Looks, Page, Path, draw_first};
use tableread_language::Analysis;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlTextAreaElement};
use yew::prelude::*;

/// About as many as a screen shows.
const FIRST_BLOCKS: usize = 12;

/// Long enough for them to be painted, in milliseconds.
const MOMENT: u32 = 30;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub analysis: Shared<Analysis>,
    pub page: Path,
    pub tabs: Vec<Path>,
    pub looks: Shared<Looks>,
    pub arrival: Shared<Landing>,
    /// Changes when a field must show its value even though it has the focus.
    pub epoch: u32,
    pub taken: Shared<tableread_verify::Path>,
    pub coverage: Shared<crate::chat::Coverage>,
    pub send: Sender,
}

#[component]
pub fn Canvas(Props { analysis, page, tabs, looks, arrival, epoch, taken, coverage, send }: &Props) -> Html {
    let (pane, panel) = (use_node_ref(), use_node_ref());
    // A page that is opened at its top shows that at once, and the rest a moment later.
    let whole = use_state(Path::default);
    // The page of a flow that has the whole width, for a long prompt or for code.
    let widened = use_state(|| None);
    let count = if *whole != *page && looks.selection == *page && **arrival == Landing::Rescue {
        FIRST_BLOCKS
    } else {
        usize::MAX
    };
    use_effect_with(page.clone(), {
        let (scrollers, whole) = ([pane.clone(), panel.clone()], whole.setter());
        move |page| {
            scrollers
                .iter()
                .filter_map(NodeRef::cast)
                .for_each(|scroller: Element| scroller.set_scroll_top(0));
            let page = page.clone();
            let later = Timeout::new(MOMENT, move || whole.set(page));
            move || drop(later)
        }
    });
    use_effect_with(arrival.clone(), {
        let pane = pane.clone();
        move |landing| drop(pane.cast().inspect(|pane| land(pane, **landing)))
    });
    use_effect_with(looks.selection.clone(), {
        let send = send.clone();
        move |selection| {
            let listeners = gestures::clipboard(selection, &send);
            move || drop(listeners)
        }
    });
    let tab = |path: &Path| {
        let (title, is_current) = (Page::new(&path.find(analysis)).title, path == page);
        let [opened, closed] = [path.clone(), path.clone()];
        html! {
            <li class={is_current.then_some("current")}>
                <button type="button" aria-current={is_current.then_some("page")} onclick={send.on_click(move || Message::Browse(opened.clone()))}>
                    {icon(path).html()}{text("span", "", title.as_str())}
                </button>
                if !path.steps().is_empty() { {Icon::Close.button(&format!("Close {title}"), send.on_click(move || Message::CloseTab(closed.clone())))} }
            </li>
        }
    };
    let (overview, is_flow) = (Path::default(), analysis.program.is_flow());
    let is_wide = *widened == Some(page.clone());
    let widen = {
        let (widened, next) = (widened.setter(), (!is_wide).then(|| page.clone()));
        html! { <button type="button" class="quiet widen" aria-expanded={is_wide.to_string()} onclick={move |_| widened.set(next.clone())}>{if is_wide { "Show the flow" } else { "Expand" }}</button> }
    };
    let passing = Some(page).filter(|page| **page != overview && !tabs.contains(page));
    html! {
        <div class="canvas">
            <nav class="pages" aria-label="Open pages"><ul>{[&overview].into_iter().chain(tabs).chain(passing).map(tab).collect::<Html>()}</ul></nav>
            <div class={classes!("sheet", is_flow.then_some("flowing"), is_wide.then_some("wide"))} ref={pane} tabindex="-1">
                if is_flow {
                    <Flow analysis={analysis.clone()} path={taken.clone()} coverage={coverage.clone()} selection={page.clone()} send={send.clone()} />
                }
                <div class="panel" ref={panel}>
                if is_flow && *page != overview { {widen} }
                if *page == overview {
                    <Overview is_whole={count == usize::MAX} analysis={analysis.clone()} taken={taken.clone()} coverage={coverage.clone()} epoch={*epoch} send={send.clone()} />
                } else {
                    <BlockView block={std::rc::Rc::new(draw_first(count, analysis, page, looks, &taken.spans, coverage))} epoch={*epoch} send={send.clone()} />
                }
                </div>
            </div>
        </div>
    }
}

/// Scrolls to the selected block, and puts the focus where `landing` says.
fn land(pane: &Element, landing: Landing) {
    let find = |within: &Element, selector| within.query_selector(selector).ok().flatten();
    let block = find(pane, ".selected").unwrap_or(pane.clone());
    let (any, grip) = (".field, .pick, .switch, .primary", ":scope > .head .grip");
    let selectors: &[&str] = match landing {
        Landing::Nothing => return,
        Landing::Rescue if document().active_element().is_none_or(|active| active.tag_name() == "BODY") => {
            &[grip, any]
        }
        Landing::Scroll | Landing::Rescue => &[],
        Landing::Lead | Landing::Fresh => &[".leads", any, grip],
        Landing::Flaw => &[":scope > .head .flawed", ":scope > .head :is(.field, .pick)", grip, any],
        Landing::Grip => &[grip],
        Landing::Add => &[":scope > .body > .buttons:last-child .add", ".add", grip],
    };
    find(&block, ":scope > .head").inspect(scroll_into_view);
    if !selectors.is_empty() {
        let target = selectors.iter().find_map(|selector| find(&block, selector)).unwrap_or(pane.clone());
        focus(&target);
        if let (Landing::Fresh, Some(field)) = (landing, target.dyn_ref::<HtmlTextAreaElement>()) {
            field.select();
        }
    }
}
