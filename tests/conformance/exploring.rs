//! The explorer finds what is there, and claims no more than it knows.

use crate::inputs::{corpus_file, read, scripts, shared_lines};
use crate::support::{assert_none, errors};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use tableread_explore::{Answer, Exploration, Extent, Limits, Sort, check, explore};
use tableread_language::Analysis;
use tableread_verify::{Parts, Rule, Scenario, verify, verify_all};

fn explored(source: &str, rules: &[Rule]) -> Exploration {
    let analysis = Analysis::new(source);
    assert_eq!(errors(&analysis), [""; 0], "{source}");
    explore(&analysis.program, rules, Limits::default(), &mut |_| {})
}

fn never(source: &str, target: &str, condition: &str, limits: Limits) -> Result<Answer, String> {
    check(
        &Analysis::new(source).program,
        &Rule { never: target.into(), condition: condition.into() },
        limits,
        &mut |_| {},
    )
}

#[test]
fn whatever_a_generated_conversation_reaches_is_found() {
    #[derive(Deserialize)]
    struct Generated {
        file: String,
        scenario: Scenario,
    }
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for Generated { file, scenario } in shared_lines("conversations/generated.jsonl").into_iter().flatten() {
        by_file.entry(file).or_default().push(scenario);
    }
    assert_none(by_file.into_iter().flat_map(|(file, scenarios)| {
        let program = Analysis::new(corpus_file(&file)).program;
        let played: Vec<_> =
            verify_all(program.clone(), &scenarios).map(|verdict| verdict.conversation).collect();
        let actions: BTreeSet<_> =
            played.iter().flat_map(|one| &one.turns).flat_map(|turn| turn.actions(&program)).collect();
        let rules: Vec<_> = actions
            .iter()
            .map(|action| Rule { never: format!("@actions.{action}"), ..Rule::default() })
            .collect();
        let (found, parts) =
            (explore(&program, &rules, Limits::default(), &mut |_| {}), Parts::new(&program));
        let covered = parts.covered_by(&played);
        let is_reached =
            |span| parts.list.iter().zip(&covered).any(|(part, is_covered)| *is_covered && part.span == span);
        let missed =
            rules.iter().zip(found.answers).filter(|(_, answer)| answer.as_ref().unwrap().finding.is_none());
        let denied = found
            .findings
            .iter()
            .filter(|finding| finding.sort == Sort::Unreachable && is_reached(finding.span));
        let faults =
            missed.map(|(rule, _)| rule.to_string()).chain(denied.map(|finding| finding.message.clone()));
        faults.map(|fault| format!("{file}: {fault}")).collect::<Vec<_>>()
    }));
}

#[test]
fn the_examples_are_clean_until_any_one_gate_is_removed() {
    let rules: BTreeMap<String, Vec<Rule>> =
        serde_json::from_str(&read("static/examples/rules.json")).unwrap();
    let mut gates = 0;
    for (path, source) in scripts("static/examples") {
        let rules = rules.get(path.file_stem().unwrap().to_str().unwrap()).map_or(&[][..], Vec::as_slice);
        let intact = explored(&source, rules);
        assert!(
            intact.findings.is_empty() && intact.extent == Extent::Whole,
            "{path:?}: {:?}",
            intact.findings
        );
        assert!(
            intact.answers.iter().all(|answer| answer.as_ref().unwrap().extent == Extent::Whole),
            "{path:?}"
        );
        let lines: Vec<&str> = source.split_inclusive('\n').collect();
        for gate in (0..lines.len()).filter(|&index| lines[index].trim_start().starts_with("available when"))
        {
            let open = [&lines[..gate], &lines[gate + 1..]].concat().concat();
            let Exploration { answers, findings, .. } = explored(&open, rules);
            let broken =
                answers.into_iter().filter_map(|answer| answer.unwrap().finding).chain(findings).next();
            let witness = broken.unwrap_or_else(|| panic!("{path:?}, line {}", gate + 1)).witness.unwrap();
            let fails = |source: &str, test: &Scenario| {
                !verify(Analysis::new(source).program, test).mismatches.is_empty()
            };
            assert!(!fails(&open, &witness.scenario) && fails(&open, &witness.as_regression_test()));
            gates += 1;
        }
    }
    assert!(gates >= 20);
}

#[test]
fn generated_tests_pass_and_cover_all_that_can_be_reached() {
    for (path, source) in
        ["static/examples", "tests/fixtures/rules", "tests/fixtures/current", "tests/fixtures/flows"]
            .into_iter()
            .flat_map(scripts)
    {
        let program = Analysis::new(source).program;
        let (found, parts) = (explore(&program, &[], Limits::default(), &mut |_| {}), Parts::new(&program));
        let verdicts: Vec<_> = verify_all(program.clone(), &found.tests).collect();
        assert!(verdicts.iter().all(|verdict| verdict.mismatches.is_empty()), "{path:?}");
        assert_eq!(
            parts.summary(&parts.covered_by(verdicts.iter().map(|verdict| &verdict.conversation))),
            found.reach,
            "{path:?}"
        );
        assert!(found.tests.len() <= parts.list.len().div_ceil(2), "{path:?}");
    }
}

/// A desk with a `Pay` action and a second subagent, around these lines.
fn desk(variables: &str, lines: &str) -> String {
    format!(
        "config:\n  developer_name: \"Desk\"\n  agent_type: \"AgentforceEmployeeAgent\"\nvariables:\n{variables}\n\
        start_agent desk:\n  description: \"Desk\"\n  actions:\n    Pay:\n      description: \"Pays\"\n      target: \"flow://Pay\"\n\
        \x20     inputs:\n        to: string\n      outputs:\n        amount: number\n        items: list[object]\n{lines}\n"
    )
}

