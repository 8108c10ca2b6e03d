//! A flow: the menu of activities, and the graph in which its blocks are added, connected, moved and renamed.

use super::field::Field;
use super::graph::{Diagram, Props, on_press};
use crate::app::Message;
use crate::explorer::icon;
use crate::widgets::{Icon, Sender, focus};
use tableread_canvas::{Activity, Deed, Edge, Graph, Label, Link, Menu, Path, Route, Slot, Syntax};
use tableread_language::Analysis;
use tableread_language::program::{ExitKind, SubagentId, SubagentKind};
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlTextAreaElement};
use yew::prelude::*;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    #[wasm_bindgen(js_name = makeDraggable)]
    fn make_draggable(flow: &Element, drop: JsValue);
}

const ICONS: [Icon; 6] = [Icon::Subagent, Icon::Action, Icon::Script, Icon::Branch, Icon::Model, Icon::Chat];

#[component]
pub fn Flow(props: &Props) -> Html {
    let (flow, send) = (use_node_ref(), props.send.clone());
    use_effect_with((), {
        let (flow, send) = (flow.clone(), send.clone());
        move |()| {
            let on_drop = move |source: String, target: String| {
                dropped(&send.analysis(), &source, &target)
                    .into_iter()
                    .for_each(|deed| send.emit(Message::Do(deed)))
            };
            flow.cast()
                .inspect(|flow| make_draggable(flow, Closure::<dyn Fn(_, _)>::new(on_drop).into_js_value()));
        }
    });
    let activities = Activity::ALL.into_iter().zip(ICONS).enumerate().map(|(index, ((activity, name, about), icon))| {
        let (send, near) = (send.clone(), props.selection.clone());
        let onclick = move |_| {
            let analysis = send.analysis();
            Link::usual(&analysis, &near).inspect(|link| send.emit(Message::Do(activity.add(&analysis, link))));
        };
        html! {
            <button type="button" data-drag={format!("add {index}")} data-name={name} title={about} {onclick}>{icon.html()}{name}</button>
        }
    });
    html! {
        <div class="flow" ref={flow}>
            if !crate::embed::is_read_only() {
                <div class="activities" role="group" aria-label="Activities: drag one into the flow, or press it">{activities.collect::<Html>()}</div>
            }
            <Diagram ..props.clone() />
        </div>
    }
}

/// `source` is a verb and an index. `target` is the index of a vertex for `connect`, and otherwise of an edge.
fn dropped(analysis: &Analysis, source: &str, target: &str) -> Option<Deed> {
    let (verb, index) = source.split_once(' ')?;
    let (index, target): (usize, usize) = (index.parse().ok()?, target.parse().ok()?);
    let block = |index| {
        analysis.program.subagents.get(index).map(|_| Path::of_subagent(&analysis.program, SubagentId(index)))
    };
    let link = || Graph::new(&analysis.program).edges.get(target).map(|edge| link_of(analysis, edge));
    match verb {
        "add" => Some(Activity::ALL.get(index)?.0.add(analysis, &link()?)),
        "move" => link()?.receive(analysis, &block(index)?),
        _ => Deed::connect(analysis, &block(index)?, &block(target)?),
    }
}

fn link_of(analysis: &Analysis, edge: &Edge) -> Link {
    Link::at(analysis, analysis.program.exits(&analysis.program.subagents[edge.from])[edge.exit].span)
}

/// The button in the middle of a link, or under its label.
pub fn inserter(props: &Props, graph: &Graph, index: usize, route: &Route) -> Html {
    let edge = &graph.edges[index];
    let (Some(&[x, y]), ExitKind::Logic) = (route.points.get(route.points.len() / 2), edge.kind) else {
        return Html::default();
    };
    let [x, y] = route.label.as_ref().map_or([x, y], |label| [label.centre[0], label.centre[1] + 22]);
    let [from, to] = [edge.from, edge.to].map(|end| &graph.vertices[end].title);
    let (analysis, send, graph_edge) =
        (props.analysis.clone(), props.send.clone(), Edge { guard: String::new(), ..*edge });
    let open =
        Callback::from(move |()| send.emit(Message::Do(Menu::link(link_of(&analysis, &graph_edge)).into())));
    html! {
        <g class="insert" role="button" tabindex="0" aria-haspopup="dialog" aria-label={format!("Add between {from} and {to}")} data-target={index.to_string()}
            transform={format!("translate({x} {y})")} onclick={open.reform(drop)} onkeydown={on_press(open)}>
            <circle r="9" /><path d="M-4 0h8M0-4v8" />
        </g>
    }
}

