//! Plays each way that was found on the whole machine, and says what it shows.

use crate::goals::Goal;
use crate::hunt::{Hunt, Way};
use crate::origins::Origin;
use crate::subject::Subject;
use crate::{Finding, Sort, Witness};
use tableread_language::program::{SubagentId, VariableId};
use tableread_runtime::value::literal;
use tableread_runtime::{Event, Step};
use tableread_syntax::Span;
use tableread_verify::{Conversation, Scenario, Setup};

/// `None` if the replay does not show the goal after all.
pub fn confirmed(subject: &Subject, goal: Goal, way: &Way) -> Option<Finding> {
    let (program, conversation) =
        (subject.facts.program, subject.blank.replay(&way.scenario, Setup::default()));
    let mut origins = vec![Origin::Nobody; program.variables.len()];
    let place = find(&conversation, |turn, index| {
        let (played, step) = (&conversation.turns[turn], &conversation.turns[turn].steps[index]);
        if let Event::Assign { variable, .. } = step.event {
            origins[variable.0] = subject.origins.of_write(step.span, |source| origins[source.0]);
        }
        let then = || {
            let mut machine = subject.start.clone();
            machine.set(conversation.context());
            machine.begin(&played.user);
            played
                .variables_after(index)
                .into_iter()
                .enumerate()
                .for_each(|(id, value)| machine.set_variable(VariableId(id), value));
            machine
        };
        goal.shows(subject, step, &|variable| Some(origins[variable.0]), &then)
    })?;
    let step = &conversation.turns[place.0].steps[place.1];
    let (sort, span, message, avoided) = match goal {
        Goal::Part(_) => return None,
        Goal::Unset { input, variable, .. } => {
            let Event::Action(invocation, _) = &step.event else { return None };
            let (action, value) =
                (invocation.callee.name(program), literal(subject.start.state().variable(variable)));
            let message = format!(
                "`{action}` can run with its input `{}` as {value}, because `@variables.{}` was never set.",
                input.name, program[variable].name
            );
            (Sort::UnsetInput, input.span, message, action)
        }
        Goal::Guard { tool, variable } => {
            let message = format!(
                "The model can open the guard of `{}` by itself, since it may set `@variables.{}`.",
                tool.name, program[variable].name
            );
            (Sort::OpenGuard, tool.guard.as_ref()?.span, message, tool.name.as_str())
        }
        Goal::Rule(rule) => (
            Sort::BrokenRule,
            step.span,
            format!("This conversation breaks the rule: {}.", rule.text),
            rule.name.as_str(),
        ),
    };
    Some(finding(sort, span, message, (&conversation, way), place, Some(avoided)))
}

/// The run-time errors and the loops. A loop is told once, wherever its turn ran out.
pub fn stops(subject: &Subject, hunt: &Hunt) -> Vec<Finding> {
    let (program, mut loops) = (subject.facts.program, Vec::new());
    let stop = |(span, is_loop, way): &(Span, bool, Way)| {
        let conversation = subject.blank.replay(&way.scenario, Setup::default());
        let step = |turn: usize, index: usize| &conversation.turns[turn].steps[index];
        let place = find(
            &conversation,
            |turn, index| matches!(step(turn, index), Step { event: Event::Error(_), span: at, .. } if at == span),
        )?;
        let Event::Error(message) = &step(place.0, place.1).event else { return None };
        if !is_loop {
            return Some(finding(
                Sort::Error,
                *span,
                format!("A turn can stop here. {message}"),
                (&conversation, way),
                place,
                None,
            ));
        }
        let entries = conversation.turns[place.0].steps.iter().filter(|step| step.event == Event::Enter);
        let entries: Vec<SubagentId> = entries.filter_map(|step| step.subagent).collect();
        let (last, earlier) = entries.split_last()?;
        let mut circle = earlier[earlier.iter().rposition(|id| id == last)?..].to_vec();
        let least = (0..circle.len()).min_by_key(|&index| circle[index])?;
        circle.rotate_left(least);
        let names: Vec<_> =
            circle.iter().chain(&circle[..1]).map(|&id| format!("`{}`", program[id].name)).collect();
        let message = format!("Transitions can go round without end: {}.", names.join(" → "));
        (!loops.contains(&circle)).then(|| loops.push(circle))?;
        Some(finding(Sort::Loop, *span, message, (&conversation, way), place, None))
    };
    hunt.stops.iter().filter_map(stop).collect()
}

fn find(conversation: &Conversation, mut is_it: impl FnMut(usize, usize) -> bool) -> Option<(usize, usize)> {
    let turns = conversation.turns.iter().enumerate();
    turns
        .flat_map(|(turn, played)| (0..played.steps.len()).map(move |index| (turn, index)))
        .find(|&(turn, index)| is_it(turn, index))
}

fn finding(
    sort: Sort,
    span: Span,
    message: String,
    (conversation, way): (&Conversation, &Way),
    place: (usize, usize),
    avoided: Option<&str>,
) -> Finding {
    let scenario = Scenario { about: message.replace('`', ""), ..conversation.as_test() };
    Finding {
        sort,
        span,
        message,
        witness: Some(Witness {
            scenario,
            place,
            is_shortest: way.is_shortest,
            avoided: avoided.map(String::from),
        }),
    }
}
