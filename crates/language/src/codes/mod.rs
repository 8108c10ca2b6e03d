//! Every diagnostic code, with its explanation and an example.
//!
//! `docs/diagnostics.md` is generated from this, and each example runs as a test.

use crate::Severity;

/// A few lines in which `<<wrong||right>>` marks what differs between the failing and the passing form.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    pub surroundings: Surroundings,
    pub text: &'static str,
}

/// Where in a script an example stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surroundings {
    /// It is the whole script.
    Alone,
    /// At the top level of an employee agent.
    Top,
    /// At the top level of a goal-based agent.
    Goal,
    Config,
    Variables,
    /// In a subagent's instructions.
    Logic,
    /// In `before_reasoning`.
    Hook,
    /// Under `reasoning.actions`.
    Tools,
    /// Under an action definition that has a description.
    Action,
    /// In a workflow's steps.
    Steps,
    /// Under `response_formats` of a messaging connection.
    Formats,
    /// Under `inputs` of a response format.
    Inputs,
    /// Under `reasoning.actions`, in an agent with connections.
    Renders,
    /// Under a reasoning action whose result can be rendered.
    Result,
    /// At the top level of a flow.
    Flow,
    /// In a flow's `llm` entry.
    Llm,
    /// In an executor's `do`.
    Do,
    /// Under a router's `routes`.
    Routes,
}

impl Example {
    pub fn failing(self) -> String {
        self.form(|(wrong, _)| wrong)
    }

    pub fn passing(self) -> String {
        self.form(|(_, right)| right)
    }

    fn form(self, choose: for<'a> fn((&'a str, &'a str)) -> &'a str) -> String {
        let choice = |piece: &'static str| {
            piece.split_once(">>").and_then(|(forms, rest)| Some([choose(forms.split_once("||")?), rest]))
        };
        self.text.split("<<").flat_map(|piece| choice(piece).unwrap_or([piece, ""])).collect()
    }
}

macro_rules! catalogue {
    ($(#[section = $section:literal] $($code:ident $name:literal $severity:ident $explanation:literal $surroundings:ident $example:literal;)+)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code { $($($code,)+)+ }

        impl Code {
            /// The codes under their headings.
            pub const SECTIONS: &[(&str, &[Code])] = &[$(($section, &[$(Code::$code,)+]),)+];

            pub fn name(self) -> &'static str {
                match self { $($(Code::$code => $name,)+)+ }
            }

            /// The usual severity. An explanation says where it is milder.
            pub fn severity(self) -> Severity {
                match self { $($(Code::$code => Severity::$severity,)+)+ }
            }

            pub fn explanation(self) -> &'static str {
                match self { $($(Code::$code => $explanation,)+)+ }
            }

            pub fn example(self) -> Example {
                match self { $($(Code::$code => Example { surroundings: Surroundings::$surroundings, text: $example },)+)+ }
            }
        }
    };
}

include!("catalogue.rs");
