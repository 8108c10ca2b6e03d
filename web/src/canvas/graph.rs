//! Draws the laid-out graph as SVG.

use super::flow;
use crate::app::Message;
use crate::site::download;
use crate::widgets::{Icon, Sender, Shared, empty_state, text};
use std::fmt::Write;
use std::rc::Rc;
use tableread_canvas::{Edge, Graph, Label, Layout, NODE_LIMIT, Point, Route, Vertex, VertexKind};
use tableread_language::Analysis;
use tableread_language::program::{ExitKind, SubagentId};
use tableread_verify::Path;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    fn place(puzzle: &str) -> Result<String, JsValue>;

    /// Lets the pointer drag the drawing, and zoom it with Ctrl and the wheel.
    #[wasm_bindgen(js_name = makePannable)]
    fn make_pannable(drawing: &Element);

    /// By a factor, or with 0 to fit.
    fn zoom(drawing: &Element, factor: f64);

    #[wasm_bindgen(js_name = standaloneSvg)]
    fn standalone_svg(drawing: &Element) -> String;
}

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub analysis: Shared<Analysis>,
    pub path: Shared<Path>,
    pub coverage: Shared<crate::chat::Coverage>,
    #[prop_or_default]
    pub selection: tableread_canvas::Path,
    pub send: Sender,
}

/// Each kind of edge with its class and its words in the legend.
const KINDS: [(ExitKind, &str, &str); 5] = [
    (ExitKind::Chosen, "chosen", "Chosen by the model"),
    (ExitKind::Logic, "logic", "Made by logic"),
    (ExitKind::Delegation, "delegation", "Consults, then returns"),
    (ExitKind::Escalation, "escalation", "Escalates"),
    (ExitKind::End, "ending", "Ends the session"),
];

#[component]
pub fn Diagram(props: &Props) -> Html {
    let Props { analysis, path, coverage, send, .. } = props;
    let graph: Rc<Graph> = use_memo(analysis.clone(), |analysis| Graph::new(&analysis.program));
    let layout = use_memo(graph.clone(), |graph| {
        Layout::new(graph, |puzzle| {
            serde_json::from_str(&place(&serde_json::to_string(puzzle).ok()?).ok()?).ok()
        })
    });
    let hovered = use_state_eq(|| None::<usize>);
    let drawing = use_node_ref();
    use_effect_with(layout.as_ref().as_ref().map(|layout| layout.size), {
        let drawing = drawing.clone();
        move |_| drop(drawing.cast().inspect(make_pannable))
    });
    let Some(layout) = &*layout else {
        return empty_state(
            Icon::Graph,
            "Too large to draw",
            &format!(
                "The graph shows at most {NODE_LIMIT} subagents or blocks. Open any of them from the explorer."
            ),
        );
    };
    let program = &analysis.program;
    let edges = graph.edges.iter().zip(&layout.routes).map(|(edge, route)| {
        let (analysis, from, exit) = (analysis.clone(), edge.from, edge.exit);
        let select = send.on_click(move || {
            Message::Select(analysis.program.exits(&analysis.program.subagents[from])[exit].span)
        });
        let target = (edge.to < program.subagents.len()).then_some(SubagentId(edge.to));
        let is_taken = path.moves.contains(&(SubagentId(edge.from), target));
        let is_lit =
            hovered.map_or(is_taken || !route.is_faint, |vertex| vertex == edge.from || vertex == edge.to);
        arrow(
            edge,
            route,
            classes!(
                (!is_lit).then_some("faint"),
                route.is_faint.then_some("extra"),
                is_taken.then_some("taken")
            ),
            select,
        )
    });
    let vertices = graph.vertices.iter().zip(&layout.boxes).enumerate().map(|(index, (vertex, label))| {
        let (id, subagent) = (SubagentId(index), program.subagents.get(index));
        let is_uncovered = subagent.is_some_and(|subagent| coverage.contains(&(subagent.title, false)));
        let class = classes!(
            "vertex",
            (vertex.kind == VertexKind::Start).then_some("start"),
            (vertex.kind == VertexKind::Ending).then_some("ending"),
            path.subagents.contains(&id).then_some("taken"),
            is_uncovered.then_some("uncovered"),
        );
        if program.is_flow() && subagent.is_some() {
            return flow::node(props, id, label, class, face(vertex, label));
        }
        let page = subagent.map(|_| tableread_canvas::Path::of_subagent(program, id)).unwrap_or_default();
        let (open, hovered) = (send.0.reform(move |()| Message::Browse(page.clone())), hovered.setter());
        let hover = Callback::from(move |is_over: bool| hovered.set(is_over.then_some(index)));
        html! {
            <g key={index} {class} role={if subagent.is_some() { "button" } else { "img" }} aria-label={vertex.title.clone()} tabindex={subagent.map(|_| "0")}
                onclick={open.reform(drop)} onkeydown={on_press(open)}
                onmouseenter={hover.reform(|_| true)} onmouseleave={hover.reform(|_| false)} onfocus={hover.reform(|_| true)} onblur={hover.reform(|_| false)}>
                {face(vertex, label)}
            </g>
        }
    });
    let is_editable = program.is_flow() && !crate::embed::is_read_only();
    let inserters = layout
        .routes
        .iter()
        .enumerate()
        .filter(|_| is_editable)
        .map(|(index, route)| flow::inserter(props, &graph, index, route));
    let with_drawing = |act: Box<dyn Fn(&Element)>| {
        let drawing = drawing.clone();
        Callback::from(move |_| drop(drawing.cast().inspect(&act)))
    };
    let scale_by = |factor: f64| with_drawing(Box::new(move |drawing| zoom(drawing, factor)));
    let file = |ending| format!("{}.{ending}", program.name().unwrap_or("agent"));
    let (svg_file, mermaid_file, whole) = (file("svg"), file("mmd"), graph.clone());
    let save_svg = with_drawing(Box::new(move |drawing| download(&svg_file, &standalone_svg(drawing))));
    let save_mermaid = with_drawing(Box::new(move |_| download(&mermaid_file, &whole.mermaid())));
    let button = |words: &'static str, label: &'static str, onclick| html! { <button type="button" class="quiet" aria-label={label} title={label} {onclick}>{words}</button> };
    let used = KINDS.iter().filter(|(kind, ..)| graph.edges.iter().any(|edge| edge.kind == *kind));
    html! {
        <div class="diagram">
            <div class="graph">
                <svg ref={drawing.clone()} role="group" aria-label="Graph of the agent" viewBox={format!("0 0 {} {}", layout.size[0], layout.size[1])}>
                    {edges.collect::<Html>()}
                    {vertices.collect::<Html>()}
                    {inserters.collect::<Html>()}
                </svg>
            </div>
            <footer>
                <ul class="legend">{used.map(|(_, class, words)| text("li", class, *words)).collect::<Html>()}</ul>
                <div class="tools">
                    {button("SVG", "Export as SVG", save_svg)}{button("Mermaid", "Export as Mermaid", save_mermaid)}
                    {Icon::Minus.button("Zoom out", scale_by(0.8))}{Icon::Plus.button("Zoom in", scale_by(1.25))}{button("Fit", "Fit the graph", scale_by(0.0))}
                </div>
            </footer>
        </div>
    }
}

