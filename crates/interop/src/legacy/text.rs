//! Topics as people copy them out of the builder: `Topic Name:`, `Classification:`, `Instructions:`, `Actions:`.

use super::agent::{Action, Agent, Effect, Topic};
use super::review::Review;
use super::{guards, listing};

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Name,
    Classification,
    Scope,
    Instructions,
    Actions,
    Guard,
}

pub fn is_legacy_text(text: &str) -> bool {
    // A script can have such a line too, but only as prose, which is below a block and indented.
    let is_script = |line: &str| {
        ["config:", "system:", "start_agent ", "subagent "].iter().any(|key| line.starts_with(key))
    };
    let mut before = lines(text).take_while(|line| !is_script(line));
    before.any(|line| matches!(heading(line), Some((Section::Name, _))))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').split(['\n', '\r']).filter(|line| !line.trim().is_empty())
}

/// The key of `Key: value` in small letters, without the marks of Markdown, and the value.
pub fn field(line: &str) -> (String, &str) {
    let (key, value) = line.split_once(':').unwrap_or((line, ""));
    let words: Vec<_> = key.trim().trim_matches(['*', '#']).split_whitespace().collect();
    (words.join(" ").to_lowercase(), value.trim_start_matches("**").trim())
}

fn heading(line: &str) -> Option<(Section, &str)> {
    let (key, value) = field(line);
    let section = match key.as_str() {
        "topic name" | "topic label" => Section::Name,
        "classification" | "classification description" => Section::Classification,
        "scope" => Section::Scope,
        "instructions" => Section::Instructions,
        "actions" => Section::Actions,
        "guard" | "guard condition" | "guard conditions" | "available when" => Section::Guard,
        _ => return None,
    };
    Some((section, value))
}

pub fn read(text: &str, review: &mut Review) -> Result<Agent, String> {
    let mut agent =
        Agent { name: "Imported_Agent".into(), label: "Imported Agent".into(), ..Agent::default() };
    let (mut section, mut margin) = (Section::Name, 0);
    for line in lines(text).filter(|line| !line.trim().starts_with("```")) {
        let indent = line.chars().take_while(|letter| letter.is_whitespace()).count();
        // An indented guard belongs to the action above it.
        let is_detail = section == Section::Actions && indent > margin;
        let found = heading(line).filter(|(next, _)| !is_detail || *next != Section::Guard);
        let value = found.map_or(line.trim(), |(_, value)| value);
        if let Some((next, _)) = found {
            (section, margin) = (next, indent);
            agent.topics.extend((section == Section::Name).then(Topic::default));
        }
        if !value.is_empty()
            && agent.topics.last_mut().and_then(|topic| add(topic, section, value, review)).is_none()
        {
            review.add(format!("This line was not understood, and is not in the script: `{}`.", line.trim()));
        }
    }
    if agent.topics.is_empty() {
        return Err("the text has no line that starts with `Topic Name:`".into());
    }
    declare_outputs(&mut agent);
    translate_guards(&mut agent, review);
    resolve_transitions(&mut agent, review);
    review.add("The text gives no name, role or messages for the agent; the script has stand-ins.");
    if !agent.variables.is_empty() {
        review.add("Each output is kept in a variable. Inputs and outputs with no type are strings; compare them with their targets.");
    }
    Ok(agent)
}

fn add(topic: &mut Topic, section: Section, line: &str, review: &mut Review) -> Option<()> {
    let append = |text: &mut String| *text = format!("{text} {line}").trim_start().into();
    match section {
        Section::Name if topic.label.is_empty() => topic.label = line.into(),
        Section::Name => return None,
        Section::Classification => append(&mut topic.description),
        Section::Scope => append(&mut topic.scope),
        Section::Instructions => topic.instructions.push(line.into()),
        Section::Guard => topic.guards.push(listing::item(line).unwrap_or(line).into()),
        Section::Actions => return listing::add(&mut topic.actions, line, review),
    }
    Some(())
}

fn declare_outputs(agent: &mut Agent) {
    let mut topics = std::mem::take(&mut agent.topics);
    for output in
        topics.iter_mut().flat_map(|topic| &mut topic.actions).flat_map(|action| &mut action.outputs)
    {
        // Outputs of one name share a variable only if they share a type.
        let is_other = agent.variable(&output.name).is_some_and(|variable| variable.ty != output.ty);
        let id = if is_other { format!("{}_{}", output.name, output.ty) } else { output.name.clone() };
        output.bindings.push(agent.declare(&id, &output.ty).reference());
    }
    agent.topics = topics;
}

fn translate_guards(agent: &mut Agent, review: &mut Review) {
    let mut topics = std::mem::take(&mut agent.topics);
    for topic in &mut topics {
        let actions = topic.actions.iter_mut().map(|action| (&action.label, &mut action.guards));
        for (label, rules) in actions.chain([(&topic.label, &mut topic.guards)]) {
            for rule in rules {
                *rule = guards::or_closed(comparison(rule, agent, review), rule, label, review);
            }
        }
    }
    agent.topics = topics;
}

/// `verified == True`. A variable that no output fills takes its type from the value.
fn comparison(rule: &str, agent: &mut Agent, review: &mut Review) -> Option<String> {
    let [name, operator, value] = rule.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    if value.starts_with('@') || !["==", "=", "!=", "<", "<=", ">", ">="].contains(&operator) {
        return None;
    }
    if agent.variable(name).is_none() {
        review.add(format!("A guard reads `{name}`, which no action fills. Set it where it becomes known."));
    }
    let ty = match value.to_lowercase().as_str() {
        "true" | "false" => "boolean",
        number if number.parse::<f64>().is_ok() => "number",
        _ => "string",
    };
    guards::comparison(agent.declare(name, ty), operator, value.trim_matches(['"', '\'', '“', '”']))
}

fn resolve_transitions(agent: &mut Agent, review: &mut Review) {
    let mut labels: Vec<_> = agent.topics.iter().map(|topic| topic.label.clone()).collect();
    let plain = |label: &str| label.to_lowercase().replace([' ', '_'], "");
    for Action { effect, source, .. } in agent.topics.iter_mut().flat_map(|topic| &mut topic.actions) {
        if let Effect::Transition(index) = effect {
            *index = labels.iter().position(|label| plain(label) == plain(source)).unwrap_or(labels.len());
            labels.extend((*index == labels.len()).then(|| source.clone()));
        }
    }
    for label in labels.split_off(agent.topics.len()) {
        review.add(format!(
            "The topic `{label}` is named but not described. Its subagent needs instructions and actions."
        ));
        agent.topics.push(Topic { label, ..Topic::default() });
    }
}
