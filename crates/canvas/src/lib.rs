//! The canvas, as plain data: the agent as a graph, each of its parts as blocks, and the edits they offer.
//!
//! [`draw`] gives a page's [`Block`]s. A field in a block has a [`Slot`], and a button has a [`Deed`], which
//! may open a [`Menu`] of more deeds. All of them end in [`Operation`]s, which [`perform`] turns into text.

mod draw;
mod edit;
mod flow;
mod graph;
mod layout;
mod menus;
mod mermaid;
mod outline;
mod path;

pub use draw::{Block, Control, ControlKind, Face, Form, Look, Looks, Problem, Tone, draw, draw_first};
pub use edit::{
    At, LITERAL_OPENING, Operation, Outcome, Slot, Spot, Syntax, fresh_prose, perform, read_prose,
};
pub use flow::{Activity, Link, attachments};
pub use graph::{Edge, Graph, Vertex, VertexKind};
pub use layout::{Label, Layout, NODE_LIMIT, Placement, Point, Puzzle, Route};
pub use menus::{Choice, Deed, Menu, Next, empty_default};
pub use outline::{Group, PAGE_LIMIT, Page, pages, parts};
pub use path::{Path, Site, Step};
