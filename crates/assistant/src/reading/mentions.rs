//! Spots subagents in the middle of a request, where nothing marks the start or the end of a name.

use super::word::is_slip;
use super::{Phrase, Thing};
use crate::desk::Desk;
use std::ops::Range;
use tableread_language::program::SubagentId;

const START: &str = "router|start agent|start_agent|topic selector|main menu|main agent|entry point|\
    the (start|beginning|top|menu)";
/// What can follow a place. In "an action to refund orders", `refunds` is not one.
const BOUNDARY: &str = "$mark|$if|$should|$the|$add|$speak|$send|$not|$user|that|which|to|for|called|named|\
    so|and|with|after|before|unless|until|i|we|it|is|are|has|can|from|saying|telling|using|about|only|\
    always|escalat*|fail*|please|without|instead|straight|directly|back|too|able|over|who|could|needs|\
    gets|#";

pub struct Mention {
    /// With its article, and the word "subagent".
    pub words: Range<usize>,
    pub subagent: SubagentId,
}

impl Desk<'_> {
    pub fn mentions(&self, phrase: &Phrase) -> Vec<Mention> {
        let stems: Vec<_> = phrase.0.iter().map(|word| word.stems()).collect();
        let (mut mentions, mut start) = (Vec::new(), 0);
        while start < phrase.len() {
            let Some((end, subagent)) = self.mention_at(phrase, &stems, start) else {
                start += 1;
                continue;
            };
            let end = phrase.match_at(end, "$subagent|agent|section|team|block|step|one").unwrap_or(end);
            let earliest = mentions.last().map_or(0, |last: &Mention| last.words.end);
            let first = phrase.match_to(start, "[the|our|my] [$subagent]").unwrap_or(start).max(earliest);
            mentions.push(Mention { words: first..end, subagent });
            start = end;
        }
        mentions
    }

    fn mention_at(
        &self,
        phrase: &Phrase,
        stems: &[Vec<String>],
        start: usize,
    ) -> Option<(usize, SubagentId)> {
        let word = &phrase.0[start];
        let subagents = self.index().entries.iter().filter_map(|entry| match entry.thing {
            Thing::Subagent(id) if !word.text.starts_with("@a") && !word.text.starts_with("@v") => {
                Some((id, entry))
            }
            _ => None,
        });
        let spelt_out = |name: &Vec<String>| {
            let last = stems.len().min(start + name.len());
            (start + 1..=last)
                .find(|&end| !stems[start].is_empty() && stems[start..end].iter().flatten().eq(name))
        };
        // Of `order` and `orders`, the one that was typed wins.
        let whole = subagents.clone().filter_map(|(id, entry)| {
            let end = entry.name_stems.iter().filter_map(spelt_out).max()?;
            let typed = phrase.slice(start..end).dictated().replace(' ', "_");
            Some((end, typed.trim_start_matches("@subagent.").eq_ignore_ascii_case(&entry.names[0]), id))
        });
        let in_part = || {
            let is_marked = phrase.match_at(start + 1, "$subagent").is_some()
                || phrase.match_to(start, "(to|from|in|under|consult) [the]").is_some();
            let mut fitting = subagents.clone().filter(|(_, entry)| {
                let name = entry.names[0].to_lowercase();
                let is_slipped = word.key.len() > 4 && is_slip(&word.key, &name);
                is_slipped
                    || is_marked
                        && !word.is_idle()
                        && matches!(&stems[start][..], [stem] if entry.name_stems[0].contains(stem))
            });
            fitting.next().filter(|_| fitting.next().is_none()).map(|(id, _)| (start + 1, id))
        };
        let as_start = || phrase.match_at(start, START).zip(self.program.start);
        whole.max().map(|(end, _, id)| (end, id)).or_else(as_start).or_else(in_part)
    }

    /// Whether a mention is a name by itself, and not the first word of something longer.
    pub fn stands_alone(&self, phrase: &Phrase, mention: &Mention) -> bool {
        let (end, last) = (mention.words.end, &phrase.0[mention.words.end - 1]);
        end == phrase.len()
            || last.is_code()
            || phrase.match_to(end, "$subagent").is_some()
            || phrase.match_at(end, BOUNDARY).is_some()
    }

    /// Takes out a subagent that follows one of `leads`, as in "in billing".
    pub fn take_place(&self, phrase: &mut Phrase, leads: &'static str) -> Option<SubagentId> {
        let (start, mention) = self.mentions(phrase).into_iter().find_map(|mention| {
            let start = phrase.match_to(mention.words.start, leads)?;
            // "To book a table" is a purpose, even if there is a subagent `booking`.
            let is_verb = phrase.0[mention.words.start - 1].key == "to"
                && mention.words.len() == 1
                && !phrase.0[mention.words.start]
                    .key
                    .eq_ignore_ascii_case(&self.program[mention.subagent].name)
                && phrase.match_at(mention.words.end, "$the|$user|#").is_some();
            (self.stands_alone(phrase, &mention) && !is_verb).then_some((start, mention))
        })?;
        phrase.remove(start..mention.words.end);
        Some(mention.subagent)
    }

    /// Takes out a subagent that opens the phrase, between `lead` and `tail`, as in "have billing …".
    pub fn take_subject(
        &self,
        phrase: &mut Phrase,
        lead: &'static str,
        tail: &'static str,
    ) -> Option<SubagentId> {
        let first = self.mentions(phrase).into_iter().next()?;
        let has_lead = phrase.match_at(0, lead) == Some(first.words.start);
        let end = phrase.match_at(first.words.end, tail).filter(|_| has_lead || first.words.start == 0);
        let speaks = first.words.start == 0 && phrase.match_at(first.words.end, "$speak").is_some();
        phrase.remove(0..end.or((has_lead || speaks).then_some(first.words.end))?);
        Some(first.subagent)
    }
}

impl<'a> Desk<'a> {
    /// Takes courtesies off a request, and an opening such as "in billing,".
    pub fn placed<'p>(&self, phrase: Phrase<'p>) -> (Desk<'a>, Phrase<'p>) {
        let beside = "(alongside|besides|next to|in addition to|as well as|apart from) [_] [_] _ ,";
        let mut phrase = phrase.after(beside).after("$courtesy");
        let first = self.mentions(&phrase).into_iter().next().filter(|first| {
            let is_set_off = phrase.match_at(first.words.end, ",|:").is_some();
            match phrase.match_at(0, "in|inside|within|under|on|at|[when|while] in|for") {
                Some(lead) => {
                    lead == first.words.start
                        && (is_set_off || !phrase.opens("for") && self.stands_alone(&phrase, first))
                }
                None => first.words.start == 0 && phrase.match_at(first.words.end, ":").is_some(),
            }
        });
        let place = first.map(|first| (phrase.remove(0..first.words.end), first.subagent).1);
        (self.at(place), phrase.after("$courtesy"))
    }
}
