//! The explorer ignores and merges much. Random walks on the whole machine, which does neither, must see nothing more.

use crate::support::{errors, rounds};
use fastrand::Rng;
use serde_json::json;
use tableread_explore::{Extent, Limits, Sort, explore};
use tableread_language::Analysis;
use tableread_runtime::value::{Object, is_truthy};
use tableread_runtime::{ActionResult, Decision, Event, Machine, Pause};
use tableread_verify::{Parts, Rule};

const SUBAGENTS: usize = 3;

fn condition(rng: &mut Rng) -> String {
    match rng.u8(..8) {
        0 => format!("({} {} {})", condition(rng), rng.choice(["and", "or"]).unwrap(), condition(rng)),
        1 | 2 => format!("{}@variables.flag{}", rng.choice(["", "not "]).unwrap(), rng.u8(..2)),
        3 => format!(
            "@variables.word {} \"{}\"",
            rng.choice(["==", "!="]).unwrap(),
            rng.choice(["", "a", "b"]).unwrap()
        ),
        _ => format!(
            "@variables.n{} {} {}",
            rng.u8(..3),
            rng.choice(["==", "<", ">=", "!="]).unwrap(),
            rng.u8(..4)
        ),
    }
}

fn assignment(rng: &mut Rng, has_outputs: bool) -> String {
    let number = format!("@variables.n{}", rng.u8(..3));
    match rng.u8(..if has_outputs { 9 } else { 5 }) {
        0 => "set @variables.n0 = @variables.n0 + 1".into(),
        1 => format!("set {number} = {}", rng.u8(..4)),
        2 => format!("set @variables.n2 = {number}"),
        3 => format!("set @variables.flag{} = {}", rng.u8(..2), condition(rng)),
        4 => "set @variables.word = \"b\"".into(),
        5 | 6 => format!("set {number} = @outputs.n"),
        _ => format!("set @variables.flag{} = @outputs.flag", rng.u8(..2)),
    }
}

fn logic(rng: &mut Rng, indent: &str) -> String {
    let statement = |rng: &mut Rng, indent: &str| match rng.u8(..6) {
        0 => format!("{indent}run @actions.Act\n{indent}  {}\n", assignment(rng, true)),
        _ => format!("{indent}{}\n", assignment(rng, false)),
    };
    let inner = format!("{indent}  ");
    let body = if rng.u8(..4) == 0 {
        format!("{inner}transition to @subagent.s{}\n", rng.usize(..SUBAGENTS))
    } else {
        statement(rng, &inner)
    };
    let first = if rng.u8(..3) == 0 { statement(rng, indent) } else { String::new() };
    format!("{first}{indent}if {}:\n{body}", condition(rng))
}

fn script(rng: &mut Rng) -> String {
    let mut script = format!(
        "config:\n  developer_name: \"Any\"\n  agent_type: \"AgentforceEmployeeAgent\"\nvariables:\n  n0: mutable number = 0\n  n1: mutable number{}\n\
        \x20 n2: mutable number = 1\n  flag0: mutable boolean = False\n  flag1: mutable boolean = False\n  word: mutable string = \"\"\n",
        if rng.u8(..4) == 0 { "" } else { " = 0" }
    );
    for index in 0..SUBAGENTS {
        script += &format!(
            "{} s{index}:\n  description: \"Part\"\n  actions:\n    Act:\n      description: \"Acts\"\n      target: \"flow://Act\"\n      outputs:\n        n: number\n        flag: boolean\n\
            \x20 before_reasoning:\n{}  after_reasoning:\n{}  reasoning:\n    instructions: ->\n      | Help.\n{}    actions:\n",
            if index == 0 { "start_agent" } else { "subagent" },
            logic(rng, "    "),
            logic(rng, "    "),
            if rng.bool() { logic(rng, "      ") } else { String::new() },
        );
        for tool in 0..3 {
            let (kind, rest) = match rng.u8(..5) {
                0 => (
                    "@utils.setVariables".into(),
                    "        with word = ...\n        with flag1 = ...\n".into(),
                ),
                1 | 2 => ("@actions.Act".into(), format!("        {}\n", assignment(rng, true))),
                3 if index + 1 < SUBAGENTS => (format!("@subagent.s{}", index + 1), String::new()),
                _ => (format!("@utils.transition to @subagent.s{}", rng.usize(..SUBAGENTS)), String::new()),
            };
            let guard = if rng.bool() {
                format!("        available when {}\n", condition(rng))
            } else {
                String::new()
            };
            script += &format!("      t{tool}: {kind}\n{guard}{rest}");
        }
    }
    script
}

