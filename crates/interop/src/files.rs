//! A folder or an archive, in memory.

use std::collections::BTreeMap;

/// Contents by path, with `/` between its parts.
pub type Files = BTreeMap<String, Vec<u8>>;
