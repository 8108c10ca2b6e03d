//! The bot and its version: who the agent is, its messages and its variables.

use super::agent::Agent;
use super::folder::{Element, Folder, name_and_kind, parent};
use super::review::Review;
use serde_json::Value;

const BOT: &str = "fullName label description agentType type botUser botMlDomain botSource botVersions \
    contextVariables defaultOutboundFlow";
const VERSION: &str = "fullName role company toneType entryDialog botDialogs conversationVariables conversationDefinitionPlanners";
const VARIABLE: &str = "developerName label description dataType collectionType visibility includeInPrompt contextVariableMappings";
const LINKABLE: [&str; 3] = ["MessagingSession.", "MessagingEndUser.", "VoiceCall."];

pub fn read(folder: Folder, agent: &mut Agent, review: &mut Review) -> Result<(), String> {
    let Some((path, version)) = latest_version(folder, review) else {
        review.add("No bot version names this planner, so the agent's type, role, messages and variables are unknown.");
        return Ok(());
    };
    let beside = folder.all("bot").find(|bot| parent(bot) == parent(path));
    match if name_and_kind(path).1 == "bot" { Some(path) } else { beside } {
        Some(path) => read_bot(name_and_kind(path).0, &folder.xml(path)?, agent, review),
        None => review.add(format!(
            "There is no bot beside `{path}`, so the agent's type and context variables are unknown."
        )),
    }
    review.unread("the bot version", &version, VERSION);
    (agent.role, agent.company) = (version.text("role"), version.text("company"));
    agent.tone = version.text("toneType").to_lowercase();
    for variable in version.all("conversationVariables") {
        read_variable(variable, variable.text("visibility") == "External", agent, review);
    }
    for dialog in version.all("botDialogs") {
        read_dialog(dialog, &version.text("entryDialog"), agent, review);
    }
    Ok(())
}

/// A version is a file of its own, or a part of its bot.
fn latest_version<'a>(folder: Folder<'a>, review: &mut Review) -> Option<(&'a str, Value)> {
    let mut versions = Vec::new();
    for path in folder.all("botVersion").chain(folder.all("bot")) {
        match folder.xml(path) {
            Ok(bot) if name_and_kind(path).1 == "bot" => {
                versions.extend(bot.all("botVersions").iter().map(|version| (path, version.clone())));
            }
            Ok(version) => versions.push((path, version)),
            Err(problem) => {
                review.add(format!("A file that may belong to the agent is unreadable. {problem}."))
            }
        }
    }
    let planner = name_and_kind(folder.planner).0;
    versions.retain(|(_, version)| {
        version
            .all("conversationDefinitionPlanners")
            .iter()
            .any(|one| one.text("genAiPlannerName") == planner)
    });
    versions.sort_by_cached_key(|(path, version)| {
        let name = version["fullName"].as_str().unwrap_or(name_and_kind(path).0);
        (folder.nearness(path), name.len(), name.to_owned())
    });
    let latest = versions.pop()?;
    let note = format!("The script follows the latest version in `{}`, and not those in", latest.0);
    review.list(&note, versions.iter().map(|(path, _)| path));
    Some(latest)
}

fn read_bot(name: &str, bot: &Value, agent: &mut Agent, review: &mut Review) {
    review.unread("the bot", bot, BOT);
    let kind = bot.text("agentType");
    agent.is_employee = kind == "AgentforceEmployeeAgent" || bot.text("type") == "InternalCopilot";
    if !["", "AgentforceEmployeeAgent", "AgentforceServiceAgent", "EinsteinServiceAgent"].contains(&&*kind) {
        review.add(format!("The bot's type was `{kind}`; check `agent_type`."));
    }
    (agent.name, agent.label, agent.description) = (name.into(), bot.text("label"), bot.text("description"));
    (agent.user, agent.route) = (bot.text("botUser"), bot.text("defaultOutboundFlow"));
    for variable in bot.all("contextVariables") {
        read_variable(variable, true, agent, review);
    }
}

fn read_variable(element: &Value, is_external: bool, agent: &mut Agent, review: &mut Review) {
    let id = element.text("developerName");
    review.unread(&format!("the variable `{id}`"), element, VARIABLE);
    if agent.variable(&id).is_some() {
        return review.add(format!("Two variables are called `{id}`; the script has the first."));
    }
    let scalar = match element.text("dataType").as_str() {
        "Boolean" => "boolean",
        "Number" | "Currency" => "number",
        "Date" => "date",
        "Object" => "object",
        _ => "string",
    };
    let is_list = element.text("collectionType") == "List";
    let variable = agent.declare(&id, &if is_list { format!("list[{scalar}]") } else { scalar.into() });
    (variable.label, variable.description) = (element.text("label"), element.text("description"));
    (variable.is_external, variable.is_in_prompt) = (is_external, element.flag("includeInPrompt"));
    let mut fields: Vec<_> =
        element.all("contextVariableMappings").iter().map(|mapping| mapping.text("fieldName")).collect();
    let source = fields.iter().find(|field| LINKABLE.iter().any(|object| field.starts_with(object)));
    variable.source = source.filter(|_| !is_list && scalar != "object").cloned().unwrap_or_default();
    fields.retain(|field| *field != variable.source);
    review.list(&format!("The variable `{id}` is no longer filled from"), fields);
}

fn read_dialog(dialog: &Value, entry: &str, agent: &mut Agent, review: &mut Review) {
    let (name, steps) = (dialog.text("developerName"), dialog.all("botSteps"));
    let messages = steps.iter().flat_map(|step| step.all("botMessages")).map(|one| one.text("message"));
    let message = messages.collect::<Vec<_>>().join("\n");
    let transfers = |step: &Value| step["conversationSystemMessage"].text("type") == "Transfer";
    if name == entry {
        agent.welcome = message;
    } else if name.to_lowercase().contains("error") && agent.error.is_empty() {
        agent.error = message;
    } else if steps.iter().any(transfers) && agent.escalation_message.is_empty() {
        agent.escalation_message = message;
        return;
    } else {
        return review.add(format!("The dialog `{name}` is not in the script."));
    }
    let others =
        steps.iter().map(|step| step.text("type")).filter(|kind| kind != "Message" && kind != "Wait");
    review.list(&format!("These steps of the dialog `{name}` are not in the script"), others);
}
