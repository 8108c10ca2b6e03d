//! The simulated chat, and under it the trace, the variables and the mocks.

mod chooser;
mod composer;
mod log;
mod mocks;
mod prompt;
mod tests;
mod trace;
mod variables;

pub use tests::{checklist, use_verdicts};

use crate::app::Message;
use crate::embed::shows;
use crate::session::{Move, Session};
use crate::widgets::{Edge, Icon, Sender, Shared, Splitter, counted, menu, tabs, text};
use composer::Composer;
use log::Log;
use mocks::Mocks;
use tableread_language::{Analysis, Severity};
use tableread_syntax::shortened;
use tableread_verify::Scenario;
use trace::Trace;
use yew::prelude::*;

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub analysis: Shared<Analysis>,
    pub session: Session,
    pub scenarios: Shared<Vec<Scenario>>,
    pub send: Sender,
}

const TABS: [(Icon, &str); 4] =
    [(Icon::Branch, "Trace"), (Icon::Variable, "Variables"), (Icon::Action, "Mocks"), (Icon::Check, "Tests")];

#[component]
pub fn Chat(props: &Props) -> Html {
    let Props { analysis, session, scenarios, send } = props;
    let (report, _) = use_verdicts(analysis, if shows("trace") { scenarios } else { &[] });
    let conversation = &session.conversation;
    let tab = use_state_eq(|| 0);
    use_effect_with(session.step, {
        let tab = tab.clone();
        move |step| tab.set(if step.is_some() && *tab >= 2 { 0 } else { *tab })
    });
    let errors = if analysis.source().trim().is_empty() { 0 } else { analysis.count(Severity::Error) };
    let suggestions = if conversation.turns.is_empty() && analysis.program.start.is_some() {
        tableread_mock::suggestions(&analysis.program)
    } else {
        Vec::new()
    };
    let is_manual = conversation.setup().manual;
    let stepper = |icon: Icon, label, is_forward| match session.neighbour(is_forward) {
        Some((turn, step)) => icon.button(label, send.on_click(move || Message::Inspect(turn, Some(step)))),
        None => icon.disabled_button(label),
    };
    html! {
        <>
            <section class="talk">
                <div class="bar">
                    {text("h2", "", "Chat")}
                    <button type="button" class="badge" role="switch" aria-label="Be the model" aria-checked={is_manual.to_string()}
                        title="Replies come from word matching, not from a real model. Switch, and you make each decision."
                        onclick={send.on_move(move || Move::Manual(!is_manual))}>
                        {Icon::Model.html()}{if is_manual { "You are the model" } else { "Mock model" }}<i />
                    </button>
                    {branches(session, send)}
                    {Icon::Restart.button("Restart the conversation", send.on_move(|| Move::Restart))}
                </div>
                if errors > 0 {
                    <p class="caution">{Icon::Error.html()}{format!("The script has {}. A turn stops if it reaches one.", counted(errors, "error"))}</p>
                }
                <Log ..props.clone() />
                <Composer {suggestions} unsent={session.unsent.clone()} is_closed={conversation.state().closed().is_some()}
                    is_waiting={conversation.waiting().is_some()} send={send.clone()} />
            </section>
            if shows("trace") { <Splitter edge={Edge::Below} label="Resize the trace" /> }
            <section class="inspector" hidden={!shows("trace")}>
                <div class="bar">
                    {tabs("Inspect", &TABS, *tab, Callback::from({ let tab = tab.setter(); move |index| tab.set(index) }))}
                    {stepper(Icon::Back, "Previous step", false)}
                    {stepper(Icon::Forward, "Next step", true)}
                </div>
                <div role="tabpanel" tabindex="0" aria-label={TABS[*tab].1}>
                    {match *tab {
                        0 => html! { <Trace ..props.clone() /> },
                        1 => variables::variables(session, send),
                        2 => html! { <Mocks ..props.clone() /> },
                        _ => tests::tests(scenarios, &report, conversation, send),
                    }}
                </div>
            </section>
        </>
    }
}

/// The courses that the conversation took before it was rewound.
fn branches(session: &Session, send: &Sender) -> Html {
    let branch = |(index, branch): (usize, &Scenario)| {
        let last = shortened(branch.turns.last().map_or("Your mocks and context", |turn| &turn.user), 60);
        html! {
            <div class="row">
                <button type="button" popovertarget="branches" onclick={send.on_move(move || Move::Branch(index))}>
                    {last}{text("small", "", counted(branch.turns.len(), "turn"))}
                </button>
                {Icon::Trash.button("Delete this branch", send.on_click(move || Message::ForgetBranch(index)))}
            </div>
        }
    };
    if session.branches.is_empty() {
        return Html::default();
    }
    menu(
        "branches",
        None,
        "Branches",
        Callback::noop(),
        session.branches.iter().enumerate().map(branch).collect(),
    )
}
