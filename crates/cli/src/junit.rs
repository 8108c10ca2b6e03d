//! The results of `tableread test` as JUnit XML.

use crate::test::{Case, Grade};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::io::{Error, Result, Write};
use std::path::Path;
use tableread_language::{Analysis, Severity};

pub fn report(path: &Path, analysis: &Analysis, cases: &[Case], out: &mut impl Write) -> Result<()> {
    let mut report = Report::new("tableread");
    let errors = analysis.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    let errors: Vec<_> = errors
        .map(|error| format!("{}:{}: {}", path.display(), analysis.line(error.span), error.message))
        .collect();
    if !errors.is_empty() {
        let status = explained(TestCaseStatus::non_success(NonSuccessKind::Error), &errors);
        report.add_test_suite(suite(path, [TestCase::new("The script has no errors", status)]));
    }
    for cases in cases.chunk_by(|one, next| std::ptr::eq(one.suite, next.suite)) {
        let entries = cases.iter().flat_map(|case| entries(case, path, analysis));
        report.add_test_suite(suite(&cases[0].suite.path, entries));
    }
    report.serialize(out).map_err(Error::other)
}

/// JUnit has no partial pass, so what a judged case leaves unchecked follows it as skipped cases.
fn entries(case: &Case, path: &Path, analysis: &Analysis) -> Vec<TestCase> {
    let mut unchecked: Vec<_> =
        case.scenario.unchecked().map(|words| format!("not checked: {words}")).collect();
    let status = match case.grade() {
        Grade::Passed => TestCaseStatus::success(),
        Grade::Failed => {
            explained(TestCaseStatus::non_success(NonSuccessKind::Failure), &case.faults(path, analysis))
        }
        Grade::Unchecked => explained(TestCaseStatus::skipped(), &std::mem::take(&mut unchecked)),
    };
    let skipped = unchecked.into_iter().map(|words| {
        TestCase::new(format!("{} ({words})", case.name()), explained(TestCaseStatus::skipped(), &[words]))
    });
    [TestCase::new(case.name(), status)].into_iter().chain(skipped).collect()
}

fn explained(mut status: TestCaseStatus, lines: &[String]) -> TestCaseStatus {
    status.set_message(&lines[0]).set_description(lines.join("\n"));
    status
}

fn suite(path: &Path, cases: impl IntoIterator<Item = TestCase>) -> TestSuite {
    let name = path.display().to_string();
    let mut suite = TestSuite::new(&name);
    for mut case in cases {
        case.set_classname(&name);
        suite.add_test_case(case);
    }
    suite
}
