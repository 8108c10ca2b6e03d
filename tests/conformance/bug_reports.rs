//! Faults shrink to little, stay the same faults, and are written up safely.

use crate::inputs::{corpus, corpus_file, read, scripts, shared_lines};
use crate::support::errors;
use serde::Deserialize;
use serde_json::{Value, json};
use tableread_language::Analysis;
use tableread_project::{Document, Project};
use tableread_report::{Fault, Kind, Shrunk, faults, markdown, shrink};
use tableread_verify::{Conversation, Scenario};

const BASE: &str = "https://example.com/play/";

fn scenario(json: Value) -> Scenario {
    serde_json::from_value(json).unwrap()
}

fn planted(script: &str, right: &str, wrong: &str) -> Project {
    assert!(script.contains(right), "{right}");
    Project::of_script(script.replacen(right, wrong, 1))
}

fn orders(right: &str, wrong: &str) -> Project {
    planted(&read("static/examples/orders.agent"), right, wrong)
}

fn largest(right: &str, wrong: &str) -> Option<Project> {
    corpus()
        .map(|_| planted(&corpus_file("community/sf-skills-apa/sales_management_agent.agent"), right, wrong))
}

fn fault(project: &Project, words: &str) -> Fault {
    let choices = faults(project);
    let choice = choices.iter().find(|choice| choice.title.contains(words));
    choice.unwrap_or_else(|| panic!("no {words} in {choices:#?}")).fault.clone()
}

/// Shrinks, and checks what holds for every fault.
#[track_caller]
fn shrunk(project: &Project, fault: &Fault) -> Shrunk {
    let shrunk = shrink(project, fault).unwrap();
    let small = &shrunk.project;
    assert!(shrunk.is_minimal && faults(small).iter().any(|choice| choice.fault == *fault), "{shrunk:#?}");
    let messages = |project: &Project| -> Vec<String> {
        let errors = errors(&Analysis::new(&project.script));
        errors.iter().map(|error| error.split_once(' ').unwrap().1.to_owned()).collect()
    };
    assert!(messages(small).iter().all(|error| messages(project).contains(error)), "{}", small.script);
    let line = small.script.lines().nth(small.view.unwrap().line.unwrap() - 1);
    assert!(line.unwrap_or_default().contains(&fault.text), "{shrunk:#?}");
    shrunk
}

#[track_caller]
fn assert_small(project: &Project, words: &str) -> Project {
    let small = shrunk(project, &fault(project, words)).project;
    assert!(small.script.lines().count() < 40, "{}", small.script);
    small
}

fn linked(report: &str) -> Project {
    let fragment = report.split_once(&format!("]({BASE}#")).unwrap().1.split_once(')').unwrap().0;
    let Ok(Document::Project(project)) = Document::from_link(fragment) else { panic!("{report}") };
    *project
}

const COPY: &str = "set @variables.mainRecordId = @variables.currentRecordId";

fn briefing(expect: Value) -> Scenario {
    scenario(json!({
        "context": {"currentRecordId": "001A", "currentObjectApiName": "Account"},
        "turns": [
            {"user": "Hello", "model": [{"say": "Hello! How can I help?"}]},
            {"user": "Brief me on this account", "expect": expect, "model": [
                {"call": "Set_Dates", "args": {"today": "2026-03-31", "thirtyDaysAgo": "2026-03-01"}},
                {"call": "Set_Intent_Record_Name_Object_Type", "args": {"currentIntentCode": "account_plan"}},
                {"call": "go_to_Research_Specialist"},
                {"call": "CRM_Record_Retriever"},
                {"say": "I found the account."},
                {"say": "Here is your briefing."},
            ]},
        ],
    }))
}

#[test]
fn a_diagnostic_in_the_largest_script() {
    let Some(project) =
        largest("recordId=@variables.currentAccountId", "recordId=@variables.currentAcountId")
    else {
        return;
    };
    assert_small(&project, "currentAcountId");
}

#[test]
fn a_run_time_error_in_the_largest_script() {
    let Some(mut project) = largest(COPY, &format!("{COPY}[20]")) else { return };
    project.play(briefing(Value::Null));
    let small = assert_small(&project, "Turn 2 stops: There is no item 20");
    assert_eq!(small.conversation.turns.len(), 1);
    assert_eq!(Value::from(small.conversation.context), json!({"currentRecordId": "001A"}));
}

#[test]
fn a_failing_test_of_the_largest_script() {
    let Some(mut project) = largest(COPY, "set @variables.mainRecordId = @variables.currentObjectApiName")
    else {
        return;
    };
    project.scenarios.push(briefing(json!({"variables": {"mainRecordId": "001A"}, "outcome": "replied"})));
    let small = assert_small(&project, "Variable `mainRecordId`");
    assert_eq!(json!(small.scenarios[0].turns[0].expect), json!({"variables": {"mainRecordId": "001A"}}));
}

