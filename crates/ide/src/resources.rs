//! What `@` can name in a scope.

use crate::Scope;
use tableread_language::program::{Declaration, Keyword, SystemVariable, Type};
use tableread_language::schema::{PLATFORM_FIELDS, Place, UTILITIES};
use tableread_syntax::ast::Entry;
use tableread_syntax::{is_name, quote};

/// The kind of reference that a place needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Want {
    Value,
    /// A value, or an action to mention.
    Prose,
    /// A variable that can be set.
    Writable,
    Destination,
    Action,
    /// What a reasoning action does.
    Tool,
    /// The value of a setting, such as a variable's `source`.
    Setting,
    Connection,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    pub namespace: &'static str,
    pub name: String,
    pub about: String,
    pub ty: Option<Type>,
}

impl Resource {
    /// The text of the user's message, as a member of a flow's `@request`.
    pub const MESSAGE: &str = "payload.message.parts[0].text";

    pub(crate) fn new(namespace: &'static str, name: &str, about: &str) -> Self {
        Resource { namespace, name: name.to_owned(), about: about.to_owned(), ty: None }
    }

    pub(crate) fn declared(namespace: &'static str, declaration: &Declaration) -> Self {
        Resource {
            ty: declaration.ty,
            ..Resource::new(namespace, &declaration.name, declaration.description())
        }
    }

    pub fn reference(&self) -> String {
        let is_path = self.namespace == "request" || Keyword::named(self.namespace).is_some();
        match is_path || is_name(&self.name) {
            true => format!("@{}.{}", self.namespace, self.name),
            false => format!("@{}[{}]", self.namespace, quote(&self.name)),
        }
    }
}

impl Scope<'_> {
    /// The likeliest come first.
    pub fn resources(self, want: Want) -> Vec<Resource> {
        if self.analysis.program.is_flow() {
            return self.flow_resources(want);
        }
        let mut found = Vec::new();
        let variables = self.analysis.program.variables.iter();
        match want {
            Want::Value | Want::Prose => {
                found.extend(self.outputs().iter().map(|output| Resource::declared("outputs", output)));
                // A message is written before the conversation has any state.
                let is_message = self.field.is_some_and(|field| matches!(field.key, "welcome" | "error"));
                let readable = variables.filter(|variable| !is_message || variable.is_context());
                found.extend(readable.map(|variable| Resource::declared("variables", variable)));
                if want == Want::Prose {
                    self.mentions(&mut found);
                }
                self.members(
                    "inputs",
                    self.connection().and_then(|block| block.node.field("inputs")),
                    &mut found,
                );
                let system = SystemVariable::ALL.iter();
                found.extend(system.map(|one| Resource::new("system_variables", one.name(), one.about())));
            }
            Want::Writable => {
                let writable = variables.filter(|variable| !variable.is_linked());
                found.extend(writable.map(|variable| Resource::declared("variables", variable)));
            }
            Want::Destination => self.destinations(&mut found),
            Want::Action => self.definitions(&mut found),
            Want::Tool => {
                self.definitions(&mut found);
                found.extend(UTILITIES.map(|(name, about)| Resource::new("utils", name, about)));
                self.destinations(&mut found);
                found.retain(|resource| resource.namespace != "workflow");
            }
            Want::Setting => self.settings(&mut found),
            Want::Connection => {
                let connections = self.analysis.program.settings.named("connection");
                found.extend(connections.map(|(name, _)| Resource::new("connection", name, "")));
            }
        }
        found
    }

    pub(crate) fn definitions(self, found: &mut Vec<Resource>) {
        found.extend(
            self.actions().map(|action| Resource::new("actions", &action.name, &action.description())),
        );
    }

    fn destinations(self, found: &mut Vec<Resource>) {
        let subagents = &self.analysis.program.subagents;
        let has_topics = subagents.iter().any(|subagent| subagent.keyword == Keyword::Topic);
        for subagent in subagents {
            let keyword = match subagent.keyword {
                Keyword::Orchestrator => continue,
                Keyword::StartAgent if has_topics => Keyword::Topic,
                Keyword::StartAgent => Keyword::Subagent,
                keyword => keyword,
            };
            found.push(Resource::new(keyword.name(), &subagent.name, subagent.description()));
        }
    }

    /// What prose can name that is not a value.
    fn mentions(self, found: &mut Vec<Resource>) {
        let reasoning = |key| self.top?.node.field("reasoning")?.node.field(key);
        match self.place {
            Place::Workflow => self.definitions(found),
            _ if self.connection().is_some() => {
                self.members("response_actions", reasoning("response_actions"), found)
            }
            _ => self.members("actions", reasoning("actions"), found),
        }
    }

    fn settings(self, found: &mut Vec<Resource>) {
        let block = |key| self.analysis.root().field(key);
        match self.top.map_or("", Entry::key_text) {
            "variables" => {
                for (object, fields) in PLATFORM_FIELDS {
                    found.extend(fields.iter().map(|field| Resource::new(object, field, "")));
                }
            }
            "trigger" => self.members("workflows", block("workflows"), found),
            "workflows" => self.destinations(found),
            "connection" => {
                self.members(
                    "response_formats",
                    self.top.and_then(|top| top.node.field("response_formats")),
                    found,
                );
            }
            _ => ["skill_definitions", "bundles"]
                .into_iter()
                .for_each(|key| self.members(key, block(key), found)),
        }
    }

    fn connection(&self) -> Option<Entry<'_>> {
        self.top.filter(|top| top.key_text() == "connection")
    }

    pub(crate) fn members(self, namespace: &'static str, block: Option<Entry>, found: &mut Vec<Resource>) {
        for member in block.iter().flat_map(|block| block.node.entries()) {
            found.push(Resource::new(namespace, member.key_text(), &crate::hover::description(member)));
        }
    }
}
