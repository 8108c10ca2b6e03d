//! Finds the one thing that some words name, or asks.

use super::index::Entry;
use super::vocabulary::is_idle;
use super::word::{is_slip, stem};
use super::{Phrase, Thing, Word};
use crate::desk::{Desk, Doubt, MOST_CHOICES, only};
use tableread_mock::{Idea, ideas, spoken};

/// How well a word is explained: by the name, a slip of the hand, the description, or a related word in either.
const BY_NAME: f64 = 1.0;
const BY_SLIP: f64 = 0.8;
const BY_DESCRIPTION: f64 = 0.5;
const BY_IDEA: [f64; 2] = [0.45, 0.3];
/// A word from the surroundings does not count against a name, but cannot be all that is said.
const BY_SETTING: f64 = 0.1;
const ENOUGH: f64 = 0.3;
/// Scores that are closer than this are a tie.
const MARGIN: f64 = 0.08;

struct Fit<'a> {
    entry: &'a Entry,
    score: f64,
    /// Whether every word is explained. "Cancel an order" does not name `Find_Order`.
    is_whole: bool,
}

impl Desk<'_> {
    /// `what` is the kind of thing that is wanted, for a message.
    pub fn resolve(
        &self,
        phrase: &Phrase,
        what: &str,
        wanted: impl Fn(Thing) -> bool,
    ) -> Result<Thing, Doubt> {
        self.best_fit(phrase, what, ENOUGH, &wanted)
    }

    /// The same, where a description or a related word is too little to go by.
    pub fn resolve_name(
        &self,
        phrase: &Phrase,
        what: &str,
        wanted: impl Fn(Thing) -> bool,
    ) -> Result<Thing, Doubt> {
        self.best_fit(phrase, what, BY_SLIP, &wanted)
    }

    /// The one action or subagent whose whole name is among the words, whatever else they say.
    pub fn spot(&self, phrase: &Phrase) -> Option<Thing> {
        let said: Vec<_> = phrase.clone().without("$the").0.iter().flat_map(Word::stems).collect();
        let ranked = self.index().entries.iter().filter_map(|entry| {
            let is_action = matches!(entry.thing, Thing::Action(_));
            let names = entry.name_stems.iter().filter(|name| name.iter().all(|part| said.contains(part)));
            let rank = |name: &Vec<String>| (said.windows(name.len()).any(|run| run == name), name.len());
            let rank = names.filter(|name| !name.is_empty()).map(rank).max()?;
            (is_action || matches!(entry.thing, Thing::Subagent(_)))
                .then_some(((rank, is_action), entry.thing))
        });
        let best = ranked.clone().map(|(rank, _)| rank).max();
        only(ranked.filter(|(rank, _)| Some(*rank) == best).map(|(_, thing)| thing))
    }

    fn best_fit(
        &self,
        phrase: &Phrase,
        what: &str,
        enough: f64,
        wanted: &dyn Fn(Thing) -> bool,
    ) -> Result<Thing, Doubt> {
        let is_of_kind = kind_named(phrase);
        let entries =
            || self.index().entries.iter().filter(|entry| wanted(entry.thing) && is_of_kind(entry.thing));
        let said = Said::new(phrase);
        let mut fits: Vec<_> =
            entries().map(|entry| self.fit(&said, entry, enough)).filter(|fit| fit.score > 0.0).collect();
        fits.sort_by(|a, b| b.is_whole.cmp(&a.is_whole).then(b.score.total_cmp(&a.score)));
        let Some(best) = fits.first().filter(|best| best.is_whole).map(|best| best.score) else {
            let near: Vec<_> = if fits.is_empty() {
                entries().filter(|entry| !matches!(entry.thing, Thing::Output(..))).collect()
            } else {
                fits.iter().map(|fit| fit.entry).collect()
            };
            let words = phrase.clone().trimmed("$mark|$the|is|are|£|to|of|for|in").text();
            let text = match phrase.is_idle() {
                true => format!("Which {what} do you mean?"),
                false => format!("I found no {what} that “{words}” names."),
            };
            return Err(self.question(text, phrase, near).softened());
        };
        let mut tied: Vec<_> = fits
            .iter()
            .filter(|fit| fit.is_whole && fit.score > best - MARGIN)
            .map(|fit| fit.entry)
            .collect();
        // An action is meant rather than the subagent or the reasoning action that is named after it.
        if let Some(action) = tied.iter().find(|entry| matches!(entry.thing, Thing::Action(_))).copied() {
            tied.retain(|entry| entry.owner != action.owner || matches!(entry.thing, Thing::Action(_)));
        }
        if tied.iter().any(|entry| matches!(entry.thing, Thing::Variable(_))) {
            tied.retain(|entry| !matches!(entry.thing, Thing::Output(..)));
        }
        match tied[..] {
            [only] => Ok(only.thing),
            _ => Err(self.question(
                format!("That fits more than one {what}. Which do you mean?"),
                phrase,
                tied,
            )),
        }
    }

    /// Asks which of some things is meant, where the request names none of them.
    pub fn which(&self, text: &str, things: &[Thing], lead: &str) -> Doubt {
        let request = self.request.trim_end_matches(['.', '?', '!', ' ']);
        let choices = things
            .iter()
            .take(MOST_CHOICES)
            .map(|thing| format!("{request} {lead} {}", thing.reference(self.program)));
        Doubt::asking(text, choices.collect())
    }

    /// Each choice is the request again, with a reference in place of the words in doubt.
    fn question(&self, text: String, phrase: &Phrase, entries: Vec<&Entry>) -> Doubt {
        let (entries, words): (_, Vec<&Word>) =
            (&entries[..entries.len().min(MOST_CHOICES)], phrase.content().collect());
        // A word that a reader put in or changed is not in the request.
        let is_typed =
            |word: &&Word| self.request.get(word.at..).is_some_and(|rest| rest.starts_with(word.text));
        let is_replaceable = !words.is_empty()
            && words.iter().all(is_typed)
            && words.is_sorted_by(|a, b| a.at < b.at)
            && words.iter().all(|word| word.number().is_none());
        let choice = |entry: &&Entry| {
            let (mut request, reference) = (self.request.to_owned(), entry.thing.reference(self.program));
            for (index, word) in words.iter().enumerate().rev() {
                let start =
                    if index == 0 { word.at } else { request[..word.at].trim_end_matches([' ', '-']).len() };
                request.replace_range(
                    start..word.at + word.text.len(),
                    if index == 0 { &reference } else { "" },
                );
            }
            let has_twin = entries.iter().filter(|other| other.names[0] == entry.names[0]).count() > 1;
            match entry.owner.filter(|_| has_twin && self.place.is_none()) {
                Some(owner) => format!("In {}, {request}", self.program[owner].name),
                None => request,
            }
        };
        Doubt::asking(text, entries.iter().filter(|_| is_replaceable).map(choice).collect())
    }

    fn fit<'e>(&self, said: &Said, entry: &'e Entry, enough: f64) -> Fit<'e> {
        let index = self.index();
        let share = |name: &Vec<String>| {
            let parts = name
                .iter()
                .filter(|part| name.len() == 1 || !matches!(part.as_str(), "is" | "has" | "get" | "to"));
            let (count, found) = parts.fold((0.0, 0.0), |(count, found), part| {
                (count + 1.0, found + f64::from(said.stems.contains(part)))
            });
            found / f64::max(count, 1.0)
        };
        let coverage = entry.name_stems.iter().map(share).fold(0.0, f64::max);
        let spelt: Vec<_> = entry.names.iter().map(|name| spoken(name)).collect();
        let weight = |(word, stem, related): &(String, String, Vec<_>)| {
            let is_related = |known: &Vec<_>| related.iter().any(|idea| known.contains(idea));
            let mut names = spelt.iter().flat_map(|name| name.split(' '));
            match entry.ideas.iter().position(is_related) {
                _ if entry.name_stems.iter().flatten().any(|part| part == stem) => BY_NAME,
                _ if word.len() > 3
                    && !index.spelt.contains(stem)
                    && names.any(|name| name.len() > 4 && is_slip(word, name)) =>
                {
                    BY_SLIP
                }
                _ if entry.about.contains(stem) => BY_DESCRIPTION,
                Some(place) => BY_IDEA[place],
                None if index.setting.contains(stem) || entry.near.contains(stem) => BY_SETTING,
                None => 0.0,
            }
        };
        let weights: Vec<_> = said.telling.iter().map(weight).collect();
        let mean = weights.iter().sum::<f64>() / weights.len().max(1) as f64;
        let exact = spelt.iter().position(|name| said.wholes.contains(&name.replace(' ', "")));
        let is_whole = exact.is_some()
            || weights.iter().all(|weight| *weight > 0.0)
                && (mean >= enough || coverage == 1.0 && enough == ENOUGH);
        let bonus = match exact {
            Some(0) if said.typed == entry.names[0] => 3.0,
            Some(0) => 2.0,
            Some(_) => 1.5,
            None => mean,
        };
        let is_near = bonus >= ENOUGH && entry.owner.is_some() && entry.owner == self.place;
        let score =
            if is_whole || mean >= ENOUGH { bonus + coverage / 2.0 + f64::from(is_near) / 4.0 } else { 0.0 };
        Fit { entry, score, is_whole }
    }
}

