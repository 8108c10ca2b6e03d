//! Statements and where they can stand, and the names that every script has.

use crate::program::{Function, SystemVariable};

/// What surrounds a statement or an expression.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Place {
    #[default]
    Setting,
    /// System instructions.
    System,
    Hook,
    /// A custom subagent's `on_exit`.
    Exit,
    Instructions,
    /// Under a reasoning action.
    Tool,
    /// The bindings of a `render`.
    Render,
    Workflow,
    /// What an executor does.
    Steps,
    /// The way from one node of a flow to the next.
    Next,
}

/// A kind of statement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Prose,
    If,
    Transition,
    Set,
    Run,
    Say,
    AskFor,
    Escalate,
    EndSession,
}

impl Place {
    /// The statements that Salesforce keeps here. Only under a reasoning action can an `if` hold another (R30).
    pub fn verbs(self, in_branch: bool) -> impl Iterator<Item = Verb> {
        use Verb::*;
        let verbs: &[Verb] = match self {
            Place::Setting | Place::Render => &[],
            Place::System => &[If, Prose],
            Place::Steps => &[Run, Set],
            Place::Next => &[Transition],
            Place::Hook => &[If, Transition, Set, Run, Escalate, EndSession],
            Place::Exit => &[If, Set, Run],
            Place::Instructions => &[If, Transition, Set, Run, Prose, AskFor, Escalate, EndSession],
            Place::Tool => &[If, Transition, Set, Run],
            Place::Workflow => &[Say, AskFor, Prose, If, Transition, Set, Run, Escalate],
        };
        verbs.iter().copied().filter(move |&verb| verb != If || !in_branch || self == Place::Tool)
    }
}

impl Verb {
    /// What the statement starts with.
    pub fn word(self) -> &'static str {
        match self {
            Verb::Prose => "|",
            Verb::If => "if",
            Verb::Transition => "transition",
            Verb::Set => "set",
            Verb::Run => "run",
            Verb::Say => "say",
            Verb::AskFor => "ask",
            Verb::Escalate => "escalate",
            Verb::EndSession => "end_session",
        }
    }
}

/// What a word of logic means.
pub fn about_word(word: &str) -> Option<&'static str> {
    Some(match word {
        "|" => "Text for the model. `{!…}` inserts a value.",
        "->" => "Opens logic, which runs from the top before the model is called.",
        "..." => "The model fills this in from the conversation.",
        "if" | "else" => "Takes the first branch whose test holds.",
        "transition" | "to" => "Leaves for another subagent, and does not come back.",
        "set" => "Stores a value in a variable.",
        "run" => "Runs an action for certain, without asking the model.",
        "with" => "Gives an input its value.",
        "available" => "Hides this from the model unless the test holds. Only the last one counts.",
        "say" => "Has the model say this, in its own words.",
        "ask" | "for" => "Has the model ask until the variable has a value.",
        "escalate" => "Hands the conversation to a person.",
        "end_session" => "Ends the conversation.",
        "mutable" => "The script can change this variable.",
        "linked" => "The platform fills this variable from its `source`. The script cannot change it.",
        _ => return None,
    })
}

/// The members of `@utils`.
pub const UTILITIES: [(&str, &str); 4] = [
    ("transition", "Lets the model leave for another subagent."),
    ("setVariables", "Lets the model store what the user said in variables."),
    ("escalate", "Lets the model hand the conversation to a person."),
    ("end_session", "Lets the model end the conversation."),
];

/// Objects of the platform, and the fields that a script may name.
pub const PLATFORM_FIELDS: [(&str, &[&str]); 3] = [
    ("MessagingSession", &["Id", "MessagingEndUserId", "EndUserLanguage"]),
    ("MessagingEndUser", &["ContactId"]),
    ("VoiceCall", &["Id"]),
];

impl Function {
    pub fn about(self) -> &'static str {
        match self {
            Function::Len => "The length of a text or a list.",
            Function::Min => "The smallest of some values.",
            Function::Max => "The largest of some values.",
            Function::Lower => "A text in lower case.",
            Function::Upper => "A text in upper case.",
            Function::Concat => "Texts joined into one.",
            Function::ToJson => "A value as JSON text.",
            Function::FromJson => "The value that JSON text stands for.",
            Function::JsonPath => "The part of a value that a path selects.",
            Function::Uuid => "A new identifier. Here it is the same in every replay.",
            Function::Now => "The time, in ISO 8601. Here the clock stands still.",
            Function::Strip => "A text without the spaces, or the given letters, at its ends.",
            Function::StartsWith => "Whether a text starts with another.",
            Function::EndsWith => "Whether a text ends with another.",
            Function::Capitalize => "A text with only its first letter in upper case.",
            Function::Join => "The items of a list, with a text between them.",
            Function::Split => "The parts of a text, cut at spaces or at another text.",
            Function::SplitLines => "The lines of a text.",
            Function::Abs => "A number without its sign.",
            Function::Round => "A number rounded, to so many decimals or to none.",
            Function::Sum => "The sum of a list of numbers.",
            Function::ParseJson => Function::FromJson.about(),
            Function::Message => "A message, from an object with its `parts`.",
            Function::Artifact => "A result, from an object with its `name` and `parts`.",
            Function::Parts => "A list of parts, from parts and lists of them.",
            Function::TextPart => "A part that holds text.",
            Function::DataPart => "A part that holds an object.",
            Function::FilePart => "A part that holds the address of a file.",
        }
    }
}

impl SystemVariable {
    pub fn about(self) -> &'static str {
        match self {
            SystemVariable::UserInput => "The user's latest message.",
            SystemVariable::UserId => "The user's id.",
            SystemVariable::CurrentModality => "Whether the conversation is text or voice.",
            SystemVariable::CurrentConnection => "The channel that the user is on.",
            SystemVariable::LastReply => "The agent's latest reply.",
            SystemVariable::UploadedFiles => "The files that the user has sent.",
        }
    }
}
