//! The agent, and each thing in it that has a name, in words.

use super::{MOST_ITEMS, logic};
use crate::desk::{Desk, MOST_CHOICES, listing, lower_first, names};
use crate::edits::plan::sentence;
use crate::reading::Thing;
use crate::{Item, Reply};
use std::collections::BTreeSet;
use tableread_language::program::{
    ActionId, BlockId, Declaration, Subagent, SubagentId, SubagentKind, VariableId,
};
use tableread_syntax::{Span, counted, shortened};

pub fn thing(desk: &Desk, thing: Thing) -> Reply {
    let program = desk.program;
    let (text, items) = match thing {
        Thing::Subagent(id) => subagent(desk, id),
        Thing::Action(id) => action(desk, id),
        Thing::Variable(id) => variable(desk, id),
        Thing::Tool(id, index) => (
            format!("In `{}`: {}", program[id].name, logic::tool(program, &program[id].tools[index])),
            Vec::new(),
        ),
        Thing::Output(id, _) => {
            let output = thing.declaration(program).map(field).unwrap_or_default();
            (
                format!(
                    "{output} is an output of `{}`. No variable keeps it, so logic cannot use it later.",
                    program[id].name
                ),
                Vec::new(),
            )
        }
    };
    Reply { text, items, choices: Vec::new() }
}

pub fn agent(desk: &Desk) -> Reply {
    let program = desk.program;
    let name = program.label().map_or("This agent".into(), |label| format!("“{label}”"));
    let start = match program.start {
        Some(start) if program.restarts_each_turn() || program.is_flow() => {
            format!("Every message starts in `{}`.", program[start].name)
        }
        Some(start) => format!(
            "The first message starts in `{}`, and each later one where the last ended.",
            program[start].name
        ),
        None => "It has no start agent, so no message gets anywhere.".into(),
    };
    let declared = program.variables.iter().filter(|variable| !variable.is_implicit()).count();
    let parts = [
        (program.subagents.len(), if program.is_flow() { "node" } else { "subagent" }),
        (program.actions.len(), "action"),
        (declared, "variable"),
    ];
    let parts = listing(parts.map(|(count, noun)| counted(count, noun)));
    let item = |(_, one): (SubagentId, &Subagent)| {
        let next = distinct(program.exits(one).iter().filter_map(|exit| exit.target));
        let next = if next.is_empty() {
            String::new()
        } else {
            format!(" It leads to {}.", names(next.iter().map(|id| &program[*id].name)))
        };
        Item::new(format!("`{}`.{}{next}", one.name, about(one.description())), one.title)
    };
    Reply {
        text: format!(
            "{name} has {parts}.{} {start}",
            about(program.settings.block("config").text("description").unwrap_or_default())
        ),
        items: desk.subagents().map(item).collect(),
        choices: desk
            .subagents()
            .take(MOST_CHOICES)
            .map(|(id, _)| format!("Explain {}", Thing::Subagent(id).reference(program)))
            .collect(),
    }
}

/// A description as a further sentence.
fn about(description: &str) -> String {
    let words = description.split_whitespace().collect::<Vec<_>>().join(" ").replace('`', "'");
    if words.is_empty() { words } else { format!(" {}", sentence(&shortened(&words, 240))) }
}

fn distinct(ids: impl Iterator<Item = SubagentId>) -> Vec<SubagentId> {
    ids.collect::<BTreeSet<_>>().into_iter().collect()
}

