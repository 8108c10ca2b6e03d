//! Why a turn did what it did, or did not.

use super::logic;
use crate::desk::{Desk, Doubt, listing, lower_first, require};
use crate::edits::deed::{Exit, take_exit};
use crate::edits::plan::sentence;
use crate::reading::{Phrase, Thing};
use crate::{Item, Reply};
use tableread_language::program::{Program, StatementKind, Tool, ToolKind};
use tableread_runtime::value::Value;
use tableread_runtime::{Callee, Decision, Event, Step};
use tableread_syntax::{Span, shortened};
use tableread_verify::{Author, Conversation, Turn, brief, tell};

const TURN: &str = "[$the] [last|latest|previous|first|#] (turn|reply|answer|response|last message|\
    conversation|chat|trace) [#]|happened|just now";
const PADDING: &str = "explain|why|what|how|come|$not|$send|$along|happen*|end* up|pick*|choos*|chose|\
    enter*|offer*|available|skip*|went|said|repl*|answer*|respond*|wrong|fail*|stop*|error|instead|\
    walk me|tell";

pub fn read(desk: &Desk, asked: &Phrase) -> Result<Reply, Doubt> {
    let is_why = asked.has("why|how come");
    require(asked.has(TURN) || is_why && asked.has("did|was|were|would not|will not"))?;
    let conversation = Conversation::replayed(
        desk.analysis.program.clone(),
        &desk.context.conversation,
        desk.context.setup.clone(),
    );
    let last = conversation
        .turns
        .len()
        .checked_sub(1)
        .ok_or(Doubt::saying("There is no turn to explain yet. Send the agent a message first."))?;
    let mut words = asked.clone();
    let mut which = words.take(TURN).unwrap_or_default();
    let index = match which.take_number() {
        Some(number) => (number as usize).wrapping_sub(1),
        None if which.has("first") => 0,
        None if which.has("last|latest") => last,
        None => desk.context.turn.unwrap_or(last).min(last),
    };
    let turn = conversation
        .turns
        .get(index)
        .ok_or(Doubt::saying(format!("The conversation has turns 1 to {}.", last + 1)))?;
    let mut rest = words.clone();
    let exit = take_exit(desk, &mut rest);
    let words = words.without(TURN).without(PADDING);
    let subject = match exit {
        Some(Exit::Go(id)) => Some(Subject::Thing(Thing::Subagent(id))),
        Some(exit) => Some(Subject::Exit(exit)),
        None if words.is_idle() => None,
        None => desk.targets(&words).ok().and_then(|mut things| things.pop()).map(Subject::Thing),
    };
    let story = Story { program: desk.program, turn };
    let answer = subject
        .map(|subject| story.answer(subject))
        .or_else(|| turn.error().map(|(_, message)| message.to_owned()))
        .map(|answer| answer + " ");
    let text = format!(
        "{}In turn {}, the user said “{}”. {}",
        answer.unwrap_or_default(),
        index + 1,
        shortened(&turn.user, 80).replace('`', "'"),
        turn.summary(desk.program)
    );
    Ok(Reply {
        text,
        items: (0..turn.steps.len()).filter_map(|index| story.step(index)).collect(),
        choices: Vec::new(),
    })
}

#[derive(Clone, Copy)]
enum Subject {
    Exit(Exit),
    Thing(Thing),
}

struct Story<'a> {
    program: &'a Program,
    turn: &'a Turn,
}

