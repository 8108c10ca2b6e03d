//! Values, references, and conditions as a row of variable, operator and value.

use super::{Control, Drawer, Face, Look};
use crate::edit::Part;
use crate::menus::{Topic, by_model};
use crate::{Menu, Site, Slot, Syntax};
use tableread_ide::Want;
use tableread_language::program::Keyword;
use tableread_syntax::ast::Reference;
use tableread_syntax::{Kind, Node, Operator};

/// Each test with what stands before and after the variable. `_` is the value.
pub(crate) const OPERATORS: [(&str, &str, &str); 10] = [
    ("is", "", " == _"),
    ("is not", "", " != _"),
    ("is less than", "", " < _"),
    ("is at most", "", " <= _"),
    ("is more than", "", " > _"),
    ("is at least", "", " >= _"),
    ("is true", "", ""),
    ("is false", "not ", ""),
    ("has no value", "", " is None"),
    ("has a value", "", " is not None"),
];

/// A test that the builder can show.
pub(crate) struct Clause<'a> {
    pub subject: Node<'a>,
    /// An index into [`OPERATORS`].
    pub operator: usize,
    pub value: Option<Node<'a>>,
}

impl<'a> Clause<'a> {
    pub(crate) fn cast(node: Node<'a>) -> Option<Self> {
        let (subject, before, after, value) = match (node.kind(), node.pair()) {
            (Kind::Binary(operator @ (Operator::Is | Operator::IsNot)), Some((left, right))) => {
                (left, "", format!(" {} {}", operator.text(), right.text()), None)
            }
            (Kind::Binary(operator), Some((left, right))) => {
                (left, "", format!(" {} _", operator.text()), Some(right))
            }
            (Kind::Unary(Operator::Not), _) => (node.first_child()?, "not ", String::new(), None),
            _ => (node, "", String::new(), None),
        };
        let operator = OPERATORS.iter().position(|operator| operator.1 == before && operator.2 == after)?;
        is_reference(subject).then_some(Clause { subject, operator, value })
    }
}

/// `@variables.a`, or in a flow something as long as `@generator.a.output.b`.
fn is_reference(node: Node) -> bool {
    let is_part = |part: &Node| matches!(part.kind(), Kind::Member | Kind::Index);
    let root = std::iter::successors(Some(node), |part| part.first_child().filter(is_part))
        .last()
        .and_then(Reference::cast);
    root.is_some_and(|root| {
        root.node.span() == node.span()
            || root.namespace == "request"
            || Keyword::named(root.namespace).is_some()
    })
}

impl Drawer<'_> {
    pub(super) fn reference(&self, site: &Site, slot: Slot, label: &str, want: Want) -> Option<Control> {
        let node = Reference::cast(slot.node(site)?)?.node;
        Some(self.checked(
            Control::picker(label, node.text(), Face::Chip, Menu(Topic::Reference(slot, want))),
            node.span(),
        ))
    }

    /// `None` for a value of several lines.
    pub(super) fn value(
        &self,
        site: &Site,
        slot: &Slot,
        label: &str,
        controls: &mut Vec<Control>,
    ) -> Option<()> {
        let node = slot.node(site);
        let (span, written) = node.map_or((site.span.before(), ""), |node| (node.span(), node.text()));
        let menu = || Menu(Topic::Value(slot.clone()));
        let pick = |shown: &str, face| self.checked(Control::picker(label, shown, face, menu()), span);
        let field = |text: &str, syntax| self.field(label, text, slot.as_syntax(syntax), span);
        let control = match node.map(|node| (node, node.kind())) {
            _ if written.contains('\n') => return None,
            _ if self.looks.has(&site.path, Look::Formula) => field(written, Syntax::Code),
            None if slot.part == Part::Default => pick("no value", Face::Blank),
            None if crate::menus::is_left_to_model(site) => pick(by_model(site), Face::Blank),
            None => pick("Not given", Face::Blank),
            Some((_, Kind::Ellipsis)) => pick(by_model(site), Face::Word),
            Some((_, Kind::True | Kind::False | Kind::None)) => pick(written, Face::Word),
            Some((node, _)) if is_reference(node) => pick(written, Face::Chip),
            Some((node, Kind::String)) => field(&node.string(), Syntax::Text),
            Some((_, Kind::Number)) => field(written, Syntax::Number),
            Some((node, Kind::Unary(Operator::Minus))) if node.first_child()?.kind() == Kind::Number => {
                field(written, Syntax::Number)
            }
            Some(_) => field(written, Syntax::Code),
        };
        let is_field = matches!(control.kind, super::ControlKind::Field(..));
        controls.push(control.leading());
        controls
            .extend(is_field.then(|| Control::picker(&format!("Change {label}"), "", Face::More, menu())));
        Some(())
    }

    /// The test of a branch or of a filter.
    pub(super) fn condition(&self, site: &Site) -> Option<Vec<Control>> {
        self.test(site, Slot::of(site, Part::Node(vec![0])))
    }

    pub(super) fn test(&self, site: &Site, slot: Slot) -> Option<Vec<Control>> {
        let mut controls = Vec::new();
        let whole = slot.node(site).filter(|test| !test.text().contains('\n'))?;
        if self.looks.has(&site.path, Look::Formula) {
            controls.push(self.field("Condition", whole.text(), slot.clone(), whole.span()).leading());
        } else {
            self.clauses(site, &slot, &mut controls)?;
        }
        controls.push(Control::picker("Change the condition", "", Face::More, Menu(Topic::Condition(slot))));
        Some(controls)
    }

    fn clauses(&self, site: &Site, slot: &Slot, controls: &mut Vec<Control>) -> Option<()> {
        let node = slot.node(site)?;
        match (node.kind(), Clause::cast(node)) {
            (Kind::Binary(joint @ (Operator::And | Operator::Or)), _) => {
                self.clauses(site, &slot.child(0), controls)?;
                controls.push(Control::words(joint.text()));
                self.clauses(site, &slot.child(1), controls)?;
            }
            (Kind::Group, _) => {
                controls.push(Control::words("("));
                self.clauses(site, &slot.child(0), controls)?;
                controls.push(Control::words(")"));
            }
            (_, Some(Clause { subject, operator, value })) => {
                let variable = Control::picker(
                    "Variable",
                    subject.text(),
                    Face::Chip,
                    Menu(Topic::Subject(slot.clone())),
                );
                controls.push(self.checked(variable, subject.span()));
                controls.push(Control::picker(
                    "Operator",
                    OPERATORS[operator].0,
                    Face::Word,
                    Menu(Topic::Operator(slot.clone())),
                ));
                if value.is_some() {
                    self.value(site, &slot.child(1), "Value", controls)?;
                }
            }
            _ => controls.push(self.field("Condition", node.text(), slot.clone(), node.span()).leading()),
        }
        Some(())
    }
}
