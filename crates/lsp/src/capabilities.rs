//! What the server tells an editor that it can do.

use crate::outline::TOKEN_TYPES;
use lsp_types::{CodeActionKind, TextDocumentSyncKind};
use serde_json::{Value, json};

pub fn announcement() -> Value {
    json!({
        "serverInfo": { "name": "tableread", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::INCREMENTAL },
            "completionProvider": { "triggerCharacters": ["@", "."] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": { "prepareProvider": true },
            "codeActionProvider": {
                "codeActionKinds": [CodeActionKind::QUICKFIX, CodeActionKind::SOURCE_FIX_ALL],
            },
            "documentFormattingProvider": true,
            "documentSymbolProvider": true,
            "foldingRangeProvider": true,
            "semanticTokensProvider": {
                "legend": { "tokenTypes": TOKEN_TYPES.map(|(_, name)| name), "tokenModifiers": [] },
                "full": true,
            },
        },
    })
}
