//! What the canvas shows, as plain data: the agent as a graph, and each of its parts as blocks.

mod blocks;
mod fragments;
mod graph;
mod layout;
mod outline;

pub use blocks::{Block, Section, Tone, sections};
pub use fragments::Fragment;
pub use graph::{Edge, Graph, Vertex, VertexKind};
pub use layout::{Label, Layout, NODE_LIMIT, Placement, Point, Puzzle, Route};
pub use outline::{Page, pages};
