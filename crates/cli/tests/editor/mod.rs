//! An editor with one document, joined to `tableread lsp`. It counts positions by itself.

use async_lsp::lsp_types::notification::{
    DidChangeTextDocument, DidOpenTextDocument, Exit, Initialized, Notification, PublishDiagnostics,
};
use async_lsp::lsp_types::request::{Initialize, Request, Shutdown};
use async_lsp::{MainLoop, ServerSocket, router::Router};
use serde_json::{Value, from_value, json};
use std::ops::ControlFlow;
use std::process::Stdio;
use std::time::Duration;
use tokio::process::{Child, Command};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::time::timeout;
use tokio_util::compat::{TokioAsyncReadCompatExt, TokioAsyncWriteCompatExt};

pub const URI: &str = "file:///first.agent";
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Editor {
    process: Child,
    server: ServerSocket,
    problems: UnboundedReceiver<Value>,
}

impl Editor {
    pub async fn start(takes_snippets: bool) -> Self {
        let (sender, problems) = unbounded_channel();
        let (client, server) = MainLoop::new_client(|_| {
            let mut router = Router::new(sender);
            router.notification::<PublishDiagnostics>(|sender, published| {
                sender.send(json!(published.diagnostics)).unwrap();
                ControlFlow::Continue(())
            });
            router
        });
        let mut command = Command::new(env!("CARGO_BIN_EXE_tableread"));
        command.args(["lsp", "--stdio"]).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        let mut process = command.spawn().unwrap();
        let (output, input) = (process.stdout.take().unwrap(), process.stdin.take().unwrap());
        tokio::spawn(client.run_buffered(output.compat(), input.compat_write()));
        let editor = Editor { process, server, problems };
        let completion = json!({ "completionItem": { "snippetSupport": takes_snippets } });
        let hello = json!({ "capabilities": { "textDocument": { "completion": completion } } });
        editor.ask::<Initialize>(hello).await.unwrap();
        editor.tell::<Initialized>(json!({}));
        editor
    }

    /// Gives the problems that the server then publishes.
    pub async fn open(&mut self, text: &str) -> Value {
        let document = json!({ "uri": URI, "languageId": "agentscript", "version": 1, "text": text });
        self.tell::<DidOpenTextDocument>(json!({ "textDocument": document }));
        timeout(PATIENCE, self.problems.recv()).await.unwrap().unwrap()
    }

    /// Likewise.
    pub async fn insert(&mut self, caret: &Value, text: &str) -> Value {
        self.tell::<DidChangeTextDocument>(json!({
            "textDocument": { "uri": URI, "version": 2 },
            "contentChanges": [{ "range": { "start": caret, "end": caret }, "text": text }],
        }));
        timeout(PATIENCE, self.problems.recv()).await.unwrap().unwrap()
    }

    pub async fn ask<R: Request>(&self, mut params: Value) -> Result<Value, String> {
        params["textDocument"] = json!({ "uri": URI });
        let answer = timeout(PATIENCE, self.server.request::<R>(from_value(params).unwrap())).await.unwrap();
        answer.map(|result| json!(result)).map_err(|error| error.to_string())
    }

    pub async fn stop(mut self) {
        self.server.request::<Shutdown>(()).await.unwrap();
        self.tell::<Exit>(Value::Null);
        assert!(timeout(PATIENCE, self.process.wait()).await.unwrap().unwrap().success());
    }

    fn tell<N: Notification>(&self, params: Value) {
        self.server.notify::<N>(from_value(params).unwrap()).unwrap();
    }
}

/// The position just after the first `words`.
pub fn at(text: &str, words: &str) -> Value {
    position(&text[..text.find(words).unwrap() + words.len()])
}

fn position(before: &str) -> Value {
    let line = before.rsplit('\n').next().unwrap();
    json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() })
}

pub fn applied(text: &str, edits: &Value) -> String {
    let offset = |wanted: &Value| {
        (0..=text.len()).find(|&at| text.get(..at).is_some_and(|before| position(before) == *wanted)).unwrap()
    };
    let mut edits = edits.as_array().unwrap().clone();
    edits.sort_by_cached_key(|edit| offset(&edit["range"]["start"]));
    edits.iter().rev().fold(text.to_owned(), |mut text, edit| {
        let replaced = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
        text.replace_range(replaced, edit["newText"].as_str().unwrap());
        text
    })
}
