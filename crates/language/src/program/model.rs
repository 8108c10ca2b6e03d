//! The model that a subagent uses, and how it samples.

use super::{Expr, ExprKind, Program, Settings, Str, SubagentId};
use std::ops::RangeInclusive;

/// A value that is out of range counts as absent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    /// Without its scheme.
    pub name: Option<Str>,
    pub temperature: Option<f64>,
    pub top_k: Option<usize>,
    pub top_p: Option<f64>,
    /// How often a failed call is tried again.
    pub retries: usize,
}

pub(crate) struct Parameter {
    pub key: &'static str,
    pub range: RangeInclusive<f64>,
    pub is_whole: bool,
}

pub(crate) const PARAMETERS: [Parameter; 4] = [
    Parameter { key: "temperature", range: 0.0..=2.0, is_whole: false },
    Parameter { key: "top_k", range: 1.0..=1000.0, is_whole: true },
    Parameter { key: "top_p", range: 0.0..=1.0, is_whole: false },
    Parameter { key: "retry_count", range: 1.0..=f64::MAX, is_whole: true },
];

impl Parameter {
    /// In an `llm` entry, or under the `params` of a `model_config`, which may be on one line.
    pub fn find<'a>(&self, model: &'a Settings) -> Option<&'a Expr> {
        match model.value("params").map(|params| &params.kind) {
            Some(ExprKind::Object(pairs)) => {
                pairs.iter().find(|(key, _)| *key == self.key).map(|(_, value)| value)
            }
            _ => model.value(self.key).or(model.block("params").value(self.key)),
        }
    }

    pub fn accept(&self, value: &Expr) -> Option<f64> {
        let ExprKind::Number(number) = value.kind else { return None };
        (self.range.contains(&number) && (!self.is_whole || number.fract() == 0.0)).then_some(number)
    }
}

impl Program {
    pub fn model(&self, subagent: SubagentId) -> Model {
        let layers = if self.is_flow() {
            vec![self.settings.block("llm").block(self.connection(subagent).unwrap_or_default())]
        } else {
            // Salesforce ignores the agent's parameters unless it names a model too.
            let global = Some(self.settings.block("model_config")).filter(|global| global.has("model"));
            [self[subagent].settings.block("model_config")].into_iter().chain(global).collect()
        };
        let [temperature, top_k, top_p, retries] = PARAMETERS
            .map(|parameter| parameter.accept(layers.iter().find_map(|layer| parameter.find(layer))?));
        let name = layers.iter().find_map(|layer| layer.string("model"));
        Model {
            name: name.map(|name| name.substr(name.find("://").map_or(0, |scheme| scheme + 3)..)),
            temperature,
            top_k: top_k.map(|count| count as usize),
            top_p,
            retries: retries.map_or(0, |count| count as usize),
        }
    }

    /// The `llm` entry of a flow's block: its own, that of the agent around it, or the default.
    pub fn connection(&self, subagent: SubagentId) -> Option<&str> {
        let mut around = std::iter::successors(Some(subagent), |&inner| self[inner].ports.owner);
        let own = around.find_map(|id| self[id].settings.value("llm"));
        match &own.or(self.settings.block("config").value("default_llm"))?.kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }
}
