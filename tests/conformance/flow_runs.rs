//! How a flow runs, by the F rules of `docs/flows.md`, and how a model samples and retries in either dialect.

use crate::flows::triage;
use crate::inputs::{read, scripts};
use crate::support::errors;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use tableread_explore::{Limits, check};
use tableread_language::Analysis;
use tableread_project::{Document, Project};
use tableread_runtime::Event;
use tableread_verify::{Conversation, Rule, Scenario, Setup, verify};

fn scenario(json: Value) -> Scenario {
    serde_json::from_value(json).unwrap()
}

#[track_caller]
fn assert_holds(source: &str, json: Value) {
    let analysis = Analysis::new(source);
    assert_eq!(errors(&analysis), [""; 0]);
    assert_eq!(verify(analysis.program, &scenario(json)).mismatches, []);
}

fn played(source: &str, json: Value) -> Conversation {
    let mut scenario = scenario(json);
    let setup = Setup { mocks: std::mem::take(&mut scenario.actions), ..Setup::default() };
    Conversation::replayed(Analysis::new(source).program, &scenario, setup)
}

fn stop(conversation: &Conversation) -> &str {
    conversation.turns.last().unwrap().error().map_or("", |(_, message)| message)
}

fn sorted(subject: &str) -> Value {
    json!({"call": "give_output", "args": {"subject": subject, "weight": 25, "sender": {"name": "Ada"}}})
}

#[test]
fn blocks_run_in_order_and_only_an_echo_reaches_the_user() {
    let turn = json!({
        "user": " Have you got Emma? ",
        "model": [sorted("books"), {"call": "search", "args": {"title": "Emma", "branch": "south"}}, {"say": "We have."}],
        "expect": {
            "subagents": ["post", "open", "sort", "desk", "librarian", "answer", "receipt"],
            "inputs": {"catalogue": {"title": "Emma", "branch": "north"}},
            "variables": {"letter": "Have you got Emma?", "sort.output.weight": 25, "librarian.output": "We have."},
            "prompts": [
                {"contains": ["You sort the post"], "tools": ["give_output"]},
                {"contains": ["You know the catalogue."], "lacks": ["You sort the post"], "tools": ["search", "ask_user"]},
                {"contains": ["stand-in result from catalogue"]},
            ],
        },
    });
    assert_holds(&triage(), json!({"turns": [turn]}));
    let turn = played(&triage(), json!({"turns": [turn]})).turns[0].clone();
    assert_eq!(turn.replies().collect::<Vec<_>>(), ["We have."]);
    assert!(
        turn.steps
            .iter()
            .any(|step| matches!(&step.event, Event::Render { format, .. } if format == "receipt"))
    );
}

#[test]
fn an_input_is_the_output_of_whichever_block_came_before() {
    assert_holds(
        &triage(),
        json!({
            "actions": {"treasurer": [{"outputs": {"result": "Paid."}}]},
            "turns": [
                {"user": "A", "model": [sorted("money")], "expect": {"reply": {"contains": ["Paid."]}}},
                {"user": "B", "model": [sorted("other"), {"say": "Thanks."}], "expect": {"reply": {"contains": ["Thanks."], "lacks": ["Paid."]}}},
            ],
        }),
    );
}

#[test]
fn a_header_is_empty_until_it_is_given_and_has_no_case() {
    let expect = json!({"inputs": {"treasurer": {"http_headers": {"Desk": "accounts"}}}});
    let turns = json!([{"user": "Hi", "model": [sorted("other")], "expect": expect}]);
    assert_holds(&triage(), json!({"context": {"request.headers.x-desk": "accounts"}, "turns": turns}));
}

#[test]
fn an_agent_that_asks_goes_on_from_there() {
    let ask = json!({"call": "ask_user", "args": {"question": "Which title?"}});
    assert_holds(
        &triage(),
        json!({"turns": [
            {"user": "A book", "model": [sorted("books"), ask], "expect": {"ends_in": "librarian", "reply": {"contains": ["Which title?"]}}},
            {"user": "Emma", "model": [{"say": "Yes."}], "expect": {"subagents": ["librarian", "answer", "receipt"], "prompts": [{"contains": ["Emma"]}]}},
            {"user": "Bye", "model": [sorted("money")], "expect": {"subagents": ["post", "open", "sort", "desk", "accounts", "answer", "receipt"]}},
        ]}),
    );
}

#[test]
fn an_agent_stops_at_its_own_limits() {
    let search = json!({"call": "search", "args": {"title": "Emma"}});
    let turns = json!([{"user": "A book", "model": [sorted("books"), search, search, search]}]);
    assert!(
        stop(&played(&triage(), json!({"turns": turns})))
            .ends_with("after 3 model calls, which is its `max_number_of_loops`.")
    );
    let failing = json!({"actions": {"catalogue": [{"error": "Down"}]}, "turns": turns});
    assert!(stop(&played(&triage(), failing)).contains("2 of its tools fail in a row"));
}

