//! Adds a variable, and works out a type from the words for it.

use super::action::Field;
use super::adding::{Addition, gist};
use super::plan::{Plan, description, name_from};
use crate::desk::{Desk, Doubt, require, upper_first};
use crate::reading::Phrase;
use tableread_canvas::{Path, empty_default};
use tableread_language::program::{Declaration, Scalar, Type, title_case};
use tableread_syntax::quote;

const TYPES: [(&str, Scalar); 6] = [
    ("boolean|booleans|bool|flag|toggle|(yes|true|on) [or|/] (no|false|off)", Scalar::Boolean),
    ("[whole] number|numbers|numeric|numerical|integer*|int|decimal|float|counter|tally", Scalar::Number),
    ("string|strings|text|textual", Scalar::String),
    ("date|dates", Scalar::Date),
    ("currency|money", Scalar::Currency),
    ("object|objects|json", Scalar::Object),
];
const TYPE: &str = "[list of|array of] (boolean*|bool|flag|(yes|true) [or|/] (no|false)|[whole] number*|\
    numeric|integer*|int|decimal|float|string*|text|date|dates|currency|object*)|list|array";
const TYPE_LEAD: &str = "[,|;|.] [and] (as|of type|[with] [the] type [:|is]|typed as|(it|that|\
    which) [$should] (is|'s|be)|make it|holding|that holds|{|,|:|-) [a|an]";
const DEFAULT: &str = "[,|;|.|{] [and|but] [it|that|which] [$should|will|is|'s|have it] [with] [a|an|\
    the] (default*|start*|begin*|initial*|preset|set|value|=) [it] [value|out|off|life] [of|to|at|as|with|\
    from|is|:|=]";
const BY_DEFAULT: &str = "by default|to (start|begin) [with]|at (first|the start|the beginning)|initially|\
    until [we are] (set|told otherwise)";
const OPENING: &str = "$mark|that|which|it|will|can|$should|to|for|so [that]|(we|i|$agent) (can|know*)|\
    where|in which|and|with|of|[with] [the] description|described as|keep* [a] (track|count|note|\
    record) of|keep*|track|tracks|tracking|hold*|stor*|remember*|record*|save|saves|saving|captur*|\
    count|counts|counting|indicat*|say|says|saying|mark*|note|noting|show*|contain*";

pub fn read(desk: &Desk, mut addition: Addition) -> Result<Plan, Doubt> {
    desk.take_place(&mut addition.rest, "to|in");
    addition.rest.take_all("(to|in) (the|this|my|our) (script|agent|bot|variables [block|section])");
    addition.head.take_all("mutable|global|,");
    let source = take_source(&mut addition.rest);
    if addition.head.take_all("linked") > 0 && source.is_none() {
        return Err(Doubt::saying(
            "A linked variable needs a field in your org. Name it, as in “from @MessagingSession.Id”.",
        ));
    }
    let default = take_default(&mut addition.rest);
    let mut said = take_type(&mut addition.rest);
    said.0.extend(
        addition
            .rest
            .match_at(0, "of (strings|numbers|booleans|objects|dates|text)")
            .map(|end| addition.rest.remove(0..end).0)
            .unwrap_or_default(),
    );
    // A type comes first, or is all there is: "order number variable" is a name.
    let leading = addition.head.match_at(0, TYPE).filter(|&end| addition.head.match_at(end, "of").is_none());
    said.0.extend(leading.map(|end| addition.head.remove(0..end).0).unwrap_or_default());
    said.0.extend(addition.noun.0.clone());
    let named = addition.take_name("of|holding|storing|tracking|counting|recording")?;
    said.0.extend(addition.rest.take("[$the] list of").map(|words| words.0).unwrap_or_default());
    let counts = addition.rest.has("count*|how (many|much)|number of");
    let purpose = addition.rest.after(OPENING).before("$mark|}");
    let subject =
        purpose.clone().after("whether [or not]|if|how (many|much|often) [times]|[the] number of [times]");
    // In "the number of guests", the guests are all there is to go by.
    let whole =
        || if counts && !subject.is_empty() { purpose.clone().without("$the") } else { Phrase::default() };
    let words = named.or(Some(gist(&subject, 4)).filter(|gist| !gist.is_empty())).unwrap_or_else(whole);
    if words.is_empty() {
        return Err(Doubt::asking(
            "What should the variable hold?",
            vec!["Add a number variable called order_total".into()],
        ));
    }
    let name = name_from(&words)?;
    if desk.program.variable(&name).is_some() {
        return Err(Doubt::saying(format!("The script already has a variable `{name}`.")));
    }
    let by_default = default.as_ref().and_then(|value| match () {
        _ if value.is("true|false|yes|no|on|off") => Some(Scalar::Boolean),
        _ if value.is("[£] #") => Some(Scalar::Number),
        _ => (!value.is("empty|blank|none|nothing")).then_some(Scalar::String),
    });
    let by_purpose =
        if purpose.opens("whether|if") { Some(Scalar::Boolean) } else { counts.then_some(Scalar::Number) };
    let ty = type_of(&said, by_default.or(by_purpose).unwrap_or_else(|| guess(&name)));
    let value = default.map(|value| literal(&value, ty)).transpose()?.or(empty_default(ty).map(String::from));
    let mut plan = Plan::new(format!("Add the variable `{name}`"));
    let about = if purpose.is_idle() { title_case(&name).to_lowercase() } else { purpose.dictated() };
    if let Some(source) = source {
        let lines = format!("{name}: linked {ty}{}\n\tsource: {source}", description(&upper_first(&about)));
        plan.append(Path::of(&["variables"]), lines);
        return Ok(plan);
    }
    plan.declare(
        &name,
        &value.map_or(ty.to_string(), |value| format!("{ty} = {value}")),
        &upper_first(&about),
    );
    plan.note(format!(
        "It is a `{ty}`. Nothing sets it yet; say “ask the user for {name}” to have the model fill it."
    ));
    Ok(plan)
}

