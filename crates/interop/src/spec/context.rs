//! A case's context variables, and the script's.

use super::model::Named;
use crate::xml::text;
use serde_json::Value;
use tableread_language::program::{Declaration, ExprKind, Program, Scalar};
use tableread_runtime::value::{Object, equal, typed};

/// Gives a scenario's `context`, and the name there of each variable that went into it.
///
/// A variable that the script lacks, or whose value does not fit, is left as it is.
pub fn read<'a>(variables: impl Iterator<Item = &'a mut Named>, program: &Program) -> (Object, Object) {
    let (mut context, mut bound) = (Object::new(), Object::new());
    for variable in variables {
        let Some(declared) = declaration(&variable.name, program) else { continue };
        let Some(value) = value(variable, declared) else { continue };
        if context.contains_key(declared.name.as_str()) {
            continue;
        }
        // Only an unusual spelling, such as `1.50`, is worth a second copy.
        variable.value.take_if(|written| *written == text(&value));
        bound.insert(variable.name.clone(), declared.name.as_str().into());
        context.insert(declared.name.to_string(), value);
    }
    (context, bound)
}

/// The variables that were kept, brought up to date with `context`.
pub fn write(kept: &[Named], bound: &Object, context: &Object, program: &Program) -> Vec<Named> {
    let (mut bound, mut context) = (bound.clone(), context.clone());
    let mut variables = Vec::new();
    for mut variable in kept.iter().cloned() {
        let declared = declaration(&variable.name, program);
        let binding = bound.shift_remove(&variable.name);
        let name =
            binding.as_ref().and_then(Value::as_str).or(declared.map(|declared| declared.name.as_str()));
        match name.and_then(|name| context.shift_remove(name)) {
            Some(now) => {
                let before = declared.and_then(|declared| value(&variable, declared));
                if !before.is_some_and(|before| equal(&before, &now)) {
                    variable.value = Some(text(&now));
                }
            }
            None if binding.is_some() => continue,
            None => {}
        }
        variables.push(variable);
    }
    let added =
        context.into_iter().map(|(name, now)| Named { name, value: Some(text(&now)), ..Named::default() });
    variables.into_iter().chain(added).collect()
}

/// By its name, or else by the source that it is linked to, or that source's field.
fn declaration<'a>(name: &str, program: &'a Program) -> Option<&'a Declaration> {
    let name = name.trim();
    let name = name.strip_prefix("$Context.").unwrap_or(name).trim_start_matches('@');
    let is_source =
        |variable: &&Declaration| match variable.settings.value("source").map(|source| &source.kind) {
            Some(ExprKind::External(path)) => [path.as_str(), path.rsplit('.').next().unwrap_or_default()]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(name)),
            _ => false,
        };
    program.variable(name).map(|id| &program[id]).or_else(|| program.variables.iter().find(is_source))
}

fn value(variable: &Named, declared: &Declaration) -> Option<Value> {
    let written = variable.value.as_deref()?;
    match declared.ty.filter(|ty| ty.is_list || ty.scalar.representation() != Scalar::String) {
        // Here `None` is a word like any other.
        None => Some(written.into()),
        ty => typed(written, ty).ok(),
    }
}
