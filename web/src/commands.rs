//! Everything that changes the text: fields, buttons, the editor's commands, and the keys for them.

use crate::app::{App, Message};
use crate::assistant::Assist;
use crate::navigation::Landing;
use crate::widgets::{Shared, focus};
use crate::workspace::Author;
use crate::{embed, rescue};
use gloo::utils::document;
use tableread_canvas::{Deed, Look, Menu, Next, Operation, Path, Slot, Syntax, perform};
use tableread_ide::Symbol;
use tableread_language::Analysis;
use tableread_project::Mode;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

#[derive(Clone, Copy)]
pub enum Command {
    /// Undoes, or else redoes.
    Travel(bool),
    Save,
    SwitchView,
    Assistant,
    Format,
    FixAll,
    /// The rest act at the editor's caret.
    Fix,
    Definition,
    References,
    Rename,
}

/// The command for a key that works anywhere on the page.
pub fn shortcut(event: &Event) -> Option<Command> {
    let event = event
        .dyn_ref::<KeyboardEvent>()
        .filter(|event| !event.default_prevented() && !event.is_composing())?;
    let target = event.composed_path().get(0).dyn_into::<Element>().ok()?;
    // These boxes are no part of the script, and keep the browser's own undo.
    let is_apart =
        target.matches("input:not(.field, [type=checkbox]), textarea:not(.field), dialog *").unwrap_or(false);
    let is_control = (event.ctrl_key() || event.meta_key()) && !event.alt_key();
    let command = match event.key().to_ascii_lowercase().as_str() {
        "z" if is_control && !is_apart => Command::Travel(!event.shift_key()),
        "y" if is_control && !is_apart => Command::Travel(false),
        "s" if is_control => Command::Save,
        "k" if is_control && !event.shift_key() && embed::current().is_none() => Command::Assistant,
        // On a Mac the key gives a `µ`. With Ctrl it is AltGr, which types one.
        _ if event.code() == "KeyM" && event.alt_key() && !event.ctrl_key() => Command::SwitchView,
        _ => return None,
    };
    event.prevent_default();
    if !matches!(command, Command::Travel(_)) {
        finish_typing();
    }
    Some(command)
}

/// Some fields write their text only when they are left.
pub fn finish_typing() {
    if let Some(field) =
        document().active_element().filter(|active| active.matches(".field").unwrap_or(false))
    {
        let inner = field.shadow_root().and_then(|root| root.active_element()).unwrap_or(field);
        let _ = inner.unchecked_ref::<HtmlElement>().blur();
        focus(&inner);
    }
}

impl App {
    pub fn edit(&mut self, analysis: Shared<Analysis>, author: Author) {
        if !embed::is_read_only() {
            self.workspace.edit(analysis, author, self.navigation.place());
        }
    }

    pub fn write(&mut self, slot: Slot, text: String) -> Result<(), String> {
        if !slot.syntax.is_live() {
            return self.perform(&[Operation::Write(slot, text)]).map(drop);
        }
        self.apply(&[Operation::Write(slot.clone(), text)], Author::Field(slot)).map(drop)
    }

    /// Returns the block that the operations lead to.
    fn apply(&mut self, operations: &[Operation], author: Author) -> Result<Option<Path>, String> {
        let outcome = perform(&self.workspace.analysis, operations)?;
        rescue::keep_script(outcome.analysis.source());
        self.edit(Shared::new(outcome.analysis), author);
        Ok(outcome.focus)
    }

    /// The same as a step of its own, which every pane follows.
    fn perform(&mut self, operations: &[Operation]) -> Result<Option<Path>, String> {
        let focus = match (&operations[0], self.apply(operations, Author::Command)?) {
            (Operation::Write(slot, _), Some(renamed)) if slot.syntax == Syntax::Name => {
                self.navigation.rename(&slot.path, &renamed);
                None
            }
            (_, focus) => focus.inspect(|_| self.navigation.looks().forget_statements()),
        };
        self.settle();
        Ok(focus)
    }