#[test]
fn a_value_is_wrapped_up_to_the_limit_on_nesting() {
    let wrapped = |times| {
        let lines = "    set @variables.letter = [@variables.letter]\n".repeat(times);
        let source = triage().replacen("  do: ->\n", &format!("  do: ->\n{lines}"), 1);
        played(&source, json!({"turns": [{"user": "Hello"}]}))
    };
    assert_eq!(stop(&wrapped(128)), "");
    assert!(stop(&wrapped(129)).contains("128 deep"));
}

#[test]
fn a_long_flow_is_no_loop_but_a_cycle_is() {
    let step = |index, next: &str| {
        format!(
            "executor s{index}:\n  do: ->\n    set @variables.letter = \"{index}\"\n  on_exit: ->\n    transition to {next}\n"
        )
    };
    let flow = |last: &str| {
        let steps: String = (0..300).map(|index| step(index, &format!("@executor.s{}", index + 1))).collect();
        triage().replacen("to @executor.open", "to @executor.s0", 1) + &steps + &step(300, last)
    };
    assert_eq!(stop(&played(&flow("@echo.answer"), json!({"turns": [{"user": "Hi"}]}))), "");
    assert!(
        stop(&played(&flow("@executor.s0"), json!({"turns": [{"user": "Hi"}]})))
            .contains("looks like a loop")
    );
}

#[test]
fn an_answer_must_fit_the_outputs() {
    for (change, fault) in [
        (json!({"subject": "cats"}), "`subject` is \"cats\", which is not among"),
        (json!({"weight": 31}), "`weight` does not keep to its `maximum` of 30"),
        (json!({"weight": 20.5}), "its type is `integer`"),
        (json!({"sender": {}}), "`sender` has no `name`"),
        (json!({"sender": {"name": 1}}), "`name` is a number"),
    ] {
        let mut answer = sorted("other");
        answer["args"].as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        let conversation = played(&triage(), json!({"turns": [{"user": "Hi", "model": [answer]}]}));
        assert!(stop(&conversation).contains(fault), "{}", stop(&conversation));
    }
    assert!(
        stop(&played(&triage(), json!({"turns": [{"user": "Hi", "model": [{"say": "Hm"}]}]})))
            .contains("`outputs` to fill")
    );
}

#[test]
fn the_mock_fills_outputs_from_the_prompt_and_within_their_bounds() {
    for (message, subject) in
        [("Do you have that new novel?", "books"), ("Why this fine?", "money"), ("Nice roof", "other")]
    {
        let expect = json!({"variables": {"sort.output.subject": subject}, "outcome": "replied"});
        assert_holds(&triage(), json!({"turns": [{"user": message, "expect": expect}]}));
    }
}

