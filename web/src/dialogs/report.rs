//! Shrinks the project to one fault, and writes a bug report about it.

use super::share::private;
use crate::widgets::{Icon, Shared, empty_state, text, with_code};
use crate::worker::{self, use_task};
use crate::{address, site};
use tableread_project::{Finding, Project};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub project: Shared<Project>,
}

#[component]
pub fn BugReport(Props { project }: &Props) -> Html {
    let (chosen, is_replaced) = (use_state(|| 0), use_state(|| false));
    let json = project.to_json();
    let titles =
        use_task("faults", vec![json.clone()]).map(|(answer, _)| worker::read::<Vec<String>>(answer));
    let has_faults = matches!(&titles, Some(Ok(titles)) if !titles.is_empty());
    let shrunk = use_task("shrink", if has_faults { vec![json, chosen.to_string()] } else { Vec::new() })
        .filter(|(_, is_fresh)| *is_fresh);
    let inputs = match &shrunk {
        Some((Ok(shrunk), _)) => {
            vec![shrunk.clone(), address::base(), if *is_replaced { "yes" } else { "" }.into()]
        }
        _ => Vec::new(),
    };
    let report = match (use_task("report", inputs), shrunk) {
        (_, Some((Err(reason), _))) => Some(Err(reason)),
        (answer, _) => answer.map(|(answer, is_fresh)| {
            worker::read::<(String, Vec<Finding>, bool)>(answer).map(|report| (report, is_fresh))
        }),
    };
    let choice = |(index, title): (usize, &String)| {
        let (is_chosen, chosen) = (*chosen == index, chosen.setter());
        html! { <label class="choice"><input type="radio" name="fault" checked={is_chosen} onchange={move |_| chosen.set(index)} /><span>{with_code(title)}</span></label> }
    };
    let written = match report {
        None => text("p", "remark", "Shrinking the script and the conversation…"),
        Some(Err(reason)) => text("p", "problem", reason),
        Some(Ok(((markdown, findings, still_shows), is_fresh))) => {
            let (flipped, markdown) = (is_replaced.clone(), if is_fresh { markdown } else { String::new() });
            html! {
                <>
                    {private(&findings, *is_replaced, still_shows, Callback::from(move |_| flipped.set(!*flipped)))}
                    <fieldset disabled={!is_fresh}>
                        <textarea readonly=true rows="14" aria-label="Report" value={markdown.clone()} />
                        <button type="button" class="primary" aria-live="polite" onclick={move |event: MouseEvent| site::copy(&event.target().into(), &markdown)}>{"Copy the report"}</button>
                    </fieldset>
                </>
            }
        }
    };
    match titles {
        None => text("p", "remark", "Loading…"),
        Some(Err(reason)) => text("p", "problem", reason),
        Some(Ok(_)) if !has_faults => empty_state(
            Icon::Check,
            "Nothing to report",
            "A report is about a diagnostic, a turn that stops, or a failing test. For a wrong answer, keep the conversation as a test and say what you expect.",
        ),
        Some(Ok(titles)) => {
            html! { <><div class="faults" role="radiogroup" aria-label="Fault">{titles.iter().enumerate().map(choice).collect::<Html>()}</div>{written}</> }
        }
    }
}
