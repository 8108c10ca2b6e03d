//! The editor's side of the analysis; `editor/host.ts` describes each method.
//!
//! The text here is the truth. The editor sends only changes, so the file's line ends and byte order mark survive.

use crate::app::Message;
use crate::commands::Command;
use crate::widgets::{Sender, Shared};
use serde_json::{Value, json};
use std::cell::RefCell;
use std::rc::Rc;
use tableread_canvas::Operation;
use tableread_language::{Analysis, SCRIPT_LIMIT, check_size, edits};
use tableread_syntax::{Edit, Position, Span, apply, difference};
use wasm_bindgen::prelude::*;

/// The most problems that are underlined.
const MOST_PROBLEMS: usize = 1000;

#[wasm_bindgen]
pub struct Host {
    analysis: Rc<RefCell<Shared<Analysis>>>,
    pending: RefCell<Vec<Edit>>,
    send: Sender,
}

impl Host {
    pub fn new(analysis: Rc<RefCell<Shared<Analysis>>>, send: Sender) -> Self {
        Host { analysis, pending: RefCell::default(), send }
    }

    fn analysis(&self) -> Shared<Analysis> {
        self.analysis.borrow().clone()
    }

    fn offset(&self, line: u32, column: u32) -> u32 {
        self.span([(line, column); 2]).start
    }

    fn span(&self, ends: [(u32, u32); 2]) -> Span {
        let analysis = self.analysis();
        let [start, end] =
            ends.map(|(line, column)| analysis.lines().offset(analysis.source(), Position { line, column }));
        Span { start, end }
    }
}

#[wasm_bindgen]
impl Host {
    pub fn replace(&self, from_line: u32, from_column: u32, to_line: u32, to_column: u32, insert: String) {
        self.pending
            .borrow_mut()
            .push(Edit::new(self.span([(from_line, from_column), (to_line, to_column)]), insert));
    }

    pub fn commit(&self, is_typing: bool) {
        let analysis = crate::rescue::analyse(&apply(self.analysis().source(), &self.pending.take()));
        self.analysis.replace(analysis.clone());
        self.send.emit(Message::Edited(analysis, is_typing));
    }

    pub fn highlights(&self, from_line: u32, from_column: u32, to_line: u32, to_column: u32) -> String {
        let analysis = self.analysis();
        let styled =
            tableread_ide::highlights(&analysis, self.span([(from_line, from_column), (to_line, to_column)]));
        list(styled.map(|(style, span)| row(&analysis, span, &[style.name().into()])))
    }

    pub fn problems(&self) -> String {
        let analysis = self.analysis();
        let shown = analysis.diagnostics.iter().take(if analysis.source().trim().is_empty() {
            0
        } else {
            MOST_PROBLEMS
        });
        list(shown.map(|one| {
            row(
                &analysis,
                one.span,
                &[
                    one.severity.name().into(),
                    one.message.as_str().into(),
                    one.fix.as_ref().map(|fix| fix.title.as_str()).into(),
                ],
            )
        }))
    }

    pub fn fix(&self, problem: usize) {
        if let Some(fix) =
            self.analysis().diagnostics.get(problem).and_then(|diagnostic| diagnostic.fix.clone())
        {
            self.send.emit(Message::Do(Operation::Edit(fix.edits).into()));
        }
    }

    #[wasm_bindgen(js_name = indentUnit)]
    pub fn indent_unit(&self) -> String {
        let unit = edits::indent_unit(self.analysis().source()).to_owned();
        if unit.contains('\t') { "\t".into() } else { " ".repeat(unit.chars().count()) }
    }

    #[wasm_bindgen(js_name = moveCaret)]
    pub fn move_caret(&self, line: u32, column: u32, is_moved: bool) {
        self.send.emit(Message::Caret(self.offset(line, column), is_moved));
    }

    pub fn command(&self, name: &str) {
        self.send.emit(Message::Command(match name {
            "format" => Command::Format,
            "fix" => Command::Fix,
            "references" => Command::References,
            "rename" => Command::Rename,
            _ => Command::Definition,
        }));
    }

    pub fn completions(&self, line: u32, column: u32) -> String {
        let analysis = self.analysis();
        let found = tableread_ide::completions(&analysis, self.offset(line, column)).map(|found| {
            let items = found
                .items
                .iter()
                .map(|item| json!([item.label, item.detail, item.about.replace('`', ""), item.snippet]));
            row(&analysis, Span { start: found.start, end: found.start }, &[items.collect()])
        });
        list(found.into_iter())
    }

    pub fn hover(&self, line: u32, column: u32) -> String {
        let analysis = self.analysis();
        let found = tableread_ide::hover(&analysis, self.offset(line, column));
        list(
            found
                .map(|hover| row(&analysis, hover.span, &[hover.title.into(), hover.text.into()]))
                .into_iter(),
        )
    }

    pub fn fold(&self, line: u32, column: u32) -> Option<u32> {
        let analysis = self.analysis();
        tableread_ide::fold(&analysis, self.offset(line, column)).map(|span| analysis.lines().line(span.end))
    }

    #[wasm_bindgen(js_name = sizeLimit)]
    pub fn size_limit(&self) -> usize {
        SCRIPT_LIMIT
    }

    pub fn accepts(&self, bytes: usize) -> bool {
        check_size(bytes)
            .map_err(|refusal| {
                self.send.emit(Message::Notify(Some(format!("That change was not made. {refusal}"))))
            })
            .is_ok()
    }
}

/// A span from the canvas or the trace may be older than the text, so it is fitted to it.
fn range(analysis: &Analysis, span: Span) -> [[u32; 2]; 2] {
    [span.start, span.end].map(|offset| {
        let Position { line, column } = analysis
            .lines()
            .position(analysis.source(), analysis.source().floor_char_boundary(offset as usize) as u32);
        [line, column]
    })
}

pub fn ranges(analysis: &Analysis, spans: &[Span]) -> String {
    list(spans.iter().map(|span| row(analysis, *span, &[])))
}

/// What turns one text into the other. The editor never sees a byte order mark.
pub fn change(old: &Analysis, new: &Analysis) -> String {
    let Edit { span, text } = difference(old.source(), new.source());
    row(old, span, &[text.strip_prefix('\u{feff}').filter(|_| span.start == 0).unwrap_or(&text).into()])
        .to_string()
}

/// The two ends of `span`, then `rest`.
fn row(analysis: &Analysis, span: Span, rest: &[Value]) -> Value {
    range(analysis, span).iter().map(|end| json!(end)).chain(rest.iter().cloned()).collect()
}

fn list(rows: impl Iterator<Item = Value>) -> String {
    rows.collect::<Value>().to_string()
}
