//! The pages of the canvas.

use tableread_language::Analysis;
use tableread_language::program::{SubagentId, title_case};
use tableread_syntax::Span;

/// One top-level block of the script.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub title: String,
    /// The key that opens the block.
    pub key: String,
    pub head: Span,
    pub span: Span,
    pub subagent: Option<SubagentId>,
}

/// The settings and variables, then the subagents with the start agent first.
pub fn pages(analysis: &Analysis) -> Vec<Page> {
    let program = &analysis.program;
    let page =
        |title, key: &str, head, span, subagent| Page { title, key: key.to_owned(), head, span, subagent };
    let settings = program.settings.0.iter().map(|setting| {
        let title = title_case(&[setting.name.as_deref().unwrap_or_default(), &setting.key].join(" "));
        page(title.trim().to_owned(), &setting.key, setting.title, setting.span, None)
    });
    let own_blocks = ["variables", "actions"].into_iter().filter_map(|key| analysis.root().field(key));
    let declarations = own_blocks.map(|entry| {
        page(title_case(entry.key_text()), entry.key_text(), entry.title(), entry.node.span(), None)
    });
    let subagents = program.subagents.iter().enumerate().map(|(index, subagent)| {
        page(
            subagent.label().into_owned(),
            subagent.keyword.name(),
            subagent.title,
            subagent.span,
            Some(SubagentId(index)),
        )
    });
    let (start, others): (Vec<_>, Vec<_>) = subagents.partition(|page| page.subagent == program.start);
    settings.chain(declarations).chain(start).chain(others).collect()
}
