//! The gallery, which loads when it is asked for, and the example that a first visit opens.

use crate::{site, worker};
use tableread_project::Project;
use tableread_verify::{Rule, Scenario};

pub const WELCOME: &str = include_str!("../../static/examples/orders.agent");

pub struct Example {
    pub name: String,
    pub script: String,
    pub scenario: Scenario,
    pub rules: Vec<Rule>,
}

pub async fn all() -> Result<Vec<Example>, String> {
    let rows: Vec<(String, String, Scenario, Vec<Rule>)> = worker::read(site::asset("gallery.json").await)?;
    Ok(rows
        .into_iter()
        .map(|(name, script, scenario, rules)| Example { name, script, scenario, rules })
        .collect())
}

/// Its recording is the conversation, the mocks and a test.
pub async fn open(name: &str) -> Result<Project, String> {
    let found = all().await?.into_iter().find(|example| example.name == name);
    let Example { script, scenario, rules, .. } =
        found.ok_or_else(|| format!("There is no example called “{name}”."))?;
    let mut project = Project { scenarios: vec![scenario.clone()], rules, ..Project::of_script(script) };
    project.play(scenario);
    Ok(project)
}
