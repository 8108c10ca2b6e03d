//! The grammar of Agent Script, without any dialect's blocks or fields.
//!
//! [`parse`] accepts any text. It returns tokens that cover every byte, a tree over them, and the
//! errors that it stepped over. [`ast`] gives typed views of the tree.

pub mod ast;
mod lexer;
mod lines;
mod parser;
mod spelling;
mod text;
mod tree;

pub use lexer::is_name;
pub use lines::{Lines, Position};
pub use parser::parse;
pub use spelling::closest;
pub use text::{
    Edit, Fix, Span, apply, counted, difference, indentation, line_break, line_span, quote, shortened,
};
pub use tree::{Fault, Kind, Node, Operator, Role, SyntaxError, Tree};

/// How deep blocks and expressions may nest. Everything that walks a tree may recurse this far.
pub const MAX_DEPTH: u8 = 128;

/// How many problems are kept. Text that is no script has one on each line, and they outweigh it a hundredfold.
pub const MAX_PROBLEMS: usize = 100_000;
