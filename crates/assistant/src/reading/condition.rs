//! Reads a condition, such as "the total is over 100 and they are verified", as an expression.

use super::word::{stem, stems};
use super::{Phrase, Thing};
use crate::desk::{Desk, Doubt, first_of, require};
use tableread_language::program::{Declaration, ExprKind, Scalar};
use tableread_syntax::quote;

#[derive(Clone)]
pub struct Test {
    pub holds: String,
    pub fails: String,
    /// Variables, and outputs that must be kept in variables of the same name first.
    pub reads: Vec<Thing>,
}

/// Each comparison, with its opposite. Longer wordings come first.
const COMPARISONS: [(&str, &str, &str); 6] = [
    ("at least|>=|or (more|greater|higher|over|above|larger|bigger|longer|older)|and (up|over|above)|$more or equal to|minimum [of]|reach*|hits|hit|gets to|+|plus", ">=", "<"),
    ("at most|<=|or (less|fewer|lower|under|below|smaller)|and (under|below)|$less or equal to|up to|maximum [of]|(down|drops|falls) to|within", "<=", ">"),
    ("$more", ">", "<="),
    ("$less", "<", ">="),
    ("!=|other than", "!=", "=="),
    ("exactly|equal*|==|=", "==", "!="),
];
const UNITS: &str = "dollars|pounds|euros|bucks|quid|usd|gbp|eur|percent|times|worth|total of|in total|comes|drop*|fall*|dips|rises|climbs|only|per|each|a (day|month|year)|\
    big|large|small|left|coming|items|entries|results|degrees|daily|spen*";
const ABSENT: &str = "empty|blank|missing|unknown|unset|absent|null|lacks|without|false|off";
const PRESENT: &str = "set|known|filled [in]|present|provided|supplied|available|exists|know|true|yet|on file|in progress|successful*|stored|chosen";
const COPULA: &str = "(is|are|was|'s|equals|equal to|==|=|!=|reads|shows|becomes|comes back) [not] [set to|equal to|as]|of|set to";

impl Test {
    pub fn negated(self) -> Test {
        Test { holds: self.fails, fails: self.holds, ..self }
    }

    pub fn negated_if(self, is_negated: bool) -> Test {
        if is_negated { self.negated() } else { self }
    }

    pub fn flag(name: &str) -> Test {
        Test { holds: format!("@variables.{name}"), fails: format!("not @variables.{name}"), reads: Vec::new() }
    }

    /// Both expressions, grouped where `and` would tear one apart.
    pub fn both(left: &str, right: &str) -> String {
        let grouped = |code: &str| if code.contains(" or ") || code.contains(" if ") { format!("({code})") } else { code.to_owned() };
        format!("{} and {}", grouped(left), grouped(right))
    }

    fn and(self, other: Test) -> Test {
        let (holds, fails) = (Test::both(&self.holds, &other.holds), format!("{} or {}", self.fails, other.fails));
        Test { holds, fails, reads: [self.reads, other.reads].concat() }
    }

    fn or(self, other: Test) -> Test {
        self.negated().and(other.negated()).negated()
    }
}

