//! Checks the `agentscript` code blocks of a Markdown file.

use crate::finding::Finding;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use std::ops::Range;
use tableread_language::{Analysis, Code, Severity};
use tableread_syntax::Span;

pub struct Block {
    /// The opening fence, in the file.
    fence: Span,
    mark: Option<Mark>,
    script: String,
    /// Where each piece of the script starts, and its bytes in the file. Lists and quotes leave gaps between them.
    pieces: Vec<(usize, Range<usize>)>,
}

/// A word after the language, in the opening fence.
#[derive(Clone, Copy)]
enum Mark {
    Fragment,
    Broken,
    Ignore,
}

pub fn blocks(file: &str) -> Vec<Block> {
    let masked = masked(file);
    let mut events = Parser::new(&masked).into_offset_iter();
    let mut blocks = Vec::new();
    while let Some((event, whole)) = events.next() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else { continue };
        // What stands in quotes is a title or the like.
        let mut words = info.split('"').step_by(2).flat_map(|part| part.split([' ', '\t', ',', '{', ':']));
        if !words.next().is_some_and(|language| language.eq_ignore_ascii_case("agentscript")) {
            continue;
        }
        let mark = words.find_map(|word| match word {
            "fragment" => Some(Mark::Fragment),
            "broken" => Some(Mark::Broken),
            "ignore" => Some(Mark::Ignore),
            _ => None,
        });
        let fence_end = file[whole.clone()].find(['\r', '\n']).map_or(whole.end, |end| whole.start + end);
        let (mut script, mut pieces) = (String::new(), Vec::new());
        while let Some((Event::Text(text), range)) = events.next() {
            pieces.push((script.len(), range.clone()));
            // The spaces that are left of a tab are not in the file.
            script.push_str(if range.len() == text.len() { &file[range] } else { &text });
        }
        blocks.push(Block { fence: Span::new(whole.start, fence_end), mark, script, pieces });
    }
    blocks
}

/// A copy for the parser, with every offset as in the file.
///
/// CommonMark sees no fence that follows a tag at once, or is indented under one, but MDX does. So each
/// opening tag becomes a list item, which allows both. Comments stay comments.
fn masked(file: &str) -> String {
    let unmarked =
        file.strip_prefix('\u{feff}').map_or_else(|| file.to_owned(), |rest| format!("\n\n\n{rest}"));
    let mut bytes = unmarked.into_bytes();
    for at in 1..=bytes.len() {
        match bytes[at - 1..] {
            [b'<', b'/', ..] => bytes[at - 1] = b'/',
            [b'<', letter, ..] if letter.is_ascii_alphabetic() => bytes[at - 1..=at].copy_from_slice(b"- "),
            [b'\r', b'\n', ..] => {}
            [b'\r', ..] => bytes[at - 1] = b'\n',
            _ => {}
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

impl Block {
    pub fn findings(&self, file: &str) -> Vec<Finding> {
        let analysis = Analysis::new(self.script.as_str());
        let counts = |code| match self.mark {
            None => true,
            Some(Mark::Fragment) => {
                matches!(code, Code::SyntaxError | Code::MissingToken | Code::LimitExceeded)
            }
            Some(Mark::Broken | Mark::Ignore) => false,
        };
        if matches!(self.mark, Some(Mark::Broken)) && analysis.count(Severity::Error) == 0 {
            let message = "This block is marked `broken`, but has no error.".into();
            return vec![Finding {
                span: self.fence,
                severity: Severity::Error,
                code: "not-broken",
                message,
                fix: None,
            }];
        }
        let found = analysis.diagnostics.iter().filter(|one| counts(one.code));
        found.map(|one| Finding { span: self.in_file(file, one.span), ..one.into() }).collect()
    }

    fn in_file(&self, file: &str, span: Span) -> Span {
        // Between two pieces, a span starts in the later and ends in the earlier.
        let place = |offset: usize, is_end: bool| {
            let count = self.pieces.partition_point(|(start, _)| start + usize::from(is_end) <= offset);
            let (start, range) = self.pieces[..count].last()?;
            let at = range.end.min(range.start + offset - start);
            Some(at - usize::from(file[..at].ends_with('\r') && file[at..].starts_with('\n')))
        };
        let Some(start) = place(span.start as usize, false) else { return self.fence };
        Span::new(start, place(span.end as usize, true).map_or(start, |end| end.max(start)))
    }
}
