//! The steps of a turn. Each leads to its line and block.

use crate::app::Message;
use crate::widgets::{Icon, Sender, empty_state, text, with_code};
use tableread_canvas::shortened;
use tableread_language::Analysis;
use tableread_language::program::Program;
use tableread_runtime::value::{Object, Value, literal};
use tableread_runtime::{ActionResult, Decision, Event as Happening, Phase, Request, Step};
use tableread_verify::{Conversation, Turn};
use yew::prelude::*;

/// The most steps that are listed. A loop can make many thousands.
const MOST_STEPS: usize = 500;

/// One step in words.
struct Row {
    icon: Icon,
    class: &'static str,
    /// Code stands between backticks.
    title: String,
    detail: String,
}

pub fn trace(analysis: &Analysis, conversation: &Conversation, turn: Option<&Turn>, send: &Sender) -> Html {
    let Some(turn) = turn else {
        return empty_state(
            Icon::Branch,
            "No turn yet",
            "Send a message, and see each condition, action and decision that led to the reply.",
        );
    };
    let program = &analysis.program;
    let mut reasons = turn.reasons.iter();
    let skipped = turn.steps.len().saturating_sub(MOST_STEPS);
    let steps = turn.steps.iter().enumerate().filter_map(|(index, step)| {
        let request = if let Happening::Model(request, _) = &step.event { Some(request) } else { None };
        let reason =
            request.and_then(|_| reasons.next()).map(|reason| reason.as_deref().unwrap_or("As recorded."));
        if index < skipped {
            return None;
        }
        let (Row { icon, class, title, detail }, span) = (describe(program, step), step.span);
        Some(html! {
            <li {class}>
                <button type="button" onclick={send.on_click(move || Message::Select(Some(span)))}>
                    {icon.html()}
                    <span>
                        {with_code(&title)}
                        if !detail.is_empty() { {text("small", "values", detail)} }
                        if let Some(reason) = reason { <small>{with_code(reason)}</small> }
                    </span>
                    {text("span", "line", format!("Line {}", analysis.line(span)))}
                </button>
                if let Some(request) = request { {prompt(program, conversation, request)} }
            </li>
        })
    });
    html! {
        <ol class="trace">
            if skipped > 0 { {text("li", "phase", format!("{skipped} earlier steps are not shown"))} }
            {steps.collect::<Html>()}
        </ol>
    }
}

fn describe(program: &Program, step: &Step) -> Row {
    let row = |icon, class, title: String, detail: String| Row { icon, class, title, detail };
    let plain = |icon, class, title: &str| row(icon, class, title.to_owned(), String::new());
    let written =
        || shortened(program.text(step.span).lines().next().unwrap_or_default(), 120).replace('`', "'");
    match &step.event {
        Happening::Enter => {
            plain(Icon::Subagent, "enter", &step.subagent.map(|id| program[id].label()).unwrap_or_default())
        }
        Happening::Phase(Phase::Before) => plain(Icon::Script, "phase", "Before reasoning"),
        Happening::Phase(Phase::Instructions) => plain(Icon::Script, "phase", "Instructions"),
        Happening::Phase(Phase::After) => plain(Icon::Script, "phase", "After reasoning"),
        Happening::Condition { holds, reads } => {
            let values =
                reads.iter().map(|(span, value)| format!("{} = {}", program.text(*span), brief(value)));
            row(
                Icon::Branch,
                "logic",
                format!("`{}` is {holds}", written()),
                values.collect::<Vec<_>>().join("\n"),
            )
        }
        Happening::Assign { variable, old, new } => row(
            Icon::Variable,
            "logic",
            format!("Set `{}`", program[*variable].name),
            format!("{} → {}", brief(old), brief(new)),
        ),
        Happening::Action(invocation, result) => {
            let (name, inputs) = (invocation.callee.name(program), fields("in  ", &invocation.inputs));
            match result {
                ActionResult::Outputs(outputs) => {
                    row(Icon::Action, "logic", format!("Ran `{name}`"), inputs + &fields("out ", outputs))
                }
                ActionResult::Error(error) => {
                    row(Icon::Action, "error", format!("`{name}` failed"), inputs + error)
                }
            }
        }
        Happening::Model(_, Decision::Call { call, args }) => {
            row(Icon::Model, "model", format!("The model called `{call}`"), fields("", args))
        }
        Happening::Model(_, Decision::Say { .. }) => plain(Icon::Model, "model", "The model replied"),
        Happening::Transition(target) => {
            plain(Icon::Arrow, "logic", &format!("Went to `{}`", program[*target].name))
        }
        Happening::Delegate(target) => {
            plain(Icon::Arrow, "model", &format!("Consulted `{}`", program[*target].name))
        }
        Happening::Return(reply) => {
            row(Icon::Restart, "model", "The answer came back, unseen by the user".into(), reply.clone())
        }
        Happening::Reply(reply) => row(Icon::Chat, "said", "Said to the user".into(), reply.clone()),
        Happening::Render { format, inputs } => {
            row(Icon::Chat, "said", format!("Showed `{format}`"), fields("", inputs))
        }
        Happening::Escalate => plain(Icon::Person, "logic", "Handed over to a person"),
        Happening::EndSession => plain(Icon::Close, "logic", "Ended the session"),
        Happening::Dropped => {
            plain(Icon::Warning, "warning", &format!("Skipped `{}`, which Salesforce drops", written()))
        }
        Happening::Notice(notice) => plain(Icon::Info, "warning", notice),
        Happening::Error(message) => plain(Icon::Error, "error", message),
    }
}

pub fn brief(value: &Value) -> String {
    shortened(&literal(value), 400)
}

fn fields(lead: &str, object: &Object) -> String {
    object.iter().map(|(name, value)| format!("{lead}{name} = {}\n", brief(value))).collect()
}

/// What the model was given. Only the end of a long history is shown.
fn prompt(program: &Program, conversation: &Conversation, request: &Request) -> Html {
    const RECENT: usize = 12;
    let tools = &program[request.subagent].tools;
    let offered =
        request.tools(program).map(|tool| format!("{}: {}\n", tool.name, program.tool_description(tool)));
    let guard =
        |index: usize| tools[index].guard.as_ref().map(|guard| program.text(guard.span)).unwrap_or_default();
    let hidden =
        request.hidden.iter().map(|&index| format!("{}: needs {}\n", tools[index].name, guard(index)));
    let history = &conversation.state().history()[request.history.saturating_sub(RECENT)..request.history];
    let earlier =
        (request.history > RECENT).then(|| format!("({} earlier messages)\n", request.history - RECENT));
    let parts: [(&str, String); 5] = [
        ("System", request.system.clone()),
        (
            "History",
            earlier
                .into_iter()
                .chain(history.iter().map(|message| format!("{}: {message}\n", message.role())))
                .collect(),
        ),
        ("Instructions", request.reasoning.clone()),
        ("Tools offered", offered.collect()),
        ("Tools hidden", hidden.collect()),
    ];
    let shown = parts.iter().filter(|(_, content)| !content.is_empty());
    html! {
        <details>
            <summary>{"Prompt and tools"}</summary>
            {shown.flat_map(|(title, content)| [text("strong", "", *title), text("pre", "", content.trim_matches('\n'))]).collect::<Html>()}
        </details>
    }
}
