//! The open script, its conversation, and the draft that keeps them.

use crate::drafts::{self, Draft};
use crate::session::Session;
use crate::widgets::Shared;
use tableread_canvas::{Page, Path, Slot, pages};
use tableread_ide::History;
use tableread_language::Analysis;
use tableread_project::Project;

/// Keystrokes closer than this are undone together, in milliseconds.
const BURST: f64 = 1000.0;

/// Where a change to the text came from.
#[derive(Clone, PartialEq)]
pub enum Author {
    /// The editor, and whether by typing.
    Script(bool),
    /// Typing in a field of the canvas.
    Field(Slot),
    Command,
    History,
}

/// The page, and the selection on it.
pub type Place = (Path, Path);

pub struct Workspace {
    /// Follows every keystroke.
    pub analysis: Shared<Analysis>,
    /// Follows once typing pauses. The canvas, explorer and chat show this.
    pub settled: Shared<Analysis>,
    pub pages: Shared<Vec<Page>>,
    pub history: History<Place>,
    /// Who made the last change, and when.
    pub last_change: (Author, f64),
    /// Counts the changes that the editor did not make, and so must take over.
    pub script_epoch: u32,
    /// The same for the field that has the focus. It is told once the text has settled.
    pub field_epoch: u32,
    has_news_for_fields: bool,
    pub session: Session,
    /// `None` for a link or an example, until it is changed.
    pub draft: Option<Draft>,
    pub has_unsaved_changes: bool,
}

impl Workspace {
    pub fn new(project: Project, draft: Option<Draft>) -> Self {
        let analysis = Shared::new(Analysis::new(&project.script));
        Workspace {
            pages: Shared::new(pages(&analysis)),
            session: Session::new(analysis.program.clone(), project),
            settled: analysis.clone(),
            analysis,
            history: History::default(),
            last_change: (Author::Command, 0.0),
            script_epoch: 0,
            field_epoch: 0,
            has_news_for_fields: false,
            draft,
            has_unsaved_changes: false,
        }
    }

    pub fn title(&self) -> String {
        self.settled.program.label().map_or("Untitled agent".into(), String::from)
    }

    pub fn project(&self) -> Project {
        Project {
            branches: self.session.branches.to_vec(),
            ..Project::of_conversation(self.analysis.source().as_str(), &self.session.conversation)
        }
    }

    /// `place` is where undoing the change leads back to.
    pub fn edit(&mut self, analysis: Shared<Analysis>, author: Author, place: Place) {
        let (now, (last, then)) = (js_sys::Date::now(), &self.last_change);
        let continues = matches!(author, Author::Script(true) | Author::Field(_))
            && author == *last
            && now - then < BURST;
        if author != Author::History && analysis.source() != self.analysis.source() {
            self.history.record(self.analysis.source(), analysis.source(), place, continues);
        }
        self.script_epoch += u32::from(!matches!(author, Author::Script(_)));
        self.has_news_for_fields |= !matches!(author, Author::Field(_));
        (self.analysis, self.last_change, self.has_unsaved_changes) = (analysis, (author, now), true);
    }

    /// Catches up with the text, and has the same messages again with the script as it now is.
    pub fn settle(&mut self) {
        if self.settled == self.analysis {
            return;
        }
        self.settled = self.analysis.clone();
        self.field_epoch += u32::from(std::mem::take(&mut self.has_news_for_fields));
        self.pages = Shared::new(pages(&self.settled));
        self.session.rerun(self.settled.program.clone());
    }

    /// The session, for a change to it.
    pub fn change(&mut self) -> &mut Session {
        self.settle();
        self.has_unsaved_changes = true;
        &mut self.session
    }

    pub fn save(&mut self) -> Result<(), String> {
        self.settle();
        // A script that was started and emptied again is not worth a draft.
        if self.has_unsaved_changes && (self.draft.is_some() || !self.analysis.source().is_empty()) {
            self.draft = Some(drafts::save(self.draft.as_ref(), &self.title(), &self.project())?);
        }
        self.has_unsaved_changes = false;
        Ok(())
    }
}
