//! Has a real model make the decision that a conversation waits for.

use crate::answer::Answer;
use crate::failure::quoted;
use crate::tools::{Names, offer, read_arguments};
use crate::{Failure, Line, Stop};
use serde_json::{Value, json};
use std::rc::Rc;
use tableread_language::program::{Model, Program};
use tableread_runtime::{ActionResult, Decision, Message, Request};
use tableread_verify::Conversation;

/// Stands for the user where the model has spoken last, or nobody has. Endpoints would go on with the last message.
const GO_ON: &str = "(Go on, as your instructions say.)";

/// An endpoint that asks for a longer pause than this is not tried again unasked, in seconds.
const LONGEST_WAIT: u32 = 60;

#[derive(Debug, PartialEq)]
pub struct Decided {
    /// The model, and any sampling setting that its endpoint rejected.
    pub by: String,
    /// A failure, if the script allows for a retry.
    pub decision: Decision,
    /// How many seconds to wait before the next call.
    pub wait: u32,
}

pub fn decide(line: &mut Line, conversation: &Conversation) -> Result<Decided, Stop> {
    let waiting = conversation.waiting().ok_or(Failure::lasting("No turn is waiting for the model.", ""))?;
    let (program, request) = (conversation.program(), &*waiting.request);
    let history = &conversation.state().history()[..request.history];
    let model = program.model(request.subagent);
    line.choose(program.connection(request.subagent).into_iter().chain(model.name.as_deref()));
    let failures = failures(conversation);
    let (decision, wait) = match ask(line, program, request, history, &model) {
        // The last failure is not recorded, so the turn goes on waiting and nothing is lost.
        Err(Stop::Failed(Failure { reason, wait: Some(wait @ ..=LONGEST_WAIT), .. }))
            if failures < model.retries =>
        {
            (Decision::Fail { fail: reason }, wait.max(1 << failures.min(4)))
        }
        answer => (answer?, 0),
    };
    let unused: Vec<_> = line.rejected.iter().copied().filter(|name| !name.contains("tool")).collect();
    let without =
        if unused.is_empty() { String::new() } else { format!(", without {}", unused.join(" or ")) };
    Ok(Decided { by: format!("{}{without}", line.connection.model), decision, wait })
}

/// How often the call that waits has failed already.
fn failures(conversation: &Conversation) -> usize {
    let decisions = conversation.turns.last().into_iter().flat_map(|turn| turn.requests());
    decisions.fold(0, |count, (_, decision)| if let Decision::Fail { .. } = decision { count + 1 } else { 0 })
}

fn ask(
    line: &mut Line,
    program: &Program,
    request: &Request,
    history: &[Rc<Message>],
    model: &Model,
) -> Result<Decision, Stop> {
    let mut names = Names::default();
    let tools: Vec<_> = request.tools(program).map(|tool| (names.on_wire(&tool.name), tool)).collect();
    let can_reply = request.can_reply(program);
    let mut body = json!({
        "messages": messages(request, history, &mut names),
        "temperature": model.temperature,
        "top_k": model.top_k,
        "top_p": model.top_p,
    });
    if !tools.is_empty() {
        body["tools"] = tools.iter().map(|(name, tool)| offer(program, tool, name)).collect();
        body["tool_choice"] = (!can_reply).then_some("required").into();
        body["parallel_tool_calls"] = false.into();
    } else if !can_reply {
        return Err(Failure::lasting("The model must call a tool here, and every one is hidden.", "").into());
    }
    match line.complete(body, "is deciding…")? {
        Answer::Text(say) if can_reply => Ok(Decision::Say { say }),
        Answer::Text(text) => Err(Failure::passing(
            "The model answered in words where it must call a tool.",
            format!("It said: “{}”", quoted(&text)),
        )
        .into()),
        Answer::Call { name, arguments } => {
            let Some((_, tool)) = tools.iter().find(|(offered, _)| *offered == name) else {
                return Err(unknown(&name, tools.iter().map(|(name, _)| name.as_str()).collect()).into());
            };
            Ok(Decision::Call {
                call: tool.name.to_string(),
                args: read_arguments(program, tool, &arguments)?,
            })
        }
    }
}

fn unknown(name: &str, offered: Vec<&str>) -> Failure {
    let detail = match offered.is_empty() {
        true => "There is no tool on offer.".into(),
        false => format!("On offer: `{}`.", offered.join("`, `")),
    };
    Failure::passing(format!("The model called `{}`, a tool that it was not offered.", quoted(name)), detail)
}

/// The instructions join the system text, since many chat templates refuse or drop a system message that comes later.
fn messages(request: &Request, history: &[Rc<Message>], names: &mut Names) -> Vec<Value> {
    let system = [request.system.trim(), request.reasoning.trim()].join("\n\n");
    let mut messages = vec![json!({"role": "system", "content": system.trim()})];
    for (index, message) in history.iter().enumerate() {
        let Message::Tool { name, args, result, .. } = &**message else {
            say(&mut messages, message.role(), &message.to_string());
            continue;
        };
        // The strictest endpoints take nine letters and digits.
        let id = format!("call{index:05}");
        let function = json!({"name": names.on_wire(name), "arguments": json!(args).to_string()});
        let result = match result {
            ActionResult::Outputs(outputs) => json!(outputs),
            ActionResult::Error(error) => json!({"error": error}),
        };
        let call = json!({"id": id, "type": "function", "function": function});
        messages.push(json!({"role": "assistant", "content": "", "tool_calls": [call]}));
        messages.push(json!({"role": "tool", "tool_call_id": id, "content": result.to_string()}));
    }
    if messages.last().is_some_and(|last| last["role"] == "assistant" || last["role"] == "system") {
        say(&mut messages, "user", GO_ON);
    }
    messages
}

/// Some templates want the speakers to take turns, so two messages of one speaker become one.
fn say(messages: &mut Vec<Value>, role: &str, text: &str) {
    let earlier = messages.pop_if(|last| last["role"] == role);
    let parts: Vec<_> = earlier.iter().filter_map(|last| last["content"].as_str()).chain([text]).collect();
    messages.push(json!({"role": role, "content": parts.join("\n\n")}));
}
