//! `cargo xtask`: every task installs what it needs.

mod browser;
mod python;
mod shell;
mod size;
mod tools;

use anyhow::{Result, bail};
use shell::{Shell, step};

const USAGE: &str = "\
usage: cargo xtask <task>

  serve [--port N]     build the page, serve it, and rebuild it on every change
  build                the site in dist/, the package in pkg/, the command in target/release/
  test                 formatting, lints, and the unit, conformance and browser tests
  bench [--peer FILE]  every published figure; FILE is a module with the official toolchain";

/// The crates that are only ever built for the browser.
const WASM_CRATES: [&str; 3] = ["tableread-web", "tableread-wasm", "tableread-worker"];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let task = match arguments.first().map(String::as_str) {
        Some("serve") => serve,
        Some("build") => build,
        Some("test") => test,
        Some("bench") => bench,
        _ => {
            eprintln!("{USAGE}");
            std::process::exit(2);
        }
    };
    task(&mut tools::install()?, &arguments[1..])
}

fn serve(shell: &mut Shell, options: &[String]) -> Result<()> {
    python::build(shell)?;
    step("Building and serving the page. The first build takes a few minutes");
    // Trunk's reloading script is inline, which the page's policy forbids.
    shell.run(shell.command("trunk serve --release --no-autoreload").args(options))
}

fn build(shell: &mut Shell, _: &[String]) -> Result<()> {
    build_site(shell)?;
    build_package(shell)?;
    step("Building the command");
    shell.line("cargo build --release --package tableread")
}

fn build_site(shell: &Shell) -> Result<()> {
    python::build(shell)?;
    step("Building the site");
    shell.line("trunk build --release")
}

fn build_package(shell: &mut Shell) -> Result<()> {
    tools::install_wasm_pack(shell)?;
    step("Building the npm package");
    shell.line("wasm-pack --log-level warn build crates/wasm --target web --mode no-install --out-dir ../../pkg --out-name tableread")?;
    std::fs::copy(shell.root.join("LICENSE"), shell.root.join("pkg/LICENSE"))?;
    for name in ["node.js", "python-node.js", "python.d.ts"] {
        std::fs::copy(shell.root.join("crates/wasm").join(name), shell.root.join("pkg").join(name))?;
    }
    python::pack(shell)?;
    shell.line(
        "npm --prefix pkg pkg set name=tableread files[]=node.js files[]=python* sideEffects[]=./node.js",
    )?;
    let exports = std::fs::read_to_string(shell.root.join("crates/wasm/exports.json"))?;
    let exports: String = exports.split_whitespace().collect();
    shell.line(&format!("npm --prefix pkg pkg set --json exports={exports}"))
}

fn test(shell: &mut Shell, _: &[String]) -> Result<()> {
    let [native, wasm] =
        ["--exclude", "--package"].map(|flag| WASM_CRATES.map(|name| format!("{flag} {name}")).join(" "));
    step("Checking formatting and lints");
    shell.line("cargo fmt --all --check")?;
    shell.line(&format!("cargo clippy --locked --workspace {native} --all-targets -- -D warnings"))?;
    shell.line(&format!("cargo clippy --locked {wasm} --target wasm32-unknown-unknown -- -D warnings"))?;
    shell.line("npm run --silent lint")?;
    step("Running the unit and conformance tests");
    shell.line(&format!("cargo test --locked --workspace {native}"))?;
    build_site(shell)?;
    let is_within_budget = size::report(&shell.root.join("dist"))?;
    build_package(shell)?;
    browser::install_all(shell)?;
    step("Running the browser and package tests");
    shell.line("npm run --silent test")?;
    if !is_within_budget {
        bail!("the first load or the embed script is over its budget");
    }
    Ok(())
}

fn bench(shell: &mut Shell, options: &[String]) -> Result<()> {
    build(shell, &[])?;
    browser::install_chromium(shell)?;
    size::report(&shell.root.join("dist"))?;
    step("Agreement with Salesforce, and the mock model's routing");
    shell.line("cargo test --package tableread-tests -- --nocapture --test-threads 1 verdicts official_json generated main_action routing link_lengths")?;
    step("Timing");
    shell.run(shell.command("npm run --silent bench --").args(options))
}
