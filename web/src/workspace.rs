//! The open script, its conversation, and the draft that keeps them.

use crate::drafts::{self, Draft};
use crate::widgets::Shared;
use std::rc::Rc;
use tableread_canvas::{Page, pages};
use tableread_language::Analysis;
use tableread_project::Project;
use tableread_verify::{Conversation, Scenario};

pub struct Workspace {
    /// Follows every keystroke.
    pub analysis: Shared<Analysis>,
    /// Follows once typing pauses. The canvas, explorer and chat show this.
    pub settled: Shared<Analysis>,
    pub pages: Shared<Vec<Page>>,
    pub conversation: Shared<Conversation>,
    /// `None` for a link or an example, until it is changed.
    pub draft: Option<Draft>,
    pub has_unsaved_changes: bool,
}

impl Workspace {
    pub fn new(project: Project, draft: Option<Draft>) -> Self {
        let analysis = Shared::new(Analysis::new(project.script));
        Workspace {
            pages: Shared::new(pages(&analysis)),
            conversation: Shared::new(Conversation::replayed(
                analysis.program.clone(),
                &project.conversation,
            )),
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
        Project { script: self.analysis.source().to_string(), conversation: self.conversation.recording() }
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
        let messages: Vec<_> = self.conversation.turns.iter().map(|turn| turn.user.clone()).collect();
        self.restart();
        messages.iter().for_each(|message| self.say(message));
    }

    pub fn restart(&mut self) {
        let context = Scenario { context: self.conversation.context().clone(), ..Scenario::default() };
        self.conversation = Shared::new(Conversation::replayed(self.settled.program.clone(), &context));
        self.has_unsaved_changes = true;
    }

    pub fn say(&mut self, message: &str) {
        Rc::make_mut(&mut self.conversation.0).say(message);
        self.has_unsaved_changes = true;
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
