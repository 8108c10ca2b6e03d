//! Adds an action, with a reasoning action that offers it to the model; or an input or output to an action.

use super::adding::{Addition, bare_verb, gist};
use super::plan::{Plan, description, name_from, under};
use super::variable::typed_name;
use crate::desk::{Desk, Doubt, only, require, upper_first};
use crate::reading::{Phrase, Thing, Word};
use tableread_ide::as_name;
use tableread_language::program::{SubagentId, title_case};
use tableread_syntax::quote;

const PLACE: &str = "[,] [and put it] (to|in|into|inside|within|under|for|on)";
const KINDS: [(&str, &str); 3] =
    [("flow", "flow"), ("apex [class|method]|class", "apex"), ("prompt [template]", "prompt")];
const BY_MEANS: &str = "[,|;|.] [and] [it|that|which] [$should] [is|'s|be] (using|uses|use|via|through|\
    with|by calling|call|calls|calling|run|runs|running|invokes|invoking|(backed|powered|\
    implemented) (by|in|as|with)|target* [:]|point* (at|to)|wired to|based on|for|from|as|wraps|\
    wrapping) [$the]";
const INPUTS: &str = "[,|;|.] [and] [it|that|which] [$should|will] (take|takes|taking|accept*|needs|need|\
    needing|requires|requiring|expect*|receives|given|based on|by|for (a|an) [given]|[with] [$the|#] [required] (input|\
    inputs|parameter*|argument*)) [in|is|are|:|,|-|{|of|called|named|for]";
const OUTPUTS: &str = "[,|;|.] [and] [it|that|which] (returns|returning|giv* back|gives us|(tells [us|me|\
    you]|says|reports) (whether|if)|produces|yields|hands back|comes back with|[with] [$the|#] output*|\
    ->) [is|are|:|,|-|{|of|called|named|for]|(and|$should|will) [it] [$should] (return|give [us|me|\
    back]|gives)";
const CONFIRMING: &str = "[,|;|.] [and] [it|that|which] [$should] (ask*|requir*|need*|with) [for] [$the] \
    [$user] ['s] [to] (confirm|confirmation) [first|before [it] (runs|running)]";
const OPENING: &str = "$mark|that|which|it|will|can|$should|to|for|so [that]|(let*|allow*) $user [to]|\
    ($user|$agent) can|and|[with] [the] description";

pub fn read(desk: &Desk, mut addition: Addition) -> Result<Plan, Doubt> {
    let desk = desk.at(desk.take_place(&mut addition.rest, PLACE));
    addition.rest.take_all("(to|in) (the|this|my|our) (script|agent|bot)");
    let kind =
        KINDS.iter().find(|(words, _)| addition.head.strip_end(words)).map_or("flow", |(_, scheme)| scheme);
    let target = take_target(&mut addition.rest);
    let confirms = addition.rest.take(CONFIRMING).is_some();
    let named = addition.take_name(
        "take*|taking|accept*|return*  $the|returns|returning|using|given|input*|output*|in|under",
    )?;
    let whole = addition.rest.clone().after(OPENING).before("$mark");
    let mut rest = addition.rest;
    // "Takes a payment" is a purpose if nothing else says what the action does.
    let has_purpose = named.is_some()
        || target.is_some()
        || rest.has(OUTPUTS)
        || !rest.split(INPUTS).map_or(rest.clone(), |(first, _)| first).after(OPENING).is_idle();
    let inputs = take_labelled(&mut rest, "input*|parameter*")
        .or_else(|| has_purpose.then(|| take_fields(&mut rest, INPUTS, OUTPUTS)).flatten());
    let outputs = take_labelled(&mut rest, "output*").or_else(|| take_fields(&mut rest, OUTPUTS, INPUTS));
    // Fields that could not be read must not end up in the description.
    let has_fields = named.is_some() && rest.clone().after(OPENING).opens("needs|accepts|expects");
    require(!has_fields && !rest.has("input*|output*|parameter*"))?;
    let purpose = rest.after(OPENING).before("$mark|and|that|which|with");
    let words = match (&named, &target) {
        (Some(named), _) => name_from(named)?,
        (_, Some(target)) if purpose.is_idle() || addition.noun.is_empty() => {
            name_from(&Phrase::new(target.rsplit('/').next().unwrap_or_default()))?
        }
        _ if !purpose.is_idle() && !purpose.opens("returns") => deed_name(&purpose)?,
        _ if let Some(first) = outputs.iter().flatten().next() => format!("get_{}", first.0),
        _ if !purpose.is_idle() => deed_name(&purpose)?,
        _ => {
            return Err(Doubt::asking(
                "What does the action do?",
                vec!["Add an action that sends a receipt, and takes an email".into()],
            ));
        }
    };
    let is_written = named.is_some_and(|named| named.0[0].is_code()) || words.contains(char::is_uppercase);
    let is_titled =
        desk.program.actions.first().is_none_or(|first| first.name.starts_with(char::is_uppercase));
    let name = if is_titled && !is_written { title_case(&words).replace(' ', "_") } else { words };
    let about = match (purpose.is_idle(), whole.opens("returns")) {
        (false, _) => upper_first(&purpose.dictated()),
        (_, true) => upper_first(&whole.text()),
        _ => upper_first(&title_case(&name).to_lowercase()),
    };
    let home = desk.settle(topical(&desk, &format!("{name} {about}")))?;
    let mut plan = Plan::new(format!("Add the action `{name}` to `{}`", desk.program[home].name));
    let target = target.unwrap_or_else(|| format!("{kind}://{name}"));
    let fields = [inputs, outputs].map(Option::unwrap_or_default);
    add(&desk, &mut plan, home, [&name, &about, &target], [&fields[0], &fields[1]], "")?;
    if confirms {
        plan.append(desk.path_in(home, &["actions", &name]), "require_user_confirmation: True");
    }
    plan.note(format!("The model can call it at once. Here it is mocked; in an org, `{target}` must exist."));
    Ok(plan)
}

