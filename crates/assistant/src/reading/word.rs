//! Cuts a request into words, marks and quotations.

use super::vocabulary::{CUES, IRREGULAR, NUMBERS, ORDINALS, is_idle};
use tableread_language::program::decimal;
use tableread_mock::{root, spoken};
use tableread_syntax::difference;

#[derive(Clone, Debug)]
pub struct Word<'a> {
    /// As it was typed.
    pub text: &'a str,
    /// What patterns see: lower case, with a contraction spelt out. A quotation has none.
    pub key: String,
    /// The space or hyphen before it.
    pub gap: &'a str,
    /// Its offset in the request.
    pub at: usize,
}

const QUOTES: [(char, char); 5] = [('"', '"'), ('“', '”'), ('\'', '\''), ('‘', '’'), ('`', '`')];
const SIGNS: [&str; 7] = [">=", "<=", "==", "!=", "->", "{!", "=>"];
const ENDINGS: [(&str, &str); 7] = [
    ("n't", "not"),
    ("'s", "'s"),
    ("'d", "would"),
    ("'re", "are"),
    ("'ve", "have"),
    ("'ll", "will"),
    ("'m", "am"),
];
const HASTY: [&str; 9] = ["dont", "cant", "wont", "isnt", "arent", "doesnt", "hasnt", "havent", "shouldnt"];

pub fn words(request: &str) -> Vec<Word<'_>> {
    let (mut words, mut end) = (Vec::new(), 0);
    loop {
        let rest = &request[end..];
        let is_hyphen =
            end > 0 && rest.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
        let at = if is_hyphen { end + 1 } else { request.len() - rest.trim_start().len() };
        let (gap, rest) = (&request[end..at], &request[at..]);
        let Some(first) = rest.chars().next() else { return words };
        let follows_word = request[..at].ends_with(char::is_alphanumeric);
        let quoted = quotation(rest).filter(|_| !follows_word);
        let sign = SIGNS.iter().find(|sign| rest.starts_with(**sign)).map(|sign| sign.len());
        let text = &rest[..quoted.or(sign).unwrap_or_else(|| name_length(rest).max(first.len_utf8()))];
        end = at + text.len();
        let key = match text {
            _ if quoted.is_some() => String::new(),
            "(" => "{".into(),
            ")" => "}".into(),
            "$" | "€" => "£".into(),
            _ => respelt(text.to_lowercase().replace('’', "'")),
        };
        words.extend(uncontracted(Word { text, key, gap, at }));
    }
}

/// A cue is known through one slip of the hand.
fn respelt(key: String) -> String {
    // A wrong letter in a short cue may well make another word, as "auction" and "toxic" are.
    let is_near = |cue: &str| cue.len() > 6 || key.chars().all(|letter| cue.contains(letter));
    CUES.split(' ')
        .find(|cue| is_near(cue) && !key.starts_with(&cue[..cue.len() - 1]) && is_slip(&key, cue))
        .map_or(key, String::from)
}

/// Whether one letter is wrong, missing or extra, or two have changed places.
pub fn is_slip(word: &str, meant: &str) -> bool {
    let edit = difference(meant, word);
    let (old, new) = (&meant[edit.span.range()], edit.text);
    word.get(..1) == meant.get(..1)
        && (old.len().max(new.len()) == 1 || old.len() == 2 && old.chars().rev().eq(new.chars()))
}

/// The length of the quotation that opens `text`. Code of several words is read like any other words.
fn quotation(text: &str) -> Option<usize> {
    let (open, close) = QUOTES.into_iter().find(|(open, _)| text.starts_with(*open))?;
    let ends = text.match_indices(close).filter(|(at, _)| *at > 0).map(|(at, _)| at + close.len_utf8());
    let end = ends.take(MOST_INNER_QUOTES).find(|&end| !text[end..].starts_with(char::is_alphanumeric))?;
    (open != '`' || !text[..end].contains(' ')).then_some(end)
}

const MOST_INNER_QUOTES: usize = 50;

