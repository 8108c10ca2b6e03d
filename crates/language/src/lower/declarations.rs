//! Variables, inputs and outputs: `name: mutable type = default`.

use super::Lowerer;
use super::snippet::type_from_use;
use crate::program::{Declaration, Expr, Modifier, Scalar, Settings, Type};
use crate::report::one_of;
use crate::schema::{Fields, VARIABLE};
use crate::{Code, edits};
use rustc_hash::FxHashSet;
use tableread_syntax::ast::{self, Entry};
use tableread_syntax::{Edit, Fix, Kind, Node, is_name, quote};

impl<'a> Lowerer<'a, '_> {
    /// One declaration for each entry under `owner`, in order.
    pub(super) fn declarations(&mut self, owner: Entry<'a>, fields: Fields) -> Vec<Declaration> {
        self.reject_inline_value(owner);
        let count = owner.node.lines().count();
        if count == 0
            && !owner.node.is_broken()
            && matches!(owner.key_text(), "inputs" | "outputs" | "variables")
        {
            self.report_empty(owner);
        }
        let mut declarations: Vec<Declaration> = Vec::with_capacity(count);
        let mut names = FxHashSet::default();
        for line in owner.node.lines() {
            let Some(entry) = self.entry(line) else { continue };
            let name = entry.key_text();
            // Most lists are short, and a set costs more than looking through them.
            let is_repeated = if count < 16 {
                declarations.iter().any(|other| other.name == name)
            } else {
                !names.insert(name)
            };
            if is_repeated {
                self.report.add(
                    Code::DuplicateName,
                    entry.key.span(),
                    format!("`{name}` is already declared in this block."),
                );
            }
            declarations.push(self.declaration(entry, fields));
        }
        declarations
    }

    pub(super) fn report_empty(&mut self, entry: Entry) {
        let fix =
            Fix::new("Remove the empty block", vec![edits::remove_lines(self.source(), entry.node.span())]);
        let message = format!("`{}` is empty. Give it at least one line, or remove it.", entry.key_text());
        self.report.absent(Code::EmptyBlock, entry.title(), entry.node.span(), message).fix(fix);
    }

    fn declaration(&mut self, entry: Entry<'a>, fields: Fields) -> Declaration {
        self.check_declared_name(entry);
        if entry.node.is_broken() {
            self.names.note_strays(entry.key);
        }
        let written = ast::Declaration::of(entry);
        let mut declaration = Declaration {
            name: self.str(entry.key.string()),
            name_span: entry.key.span(),
            span: entry.node.span(),
            modifier: written.modifier.and_then(|modifier| self.modifier(modifier)),
            ty: None,
            default: written.default.map(|default| self.default(default)),
            settings: Settings::default(),
        };
        let is_described =
            fields.iter().any(|field| field.key == "type") && entry.node.lines().next().is_some();
        match written.ty {
            // Custom subagents bind a parameter by writing a variable in place of its type.
            Some(bound) if bound.kind() == Kind::Member => declaration.default = Some(self.expression(bound)),
            Some(value)
                if matches!(
                    value.kind(),
                    Kind::String | Kind::Template | Kind::True | Kind::False | Kind::Number
                ) && !std::ptr::eq(fields, VARIABLE) =>
            {
                let message = format!(
                    "This reads as a parameter called `{}` with no type, so Salesforce drops it. Check its indentation.",
                    declaration.name
                );
                self.report.add(Code::DroppedStatement, entry.node.head(), message);
            }
            Some(ty) => declaration.ty = self.declared_type(ty),
            None if is_described => {}
            None => {
                self.report_missing_type(entry);
                return declaration;
            }
        }
        declaration.settings = self.settings(entry.node, fields);
        declaration
    }

    /// Salesforce does not check a bare word here, but drops it.
    fn default(&mut self, node: Node<'a>) -> Expr {
        let mark = self.report.mark();
        let default = self.expression(node);
        if matches!(node.kind(), Kind::Word | Kind::Date | Kind::List | Kind::Dictionary) {
            self.report.soften_since(mark, "As it stands, Salesforce leaves it out of the default.");
        }
        default
    }

    fn check_declared_name(&mut self, entry: Entry) {
        let (key, name) = (entry.key.span(), entry.key.text());
        if let Some(second) = entry.name() {
            let joined = format!("{name}_{}", second.text());
            let fix = is_name(&joined).then(|| Fix::write(entry.title(), &joined));
            self.report
                .add(Code::CompositeKey, entry.title(), "A name is one word; join its parts with `_`.")
                .fix(fix);
        } else if name == "\"\"" {
            self.report.add(Code::EmptyFieldName, key, "A name cannot be empty.");
        } else if edits::is_reserved(name) {
            let message =
                format!("`{name}` is a word of the language. Choose another name, or put it in quotes.");
            self.report.add(Code::ReservedName, key, message).fix(Fix::write(key, &quote(name)));
        }
    }

    fn modifier(&mut self, word: Node) -> Option<Modifier> {
        Modifier::named(word.text()).or_else(|| {
            let meant = self.report.closest(word.text(), Modifier::names());
            let message = format!("`{}` cannot come before a type.", word.text());
            self.report.add(Code::InvalidModifier, word.span(), message).suggest(
                word.span(),
                meant,
                "Write `mutable` or `linked`.",
            );
            Modifier::named(meant?)
        })
    }

    fn declared_type(&mut self, node: Node) -> Option<Type> {
        let Some((container, item)) = node.pair().filter(|_| node.kind() == Kind::Index) else {
            return self.scalar(node).map(Type::from);
        };
        if container.text() != "list" {
            let meant = self.report.closest(container.text(), ["list"]);
            let message = "Only `list` takes a type in brackets, as in `list[string]`.";
            self.report.add(Code::InvalidTypeParameter, container.span(), message).suggest(
                container.span(),
                meant,
                "",
            );
        } else if item.kind() == Kind::Index {
            self.report.add(
                Code::NestedListType,
                item.span(),
                "A list cannot hold lists. Use `list[object]`.",
            );
            return None;
        }
        Some(Type { scalar: self.scalar(item)?, is_list: true })
    }

    fn scalar(&mut self, node: Node) -> Option<Scalar> {
        let scalar = Scalar::named(node.text());
        match scalar {
            Some(Scalar::Id) => {
                let message = "The type `id` is deprecated. Use `string`.";
                self.report
                    .add(Code::DeprecatedField, node.span(), message)
                    .fix(Fix::write(node.span(), "string"));
            }
            Some(_) => {}
            None => self.report_unknown_type(node),
        }
        scalar
    }

    pub(super) fn report_unknown_type(&mut self, node: Node) {
        let meant = match node.text().to_ascii_lowercase().as_str() {
            "str" | "text" => Some("string"),
            "int" | "float" | "double" | "decimal" => Some("number"),
            "bool" => Some("boolean"),
            "dict" | "map" => Some("object"),
            "list" | "array" => Some("list[string]"),
            word => self.report.closest(word, Scalar::names()),
        };
        let usual = format!(
            "The usual ones are {}.",
            one_of(["string", "number", "boolean", "object", "list[string]"])
        );
        let message = format!("`{}` is not a type.", &self.source()[node.head().range()]);
        self.report.add(Code::UnknownType, node.head(), message).suggest(node.span(), meant, &usual);
    }

    #[cold]
    fn report_missing_type(&mut self, entry: Entry<'a>) {
        let name = entry.key_text();
        let fix = self.declaration_on_one_line(entry);
        let diagnostic = self.report.add(
            Code::MissingType,
            entry.title(),
            format!("`{name}` needs a type, as in `{name}: mutable string`."),
        );
        if fix.is_some() {
            diagnostic
                .hint("Some articles spell a declaration over several lines, but Salesforce rejects that.")
                .fix(fix);
        }
    }

    /// Folds `mutable:`, `type:` and `default:` lines into the declaration's own line.
    fn declaration_on_one_line(&self, entry: Entry<'a>) -> Option<Fix> {
        let parts = ["mutable", "type", "default"].map(|key| entry.node.field(key));
        let [mutable, ty, default] = parts.map(|part| part?.inline_value());
        if parts.iter().all(Option::is_none) || entry.inline_value().is_some() || entry.node.is_broken() {
            return None;
        }
        let modifier = if mutable.is_some_and(|flag| flag.text().eq_ignore_ascii_case("true")) {
            "mutable "
        } else {
            ""
        };
        let ty = ty.map_or_else(|| type_from_use(self.root, entry.key_text(), default), Node::unquoted);
        let default = default.map(|value| format!(" = {}", value.text())).unwrap_or_default();
        let mut changes = vec![Edit::new(entry.node.head().after(), format!(" {modifier}{ty}{default}"))];
        changes
            .extend(parts.iter().flatten().map(|part| edits::remove_lines(self.source(), part.node.span())));
        Some(Fix::new("Write it on one line", changes))
    }
}
