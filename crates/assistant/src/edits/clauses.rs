//! Parts a sentence into a condition and a deed, in each way that it allows.

use crate::reading::Phrase;

const CUE: &str = "[but] [only] ($if|unless|until|after|where|for|with|to|on|at|during)";
/// The cues that can only open a condition.
pub const SURE: &str = "$if|unless|until|should";

/// One way to part a sentence.
pub struct Reading<'a> {
    pub cue: Phrase<'a>,
    pub condition: Phrase<'a>,
    pub deed: Phrase<'a>,
}

/// The likeliest first.
pub fn readings(phrase: Phrase) -> Vec<Reading> {
    let mut all = Vec::new();
    if let Some(cue) = phrase.match_at(0, CUE).or(phrase.match_at(0, "should")) {
        let marked = phrase.matches(", [then]|then|:|->|=>|-|—").into_iter();
        // With no comma, the deed starts at a verb that is known.
        let verbs = phrase.matches(
            "[please|we should|$agent $should] ($speak|$send|escalat*|set|run|call|ask|give|\
            do not|never|hide|block|allow|let|$end|add|be|use|waive|show)",
        );
        let ends = (cue..phrase.len())
            .filter(|&at| phrase.0[at].is_quoted() || phrase.match_at(at, "true|false").is_some())
            .map(|at| at + 1..at + 1);
        for cut in marked
            .chain(ends)
            .chain(verbs.into_iter().map(|verb| verb.start..verb.start))
            .filter(|cut| cut.start > cue)
        {
            all.push(Reading {
                cue: phrase.slice(0..cue),
                condition: phrase.slice(cue..cut.start),
                deed: phrase.slice(cut.end..phrase.len()),
            });
        }
    }
    let trailing = |is_sure| {
        let cues = phrase
            .matches(CUE)
            .into_iter()
            .filter(|cue| cue.start > 0 && phrase.slice(cue.clone()).has(SURE) == is_sure);
        cues.map(|cue| Reading {
            condition: phrase.slice(cue.end..phrase.len()),
            deed: phrase.slice(0..cue.start),
            cue: phrase.slice(cue),
        })
        .collect::<Vec<_>>()
    };
    all.extend(trailing(true));
    if phrase.has("if|when|whenever|unless") && !all.is_empty() {
        return all;
    }
    // "Total over 100? Offer free shipping."
    all.extend(phrase.split("?|->|=>|:|means").map(|(condition, deed)| Reading {
        cue: Phrase::new("if"),
        condition,
        deed,
    }));
    // "Gold members should get a free drink."
    if let Some(verb) = phrase
        .find("$should|get|gets|need|needs|can|are (told|offered|given|sent)|go|goes|qualify")
        .filter(|verb| verb.start > 0 && !phrase.opens("$if"))
    {
        let (mut condition, deed) = phrase.around(verb.start..verb.start);
        let cue = condition.remove(0..condition.match_at(0, "only").unwrap_or(0));
        all.push(Reading { cue, condition, deed: Phrase::new("they").joined(&deed) });
    }
    // "Tell gold members about the spa", and "warn anyone with under 2 GB that…".
    if let Some(verb) = phrase.match_at(0, "$speak|give|$send|ask") {
        for cut in phrase
            .matches("about|that|to|a|an|the|they|of|free|for")
            .into_iter()
            .filter(|cut| cut.start > verb)
        {
            let deed = phrase
                .slice(0..verb)
                .joined(&Phrase::new("them"))
                .joined(&phrase.slice(cut.start..phrase.len()));
            all.push(Reading { cue: Phrase::new("for"), condition: phrase.slice(verb..cut.start), deed });
        }
    }
    all.extend(trailing(false).into_iter().filter(|reading| !reading.deed.is("$speak|$speak $user")));
    all
}
