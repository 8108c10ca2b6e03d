//! What a script names that must already be in the org.

use std::collections::BTreeSet;
use tableread_language::program::Program;

/// By the scheme of a target, in the order of the list.
const KINDS: [(&str, &str); 8] = [
    ("flow", "Flow"),
    ("apex", "Apex class"),
    ("prompt", "Prompt template"),
    ("generatePromptResponse", "Prompt template"),
    ("standardInvocableAction", "Standard action"),
    ("externalService", "External service"),
    ("agent", "Agent"),
    ("placeholder", "Placeholder to replace"),
];

/// Pairs of kind and name, each once, with those of a kind together.
pub fn needs(program: &Program) -> Vec<(String, String)> {
    let settings = &program.settings;
    let actions = program.actions.iter().filter_map(|action| action.settings.text("target"));
    let agents = program.subagents.iter().filter_map(|subagent| subagent.settings.text("target"));
    let routes = settings.named("connection").filter_map(|(_, entry)| {
        let name = entry.block().text("outbound_route_name")?;
        Some(if name.contains("://") { need(name) } else { (KINDS.len(), "Route", name) })
    });
    let user = ["access", "config"].iter().find_map(|block| settings.block(block).text("default_agent_user"));
    let user = user.map(|user| (usize::MAX, "Agent user", user));
    let needs: BTreeSet<_> = actions.chain(agents).map(need).chain(routes).chain(user).collect();
    let named = needs.into_iter().filter(|(.., name)| !name.is_empty());
    named.map(|(_, kind, name)| (kind.to_owned(), name.to_owned())).collect()
}

/// Its place in the list, its kind and its name.
fn need(target: &str) -> (usize, &str, &str) {
    let known = target.split_once("://").and_then(|(scheme, name)| {
        let (_, kind) = KINDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(scheme))?;
        Some((KINDS.iter().position(|(_, first)| first == kind)?, *kind, name))
    });
    known.unwrap_or((KINDS.len(), "Other target", target))
}
