//! Keeps the open documents, and hands each message to the function that answers it.

use crate::document::Document;
use crate::{capabilities, editing, outline, reading};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, LogMessage, Notification as _,
    PublishDiagnostics,
};
use lsp_types::request::{self as requests, Request as _};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, LogMessageParams,
    MessageType, PublishDiagnosticsParams, Url,
};
use serde_json::{Value, from_value, json};
use std::collections::HashMap;
use std::error::Error;
use tableread_language::check_size;

/// A result, or the sentence that tells the user why there is none.
pub type Answer<T> = Result<Option<T>, String>;

type Refusal = (ErrorCode, String);

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Phase {
    #[default]
    New,
    Serving,
    ShutDown,
}

#[derive(Default)]
pub struct Server {
    pub phase: Phase,
    takes_snippets: bool,
    documents: HashMap<Url, Document>,
}

impl Server {
    pub fn receive(&mut self, message: Message) -> Option<Message> {
        match message {
            Message::Request(Request { id, method, params }) => Some(match self.answer(&method, params) {
                Ok(result) => Response::new_ok(id, result).into(),
                Err((code, reason)) => Response::new_err(id, code as i32, reason).into(),
            }),
            Message::Notification(Notification { method, params }) if self.phase == Phase::Serving => {
                let reply = match self.follow(&method, params) {
                    Ok(problems) => Notification::new(PublishDiagnostics::METHOD.into(), problems?),
                    // A notification has no answer, so its error goes to the editor's log.
                    Err(error) => Notification::new(
                        LogMessage::METHOD.into(),
                        LogMessageParams { typ: MessageType::ERROR, message: format!("{method}: {error}") },
                    ),
                };
                Some(reply.into())
            }
            _ => None,
        }
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        match (self.phase, method) {
            (Phase::New, requests::Initialize::METHOD) => {
                let completion = &params["capabilities"]["textDocument"]["completion"];
                self.takes_snippets = completion["completionItem"]["snippetSupport"] == true;
                self.phase = Phase::Serving;
                Ok(capabilities::announcement())
            }
            (Phase::New, _) => Err((ErrorCode::ServerNotInitialized, "Send `initialize` first.".into())),
            (Phase::ShutDown, _) => Err((ErrorCode::InvalidRequest, "The server has shut down.".into())),
            (Phase::Serving, requests::Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (Phase::Serving, _) => self.route(method, params),
        }
    }

    fn route(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        use requests::*;
        match method {
            HoverRequest::METHOD => self.ask::<HoverRequest>(params, reading::hover),
            GotoDefinition::METHOD => self.ask::<GotoDefinition>(params, reading::definition),
            References::METHOD => self.ask::<References>(params, reading::references),
            Completion::METHOD => self.ask::<Completion>(params, |document, params| {
                editing::complete(document, params, self.takes_snippets)
            }),
            PrepareRenameRequest::METHOD => self.ask::<PrepareRenameRequest>(params, editing::prepare_rename),
            Rename::METHOD => self.ask::<Rename>(params, editing::rename),
            CodeActionRequest::METHOD => self.ask::<CodeActionRequest>(params, editing::actions),
            Formatting::METHOD => self.ask::<Formatting>(params, editing::format),
            DocumentSymbolRequest::METHOD => self.ask::<DocumentSymbolRequest>(params, outline::symbols),
            FoldingRangeRequest::METHOD => self.ask::<FoldingRangeRequest>(params, outline::folds),
            SemanticTokensFullRequest::METHOD => {
                self.ask::<SemanticTokensFullRequest>(params, outline::tokens)
            }
            _ => Err((ErrorCode::MethodNotFound, format!("The server does not offer `{method}`."))),
        }
    }

    /// Every request that is routed names one document, in the same place.
    fn ask<R: requests::Request>(
        &self,
        params: Value,
        handler: impl FnOnce(&Document, R::Params) -> Result<R::Result, String>,
    ) -> Result<Value, Refusal> {
        let invalid = |error: serde_json::Error| (ErrorCode::InvalidParams, error.to_string());
        let uri = params["textDocument"]["uri"].clone();
        let params = from_value(params).map_err(invalid)?;
        let uri = from_value(uri).map_err(invalid)?;
        let document = self.documents.get(&uri).ok_or_else(|| (ErrorCode::InvalidParams, not_open(&uri)))?;
        let result = check_size(document.analysis.source().len()).and_then(|()| handler(document, params));
        result.map(|result| json!(result)).map_err(|reason| (ErrorCode::RequestFailed, reason))
    }

    /// Follows a change in the editor, and gives the problems that the document has now.
    fn follow(
        &mut self,
        method: &str,
        params: Value,
    ) -> Result<Option<PublishDiagnosticsParams>, Box<dyn Error>> {
        Ok(Some(match method {
            DidOpenTextDocument::METHOD => {
                let item = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                let document = Document::new(item.uri.clone(), item.text);
                let problems = document.problems(item.version);
                self.documents.insert(item.uri, document);
                problems
            }
            DidChangeTextDocument::METHOD => {
                let DidChangeTextDocumentParams { text_document: item, content_changes } =
                    from_value(params)?;
                let document = self.documents.get_mut(&item.uri).ok_or_else(|| not_open(&item.uri))?;
                document.change(content_changes);
                document.problems(item.version)
            }
            DidCloseTextDocument::METHOD => {
                let uri = from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri;
                self.documents.remove(&uri);
                PublishDiagnosticsParams::new(uri, Vec::new(), None)
            }
            _ => return Ok(None),
        }))
    }
}

fn not_open(uri: &Url) -> String {
    format!("{uri} is not open.")
}
