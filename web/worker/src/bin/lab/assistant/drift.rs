//! Where the parts of an earlier text are in a later one.

use imara_diff::{Algorithm, Diff, InternedInput};
use std::ops::Range;
use tableread_assistant::Change;
use tableread_syntax::Span;

pub struct Drift<'a> {
    then: &'a str,
    now: &'a str,
    /// The whole lines that differ, as bytes of each text.
    hunks: Vec<(Range<usize>, Range<usize>)>,
}

impl<'a> Drift<'a> {
    pub fn new(then: &'a str, now: &'a str) -> Self {
        let lines = InternedInput::new(then, now);
        let mut diff = Diff::compute(Algorithm::Histogram, &lines);
        diff.postprocess_lines(&lines);
        let [old, new] = [then, now].map(|text| -> Vec<usize> {
            [0].into_iter()
                .chain(text.match_indices('\n').map(|(at, _)| at + 1))
                .chain([text.len()])
                .collect()
        });
        let bytes =
            |starts: &[usize], lines: Range<u32>| starts[lines.start as usize]..starts[lines.end as usize];
        let hunks = diff.hunks().map(|hunk| (bytes(&old, hunk.before), bytes(&new, hunk.after))).collect();
        Drift { then, now, hunks }
    }

    /// What has been rewritten is found where the new lines start.
    pub fn place(&self, span: Span) -> Span {
        let (start, end) = (span.start as usize, span.end as usize);
        let moved = self.offset(start, false);
        Span::new(moved, self.offset(end, true).max(moved))
    }

    /// `None` if the lines of the edit have changed. An insertion depends on the lines to both sides of it.
    pub fn carry(&self, edit: &Change) -> Option<Change> {
        let Range { start, end } = edit.span.range();
        let is_insertion = start == end;
        let needed = if is_insertion { start.saturating_sub(1)..end + 1 } else { start..end };
        let clashes = |(old, new): &(Range<usize>, Range<usize>)| match is_insertion && *old == (start..end) {
            // Both add lines here. These stay with the line above them, unless they are the same.
            true => self.now[new.clone()].contains(edit.text.trim()) || !self.then[..start].ends_with('\n'),
            false => old.start < needed.end && needed.start < old.end,
        };
        let moved = self.offset(start, is_insertion);
        (!self.hunks.iter().any(clashes))
            .then(|| Change { span: Span::new(moved, moved + end - start), text: edit.text.clone() })
    }

    /// `stays_above` says which way to go where lines were added at this very offset.
    fn offset(&self, at: usize, stays_above: bool) -> usize {
        let is_before = |old: &Range<usize>| old.start < at || old.start == at && !stays_above;
        match self.hunks.iter().rfind(|(old, _)| is_before(old)) {
            Some((old, new)) if at < old.end => new.start,
            Some((old, new)) => new.end + at - old.end,
            None => at,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tableread_assistant::Proposal;

    const THEN: &str = "one\ntwo\nthree\nfour\nfive\n";

    fn carried(now: &str, (start, end): (usize, usize), text: &str) -> Option<String> {
        let edit = Drift::new(THEN, now).carry(&Change { span: Span::new(start, end), text: text.into() })?;
        Some(Proposal { edits: vec![edit], ..Proposal::default() }.applied(now))
    }

    #[test]
    fn an_edit_moves_with_its_line() {
        assert_eq!(carried("é\none\ntwo\nnew\nthree\n", (8, 13), "3").unwrap(), "é\none\ntwo\nnew\n3\n");
        assert_eq!(carried("two\nthree\nfour\n", (8, 8), "half\n").unwrap(), "two\nhalf\nthree\nfour\n");
        assert_eq!(
            carried("1\ntwo\nthree\nfour\nfive\n", (24, 24), "6\n").unwrap(),
            "1\ntwo\nthree\nfour\nfive\n6\n"
        );
    }

    #[test]
    fn an_edit_is_lost_with_its_line_or_its_neighbours() {
        assert_eq!(carried("one\ntwo\nthree!\nfour\nfive\n", (8, 10), "T"), None);
        assert_eq!(carried("one\ntwo\nnew\nthree\nfour\nfive\n", (4, 13), ""), None);
        assert_eq!(carried("one\nthree\nfour\nfive\n", (8, 8), "half\n"), None);
        assert_eq!(carried("one\ntwo\n3\nfour\nfive\n", (8, 8), "half\n"), None);
    }

    #[test]
    fn two_additions_share_a_place_unless_they_are_the_same() {
        let now = "one\ntwo\nhalf\nthree\nfour\nfive\n";
        assert_eq!(carried(now, (8, 8), "bit\n").unwrap(), "one\ntwo\nbit\nhalf\nthree\nfour\nfive\n");
        assert_eq!(carried(now, (8, 8), "half\n"), None);
    }

    #[test]
    fn a_place_follows_its_line_even_when_that_is_rewritten() {
        assert_eq!(Drift::new(THEN, "0\none\ntwo\nthree\n").place(Span::new(8, 13)), Span::new(10, 15));
        assert_eq!(Drift::new(THEN, "one\ntwo\n3\nfour\nfive\n").place(Span::new(9, 13)), Span::new(8, 8));
    }
}
