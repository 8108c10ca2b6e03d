//! Requests whose answers are edits.

use crate::document::Document;
use crate::reading::markdown;
use crate::server::Answer;
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, CompletionItem, CompletionParams,
    CompletionResponse, DocumentFormattingParams, Documentation, InsertTextFormat, PrepareRenameResponse,
    RenameParams, TextDocumentPositionParams, TextEdit, WorkspaceEdit,
};
use tableread_ide::{as_name, completions, fix_all};
use tableread_language::edits::indent_unit;
use tableread_syntax::{Edit, Span, difference, indentation};

const NO_NAME: &str = "Only a name that the script declares can be renamed.";

pub fn complete(
    document: &Document,
    params: CompletionParams,
    takes_snippets: bool,
) -> Answer<CompletionResponse> {
    let (source, caret) =
        (document.analysis.source(), document.offset(params.text_document_position.position));
    // Before a byte order mark is outside every line.
    let caret =
        if caret == 0 && source.starts_with('\u{feff}') { '\u{feff}'.len_utf8() as u32 } else { caret };
    let Some(found) = completions(&document.analysis, caret) else { return Ok(None) };
    let (typed, unit) = (Span { start: found.start, end: caret }, indent_unit(source));
    let items = found.items.into_iter().enumerate().map(|(rank, item)| {
        let snippet = item.snippet.replace('\t', unit);
        // Editors indent the lines of a snippet, but not those of plain text.
        let (format, text) = match takes_snippets {
            true => (InsertTextFormat::SNIPPET, snippet),
            false => (InsertTextFormat::PLAIN_TEXT, plain(&snippet, indentation(source, typed))),
        };
        CompletionItem {
            label: item.label,
            detail: Some(item.detail).filter(|detail| !detail.is_empty()),
            documentation: (!item.about.is_empty())
                .then(|| Documentation::MarkupContent(markdown(item.about))),
            sort_text: Some(format!("{rank:06}")),
            insert_text_format: Some(format),
            text_edit: Some(TextEdit::new(document.range(typed), text).into()),
            ..Default::default()
        }
    });
    Ok(Some(CompletionResponse::Array(items.collect())))
}

/// The snippet with each place to fill in replaced by its default.
fn plain(snippet: &str, indentation: &str) -> String {
    let mut parts = snippet.split("${");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for (place, rest) in parts.filter_map(|part| part.split_once('}')) {
        text.extend([place.split_once(':').map_or("", |(_, default)| default), rest]);
    }
    text.replace('\n', &format!("\n{indentation}"))
}

pub fn prepare_rename(
    document: &Document,
    params: TextDocumentPositionParams,
) -> Answer<PrepareRenameResponse> {
    let (symbol, caret) =
        (document.symbol(params.position).ok_or(NO_NAME)?, document.offset(params.position));
    // The caret may be on the `@variables.` before the name.
    let spans = symbol.uses().into_iter().chain([symbol.name().span()]);
    let name = spans.filter(|span| caret <= span.end).min().ok_or(NO_NAME)?;
    Ok(Some(PrepareRenameResponse::RangeWithPlaceholder {
        range: document.range(Span { start: name.start.min(caret), end: name.end }),
        placeholder: symbol.name().string().into_owned(),
    }))
}

pub fn rename(document: &Document, params: RenameParams) -> Answer<WorkspaceEdit> {
    let symbol = document.symbol(params.text_document_position.position).ok_or(NO_NAME)?;
    Ok(Some(document.workspace_edit(&symbol.rename(&as_name(&params.new_name))?)))
}

pub fn actions(document: &Document, params: CodeActionParams) -> Answer<CodeActionResponse> {
    let is_wanted = |kind: &CodeActionKind| {
        let covers = |only: &CodeActionKind| kind.as_str().starts_with(only.as_str());
        params.context.only.as_ref().is_none_or(|only| only.iter().any(covers))
    };
    let action = |title: &str, kind, edits: &[Edit]| CodeAction {
        title: title.into(),
        kind: Some(kind),
        edit: Some(document.workspace_edit(edits)),
        ..Default::default()
    };
    let (analysis, asked) = (&document.analysis, document.span(params.range));
    let mut actions = Vec::new();
    for one in
        analysis.diagnostics.iter().filter(|one| one.span.start <= asked.end && asked.start <= one.span.end)
    {
        if let Some(fix) = one.fix.as_ref().filter(|_| is_wanted(&CodeActionKind::QUICKFIX)) {
            let quick = action(&fix.title, CodeActionKind::QUICKFIX, &fix.edits);
            let diagnostics = Some(vec![document.problem(one)]);
            actions.push(CodeAction { diagnostics, is_preferred: Some(true), ..quick }.into());
        }
    }
    // Editors ask whenever the caret moves, and fixing everything analyses the script many times.
    if is_wanted(&CodeActionKind::SOURCE_FIX_ALL)
        && (params.context.only.is_some() || !actions.is_empty())
        && let Some(edit) = rewritten(document, fix_all(analysis.source()).source())
    {
        actions.push(action("Apply every automatic fix", CodeActionKind::SOURCE_FIX_ALL, &[edit]).into());
    }
    Ok(Some(actions))
}

pub fn format(document: &Document, _: DocumentFormattingParams) -> Answer<Vec<TextEdit>> {
    let text = tableread_ide::format(&document.analysis).map_err(|fault| {
        let line = document.analysis.line(fault.span);
        format!("The script cannot be formatted until line {line} is mended. {}", fault.message)
    })?;
    Ok(Some(document.edits(rewritten(document, &text).as_slice())))
}

fn rewritten(document: &Document, text: &str) -> Option<Edit> {
    let source = document.analysis.source().as_str();
    (source != text).then(|| difference(source, text))
}
