//! Links words that mean the same, or belong together, across English, Spanish and Portuguese.

use crate::words::{is_filler, plain, root};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// A line of `lexicon.txt`.
pub type Idea = u16;

/// Shorter roots belong to too many words, so those words are looked up only as they are written.
const SHORTEST_ROOT: usize = 4;

#[derive(Default)]
struct Lexicon {
    words: FxHashMap<&'static str, Vec<Idea>>,
    roots: FxHashMap<&'static str, Vec<Idea>>,
    idle: Vec<Idea>,
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut lexicon = Lexicon::default();
    for (line, idea) in include_str!("lexicon.txt").lines().filter(|line| !line.starts_with('#')).zip(0..) {
        lexicon.idle.extend(line.starts_with('!').then_some(idea));
        for word in line.trim_start_matches('!').split_whitespace() {
            let rooted = Some(root(word)).filter(|root| root.len() >= SHORTEST_ROOT && !word.contains('_'));
            let lists = [
                Some(lexicon.words.entry(word).or_default()),
                rooted.map(|root| lexicon.roots.entry(root).or_default()),
            ];
            lists
                .into_iter()
                .flatten()
                .for_each(|ideas| ideas.extend((ideas.last() != Some(&idea)).then_some(idea)));
        }
    }
    lexicon
});

/// The ideas in a text, once for each word that stands for one.
pub fn ideas(text: &str) -> Vec<Idea> {
    let (text, lexicon) = (plain(text), &*LEXICON);
    let mut ideas = Vec::new();
    // A phrase may have small words inside it, as "estado de cuenta" has.
    let (mut previous, mut previous_full) = ("", "");
    for word in text.split(' ') {
        let phrase = [previous, previous_full]
            .into_iter()
            .find_map(|first| lexicon.words.get([first, word].join("_").as_str()));
        let alone =
            || lexicon.words.get(word).or_else(|| lexicon.roots.get(root(word))).filter(|_| !is_filler(word));
        ideas.extend(phrase.or_else(alone).into_iter().flatten());
        previous = word;
        if !is_filler(word) {
            previous_full = word;
        }
    }
    ideas
}

/// The subjects that most agents do not deal with, such as sport.
pub(crate) fn idle_ideas() -> &'static [Idea] {
    &LEXICON.idle
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_meet_across_languages_and_forms() {
        let shares = |a, b| ideas(a).iter().any(|idea| ideas(b).contains(idea));
        assert!(shares("mis facturas", "Billing") && shares("estado de cuenta", "balance"));
        assert!(!shares("mis facturas", "baggage") && !shares("caro", "car"));
    }
}
