//! The open script, its conversation, and the draft that keeps them.

use crate::session::Session;
use crate::storage::drafts::Draft;
use crate::widgets::Shared;
use std::mem::take;
use tableread_canvas::{Page, Path, Slot, pages};
use tableread_ide::History;
use tableread_language::Analysis;
use tableread_project::{Project, Version};
use tableread_verify::{Rule, Scenario};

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
    /// Empty unless the user has given it one.
    pub name: String,
    pub scenarios: Shared<Vec<Scenario>>,
    pub rules: Shared<Vec<Rule>>,
    pub versions: Shared<Vec<Version>>,
    /// A link or an example is not stored until it is changed.
    pub draft: Draft,
    /// Counts the changes of any kind.
    pub changes: u32,
    saved_changes: u32,
}

impl Workspace {
    pub fn new(mut project: Project, draft: Draft) -> Self {
        let analysis = crate::rescue::analyse(&project.script);
        Workspace {
            pages: Shared::new(pages(&analysis)),
            name: take(&mut project.name),
            scenarios: Shared::new(take(&mut project.scenarios)),
            rules: Shared::new(take(&mut project.rules)),
            versions: Shared::new(take(&mut project.versions)),
            session: Session::new(analysis.program.clone(), project),
            settled: analysis.clone(),
            analysis,
            history: History::default(),
            last_change: (Author::Command, 0.0),
            script_epoch: 0,
            field_epoch: 0,
            has_news_for_fields: false,
            draft,
            changes: 0,
            saved_changes: 0,
        }
    }

    pub fn title(&self) -> String {
        match self.name.is_empty() {
            true => self.settled.program.label().map_or("Untitled agent".into(), String::from),
            false => self.name.clone(),
        }
    }

    /// Without an ending. Salesforce names a script's file after its developer name.
    pub fn file_name(&self) -> String {
        self.settled.program.name().filter(|name| !name.is_empty()).unwrap_or("agent").to_owned()
    }

    pub fn project(&self) -> Project {
        Project {
            name: self.name.clone(),
            branches: self.session.branches.to_vec(),
            scenarios: self.scenarios.to_vec(),
            rules: self.rules.to_vec(),
            versions: self.versions.to_vec(),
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
        (self.analysis, self.last_change, self.changes) = (analysis, (author, now), self.changes + 1);
    }

    /// Catches up with the text, and has the same messages again with the script as it now is.
    pub fn settle(&mut self) {
        if self.settled == self.analysis {
            return;
        }
        self.settled = self.analysis.clone();
        self.field_epoch += u32::from(take(&mut self.has_news_for_fields));
        self.pages = Shared::new(pages(&self.settled));
        self.session.rerun(self.settled.program.clone());
    }

    /// The session, for a change to it.
    pub fn change(&mut self) -> &mut Session {
        self.settle();
        self.changes += 1;
        &mut self.session
    }

    pub fn change_tests(&mut self) -> &mut Vec<Scenario> {
        self.changes += 1;
        self.scenarios.change()
    }

    pub fn change_rules(&mut self) -> &mut Vec<Rule> {
        self.changes += 1;
        self.rules.change()
    }

    pub fn change_versions(&mut self) -> &mut Vec<Version> {
        self.changes += 1;
        self.versions.change()
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.changes != self.saved_changes
    }

    /// From now on this is a draft of its own.
    pub fn fork(&mut self) {
        self.name = format!("{} (copy)", self.title());
        self.draft = Draft { lesson: self.draft.lesson.take(), ..Draft::fresh() };
    }

    pub fn save(&mut self) -> Result<(), String> {
        let project = self.project();
        // A script that was started and emptied again is not worth a draft.
        if self.draft.saved > 0.0 || project != Project::default() {
            self.draft.save(self.title(), &project)?;
        }
        self.saved_changes = self.changes;
        Ok(())
    }
}
