//! The user's rules, and the search for conversations that break them or the agent.

use crate::app::Message;
use crate::widgets::{Icon, Sender, Shared, text, with_code};
use crate::worker::{self, Job};
use std::rc::Rc;
use tableread_explore::{Answer, Exploration, Extent, Finding, Sort};
use tableread_language::Analysis;
use tableread_syntax::{Span, counted};
use tableread_verify::Rule;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

/// The most findings that are listed. The gravest come first.
const MOST: usize = 100;

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub analysis: Shared<Analysis>,
    pub rules: Shared<Vec<Rule>>,
    pub is_shown: bool,
    pub send: Sender,
}

#[derive(Default)]
pub struct Exploring {
    /// Dropping it cancels the search. With it goes how far it has come.
    running: Option<(Job, f64)>,
    /// What the latest search was of.
    asked: Option<Props>,
    found: Option<Result<Exploration, String>>,
    target: NodeRef,
    condition: NodeRef,
}

pub enum Input {
    Start,
    Cancel,
    Progress(f64),
    Done(worker::Answer),
    AddRule,
}

impl Component for Exploring {
    type Message = Input;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Exploring::default()
    }

    /// What was found of another script is no longer known.
    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if context.props().analysis != old.analysis || context.props().rules != old.rules {
            (self.running, self.found) = (None, None);
        }
        context.props().is_shown || old.is_shown
    }

    fn update(&mut self, context: &Context<Self>, input: Input) -> bool {
        let (props, link) = (context.props(), context.link());
        match input {
            Input::Start => {
                let rules = serde_json::to_string(&*props.rules).unwrap_or_default();
                let job = Job::start(
                    "explore",
                    &[props.analysis.source(), &rules],
                    link.callback(Input::Progress),
                    link.callback(Input::Done),
                );
                (self.running, self.asked, self.found) = (Some((job, 0.0)), Some(props.clone()), None);
            }
            Input::Cancel => (self.running, self.asked) = (None, None),
            Input::Progress(share) => self.running.iter_mut().for_each(|running| running.1 = share),
            Input::Done(answer) => self.found = self.running.take().map(|_| worker::read(answer)),
            Input::AddRule => {
                let (Some(target), Some(field)) =
                    (self.target.cast::<HtmlSelectElement>(), self.condition.cast::<HtmlInputElement>())
                else {
                    return false;
                };
                let rule = Rule { never: target.value(), condition: field.value().trim().to_owned() };
                let fault = tableread_explore::rule_fault(&props.analysis.program, &rule).unwrap_or_default();
                field.set_custom_validity(&fault.replace('`', ""));
                if field.report_validity() {
                    field.set_value("");
                    props.send.emit(Message::AddRule(rule));
                }
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props @ Props { analysis, rules, send, .. }, link) = (context.props(), context.link());
        if !props.is_shown {
            return Html::default();
        }
        let found = self.found.as_ref().and_then(|found| found.as_ref().ok());
        let rule = |(index, rule): (usize, &Rule)| {
            let (class, icon, outcome) = match found.and_then(|found| found.answers.get(index)) {
                None => ("", Icon::Branch, Html::default()),
                Some(Err(reason)) => ("failed", Icon::Warning, html! { <small>{with_code(reason)}</small> }),
                Some(Ok(Answer { finding: Some(finding), .. })) => {
                    ("failed", Icon::Error, ways(finding, props))
                }
                Some(Ok(Answer { extent: Extent::Whole, claim, samples, .. })) => {
                    ("passed", Icon::Check, claimed(claim, samples))
                }
                Some(Ok(Answer { claim, samples, .. })) => ("", Icon::Info, claimed(claim, samples)),
            };
            let delete =
                Icon::Trash.button("Delete this rule", send.on_click(move || Message::ForgetRule(index)));
            html! { <li {class}>{icon.html()}<div>{with_code(&rule.to_string().replacen('n', "N", 1))}{outcome}</div>{delete}</li> }
        };
        let state = match (&self.running, &self.found) {
            (Some((_, share)), _) => {
                html! { <progress aria-label="Share of the search's limit" value={share.to_string()} /> }
            }
            (_, Some(Err(reason))) => text("small", "", reason.as_str()),
            (_, Some(Ok(found))) => text(
                "small",
                "",
                format!(
                    "{}. Reached {}.",
                    counted(found.findings.len() + broken(found), "finding"),
                    found.reach
                ),
            ),
            _ if self.asked.is_some() => {
                text("small", "", "The script or a rule has changed since the last search.")
            }
            _ => text("small", "", "Tries every choice that a model could make, and every kind of result."),
        };
        let (words, input): (_, fn(MouseEvent) -> Input) = if self.running.is_some() {
            ("Cancel", |_| Input::Cancel)
        } else {
            ("Explore", |_| Input::Start)
        };
        html! {
            <div class="exploring">
                <div class="row"><div role="status">{state}</div><button type="button" class="primary" onclick={link.callback(input)}>{words}</button></div>
                <ul class="checks" aria-label="Rules">{rules.iter().enumerate().map(rule).collect::<Html>()}</ul>
                {found.map(|found| results(found, props))}
                {self.form(analysis, link)}
            </div>
        }
    }
}

