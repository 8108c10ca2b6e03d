//! Adds, removes, moves and copies whole blocks.

use super::lines::{dedented, indented, is_blank, line_above, line_at, line_below, rank, split_lines};
use super::{At, Change, Focus, Spot, prose};
use crate::{Site, Step};
use tableread_language::edits;
use tableread_language::schema::{Place, Shape};
use tableread_syntax::{Edit, Kind, Role, Span};

pub(super) fn insert(parent: &Site, at: &At, lines: &str) -> Result<Change, String> {
    let (_, unit) = nearest(parent).inner_indent();
    let levelled = split_lines(lines).map(|line| {
        let rest = line.trim_start_matches('\t');
        unit.repeat(line.len() - rest.len()) + rest
    });
    place(parent, at, &levelled.collect::<Vec<_>>().join("\n"))
}

/// The site itself, or the innermost one around it that exists.
fn nearest<'a>(site: &Site<'a>) -> Site<'a> {
    if site.exists() { site.clone() } else { nearest(&site.parent()) }
}

/// Puts `text` under `parent`, which is made first if the script lacks it.
fn place(parent: &Site, at: &At, text: &str) -> Result<Change, String> {
    if !parent.exists() {
        let Some(Step::Entry(key, name, _)) = parent.path.steps().last() else {
            return Err("The script no longer has this block.".into());
        };
        let is_arrowed = matches!(
            parent.scope.shape,
            Shape::Instructions
                | Shape::Logic(Place::Instructions | Place::Workflow | Place::Steps | Place::Next)
        );
        let head = [
            edits::key(key).as_str(),
            if name.is_empty() { "" } else { " " },
            name,
            if is_arrowed { ": ->" } else { ":" },
        ]
        .concat();
        let whole = format!("{head}\n{}", indented(text, &nearest(parent).inner_indent().1));
        let mut change = place(&parent.parent(), &At::End, &whole)?;
        if let Focus::Line(below) = &mut change.focus {
            *below += 1;
        }
        return Ok(change);
    }
    let (source, children) = (parent.source(), parent.children());
    let block = indented(text, &parent.inner_indent().0);
    let is_spaced = parent.path.steps().is_empty()
        || matches!(&children[..], [.., last] if children.len() > 1 && last.kind() == Some(Kind::Entry) && follows_blank(last));
    let gap = if is_spaced { "\n\n" } else { "\n" };
    let existing = |step| children.iter().find(|child| child.path.steps().last() == Some(step));
    let after = |span: Span, gap: &str| (vec![Edit::new(span.after(), [gap, &block].concat())], gap.len());
    let before = |site: &Site| (vec![Edit::new(site.commented_extent().before(), [&block, gap].concat())], 0);
    let code = split_lines(text).position(|line| !line.starts_with('#')).unwrap_or(0);
    let (edits, below) = match (at, &children[..]) {
        // Empty prose only holds a branch open.
        (_, [only]) if only.text() == "|" => (vec![Edit::new(line_at(source, only.span.start), &block)], 0),
        (At::Before(step), _) if let Some(site) = existing(step) => before(site),
        (At::After(step), _) if let Some(site) = existing(step) => after(site.extent(), gap),
        (At::Prose(step, count), _) if let Some(site) = existing(step) => match prose::split(site, *count) {
            Some((line, reopened)) => {
                let (mut edits, below) =
                    after(if reopened.is_some() { line } else { line.to(site.extent()) }, "\n");
                edits.extend(reopened);
                (edits, below)
            }
            None if site.text() == "|" => (vec![Edit::new(line_at(source, site.span.start), &block)], 0),
            None => before(site),
        },
        (_, []) if parent.path.steps().is_empty() => {
            let is_fresh = line_at(source, source.len() as u32).range().is_empty();
            (
                vec![Edit::new(
                    parent.span.after(),
                    [if is_fresh { "" } else { "\n" }, &block, "\n"].concat(),
                )],
                usize::from(!is_fresh),
            )
        }
        // A block with no lines is the word `empty`.
        (_, []) if let Some(word) = parent.scope.line.and_then(|line| line.child(Kind::Block)) => {
            (vec![Edit::new(line_at(source, word.span().start).before().to(word.span()), &block)], 0)
        }
        (_, []) => after(line_at(source, parent.span.start), "\n"),
        (_, [first, ..]) => {
            let own = rank(parent, split_lines(text).nth(code).unwrap_or_default());
            let ranked = children.iter().map(|child| (rank(parent, child.text()), child));
            match ranked.filter(|(rank, _)| *rank <= own).max_by_key(|(rank, _)| *rank) {
                Some((_, last)) => after(last.extent(), gap),
                None => before(first),
            }
        }
    };
    Ok(Change { edits, focus: Focus::Line(below + code) })
}

fn follows_blank(site: &Site) -> bool {
    line_above(site.source(), site.commented_extent()).is_some_and(|line| is_blank(site.source(), line))
}

pub(super) fn remove(site: &Site) -> Result<Change, String> {
    Ok(Change { edits: vec![removal(site, site.extent())?], focus: Focus::Path(site.path.parent()) })
}

