//! The planner, with its topics and actions. Each is defined inside the planner, or in a file that it names.

use super::agent::{Action, Agent, Effect, Topic};
use super::folder::{Element, Folder, name_and_kind, parent};
use super::review::Review;
use super::{bot, guards, mappings, names, schema};
use serde_json::Value;

const IDS: &str = "fullName developerName localDeveloperName name";
const PLANNER: &str = "fullName masterLabel description plannerType genAiPlugins localTopics localTopicLinks \
    genAiFunctions plannerActions localActionLinks attributeMappings ruleExpressions ruleExpressionAssignments \
    plannerSurfaces";
const TOPIC: &str = "masterLabel description scope language pluginType source canEscalate plannerField \
    genAiPluginInstructions aiPluginUtterances genAiFunctions localActions localActionLinks";
const ACTION: &str = "masterLabel description source invocationTarget invocationTargetType mappingAttributes \
    isConfirmationRequired isIncludeInProgressIndicator progressIndicatorMessage";

pub fn read(folder: Folder, review: &mut Review) -> Result<Agent, String> {
    let planner = folder.xml(folder.planner)?;
    let mut agent = Agent { name: name_and_kind(folder.planner).0.into(), ..Agent::default() };
    bot::read(folder, &mut agent, review)?;
    for (field, key) in [(&mut agent.label, "masterLabel"), (&mut agent.description, "description")] {
        if field.is_empty() {
            *field = planner.text(key);
        }
    }
    review.unread("the planner", &planner, PLANNER);
    let mut reader = Reader { folder, agent, review };
    reader.topics(&planner)?;
    let actions = reader.actions(&planner, "plannerActions", "plannerActions")?;
    let mut agent = Agent { actions, ..reader.agent };
    if agent.topics.is_empty() && agent.actions.is_empty() {
        return Err(format!("`{}`: the planner has no topics and no actions", folder.planner));
    }
    let loose = agent.actions.iter().map(|action| &action.label);
    review.list("These actions belong to no topic, so the start agent offers them", loose);
    read_surfaces(&planner, &mut agent, review);
    mappings::bind(&planner, &mut agent, review);
    guards::assign(&planner, &mut agent, review);
    Ok(agent)
}

fn read_surfaces(planner: &Value, agent: &mut Agent, review: &mut Review) {
    for surface in planner.all("plannerSurfaces") {
        let kind = surface.text("surfaceType surface");
        let mut known = "surface surfaceType".to_owned();
        if let ("Messaging", [route]) = (kind.as_str(), surface.all("outboundRouteConfigs")) {
            known += " outboundRouteConfigs";
            agent.route = route.text("outboundRouteName");
            if let Some(message) = route.texts("escalationMessage").pop() {
                agent.escalation_message = message;
            }
        }
        review.unread(&format!("the channel `{kind}`"), surface, &known);
    }
    let kinds = planner.all("plannerSurfaces").iter().map(|surface| surface.text("surfaceType surface"));
    review.list("Check that the agent is connected to these channels", kinds);
}

struct Reader<'a> {
    folder: Folder<'a>,
    agent: Agent,
    review: &'a mut Review,
}

