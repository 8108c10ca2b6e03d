//! Lines of a script, in which users' text stays text.

use super::agent::Variable;
use super::names::is_reserved_word;
use super::review::Review;
use tableread_syntax::{is_name, quote};

pub struct Page<'a> {
    pub text: String,
    pub review: &'a mut Review,
    depth: usize,
}

impl<'a> Page<'a> {
    pub fn new(review: &'a mut Review) -> Self {
        Page { text: String::new(), review, depth: 0 }
    }

    pub fn line(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", "    ".repeat(self.depth));
    }

    pub fn block(&mut self, head: &str, body: impl FnOnce(&mut Self)) {
        if self.depth == 0 && !self.text.is_empty() {
            self.text.push('\n');
        }
        self.line(head);
        self.depth += 1;
        body(self);
        self.depth -= 1;
    }

    /// A block with something for each item, or nothing at all.
    pub fn each<T>(&mut self, head: &str, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        if !items.is_empty() {
            self.block(head, |page| items.iter().for_each(|item| write(page, item)));
        }
    }

    /// Nothing, if `value` is empty.
    pub fn field(&mut self, key: &str, value: &str) {
        if !value.is_empty() {
            self.line(&format!("{key}: {}", quote(value)));
        }
    }

    pub fn flag(&mut self, key: &str, is_on: bool) {
        if is_on {
            self.line(&format!("{key}: True"));
        }
    }

    /// Each line of `text`, after `lead`. Merge fields that name one of `variables` are filled in.
    pub fn prose(&mut self, lead: &str, text: &str, variables: &[&Variable]) {
        for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
            let mut pieces = line.split("{!");
            let mut written = format!("{lead}{}", pieces.next().unwrap_or_default());
            for piece in pieces {
                let (field, rest) = piece.split_once('}').unwrap_or_default();
                let id = field
                    .split_once('.')
                    .filter(|_| field.starts_with(['$', '@']))
                    .map_or(field, |parts| parts.1);
                written += &match variables.iter().find(|variable| variable.id == id) {
                    Some(variable) => format!("{{!{}}}{rest}", variable.reference()),
                    None => {
                        self.review.add(format!(
                            "`{{!{field}}}` names no variable that can be read there, so it stays as text."
                        ));
                        // The language has no escape, but a hole can hold a string.
                        format!("{{!\"{{\"}}!{piece}")
                    }
                };
            }
            self.line(&written);
        }
    }
}

/// The name of an input or output, which its target knows it by and so cannot change.
pub fn key(name: &str) -> String {
    if is_name(name) && !is_reserved_word(name) { name.into() } else { quote(name) }
}

/// `text`, or `other` if it is empty.
pub fn or<'a>(text: &'a str, other: &'a str) -> &'a str {
    if text.is_empty() { other } else { text }
}
