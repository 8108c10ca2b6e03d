//! Changes to what the agent says and is told: messages, descriptions, labels and instructions.

use super::plan::{INSTRUCTIONS, Plan, sentence};
use super::variable::literal;
use crate::desk::{Desk, Doubt, names, require};
use crate::reading::{Phrase, Thing};
use tableread_canvas::{Operation, Path, Slot, Step, Syntax, read_prose};
use tableread_language::program::SubagentId;
use tableread_syntax::{Edit, Kind, quote};

const VERB: &str = "set|change|update|make|replace|rewrite|reword|edit|give|add|use";
const FIELD: &str = "(welcome|greeting|opening|first) (message|text|line)|welcome|greeting|error (message|\
    text)|escalation message|description|label|display name|system (instructions|prompt)|\
    default [value]|(initial|starting) value";
const BECOMES: &str =
    "[$should] (to (say|read|be)|to|say|says|read|reads|be|as|with|into|so [that] it (says|reads)|:|=) [:]";
const NOTE: &str = "instruction|instructions|guideline|guidance|line|note|sentence|reminder|prompt";

/// "Set the welcome message to…", or "change the description of billing to…".
pub fn setting(desk: &Desk, phrase: Phrase) -> Result<Plan, Doubt> {
    let mut phrase = phrase;
    let spelt_out = [
        ("(greet|welcome) $user (with|by saying)", "welcome"),
        ("(call|name) (the|this|my) (agent|bot)|rename (the|this|my) (agent|bot) (to|as)", "label"),
    ];
    if let Some((_, field)) = spelt_out.iter().find(|(words, _)| phrase.strip(words)) {
        return write(desk, &Phrase::new(field), Phrase::default(), &phrase);
    }
    if phrase.strip("describe") {
        let (owner, text) = phrase.split("as").ok_or(Doubt::Unclear)?;
        return write(desk, &Phrase::new("description"), owner, &text);
    }
    let field = phrase.find(FIELD).ok_or(Doubt::Unclear)?;
    let (mut owner, rest) = phrase.around(field.clone());
    let has_verb = owner.strip(VERB);
    require(
        owner.len() <= 6
            && !owner.has("$if|,|that|with|called|named")
            && (!phrase.opens("add|give") || !owner.has("$kind|instruction")),
    )?;
    let link = if rest.opens("of|for|on|in") {
        rest.matches(BECOMES).into_iter().find(|link| link.start > 1)
    } else {
        rest.match_at(0, BECOMES).map(|end| 0..end)
    };
    let link = link
        .or((has_verb && rest.0.first().is_some_and(|word| word.is_quoted())).then_some(0..0))
        .ok_or(Doubt::Unclear)?;
    require(has_verb || rest.slice(link.clone()).has("$should|:|="))?;
    let (of, text) = rest.around(link);
    owner.0.extend(of.0);
    write(desk, &phrase.slice(field), owner, &text)
}

