//! Opens an agent from a Salesforce project, or from the text of a legacy one.

use crate::app::{App, Message};
use crate::dialogs::Dialog;
use crate::site::Folder;
use crate::source::{Loaded, Source};
use crate::worker::{self, Answer};
use tableread_project::Project;

impl App {
    pub fn open_from(&self, folder: &Folder, path: &str) {
        let (running, send) = (worker::run_on("openAgent", folder, path), self.send.clone());
        wasm_bindgen_futures::spawn_local(async move { send.emit(imported(running.await)) });
    }

    pub fn convert(&self, text: &str) {
        worker::ask("convertText", &[text], self.send.0.reform(imported));
    }

    /// The user has brought it here to work on, so it is a draft at once. `notes` are for a person to review.
    pub fn adopt(&mut self, project: Project, notes: Vec<String>) {
        if self.arrive(Loaded::new(Source::Blank, project), true) {
            self.keep();
            self.dialog = (!notes.is_empty()).then_some(Dialog::Review(notes));
        }
    }
}

fn imported(answer: Answer) -> Message {
    Message::Imported(worker::read(answer).map(Box::new))
}
