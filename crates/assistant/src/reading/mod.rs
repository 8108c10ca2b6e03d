//! Reads everyday words: cues by pattern, and names against the script's own.
//!
//! A reader takes the cues that it knows out of a request. What is left must be a name, text that is
//! passed on as it is, or idle words. Otherwise the request was only half understood, and that reader
//! does not act on it.

mod condition;
mod index;
mod mentions;
mod names;
mod pattern;
mod phrase;
mod test;
mod values;
mod vocabulary;
mod word;

pub use index::{Index, Thing};
pub use phrase::Phrase;
pub use test::Test;
pub use word::{Word, stems};
