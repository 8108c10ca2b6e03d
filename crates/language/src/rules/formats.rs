//! A connection's response formats.

use super::{check_stored_name, is_api_name, split_uri};
use crate::Code;
use crate::lower::BUILT_IN_FORMAT;
use crate::program::{Declaration, Expr, ExprKind, Scalar, Setting, Settings, Type};
use crate::report::{Report, one_of};

const SCHEMES: [&str; 6] =
    ["apex", "flow", "standardInvocableAction", "prompt", "generatePromptResponse", "system"];
const WITHOUT_INPUTS: &str = "system://ESTypeMessage";
const SYSTEM_TARGETS: [&str; 5] = [
    "MessagingRichLink",
    "MessagingChoices",
    "MessagingChoicesWithImages",
    "MessagingTimePicker",
    "ESTypeMessage",
];
const MESSAGING_COMPONENT: &str = "messaging_component";
pub(super) const WEB_COMPONENT: &str = "lightning_web_component";

/// An input of a response format, whose type may be on its line or in a `type:` entry.
impl Declaration {
    pub fn format_type(&self) -> Option<Type> {
        let (name, parameters) = self.settings.described_type("type");
        self.ty.or_else(|| match name? {
            "list" => Some(Type {
                scalar: parameters
                    .described_type("value")
                    .0
                    .and_then(Scalar::named)
                    .unwrap_or(Scalar::String),
                is_list: true,
            }),
            name => Scalar::named(name).map(Type::from),
        })
    }

    /// The parameters of the type or, for a list, of its items' type.
    pub fn item_parameters(&self) -> &Settings {
        let (_, parameters) = self.settings.described_type("type");
        if parameters.has("value") { parameters.described_type("value").1 } else { parameters }
    }

    /// The scheme of the `schema`, which names a component.
    pub fn component(&self) -> Option<&str> {
        split_uri(self.settings.text("schema")?).map(|(scheme, _)| scheme)
    }
}

pub(super) fn check(channel: &str, format: &Setting, report: &mut Report) {
    let fields = format.block();
    check_stored_name(&format.key, format.title, report);
    if format.key == BUILT_IN_FORMAT {
        report.add(
            Code::ResponseFormatReservedName,
            format.title,
            "`json` is the name of the built-in format. Choose another.",
        );
    }
    if let Some(source) = fields
        .value("source")
        .filter(|source| source.as_str().is_some_and(|text| !text.starts_with("response_format://")))
    {
        report.add(
            Code::ConstraintPattern,
            source.span,
            "`source` has the form `\"response_format://Name\"`.",
        );
    }
    check_target(fields, report);
    match (fields.get("inputs"), fields.text("target") == Some(WITHOUT_INPUTS)) {
        (None, false) => {
            report.absent(
                Code::MissingRequiredField,
                format.title,
                format.span,
                format!("`{}` needs `inputs`.", format.key),
            );
        }
        (Some(inputs), true) => {
            report.add(
                Code::ResponseFormatInputsIgnoredForTarget,
                inputs.title,
                "This target takes no inputs, and ignores these.",
            );
        }
        _ => {}
    }
    let inputs = fields.declarations("inputs");
    for input in inputs {
        if input.settings.has("schema") && inputs.len() > 1 {
            report.add(
                Code::ResponseFormatSchemaInputNotExclusive,
                input.name_span,
                "An input with a `schema` must be the format's only input.",
            );
        }
        check_input(channel, input, None, report);
    }
}

fn check_target(format: &Settings, report: &mut Report) {
    let Some((span, target)) = format.value("target").and_then(|value| Some((value.span, value.as_str()?)))
    else {
        return;
    };
    let (code, message) = match split_uri(target) {
        None => (Code::ResponseFormatInvalidTarget, "A target has the form `\"apex://Name\"`.".to_owned()),
        Some((scheme, _)) if !SCHEMES.contains(&scheme) => (
            Code::ResponseFormatUnsupportedTargetScheme,
            format!("A format's target starts with {}.", one_of(SCHEMES)),
        ),
        Some(("system", name)) if !SYSTEM_TARGETS.contains(&name) => (
            Code::ResponseFormatUnknownSystemTarget,
            format!("The known system targets are {}.", one_of(SYSTEM_TARGETS)),
        ),
        Some(_) => return,
    };
    report.add(code, span, message);
}

