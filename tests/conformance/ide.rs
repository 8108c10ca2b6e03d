//! Editor features. `$0` marks the caret.

use crate::inputs::own_scripts;
use crate::support::errors;
use tableread_ide::{Symbol, completions, fold, hover};
use tableread_language::Analysis;
use tableread_syntax::apply;

const SCRIPT: &str = r#"config:
    developer_name: "Shop"
variables:
    total: mutable number = 0
        description: "The sum so far"
    who: linked string
        source: @MessagingSession.Id
start_agent desk:
    description: "Sells"
    actions:
        price:
            description: "Prices an item"
            target: "flow://Price"
            inputs:
                "Input:item": string
            outputs:
                total: number
    reasoning:
        instructions: ->
            # Keep @variables.total, not @variables.totals
            | So far {!@variables.total}. Use {!@actions.price}.
        actions:
            price: @actions.price
                with "Input:item" = ...
                set @variables.total = @outputs.total + @outputs["total"]
            note: @utils.setVariables
                with total = ...
            leave: @utils.transition to @subagent.door
subagent door:
    description: "Says goodbye"
"#;

/// The script with `marked` in place of the first `old`, and the caret.
fn edited(old: &str, marked: &str) -> (Analysis, u32) {
    assert!(SCRIPT.contains(old), "{old}");
    let text = SCRIPT.replacen(old, marked, 1);
    (Analysis::new(text.replace("$0", "")), text.find("$0").unwrap() as u32)
}

fn at(marked: &str) -> (Analysis, u32) {
    edited(&marked.replace("$0", ""), marked)
}

/// The first few, for a line that is typed under the line that ends in `above`.
#[track_caller]
fn check_completions(above: &str, line: &str, expected: &str) {
    let (analysis, caret) = edited(&format!("{above}\n"), &format!("{above}\n{line}\n"));
    let labels: Vec<_> = completions(&analysis, caret)
        .into_iter()
        .flat_map(|found| found.items)
        .map(|item| item.label)
        .collect();
    assert_eq!(labels[..labels.len().min(expected.split(',').count())].join(","), expected);
}

#[test]
fn keys_are_those_of_the_block_that_are_still_missing() {
    check_completions("\"Shop\"", "    a$0", "agent_label,agent_type");
    check_completions("\"flow://Price\"", "            l$0", "label,source");
    check_completions(
        "= ...",
        "                w$0",
        "description,label,execution_mode,with,available when,if",
    );
    check_completions("price}.", "            $0", "if,else if,else,transition to,set,run");
    check_completions("price}.", "            if True:\n                $0", "transition to,set,run");
}

#[test]
fn values_follow_the_schema() {
    check_completions("\"Shop\"", "    agent_type: \"Ag$0\"", "\"AgentforceServiceAgent");
    check_completions("\"Shop\"", "    debug: $0", "True,False");
    check_completions("variables:", "    fresh: $0", "mutable,linked,string");
    check_completions("variables:", "    fresh: mutable list[$0", "string,number");
    check_completions("@actions.price", "                with $0", "Input:item");
}

#[test]
fn references_fit_their_place() {
    check_completions("price}.", "            set @$0", "@variables.total");
    check_completions("price}.", "            transition to @s$0", "@subagent.desk,@subagent.door");
    check_completions("price}.", "            run @$0", "@actions.price");
    check_completions(
        "price}.",
        "            | See @$0",
        "@variables.total,@variables.who,@actions.price,@actions.note",
    );
    check_completions("= ...", "                if @$0", "@outputs.total,@variables.total");
    check_completions("@subagent.door", "            more: @$0", "@actions.price,@utils.transition");
    check_completions("linked string", "        source: @$0", "@MessagingSession.Id");
}

#[test]
fn nothing_is_offered_in_text_or_when_the_line_is_complete() {
    for line in [
        "| Write to ana@ex$0",
        "| se$0",
        "# @v$0",
        "set @variables.total = \"@v$0\"",
        "transition to @subagent.door$0",
    ] {
        check_completions("price}.", &format!("            {line}"), "");
    }
}

#[test]
fn a_reference_in_prose_gets_its_braces_once() {
    for (line, snippet) in
        [("@$0", "{!@variables.total}"), ("{!@$0", "@variables.total}"), ("{!@$0}", "@variables.total")]
    {
        let (analysis, caret) = edited("{!@variables.total}. Use {!@actions.price}.", line);
        assert_eq!(completions(&analysis, caret).unwrap().items[0].snippet, snippet);
    }
}

