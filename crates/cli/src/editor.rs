//! `tableread lsp` and `completions`: the command's place in an editor and in a shell.

use crate::{Arguments, Status};
use clap::CommandFactory;
use clap_complete::Shell;
use std::io::{Result, Write, stdin, stdout};

pub fn serve() -> Result<Status> {
    tableread_lsp::serve(stdin().lock(), stdout().lock())
        .map(|was_shut_down| Status::faulty_if(!was_shut_down))
}

pub fn completions(shell: Shell) -> Result<Status> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "tableread", &mut script);
    stdout().write_all(&script).map(|()| Status::Fine)
}
