//! Some words of a request, and ways to take them apart by [patterns](super::pattern).

use super::pattern::Pattern;
use super::word::{Word, unquoted, words};
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Phrase<'a>(pub Vec<Word<'a>>);

impl<'a> Phrase<'a> {
    pub fn new(text: &'a str) -> Self {
        Phrase(words(text))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        Phrase(self.0[range].to_vec())
    }

    /// The words before `range`, and those after it.
    pub fn around(&self, range: Range<usize>) -> (Self, Self) {
        (self.slice(0..range.start), self.slice(range.end..self.len()))
    }

    pub fn remove(&mut self, range: Range<usize>) -> Self {
        Phrase(self.0.drain(range).collect())
    }

    pub fn joined(mut self, more: &Phrase<'a>) -> Self {
        self.0.extend(
            more.0
                .iter()
                .enumerate()
                .map(|(index, word)| Word { gap: if index == 0 { " " } else { word.gap }, ..word.clone() }),
        );
        self
    }

    /// As typed.
    pub fn text(&self) -> String {
        let gaps = self
            .0
            .iter()
            .enumerate()
            .map(|(index, word)| [if index == 0 { "" } else { word.gap }, word.text]);
        gaps.flatten().collect()
    }

    /// Text that the user dictates: what is in quotes, or else all of it.
    pub fn dictated(&self) -> String {
        let closed = self.clone().trimmed("[,|.] (please|thanks|thank you)|.|,|!|?|:").text();
        match unquoted(&closed) {
            inner if inner.len() < closed.len() => inner.to_owned(),
            _ => self.clone().after(":|,|-|—|=").text(),
        }
    }

    /// Without the thanks and the marks that end a request.
    pub fn curt(self) -> Self {
        self.before(
            "$mark (thanks|thank you|cheers|ta|if you can|if possible|will you|would you)|please|\
            pls|for me|$mark",
        )
    }

    /// The words that say something.
    pub fn content(&self) -> impl Iterator<Item = &Word<'a>> {
        self.0.iter().filter(|word| !word.is_idle())
    }

    pub fn is_idle(&self) -> bool {
        self.content().next().is_none()
    }

    /// The end of the longest match that starts at `start`.
    pub fn match_at(&self, start: usize, pattern: &'static str) -> Option<usize> {
        Pattern::of(pattern).ends(&self.0, start).pop().filter(|&end| end > start)
    }

    /// The start of the longest match that ends at `end`.
    pub fn match_to(&self, end: usize, pattern: &'static str) -> Option<usize> {
        let pattern = Pattern::of(pattern);
        (0..end).find(|&start| pattern.ends(&self.0, start).contains(&end))
    }

    /// From the left, and apart from each other.
    pub fn matches(&self, pattern: &'static str) -> Vec<Range<usize>> {
        let (mut found, mut start) = (Vec::new(), 0);
        while start < self.len() {
            let end = self.match_at(start, pattern);
            found.extend(end.map(|end| start..end));
            start = end.unwrap_or(start + 1);
        }
        found
    }

    pub fn find(&self, pattern: &'static str) -> Option<Range<usize>> {
        (0..self.len()).find_map(|start| Some(start..self.match_at(start, pattern)?))
    }

    pub fn has(&self, pattern: &'static str) -> bool {
        self.find(pattern).is_some()
    }

    pub fn opens(&self, pattern: &'static str) -> bool {
        self.match_at(0, pattern).is_some()
    }

    /// Whether the pattern is all of it, but for marks at its ends.
    pub fn is(&self, pattern: &'static str) -> bool {
        let bare = self.clone().trimmed("$mark");
        bare.match_at(0, pattern) == Some(bare.len())
    }

    /// Takes a match off the front.
    pub fn strip(&mut self, pattern: &'static str) -> bool {
        self.match_at(0, pattern).map(|end| self.remove(0..end)).is_some()
    }

    pub fn strip_end(&mut self, pattern: &'static str) -> bool {
        self.match_to(self.len(), pattern).map(|start| self.0.truncate(start)).is_some()
    }

    /// Without any matches at the front.
    pub fn after(mut self, pattern: &'static str) -> Self {
        while self.strip(pattern) {}
        self
    }

    /// Without any matches at the end.
    pub fn before(mut self, pattern: &'static str) -> Self {
        while self.strip_end(pattern) {}
        self
    }

    pub fn trimmed(self, pattern: &'static str) -> Self {
        self.after(pattern).before(pattern)
    }

    /// Takes the first match out.
    pub fn take(&mut self, pattern: &'static str) -> Option<Self> {
        Some(self.remove(self.find(pattern)?))
    }

    /// Takes every match out, and counts them.
    pub fn take_all(&mut self, pattern: &'static str) -> usize {
        self.matches(pattern).into_iter().rev().map(|range| self.remove(range)).count()
    }

    pub fn without(mut self, pattern: &'static str) -> Self {
        self.take_all(pattern);
        self
    }

    pub fn split(&self, pattern: &'static str) -> Option<(Self, Self)> {
        Some(self.around(self.find(pattern)?))
    }

    /// What lies between the matches.
    pub fn parts(&self, pattern: &'static str) -> Vec<Self> {
        let cuts = self.matches(pattern);
        let starts = [0].into_iter().chain(cuts.iter().map(|cut| cut.end));
        let ends = cuts.iter().map(|cut| cut.start).chain([self.len()]);
        starts.zip(ends).map(|(start, end)| self.slice(start..end)).filter(|part| !part.is_empty()).collect()
    }

    /// Takes out a cue and what follows it, up to a match of `stop`. Gives what followed.
    pub fn take_clause(&mut self, cue: &'static str, stop: &'static str) -> Option<Self> {
        let cue = self.find(cue)?;
        let end =
            (cue.end + 1..self.len()).find(|&at| self.match_at(at, stop).is_some()).unwrap_or(self.len());
        Some(self.remove(cue.start..end).slice(cue.len()..end - cue.start))
    }

    /// Takes out the one number that it has. "Two hundred" is one.
    pub fn take_number(&mut self) -> Option<f64> {
        let [only] = &self.matches("# [hundred|thousand]")[..] else { return None };
        self.remove(only.clone()).0.iter().map(Word::number).product()
    }
}
