//! `tableread explore`, and the coverage of its tests.

mod common;

use common::Folder;

const ORDERS: &str = include_str!("../../../static/examples/orders.agent");
const GATE: &str = "@subagent.refunds\n                available when @variables.verified";

#[test]
fn a_counterexample_is_a_scenario_that_passes() {
    let open = ORDERS.replace(GATE, "@subagent.refunds");
    let folder = Folder::with(&[("good.agent", ORDERS.as_bytes()), ("open.agent", open.as_bytes())]);
    let rule = "--never @actions.Issue_Refund --while @variables.verified==False";
    let none = folder.run(&format!("explore good.agent {rule}"), "");
    assert_eq!(
        (none.status, none.out.as_str()),
        (
            0,
            "None: every state explored, with these sample values.\n     Verify_Customer.is_verified: True, False\n"
        )
    );
    let found = folder.run(&format!("explore open.agent {rule}"), "");
    assert!(found.status == 1 && found.err.starts_with("Found: open.agent:"), "{}", found.err);
    folder.write("way.json", found.out);
    assert_eq!(
        [
            folder.run("test open.agent way.json", "").status,
            folder.run("test good.agent way.json", "").status
        ],
        [0, 1]
    );
    let survey = folder.run("explore open.agent", "");
    assert!(
        survey.status == 1 && survey.out.contains("never set.\n     turn 1: go_to_refunds, refund, a reply"),
        "{}",
        survey.out
    );
    assert_eq!(
        [
            folder.run("explore good.agent", "").status,
            folder.run("explore good.agent --never @actions.x", "").status
        ],
        [0, 2]
    );
}

#[test]
fn generated_tests_leave_nothing_uncovered() {
    let folder =
        Folder::with(&[("a.agent", ORDERS.as_bytes()), ("hello.json", br#"{"turns": [{"user": "Hello"}]}"#)]);
    assert!(
        folder
            .run("test a.agent hello.json --coverage", "")
            .out
            .contains("no test reaches the subagent `refunds`")
    );
    folder.write("all.json", folder.run("explore a.agent --tests", "").out);
    let run = folder.run("test a.agent all.json --coverage", "");
    assert!(
        run.status == 0
            && run.out.starts_with("The tests reach 4 of 4 subagents, 7 of 7 tools, 4 of 4 branches"),
        "{}",
        run.out
    );
}
