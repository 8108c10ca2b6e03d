//! Values for settings, variables and inputs, and the types of declarations.

use super::{Deed, Lister, Next, Topic, write};
use crate::edit::{Part, expression};
use crate::flow::options;
use crate::{Look, Operation, Path, Site, Slot, Step, Syntax};
use tableread_ide::Want;
use tableread_language::program::{Scalar, Type};
use tableread_language::schema::{Shape, about_word};
use tableread_syntax::ast::{Declaration, Reference};
use tableread_syntax::{Edit, Kind, Node, quote};

/// An expression cannot hold a list or an object, so there those start as `None`.
pub(super) fn empty_value(ty: Option<Type>) -> &'static str {
    ty.and_then(empty_default).filter(|value| !value.starts_with(['[', '{'])).unwrap_or("None")
}

pub fn empty_default(ty: Type) -> Option<&'static str> {
    match ty.scalar {
        _ if ty.is_list => Some("[]"),
        Scalar::Object => Some("{}"),
        Scalar::Boolean => Some("False"),
        Scalar::String | Scalar::Id => Some("\"\""),
        scalar => (scalar.representation() == Scalar::Number).then_some("0"),
    }
}

pub(super) fn type_of(site: &Site, reference: Node) -> Option<Type> {
    if site.is_in_flow() {
        return site
            .scope
            .resources(Want::Value)
            .iter()
            .find(|value| value.reference() == reference.text())?
            .ty;
    }
    let Reference { namespace, name, .. } = Reference::cast(reference)?;
    match namespace {
        "variables" => site.scope.variable(name.text())?.ty,
        "outputs" => site.scope.outputs().iter().find(|output| output.name == name.text())?.ty,
        _ => None,
    }
}

fn declared_type(site: &Site) -> Option<Type> {
    let written = Declaration::of(site.scope.entry()?).ty?;
    let scalar = Scalar::named(written.pair().map_or(written, |(_, item)| item).text())?;
    Some(Type { scalar, is_list: written.kind() == Kind::Index })
}

/// Whether the model fills an input that has no `with` (R10).
pub(crate) fn is_left_to_model(input: &Site) -> bool {
    let is_required =
        input.scope.inputs().iter().any(|one| one.name == input.path.name() && one.is_required());
    (is_required || input.is_in_flow()) && is_for_model(input)
}

pub(crate) fn by_model(site: &Site) -> &'static str {
    if site.is_in_flow() { "Determined by the agent" } else { "Filled by the model" }
}

/// Whether `input` is one of a reasoning action, rather than of a `run`.
fn is_for_model(input: &Site) -> bool {
    matches!(input.path.steps(), [.., Step::Entry(..), Step::Input(_)])
}

