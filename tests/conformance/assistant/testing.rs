//! A claim becomes a rule or a scenario, and the fix for a failure makes it pass.

use super::{about, example, proposal};
use tableread_assistant::{Context, ask};
use tableread_explore::{Limits, check};
use tableread_language::Analysis;
use tableread_verify::verify;

#[test]
fn a_rule_that_holds_is_offered_without_an_edit() {
    let reply = ask(&about(&example("orders")), "Test that a refund needs verification");
    let kept = proposal(&reply).unwrap();
    assert!(reply.text.starts_with("The test passes") && kept.edits.is_empty());
    assert_eq!(
        kept.rule.as_ref().unwrap().to_string(),
        "never `@actions.Issue_Refund` while `not @variables.verified`"
    );
}

#[test]
fn the_fix_for_a_failing_test_makes_it_pass() {
    let open = example("orders").replace(
        "@subagent.refunds\n                available when @variables.verified",
        "@subagent.refunds",
    );
    for (script, request) in [
        (open.clone(), "Test that a refund needs verification"),
        (open, "check that nobody gets to the refunds subagent unverified"),
        (example("water-bill"), "test that paying needs verification"),
        (example("boiler-repair"), "test that Reserve_Part only runs when the part is pump"),
        (example("orders"), "test that it escalates after three failed verifications"),
        (example("help-desk"), "test that \"I want a human\" escalates"),
        (example("help-desk"), "test that \"Where is the canteen?\" goes to passwords"),
    ] {
        let reply = ask(&about(&script), request);
        assert!(reply.text.starts_with("The test fails"), "{request}: {}", reply.text);
        let fix = proposal(&reply).unwrap();
        let fixed = fix.applied(&script);
        let program = Analysis::new(fixed.as_str()).program;
        let passes = match (&fix.rule, &fix.scenario) {
            (Some(rule), _) => {
                check(&program, rule, Limits::default(), &mut |_| ()).unwrap().finding.is_none()
            }
            (_, scenario) => verify(program, scenario.as_ref().unwrap()).mismatches.is_empty(),
        };
        assert!(passes && ask(&about(&fixed), request).text.starts_with("The test passes"), "{request}");
    }
}

#[test]
fn a_scenario_takes_its_context_and_its_denials_from_the_words() {
    let passes = |request| ask(&about(&example("orders")), request).text.starts_with("The test passes");
    assert!(passes("test that \"I want a refund\" goes to refunds for a verified customer"));
    assert!(!passes("test that \"I want a refund\" goes to refunds"));
    assert!(passes("test that \"I want a refund\" does not call Issue_Refund"));
    assert!(passes("test that \"I want a refund\" gets a reply that mentions \"email\""));
    assert!(!passes("test that \"I want a refund\" never mentions \"email\""));
}

#[test]
fn the_users_own_rules_are_run_and_mended() {
    let rule = serde_json::json!({ "never": "@actions.Pay_Bill", "while": "@variables.amount_due > 50" });
    let context =
        Context { rules: vec![serde_json::from_value(rule).unwrap()], ..about(&example("water-bill")) };
    let reply = ask(&context, "run the tests");
    assert_eq!(reply.text, "Tests and rules that fail: 1 of 1.");
    let mended = Context { script: proposal(&reply).unwrap().applied(&context.script), ..context };
    assert_eq!(ask(&mended, "run the tests").text, "No test or rule fails, of 1.");
}