fn messages(variables: &str, lines: &str) -> Vec<String> {
    let found = explored(&desk(variables, lines), &[]);
    assert_eq!(found.extent, Extent::Whole);
    found.findings.into_iter().map(|finding| finding.message).collect()
}

#[test]
fn each_kind_of_fault_is_found_with_no_set_up() {
    let pay = "  reasoning:\n    actions:\n      pay: @actions.Pay\n";
    assert_eq!(
        messages(
            "  total: mutable number",
            &format!("{pay}        set @variables.total = @variables.total + @outputs.amount")
        ),
        ["A turn can stop here. Cannot apply `+` to None and a number."]
    );
    assert_eq!(
        messages(
            "  payee: mutable string = \"\"",
            &format!(
                "{pay}        with to = @variables.payee\n      note: @utils.setVariables\n        with payee = ..."
            )
        ),
        ["`Pay` can run with its input `to` as \"\", because `@variables.payee` was never set."]
    );
    assert_eq!(
        messages(
            "  ok: mutable boolean = False",
            &format!(
                "{pay}        available when @variables.ok\n      note: @utils.setVariables\n        with ok = ..."
            )
        ),
        ["The model can open the guard of `pay` by itself, since it may set `@variables.ok`."]
    );
    assert_eq!(
        messages(
            "  n: mutable number = 0",
            &format!(
                "{pay}        set @variables.n = @outputs.amount\n      odd: @actions.Pay\n        available when @variables.n > 5 and @variables.n < 3"
            )
        ),
        ["No conversation reaches the tool `odd`."]
    );
    let circle = "  before_reasoning:\n    run @actions.Pay\n      set @variables.n = @outputs.amount\n    if @variables.n > 99.5:\n      transition to @subagent.back\n\
        subagent back:\n  description: \"Back\"\n  before_reasoning:\n    transition to @subagent.desk";
    assert_eq!(
        messages("  n: mutable number = 0", circle),
        ["Transitions can go round without end: `desk` → `back` → `desk`."]
    );
}

#[test]
fn a_guard_that_the_model_opens_with_a_fixed_value_or_through_a_copy_is_found() {
    let pay = "  reasoning:\n    actions:\n      pay: @actions.Pay\n        available when @variables.ok\n      note: @utils.setVariables\n";
    let expected = ["The model can open the guard of `pay` by itself, since it may set `@variables.ok`."];
    assert_eq!(messages("  ok: mutable boolean = False", &format!("{pay}        with ok = True")), expected);
    let copied = format!(
        "  before_reasoning:\n    set @variables.ok = @variables.claim\n{pay}        with claim = ..."
    );
    assert_eq!(
        messages("  ok: mutable boolean = False\n  claim: mutable boolean = False", &copied),
        expected
    );
}

#[test]
fn values_come_from_boundaries_members_lengths_the_context_and_the_message() {
    let lines = "  reasoning:\n    instructions: ->\n      if @variables.n > 0.25 and @variables.n < 0.75:\n        | Between\n\
        \x20     if len(@variables.items) == 3 and @variables.items[2].kind == \"gift\" and @variables.items[0].price > 40:\n        | Deep\n\
        \x20     if lower(@variables.tier or \"\") == \"gold\" and @system_variables.user_input == \"open sesame\":\n        | Told\n\
        \x20   actions:\n      pay: @actions.Pay\n        set @variables.n = @outputs.amount - 10\n        set @variables.items = @outputs.items";
    let variables = "  n: mutable number = 0\n  items: mutable list[object] = []\n  tier: linked string\n    source: @MessagingSession.Tier";
    assert_eq!(messages(variables, lines), [""; 0]);
}

#[test]
fn a_value_that_is_counted_on_before_it_is_tested_is_tried_one_step_back() {
    let lines = "  reasoning:\n    instructions: ->\n      set @variables.n = @variables.n + 5\n      if @variables.n < 1:\n        | Low\n\
        \x20   actions:\n      pay: @actions.Pay\n        set @variables.n = @outputs.amount";
    assert_eq!(messages("  n: mutable number = 0", lines), [""; 0]);
}

#[test]
fn a_counterexample_is_the_shortest_and_a_claim_names_its_bounds() {
    let source = desk(
        "  turns: mutable number = 0",
        "  reasoning:\n    actions:\n      pay: @actions.Pay\n        available when @variables.turns >= 8\n  after_reasoning:\n    set @variables.turns = @variables.turns + 1",
    );
    let found =
        never(&source, "@actions.Pay", "", Limits::default()).unwrap().finding.unwrap().witness.unwrap();
    assert_eq!((found.scenario.turns.len(), found.place.0, found.is_shortest), (9, 8, true));
    let claim = |condition, turns| {
        never(&source, "@actions.Pay", condition, Limits { turns, ..Limits::default() }).unwrap().claim
    };
    assert_eq!(
        claim("", 8),
        "None within these bounds: every conversation of up to 8 turns, with these sample values."
    );
    assert_eq!(claim("@variables.turns < 8", 50), "None: every state explored, with these sample values.");
    assert_eq!(claim("@variables.turns == 30", 50), "Found.");
}

#[test]
fn a_rule_with_a_mistake_is_refused() {
    let source = read("static/examples/orders.agent");
    for (target, condition, cause) in [
        ("@actions.Refnd", "", "no action or tool `Refnd`"),
        ("refunds", "", "`@actions.name` or `@subagent.name`"),
        ("@subagent.refunds", "not @variables.verifed", "Did you mean `@variables.verified`"),
        ("@subagent.refunds", "@variables.verified ==", "cannot be read"),
        ("@subagent.refunds", "@outputs.status", "cannot be read"),
    ] {
        let refusal = never(&source, target, condition, Limits::default()).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
