//! Salesforce DX projects and their authoring bundles. `docs/salesforce.md` gives the layout.

mod archive;
mod export;
mod layout;
mod needs;
mod open;

pub use archive::unzip;
pub use export::{Bundle, export_bundle};
pub use layout::{is_wanted, scripts};
pub use open::{Opened, open_bundle};