/// The box of a label, and its text this far below the middle.
fn boxed(label: &Label, radius: &'static str, drop: i32) -> Html {
    let ([x, y], [width, height]) = (label.centre, label.size);
    let [left, top, width, height, x, y] =
        [x - width / 2, y - height / 2, width, height, x, y + drop].map(|length| length.to_string());
    html! { <><rect x={left} y={top} {width} {height} rx={radius} /><text {x} {y}>{&label.text}</text></> }
}

fn face(vertex: &Vertex, label: &Label) -> Html {
    html! {
        <>
            <title>{&vertex.title}</title>
            {if vertex.kind == VertexKind::Ending { boxed(label, "25", 5) } else { boxed(label, "10", -3) }}
            <text class="caption" x={label.centre[0].to_string()} y={(label.centre[1] + 13).to_string()}>{&vertex.caption}</text>
        </>
    }
}

/// Lets the keyboard press a shape that acts as a button.
pub fn on_press(press: Callback<()>) -> Callback<KeyboardEvent> {
    Callback::from(move |event: KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            press.emit(());
        }
    })
}

fn arrow(edge: &Edge, route: &Route, state: Classes, onclick: Callback<MouseEvent>) -> Html {
    let class = KINDS.iter().find(|(kind, ..)| *kind == edge.kind).map(|(_, class, _)| *class);
    let label = route.label.as_ref().map(|label| boxed(label, "10", 4));
    let (curve, head) = paths(&route.points);
    html! {
        <g class={classes!("edge", class, state)} {onclick}>
            if !edge.guard.is_empty() { <title>{&edge.guard}</title> }
            <path class="curve" d={curve} />
            <path class="tip" d={head} />
            {label.unwrap_or_default()}
        </g>
    }
}

/// A smooth curve along the points, and the head of its arrow.
fn paths(points: &[Point]) -> (String, String) {
    let &[[x, y], .., before, last] = points else { return Default::default() };
    let mut curve = format!("M{x} {y}");
    for pair in points[1..].windows(2) {
        let _ = write!(
            curve,
            "Q{} {} {} {}",
            pair[0][0],
            pair[0][1],
            (pair[0][0] + pair[1][0]) / 2,
            (pair[0][1] + pair[1][1]) / 2
        );
    }
    let [dx, dy] = [0, 1].map(|axis| (last[axis] - before[axis]) as f64);
    let length = (dx * dx + dy * dy).sqrt().max(1.0);
    let near_tip = |back: f64, aside: f64| {
        format!(
            "{} {}",
            last[0] + ((aside * dy - back * dx) / length).round() as i32,
            last[1] - ((aside * dx + back * dy) / length).round() as i32
        )
    };
    (
        format!("{curve}L{}", near_tip(6.0, 0.0)),
        format!("M{}L{}L{}Z", near_tip(0.0, 0.0), near_tip(9.0, 4.0), near_tip(9.0, -4.0)),
    )
}