/// A misspelt variable, a `set` that cannot be evaluated, and a turn that expects one subagent too many.
fn seeded(script: &str, mut test: Scenario) -> Vec<Project> {
    let last = test.turns.last_mut().unwrap();
    last.expect.get_or_insert_default().subagents.get_or_insert_default().push("elsewhere".into());
    let mut stopping = Project::of_script(script.replace("= @outputs.", "= from_json(\"?\") or @outputs."));
    stopping.play(test.clone());
    let misspelt = Project::of_script(script.replacen("@variables.", "@variables.x", 1));
    vec![misspelt, stopping, Project { scenarios: vec![test], ..Project::of_script(script) }]
}

#[track_caller]
fn assert_all_shrink(projects: impl Iterator<Item = Project>) {
    let mut kinds = [false; 3];
    for project in projects {
        let Some(choice) = faults(&project).into_iter().next() else { continue };
        let small = shrunk(&project, &choice.fault);
        assert!(small.project.script.len() < project.script.len() / 2, "{small:#?}");
        assert_eq!(shrink(&small.project, &choice.fault).unwrap().project.script, small.project.script);
        assert_eq!(linked(&markdown(&small, BASE, false).unwrap().text), small.project);
        kinds[[Kind::Stop, Kind::Test].iter().position(|kind| *kind == choice.fault.kind).unwrap_or(2)] =
            true;
    }
    assert_eq!(kinds, [true; 3]);
}

#[test]
fn seeded_faults_in_the_examples() {
    assert_all_shrink(scripts("static/examples").into_iter().step_by(4).flat_map(|(path, script)| {
        seeded(&script, Scenario::from_json(&read(path.with_extension("json"))).unwrap())
    }));
}

#[test]
fn seeded_faults_in_public_scripts() {
    #[derive(Deserialize)]
    struct Played {
        file: String,
        scenario: Scenario,
    }
    let Some(all) = shared_lines::<Played>("conversations/generated.jsonl") else { return };
    assert_all_shrink(
        all.into_iter().step_by(140).flat_map(|one| seeded(&corpus_file(&one.file), one.scenario)),
    );
}

/// The order desk, and a test in which a verified customer asks about an order and the mock decides.
fn tracking(right: &str, wrong: &str, expect: Value) -> Project {
    let turn = json!({"user": "Where is my order A-1042?", "expect": expect});
    let test = scenario(json!({"context": {"verified": true}, "turns": [turn]}));
    Project { scenarios: vec![test], ..orders(right, wrong) }
}

#[test]
fn a_test_keeps_what_it_expects_and_the_condition_in_its_way() {
    let guard = "available when @variables.customer_id != \"\"";
    let guarded = format!("@actions.Find_Order\n                {guard}");
    for (expect, kept) in [
        (json!({"uses": ["Find_Order"]}), ["find_order: @actions.Find_Order", guard]),
        (json!({"variables": {"order_status": "shipped"}}), ["set @variables.order_status =", guard]),
        (json!({"ends_in": "refunds"}), ["to @subagent.refunds", "available when @variables.verified"]),
        (json!({"uses": ["Issue_Refund"]}), ["to @subagent.refunds", "refund: @actions.Issue_Refund"]),
        (json!({"prompts": [{}, {"contains": ["unpacked"]}]}), ["unpacked", "order_status == \"shipped\":"]),
    ] {
        let small = assert_small(&tracking("@actions.Find_Order", &guarded, expect), "fails");
        assert!(kept.iter().all(|text| small.script.contains(text)), "{kept:?}\n{}", small.script);
        assert!(small.scenarios[0].turns[0].model.is_some());
    }
}

#[test]
fn a_tool_that_the_model_passed_over_stays_on_offer() {
    let model = json!([{"call": "go_to_refunds"}, {"say": "No."}]);
    let turn = json!({"user": "Refund it", "model": model, "expect": {"uses": ["Issue_Refund"]}});
    let test = scenario(json!({"context": {"verified": true}, "turns": [turn]}));
    let guarded = orders(
        "@actions.Issue_Refund\n",
        "@actions.Issue_Refund\n                available when @variables.verified\n",
    );
    let small = assert_small(&Project { scenarios: vec![test], ..guarded }, "fails");
    assert_eq!(Value::from(small.conversation.context), json!({"verified": true}));
}

const NESTED: &str = "config:\n\tdeveloper_name: \"A\"\n\nvariables:\n\tn: mutable number = 0 # a count\n\
    \tm: mutable number\nstart_agent a:\n\tdescription: \"Counts the things that people ask it to count, all day\"\n\
    \tbefore_reasoning:\n\t\tif @variables.n > 5:\n\t\t\tset @variables.n = 0\n\t\telse:\n\
    \t\t\tset @variables.n = @variables.m + 1\n";