/// A name, and a type.
pub type Field = (String, String);

/// The definition, and the reasoning action that offers it, for a subagent that is yet to be written.
pub fn lines([name, about, target]: [&str; 3], [inputs, outputs]: [&[Field]; 2]) -> [String; 2] {
    let block = |key: &str, fields: &[Field], more: &str| {
        let lines: Vec<_> = fields.iter().map(|(name, ty)| format!("{name}: {ty}{more}")).collect();
        if lines.is_empty() { String::new() } else { under("", &under(key, &lines.join("\n"))) }
    };
    let fields = block("inputs:", inputs, "\n\tis_required: True") + &block("outputs:", outputs, "");
    let bindings: String = inputs.iter().map(|(name, _)| format!("\n\twith {name} = ...")).collect();
    [
        format!("{name}:{}\n\ttarget: {}{fields}", description(about), quote(target)),
        format!("@actions.{name}{bindings}"),
    ]
}

/// `follow_up` goes under the reasoning action, whose name is given back.
pub fn add(
    desk: &Desk,
    plan: &mut Plan,
    home: SubagentId,
    texts: [&str; 3],
    fields: [&[Field]; 2],
    follow_up: &str,
) -> Result<String, Doubt> {
    let (actions, name) = (desk.path_in(home, &["actions"]), texts[0]);
    if desk.free_name(&actions, name) != name {
        return Err(Doubt::saying(format!("`{}` already has an action `{name}`.", desk.program[home].name)));
    }
    let [definition, tool] = lines(texts, fields);
    plan.append(actions, definition);
    Ok(desk.add_tool(plan, home, &name.to_lowercase(), &(tool + follow_up)))
}

/// "Opens a ticket" gives `open_ticket`.
fn deed_name(purpose: &Phrase) -> Result<String, Doubt> {
    let verb = bare_verb(&purpose.0[0].key);
    let object = purpose.slice(1..purpose.len());
    let particle = if object.opens("up") { "up" } else { "" };
    let object = if verb.is_empty() { gist(purpose, 3) } else { gist(&object, 3) };
    let words: Vec<_> =
        [&verb, particle].into_iter().chain(object.0.iter().map(|word| word.unquoted())).collect();
    name_from(&Phrase::new(&words.join(" ").replace('_', " ")))
}

pub fn take_target(rest: &mut Phrase) -> Option<String> {
    let address = rest
        .0
        .iter()
        .position(|word| word.text.contains("://"))
        .map(|at| (at..at + 1, rest.0[at].unquoted().to_owned()));
    let (words, target) = address.or_else(|| {
        let (kind, scheme) = KINDS.iter().find_map(|(words, scheme)| Some((rest.find(words)?, scheme)))?;
        let after =
            rest.match_at(kind.end, "[for (it|that|this)] [is] (called|named)|is|:").unwrap_or(kind.end);
        let is_name =
            |word: &&Word| word.is_code() || word.is_quoted() || word.text.starts_with(char::is_uppercase);
        let (following, leading) = (
            rest.0[after..].iter().take_while(is_name).count(),
            rest.0[..kind.start].iter().rev().take_while(is_name).count(),
        );
        let (words, name) = if following > 0 {
            (kind.start..after + following, after..after + following)
        } else {
            (kind.start - leading..kind.end, kind.start - leading..kind.start)
        };
        (!name.is_empty()).then(|| (words, format!("{scheme}://{}", as_name(&rest.slice(name).dictated()))))
    })?;
    let start = rest
        .match_to(words.start, "[$the] (flow|apex [class]|target)")
        .filter(|_| words.len() == 1)
        .unwrap_or(words.start);
    rest.remove(rest.match_to(start, BY_MEANS).unwrap_or(start)..words.end);
    Some(target)
}

