//! Reads and writes Salesforce's own formats. Text goes in and text comes out: there are no files here.

mod legacy;
mod spec;
mod xml;

pub use legacy::{
    Files, Imported, import_legacy, import_legacy_text, is_legacy_file, is_legacy_text, legacy_agents,
};
pub use spec::{SpecFormat, Written, read_spec, write_spec};
