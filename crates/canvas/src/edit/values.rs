//! Writes what a field holds.

use super::lines::{indented, line_at};
use super::{At, Change, Focus, Slot, Syntax, prose, structure};
use crate::{Path, Site, Step};
use tableread_ide::{Symbol, as_name};
use tableread_language::edits;
use tableread_language::schema::{Place, Shape};
use tableread_syntax::ast::{Declaration, Entry};
use tableread_syntax::{Edit, Kind, Node, Span, parse, quote};

/// A part of a line.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Part {
    /// That of an entry or of a `with`. The script may lack the whole line.
    Value,
    /// That of a declaration, which may have none.
    Default,
    /// The index of a child, of its child, and so on.
    Node(Vec<usize>),
}

impl Slot {
    pub fn new(path: Path, syntax: Syntax) -> Slot {
        Slot { path, syntax, part: Part::Value }
    }

    pub(crate) fn of(site: &Site, part: Part) -> Slot {
        Slot { path: site.path.clone(), syntax: Syntax::Code, part }
    }

    pub(crate) fn as_syntax(&self, syntax: Syntax) -> Slot {
        Slot { syntax, ..self.clone() }
    }

    pub(crate) fn route(&self) -> &[usize] {
        if let Part::Node(route) = &self.part { route } else { &[] }
    }

    pub(crate) fn child(&self, index: usize) -> Slot {
        Slot { part: Part::Node([self.route(), &[index]].concat()), ..self.clone() }
    }

    pub(crate) fn outer(&self) -> Slot {
        Slot {
            part: Part::Node(self.route().split_last().map_or(&[][..], |(_, outer)| outer).to_vec()),
            ..self.clone()
        }
    }

    pub(crate) fn node<'a>(&self, site: &Site<'a>) -> Option<Node<'a>> {
        let line = site.scope.line?;
        match &self.part {
            Part::Value => Entry::cast(line).map_or(line.children().nth(1), Entry::value),
            Part::Default => Declaration::of(Entry::cast(line)?).default,
            Part::Node(route) => route.iter().try_fold(line, |node, &index| node.children().nth(index)),
        }
    }
}

pub(super) fn write(site: &Site, slot: &Slot, text: &str) -> Result<Change, String> {
    let (node, is_blank) = (slot.node(site), text.trim().is_empty());
    let value = match slot.syntax {
        Syntax::Name => return rename(site, text),
        Syntax::Script => return script(site, text),
        Syntax::Prose => return write_prose(site, text),
        Syntax::Text if text.is_empty() && is_dispensable(site, slot) => return clear(site, slot),
        Syntax::Text => match node.filter(|node| node.kind() == Kind::Template) {
            Some(template) if !prose::has_stray_opening(text) => {
                return Ok(prose::write(template, template.span().end, text).into());
            }
            _ => quote(text),
        },
        _ if is_blank && (is_dispensable(site, slot) || slot.part == Part::Default) => {
            return clear(site, slot);
        }
        Syntax::Number if !is_number(text.trim()) => return Err("Type a number, such as 60 or 2.5.".into()),
        Syntax::Number => text.trim().to_owned(),
        Syntax::Code => grouped(site, slot, text.trim())?,
    };
    match (node, site.scope.entry(), site.path.steps().last()) {
        (Some(node), ..) => Ok(Edit::new(node.span(), value).into()),
        (_, Some(entry), _) if slot.part == Part::Default => Ok(Edit::new(
            entry.inline_value().ok_or("This needs a type first.")?.span().after(),
            format!(" = {value}"),
        )
        .into()),
        (_, Some(entry), _) => {
            let colon = entry.title().end as usize
                + site.source()[entry.title().end as usize..].find(':').map_or(0, |at| at + 1);
            Ok(Edit::new(Span::new(colon, colon), format!(" {value}")).into())
        }
        (.., Some(Step::Entry(key, ..))) => add(&site.parent(), &format!("{}: {value}", edits::key(key))),
        (.., Some(Step::Input(name))) => add(&site.parent(), &format!("with {} = {value}", edits::key(name))),
        _ => Err("The script no longer has this line.".into()),
    }
}

impl From<Edit> for Change {
    fn from(edit: Edit) -> Change {
        Change { edits: vec![edit], focus: Focus::Stays }
    }
}

fn add(parent: &Site, lines: &str) -> Result<Change, String> {
    Ok(Change { focus: Focus::Stays, ..structure::insert(parent, &At::End, lines)? })
}

/// Whether an empty field means that its line can go. A line with a comment stays.
fn is_dispensable(site: &Site, slot: &Slot) -> bool {
    let rest = &site.source()[site.span.after().to(line_at(site.source(), site.span.end)).range()];
    let is_optional = site.scope.field.is_some_and(|field| !field.is_required && !field.is_collection());
    slot.part == Part::Value && is_optional && (!site.exists() || rest.trim().is_empty())
}

fn clear(site: &Site, slot: &Slot) -> Result<Change, String> {
    let declaration = site.scope.entry().map(Declaration::of).filter(|_| slot.part == Part::Default);
    match declaration {
        Some(Declaration { ty: Some(ty), default: Some(default), .. }) => {
            Ok(Edit::new(ty.span().after().to(default.span()), "").into())
        }
        None if site.exists() => Ok(Change { focus: Focus::Stays, ..structure::remove(site)? }),
        _ => Ok(Change::default()),
    }
}

