//! Names that a script can hold, made from any text.

use std::collections::BTreeSet;
use tableread_language::edits::is_reserved;

/// Salesforce stores 80 letters. The rest is room for `go_to_`, and for a number.
const LONGEST: usize = 64;
const RESERVED: &str = "description label escalate transition end_session target source inputs outputs actions \
    instructions reasoning system config variables topic subagent start_agent run set with to if else and or not is \
    in available when true false none";
const ACCENTED: &str = "àáâãäåçèéêëìíîïñòóôõöøùúûüýÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝß";
const PLAIN: &str = "aaaaaaceeeeiiiinoooooouuuuyAAAAAACEEEEIIIINOOOOOOUUUUYs";

/// The names that are taken in one scope. As in Salesforce, case does not tell two apart.
#[derive(Default)]
pub struct Names(BTreeSet<String>);

impl Names {
    /// A new name in snake case. `kind` stands in for text with no Latin letters, and follows a reserved word.
    pub fn snake(&mut self, text: &str, kind: &str) -> String {
        self.kept(&words(text).to_lowercase(), kind)
    }

    /// A new name that is as close to `text` as it can be.
    pub fn kept(&mut self, text: &str, kind: &str) -> String {
        let plain = |letter| ACCENTED.chars().zip(PLAIN.chars()).find(|pair| pair.0 == letter);
        let text: String =
            text.chars().map(|letter| plain(letter).map_or(letter, |pair| pair.1)).take(LONGEST).collect();
        let parts = text.split(|letter: char| !letter.is_ascii_alphanumeric());
        let mut stem = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_");
        if !stem.starts_with(|first: char| first.is_ascii_alphabetic()) {
            stem = format!("{kind}_{stem}").trim_end_matches('_').into();
        } else if is_reserved_word(&stem) {
            stem = format!("{stem}_{kind}");
        }
        let (mut name, mut count) = (stem.clone(), 1);
        while !self.0.insert(name.to_lowercase()) {
            count += 1;
            name = format!("{stem}_{count}");
        }
        name
    }
}

pub fn is_reserved_word(name: &str) -> bool {
    is_reserved(name) || RESERVED.split_whitespace().any(|word| word.eq_ignore_ascii_case(name))
}

/// `Namespace__GetFAQPage` as `Get FAQ Page`.
pub fn label(id: &str) -> String {
    words(id.split_once("__").map_or(id, |(_, name)| name))
}

fn words(text: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    let mut words = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        let before = letters[..index].last().copied().unwrap_or(' ');
        let is_before_small = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
        if letter.is_uppercase() && (before.is_lowercase() || before.is_uppercase() && is_before_small) {
            words.push(' ');
        }
        words.push(if letter == '_' { ' ' } else { letter });
    }
    words
}
