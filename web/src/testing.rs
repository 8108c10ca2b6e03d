//! Tests on their way into the project, and out of it.

use crate::app::{App, Message};
use crate::chat::Tab;
use crate::session::Move;
use crate::shell::Pane;
use crate::source::refusal;
use crate::{site, worker};
use tableread_project::{DOCUMENT_LIMIT, decode};
use tableread_verify::Scenario;

impl App {
    /// Leaves out those that are there already.
    pub fn add_tests(&mut self, mut tests: Vec<Scenario>) {
        tests.retain(|test| !self.workspace.scenarios.contains(test));
        self.workspace.change_tests().extend(tests);
        self.show_chat(Tab::Tests);
    }

    /// `place` is a turn and a step to show.
    pub fn play(&mut self, scenario: Scenario, place: Option<(usize, usize)>) {
        self.workspace.change().perform(Move::Play(Box::new(scenario.with_overrides())));
        place.into_iter().for_each(|(turn, step)| self.inspect(turn, Some(step)));
        self.dialog = None;
        self.show_chat(if place.is_some() { Tab::Trace } else { self.tab });
    }

    pub fn show_chat(&mut self, tab: Tab) {
        (self.tab, self.pane, self.collapsed[Pane::Chat as usize]) = (tab, Pane::Chat, false);
    }

    pub fn import_spec(&mut self, name: String, bytes: Vec<u8>) {
        let text = match decode(bytes, DOCUMENT_LIMIT) {
            Ok(text) => text,
            Err(reason) => return self.notice = Some(refusal(&name, &reason)),
        };
        let named = name.clone();
        let answer = move |answer| {
            worker::read(answer)
                .map_or_else(|reason| Message::Notify(Some(refusal(&named, &reason))), Message::AddTests)
        };
        worker::ask(
            "importSpec",
            &[self.workspace.analysis.source(), &name, &text],
            self.send.0.reform(answer),
        );
    }

    pub fn export_tests(&self, format: &str) {
        let answer = |answer| match worker::read::<(String, String, Vec<String>)>(answer) {
            Ok((name, text, notes)) => {
                site::download(&name, &text);
                Message::Notify((!notes.is_empty()).then(|| notes.join(" ")))
            }
            Err(reason) => Message::Notify(Some(format!("The tests were not exported: {reason}"))),
        };
        let tests = serde_json::to_string(&*self.workspace.scenarios).unwrap_or_default();
        worker::ask(
            "exportSpec",
            &[self.workspace.analysis.source(), &tests, format],
            self.send.0.reform(answer),
        );
    }
}
