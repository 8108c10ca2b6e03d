//! The simulated chat, and under it the trace, the variables and the mocks.

mod asking;
mod chooser;
mod composer;
mod exploring;
mod log;
mod mocks;
mod prompt;
mod tests;
mod trace;
mod variables;

pub use asking::Asking;
pub use tests::{Coverage, checklist, failures, use_verdicts};

use crate::app::Message;
use crate::dialogs::Dialog;
use crate::embed::{self, shows};
use crate::session::{Move, Session};
use crate::widgets::{Edge, Icon, Sender, Shared, Splitter, menu, tabs, text};
use exploring::Exploring;
use log::Log;
use mocks::Mocks;
use tableread_language::{Analysis, Severity};
use tableread_syntax::{counted, shortened};
use tableread_verify::{Rule, Scenario};
use trace::Trace;
use yew::prelude::*;

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub analysis: Shared<Analysis>,
    pub session: Session,
    pub scenarios: Shared<Vec<Scenario>>,
    pub rules: Shared<Vec<Rule>>,
    pub tab: Tab,
    pub asking: Asking,
    pub send: Sender,
}

/// What shows under the chat.
#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Trace,
    Variables,
    Mocks,
    Tests,
    Explore,
}

const TABS: [Tab; 5] = [Tab::Trace, Tab::Variables, Tab::Mocks, Tab::Tests, Tab::Explore];
const NAMES: [(Icon, &str); 5] = [
    (Icon::Branch, "Trace"),
    (Icon::Variable, "Variables"),
    (Icon::Action, "Mocks"),
    (Icon::Check, "Tests"),
    (Icon::Search, "Explore"),
];

#[component]
pub fn Chat(props: &Props) -> Html {
    let Props { analysis, session, scenarios, rules, tab, asking, send } = props;
    let (report, is_fresh) = use_verdicts(analysis, if shows("trace") { scenarios } else { &[] });
    let conversation = &session.conversation;
    // Coverage is marked while the tests are in view, and only for the text that it was measured on.
    use_effect_with((report.clone(), *tab == Tab::Tests, is_fresh), {
        let send = send.clone();
        move |(report, is_shown, is_fresh)| {
            let measured =
                report.iter().flatten().next().filter(|_| *is_shown).map(|(_, coverage, _)| coverage.clone());
            (*is_fresh || !*is_shown).then(|| send.emit(Message::Covered(measured.unwrap_or_default())));
        }
    });
    let failed = failures(&report).filter(|&failed| failed > 0);
    let errors = if analysis.source().trim().is_empty() { 0 } else { analysis.count(Severity::Error) };
    let suggestions = if conversation.message_count() == 0 && analysis.program.start.is_some() {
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
                    if !is_manual { {player(asking.name.as_deref(), send)} }
                    <button type="button" class="badge" role="switch" aria-label="Be the model" aria-checked={is_manual.to_string()}
                        title="Make each of the model's decisions yourself" onclick={send.on_move(move || Move::Manual(!is_manual))}>
                        {text("span", "", if is_manual { "You are the model" } else { "Be the model" })}<i />
                    </button>
                    {branches(session, send)}
                    {Icon::Restart.button("Restart the conversation", send.on_move(|| Move::Restart))}
                </div>
                if errors > 0 {
                    <p class="caution">{Icon::Error.html()}{format!("The script has {}. A turn stops if it reaches one.", counted(errors, "error"))}</p>
                }
                <Log ..props.clone() />
                if conversation.waiting().is_some() && !is_manual { {asking::asking(asking, send)} }
                {composer::composer(session, suggestions, send)}
            </section>
            if shows("trace") { <Splitter edge={Edge::Below} label="Resize the trace" /> }
            <section class="inspector" hidden={!shows("trace")}>
                <div class={classes!("bar", failed.map(|_| "failing"))}>
                    {tabs("Inspect", &NAMES, *tab as usize, send.0.reform(|index: usize| Message::Tab(TABS[index])))}
                    <span class="unseen" role="status">{failed.map(|failed| format!("{} failing", counted(failed, "test")))}</span>
                    {stepper(Icon::Back, "Previous step", false)}
                    {stepper(Icon::Forward, "Next step", true)}
                </div>
                <div role="tabpanel" tabindex="0" aria-label={NAMES[*tab as usize].1}>
                    {match *tab {
                        Tab::Trace => html! { <Trace ..props.clone() /> },
                        Tab::Variables => variables::variables(session, send),
                        Tab::Mocks => html! { <Mocks ..props.clone() /> },
                        Tab::Tests => tests::tests(props, &report),
                        Tab::Explore => Html::default(),
                    }}
                    // It stays, so that a search goes on and its results last.
                    <Exploring analysis={analysis.clone()} rules={rules.clone()} is_shown={*tab == Tab::Explore} send={send.clone()} />
                </div>
            </section>
        </>
    }
}

/// Says who makes the model's decisions, and leads to the connections.
fn player(name: Option<&str>, send: &Sender) -> Html {
    let title = match name {
        Some(_) => "Your messages go to this model",
        None => "Replies come from word matching, not from a real model",
    };
    let words = html! { <>{Icon::Model.html()}{text("span", "", name.unwrap_or("Mock model"))}</> };
    if embed::current().is_some() {
        return html! { <span class="badge" {title}>{words}</span> };
    }
    html! {
        <button type="button" class="badge" aria-label="Model connections" {title} onclick={send.on_click(|| Message::Dialog(Some(Dialog::Models)))}>
            {words}{Icon::Chevron.html()}
        </button>
    }
}

/// The courses that the conversation took before it was rewound.
fn branches(session: &Session, send: &Sender) -> Html {
    let branch = |(index, branch): (usize, &Scenario)| {
        let last = shortened(branch.turns.last().map_or("Your mocks and context", |turn| &turn.user), 60);
        html! {
            <div class="row">
                <button type="button" popovertarget="branches" popovertargetaction="hide" onclick={send.on_move(move || Move::Branch(index))}>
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
