//! What can be typed at the caret: keys, values, references and snippets.
//!
//! The caret's own line is half typed, so this reads its text rather than its tree.

use crate::outline::lines_at;
use crate::symbols::is_word;
use crate::{Scope, Want};
use tableread_language::program::{Function, Keyword, Modifier, Scalar};
use tableread_language::schema::{Field, Fields, Place, Shape, Verb, about_word};
use tableread_language::{Analysis, edits};
use tableread_syntax::{Kind, Role, Span, line_span, quote};

#[derive(Debug, PartialEq)]
pub struct Completions {
    /// Where the text that a completion replaces starts. It ends at the caret.
    pub start: u32,
    /// Not filtered by what was typed. The likeliest come first.
    pub items: Vec<Completion>,
}

#[derive(Debug, PartialEq)]
pub struct Completion {
    pub label: String,
    /// A type, or the like.
    pub detail: String,
    pub about: String,
    /// `${1:text}` is a place to fill in, and a tab is one level of indentation.
    pub snippet: String,
}

impl Completion {
    fn new(label: &str, snippet: impl Into<String>, about: &str) -> Self {
        Completion {
            label: label.to_owned(),
            detail: String::new(),
            about: about.to_owned(),
            snippet: snippet.into(),
        }
    }

    fn word(word: &str) -> Self {
        Completion::new(word, word, about_word(word).unwrap_or_default())
    }
}

pub fn completions(analysis: &Analysis, caret: u32) -> Option<Completions> {
    let source = analysis.source().as_str();
    let line = line_span(source, Span { start: caret, end: caret });
    let (before, after) = (
        source[line.start as usize..caret as usize].trim_start(),
        &source[caret as usize..line.end as usize],
    );
    let role =
        analysis.tree.tokens_from(caret.saturating_sub(1)).next().map_or(Role::Space, |(role, _)| role);
    let own = lines_at(analysis, caret.saturating_sub(1)).fold(Scope::root(analysis), Scope::enter);
    let is_spoken = own.line.is_some_and(|line| line.kind() == Kind::Say);
    let above = Scope::above(analysis, caret);
    let stem = before.trim_end_matches(|letter| is_word(letter) || letter == '.');
    let (lead, items) = match stem.strip_suffix('@').filter(|lead| !lead.ends_with(is_word)) {
        _ if role == Role::Comment => return None,
        Some(lead) if role == Role::Prose || is_spoken && role == Role::String => {
            (lead, references(own, Want::Prose, "{!", "}"))
        }
        Some(_) if role == Role::String => return None,
        Some(lead) if lead.rfind("{!") > lead.rfind('}') => {
            (lead, references(own, Want::Prose, "", if after.contains('}') { "" } else { "}" }))
        }
        Some(lead) => (lead, references(above, want(above, lead), "", "")),
        None if role == Role::Prose || own.line.is_some_and(|line| line.kind() == Kind::Template) => {
            return None;
        }
        None => words(above, before, after)?,
    };
    let typed = &before[lead.len()..];
    // Enter must end a line that is already complete.
    let is_complete = items.iter().any(|item| item.snippet == typed);
    (!is_complete && !items.is_empty()).then(|| Completions { start: caret - typed.len() as u32, items })
}

fn want(scope: Scope, lead: &str) -> Want {
    match lead.split_whitespace().collect::<Vec<_>>()[..] {
        [.., "to"] => Want::Destination,
        [.., "run"] => Want::Action,
        ["set"] | ["ask", "for"] => Want::Writable,
        ["when"] => Want::Connection,
        [key, ..] if let Some(key) = key.strip_suffix(':') => match scope.shape.entry(key, None) {
            Shape::Tool if !lead.contains('=') => Want::Tool,
            Shape::Tool | Shape::Declaration(_) => Want::Value,
            _ => Want::Setting,
        },
        _ => Want::Value,
    }
}

fn references(scope: Scope, want: Want, open: &str, close: &str) -> Vec<Completion> {
    let items = scope.resources(want).into_iter().map(|resource| {
        let label = resource.reference();
        let rest = if label == "@utils.transition" { " to @" } else { close };
        let detail = resource.ty.map(|ty| ty.to_string()).unwrap_or_default();
        Completion { detail, ..Completion::new(&label, [open, &label, rest].concat(), &resource.about) }
    });
    items.collect()
}

