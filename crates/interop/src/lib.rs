//! Reads and writes Salesforce's own formats. Text goes in and text comes out: there are no files here.

mod spec;
mod xml;

pub use spec::{SpecFormat, Written, read_spec, write_spec};
