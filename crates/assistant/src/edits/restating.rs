//! The last try at a request that no reader took: picks out its cues and names, and says it again in a plain form.
//!
//! The readers still have to understand that form, and the reply shows it, since words may have been left out.

use super::deed::{Exit, take_exit};
use super::{action, failures, verification};
use crate::desk::Desk;
use crate::reading::{Phrase, Thing};
use tableread_language::program::SubagentId;

/// A request with one of these asks for more, or for something else, than its cues say.
const MORE: &str = "remove|delete|rename|replace|merge|(do not|never|no longer|$should not|stop) (add|create|have|need|want|be (a|an|any|able)|\
    $send|escalat*|let|allow)|and [then|also] _ (the|me|everything)|but only|except|only (at|on|during|\
    between)|for $user (in|from|who|with)";
const BREAK: &str = ".|;|?|!|—|–|-|, so|so";
/// Words that ask for a thing, and say nothing of it.
const ASKING: &str = "$courtesy|$add|$kind|$mark|wish*|chance|any chance|possible|missing|lacks|\
    cover*|handle*|deal*|anywhere|yet|lot|lots|often|keep|keeps|ask|asks|asking|question*|new|brand|another|\
    second|third|separate|dedicated|alongside|besides|one|own|section|area|similar|but|$not|wire|hook|plug|\
    named|id|good|nice|great|help|helps";
const ABLE: &str = "able to|(ability|way|option|how) to|(let|lets|allow|enable|want|wants|need|needs|like|\
    have) [$the] [$user|$agent] to|(let|lets) [$the] [$user|$agent]|could|can|cannot|$action (to|that|for|\
    which)";
const PERSON: &str = "$human|someone real";
const NOUN: &str = "$subagent|section|area|specialist|(new|another|second|separate) agent";

pub fn restatements(desk: &Desk, phrase: &Phrase) -> Vec<String> {
    let forms = [demand, limit, subagent, variable, route, action];
    let phrase = phrase.clone().curt();
    forms.iter().filter(|_| !phrase.has(MORE)).filter_map(|form| form(desk, phrase.clone())).collect()
}

fn demand(desk: &Desk, phrase: Phrase) -> Option<String> {
    let sentences = phrase.clone().before("one").parts(".|;|!");
    let asking = sentences.into_iter().find(|one| verification::is_demand(one) && !one.has("#"))?;
    let target = desk.spot(&asking.without("$verify [$subagent]")).or_else(|| desk.spot(&phrase))?;
    Some(format!("require verification before {}", target.reference(desk.program)))
}

fn limit(desk: &Desk, mut phrase: Phrase) -> Option<String> {
    let counts = failures::has_tries(&phrase);
    let is_over = phrase.has("$more #");
    let is_plain = !phrase.clone().without("suggest*").has("$speak|$less|in a row|consecutive*");
    let count = phrase.take_number().filter(|_| counts && is_plain)? + f64::from(is_over);
    let exit = match take_exit(desk, &mut phrase).or(phrase.has("take* over").then_some(Exit::Escalate))? {
        Exit::Escalate => "escalate".into(),
        Exit::End => "end the session".into(),
        Exit::Go(id) => format!("go to {}", Thing::Subagent(id).reference(desk.program)),
    };
    let counted = desk.spot(&phrase).map(|thing| format!(" of {}", thing.reference(desk.program)));
    Some(format!("{exit} after {count} failures{}", counted.unwrap_or_default()))
}

fn subagent(desk: &Desk, phrase: Phrase) -> Option<String> {
    let known = desk.mentions(&phrase);
    let is_known = |at: usize| known.iter().any(|mention| mention.words.contains(&at));
    let is_like = phrase.has("(like|similar to) [$the] _ [_] [$subagent] but");
    let nouns = phrase.matches(NOUN).into_iter().chain(phrase.matches("(a|an) _ [_] one"));
    let noun = nouns.into_iter().find(|noun| is_like || !is_known(noun.end - 1))?;
    let (before, after) = phrase.around(if phrase.match_at(noun.start, NOUN).is_some() {
        noun
    } else {
        noun.end - 1..noun.end
    });
    let article = before.matches("a|an|another").pop().map_or(0, |article| article.end);
    let head = before.slice(article..before.len()).without(ASKING);
    let head = Some(head).filter(|head| !is_like && head.len() <= 3 && !head.is_idle());
    let purpose = after.after("but").before("$mark");
    let purpose = purpose.split(", (alongside|besides|next to|like)").map_or(purpose, |(first, _)| first);
    let tells = !purpose.clone().without(ASKING).without("answer*|explain*|describ*").is_idle();
    match head {
        Some(head) => Some(format!("add a {} subagent {}", head.text(), purpose.text())),
        None if tells => Some(format!("add a subagent {}", purpose.text())),
        None => Some(format!("add a subagent for {}", subject(&before)?)),
    }
}

/// What an earlier part of the request is about, where a later one says only "it".
fn subject(phrase: &Phrase) -> Option<String> {
    let phrase = phrase.split("about|on the subject of").map_or(phrase.clone(), |(_, subject)| subject);
    let runs = phrase.parts(ASKING).into_iter().flat_map(|part| part.parts("$user|$the|is|are|for|by|to|of"));
    runs.map(|run| Phrase(run.content().cloned().collect())).find(|run| !run.is_empty()).map(|run| run.text())
}

