//! Decides one model call: which tool, with which arguments, or what to say.

use crate::cues::{Cue, yes_or_no};
use crate::dialogue::Dialogue;
use crate::phrases::{self, Tongue};
use crate::ranking::{Index, mentions};
use crate::replies::{confirmation, question};
use crate::{Choice, Mock, sampling};
use fastrand::Rng;
use std::cell::RefCell;
use tableread_language::program::{Duty, Program, Subagent, Tool, ToolKind};
use tableread_runtime::value::Object;
use tableread_runtime::{ActionResult, Decision, Request, State};

/// A tool that scores this share of the best one is wanted too.
const CLOSE_SECOND: f64 = 0.6;

pub(crate) struct Situation<'a> {
    pub program: &'a Program,
    pub tongue: Tongue,
    pub request: &'a Request,
    pub state: &'a State,
    pub subagent: &'a Subagent,
    pub index: &'a Index,
    pub dialogue: Dialogue<'a>,
    /// For the user's request: by tool, and last for the subagent itself.
    pub scores: Vec<f64>,
    pub cue: Option<Cue>,
    rng: RefCell<Rng>,
}

impl<'a> Situation<'a> {
    pub fn new(mock: &'a Mock, request: &'a Request, state: &'a State, index: &'a Index) -> Self {
        let (program, tongue) = (&*mock.program, mock.tongue);
        let place = (request.history << 16 | state.model_calls()) as u32;
        let rng = Rng::with_seed(u64::from(mock.seed) << 32 | u64::from(place)).into();
        let dialogue = Dialogue::new(program, tongue, &state.history()[..request.history]);
        let cue = Cue::of(dialogue.latest().message).filter(|_| !dialogue.latest().is_answer());
        let scores = index.scores(if cue.is_some() { "" } else { dialogue.request() });
        Situation {
            program,
            tongue,
            request,
            state,
            subagent: &program[request.subagent],
            index,
            dialogue,
            scores,
            cue,
            rng,
        }
    }

    pub fn decide(&self) -> Choice {
        if self.program.is_flow() {
            return self.decide_for_node();
        }
        if let Some(duty) = self.request.duty {
            return self.directive(duty);
        }
        (self.follow_cue())
            .or_else(|| self.take_answer())
            .or_else(|| self.note_values())
            .or_else(|| self.return_to_question())
            .or_else(|| self.ask_for_what_unlocks())
            .or_else(|| self.use_stored())
            .or_else(|| self.work())
            .or_else(|| self.route())
            .or_else(|| self.ask_for_the_rest())
            .unwrap_or_else(|| self.reply())
    }

    pub fn ranking(&self) -> Vec<(usize, f64)> {
        let mut ranking: Vec<_> = self
            .request
            .offered
            .iter()
            .map(|&index| (index, self.scores[index]))
            .filter(|(_, score)| *score > 0.0)
            .collect();
        // The bits of positive numbers are in the same order as the numbers.
        ranking.sort_by_cached_key(|(_, score)| !score.to_bits());
        ranking
    }

    pub fn draw(&self, scores: impl Iterator<Item = f64>) -> usize {
        sampling::draw(scores, &self.program.model(self.request.subagent), &mut self.rng.borrow_mut())
    }

    /// The offered tools that were not called in this turn, each with its index.
    pub fn fresh_tools(&self) -> impl Iterator<Item = (usize, &'a Tool)> + Clone {
        let tools = self.request.offered.iter().map(|&index| (index, &self.subagent.tools[index]));
        tools.filter(|(_, tool)| {
            !self
                .dialogue
                .calls()
                .any(|call| call.subagent == self.request.subagent && tool.name == call.name)
        })
    }

    pub fn call(&self, tool: &Tool, args: Object, reason: String) -> Choice {
        Choice { decision: Decision::Call { call: tool.name.to_string(), args }, reason, ranking: Vec::new() }
    }

    pub fn say(&self, text: String, reason: impl Into<String>) -> Choice {
        Choice { decision: Decision::Say { say: text }, reason: reason.into(), ranking: Vec::new() }
    }

