//! Where the user is: the page, the open tabs and the selection, which canvas, script and explorer share.

use crate::widgets::Shared;
use crate::workspace::Place;
use tableread_canvas::{Looks, Path, attachments};
use tableread_language::Analysis;
use tableread_syntax::Span;

/// Beyond this many, opening a tab closes the oldest.
const MOST_TABS: usize = 8;

pub struct Navigation {
    /// The empty path is the overview.
    pub page: Path,
    /// The caret can lead to a page that is not among them.
    pub tabs: Vec<Path>,
    pub looks: Shared<Looks>,
    /// The latest thing asked of the canvas.
    pub arrival: Shared<Landing>,
    /// The latest thing asked of the editor.
    pub order: Shared<Order>,
    pub caret: u32,
    is_caret_ahead: bool,
}

/// What happens at the selected block.
#[derive(Clone, Copy, PartialEq)]
pub enum Landing {
    Nothing,
    Scroll,
    /// It takes the focus only if nothing has it.
    Rescue,
    /// The focus goes to what is to be filled in first.
    Lead,
    /// The same in a new block, where typing replaces what the field starts with.
    Fresh,
    /// To what is wrong.
    Flaw,
    /// To the block as a whole.
    Grip,
    /// To the button that adds to it.
    Add,
}

#[derive(Clone, Copy, Default)]
pub struct Order {
    pub reveal: Option<Span>,
    pub takes_focus: bool,
}

impl Default for Navigation {
    fn default() -> Self {
        Navigation {
            page: Path::default(),
            tabs: Vec::new(),
            looks: Shared::new(Looks::default()),
            arrival: Shared::new(Landing::Nothing),
            order: Shared::new(Order::default()),
            caret: 0,
            is_caret_ahead: false,
        }
    }
}

impl Navigation {
    pub fn place(&self) -> Place {
        (self.page.clone(), self.looks.selection.clone())
    }

    pub fn looks(&mut self) -> &mut Looks {
        self.looks.change()
    }

    /// Selects a block, turns to its page, and marks its lines in the script.
    pub fn select(&mut self, analysis: &Analysis, path: Path) {
        let site = path.find(analysis);
        let reveal = Some(site.span).filter(|_| site.exists() && !path.steps().is_empty());
        if self.turn_to(analysis, path) {
            self.order = Shared::new(Order { reveal, takes_focus: false });
        }
    }

    /// Returns whether the selection changed.
    fn turn_to(&mut self, analysis: &Analysis, path: Path) -> bool {
        let is_attached = || attachments(analysis, &self.page).iter().any(|part| path.starts_with(part));
        if self.page.steps().is_empty() || !path.starts_with(&self.page) && !is_attached() {
            self.page = path.first(1);
        }
        self.mark(path)
    }

    fn mark(&mut self, path: Path) -> bool {
        let is_new = self.looks.selection != path;
        if is_new {
            self.looks().select(path);
        }
        is_new
    }

    /// Goes to a block with no tab of its own, and leaves the focus where it is.
    pub fn pick(&mut self, analysis: &Analysis, path: Path) {
        self.select(analysis, path.clone());
        self.looks().fold(path, true);
        self.arrival = Shared::new(Landing::Scroll);
    }

    /// Goes to a block, in a tab that stays.
    pub fn go(&mut self, analysis: &Analysis, path: Path, landing: Landing) {
        self.select(analysis, path.clone());
        // The user may have collapsed a block around it since it was selected.
        self.looks().select(path);
        if !self.page.steps().is_empty() && !self.tabs.contains(&self.page) {
            self.tabs.drain(..(self.tabs.len() + 1).saturating_sub(MOST_TABS));
            self.tabs.push(self.page.clone());
        }
        self.arrival = Shared::new(landing);
    }

    /// An action has a page of its own. Anything else is shown on that of its top-level block.
    pub fn open(&mut self, analysis: &Analysis, path: Path) {
        self.page = if path.parent().key() == "actions" { path.clone() } else { path.first(1) };
        self.go(analysis, path, Landing::Rescue);
    }

    pub fn show(&mut self, analysis: &Analysis, span: Span, landing: Landing, is_in_script: bool) {
        // A problem of the script as a whole has no block.
        let path = if span.end == 0 { Path::default() } else { Path::at(analysis, span.start) };
        self.go(analysis, path, landing);
        self.order = Shared::new(Order { reveal: Some(span), takes_focus: false });
        self.arrive(landing, is_in_script);
    }

    /// Lands on the selection again, in one of the two views.
    pub fn arrive(&mut self, landing: Landing, is_in_script: bool) {
        self.arrival = Shared::new(if is_in_script { Landing::Scroll } else { landing });
        self.order =
            Shared::new(Order { takes_focus: is_in_script && landing != Landing::Scroll, ..*self.order });
    }

    pub fn close(&mut self, tab: &Path) {
        let index = self.tabs.iter().position(|open| open == tab).unwrap_or(usize::MAX);
        self.tabs.retain(|open| open != tab);
        if self.page == *tab {
            self.page = self.tabs.get(index).or(self.tabs.last()).cloned().unwrap_or_default();
            self.mark(self.page.clone());
        }
        self.arrival = Shared::new(Landing::Grip);
    }

    pub fn rename(&mut self, old: &Path, new: &Path) {
        self.tabs.iter_mut().chain([&mut self.page]).for_each(|page| *page = page.moved(old, new));
        self.looks().rename(old, new);
    }

    pub fn move_caret(&mut self, offset: u32) {
        (self.caret, self.is_caret_ahead) = (offset, true);
    }

    /// Follows the caret, and closes the pages of what the script no longer has.
    pub fn catch_up(&mut self, analysis: &Analysis) {
        if std::mem::take(&mut self.is_caret_ahead) {
            let path = Path::at(analysis, self.caret);
            if !path.steps().is_empty() && self.turn_to(analysis, path) {
                (self.arrival, self.order) = (Shared::new(Landing::Scroll), Shared::new(Order::default()));
            }
        }
        let is_there = |page: &Path| {
            let site = page.find(analysis);
            site.exists() || site.scope.field.is_some() && !site.scope.is_declaration()
        };
        self.tabs.retain(is_there);
        if !is_there(&self.page) {
            self.page = Some(self.page.first(1)).filter(is_there).unwrap_or_default();
            self.mark(self.page.clone());
        }
    }
}
