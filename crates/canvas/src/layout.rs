//! Says what a layout library must place, and turns its answer into a drawing.

use crate::Graph;
use serde::{Deserialize, Serialize};
use tableread_syntax::shortened;

/// The most vertices that are drawn.
pub const NODE_LIMIT: usize = 150;

/// Layout time grows steeply with edges. Beyond this many, only those that first reach a vertex are routed.
const ROUTED_EDGES: usize = 36;

/// A row of more vertices than this reads better as a column.
const WIDEST_ROW: usize = 4;

const LONGEST_TITLE: usize = 28;
const LONGEST_LABEL: usize = 34;

/// A place or a size, in pixels.
pub type Point = [i32; 2];

/// Whether to run left to right, the size of each box, and each edge with the size of its label.
#[derive(Serialize)]
pub struct Puzzle(pub bool, pub Vec<Point>, pub Vec<(usize, usize, Point)>);

/// The size of the whole, the centre of each box, and each edge's label centre and points.
#[derive(Deserialize)]
pub struct Placement(pub Point, pub Vec<Point>, pub Vec<(Point, Vec<Point>)>);

#[derive(Debug, PartialEq)]
pub struct Layout {
    pub size: Point,
    /// One for each vertex.
    pub boxes: Vec<Label>,
    /// One for each edge.
    pub routes: Vec<Route>,
}

/// Text that is cut to fit its box.
#[derive(Debug, PartialEq)]
pub struct Label {
    pub text: String,
    pub centre: Point,
    pub size: Point,
}

#[derive(Debug, PartialEq)]
pub struct Route {
    pub points: Vec<Point>,
    pub label: Option<Label>,
    /// Drawn with no room made for it.
    pub is_faint: bool,
}

impl Layout {
    /// `None` if the graph has more than [`NODE_LIMIT`] vertices, or `place` gives no answer.
    pub fn new(graph: &Graph, place: impl FnOnce(&Puzzle) -> Option<Placement>) -> Option<Self> {
        if graph.vertices.len() > NODE_LIMIT {
            return None;
        }
        let (is_routed, widest_row) = spanning_tree(graph);
        let is_across = widest_row > WIDEST_ROW;
        // Libraries break cycles by a search from the first vertex, so the start changes places with it.
        let start = graph.start.unwrap_or(0);
        let slot = |vertex: usize| {
            if vertex == 0 {
                start
            } else if vertex == start {
                0
            } else {
                vertex
            }
        };
        let mut boxes: Vec<_> =
            graph.vertices.iter().map(|vertex| label(&vertex.title, LONGEST_TITLE, 8, [164, 50])).collect();
        // Room for the icon of a block.
        boxes.iter_mut().filter(|_| graph.is_flow).for_each(|label| label.size[0] += 32);
        let guard = |text: &str| (!text.is_empty()).then(|| label(text, LONGEST_LABEL, 7, [0, 20]));
        let routed = graph.edges.iter().zip(&is_routed).filter(|(_, is_routed)| **is_routed);
        let edges = routed.map(|(edge, _)| {
            (slot(edge.from), slot(edge.to), guard(&edge.guard).map_or([0, 0], |label| label.size))
        });
        let Placement(size, centres, paths) = place(&Puzzle(
            is_across,
            (0..boxes.len()).map(|at| boxes[slot(at)].size).collect(),
            edges.collect(),
        ))?;

        for (vertex, label) in boxes.iter_mut().enumerate() {
            label.centre = *centres.get(slot(vertex))?;
        }
        let mut paths = paths.into_iter();
        let routes = graph.edges.iter().zip(is_routed).map(|(edge, is_routed)| {
            match is_routed.then(|| paths.next()).flatten() {
                Some((centre, points)) => Route {
                    points,
                    label: guard(&edge.guard).map(|label| Label { centre, ..label }),
                    is_faint: false,
                },
                None => {
                    let points = direct(&boxes[edge.from], &boxes[edge.to], is_across);
                    Route {
                        label: guard(&edge.guard).map(|label| Label { centre: points[1], ..label }),
                        points,
                        is_faint: true,
                    }
                }
            }
        });
        Some(Layout { size, routes: routes.collect(), boxes })
    }
}

/// Fonts differ, so a letter's width is a generous guess; one of a wide script counts double.
fn label(text: &str, longest: usize, letter_width: i32, [least_width, height]: Point) -> Label {
    let text = shortened(text, longest);
    let letters: i32 = text.chars().map(|letter| if letter > '\u{2e7f}' { 2 } else { 1 }).sum();
    Label { text, centre: [0, 0], size: [least_width.max(letters * letter_width + height / 2), height] }
}

/// Which edges get room, and the most vertices that lie equally far from the start.
fn spanning_tree(graph: &Graph) -> (Vec<bool>, usize) {
    let mut is_routed = vec![graph.edges.len() <= ROUTED_EDGES; graph.edges.len()];
    let mut is_reached = vec![false; graph.vertices.len()];
    let mut rows: Vec<usize> = Vec::new();
    for root in graph.start.into_iter().chain(0..graph.vertices.len()) {
        let mut row = Vec::from_iter((!std::mem::replace(&mut is_reached[root], true)).then_some(root));
        for depth in 0..graph.vertices.len() {
            if row.is_empty() {
                break;
            }
            rows.resize(rows.len().max(depth + 1), 0);
            rows[depth] += row.len();
            let parents = std::mem::take(&mut row);
            for (index, edge) in
                graph.edges.iter().enumerate().filter(|(_, edge)| parents.contains(&edge.from))
            {
                if !std::mem::replace(&mut is_reached[edge.to], true) {
                    is_routed[index] = true;
                    row.push(edge.to);
                }
            }
        }
    }
    (is_routed, rows.into_iter().max().unwrap_or(0))
}

/// Between the sides of two boxes that face each other, or in a bow between boxes of one rank.
fn direct(from: &Label, to: &Label, is_across: bool) -> Vec<Point> {
    let axis = usize::from(!is_across);
    let direction = (to.centre[axis] - from.centre[axis]).signum();
    let side = |label: &Label, sign: i32| {
        let mut point = label.centre;
        point[axis] += if direction == 0 { 1 } else { sign } * label.size[axis] / 2;
        point
    };
    let (first, last) = (side(from, direction), side(to, -direction));
    let mut middle = [(first[0] + last[0]) / 2, (first[1] + last[1]) / 2];
    middle[axis] += if direction == 0 { 64 } else { 0 };
    vec![first, middle, last]
}
