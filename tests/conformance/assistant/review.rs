//! Each kind of advice is given where it is due, and its fix ends it.

use super::{about, example};
use crate::inputs::{corpus, scripts};
use crate::support::{assert_none, errors};
use tableread_assistant::{Advice, advice, ask};
use tableread_language::Analysis;

/// An example with one fault put in, and a line that the fix must bring.
fn faulty() -> Vec<(Advice, String, &'static str)> {
    let with = |name, old: &str, new: &str| {
        assert!(example(name).contains(old), "{old}");
        example(name).replacen(old, new, 1)
    };
    let refund = "order_number = ...\n";
    let last = |text: &str| example("orders").strip_suffix(refund).unwrap().to_owned() + refund + text;
    let gate = "    after_reasoning:\n        if not @variables.verified:\n            transition to \
        @subagent.identity\n";
    let on_entry = "    before_reasoning:\n        if @variables.order_status == \"lost\":\n            \
        escalate\n    reasoning:\n        instructions: ->\n            | Get the order number, \
        then";
    let open_route = "@subagent.refunds\n                available when @variables.verified";
    vec![
        (
            Advice::Ungated,
            with("orders", open_route, "@subagent.refunds"),
            "available when @variables.verified",
        ),
        (
            Advice::RuleInProse,
            with(
                "table-booking",
                "            if @variables.party_size < 1:",
                "            | Be warm.\n              If the party is over 8, ask for a \
                    deposit.\n              Be quick.\n            if @variables.party_size < 1:",
            ),
            "Be warm.\n            if @variables.party_size > 8:\n                | Ask for \
                a deposit.\n            | Be quick.",
        ),
        (Advice::LateCheck, last(gate), "    before_reasoning:\n        if not @variables.verified:"),
        (
            Advice::LateCheck,
            with(
                "orders",
                "    reasoning:\n        instructions: ->\n            | Get the order number, then",
                on_entry,
            ),
            "instructions: ->\n            if @variables.order_status == \"lost\":",
        ),
        (
            Advice::AlikeDescriptions,
            with(
                "hotel-guest",
                "Recommends where to eat lunch or dinner nearby",
                "Arranges a late checkout from a room",
            ),
            "Not for front desk.",
        ),
        (
            Advice::NoFallback,
            example("hotel-guest"),
            "go_to_off_topic: @utils.transition to @subagent.off_topic",
        ),
        (
            Advice::BareName,
            with("orders", "{!@actions.find_order}", "`Find_Order`"),
            "then call {!@actions.find_order}.",
        ),
        (
            Advice::Explored,
            with("help-desk", "            ask_policy: @subagent.policy\n", "")
                .replace(" Consult {!@actions.ask_policy} about rules.", ""),
            "go_to_policy: @utils.transition",
        ),
    ]
}

#[test]
fn each_fault_is_found_and_mended() {
    for (kind, script, expected) in faulty() {
        let items = advice(&script, kind);
        let [item] = &items[..] else { panic!("{kind:?}: {items:?}") };
        let fixed = item.proposal.as_ref().unwrap_or_else(|| panic!("{kind:?} has no fix")).applied(&script);
        assert!(fixed.contains(expected) && advice(&fixed, kind).is_empty(), "{kind:?}:\n{fixed}");
        assert!(ask(&about(&script), "Review the script").items.contains(item), "{kind:?}");
    }
}

#[test]
fn only_call_it_if_becomes_a_filter() {
    let script = example("orders").replace(
        "            | Get the order number and",
        "            | Only call {!@actions.refund} if order_status is \
        \"delivered\".\n            | Get the order number and",
    );
    let fixed = advice(&script, Advice::RuleInProse)[0].proposal.as_ref().unwrap().applied(&script);
    assert!(fixed.contains(
        "refund: @actions.Issue_Refund\n                available when @variables.order_status \
        == \"delivered\""
    ));
}

#[test]
fn the_examples_need_no_advice_but_a_fallback() {
    let kinds = || Advice::all().filter(|kind| *kind != Advice::NoFallback);
    let items = scripts("static/examples")
        .into_iter()
        .flat_map(|(_, script)| kinds().flat_map(move |kind| advice(&script, kind)));
    assert_none(items.map(|item| item.text));
}

/// Prints the counts in `docs/assistant.md`. The explorer's take a minute, so they are only in a long run.
#[test]
fn advice_on_the_corpus_is_rare_and_its_fixes_add_no_error() {
    let Some(corpus) = corpus() else { return };
    let scripts: Vec<_> =
        corpus.iter().filter(|public| public.accepted).map(|public| public.source()).collect();
    for kind in Advice::all().filter(|kind| *kind != Advice::Explored || crate::support::rounds() > 20) {
        let (mut hits, mut fixes, mut files) = (0, 0, 0);
        for script in &scripts {
            let items = advice(script, kind);
            (hits, files) = (hits + items.len(), files + usize::from(!items.is_empty()));
            for fix in items.iter().flat_map(|item| &item.proposal) {
                let count = |text: &str| errors(&Analysis::new(text)).len();
                assert!(count(&fix.applied(script)) <= count(script), "{}", fix.title);
                fixes += 1;
            }
        }
        println!("{kind:?}: {hits} findings in {files} of {} scripts, {fixes} with a fix", scripts.len());
        assert!(kind == Advice::Explored || files * 10 < scripts.len(), "{kind:?} has become noise");
    }
}