    pub fn carry_out(&mut self, Deed { operations, next }: Deed) {
        self.menu = None;
        if embed::is_read_only() && (!operations.is_empty() || matches!(next, Some(Next::Menu(_)))) {
            return;
        }
        if let Some(first) = operations.first() {
            let landing = match first {
                Operation::Remove(_) => Landing::Add,
                Operation::Move(..) | Operation::Duplicate(_) => Landing::Grip,
                Operation::Insert(..) => Landing::Fresh,
                _ => Landing::Lead,
            };
            match self.perform(&operations) {
                Err(reason) => return self.notice = Some(reason),
                Ok(Some(path)) => self.land(path, landing),
                // What was pressed may be gone, as a fix is once it has been applied.
                Ok(None) => self.navigation.arrival = Shared::new(Landing::Rescue),
            }
            self.notice = None;
        }
        match next {
            Some(Next::Menu(menu)) => self.menu = Some(Shared::new(menu)),
            Some(Next::Show(path)) => self.land(path, Landing::Lead),
            Some(Next::Jump(span)) => self.show(span, Landing::Flaw),
            Some(Next::Open(path)) => {
                self.browse(path);
                self.navigation.arrive(Landing::Lead, self.view == Mode::Script);
            }
            Some(Next::Look(path, look, is_on)) if is_on || self.navigation.looks.has(&path, look) => {
                self.navigation.looks().set(path.clone(), look, is_on);
                self.land(path, if is_on || look == Look::Formula { Landing::Lead } else { Landing::Grip });
            }
            _ => {}
        }
    }

    fn land(&mut self, path: Path, landing: Landing) {
        if matches!(landing, Landing::Lead | Landing::Fresh) {
            self.navigation.looks().fold(path.clone(), true);
        }
        self.navigation.go(&self.workspace.analysis, path, landing);
        self.navigation.arrive(landing, self.view == Mode::Script);
        self.pane = crate::shell::Pane::Work;
    }

    pub fn obey(&mut self, command: Command) {
        let (analysis, caret) = (self.workspace.analysis.clone(), self.navigation.caret);
        let symbol = Symbol::at(&analysis, caret.min(analysis.source().len() as u32));
        let declared = |symbol: Symbol| Path::at(&analysis, symbol.name().span().start);
        match (command, symbol) {
            (Command::Travel(is_back), _) => self.travel(is_back),
            (Command::Save, _) => self.keep(),
            (Command::SwitchView, _) if !embed::shows("script") || !embed::shows("canvas") => {}
            (Command::SwitchView, _) => self
                .switch(if self.view == Mode::Canvas { Mode::Script } else { Mode::Canvas }, Landing::Lead),
            (Command::Assistant, _) => self.assist(Assist::Summon),
            (Command::Format, _) => self.rewrite("format"),
            (Command::FixAll, _) => self.rewrite("fix"),
            (Command::Fix, _) => {
                let here = analysis
                    .diagnostics
                    .iter()
                    .filter(|one| tableread_syntax::line_span(analysis.source(), one.span).touches(caret));
                let nearest = here
                    .filter_map(|one| Some((one.span, one.fix.clone()?)))
                    .min_by_key(|(span, _)| span.start.abs_diff(caret));
                nearest.into_iter().for_each(|(_, fix)| self.carry_out(Operation::Edit(fix.edits).into()));
            }
            (_, None) => {
                self.notice =
                    Some("Put the caret on the name of a variable, an action or a subagent first.".into())
            }
            (Command::Definition, Some(symbol)) => self.show(symbol.name().span(), Landing::Flaw),
            (Command::References, Some(symbol)) => self.carry_out(Menu::uses(declared(symbol)).into()),
            (Command::Rename, Some(symbol)) => self.carry_out(Menu::rename(declared(symbol)).into()),
        }
    }

    fn rewrite(&self, task: &str) {
        let (asked, send) = (self.workspace.analysis.clone(), self.send.clone());
        let answer = move |rewritten: Result<String, String>| match rewritten {
            Ok(text) if send.analysis() == asked => Message::Replace(text),
            Ok(_) => {
                Message::Notify(Some("The script changed in the meantime, so it was left as it is.".into()))
            }
            Err(reason) => Message::Notify(Some(reason)),
        };
        crate::worker::ask(task, &[self.workspace.analysis.source()], self.send.0.reform(answer));
    }

    pub fn replace(&mut self, text: String) {
        self.edit(rescue::analyse(&text), Author::Command);
        self.settle();
    }

    fn travel(&mut self, is_back: bool) {
        let here = self.navigation.place();
        let Some((text, (page, selection))) =
            self.workspace.history.go(is_back, self.workspace.analysis.source(), here)
        else {
            return;
        };
        self.edit(rescue::analyse(&text), Author::History);
        self.navigation.page = page;
        self.navigation.go(&self.workspace.analysis, selection, Landing::Rescue);
        // The editor goes to the change itself.
        self.navigation.order = Shared::new(Default::default());
        self.settle();
    }
}