impl Story<'_> {
    fn step(&self, index: usize) -> Option<Item> {
        let (step, told) = (&self.turn.steps[index], tell(self.program, &self.turn.steps[index]));
        let detail = shortened(&told.detail.lines().collect::<Vec<_>>().join(", "), 160).replace('`', "'");
        let text = match &step.event {
            Event::Phase(_) | Event::Enter | Event::Model(_, Decision::Say { .. }) => return None,
            Event::Model(..) => format!("{}. {}", told.title, self.author(index)),
            Event::Condition { reads, .. } => format!("{}{}.", told.title, self.values(reads)),
            _ if detail.is_empty() => sentence(&told.title),
            _ => format!("{}: {detail}", told.title),
        };
        Some(Item::new(text, step.span))
    }

    fn values(&self, reads: &[(Span, Value)]) -> String {
        let mut values: Vec<_> = reads
            .iter()
            .map(|(span, value)| {
                format!(
                    "`{}` was `{}`",
                    self.program.text(*span).trim_start_matches("@variables."),
                    shortened(&brief(value), 60)
                )
            })
            .collect();
        values.dedup();
        if values.is_empty() { String::new() } else { format!(" ({})", listing(values)) }
    }

    /// Who made the decision at a step, and why if that is known.
    fn author(&self, index: usize) -> String {
        let calls =
            self.turn.steps[..index].iter().filter(|step| matches!(step.event, Event::Model(..))).count();
        match self.turn.deliberations.get(calls) {
            Some(call) if call.author == Author::Mock => format!("The mock's reason: {}", call.advice.reason),
            Some(call) if call.author == Author::Person => "You made that decision.".into(),
            _ => "That decision comes from the recording.".into(),
        }
    }

    fn answer(&self, subject: Subject) -> String {
        let program = self.program;
        let is_it = |step: &Step| match (subject, &step.event) {
            (Subject::Exit(Exit::Escalate), Event::Escalate)
            | (Subject::Exit(Exit::End), Event::EndSession) => true,
            (Subject::Thing(Thing::Subagent(id)), Event::Transition(to) | Event::Delegate(to)) => id == *to,
            (Subject::Thing(Thing::Action(id)), Event::Action(call, _)) => call.callee == Callee::Action(id),
            (Subject::Thing(tool @ Thing::Tool(..)), Event::Model(_, Decision::Call { call, .. })) => {
                call == tool.name(program)
            }
            _ => false,
        };
        let deed = match subject {
            Subject::Exit(Exit::End) => ["ended the session".into(), "end the session".into()],
            Subject::Exit(_) => ["escalated".into(), "escalate".into()],
            Subject::Thing(Thing::Subagent(id)) if program.start == Some(id) => {
                return format!("Messages start in `{}`.", program[id].name);
            }
            Subject::Thing(thing @ Thing::Subagent(_)) => {
                ["went to", "go to"].map(|verb| format!("{verb} `{}`", thing.name(program)))
            }
            Subject::Thing(thing) => ["ran", "run"].map(|verb| format!("{verb} `{}`", thing.name(program))),
        };
        match self.turn.steps.iter().position(is_it) {
            Some(index) => format!("It {} {}", deed[0], self.cause(index)),
            None => format!("It did not {}. {}", deed[1], self.hindrance(subject)),
        }
    }

    /// What made a step happen: the `if` around its line, or the model.
    fn cause(&self, index: usize) -> String {
        let (program, steps) = (self.program, &self.turn.steps);
        let span = steps[index].span;
        if !program.statements().any(|line| line.span == span) {
            let call = steps[..=index]
                .iter()
                .rposition(|step| matches!(step.event, Event::Model(..)))
                .unwrap_or(index);
            return format!(
                "because {}. {}",
                lower_first(&tell(program, &steps[call]).title),
                self.author(call)
            );
        }
        let branches = program.statements().filter_map(|line| {
            if let StatementKind::If(branches) = &line.kind { Some(branches) } else { None }
        });
        let around =
            branches.flatten().find(|branch| program[branch.body].iter().any(|line| line.span == span));
        let reads = steps[..index].iter().rev().find_map(|step| match &step.event {
            Event::Condition { reads, .. }
                if around.is_some_and(|branch| {
                    branch.condition.as_ref().is_none_or(|own| step.span.touches(own.span.start))
                }) =>
            {
                Some(self.values(reads))
            }
            _ => None,
        });
        match around.map(|branch| &branch.condition) {
            Some(Some(condition)) => {
                format!("by logic, because {}{}.", logic::test(program, condition), reads.unwrap_or_default())
            }
            Some(None) => {
                format!("by logic, because no test before the `else` held{}.", reads.unwrap_or_default())
            }
            None => "by logic, on a line that always runs.".into(),
        }
    }

    /// Why something did not happen.
    fn hindrance(&self, subject: Subject) -> String {
        let program = self.program;
        let is_way = |tool: &Tool| match subject {
            Subject::Exit(exit) => matches!(
                (exit, &tool.kind),
                (Exit::Escalate, ToolKind::Escalate) | (Exit::End, ToolKind::EndSession)
            ),
            Subject::Thing(Thing::Subagent(id)) => tool.destination() == Some(id),
            Subject::Thing(Thing::Action(id)) => tool.action() == Some(id),
            Subject::Thing(thing) => tool.span == thing.span(program),
        };
        // An action in a subagent that was never entered is hindered by whatever closed that subagent.
        let home = program.subagents.iter().position(|subagent| subagent.tools.iter().any(is_way));
        let leads_home = |tool: &Tool| home.is_some() && tool.destination().map(|id| id.0) == home;
        let by_call = |is_way: &dyn Fn(&Tool) -> bool| {
            self.turn.steps.iter().enumerate().rev().find_map(|(index, step)| {
                let Event::Model(request, _) = &step.event else { return None };
                let mut hidden = request.hidden.iter().map(|&at| &program[request.subagent].tools[at]);
                if let Some(tool) = request.tools(program).find(|tool| is_way(tool)) {
                    let chosen = lower_first(&tell(program, step).title);
                    return Some(format!(
                        "`{}` was on offer, but {chosen}. {}",
                        tool.name,
                        self.author(index)
                    ));
                }
                let (tool, guard) =
                    hidden.find(|tool| is_way(tool)).and_then(|tool| Some((tool, tool.guard.as_ref()?)))?;
                let reads: Vec<_> = request
                    .hidden_by
                    .iter()
                    .filter(|(span, _)| guard.span.contains(*span))
                    .cloned()
                    .collect();
                Some(format!(
                    "`{}` was hidden, since it is offered only when {}{}.",
                    tool.name,
                    logic::test(program, guard),
                    self.values(&reads)
                ))
            })
        };
        let by_logic = || {
            let is_exit = |exit: &tableread_language::program::Exit| match subject {
                Subject::Exit(wanted) => wanted.is(exit),
                Subject::Thing(thing) => exit.target.map(Thing::Subagent) == Some(thing),
            };
            let entered = self.turn.path(program, usize::MAX).subagents;
            let condition = entered
                .iter()
                .flat_map(|id| program.exits(&program[*id]))
                .filter(is_exit)
                .find_map(|exit| exit.branch?.condition.as_ref())?;
            Some(format!("Logic does that only when {}.", logic::test(program, condition)))
        };
        let elsewhere = || {
            by_call(&leads_home)
                .zip(home)
                .map(|(why, home)| format!("It belongs to `{}`. {why}", program.subagents[home].name))
        };
        by_call(&is_way)
            .or_else(by_logic)
            .or_else(elsewhere)
            .unwrap_or("No subagent that the turn entered offers it to the model.".into())
    }
}