impl Exploring {
    fn form(&self, analysis: &Analysis, link: &html::Scope<Self>) -> Html {
        let program = &analysis.program;
        let actions = program.actions.iter().map(|action| format!("@actions.{}", action.name));
        let tools = program
            .tools()
            .filter(|tool| tool.action().is_none() && tool.destination().is_none() && !tool.is_generated);
        let subagents = program.subagents.iter().map(|subagent| format!("@subagent.{}", subagent.name));
        let mut seen = rustc_hash::FxHashSet::default();
        let targets = actions
            .chain(subagents)
            .chain(tools.map(|tool| format!("@actions.{}", tool.name)))
            .filter(|target| seen.insert(target.clone()));
        let option =
            |(index, value): (usize, String)| html! { <option selected={index == 0}>{value}</option> };
        let hints = program.variables.iter().take(MOST).flat_map(|variable| {
            ["not ", ""]
                .map(|lead| html! { <option value={format!("{lead}@variables.{}", variable.name)} /> })
        });
        let onsubmit = link.callback(|event: SubmitEvent| {
            event.prevent_default();
            Input::AddRule
        });
        let oninput =
            |event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().set_custom_validity("");
        html! {
            <form class="mock" aria-label="New rule" {onsubmit}>
                <label class="entry">{"Never"}<select ref={self.target.clone()}>{targets.enumerate().map(option).collect::<Html>()}</select></label>
                <label class="entry">{"While"}<input ref={self.condition.clone()} type="text" list="conditions" placeholder="At any time" spellcheck="false" {oninput} /></label>
                <datalist id="conditions">{hints.collect::<Html>()}</datalist>
                <button type="submit" class="outlined">{"Add the rule"}</button>
            </form>
        }
    }
}

fn broken(found: &Exploration) -> usize {
    found.answers.iter().flatten().filter(|answer| answer.finding.is_some()).count()
}

fn results(found: &Exploration, props: &Props) -> Html {
    let finding = |finding: &Finding| {
        let (class, icon) =
            if finding.sort <= Sort::Loop { ("failed", Icon::Error) } else { ("warned", Icon::Warning) };
        html! { <li {class}>{icon.html()}<div>{with_code(&finding.message)}{ways(finding, props)}</div></li> }
    };
    let undecided = |(span, message): &(Span, String)| html! { <li>{Icon::Info.html()}<div>{with_code(message)}<small class="ways">{line(*span, props)}</small></div></li> };
    let (left_out, tests) =
        ((found.findings.len() + found.undecided.len()).saturating_sub(MOST), Rc::new(found.tests.clone()));
    let is_whole = found.extent == Extent::Whole;
    html! {
        <>
            <ul class="checks" aria-label="Findings">
                {found.findings.iter().map(finding).chain(found.undecided.iter().map(undecided)).take(MOST).collect::<Html>()}
                if left_out > 0 { {text("li", "", format!("and {left_out} more"))} }
                <li class={is_whole.then_some("passed")}>{if is_whole { Icon::Check } else { Icon::Info }.html()}<div>{"Errors, loops, open guards, unset inputs and dead parts"}{claimed(&found.claim, &found.samples)}</div></li>
            </ul>
            if !tests.is_empty() {
                <button type="button" class="outlined" onclick={props.send.on_click(move || Message::AddTests(tests.to_vec()))}>
                    {format!("Add {} to cover all that was reached", counted(found.tests.len(), "test"))}
                </button>
            }
        </>
    }
}

fn claimed(claim: &str, samples: &[String]) -> Html {
    let lines = samples.iter().map(|line| text("small", "values", line.as_str()));
    html! { <details><summary>{claim}</summary>{lines.collect::<Html>()}if samples.is_empty() { {text("small", "", "No value makes a difference.")} }</details> }
}

fn line(span: Span, Props { analysis, send, .. }: &Props) -> Html {
    html! { <button type="button" class="link" onclick={send.on_click(move || Message::Jump(span))}>{format!("Line {}", analysis.line(span))}</button> }
}

/// Where a finding leads: to its line, into the chat, and into the tests.
fn ways(finding: &Finding, props: &Props) -> Html {
    let witness = finding.witness.as_ref().map(|witness| {
        let (scenario, place, test) = (witness.scenario.clone(), witness.place, witness.as_regression_test());
        let found = format!("Found in {}{}", counted(scenario.turns.len(), "turn"), if witness.is_shortest { "" } else { ", or fewer" });
        html! {
            <>
                {text("span", "", found)}
                <button type="button" class="link" onclick={props.send.on_click(move || Message::Play(scenario.clone(), Some(place)))}>{"Open in the chat"}</button>
                <button type="button" class="link" onclick={props.send.on_click(move || Message::AddTests(vec![test.clone()]))}>{"Keep as a test"}</button>
            </>
        }
    });
    html! { <small class="ways">{witness}{line(finding.span, props)}</small> }
}
