//! What actions return: the recorded results, else the user's mocks, else their code or the defaults.

use crate::python::{self, Ran};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use tableread_language::program::Program;
use tableread_mock::Mock;
use tableread_runtime::value::{Object, Value, equal};
use tableread_runtime::{ActionResult, Invocation};

/// By the name of an action or a connected subagent.
pub type Mocks = IndexMap<String, Vec<Answer>>;

/// With `when`, a rule for calls with those inputs. Without, the next in a sequence whose last repeats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "AnswerFields", into = "AnswerFields")]
pub struct Answer {
    pub when: Object,
    pub kind: AnswerKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum AnswerKind {
    Fixed(ActionResult),
    /// Code whose `main` gives the outputs.
    Python(String),
    /// What Python gave, so that a replay does not need it.
    Ran(ActionResult, Ran),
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
    #[serde(skip_serializing_if = "Option::is_none")]
    python: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ran: Option<Ran>,
}

impl TryFrom<AnswerFields> for Answer {
    type Error = &'static str;

    fn try_from(
        AnswerFields { when, outputs, error, python, ran }: AnswerFields,
    ) -> Result<Self, Self::Error> {
        let kind = match (outputs, error, python) {
            (Some(outputs), None, None) => AnswerKind::of(ActionResult::Outputs(outputs), ran),
            (None, Some(error), None) => AnswerKind::of(ActionResult::Error(error), ran),
            (None, None, Some(code)) if ran.is_none() => AnswerKind::Python(code),
            _ => return Err("an action's result has one of `outputs`, `error` and `python`"),
        };
        Ok(Answer { when, kind })
    }
}

impl From<Answer> for AnswerFields {
    fn from(Answer { when, kind }: Answer) -> Self {
        let (result, python, ran) = match kind {
            AnswerKind::Fixed(result) => (Some(result), None, None),
            AnswerKind::Python(code) => (None, Some(code), None),
            AnswerKind::Ran(result, ran) => (Some(result), None, Some(ran)),
        };
        let fields = AnswerFields { when, python, ran, ..AnswerFields::default() };
        match result {
            Some(ActionResult::Outputs(outputs)) => AnswerFields { outputs: Some(outputs), ..fields },
            Some(ActionResult::Error(error)) => AnswerFields { error: Some(error), ..fields },
            None => fields,
        }
    }
}

impl From<ActionResult> for Answer {
    fn from(result: ActionResult) -> Self {
        Answer { when: Object::new(), kind: AnswerKind::Fixed(result) }
    }
}

impl AnswerKind {
    pub(crate) fn of(result: ActionResult, ran: Option<Ran>) -> Self {
        match ran {
            Some(ran) => AnswerKind::Ran(result, ran),
            None => AnswerKind::Fixed(result),
        }
    }
}

impl Answer {
    /// `None` if it takes Python to tell.
    pub fn result(&self) -> Option<&ActionResult> {
        match &self.kind {
            AnswerKind::Fixed(result) | AnswerKind::Ran(result, _) => Some(result),
            AnswerKind::Python(_) => None,
        }
    }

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
    /// By action.
    calls: IndexMap<String, Calls>,
}

#[derive(Clone, Default)]
struct Calls {
    /// For each call so far, what Python left, if it ran.
    runs: Vec<Option<Ran>>,
    /// How many no rule took.
    unruled: usize,
}

impl Results {
    /// `given` comes before all else, but counts in the mock's sequence. The error is a job for the interpreter.
    pub fn next(
        &mut self,
        program: &Program,
        model: &Mock,
        mocks: &Mocks,
        invocation: &Invocation,
        given: Option<ActionResult>,
    ) -> Result<(ActionResult, Option<Ran>), String> {
        let (name, inputs) = (invocation.callee.name(program), &invocation.inputs);
        let Calls { runs, unruled } = self.calls.entry(name.to_owned()).or_default();
        let answers = mocks.get(name).into_iter().flatten();
        let rule = answers.clone().find(|answer| answer.is_rule() && answer.fits(inputs));
        *unruled += usize::from(rule.is_none());
        let (given, recorded) =
            (given.map(Answer::from), self.recorded.get(name).and_then(|answers| answers.get(runs.len())));
        let in_sequence = || answers.filter(|answer| !answer.is_rule()).take(*unruled).last();
        let computed = |(result, ran)| (result, Some(ran));
        let (result, ran) =
            match given.as_ref().or(recorded).or(rule).or_else(in_sequence).map(|answer| &answer.kind) {
                Some(AnswerKind::Fixed(result)) => (result.clone(), None),
                Some(AnswerKind::Ran(result, ran)) => (result.clone(), Some(ran.clone())),
                Some(AnswerKind::Python(code)) => computed(python::run_mock(code, inputs)?),
                None if let Some(code) = invocation.callee.code(program) => {
                    computed(python::run(&code.text, inputs)?)
                }
                None => (model.result(invocation), None),
            };
        runs.push(ran.clone());
        Ok((result, ran))
    }

    pub fn runs(&self, name: &str) -> &[Option<Ran>] {
        self.calls.get(name).map_or(&[], |calls| &calls.runs)
    }
}
