//! Fills the fields of a node's answer.

use crate::Choice;
use crate::cues::yes_or_no;
use crate::decide::Situation;
use crate::dialogue::calls;
use crate::extract::{Reader, Sort};
use crate::ranking::Index;
use crate::results::{is_trouble, sample};
use crate::words::{has_any, plain, spoken};
use tableread_language::program::{Declaration, Tool};
use tableread_runtime::value::{Object, Value, render};
use tableread_runtime::{ActionResult, misfit, options};

/// Options that claim nothing, for when nothing matches.
const NEUTRAL: &str = "general, other, neutral, normal, standard, low, default";

impl Situation<'_> {
    pub fn give_fields(&self, tool: &Tool) -> Choice {
        let mut reason = "The prompt names no more tools, so it answers.".to_owned();
        let mut args = Object::new();
        for field in self.program.tool_parameters(tool) {
            let found = match &options(&field.settings)[..] {
                [] => self.known(field).or_else(|| self.told(field)),
                options => self
                    .known(field)
                    .filter(|known| options.contains(known))
                    .or_else(|| self.option(options, &mut reason)),
            };
            let fitting = found.filter(|value| misfit(&field.name, &field.settings, value).is_none());
            // A field with a default may be left out.
            args.extend(
                fitting
                    .or_else(|| field.default.is_none().then(|| sample(field)))
                    .map(|value| (field.name.to_string(), value)),
            );
        }
        self.call(tool, args, reason)
    }

    /// A value by that name: from a tool, from the node's own inputs, or from a variable.
    pub fn known(&self, field: &Declaration) -> Option<Value> {
        let name = spoken(&field.name);
        let returned = calls(self.visit()).rev().find_map(|call| {
            let ActionResult::Outputs(outputs) = call.result else { return None };
            let nested = outputs.values().filter_map(Value::as_object).flatten();
            outputs.iter().chain(nested).find(|(key, _)| spoken(key) == name).map(|(_, value)| value.clone())
        });
        let is_named = |variable: &Declaration| variable.name.rsplit('.').next() == Some(&field.name);
        let own = &self.subagent.ports.fields;
        let held = self.program.variables.iter().zip(self.state.variables()).enumerate().filter(
            |(index, (variable, value))| {
                is_named(variable)
                    && !value.is_null()
                    && ***value != ""
                    && own.iter().all(|port| port.variable.0 != *index)
            },
        );
        returned.or_else(|| held.map(|(_, (_, value))| Value::clone(value)).next_back())
    }

    /// What the user said, or else an account of the node's work.
    fn told(&self, field: &Declaration) -> Option<Value> {
        let said = Reader::new(self.answer().unwrap_or(self.dialogue.request()))
            .read(field, self.answer().is_some());
        let is_account = Sort::of(field) == Sort::Words
            || has_any(&spoken(&field.name), "summary, reason, recommendation");
        match said {
            _ if Sort::of(field) == Sort::Flag && self.answer().is_some() => {
                Some(said.unwrap_or(false.into()))
            }
            _ if is_account && self.answer().is_none() && calls(self.visit()).next().is_some() => {
                Some(self.account().into())
            }
            None if is_account => Some(self.dialogue.request().into()),
            said => said,
        }
    }

    fn option(&self, options: &[Value], reason: &mut String) -> Option<Value> {
        let names: Vec<_> = options.iter().map(|option| spoken(&render(option))).collect();
        let first = |fits: &dyn Fn(&str) -> bool| names.iter().position(|name| fits(name));
        let is_refusal = |name: &str| yes_or_no(name) == Some(false) || is_trouble(name);
        // Only a plain yes is consent.
        if let (Some(answer), Some(refusal)) = (self.answer(), first(&is_refusal))
            && names.len() == 2
        {
            *reason = "It takes the user's answer as a yes or a no.".into();
            return Some(
                options[if yes_or_no(answer) == Some(true) { 1 - refusal } else { refusal }].clone(),
            );
        }
        let scores = Index::of_options(&names, &passages(&self.prompt(), &names, self.dialogue.request()));
        let mut ranked: Vec<_> =
            scores.scores(self.answer().unwrap_or(self.dialogue.request())).into_iter().enumerate().collect();
        ranked.retain(|(_, score)| *score > 0.0);
        ranked.sort_by_cached_key(|(_, score)| !score.to_bits());
        let place = self.draw(ranked.iter().map(|(_, score)| *score));
        if place > 0 {
            *reason = format!("Sampling took “{}” over “{}”.", names[ranked[place].0], names[ranked[0].0]);
        }
        let failed = first(&is_trouble).filter(|_| self.has_failed_call());
        let plainest = || first(&|name| has_any(name, NEUTRAL)).or(first(&|name| !is_trouble(name)));
        options
            .get(failed.or(ranked.get(place).map(|(index, _)| *index)).or_else(plainest).unwrap_or(0))
            .cloned()
    }
}

/// By option, what the prompt says of it: each line that names it alone, with the list under that line.
fn passages(prompt: &str, names: &[String], request: &str) -> Vec<String> {
    let mut passages = vec![String::new(); names.len()];
    let mut subject = None;
    for line in prompt.lines().filter(|line| !line.contains(request)) {
        let words = plain(&line.replace('_', " "));
        let mut named = (0..names.len()).filter(|&index| has_any(&words, &names[index]));
        subject = match (named.next(), named.next()) {
            (Some(only), None) => Some(only),
            _ => subject.filter(|_| line.trim_start().starts_with(['-', '*'])),
        };
        subject.into_iter().for_each(|index| passages[index] += &format!("{line}\n"));
    }
    passages
}
