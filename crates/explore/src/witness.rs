//! Turns a path of the search into a scenario.

use crate::moves::{Move, Moves};
use crate::search::Path;
use crate::subject::Subject;
use tableread_language::program::{ToolKind, title_case};
use tableread_mock::sample;
use tableread_runtime::{ActionResult, Callee, Decision, Machine, Pause};
use tableread_verify::{Scenario, ScenarioTurn};

/// The last turn is finished in the plainest way. What the search could leave out is filled in.
pub fn scenario(subject: &Subject, moves: &mut Moves, path: &Path) -> Scenario {
    let program = subject.facts.program;
    let (mut machine, mut pause, mut scenario) = (Machine::clone(&subject.start), None, Scenario::default());
    for index in 0.. {
        if index >= path.len() && matches!(pause, Some(Pause::Done(_))) {
            break;
        }
        let Some((source, number)) =
            path.get(index).copied().or_else(|| Some((*moves.sources(pause.as_ref()).first()?, 0)))
        else {
            break;
        };
        let family = moves.family(source);
        let mut next = moves.nth(&family, number);
        match (&mut next, &pause) {
            (Move::Context(context), _) => scenario.context = context.clone(),
            (Move::Message(message), _) => {
                let user = message.get_or_insert_with(|| UNSAID.into()).clone();
                scenario.turns.push(ScenarioTurn {
                    user,
                    model: Some(Vec::new()),
                    ..ScenarioTurn::default()
                });
            }
            (Move::Decide(decision), Some(Pause::Model(request))) => {
                if let Decision::Call { call, args } = decision {
                    let tool = request.tools(program).find(|tool| {
                        tool.name == *call && matches!(tool.kind, ToolKind::Action(_) | ToolKind::AskUser(_))
                    });
                    args.extend(
                        tool.into_iter()
                            .flat_map(|tool| program.tool_parameters(tool))
                            .map(|input| (input.name.to_string(), sample(input))),
                    );
                }
                scenario
                    .turns
                    .last_mut()
                    .into_iter()
                    .flat_map(|turn| &mut turn.model)
                    .for_each(|model| model.push(decision.clone()));
            }
            (Move::Resolve(result), Some(Pause::Action(invocation))) => {
                if let (ActionResult::Outputs(outputs), Callee::Action(action)) =
                    (&mut *result, invocation.callee)
                {
                    for output in program[action].outputs() {
                        outputs.entry(output.name.as_str()).or_insert_with(|| sample(output));
                    }
                }
                scenario
                    .actions
                    .entry(invocation.callee.name(program).into())
                    .or_default()
                    .push(result.clone().into());
            }
            _ => {}
        }
        pause = Some(next.make(&mut machine));
    }
    scenario.turns.iter_mut().filter(|turn| turn.user == UNSAID).for_each(|turn| turn.user = request(turn));
    scenario
}

/// Stands for a message that the script does not look at, until the turn is known.
const UNSAID: &str = "\0";

/// Something that a user might have said to bring the turn about.
fn request(turn: &ScenarioTurn) -> String {
    let last_call = turn.model.iter().flatten().rev().find_map(|decision| match decision {
        Decision::Call { call, .. } => Some(title_case(call).to_lowercase()),
        _ => None,
    });
    last_call.map_or("Hello".into(), |words| format!("Please: {}", words.trim_start_matches("go to ")))
}
