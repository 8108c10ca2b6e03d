//! What actions return: the recorded results, else the user's mocks, else the defaults.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use tableread_language::program::Program;
use tableread_mock::default_result;
use tableread_runtime::value::{Object, Value, equal};
use tableread_runtime::{ActionResult, Invocation};

/// By the name of an action or a connected subagent.
pub type Mocks = IndexMap<String, Vec<Answer>>;

/// With `when`, a rule for calls with those inputs. Without, the next in a sequence whose last repeats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "AnswerFields", into = "AnswerFields")]
pub struct Answer {
    pub when: Object,
    pub result: ActionResult,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct AnswerFields {
    #[serde(skip_serializing_if = "Object::is_empty")]
    when: Object,
    #[serde(skip_serializing_if = "Option::is_none")]
    outputs: Option<Object>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl TryFrom<AnswerFields> for Answer {
    type Error = &'static str;

    fn try_from(AnswerFields { when, outputs, error }: AnswerFields) -> Result<Self, Self::Error> {
        match (outputs, error) {
            (Some(outputs), None) => Ok(Answer { when, result: ActionResult::Outputs(outputs) }),
            (None, Some(error)) => Ok(Answer { when, result: ActionResult::Error(error) }),
            _ => Err("an action's result has either `outputs` or `error`"),
        }
    }
}

impl From<Answer> for AnswerFields {
    fn from(Answer { when, result }: Answer) -> Self {
        match result {
            ActionResult::Outputs(outputs) => AnswerFields { when, outputs: Some(outputs), error: None },
            ActionResult::Error(error) => AnswerFields { when, outputs: None, error: Some(error) },
        }
    }
}

impl From<ActionResult> for Answer {
    fn from(result: ActionResult) -> Self {
        Answer { when: Object::new(), result }
    }
}

impl Answer {
    pub fn is_rule(&self) -> bool {
        !self.when.is_empty()
    }

    /// People do not type an address or a name the same way twice, so case is ignored.
    fn fits(&self, inputs: &Object) -> bool {
        self.when.iter().all(|(name, wanted)| match (wanted, inputs.get(name).unwrap_or(&Value::Null)) {
            (Value::String(wanted), Value::String(given)) => wanted.to_lowercase() == given.to_lowercase(),
            (wanted, given) => equal(wanted, given),
        })
    }
}

#[derive(Clone, Default)]
pub(crate) struct Results {
    /// Each is used once, ahead of any mock.
    pub recorded: Mocks,
    /// By action: all its calls so far, and those that no rule took.
    calls: IndexMap<String, (usize, usize)>,
}

impl Results {
    pub fn next(&mut self, program: &Program, mocks: &Mocks, invocation: &Invocation) -> ActionResult {
        let name = invocation.callee.name(program);
        let (calls, unruled) = self.calls.entry(name.to_owned()).or_default();
        let answers = mocks.get(name).into_iter().flatten();
        let rule = answers.clone().find(|answer| answer.is_rule() && answer.fits(&invocation.inputs));
        *calls += 1;
        *unruled += usize::from(rule.is_none());
        let recorded = self.recorded.get(name).and_then(|answers| answers.get(*calls - 1));
        let answer =
            recorded.or(rule).or_else(|| answers.filter(|answer| !answer.is_rule()).take(*unruled).last());
        answer.map_or_else(|| default_result(program, invocation), |answer| answer.result.clone())
    }
}
