//! The sheet of keyboard shortcuts.

use crate::widgets::{text, with_code};
use yew::prelude::*;

/// A heading, then a line for each shortcut with its keys before a tab.
const SHEET: [&str; 4] = [
    "Anywhere\n`Ctrl+Z`, `Ctrl+Shift+Z`\tUndo, redo\n`Ctrl+S`\tSave now\n`Alt+M`\tSwitch between canvas and script\n`Ctrl+K`\tAsk the assistant; `Esc` hides it",
    "In instructions\n`/`\tInsert logic\n`@`\tInsert a resource\n`Ctrl+B`, `Ctrl+I`\tBold, italic\n`Ctrl+A`\tSelect the line\n\
     `Ctrl+A+A`\tSelect the whole block of text\n`Ctrl+C`, `Ctrl+X`, `Ctrl+V`\tCopy, cut, paste\n`#`, `-`, `1.`, `---`\tHeading, list, numbered list, divider",
    "On a block's handle\n`Enter`\tOpen its menu\n`Alt+↑`, `Alt+↓`\tMove it, also from inside it\n`Ctrl+C`, `Ctrl+X`, `Ctrl+V`\tCopy it, cut it, paste after it\n`Delete`\tDelete it",
    "In the script\n`Ctrl+Space`, `@`\tComplete; `Tab` or `Enter` accepts\n`F12`, `Ctrl+Click`\tGo to the definition\n`Shift+F12`\tFind references\n`F2`\tRename\n\
     `Ctrl+.`\tFix the problem on this line\n`Ctrl+F`\tFind and replace\n`Shift+Alt+F`\tFormat\n`Esc`, then `Tab`\tLeave the editor",
];

pub fn sheet() -> Html {
    let section = |sheet: &str| {
        let row = |(keys, effect)| html! { <><dt>{with_code(keys)}</dt><dd>{with_code(effect)}</dd></> };
        let rows: Html = sheet.lines().filter_map(|line| line.split_once('\t')).map(row).collect();
        html! { <section>{text("h3", "", sheet.lines().next().unwrap_or_default())}<dl>{rows}</dl></section> }
    };
    SHEET
        .into_iter()
        .map(section)
        .chain([text("p", "remark", "On a Mac, Ctrl is Command and Alt is Option.")])
        .collect()
}
