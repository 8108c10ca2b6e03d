//! One request and its reply. Lines and diffs follow the text, so what is accepted is what is shown.

use super::{Assist, Exchange, Question, Verdict};
use crate::app::Message;
use crate::chat::Tab;
use crate::site::scroll_into_view;
use crate::widgets::{Icon, Sender, Shared, diff, focus, link, progress, text, with_code};
use crate::worker::{read, use_task};
use serde::Deserialize;
use tableread_language::Analysis;
use tableread_syntax::Span;
use tableread_verify::{Rule, Scenario};
use web_sys::Element;
use yew::prelude::*;

/// As `shown.rs` in the lab writes it.
#[derive(Clone, Deserialize)]
pub struct Reply {
    reply: String,
    text: String,
    cards: Vec<Card>,
    choices: Vec<String>,
}

#[derive(Clone, Deserialize)]
pub struct Card {
    text: String,
    span: Option<Span>,
    title: String,
    pub edits: Option<Vec<(Span, String)>>,
    diff: String,
    pub rule: Option<Rule>,
    pub scenario: Option<Scenario>,
}

impl Reply {
    /// What a model is told of it later.
    pub fn gist(&self) -> String {
        match self.cards.first().filter(|card| !card.title.is_empty()) {
            Some(card) => format!("I proposed: {}", card.title),
            None => self.text.clone(),
        }
    }
}

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    pub exchange: Shared<Exchange>,
    pub now: Shared<Analysis>,
    pub is_busy: bool,
    pub send: Sender,
}

#[component]
pub(super) fn ExchangeView(props @ Props { exchange, now, is_busy, send }: &Props) -> Html {
    let (question, then) = (&exchange.question, exchange.then.source());
    let behind = exchange.reply.as_ref().ok().filter(|reply| !reply.cards.is_empty() && then != now.source());
    let inputs = behind.map(|reply| vec![reply.reply.clone(), then.to_string(), now.source().to_string()]);
    let caught_up = use_task("catchUp", inputs.unwrap_or_default());
    let caught_up = caught_up.and_then(|(answer, is_fresh)| Some((read::<Reply>(answer).ok()?, is_fresh)));
    let element = use_node_ref();
    use_effect_with(exchange.reply.is_ok(), {
        let element = element.clone();
        move |_| element.cast::<Element>().iter().for_each(scroll_into_view)
    });
    let body = match &exchange.reply {
        Ok(first) => {
            let (reply, is_fresh) =
                caught_up.as_ref().map_or((first, behind.is_none()), |(reply, is_fresh)| (reply, *is_fresh));
            let cards = reply.cards.iter().enumerate().map(|(index, one)| card(one, index, is_fresh, props));
            html! {
                <>
                    <p class="told">{with_code(&reply.text)}</p>
                    if !reply.cards.is_empty() { <ul class="cards">{cards.collect::<Html>()}</ul> }
                    {choices(reply.choices.iter().map(String::as_str).collect(), send)}
                </>
            }
        }
        Err(status) => {
            let (words, assist) =
                if *is_busy { ("Cancel", Assist::Cancel) } else { ("Try again", again(question)) };
            let ways = html! {
                <>
                    {link(words, send.on_assist(assist))}
                    if !is_busy && question.is_for_model { {link("Ask without the model", send.on_assist(Assist::plain(&question.words, None)))} }
                </>
            };
            progress("The assistant's request", status, *is_busy, ways)
        }
    };
    html! { <div ref={element} class="exchange" tabindex="-1">{text("p", "bubble user", question.words.as_str())}{body}</div> }
}

/// Its offset was in a text that may have changed since.
fn again(question: &Question) -> Assist {
    Assist::Ask(Question { offset: None, ..question.clone() })
}

pub fn choices(requests: Vec<&str>, send: &Sender) -> Html {
    let choice = |words: &str| html! { <button type="button" onclick={send.on_assist(Assist::plain(words, None))}>{with_code(words)}</button> };
    html! { <div class="suggestions">{requests.into_iter().map(choice).collect::<Html>()}</div> }
}

fn card(card: &Card, index: usize, is_fresh: bool, props @ Props { now, send, .. }: &Props) -> Html {
    let line = card.span.filter(|_| is_fresh && !card.text.is_empty());
    let line = line
        .map(|span| link(&format!("Line {}", now.line(span)), send.on_click(move || Message::Jump(span))));
    html! {
        <li tabindex="-1">
            if !card.text.is_empty() { <div class="row"><p class="told">{with_code(&card.text)}</p>{line}</div> }
            if !card.title.is_empty() { {proposal(card, index, is_fresh, props)} }
        </li>
    }
}

fn proposal(card: &Card, index: usize, is_fresh: bool, Props { exchange, now, send, .. }: &Props) -> Html {
    let has_edits = card.edits.as_ref().is_none_or(|edits| !edits.is_empty());
    let verdict = exchange.verdicts.iter().rfind(|(judged, _)| *judged == index).map(|(_, verdict)| verdict);
    let judge = |words: &'static str, class: &'static str, verdict: Verdict| {
        let assist = Assist::Judge(exchange.number, index, Shared::new(card.clone()), verdict);
        let onclick = send.0.reform(move |event: MouseEvent| {
            // The button is about to go. From the card, the keys for undo still reach the script.
            event.target_unchecked_into::<Element>().closest("li").iter().flatten().for_each(focus);
            Message::Assist(assist.clone())
        });
        html! { <button type="button" {class} disabled={!is_fresh} {onclick}>{words}</button> }
    };
    let show = |words, tab| link(words, send.on_click(move || Message::Reveal(tab)));
    let (ways, details) = match verdict {
        Some(Verdict::Declined) => (vec![Icon::Close.html(), "Declined".into()], Vec::new()),
        // Once it is undone, it is on offer again.
        Some(Verdict::Accepted(before)) if !has_edits || before.source() != now.source() => {
            let mut ways = vec![Icon::Check.html(), "Accepted".into()];
            ways.extend(card.rule.as_ref().map(|_| show("Show the rule", Tab::Explore)));
            ways.extend(card.scenario.as_ref().map(|_| show("Show the test", Tab::Tests)));
            (ways, Vec::new())
        }
        _ if card.edits.is_none() => (
            vec![link("Ask again", send.on_assist(again(&exchange.question)))],
            vec![text("small", "", "The script has changed since, and this no longer fits it.")],
        ),
        _ => {
            let remark = |words: String| html! { <small>{with_code(&words)}</small> };
            let mut details = Vec::from_iter(has_edits.then(|| diff(&card.diff)));
            details.extend(card.rule.as_ref().map(|rule| remark(format!("Adds the rule: {rule}"))));
            details.extend(
                card.scenario.as_ref().map(|test| remark(format!("Adds the test: {}", test.title()))),
            );
            let accept = judge("Accept", "primary", Verdict::Accepted(now.clone()));
            (vec![accept, judge("Decline", "outlined", Verdict::Declined)], details)
        }
    };
    html! {
        <div class="proposal" role="group" aria-label={card.title.replace('`', "")}>
            <strong>{with_code(&card.title)}</strong><div class="ways">{ways}</div>{details}
        </div>
    }
}
