//! Selectors such as `$.tools[0].name`, for the `json_path` function.

#[derive(Debug, PartialEq)]
pub enum Segment<'a> {
    Key(&'a str),
    Index(i64),
    /// `*`.
    All,
    /// A filter, slice, union or descent: valid, but not simulated.
    Other(&'a str),
}

/// An error says what is wrong with the selector.
pub fn parse(selector: &str) -> Result<Vec<Segment<'_>>, String> {
    let mut rest = selector.trim().strip_prefix('$').ok_or("A selector starts with `$`.")?;
    let mut segments = Vec::new();
    while !rest.is_empty() {
        let (segment, length) = match rest.as_bytes() {
            [b'.'] | [b'.', b'.'] => return Err("A selector cannot end with a dot.".into()),
            [b'.', b'.', ..] => (Segment::Other(".."), 1),
            [b'.', ..] => {
                let name = rest[1..].split(['.', '[']).next().unwrap_or_default();
                if name.contains([']', '\'', '"']) {
                    return Err(format!("`{name}` has a bracket or quote that was never opened."));
                }
                (if name == "*" { Segment::All } else { Segment::Key(name) }, name.len() + 1)
            }
            [b'[', ..] => {
                let close =
                    closing_bracket(rest).ok_or("A bracket or quote in this selector is never closed.")?;
                (bracketed(rest[1..close].trim())?, close + 1)
            }
            _ => return Err("In a selector, `.` or `[` comes before each step.".into()),
        };
        segments.extend((segment != Segment::Key("") || length > 1).then_some(segment));
        rest = &rest[length..];
    }
    Ok(segments)
}

fn closing_bracket(text: &str) -> Option<usize> {
    let (mut depth, mut quote) = (0, None);
    text.bytes().position(|byte| {
        match (byte, quote) {
            (b'\'' | b'"', None) => quote = Some(byte),
            (_, Some(open)) if byte == open => quote = None,
            (b'[', None) => depth += 1,
            (b']', None) => depth -= 1,
            _ => {}
        }
        depth == 0
    })
}

fn bracketed(inside: &str) -> Result<Segment<'_>, String> {
    let key =
        |quote| inside.strip_prefix(quote)?.strip_suffix(quote).filter(|key: &&str| !key.contains(quote));
    Ok(match (inside, key('\'').or(key('"'))) {
        ("", _) => return Err("These brackets are empty.".into()),
        ("*", _) => Segment::All,
        (_, Some(key)) => Segment::Key(key),
        _ => inside.parse().map_or(Segment::Other(inside), Segment::Index),
    })
}

#[cfg(test)]
mod tests {
    use super::{Segment::*, parse};

    #[test]
    fn reads_keys_indexes_and_wildcards() {
        assert_eq!(
            parse("$.a[-1]['b.]'][*][?(@.c[0])]"),
            Ok(vec![Key("a"), Index(-1), Key("b.]"), All, Other("?(@.c[0])")])
        );
        for malformed in ["a", "$a", "$.", "$[", "$[ ]", "$['a]", "$.a]"] {
            assert!(parse(malformed).is_err(), "{malformed}");
        }
    }
}