/// A phrase, ready to be held against many names.
struct Said {
    /// The words that must be explained, each with its stem and its ideas.
    telling: Vec<(String, String, Vec<Idea>)>,
    stems: Vec<String>,
    /// Its words run together, with and without the idle ones.
    wholes: [String; 2],
    typed: String,
}

impl Said {
    fn new(phrase: &Phrase) -> Said {
        let bare = phrase.clone().trimmed("$mark|$the|$kind");
        let name = |word: &Word| {
            word.unquoted()
                .rsplit('.')
                .next()
                .filter(|_| word.is_code())
                .unwrap_or(word.unquoted())
                .to_owned()
        };
        // In "more than six people", the people are all there is to go by.
        let counted = bare
            .matches("people|guests|diners|members|users|tries")
            .into_iter()
            .map(|range| &bare.0[range.start]);
        let words: Vec<_> =
            if bare.is_idle() { counted.map(name).collect() } else { bare.content().map(name).collect() };
        let telling = spoken(&words.join(" "));
        let all = spoken(&bare.0.iter().map(name).collect::<Vec<_>>().join(" "));
        let telling_words = telling.split_whitespace().filter(|word| !is_idle(word) || bare.is_idle());
        Said {
            telling: telling_words.map(|word| (word.to_owned(), stem(word), ideas(word))).collect(),
            stems: phrase.0.iter().flat_map(Word::stems).collect(),
            wholes: [telling.replace(' ', ""), all.replace(' ', "")],
            typed: words.concat(),
        }
    }
}

/// "The refund action" and `@actions.refund` cannot be a subagent.
fn kind_named(phrase: &Phrase) -> impl Fn(Thing) -> bool {
    let bare = phrase.clone().trimmed("$mark|$the");
    let says = |noun, namespace: &str| {
        bare.len() > 1 && (bare.opens(noun) || bare.match_to(bare.len(), noun).is_some())
            || bare.0.iter().any(|word| word.unquoted().starts_with(namespace))
    };
    let said = [
        says("$subagent", "@subagent."),
        says("$action", "@actions."),
        says("$variable", "@variables."),
        says("output", "@outputs."),
    ];
    move |thing| {
        let kind = match thing {
            Thing::Subagent(_) => 0,
            Thing::Action(_) | Thing::Tool(..) => 1,
            Thing::Variable(_) => 2,
            Thing::Output(..) => 3,
        };
        said[kind] || !said.contains(&true)
    }
}