/// "Keep track of how many books they have", with no word for a variable.
pub fn unnamed(desk: &Desk, phrase: Phrase) -> Result<Plan, Doubt> {
    let rest = phrase.curt().after(
        "$agent $should|(have|make|let) $agent|[i|we] (need|want) (somewhere|a place|a way|\
        something)|(add|give me|give $agent) (somewhere|a place|something)|be able to|start|to",
    );
    require(
        rest.opens("keep*|track*|remember*|stor*|count*|record*|save|hold")
            && !rest.has("remember to|escalat*|$not|keep (it|$user|things|replies|answers)|$should"),
    )?;
    read(
        desk,
        Addition { head: Phrase::default(), noun: Phrase::default(), rest: Phrase::new("to").joined(&rest) },
    )
}

/// Takes out "from @MessagingSession.Id". The platform's objects start with a capital, and a script's own do not.
fn take_source<'a>(rest: &mut Phrase<'a>) -> Option<&'a str> {
    let is_field =
        |text: &str| text.strip_prefix('@').is_some_and(|name| name.starts_with(char::is_uppercase));
    let at = rest.0.iter().position(|word| is_field(word.text))?;
    let lead = "[,] [that|which] [is] [sourced|linked|filled|read|comes|with [$the]] [from|to|source [:]]";
    rest.remove(rest.match_to(at, lead).unwrap_or(at)..at + 1).0.pop().map(|word| word.text)
}

fn take_default<'a>(rest: &mut Phrase<'a>) -> Option<Phrase<'a>> {
    const VALUE: &str = "true|false|yes|no|on|off|[£] #|[an] empty [string|list|text]|blank|none|nothing";
    let word = |rest: &Phrase, at: usize| {
        rest.match_at(at, VALUE).or(rest.0.get(at).filter(|word| !word.is_mark()).map(|_| at + 1))
    };
    if let Some(tail) = rest
        .find(BY_DEFAULT)
        .filter(|tail| tail.start > 0 && !rest.slice(tail.start - 1..tail.start).opens("$mark|and|is|'s"))
    {
        let start = rest.match_to(tail.start, VALUE).unwrap_or(tail.start - 1);
        let value = rest.slice(start..tail.start);
        let lead = rest
            .match_to(start, "[,|;|{] [and] [it|that|which] [$should] [is|'s|be|set to]")
            .unwrap_or(start);
        rest.remove(lead..tail.end);
        return Some(value);
    }
    // "A threshold variable of 1.5", and "limit, number, 2".
    if let Some(start) = rest.match_to(rest.len(), ", [£] #").or(rest.is("of [£] #").then_some(0)) {
        return Some(rest.remove(start..rest.len()).after(",|of"));
    }
    // "The start date" and "the default address" give no value.
    let cue = rest.matches(DEFAULT).into_iter().rfind(|cue| {
        let is_linked = rest.match_to(cue.end, "of|to|at|as|with|from|is|:|=|initially").is_some()
            || rest.match_to(cue.start + 1, ",|{").is_some();
        rest.match_at(cue.end, VALUE).is_some()
            || is_linked && word(rest, cue.end).is_some()
            || rest.0.get(cue.end).is_some_and(|word| word.is_quoted())
    })?;
    let free = (cue.end + 1..rest.len())
        .find(|&at| rest.match_at(at, "$mark|}|and|for|to|that|which|called|named").is_some())
        .unwrap_or(rest.len());
    let end = rest.match_at(cue.end, VALUE).unwrap_or(free);
    let value = rest.slice(cue.end..end);
    rest.remove(cue.start..end);
    Some(value)
}

