//! Runs Python in a process of its own, which can crash or hang without taking the command along.

use crate::Status;
use serde_json::json;
use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{Result, Write, read_to_string, stdin, stdout};
use std::process::{Command, Stdio, exit};
use std::thread;
use std::time::Duration;

/// The interpreter's own limits come long before this.
const BACKSTOP: Duration = Duration::from_secs(10);
const OVERDUE: i32 = 3;

/// Deeply nested values need more than some systems give a thread.
const STACK: usize = 16 << 20;

thread_local! {
    static KNOWN: RefCell<HashMap<String, String>> = RefCell::default();
}

pub fn run(job: &str) -> Option<String> {
    let fresh = || {
        let failure = |error| json!({ "error": format!("Python could not start: {error}") }).to_string();
        delegate(job).unwrap_or_else(failure)
    };
    Some(KNOWN.with_borrow_mut(|known| known.entry(job.to_owned()).or_insert_with(fresh).clone()))
}

fn delegate(job: &str) -> Result<String> {
    let mut command = Command::new(std::env::current_exe()?);
    let mut child =
        command.arg("python").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    child.stdin.take().map(|mut input| input.write_all(job.as_bytes())).transpose()?;
    let output = child.wait_with_output()?;
    let error = match output.status.code() {
        Some(0) => return Ok(String::from_utf8_lossy(&output.stdout).into()),
        Some(OVERDUE) => format!("The code was stopped after {} seconds.", BACKSTOP.as_secs()),
        _ => "The code crashed the interpreter, most likely for lack of memory.".into(),
    };
    Ok(json!({ "error": error }).to_string())
}

/// The child's side. It keeps the time itself, so that it ends even if its parent is gone.
pub fn serve() -> Result<Status> {
    let job = read_to_string(stdin())?;
    thread::spawn(|| {
        thread::sleep(BACKSTOP);
        exit(OVERDUE)
    });
    let work = thread::Builder::new().stack_size(STACK).spawn(move || tableread_python::run(&job))?;
    let Ok(reply) = work.join() else { return Ok(Status::Faulty) };
    stdout().write_all(reply.as_bytes()).map(|()| Status::Fine)
}
