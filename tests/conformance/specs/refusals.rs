//! Files that are not to be read.

use super::library;
use tableread_interop::read_spec;

#[test]
fn a_refusal_names_its_cause_and_line() {
    let xml = |inside: &str| format!("<AiEvaluationDefinition>\n{inside}\n</AiEvaluationDefinition>");
    let aliases =
        (1..12).map(|level| format!("a{level}: &a{level} [{}]\n", format!("*a{},", level - 1).repeat(9)));
    for (name, text, causes) in [
        ("a.yaml", "testCases:\n- utterance: \"Hi".into(), ["quote", "line 2"]),
        ("a.yaml", "testCases:\n- expectedTopic: a".into(), ["utterance", "line 2"]),
        ("a.yaml", "testCases:\n- utterance: a\n  utterance: b".into(), ["duplicate", "line 3"]),
        ("a.yaml", format!("a0: &a0 x\n{}", aliases.collect::<String>()), ["alias", "line "]),
        ("a.yaml", format!("\na: {}{}", "[".repeat(129), "]".repeat(129)), ["128", "line 2"]),
        (
            "a.yaml",
            format!("testCases: [utterance: a]\na: {}{}", "[".repeat(125), "]".repeat(125)),
            ["128", "project"],
        ),
        ("a.yaml", "name: a".into(), ["not a test spec", "testCases"]),
        ("a.xml", format!("\n<!DOCTYPE a [<!ENTITY b \"c\">]>{}", xml("")), ["entities", "line 2"]),
        ("a.xml", xml(&"<a>".repeat(100_000)), ["128", "line 2"]),
        ("a.xml", xml("<name>&nbsp;</name>"), ["nbsp", "line 2"]),
        ("a.xml", xml("<name></nam>"), ["</nam>", "line 2"]),
        ("a.xml", xml("<testCase><inputs><a/></inputs></testCase>"), ["utterance", "line 2"]),
        ("a.xml", "<AiEvaluationDefinition>\n<name>".into(), ["never closed", "line 2"]),
        ("a.xml", xml("") + "<a/>", ["one root", "line 3"]),
        ("a.xml", "<Bot/>".into(), ["not a test spec", "<Bot>"]),
    ] {
        let refusal = read_spec(name, &text, &library()).unwrap_err();
        assert!(causes.iter().all(|cause| refusal.contains(cause)), "{causes:?}: {refusal}");
    }
}
