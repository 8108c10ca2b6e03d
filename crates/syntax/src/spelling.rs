//! Guesses which name a misspelled one stands for.

/// Longer words are prose rather than slips, and comparing them costs their length squared.
const LONGEST_NAME: usize = 100;

/// The one candidate that is nearest to `word`, if it is near enough to be a slip of the hand.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_NAME {
        return None;
    }
    let word = word.to_ascii_lowercase();
    let allowed = (word.len() / 3).clamp(1, 3);
    let mut best = None;
    let mut best_distance = allowed + 1;
    for candidate in candidates.into_iter().filter(|name| name.len().abs_diff(word.len()) <= allowed) {
        let distance = strsim::osa_distance(&word, &candidate.to_ascii_lowercase());
        if distance < best_distance {
            (best, best_distance) = (Some(candidate), distance);
        } else if distance == best_distance && best != Some(candidate) {
            best = None;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn suggests_only_a_clear_near_miss() {
        assert_eq!(closest("Nubmer", ["string", "number"]), Some("number"));
        assert_eq!(closest("colour", ["string", "number"]), None);
        assert_eq!(closest("step", ["step1", "step2"]), None);
    }
}
