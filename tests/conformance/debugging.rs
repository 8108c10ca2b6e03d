//! Overrides, manual mode, mocks, rewinding, replays, and the limits that stop a runaway turn.

use crate::inputs::read;
use serde::Deserialize;
use serde_json::{Value, json};
use tableread_language::Analysis;
use tableread_project::Project;
use tableread_runtime::value::Object;
use tableread_runtime::{ActionResult, Decision, Event, Outcome};
use tableread_verify::{Author, Conversation, Scenario, Setup, first_difference, tell, verify};

const OPENING: [&str; 2] = ["Where is my order A-1042?", "ana@example.com, postcode 94105"];

fn orders() -> String {
    read("static/examples/orders.agent")
}

fn chat(script: &str, setup: Value, messages: &[&str]) -> Conversation {
    let mut conversation = Conversation::new(Analysis::new(script).program)
        .restaged(Object::new(), Setup::deserialize(setup).unwrap());
    messages.iter().for_each(|message| drop(conversation.say(message)));
    conversation
}

fn call(tool: &str) -> Decision {
    Decision::Call { call: tool.into(), args: Object::new() }
}

fn through_a_link(conversation: &Conversation) -> Conversation {
    let link =
        Project::of_conversation(conversation.program().source.as_str(), conversation).to_link().unwrap();
    let Ok(tableread_project::Document::Project(project)) = tableread_project::Document::from_link(&link)
    else {
        panic!("{link}")
    };
    Conversation::replayed(Analysis::new(project.script).program, &project.conversation, project.setup)
}

#[test]
fn an_override_replays_what_follows_and_outlives_links_and_broken_edits() {
    let original = chat(&orders(), json!({}), &[OPENING[0], OPENING[1], "And order B-77?"]);
    let changed = original.overridden(1, 2, call("go_to_refunds"));
    assert_eq!(changed.turns[0], original.turns[0]);
    assert_eq!(changed.turns[1].subagents(changed.program()), ["router", "identity", "router", "refunds"]);
    assert_eq!(changed.turns[1].deliberations[2].author, Author::Person);
    assert_eq!(changed.turns.len(), 3);
    let broken = through_a_link(&changed.rerun(Analysis::new("half typed").program));
    assert_eq!(broken.rerun(changed.program().clone()).turns, changed.turns);
}

#[test]
fn in_manual_mode_each_model_call_waits() {
    let waiting = chat(&orders(), json!({"manual": true}), &["Hello"]);
    assert_eq!(waiting.waiting().unwrap().request.hidden.len(), 2);
    let routed = through_a_link(&waiting.overridden(0, 0, call("go_to_identity")));
    assert_eq!(routed.program()[routed.waiting().unwrap().request.subagent].name, "identity");
    assert_eq!(routed.rerun(routed.program().clone()).turns, routed.turns);
    assert_eq!(routed.with_manual(false).turns[0].outcome, Some(Outcome::Replied));
    let done = routed.overridden(0, 1, Decision::Say { say: "Who is it?".into() });
    assert!(done.waiting().is_none() && done.turns[0].replies().eq(["Who is it?"]));
}

#[test]
fn rules_come_before_the_sequence_whose_last_result_repeats() {
    let mocks = json!({"mocks": {"Find_Order": [
        {"outputs": {"status": "first"}},
        {"when": {"order_number": "b-200"}, "error": "Lost"},
        {"outputs": {"status": "later"}},
    ]}});
    let early = chat(&orders(), mocks, &[OPENING[0], OPENING[1], "Where is order B-200?"]);
    let mut conversation = through_a_link(&early);
    ["Where is order C-300?", "Where is order D-400?"]
        .iter()
        .for_each(|message| drop(conversation.say(message)));
    let results = conversation.turns.iter().filter_map(|turn| turn.invocations().last()).map(
        |(_, result)| match result {
            ActionResult::Outputs(outputs) => outputs["status"].as_str().unwrap(),
            ActionResult::Error(error) => error,
        },
    );
    assert_eq!(results.collect::<Vec<_>>(), ["first", "Lost", "later", "later"]);
}

#[test]
fn a_variable_set_between_turns_holds_from_the_next_one() {
    let mut conversation = chat(&orders(), json!({}), &["Hello"]);
    conversation.set("verified".into(), true.into());
    let mut conversation = through_a_link(&conversation);
    assert_eq!(conversation.say(OPENING[0]).actions(conversation.program()), ["Find_Order"]);
    assert_eq!(verify(conversation.program().clone(), &conversation.as_test()).mismatches, []);
    let mut rewound = conversation.rewound(1);
    assert_eq!(rewound.turns.len(), 1);
    assert_eq!(rewound.say(OPENING[0]), conversation.turns[1]);
}

