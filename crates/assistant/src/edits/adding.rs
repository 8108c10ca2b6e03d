//! Reads "add a …": finds the kind of thing, and parts its name from what it is for.

use super::plan::Plan;
use super::{action, subagent, variable};
use crate::desk::{Desk, Doubt, require};
use crate::reading::Phrase;

const SUBAGENT: &str = "$subagent|(new|another|separate|dedicated) (agent|specialist|section)";
const VARIABLE: &str = "$variable|flag|counter|tally|boolean|bool|field|string|toggle";
const NOUN: &str = "$subagent|(new|another|separate|dedicated) (agent|specialist|section)|$action|\
    $variable|flag|counter|tally|boolean|bool|field|string|toggle|(a|an|new) (list|number|lookup|\
    specialist)|value";
const NEW: &str = "a|an|another|one more|new|brand new|separate|dedicated|extra|second|third|fourth|fifth|\
    additional|little|small|simple|(its|their) own|me|us|in";
/// Words that no name has, so they end one.
pub const JOINER: &str = "that|which|who|where|whether|whose|for|to|so|and|or|but|with|about|of type|as|if|\
    when|in order|it|we|i|$should|$mark|{|=";
const NAMING: &str =
    "[and] (called|named|titled|labelled|labeled|(call|name) it|with the name|under the name|name :)";
const MOST_NAME_WORDS: usize = 5;

/// The parts of a request to add something.
pub struct Addition<'a> {
    /// The words before the noun, as in "a *send label* action", and then the noun.
    pub head: Phrase<'a>,
    pub noun: Phrase<'a>,
    pub rest: Phrase<'a>,
}

pub fn read(desk: &Desk, phrase: Phrase) -> Result<Plan, Doubt> {
    let mut phrase = phrase.curt().without("please|of (its|their) own");
    if phrase.opens("add|put")
        && !phrase.has("$variable")
        && phrase.take("(to|in|under) [the] variables").is_some()
    {
        phrase = Phrase::new("add a variable").joined(&phrase.slice(1..phrase.len()).after("a|an"));
    }
    // "Declare limit, a number that…" gives the name first.
    if phrase
        .opens("(declare|define|add|create) _ (,|:|as) (a|an) (number|string|boolean|list|flag|counter|text)")
    {
        let name = phrase.remove(1..3).slice(0..1);
        phrase = phrase.joined(&Phrase::new(", called")).joined(&name);
    }
    phrase.strip("after [_] [_] _ ,");
    require(!phrase.has("and [then] (remove|delete|rename|translate) (the|everything|all)"))?;
    // "Hook up the Check_Stock flow": what exists in the org becomes an action.
    let mut wired = phrase.clone();
    if wired.strip("(wire|hook|plug) (in|up)|connect|expose|add|use|make")
        && wired.opens("[the|our|my] [existing] (flow|apex|prompt template|_ (flow|apex))")
        && !wired.has("(flow|apex) $action")
        && wired.0.iter().take(5).any(|word| word.is_code())
    {
        wired.take("(as|into) (a|an) [new] $action|available");
        return action::read(
            desk,
            Addition {
                head: Phrase::default(),
                noun: Phrase::default(),
                rest: Phrase::new("using").joined(&wired),
            },
        );
    }
    let (desk, noun, addition) = phrase
        .matches(NOUN)
        .into_iter()
        .filter(|noun| phrase.match_at(noun.start, "value [of] [£] #").is_none())
        .find_map(|noun| {
            // In "a boolean variable" and "a boolean is_urgent flag", the last is the noun.
            let next = (noun.end..phrase.len().min(noun.end + 3))
                .take_while(|&at| phrase.match_at(at, JOINER).or(phrase.match_at(at, NAMING)).is_none());
            let is_adjective = next.into_iter().any(|at| phrase.match_at(at, NOUN).is_some());
            let start = if phrase.match_at(noun.start, "a|an|new|another|separate|dedicated").is_some() {
                noun.start + 1
            } else {
                noun.start
            };
            let (desk, addition) = parted(
                desk,
                phrase.slice(0..start),
                phrase.slice(start..noun.end),
                phrase.slice(noun.end..phrase.len()),
            )?;
            (!is_adjective).then(|| (desk, phrase.slice(noun), addition))
        })
        .ok_or(Doubt::Unclear)?;
    match () {
        _ if noun.has(SUBAGENT) || noun.has("specialist") => subagent::read(&desk, addition),
        _ if noun.has(VARIABLE) || noun.has("list|number|value") => variable::read(&desk, addition),
        _ => action::read(&desk, addition),
    }
}

