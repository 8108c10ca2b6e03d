//! The list of problems under the script.

use crate::app::Message;
use crate::assistant::Assist;
use crate::widgets::{Icon, Sender, Shared, text, with_code};
use tableread_canvas::Operation;
use tableread_interop::is_legacy_text;
use tableread_language::{Analysis, Code, Diagnostic, Severity};
use tableread_syntax::counted;
use yew::prelude::*;

/// The most problems that are listed. The gravest come first.
const MOST: usize = 100;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub analysis: Shared<Analysis>,
    pub send: Sender,
}

#[component]
pub fn Console(Props { analysis, send }: &Props) -> Html {
    // Until the user chooses, it takes room only for what needs mending.
    let needs_mending = |one: &Diagnostic| one.severity != Severity::Info && one.code != Code::TablereadOnly;
    let choice = use_state(|| None);
    let is_open = choice.unwrap_or_else(|| analysis.diagnostics.iter().any(needs_mending));
    let kinds = [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Info, "note")];
    // An empty editor has no problems worth telling yet.
    let diagnostics = if analysis.source().trim().is_empty() { &[][..] } else { &analysis.diagnostics };
    let of = |severity| diagnostics.iter().filter(move |diagnostic| diagnostic.severity == severity);
    let counts = kinds.map(|(severity, noun)| match of(severity).count() {
        0 if severity == Severity::Error => {
            html! { <span class="fine">{Icon::Check.html()}{"No errors"}</span> }
        }
        0 => Html::default(),
        count => {
            html! { <span class={severity.name()}>{Icon::from(severity).html()}{counted(count, noun)}</span> }
        }
    });
    let entry = |diagnostic: &Diagnostic| {
        let span = diagnostic.span;
        let fix = diagnostic.fix.clone().map(|fix| {
            let title = with_code(&fix.title);
            html! { <button type="button" class="fix" onclick={send.on_deed(Operation::Edit(fix.edits))}>{title}</button> }
        });
        html! {
            <li class={diagnostic.severity.name()}>
                <button type="button" title={diagnostic.code.name()} onclick={send.on_click(move || Message::Jump(span))}>
                    {Icon::from(diagnostic.severity).html()}
                    {text("span", "line", format!("Line {}", analysis.line(span)))}
                    <span>{with_code(&diagnostic.message)}</span>
                </button>
                {fix.unwrap_or_default()}
                if crate::embed::current().is_none() {
                    {Icon::Wand.button("Explain this problem", send.on_assist(Assist::plain("Explain this problem", Some(span.start))))}
                }
            </li>
        }
    };
    let toggle = {
        let choice = choice.setter();
        move |_| choice.set(Some(!is_open))
    };
    let is_listing = is_open && !diagnostics.is_empty();
    html! {
        <section class={classes!("console", (!is_listing).then_some("closed"))} aria-label="Console">
            <button type="button" class="bar" aria-expanded={is_listing.to_string()} onclick={toggle}>
                {text("strong", "", "Console")}{counts.into_iter().collect::<Html>()}{Icon::Chevron.html()}
            </button>
            if is_listing {
                <ul>
                    if is_legacy_text(analysis.source()) && crate::embed::current().is_none() {
                        <li class="more"><div><button type="button" class="primary" onclick={send.on_click(|| Message::Convert)}>{"Convert this legacy agent"}</button></div></li>
                    }
                    {kinds.iter().flat_map(|(severity, _)| of(*severity)).take(MOST).map(entry).collect::<Html>()}
                    if diagnostics.len() > MOST { {text("li", "more", format!("and {} more", diagnostics.len() - MOST))} }
                </ul>
            }
        </section>
    }
}
