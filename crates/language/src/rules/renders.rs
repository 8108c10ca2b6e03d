//! The bindings of a `render`, against the inputs of its format.

use super::formats::WEB_COMPONENT;
use crate::Code;
use crate::lower::BUILT_IN_FORMAT;
use crate::program::{ActionId, Declaration, Expr, ExprKind, Program, Render};
use crate::report::Report;
use rustc_hash::FxHashSet;
use tableread_syntax::Span;

pub(super) fn check(program: &Program, report: &mut Report) {
    for subagent in &program.subagents {
        let mut on_the_web = FxHashSet::default();
        for (action, render) in subagent
            .tools
            .iter()
            .filter_map(|tool| Some((tool.action()?, &tool.renders)))
            .flat_map(|(action, renders)| renders.iter().map(move |render| (action, render)))
        {
            if render.connection == "customer_web_client" && !on_the_web.insert(action) {
                let message = "On `customer_web_client` an action has only one `render` in each subagent.";
                report.add(Code::RenderWithDuplicateRenderRule, render.span, message);
            }
            Checker { program, action, report }.render(render);
        }
    }
}

struct Checker<'a> {
    program: &'a Program,
    action: ActionId,
    report: &'a mut Report,
}

impl Checker<'_> {
    fn render(&mut self, render: &Render) {
        let connection =
            self.program.settings.named("connection").filter(|(name, _)| render.connection == *name).last();
        let Some((_, connection)) = connection else { return };
        if let Some(input) = render.inputs.first().filter(|_| render.format == BUILT_IN_FORMAT) {
            self.report.add(
                Code::RenderWithPrimitiveNoFields,
                input.span,
                "The `json` format shows the whole result, and takes no `with` lines.",
            );
            return;
        }
        let declared =
            connection.block().block("response_formats").block(&render.format).declarations("inputs");
        let given: Vec<_> = render.inputs.iter().map(|input| (input.name.as_str(), &input.value)).collect();
        self.fields(&given, declared, render.span, None);
    }

    /// `top` is the top-level input whose fields these are, if any.
    fn fields(
        &mut self,
        given: &[(&str, &Expr)],
        declared: &[Declaration],
        span: Span,
        top: Option<&Declaration>,
    ) {
        let (unknown, missing) = match top {
            None => (Code::RenderWithUnknownInput, Code::RenderWithMissingRequiredInput),
            Some(_) => (Code::RenderWithNestedUnknownField, Code::RenderWithNestedMissingRequiredField),
        };
        for (name, value) in given {
            match declared.iter().find(|input| input.name == *name) {
                Some(input) => self.value(value, input, top),
                None => {
                    self.report.add(unknown, value.span, format!("The format has no input `{name}`."));
                }
            }
        }
        if let Some(input) = declared
            .iter()
            .find(|input| is_needed(input) && given.iter().all(|(name, _)| input.name != *name))
        {
            self.report.add(missing, span, format!("The format needs `{}`.", input.name));
        }
    }

    fn value(&mut self, value: &Expr, input: &Declaration, top: Option<&Declaration>) {
        let output = match &value.kind {
            ExprKind::Member(object, name) if matches!(object.kind, ExprKind::Outputs) => {
                self.program[self.action].outputs().iter().find(|output| output.name == *name)
            }
            _ => None,
        };
        let given = self.program.type_of(value, Some(self.action));
        let (code, message) = match &value.kind {
            ExprKind::Ellipsis => (
                Code::RenderWithEllipsis,
                "No model takes part in a `render`, so `...` cannot be filled.".to_owned(),
            ),
            ExprKind::None if is_needed(input) => {
                (Code::RenderWithRequiredNone, format!("`{}` is required, and cannot be `None`.", input.name))
            }
            ExprKind::Object(fields) => {
                let given: Vec<_> = fields.iter().map(|(name, value)| (name.as_str(), value)).collect();
                return self.fields(
                    &given,
                    input.item_parameters().declarations("fields"),
                    value.span,
                    top.or(Some(input)),
                );
            }
            _ if input.component().is_some() => (
                Code::RenderWithComponentNonDictValue,
                "A component takes its parameters as `{\"name\": value}`.".to_owned(),
            ),
            _ if top.and_then(Declaration::component) == Some(WEB_COMPONENT)
                && output.is_none()
                && !value.is_literal() =>
            {
                (
                    Code::RenderWithComponentUnsupportedValue,
                    "A web component's parameter is an output or a literal.".to_owned(),
                )
            }
            _ if let Some((wanted, given)) =
                input.format_type().zip(given).filter(|(wanted, given)| !wanted.accepts(*given)) =>
            {
                (
                    Code::RenderWithTypeMismatch,
                    format!("`{}` is a `{wanted}`, but this is a `{given}`.", input.name),
                )
            }
            _ if breaks_limits(value, input) => (
                Code::RenderWithConstraintViolation,
                format!("This is outside the limits that `{}` declares.", input.name),
            ),
            _ if let Some(output) = output.filter(|output| !output.settings.is("is_displayable")) => (
                Code::RenderWithNonDisplayableOutput,
                format!("`{}` is shown to the user, but lacks `is_displayable: True`.", output.name),
            ),
            _ => return,
        };
        self.report.add(code, value.span, message);
    }
}

/// Unlike an action's, a format's inputs are required unless they say otherwise.
fn is_needed(input: &Declaration) -> bool {
    input.default.is_none() && input.settings.flag("is_required") != Some(false)
}

fn breaks_limits(value: &Expr, input: &Declaration) -> bool {
    let (_, limits) = input.settings.described_type("type");
    let (size, least, most) = match &value.kind {
        ExprKind::Number(number) => (*number, "minimum", "maximum"),
        ExprKind::String(text) => (text.chars().count() as f64, "min_length", "max_length"),
        ExprKind::List(items) => (items.len() as f64, "min_items", "max_items"),
        _ => return false,
    };
    let is_choice = |choice: &Expr| match (&choice.kind, &value.kind) {
        (ExprKind::Number(choice), ExprKind::Number(number)) => choice == number,
        _ => choice.as_str().is_some() && choice.as_str() == value.as_str(),
    };
    limits.number(least).is_some_and(|least| size < least)
        || limits.number(most).is_some_and(|most| size > most)
        || limits.has("enum") && !limits.list("enum").iter().any(is_choice)
}
