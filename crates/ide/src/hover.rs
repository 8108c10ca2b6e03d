//! What the word under the pointer means.

use crate::outline::lines_at;
use crate::{Scope, Symbol};
use tableread_language::Analysis;
use tableread_language::program::{Function, SystemVariable};
use tableread_language::schema::{UTILITIES, about_word};
use tableread_syntax::ast::Entry;
use tableread_syntax::{Kind, Role, Span, shortened};

#[derive(Debug, PartialEq)]
pub struct Hover {
    pub span: Span,
    /// A line of script.
    pub title: String,
    /// Code stands between backticks.
    pub text: String,
}

pub fn hover(analysis: &Analysis, offset: u32) -> Option<Hover> {
    let (role, span) = analysis.tree.tokens_from(offset).next()?;
    let word = analysis.program.text(span);
    if !matches!(role, Role::Space | Role::Punctuation)
        && let Some(symbol) = Symbol::at(analysis, offset)
    {
        let title = analysis.program.text(symbol.entry.node.head()).trim_end_matches(':');
        return Some(Hover { span, title: shortened(title, 120), text: summary(symbol.entry) });
    }
    let before = &analysis.source()[..span.start as usize];
    let text = match role {
        Role::Key => lines_at(analysis, offset).fold(Scope::root(analysis), Scope::enter).field?.about,
        Role::Reference if before.ends_with("utils.") => UTILITIES.iter().find(|(name, _)| *name == word)?.1,
        Role::Reference if before.ends_with("system_variables.") => SystemVariable::named(word)?.about(),
        Role::Keyword | Role::Prompt | Role::Modifier => about_word(word)?,
        Role::Word => Function::named(word)?.about(),
        _ => return None,
    };
    Some(Hover { span, title: word.to_owned(), text: text.to_owned() })
}

/// The description, and an action's inputs and outputs.
fn summary(entry: Entry) -> String {
    let mut lines = vec![description(entry).replace('`', "'")];
    for (key, title) in [("inputs", "Inputs"), ("outputs", "Outputs")] {
        let declared = entry.node.field(key).into_iter().flat_map(|block| block.node.entries());
        let heads: Vec<_> =
            declared.map(|one| format!("`{}`", &one.node.source()[one.node.head().range()])).collect();
        lines.extend((!heads.is_empty()).then(|| format!("{title}: {}", heads.join(", "))));
    }
    lines.join("\n").trim().to_owned()
}

pub(crate) fn description(entry: Entry) -> String {
    match entry.node.field("description").and_then(Entry::value) {
        Some(text) if text.kind() == Kind::String => text.string().into_owned(),
        Some(text) => text.text().trim_start_matches('|').split_whitespace().collect::<Vec<_>>().join(" "),
        None => String::new(),
    }
}
