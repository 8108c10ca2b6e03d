//! Writes an agent as a script: its settings, a router, and a subagent for each topic.

use super::agent::{Agent, Effect, Topic, Variable};
use super::names::Names;
use super::page::{Page, or};
use super::review::Review;
use super::tools::{self, Tools};

pub fn write(agent: &Agent, review: &mut Review) -> String {
    let mut names = Names::default();
    let subagents: Vec<_> = agent.topics.iter().map(|topic| names.snake(&topic.label, "topic")).collect();
    let mut page = Page::new(review);
    settings(&mut page, agent);
    page.block("system:", |page| system(page, agent));
    if !agent.locale.is_empty() {
        page.block("language:", |page| page.field("default_locale", &agent.locale));
    }
    connection(&mut page, agent);
    page.each("variables:", &agent.variables, variable);
    let head = format!("start_agent {}:", names.snake("router", "topic"));
    page.block(&head, |page| router(page, agent, &subagents));
    for (topic, name) in agent.topics.iter().zip(&subagents) {
        page.block(&format!("subagent {name}:"), |page| subagent(page, agent, topic, &subagents));
    }
    page.text
}

fn settings(page: &mut Page, agent: &Agent) {
    page.block("config:", |page| {
        page.field("developer_name", &Names::default().kept(&agent.name, "Agent"));
        page.field("agent_label", &agent.label);
        let kind = if agent.is_employee { "AgentforceEmployeeAgent" } else { "AgentforceServiceAgent" };
        page.field("agent_type", kind);
        page.field("description", &agent.description);
    });
    if !agent.is_employee {
        page.block("access:", |page| page.field("default_agent_user", or(&agent.user, "agent@example.com")));
    }
}

fn system(page: &mut Page, agent: &Agent) {
    let mut variables: Vec<_> = agent.variables.iter().collect();
    page.block("instructions: |", |page| {
        page.prose("", or(&agent.role, "You are a helpful assistant."), &variables);
        page.prose("", &agent.company, &variables);
        if !agent.tone.is_empty() {
            page.prose("", &format!("Keep your tone {}.", agent.tone), &[]);
        }
        for variable in variables.iter().filter(|variable| variable.is_in_prompt) {
            page.line(&format!("{}: {{!{}}}", variable.name, variable.reference()));
        }
    });
    // A message can read only what the host supplies.
    variables.retain(|variable| variable.is_external);
    page.block("messages:", |page| {
        let welcome = or(&agent.welcome, "Hello! How can I help?");
        let error = or(&agent.error, "Something went wrong. Please try again.");
        for (key, message) in [("welcome", welcome), ("error", error)] {
            if message.contains("{!") {
                page.block(&format!("{key}: |"), |page| page.prose("", message, &variables));
            } else {
                page.field(key, message);
            }
        }
    });
}

fn connection(page: &mut Page, agent: &Agent) {
    if agent.route.is_empty() && agent.all_actions().any(|action| action.effect == Effect::Escalate) {
        page.review
            .add("The agent can escalate, but has no route to a person. Give `connection messaging` one.");
    }
    if agent.route.is_empty() && agent.escalation_message.is_empty() {
        return;
    }
    page.block("connection messaging:", |page| {
        if !agent.route.is_empty() {
            page.field("outbound_route_type", "OmniChannelFlow");
            page.field(
                "outbound_route_name",
                &format!("flow://{}", agent.route.trim_start_matches("flow://")),
            );
        }
        page.field("escalation_message", &agent.escalation_message);
    });
}

fn variable(page: &mut Page, variable: &Variable) {
    let Variable { id, name, ty, .. } = variable;
    if id != name {
        page.review.add(format!("The variable `{id}` is now `{name}`."));
    }
    let head = match ty.as_str() {
        _ if variable.is_linked() => format!("{name}: linked {ty}"),
        "string" => format!("{name}: mutable string = \"\""),
        "boolean" => format!("{name}: mutable boolean = False"),
        _ => format!("{name}: mutable {ty}"),
    };
    page.block(&head, |page| {
        page.field("description", &variable.description);
        page.field("label", if variable.label == *name { "" } else { &variable.label });
        if variable.is_linked() {
            page.line(&format!("source: @{}", variable.source));
        } else if variable.is_external {
            page.field("visibility", "External");
        }
    });
}

fn router(page: &mut Page, agent: &Agent, subagents: &[String]) {
    let mut names = Names::default();
    let routes: Vec<_> =
        subagents.iter().map(|name| names.kept(&format!("go_to_{name}"), "action")).collect();
    let tools = Tools::new(agent, &agent.actions, subagents, names);
    page.field("description", "Sends each message to the subagent that fits it");
    tools.define(page);
    page.block("reasoning:", |page| {
        page.block("instructions: ->", |page| page.line("| Choose the subagent that fits the request."));
        page.block("actions:", |page| {
            for ((topic, subagent), route) in agent.topics.iter().zip(subagents).zip(&routes) {
                page.block(&format!("{route}: @utils.transition to @subagent.{subagent}"), |page| {
                    if !topic.utterances.is_empty() {
                        let examples = topic.utterances.join(" / ");
                        page.field("description", &format!("{} For example: {examples}", topic.description));
                    }
                    tools::guard(page, &topic.guards);
                });
            }
            tools.offer(page);
        });
    });
}

fn subagent(page: &mut Page, agent: &Agent, topic: &Topic, subagents: &[String]) {
    let tools = Tools::new(agent, &topic.actions, subagents, Names::default());
    let variables: Vec<_> = agent.variables.iter().collect();
    let description = or(&topic.description, or(&topic.label, "A topic without a name"));
    page.field("label", &topic.label);
    page.field("description", description);
    tools.define(page);
    page.block("reasoning:", |page| {
        let texts =
            [&topic.scope].into_iter().chain(&topic.instructions).cloned().collect::<Vec<_>>().join("\n");
        let plain = format!("Help with this: {description}");
        page.block("instructions: ->", |page| page.prose("| ", or(texts.trim(), &plain), &variables));
        if !topic.actions.is_empty() {
            page.block("actions:", |page| tools.offer(page));
        }
    });
}
