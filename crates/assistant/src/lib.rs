//! Edits, reviews, tests and explains a script on request, with no model. `docs/assistant.md` is the manual.

mod draft;
mod exchange;

pub use draft::check_draft;
pub use exchange::{Change, Context, Item, Proposal, Reply};

use tableread_canvas::{Operation, Path, Spot, perform};
use tableread_language::Analysis;

pub fn ask(context: &Context, request: &str) -> Reply {
    let analysis = Analysis::new(context.script.as_str());
    let proposal = request.strip_prefix("Add a variable called ").and_then(|name| {
        let line = format!("{}: mutable string = \"\"", tableread_ide::as_name(name));
        let after =
            perform(&analysis, &[Operation::Insert(Spot::end(Path::of(&["variables"])), line)]).ok()?;
        let proposal = check_draft(&context.script, after.analysis.source()).ok()?;
        Some(Proposal { title: format!("Add the variable `{name}`"), ..proposal })
    });
    match proposal {
        Some(proposal) => Reply {
            text: "Here is the change.".into(),
            items: vec![Item { text: "It starts empty.".into(), span: None, proposal: Some(proposal) }],
            choices: Vec::new(),
        },
        None => Reply {
            text: "I did not understand that. Here is what I can do.".into(),
            choices: vec!["Add a variable called nickname".into()],
            items: Vec::new(),
        },
    }
}
