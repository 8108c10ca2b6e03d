//! The form in which a person makes one of the model's decisions.

use crate::app::Message;
use crate::session::Move;
use crate::widgets::{Field, Sender, Shared, text};
use tableread_language::program::Declaration;
use tableread_runtime::Decision;
use tableread_runtime::value::{Object, Value};
use tableread_verify::Conversation;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub conversation: Shared<Conversation>,
    pub turn: usize,
    pub call: usize,
    pub send: Sender,
}

#[component]
pub fn Chooser(Props { conversation, turn, call, send }: &Props) -> Html {
    let (turn, call, program) = (*turn, *call, conversation.program());
    let played = &conversation.turns[turn];
    let (request, advice) =
        (&played.deliberations[call].request, &played.deliberations[call].advice.decision);
    let first = played.requests().nth(call).map_or(advice, |(_, decision)| decision);
    let draft = use_state(|| first.clone());
    let option = |label: &str, about: String, decision: Decision, fields: Option<Html>| {
        let draft = draft.setter();
        html! {
            <div>
                <label class="choice">
                    <input type="radio" name="decision" checked={fields.is_some()} onchange={move |_| draft.set(decision.clone())} />
                    <span>{label}{text("small", "", about)}</span>
                </label>
                {fields.unwrap_or_default()}
            </div>
        }
    };
    let tools = request.offered.iter().map(|&index| {
        let tool = &program[request.subagent].tools[index];
        let fields = match &*draft {
            Decision::Call { call, args } if tool.name == *call => Some(
                program
                    .tool_parameters(tool)
                    .into_iter()
                    .map(|input| argument(input, call, args, draft.setter()))
                    .collect(),
            ),
            _ => None,
        };
        let decision =
            Decision::Call { call: tool.name.to_string(), args: conversation.arguments(request, index) };
        option(&tool.name, program.tool_description(tool).into_owned(), decision, fields)
    });
    let reply = request.can_reply(program).then(|| {
        let write = draft.setter();
        let oninput = move |event: InputEvent| {
            write.set(Decision::Say { say: event.target_unchecked_into::<HtmlTextAreaElement>().value() })
        };
        let fields = match &*draft {
            Decision::Say { say } => Some(html! { <textarea rows="2" aria-label="Reply" required=true value={say.clone()} {oninput} /> }),
            _ => None,
        };
        let blank = if matches!(first, Decision::Say { .. }) { first.clone() } else { Decision::Say { say: String::new() } };
        option(if program.is_flow() { "Answer in text" } else { "Reply to the user" }, String::new(), blank, fields)
    });
    let about = match program.model(request.subagent).retries {
        0 => "With no retry count, the turn stops.".to_owned(),
        retries => format!("It is tried again, up to a retry count of {retries}."),
    };
    let is_failing = matches!(*draft, Decision::Fail { .. });
    let failure =
        option("Fail", about, Decision::Fail { fail: "No answer".into() }, is_failing.then(Html::default));
    let onsubmit = {
        let (draft, send) = (draft.clone(), send.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            send.emit(Message::Move(Move::Override { turn, call, decision: Decision::clone(&draft) }));
        }
    };
    html! {
        <form class="chooser" aria-label="The model's decision" {onsubmit}>
            {tools.chain(reply).chain([failure]).collect::<Html>()}
            <button type="submit" class="primary">{"Decide"}</button>
        </form>
    }
}

fn argument(input: &Declaration, call: &str, args: &Object, draft: UseStateSetter<Decision>) -> Html {
    let field =
        Field { label: &input.name, ty: input.ty, value: args.get(input.name.as_str()), absence: "left out" };
    let (name, call, args) = (input.name.to_string(), call.to_owned(), args.clone());
    field.row(Callback::from(move |value: Option<Value>| {
        draft
            .set(Decision::Call { call: call.clone(), args: crate::widgets::with_entry(&args, &name, value) })
    }))
}
