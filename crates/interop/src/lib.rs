//! Reads and writes Salesforce's own formats. Bytes go in and bytes come out: there is no file system here.

mod dx;
mod files;
mod legacy;
mod spec;
mod xml;

pub use dx::{Bundle, Opened, export_bundle, is_wanted, open_bundle, scripts, unzip};
pub use files::Files;
pub use legacy::{
    Imported, import_legacy, import_legacy_text, is_legacy_file, is_legacy_text, legacy_agents,
};
pub use spec::{SpecFormat, Written, read_spec, write_spec};

/// The size of the largest zip, in bytes. Most of a project's zip is never unpacked.
pub const ZIP_LIMIT: usize = 128_000_000;
