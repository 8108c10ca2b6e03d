//! Corners in which the official compiler was run to see what it does.

use crate::support::errors;
use serde_json::{Value, json};
use tableread_compile::compile;
use tableread_ide::fix_all;
use tableread_language::{Analysis, Severity};

const HEAD: &str = "config:\n  developer_name: \"A\"\nstart_agent desk:\n  description: \"First\"\n";

/// `rest` goes on from the start agent's description.
fn analysis(rest: &str) -> Analysis {
    Analysis::new([HEAD, rest].concat())
}

fn compiled(rest: &str, pointer: &str) -> Value {
    json!(compile(&analysis(rest)).unwrap()).pointer(pointer).unwrap().clone()
}

#[test]
fn of_two_fields_the_first_counts_and_of_two_blocks_the_last() {
    assert_eq!(compiled("  description: \"Second\"\n", "/agent_version/nodes/0/description"), "First");
    assert_eq!(compiled("config:\n  developer_name: \"B\"\n", "/global_configuration/developer_name"), "B");
    let [one, two] =
        ["1", "2"].map(|text| format!("      go: @utils.escalate\n        description: \"{text}\"\n"));
    let tool = "/agent_version/nodes/0/tools/0/description";
    assert_eq!(compiled(&format!("  reasoning:\n    actions:\n{one}{two}"), tool), "2");
    assert_eq!(compiled(&format!("  reasoning:\n    actions:\n{one}    actions:\n{two}"), tool), "1");
    assert_eq!(
        compiled(&format!("  reasoning:\n    actions:\n{one}        description: \"2\"\n"), tool),
        "1"
    );
}

#[test]
fn each_slip_gives_one_error_and_a_fix_that_mends_it() {
    let right = "  reasoning:\n    instructions: ->\n      | Hi\n    actions:\n      go: @utils.escalate\n  label: \"Desk\"\n";
    for (from, to) in [("reasoning:", "reasoning: ->"), ("actions:", "actions:->"), ("actions:", "actoins:")]
    {
        let slipped = analysis(&right.replace(from, to));
        assert_eq!(errors(&slipped).len(), 1, "{to}");
        assert_eq!(fix_all(slipped.source()).source(), analysis(right).source(), "{to}");
    }
    let action = "  actions:\n    find:\n      label: \"Find\"\n      description: \"Finds\"\n      target: \"flow://Find\"\n";
    for key in ["description", "target"] {
        let slipped = analysis(&action.replace(&format!(" {key}"), key));
        assert_eq!(errors(&slipped).len(), 1);
        assert_eq!(fix_all(slipped.source()).source(), analysis(action).source());
    }
}

#[test]
fn an_empty_list_is_no_cause_for_alarm() {
    let analysis = analysis("variables:\n  items: mutable list[string] = []\n");
    assert!(analysis.diagnostics.iter().all(|diagnostic| diagnostic.severity == Severity::Info));
}

#[test]
fn nesting_is_refused_just_past_the_limit() {
    let nested = |depth: usize| {
        let sum = format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
        errors(&analysis(&format!("  before_reasoning:\n    if {sum}:\n      escalate\n")))
    };
    assert_eq!(nested(120), [""; 0]);
    assert!(matches!(&nested(129)[..], [error] if error.contains("128")));
    assert_eq!(nested(100_000).len(), 1);
}

#[test]
fn problems_past_the_limit_are_left_out() {
    let found = |lines| errors(&Analysis::new("a\n".repeat(lines)));
    assert!(found(1_000).iter().all(|error| !error.contains("limit")));
    let many = found(110_000);
    assert!(many.len() < 101_000 && many[0].contains("limit of 100000"), "{}", many[0]);
    assert_eq!(tableread_canvas::pages(&Analysis::new("a\n".repeat(11_000))).len(), 10_000);
}

#[test]
fn a_string_over_several_lines_is_one_mistake() {
    let wrapped = analysis("  label: \"Front\n    desk, on\nthe left\"\n");
    assert_eq!(errors(&wrapped).len(), 1);
    assert_eq!(
        fix_all(wrapped.source()).source(),
        analysis("  label: \"Front\\ndesk, on\\nthe left\"\n").source()
    );
}

#[test]
fn colour_codes_from_a_terminal_are_named() {
    let coloured = Analysis::new(HEAD.replace("config", "\x1b[1;32mconfig\x1b[0m"));
    assert!(errors(&coloured).iter().any(|error| error.contains("colour codes")), "{:?}", errors(&coloured));
    assert_eq!(fix_all(coloured.source()).source(), HEAD);
    assert_eq!(errors(&analysis("  label: \"\x1b[1mDesk\"\n")), [""; 0]);
}

#[test]
fn two_statements_on_a_misaligned_line_are_no_trouble() {
    let lines = "  before_reasoning:\n    if True:\n        escalate\n      set @variables.a = 1  set @variables.a = x\n";
    assert!(!errors(&analysis(lines)).is_empty());
}
