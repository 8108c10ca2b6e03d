//! Replaces what is open, and never before it is saved.

use crate::app::{App, Message};
use crate::navigation::{Landing, Navigation};
use crate::session::{Move, Session};
use crate::shell::Pane;
use crate::source::{self, Loaded, Source};
use crate::widgets::confirm;
use crate::workspace::Workspace;
use crate::{address, site};
use gloo::utils::window;
use tableread_interop::{SpecFormat, is_legacy_text};
use tableread_project::{Document, Project, View};
use tableread_syntax::{Position, Span};

impl App {
    /// `is_new` is false when the browser's history has led here.
    pub fn open(&mut self, source: Source, is_new: bool) {
        // A lesson's work is read from its draft, which may be the one that is open.
        self.save();
        self.requests += 1;
        let (request, send) = (self.requests, self.send.clone());
        wasm_bindgen_futures::spawn_local(async move {
            send.emit(match source.load().await {
                Ok(loaded) => Message::Loaded(Box::new(loaded), request, is_new),
                Err(reason) => Message::Notify(Some(format!("{reason} Your own work is untouched."))),
            })
        });
    }

    pub fn follow_history(&mut self) {
        if crate::embed::current().is_some() {
            return drop(window().location().reload());
        }
        let source = address::remembered().or_else(|| Source::from_fragment(&address::fragment()));
        self.open(source.unwrap_or_else(Source::own), false);
    }

    pub fn receive(&mut self, file: site::File) {
        if let (name, Some(bytes)) = &file
            && SpecFormat::of_file(name).is_some()
        {
            return self.import_spec(name.clone(), bytes.clone());
        }
        let is_script = file.0.to_lowercase().ends_with(".agent");
        match source::read(file) {
            Ok(Document::Scenarios(scenarios)) => {
                if let [only] = &scenarios[..] {
                    self.workspace.change().perform(Move::Play(Box::new(only.clone())));
                }
                self.add_tests(scenarios);
            }
            Ok(Document::Project(project)) if !is_script && is_legacy_text(&project.script) => {
                self.convert(&project.script)
            }
            Ok(Document::Project(project)) => self.adopt(*project, Vec::new()),
            Ok(Document::Course(text)) if !text.contains("```") && is_legacy_text(&text) => {
                self.convert(&text)
            }
            Ok(Document::Course(markdown)) => self.open(Source::Course(markdown), true),
            Err(reason) => self.notice = Some(reason),
        }
    }

    /// Returns false if the user would rather stay.
    pub fn arrive(&mut self, loaded: Loaded, is_new: bool) -> bool {
        self.save();
        let question = "Your changes could not be saved. Leave them behind?";
        if self.workspace.has_unsaved_changes() && !confirm(question) {
            return false;
        }
        let Loaded { source, project, draft, lesson } = loaded;
        address::record(&source.note(), is_new.then(|| source.fragment()).as_deref(), is_new);
        let view = project.view;
        (self.workspace, self.opened, self.lesson) =
            (Workspace::new(project, draft), self.opened + 1, lesson);
        (self.navigation, self.menu, self.dialog, self.notice) = (Navigation::default(), None, None, None);
        self.restore(view);
        if self.workspace.analysis.source().is_empty() {
            self.switch(self.view, Landing::Lead);
        }
        true
    }

    /// What the page is showing, for a link.
    pub fn current_view(&self) -> View {
        let (analysis, session) = (&self.workspace.analysis, &self.workspace.session);
        let selection = Some(&self.navigation.looks.selection).filter(|path| !path.steps().is_empty());
        let site = selection.map(|path| path.find(analysis)).filter(|site| site.exists());
        let line = site.map(|site| analysis.line(site.span) as usize);
        View { mode: self.view, line, turn: session.turn, step: session.step }
    }

    /// A view from a link may name lines and steps that are not there.
    pub fn restore(&mut self, view: Option<View>) {
        if let Some(View { mode, line, turn, step }) = view {
            let (analysis, session) = (self.workspace.analysis.clone(), &mut self.workspace.session);
            self.view = mode;
            if session.inspect(turn, step).is_none() {
                session.inspect(turn, None);
            }
            if let Some(line) = line.filter(|line| *line > 0) {
                let start =
                    analysis.lines().offset(analysis.source(), Position { line: line as u32 - 1, column: 0 });
                let rest = &analysis.source()[start as usize..];
                let first = analysis.source().len() - rest.trim_start().len();
                self.show(Span::new(first, analysis.source().ceil_char_boundary(first + 1)), Landing::Scroll);
            }
        }
        self.pane = Pane::first(self.lesson.is_some(), self.workspace.session.step.is_some());
    }

    /// Takes an embed back to its start. Undo brings the edits back.
    pub fn reset(&mut self, project: &Project) {
        self.replace(project.script.clone());
        self.workspace.session = Session::new(self.workspace.analysis.program.clone(), project.clone());
        self.restore(project.view);
    }
}
