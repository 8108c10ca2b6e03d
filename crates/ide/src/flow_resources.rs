//! What `@` can name in a flow.

use crate::{Resource, Scope, Want};
use tableread_language::program::{Keyword, Scalar, Subagent, Type};

impl Scope<'_> {
    pub(crate) fn flow_resources(self, want: Want) -> Vec<Resource> {
        let (program, mut found) = (&self.analysis.program, Vec::new());
        let placed = program
            .subagents
            .iter()
            .filter(|node| node.ports.owner.is_none() && node.keyword != Keyword::Trigger);
        let variables = program.variables.iter().filter(|variable| !variable.is_implicit());
        let variables = variables.map(|variable| Resource::declared("variables", variable));
        match want {
            Want::Value | Want::Prose => {
                found.extend(self.outputs().iter().map(|output| Resource::declared("outputs", output)));
                let inputs = self.subagent().iter().flat_map(|node| &node.ports.inputs).collect::<Vec<_>>();
                found.extend(inputs.iter().map(|port| Resource::declared("inputs", &port.field)));
                found.extend(variables);
                found.push(typed(
                    "request",
                    Resource::MESSAGE.into(),
                    "The user's latest message.",
                    Scalar::String,
                ));
                placed.for_each(|node| self.ports(node, &mut found));
                if want == Want::Prose {
                    let tools = self.subagent().iter().flat_map(|node| &node.tools).collect::<Vec<_>>();
                    let named =
                        tools.iter().filter(|tool| tool.action().is_some() || tool.destination().is_some());
                    found.extend(
                        named.map(|tool| {
                            Resource::new("actions", &tool.name, &program.tool_description(tool))
                        }),
                    );
                }
            }
            Want::Writable => found.extend(variables),
            Want::Action | Want::Tool => self.definitions(&mut found),
            Want::Setting if self.top.is_none_or(|top| top.key_text() != "router") => {
                self.members("llm", self.analysis.root().field("llm"), &mut found)
            }
            Want::Destination | Want::Setting => found.extend(
                placed.map(|node| Resource::new(node.keyword.name(), &node.name, node.description())),
            ),
            Want::Connection => {}
        }
        found
    }

    /// A block reads its own input, and the output of the others.
    fn ports(self, node: &Subagent, found: &mut Vec<Resource>) {
        let (namespace, name) = (node.keyword.name(), &node.name);
        if self.subagent().is_some_and(|own| own.span == node.span) {
            return found.push(typed(
                namespace,
                format!("{name}.input"),
                "What the block before put out.",
                Scalar::Object,
            ));
        }
        for port in &node.ports.fields {
            let field = Resource::declared(namespace, &port.field);
            found.push(Resource { name: format!("{name}.output.{}", field.name), ..field });
        }
        if let Some(ty) = node.ports.whole.and_then(|whole| self.analysis.program[whole].ty) {
            found.push(typed(namespace, format!("{name}.output"), node.description(), ty));
        }
    }
}

fn typed(namespace: &'static str, name: String, about: &str, ty: impl Into<Type>) -> Resource {
    Resource { namespace, name, about: about.to_owned(), ty: Some(ty.into()) }
}