/// What comes before the word that is being typed, and what that word could be.
fn words<'a>(scope: Scope, before: &'a str, after: &str) -> Option<(&'a str, Vec<Completion>)> {
    let lead = before.trim_end_matches(is_word);
    if lead.is_empty() {
        return after.trim().is_empty().then(|| (lead, line_starts(scope)));
    }
    if lead.trim_end() == "with" {
        let input = |name: &str, about| Completion::new(name, format!("{} = ", edits::key(name)), about);
        return Some((lead, scope.inputs().iter().map(|one| input(&one.name, one.description())).collect()));
    }
    let (key, value) =
        before.split_once(": ").filter(|(key, _)| key.chars().all(is_word)).unwrap_or_default();
    let (value, field) = (value.trim_start(), scope.shape.field(key).filter(|_| !key.is_empty()));
    if let Some(field) = field.filter(|field| field.suggestions().next().is_some() && !field.is_named()) {
        // The closing quote is there already if a snippet wrote it.
        let length = |text: &str| text.len() + 2 - usize::from(after.starts_with('"'));
        let item = |text| Completion::new(&format!("\"{text}"), &quote(text)[..length(text)], "");
        let is_open = value.matches('"').count() < 2;
        return is_open
            .then(|| (&before[..before.len() - value.len()], field.suggestions().map(item).collect()));
    }
    if lead.matches('"').count() % 2 == 1 || lead.ends_with('.') {
        return None;
    }
    let items = match field.map(|field| field.shape) {
        Some(Shape::Flag) => ["True", "False"].map(Completion::word).into(),
        None if matches!(scope.shape, Shape::Declarations(_)) && !value.contains('=') => {
            types(scope, lead.split_once(':')?.1.trim())
        }
        _ if lead.len() == before.len() || lead.ends_with(": ") => return None,
        _ => {
            let call = |function: Function| {
                Completion::new(function.name(), format!("{}(${{1}})", function.name()), function.about())
            };
            let words =
                ["True", "False", "None", "and", "or", "not", "is", "if", "else", "to", "when", "for"];
            words
                .map(Completion::word)
                .into_iter()
                .chain(Function::all_in(scope.analysis.program.dialect).map(call))
                .collect()
        }
    };
    Some((lead, items))
}

/// `written` is what the declaration has so far.
fn types(scope: Scope, written: &str) -> Vec<Completion> {
    let takes_modifier = written.is_empty() && scope.field.is_some_and(|field| field.key == "variables");
    let modifiers = Modifier::names()
        .filter(|_| takes_modifier)
        .map(|word| Completion { snippet: format!("{word} "), ..Completion::word(word) });
    let takes_type = written.is_empty() || written.ends_with('[') || Modifier::named(written).is_some();
    let scalars = Scalar::names().filter(|name| takes_type && *name != "id").map(Completion::word);
    let list =
        (takes_type && !written.ends_with('[')).then(|| Completion::new("list", "list[${1:string}]", ""));
    modifiers.chain(scalars).chain(list).collect()
}

/// The keys and statements that can open a line.
fn line_starts(scope: Scope) -> Vec<Completion> {
    let has =
        |key| scope.line.is_some_and(|line| line.field(key).is_some_and(|entry| entry.node.text() != key));
    let fields = scope.fields().filter(|field| !field.key.ends_with('*') && !field.is_outdated);
    let mut items: Vec<_> = fields
        .filter(|field| {
            field.is_named() && !matches!(field.key, "start_agent" | "orchestrator") || !has(field.key)
        })
        .map(key)
        .collect();
    let mut add = |label: &str, snippet: &str| {
        items.push(Completion::new(
            label,
            snippet,
            label.split(' ').next().and_then(about_word).unwrap_or_default(),
        ));
    };
    if matches!(scope.shape, Shape::Tool | Shape::Run) {
        add("with", "with ");
    }
    match scope.shape {
        Shape::Run => add("set", "set @"),
        Shape::Tool => add("available when", "available when @"),
        _ => {}
    }
    for verb in scope.shape.place().iter().flat_map(|&place| scope.verbs(place, scope.in_branch)) {
        match verb {
            Verb::Prose => add("|", "| "),
            Verb::If => {
                add("if", "if ${1}:\n\t${2}");
                add("else if", "else if ${1}:\n\t${2}");
                add("else", "else:\n\t");
            }
            Verb::Transition if matches!(scope.shape, Shape::Tool) => {
                add("transition to", "if True:\n\ttransition to @")
            }
            Verb::Transition => add("transition to", "transition to @"),
            Verb::Set => add("set", "set @"),
            Verb::Run => add("run", "run @"),
            Verb::Say => add("say", "say \"${1}\""),
            Verb::AskFor => add("ask for", "ask for ${1}\n\tinstructions: \"${2}\""),
            Verb::Escalate | Verb::EndSession => add(verb.word(), verb.word()),
        }
    }
    items.extend(member(scope));
    items
}

