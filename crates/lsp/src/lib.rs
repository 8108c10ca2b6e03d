//! A language server: the analysis and the `ide` crate in the words of the Language Server Protocol.
//! It holds no rules of the language.

mod capabilities;
mod document;
mod editing;
mod outline;
mod reading;
mod server;

use lsp_server::{ErrorCode, Message};
use serde_json::json;
use server::{Phase, Server};
use std::io::{BufRead, ErrorKind, Result, Write};

/// Serves one editor until it leaves. True if it asked for a shutdown first, as it should.
pub fn serve(mut input: impl BufRead, mut output: impl Write) -> Result<bool> {
    let mut server = Server::default();
    loop {
        match Message::read(&mut input) {
            Ok(None) => break,
            Ok(Some(Message::Notification(notice))) if notice.method == "exit" => break,
            Ok(Some(message)) => server.receive(message).map_or(Ok(()), |reply| reply.write(&mut output))?,
            Err(error) if error.kind() == ErrorKind::InvalidData => unreadable(&error, &mut output)?,
            Err(error) => return Err(error),
        }
    }
    Ok(server.phase == Phase::ShutDown)
}

/// The answer has a null id, which the library's `Response` cannot hold.
fn unreadable(problem: &std::io::Error, output: &mut impl Write) -> Result<()> {
    let message = tableread_syntax::shortened(&problem.to_string(), 200);
    let error = json!({ "code": ErrorCode::ParseError as i32, "message": message });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