impl Reader<'_> {
    fn topics(&mut self, planner: &Value) -> Result<(), String> {
        for topic in planner.all("localTopics") {
            self.topic(topic, &topic.text(IDS))?;
        }
        for link in planner.all("genAiPlugins").iter().chain(planner.all("localTopicLinks")) {
            let custom = &link["genAiCustomizedPlugin"];
            let id = link.texts("genAiPluginName").pop().unwrap_or_else(|| custom.text(IDS));
            self.review.unread(&format!("the topic `{id}`"), link, "genAiPluginName genAiCustomizedPlugin");
            if self.agent.topics.iter().any(|topic| topic.ids.contains(&id)) {
                continue;
            } else if custom.is_object() {
                self.topic(custom, &id)?;
            } else if let Some(path) = self.folder.find(&id, "genAiPlugin") {
                self.topic(&self.folder.xml(path)?, &id)?;
            } else {
                self.review.add(format!(
                    "The topic `{id}` is a standard one, or its file is missing. Its subagent needs a description, instructions and actions."
                ));
                self.topic(&Value::Null, &id)?;
            }
        }
        Ok(())
    }

    fn topic(&mut self, element: &Value, id: &str) -> Result<(), String> {
        self.review.unread(&format!("the topic `{id}`"), element, &format!("{IDS} {TOPIC}"));
        let mut instructions: Vec<_> = element.all("genAiPluginInstructions").iter().collect();
        instructions.sort_by_key(|one| one.text("sortOrder").parse().unwrap_or(u32::MAX));
        let mut actions = self.actions(element, "localActions", &format!("localActions/{id}"))?;
        if element.flag("canEscalate") {
            actions.push(Action { name: "hand_over".into(), effect: Effect::Escalate, ..Action::default() });
        }
        if self.agent.locale.is_empty() {
            self.agent.locale = element.text("language");
        }
        self.agent.topics.push(Topic {
            ids: [vec![id.into()], element.texts(IDS)].concat(),
            label: element.texts("masterLabel").pop().unwrap_or_else(|| names::label(id)),
            description: element.text("description"),
            scope: element.text("scope"),
            instructions: instructions.iter().map(|one| one.text("description masterLabel")).collect(),
            utterances: element.all("aiPluginUtterances").iter().map(|one| one.text("utterance")).collect(),
            guards: Vec::new(),
            actions,
        });
        Ok(())
    }

    /// Those that `owner` defines under `key`, with their schemas in the bundle's `place`, then those it names.
    fn actions(&mut self, owner: &Value, key: &str, place: &str) -> Result<Vec<Action>, String> {
        let mut actions = Vec::new();
        for element in owner.all(key) {
            let id = element.text(IDS);
            actions.push(self.action(element, &id, &format!("{}{place}/{id}/", parent(self.folder.planner))));
        }
        for link in owner.all("genAiFunctions").iter().chain(owner.all("localActionLinks")) {
            let id = link.text("functionName genAiFunctionName");
            self.review.unread(&format!("the action `{id}`"), link, "functionName genAiFunctionName");
            if actions.iter().any(|action| action.ids.contains(&id)) {
                continue;
            }
            actions.push(match self.folder.find(&id, "genAiFunction") {
                Some(path) => self.action(&self.folder.xml(path)?, &id, parent(path)),
                None => self.undefined(id),
            });
        }
        Ok(actions)
    }

    fn undefined(&mut self, id: String) -> Action {
        self.review.add(format!(
            "The action `{id}` is a standard one, or its file is missing. Replace its placeholder target, and complete its inputs and outputs."
        ));
        let label = names::label(&id);
        let source = if id.contains("__") { id.clone() } else { String::new() };
        Action { name: label.clone(), label, source, ids: vec![id], ..Action::default() }
    }

    fn action(&mut self, element: &Value, id: &str, schemas: &str) -> Action {
        self.review.unread(&format!("the action `{id}`"), element, &format!("{IDS} {ACTION}"));
        let [inputs, outputs] = ["input", "output"].map(|side| {
            let schema =
                self.folder.json(&format!("{schemas}{side}/schema.json")).unwrap_or_else(|problem| {
                    self.review.add(format!("The {side}s of the action `{id}` are unknown. {problem}."));
                    Value::Null
                });
            let mut parameters = schema::parameters(&schema, self.review);
            for alias in
                element.all("mappingAttributes").iter().filter(|one| one.text("parameterType") == side)
            {
                let named = parameters.iter_mut().filter(|one| one.name == alias.text("parameterName"));
                named.for_each(|parameter| parameter.aliases.push(alias.text("name")));
            }
            parameters
        });
        let target =
            format!("{}://{}", element.text("invocationTargetType"), element.text("invocationTarget"));
        Action {
            ids: [vec![id.into()], element.texts(IDS)].concat(),
            name: element.texts("localDeveloperName").pop().unwrap_or_else(|| id.into()),
            label: element.text("masterLabel"),
            description: element.text("description"),
            effect: Effect::Target(target),
            source: element.text("source"),
            needs_confirmation: element.flag("isConfirmationRequired"),
            shows_progress: element.flag("isIncludeInProgressIndicator"),
            progress_message: element.text("progressIndicatorMessage"),
            guards: Vec::new(),
            inputs,
            outputs,
        }
    }
}
