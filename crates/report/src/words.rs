//! Which part of a long text to keep.

use std::ops::Range;

#[derive(Clone, Copy)]
pub(crate) enum Keep {
    /// A few words, which is enough where the text does not matter.
    Opening,
    FirstHalf,
    SecondHalf,
}

impl Keep {
    pub const ALL: [Keep; 3] = [Keep::Opening, Keep::FirstHalf, Keep::SecondHalf];

    /// `None` for a text of up to `long` bytes. It never splits a word or a number written in groups, since half of
    /// a secret would no longer be found to be one.
    pub fn of(self, text: &str, long: usize) -> Option<Range<usize>> {
        if text.len() <= long {
            return None;
        }
        let is_gap = |&at: &usize| {
            !text[..at].ends_with(char::is_numeric)
                && text[at + 1..].starts_with(|next| !char::is_numeric(next))
        };
        let gaps = text.match_indices(' ').map(|(at, _)| at).filter(is_gap);
        match self {
            Keep::Opening => Some(0..gaps.take_while(|&at| at <= long).last().unwrap_or(0)),
            Keep::FirstHalf => Some(0..gaps.min_by_key(|at| at.abs_diff(text.len() / 2))?),
            Keep::SecondHalf => Some(gaps.min_by_key(|at| at.abs_diff(text.len() / 2))? + 1..text.len()),
        }
    }
}
