//! Finds the build tools, and installs those that are missing into a folder of our own.

use crate::shell::{Shell, step};
use anyhow::{Context, Result, bail, ensure};
use std::env::var_os;
use std::fs;
use std::path::{Path, PathBuf};

const TARGET: &str = "wasm32-unknown-unknown";
const RUST: &str = "1.96.0";
const CONDA_PACKAGES: &str = "rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 trunk wasm-pack binaryen";
const TRUNK: &str = "trunk@0.21.14";
const WASM_PACK: &str = "wasm-pack@0.13.1";
const BINARYEN: &str = "binaryen@123";

/// Older versions of wasm-opt do not know the instructions that Rust emits.
const OLDEST_BINARYEN: u32 = 121;

/// Where tools are installed. It is shared by all checkouts.
fn folder() -> Result<PathBuf> {
    let cache = || {
        var_os("XDG_CACHE_HOME")
            .or(var_os("LOCALAPPDATA"))
            .map(PathBuf::from)
            .or(std::env::home_dir().map(|home| home.join(".cache")))
    };
    var_os("TABLEREAD_TOOLS")
        .map(PathBuf::from)
        .or_else(|| Some(cache()?.join("tableread")))
        .context("set TABLEREAD_TOOLS to a folder for the build tools")
}

/// A shell in which the page can be built.
pub fn install() -> Result<Shell> {
    let (mut shell, tools) = (Shell::new(), folder()?);
    ensure!(shell.find("npm").is_some(), "Node.js 20 or later is needed, with npm");
    shell.prefer(tools.join("bin"));
    shell.prefer(tools.join("node_modules/.bin"));
    install_target(&mut shell, &tools)?;
    if shell.find("trunk").is_none() {
        cargo_install(&shell, TRUNK, &tools)?;
    }
    let binaryen = shell
        .output("wasm-opt --version")
        .and_then(|text| text.split(' ').find_map(|word| word.parse::<u32>().ok()));
    if binaryen < Some(OLDEST_BINARYEN) {
        step("Installing wasm-opt");
        shell.run(shell.command(&format!("npm install --no-save {BINARYEN} --prefix")).arg(&tools))?;
    }
    install_bindgen(&mut shell, &tools)?;
    install_packages(&shell)?;
    Ok(shell)
}

pub fn install_wasm_pack(shell: &Shell) -> Result<()> {
    if shell.find("wasm-pack").is_none() { cargo_install(shell, WASM_PACK, &folder()?) } else { Ok(()) }
}

fn has_target(shell: &Shell) -> bool {
    shell
        .output(&format!("rustc --print target-libdir --target {TARGET}"))
        .is_some_and(|folder| Path::new(&folder).is_dir())
}

fn is_new_enough(shell: &Shell) -> bool {
    let minor = |version: &str| version.split('.').nth(1)?.parse::<u32>().ok();
    shell.output("rustc --version").as_deref().and_then(minor) >= minor(RUST)
}

/// conda-forge comes before rustup, because it also works where rustup's servers cannot be reached.
fn install_target(shell: &mut Shell, tools: &Path) -> Result<()> {
    if has_target(shell) && is_new_enough(shell) {
        return Ok(());
    }
    if cfg!(unix) && shell.find("micromamba").is_some() {
        let conda = tools.join("conda");
        // An install that was interrupted leaves no stamp, and is done again.
        let stamp = conda.join("installed");
        if fs::read_to_string(&stamp).ok().as_deref() != Some(CONDA_PACKAGES) {
            step("Installing Rust for WebAssembly, Trunk, wasm-pack and wasm-opt from conda-forge");
            if conda.exists() {
                fs::remove_dir_all(&conda)?;
            }
            shell.run(
                shell
                    .command(&format!(
                        "micromamba create --yes --quiet --channel conda-forge {CONDA_PACKAGES} --prefix"
                    ))
                    .arg(&conda),
            )?;
            fs::write(stamp, CONDA_PACKAGES)?;
        }
        shell.prefer(conda.join("bin"));
    } else if shell.find("rustup").is_some() {
        if !is_new_enough(shell) {
            step(&format!("Installing Rust {RUST} with rustup"));
            shell.line(&format!("rustup toolchain install {RUST}"))?;
            shell.set("RUSTUP_TOOLCHAIN", RUST);
        }
        step("Adding the WebAssembly target with rustup");
        shell.line(&format!("rustup target add {TARGET}"))?;
    } else {
        bail!(
            "Rust {RUST} or later is needed, with the {TARGET} target; install it, or rustup, or micromamba"
        );
    }
    Ok(())
}

fn install_bindgen(shell: &mut Shell, tools: &Path) -> Result<()> {
    let manifest = fs::read_to_string(shell.root.join("Cargo.toml"))?;
    let pinned = manifest.lines().find_map(|line| line.strip_prefix("wasm-bindgen = \"=")?.strip_suffix('"'));
    let version = pinned.context("Cargo.toml does not pin wasm-bindgen")?;
    let own = tools.join(format!("wasm-bindgen-{version}"));
    shell.prefer(own.join("bin"));
    if shell.output("wasm-bindgen --version") != Some(format!("wasm-bindgen {version}")) {
        cargo_install(
            shell,
            &format!("wasm-bindgen-cli@{version} --no-default-features --bin wasm-bindgen"),
            &own,
        )?;
    }
    Ok(())
}

/// Unoptimised tools are fast enough, and build in a fraction of the time.
fn cargo_install(shell: &Shell, package: &str, root: &Path) -> Result<()> {
    step(&format!(
        "Installing {}. This takes a few minutes, once",
        package.split(' ').next().unwrap_or_default()
    ));
    shell.run(
        shell
            .command(&format!(
                "cargo install {package} --locked --debug --config profile.dev.debug=false --root"
            ))
            .arg(root),
    )
}

fn install_packages(shell: &Shell) -> Result<()> {
    let (wanted, stamp) =
        (fs::read(shell.root.join("package-lock.json"))?, shell.root.join("node_modules/.installed"));
    if fs::read(&stamp).ok().as_ref() != Some(&wanted) {
        step("Installing the npm packages");
        shell.line("npm ci")?;
        fs::write(stamp, wanted)?;
    }
    Ok(())
}
