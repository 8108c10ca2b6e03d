//! Our AgentJSON against the official compiler's, with expressions compared as parsed.

use crate::inputs::{corpus, corpus_file, read, scripts};
use crate::support::assert_none;
use serde_json::{Value, json};
use tableread_compile::compile;
use tableread_language::{Analysis, Code};
use tableread_syntax::{Kind, Node, Operator};

#[test]
fn accepted_scripts_compile_to_the_official_json() {
    assert_none(corpus().into_iter().flatten().filter(|script| script.accepted).filter_map(|script| {
        let official = serde_json::from_str(&corpus_file(&script.file.replace(".agent", ".json"))).unwrap();
        let found = match compile(&Analysis::new(script.source())) {
            Ok(ours) => difference(&json!(ours), &official, false)?,
            Err(errors) => errors[0].message.clone(),
        };
        Some(format!("{}: {found}", script.file))
    }));
}

#[test]
fn newer_constructs_are_refused_by_name_and_not_invented() {
    for (path, source) in scripts("tests/fixtures/current") {
        let errors = compile(&Analysis::new(source)).err().unwrap_or_else(|| panic!("{path:?} compiled"));
        assert!(errors.iter().all(|error| error.code == Code::OutputUnknown), "{path:?}");
    }
}

/// R32: the official compiler lost these parentheses.
#[test]
fn parentheses_that_matter_are_kept() {
    let source = read("tests/fixtures/rules/parentheses.agent");
    let json = json!(compile(&Analysis::new(source)).unwrap()).to_string();
    assert!(json.contains("not (state.yes and state.no)"), "{json}");
}

#[test]
fn the_comparison_ignores_only_spelling() {
    let differs = |ours: &str, official: &str| {
        difference(&json!({"enabled": ours}), &json!({"enabled": official}), false).is_some()
    };
    assert!(!differs("a == \"x\" and b and c", "(a=='x') and ((b) and (c))"));
    assert!(!differs("template::{{a + 1}} b", "template::{{a+1}} b"));
    assert!(differs("not (a and b)", "not a and b"));
    assert!(differs("a - (b - c)", "a - b - c"));
    assert!(differs("a == \"x\"", "a == \"x \""));
    assert!(differs("template::{{a}} b", "template::{{a}}  b"));
}

/// The path to the first difference, and the two values there.
fn difference(ours: &Value, official: &Value, is_code: bool) -> Option<String> {
    match (ours, official) {
        (Value::Object(ours), Value::Object(official)) => {
            ours.keys().chain(official.keys()).find_map(|key| {
                let is_code = is_code || ["enabled", "state_updates", "bound_inputs"].contains(&key.as_str());
                match (ours.get(key), official.get(key)) {
                    (Some(ours), Some(official)) => {
                        Some(format!(".{key}{}", difference(ours, official, is_code)?))
                    }
                    (ours, official) => Some(format!(".{key}: {} against {}", json!(ours), json!(official))),
                }
            })
        }
        (Value::Array(ours), Value::Array(official)) => {
            let mut pairs = ours.iter().zip(official).enumerate();
            let inner = pairs.find_map(|(index, (ours, official))| {
                Some(format!("[{index}]{}", difference(ours, official, is_code)?))
            });
            inner.or((ours.len() != official.len())
                .then(|| format!(": {} items against {}", ours.len(), official.len())))
        }
        (Value::Number(a), Value::Number(b)) if a.as_f64() == b.as_f64() => None,
        (Value::String(a), Value::String(b)) if a == b || parsed(a, is_code) == parsed(b, is_code) => None,
        _ => (ours != official).then(|| format!(": {ours} against {official}")),
    }
}

fn parsed(text: &str, is_code: bool) -> String {
    if is_code && !text.starts_with("template::") {
        return expression(text);
    }
    let hole =
        |piece: &str| piece.split_once("}}").map(|(code, rest)| [&expression(code), "}}", rest].concat());
    let mut pieces = text.split("{{");
    let first = pieces.next().map(str::to_owned);
    first
        .into_iter()
        .chain(pieces.map(|piece| hole(piece).unwrap_or(piece.into())))
        .collect::<Vec<_>>()
        .join("{{")
}

/// The expression as a tree. What does not parse has to match letter for letter.
fn expression(text: &str) -> String {
    let source =
        format!("if {}:\n  | x", if text.contains('"') { text.into() } else { text.replace('\'', "\"") });
    let tree = tableread_syntax::parse(&source);
    let test = tree.root(&source).first_child().and_then(|line| line.first_child()?.first_child());
    test.filter(|_| tree.errors.is_empty()).map_or(text.into(), |test| shape(test, None))
}

/// `and` is associative, so a run of them is one list.
fn shape(node: Node, parent: Option<Kind>) -> String {
    let inside = |parent| node.children().map(|child| shape(child, parent)).collect::<Vec<_>>().join(" ");
    match node.kind() {
        Kind::Group => inside(parent),
        Kind::Binary(Operator::And) if parent == Some(node.kind()) => inside(parent),
        Kind::String => format!("{:?}", node.string()),
        Kind::Number => node.text().parse::<f64>().unwrap().to_string(),
        _ if node.first_child().is_none() => node.text().into(),
        kind => format!("({kind:?} {})", inside(Some(kind))),
    }
}
