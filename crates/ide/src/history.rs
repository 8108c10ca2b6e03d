//! One undo history for every way of editing. A step is the edit that takes the text back.

use std::collections::VecDeque;
use tableread_syntax::{Edit, difference};

/// The oldest steps go once all of them together hold this many bytes.
const MOST_BYTES: usize = 16_000_000;

/// What a step costs beside its text.
const STEP_BYTES: usize = 1000;

/// `Place` is where the user was, which comes back with the text.
pub struct History<Place> {
    past: VecDeque<(Edit, Place)>,
    future: VecDeque<(Edit, Place)>,
}

impl<Place> Default for History<Place> {
    fn default() -> Self {
        History { past: VecDeque::new(), future: VecDeque::new() }
    }
}

impl<Place> History<Place> {
    /// With `continues`, the change joins the last step, as the letters of a word do.
    pub fn record(&mut self, before: &str, after: &str, place: Place, continues: bool) {
        let step = match self.past.pop_back_if(|_| continues && self.future.is_empty()) {
            Some((edit, place)) => (difference(after, &spliced(before, &edit)), place),
            None => (difference(after, before), place),
        };
        self.future.clear();
        self.past.push_back(step);
        let mut bytes = 0;
        let fitting = self.past.iter().rev().take_while(|(edit, _)| {
            bytes += edit.text.len() + STEP_BYTES;
            bytes <= MOST_BYTES
        });
        let excess = self.past.len() - fitting.count();
        self.past.drain(..excess);
    }

    pub fn can_go(&self, is_back: bool) -> bool {
        !if is_back { &self.past } else { &self.future }.is_empty()
    }

    /// Undoes or redoes a step. Gives the new text, and the place that goes with it.
    pub fn go(&mut self, is_back: bool, text: &str, here: Place) -> Option<(String, Place)> {
        let (from, to) =
            if is_back { (&mut self.past, &mut self.future) } else { (&mut self.future, &mut self.past) };
        let (edit, there) = from.pop_back()?;
        let changed = spliced(text, &edit);
        to.push_back((difference(&changed, text), here));
        Some((changed, there))
    }
}

/// Unlike `apply`, this leaves line breaks as they are.
fn spliced(text: &str, edit: &Edit) -> String {
    [&text[..edit.span.start as usize], &edit.text, &text[edit.span.end as usize..]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_is_one_step_and_a_new_change_drops_the_redo() {
        let mut history = History::default();
        history.record("", "a", 1, false);
        history.record("a", "ab", 2, true);
        history.record("ab", "ab\r\n", 3, false);
        assert_eq!(history.go(true, "ab\r\n", 4), Some(("ab".into(), 3)));
        assert_eq!(history.go(true, "ab", 3), Some((String::new(), 1)));
        assert_eq!(history.go(false, "", 1), Some(("ab".into(), 3)));
        history.record("ab", "b", 5, true);
        assert!(!history.can_go(false));
        assert_eq!(history.go(true, "b", 6), Some(("ab".into(), 5)));
    }

    #[test]
    fn the_oldest_steps_go_at_the_limit() {
        let (mut history, texts) = (History::default(), ["a", "b"].map(|letter| letter.repeat(3_000_000)));
        (0..8).for_each(|step| history.record(&texts[step % 2], &texts[1 - step % 2], step, false));
        assert_eq!(history.past.iter().map(|(_, step)| *step).collect::<Vec<_>>(), [3, 4, 5, 6, 7]);
    }
}
