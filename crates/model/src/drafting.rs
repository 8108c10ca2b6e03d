//! Has a real model answer a request to the assistant, and mend its own draft until it adds no error.

use crate::answer::Answer;
use crate::failure::quoted;
use crate::tools::function;
use crate::{Line, Stop};
use serde::Deserialize;
use serde_json::{Value, json};
use tableread_assistant::{Context, Item, Proposal, Reply, check_draft};
use tableread_language::Analysis;
use tableread_syntax::{Span, shortened};

const BRIEF: &str = include_str!("brief.md");

/// How many drafts the model may write for one request.
const TRIES: usize = 3;

/// The most problems that the model, or the user, is told of at once.
const MOST_FAULTS: usize = 20;

#[derive(Deserialize)]
struct Draft {
    #[serde(default)]
    title: String,
    edits: Vec<Replacement>,
}

#[derive(Deserialize)]
struct Replacement {
    #[serde(default)]
    find: String,
    replace: String,
}

/// `earlier` has the requests before this one, each with what was answered.
pub fn draft(
    line: &mut Line,
    context: &Context,
    earlier: &[(String, String)],
    request: &str,
) -> Result<Reply, Stop> {
    let said = |role: &str, content: &str| json!({"role": role, "content": content});
    let mut messages = vec![said("system", BRIEF)];
    messages.extend(earlier.iter().flat_map(|(asked, told)| [said("user", asked), said("assistant", told)]));
    messages.push(said("user", &question(context, request)));
    let mut faults = Vec::new();
    for attempt in 1..=TRIES {
        let note = match attempt {
            1 => "is working on it…".into(),
            _ => format!("is mending its draft, try {attempt} of {TRIES}…"),
        };
        let body = json!({"messages": messages, "tools": tools(), "parallel_tool_calls": false});
        let (name, arguments) = match line.complete(body, &note)? {
            Answer::Text(text) if faults.is_empty() => return Ok(Reply { text, ..Reply::default() }),
            // It may well claim to have made the change.
            Answer::Text(_) => break,
            Answer::Call { name, arguments } => (name, arguments),
        };
        match carry_out(context, &name, &arguments) {
            Ok(reply) => return Ok(reply),
            Err(found) => faults = found.into_iter().take(MOST_FAULTS).collect(),
        }
        // Endpoints reject a history with a call that is not well formed, so this is told in words.
        messages.push(said("assistant", &format!("I called {name} with {arguments}")));
        messages.push(said(
            "user",
            &format!(
                "Nothing was changed:\n{}\n\nCall edit_script again with all the edits, to the script as I gave it.",
                faults.join("\n")
            ),
        ));
    }
    Ok(Reply {
        text: "The model could not write a draft that passes the checks, so there is nothing to accept. \
               This is what was wrong with its last one."
            .into(),
        items: faults.into_iter().map(|text| Item { text, ..Item::default() }).collect(),
        ..Reply::default()
    })
}

fn tools() -> Value {
    let text = |description: &str| json!({"type": "string", "description": description});
    let edit = json!({
        "type": "object",
        "properties": {
            "find": text("Text that stands exactly once in the script. Empty, to add to its end."),
            "replace": text("What takes its place, with the right indentation."),
        },
        "required": ["find", "replace"],
    });
    let change =
        json!({"title": text("The change, in a few words."), "edits": {"type": "array", "items": edit}});
    let wish = text(
        "`Review my agent`, `Explain this turn`, or a claim in the form `Test that a refund needs verification`.",
    );
    json!([
        function("edit_script", "Proposes a change to the script.", change, &["title", "edits"]),
        function(
            "analyse",
            "Reviews the script, tests a claim against every conversation, or explains a turn of the chat.",
            json!({"request": wish}),
            &["request"],
        ),
    ])
}

fn question(context: &Context, request: &str) -> String {
    let analysis = Analysis::new(context.script.as_str());
    let mut parts = vec![format!("<script>\n{}\n</script>", plain(&context.script).trim_end())];
    let problems = analysis.diagnostics.iter().take(MOST_FAULTS);
    parts.extend(problems.map(|one| format!("Problem on line {}: {}", analysis.line(one.span), one.message)));
    if let Some(offset) = context.offset.filter(|&offset| offset as usize <= context.script.len()) {
        let line = analysis.line(Span { start: offset, end: offset });
        let text = context.script.lines().nth(line as usize - 1).unwrap_or_default();
        parts.push(format!("Selected is line {line}: {}", text.trim()));
    }
    parts.push(format!("Request: {request}"));
    parts.join("\n\n")
}

/// An error has a sentence for each fault, which the model and the user can both read.
fn carry_out(context: &Context, name: &str, arguments: &str) -> Result<Reply, Vec<String>> {
    let malformed = |fault: &str| vec![format!("The arguments of `{name}` were malformed: {fault}.")];
    match name {
        "analyse" => {
            let given: Value = serde_json::from_str(arguments).unwrap_or_default();
            let request = given["request"].as_str().ok_or_else(|| malformed("`request` is missing"))?;
            Ok(tableread_assistant::ask(context, request))
        }
        "edit_script" => {
            let draft = serde_json::from_str(arguments).map_err(|error| malformed(&error.to_string()))?;
            let proposal = propose(&context.script, draft)?;
            Ok(Reply {
                text:
                    "Here is a draft. It adds no error, but only you can tell whether it does what you meant."
                        .into(),
                items: vec![Item { proposal: Some(proposal), ..Item::default() }],
                ..Reply::default()
            })
        }
        _ => Err(vec![format!("There is no tool called `{}`.", quoted(name))]),
    }
}

fn propose(script: &str, Draft { title, edits }: Draft) -> Result<Proposal, Vec<String>> {
    let mut text = plain(script);
    for Replacement { find, replace } in edits {
        let (find, replace) = (plain(&find), plain(&replace));
        text = match text.matches(&find).count() {
            _ if find.trim().is_empty() => appended(text, &replace),
            1 => text.replacen(&find, &replace, 1),
            0 => return Err(vec![format!("The script does not have the text `{}`.", quoted(&find))]),
            count => {
                return Err(vec![format!(
                    "The text `{}` stands {count} times in the script.",
                    quoted(&find)
                )]);
            }
        };
    }
    let proposal = check_draft(script, &text).map_err(|errors| with_lines(errors, &text))?;
    match title.trim() {
        _ if proposal.edits.is_empty() => Err(vec!["The edits change nothing.".into()]),
        "" => Ok(proposal),
        title => Ok(Proposal { title: shortened(title, 120), ..proposal }),
    }
}

/// Nobody has seen the draft whole, so the number of a line in it says little.
fn with_lines(errors: Vec<String>, draft: &str) -> Vec<String> {
    let with_line = |error: &String| {
        let (number, message) = error.strip_prefix("Line ")?.split_once(": ")?;
        let line = draft.lines().nth(number.parse::<usize>().ok()?.checked_sub(1)?)?;
        Some(format!("In `{}`: {message}", quoted(line)))
    };
    errors.into_iter().map(|error| with_line(&error).unwrap_or(error)).collect()
}

fn appended(script: String, block: &str) -> String {
    let gap = match () {
        () if script.is_empty() || script.ends_with("\n\n") => "",
        () if script.ends_with('\n') => "\n",
        () => "\n\n",
    };
    format!("{script}{gap}{}\n", block.trim_matches('\n'))
}

/// Models do not keep line ends. Applying a proposal puts the file's own back.
fn plain(text: &str) -> String {
    text.replace("\r\n", "\n")
}
