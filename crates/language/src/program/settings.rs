//! The parts of a script that are data. They keep the shape that the schema gives them.

use super::expression::words;
use super::{BlockId, Expr, ExprKind, Str};
use std::borrow::Cow;
use std::fmt;
use tableread_syntax::Span;

#[derive(Debug, Default)]
pub struct Settings(pub Vec<Setting>);

#[derive(Debug)]
pub struct Setting {
    pub key: Str,
    /// The second word of the key, as in `connection messaging`.
    pub name: Option<Str>,
    /// The key and the name.
    pub title: Span,
    /// The whole entry.
    pub span: Span,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    Value(Expr),
    Block(Settings),
    /// A `- ` list of blocks.
    Items(Vec<Settings>),
    Declarations(Vec<Declaration>),
    /// `type: list`, with its parameters.
    Type(Str, Settings),
    Logic(BlockId),
}

static NO_SETTINGS: Settings = Settings(Vec::new());

impl Settings {
    pub fn get(&self, key: &str) -> Option<&Setting> {
        self.0.iter().find(|setting| setting.key == key)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// The entries with this key and a name, such as all connections.
    pub fn named<'a>(&'a self, key: &'a str) -> impl Iterator<Item = (&'a str, &'a Setting)> {
        let with_key = self.0.iter().filter(move |setting| setting.key == key);
        with_key.filter_map(|setting| Some((setting.name.as_deref()?, setting)))
    }

    /// A block that is absent reads as an empty one.
    pub fn block(&self, key: &str) -> &Settings {
        self.get(key).map_or(&NO_SETTINGS, Setting::block)
    }

    pub fn value(&self, key: &str) -> Option<&Expr> {
        self.get(key)?.value()
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.string(key).map(Str::as_str)
    }

    pub fn string(&self, key: &str) -> Option<&Str> {
        if let ExprKind::String(text) = &self.value(key)?.kind { Some(text) } else { None }
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        if let ExprKind::Boolean(flag) = self.value(key)?.kind { Some(flag) } else { None }
    }

    pub fn is(&self, key: &str) -> bool {
        self.flag(key) == Some(true)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        if let ExprKind::Number(number) = self.value(key)?.kind { Some(number) } else { None }
    }

    pub fn list(&self, key: &str) -> &[Expr] {
        if let Some(ExprKind::List(items)) = self.value(key).map(|value| &value.kind) { items } else { &[] }
    }

    pub fn items(&self, key: &str) -> &[Settings] {
        if let Some(Content::Items(items)) = self.content(key) { items } else { &[] }
    }

    pub fn declarations(&self, key: &str) -> &[Declaration] {
        if let Some(Content::Declarations(declarations)) = self.content(key) { declarations } else { &[] }
    }

    pub fn logic(&self, key: &str) -> BlockId {
        if let Some(Content::Logic(block)) = self.content(key) { *block } else { BlockId::EMPTY }
    }

    /// The name in a `type:` or `value:` entry, and the parameters under it.
    pub fn described_type(&self, key: &str) -> (Option<&str>, &Settings) {
        match self.content(key) {
            Some(Content::Type(name, parameters)) => (Some(name), parameters),
            _ => (None, &NO_SETTINGS),
        }
    }

    /// Adds to the declarations under `key`, which is made if it is absent.
    pub(crate) fn declare(&mut self, key: &'static str, declaration: Declaration) {
        let span = declaration.span;
        match self.0.iter_mut().find(|setting| setting.key == key).map(|setting| &mut setting.content) {
            Some(Content::Declarations(declarations)) => declarations.push(declaration),
            _ => self.0.push(Setting {
                key: key.into(),
                name: None,
                title: span,
                span,
                content: Content::Declarations(vec![declaration]),
            }),
        }
    }

    fn content(&self, key: &str) -> Option<&Content> {
        self.get(key).map(|setting| &setting.content)
    }

    /// The `label`, or else `name` in title case.
    pub fn label<'a>(&'a self, name: &str) -> Cow<'a, str> {
        self.text("label").map_or_else(|| title_case(name).into(), Cow::Borrowed)
    }
}

