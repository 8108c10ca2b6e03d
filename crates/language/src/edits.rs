//! Edits to whole lines, in the script's own indentation.

use crate::program::{Declaration, Modifier, Scalar};
use tableread_syntax::{Edit, Fix, Node, Span, indentation, is_name, line_span, quote};

/// Whether a declaration with this name needs quotes around it.
pub fn is_reserved(name: &str) -> bool {
    name == "list" || Scalar::named(name).is_some() || Modifier::named(name).is_some()
}

/// A name as it is written before a colon, or after `with`.
pub fn key(name: &str) -> String {
    if is_name(name) && !is_reserved(name) && name != "else" { name.to_owned() } else { quote(name) }
}

/// One level of indentation, as the script's first block has it.
pub fn indent_unit(source: &str) -> &str {
    let indented = source.lines().take(200).filter(|line| line.trim_start().starts_with(char::is_alphabetic));
    indented
        .map(|line| &line[..line.len() - line.trim_start().len()])
        .find(|indent| !indent.is_empty())
        .unwrap_or("    ")
}

/// The indentation of the lines under `owner`, or of the first that it would get.
pub fn inner_indent(owner: Node) -> String {
    let source = owner.source();
    match owner.lines().next() {
        Some(first) => indentation(source, first.span()).to_owned(),
        None => [indentation(source, owner.span()), indent_unit(source)].concat(),
    }
}

/// The lines of `span`, with `indent` in place of the first one's indentation. No line break ends them.
pub fn reindented(source: &str, span: Span, indent: &str) -> String {
    let present = indentation(source, span);
    let lines = source[line_span(source, span).range()].trim_end().lines();
    let moved = lines.map(|line| match line.strip_prefix(present) {
        Some(rest) if !rest.is_empty() => [indent, rest].concat(),
        _ => line.to_owned(),
    });
    moved.collect::<Vec<_>>().join("\n")
}

pub fn remove_lines(source: &str, span: Span) -> Edit {
    Edit::new(line_span(source, span), "")
}

/// Puts `text` in place of the lines of `span`.
pub fn replace_lines(source: &str, span: Span, text: String) -> Edit {
    let lines = line_span(source, span);
    let length = source[lines.range()].trim_end_matches(['\r', '\n']).len();
    Edit::new(Span { start: lines.start, end: lines.start + length as u32 }, text)
}

/// Adds `text` as new lines after those of `span`.
pub fn insert_after(source: &str, span: Span, text: &str) -> Edit {
    let lines = replace_lines(source, span, String::new()).span;
    Edit::new(lines.after(), format!("\n{text}"))
}

/// Moves the lines of `span` to the end of the block under `owner`.
pub fn move_into(span: Span, owner: Node) -> Vec<Edit> {
    let source = owner.source();
    vec![
        remove_lines(source, span),
        insert_after(source, owner.span(), &reindented(source, span, &inner_indent(owner))),
    ]
}

/// Puts the lines of `span` under a new line, `head`.
pub fn wrap(source: &str, span: Span, head: &str) -> Edit {
    let indent = indentation(source, span);
    let body = reindented(source, span, &[indent, indent_unit(source)].concat());
    replace_lines(source, span, format!("{indent}{head}\n{body}"))
}

/// Lets the host supply a variable.
pub(crate) fn make_external(source: &str, variable: &Declaration) -> Edit {
    if let Some(visibility) = variable.settings.value("visibility") {
        return Edit::new(visibility.span, "\"External\"");
    }
    let indent = match variable.settings.0.first() {
        Some(first) => indentation(source, first.span).to_owned(),
        None => [indentation(source, variable.span), indent_unit(source)].concat(),
    };
    insert_after(source, variable.span, &format!("{indent}visibility: \"External\""))
}

/// Adds `mutable` to a variable that has a type but no modifier.
pub(crate) fn make_mutable(source: &str, variable: &Declaration) -> Option<Fix> {
    let after_name = &source[variable.name_span.end as usize..];
    let ty = source.len() - after_name.trim_start().strip_prefix(':')?.trim_start().len();
    let fix =
        Fix::new(format!("Make `{}` mutable", variable.name), vec![Edit::new(Span::new(ty, ty), "mutable ")]);
    source[ty..].starts_with(&variable.ty?.to_string()).then_some(fix)
}
