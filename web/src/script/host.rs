//! The editor's side of the analysis; `editor/host.ts` describes each method.
//!
//! The text here is the truth. The editor sends only changes, so the file's line ends and byte order mark survive.

use crate::app::Message;
use crate::widgets::{Sender, Shared};
use serde_json::{Value, json};
use std::cell::RefCell;
use tableread_language::{Analysis, SCRIPT_LIMIT, check_size, edits};
use tableread_syntax::{Edit, Fix, Position, Span, apply};
use wasm_bindgen::prelude::*;

/// The most problems that are underlined.
const MOST_PROBLEMS: usize = 1000;

#[wasm_bindgen]
pub struct Host {
    analysis: RefCell<Shared<Analysis>>,
    pending: RefCell<Vec<Edit>>,
    send: Sender,
}

impl Host {
    pub fn new(analysis: Shared<Analysis>, send: Sender) -> Self {
        Host { analysis: RefCell::new(analysis), pending: RefCell::default(), send }
    }

    fn analysis(&self) -> Shared<Analysis> {
        self.analysis.borrow().clone()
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

    pub fn commit(&self) {
        let analysis = Shared::new(Analysis::new(apply(self.analysis().source(), &self.pending.take())));
        self.analysis.replace(analysis.clone());
        self.send.emit(Message::Edited(analysis));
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

    pub fn fix(&self, problem: usize) -> String {
        let analysis = self.analysis();
        analysis
            .diagnostics
            .get(problem)
            .and_then(|diagnostic| diagnostic.fix.as_ref())
            .map_or("[]".into(), |fix| changes(&analysis, fix))
    }

    #[wasm_bindgen(js_name = indentUnit)]
    pub fn indent_unit(&self) -> String {
        let unit = edits::indent_unit(self.analysis().source()).to_owned();
        if unit.contains('\t') { "\t".into() } else { " ".repeat(unit.chars().count()) }
    }

    #[wasm_bindgen(js_name = moveCaret)]
    pub fn move_caret(&self, line: u32, column: u32) {
        self.send.emit(Message::Caret(self.span([(line, column); 2])));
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

pub fn changes(analysis: &Analysis, fix: &Fix) -> String {
    list(fix.edits.iter().map(|edit| row(analysis, edit.span, &[edit.text.as_str().into()])))
}

/// The two ends of `span`, then `rest`.
fn row(analysis: &Analysis, span: Span, rest: &[Value]) -> Value {
    range(analysis, span).iter().map(|end| json!(end)).chain(rest.iter().cloned()).collect()
}

fn list(rows: impl Iterator<Item = Value>) -> String {
    rows.collect::<Value>().to_string()
}
