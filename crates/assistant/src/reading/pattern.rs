//! A small language of word patterns.
//!
//! `a b` is a sequence, `a|b` a choice, `(…)` a group and `[…]` an optional one. `fail*` is any English word that
//! starts so, `#` a number, `_` any word, and `$user` a class from the vocabulary. `{` and `}` stand for round
//! brackets, and `£` for any sign of a currency.

use super::Word;
use super::vocabulary::CLASSES;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

pub struct Pattern(Vec<Vec<Piece>>);

enum Piece {
    Word(&'static str),
    Group(Rc<Pattern>),
}

impl Pattern {
    pub fn of(text: &'static str) -> Rc<Pattern> {
        thread_local!(static KNOWN: RefCell<HashMap<&'static str, Rc<Pattern>>> = RefCell::default());
        KNOWN.with_borrow(|known| known.get(text).cloned()).unwrap_or_else(|| {
            let pattern = Rc::new(Pattern::parse(&mut { text }));
            KNOWN.with_borrow_mut(|known| known.insert(text, pattern.clone()));
            pattern
        })
    }

    /// Reads up to the bracket that closes the group, or to the end.
    fn parse(text: &mut &'static str) -> Pattern {
        let (mut choices, mut sequence) = (Vec::new(), Vec::new());
        loop {
            let rest = text.trim_start();
            let length = rest.find([' ', '|', '(', ')', '[', ']']).map_or(rest.len(), |at| at.max(1));
            let token;
            (token, *text) = rest.split_at(length);
            match token {
                "" | ")" | "]" => {
                    choices.push(sequence);
                    choices.extend((token == "]").then(Vec::new));
                    return Pattern(choices);
                }
                "|" => choices.push(std::mem::take(&mut sequence)),
                "(" | "[" => sequence.push(Piece::Group(Rc::new(Pattern::parse(text)))),
                _ => sequence.push(match CLASSES.iter().find(|(name, _)| *name == token) {
                    Some((_, class)) => Piece::Group(Pattern::of(class)),
                    None => {
                        debug_assert!(!token.starts_with('$'), "there is no class {token}");
                        Piece::Word(token)
                    }
                }),
            }
        }
    }

    /// Every place where a match that starts at `start` can end.
    pub fn ends(&self, words: &[Word], start: usize) -> Vec<usize> {
        let mut ends = Vec::new();
        self.0.iter().for_each(|sequence| follow(sequence, words, start, &mut ends));
        ends.sort_unstable();
        ends.dedup();
        ends
    }
}

fn follow(sequence: &[Piece], words: &[Word], at: usize, ends: &mut Vec<usize>) {
    match sequence.split_first() {
        None => ends.push(at),
        Some((Piece::Group(group), rest)) => {
            group.ends(words, at).into_iter().for_each(|next| follow(rest, words, next, ends));
        }
        Some((Piece::Word(wanted), rest)) => {
            let fits = |word: &Word| match wanted.strip_suffix('*').filter(|start| !start.is_empty()) {
                Some(start) => word.key.starts_with(start) && !word.is_code(),
                None if *wanted == "#" => word.number().is_some(),
                None if *wanted == "_" => !word.is_mark(),
                None => word.key == *wanted,
            };
            if words.get(at).is_some_and(fits) {
                follow(rest, words, at + 1, ends);
            }
        }
    }
}
