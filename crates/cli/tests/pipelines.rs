//! What a build pipeline asks of the command: Markdown, annotations, and `--check`.

mod common;

use common::Folder;
use serde_json::Value;

const FIRST: &str = include_str!("../../../static/examples/first.agent");

fn misspelt() -> String {
    FIRST.replace("called {!@variables.name", "😀 {!@variables.naame")
}

#[test]
fn a_problem_in_a_code_block_is_at_its_place_in_the_markdown() {
    let block = format!("```agentscript title=\"a broken one\"\n{}```\n", misspelt());
    let under = |prefix: &str| block.lines().map(|line| format!("{prefix}{line}\n")).collect::<String>();
    let pages = [
        block.clone(),
        format!("1. Step\n\n{}", under("   ")),
        format!("- Step\n\n{}", under("\t")),
        format!("> - Step\n{}", under(">   ")),
        format!("<table-read say=\"Hi\">\n\n{block}\n</table-read>\n"),
        format!("<table-read>\n{block}</table-read>\n"),
        format!("<Tabs>\n  <Tab>\n{}  </Tab>\n</Tabs>\n", under("    ")),
    ];
    for page in pages {
        let (index, line) = page.lines().enumerate().find(|(_, line)| line.contains("naame")).unwrap();
        let column = line[..line.find('@').unwrap()].encode_utf16().count() + 1;
        for saved in [page.clone(), format!("\u{feff}{}", page.replace('\n', "\r\n"))] {
            let run = Folder::with(&[("a.mdx", saved.as_bytes())]).run("check --format json a.mdx", "");
            let rows: Vec<Value> = serde_json::from_str(&run.out).unwrap();
            assert_eq!(rows.len(), 1, "{saved}\n{}", run.out);
            assert_eq!([&rows[0]["line"], &rows[0]["column"]], [index + 1, column], "{saved}");
        }
    }
}

#[test]
fn a_mark_on_the_fence_says_what_to_expect() {
    for (info, script, status) in [
        ("agentscript", "if @variables.a:\n    | Hi\n", 1),
        ("agentscript fragment", "if @variables.a:\n    | Hi\n", 0),
        ("agentscript fragment", "a: (\n", 1),
        ("agentscript broken", "a: (\n", 0),
        ("agentscript broken", FIRST, 1),
        ("agentscript ignore", "a: (\n", 0),
        ("yaml", "a: (\n", 0),
    ] {
        let run = Folder::with(&[]).run("check --markdown -", &format!("```{info}\n{script}```\n"));
        assert_eq!(run.status, status, "{info}: {}{}", run.out, run.err);
    }
}

#[test]
fn a_folder_gives_its_markdown_only_on_request() {
    let folder = Folder::with(&[("a.agent", FIRST.as_bytes()), ("docs/b.md", b"```agentscript\na: (\n```")]);
    assert_eq!(folder.run("check .", "").status, 0);
    assert!(folder.run("check --markdown .", "").out.contains("2 files, 1 code block: "));
    assert_eq!(folder.run("fix --write docs/b.md", "").status, 2);
}

#[test]
fn annotations_escape_the_file_name() {
    let run = Folder::with(&[("a,5%.agent", misspelt().as_bytes())]).run("check --format github .", "");
    assert!(run.out.starts_with("::error file=a%2C5%25.agent,line="), "{}", run.out);
    assert!(run.out.contains(",title=undefined-reference::"), "{}", run.out);
}

#[test]
fn check_lists_what_write_then_changes() {
    for (command, untidy) in [("fix", misspelt()), ("fmt", FIRST.replace("config:", "config :"))] {
        let folder = Folder::with(&[("a.agent", FIRST.as_bytes()), ("b.agent", untidy.as_bytes())]);
        assert_eq!(folder.run(&format!("{command} ."), "").status, 2);
        let listed = folder.run(&format!("{command} --check a.agent b.agent"), "");
        assert_eq!((listed.status, listed.out.as_str()), (1, "b.agent would change\n"));
        assert_eq!(folder.run(&format!("{command} --write ."), "").status, 0);
        assert_eq!(folder.run(&format!("{command} --check ."), "").status, 0);
    }
}

#[test]
fn progress_stays_out_of_a_log() {
    let folder = Folder::with(&[]);
    (0..30).for_each(|number| folder.write(&format!("{number}.agent"), FIRST));
    let run = folder.run("check .", "");
    assert_eq!((run.status, run.err.as_str()), (0, ""));
}

#[test]
fn completions_know_the_options() {
    assert!(Folder::with(&[]).run("completions bash", "").out.contains("--markdown"));
}

#[test]
fn the_examples_in_our_own_manual_are_clean() {
    let manual = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs")).unwrap();
    let folder = Folder::with(&[]);
    for page in manual.map(Result::unwrap) {
        if page.path().extension().is_some_and(|ending| ending == "md") {
            folder.write(page.file_name().to_str().unwrap(), std::fs::read(page.path()).unwrap());
        }
    }
    let out = folder.run("check --markdown .", "").out;
    assert!(out.contains(": 0 errors, 0 warnings") && !out.contains(" 0 code blocks"), "{out}");
}
