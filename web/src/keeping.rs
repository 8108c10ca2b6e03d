//! The ways in which work is kept: the draft, versions, files, and the way out of an embed.

use crate::app::App;
use crate::storage::drafts::NOT_SAVED;
use crate::{address, embed, site};
use tableread_language::Severity;
use tableread_project::{Project, Version};

impl App {
    pub fn save(&mut self) {
        self.settle();
        if !self.workspace.has_unsaved_changes() || embed::current().is_some() {
            return;
        }
        if self.workspace.draft.is_overtaken() {
            self.workspace.fork();
            self.mark_address();
            let title = self.workspace.title();
            self.notice = Some(format!(
                "Another tab has changed this draft, so yours is now a draft of its own: “{title}”."
            ));
        }
        match self.workspace.save() {
            Ok(()) => drop(self.notice.take_if(|notice| notice == NOT_SAVED)),
            Err(reason) => self.notice = Some(reason),
        }
    }

    /// Saves even what has not changed.
    pub fn keep(&mut self) {
        self.workspace.changes += 1;
        self.mark_address();
        self.save();
    }

    pub fn mark_address(&self) {
        address::keep(&self.workspace.draft.id, self.lesson.is_some());
    }

    pub fn commit(&mut self, note: &str) {
        if self.workspace.analysis.count(Severity::Error) == 0 {
            let latest = self.workspace.versions.iter().filter_map(|version| version.number).max();
            self.add_version(Some(latest.unwrap_or(0) + 1), note.trim());
        }
    }

    /// Work that no version holds is set aside first, since undo does not outlast a reload.
    pub fn restore_version(&mut self, index: usize) {
        let (versions, now) = (self.workspace.versions.clone(), self.workspace.analysis.clone());
        if versions.iter().all(|version| version.script != **now.source()) {
            self.add_version(None, "Set aside by a restore");
        }
        self.replace(versions[index].script.clone());
        self.dialog = None;
    }

    fn add_version(&mut self, number: Option<usize>, note: &str) {
        let script = self.workspace.analysis.source().to_string();
        self.workspace.change_versions().push(Version {
            number,
            note: note.to_owned(),
            made: js_sys::Date::now(),
            script,
        });
    }

    /// With the view, which a draft does not keep.
    pub fn project(&mut self) -> Project {
        self.settle();
        Project { view: Some(self.current_view()), ..self.workspace.project() }
    }

    pub fn download(&mut self, is_whole: bool) {
        let (project, name) = (self.project(), self.workspace.file_name());
        match if is_whole { project.to_file() } else { Ok(project.script) } {
            Ok(text) => site::download(&(name + if is_whole { ".tableread.json" } else { ".agent" }), &text),
            Err(reason) => self.notice = Some(reason),
        }
    }

    pub fn open_in_playground(&mut self) {
        match self.project().to_link() {
            Ok(fragment) => {
                let link = format!("{}#{fragment}", address::base());
                let _ =
                    gloo::utils::window().open_with_url_and_target_and_features(&link, "_blank", "noopener");
            }
            Err(error) => self.notice = Some(error.to_string()),
        }
    }
}