/// `top` is the top-level input that holds this one, if any.
fn check_input(channel: &str, input: &Declaration, top: Option<&Declaration>, report: &mut Report) {
    let span = input.name_span;
    let fields = input.item_parameters().declarations("fields");
    let (described, parameters) = input.settings.described_type("type");
    let is_object = input.format_type().is_some_and(|ty| ty.scalar == Scalar::Object);
    if described == Some("list") && !parameters.has("value") && !parameters.0.is_empty() {
        report.add(
            Code::ResponseFormatListMissingValue,
            span,
            "This list does not say what it holds. Add a line such as `value: string`.",
        );
    } else if is_object && fields.is_empty() && input.component().is_none() {
        report.add(
            Code::ResponseFormatObjectMissingFields,
            span,
            "This object has no `fields`, so the model cannot know what goes in it.",
        );
    } else if !is_object && !fields.is_empty() {
        report.add(
            Code::ResponseFormatFieldsOnNonObject,
            span,
            "Only an object, or a list of objects, has `fields`.",
        );
    }
    match (&input.default, top.and_then(Declaration::component)) {
        (Some(Expr { kind: ExprKind::List(items), span }), _) if !items.iter().all(Expr::is_literal) => {
            report.add(
                Code::ResponseFormatListDefaultNonPrimitive,
                *span,
                "A list's default holds only strings, numbers and booleans.",
            );
        }
        (Some(default), Some(WEB_COMPONENT))
            if !default.is_literal() && !matches!(default.kind, ExprKind::List(_)) =>
        {
            report.add(
                Code::ResponseFormatComponentNonLiteralDefault,
                default.span,
                "A web component's default is a literal.",
            );
        }
        (None, Some(MESSAGING_COMPONENT)) if fields.is_empty() => {
            report.add(
                Code::ResponseFormatMessagingComponentMissingDefault,
                span,
                "Each parameter of a messaging component needs a default.",
            );
        }
        _ => {}
    }
    if let Some((span, schema)) =
        input.settings.value("schema").and_then(|value| Some((value.span, value.as_str()?)))
        && let Some((code, message)) = schema_fault(channel, schema, top.is_some())
    {
        report.add(code, span, message);
    }
    fields.iter().for_each(|field| check_input(channel, field, top.or(Some(input)), report));
}

fn schema_fault(channel: &str, schema: &str, is_nested: bool) -> Option<(Code, &'static str)> {
    Some(match split_uri(schema) {
        None => {
            (Code::ResponseFormatInvalidSchemaUri, "A schema has the form `\"messaging_component://Name\"`.")
        }
        Some((scheme, _)) if scheme != MESSAGING_COMPONENT && scheme != WEB_COMPONENT => (
            Code::ResponseFormatUnsupportedSchemaType,
            "A schema is a `messaging_component` or a `lightning_web_component`.",
        ),
        Some((MESSAGING_COMPONENT, _)) if !matches!(channel, "messaging" | "whatsapp_business") => (
            Code::ResponseFormatComponentWrongSurface,
            "A messaging component works only on `messaging` and `whatsapp_business`.",
        ),
        Some((WEB_COMPONENT, _)) if channel != "customer_web_client" => (
            Code::ResponseFormatComponentWrongSurface,
            "A web component works only on `customer_web_client`.",
        ),
        Some(_) if is_nested => {
            (Code::ResponseFormatNestedSchema, "Only a top-level input can have a `schema`.")
        }
        Some((WEB_COMPONENT, name))
            if !name
                .split_once("__")
                .is_some_and(|(namespace, name)| is_api_name(namespace) && is_api_name(name)) =>
        {
            (
                Code::ResponseFormatInvalidComponentFqn,
                "A web component is named with its namespace, as in `c__orderCard`.",
            )
        }
        Some(_) => return None,
    })
}
