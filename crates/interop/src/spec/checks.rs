//! XML and scorers give one list of checks, where YAML has a field for each kind.

use super::model::{Case, Check};
use std::mem::take;

// Each has two names. We write the first.
const TOPIC: [&str; 2] = ["topic_sequence_match", "topic_assertion"];
const ACTIONS: [&str; 2] = ["action_sequence_match", "actions_assertion"];
const OUTCOME: [&str; 2] = ["bot_response_rating", "output_validation"];

impl Check {
    fn named(name: &str) -> Check {
        Check { name: name.into(), ..Check::default() }
    }

    fn is(&self, names: [&str; 2]) -> bool {
        names.contains(&self.name.trim())
    }
}

impl Case {
    pub fn with_checks(mut self, mut checks: Vec<Check>) -> Case {
        self.expected_topic = self.claim(&mut checks, TOPIC).map(|topic| topic.trim().into());
        self.expected_actions = self.claim(&mut checks, ACTIONS).as_deref().and_then(read_list);
        self.expected_outcome = self.claim(&mut checks, OUTCOME);
        for check in checks {
            match check == Check::named(&check.name) {
                true => self.metrics.get_or_insert_default().push(check.name),
                false => self.custom_evaluations.get_or_insert_default().push(check),
            }
        }
        self
    }

    /// The value of the first check of a kind. A list that cannot be read stays behind, and goes unchecked.
    fn claim(&mut self, checks: &mut Vec<Check>, kind: [&str; 2]) -> Option<String> {
        let is_readable = |text: &str| kind != ACTIONS || read_list(text).is_some();
        let is_wanted = |check: &Check| check.is(kind) && check.expected.as_deref().is_none_or(is_readable);
        let mut check = checks.remove(checks.iter().position(is_wanted)?);
        let expected = check.expected.take();
        if expected.is_none() || check != Check::named(kind[0]) {
            self.expectation_details.push(check);
        }
        expected
    }

    pub fn take_checks(&mut self) -> Vec<Check> {
        let details = take(&mut self.expectation_details);
        let values = [
            (TOPIC, self.expected_topic.take()),
            (ACTIONS, self.expected_actions.take().map(write_list)),
            (OUTCOME, self.expected_outcome.take()),
        ];
        let main = values.into_iter().filter_map(|(kind, expected)| {
            let detail = details.iter().find(|check| check.is(kind)).cloned();
            let check = detail.or(expected.is_some().then(|| Check::named(kind[0])))?;
            Some(Check { expected, ..check })
        });
        let metrics = self.metrics.take().into_iter().flatten().map(|name| Check::named(&name));
        main.chain(metrics).chain(self.custom_evaluations.take().into_iter().flatten()).collect()
    }
}

/// `['a','b']` happens to be YAML, and some write JSON. A scorer may give one name bare.
fn read_list(text: &str) -> Option<Vec<String>> {
    match text.trim() {
        "" => Some(Vec::new()),
        name if tableread_syntax::is_name(name) => Some(vec![name.into()]),
        list => serde_json::from_str(list).ok().or_else(|| super::yaml::parse(list).ok()),
    }
}

fn write_list(names: Vec<String>) -> String {
    let quoted = names.into_iter().map(|name| match tableread_syntax::is_name(&name) {
        true => format!("'{name}'"),
        false => serde_json::Value::from(name).to_string(),
    });
    format!("[{}]", quoted.collect::<Vec<_>>().join(","))
}
