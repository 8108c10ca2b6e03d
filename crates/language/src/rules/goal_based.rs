//! Goal-based agents, which have an orchestrator and scheduled work in place of subagents.

use super::config::agent_type;
use crate::Code;
use crate::program::{Expr, ExprKind, Keyword, Program, Setting};
use crate::report::Report;
use tableread_syntax::Node;

pub fn is_goal_based(program: &Program) -> bool {
    agent_type(&program.settings).is_some_and(|ty| ty.trim().eq_ignore_ascii_case("GoalBasedAgent"))
}

pub(super) fn check(program: &Program, root: Node, report: &mut Report) {
    if !is_goal_based(program) {
        return check_absent(program, root, report);
    }
    for subagent in &program.subagents {
        let code = match subagent.keyword {
            Keyword::Subagent => Code::GbaForbiddenSubagent,
            Keyword::StartAgent => Code::GbaForbiddenStartAgent,
            _ => continue,
        };
        report.add(
            code,
            subagent.title,
            format!("A goal-based agent has an `orchestrator`, and no `{}`.", subagent.keyword.name()),
        );
    }
    for bundle in program.subagents.iter().flat_map(|subagent| subagent.settings.list("bundles")) {
        if !matches!(path(bundle)[..], ["bundles", name] if program.settings.block("bundles").has(name)) {
            report.add(
                Code::InvalidNodeBundleReference,
                bundle.span,
                "Each item names one of the agent's bundles, as in `@bundles.name`.",
            );
        }
    }
    program.settings.block("workflows").0.iter().for_each(|work| check_work(program, work, report));
    program.settings.block("trigger").0.iter().for_each(|trigger| check_trigger(program, trigger, report));
}

fn check_absent(program: &Program, root: Node, report: &mut Report) {
    let blocks = root.entries().map(|entry| (entry.key_text(), entry.title()));
    let nested = program
        .settings
        .block("context")
        .0
        .iter()
        .chain(program.subagents.iter().filter_map(|subagent| subagent.settings.get("bundles")));
    for (key, span) in blocks.chain(nested.map(|setting| (setting.key.as_str(), setting.title))) {
        let code = match key {
            "bundles" => Code::GbaOnlyBundles,
            "workflows" => Code::GbaOnlyWorkflows,
            "trigger" => Code::GbaOnlyTrigger,
            "actions" => Code::GbaOnlyActions,
            "orchestrator" => Code::GbaOnlyOrchestrator,
            "search" => Code::GbaOnlyContextSearch,
            "salesforce" => Code::GbaOnlyContextSalesforce,
            "data_cloud" => Code::GbaOnlyContextDataCloud,
            _ => continue,
        };
        let diagnostic = report.add(
            code,
            span,
            format!("`{key}` can stand here only if `agent_type` is `\"GoalBasedAgent\"`."),
        );
        if key == "actions" {
            diagnostic.hint("Other agents define actions inside each subagent.");
        }
    }
}

fn path(reference: &Expr) -> Vec<&str> {
    if let ExprKind::External(path) = &reference.kind { path.split('.').collect() } else { Vec::new() }
}

fn check_work(program: &Program, work: &Setting, report: &mut Report) {
    let fields = work.block();
    if fields.has("target") == (fields.has("prompt") || fields.has("agent")) {
        report.absent(
            Code::WorkflowExactlyOneTarget,
            work.title,
            work.span,
            "This needs a `prompt` or an `agent`, or else only a `target`.",
        );
    }
    let is_agent = |name: &str| program.subagents.iter().any(|subagent| subagent.name == name);
    if let Some(agent) = fields.value("agent").filter(
        |agent| !matches!(path(agent)[..], ["subagent" | "connected_subagent", name] if is_agent(name)),
    ) {
        report.add(
            Code::InvalidWorkflowAgent,
            agent.span,
            "`agent` names a subagent or a connected subagent of this script.",
        );
    }
}

fn check_trigger(program: &Program, trigger: &Setting, report: &mut Report) {
    let fields = trigger.block();
    if let Some(schedule) =
        fields.value("schedule").filter(|schedule| schedule.as_str().is_some_and(|text| !is_schedule(text)))
    {
        let message =
            "A schedule is five cron fields, as in `\"15 9 * * MON-FRI\"`, or a word such as `\"@daily\"`.";
        report.add(Code::InvalidCronSchedule, schedule.span, message);
    }
    let is_known = |target: &&Expr| match path(target)[..] {
        [block @ "workflows", name] | [block @ "bundles", name, "workflows", _] => {
            program.settings.block(block).has(name)
        }
        _ => false,
    };
    if let Some(target) = fields.value("target").filter(|target| !is_known(target)) {
        report.add(Code::InvalidTriggerTarget, target.span, "A trigger starts one of the script's `@workflows`, or one in a bundle: `@bundles.b.workflows.name`.");
    }
}

/// Salesforce's dialect of cron: no seconds, no `?`, `L` or `#`.
fn is_schedule(text: &str) -> bool {
    const SHORTHANDS: [&str; 7] =
        ["@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"];
    const FIELDS: [(u32, u32, &str); 5] = [
        (0, 59, ""),
        (0, 23, ""),
        (1, 31, ""),
        (1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"),
        (0, 7, "sun mon tue wed thu fri sat"),
    ];
    let text = text.trim().to_ascii_lowercase();
    let fits = |(field, (least, most, names)): (&str, (u32, u32, &str))| {
        let value = |word: &str| {
            let named =
                names.split_whitespace().position(|name| name == word).map(|index| least + index as u32);
            named.or(word.parse().ok()).filter(|value| (least..=most).contains(value))
        };
        field.split(',').all(|part| {
            let (range, step) = part.split_once('/').unwrap_or((part, "1"));
            let (from, to) = range.split_once('-').unwrap_or((range, range));
            step.parse::<u32>().is_ok_and(|step| step > 0)
                && (range == "*" || value(from).zip(value(to)).is_some_and(|(from, to)| from <= to))
        })
    };
    SHORTHANDS.contains(&text.as_str())
        || text.split_whitespace().count() == FIELDS.len() && text.split_whitespace().zip(FIELDS).all(fits)
}
