//! Rule expressions, as guards. One that is not understood lets nobody through.

use super::agent::{Agent, Variable};
use super::folder::Element;
use super::mappings::{actions_at, answers_to};
use super::review::Review;
use serde_json::Value;
use tableread_syntax::quote;

pub fn assign(planner: &Value, agent: &mut Agent, review: &mut Review) {
    let (rules, assignments) = (planner.all("ruleExpressions"), planner.all("ruleExpressionAssignments"));
    for assignment in assignments {
        let (name, target) = (assignment.text("ruleExpressionName"), assignment.text("targetName"));
        let rule = rules.iter().find(|rule| rule.text("expressionName") == name);
        let guard = or_closed(rule.and_then(|rule| translate(rule, agent)), &name, &target, review);
        let guarded: Vec<_> = if assignment.text("targetType") == "Plugin" {
            let topics = agent.topics.iter_mut().filter(|topic| answers_to(&topic.ids, &target));
            topics.map(|topic| &mut topic.guards).collect()
        } else {
            actions_at(agent, &target).into_iter().map(|action| &mut action.guards).collect()
        };
        if guarded.is_empty() {
            review.add(format!("The rule `{name}` guards `{target}`, which the agent does not have."));
        }
        guarded.into_iter().for_each(|guards| guards.push(guard.clone()));
    }
    let names = rules.iter().map(|rule| rule.text("expressionName"));
    let unused = names.filter(|name| assignments.iter().all(|one| one.text("ruleExpressionName") != *name));
    review.list("These rules guard nothing, and are not in the script", unused);
}

pub fn or_closed(guard: Option<String>, rule: &str, target: &str, review: &mut Review) -> String {
    guard.unwrap_or_else(|| {
        review.add(format!(
            "The rule `{rule}` could not be translated, so `{target}` is closed with `available when False`. Write its guard."
        ));
        "False".into()
    })
}

/// All of `guards` as one expression, since only the last `available when` counts (R9).
pub fn all(guards: &[String]) -> String {
    let needs_brackets = |guard: &str| guards.len() > 1 && guard.contains(" or ");
    let terms = guards.iter().map(|one| if needs_brackets(one) { format!("({one})") } else { one.clone() });
    terms.collect::<Vec<_>>().join(" and ")
}

fn translate(rule: &Value, agent: &Agent) -> Option<String> {
    let conditions = rule.all("conditions").iter().map(|condition| {
        let is_literal = condition.text("rightOperandType").is_empty();
        let variable = agent.variable(&condition.text("leftOperand")).filter(|_| is_literal)?;
        comparison(variable, &condition.text("operator"), &condition.text("rightOperandValue"))
    });
    let conditions = conditions.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())?;
    let logic = rule.text("expression");
    if logic.is_empty() || logic == rule.text("expressionName") {
        return Some(all(&conditions));
    }
    combine(&logic, &conditions)
}

/// Fills logic such as `1 AND (2 OR 3)` with the conditions that it numbers.
fn combine(logic: &str, conditions: &[String]) -> Option<String> {
    let (mut guard, mut depth, mut wants_term) = (String::new(), 0, true);
    for word in logic.to_lowercase().replace('(', " ( ").replace(')', " ) ").split_whitespace() {
        match (word, wants_term) {
            ("(", true) if depth < 16 => (guard, depth) = (guard + "(", depth + 1),
            (")", false) if depth > 0 => (guard, depth) = (guard + ")", depth - 1),
            ("not", true) => guard += "not ",
            ("and" | "or", false) => (guard, wants_term) = (format!("{guard} {word} "), true),
            (number, true) => {
                let term = conditions.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
                let is_compound = term.contains(" or ") || term.contains(" and ");
                guard += &if is_compound { format!("({term})") } else { term.clone() };
                wants_term = false;
            }
            _ => return None,
        }
    }
    (depth == 0 && !wants_term).then_some(guard)
}

pub fn comparison(variable: &Variable, operator: &str, value: &str) -> Option<String> {
    let (name, ty) = (variable.reference(), variable.ty.as_str());
    let sign = match (operator, ty) {
        ("isEmpty", "string") => return Some(format!("{name} is None or {name} == \"\"")),
        ("isNotEmpty", "string") => return Some(format!("{name} is not None and {name} != \"\"")),
        ("isEmpty", "number" | "date" | "object") => return Some(format!("{name} is None")),
        ("isNotEmpty", "number" | "date" | "object") => return Some(format!("{name} is not None")),
        ("equal" | "==" | "=", _) => "==",
        ("notEqual" | "!=", _) => "!=",
        ("greaterThan" | ">", "number") => ">",
        ("greaterThanOrEqual" | ">=", "number") => ">=",
        ("lessThan" | "<", "number") => "<",
        ("lessThanOrEqual" | "<=", "number") => "<=",
        _ => return None,
    };
    let literal = match (ty, value.to_lowercase().as_str()) {
        ("boolean", "true") => "True".into(),
        ("boolean", "false") => "False".into(),
        ("number", _) => value.parse::<f64>().ok().filter(|number| number.is_finite())?.to_string(),
        ("string", _) if !value.contains("{!") => quote(value),
        _ => return None,
    };
    // Ordering against `None` would stop the turn (R26).
    let is_set =
        if sign.starts_with(['<', '>']) { format!("{name} is not None and ") } else { String::new() };
    Some(format!("{is_set}{name} {sign} {literal}"))
}
