//! Exactly what the model was given.

use crate::widgets::{Shared, text};
use tableread_runtime::Request;
use tableread_verify::{Conversation, brief};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub conversation: Shared<Conversation>,
    pub request: Shared<Request>,
}

/// A long history is written out only when it is opened.
#[component]
pub fn Prompt(Props { conversation, request }: &Props) -> Html {
    let is_open = use_state(|| false);
    let ontoggle = {
        let is_open = is_open.clone();
        move |_| is_open.set(!*is_open)
    };
    html! {
        <details class="prompt" {ontoggle}>
            <summary>{"Prompt and tools"}</summary>
            if *is_open { {parts(conversation, request)} }
        </details>
    }
}

fn parts(conversation: &Conversation, request: &Request) -> Html {
    let program = conversation.program();
    let tools = &program[request.subagent].tools;
    let offered = request.tools(program).map(|tool| {
        let inputs: Vec<_> = program.tool_parameters(tool).iter().map(|input| input.name.as_str()).collect();
        format!("{}({}): {}\n", tool.name, inputs.join(", "), program.tool_description(tool))
    });
    let hidden = request.hidden.iter().map(|&index| &tools[index]).map(|tool| {
        let guard = tool.guard.as_ref().map(|guard| guard.span).unwrap_or_default();
        let reads = request.hidden_by.iter().filter(|(read, _)| guard.contains(*read));
        let values: String =
            reads.map(|(read, value)| format!("  {} = {}\n", program.text(*read), brief(value))).collect();
        format!("{}: needs {}\n{values}", tool.name, program.text(guard))
    });
    let history = conversation.state().history()[..request.history].iter();
    let history = history.map(|message| format!("{}: {message}\n", message.role())).collect();
    let mut parts = [
        ("System", request.system.clone()),
        ("History", history),
        ("Instructions", request.reasoning.clone()),
        ("Tools offered", offered.collect()),
        ("Tools hidden", hidden.collect()),
    ];
    // A classifier reads its instructions before the history (R21).
    if !request.can_reply(program) {
        parts.swap(1, 2);
    }
    let shown = parts.iter().filter(|(_, content)| !content.is_empty());
    shown
        .flat_map(|(title, content)| {
            [text("strong", "", *title), text("pre", "", content.trim_matches('\n'))]
        })
        .collect()
}
