//! The `variables` block.

use super::{LONGEST_NAME, has_double_underscore, report_bad_name};
use crate::program::{Declaration, Expr, ExprKind, Modifier, Program, Scalar, Type};
use crate::report::{Report, one_of};
use crate::schema::PLATFORM_FIELDS;
use crate::{Code, edits};
use tableread_syntax::{Fix, Span, is_name};

/// What a Lightning page passes to the agent that is open on it.
const HOST_VARIABLES: [&str; 4] =
    ["currentRecordId", "currentObjectApiName", "currentPageType", "currentAppName"];

pub(super) fn check(program: &Program, report: &mut Report) {
    for variable in &program.variables {
        check_name(variable, report);
        check_type(program, variable, report);
        check_source(variable, report);
        if HOST_VARIABLES.contains(&variable.name.as_str()) && !variable.is_context() {
            let message = format!(
                "A host page can fill `{}` only if it has `visibility: \"External\"`.",
                variable.name
            );
            let fix = Fix::new("Make it external", vec![edits::make_external(&program.source, variable)]);
            report.add(Code::HostVariableNotExternal, variable.name_span, message).fix(fix);
        }
    }
    for message in ["welcome", "error"].into_iter().filter_map(|kind| program.message(kind)) {
        message.walk(&mut |part| {
            if let ExprKind::Variable(id) = part.kind
                && !program[id].is_context()
            {
                let message = format!("This message cannot read `{}`: it sees only linked variables, and those with `visibility: \"External\"`.", program[id].name);
                report.add(Code::SystemMessageMutableVariable, part.span, message);
            }
        });
    }
}

fn check_name(variable: &Declaration, report: &mut Report) {
    let (name, span) = (variable.name.as_str(), variable.name_span);
    if name.ends_with('_') || name.starts_with('_') {
        report.add(
            Code::InvalidVariableName,
            span,
            "A variable's name cannot start or end with an underscore.",
        );
    } else if !is_name(name) || has_double_underscore(name) {
        report.add(
            Code::InvalidKeyPattern,
            span,
            "A variable's name starts with a letter, and has only letters, digits and single underscores.",
        );
    } else if name.len() > LONGEST_NAME {
        report_bad_name(name, span, report);
    }
}

fn check_type(program: &Program, variable: &Declaration, report: &mut Report) {
    let span = variable.name_span;
    let Some(ty) = variable.ty else {
        if variable.default.as_ref().is_some_and(|bound| matches!(bound.kind, ExprKind::Variable(_))) {
            report.add(Code::MissingType, span, format!("`{}` needs a type.", variable.name));
        }
        return;
    };
    if matches!(ty.scalar, Scalar::Integer | Scalar::Long | Scalar::Time) {
        let (written, meant) = (ty.scalar.name(), ty.scalar.representation().name());
        let place = program.source[span.end as usize..]
            .find(written)
            .map(|offset| Span::new(span.end as usize + offset, span.end as usize + offset + written.len()));
        let message = format!(
            "Only an action's inputs and outputs can be `{written}`. A variable holds it as a `{meant}`."
        );
        report
            .add(Code::UnsupportedVariableType, place.unwrap_or(span), message)
            .fix(place.map(|place| Fix::write(place, meant)));
    }
    match &variable.default {
        _ if variable.is_linked() && ty.is_list => {
            report.add(Code::LinkedVariableCannotBeList, span, "A linked variable cannot be a list.");
        }
        _ if variable.is_linked() && ty.scalar == Scalar::Object => {
            report.add(Code::LinkedVariableCannotBeObject, span, "A linked variable cannot be an object.");
        }
        Some(default) if variable.is_linked() => {
            let message = "A linked variable gets its value from its `source`, so it has no default. To have one, make it `mutable`.";
            report.add(Code::LinkedVariableCannotHaveDefault, default.span, message);
        }
        Some(default) => check_default(program, ty, default, report),
        None => {}
    }
}

fn check_default(program: &Program, ty: Type, default: &Expr, report: &mut Report) {
    if !default.is_literal()
        && !matches!(default.kind, ExprKind::List(_) | ExprKind::Object(_) | ExprKind::Broken)
    {
        report.add(
            Code::IgnoredSetting,
            default.span,
            "Salesforce keeps only a literal default, so this variable starts as `None`.",
        );
    } else if let Some(given) = program.type_of(default, None).filter(|&given| !ty.accepts(given)) {
        report.add(
            Code::VariableDefaultTypeMismatch,
            default.span,
            format!("The variable is a `{ty}`, but its default is a `{given}`."),
        );
    }
}

fn check_source(variable: &Declaration, report: &mut Report) {
    let Some(source) = variable.settings.get("source") else {
        if variable.is_linked() && variable.default.is_none() {
            let message = "A linked variable needs a `source`, such as `source: @MessagingSession.Id`.";
            report.absent(Code::LinkedVariableMissingSource, variable.name_span, variable.span, message);
        }
        return;
    };
    if variable.modifier == Some(Modifier::Mutable) {
        report.add(
            Code::MutableVariableCannotHaveSource,
            source.title,
            "Only a `linked` variable has a `source`.",
        );
    }
    let Some(Expr { span, kind: ExprKind::External(path) }) = source.value() else { return };
    let (object, field) = path.split_once('.').unwrap_or_default();
    let objects = PLATFORM_FIELDS.map(|(object, _)| object);
    match PLATFORM_FIELDS.iter().find(|(known, _)| *known == object) {
        _ if path.len() == span.range().len() => {
            report
                .add(Code::UnknownIdentifier, *span, "A source starts with `@`.")
                .fix(Fix::write(*span, &format!("@{path}")));
        }
        // Any field will do, so only a near miss of a usual one is worth a word.
        Some((_, fields)) => {
            if let Some(meant) =
                fields.iter().find(|known| **known != field && known.eq_ignore_ascii_case(field))
            {
                let message = format!("This field is usually written `{meant}`.");
                report
                    .warn(Code::UndefinedReference, *span, message)
                    .fix(Fix::write(*span, &format!("@{object}.{meant}")));
            }
        }
        None => {
            let meant = report.closest(object, objects).map(|object| format!("@{object}.{field}"));
            let message = format!("A source is a field of {}.", one_of(objects));
            report.add(Code::ConstraintAllowedNamespaces, *span, message).suggest(
                *span,
                meant.as_deref(),
                "",
            );
        }
    }
}
