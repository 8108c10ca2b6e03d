//! How the user has chosen to see the script: what is selected, collapsed, or shown as text.

use crate::{Path, Step};

#[derive(Clone, Debug, Default)]
pub struct Looks {
    pub selection: Path,
    /// Only the blocks that the user has been to, so a list is short enough.
    chosen: Vec<Chosen>,
}

#[derive(Clone, Debug, Default)]
struct Chosen {
    path: Path,
    /// By [`Look`].
    is_on: [bool; 4],
    /// The child that was last selected.
    shown: Option<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    /// For a block that is open at first.
    Collapsed,
    /// For one that is not.
    Expanded,
    Script,
    /// Its condition or value as text.
    Formula,
}

impl Looks {
    /// Selects a block, and opens those around it.
    pub fn select(&mut self, path: Path) {
        for (depth, step) in path.steps().iter().enumerate() {
            self.fold(path.first(depth), true);
            self.entry(path.first(depth)).shown = Some(step.clone());
        }
        self.selection = path;
    }

    pub fn has(&self, path: &Path, look: Look) -> bool {
        self.chosen.iter().any(|chosen| chosen.is_on[look as usize] && chosen.path == *path)
    }

    pub fn set(&mut self, path: Path, look: Look, is_on: bool) {
        self.entry(path).is_on[look as usize] = is_on;
    }

    pub fn fold(&mut self, path: Path, is_open: bool) {
        self.set(path.clone(), Look::Collapsed, !is_open);
        self.set(path, Look::Expanded, is_open);
    }

    /// Follows a block to its new name.
    pub fn rename(&mut self, old: &Path, new: &Path) {
        self.selection = self.selection.moved(old, new);
        self.chosen.iter_mut().for_each(|chosen| chosen.path = chosen.path.moved(old, new));
    }

    /// Statements go by their place, which another has once blocks are added, moved or removed.
    pub fn forget_statements(&mut self) {
        self.chosen.retain(|chosen| !chosen.path.steps().iter().any(|step| matches!(step, Step::Line(_))));
    }

    /// The child of a long list that must stay in sight.
    pub(super) fn shown(&self, parent: &Path) -> Option<&Step> {
        self.chosen.iter().find(|chosen| chosen.path == *parent)?.shown.as_ref()
    }

    fn entry(&mut self, path: Path) -> &mut Chosen {
        let index = self.chosen.iter().position(|chosen| chosen.path == path).unwrap_or(self.chosen.len());
        if index == self.chosen.len() {
            self.chosen.push(Chosen { path, ..Chosen::default() });
        }
        &mut self.chosen[index]
    }
}
