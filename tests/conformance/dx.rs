//! Salesforce DX projects: opening a folder or an archive, and exporting a bundle.

use std::io::{Cursor, Write};
use tableread_interop::{Bundle, Files, export_bundle, is_wanted, open_bundle, scripts, unzip};
use tableread_language::Analysis;
use zip::write::SimpleFileOptions;

const ORDERS: &str = include_str!("../../static/examples/orders.agent");
const STEM: &str = "force-app/main/default/aiAuthoringBundles/Order_Desk/Order_Desk";

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        writer.start_file(path, SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Overwrites a field of an archive's only entry, at its offset in the local header, and again in the directory.
fn patched(mut archive: Vec<u8>, offset: usize, value: &[u8]) -> Vec<u8> {
    let directory = archive.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    for start in [offset, directory + offset + 2] {
        archive[start..start + value.len()].copy_from_slice(value);
    }
    archive
}

#[track_caller]
fn assert_refused(archive: &[u8], reason: &str) {
    let refusal = unzip(archive).map(|files| files.len()).unwrap_err();
    assert!(refusal.contains(reason), "{refusal}");
}

fn exported(script: &str) -> Result<Bundle, String> {
    export_bundle(&Analysis::new(script))
}

#[test]
fn only_an_agents_files_are_wanted() {
    let wanted = "a.agent ./x/a.bundle-meta.xml specs/a.yaml x/A.aiEvaluationDefinition-meta.xml \
                  A.aiTestingDefinition x/bots/A/v1.botVersion-meta.xml genAiFunctions/A/input/schema.json";
    let others = "node_modules/a/a.agent .sfdx/a.agent __MACOSX/a.agent x/._a.agent pnpm-lock.yaml bots \
                  x/bots/A/ package.xml A.flow-meta.xml A.flowDefinition-meta.xml A.cls robots/a.txt";
    wanted.split(' ').for_each(|path| assert!(is_wanted(path), "{path}"));
    others.split(' ').for_each(|path| assert!(!is_wanted(path), "{path}"));
}

#[test]
fn an_archive_gives_its_scripts_with_bundles_first() {
    let entries = [("./a.agent", "<b> <!DOCTYPE x>"), (r"z\aiAuthoringBundles\B\B.agent", ""), ("A.cls", "")];
    let files = unzip(&zipped(&entries)).unwrap();
    assert_eq!(scripts(&files), ["z/aiAuthoringBundles/B/B.agent", "a.agent"]);
    assert_eq!(files.len(), 2);
}

#[test]
fn bad_archives_are_refused_with_the_reason() {
    for path in ["../a.agent", r"x\..\..\a.txt", "/a.agent", r"C:\a.agent"] {
        assert_refused(&zipped(&[(path, "")]), "climbs out");
    }
    let entities = "\u{feff}<?xml version=\"1.0\"?>\n<!-- -->\n<!DOCTYPE a [<!ENTITY b \"c\">]><a>&b;</a>";
    assert_refused(&zipped(&[("a.bundle-meta.xml", entities)]), "entities");
    assert_refused(&zipped(&[("x/a.agent", ""), (r"x\a.agent", "")]), "twice");
    let whole = zipped(&[("a.agent", ORDERS)]);
    (0..whole.len()).step_by(97).for_each(|length| assert_refused(&whole[..length], "cut short"));
    assert_refused(&patched(whole.clone(), 6, &[1]), "encrypted");
    assert_refused(&patched(whole, 14, &[1, 2, 3, 4]), "damaged");
}

#[test]
fn the_limit_is_on_real_sizes() {
    let half = " ".repeat(8_000_001);
    assert_refused(&zipped(&[("a.agent", &half), ("b.agent", &half)]), "16 MB");
    let liar = patched(zipped(&[("a.agent", &half.repeat(2))]), 22, &[9, 0, 0, 0]);
    assert_refused(&liar, "16 MB");
}

#[test]
fn a_bundle_opens_with_its_own_specs() {
    let spec = |subject, said| format!("subjectName: {subject}\ntestCases:\n  - utterance: {said}\n");
    let metadata = "<AiEvaluationDefinition><subjectName>B</subjectName><testCase><inputs>\
                    <utterance>three</utterance></inputs></testCase></AiEvaluationDefinition>";
    let files: Files = [
        ("B/B.agent", ORDERS.to_owned()),
        ("B/B.bundle-meta.xml", "<AiAuthoringBundle><target>Live.v2</target></AiAuthoringBundle>".into()),
        ("a.yaml", spec("Order_Desk", "one")),
        ("b.yaml", spec("Live", "two")),
        ("c.aiEvaluationDefinition-meta.xml", metadata.into()),
        ("copy.yaml", spec("Order_Desk", "one")),
        ("other.yaml", spec("Order_Desk_Two", "four")),
        ("torn.yaml", spec("Order_Desk", "[")),
        ("unrelated.yaml", "Order_Desk: [".into()),
    ]
    .map(|(path, text)| (path.to_owned(), text.into_bytes()))
    .into();
    let opened = open_bundle(&files, "B/B.agent").unwrap();
    let said: Vec<_> = opened.project.scenarios.iter().map(|test| test.turns[0].user.as_str()).collect();
    assert_eq!(said, ["one", "two", "three"]);
    assert!(matches!(&opened.notes[..], [note] if note.contains("torn.yaml")), "{:?}", opened.notes);
}

#[test]
fn an_exported_script_comes_back_byte_for_byte() {
    let script = format!("\u{feff}{}# é  ", ORDERS.replace('\n', "\r\n"));
    let bundle = exported(&script).unwrap();
    std::fs::write(format!("{}/{}", env!("CARGO_TARGET_TMPDIR"), bundle.file_name), &bundle.zip).unwrap();
    let files = unzip(&bundle.zip).unwrap();
    let [agent, metadata] = [".agent", ".bundle-meta.xml"].map(|ending| format!("{STEM}{ending}"));
    assert_eq!(files.keys().collect::<Vec<_>>(), [&agent, &metadata]);
    assert!(String::from_utf8_lossy(&files[&metadata]).contains("<bundleType>AGENT</bundleType>"));
    assert_eq!(open_bundle(&files, &agent).unwrap().project.script, script);
    assert_eq!(bundle.notes, [""; 0]);
}

#[test]
fn an_export_lists_its_needs_and_errors() {
    let script = ORDERS
        .replace("flow://Find_Order", "apex://Finder")
        .replace("flow://Issue_Refund", "generatePromptResponse://Sorry")
        .replace("not @variables.verified", "not @variables.missing");
    let bundle = exported(&script).unwrap();
    let needs: Vec<_> = bundle.needs.iter().map(|(kind, name)| format!("{kind}: {name}")).collect();
    assert_eq!(
        needs.join(", "),
        "Flow: Order_Desk_Queue, Flow: Verify_Customer, Apex class: Finder, Prompt template: Sorry, \
         Agent user: orders@example.com"
    );
    assert!(bundle.notes[0].contains("error"));
}

#[test]
fn a_developer_name_cannot_climb_out() {
    for name in ["../../x", "a/b", r"a\\b", "..", ""] {
        let refusal = exported(&ORDERS.replace("\"Order_Desk\"", &format!("\"{name}\""))).unwrap_err();
        assert!(refusal.contains("developer_name"), "{name}");
    }
}