/// A word, a reference, an address or a number.
fn name_length(text: &str) -> usize {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let is_signed =
        text.strip_prefix('-').is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit()));
    let mut length = usize::from(text.starts_with('@') || is_signed);
    loop {
        let rest = &text[length..];
        let run = rest.len() - rest.trim_start_matches(is_letter).len();
        length += run;
        let is_number = text[..length].ends_with(|last: char| last.is_ascii_digit());
        let joins = |joint: &&&str| match text[length..].strip_prefix(**joint) {
            Some(next) if **joint == "," => {
                is_number && next.bytes().take_while(u8::is_ascii_digit).count() == 3
            }
            next => next.is_some_and(|next| next.starts_with(is_letter)),
        };
        match ["://", ".", ",", "'", "’"].iter().find(joins).filter(|_| run > 0) {
            Some(joint) => length += joint.len(),
            None => return length,
        }
    }
}

fn uncontracted(word: Word) -> Vec<Word> {
    let hasty = HASTY.contains(&word.key.as_str()).then_some(("nt", "not"));
    let ending =
        ENDINGS.into_iter().find(|(ending, _)| word.key.len() > ending.len() && word.key.ends_with(ending));
    let Some((ending, meaning)) = ending.or(hasty).or((word.key == "cannot").then_some(("not", "not")))
    else {
        return vec![word];
    };
    let cut = word.text.char_indices().rev().nth(ending.len() - 1).map_or(0, |(at, _)| at);
    let key = match &word.key[..word.key.len() - ending.len()] {
        "ca" => "can",
        "wo" => "will",
        key => key,
    };
    let second = Word { text: &word.text[cut..], key: meaning.into(), gap: "", at: word.at + cut };
    vec![Word { text: &word.text[..cut], key: key.into(), ..word }, second]
}

impl<'a> Word<'a> {
    pub fn is_quoted(&self) -> bool {
        self.key.is_empty()
    }

    pub fn is_mark(&self) -> bool {
        !self.is_quoted() && !self.key.contains(char::is_alphanumeric)
    }

    /// Whether it is written as a name, and so is no English word.
    pub fn is_code(&self) -> bool {
        let is_humped = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
        let text = self.unquoted();
        !text.contains(' ') && (text.contains(['_', '@']) || text.as_bytes().windows(2).any(is_humped))
    }

    pub fn is_idle(&self) -> bool {
        is_idle(&self.key)
    }

    pub fn unquoted(&self) -> &'a str {
        if self.is_quoted() { unquoted(self.text) } else { self.text }
    }

    pub fn number(&self) -> Option<f64> {
        let spelt = |list: &str| list.split(' ').position(|word| word == self.key).map(|index| index as f64);
        let digits =
            ["st", "nd", "rd", "th", "x", "gb"].iter().find_map(|ending| self.key.strip_suffix(ending));
        match self.key.as_str() {
            "twice" | "couple" => Some(2.0),
            "half" => Some(0.5),
            "thrice" => Some(3.0),
            "dozen" => Some(12.0),
            "thirty" => Some(30.0),
            "forty" => Some(40.0),
            "fifty" => Some(50.0),
            "hundred" => Some(100.0),
            "thousand" => Some(1000.0),
            key => spelt(NUMBERS)
                .or(spelt(ORDINALS).map(|index| index + 2.0))
                .or_else(|| decimal(&digits.unwrap_or(key).replace(',', ""))),
        }
    }

    /// What it says, for comparing with names. A reference counts without its namespace.
    pub fn stems(&self) -> Vec<String> {
        let text = self.unquoted();
        stems(text.strip_prefix('@').and_then(|rest| rest.split_once('.')).map_or(text, |(_, name)| name))
    }
}

/// `text` without the quotes at both its ends, if it has them.
pub fn unquoted(text: &str) -> &str {
    QUOTES.iter().find_map(|(open, close)| text.strip_prefix(*open)?.strip_suffix(*close)).unwrap_or(text)
}

pub fn stems(text: &str) -> Vec<String> {
    spoken(text).split_whitespace().map(stem).collect()
}

pub fn stem(word: &str) -> String {
    let regular = IRREGULAR.iter().find(|(form, _)| *form == word).map_or(word, |(_, regular)| regular);
    tableread_mock::stem(root(regular))
}