#[test]
fn hovers_explain_names_keys_and_words() {
    let told = |marked| {
        let (analysis, caret) = at(marked);
        hover(&analysis, caret).map(|hover| format!("{} / {}", hover.title, hover.text))
    };
    assert_eq!(told("{!@vari$0ables.total}").unwrap(), "total: mutable number = 0 / The sum so far");
    assert_eq!(
        told(": @actions.p$0rice").unwrap(),
        "price / Prices an item\nInputs: `\"Input:item\": string`\nOutputs: `total: number`"
    );
    assert!(told("tar$0get").unwrap().starts_with("target / What runs"));
    assert!(told("@utils.set$0Variables").unwrap().contains("store what the user said"));
    assert_eq!(told("So f$0ar"), None);
}

/// The lines that a rename changes, as they are afterwards.
fn renamed(marked: &str, name: &str) -> Result<Vec<String>, String> {
    let (analysis, caret) = at(marked);
    let text = apply(SCRIPT, &Symbol::at(&analysis, caret).unwrap().rename(name)?);
    assert_eq!(errors(&Analysis::new(&text)), [""; 0]);
    Ok(text
        .lines()
        .zip(SCRIPT.lines())
        .filter(|(new, old)| new != old)
        .map(|(new, _)| new.trim().to_owned())
        .collect())
}

#[test]
fn a_rename_reaches_every_use_and_no_namesake() {
    assert_eq!(
        renamed("with to$0tal", "sum").unwrap(),
        [
            "sum: mutable number = 0",
            "# Keep @variables.sum, not @variables.totals",
            "| So far {!@variables.sum}. Use {!@actions.price}.",
            "set @variables.sum = @outputs.total + @outputs[\"total\"]",
            "with sum = ...",
        ]
    );
    assert_eq!(
        renamed("@outputs.t$0otal", "date").unwrap(),
        ["\"date\": number", "set @variables.total = @outputs.date + @outputs[\"date\"]"]
    );
    assert_eq!(renamed(": @actions.p$0rice", "cost").unwrap(), ["cost:", "price: @actions.cost"]);
    assert_eq!(
        renamed("{!@actions.p$0rice}", "ask").unwrap(),
        ["| So far {!@variables.total}. Use {!@actions.ask}.", "ask: @actions.price"]
    );
    assert_eq!(
        renamed("with \"Inp$0ut", "Input:thing").unwrap(),
        ["\"Input:thing\": string", "with \"Input:thing\" = ..."]
    );
}

#[test]
fn a_rename_refuses_a_name_that_is_taken_or_unfit() {
    assert_eq!(renamed("subagent d$0oor", "desk").unwrap_err(), "The name `desk` is taken.");
    for name in ["", "2x", "a_", "é", "a\nb"] {
        assert!(
            renamed("subagent d$0oor", name).unwrap_err().starts_with("A name starts with a letter"),
            "{name}"
        );
    }
}

#[test]
fn a_block_folds_from_its_first_line() {
    let folded = |marked| {
        let (analysis, caret) = at(marked);
        fold(&analysis, caret).map(|span| analysis.program.text(span).lines().count())
    };
    assert_eq!([folded("$0variables:"), folded("$0note:"), folded("$0leave:")], [Some(5), Some(2), None]);
}

#[test]
fn formatting_keeps_a_file_header_apart() {
    let text = "# About the file\n\nconfig:\n    developer_name: \"A\"\n";
    assert_eq!(tableread_ide::format(&Analysis::new(text)).unwrap(), text);
}

#[test]
fn formatting_refuses_a_syntax_error_that_another_error_hides() {
    let analysis = Analysis::new("t\n r\n  }\n     :\ntrigger \n on_message");
    assert_eq!(tableread_ide::format(&analysis), Err(&analysis.diagnostics[0]));
}

#[test]
fn every_feature_answers_at_any_offset() {
    let damaged = crate::properties::damaged_scripts().step_by(25);
    for text in own_scripts().into_iter().map(|(_, text)| text).step_by(4).chain(damaged) {
        let analysis = Analysis::new(&text);
        for offset in
            text.char_indices().map(|(offset, _)| offset as u32).step_by(3).chain([text.len() as u32])
        {
            assert!(completions(&analysis, offset).is_none_or(|found| found.start <= offset));
            assert!(hover(&analysis, offset).is_none_or(|hover| text.get(hover.span.range()).is_some()));
        }
    }
}
