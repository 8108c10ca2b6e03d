//! Rules that look at the finished program. Each file has the rules about one part of it.

mod actions;
mod config;
mod connections;
mod flow;
mod formats;
mod goal_based;
mod languages;
mod models;
mod nodes;
mod paths;
mod renders;
mod subagents;
mod variables;

pub use goal_based::is_goal_based;

use crate::Code;
use crate::program::Program;
use crate::report::Report;
use tableread_syntax::{Node, Span};

pub(crate) fn check(program: &Program, root: Node, report: &mut Report) {
    if program.is_flow() {
        crate::dialect::check_version(&program.source, report);
        nodes::check(program, report);
        return paths::check(program, report);
    }
    config::check(program, root, report);
    variables::check(program, report);
    actions::check(program, report);
    subagents::check(program, report);
    flow::check(program, report);
    languages::check(program, report);
    connections::check(program, report);
    renders::check(program, report);
    goal_based::check(program, root, report);
}

/// The most characters in a name that Salesforce stores.
const LONGEST_NAME: usize = 80;

/// A letter, then letters and digits with single underscores between them.
fn is_api_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic()) && is_api_suffix(name)
}

fn is_api_suffix(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !name.ends_with('_')
        && !has_double_underscore(name)
}

fn has_double_underscore(name: &str) -> bool {
    name.as_bytes().windows(2).any(|pair| pair == b"__")
}

/// Whether Salesforce can store a name, which may have a namespace, as in `acme__Find_Order`.
pub fn is_storable_name(name: &str) -> bool {
    let fits = is_api_name(name)
        || name.split_once("__").is_some_and(|(prefix, rest)| is_api_name(prefix) && is_api_suffix(rest));
    fits && name.len() <= LONGEST_NAME
}

fn check_stored_name(name: &str, span: Span, report: &mut Report) {
    if !is_storable_name(name) {
        report_bad_name(name, span, report);
    }
}

fn report_bad_name<'r>(name: &str, span: Span, report: &'r mut Report) -> &'r mut crate::Diagnostic {
    let message = format!(
        "Salesforce cannot store the name `{name}`. A name starts with a letter, has at most {LONGEST_NAME} letters, \
         digits and single underscores, and does not end with an underscore."
    );
    report.add(Code::SchemaValidation, span, message)
}

/// The two sides of `scheme://name`, if neither is empty.
fn split_uri(text: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = text.split_once(':')?;
    Some((scheme, rest.strip_prefix("//")?)).filter(|(scheme, name)| !scheme.is_empty() && !name.is_empty())
}