#[derive(Properties, PartialEq)]
pub struct NodeProps {
    pub path: Path,
    pub index: usize,
    pub title: String,
    pub is_labelled: bool,
    pub centre: [i32; 2],
    pub size: [i32; 2],
    pub class: Classes,
    pub children: Html,
    pub send: Sender,
}

pub fn node(props: &Props, id: SubagentId, label: &Label, mut class: Classes, children: Html) -> Html {
    let program = &props.analysis.program;
    let (subagent, path) = (&program[id], Path::of_subagent(program, id));
    class.push(if subagent.kind == SubagentKind::Logic { "logic" } else { "model" });
    class.push(subagent.ports.owner.map(|_| "inline"));
    class.push((path.steps().len() == 1 && props.selection.starts_with(&path)).then_some("current"));
    let (title, is_labelled) = (subagent.label().into_owned(), subagent.settings.has("label"));
    html! {
        <Node key={id.0} {path} index={id.0} {title} {is_labelled} centre={label.centre} size={label.size} {class} send={props.send.clone()}>{children}</Node>
    }
}

#[component]
fn Node(
    NodeProps { path, index, title, is_labelled, centre, size, class, children, send }: &NodeProps,
) -> Html {
    let (is_renaming, group) = (use_state_eq(|| false), use_node_ref());
    use_effect_with(*is_renaming, {
        let group = group.clone();
        move |_| {
            let field = group.cast::<Element>().and_then(|group| group.query_selector(".field").ok()?);
            field.inspect(focus).inspect(|field| field.unchecked_ref::<HtmlTextAreaElement>().select());
        }
    });
    let select = {
        let (path, send) = (path.clone(), send.clone());
        Callback::from(move |()| send.emit(Message::Pick(path.clone())))
    };
    let onkeydown = {
        let (path, send, is_renaming, press, group) =
            (path.clone(), send.clone(), is_renaming.clone(), on_press(select.clone()), group.clone());
        move |event: KeyboardEvent| {
            let deed = match event.key().as_str() {
                "Enter" | "Escape" if *is_renaming => return group.cast().iter().for_each(focus),
                _ if *is_renaming => return,
                "F2" => return is_renaming.set(true),
                "Delete" | "Backspace" if path.key() != "trigger" => {
                    Some(Menu::deletion(&send.analysis(), &path))
                }
                key @ ("ArrowUp" | "ArrowDown") if event.alt_key() => {
                    Deed::reorder(&send.analysis(), &path, key == "ArrowDown")
                }
                _ => return press.emit(event),
            };
            event.prevent_default();
            deed.into_iter().for_each(|deed| send.emit(Message::Do(deed)));
        }
    };
    let oncontextmenu = send.0.reform({
        let path = path.clone();
        move |event: MouseEvent| {
            event.prevent_default();
            Message::Do(Menu::block(path.clone()).into())
        }
    });
    // What is renamed is what is shown.
    let (slot, name) = match is_labelled {
        true => (Slot::new(path.below(&["label"]), Syntax::Text), title.as_str()),
        false => (Slot::new(path.clone(), Syntax::Name), path.name()),
    };
    let renaming = |is_on: bool| {
        Callback::from({
            let is_renaming = is_renaming.setter();
            move |()| is_renaming.set(is_on)
        })
    };
    let (is_placed, [x, y], [width, height]) = (path.steps().len() == 1, *centre, *size);
    let [left, top, right, bottom] = [x - width / 2, y - height / 2, x + width / 2, y + height / 2];
    html! {
        <g ref={group} class={class.clone()} role={if *is_renaming { "group" } else { "button" }} tabindex="0" aria-label={title.clone()} data-name={title.clone()}
            data-drag={is_placed.then(|| format!("move {index}"))} data-target={is_placed.then(|| index.to_string())}
            onclick={select.reform(drop)} ondblclick={renaming(true).reform(drop)} {onkeydown} {oncontextmenu}>
            {children.clone()}
            <path class="icon glyph" transform={format!("translate({} {})", left + 11, y - 8)} d={icon(path).path()} />
            if is_placed {
                <circle class="port" cx={(right - 20).to_string()} cy={bottom.to_string()} r="5" data-drag={format!("connect {index}")} data-name="Connect to a block">
                    <title>{"Drag to the block that comes next"}</title>
                </circle>
            }
            if *is_renaming {
                <foreignObject x={left.to_string()} y={top.to_string()} width={width.to_string()} height={height.to_string()}>
                    <div xmlns="http://www.w3.org/1999/xhtml" class="renaming" onfocusout={renaming(false).reform(drop)} onclick={|event: MouseEvent| event.stop_propagation()}>
                        <Field {slot} label="Name of the block" value={name.to_owned()} hint="" flaws={Vec::new()} class="" epoch={0} send={send.clone()} />
                    </div>
                </foreignObject>
            }
        </g>
    }
}
