//! Views of the whole script: its symbols, its folds and its colours.

use crate::document::Document;
use crate::server::Answer;
use lsp_types::{
    DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, FoldingRange, FoldingRangeParams, Position,
    Range, SemanticToken, SemanticTokens, SemanticTokensParams, SemanticTokensResult, SymbolKind,
};
use tableread_ide::{Scope, Style, highlights, lines_under};
use tableread_syntax::{Kind, Span};

/// Standard types, which every theme colours. Prose and punctuation keep the colour of plain text.
pub const TOKEN_TYPES: [(Style, &str); 9] = [
    (Style::Comment, "comment"),
    (Style::Key, "property"),
    (Style::Name, "class"),
    (Style::Logic, "keyword"),
    (Style::Model, "macro"),
    (Style::Type, "type"),
    (Style::Constant, "number"),
    (Style::String, "string"),
    (Style::Reference, "variable"),
];

pub fn symbols(document: &Document, _: DocumentSymbolParams) -> Answer<DocumentSymbolResponse> {
    Ok(Some(symbols_under(document, Scope::root(&document.analysis)).into()))
}

/// Top-level blocks, declarations, and the entries that lead to declarations.
fn symbols_under(document: &Document, scope: Scope) -> Vec<DocumentSymbol> {
    let symbols = scope.line.into_iter().flat_map(lines_under).filter_map(|line| {
        let inner = scope.enter(line);
        let (entry, children) = (inner.entry()?, symbols_under(document, inner));
        let kind = match inner.is_declaration() {
            true if entry.name().is_some() => SymbolKind::CLASS,
            true => SymbolKind::FIELD,
            false if scope.top.is_none() || !children.is_empty() => SymbolKind::NAMESPACE,
            false => return None,
        };
        let name = entry.own_name();
        #[expect(deprecated, reason = "the struct cannot be built without its field `deprecated`")]
        Some(DocumentSymbol {
            // Editors reject a blank name.
            name: Some(name.string().into_owned()).filter(|name| !name.trim().is_empty())?,
            detail: entry.name().map(|_| entry.key_text().into()),
            kind,
            tags: None,
            deprecated: None,
            range: document.range(line.span()),
            selection_range: document.range(name.span()),
            children: Some(children),
        })
    });
    symbols.collect()
}

pub fn folds(document: &Document, _: FoldingRangeParams) -> Answer<Vec<FoldingRange>> {
    let (mut folds, lines) = (Vec::new(), document.analysis.lines());
    let mut pending: Vec<_> = lines_under(document.analysis.root()).collect();
    while let Some(line) = pending.pop() {
        let (start_line, end_line) = (lines.line(line.span().start), lines.line(line.span().end));
        // An `if` folds branch by branch.
        if start_line < end_line && line.kind() != Kind::If {
            folds.push(FoldingRange { start_line, end_line, ..Default::default() });
        }
        pending.extend(lines_under(line));
    }
    folds.sort_by_key(|fold| fold.start_line);
    Ok(Some(folds))
}

pub fn tokens(document: &Document, _: SemanticTokensParams) -> Answer<SemanticTokensResult> {
    let (analysis, mut data, mut last) = (&document.analysis, Vec::new(), Position::default());
    for (style, span) in highlights(analysis, Span::new(0, analysis.source().len())) {
        let Some(index) = TOKEN_TYPES.iter().position(|(known, _)| *known == style) else { continue };
        // Few editors take a token that spans lines.
        let mut at = span.start as usize;
        for part in analysis.program.text(span).split(['\r', '\n']) {
            if !part.is_empty() {
                let Range { start, end } = document.range(Span::new(at, at + part.len()));
                data.push(SemanticToken {
                    delta_line: start.line - last.line,
                    delta_start: start.character - if start.line == last.line { last.character } else { 0 },
                    length: end.character - start.character,
                    token_type: index as u32,
                    token_modifiers_bitset: 0,
                });
                last = start;
            }
            at += part.len() + 1;
        }
    }
    Ok(Some(SemanticTokens { result_id: None, data }.into()))
}