/// Takes out fields whose label follows them, as in "with a city input" or "with a code as its output".
fn take_labelled(rest: &mut Phrase, label: &'static str) -> Option<Vec<Field>> {
    let label = rest.matches(label).into_iter().find(|at| {
        rest.match_to(at.start, "#|with").is_none()
            && (at.end == rest.len() || rest.match_at(at.end, ",|;|.|and|that|which").is_some())
    })?;
    let lead = rest
        .slice(0..label.start)
        .matches("with|takes|taking|having|has|needs|returns|gives|and a|and an")
        .into_iter();
    let start = lead.rev().reduce(|later, earlier| {
        if rest.match_at(later.start, "and").is_some()
            && rest.slice(earlier.start..later.start).len() < 5
            && !rest.slice(earlier.start..later.start).has("input*|output*")
        {
            earlier
        } else {
            later
        }
    });
    let start = start.unwrap_or(0..0);
    let list = rest.slice(start.end..label.start).before("as|$the");
    let fields = fields(list)?;
    rest.remove(start.start..label.end);
    Some(fields)
}

fn fields(list: Phrase) -> Option<Vec<Field>> {
    list.parts("[,] and|,|plus|&").into_iter().map(typed_name).collect::<Result<_, _>>().ok()
}

/// Takes out a list such as "an email and a count (a number)".
fn take_fields(rest: &mut Phrase, cue: &'static str, stop: &'static str) -> Option<Vec<Field>> {
    let mut shorter = rest.clone();
    let asks = shorter.find(cue).is_some_and(|cue| shorter.match_to(cue.end, "whether|if").is_some());
    let mut list = shorter.take_clause(cue, stop)?;
    if asks {
        list = Phrase::new("whether").joined(&list);
    }
    // "Takes an email and sends a receipt": the list ends where a verb begins.
    let is_verb = |at: usize| {
        list.0.get(at).is_some_and(|word| word.key.ends_with('s'))
            && list.match_at(at + 1, "$the|it|them|up").is_some()
    };
    let end = (1..list.len()).find(|&at| {
        list.match_at(at, "to|that|which|so|.").is_some()
            || list.match_at(at, "and|then").is_some_and(is_verb)
    });
    shorter.0.extend(end.map(|end| list.remove(end..list.len()).0).unwrap_or_default());
    let fields = fields(list.without("nothing|no (input*|output*)|(both|all) (strings|text)"))?;
    *rest = shorter;
    Some(fields)
}

/// The one subagent whose name and description have the most of these words.
pub fn topical(desk: &Desk, text: &str) -> Option<SubagentId> {
    let words: Vec<_> = Phrase::new(text).content().flat_map(|word| word.stems()).collect();
    let counts = desk.index().entries.iter().filter_map(|entry| {
        let count = words.iter().map(|stem| {
            usize::from(entry.about.contains(stem)) + 2 * usize::from(entry.name_stems[0].contains(stem))
        });
        if let Thing::Subagent(id) = entry.thing { Some((count.sum::<usize>(), id)) } else { None }
    });
    let best = counts.clone().map(|(count, _)| count).max().filter(|best| *best > 0)?;
    only(counts.filter(|(count, _)| *count == best).map(|(_, id)| id))
        .filter(|id| desk.workers().any(|worker| worker == *id))
}

/// "Add an input called reason to Issue_Refund".
pub fn field(desk: &Desk, phrase: Phrase) -> Result<Plan, Doubt> {
    let mut phrase = phrase.curt();
    require(phrase.strip("$add [a|an|another] [new]"))?;
    let is_input = phrase.take("input|output|parameter").ok_or(Doubt::Unclear)?.has("input|parameter");
    let (field, owner) = phrase.around(phrase.matches("to|on|in|for").pop().ok_or(Doubt::Unclear)?);
    let Thing::Action(action) = desk.resolve(&owner, "action", |thing| matches!(thing, Thing::Action(_)))?
    else {
        return Err(Doubt::Unclear);
    };
    let ((name, ty), key) =
        (typed_name(field.without("called|named|for"))?, if is_input { "input" } else { "output" });
    let mut plan = Plan::new(format!("Add the {key} `{name}` to `{}`", desk.program[action].name));
    plan.append(desk.path(desk.program[action].span).below(&[&format!("{key}s")]), format!("{name}: {ty}"));
    for (tool, _) in desk.callers(action).into_iter().filter(|(_, is_tool)| *is_tool && is_input) {
        plan.append(desk.path(tool), format!("with {name} = ..."));
    }
    Ok(plan)
}
