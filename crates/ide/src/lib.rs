//! What an editor offers on top of the analysis. Everything here speaks in byte offsets and text edits.

mod completion;
mod fixes;
mod flow_resources;
mod format;
mod highlight;
mod history;
mod hover;
mod outline;
mod resources;
mod scope;
mod symbols;

pub use completion::{Completion, Completions, completions};
pub use fixes::fix_all;
pub use format::format;
pub use highlight::{Style, highlights};
pub use history::History;
pub use hover::{Hover, hover};
pub use outline::{fold, lines_at, lines_under};
pub use resources::{Resource, Want};
pub use scope::Scope;
pub use symbols::{Symbol, as_name};
