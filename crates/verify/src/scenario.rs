//! The one format for recordings, tests and links. `docs/scenarios.md` describes it.

use crate::Mocks;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use tableread_runtime::value::Object;
use tableread_runtime::{Decision, Outcome};
use tableread_syntax::MAX_DEPTH;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub about: String,
    /// Variables to set before the first turn.
    #[serde(skip_serializing_if = "Object::is_empty")]
    pub context: Object,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub actions: Mocks,
    /// Where the mock's sampling starts, if a model has a temperature.
    #[serde(skip_serializing_if = "is_zero")]
    pub seed: u32,
    pub turns: Vec<ScenarioTurn>,
    /// What an Agentforce test spec said that has no place above. It is kept for the way back.
    #[serde(skip_serializing_if = "Object::is_empty")]
    pub spec: Object,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScenarioTurn {
    /// Variables to set just before this turn.
    #[serde(default, skip_serializing_if = "Object::is_empty")]
    pub set: Object,
    pub user: String,
    /// One decision for each model call. Without them, the mock decides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<Vec<Decision>>,
    /// By model call, a decision that a person made. It is used in place of the mock's, where it fits.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub overrides: Vec<Option<Decision>>,
    /// By model call, the real model that made the override, if no person did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deciders: Vec<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expect: Option<Expect>,
}

/// What a turn should do. An absent field is not checked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Expect {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subagents: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ends_in: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actions: Option<Vec<String>>,
    /// Actions or tools that must be among those used, in any order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub uses: Vec<String>,
    /// Actions, tools or subagents that must not be used or entered.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub avoids: Vec<String>,
    /// By action, some of the inputs of its last call in the turn.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub inputs: IndexMap<String, Object>,
    #[serde(skip_serializing_if = "Object::is_empty")]
    pub variables: Object,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompts: Option<Vec<PromptExpect>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<TextExpect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// In words, what only a real model or an org could judge. It never passes and never fails.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unchecked: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PromptExpect {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub contains: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lacks: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tools: Option<Vec<String>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TextExpect {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub contains: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lacks: Vec<String>,
}

/// Never this action or subagent, or never while a condition holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// Such as `@actions.Refund`.
    pub never: String,
    #[serde(rename = "while", default, skip_serializing_if = "String::is_empty")]
    pub condition: String,
}

fn is_zero(seed: &u32) -> bool {
    *seed == 0
}

impl std::fmt::Display for Rule {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.condition.trim() {
            "" => write!(out, "never `{}`", self.never),
            condition => write!(out, "never `{}` while `{condition}`", self.never),
        }
    }
}

impl Scenario {
    /// With its decisions as a person's too, so that they outlast an edit for as long as they fit.
    pub fn with_overrides(mut self) -> Scenario {
        for turn in &mut self.turns {
            if let Some(decisions) = &turn.model {
                turn.overrides = decisions.iter().cloned().map(Some).collect();
            }
        }
        self
    }

    /// Its `about`, or else its first message.
    pub fn title(&self) -> String {
        match (self.about.as_str(), self.turns.first()) {
            ("", Some(first)) => format!("“{}”", tableread_syntax::shortened(&first.user, 60)),
            (about, _) => about.to_owned(),
        }
    }

    pub fn unchecked(&self) -> impl Iterator<Item = &String> {
        self.turns.iter().flat_map(|turn| &turn.expect).flat_map(|expect| &expect.unchecked)
    }

    /// Whether all that it expects is beyond us, so that it must not be said to pass.
    pub fn is_unchecked(&self) -> bool {
        let is_empty =
            |expect: &Expect| Expect { unchecked: Vec::new(), ..expect.clone() } == Expect::default();
        self.unchecked().next().is_some() && self.turns.iter().flat_map(|turn| &turn.expect).all(is_empty)
    }

    pub fn from_json(text: &str) -> Result<Scenario, String> {
        serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| format!("This is not a scenario, which is plain JSON: {}.", json_problem(error)))
    }
}

/// The reader's own words for its limit do not name it.
pub fn json_problem(error: serde_json::Error) -> String {
    let named = format!("the nesting is deeper than the limit of {MAX_DEPTH}");
    error.to_string().replacen("recursion limit exceeded", &named, 1)
}
