//! The `config`, `access` and `system` blocks, and other settings of the whole agent.

use super::{LONGEST_NAME, is_api_name, report_bad_name, split_uri};
use crate::program::{Content, ExprKind, Program, Setting, Settings};
use crate::report::Report;
use crate::schema::AGENT_TYPES;
use crate::{Code, edits};
use tableread_syntax::{Fix, Node, quote};

const SERVICE_AGENT: &str = "AgentforceServiceAgent";
const EMPLOYEE_AGENT: &str = "AgentforceEmployeeAgent";

/// The `additional_parameter__` switches that `config.runtime` has replaced.
const REPLACED_PARAMETERS: [&str; 6] = [
    "reset_to_initial_node",
    "disable_groundedness",
    "enable_groundedness",
    "disable_streaming",
    "disable_citation",
    "enable_thought_chunks",
];

pub(super) fn check(program: &Program, root: Node, report: &mut Report) {
    let settings = &program.settings;
    if let Some(config) = settings.get("config") {
        check_name(config, program, report);
        check_type(config, settings, report);
        check_user(config, program, root, report);
        config.block().0.iter().for_each(|setting| check_config_entry(setting, report));
    }
    check_starter_prompts(settings.block("system").block("recommended_prompts"), report);
    check_access_lists(settings.block("access"), report);
    check_model(settings, true, report);
    check_skills(settings.block("skill_definitions"), report);
    if let Some(live) = settings.get("live") {
        report.add(Code::LiveExperimental, live.title, "`live` is experimental, and may change or go away.");
    }
    for block in &settings.0 {
        let must_hold = matches!(
            &*block.key,
            "system" | "model_config" | "knowledge" | "modality" | "access" | "context"
        );
        if must_hold && block.block().0.is_empty() && matches!(block.content, Content::Block(_)) {
            let fix =
                Fix::new("Remove the empty block", vec![edits::remove_lines(&program.source, block.span)]);
            let message = format!("`{}` is empty. Give it at least one line, or remove it.", block.key);
            report.absent(Code::EmptyBlock, block.title, block.span, message).fix(fix);
        }
    }
}

pub(super) fn agent_type(settings: &Settings) -> Option<&str> {
    settings.block("config").text("agent_type").filter(|name| !name.trim().is_empty())
}

fn check_name(config: &Setting, program: &Program, report: &mut Report) {
    let named = |key| {
        config.block().get(key).filter(|name| {
            name.value().and_then(|name| name.as_str()).is_none_or(|name| !name.trim().is_empty())
        })
    };
    match (named("developer_name"), named("agent_name")) {
        (None, None) => {
            report.absent(
                Code::ConfigMissingAgentName,
                config.title,
                config.span,
                "`config` needs a `developer_name`.",
            );
        }
        (Some(name), None) | (None, Some(name))
            if name.value().is_some_and(|name| program.text(name.span).starts_with('|')) =>
        {
            report.add(
                Code::ConfigMissingAgentName,
                name.title,
                "Salesforce reads the agent's name only from double quotes.",
            );
        }
        (Some(_), Some(second)) => {
            let fix =
                Fix::new("Remove `agent_name`", vec![edits::remove_lines(&program.source, second.span)]);
            let message = "`developer_name` and `agent_name` are two names for one field. Keep only one.";
            report.add(Code::ConfigDuplicateAgentName, second.title, message).fix(fix);
        }
        (Some(name), None) | (None, Some(name)) => {
            let Some((value, text)) = name.value().and_then(|value| Some((value, value.as_str()?))) else {
                return;
            };
            if !is_api_name(text) || text.len() > LONGEST_NAME {
                let words: Vec<_> = text.split([' ', '-', '_']).filter(|word| !word.is_empty()).collect();
                let meant =
                    Some(words.join("_")).filter(|name| is_api_name(name) && name.len() <= LONGEST_NAME);
                report_bad_name(text, value.span, report)
                    .fix(meant.map(|name| Fix::write(value.span, &quote(&name))));
            }
        }
    }
}

