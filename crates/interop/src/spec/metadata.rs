//! A spec as `AiEvaluationDefinition` or `AiTestingDefinition` metadata.

use super::model::{Case, Check, Header, Suite, object};
use crate::xml::{self, Document};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::mem::take;
use tableread_runtime::value::Object;

const NAMESPACE: &str = "http://soap.sforce.com/2006/04/metadata";

// Fields that the two formats name differently: XML's name, then YAML's.
type Names = &'static [[&'static str; 2]];
const INPUTS: Names = &[["contextVariable", "contextVariables"]];
const VARIABLE: Names = &[["variableName", "name"], ["variableValue", "value"]];
const CHECK: Names = &[["expectedValue", "expected"], ["parameter", "parameters"]];

/// The elements for the root and for a check.
fn tags(is_scored: bool) -> (&'static str, &'static str) {
    if is_scored { ("AiTestingDefinition", "scorer") } else { ("AiEvaluationDefinition", "expectation") }
}

pub fn read(text: &str) -> Result<Suite, String> {
    let Document { root, content, lines } = xml::read(text)?;
    let is_scored = root == tags(true).0;
    if root != tags(is_scored).0 {
        return Err(format!(
            "the file is not a test spec: its root is `<{root}>`, not `<{}>`",
            tags(false).0
        ));
    }
    let mut fields = fields_of(content);
    fields.shift_remove("@xmlns");
    let lines = lines.iter().filter(|(name, _)| name == "testCase").map(|(_, line)| line);
    let elements = items(fields.shift_remove("testCase"));
    let cases = elements.into_iter().zip(lines).enumerate().map(|(index, (case, line))| {
        read_case(fields_of(case), index + 1, tags(is_scored).1)
            .map_err(|problem| format!("line {line}: test case {}: {problem}", index + 1))
    });
    Ok(Suite {
        cases: cases.collect::<Result<_, _>>()?,
        header: Header { is_scored, ..typed(fields.into())? },
    })
}

fn read_case(mut rest: Object, number: usize, check_tag: &str) -> Result<Case, String> {
    let mut inputs = rest
        .shift_remove("inputs")
        .filter(Value::is_object)
        .ok_or("it has no `<inputs>` with an utterance")?;
    rename(&mut inputs, INPUTS, To::Yaml);
    list(&mut inputs, "contextVariables").for_each(|variable| rename(variable, VARIABLE, To::Yaml));
    for (index, message) in
        list(&mut inputs, "conversationHistory").filter_map(Value::as_object_mut).enumerate()
    {
        read_position(message, "index", index);
    }
    let mut checks = items(rest.shift_remove(check_tag));
    for check in &mut checks {
        rename(check, CHECK, To::Yaml);
        for flag in list(check, "parameters").filter_map(|parameter| parameter.get_mut("isReference")) {
            *flag = xml::text(flag).trim().parse().map_or(flag.take(), Value::Bool);
        }
    }
    read_position(&mut rest, "number", number);
    let mut case: Case = typed(inputs)?;
    case.other_inputs = std::mem::replace(&mut case.rest, rest);
    Ok(case.with_checks(typed::<Vec<Check>>(checks.into())?))
}

/// YAML leaves out a position that goes without saying.
fn read_position(fields: &mut Object, key: &str, usual: usize) {
    match fields.get(key).and_then(|text| text.as_str()?.trim().parse::<usize>().ok()) {
        Some(position) if position == usual => fields.shift_remove(key),
        Some(position) => fields.insert(key.into(), position.into()),
        None => None,
    };
}

pub fn write(Suite { mut header, cases }: Suite) -> Result<String, String> {
    let (root, check_tag) = tags(take(&mut header.is_scored));
    let cases = cases.into_iter().enumerate().map(|(index, case)| write_case(case, index + 1, check_tag));
    let mut fields = object(&header);
    fields.insert("@xmlns".into(), NAMESPACE.into());
    fields.insert("testCase".into(), cases.collect());
    let mut content = Value::from(fields);
    // The order in which an org gives them.
    content.sort_all_objects();
    xml::write(root, &content)
}

fn write_case(mut case: Case, number: usize, check_tag: &str) -> Object {
    let mut checks: Vec<Value> = case.take_checks().iter().map(|check| object(check).into()).collect();
    checks.iter_mut().for_each(|check| rename(check, CHECK, To::Xml));
    let mut fields = std::mem::replace(&mut case.rest, take(&mut case.other_inputs));
    for (index, message) in case.conversation_history.iter_mut().flatten().enumerate() {
        message.rest.entry("index").or_insert(index.into());
    }
    let mut inputs = object(&case).into();
    list(&mut inputs, "contextVariables").for_each(|variable| rename(variable, VARIABLE, To::Xml));
    rename(&mut inputs, INPUTS, To::Xml);
    fields.entry("number").or_insert(number.into());
    fields.extend([("inputs".into(), inputs), (check_tag.into(), checks.into())]);
    fields
}

#[derive(Clone, Copy)]
enum To {
    Xml,
    Yaml,
}

fn rename(part: &mut Value, names: Names, to: To) {
    let Some(fields) = part.as_object_mut() else { return };
    for pair in names {
        if let Some(value) = fields.shift_remove(pair[1 - to as usize]) {
            fields.insert(pair[to as usize].into(), value);
        }
    }
}

/// The items of a field, which is made a list: XML cannot tell one of them from a list of one.
fn list<'a>(part: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    let list = part.get_mut(key).and_then(|field| {
        *field = items(Some(field.take())).into();
        field.as_array_mut()
    });
    list.into_iter().flatten()
}

fn items(field: Option<Value>) -> Vec<Value> {
    match field {
        Some(Value::Array(items)) => items,
        other => {
            other.into_iter().filter(|item| item.is_object() || !xml::text(item).trim().is_empty()).collect()
        }
    }
}

fn fields_of(element: Value) -> Object {
    if let Value::Object(fields) = element { fields } else { Object::new() }
}

fn typed<T: DeserializeOwned>(value: Value) -> Result<T, String> {
    serde_json::from_value(value).map_err(|error| error.to_string())
}
