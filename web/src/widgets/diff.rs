//! The lines that a change adds and removes.

use super::text;
use yew::prelude::*;

/// The most lines that are shown.
const MOST_LINES: usize = 2000;

pub fn diff(unified: &str) -> Html {
    let line = |line: &str| match line.split_at_checked(1) {
        Some(("+", _)) => text("ins", "", line),
        Some(("-", _)) => text("del", "", line),
        Some(("@", rest)) => text(
            "small",
            "",
            format!(
                "Line {}",
                rest.split('+').nth(1).and_then(|new| new.split([',', ' ']).next()).unwrap_or_default()
            ),
        ),
        _ => text("span", "", line),
    };
    let left_out = unified.lines().count().saturating_sub(MOST_LINES);
    html! {
        <pre class="diff" role="group" aria-label="Changes" tabindex="0">
            {unified.lines().take(MOST_LINES).map(line).collect::<Html>()}
            if unified.is_empty() { {text("small", "", "No differences")} }
            if left_out > 0 { {text("small", "", format!("and {left_out} more lines"))} }
        </pre>
    }
}
