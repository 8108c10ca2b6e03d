//! Colours for the script. Deterministic logic has one, and whatever involves the model another.

use tableread_language::Analysis;
use tableread_language::program::Scalar;
use tableread_syntax::{Role, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Comment,
    Key,
    Name,
    Logic,
    Model,
    Prose,
    Type,
    Constant,
    String,
    Reference,
    Punctuation,
}

impl Style {
    pub fn name(self) -> &'static str {
        match self {
            Style::Comment => "comment",
            Style::Key => "key",
            Style::Name => "name",
            Style::Logic => "logic",
            Style::Model => "model",
            Style::Prose => "prose",
            Style::Type => "type",
            Style::Constant => "constant",
            Style::String => "string",
            Style::Reference => "reference",
            Style::Punctuation => "punctuation",
        }
    }
}

/// The styled tokens that touch `range`, in order.
pub fn highlights(analysis: &Analysis, range: Span) -> impl Iterator<Item = (Style, Span)> {
    let tokens = analysis.tree.tokens_from(range.start).take_while(move |(_, span)| span.start < range.end);
    let code =
        analysis.program.actions.iter().filter_map(|action| action.code()).flat_map(|code| &code.lines);
    let code: Vec<_> = code.filter(|line| line.end >= range.start && line.start < range.end).collect();
    tokens.filter_map(move |(role, span)| {
        // Python is written like prose, but no model reads it.
        let is_code = role == Role::Prose && code.iter().any(|line| span.touches(line.start));
        Some((if is_code { Style::String } else { style(role, analysis.program.text(span))? }, span))
    })
}

fn style(role: Role, text: &str) -> Option<Style> {
    Some(match role {
        Role::Comment => Style::Comment,
        Role::Key => Style::Key,
        Role::Name => Style::Name,
        Role::Keyword | Role::Operator => Style::Logic,
        Role::Prompt | Role::Hole => Style::Model,
        Role::Prose => Style::Prose,
        Role::Modifier => Style::Type,
        Role::Word if text == "list" || Scalar::named(text).is_some() => Style::Type,
        Role::Constant => Style::Constant,
        Role::String => Style::String,
        Role::Reference => Style::Reference,
        Role::Punctuation => Style::Punctuation,
        Role::Word | Role::Space | Role::Invalid => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn python_is_not_coloured_as_prose() {
        let script = "# @dialect: AGENTFABRIC=1\nactions:\n  a:\n    kind: \"python\"\n    code: |\n      def main():\n        pass\ngenerator g:\n  prompt: | Hello";
        let analysis = Analysis::new(script);
        let prose =
            highlights(&analysis, Span::new(0, script.len())).filter(|(style, _)| *style == Style::Prose);
        assert_eq!(prose.map(|(_, span)| script[span.range()].trim()).collect::<String>(), "Hello");
    }

    #[test]
    fn logic_and_prose_differ() {
        let analysis = Analysis::new("a: ->\n  if True: # why\n    | if {!1}");
        let styled: Vec<_> = highlights(&analysis, Span::new(8, 99))
            .map(|(style, span)| format!("{}<{}>", style.name(), analysis.program.text(span)))
            .collect();
        assert_eq!(
            styled.concat(),
            "logic<if>constant<True>punctuation<:>comment<# why>model<|>prose< if >model<{!>constant<1>model<}>"
        );
    }
}
