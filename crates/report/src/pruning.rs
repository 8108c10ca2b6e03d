//! The ways to make a scenario smaller. They work on its JSON, so that no field is forgotten.

use crate::words::Keep;
use rustc_hash::FxHashSet;
use serde_json::Value;

/// A message or a result with more bytes is worth shortening. An ordinary sentence stays whole.
const LONG: usize = 100;

/// The position of a value among its siblings, after those of the values around it.
pub(crate) type Path = Vec<usize>;

/// The values that one move changes.
pub(crate) type Pruning = Vec<Path>;

/// Each value at this depth: turns, decisions, mocks, outputs, variables, expectations.
pub(crate) fn members(scenario: &Value, depth: usize) -> Vec<Pruning> {
    gathered(scenario, |path, _, _| (path.len() == depth + 1).then(|| vec![path.to_vec()]))
}

/// Decisions in a row, since a detour through another subagent can only go whole.
pub(crate) fn detours(scenario: &Value, length: usize) -> Vec<Pruning> {
    gathered(scenario, |path, parent, value| {
        let (&first, list) = path.split_last()?;
        let fits = value.get("call").is_some() && first + length <= parent.as_array()?.len();
        fits.then(|| (first..first + length).map(|index| [list, &[index]].concat()).collect())
    })
}

pub(crate) fn long_texts(scenario: &Value, keep: Keep) -> Vec<Pruning> {
    gathered(scenario, |path, _, value| keep.of(value.as_str()?, LONG).map(|_| vec![path.to_vec()]))
}

/// Without the values at `paths` or, with `keep`, with part of their text.
pub(crate) fn pruned(scenario: &Value, paths: &[Path], keep: Option<Keep>) -> Value {
    fn copy(value: &Value, path: &mut Path, paths: &FxHashSet<&Path>, keep: Option<Keep>) -> Option<Value> {
        if paths.contains(path) {
            let text = value.as_str()?;
            return Some(text[keep?.of(text, LONG)?].into());
        }
        let mut child = |index, child| {
            path.push(index);
            let copied = copy(child, path, paths, keep);
            path.pop();
            copied
        };
        Some(match value {
            Value::Array(items) => {
                items.iter().enumerate().filter_map(|(index, item)| child(index, item)).collect()
            }
            Value::Object(members) => (members.iter().enumerate())
                .filter_map(|(index, (key, member))| Some((key.clone(), child(index, member)?)))
                .collect(),
            other => other.clone(),
        })
    }
    copy(scenario, &mut Path::new(), &paths.iter().collect(), keep).unwrap_or_default()
}

/// `pruning` is given each value's path, the value around it, and the value.
fn gathered(scenario: &Value, pruning: impl Fn(&[usize], &Value, &Value) -> Option<Pruning>) -> Vec<Pruning> {
    fn walk(parent: &Value, path: &mut Path, visit: &mut dyn FnMut(&[usize], &Value, &Value)) {
        let members = parent.as_object().into_iter().flat_map(|members| members.values());
        for (index, value) in parent.as_array().into_iter().flatten().chain(members).enumerate() {
            path.push(index);
            visit(path, parent, value);
            walk(value, path, visit);
            path.pop();
        }
    }
    let mut found = Vec::new();
    walk(scenario, &mut Path::new(), &mut |path, parent, value| found.extend(pruning(path, parent, value)));
    found
}
