//! A flow's connections, actions and nodes, each on its own.

use super::models::check_parameters;
use super::split_uri;
use crate::Code;
use crate::program::{Keyword, Program, Settings, SubagentKind};
use crate::report::Report;
use rustc_hash::FxHashSet;
use tableread_syntax::Span;

pub(super) fn check(program: &Program, report: &mut Report) {
    for model in &program.settings.block("llm").0 {
        check_target(model.block(), "llm://name", report);
        check_parameters(model.block(), true, report);
        for key in ["top_k", "retry_count"] {
            model
                .block()
                .get(key)
                .into_iter()
                .for_each(|setting| ours(&format!("`{key}`"), setting.title, report));
        }
    }
    for action in &program.actions {
        match action.settings.text("kind") {
            Some("mcp:tool") => check_target(&action.settings, "mcp://name", report),
            Some("a2a:send_message") => check_target(&action.settings, "a2a://name", report),
            Some("python") => ours("Python", action.name_span, report),
            _ => {}
        }
    }
    let mut names = FxHashSet::default();
    for node in &program.subagents {
        if node.keyword == Keyword::Trigger {
            check_target(&node.settings, "brokers://name/a2a", report);
        }
        if node.ports.owner.is_some() {
            ours("An inline subagent", node.title, report);
        }
        if !names.insert(&node.name) {
            let message =
                format!("Another block is called `{}`, and a test cannot tell the two apart.", node.name);
            report.add(Code::DuplicateKey, node.title, message);
        }
        let names_model = node.settings.has("llm") || program.settings.block("config").has("default_llm");

        if node.kind == SubagentKind::Reasoning && !names_model && node.ports.owner.is_none() {
            let message = "This block has no model. Give it an `llm`, or give `config` a `default_llm`.";
            report.absent(Code::AgenticLlmRequired, node.title, Span::new(0, program.source.len()), message);
        }
    }
}

pub(super) fn ours(what: &str, span: Span, report: &mut Report) {
    report.add(
        Code::TablereadOnly,
        span,
        format!("{what} runs only in Tableread. Salesforce has no such thing."),
    );
}

/// `form` has the scheme, and as many names as the target needs.
fn check_target(settings: &Settings, form: &str, report: &mut Report) {
    let Some((span, target)) = settings.value("target").and_then(|value| Some((value.span, value.as_str()?)))
    else {
        return;
    };
    let is_name = |name: &str| {
        name.len() > 1
            && name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.ends_with(|last: char| last.is_ascii_alphanumeric())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
    };
    let ((scheme, path), (wanted, names)) =
        (split_uri(target).unwrap_or_default(), split_uri(form).unwrap_or_default());
    if scheme != wanted && (scheme, wanted) != ("broker", "brokers") {
        report.add(Code::ConnectionUri, span, format!("This target has the form `\"{form}\"`."));
    } else if path.split('/').count() != names.split('/').count() || !path.split('/').all(is_name) {
        let message = format!(
            "This target has the form `\"{form}\"`. A name starts with a letter, ends with a letter or a digit, and may have `_`, `.` and `-` between."
        );
        report.add(Code::ConstraintPattern, span, message);
    }
}