impl Setting {
    pub fn block(&self) -> &Settings {
        if let Content::Block(settings) = &self.content { settings } else { &NO_SETTINGS }
    }

    pub fn value(&self) -> Option<&Expr> {
        if let Content::Value(value) = &self.content { Some(value) } else { None }
    }
}

/// A variable, an input or an output.
#[derive(Debug)]
pub struct Declaration {
    pub name: Str,
    pub name_span: Span,
    pub span: Span,
    pub modifier: Option<Modifier>,
    /// `None` if it is missing or wrong, or if a binding stands in its place.
    pub ty: Option<Type>,
    pub default: Option<Expr>,
    pub settings: Settings,
}

impl Declaration {
    pub(crate) fn new(name: Str, ty: Option<Type>, span: Span) -> Self {
        Declaration {
            name,
            name_span: span,
            span,
            modifier: None,
            ty,
            default: None,
            settings: Settings::default(),
        }
    }

    /// Whether it stands for a part of a flow, such as `classify.output`, rather than being declared.
    pub fn is_implicit(&self) -> bool {
        self.name.contains('.')
    }

    pub fn description(&self) -> &str {
        self.settings.text("description").unwrap_or_default()
    }

    pub fn is_linked(&self) -> bool {
        self.modifier == Some(Modifier::Linked)
    }

    /// Whether the host may supply the value before the conversation starts.
    pub fn is_context(&self) -> bool {
        self.is_linked() || matches!(self.settings.text("visibility"), Some("External" | "external"))
    }

    /// Whether an input must be given (R10).
    pub fn is_required(&self) -> bool {
        self.default.is_none() && self.settings.is("is_required")
    }

    /// Whether an output is kept from the model (R12).
    pub fn is_filtered(&self) -> bool {
        self.settings.is("filter_from_agent") || self.settings.flag("is_used_by_planner") == Some(false)
    }
}

words! {
    Modifier {
        Mutable = "mutable",
        Linked = "linked",
    }
}

words! {
    Scalar {
        String = "string",
        Number = "number",
        Boolean = "boolean",
        Object = "object",
        Currency = "currency",
        Date = "date",
        DateTime = "datetime",
        Time = "time",
        Timestamp = "timestamp",
        Id = "id",
        Integer = "integer",
        Long = "long",
    }
}

impl Scalar {
    /// The kind of value that holds this type at run time: string, number, boolean or object.
    pub fn representation(self) -> Scalar {
        match self {
            Scalar::Currency | Scalar::Integer | Scalar::Long => Scalar::Number,
            Scalar::Date | Scalar::DateTime | Scalar::Time | Scalar::Timestamp | Scalar::Id => Scalar::String,
            other => other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub scalar: Scalar,
    pub is_list: bool,
}

impl Type {
    /// That of a field in a node's `outputs`.
    pub fn of_schema(schema: &Settings) -> Option<Type> {
        let is_list = schema.text("type") == Some("array");
        let scalar = Scalar::named(if is_list { schema.block("items") } else { schema }.text("type")?);
        Some(Type { scalar: scalar.or(is_list.then_some(Scalar::Object))?, is_list })
    }
}

impl From<Scalar> for Type {
    fn from(scalar: Scalar) -> Self {
        Type { scalar, is_list: false }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.is_list {
            write!(out, "list[{}]", self.scalar.name())
        } else {
            out.write_str(self.scalar.name())
        }
    }
}

/// The label that Salesforce derives from a name: `order_id2` and `orderId2` become `Order Id 2`.
pub fn title_case(name: &str) -> String {
    let mut title = String::with_capacity(name.len() + 4);
    let mut previous = ' ';
    for character in name.chars().map(|character| if character == '_' { ' ' } else { character }) {
        let splits = previous.is_ascii_lowercase() && character.is_ascii_uppercase()
            || previous.is_ascii_alphabetic() && character.is_ascii_digit()
            || previous.is_ascii_digit() && character.is_ascii_alphabetic();
        if splits {
            title.push(' ');
        }
        title.push(if splits || !previous.is_ascii_alphanumeric() {
            character.to_ascii_uppercase()
        } else {
            character
        });
        previous = character;
    }
    title
}
