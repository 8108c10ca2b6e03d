//! Finds or installs the browsers that the tests drive.

use crate::shell::{Shell, step};
use anyhow::Result;

struct Browser {
    /// The tests read this. Without it they use Playwright's own build.
    setting: &'static str,
    /// The first is Debian's package too.
    programs: &'static [&'static str],
    playwright_name: &'static str,
}

const BROWSERS: [Browser; 2] = [
    Browser {
        setting: "TABLEREAD_CHROMIUM",
        programs: &["chromium", "chromium-browser", "google-chrome"],
        playwright_name: "chromium",
    },
    Browser { setting: "TABLEREAD_FIREFOX", programs: &["firefox-esr"], playwright_name: "firefox" },
];

pub fn install_all(shell: &mut Shell) -> Result<()> {
    BROWSERS.iter().try_for_each(|browser| install(shell, browser))
}

pub fn install_chromium(shell: &mut Shell) -> Result<()> {
    install(shell, &BROWSERS[0])
}

fn install(shell: &mut Shell, &Browser { setting, programs, playwright_name }: &Browser) -> Result<()> {
    if std::env::var_os(setting).is_some() {
        return Ok(());
    }
    let find = |shell: &Shell| programs.iter().find_map(|name| shell.find(name));
    // Ubuntu's packages are only pointers to snaps.
    let is_debian = std::fs::read_to_string("/etc/os-release")
        .is_ok_and(|release| release.lines().any(|line| line == "ID=debian"));
    if find(shell).is_none() && is_debian && shell.output("id -u").as_deref() == Some("0") {
        let package = programs[0];
        step(&format!("Installing {package} from Debian"));
        shell.line("apt-get update -qq")?;
        let install = format!("apt-get install -y -qq --no-install-recommends {package} fonts-dejavu-core");
        shell.run(shell.command(&install).env("DEBIAN_FRONTEND", "noninteractive"))?;
    }
    match find(shell) {
        Some(program) => shell.set(setting, program),
        None => {
            step(&format!("Installing Playwright's {playwright_name}, unless it is there"));
            shell.line(&format!("npx playwright install {playwright_name}"))?;
        }
    }
    Ok(())
}