fn variable(_: &Desk, phrase: Phrase) -> Option<String> {
    let rest = phrase.after(
        "$courtesy|(in|under|to) [the] variables|add [one]|declare|define|create|introduce|[can|could] \
        ($agent|the script) [$should]|a|an",
    );
    let is_typed = rest.has(
        "$variable|string|text|number|boolean|bool|list|(true|yes) [or|/] (false|no)|default*|value|initial*|\
        start* (at|as|off)",
    );
    let name = rest.0.iter().position(|word| word.is_code());
    if let Some(at) = name.filter(|_| is_typed && !rest.has("$if|take*|return*|flow|apex|$action")) {
        let (lead, tail) = rest.around(at..at + 1);
        let ty = lead.without(ASKING).text();
        let tail = tail.after("$mark|and|have it|$should be|as|a|an|new").without("$variable");
        return Some(format!("add a {ty} variable called {}, {}", rest.0[at].text, tail.text()));
    }
    let is_held = rest.opens("remember*|keep* [a] (track|note|record|count)|track*|stor*|record*|say*")
        && !rest.has("remember to|escalat*");
    if rest.opens("[_] $variable") {
        return Some(format!("add a {}", rest.text()));
    }
    let is_flag = rest.opens("(true|yes) [or|/] (false|no)");
    let held = rest.after("(true|yes) [or|/] (false|no)|for").text();
    (is_held || is_flag).then(|| format!("add a variable to {held}"))
}

fn route(desk: &Desk, phrase: Phrase) -> Option<String> {
    let name = |id: SubagentId| Thing::Subagent(id).reference(desk.program);
    let phrase = phrase.before("(add|for) one|$mark");
    let mut rest = phrase.clone().without("on (request|demand)");
    let when = rest.take_clause("$if", ",|.|;").map(|when| ("if", when));
    let when = when.or_else(|| rest.take_clause("about|on|regarding", ",|.|;").map(|what| ("for", what)));
    let when =
        when.filter(|(_, words)| !words.has(PERSON)).map(|(cue, words)| format!(" {cue} {}", words.text()));
    let is_route = rest.has("$send|way|path|option|reach*|get to|speak*|talk*|ask* for|request*");
    let mentions = desk.mentions(&rest);
    let leads = |words| mentions.iter().find(|one| rest.match_to(one.words.start, words).is_some());
    let is_person = phrase.has(PERSON) || rest.has("escalat*");
    let goal = leads("to|into|reach|belong* (in|with)").filter(|_| !is_person).map(|one| one.subagent);
    let source = leads("from|in|under").or(mentions.iter().find(|one| Some(one.subagent) != goal));
    let goal = goal.map(name).or(is_person.then(|| "a person".into()))?;
    let source = source.map(|one| format!("from {}, ", name(one.subagent)));
    ((is_route || mentions.len() == 2 && rest.len() == mentions[1].words.end)
        && !phrase.has("#")
        && !rest.opens("$speak"))
    .then(|| format!("{}route to {goal}{}", source.unwrap_or_default(), when.unwrap_or_default()))
}

fn action(desk: &Desk, mut phrase: Phrase) -> Option<String> {
    let target = action::take_target(&mut phrase);
    let doer = desk.mentions(&phrase).into_iter().find(|one| {
        phrase
            .match_to(one.words.start, "in|under|to|for|let|enable|allow|give|want|like|can|could")
            .is_some()
            || phrase.match_at(one.words.end, "$should|can|could").is_some()
    });
    let place = doer.map(|doer| {
        let start = phrase.match_to(doer.words.start, "in|under|for").unwrap_or(doer.words.start);
        phrase.remove(start..doer.words.end);
        format!("in {}, ", Thing::Subagent(doer.subagent).reference(desk.program))
    });
    let is_asked = phrase.has("$action|able to|(let|enable) [$the] [$agent]|wish $agent could");
    let fields = phrase
        .find("[,] [it|that|which] (takes|taking|returns|returning)|with [$the] _ [_] (input*|output*)");
    let fields = fields.map(|cue| phrase.remove(cue.start..phrase.len()).text()).unwrap_or_default();
    let named = phrase.0.iter().find(|word| word.is_code()).map(|word| word.text);
    // Words about an action that is there ask for no new one.
    if desk.program.actions.iter().any(|action| Some(action.name.as_str()) == named) {
        return None;
    }
    let name =
        named.filter(|_| !fields.is_empty()).or(target.as_ref().and_then(|own| own.rsplit('/').next()));
    let deed = phrase.parts(BREAK).into_iter().find_map(|part| {
        let deed = part
            .slice(part.matches(ABLE).pop().map(|cue| cue.end).or(target.as_ref().map(|_| 0))?..part.len());
        let deed =
            deed.after("also|too|be able to|call|use|run|to").before("$mark|too|as well|calling|the|our");
        (!deed.clone().without(ASKING).without("flow|apex").is_idle()).then_some(deed)
    });
    let is_new = |deed: &Phrase| {
        !deed.has("$if|unless|only|$not|$verify|$human")
            && !deed.opens("$speak|be|ask")
            && !matches!(desk.spot(deed), Some(Thing::Action(_)))
    };
    let is_sound = name.is_some() || is_asked && deed.as_ref().is_some_and(is_new);
    let parts = [
        name.map(|name| format!(" called {name}")),
        deed.map(|deed| {
            format!(" {} {}", if deed.0[0].key.ends_with("ing") { "for" } else { "to" }, deed.text())
        }),
        target.as_ref().map(|target| format!(", using {target}")),
    ];
    let parts: String = parts.into_iter().flatten().collect();
    is_sound.then(|| format!("{}add an action{parts} {fields}", place.unwrap_or_default()))
}