fn subagent(desk: &Desk, id: SubagentId) -> (String, Vec<Item>) {
    let (program, own) = (desk.program, &desk.program[id]);
    let kind = match own.kind {
        SubagentKind::Classifier => "only picks a route, and cannot reply",
        SubagentKind::Connected => "stands for another deployed agent",
        SubagentKind::Custom => "runs Salesforce's own code",
        SubagentKind::Workflow => "is a workflow, whose steps run in order",
        SubagentKind::Logic => "is a node in which no model takes part",
        _ if program.is_flow() => "is a node in which a model works",
        _ if program.start == Some(id) => "is the start agent",
        _ => "is a subagent",
    };
    let sources = distinct(
        desk.subagents()
            .filter(|(_, one)| program.exits(one).iter().any(|exit| exit.target == Some(id)))
            .map(|(id, _)| id),
    );
    let reached = match names(sources.iter().map(|id| &program[*id].name)) {
        _ if program.start == Some(id) => "The conversation starts here.".into(),
        none if none.is_empty() => "Nothing leads to it.".into(),
        sources => format!("It is reached from {sources}."),
    };
    let logic = |lead: &'static str, block: BlockId| {
        program[block].iter().map(move |line| {
            Item::new(format!("{lead}: {}", lower_first(&logic::statement(program, line))), line.span)
        })
    };
    let tools = own
        .tools
        .iter()
        .filter(|tool| !tool.is_generated)
        .map(|tool| Item::new(logic::tool(program, tool), tool.span));
    let lead = if own.kind == SubagentKind::Workflow { "In turn" } else { "Before each call to the model" };
    let items = logic("On entry", own.before)
        .chain(logic(lead, own.instructions))
        .chain(tools)
        .chain(logic(if program.is_flow() { "Then" } else { "After the reply" }, own.after));
    (format!("`{}` {kind}.{} {reached}", own.name, about(own.description())), items.collect())
}

fn field(field: &Declaration) -> String {
    format!("`{}`{}", field.name, field.ty.map(|ty| format!(" ({ty})")).unwrap_or_default())
}

fn action(desk: &Desk, id: ActionId) -> (String, Vec<Item>) {
    let (program, own) = (desk.program, &desk.program[id]);
    let fields = |fields: &[Declaration]| {
        if fields.is_empty() { "nothing".into() } else { listing(fields.iter().map(field)) }
    };
    let target = own
        .settings
        .text("target")
        .map(|target| format!(" In an org it runs `{target}`."))
        .unwrap_or_default();
    let uses: Vec<_> = desk.callers(id).into_iter().map(|(span, _)| span).collect();
    let item = |span: &Span| match program.tools().find(|tool| tool.span == *span) {
        Some(tool) => Item::new(logic::tool(program, tool), *span),
        None => placed(desk, *span),
    };
    let unused = if uses.is_empty() { " Nothing calls it." } else { "" };
    let text = format!(
        "`{}` is an action.{} It takes {}, and gives back {}.{target}{unused}",
        own.name,
        about(&own.description()),
        fields(own.inputs()),
        fields(own.outputs())
    );
    (text, uses.iter().take(MOST_ITEMS).map(item).collect())
}

fn variable(desk: &Desk, id: VariableId) -> (String, Vec<Item>) {
    let (program, own) = (desk.program, &desk.program[id]);
    let start = match &own.default {
        _ if own.is_linked() => "The channel supplies it, and the script cannot change it.".into(),
        Some(default) => format!("It starts as `{}`.", shortened(program.text(default.span), 80)),
        None => "It starts with no value.".into(),
    };
    let writes: Vec<_> = desk.writes(id).map(|set| set.span).collect();
    let mut reads: Vec<_> = program
        .expressions()
        .filter(|expression| expression.reads(id))
        .map(|expression| expression.span)
        .collect();
    let unset = if writes.is_empty() && !own.is_context() { " Nothing sets it." } else { "" };
    let unread = if reads.is_empty() { " Nothing reads it." } else { "" };
    reads.extend(writes);
    reads.sort_by_cached_key(|span| span.rank());
    reads.dedup_by_key(|span| desk.analysis.line(*span));
    let text = format!("{} is a variable.{} {start}{unset}{unread}", field(own), about(own.description()));
    (text, reads.iter().take(MOST_ITEMS).map(|span| placed(desk, *span)).collect())
}

/// A line of logic, with its subagent.
fn placed(desk: &Desk, span: Span) -> Item {
    let home = desk
        .subagent_at(span.start)
        .map(|id| format!("In `{}`, line", desk.program[id].name))
        .unwrap_or("Line".into());
    let words = logic::line(desk, span.start).unwrap_or_default();
    Item::new(format!("{home} {}: {}", desk.analysis.line(span), lower_first(&words)), span)
}