#[test]
fn the_first_step_that_an_edit_changes_is_found() {
    let original = chat(&orders(), json!({}), &OPENING);
    let after = |from: &str, to: &str| {
        let edited = original.rerun(Analysis::new(orders().replace(from, to)).program);
        let difference = first_difference(&original, &edited)?;
        Some((
            difference.turn,
            tell(edited.program(), &edited.turns[difference.turn].steps[difference.step]).title,
            difference.before,
        ))
    };
    assert_eq!(after("config:", "# Moved down\n\nconfig:"), None);
    assert_eq!(
        after("= @outputs.status", "= \"lost\""),
        Some((1, "Set `order_status`".into(), "Set `order_status`\n\"\" → \"shipped\"".into()))
    );
    assert_eq!(after("anything else.", "all else.").unwrap().2, "The prompt had other text");
}

#[test]
fn a_scenario_with_a_misspelt_name_fails() {
    let scenario = json!({"actions": {"Find_Order": [{"when": {"order": "1"}, "error": "x"}], "Fnd": []}, "turns": [{"user": "Hi", "set": {"verifeid": true}}]});
    let faults =
        verify(Analysis::new(orders()).program, &Scenario::deserialize(scenario).unwrap()).mismatches;
    assert_eq!(faults.len(), 3, "{faults:?}");
}

/// The error of the first turn that stops, and the line that it points at.
fn stop(rest: &str, decisions: Option<Vec<Decision>>) -> (String, String) {
    let source = format!(
        "config:\n  developer_name: \"A\"\nvariables:\n  text: mutable string = \"ab\"\nstart_agent a:\n  description: \"A\"\n{rest}"
    );
    let program = Analysis::new(&source).program;
    let turns =
        vec![
            tableread_verify::ScenarioTurn { user: "Hi".into(), model: decisions, ..Default::default() };
            30
        ];
    let conversation =
        Conversation::replayed(program.clone(), &Scenario { turns, ..Scenario::default() }, Setup::default());
    let (step, message) = conversation.turns.iter().find_map(|turn| turn.error()).unwrap();
    (
        message.to_owned(),
        source[source[..step.span.start as usize].rfind('\n').unwrap()..]
            .lines()
            .nth(1)
            .unwrap()
            .trim()
            .to_owned(),
    )
}

#[test]
fn runaway_turns_stop_at_the_responsible_line() {
    let (message, line) = stop(
        "  before_reasoning:\n    transition to @subagent.b\nsubagent b:\n  description: \"B\"\n  before_reasoning:\n    transition to @subagent.b\n",
        None,
    );
    assert!(message.contains("20 times") && line == "transition to @subagent.b", "{message} {line}");
    let again = "  reasoning:\n    actions:\n      again: @subagent.b\n";
    let (message, line) =
        stop(&format!("{again}subagent b:\n  description: \"B\"\n{again}"), Some(vec![call("again"); 40]));
    assert!(message.contains("20 times") && line == "again: @subagent.b", "{message} {line}");
    let (message, line) =
        stop("  before_reasoning:\n    set @variables.text = @variables.text + @variables.text\n", None);
    assert!(message.contains("1 MB") && line.starts_with("set @variables.text"), "{message} {line}");
}

#[test]
fn values_that_pile_up_stop_the_turn() {
    let repeated = |value: &str, times| format!("    set @variables.text = {value}\n").repeat(times);
    let large = repeated("\"ab\"", 1) + &repeated("@variables.text + @variables.text", 18);
    let (message, _) =
        stop(&format!("  before_reasoning:\n{large}{}", repeated("@variables.text", 300)), None);
    assert!(message.contains("128 MB"), "{message}");
}

#[test]
fn what_cannot_be_simulated_says_so() {
    let notices = |script: &str| {
        let conversation = chat(script, json!({}), &OPENING);
        let steps = conversation.turns.iter().flat_map(|turn| &turn.steps);
        steps
            .filter_map(|step| {
                if let Event::Notice(text) = &step.event {
                    text.split(' ').next().map(str::to_owned)
                } else {
                    None
                }
            })
            .collect::<Vec<_>>()
    };
    let voiced = orders().replace("flow://Find_Order", "retriever://Orders")
        + "modality voice:\n    voice_id: \"a\"\n";
    assert_eq!(notices(&voiced), ["Voice", "Knowledge"]);
    assert!(notices(&read("tests/fixtures/current/goal-based-agent.agent")).contains(&"Schedules".into()));
}