    /// Why a tool was chosen by its score.
    pub fn match_reason(&self, index: usize) -> String {
        let words: Vec<_> = self
            .index
            .shared_words(index, self.dialogue.request())
            .iter()
            .take(4)
            .map(|word| format!("“{word}”"))
            .collect();
        if words.is_empty() {
            return "It matches a phrase in the user's request.".into();
        }
        format!("It matches {} in the user's request.", words.join(", "))
    }

    fn follow_cue(&self) -> Option<Choice> {
        let cue = self.cue?;
        let fits = |tool: &Tool| {
            matches!(
                (cue, &tool.kind),
                (Cue::Human, ToolKind::Escalate)
                    | (Cue::Goodbye, ToolKind::EndSession)
                    | (Cue::Cancel, ToolKind::Cancel)
            )
        };
        let (_, tool) = self.fresh_tools().find(|(_, tool)| fits(tool))?;
        Some(self.call(tool, Object::new(), format!("The message {}.", cue.describe())))
    }

    /// Goes on with the tool that this subagent asked a question for.
    fn take_answer(&self) -> Option<Choice> {
        let latest = self.dialogue.latest();
        let question = latest
            .question
            .filter(|question| question.subagent == self.request.subagent && latest.is_answer())?;
        // Several tools may share an input, and so a question; the best match is the one that asked.
        let shares_input = |tool: &Tool| {
            question.input.is_some_and(|asked| {
                self.program.tool_parameters(tool).iter().any(|input| input.name == asked.name)
            })
        };
        let is_stored = self
            .dialogue
            .calls()
            .any(|call| question.input.is_some_and(|asked| call.args.contains_key(asked.name.as_str())));
        let candidates = self
            .fresh_tools()
            .filter(|(index, tool)| !is_stored && (*index == question.tool || shares_input(tool)));
        let (_, tool) = self.best(candidates)?;
        if question.input.is_none() && yes_or_no(latest.message) == Some(false) {
            return Some(self.say(self.tongue.say(phrases::DECLINED), "The user declined."));
        }
        Some(self.pursue(tool, "The user answered the question that was put for it.".into()))
    }

    /// Calls an action or stores a value, or asks for what that needs.
    fn work(&self) -> Option<Choice> {
        if self.cue.is_some_and(|cue| cue != Cue::Greeting && cue != Cue::Vague) {
            return None;
        }
        let is_done = |tool: &Tool| {
            self.dialogue
                .errand_calls()
                .any(|call| tool.name == call.name && matches!(call.result, ActionResult::Outputs(_)))
        };
        let tasks = self.fresh_tools().filter(|(_, tool)| match tool.kind {
            ToolKind::SetVariables(_) => {
                self.has_question(tool) || !is_done(tool) && self.program.tool_parameters(tool).is_empty()
            }
            ToolKind::Action(_) | ToolKind::Skill(_) => !is_done(tool),
            _ => false,
        });
        let score_of = |keep: fn(&Tool) -> bool| {
            self.request
                .offered
                .iter()
                .filter(|&&index| keep(&self.subagent.tools[index]))
                .map(|&index| self.scores[index])
                .fold(0.0, f64::max)
        };
        let own = self.scores[self.subagent.tools.len()];
        let (best_task, best_route) =
            (score_of(|tool| tool.destination().is_none()), score_of(|tool| tool.destination().is_some()));
        let has_acted = self.dialogue.errand_calls().any(|call| {
            call.subagent == self.request.subagent
                && self.tool_named(call.name).is_some_and(|tool| tool.action().is_some())
        });
        let is_handed_over = Some(self.request.subagent) != self.program.start;
        if best_route > best_task.max(if is_handed_over { own } else { 0.0 }) && self.route().is_some() {
            return None;
        }
        let has_failed = self.dialogue.calls().any(|call| matches!(call.result, ActionResult::Error(_)));
        let is_named = |tool: &Tool| mentions(&self.request.reasoning, &tool.name);
        if let Some((index, tool)) = self.best(tasks.clone()).filter(|_| !has_failed)
            && self.scores[index] > 0.0
            && self.scores[index] >= best_task * if has_acted && !is_named(tool) { 1.0 } else { CLOSE_SECOND }
        {
            return Some(match self.earlier_setter(tool) {
                Some(first) => {
                    self.pursue(first, "It is the first of the values that the subagent collects.".into())
                }
                None => self.pursue(tool, self.match_reason(index)),
            });
        }
        // With no match, the instructions lead: they name what to do next, or there is only one thing to do.
        let is_only =
            !has_acted && tasks.clone().count() == 1 && (is_handed_over || self.request.offered.len() == 1);
        let is_due = |tool: &Tool| {
            tool.is_generated && !matches!(tool.kind, ToolKind::Skill(_))
                || !has_failed && (is_only || is_named(tool) && (!has_acted || tool.guard.is_some()))
        };
        let place = |tool: &Tool| self.request.reasoning.find(tool.name.as_str()).unwrap_or(usize::MAX);
        let (_, tool) = tasks
            .clone()
            .filter(|(_, tool)| {
                is_due(tool) && (best_task == 0.0 || tool.guard.is_some() || tool.is_generated)
            })
            .min_by_key(|(_, tool)| place(tool))?;
        let choice = self.pursue(tool, "The instructions lead to it next.".into());
        // A greeting may start the questions, but sets nothing in motion.
        (self.cue.is_none() || matches!(choice.decision, Decision::Say { .. })).then_some(choice)
    }

