//! Reads a condition, such as "the total is over 100 and they are verified", as an expression.

use super::word::{stem, stems};
use super::{Phrase, Test, Thing};
use crate::desk::{Desk, Doubt, first_of, require};
use tableread_language::program::Scalar;

/// Each comparison, with its opposite. Longer wordings come first.
const COMPARISONS: [(&str, &str, &str); 6] = [
    (
        "at least|>=|or (more|greater|higher|over|above|larger|bigger|longer|older)|and (up|\
            over|above)|$more or equal to|minimum [of]|reach*|hits|hit|gets to|+|plus",
        ">=",
        "<",
    ),
    (
        "at most|<=|or (less|fewer|lower|under|below|smaller)|and (under|below)|\
            $less or equal to|up to|maximum [of]|(down|drops|falls) to|within",
        "<=",
        ">",
    ),
    ("$more", ">", "<="),
    ("$less", "<", ">="),
    ("!=|other than", "!=", "=="),
    ("exactly|equal*|==|=", "==", "!="),
];
const UNITS: &str = "dollars|pounds|euros|bucks|quid|usd|gbp|eur|percent|times|worth|total of|in total|\
    comes|drop*|fall*|dips|rises|climbs|only|per|each|a (day|month|year)|big|large|small|left|coming|\
    items|entries|results|degrees|daily|spen*";
const ABSENT: &str = "empty|blank|missing|unknown|unset|absent|null|lacks|without|false|off";
const PRESENT: &str = "set|known|filled [in]|present|provided|supplied|available|exists|know|true|yet|\
    on file|in progress|successful*|stored|chosen";