fn object(value: serde_json::Value) -> Object {
    serde_json::from_value(value).unwrap()
}

#[test]
fn random_walks_see_nothing_that_the_explorer_ruled_out() {
    let (mut proofs, mut sightings) = (0, 0);
    for seed in 0..rounds() * 5 {
        let rng = &mut Rng::with_seed(seed);
        let source = script(rng);
        let analysis = Analysis::new(&source);
        assert_eq!(errors(&analysis), [""; 0], "{source}");
        let (program, parts) = (&analysis.program, Parts::new(&analysis.program));
        let rule = Rule { never: "@actions.Act".into(), condition: "@variables.flag0".into() };
        let found = explore(program, &[rule], Limits { moves: 200_000, ..Limits::default() }, &mut |_| {});
        let answer = found.answers[0].as_ref().unwrap();
        let has =
            |sort, span| found.findings.iter().any(|finding| finding.sort == sort && finding.span == span);
        proofs += found.findings.iter().filter(|finding| finding.sort == Sort::Unreachable).count();
        for _ in 0..60 {
            let mut machine = Machine::new(program.clone());
            'turns: for turn in 0..6 {
                let mut pause = machine.begin("Hello");
                loop {
                    for step in machine.take_trace() {
                        let is_denied = parts
                            .reached_by(&step)
                            .is_some_and(|part| has(Sort::Unreachable, parts.list[part].span));
                        let message =
                            if let Event::Error(message) = &step.event { message.as_str() } else { "" };
                        let is_overlooked = message.starts_with("Cannot")
                            && found.extent == Extent::Whole
                            && !has(Sort::Error, step.span);
                        assert!(
                            !is_denied && !is_overlooked,
                            "seed {seed}, line {}:\n{source}",
                            analysis.line(step.span)
                        );
                        if message.contains("the limit") {
                            break 'turns;
                        }
                    }
                    pause = match pause {
                        Pause::Done(_) => break,
                        Pause::Model(request) => machine.decide(
                            match rng
                                .choice(request.tools(program).collect::<Vec<_>>())
                                .filter(|_| rng.u8(..4) > 0)
                            {
                                Some(tool) => Decision::Call {
                                    call: tool.name.to_string(),
                                    args: object(
                                        json!({"word": rng.choice(["", "a", "b", "c"]), "flag1": rng.bool()}),
                                    ),
                                },
                                None => Decision::Say { say: "Yes".into() },
                            },
                        ),
                        Pause::Action(_) => {
                            if is_truthy(machine.state().variable(program.variable("flag0").unwrap())) {
                                let witness =
                                    answer.finding.as_ref().and_then(|finding| finding.witness.as_ref());
                                let is_beyond =
                                    answer.finding.is_none() && answer.extent <= Extent::Turns(turn);
                                assert!(
                                    is_beyond
                                        || witness.is_some_and(
                                            |witness| witness.place.0 <= turn || !witness.is_shortest
                                        ),
                                    "seed {seed}:\n{source}"
                                );
                                sightings += 1;
                            }
                            let outputs = ActionResult::Outputs(object(
                                json!({"n": rng.i8(-1..6), "flag": rng.bool()}),
                            ));
                            machine.resolve(if rng.u8(..8) == 0 {
                                ActionResult::Error("Down".into())
                            } else {
                                outputs
                            })
                        }
                    };
                }
            }
        }
    }
    assert!(proofs > 50 && sightings > 50, "{proofs} {sightings}");
}