    pub fn tool_named(&self, name: &str) -> Option<&'a Tool> {
        self.subagent.tools.iter().find(|tool| tool.name == name)
    }

    /// The highest score; of equals, the first.
    pub fn best(&self, tools: impl Iterator<Item = (usize, &'a Tool)>) -> Option<(usize, &'a Tool)> {
        tools.min_by(|(left, _), (right, _)| self.scores[*right].total_cmp(&self.scores[*left]))
    }

    /// Calls `tool` if it has all that it needs, and otherwise asks.
    pub fn pursue(&self, tool: &'a Tool, reason: String) -> Choice {
        let filling = self.fill(tool);
        let can_store_part = matches!(tool.kind, ToolKind::SetVariables(_)) && !filling.args.is_empty();
        if let Some(input) = filling.missing.filter(|_| !can_store_part) {
            return self.say(
                self.after_report(question(input, self.tongue)),
                format!("`{}` needs `{}`, which the user has not given.", tool.name, input.name),
            );
        }
        let latest = self.dialogue.latest();
        let is_confirmed = latest.question.is_some_and(|question| question.input.is_none())
            && yes_or_no(latest.message) == Some(true)
            && self
                .dialogue
                .calls()
                .all(|call| self.tool_named(call.name).is_none_or(|tool| tool.action().is_none()));
        match tool.action().map(|action| &self.program[action]) {
            Some(action) if action.settings.is("require_user_confirmation") && !is_confirmed => self.say(
                self.after_report(confirmation(action, self.tongue)),
                format!("`{}` needs the user's confirmation.", tool.name),
            ),
            _ => self.call(tool, filling.args, reason),
        }
    }

    /// A workflow gives the model one job at a time.
    fn directive(&self, duty: Duty) -> Choice {
        let tool =
            |keep: fn(&ToolKind) -> bool| self.request.tools(self.program).find(|tool| keep(&tool.kind));
        if duty == Duty::Say {
            return self.say(self.request.reasoning.trim().to_owned(), "The workflow says so.");
        }
        if let Some(cancel) =
            tool(|kind| matches!(kind, ToolKind::Cancel)).filter(|_| self.cue == Some(Cue::Cancel))
        {
            return self.call(cancel, Object::new(), format!("The message {}.", Cue::Cancel.describe()));
        }
        let was_called = |tool: &Tool| self.dialogue.errand_calls().any(|call| tool.name == call.name);
        let next = self.request.tools(self.program).find(|tool| {
            matches!(tool.kind, ToolKind::SetVariables(_)) || tool.action().is_some() && !was_called(tool)
        });
        match (next, tool(|kind| matches!(kind, ToolKind::Finish))) {
            (Some(next), _) => self.pursue(next, "The workflow's current step needs it.".into()),
            (None, Some(finish)) => {
                self.call(finish, Object::new(), "The task names nothing more to do.".into())
            }
            (None, None) => self.reply(),
        }
    }
}