fn key(field: &Field) -> Completion {
    let rest = match (field.shape, Keyword::named(field.key)) {
        (Shape::Named(fields), Some(_)) => &node_snippet(fields),
        (_, Some(Keyword::Subagent | Keyword::StartAgent)) => {
            " ${1:name}:\n\tdescription: \"${2}\"\n\treasoning:\n\t\tinstructions: ->\n\t\t\t| ${3}"
        }
        (_, Some(Keyword::Workflow)) => " ${1:name}:\n\tdescription: \"${2}\"\n\tsteps: ->\n\t\tsay \"${3}\"",
        (_, Some(Keyword::Connected)) => " ${1:name}:\n\tdescription: \"${2}\"\n\ttarget: \"agent://${3}\"",
        _ if field.is_named() => " ${1:name}:\n\t${2}",
        (Shape::Logic(Place::Instructions | Place::Workflow | Place::Steps | Place::Next), _) => ": ->\n\t",
        (Shape::Block(_) | Shape::Declarations(_) | Shape::Logic(_) | Shape::Subagent, _) => ":\n\t",
        (Shape::Items(_), _) => ":\n\t- ",
        (Shape::List, _) => ": [${1}]",
        (Shape::Reference, _) => ": @",
        (
            Shape::Flag | Shape::Number | Shape::Between(..) | Shape::Any | Shape::AnyOrList | Shape::Type,
            _,
        ) => ": ",
        _ => ": \"${1}\"",
    };
    Completion::new(field.key, [field.key, rest].concat(), field.about)
}

/// A node of a flow, with each field that every node of its kind needs.
fn node_snippet(fields: Fields) -> String {
    fn lines(fields: Fields) -> String {
        let required =
            fields.iter().filter(|field| field.is_required && field.belongs_with("kind", "").is_none());
        let line = |field: &Field| match field.shape {
            Shape::Block(inner) => format!("\n{}:{}", field.key, lines(inner)),
            Shape::Items(_) => "\nroutes:\n\t- target: ${}\n\t  when: ${}".into(),
            Shape::Logic(Place::Next) => format!("\n{}: ->\n\ttransition to ${{}}", field.key),
            Shape::Logic(Place::Instructions) => format!("\n{}: ->\n\t| ${{}}", field.key),
            Shape::Logic(_) => format!("\n{}: ->\n\t${{}}", field.key),
            Shape::Reference => format!("\n{}: ${{}}", field.key),
            _ => format!("\n{}: \"${{}}\"", field.key),
        };
        required.map(line).collect::<String>().replace('\n', "\n\t")
    }
    let whole = format!(" ${{1:name}}:{}", lines(fields));
    let mut pieces = whole.split("${}");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.zip(2..).fold(first, |snippet, (piece, number)| format!("{snippet}${{{number}}}{piece}"))
}

/// A whole variable, action or reasoning action. Its label keeps it out of the way of a name being typed.
fn member(scope: Scope) -> Option<Completion> {
    let snippet = match (scope.field?.key, scope.shape.entry("name", None)) {
        ("variables", _) => "${1:name}: mutable ${2:string} = ${3:\"\"}\n\tdescription: \"${4}\"",
        ("actions", Shape::Tool) if scope.analysis.program.is_flow() => "${1:name}: ${2}",
        ("actions", _) if scope.analysis.program.is_flow() => {
            "${1:name}:\n\tkind: \"mcp:tool\"\n\ttarget: \"mcp://${2}\"\n\ttool_name: \"${3}\""
        }
        ("actions", Shape::Tool) => "${1:name}: @utils.transition to ${2}",
        ("actions", _) => {
            "${1:name}:\n\tdescription: \"${2}\"\n\ttarget: \"flow://${3}\"\n\tinputs:\n\t\t${4:input}: string\n\toutputs:\n\t\t${5:output}: string"
        }
        _ => return None,
    };
    Some(Completion::new("+", snippet, "A new entry, with places to fill in."))
}
