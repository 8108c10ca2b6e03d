//! Makes up values that belong to nobody, in the shape of those that they replace.

use super::search::{Kind, digits};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct StandIns {
    /// By kind, the number that each thing was given.
    numbers: FxHashMap<Kind, FxHashMap<String, usize>>,
}

impl StandIns {
    /// Two spellings of one thing get two spellings of one stand-in.
    pub fn give(&mut self, kind: Kind, text: &str) -> String {
        let thing = match kind {
            Kind::Email | Kind::AgentUser | Kind::Org => text.to_lowercase(),
            Kind::Record => text[..15].to_owned(),
            Kind::Phone | Kind::Number => digits(text),
            Kind::Secret | Kind::Name | Kind::Detail => text.to_owned(),
        };
        let known = self.numbers.entry(kind).or_default();
        let next = known.len() + 1;
        let number = *known.entry(thing).or_insert(next);
        match kind {
            Kind::AgentUser => format!("agent{number}@example.com"),
            Kind::Email if text.contains(char::is_uppercase) => format!("Person{number}@example.com"),
            Kind::Email => format!("person{number}@example.com"),
            Kind::Org => format!("example{number}"),
            // The object's prefix stays, since scripts test it.
            Kind::Record => format!("{}{number:012}{}", &text[..3], if text.len() > 15 { "AAA" } else { "" }),
            Kind::Phone => in_shape_of(text, &format!("555{:04}", number + 99)),
            Kind::Name => format!("Person{}", letters(number)),
            _ if kind == Kind::Number || text.bytes().all(|letter| letter.is_ascii_digit()) => {
                in_shape_of(text, &number.to_string())
            }
            Kind::Detail if text.len() == 10 && digits(text).len() == 8 => format!("{}-01-01", 1900 + number),
            _ => format!("redacted{number}"),
        }
    }
}

/// `text` with its digits replaced: a 1, zeros, and then `ending`.
fn in_shape_of(text: &str, ending: &str) -> String {
    let width = digits(text).len();
    let padded = format!("1{ending:0>0$}", width.saturating_sub(1));
    let mut fresh = padded.chars().skip(padded.len() - width);
    text.chars()
        .map(|letter| if letter.is_ascii_digit() { fresh.next().unwrap_or('0') } else { letter })
        .collect()
}

/// A, B, and after Z, Aa. A name has no digits.
fn letters(number: usize) -> String {
    let letter = |base: u8| char::from(base + ((number - 1) % 26) as u8);
    match (number - 1) / 26 {
        0 => letter(b'A').into(),
        rest => format!("{}{}", letters(rest), letter(b'a')),
    }
}
