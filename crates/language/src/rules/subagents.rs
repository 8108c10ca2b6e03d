//! What each kind of subagent may and must have.

use super::config::check_model;
use super::{check_stored_name, is_api_name, split_uri};
use crate::Code;
use crate::program::{BlockId, Expr, ExprKind, Keyword, Program, StatementKind, Subagent, SubagentKind};
use crate::report::Report;
use rustc_hash::FxHashMap;

/// The custom subagents that Salesforce supplies, each with its one group of parameters.
const SUPPLIED: [(&str, &str); 2] =
    [("node://commerce/shopper_agent/v1", "template"), ("node://tableau/analyze_data/v1", "context")];

pub(super) fn check(program: &Program, report: &mut Report) {
    let mut names: FxHashMap<&str, &Subagent> = FxHashMap::default();
    for subagent in &program.subagents {
        check_stored_name(&subagent.name, subagent.title, report);
        check_model(&subagent.settings, false, report);
        if let Some(earlier) = names.insert(&subagent.name, subagent) {
            let message = format!(
                "`{}` already has this name, and the deployed agent cannot tell the two apart.",
                program.text(earlier.title)
            );
            let has_workflow = [earlier, subagent].iter().any(|one| one.kind == SubagentKind::Workflow);
            report.add(
                if has_workflow { Code::WorkflowDuplicateNodeName } else { Code::DuplicateKey },
                subagent.title,
                message,
            );
        }
        match subagent.kind {
            SubagentKind::Classifier => check_classifier(program, subagent, report),
            SubagentKind::Connected => check_connected(program, subagent, report),
            SubagentKind::Custom => check_custom(program, subagent, report),
            _ => {}
        }
        if subagent.keyword == Keyword::Orchestrator
            && let Some(logic) = program[subagent.instructions]
                .iter()
                .find(|statement| !matches!(statement.kind, StatementKind::Prompt(_) | StatementKind::Broken))
        {
            report.add(
                Code::MisplacedStatement,
                logic.span,
                "An orchestrator's instructions are plain text, with no logic.",
            );
        }
    }
    if let Some(first) = program.subagents.iter().find(|subagent| !subagent.questions.is_empty()) {
        report.add(
            Code::AskForBetaServices,
            first.title,
            "`ask for`, which this subagent uses, is in beta and may change.",
        );
    }
}

fn check_classifier(program: &Program, classifier: &Subagent, report: &mut Report) {
    for (hook, code) in [
        (classifier.before, Code::HyperclassifierBeforeReasoning),
        (classifier.after, Code::HyperclassifierAfterReasoning),
    ] {
        if let Some(first) = program[hook].first() {
            report.add(code, first.span, "A classifier has no hooks. Put logic in its instructions, or in the subagent that it routes to.");
        }
    }
}

fn check_connected(program: &Program, agent: &Subagent, report: &mut Report) {
    if let Some((span, (scheme, name))) =
        agent.settings.value("target").and_then(|value| Some((value.span, split_uri(value.as_str()?)?)))
    {
        if !matches!(scheme, "agent" | "agentforce") {
            report.add(
                Code::ConnectedAgentUnsupportedScheme,
                span,
                "A connected subagent's target has the form `\"agent://Name\"`.",
            );
        } else if !is_api_name(name) {
            let message = "An agent's name starts with a letter, and has only letters, digits and single underscores between them.";
            report.add(Code::InvalidConnectedSubagentTargetName, span, message);
        }
    }
    for input in agent.settings.declarations("inputs") {
        let Some(bound) = &input.default else {
            let message = format!(
                "Say where this input's value comes from, as in `{}: string = @variables.name`.",
                input.name
            );
            report.add(Code::BoundInputRequired, input.name_span, message);
            continue;
        };
        match &bound.kind {
            ExprKind::Variable(id) if program[*id].modifier.is_none() => {
                report.add(
                    Code::BoundInputNotLinkedOrMutable,
                    bound.span,
                    "This variable must be `mutable` or `linked` to be passed on.",
                );
            }
            ExprKind::Variable(_) | ExprKind::Broken => {}
            ExprKind::List(items) if items.iter().all(Expr::is_literal) => {}
            _ if bound.is_literal() => {}
            _ => {
                report.add(
                    Code::BoundInputNotVariable,
                    bound.span,
                    "An input is bound to one variable, a literal, or a list of literals.",
                );
            }
        }
    }
}

fn check_custom(program: &Program, subagent: &Subagent, report: &mut Report) {
    let Some((span, schema)) =
        subagent.settings.value("schema").and_then(|value| Some((value.span, value.as_str()?)))
    else {
        return;
    };
    if let Some((_, group)) = SUPPLIED.iter().find(|(known, _)| *known == schema) {
        let first = |block: BlockId, key| {
            program[block]
                .first()
                .filter(|_| program.text(subagent.span).contains(key))
                .map(|statement| statement.span)
        };
        let foreign = subagent
            .settings
            .block("parameters")
            .0
            .iter()
            .find(|other| other.key != *group)
            .map(|other| other.title);
        let extras = [
            first(subagent.instructions, "instructions"),
            first(subagent.before, "before_reasoning"),
            first(subagent.after, "after_reasoning"),
            foreign,
        ];
        for extra in extras.into_iter().flatten() {
            let message = format!(
                "This custom subagent runs Salesforce's own code: it has no instructions or reasoning hooks, and only `{group}` parameters."
            );
            report.add(Code::CustomSubagentValidation, extra, message);
        }
    } else if let Some(path) = schema.strip_prefix("node://byon/") {
        if path.split('/').count() == 3 && path.split('/').all(|part| !part.is_empty()) {
            report.add(
                Code::ByonNotForProduction,
                span,
                "Salesforce allows a node of your own only in test orgs.",
            );
        } else {
            report.add(
                Code::ConstraintPattern,
                span,
                "A node of your own has the form `\"node://byon/namespace/type/version\"`.",
            );
        }
    } else {
        let meant = report.closest(schema, SUPPLIED.map(|(known, _)| known)).map(tableread_syntax::quote);
        report
            .add(Code::UnknownVariant, span, "Salesforce has no custom subagent with this schema.")
            .suggest(span, meant.as_deref(), "");
    }
}
