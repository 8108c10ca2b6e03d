//! The course and the gallery that come with the page, and the courses that trainers write.

use crate::inputs::{read, scripts};
use crate::support::problems;
use tableread_course::Course;
use tableread_language::{Analysis, Severity};
use tableread_verify::{Scenario, verify};

fn small() -> String {
    read("tests/fixtures/links/v2-course.md")
}

#[test]
fn every_starter_fails_its_checks_and_every_solution_passes() {
    let course = Course::from_markdown(&read("static/course.md")).unwrap();
    assert!(course.lessons.len() >= 10);
    assert_eq!(course.faults(), [""; 0]);
    for lesson in &course.lessons {
        assert!(
            !lesson.task.is_empty() && !lesson.hints.is_empty() && !lesson.checks.is_empty(),
            "{}",
            lesson.title
        );
        for script in [&lesson.starter, &lesson.solution] {
            assert_eq!(problems(&Analysis::new(script), Severity::Info), [""; 0], "{}", lesson.title);
        }
    }
}

#[test]
fn every_example_is_listed_and_its_recording_holds() {
    let (examples, order) = (scripts("static/examples"), read("static/examples/order.txt"));
    assert!(examples.len() >= 12 && examples.len() == order.lines().count());
    for (path, source) in examples {
        assert!(order.lines().any(|name| path.file_stem().unwrap() == name), "{path:?}");
        let (program, scenario) =
            (Analysis::new(source).program, Scenario::from_json(&read(path.with_extension("json"))).unwrap());
        assert!(
            program
                .actions
                .iter()
                .all(|action| scenario.actions.contains_key(action.name.as_str()) == action.code().is_none()),
            "{path:?}"
        );
        assert!(
            !scenario.actions.is_empty() && scenario.turns.iter().all(|turn| turn.model.is_some()),
            "{path:?}"
        );
        assert_eq!(verify(program, &scenario).mismatches, [], "{path:?}");
    }
}

#[test]
fn a_trainer_hears_of_a_lesson_that_cannot_be_failed_or_passed() {
    let faults = |markdown: &str| Course::from_markdown(markdown).unwrap().faults();
    assert_eq!(faults(&small()), [""; 0]);
    assert!(
        faults(&small().replace(r#"["opens at nine"]"#, "[]"))[0]
            .contains("starter of “Opening hours” passes")
    );
    assert!(
        faults(&small().replace(r#"["opens at nine"]"#, r#"["ten"]"#))[0]
            .contains("solution of “Opening hours” fails")
    );
}

#[test]
fn a_course_reads_the_same_however_it_was_saved() {
    let course = Course::from_markdown(&small()).unwrap();
    assert_eq!(course.lessons[1].starter, course.lessons[0].solution);
    let front_matter = format!("---\nauthor: us\n---\n<!-- notes -->\n\n{}", small());
    for variant in [
        format!("\u{feff}{}", small().replace('\n', "\r\n")),
        small().replace("### Hint", "### Hint 1"),
        front_matter,
    ] {
        assert_eq!(Course::from_markdown(&variant).as_ref(), Ok(&course));
    }
    // Learners' work is stored under this.
    assert_eq!(course.lesson_id(&course.lessons[0]), "f1cbc87ee2f1a6bf");
}

#[test]
fn a_mistake_in_a_course_is_named_with_its_line() {
    for (markdown, message) in [
        ("Hello".into(), "A course starts with its title"),
        ("# Empty".into(), "The course has no lessons"),
        (
            small().replacen("### Solution", "### Solutoin", 1),
            "Line 5: The lesson “Opening hours” has no `### Solution`.",
        ),
        (small().replacen("\"turns\"", "\"turn\"", 1), "Line 30: This is not a scenario"),
        (small().replacen("```agentscript", "```yaml", 1), "Line 9: This needs one `agentscript` code block"),
    ] {
        let refusal = Course::from_markdown(&markdown).unwrap_err();
        assert!(refusal.starts_with(message), "{refusal}");
    }
}

#[test]
fn a_course_runs_nothing_and_loads_nothing() {
    let introduction = |words: &str| {
        Course::from_markdown(&small().replacen("\n\n", &format!("\n\n{words}\n\n"), 1)).unwrap().introduction
    };
    for hostile in [
        "<script>alert(1)</script>",
        "a <img src=x onerror=alert(1)> b",
        "[a](javascript:alert(1)) [b](JaVaScRiPt:x) [c](data:text/html,x) <javascript:x> [d](&#106;avascript:x) [e](//x)",
        "```agentscript\n</code><img src=x>\n| <img src=x>\n```",
    ] {
        let html = introduction(hostile);
        assert!(["<script", "<img", "<a "].iter().all(|tag| !html.contains(tag)), "{html}");
    }
    let link = r#"<a href="https://example.com/a.png%22onclick=%22x" target="_blank" rel="noopener noreferrer">plan</a>"#;
    assert!(introduction(r#"![plan](https://example.com/a.png"onclick="x)"#).contains(link));
}
