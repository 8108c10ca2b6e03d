//! Adding, connecting, moving and deleting the blocks of a flow.

use crate::flows::{public_flows, triage};
use crate::inputs::scripts;
use crate::support::{errors, for_all, rounds};
use fastrand::Rng;
use tableread_canvas::{Activity, Deed, Link, Looks, Menu, Next, Path, Step, draw, perform};
use tableread_language::Analysis;
use tableread_language::program::{ExitKind, SubagentId};
use tableread_runtime::Outcome;
use tableread_verify::Conversation;

fn block(key: &str, name: &str) -> Path {
    Path::default().then(Step::named(key, name))
}

/// Does the deed, answering each menu with the first choice for those words.
fn done(analysis: &Analysis, deed: Deed, answers: &[&str]) -> Analysis {
    match (deed.next, answers) {
        (Some(Next::Menu(menu)), [answer, others @ ..]) => {
            done(analysis, menu.choices(analysis, answer).remove(0).deed, others)
        }
        _ => perform(analysis, &deed.operations).unwrap().analysis,
    }
}

/// The blocks that a message passes.
#[track_caller]
fn course(analysis: &Analysis, message: &str) -> String {
    assert_eq!(errors(analysis), [""; 0], "{}", analysis.source());
    let turn = Conversation::new(analysis.program.clone()).say(message);
    assert_eq!(turn.outcome, Some(Outcome::Replied), "{:?}", turn.error());
    turn.subagents(&analysis.program).join(" ")
}

#[test]
fn a_flow_is_built_from_nothing_and_runs_after_each_step() {
    scripts("static/examples");
    let mut flow = done(&Analysis::new(""), Deed::start_flow(), &[]);
    assert_eq!(course(&flow, "Hi"), "start end");
    for (activity, ..) in Activity::ALL {
        let deed = activity.add(&flow, &Link::usual(&flow, &Path::default()).unwrap());
        flow = done(&flow, deed, &[if activity == Activity::Tool { "look up" } else { "message" }]);
        course(&flow, "Hi");
    }
    assert_eq!(
        course(&flow, "Hi"),
        "start agent_block look_up python_block router_block generator_block message_block end"
    );

    let (agent, python) = (block("subagent", "agent_block"), block("executor", "python_block"));
    flow = done(&flow, Link::after(&block("trigger", "start")).receive(&flow, &python).unwrap(), &[]);
    flow = done(&flow, Deed::reorder(&flow, &agent, true).unwrap(), &[]);
    assert!(course(&flow, "Hi").starts_with("start python_block look_up agent_block router_block"));

    flow = done(
        &flow,
        Deed::connect(&flow, &block("router", "router_block"), &block("echo", "end")).unwrap(),
        &["@request.interface == \"a2a\""],
    );
    flow = done(&flow, Menu::deletion(&flow, &python), &[]);
    assert_eq!(course(&flow, "Hi"), "start look_up agent_block router_block end");
    assert!(!flow.source().contains("def main"));
}

#[test]
fn deleting_a_block_whose_output_is_read_asks_first() {
    let flow = Analysis::new(triage());
    let Some(Next::Menu(menu)) = Menu::deletion(&flow, &block("generator", "sort")).next else { panic!() };
    assert_eq!(menu.choices(&flow, "").len(), 3);
}

#[test]
fn another_kind_brings_its_own_fields() {
    let mut flow = Analysis::new(triage());
    for (path, key, kinds) in [
        (Path::of(&["actions", "treasurer"]), "kind", &["mcp:tool", "a2a:send_message"][..]),
        (block("echo", "receipt"), "kind", &["a2a:status_update_event", "a2a:artifact_update_event"]),
        (
            block("generator", "sort").below(&["outputs", "properties", "weight"]),
            "type",
            &["array", "object", "string"],
        ),
    ] {
        for kind in kinds {
            let (mut looks, mut picker) = (Looks::default(), None);
            looks.select(path.below(&[key]));
            draw(&flow, &path.first(1), &looks, &[]).walk(&mut |block| {
                if let (true, Some(tableread_canvas::ControlKind::Button(deed, _))) =
                    (block.path == path.below(&[key]), block.controls.first().map(|control| &control.kind))
                {
                    picker = Some(deed.clone());
                }
            });
            flow = done(&flow, picker.unwrap(), &[kind]);
            course(&flow, "Why this fine?");
        }
    }
}

#[test]
fn adding_and_moving_blocks_anywhere_adds_no_error() {
    let own = [triage(), triage().replace('\n', "\r\n")]
        .into_iter()
        .chain(scripts("static/examples").into_iter().map(|(_, source)| source));
    for_all(own.chain(public_flows()).filter(|source| source.contains("AGENTFABRIC")), |source| {
        let (mut flow, mut rng) = (Analysis::new(source), Rng::with_seed(source.len() as u64));
        for _ in 0..rounds() {
            let program = flow.program.clone();
            let exits: Vec<_> = program
                .subagents
                .iter()
                .flat_map(|node| program.exits(node))
                .filter(|exit| exit.kind == ExitKind::Logic)
                .collect();
            let link = Link::at(&flow, rng.choice(exits).unwrap().span);
            let moved = Path::of_subagent(&program, SubagentId(rng.usize(..program.subagents.len())));
            let deed = match rng.bool() {
                true => Some(rng.choice(Activity::ALL).unwrap().0.add(&flow, &link)),
                false => link.receive(&flow, &moved),
            };
            let Some(deed) = deed else { continue };
            flow = done(&flow, deed, &[""]);

            assert_eq!(errors(&flow), [""; 0], "{}", flow.source());
        }
    });
}