#[test]
fn built_in_functions_give_what_python_would() {
    let with = |value: &str| triage().replace("strip(@request.payload.message.parts[0].text)", value);
    for (value, expected) in [
        (r#"strip("--a-", "-")"#, json!("a")),
        (r#"[startswith("ab", "a"), endswith("ab", "a")]"#, json!([true, false])),
        (r#"capitalize("éCOLE")"#, json!("École")),
        (r#"join(split(" a  b "), "+")"#, json!("a+b")),
        (r#"[split("a,,b", ","), splitlines("a\nb\n")]"#, json!([["a", "", "b"], ["a", "b"]])),
        (
            "[abs(-2), round(2.5), round(1.23456, 2), sum([1, 2.5]), max(*[1, 4])]",
            json!([2, 2, 1.23, 3.5, 4]),
        ),
        (r#"parse_json("{\"a\": [1]}").a[0]"#, json!(1)),
        ("[0, *[1, 2], [3]]", json!([0, 1, 2, [3]])),
        ("[uuid() == uuid(), len(uuid()), len(now())]", json!([false, 36, 20])),
        ("[@request.interface, @config.agent_name, @trigger.post.output]", json!(["a2a", "triage", "Hi"])),
    ] {
        assert_holds(
            &with(value),
            json!({"turns": [{"user": "Hi", "expect": {"variables": {"letter": expected}}}]}),
        );
    }
    assert_eq!(
        stop(&played(&with("abs(\"a\")"), json!({"turns": [{"user": "Hi"}]}))),
        "`abs` cannot take a string."
    );
}

#[test]
fn an_inline_subagent_gets_its_inputs_and_may_be_called_again() {
    let (_, source) =
        scripts("static/examples").into_iter().find(|(path, _)| path.ends_with("fulfilment.agent")).unwrap();
    let consult = |order| json!({"call": "transport_risk", "args": {"order_id": order}});
    let turns =
        json!([{"user": "Hi", "model": [consult("X-1"), {"say": "Low."}, consult("X-2"), {"say": "High."}]}]);
    let conversation = played(&source, json!({"turns": turns}));
    let prompts: Vec<_> =
        conversation.turns[0].requests().map(|(request, _)| request.reasoning.as_str()).collect();
    assert!(prompts[1].contains("order X-1.") && prompts[3].contains("order X-2."));
    assert_eq!(
        conversation.state().history()[2].to_string(),
        r#"transport_risk({"order_id":"X-2"}) returned {"reply":"High."}"#
    );
    assert!(conversation.turns[0].replies().all(|reply| !reply.contains("High.")));
}

#[test]
fn nothing_is_ordered_without_a_yes() {
    for example in ["fulfilment", "shipping-risk"] {
        let (_, source) = scripts("static/examples")
            .into_iter()
            .find(|(path, _)| path.file_stem().unwrap() == example)
            .unwrap();
        let recording = Scenario::from_json(&read(format!("static/examples/{example}.json"))).unwrap();
        for (answer, state) in
            [("Yes please", "COMPLETED"), ("no", "CANCELED"), ("What does it cost?", "CANCELED")]
        {
            let asking =
                json!({"user": recording.turns[0].user, "expect": {"reply": {"contains": ["Shall I"]}}});
            let answering = json!({"user": answer, "expect": {"variables": {"task.state": format!("TASK_STATE_{state}")}}});
            assert_holds(&source, json!({"actions": recording.actions, "turns": [asking, answering]}));
        }
    }
}

#[test]
fn the_explorer_checks_a_rule_on_a_flow() {
    let program = Analysis::new(triage()).program;
    let answer = |condition: &str| {
        let rule = Rule { never: "@executor.accounts".into(), condition: condition.into() };
        check(&program, &rule, Limits::default(), &mut |_| {}).map(|answer| answer.finding)
    };
    assert!(answer("@generator.sort.output.subject == \"books\"").unwrap().is_none());
    let witness = answer("@generator.sort.output.subject != \"money\"").unwrap().unwrap().witness.unwrap();
    assert_eq!(witness.scenario.context["request.headers.x-desk"], "accounts");
    assert!(
        answer("@request.headers.other == \"\"").is_err()
            && answer("@generator.sort.output.nope == 1").is_err()
    );
}

/// A flow and an agent, each with these parameters, and a message that fits two of its choices.
fn both_dialects(parameters: &[&str]) -> [(String, &'static str); 2] {
    let lines = |indent: &str| parameters.iter().map(|line| format!("\n{indent}{line}")).collect::<String>();
    let flow = triage().replace("\"small\"", &format!("\"small\"{}", lines("    ")));
    [
        (flow, "A fine on a novel, and an invoice"),
        (routing_agent(&lines("    ")), "A refund of the bill for my parcel"),
    ]
}

fn routing_agent(parameters: &str) -> String {
    format!(
        "config:\n  developer_name: \"Desk\"\n  agent_type: \"AgentforceEmployeeAgent\"\n\
        model_config:\n  model: \"model://a\"\n  params:\n    max_tokens: 9{parameters}\n\
        start_agent desk:\n  description: \"Desk\"\n  reasoning:\n    actions:\n\
        \x20     bills: @utils.transition to @subagent.bills\n      post: @utils.transition to @subagent.post\n\
        subagent bills:\n  description: \"A bill or a refund\"\nsubagent post:\n  description: \"A parcel\"\n"
    )
}

#[test]
fn the_mock_samples_by_the_parameters_in_both_dialects() {
    for (parameters, count) in [
        (&[][..], 1),
        (&["temperature: 0"], 1),
        (&["temperature: 1.5"], 2),
        (&["temperature: 1.5", "top_k: 1"], 1),
        (&["temperature: 1.5", "top_p: 0.3"], 1),
    ] {
        for (source, message) in both_dialects(parameters) {
            let course = |seed| {
                let conversation = played(&source, json!({"seed": seed, "turns": [{"user": message}]}));
                conversation.turns[0].subagents(conversation.program())
            };
            assert_eq!(
                (0..30).map(course).collect::<BTreeSet<_>>().len(),
                count,
                "{parameters:?}: {message}"
            );
        }
    }
}

#[test]
fn a_link_records_the_seed() {
    let [(source, message), _] = both_dialects(&["temperature: 2"]);
    for seed in 0..10 {
        let mut sent = played(&source, json!({"seed": seed, "turns": [{"user": message}]}));
        let link = Project { conversation: sent.recording(), ..Project::of_script(source.clone()) }
            .to_link()
            .unwrap();
        let Ok(Document::Project(opened)) = Document::from_link(&link) else { panic!("{link}") };
        let mut received = Conversation::replayed(sent.program().clone(), &opened.conversation, opened.setup);
        assert_eq!(received.say(message), sent.say(message));
    }
}

#[test]
fn a_failed_call_is_retried_as_often_as_the_count_says_and_visibly() {
    for (source, message) in both_dialects(&["retry_count: 2"]) {
        let failing = |times| {
            played(
                &source,
                json!({"turns": [{"user": message, "model": vec![json!({"fail": "Timed out"}); times]}]}),
            )
        };
        let recovered = failing(2);
        let notices = recovered.turns[0]
            .steps
            .iter()
            .filter_map(|step| if let Event::Notice(text) = &step.event { Some(text) } else { None });
        assert_eq!(
            notices.collect::<Vec<_>>(),
            [
                "The model call failed: Timed out. Retry 1 of 2.",
                "The model call failed: Timed out. Retry 2 of 2."
            ]
        );
        assert_eq!([stop(&recovered), stop(&failing(3))], ["", "The model call failed: Timed out."]);
    }
}
