//! Canvas edits, as text in and text out.

use crate::support::errors;
use tableread_canvas::{
    Block, ControlKind, Deed, Form, Graph, Look, Looks, Next, Operation, Path, Step, draw, perform,
};
use tableread_language::Analysis;
use tableread_verify::Conversation;

const HEAD: &str = "config:\n  developer_name: \"A\"\nvariables:\n  n: mutable number = 0\n  s: mutable string = \"\"\nsubagent b:\n  description: \"B\"\n\
    start_agent a:\n  description: \"A\"\n  actions:\n    act:\n      target: \"flow://Act\"\n";

/// A user on the page of `a`, whose further lines are given.
struct Canvas(Analysis);

impl Canvas {
    fn new(lines: &str) -> Canvas {
        Canvas(Analysis::new([HEAD, lines].concat()))
    }

    fn instructions(lines: &str) -> Canvas {
        Canvas::new(&format!(
            "  reasoning:\n    instructions: ->\n{}",
            lines.lines().map(|line| format!("      {line}\n")).collect::<String>()
        ))
    }

    fn page(&self) -> Block {
        let (path, mut looks) = (Path::default().then(Step::named("start_agent", "a")), Looks::default());
        looks.set(path.below(&["reasoning", "actions", "t"]), Look::Expanded, true);
        draw(&self.0, &path, &looks, &[])
    }

    /// The first block or control for which `find` gives something.
    fn first<T>(&self, find: impl Fn(&Block) -> Option<T>) -> T {
        let mut found = None;
        self.page().walk(&mut |block| found = found.take().or_else(|| find(block)));
        found.unwrap()
    }

    fn run(self, mut deed: Deed, answers: &[&str]) -> Result<Canvas, String> {
        for answer in answers {
            let Some(Next::Menu(menu)) = deed.next else { panic!("no menu for {answer}") };
            deed = menu
                .choices(&self.0, answer)
                .into_iter()
                .next()
                .ok_or(format!("`{answer}` is not offered"))?
                .deed;
        }
        Ok(Canvas(perform(&self.0, &deed.operations)?.analysis))
    }

    /// By its label or its words, in a block whose path has the key `within`.
    fn press(self, within: &str, button: &str, answers: &[&str]) -> Result<Canvas, String> {
        let deed = self.first(|block| {
            let control =
                block.controls.iter().find(|control| control.label == button || control.value == button)?;
            let ControlKind::Button(deed, _) = &control.kind else { return None };
            (block.path.key() == within).then(|| deed.clone())
        });
        self.run(deed, answers)
    }

    fn menu(self, title: &str, answer: &str) -> Result<Canvas, String> {
        let menu = self.first(|block| block.menu.clone().filter(|_| block.title == title));
        self.run(menu.into(), &[answer])
    }

    fn slot(&self, label: &str) -> tableread_canvas::Slot {
        self.first(|block| {
            block.controls.iter().find_map(|control| match &control.kind {
                ControlKind::Field(slot, _) if control.label == label => Some(slot.clone()),
                _ => None,
            })
        })
    }

    fn write(self, label: &str, text: &str) -> Result<Canvas, String> {
        let operation = Operation::Write(self.slot(label), text.into());
        self.run(operation.into(), &[])
    }

    /// What follows the head.
    fn text(&self) -> &str {
        assert_eq!(errors(&self.0), [""; 0]);
        self.0.source().strip_prefix(HEAD).unwrap_or(self.0.source())
    }
}

#[track_caller]
fn check(edited: Result<Canvas, String>, expected: Canvas) {
    assert_eq!(edited.unwrap().text(), expected.text());
}

#[test]
fn typing_in_prose_touches_only_its_line() {
    let before = || Canvas::instructions("|One  \n|\n| Two\n     deeper\n| Three");
    check(
        before().write("Instructions", "One  \n\nTwo!\n   deeper\nThree"),
        Canvas::instructions("|One  \n|\n| Two!\n     deeper\n| Three"),
    );
    check(
        before().write("Instructions", "One  \n\nTwo\nnew\n   deeper\nThree\n\n"),
        Canvas::instructions("|One  \n|\n| Two\n  new\n     deeper\n| Three"),
    );
}

#[test]
fn the_model_reads_what_was_typed() {
    let typed = "\"Quoted\" \\n # hash\n| pipe {!oops {!$Input:x}\n\n  - <b>😀</b>\n# Heading\nif x:";
    let canvas = Canvas::instructions("| Old")
        .write("Instructions", typed)
        .unwrap()
        .write("System override", typed)
        .unwrap();
    let turn = Conversation::new(canvas.0.program.clone()).say("Hello");
    let (request, _) = turn.requests().next().unwrap();
    assert_eq!([request.system.trim(), request.reasoning.trim()], [typed; 2]);
}

#[test]
fn a_reference_turns_a_quoted_text_into_prose_and_keeps_its_comment() {
    let quoted = Canvas::new("  system:\n    instructions: \"Hi\" # why\n");
    check(
        quoted.write("System override", "Hi {!@variables.s}"),
        Canvas::new("  system:\n    # why\n    instructions: |\n      Hi {!@variables.s}\n"),
    );
}