fn write(desk: &Desk, field: &Phrase, owner: Phrase, words: &Phrase) -> Result<Plan, Doubt> {
    let text = words.dictated();
    require(!text.trim().is_empty())?;
    let owner = owner.without("new|of|for");
    let thing = |wanted: fn(Thing) -> bool| match owner.is_idle() && !owner.has("$kind") {
        _ if owner.is("this [$kind]|its") => {
            desk.selected_thing().map(Some).ok_or(Doubt::saying("Select a block first, or name it."))
        }
        true => Ok(desk.place.map(Thing::Subagent)),
        false => desk.resolve(&owner, "subagent, action or variable", wanted).map(Some),
    };
    let inside = |thing: Option<Thing>, own: &[&str], agents: &[&str]| {
        thing.map_or(Path::of(agents), |thing| desk.path(thing.span(desk.program)).below(own))
    };
    let (path, whose) = match () {
        _ if field.has("value|default") => {
            let variable = desk.resolve(&owner, "variable", |thing| matches!(thing, Thing::Variable(_)))?;
            return default(desk, variable, &words.clone().curt());
        }
        _ if field.has("description|label|name") => {
            let thing = thing(|thing| !matches!(thing, Thing::Output(..)))?;
            let keys = if field.has("description") { ["description"; 2] } else { ["label", "agent_label"] };
            (inside(thing, &keys[..1], &["config", keys[1]]), thing)
        }
        _ if field.has("system") => {
            let (thing, keys) =
                (thing(|thing| matches!(thing, Thing::Subagent(_)))?, ["system", "instructions"]);
            (inside(thing, &keys, &keys), thing)
        }
        _ if !owner.is_idle() => return Err(Doubt::Unclear),
        _ if field.has("escalation") => {
            let connection =
                desk.program.settings.named("connection").next().map(|(name, _)| name).unwrap_or("messaging");
            (Path::default().then(Step::named("connection", connection)).below(&["escalation_message"]), None)
        }
        _ => (Path::of(&["system", "messages", if field.has("error") { "error" } else { "welcome" }]), None),
    };
    let whose = whose.map(|thing| format!(" of `{}`", thing.name(desk.program))).unwrap_or_default();
    let mut plan = Plan::new(format!("Set `{}`{whose}", path.key()));
    let site = path.find(desk.analysis);
    let takes_prose = matches!(path.key(), "welcome" | "error" | "instructions");
    let has_reference = desk.escaped(&text).contains("{!@") && takes_prose;
    if site.scope.entry().and_then(|entry| entry.value()).is_some_and(|value| value.kind() == Kind::Arrow) {
        return Err(Doubt::saying(format!(
            "`{}`{whose} has logic in it, which new text would replace. Change it in the canvas.",
            path.key()
        )));
    }
    plan.operations.push(match has_reference {
        true => Operation::Write(Slot::new(path.then(Step::Line(0)), Syntax::Prose), desk.escaped(&text)),
        false => Operation::Write(Slot::new(path, Syntax::Code), quote(&text)),
    });
    Ok(plan)
}

fn default(desk: &Desk, variable: Thing, value: &Phrase) -> Result<Plan, Doubt> {
    let declared = variable.declaration(desk.program).ok_or(Doubt::Unclear)?;
    let value = literal(value, declared.ty.ok_or(Doubt::Unclear)?)?;
    let mut plan = Plan::new(format!("Start `{}` as `{value}`", declared.name));
    let line = desk
        .path(declared.span)
        .find(desk.analysis)
        .scope
        .entry()
        .and_then(|entry| entry.inline_value())
        .ok_or(Doubt::Unclear)?;
    plan.edits.push(match &declared.default {
        Some(old) => Edit::new(old.span, value),
        None => Edit::new(line.span().after(), format!(" = {value}")),
    });
    Ok(plan)
}

/// "Add an instruction to billing: …". The text is passed on as it is.
pub fn dictation(desk: &Desk, mut phrase: Phrase) -> Result<Plan, Doubt> {
    const LEAD: &str = "(to|in|for|under) [the]";
    let quoted = phrase
        .match_at(0, "add|append|put")
        .filter(|&at| phrase.0.get(at).is_some_and(|word| word.is_quoted()) && phrase.has(NOTE));
    if let Some(at) = quoted {
        let mut rest = phrase.slice(at + 1..phrase.len());
        let place =
            desk.mentions(&rest).pop().map(|mention| (rest.remove(mention.words), mention.subagent).1);
        require(rest.without(NOTE).without("system").is_idle())?;
        return instruct(
            desk,
            place.or(desk.place),
            &phrase.0[at..=at].iter().map(|word| word.unquoted()).collect::<String>(),
        );
    }
    require(phrase.strip("($add|append) [to] [$the] [new|system|general|global]") && phrase.strip(NOTE))?;
    require(!phrase.opens("template"))?;
    let mention = desk.mentions(&phrase).into_iter().next();
    let opening = mention.filter(|mention| {
        phrase.match_at(0, LEAD).is_some_and(|end| end >= mention.words.start)
            && desk.stands_alone(&phrase, mention)
    });
    let mut place = opening.map(|mention| (phrase.remove(0..mention.words.end), mention.subagent).1);
    let is_verbatim = phrase.opens(":");
    let mut text =
        phrase.after("'s instructions|:|,|that says|saying|telling $agent to|asking $agent to|that|to");
    if let Some(last) = desk
        .mentions(&text)
        .pop()
        .filter(|last| place.is_none() && !is_verbatim && last.words.end == text.clone().curt().len())
    {
        let lead = if text.0[0].is_quoted() { "to|in|for|under" } else { "in|under" };
        place = text.match_to(last.words.start, lead).map(|start| (text.0.truncate(start), last.subagent).1);
    }
    require(!text.is_empty())?;
    let is_quoted = text.0[0].is_quoted();
    instruct(
        desk,
        place.or(desk.place),
        &if is_verbatim || is_quoted { text.dictated() } else { sentence(&text.dictated()) },
    )
}

