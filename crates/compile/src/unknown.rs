//! The constructs that are newer than compiler 2.41.1, whose output nobody here could run and compare.

use tableread_language::program::{
    ExprKind, Function, Keyword, Program, Settings, StatementKind, SystemVariable, ToolKind,
};
use tableread_language::{Code, Diagnostic};
use tableread_syntax::Span;

/// Each is a path of keys from the top level.
const SETTINGS: [&[&str]; 15] = [
    &["live"],
    &["skill_definitions"],
    &["bundles"],
    &["workflows"],
    &["trigger"],
    &["config", "billing"],
    &["config", "runtime", "user_skills"],
    &["context", "search"],
    &["context", "salesforce"],
    &["context", "data_cloud"],
    &["modality", "language"],
    &["modality", "language_settings"],
    &["modality", "inbound"],
    &["modality", "outbound"],
    &["modality", "additional_configs", "endpointing_config", "min_wait_time_ms"],
];

/// One error for each kind of construct, at its first use.
pub(crate) fn constructs(program: &Program) -> Vec<Diagnostic> {
    if program.is_flow() {
        let message = "AgentJSON is for Agentforce agents, and this is an Agent Fabric flow. It checks and runs, but is not compiled.";
        return vec![Diagnostic::new(Code::OutputUnknown, Span::default(), message)];
    }
    let mut found: Vec<(Span, &str)> = Vec::new();
    let mut note = |span: Span, name| match found.iter_mut().find(|(_, known)| *known == name) {
        Some((first, _)) => *first = span.min(*first),
        None => found.push((span, name)),
    };
    for (key, parents) in SETTINGS.iter().filter_map(|path| path.split_last()) {
        let block = parents.iter().fold(&program.settings, |block, parent| block.block(parent));
        block.get(key).into_iter().for_each(|setting| note(setting.title, key));
    }
    for action in &program.actions {
        ["cache", "async_mode"].into_iter().for_each(|key| {
            action.settings.get(key).into_iter().for_each(|setting| note(setting.title, key))
        });
    }
    for subagent in program
        .subagents
        .iter()
        .filter(|subagent| matches!(subagent.keyword, Keyword::Workflow | Keyword::Orchestrator))
    {
        note(subagent.title, subagent.keyword.name());
    }
    let systems = program
        .subagents
        .iter()
        .map(|subagent| &subagent.settings)
        .chain([&program.settings])
        .map(|owner| (owner.block("system"), "instructions"));
    let connections = program
        .settings
        .named("connection")
        .map(|(_, connection)| (connection.block(), "additional_system_instructions"));
    for (owner, key) in systems.chain(connections) {
        conditional(program, owner, key)
            .into_iter()
            .for_each(|span| note(span, "if` in system `instructions"));
    }
    for (_, connection) in program.settings.named("connection") {
        let inputs = connection
            .block()
            .block("response_formats")
            .0
            .iter()
            .flat_map(|format| format.block().declarations("inputs"));
        inputs
            .filter_map(|input| Some((input.name_span, input.component()?)))
            .filter(|(_, kind)| *kind != "messaging_component")
            .for_each(|(span, kind)| note(span, kind));
    }
    for tool in program.tools() {
        tool.renders.iter().for_each(|render| note(render.span, "render"));
        if matches!(&tool.kind, ToolKind::Action(call) if call.is_detached) {
            note(tool.name_span, "fire_and_forget");
        }
    }
    for statement in program.statements() {
        match &statement.kind {
            StatementKind::Ask(..) => note(statement.span, "ask for"),
            StatementKind::Escalate => note(statement.span, "escalate"),
            StatementKind::EndSession => note(statement.span, "end_session"),
            StatementKind::Run(call) if call.is_detached => note(statement.span, "fire_and_forget"),
            _ => {}
        }
    }
    for expr in
        program.expressions().chain(["welcome", "error"].into_iter().filter_map(|kind| program.message(kind)))
    {
        expr.walk(&mut |part| match &part.kind {
            ExprKind::Slice(_) => note(part.span, "[start:stop]"),
            ExprKind::System(variable @ (SystemVariable::UserId | SystemVariable::UploadedFiles)) => {
                note(part.span, variable.name())
            }
            ExprKind::Call(Function::Concat, arguments)
                if arguments.last().is_some_and(|separator| separator.as_str() != Some("")) =>
            {
                note(part.span, "sep=")
            }
            _ => {}
        });
    }
    found.sort_unstable();
    let refusal = |(span, name): (Span, &str)| {
        let message = format!(
            "`{name}` is newer than the last compiler that can be run and compared with, so Tableread does not know its AgentJSON. The script itself is valid."
        );
        Diagnostic::new(Code::OutputUnknown, span, message)
    };
    found.into_iter().map(refusal).collect()
}

fn conditional(program: &Program, owner: &Settings, key: &str) -> Option<Span> {
    program[owner.logic(key)]
        .iter()
        .find(|statement| matches!(statement.kind, StatementKind::If(_)))
        .map(|statement| statement.span)
}
