//! `tableread import`.

mod common;

use common::Folder;

const PLANNER: &[u8] = b"<GenAiPlannerBundle><genAiPlugins><genAiPluginName>Bread</genAiPluginName></genAiPlugins></GenAiPlannerBundle>";
const TOPIC: &[u8] = b"<GenAiPlugin><scope>Sell bread.</scope></GenAiPlugin>";

#[test]
fn of_several_agents_one_must_be_chosen() {
    let folder = Folder::with(&[
        ("genAiPlannerBundles/A/A.genAiPlannerBundle", PLANNER),
        ("genAiPlannerBundles/B/B.genAiPlannerBundle", PLANNER),
        ("genAiPlugins/Bread.genAiPlugin-meta.xml", TOPIC),
    ]);
    let run = folder.run("import .", "");
    assert_eq!((run.status, run.out.as_str()), (2, ""));
    assert!(run.err.contains("A.genAiPlannerBundle") && run.err.contains("B.genAiPlannerBundle"));
    for path in ["genAiPlannerBundles/B", "genAiPlannerBundles/B/B.genAiPlannerBundle"] {
        let run = folder.run(&format!("import {path}"), "");
        assert_eq!(run.status, 0);
        assert!(run.out.contains("developer_name: \"B\"") && run.out.contains("| Sell bread."));
    }
}

#[test]
fn the_script_and_the_review_go_to_different_streams() {
    let folder = Folder::with(&[("gym.txt", include_bytes!("../../../tests/fixtures/legacy/gym.txt"))]);
    let run = folder.run("import gym.txt", "");
    assert!(run.status == 0 && run.err.contains("`Lockers`"));
    assert_eq!(folder.run("compile -", &run.out).status, 0);
}

#[test]
fn the_limit_is_on_the_whole_folder() {
    let folder = Folder::with(&[("genAiPlannerBundles/A/A.genAiPlannerBundle", PLANNER)]);
    let padded = |bytes: usize| [TOPIC, &vec![b' '; bytes - TOPIC.len()]].concat();
    folder.write("genAiPlugins/Bread.genAiPlugin-meta.xml", padded(1_000));
    for (excess, status) in [(0, 0), (1, 2)] {
        folder.write("genAiPlugins/Cake.genAiPlugin-meta.xml", padded(15_999_000 - PLANNER.len() + excess));
        let run = folder.run("import .", "");
        assert_eq!((run.status, run.err.contains("16 MB")), (status, excess > 0), "{}", run.err);
    }
}

#[test]
fn what_is_no_agent_is_refused() {
    let folder = Folder::with(&[("notes.txt", b"Buy milk"), ("a/A.genAiPlannerBundle", b"<!DOCTYPE a><a/>")]);
    for (path, cause) in [("notes.txt", "Topic Name:"), ("a", "DOCTYPE")] {
        let run = folder.run(&format!("import {path}"), "");
        assert!(run.status == 2 && run.err.contains(cause), "{}", run.err);
    }
}
