//! What an editor offers on top of the analysis. Everything here speaks in byte offsets and text edits.

mod fixes;
mod format;
mod highlight;

pub use fixes::fix_all;
pub use format::format;
pub use highlight::{Style, highlights};
