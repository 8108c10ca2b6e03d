//! Attribute mappings, which tie an action's inputs and outputs to variables.

use super::agent::{Action, Agent, Parameter};
use super::folder::Element;
use super::review::Review;
use serde_json::Value;

pub fn bind(planner: &Value, agent: &mut Agent, review: &mut Review) {
    for mapping in planner.all("attributeMappings") {
        let (path, id) = (mapping.text("attributeName"), mapping.text("mappingTargetName"));
        if bind_one(mapping, agent, review).is_none() {
            review.add(format!(
                "The mapping of `{path}` to `{id}` is not in the script; add its `with` or `set`."
            ));
        }
    }
}

/// The actions that `Topic.Action`, or `Action` alone, stands for.
pub fn actions_at<'a>(agent: &'a mut Agent, path: &str) -> Vec<&'a mut Action> {
    let (topic, action) = path.rsplit_once('.').map_or((None, path), |(topic, action)| (Some(topic), action));
    let topics = agent.topics.iter_mut().filter(|one| topic.is_none_or(|id| answers_to(&one.ids, id)));
    let loose = agent.actions.iter_mut().filter(|_| topic.is_none());
    topics
        .flat_map(|topic| &mut topic.actions)
        .chain(loose)
        .filter(|one| answers_to(&one.ids, action))
        .collect()
}

/// A packaged agent's rules name its own parts with the namespace, which their files lack.
pub fn answers_to(ids: &[String], id: &str) -> bool {
    ids.iter().any(|one| one == id || id.split_once("__").is_some_and(|(_, bare)| one == bare))
}

fn bind_one(mapping: &Value, agent: &mut Agent, review: &mut Review) -> Option<()> {
    let (attribute, id) = (mapping.text("attributeName"), mapping.text("mappingTargetName"));
    let (path, name) =
        attribute.rsplit_once('.').filter(|_| mapping.text("mappingType").ends_with("Variable"))?;
    let kind = mapping.text("attributeType");
    let declared = agent.variable(&id).map(|variable| variable.ty.clone());
    let (found, is_output) = parameter(actions_at(agent, path).pop()?, name, &kind, declared.as_deref())?;
    let ty = found.ty.clone();
    if declared.is_none() {
        review
            .add(format!("The variable `{id}` is mapped, but the bot does not declare it. The script does."));
    }
    let variable = agent.declare(&id, &ty);
    if is_output && variable.is_linked() {
        return None;
    }
    let reference = variable.reference();
    for action in actions_at(agent, path) {
        parameter(action, name, &kind, Some(&ty))?.0.bindings.push(reference.clone());
    }
    Some(())
}

/// The parameter, and whether it is an output. Where the schema is unknown, the mapping declares it.
fn parameter<'a>(
    action: &'a mut Action,
    attribute: &str,
    kind: &str,
    ty: Option<&str>,
) -> Option<(&'a mut Parameter, bool)> {
    let is_alias = |one: &Parameter| one.aliases.iter().any(|alias| alias == attribute);
    let is_output = kind.ends_with("Output")
        || action.outputs.iter().any(is_alias)
        || !kind.ends_with("Input") && attribute.starts_with("output_");
    let (side, prefix) =
        if is_output { (&mut action.outputs, "output_") } else { (&mut action.inputs, "input_") };
    let name = attribute.strip_prefix(prefix).unwrap_or(attribute);
    let is_named = |one: &Parameter| [attribute, name].contains(&one.name.trim_start_matches("Input:"));
    if let Some(index) = side.iter().position(is_alias).or_else(|| side.iter().position(is_named)) {
        return Some((&mut side[index], is_output));
    }
    // An unbound parameter comes from a schema, which would have listed this one too.
    if side.iter().any(|one| one.bindings.is_empty()) {
        return None;
    }
    side.push(Parameter { name: name.into(), ty: ty.unwrap_or("string").into(), ..Parameter::default() });
    Some((side.last_mut()?, is_output))
}
