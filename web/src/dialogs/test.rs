//! A form for one test's messages and expectations. Each change is saved, and checked, at once.

use crate::app::Message;
use crate::chat::{checklist, use_verdicts};
use crate::widgets::{Field, Sender, Shared, text, with_entry};
use std::rc::Rc;
use tableread_language::Analysis;
use tableread_language::program::Type;
use tableread_runtime::Outcome;
use tableread_runtime::value::{Object, Value};
use tableread_verify::{Expect, Scenario, ScenarioTurn, TextExpect};
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub analysis: Shared<Analysis>,
    pub scenario: Scenario,
    pub index: usize,
    pub send: Sender,
}

/// Makes a change to one turn, given what a control now holds.
type Change = Box<dyn Fn(&mut ScenarioTurn, String)>;

/// A label, and how the names in its box are read from an expectation and written to it.
type Names = (&'static str, fn(&Expect) -> Option<Vec<String>>, fn(&mut Expect, Option<Vec<String>>));

type Side = fn(&mut TextExpect) -> &mut Vec<String>;

const NAMES: [Names; 5] = [
    (
        "Subagents entered, in order",
        |expect| expect.subagents.clone(),
        |expect, names| expect.subagents = names,
    ),
    (
        "Ends in",
        |expect| Some(vec![expect.ends_in.clone()?]),
        |expect, names| expect.ends_in = names.and_then(|mut names| names.pop()),
    ),
    ("Actions run, in order", |expect| expect.actions.clone(), |expect, names| expect.actions = names),
    (
        "Uses",
        |expect| Some(expect.uses.clone()).filter(|names| !names.is_empty()),
        |expect, names| expect.uses = names.unwrap_or_default(),
    ),
    (
        "Avoids",
        |expect| Some(expect.avoids.clone()).filter(|names| !names.is_empty()),
        |expect, names| expect.avoids = names.unwrap_or_default(),
    ),
];

const UNCHECKED: &str = "Not checked";

#[component]
pub fn TestForm(props @ Props { analysis, scenario, index, send }: &Props) -> Html {
    let only = std::slice::from_ref(scenario);
    let (report, _) = use_verdicts(analysis, only);
    let (whole, index) = (scenario.clone(), *index);
    let rename = send.0.reform(move |event| {
        Message::EditTest(index, Box::new(Scenario { about: typed(&event), ..whole.clone() }))
    });
    html! {
        <>
            {entry("Name", scenario.about.clone(), "", false, rename)}
            {(0..scenario.turns.len()).map(|number| turn(props, number)).collect::<Html>()}
            <ul class="checks" role="status">{checklist(only, &report, None, send)}</ul>
        </>
    }
}

fn turn(Props { analysis, scenario, index, send }: &Props, number: usize) -> Html {
    let (program, turn, whole, index) =
        (&analysis.program, &scenario.turns[number], Rc::new(scenario.clone()), *index);
    let expect = turn.expect.clone().unwrap_or_default();
    let edited = move |change: &dyn Fn(&mut ScenarioTurn)| {
        let mut scenario = Scenario::clone(&whole);
        change(&mut scenario.turns[number]);
        Message::EditTest(index, Box::new(scenario))
    };
    let on = |change: Change| {
        let edited = edited.clone();
        send.0.reform(move |event: Event| edited(&|turn| change(turn, typed(&event))))
    };
    let names = NAMES.map(|(label, read, write)| {
        let shown =
            read(&expect).map(|names| if names.is_empty() { "none".into() } else { names.join(", ") });
        let listed = |text: String| {
            (!text.trim().is_empty())
                .then(|| parts(&text, ',').into_iter().filter(|name| name != "none").collect())
        };
        entry(
            label,
            shown.unwrap_or_default(),
            UNCHECKED,
            false,
            on(Box::new(move |turn, text| write(turn.expect.get_or_insert_default(), listed(text)))),
        )
    });
    let sides: [(_, Side); 2] =
        [("Reply contains", |reply| &mut reply.contains), ("Reply lacks", |reply| &mut reply.lacks)];
    let replies = sides.map(|(label, side)| {
        let write: Change = Box::new(move |turn, text| {
            let reply = &mut turn.expect.get_or_insert_default().reply;
            *side(reply.get_or_insert_default()) = parts(&text, '\n');
            reply.take_if(|reply| *reply == TextExpect::default());
        });
        entry(
            label,
            side(&mut expect.reply.clone().unwrap_or_default()).join("\n"),
            "Not checked. One text a line",
            true,
            on(write),
        )
    });
    let value = |action: Option<&String>, name: &String, ty: Option<Type>, value: Option<&Value>| {
        let (edited, action, name) = (edited.clone(), action.cloned(), name.clone());
        let label =
            action.as_ref().map_or(format!("@variables.{name}"), |action| format!("{action}: {name}"));
        Field { label: &label, ty, value, absence: UNCHECKED }.row(send.0.reform(
            move |value: Option<Value>| {
                edited(&|turn| {
                    let expect = turn.expect.get_or_insert_default();
                    let values: &mut Object = action
                        .clone()
                        .map_or(&mut expect.variables, |action| expect.inputs.entry(action).or_default());
                    *values = with_entry(values, &name, value.clone());
                })
            },
        ))
    };
    let variable = |name: &String, wanted| {
        value(None, name, program.variable(name).and_then(|id| program[id].ty), wanted)
    };
    let others =
        program.variables.iter().filter(|variable| !expect.variables.contains_key(variable.name.as_str()));
    let inputs = expect.inputs.iter().flat_map(|(action, inputs)| {
        let declared = program
            .actions
            .iter()
            .filter(move |declared| declared.name == *action)
            .flat_map(|declared| declared.inputs());
        inputs.iter().map(move |(name, wanted)| {
            value(
                Some(action),
                name,
                declared.clone().find(|input| input.name == *name).and_then(|input| input.ty),
                Some(wanted),
            )
        })
    });
    let outcome = |choice: Option<Outcome>| html! { <option selected={choice == expect.outcome}>{choice.map_or(UNCHECKED, Outcome::name)}</option> };
    let choose: Change = Box::new(|turn, name| {
        turn.expect.get_or_insert_default().outcome = Outcome::ALL.into_iter().find(|one| one.name() == name)
    });
    let release = |words: &'static str, button: &'static str, change: fn(&mut ScenarioTurn)| {
        let edited = edited.clone();
        html! { <div class="entry">{words}<button type="button" class="link" onclick={send.on_click(move || edited(&change))}>{button}</button></div> }
    };
    html! {
        <section class="mock" aria-label={format!("Turn {}", number + 1)}>
            {text("h3", "", format!("Turn {}", number + 1))}
            {entry("Message", turn.user.clone(), "", true, on(Box::new(|turn, text| turn.user = text)))}
            {names.into_iter().chain(replies).collect::<Html>()}
            <label class="entry">{"Outcome"}<select onchange={on(choose)}>{[None].into_iter().chain(Outcome::ALL.map(Some)).map(outcome).collect::<Html>()}</select></label>
            {inputs.chain(expect.variables.iter().map(|(name, wanted)| variable(name, Some(wanted)))).collect::<Html>()}
            if expect.prompts.is_some() { {release("The prompts are checked", "Stop checking them", |turn| turn.expect.get_or_insert_default().prompts = None)} }
            if turn.model.is_some() || !turn.overrides.is_empty() {
                {release("The decisions are recorded", "Let the mock decide", |turn| (turn.model, turn.overrides, turn.deciders) = Default::default())}
            }
            if others.clone().next().is_some() {
                <details><summary>{"Other variables"}</summary>{others.map(|other| variable(&other.name.to_string(), None)).collect::<Html>()}</details>
            }
        </section>
    }
}

fn typed(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

fn parts(text: &str, separator: char) -> Vec<String> {
    text.split(separator).map(str::trim).filter(|part| !part.is_empty()).map(String::from).collect()
}

fn entry(
    label: &'static str,
    value: String,
    hint: &'static str,
    is_long: bool,
    onchange: Callback<Event>,
) -> Html {
    html! { <label class="entry">{label}<@{if is_long { "textarea" } else { "input" }} ~defaultValue={value} placeholder={hint} spellcheck="false" {onchange} /></label> }
}