fn parted<'d, 'a>(
    desk: &Desk<'d>,
    before: Phrase<'a>,
    noun: Phrase<'a>,
    mut rest: Phrase<'a>,
) -> Option<(Desk<'d>, Addition<'a>)> {
    // The thing is new only after "a" or the like, or directly after "add".
    let article =
        before.matches("a|an|another|one more|new|(its|their) own").into_iter().map(|range| range.start);
    let bare = before
        .match_at(0, "[$add] [the]")
        .or(before.is_empty().then_some(0))
        .filter(|_| !before.opens("make|have|get|use|give|keep|start"));
    let (mut lead, head) = article.chain(bare).map(|at| before.around(at..at)).find_map(|(lead, head)| {
        let head = head.after(NEW);
        let is_name = head.len() <= MOST_NAME_WORDS
            && !head.clone().without("(yes|true) (or|/) (no|false)|to|,").has(JOINER);
        (is_name
            && !head.has(
                "a|an|another|new|the|from|under|inside|of|_ in _|handoff|route|transition|\
            escalation|rule|$human|default|initial",
            ))
        .then_some((lead, head))
    })?;
    let mut placeless = lead.clone();
    let mention = desk.mentions(&placeless).into_iter().next();
    let place = mention.map(|mention| (placeless.remove(mention.words), mention.subagent).1);
    let asks = "id like|am after|looking for|thinking of|$add|under|inside|within|good|nice|great|\
        useful|handy|help|equip|provide|extend|new|maybe|probably|missing|lacks|(our|the|\
        my) (shop|store|business|company|team|desk)";
    if placeless.without(asks).is_idle() {
        let is_asked = lead.is_empty() || lead.has(asks);
        let is_bare = before.is_empty()
            && !rest.opens(":|called|named|for|to (hold|store|track)")
            && !rest.has("=")
            && !rest.0.first().is_some_and(|first| first.is_code() && rest.match_at(1, "$mark|{").is_some());
        return (is_asked && !is_bare).then(|| (desk.at(place), Addition { head, noun, rest }));
    }
    // "Keep the city in a new variable": what comes first says what it is for.
    let is_means = lead
        .strip_end("(in|as|with|into|to|using|via|through) |[$should] (get|gets|have|be|deserve*|need*)")
        || before.has("own");
    // "Riders lose things, so add a topic for that", and "let it send a copy (new action)".
    let is_answer = lead.strip_end(
        "($mark|{|so|and) [so|and] [can you|could you|let 's|can we|we|i|it|that|this] [$should] [$add]",
    );
    rest.take("(for|to handle|to cover|about|to do) (that|it|them|this|those)");
    // "Rides are free, so add a free_minutes variable" gives a reason, and no purpose.
    if is_answer && !head.clone().after("number|string|boolean|text|list|date").is_empty() {
        lead = Phrase::default();
    }
    let mut rest = rest.without("}");
    let is_sound = (is_means || is_answer)
        && !lead.has("$not|$if|remove|delete|rename|replace|merge|swap")
        && !lead.opens("$add [$the] _ $kind");
    let place = desk.take_subject(&mut lead, "let|have|allow", "$should|to");
    let lead = lead
        .split("ask* (about|for|how to)|questions about|a way to|(want|need|like) to")
        .filter(|_| is_answer)
        .map_or(lead, |(_, subject)| subject);
    let opening = "add|create|define|declare|give|put|split|move|make|let|allow|$courtesy|(i|\
        we) [would] (like|want|need)|$agent|$user ($should|can|to|want to)|$should|be able to|\
        can|to|handle|cover|deal with";
    // "Send guests to a new parking subagent" says where the route starts, and no more.
    let purpose = if lead.has("$send") && !head.is_empty() {
        Phrase::default()
    } else {
        lead.after(opening).before("$mark|too|as well")
    };
    if !purpose.is_empty() {
        // A name, if there is one, stays at the front.
        let purpose = Phrase::new("for").joined(&purpose);
        rest = if rest.clone().after("$mark").opens("take*|taking|it|which|that|with") {
            purpose.joined(&rest)
        } else {
            rest.before("$mark").joined(&purpose)
        };
    }
    is_sound.then(|| (desk.at(place), Addition { head, noun, rest }))
}

