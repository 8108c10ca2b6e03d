//! The parameters of a model.

use crate::program::{ExprKind, PARAMETERS, Settings};
use crate::report::Report;
use crate::{Code, Diagnostic, Severity};

/// Agent Fabric refuses a value that is out of range. Agentforce passes it on.
pub(super) fn check_parameters(model: &Settings, is_refused: bool, report: &mut Report) {
    for parameter in &PARAMETERS {
        let Some(value) = parameter.find(model).filter(|value| parameter.accept(value).is_none()) else {
            continue;
        };
        let (key, least, most) = (parameter.key, parameter.range.start(), parameter.range.end());
        let code = match value.kind {
            ExprKind::Broken => continue,
            ExprKind::Number(number) if number < *least => Code::ConstraintMinimum,
            ExprKind::Number(number) if number > *most => Code::ConstraintMaximum,
            _ => Code::TypeMismatch,
        };
        let sort = if parameter.is_whole { "a whole number" } else { "a number" };
        let upwards = if *most == f64::MAX { "up".to_owned() } else { format!("to {most}") };
        let diagnostic =
            Diagnostic::new(code, value.span, format!("`{key}` is {sort} from {least} {upwards}."));
        report.push(Diagnostic {
            severity: if is_refused { Severity::Error } else { Severity::Warning },
            ..diagnostic
        });
    }
}
