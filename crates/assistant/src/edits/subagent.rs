//! Adds a subagent, with a route to it.

use super::adding::{Addition, bare_verb, gist};
use super::plan::{Plan, description, name_from, sentence, under};
use crate::desk::{Desk, Doubt, lower_first, upper_first};
use tableread_canvas::Path;
use tableread_language::program::{Keyword, SubagentId, title_case};
use tableread_syntax::quote;

const ROUTING: &str = "[,] [and|with] [a] (route|routes|link|connect|hook|wire) [$user|it] [up] (to it|\
    there|in|up)|[,] and (route|link|connect|hook|wire) it [up]|[,] [and make it] reachable";
const OPENING: &str = "$mark|{|that|which|who|it|will|can|$should|would|to|for|about|on|around|where|so|\
    whose job is|and|[with] [the] description|described as|just";
/// Words for dealing with a subject, which say nothing of the subject.
const DEALING: &str = "handl*|deal* with|help* [$user] [with|to]|answer*|cover*|manag*|look* after|\
    take* care of|give*|giving|explain*|tell* [$user]|provid*|dedicated to|responsible for|process*|\
    offer*|let* $user|talk*|assist* [$user] [with]|$user [who|that] [can|want to|ask*]|questions|\
    queries|enquiries|inquiries|requests|issues|anything|everything|related|regarding|how|info|\
    information|collect*|walk* $user through";

pub fn read(desk: &Desk, mut addition: Addition) -> Result<Plan, Doubt> {
    addition.rest.take(ROUTING);
    let source = desk.take_place(&mut addition.rest, "[,] (from|off|under)|to").or(desk.place);
    addition.rest.take_all("(to|in|for) (the|this|my|our) (script|agent|bot)");
    let named = addition.take_name(
        "handles|handling|covering|dealing|helping|answering|explains|answers|helps|covers|\
        described|dedicated|on|around|regarding",
    )?;
    let is_subject =
        addition.rest.clone().after("$mark").opens("for|about|on|around") || addition.rest.is_idle();
    let is_deed = addition.rest.clone().after("$mark|{|and").opens("that|which|who|to|it|whose job");
    let mut purpose = addition.rest.after(OPENING).before("$mark|}|too|as well");
    let subject = purpose.clone().without(DEALING);
    let words = named.clone().unwrap_or_else(|| gist(if subject.is_idle() { &purpose } else { &subject }, 3));
    if words.is_empty() {
        let choices = ["Add a subagent for returns", "Add a subagent called billing that explains invoices"];
        return Err(Doubt::asking("What is the subagent for?", choices.map(String::from).into()));
    }
    let name = name_from(&words)?;
    if purpose.is_idle() {
        purpose = words.clone();
    }
    let text = purpose.dictated();
    let text =
        if purpose.len() == 1 && purpose.0[0].is_code() { title_case(&name).to_lowercase() } else { text };
    let is_subject = is_subject
        && !purpose.opens("handling|helping|answering")
        && !(purpose.0[0].is_quoted() && text.split(' ').count() > 3);
    let (about, task) = match is_subject {
        true => (format!("Handles {text}"), format!("Help the user with {text}")),
        false => match text
            .split_once(' ')
            .filter(|(verb, _)| is_deed || verb.ends_with('s') && !purpose.opens("$user"))
        {
            Some((verb, rest)) => (upper_first(&text), format!("{} {rest}", bare_verb(verb))),
            None => (upper_first(&text), format!("Help the user with this: {}", lower_first(&text))),
        },
    };
    let label = named
        .map(|words| words.dictated())
        .filter(|label| label.contains(' ') && !title_case(&name).eq_ignore_ascii_case(label));
    let mut plan = Plan::new(format!("Add the subagent `{name}`"));
    let label = label.map(|label| format!("\n\tlabel: {}", quote(&label))).unwrap_or_default();
    let body = under("reasoning:", &under("instructions: ->", &desk.prose(&sentence(&task))));
    add(desk, &mut plan, &name, &format!("{label}{}{}", description(&about), under("", &body)), source, "")?;
    Ok(plan)
}

/// `lines` go under its title, and `route` under the reasoning action that leads to it. Gives its reference.
pub fn add(
    desk: &Desk,
    plan: &mut Plan,
    name: &str,
    lines: &str,
    source: Option<SubagentId>,
    route: &str,
) -> Result<String, Doubt> {
    if desk.program.subagents.iter().any(|other| other.name.eq_ignore_ascii_case(name)) {
        return Err(Doubt::saying(format!("The script already has a subagent `{name}`.")));
    }
    let keyword = if desk.program.subagents.iter().any(|other| other.keyword == Keyword::Topic) {
        "topic"
    } else {
        "subagent"
    };
    let reference = format!("@{keyword}.{name}");
    plan.append(Path::default(), format!("{keyword} {name}:{lines}"));
    if let Some(source) = source.or(desk.program.start) {
        desk.add_tool(
            plan,
            source,
            &format!("go_to_{name}"),
            &format!("@utils.transition to {reference}{route}"),
        );
        plan.note(format!(
            "`{}` gets a route to `{name}`, which the model picks by its description.",
            desk.program[source].name
        ));
    }
    Ok(reference)
}
