//! A legacy agent, whichever form it came in. Text that was not given is empty.

use super::names::Names;

#[derive(Default)]
pub struct Agent {
    pub name: String,
    pub label: String,
    pub description: String,
    pub is_employee: bool,
    pub user: String,
    pub role: String,
    pub company: String,
    pub tone: String,
    pub locale: String,
    pub welcome: String,
    pub error: String,
    /// The flow that leads to a person.
    pub route: String,
    pub escalation_message: String,
    pub variables: Vec<Variable>,
    pub variable_names: Names,
    pub topics: Vec<Topic>,
    /// Those of no topic.
    pub actions: Vec<Action>,
}

#[derive(Default)]
pub struct Variable {
    /// The name in the legacy agent.
    pub id: String,
    /// The name in the script.
    pub name: String,
    pub ty: String,
    pub label: String,
    pub description: String,
    /// The field that a linked variable reads.
    pub source: String,
    pub is_external: bool,
    pub is_in_prompt: bool,
}

#[derive(Default)]
pub struct Topic {
    /// What rules and mappings may call it.
    pub ids: Vec<String>,
    pub label: String,
    pub description: String,
    pub scope: String,
    pub instructions: Vec<String>,
    pub utterances: Vec<String>,
    /// Expressions that must all hold.
    pub guards: Vec<String>,
    pub actions: Vec<Action>,
}

#[derive(Clone, Default, PartialEq)]
pub enum Effect {
    /// The action is named, but not defined.
    #[default]
    Unknown,
    Target(String),
    /// To the topic with this index.
    Transition(usize),
    Escalate,
}

#[derive(Default)]
pub struct Action {
    pub ids: Vec<String>,
    /// What the name in the script is made from.
    pub name: String,
    pub label: String,
    pub description: String,
    pub effect: Effect,
    pub source: String,
    pub needs_confirmation: bool,
    pub shows_progress: bool,
    pub progress_message: String,
    pub guards: Vec<String>,
    pub inputs: Vec<Parameter>,
    pub outputs: Vec<Parameter>,
}

#[derive(Default)]
pub struct Parameter {
    pub name: String,
    /// What mappings may call it instead.
    pub aliases: Vec<String>,
    pub ty: String,
    /// The Lightning type of an object.
    pub shape: String,
    pub label: String,
    pub description: String,
    pub is_required: bool,
    pub is_user_input: bool,
    pub is_hidden: bool,
    pub is_displayable: bool,
    /// What an input is bound to, or the variables that an output sets.
    pub bindings: Vec<String>,
}

impl Agent {
    /// `id` may have a namespace, as in `$Context.EndUserId`.
    pub fn variable(&self, id: &str) -> Option<&Variable> {
        let id = id.rsplit('.').next()?;
        self.variables.iter().find(|variable| variable.id == id)
    }

    /// The variable called `id`, which is declared if it is new.
    pub fn declare(&mut self, id: &str, ty: &str) -> &mut Variable {
        let id = id.rsplit('.').next().unwrap_or(id);
        let index = self.variables.iter().position(|variable| variable.id == id).unwrap_or_else(|| {
            // Only actions can use these types.
            let ty = ty.replace("integer", "number").replace("long", "number");
            let name = self.variable_names.kept(id, "variable");
            self.variables.push(Variable { id: id.into(), name, ty, ..Variable::default() });
            self.variables.len() - 1
        });
        &mut self.variables[index]
    }

    pub fn all_actions(&self) -> impl Iterator<Item = &Action> {
        self.topics.iter().flat_map(|topic| &topic.actions).chain(&self.actions)
    }
}

impl Variable {
    pub fn reference(&self) -> String {
        format!("@variables.{}", self.name)
    }

    pub fn is_linked(&self) -> bool {
        !self.source.is_empty()
    }
}
