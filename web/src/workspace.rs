//! The open script, its conversation, and the draft that keeps them.

use crate::drafts::{self, Draft};
use crate::session::Session;
use crate::widgets::Shared;
use tableread_canvas::{Page, pages};
use tableread_language::Analysis;
use tableread_project::Project;

pub struct Workspace {
    /// Follows every keystroke.
    pub analysis: Shared<Analysis>,
    /// Follows once typing pauses. The canvas, explorer and chat show this.
    pub settled: Shared<Analysis>,
    pub pages: Shared<Vec<Page>>,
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

    pub fn edit(&mut self, analysis: Shared<Analysis>) {
        self.analysis = analysis;
        self.has_unsaved_changes = true;
    }

    /// Catches up with the text, and has the same messages again with the script as it now is.
    pub fn settle(&mut self) {
        if self.settled == self.analysis {
            return;
        }
        self.settled = self.analysis.clone();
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
