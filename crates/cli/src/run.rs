//! `tableread run`.

use crate::{Format, Status, input};
use std::io::{IsTerminal, Result, Write, stdin};
use std::path::Path;
use tableread_language::{Analysis, Severity};
use tableread_runtime::Outcome;
use tableread_syntax::counted;
use tableread_verify::{Conversation, Turn};

pub fn run(path: &Path, messages: Vec<String>, format: Format) -> Result<Status> {
    let analysis = input::script(path)?;
    let mut status = warn_of_errors(path, &analysis);
    let mut conversation = Conversation::new(analysis.program.clone());
    let is_interactive = messages.is_empty() && stdin().is_terminal();
    // With JSON on standard output, a person at the keyboard still needs to see the replies.
    let mut chat: Box<dyn Write> = match format {
        Format::Text => Box::new(anstream::stdout()),
        Format::Json if is_interactive => Box::new(anstream::stderr()),
        Format::Json => Box::new(std::io::sink()),
    };
    if is_interactive {
        writeln!(chat, "The replies come from a mock model. Press Ctrl-D to leave.")?;
    }
    if let Some(welcome) = &conversation.welcome {
        writeln!(chat, "agent: {welcome}")?;
    }
    let mut messages: Box<dyn Iterator<Item = Result<String>>> = match messages.is_empty() {
        true => Box::new(stdin().lines()),
        false => Box::new(messages.into_iter().map(Ok)),
    };
    while conversation.state().closed().is_none() {
        if is_interactive {
            write!(chat, "you:   ").and_then(|()| chat.flush())?;
        }
        let Some(message) = messages.next().transpose()? else { break };
        if message.trim().is_empty() {
            continue;
        }
        if !is_interactive {
            writeln!(chat, "you:   {message}")?;
        }
        let turn = conversation.say(&message);
        status = status.max(Status::faulty_if(turn.outcome == Some(Outcome::Error)));
        show(&turn, path, &analysis, &mut chat)?;
    }
    if !is_interactive && messages.next().is_some() {
        eprintln!("tableread: the conversation was closed, so the remaining messages were not sent");
    }
    if format == Format::Json {
        writeln!(std::io::stdout(), "{}", serde_json::to_string_pretty(&conversation.as_test())?)?;
    }
    Ok(status)
}

/// A script with errors still runs, but Salesforce would not take it.
pub fn warn_of_errors(path: &Path, analysis: &Analysis) -> Status {
    let errors = analysis.count(Severity::Error);
    if errors > 0 {
        eprintln!("tableread: {} has {}; see `tableread check`", path.display(), counted(errors, "error"));
    }
    Status::faulty_if(errors > 0)
}

fn show(turn: &Turn, path: &Path, analysis: &Analysis, chat: &mut dyn Write) -> Result<()> {
    let actions = turn.actions(&analysis.program);
    let ran = if actions.is_empty() { String::new() } else { format!("; ran {}", actions.join(", ")) };
    writeln!(chat, "       ({}{ran})", turn.subagents(&analysis.program).join(" > "))?;
    turn.printed().try_for_each(|line| writeln!(chat, "print: {line}"))?;
    if let Some((step, message)) = turn.error() {
        writeln!(chat, "error: {}:{}: {message}", path.display(), analysis.line(step.span))?;
    }
    turn.replies().try_for_each(|reply| writeln!(chat, "agent: {reply}"))?;
    match turn.outcome {
        Some(Outcome::Escalated) => writeln!(chat, "       (handed over to a person)"),
        Some(Outcome::Ended) => writeln!(chat, "       (the agent ended the session)"),
        _ => Ok(()),
    }
}