fn check_type(config: &Setting, settings: &Settings, report: &mut Report) {
    let written = config.block().value("agent_type").and_then(|value| Some((value.span, value.as_str()?)));
    if let Some((span, name)) =
        written.filter(|(_, name)| AGENT_TYPES.split_whitespace().all(|known| known != *name))
    {
        let meant = report.closest(name, AGENT_TYPES.split_whitespace()).map(quote);
        let usual = format!("The usual ones are `{SERVICE_AGENT}` and `{EMPLOYEE_AGENT}`.");
        report.add(Code::AgentTypeNotAllowed, span, format!("`{name}` is not an agent type.")).suggest(
            span,
            meant.as_deref(),
            &usual,
        );
        return;
    }
    let ty = agent_type(settings);
    let (is_employee, access) = (ty == Some(EMPLOYEE_AGENT), settings.block("access"));
    let misfits = [
        (
            !is_employee,
            settings.block("system").get("recommended_prompts"),
            Code::RecommendedPromptsAgentType,
            "is only for an employee agent",
        ),
        (
            is_employee,
            access.get("sharing_policy"),
            Code::AccessSharingPolicyNotAllowed,
            "is not for an employee agent",
        ),
        (
            is_employee,
            access.get("verified_customer_record_access"),
            Code::AccessVerifiedCustomerRecordAccessNotAllowed,
            "is not for an employee agent",
        ),
        (
            ty.is_some_and(|ty| ty != SERVICE_AGENT),
            config.block().get("billing"),
            Code::BillingAgentType,
            "is only for a service agent",
        ),
        (
            ty == Some(SERVICE_AGENT),
            config.block().block("runtime").get("user_skills"),
            Code::RuntimeUserSkillsAgentType,
            "is not for a service agent",
        ),
    ];
    for (applies, setting, code, complaint) in misfits {
        if let Some(setting) = setting.filter(|_| applies) {
            report.add(
                code,
                setting.title,
                format!("`{}` {complaint}. Remove it, or change `agent_type`.", setting.key),
            );
        }
    }
}

fn check_user(config: &Setting, program: &Program, root: Node, report: &mut Report) {
    let (settings, source) = (&program.settings, &program.source);
    let [old, new] = [config.block(), settings.block("access")].map(|block| block.get("default_agent_user"));
    let values = || old.into_iter().chain(new).filter_map(Setting::value);
    let ty = agent_type(settings);
    if let Some(none) =
        values().find(|user| matches!(user.kind, ExprKind::None)).filter(|_| ty != Some(EMPLOYEE_AGENT))
    {
        report.add(
            Code::ConfigInvalidDefaultAgentUserNone,
            none.span,
            "Only an employee agent can do without a user. Give the agent user's name.",
        );
    } else if ty == Some(SERVICE_AGENT)
        && values().all(|user| user.as_str().is_some_and(|user| user.trim().is_empty()))
    {
        let message = "A service agent needs a user to act as. Add an `access:` block with `default_agent_user: \"…\"`.";
        report.absent(Code::ConfigMissingDefaultAgentUser, config.title, root.span(), message);
    }
    let Some(old) = old else { return };
    let removal = edits::remove_lines(source, old.span);
    if new.is_some() {
        let message = "`default_agent_user` is also set under `access`, and that one counts.";
        report
            .add(Code::ConfigDefaultAgentUserConflict, old.title, message)
            .fix(Fix::new("Remove this one", vec![removal]));
        return;
    }
    let changes = match root.field("access") {
        Some(access) => edits::move_into(old.span, access.node),
        None => {
            let block = format!(
                "\naccess:\n{}",
                edits::reindented(source, old.span, tableread_syntax::indentation(source, old.span))
            );
            match old.span.end == config.span.end {
                true => vec![edits::replace_lines(source, old.span, block)],
                false => vec![removal, edits::insert_after(source, config.span, &block)],
            }
        }
    };
    report
        .add(Code::DeprecatedField, old.title, "`default_agent_user` now belongs under `access`.")
        .fix(Fix::new("Move it to `access`", changes));
}

