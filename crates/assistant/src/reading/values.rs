//! Reads the tests that have a word for their value, such as "gold members" or "the day is Sunday".

use super::word::{stem, stems};
use super::{Phrase, Test, Thing};
use crate::desk::{Desk, Doubt, first_of, only, require};
use tableread_language::program::Scalar;
use tableread_syntax::quote;

const COPULA: &str = "(is|are|was|'s|equals|equal to|==|=|!=|reads|shows|becomes|comes back) [not] [set to|\
    equal to|as]|of|set to";

impl Desk<'_> {
    /// "Unverified" for `verified`, or "locked" for `unlocked`.
    pub(super) fn opposite(&self, phrase: &Phrase) -> Result<Test, Doubt> {
        let flipped = |at: usize| {
            let (mut phrase, key) = (phrase.clone(), &phrase.0[at].key);
            let stem = stem(
                &key.strip_prefix("un").or(key.strip_prefix("in")).map_or(format!("un{key}"), String::from),
            );
            let mut flags =
                self.index().entries.iter().filter(|entry| entry.name_stems[0].last() == Some(&stem));
            phrase.remove(at..at + 1);
            flags
                .find(|entry| self.is_flag(entry.thing) && self.is_about(&phrase, entry.thing))
                .map(|entry| self.presence(entry.thing))
        };
        (0..phrase.len()).find_map(flipped).ok_or(Doubt::Unclear)
    }

    pub fn is_flag(&self, thing: Thing) -> bool {
        thing.declaration(self.program).is_some_and(|one| one.ty == Some(Scalar::Boolean.into()))
    }

    /// Whether words that are left over add nothing to what is known of a thing.
    fn is_about(&self, rest: &Phrase, thing: Thing) -> bool {
        let index = self.index();
        let near = index.entries.iter().find(|entry| entry.thing == thing).map(|entry| &entry.near);
        let is_known =
            |stem: String| index.setting.contains(&stem) || near.is_some_and(|near| near.contains(&stem));
        rest.content().all(|word| word.stems().into_iter().all(is_known) && word.number().is_none())
            || self.resolve(rest, "variable", |other| other == thing).is_ok()
    }

    /// "Gold members", where the script compares some variable with `"gold"`.
    pub(super) fn known_value(&self, phrase: &Phrase) -> Result<Test, Doubt> {
        let said: Vec<_> = phrase.0.iter().map(|word| word.stems()).collect();
        let values = self
            .index()
            .entries
            .iter()
            .flat_map(|entry| entry.values.iter().map(move |value| (entry.thing, value)));
        let fitting = values.filter_map(|(thing, value)| {
            let stems = stems(value);
            let mut ranges = (0..said.len()).flat_map(|start| {
                (start + 1..=said.len().min(start + stems.len())).map(move |end| start..end)
            });
            let mut rest = phrase.clone();
            rest.remove(ranges.find(|range| {
                said[range.clone()].concat() == stems && !phrase.slice(range.clone()).is_idle()
            })?);
            let rest = rest.without(
                "==|=|!=|equals|equal|status|level|live|lives|living|come|comes|coming|falls|\
                picks|picked|choose*|chose|booking|already",
            );
            let is_named = self.resolve(&rest, "variable", |other| other == thing).is_ok();
            let is_spelt = phrase.0.iter().any(|word| word.unquoted().eq_ignore_ascii_case(value));
            self.is_about(&rest, thing).then_some(((is_spelt, is_named), thing, value))
        });
        let fitting: Vec<_> = fitting.collect();
        let top = fitting.iter().map(|(rank, ..)| *rank).max();
        let best = fitting
            .into_iter()
            .filter(|(rank, ..)| Some(*rank) == top)
            .map(|(_, thing, value)| (thing, value));
        let (thing, value) = only(best).ok_or(Doubt::Unclear)?;
        Ok(self.compared(thing, ["==", "!="], &quote(value)))
    }

    /// "The day is Sunday", or "platinum tier".
    pub(super) fn equality(&self, phrase: &Phrase, earlier: Option<Thing>) -> Result<Test, Doubt> {
        let equal = |subject, value: Phrase| {
            let value = value.after("a|an|the|on|in|for").before("$mark");
            let most = if value.0.iter().any(|word| word.is_quoted()) { 1 } else { 3 };
            require(
                (1..=most).contains(&value.len())
                    && !value.is_idle()
                    && !value.has("$more|$less|$not|too|very|wrong|invalid|valid|correct"),
            )?;
            Ok(self.compared(subject, ["==", "!="], &quote(&value.dictated())))
        };
        let stated = phrase.matches(COPULA).into_iter().rev().map(|copula| {
            let ((left, right), is_negated) =
                (phrase.around(copula.clone()), phrase.slice(copula).has("not|!="));
            let subject =
                self.resolve_name(&left, "variable", |thing| self.scalar(thing) == Some(Scalar::String))?;
            // "The refund is issued" tells of an event, and gives no value.
            require(
                !right.0.last().is_some_and(|last| last.key.ends_with("ed"))
                    || self.is_choice(subject)
                    || left.has("status|state|stage|reason|type|category|condition"),
            )?;
            Ok(equal(subject, right)?.negated_if(is_negated))
        });
        let inherited = earlier
            .filter(|thing| !self.is_flag(*thing) && phrase.content().count() == 1)
            .map(|subject| equal(subject, phrase.clone()));
        let attributive = std::iter::once_with(|| {
            let mut rest = phrase.clone();
            let at = rest
                .0
                .iter()
                .position(|word| !word.is_idle())
                .filter(|_| !rest.has("$not"))
                .ok_or(Doubt::Unclear)?;
            let value = rest.remove(at..at + 1);
            // Only a variable that is known to hold one of a few words can be named so.
            let named = if rest.has("member*|guests|customers")
                && rest.is_idle()
                && value.has("bronze|silver|gold|platinum|diamond|premium|vip|basic|standard|elite")
            {
                Phrase::new("tier")
            } else {
                rest
            };
            equal(
                self.subject(&named, &[Scalar::String])
                    .ok()
                    .filter(|thing| self.is_choice(*thing))
                    .ok_or(Doubt::Unclear)?,
                value,
            )
        });
        first_of(stated.chain(inherited).chain(attributive))
    }
}
