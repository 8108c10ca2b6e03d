//! Personal data and secrets are pointed out, and replaced without changing what the agent does.

use crate::inputs::{corpus, read, scripts};
use crate::support::{assert_none, errors};
use serde_json::json;
use tableread_language::Analysis;
use tableread_project::Project;
use tableread_verify::Conversation;

fn scrubbed(project: &Project) -> Project {
    project.without(&project.private_data().unwrap()).unwrap()
}

#[test]
fn each_kind_is_replaced_in_its_own_shape() {
    // Put together here, so that scanners do not take this file for a leak.
    let token = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2"].join("_");
    for (text, expected) in [
        (r#"default_agent_user: "bot@00dxx0000001gerq.ext""#, r#"default_agent_user: "agent1@example.com""#),
        (
            "To Ana.P@shop.io, ana.p@shop.io or josé@shop.io.",
            "To Person1@example.com, person1@example.com or person2@example.com.",
        ),
        (r#""Write to\nbo@shop.io""#, r#""Write to\nperson1@example.com""#),
        ("001Hs00002Xk9QzIAJ is 001Hs00002Xk9Qz", "001000000000001AAA is 001000000000001"),
        ("id: \"ARFPC_1JDKj000000Cb3kOAC\"", "id: \"ARFPC_1JD000000000001AAA\""),
        ("https://acme--qa.sandbox.my.salesforce.com/x", "https://example1.sandbox.my.salesforce.com/x"),
        (&format!("use {token}."), "use redacted1."),
        ("Authorization: Bearer abc123def456ghi789", "Authorization: Bearer redacted1"),
        (
            "https://me:hunter2@example.com/?api_key=k3y9876&x=1",
            "https://me:redacted1@example.com/?api_key=redacted2&x=1",
        ),
        (r#"client_secret: mutable string = "opensesame""#, r#"client_secret: mutable string = "redacted1""#),
        ("My password is tulip77.", "My password is redacted1."),
        ("Call +44 20 7946 0958 or (415) 867-5309.", "Call +10 00 0555 0100 or (100) 555-0101."),
        ("Card 4539 1488 0343 6467, SSN 078-05-1120", "Card 1000 0000 0000 0001, SSN 100-00-0002"),
        ("My name is Zora Quill. Zora, not Zorah.", "My name is PersonA PersonB. PersonA, not Zorah."),
    ] {
        let replaced = scrubbed(&Project::of_script(text));
        assert_eq!(replaced.script, expected);
        assert_eq!(replaced.private_data().unwrap(), [], "{expected}");
    }
}

#[test]
fn ordinary_text_is_left_alone() {
    let text = "with a=@variables.order_id\nuser@example.com 2030-06-14T09:30:00Z 1234567890123 A-1042 v1.20.300.4000\n\
        flow://Get_Order_Status_2024 lightning__recordInfoType max_tokens: 2000 token: string Step2VerifyUser";
    assert_eq!(Project::of_script(text).private_data().unwrap(), []);
    for (path, source) in scripts("static/examples") {
        let findings = Project::of_script(source.replace("My name is", "")).private_data().unwrap();
        assert_eq!(findings, [], "{path:?}");
    }
}

#[test]
fn a_conversation_keeps_its_course_and_loses_its_data() {
    let script = read("static/examples/orders.agent")
        .replace("@outputs.is_verified", "@outputs.customer_id == \"003Hs00004Ab1Cd\"");
    let mut project = Project::of_script(&script);
    let results = json!({"Verify_Customer": [
        {"when": {"email": "ZORA@shop.io"}, "outputs": {"customer_id": "003Hs00004Ab1Cd", "first_name": "Zora", "phone": 4158675309_u64}},
        {"error": "Unknown"},
    ]});
    let turns = json!([{"user": "Where is my order A-1042?"}, {"user": "zora@shop.io, postcode 94105"}]);
    project.play(serde_json::from_value(json!({"actions": results, "turns": turns})).unwrap());
    let played = Conversation::replayed(Analysis::new(&script).program, &project.conversation, project.setup);
    assert_eq!(played.turns[1].actions(played.program()), ["Verify_Customer", "Find_Order"]);
    let project = Project { scenarios: vec![played.as_test()], ..Project::of_conversation(script, &played) };
    let replaced = scrubbed(&project);
    for private in ["zora", "shop.io", "003hs", "8675309", "94105"] {
        assert!(
            project.to_json().to_lowercase().contains(private)
                && !replaced.to_json().to_lowercase().contains(private),
            "{private}"
        );
    }
    assert!(replaced.takes_course_of(&project));
    assert_eq!(
        tableread_verify::verify(Analysis::new(&replaced.script).program, &replaced.scenarios[0]).mismatches,
        []
    );
    assert!(!Project { script: replaced.script, ..project.clone() }.takes_course_of(&project));
}

#[test]
fn replacing_breaks_no_public_script() {
    assert_none(corpus().into_iter().flatten().filter(|script| script.accepted).filter_map(|script| {
        let replaced = scrubbed(&Project::of_script(script.source()));
        errors(&Analysis::new(replaced.script)).first().map(|error| format!("{}: {error}", script.file))
    }));
}