fn is_number(text: &str) -> bool {
    expression(text.strip_prefix('-').unwrap_or(text)) == Ok(Kind::Number)
}

/// The kind of expression that `text` is, or what is wrong with it.
pub(crate) fn expression(text: &str) -> Result<Kind, String> {
    const LEAD: &str = "with value = ";
    let line = [LEAD, text].concat();
    let tree = parse(&line);
    if let Some(error) = tree.errors.first() {
        return Err(error.message.clone());
    }
    let value = tree
        .root(&line)
        .first_child()
        .and_then(Node::first_child)
        .and_then(Node::pair)
        .map(|(_, value)| value);
    let whole = value.filter(|value| value.text() == text && !text.contains(['\n', '\r']));
    whole.map(Node::kind).ok_or("Write one value or test, on one line. Text goes in double quotes.".into())
}

/// An expression, in parentheses if what surrounds it would tear it apart.
fn grouped(site: &Site, slot: &Slot, text: &str) -> Result<String, String> {
    let is_loose = match (slot.outer().node(site).map(Node::kind), expression(text)?) {
        (Some(Kind::Binary(_) | Kind::Unary(_)), Kind::Conditional) => true,
        (Some(Kind::Binary(outer) | Kind::Unary(outer)), Kind::Binary(inner) | Kind::Unary(inner)) => {
            inner.precedence() < outer.precedence() || inner.is_comparison() && outer.is_comparison()
        }
        _ => false,
    };
    Ok(if is_loose { format!("({text})") } else { text.to_owned() })
}

fn write_prose(site: &Site, text: &str) -> Result<Change, String> {
    let (parent, source) = (site.parent(), site.source());
    let unit = edits::indent_unit(source);
    let Some(node) = site.scope.line else {
        return match (parent.scope.shape, parent.children().is_empty()) {
            _ if text.trim().is_empty() => Ok(Change::default()),
            (Shape::Prose | Shape::Instructions, true) if prose::count_references(text) == 0 => {
                write(&parent, &Slot::new(parent.path.clone(), Syntax::Text), text)
            }
            (Shape::Prose | Shape::Instructions, true) if !parent.exists() => add(
                &parent.parent(),
                &format!("{}: {}", parent.path.key(), prose::fresh_value(text, "", unit)),
            ),
            _ => add(&parent, &prose::fresh(text)),
        };
    };
    match node.kind() {
        Kind::Say => Ok(Edit::new(node.first_child().unwrap_or(node).span(), quote(text)).into()),
        _ if text.is_empty()
            && parent.inline_prose().is_some()
            && is_dispensable(&parent, &Slot::new(Path::default(), Syntax::Text)) =>
        {
            Ok(Change { focus: Focus::Stays, ..structure::remove(&parent)? })
        }
        Kind::Template if text.trim().is_empty() && is_spare(site, &parent) => {
            Ok(Change { focus: Focus::Stays, ..structure::remove(site)? })
        }
        Kind::Template => Ok(prose::write(node, site.span.end, text).into()),
        // Only text after `|` has its references filled in.
        Kind::String if prose::count_references(text) > prose::count_references(&node.string()) => {
            let (line, title) =
                (line_at(source, node.span().end), parent.scope.entry().map_or(node.span(), Entry::title));
            let comment = source[node.span().end as usize..line.end as usize].trim();
            let mut edits = vec![Edit::new(
                title.after().to(line),
                format!(": {}", prose::fresh_value(text, parent.indent(), unit)),
            )];
            edits.extend(
                (!comment.is_empty())
                    .then(|| Edit::new(title.before(), format!("{comment}\n{}", parent.indent()))),
            );
            Ok(Change { edits, focus: Focus::Stays })
        }
        Kind::String => Ok(Edit::new(node.span(), quote(text)).into()),
        _ => Err("The script no longer has this text.".into()),
    }
}

/// Whether prose is where instructions end in an empty field anyway, with no comment near it to disturb.
fn is_spare(prose: &Site, parent: &Site) -> bool {
    let before = &prose.source()[parent.span.start as usize..prose.span.start as usize];
    matches!(parent.scope.shape, Shape::Logic(Place::Instructions))
        && !parent.scope.in_branch
        && parent.span.end == prose.span.end
        && !before.contains('#')
}

fn rename(site: &Site, typed: &str) -> Result<Change, String> {
    let entry = site.scope.entry().ok_or("The script no longer has this name.")?;
    let symbol =
        Symbol::at(site.scope.analysis, entry.own_name().span().start).ok_or("This name cannot change.")?;
    let name = as_name(typed);
    let step = if entry.name().is_some() { Step::named(entry.key_text(), &name) } else { Step::key(&name) };
    Ok(Change { edits: symbol.rename(&name)?, focus: Focus::Path(site.path.parent().then(step)) })
}

fn script(site: &Site, text: &str) -> Result<Change, String> {
    match site.exists() {
        _ if site.path.steps().is_empty() => Ok(Edit::new(site.span, text).into()),
        true if text.trim().is_empty() => structure::remove(site),
        true => Ok(Change {
            focus: Focus::Line(0),
            ..Edit::new(site.extent(), indented(text, site.editable().1)).into()
        }),
        false if text.trim().is_empty() => Ok(Change::default()),
        false => structure::insert(&site.parent(), &At::End, text),
    }
}
