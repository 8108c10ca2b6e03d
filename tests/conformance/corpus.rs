//! The public scripts, against the official compiler's verdicts.

use crate::inputs::{corpus, corpus_file, shared_lines};
use crate::support::{assert_file, assert_none, errors};
use serde::Deserialize;
use tableread_canvas::{Graph, Looks, draw, pages};
use tableread_language::Analysis;

#[test]
fn every_script_prints_back_and_draws() {
    for script in corpus().into_iter().flatten() {
        let source = script.source();
        let analysis = Analysis::new(&source);
        assert_eq!(analysis.tree.print(&source), source, "{}", script.file);
        pages(&analysis).iter().for_each(|page| drop(draw(&analysis, &page.path, &Looks::default(), &[])));
        assert!(!script.accepted || Graph::new(&analysis.program).start.is_some(), "{}", script.file);
    }
}

#[test]
fn every_prefix_of_a_recipe_prints_back() {
    for script in corpus().into_iter().flatten().filter(|script| script.is_recipe()) {
        let source = script.source();
        for (end, _) in source.char_indices() {
            assert_eq!(Analysis::new(&source[..end]).tree.print(&source), source[..end], "{}", script.file);
        }
    }
}

#[test]
fn verdicts_agree() {
    assert_none(corpus().into_iter().flatten().filter_map(|script| {
        let errors = errors(&Analysis::new(script.source()));
        (errors.is_empty() != script.accepted).then(|| format!("{}: {errors:?}", script.file))
    }));
}

#[derive(Deserialize)]
pub struct Typo {
    pub file: String,
    at: usize,
    remove: usize,
    insert: String,
    pub accepted: bool,
}

impl Typo {
    pub fn source(&self) -> String {
        self.made_in(corpus_file(&self.file))
    }

    pub fn made_in(&self, mut source: String) -> String {
        source.replace_range(self.at..self.at + self.remove, &self.insert);
        source
    }
}

pub fn typos() -> Option<Vec<Typo>> {
    shared_lines("corpus/typos.jsonl")
}

/// `docs/compatibility.md` gives the reason for each kind of difference.
#[test]
fn verdicts_on_typos_agree_but_for_the_known_differences() {
    let Some(typos) = typos() else { return };
    let differences = typos.iter().zip(1..).filter_map(|(typo, line)| {
        let errors = errors(&Analysis::new(typo.source()));
        let ours = errors.first().map_or("accepted", |error| error.split([' ', ':']).nth(1).unwrap());
        (errors.is_empty() != typo.accepted).then(|| format!("line {line}: {ours}\n"))
    });
    let differences: Vec<_> = differences.collect();
    println!("{} of {} agree", typos.len() - differences.len(), typos.len());
    assert!(differences.len() * 100 <= typos.len() * 2, "{} differ", differences.len());
    assert_file("tests/fixtures/typo-differences.txt", &differences.concat());
}