#[test]
fn an_if_is_unwrapped_in_the_layout_of_the_file() {
    let expected = "config:\n\tdeveloper_name: \"A\"\nvariables:\n\tn: mutable number = 0\n\tm: mutable number\n\
        start_agent a:\n\tdescription: \"Counts the things that people ask it to\"\n\
        \tbefore_reasoning:\n\t\tset @variables.n = @variables.m + 1\n";
    for line_end in ["\n", "\r\n", "\r"] {
        let mut project = Project::of_script(NESTED.replace('\n', line_end));
        // Both turns stop, and the script has lost a variable of the context.
        project.play(scenario(json!({"context": {"gone": 1}, "turns": [{"user": "Hi"}, {"user": "Hi"}]})));
        let small = shrink(&project, &fault(&project, "stops")).unwrap().project;
        assert_eq!(small.script, expected.replace('\n', line_end));
    }
}

#[test]
fn faults_are_listed_gravest_first_and_a_mended_one_is_refused() {
    let mut project = tracking("@subagent.refunds", "@subagent.refund", json!({"outcome": "ended"}));
    project.script +=
        &(0..99).map(|n| format!("subagent s{n}:\n    description: \"d\"\n    reasoning:\n        instructions: | {{{{x{n}}}}}\n")).collect::<String>();
    project.play(scenario(json!({"turns": [{"user": "Hi", "model": [{"call": "nothing"}]}]})));
    let choices = faults(&project);
    let openings = [", error: ", "Turn 1 stops: ", " fails: ", ", warning: "];
    assert!(choices.iter().zip(openings).all(|(choice, words)| choice.title.contains(words)), "{choices:#?}");
    assert!((4..=50).contains(&choices.len()));
    assert!(shrink(&orders("", ""), &choices[0].fault).is_err());
}

fn failing_reply(user: &str, say: &str, contains: &str) -> Shrunk {
    let turn = json!({"user": user, "model": [{"say": say}], "expect": {"reply": {"contains": [contains]}}});
    let project = Project { scenarios: vec![scenario(json!({"turns": [turn]}))], ..orders("", "") };
    shrunk(&project, &fault(&project, "The reply"))
}

#[test]
fn stand_ins_reach_every_part_of_a_report() {
    let small = failing_reply("I am jo@acme.io", "Hello jo@acme.io", "Goodbye jo@acme.io");
    let [plain, replaced] = [false, true].map(|stand_ins| markdown(&small, BASE, stand_ins).unwrap());
    // The address in the script's `access` block went with that block.
    let [finding] = plain.findings.as_slice() else { panic!("{plain:?}") };
    assert!(plain.text.contains("jo@acme.io") && replaced.still_shows);
    for text in [linked(&replaced.text).to_json(), replaced.text] {
        assert!(!text.contains("acme") && text.contains(&finding.stand_in), "{text}");
    }
}

#[test]
fn a_name_is_replaced_even_if_what_gave_it_away_has_gone() {
    let mut project = Project::of_script(NESTED);
    project.play(scenario(json!({"context": {"last_name": "Okafor"}, "turns": [{"user": "Okafor here"}]})));
    let small = shrunk(&project, &fault(&project, "stops"));
    assert!(small.project.conversation.context.is_empty());
    let text = markdown(&small, BASE, true).unwrap().text;
    assert!(text.contains(" here") && !text.contains("Okafor"), "{text}");
}

#[test]
fn a_report_says_when_stand_ins_hide_the_fault() {
    let mut project = Project::of_script(NESTED.replace("@variables.m + 1", "len(\"jo@acme.io\"[50])"));
    project.play(scenario(json!({"turns": [{"user": "Hi"}]})));
    let small = shrunk(&project, &fault(&project, "the length is 10"));
    assert!(markdown(&small, BASE, false).unwrap().still_shows);
    let report = markdown(&small, BASE, true).unwrap();
    assert!(!report.still_shows && report.text.contains("this fault does not show"), "{}", report.text);
}

#[test]
fn what_users_wrote_stays_text() {
    let small = failing_reply("`a`` @team\n\n<img src=x>", "![x](y)", "````");
    let text = markdown(&small, "https://example.com/a b)#old", false).unwrap().text;
    for part in [
        "1. Send ``` `a`` @team  <img src=x> ```\n    - The model says `![x](y)`",
        "`````text\nThe reply: text with \"````\"\n`````",
        "](https://example.com/a%20b%29#v",
        concat!("Tableread ", env!("CARGO_PKG_VERSION")),
    ] {
        assert!(text.contains(part), "{part}\n{text}");
    }
    assert!(!text.contains("too long"));
    let base = format!("{BASE}{}", "a".repeat(8_000));
    assert!(
        markdown(&small, &base, false)
            .unwrap()
            .text
            .contains("too long for chat, and for many issue trackers")
    );
}

#[test]
fn a_report_opens_on_the_step_that_stops() {
    let mut project = orders("= @outputs.status", "= @outputs.status.code");
    project.play(Scenario::from_json(&read("static/examples/orders.json")).unwrap());
    let small = assert_small(&project, "stops");
    let (program, view) = (Analysis::new(&small.script).program, small.view.unwrap());
    let turn = &Conversation::replayed(program, &small.conversation, small.setup).turns[view.turn];
    assert_eq!(turn.error().unwrap().0, &turn.steps[view.step.unwrap()]);
}