impl Desk<'_> {
    pub fn condition(&self, phrase: &Phrase) -> Result<Test, Doubt> {
        // What the user wants or says is in no variable. Only the model can judge it.
        require(!phrase.has("$wish") || phrase.has("#") || phrase.0.iter().any(|word| word.is_code()))?;
        let kept = phrase.matches(
            "between # and #|(or|and) (more|less|fewer|greater|higher|lower|over|under|above|\
            below|up|larger|bigger|smaller|longer|older|equal)",
        );
        let is_joint = |at: &usize| {
            // In "over 5 and under 10", the second comparison has a number of its own.
            let is_kept = kept.iter().any(|range| range.contains(at))
                && phrase.match_at(at + 1, "($more|$less) [£] #").is_none();
            phrase.match_at(*at, "and|or|but").is_some() && !is_kept
        };
        let joints: Vec<_> = (0..phrase.len()).filter(is_joint).collect();
        // "A or B and C" can be read in two ways.
        let is_or = |at: &usize| phrase.0[*at].key == "or";
        require(joints.iter().all(is_or) || !joints.iter().any(is_or))?;
        let starts = [0].into_iter().chain(joints.iter().map(|at| at + 1));
        let mut whole: Option<Test> = None;
        for (start, end) in starts.zip(joints.iter().copied().chain([phrase.len()])) {
            let part = phrase.slice(start..end);
            let next = self.simple_test(&part, whole.as_ref().and_then(|test| test.reads.last().copied()))?;
            whole = Some(match whole {
                None => next,
                // "Not gold or silver" means neither.
                Some(test)
                    if part.len() == 1 && test.holds.contains(" != ") && next.holds.contains(" == ") =>
                {
                    test.and(next.negated())
                }
                Some(test) if is_or(&(start - 1)) => test.or(next),
                Some(test) => test.and(next),
            });
        }
        whole.ok_or(Doubt::Unclear)
    }

    /// `earlier` is the subject of the test before, which this one may leave out.
    fn simple_test(&self, phrase: &Phrase, earlier: Option<Thing>) -> Result<Test, Doubt> {
        let mut bare = phrase.clone();
        for once in bare
            .matches("(than|least|most|exactly|fail*|tried) once")
            .into_iter()
            .chain(bare.matches("the first"))
        {
            bare.0[once.end - 1].key = "one".into();
        }
        let is_negated = bare.take_all("$not|other than|anything but|different from") % 2 == 1;
        if bare.has("#") {
            let compared = self.comparison(bare.clone(), earlier).map(|test| test.negated_if(is_negated));
            return first_of([compared, self.equality(phrase, None).map_err(Doubt::softened)]);
        }
        let presence = |scalars: &'static [Scalar]| {
            let mut rest = bare.clone();
            // The name itself may have one of the words, as `is_available` has.
            let whole = self.subject(&rest, scalars).ok().filter(|_| !rest.has(ABSENT));
            let is_named_so =
                whole.is_some_and(|thing| stems(thing.name(self.program)).contains(&stem("used")));
            let is_absent = rest.take_all(ABSENT) % 2 == 1;
            let is_spent =
                rest.take_all("(run*|ran) out [of]|used [up]|out of|spent|gone") > 0 && !is_named_so;
            let rest = rest.without(PRESENT);
            let subject = whole.map_or_else(|| self.subject(&rest, scalars), Ok)?;
            // "The day is Funday" says more than that there is a day.
            require(
                self.scalar(subject) != Some(Scalar::String) && !self.is_choice(subject)
                    || self.known_value(&bare).is_err() && self.equality(phrase, None).is_err()
                    || phrase.has(ABSENT)
                    || phrase.has(PRESENT),
            )?;
            Ok(self.presence(subject).negated_if(is_negated ^ is_absent ^ is_spent))
        };
        let readings: [&dyn Fn() -> Result<Test, Doubt>; 6] = [
            &|| self.known_value(&bare).map(|test| test.negated_if(is_negated ^ phrase.has("!="))),
            &|| presence(if phrase.has("nothing|any|anything|none|out") { &[Scalar::Number] } else { &[] }),
            &|| presence(&[Scalar::Boolean]),
            &|| self.opposite(&bare).map(|test| test.negated_if(!is_negated)),
            &|| presence(&[Scalar::String, Scalar::Number, Scalar::Object]),
            &|| self.equality(phrase, earlier),
        ];
        first_of(readings.iter().map(|reading| reading().map_err(Doubt::softened)))
    }

    pub(super) fn subject(&self, phrase: &Phrase, scalars: &[Scalar]) -> Result<Thing, Doubt> {
        self.resolve(phrase, "variable", |thing| {
            self.scalar(thing).is_some_and(|scalar| scalars.contains(&scalar))
        })
    }

    /// A list counts as an object here.
    pub(super) fn scalar(&self, thing: Thing) -> Option<Scalar> {
        thing
            .declaration(self.program)?
            .ty
            .map(|ty| if ty.is_list { Scalar::Object } else { ty.scalar.representation() })
    }

    pub(super) fn is_choice(&self, thing: Thing) -> bool {
        self.index().entries.iter().any(|entry| entry.thing == thing && !entry.values.is_empty())
    }

    fn comparison(&self, mut phrase: Phrase, earlier: Option<Thing>) -> Result<Test, Doubt> {
        let range =
            phrase.take("between # and #").and_then(|range| range.0[1].number().zip(range.0[3].number()));
        let comparison = COMPARISONS.iter().find(|(words, ..)| phrase.take_all(words) > 0);
        let (operator, opposite) =
            comparison.map_or(("==", "!="), |(_, operator, opposite)| (*operator, *opposite));
        let number = range.map(|(low, _)| low).or_else(|| phrase.take_number()).ok_or(Doubt::Unclear)?;
        let scalars = [Scalar::Number, Scalar::Object];
        let bare = phrase.clone().without(UNITS);
        let subject = match earlier.filter(|_| bare.is_idle()) {
            Some(subject) => subject,
            None => self.subject(&phrase, &scalars).or_else(|_| self.subject(&bare, &scalars))?,
        };
        let compare =
            |operator, opposite, number| self.compared(subject, [operator, opposite], &format!("{number}"));
        Ok(match range {
            Some((low, high)) => compare(">=", "<", low).and(compare("<=", ">", high)),
            None => compare(operator, opposite, number),
        })
    }
}
