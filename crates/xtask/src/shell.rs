//! Runs programs from the workspace root, with the installed tools first on the path.

use anyhow::{Context, Result, ensure};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Shell {
    pub root: PathBuf,
    path: Vec<PathBuf>,
    variables: Vec<(&'static str, OsString)>,
}

pub fn step(text: &str) {
    eprintln!("\n==> {text}");
}

impl Shell {
    pub fn new() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"))
            .ancestors()
            .nth(2)
            .expect("xtask is two folders deep")
            .to_owned();
        let path = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        Shell { root, path, variables: vec![("TRUNK_SKIP_VERSION_CHECK", "true".into())] }
    }

    pub fn prefer(&mut self, folder: PathBuf) {
        self.path.insert(0, folder);
    }

    pub fn set(&mut self, name: &'static str, value: impl Into<OsString>) {
        self.variables.push((name, value.into()));
    }

    pub fn find(&self, program: &str) -> Option<PathBuf> {
        let endings: &[&str] = if cfg!(windows) { &[".exe", ".cmd"] } else { &[""] };
        let candidates = self
            .path
            .iter()
            .flat_map(|folder| endings.iter().map(move |ending| folder.join(format!("{program}{ending}"))));
        candidates.into_iter().find(|candidate| candidate.is_file())
    }

    /// `line` is split at spaces, so paths are added with `arg`.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let program = words.next().unwrap_or_default();
        let mut command = Command::new(self.find(program).unwrap_or_else(|| program.into()));
        command
            .args(words)
            .current_dir(&self.root)
            .env("PATH", env::join_paths(&self.path).unwrap_or_default());
        // Cargo describes this very package and toolchain in variables, which would mislead the builds it starts.
        for (name, _) in env::vars_os().filter(|(name, _)| {
            name == "CARGO"
                || ["CARGO_PKG_", "CARGO_MANIFEST_"]
                    .iter()
                    .any(|prefix| name.to_string_lossy().starts_with(prefix))
        }) {
            command.env_remove(name);
        }
        command.envs(self.variables.iter().cloned());
        command
    }

    pub fn run(&self, command: &mut Command) -> Result<()> {
        let words: Vec<_> = [command.get_program()]
            .into_iter()
            .chain(command.get_args())
            .map(|word| word.to_string_lossy().into_owned())
            .collect();
        let status = command.status().with_context(|| format!("could not start `{}`", words[0]))?;
        ensure!(status.success(), "`{}` failed", words.join(" "));
        Ok(())
    }

    pub fn line(&self, line: &str) -> Result<()> {
        self.run(&mut self.command(line))
    }

    /// What a command prints, if it exists and succeeds.
    pub fn output(&self, line: &str) -> Option<String> {
        let output = self.command(line).output().ok().filter(|output| output.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}