impl Lister<'_> {
    pub(super) fn values(&mut self, slot: &Slot) {
        let site = slot.path.find(self.analysis);
        let subject = slot
            .outer()
            .node(&site)
            .and_then(Node::first_child)
            .filter(|_| matches!(slot.part, Part::Node(_)));
        let (is_default, is_input) = (slot.part == Part::Default, slot.part == Part::Value);
        let ty = match subject {
            Some(subject) => type_of(&site, subject),
            None if is_default => declared_type(&site),
            None => site
                .scope
                .inputs()
                .iter()
                .find(|input| input.name == slot.path.name())
                .and_then(|input| input.ty),
        };
        let is = |scalar| ty.is_none_or(|ty| !ty.is_list && ty.scalar.representation() == scalar);
        // A literal shows in its own field again, even if the value was being written as text.
        let set = |code: &str| Deed {
            next: Some(Next::Look(slot.path.clone(), Look::Formula, false)),
            ..write(slot, code)
        };
        if is_for_model(&site) {
            self.offer(by_model(&site), "From the conversation", set("..."));
        }
        for option in subject.map(|subject| options(self.analysis, subject.text())).unwrap_or_default() {
            self.offer(option, "", set(option));
        }
        for (label, code, scalar) in [
            ("True", "True", Scalar::Boolean),
            ("False", "False", Scalar::Boolean),
            ("A text", "\"\"", Scalar::String),
            ("A number", "0", Scalar::Number),
        ] {
            if is(scalar) && (scalar != Scalar::Boolean || site.path.key() != "when") {
                self.offer(label, "", set(code));
            }
        }
        if let Some(counter) = subject.filter(|_| site.kind() == Some(Kind::Set) && is(Scalar::Number)) {
            self.offer("One more than now", "", set(&format!("{} + 1", counter.text())));
        }
        if !is_default || slot.path.first(1).key() == "connected_subagent" {
            // An input that the script lacks cannot tell which outputs it sees.
            let mut readable = site.scope.resources(Want::Value);
            readable.retain(|one| site.exists() || one.namespace != "outputs");
            self.resources(&readable, ty, &|to| set(&to.reference()));
        } else if let Some(empty) = ty.and_then(empty_default).filter(|empty| empty.starts_with(['[', '{'])) {
            self.offer("Empty", empty, set(empty));
        }
        self.offer("None", "", set("None"));
        if is_default {
            self.offer("No value", "", set(""));
        } else if is_input && site.exists() {
            self.offer("Not given", "", Operation::Remove(slot.path.clone()).into());
        }
        self.offer(
            "An expression",
            "Write it as text",
            Next::Look(slot.path.clone(), Look::Formula, true).into(),
        );
        match expression(self.typed) {
            _ if self.typed.is_empty() => {}
            Ok(kind)
                if kind != Kind::Word
                    && (self.typed.contains('@') || !is(Scalar::String) || ty.is_none()) =>
            {
                self.add(self.typed, "As written", set(self.typed))
            }
            _ if is(Scalar::String) => self.add(&quote(self.typed), "This text", set(&quote(self.typed))),
            _ => {}
        }
    }

    pub(super) fn setting(&mut self, path: &Path) {
        let site = path.find(self.analysis);
        let (Some(field), slot) = (site.scope.field, Slot::new(path.clone(), Syntax::Text)) else { return };
        let shown = |deed: Deed| Deed { next: Some(Next::Show(path.clone())), ..deed };
        let text = |text: &str| shown(Operation::Write(slot.clone(), text.to_owned()).into());
        match field.shape {
            Shape::Flag => {
                ["True", "False"].into_iter().for_each(|flag| self.offer(flag, "", write(&slot, flag)))
            }
            Shape::Reference => {
                for resource in site.scope.resources(Want::Setting) {
                    self.offer(
                        &resource.reference(),
                        &resource.about,
                        shown(write(&slot, resource.reference())),
                    );
                }
                if expression(self.typed) == Ok(Kind::Member) {
                    self.add(self.typed, "As written", shown(write(&slot, self.typed)));
                }
            }
            shape => {
                for known in field.suggestions() {
                    let mut deed = text(known);
                    deed.operations.extend(self.conversion(path, known));
                    self.offer(known, "", deed);
                }
                if !self.typed.is_empty()
                    && !matches!(shape, Shape::Choice(_))
                    && field.suggestions().all(|known| known != self.typed)
                {
                    self.add(&quote(self.typed), "This text", text(self.typed));
                }
            }
        }
        if site.exists() && !field.is_required && !field.is_collection() {
            self.offer("Not set", "", Operation::Remove(path.clone()).into());
        }
    }

    pub(super) fn types(&mut self, path: &Path) {
        let site = path.find(self.analysis);
        let Some(Declaration { ty: Some(written), default, .. }) = site.scope.entry().map(Declaration::of)
        else {
            return;
        };
        let is_variable = path.parent().key() == "variables";
        let scalars = Scalar::ALL.iter().filter(|scalar| match scalar {
            Scalar::Integer | Scalar::Long | Scalar::Time => !is_variable,
            scalar => **scalar != Scalar::Id,
        });
        for ty in [false, true]
            .into_iter()
            .flat_map(|is_list| scalars.clone().map(move |&scalar| Type { scalar, is_list }))
        {
            let mut edits = vec![Edit::new(written.span(), ty.to_string())];
            let is_alike = declared_type(&site).is_some_and(|old| {
                old.is_list == ty.is_list && old.scalar.representation() == ty.scalar.representation()
            });
            if let Some(default) =
                default.filter(|default| !is_alike && !matches!(default.kind(), Kind::None | Kind::Member))
            {
                edits.push(Edit::new(default.span(), empty_default(ty).unwrap_or("None")));
            }
            self.offer(&ty.to_string(), "", Operation::Edit(edits).into());
        }
    }

    pub(super) fn modifiers(&mut self, path: &Path) {
        let site = path.find(self.analysis);
        let Some(Declaration { modifier, ty: Some(ty), default }) = site.scope.entry().map(Declaration::of)
        else {
            return;
        };
        let (lead, source) =
            (modifier.unwrap_or(ty).span().before().to(ty.span().before()), path.below(&["source"]));
        let mut mutable = Deed::from(Operation::Edit(vec![Edit::new(lead, "mutable ")]));
        mutable
            .operations
            .extend(source.find(self.analysis).exists().then(|| Operation::Remove(source.clone())));
        let no_default = Edit::new(ty.span().after().to(default.unwrap_or(ty).span()), "");
        let linked = Deed {
            operations: vec![Operation::Edit(vec![Edit::new(lead, "linked "), no_default])],
            ..Topic::Setting(source).into()
        };
        for (word, deed) in [("mutable", mutable), ("linked", linked)] {
            self.offer(word, about_word(word).unwrap_or_default(), deed);
        }
    }
}
