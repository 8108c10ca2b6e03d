//! Finds or installs the Chromium that the browser tests drive.

use crate::shell::{Shell, step};
use anyhow::Result;

/// The tests read this. Without it they use Playwright's own browser.
const SETTING: &str = "TABLEREAD_CHROMIUM";

pub fn install(shell: &mut Shell) -> Result<()> {
    if std::env::var_os(SETTING).is_some() {
        return Ok(());
    }
    let find = |shell: &Shell| {
        ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(|name| shell.find(name))
    };
    // Ubuntu's package of that name is only a pointer to a snap.
    let is_debian = std::fs::read_to_string("/etc/os-release")
        .is_ok_and(|release| release.lines().any(|line| line == "ID=debian"));
    if find(shell).is_none() && is_debian && shell.output("id -u").as_deref() == Some("0") {
        step("Installing Chromium from Debian");
        shell.line("apt-get update -qq")?;
        shell.run(
            shell
                .command("apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core")
                .env("DEBIAN_FRONTEND", "noninteractive"),
        )?;
    }
    match find(shell) {
        Some(chromium) => shell.set(SETTING, chromium),
        None => {
            step("Installing Playwright's Chromium, unless it is there");
            shell.line("npx playwright install chromium")?;
        }
    }
    Ok(())
}
