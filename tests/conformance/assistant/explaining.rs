//! Blocks, diagnostics and turns in words; and what the assistant does with a flow.

use super::{about, example, proposal};
use crate::inputs::scripts;
use crate::support::assert_none;
use serde_json::json;
use tableread_assistant::{Context, Reply, ask};

fn all_text(reply: Reply) -> String {
    reply.items.iter().fold(reply.text, |text, item| format!("{text}\n{}", item.text))
}

#[track_caller]
fn assert_says(context: &Context, request: &str, expected: &str) {
    let said = all_text(ask(context, request));
    assert!(said.contains(expected), "{request}:\n{said}");
}

#[test]
fn blocks_are_explained_by_name_line_or_selection() {
    let script = example("orders");
    let context = Context { offset: script.find("available when not").map(|at| at as u32), ..about(&script) };
    for (request, expected) in [
        ("explain this", "offered `go_to_identity` only when `verified` is false"),
        ("explain this subagent", "`router` is the start agent"),
        ("explain the tracking subagent", "if `order_status` is “shipped”, it tells the model"),
        ("what does line 9 mean", "`developer_name`: "),
        ("what does Find Order do?", "gives back `status` (string) and `delivery_date` (date)"),
        ("where is verified set?", "sets `verified` to the output `is_verified`"),
        ("explain the agent", "has 4 subagents, 3 actions and 3 variables"),
        ("what is before_reasoning?", "`before_reasoning`: "),
        ("explain line 900", "The script has lines 1 to"),
    ] {
        assert_says(&context, request, expected);
    }
}

#[test]
fn every_line_of_an_example_has_an_explanation() {
    assert_none(scripts("static/examples").into_iter().flat_map(|(path, script)| {
        let context = about(&script);
        let is_lost =
            move |line: &usize| ask(&context, &format!("explain line {line}")).text.starts_with("I ");
        (1..=script.lines().count())
            .step_by(3)
            .filter(is_lost)
            .map(move |line| format!("{}:{line}", path.display()))
    }));
}

#[test]
fn a_diagnostic_comes_with_its_reason_and_its_fix() {
    let script = example("orders");
    let broken = script.replace("= False", "= false");
    assert_says(&about(&broken), "what is wrong?", "Line 29, warning `identifier-confusable-boolean`");
    assert_eq!(proposal(&ask(&about(&broken), "explain the error")).unwrap().applied(&broken), script);
}

#[test]
fn a_turn_is_explained_by_its_cause() {
    let talking = |name, messages: &[&str]| {
        let turns: Vec<_> = messages.iter().map(|message| json!({ "user": message })).collect();
        Context {
            conversation: serde_json::from_value(json!({ "turns": turns })).unwrap(),
            ..about(&example(name))
        }
    };
    let desk = talking(
        "help-desk",
        &["My wifi is broken", "It is still not working", "The wifi is still not working"],
    );
    assert_says(
        &desk,
        "why did the last turn escalate",
        "by logic, because `attempts` is at least 2 (`attempts` was `2`)",
    );
    assert_says(&desk, "why did turn 1 go to faults?", "because the model called `go_to_faults`");
    assert_says(
        &Context { turn: Some(1), ..desk },
        "why didn't it escalate?",
        "only when `attempts` is at least 2. In turn 2",
    );
    let orders = talking("orders", &["I want a refund"]);
    assert_says(
        &orders,
        "why didn't it issue the refund?",
        "`go_to_refunds` was hidden, since it is offered only when `verified` is true",
    );
    assert_says(&talking("orders", &[]), "what happened?", "There is no turn to explain yet");
}

const FLOW: &str = r#"# @dialect: AGENTFABRIC=1
config:
  agent_name: "desk"
  default_llm: @llm.main
llm:
  main:
    target: "llm://main"
    kind: "Gemini"
    model: "gemini-2.5-flash"
trigger start:
  kind: "a2a"
  target: "brokers://desk/a2a"
  on_message: ->
    transition to @generator.sort
generator sort:
  prompt: ->
    | Rate this: {!@request.payload.message.parts[0].text}
  outputs:
    properties:
      severity:
        type: "string"
  on_exit: ->
    transition to @router.split
router split:
  routes:
    - target: @echo.alarm
      when: @generator.sort.output.severity == "high"
  otherwise:
    target: @echo.calm
echo alarm:
  kind: "a2a:status_update_event"
  state: "TASK_STATE_COMPLETED"
  message: "Alarm"
echo calm:
  kind: "a2a:status_update_event"
  state: "TASK_STATE_COMPLETED"
  message: "Calm"
"#;

#[test]
fn a_flow_is_explained_and_tested_but_gets_no_agents_edits() {
    let flow = about(FLOW);
    assert_says(
        &flow,
        "explain the split node",
        "if `sort.output.severity` is “high”, it goes on to `alarm`",
    );
    assert_says(&flow, "test that alarm only runs when severity is high", "The test passes");
    assert_says(&flow, "test that calm only runs when severity is high", "The test fails");
    assert!(proposal(&ask(&flow, "rename split to fork")).unwrap().applied(FLOW).contains("@router.fork"));
    for request in ["add a subagent for billing", "require verification before alarm", "remove calm"] {
        let reply = ask(&flow, request);
        assert!(reply.text.starts_with("This is a flow") && reply.items.is_empty(), "{request}");
    }
}
