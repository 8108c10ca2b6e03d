//! The lines under `Actions:` in the text form.

use super::agent::{Action, Effect, Parameter};
use super::review::Review;
use super::text::field;

/// What follows a bullet or a number.
pub fn item(line: &str) -> Option<&str> {
    let numbered = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let numbered = numbered.strip_prefix(['.', ')']).filter(|_| numbered.len() < line.len());
    line.strip_prefix(['-', '*', '•', '–', '—']).or(numbered).map(str::trim)
}

/// A new action, or a detail of the last one. Gives nothing for a line that is neither.
pub fn add(actions: &mut Vec<Action>, line: &str, review: &mut Review) -> Option<()> {
    let text = item(line).unwrap_or(line);
    let (key, value) = field(text);
    match (key.as_str(), actions.last_mut()) {
        ("input" | "inputs", Some(action)) => {
            let is_prompt = matches!(&action.effect, Effect::Target(target) if target.starts_with("prompt:"));
            parameters(&mut action.inputs, value, if is_prompt { "Input:" } else { "" }, review);
        }
        ("output" | "outputs", Some(action)) => parameters(&mut action.outputs, value, "", review),
        ("description", Some(action)) => action.description = value.into(),
        ("guard" | "guard condition" | "guard conditions" | "available when", Some(action)) => {
            action.guards.push(value.into());
        }
        ("require confirmation" | "requires confirmation" | "confirmation", Some(action)) => {
            action.needs_confirmation = !["no", "false", "off"].contains(&value.to_lowercase().as_str());
        }
        ("none", None) => {}
        _ if item(line).is_some() || text.ends_with(')') && !split(text).0.contains(':') => {
            actions.push(action(text, review));
        }
        _ => return None,
    }
    Some(())
}

/// `Name (one, two) (three)` as the name and its remarks.
fn split(text: &str) -> (&str, impl Iterator<Item = &str>) {
    let (name, remarks) = text.split_once('(').unwrap_or((text, ""));
    (name.trim(), remarks.split(['(', ')', ',', ';']).map(str::trim).filter(|remark| !remark.is_empty()))
}

fn action(text: &str, review: &mut Review) -> Action {
    let (label, remarks) = split(text);
    let mut action = Action { name: label.into(), label: label.into(), ..Action::default() };
    for remark in remarks {
        let (kind, name) = field(remark);
        match kind.as_str() {
            "flow" | "apex" => action.effect = Effect::Target(format!("{kind}://{name}")),
            "prompt" | "prompt template" => action.effect = Effect::Target(format!("prompt://{name}")),
            "escalate" | "escalate to agent" => action.effect = Effect::Escalate,
            "require confirmation" | "requires confirmation" => action.needs_confirmation = true,
            "topic transition" | "transition" => {
                // The topic's index is known once all are read. Until then `source` names it.
                let after_to = label.to_ascii_lowercase().find(" to ").map_or(label, |at| &label[at + 4..]);
                action.source = super::page::or(name, after_to).into();
                action.effect = Effect::Transition(0);
            }
            _ => review.add(format!("`{remark}`, on the action `{label}`, is not in the script.")),
        }
    }
    if action.effect == Effect::Unknown {
        review.add(format!("The action `{label}` names no flow, Apex class or prompt template. Replace its placeholder target."));
    }
    action
}

fn parameters(all: &mut Vec<Parameter>, list: &str, prefix: &str, review: &mut Review) {
    let mut depth = 0;
    let is_separator = |letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0 && matches!(letter, ',' | ';')
    };
    for (name, remarks) in list.split(is_separator).map(split) {
        let written = format!("{prefix}{}", name.trim_matches(['"', '“', '”']).trim_start_matches(prefix));
        if written == prefix || name.eq_ignore_ascii_case("none") || all.iter().any(|one| one.name == written)
        {
            continue;
        }
        let mut parameter = Parameter { name: written, ty: "string".into(), ..Parameter::default() };
        for remark in remarks {
            match remark.to_lowercase().as_str() {
                "collect from user" => (parameter.is_user_input, parameter.is_required) = (true, true),
                "required" => parameter.is_required = true,
                "optional" => parameter.is_required = false,
                "hide"
                | "hidden"
                | "hide in conversation"
                | "hide from conversation"
                | "hidden in conversation"
                | "hidden from conversation" => parameter.is_hidden = true,
                "show" | "show in conversation" => parameter.is_displayable = true,
                "text" | "string" => {}
                ty @ ("boolean" | "number" | "integer" | "date" | "datetime" | "currency" | "object") => {
                    parameter.ty = ty.into();
                }
                _ => review.add(format!("`{remark}`, on the parameter `{name}`, is not in the script.")),
            }
        }
        all.push(parameter);
    }
}
