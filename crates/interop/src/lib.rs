//! Reads and writes Salesforce's own formats. Text goes in and text comes out: there are no files here.

mod dx;
mod files;
mod spec;
mod xml;

pub use dx::{Bundle, Opened, export_bundle, is_wanted, open_bundle, scripts, unzip};
pub use files::Files;
pub use spec::{SpecFormat, Written, read_spec, write_spec};