impl<'a> Addition<'a> {
    /// Takes out the name, if the request gives one. `stop` has the words that end a name of this kind.
    pub fn take_name(&mut self, stop: &'static str) -> Result<Option<Phrase<'a>>, Doubt> {
        let ends_name = |rest: &Phrase, at| rest.match_at(at, JOINER).or(rest.match_at(at, stop)).is_some();
        let cue = self.rest.find(NAMING);
        let start = match &cue {
            Some(cue) => self.rest.match_at(cue.end, ":").unwrap_or(cue.end),
            None if !self.head.is_empty() => return Ok(Some(std::mem::take(&mut self.head))),
            None => self.rest.match_at(0, ":|,|-|—").unwrap_or(0),
        };
        let Some(first) = self.rest.0.get(start) else { return require(cue.is_none()).map(|()| None) };
        let is_whole = first.is_quoted() || first.is_code();
        // A name that is announced may have "and" in it, as "Lost and Found" has.
        let is_inside = |at: usize| {
            cue.is_some()
                && self.rest.match_at(at, "and|to|for").is_some()
                && self.rest.0.get(at + 1).is_some_and(|next| next.text.starts_with(char::is_uppercase))
        };
        let from = start + usize::from(cue.is_some());
        let end = if is_whole {
            start + 1
        } else {
            (from..self.rest.len())
                .find(|&at| ends_name(&self.rest, at) && !is_inside(at))
                .unwrap_or(self.rest.len())
        };
        let is_purpose = cue.is_none()
            && !is_whole
            && (end - start > 3
                || first.key.ends_with("ing") && end - start > 1
                || self.rest.match_at(start, "$the|number of").is_some());
        if is_purpose || start == end {
            return Ok(None);
        }
        require(end - start <= MOST_NAME_WORDS)?;
        let name = self.rest.slice(start..end);
        self.rest.remove(cue.map_or(0, |cue| cue.start)..end);
        // "And" brings a second request, unless it goes on about the new thing.
        require(
            !self.rest.opens("[,] and")
                || self.rest.opens(
                    "[,] and [have|make|let|use|give|put|set|with|a|an] (it|its|that|which|description|\
            type|default*|start*|take*|return*|input*|output*|to|store|keep)",
                ),
        )?;
        Ok(Some(name))
    }
}

/// "Opens" as "open".
pub fn bare_verb(verb: &str) -> String {
    let is_hissed = |stem: &&str| ["ch", "sh", "ss", "x"].iter().any(|end| stem.ends_with(end));
    let plain = verb
        .strip_suffix("es")
        .filter(is_hissed)
        .or(verb.strip_suffix('s').filter(|stem| !stem.ends_with(['s', 'u'])));
    verb.strip_suffix("ies")
        .filter(|stem| stem.len() > 1)
        .map_or(plain.unwrap_or(verb).into(), |stem| format!("{stem}y"))
}

/// The first few telling words of a purpose, to name something by.
pub fn gist<'a>(purpose: &Phrase<'a>, most: usize) -> Phrase<'a> {
    let start = purpose.0.iter().position(|word| !word.is_idle()).unwrap_or(0);
    let is_end = |&at: &usize| {
        purpose
            .match_at(at, "for|from|by|in|on|at|to|with|and|or|$if|that|which|who|so|like|such as|$mark|{")
            .is_some()
    };
    let end = (start + 1..purpose.len())
        .filter(|&at| at > start + 1 || purpose.match_at(at, "and|or|$mark").is_some())
        .find(is_end);
    let end = end.unwrap_or(purpose.len());
    Phrase(purpose.slice(start..end).content().filter(|word| !word.is_mark()).take(most).cloned().collect())
}