impl Desk<'_> {
    pub fn condition(&self, phrase: &Phrase) -> Result<Test, Doubt> {
        // What the user wants or says is in no variable. Only the model can judge it.
        require(!phrase.has("$wish") || phrase.has("#") || phrase.0.iter().any(|word| word.is_code()))?;
        let kept = phrase.matches("between # and #|(or|and) (more|less|fewer|greater|higher|lower|over|under|above|below|up|larger|bigger|smaller|longer|older|equal)");
        let is_joint = |at: &usize| {
            // In "over 5 and under 10", the second comparison has a number of its own.
            let is_kept = kept.iter().any(|range| range.contains(at)) && phrase.match_at(at + 1, "($more|$less) [£] #").is_none();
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
                Some(test) if part.len() == 1 && test.holds.contains(" != ") && next.holds.contains(" == ") => test.and(next.negated()),
                Some(test) if is_or(&(start - 1)) => test.or(next),
                Some(test) => test.and(next),
            });
        }
        whole.ok_or(Doubt::Unclear)
    }

    /// `earlier` is the subject of the test before, which this one may leave out.
    fn simple_test(&self, phrase: &Phrase, earlier: Option<Thing>) -> Result<Test, Doubt> {
        let mut bare = phrase.clone();
        for once in bare.matches("(than|least|most|exactly|fail*|tried) once").into_iter().chain(bare.matches("the first")) {
            bare.0[once.end - 1].key = "one".into();
        }
        let is_negated = bare.take_all("$not") % 2 == 1;
        if bare.has("#") {
            let compared = self.comparison(bare.clone(), earlier).map(|test| test.negated_if(is_negated));
            return first_of([compared, self.equality(phrase, None).map_err(Doubt::softened)]);
        }
        let presence = |scalars: &'static [Scalar]| {
            let mut rest = bare.clone();
            // The name itself may have one of the words, as `is_available` has.
            let whole = self.subject(&rest, scalars).ok().filter(|_| !rest.has(ABSENT));
            let is_named_so = whole.is_some_and(|thing| stems(thing.name(self.program)).contains(&stem("used")));
            let is_absent = rest.take_all(ABSENT) % 2 == 1;
            let is_spent = rest.take_all("(run*|ran) out [of]|used [up]|out of|spent|gone") > 0 && !is_named_so;
            let rest = rest.without(PRESENT);
            let subject = whole.map_or_else(|| self.subject(&rest, scalars), Ok)?;
            // "The day is Funday" says more than that there is a day.
            require(!self.is_choice(subject) || self.known_value(&bare).is_err() && self.equality(phrase, None).is_err() || phrase.has(ABSENT) || phrase.has(PRESENT))?;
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

    fn subject(&self, phrase: &Phrase, scalars: &[Scalar]) -> Result<Thing, Doubt> {
        self.resolve(phrase, "variable", |thing| self.scalar(thing).is_some_and(|scalar| scalars.contains(&scalar)))
    }

    /// A list counts as an object here.
    fn scalar(&self, thing: Thing) -> Option<Scalar> {
        thing.declaration(self.program)?.ty.map(|ty| if ty.is_list { Scalar::Object } else { ty.scalar.representation() })
    }

    fn is_choice(&self, thing: Thing) -> bool {
        self.index().entries.iter().any(|entry| entry.thing == thing && !entry.values.is_empty())
    }

    fn comparison(&self, mut phrase: Phrase, earlier: Option<Thing>) -> Result<Test, Doubt> {
        let range = phrase.take("between # and #").and_then(|range| range.0[1].number().zip(range.0[3].number()));
        let comparison = COMPARISONS.iter().find(|(words, ..)| phrase.take_all(words) > 0);
        let (operator, opposite) = comparison.map_or(("==", "!="), |(_, operator, opposite)| (*operator, *opposite));
        let number = range.map(|(low, _)| low).or_else(|| phrase.take_number()).ok_or(Doubt::Unclear)?;
        let scalars = [Scalar::Number, Scalar::Object];
        let bare = phrase.clone().without(UNITS);
        let subject = match earlier.filter(|_| bare.is_idle()) {
            Some(subject) => subject,
            None => self.subject(&phrase, &scalars).or_else(|_| self.subject(&bare, &scalars))?,
        };
        let compare = |operator, opposite, number| self.compared(subject, [operator, opposite], &format!("{number}"));
        Ok(match range {
            Some((low, high)) => compare(">=", "<", low).and(compare("<=", ">", high)),
            None => compare(operator, opposite, number),
        })
    }

    /// Ordering `None`, or measuring it, would stop the turn (R26).
    fn compared(&self, subject: Thing, [operator, opposite]: [&str; 2], value: &str) -> Test {
        let reference = format!("@variables.{}", subject.name(self.program));
        let declaration = subject.declaration(self.program);
        let is_list = declaration.and_then(|one| one.ty).is_some_and(|ty| ty.is_list);
        let left = if is_list { format!("len({reference})") } else { reference.clone() };
        let test = Test { holds: format!("{left} {operator} {value}"), fails: format!("{left} {opposite} {value}"), reads: vec![subject] };
        let is_safe = declaration.is_some_and(has_default) || operator == "==" && !is_list;
        if is_safe { test } else { self.is_set(subject).and(test) }
    }

    fn is_set(&self, subject: Thing) -> Test {
        let name = subject.name(self.program);
        Test { holds: format!("@variables.{name} is not None"), fails: format!("@variables.{name} is None"), reads: vec![subject] }
    }

    /// That a variable is true, or has something in it.
    pub fn presence(&self, subject: Thing) -> Test {
        let ty = subject.declaration(self.program).and_then(|one| one.ty);
        match ty.map(|ty| (ty.is_list, ty.scalar.representation())) {
            Some((true, _) | (_, Scalar::Number)) => self.compared(subject, [">", "<="], "0"),
            Some((_, Scalar::String)) => self.compared(subject, ["!=", "=="], "\"\""),
            Some((_, Scalar::Object)) => self.is_set(subject),
            _ => Test { reads: vec![subject], ..Test::flag(subject.name(self.program)) },
        }
    }

    /// "Unverified" for `verified`, or "locked" for `unlocked`.
    fn opposite(&self, phrase: &Phrase) -> Result<Test, Doubt> {
        let flipped = |at: usize| {
            let (mut phrase, key) = (phrase.clone(), &phrase.0[at].key);
            let stem = stem(&key.strip_prefix("un").or(key.strip_prefix("in")).map_or(format!("un{key}"), String::from));
            let mut flags = self.index().entries.iter().filter(|entry| entry.name_stems[0].last() == Some(&stem));
            phrase.remove(at..at + 1);
            flags.find(|entry| self.is_flag(entry.thing) && self.is_about(&phrase, entry.thing)).map(|entry| self.presence(entry.thing))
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
        let is_known = |stem: String| index.setting.contains(&stem) || near.is_some_and(|near| near.contains(&stem));
        rest.content().all(|word| word.stems().into_iter().all(is_known) && word.number().is_none())
            || self.resolve(rest, "variable", |other| other == thing).is_ok()
    }

    /// "Gold members", where the script compares some variable with `"gold"`.
    fn known_value(&self, phrase: &Phrase) -> Result<Test, Doubt> {
        let said: Vec<_> = phrase.0.iter().map(|word| word.stems()).collect();
        let values = self.index().entries.iter().flat_map(|entry| entry.values.iter().map(move |value| (entry.thing, value)));
        let fitting = values.filter_map(|(thing, value)| {
            let stems = stems(value);
            let mut ranges = (0..said.len()).flat_map(|start| (start + 1..=said.len().min(start + stems.len())).map(move |end| start..end));
            let mut rest = phrase.clone();
            rest.remove(ranges.find(|range| said[range.clone()].concat() == stems && !phrase.slice(range.clone()).is_idle())?);
            let rest = rest.without("==|=|!=|equals|equal|status|level|live|lives|living|come|comes|coming|falls|picks|picked|choose*|chose|booking|already");
            let is_named = self.resolve(&rest, "variable", |other| other == thing).is_ok();
            let is_spelt = phrase.0.iter().any(|word| word.unquoted().eq_ignore_ascii_case(value));
            self.is_about(&rest, thing).then_some(((is_spelt, is_named), thing, value))
        });
        let fitting: Vec<_> = fitting.collect();
        let top = fitting.iter().map(|(rank, ..)| *rank).max();
        let best = fitting.into_iter().filter(|(rank, ..)| Some(*rank) == top).map(|(_, thing, value)| (thing, value));
        let (thing, value) = crate::desk::only(best).ok_or(Doubt::Unclear)?;
        Ok(self.compared(thing, ["==", "!="], &quote(value)))
    }

    /// "The day is Sunday", or "platinum tier".
    fn equality(&self, phrase: &Phrase, earlier: Option<Thing>) -> Result<Test, Doubt> {
        let equal = |subject, value: Phrase| {
            let value = value.after("a|an|the|on|in|for").before("$mark");
            let most = if value.0.iter().any(|word| word.is_quoted()) { 1 } else { 3 };
            require((1..=most).contains(&value.len()) && !value.is_idle() && !value.has("$more|$less|$not|too|very|wrong|invalid|valid|correct"))?;
            Ok(self.compared(subject, ["==", "!="], &quote(&value.dictated())))
        };
        let stated = phrase.matches(COPULA).into_iter().rev().map(|copula| {
            let ((left, right), is_negated) = (phrase.around(copula.clone()), phrase.slice(copula).has("not|!="));
            let subject = self.resolve_name(&left, "variable", |thing| self.scalar(thing) == Some(Scalar::String))?;
            // "The refund is issued" tells of an event, and gives no value.
            require(!right.0.last().is_some_and(|last| last.key.ends_with("ed")) || self.is_choice(subject) || left.has("status|state|stage"))?;
            Ok(equal(subject, right)?.negated_if(is_negated))
        });
        let inherited = earlier.filter(|thing| !self.is_flag(*thing) && phrase.content().count() == 1).map(|subject| equal(subject, phrase.clone()));
        let attributive = std::iter::once_with(|| {
            let mut rest = phrase.clone();
            let at = rest.0.iter().position(|word| !word.is_idle()).filter(|_| !rest.has("$not")).ok_or(Doubt::Unclear)?;
            let value = rest.remove(at..at + 1);
            // Only a variable that is known to hold one of a few words can be named so.
            let named = if rest.has("member*|guests|customers") && rest.is_idle() && value.has("bronze|silver|gold|platinum|diamond|premium|vip|basic|standard|elite") { Phrase::new("tier") } else { rest };
            equal(self.subject(&named, &[Scalar::String]).ok().filter(|thing| self.is_choice(*thing)).ok_or(Doubt::Unclear)?, value)
        });
        first_of(stated.chain(inherited).chain(attributive))
    }
}

fn has_default(declaration: &Declaration) -> bool {
    declaration.default.as_ref().is_some_and(|default| !matches!(default.kind, ExprKind::None))
}
