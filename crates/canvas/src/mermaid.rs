//! The graph as a Mermaid flowchart.

use crate::{Graph, VertexKind};
use tableread_language::program::ExitKind;

impl Graph {
    pub fn mermaid(&self) -> String {
        let mut lines = vec!["flowchart TD".to_owned()];
        for (index, vertex) in self.vertices.iter().enumerate() {
            let (open, close) = match vertex.kind {
                VertexKind::Start => ("[[", "]]"),
                VertexKind::Subagent => ("[", "]"),
                VertexKind::Ending => ("([", "])"),
            };
            lines.push(format!("    n{index}{open}{}{close}", quoted(&vertex.title)));
        }
        for edge in &self.edges {
            let arrow = match edge.kind {
                ExitKind::Chosen => "-->",
                ExitKind::Logic => "==>",
                ExitKind::Delegation => "<-.->",
                ExitKind::Escalation => "-.->",
                ExitKind::End => "--x",
            };
            let guard =
                if edge.guard.is_empty() { String::new() } else { format!("|{}|", quoted(&edge.guard)) };
            lines.push(format!("    n{} {arrow}{guard} n{}", edge.from, edge.to));
        }
        lines.join("\n") + "\n"
    }
}

/// Mermaid reads HTML and Markdown in a label, so every sign that could be either becomes an entity.
fn quoted(text: &str) -> String {
    let letters = text.chars().map(|letter| match letter {
        ' ' | ',' | '=' | '!' | '?' | '(' | ')' => letter.to_string(),
        _ if letter.is_ascii() && !letter.is_ascii_alphanumeric() => format!("#{};", letter as u32),
        _ => letter.to_string(),
    });
    format!("\"{}\"", if text.is_empty() { " ".into() } else { letters.collect::<String>() })
}
