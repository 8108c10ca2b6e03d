//! Builds tests from a variable, an operator and a value.

use super::values::{empty_value, type_of};
use super::{Deed, Lister, Next, Topic, branch, write};
use crate::draw::{Clause, OPERATORS};
use crate::edit::expression;
use crate::flow::options;
use crate::{Look, Operation, Site, Slot, Spot};
use tableread_ide::{Resource, Want};
use tableread_language::program::Scalar;
use tableread_syntax::{Kind, Node, Operator};

/// The test that a variable starts with.
fn test_of(site: &Site, subject: &Resource) -> String {
    match (subject.reference(), empty_value(subject.ty)) {
        (name, _) if let Some(option) = options(site.scope.analysis, &name).first() => {
            format!("{name} == {option}")
        }
        // A route can neither be a value alone, nor compare with `True`.
        (name, "False") if site.is_in_flow() => format!("not not {name}"),
        (name, "False") => format!("{name} == True"),
        (name, "None") if subject.namespace != "system_variables" => format!("{name} is not None"),
        (name, "None") => format!("{name} == \"\""),
        (name, value) => format!("{name} == {value}"),
    }
}

impl Lister<'_> {
    /// A test for each variable, and what is typed if that is a test already.
    pub(crate) fn tests(&mut self, site: &Site, deed: &dyn Fn(&str) -> Deed) {
        self.references(site, Want::Value, None, &|subject| deed(&test_of(site, subject)));
        if self.typed.contains('@') && expression(self.typed).is_ok() {
            self.add(self.typed, "As written", deed(self.typed));
        }
    }

    pub(super) fn first_test(&mut self, spot: &Spot, word: &str) {
        let mut parent = spot.parent.find(self.analysis);
        if word == "available when" {
            // A filter is tested before the action has any outputs.
            parent = parent.parent();
            return self
                .tests(&parent, &|test| Operation::Insert(spot.clone(), format!("{word} {test}")).into());
        }
        self.tests(&parent, &|test| branch(&parent, spot.clone(), format!("{word} {test}:")));
    }

    pub(super) fn condition(&mut self, slot: &Slot) {
        for (label, about, word) in
            [("And…", "Both tests must hold", "and"), ("Or…", "Either test will do", "or")]
        {
            self.offer(label, about, Topic::Join(slot.clone(), word).into());
        }
        for (label, is_on) in [("Write it as text", true), ("Use the builder", false)] {
            self.offer(label, "", Next::Look(slot.path.clone(), Look::Formula, is_on).into());
        }
    }

    pub(super) fn further_test(&mut self, slot: &Slot, word: &str) {
        let site = slot.path.find(self.analysis);
        let Some(whole) = slot.node(&site) else { return };
        let operand = |text: &str| match expression(text) {
            Ok(Kind::Conditional) => format!("({text})"),
            Ok(Kind::Binary(Operator::Or)) if word == "and" => format!("({text})"),
            _ => text.to_owned(),
        };
        self.tests(&site, &|test| write(slot, format!("{} {word} {}", operand(whole.text()), operand(test))));
    }

    pub(super) fn subjects(&mut self, slot: &Slot) {
        let site = slot.path.find(self.analysis);
        let Some((node, clause)) = slot.node(&site).and_then(|node| Some((node, Clause::cast(node)?))) else {
            return;
        };
        let ty = type_of(&site, clause.subject);
        let outer = slot.outer();
        if let Some(joined) = outer.node(&site).filter(|outer| matches!(outer.kind(), Kind::Binary(_)))
            && let Some(other) = joined.children().find(|operand| operand.span() != node.span())
        {
            self.offer("Remove this test", "", write(&outer, other.text()));
        }
        // The rest of the test stays, if it still fits.
        self.references(&site, Want::Value, None, &|subject| match ty.is_none() || subject.ty == ty {
            true => write(slot, node.text().replacen(clause.subject.text(), &subject.reference(), 1)),
            false => write(slot, test_of(&site, subject)),
        });
    }

    pub(super) fn operators(&mut self, slot: &Slot) {
        let site = slot.path.find(self.analysis);
        let Some(Clause { subject, value, .. }) = slot.node(&site).and_then(Clause::cast) else { return };
        let ty = type_of(&site, subject);
        let is = |wanted: &[Scalar]| {
            ty.is_none_or(|ty| {
                !ty.is_list && wanted.iter().any(|&one| one == ty.scalar || one == ty.scalar.representation())
            })
        };
        for (label, before, after) in OPERATORS {
            let fits = match after {
                "" => is(&[Scalar::Boolean]),
                _ if after.contains(['<', '>']) => {
                    is(&[Scalar::Number, Scalar::Date, Scalar::DateTime, Scalar::Timestamp])
                }
                _ => true,
            };
            if fits {
                let before = if after.is_empty() && before.is_empty() && site.path.key() == "when" {
                    "not not "
                } else {
                    before
                };
                let test =
                    [before, subject.text(), &after.replace('_', value.map_or(empty_value(ty), Node::text))]
                        .concat();
                self.offer(label, after.trim_end_matches('_').trim(), write(slot, test));
            }
        }
    }
}
