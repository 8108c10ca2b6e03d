//! Questions about the word at a position.

use crate::document::Document;
use crate::server::Answer;
use lsp_types::{
    GotoDefinitionParams, GotoDefinitionResponse, Hover, HoverContents, HoverParams, Location, MarkupContent,
    MarkupKind, ReferenceParams,
};

pub fn hover(document: &Document, params: HoverParams) -> Answer<Hover> {
    let offset = document.offset(params.text_document_position_params.position);
    Ok(tableread_ide::hover(&document.analysis, offset).map(|hover| Hover {
        contents: HoverContents::Markup(markdown(format!(
            "```agentscript\n{}\n```\n\n{}",
            hover.title, hover.text
        ))),
        range: Some(document.range(hover.span)),
    }))
}

pub fn definition(document: &Document, params: GotoDefinitionParams) -> Answer<GotoDefinitionResponse> {
    let symbol = document.symbol(params.text_document_position_params.position);
    Ok(symbol.map(|symbol| document.location(symbol.name().span()).into()))
}

pub fn references(document: &Document, params: ReferenceParams) -> Answer<Vec<Location>> {
    Ok(document.symbol(params.text_document_position.position).map(|symbol| {
        let declaration = params.context.include_declaration.then(|| symbol.name().span());
        declaration.into_iter().chain(symbol.uses()).map(|span| document.location(span)).collect()
    }))
}

pub fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}