/// "Tell the agent to be brief", or "if they ask about parking, say that it is free".
pub fn advice(desk: &Desk, phrase: Phrase) -> Result<Plan, Doubt> {
    let mut phrase = phrase.before("[,] please");
    let subject = desk.take_subject(&mut phrase, "tell|instruct|have|make|ask|remind|get", "$should|to");
    let is_addressed = subject.is_some()
        || phrase.strip(
            "(tell|instruct|remind|ask|get|[i] want) (the (agent|bot|model)|it) to|(have|\
        make) (the (agent|bot|model)|it)|(the (agent|bot|model)|it) $should",
        );
    let main = phrase
        .split(",")
        .filter(|(condition, _)| condition.opens("$if") && condition.has("$wish") && !condition.has("#"))
        .map(|(_, main)| main.after("then"));
    let speech = "[always|never|do not|not] ($speak|be|sound|keep|use|speak|talk|avoid|ask|address|\
        sign off|stay|discuss|share|reveal|promise|guess)";
    let is_advice = match &main {
        Some(main) => main.opens(speech),
        // A condition that no reader understood must not slip into prose unnoticed.
        None => {
            (is_addressed || desk.place.is_some() || phrase.opens("always|never"))
                && phrase.opens(speech)
                && (!phrase.has("$if|unless") || phrase.has("$wish") && !phrase.has("#"))
        }
    };
    require(is_advice && !phrase.has("able to|$kind|$verify"))?;
    let text = phrase.dictated();
    let mut plan = instruct(
        desk,
        subject.or(desk.place),
        &sentence(&if phrase.opens("not") { format!("do {text}") } else { text }),
    )?;
    plan.note("This is advice to the model, which may not always follow it.");
    Ok(plan)
}

/// With no subagent, the text goes into the system instructions.
fn instruct(desk: &Desk, place: Option<SubagentId>, text: &str) -> Result<Plan, Doubt> {
    if let Some(place) = place {
        let mut plan = Plan::new(format!("Add an instruction to `{}`", desk.program[place].name));
        plan.append(desk.path_in(place, INSTRUCTIONS), desk.prose(text));
        return Ok(plan);
    }
    let (mut plan, path) =
        (Plan::new("Add to the system instructions"), Path::of(&["system", "instructions"]));
    let slot = |syntax| {
        Slot::new(if syntax == Syntax::Prose { path.then(Step::Line(0)) } else { path.clone() }, syntax)
    };
    match path.find(desk.analysis).scope.entry().and_then(|entry| entry.value()) {
        Some(old) if old.kind() == Kind::Template => {
            plan.operations.push(Operation::Write(
                slot(Syntax::Prose),
                format!("{}\n{}", read_prose(old, old.span().end), desk.escaped(text)),
            ));
        }
        Some(old) if old.kind() != Kind::String || desk.escaped(text).contains("{!@") => {
            plan.append(path.clone(), desk.prose(text))
        }
        old => {
            let old = old.map(|old| old.string().into_owned()).unwrap_or_default();
            plan.operations
                .push(Operation::Write(slot(Syntax::Code), quote(format!("{old} {text}").trim_start())));
        }
    }
    let own = desk.subagents().filter(|(_, one)| one.settings.block("system").has("instructions"));
    let own = names(own.map(|(_, one)| &one.name));
    plan.notes.extend(
        (!own.is_empty())
            .then(|| format!("It does not reach {own}, whose own system instructions replace the agent's.")),
    );
    Ok(plan)
}