/// Takes out the lines `gone`, and any block around them that would be left empty.
fn removal(site: &Site, gone: Span) -> Result<Edit, String> {
    let (source, parent) = (site.source(), site.parent());
    if site.kind() == Some(Kind::Binding) {
        return unbinding(site, &parent);
    }
    let siblings = parent.children().len();
    if parent.kind() == Some(Kind::If) && siblings > 1 && site.span.start == parent.span.start {
        return Err(
            "A branch needs at least one step. Add another first, or delete the whole conditional.".into()
        );
    }
    if siblings == 1
        && parent.scope.field.is_some_and(|field| field.is_required)
        && parent.scope.analysis.program.is_flow()
    {
        return match parent.scope.shape {
            Shape::Logic(Place::Instructions) => Ok(Edit::new(site.span, "|")),
            _ => Err(format!(
                "`{}` needs at least one line. Add another first, or delete the whole block.",
                parent.path.key()
            )),
        };
    }
    let is_container = match parent.kind() {
        Some(Kind::If) => true,
        Some(Kind::Branch)
            if matches!(site.scope.place, Place::Instructions | Place::System)
                && siblings == 1
                && site.text() != "|" =>
        {
            return Ok(Edit::new(gone, [site.indent(), "|"].concat()));
        }
        Some(Kind::Branch) => true,
        Some(Kind::Entry) => {
            !parent.scope.is_declaration() || parent.scope.shape.place() == Some(Place::Workflow)
        }
        _ => false,
    };
    if siblings > 1 || !is_container {
        return Ok(Edit::new(with_line_break(source, gone), ""));
    }
    // The comments in a block that goes only because it is empty were not asked to go.
    let whole = parent.extent();
    let mut edit = removal(&parent, whole)?;
    let removed = &source[edit.span.range()];
    let indent =
        removed[..removed.len() - removed.trim_start().len()].rsplit(['\n', '\r']).next().unwrap_or_default();
    let (before, after) = if edit.span.start < whole.start { ("\n", "") } else { ("", "\n") };
    for (role, span) in
        site.scope.analysis.tree.tokens_from(whole.start).take_while(|(_, span)| span.start < whole.end)
    {
        if role == Role::Comment && !gone.contains(span) {
            edit.text += &[before, indent, &source[span.range()], after].concat();
        }
    }
    Ok(edit)
}

/// Lines with the break before them, and with the blank lines that set them apart.
fn with_line_break(source: &str, lines: Span) -> Span {
    let is_spaced = line_below(source, lines).is_none_or(|below| is_blank(source, below));
    let mut above = std::iter::successors(line_above(source, lines), |&line| line_above(source, line));
    match above.find(|&line| !is_spaced || !is_blank(source, line)) {
        Some(kept) => kept.after().to(lines),
        None => tableread_syntax::line_span(source, lines),
    }
}

/// A binding may share its `with`, or its line.
fn unbinding(site: &Site, call: &Site) -> Result<Edit, String> {
    let (source, span) = (site.source(), site.span);
    let (before, after) = (source[..span.start as usize].trim_end(), &source[span.end as usize..]);
    if let Some(rest) = after.trim_start_matches(' ').strip_prefix(',') {
        return Ok(Edit::new(
            Span::new(span.start as usize, source.len() - rest.trim_start_matches(' ').len()),
            "",
        ));
    }
    let start = before
        .strip_suffix(',')
        .or(before.strip_suffix("with"))
        .ok_or("This input has no `with`.")?
        .trim_end();
    let is_own_line = before.ends_with("with") && line_at(source, span.start).start > call.span.start;
    Ok(Edit::new(
        if is_own_line {
            with_line_break(source, site.extent())
        } else {
            Span::new(start.len(), span.end as usize)
        },
        "",
    ))
}

pub(super) fn relocate(site: &Site, spot: &Spot) -> Result<Change, String> {
    let (parent, target) = (site.parent(), spot.parent.find(site.scope.analysis));
    let is_statement = |parent: &Site| {
        site.kind() != Some(Kind::Entry)
            && parent.scope.shape.place().is_some()
            && parent.kind() != Some(Kind::If)
    };
    let is_like = |step: &Step| rank(&parent, parent.child(step).text()) == rank(&parent, site.text());
    let fits = match &spot.at {
        _ if spot.parent.starts_with(&site.path) || parent.inline_prose().is_some() => false,
        At::Before(step) | At::After(step) if spot.parent == parent.path => is_like(step),
        At::End if spot.parent == parent.path && site.scope.is_declaration() => true,
        _ => is_statement(&parent) && is_statement(&target),
    };
    if !fits {
        return Err("This block cannot go there.".into());
    }
    let lines = site.commented_extent();
    let mut change = place(&target, &spot.at, &dedented(&site.source()[lines.range()], site.indent()))?;
    let gone = removal(site, lines)?;
    let start = change.edits[0].span.start;
    if gone.span.start < start && start <= gone.span.end || start == lines.start {
        return Ok(Change::default());
    }
    change.edits.push(gone);
    Ok(change)
}

pub(super) fn duplicate(site: &Site) -> Result<Change, String> {
    let (parent, mut text) = (site.parent(), site.script());
    if let Some(entry) = site.scope.entry() {
        let name = parent.free_name(&format!("{}_copy", site.path.name()));
        let title = match entry.key_text() {
            _ if entry.name().is_none() => edits::key(&name),
            "start_agent" => format!("subagent {name}"),
            key => format!("{key} {name}"),
        };
        text.replace_range(..entry.title().range().len(), &title);
    }
    place(
        &parent,
        &At::After(site.path.steps().last().ok_or("The whole script cannot be copied.")?.clone()),
        &text,
    )
}

impl Site<'_> {
    /// `wanted`, with a number if an entry under this one has that name already.
    pub fn free_name(&self, wanted: &str) -> String {
        let children = self.children();
        let mut names =
            [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}_{number}")));
        names.find(|name| children.iter().all(|child| child.path.name() != name)).unwrap_or_default()
    }
}