fn check_config_entry(setting: &Setting, report: &mut Report) {
    let (code, message) = match &*setting.key {
        "user_locale" => (Code::DeprecatedField, "`user_locale` is deprecated. Use a `language` block."),
        "runtime" if setting.block().0.is_empty() => {
            report.absent(
                Code::EmptyBlock,
                setting.title,
                setting.span,
                "`runtime` is empty. Give it at least one line, or remove it.",
            );
            return;
        }
        "billing" if setting.block().text("mode") == Some("OUTCOME_BASED") => (
            Code::DeprecatedBillingMode,
            "The mode `OUTCOME_BASED` is deprecated. Use `RESOLUTION_BASED` or `ACTION_BASED`.",
        ),
        key => match key.strip_prefix("additional_parameter__").map(str::to_ascii_lowercase).as_deref() {
            None => return,
            Some("disable_graph_runtime") => {
                (Code::DisabledAdditionalParameter, "This switch has been withdrawn. Remove it.")
            }
            Some(name) if REPLACED_PARAMETERS.contains(&name) => (
                Code::DeprecatedAdditionalParameter,
                "This switch is deprecated. The `runtime` block of `config` replaces it.",
            ),
            Some(_) => (
                Code::ExperimentalAdditionalParameter,
                "Additional parameters are experimental, and may stop working.",
            ),
        },
    };
    report.add(code, setting.title, message);
}

fn check_starter_prompts(recommended: &Settings, report: &mut Report) {
    let Some(setting) = recommended.get("starter_prompts") else { return };
    let prompts = recommended.list("starter_prompts");
    if !recommended.is("welcome_screen") {
        report.add(
            Code::RecommendedPromptsWelcomeScreen,
            setting.title,
            "Starter prompts need `welcome_screen: True`.",
        );
    } else if !(3..=20).contains(&prompts.len()) {
        let code = if prompts.len() < 3 {
            Code::RecommendedPromptsMinEntries
        } else {
            Code::RecommendedPromptsMaxEntries
        };
        report.add(
            code,
            setting.title,
            format!("There must be 3 to 20 starter prompts, not {}.", prompts.len()),
        );
    }
    for prompt in prompts {
        match prompt.as_str().map(|text| text.encode_utf16().count()) {
            Some(1..=50) => {}
            Some(_) => {
                report.add(
                    Code::RecommendedPromptsLength,
                    prompt.span,
                    "A starter prompt has 1 to 50 characters.",
                );
            }
            None => {
                report.add(
                    Code::RecommendedPromptsType,
                    prompt.span,
                    "A starter prompt is text in double quotes.",
                );
            }
        }
    }
}

fn check_access_lists(access: &Settings, report: &mut Report) {
    for object in access.block("verified_customer_record_access").list("additional_objects") {
        if object.as_str().is_none_or(str::is_empty) {
            report.add(
                Code::TypeMismatch,
                object.span,
                "Each item names a field, in double quotes, as in `\"Order.ContactId\"`.",
            );
        }
    }
}

/// `owner` is the top level, or a subagent.
pub(super) fn check_model(owner: &Settings, is_global: bool, report: &mut Report) {
    let config = owner.block("model_config");
    super::models::check_parameters(config, false, report);
    if let Some(retries) = config.block("params").get("retry_count") {
        super::nodes::ours("`retry_count`", retries.title, report);
    }
    match config.value("model").and_then(|value| Some((value.span, value.as_str()?))) {
        Some((span, name))
            if !name.is_empty()
                && !split_uri(name).is_some_and(|(scheme, _)| tableread_syntax::is_name(scheme)) =>
        {
            let fix =
                (!name.contains([':', '/'])).then(|| Fix::write(span, &quote(&format!("model://{name}"))));
            report.add(Code::ConstraintPattern, span, "`model` has the form `\"model://Name\"`.").fix(fix);
        }
        None if is_global && let Some(params) = config.get("params") => {
            report.add(
                Code::IgnoredSetting,
                params.title,
                "Salesforce ignores the agent's `params` unless `model` is set too.",
            );
        }
        _ => {}
    }
}

fn check_skills(skills: &Settings, report: &mut Report) {
    for skill in skills.0.iter().filter(|skill| matches!(skill.content, Content::Block(_))) {
        let fields = skill.block();
        let is_inline = fields.has("instructions");
        if is_inline == fields.has("target") || is_inline && !fields.has("description") {
            let message = "A skill has either a `target`, or `instructions` and a `description`.";
            report.absent(Code::InvalidSkillShape, skill.title, skill.span, message);
        }
        if let Some(target) = fields.value("target").filter(|target| {
            target.as_str().is_some_and(|text| split_uri(text).is_none_or(|(scheme, _)| scheme != "skill"))
        }) {
            report.add(
                Code::InvalidSkillTarget,
                target.span,
                "A skill's target has the form `\"skill://Name\"`.",
            );
        }
    }
}