#[test]
fn a_slash_splits_prose_at_the_caret() {
    let canvas = Canvas::new("  reasoning:\n    instructions: | One\n      Two\n");
    let menu = canvas.slot("Instructions").menu(&canvas.0, 1).unwrap();
    check(
        canvas.run(menu.into(), &["Set a variable", "n"]),
        Canvas::instructions("| One\nset @variables.n = 0\n| Two"),
    );
}

#[test]
fn a_follow_up_transition_gets_its_if_and_hides_it() {
    let tool = "  reasoning:\n    actions:\n      t: @actions.act\n";
    let canvas = Canvas::new(tool).press("t", "Add a follow-up", &["Transition", "b"]).unwrap();
    assert_eq!(canvas.text(), format!("{tool}        if True:\n          transition to @subagent.b\n"));
    canvas.page().walk(&mut |block| assert_ne!(block.title, "If"));
    check(canvas.menu("Transition to", "Delete"), Canvas::new(tool));
}

#[test]
fn a_second_filter_joins_the_first() {
    let tool = |guard| {
        Canvas::new(&format!(
            "  reasoning:\n    actions:\n      t: @utils.escalate\n        available when {guard}\n"
        ))
    };
    let canvas = tool("@variables.n > 1 or @variables.n < 0");
    canvas.page().walk(&mut |block| {
        assert!(
            block
                .controls
                .iter()
                .all(|control| !["Add a filter", "Add a follow-up"].contains(&control.value.as_str()))
        )
    });
    check(
        canvas.press("", "Change the condition", &["And", "s"]),
        tool("(@variables.n > 1 or @variables.n < 0) and @variables.s == \"\""),
    );
}

#[test]
fn a_pasted_filter_cannot_override_the_one_above_it() {
    let canvas = Canvas::new(
        "  reasoning:\n    actions:\n      t: @utils.escalate\n        available when @variables.n > 1\n        description: \"T\"\n",
    );
    let last = canvas.first(|block| (block.title == "When to use it").then(|| block.path.clone()));
    let paste =
        Operation::Insert(tableread_canvas::Spot::beside(&last, true).unwrap(), "available when True".into());
    assert!(canvas.run(paste.into(), &[]).err().unwrap().contains("keeps only the last `available when`"));
}

#[test]
fn a_branch_in_instructions_takes_no_other() {
    let two = || Canvas::instructions("if @variables.n > 1:\n  | A\nif @variables.n > 2:\n  | B");
    assert_eq!(
        two().press("", "Add a step", &["Conditional"]).err().unwrap(),
        "`Conditional` is not offered"
    );
    let [first, second] = [0, 1].map(|line| {
        Path::default()
            .then(Step::named("start_agent", "a"))
            .below(&["reasoning", "instructions"])
            .then(Step::Line(line))
    });
    let inside = tableread_canvas::Spot::end(first.then(Step::Line(0)));
    assert!(
        two()
            .run(Operation::Move(second, inside).into(), &[])
            .err()
            .unwrap()
            .contains("does not allow an `if` inside another")
    );
}

#[test]
fn the_builder_keeps_a_test_whole() {
    let test = |condition| Canvas::instructions(&format!("if {condition}:\n  | A"));
    check(test("@variables.n == 5").press("", "Operator", &["is at least"]), test("@variables.n >= 5"));
    check(test("@variables.n == 5").press("", "Variable", &["s"]), test("@variables.s == \"\""));
    check(
        test("@variables.n == 5 and @variables.s").press("", "Variable", &["Remove"]),
        test("@variables.s"),
    );
    check(
        test("len(@variables.s) and True").write("Condition", "True or False"),
        test("(True or False) and True"),
    );
    assert_eq!(
        test("@variables.n == 5").write("Value", "5 or 6").err().unwrap(),
        "Type a number, such as 60 or 2.5."
    );
}

#[test]
fn comments_move_with_their_block_and_outlive_it() {
    let before =
        || Canvas::new("  after_reasoning: # last\n    # count\n    set @variables.n = 1\n    escalate\n");
    check(
        before().menu("Set", "Move down"),
        Canvas::new("  after_reasoning: # last\n    escalate\n    # count\n    set @variables.n = 1\n"),
    );
    check(
        before().menu("Escalate", "Delete").unwrap().menu("Set", "Delete"),
        Canvas::new("  # last\n  # count\n"),
    );
}

#[test]
fn a_long_list_is_shown_in_parts() {
    let canvas = Canvas::new(&format!("  after_reasoning:\n{}", "    set @variables.n = 1\n".repeat(70)));
    let section = canvas.first(|block| (block.title == "After reasoning").then(|| block.children.clone()));
    assert_eq!(section.iter().filter(|block| block.form == Form::Card).count(), 30);
    assert_eq!(section[30].controls[0].value, "Show later (40)");
}

#[test]
fn mermaid_keeps_labels_as_text_and_edges_apart() {
    let lines = "  label: \"<a> \\\"*x*\\\"\"\n  reasoning:\n    actions:\n      t: @subagent.b\n        available when @variables.n > 1\n      e: @utils.escalate\n  after_reasoning:\n    transition to @subagent.b\n";
    let expected = "flowchart TD\n    n0[\"B\"]\n    n1[[\"#60;a#62; #34;#42;x#42;#34;\"]]\n    n2([\"A person\"])\n    n1 <-.->|\"n #62; 1\"| n0\n    n1 -.-> n2\n    n1 ==> n0\n";
    assert_eq!(Graph::new(&Canvas::new(lines).0.program).mermaid(), expected);
}
