//! Bug reports: [`faults`] lists what is wrong with a project, [`shrink`] cuts the project down to what shows one
//! of them, and [`markdown`] writes that up.
//!
//! `docs/bug-reports.md` says what is cut, and what counts as the same fault.

mod cuts;
mod fault;
mod judge;
mod markdown;
mod needs;
mod promises;
mod pruning;
mod shrink;
mod words;

pub use fault::{Choice, Fault, Kind, faults};
pub use markdown::{Report, markdown};
pub use shrink::{Shrunk, shrink};