/// Takes out "as a number" or "(a number)".
fn take_type<'a>(rest: &mut Phrase<'a>) -> Phrase<'a> {
    let found = rest.matches(TYPE).into_iter().find_map(|words| {
        let is_last = words.end == rest.len()
            || rest.match_at(words.end, "$mark|}|and|with|that|to|for|called|named").is_some();
        Some((rest.match_to(words.start, TYPE_LEAD).filter(|_| is_last)?, words))
    });
    found
        .map(|(start, words)| rest.remove(start..rest.match_at(words.end, "}").unwrap_or(words.end)))
        .unwrap_or_default()
}

fn type_of(said: &Phrase, otherwise: Scalar) -> Type {
    let scalar = TYPES.iter().find(|(words, _)| said.has(words)).map(|(_, scalar)| *scalar);
    let is_list = said.has("list|array");
    Type { scalar: scalar.unwrap_or(if is_list { Scalar::String } else { otherwise }), is_list }
}

/// By the name alone. An order number is not for sums, so it is text.
fn guess(name: &str) -> Scalar {
    let words = title_case(name);
    let words = Phrase::new(&words);
    match () {
        _ if words.opens("is|has|was|can|should|wants|needs|did|whether")
            || words.has("verified|confirmed|accepted|approved|eligible|enabled|success*|sent") =>
        {
            Scalar::Boolean
        }
        _ if words.has(
            "count|total|amount|price|cost|fee|balance|quantity|age|score|points|rating|attempts|\
            retries|size|duration|hours|minutes|days|nights|num|number of",
        ) =>
        {
            Scalar::Number
        }
        _ => Scalar::String,
    }
}

/// "An order number", "a numeric count" or "gigabytes (a number)".
pub fn typed_name(mut words: Phrase) -> Result<Field, Doubt> {
    if words.is("[a] (true|yes) (or|/) (false|no)|[a] boolean") {
        return Ok(("result".into(), Scalar::Boolean.name().into()));
    }
    words = words.after("$the|$user 's|just|only").before("$mark");
    let mut said = take_type(&mut words);
    let leading =
        words.match_at(0, TYPE).filter(|&end| end < words.len() && words.match_at(end, "of").is_none());
    let trailing = words
        .match_to(words.len(), "string|boolean|integer|flag")
        .filter(|&start| start > 0 || words.0[0].is_code());
    let coded = words.match_to(words.len(), TYPE).filter(|&start| start == 1 && words.0[0].is_code());
    let range = leading.map(|end| 0..end).or(trailing.or(coded).map(|start| start..words.len()));
    said.0.extend(range.map(|range| words.remove(range).0).unwrap_or_default());
    let asks = words.strip("whether [or not]|if");
    let counts = words.strip("how (many|much)");
    let words = if asks || counts {
        Phrase(words.content().cloned().collect())
    } else {
        words
            .split("at|in|for|of the|to")
            .filter(|(first, _)| words.len() > 3 && !first.is_empty())
            .map_or(words, |(first, _)| first)
            .without("$the|called|named|for")
    };
    require((1..=4).contains(&words.len()))?;
    let name = name_from(&words)?;
    let otherwise = if asks {
        Scalar::Boolean
    } else if counts {
        Scalar::Number
    } else {
        guess(&name)
    };
    Ok((name, type_of(&said, otherwise).to_string()))
}

/// A value in words, as script.
pub fn literal(value: &Phrase, ty: Type) -> Result<String, Doubt> {
    let written = match ty.scalar.representation() {
        _ if value.is("none|null|nothing") => Some("None".into()),
        _ if value.is("[an] empty [string|list|text]|blank") => empty_default(ty).map(String::from),
        _ if ty.is_list => None,
        Scalar::Boolean if value.is("true|yes|on") => Some("True".into()),
        Scalar::Boolean if value.is("false|no|off") => Some("False".into()),
        Scalar::Number if value.is("[£] # [hundred|thousand]") => {
            value.clone().take_number().map(|number| number.to_string())
        }
        Scalar::String if !value.is_empty() => Some(quote(&value.dictated())),
        _ => None,
    };
    written.ok_or_else(|| Doubt::saying(format!("“{}” is not a value for a `{ty}`.", value.text())))
}

/// The type and default of a variable for an output. A number starts as `None`: 0 would pass for an answer.
pub fn holder(output: &Declaration) -> String {
    let ty = output.ty.unwrap_or(Scalar::String.into());
    let ty = Type { scalar: ty.scalar.representation(), ..ty };
    if ty == Scalar::Boolean.into() { format!("{ty} = False") } else { ty.to_string() }
}
