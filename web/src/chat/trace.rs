//! The steps of a turn. Each leads to its line and block.

use super::Props;
use super::chooser::Chooser;
use super::prompt::Prompt;
use crate::app::Message;
use crate::assistant::Assist;
use crate::embed;
use crate::site::scroll_into_view;
use crate::widgets::{Icon, Shared, empty_state, link, text, with_code};
use tableread_language::program::Program;
use tableread_runtime::{ActionResult, Decision, Event as Happening};
use tableread_verify::{Author, Deliberation, Told, brief, tell};
use web_sys::Element;
use yew::prelude::*;

/// The most steps that are listed. A loop can make many thousands.
const MOST_STEPS: usize = 500;

#[component]
pub fn Trace(Props { analysis, session, send, .. }: &Props) -> Html {
    let list = use_node_ref();
    // The model call whose form is open. It closes when the conversation changes.
    let overriding = use_state(|| None);
    use_effect_with(session.clone(), {
        let list = list.clone();
        move |_| {
            let marked = list.cast::<Element>().and_then(|list| {
                [".current", ".differs"].iter().find_map(|mark| list.query_selector(mark).ok().flatten())
            });
            marked.iter().for_each(scroll_into_view)
        }
    });
    let Some(turn) = session.shown() else {
        let advice = "Send a message, and see each condition, action and decision that led to the reply.";
        return empty_state(Icon::Branch, "No turn yet", advice);
    };
    let (program, conversation, shown) = (&analysis.program, &session.conversation, session.turn);
    let skipped = turn.steps.len().saturating_sub(MOST_STEPS).min(session.step.unwrap_or(usize::MAX));
    let mut calls = turn.deliberations.iter().enumerate();
    let steps = turn.steps.iter().enumerate().take(skipped + MOST_STEPS).filter_map(|(index, step)| {
        let call = if let Happening::Model(_, decision) = &step.event { calls.next().zip(Some(decision)) } else { None };
        if index < skipped {
            return None;
        }
        let ((icon, class), Told { title, detail }) = (look(&step.event), tell(program, step));
        let difference = session.difference.as_ref().filter(|at| (at.turn, at.step) == (shown, index));
        let more = call.map(|((call, deliberation), _)| {
            let place = Some((conversation.clone(), shown, call));
            let (is_open, overriding) = (*overriding == place, overriding.setter());
            html! {
                <div class="more">
                    <button type="button" class="link" aria-expanded={is_open.to_string()} onclick={move |_| overriding.set(place.clone().filter(|_| !is_open))}>{"Override"}</button>
                    <Prompt conversation={conversation.clone()} request={Shared(deliberation.request.clone())} />
                    if is_open { <Chooser conversation={conversation.clone()} turn={shown} {call} send={send.clone()} /> }
                </div>
            }
        });
        let is_current = session.step == Some(index);
        Some(html! {
            <li class={classes!(class, is_current.then_some("current"), difference.map(|_| "differs"))}>
                <button type="button" class="step" aria-current={is_current.then_some("step")} onclick={send.on_click(move || Message::Trace(shown, index))}>
                    {icon.html()}
                    <span>
                        {with_code(&title)}
                        if !detail.is_empty() { {text("small", "values", detail)} }
                        {call.map(|((_, deliberation), decision)| reasons(program, deliberation, decision)).unwrap_or_default()}
                        if let Some(difference) = difference { <small class="before">{"First change. Before: "}{with_code(&difference.before)}</small> }
                    </span>
                    {text("span", "line", format!("Line {}", analysis.line(step.span)))}
                </button>
                {more.unwrap_or_default()}
            </li>
        })
    });
    let set: String =
        turn.set.iter().map(|(name, value)| format!("\nYou set {name} = {}", brief(value))).collect();
    let explain = embed::current()
        .is_none()
        .then(|| link("Explain", send.on_assist(Assist::plain("Explain this turn", None))));
    html! {
        <ol class="trace" ref={list}>
            <li class="summary">{text("strong", "", format!("Turn {}. ", shown + 1))}{with_code(&turn.summary(program))}{explain}</li>
            <li class="said"><p class="step">{Icon::Person.html()}<span>{"The user said"}{text("small", "values", turn.user.clone() + &set)}</span></p></li>
            if skipped > 0 { {text("li", "summary", format!("{skipped} earlier steps are not shown"))} }
            {steps.collect::<Html>()}
        </ol>
    }
}

/// Why the decision was made, what else came close, and what was out of reach.
fn reasons(
    program: &Program,
    Deliberation { request, author, advice }: &Deliberation,
    decision: &Decision,
) -> Html {
    let tools = &program[request.subagent].tools;
    let instead = match &advice.decision {
        same if same == decision => String::new(),
        Decision::Call { call, .. } => format!(" The mock would call `{call}`."),
        _ => " The mock would reply in its own words.".into(),
    };
    let reason = match author {
        Author::Mock => advice.reason.clone(),
        Author::Person => format!("Decided by a person.{instead}"),
        Author::Model(model) => format!("Decided by the model {}.{instead}", model.replace('`', "'")),
        Author::Recording => format!("As recorded.{instead}"),
    };
    let is_chosen =
        |index: usize| matches!(decision, Decision::Call { call, .. } if tools[index].name == *call);
    let others = advice.ranking.iter().filter(|(index, _)| !is_chosen(*index)).take(3);
    let others = others.map(|(index, score)| {
        format!("`{}` {}%", tools[*index].name, (score / advice.ranking[0].1 * 100.0) as u32)
    });
    let hidden = request.hidden.iter().take(3).map(|&index| format!("`{}`", tools[index].name));
    let hidden = hidden.chain((request.hidden.len() > 3).then(|| "…".into()));
    let line = |lead: &str, items: Vec<String>| match items.is_empty() {
        true => Html::default(),
        false => html! { <small>{with_code(&[lead, &items.join(", ")].concat())}</small> },
    };
    [
        line("", vec![reason]),
        line("Runners-up: ", others.collect()),
        line("Hidden by a filter: ", hidden.collect()),
    ]
    .into_iter()
    .collect()
}

fn look(event: &Happening) -> (Icon, &'static str) {
    match event {
        Happening::Enter => (Icon::Subagent, "enter"),
        Happening::Phase(_) => (Icon::Script, "phase"),
        Happening::Condition { .. } => (Icon::Branch, "logic"),
        Happening::Assign { .. } => (Icon::Variable, "logic"),
        Happening::Action(_, ActionResult::Outputs(_)) => (Icon::Action, "logic"),
        Happening::Action(_, ActionResult::Error(_)) => (Icon::Action, "error"),
        Happening::Model(..) => (Icon::Model, "model"),
        Happening::Transition(_) => (Icon::Arrow, "logic"),
        Happening::Delegate(_) => (Icon::Arrow, "model"),
        Happening::Return(_) => (Icon::Restart, "model"),
        Happening::Reply(_) | Happening::Render { .. } => (Icon::Chat, "said"),
        Happening::Escalate => (Icon::Person, "logic"),
        Happening::EndSession => (Icon::Close, "logic"),
        Happening::Dropped => (Icon::Warning, "warning"),
        Happening::Notice(_) => (Icon::Info, "warning"),
        Happening::Error(_) => (Icon::Error, "error"),
    }
}
