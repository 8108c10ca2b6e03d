//! `tableread import`: a script from a legacy agent.

use crate::Status;
use crate::input::{self, about};
use std::io::{Result, Write};
use std::path::Path;
use tableread_interop::{Files, Imported, import_legacy, import_legacy_text, is_legacy_file, legacy_agents};
use tableread_language::{Analysis, SCRIPT_LIMIT, Severity};
use tableread_project::DOCUMENT_LIMIT;

pub fn import(path: &Path) -> Result<Status> {
    let Imported { script, review } = if path.is_dir() || is_legacy_file(&slashed(path)) {
        metadata(path)?
    } else {
        import_legacy_text(&input::text(path, SCRIPT_LIMIT)?).map_err(|problem| about(path, problem))?
    };
    std::io::stdout().write_all(script.as_bytes())?;
    let notes: String = review.iter().map(|note| format!("- {note}\n")).collect();
    write!(std::io::stderr(), "To review:\n{notes}")?;
    Ok(Status::faulty_if(Analysis::new(script).count(Severity::Error) > 0))
}

fn metadata(path: &Path) -> Result<Imported> {
    let chosen = path.canonicalize().map_err(|error| about(path, error))?;
    let root = root_of(&chosen);
    let files = files_in(root)?;
    let mut planners = legacy_agents(&files);
    planners.retain(|planner| root.join(planner).starts_with(&chosen));
    match planners.as_slice() {
        [] => Err(about(path, "there is no legacy planner here (a .genAiPlannerBundle file)")),
        [planner] => import_legacy(&files, planner).map_err(|problem| about(path, problem)),
        several => {
            let paths: String =
                several.iter().map(|one| format!("\n  {}", root.join(one).display())).collect();
            Err(about(path, format!("there are several agents; import one of these:{paths}")))
        }
    }
}

/// A planner's bot, topics and actions lie beside its folder, or in any package of its DX project.
fn root_of(path: &Path) -> &Path {
    let holds_planners =
        |folder: &&Path| folder.ends_with("genAiPlannerBundles") || folder.ends_with("genAiPlanners");
    let project = path.ancestors().find(|folder| folder.join("sfdx-project.json").is_file());
    let beside = || path.ancestors().find(holds_planners)?.parent();
    project.or_else(beside).or_else(|| path.ancestors().find(|folder| folder.is_dir())).unwrap_or(path)
}

fn files_in(root: &Path) -> Result<Files> {
    let (mut files, mut room) = (Files::new(), DOCUMENT_LIMIT);
    for file in input::walk(root) {
        let file = file?;
        let name = slashed(file.strip_prefix(root).unwrap_or(&file));
        if is_legacy_file(&name) && file.is_file() {
            let bytes = input::bytes(&file, room)?;
            room = room.checked_sub(bytes.len()).ok_or_else(|| {
                about(
                    root,
                    format!("the metadata is larger than the limit of {} MB", DOCUMENT_LIMIT / 1_000_000),
                )
            })?;
            files.insert(name, bytes);
        }
    }
    Ok(files)
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
