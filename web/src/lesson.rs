//! A lesson beside the work: its task, its hints, its solution, and checks that run as the script changes.

use crate::app::Message;
use crate::chat::{checklist, failures, use_verdicts};
use crate::dialogs::Dialog;
use crate::site::scroll_into_view;
use crate::source::{Source, Study};
use crate::widgets::{Icon, Sender, Shared, prose, text};
use tableread_language::{Analysis, Severity};
use tableread_syntax::counted;
use web_sys::Element;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub study: Study,
    pub analysis: Shared<Analysis>,
    pub send: Sender,
}

#[component]
pub fn LessonPane(Props { study: (course, index), analysis, send }: &Props) -> Html {
    let (index, count) = (*index, course.course.lessons.len());
    let lesson = &course.course.lessons[index];
    let (report, is_fresh) = use_verdicts(analysis, &lesson.checks);
    let hints = use_node_ref();
    let errors = analysis.count(Severity::Error);
    let is_passed = errors == 0 && (lesson.checks.is_empty() || failures(&report) == Some(0));
    if is_passed && is_fresh {
        course.mark_done(index);
    }
    let go = |index: usize| {
        let source = Source::Lesson(course.id.clone(), (index + 1).to_string());
        send.on_click(move || Message::Open(source.clone()))
    };
    let turn = |icon: Icon, label, to: usize| {
        if to < count { icon.button(label, go(to)) } else { icon.disabled_button(label) }
    };
    let put = |words: &'static str, script: &str| {
        let script = script.to_owned();
        let onclick = send.on_click(move || Message::Replace(script.clone()));
        html! { <button type="button" class="outlined" title="Undo brings your own script back" {onclick}>{words}</button> }
    };
    // On a small screen the hints are out of sight, under the task.
    let next_hint = {
        let hints = hints.clone();
        move |_| {
            let closed = hints.cast::<Element>().and_then(|hints| {
                hints.query_selector("details:not([open], :last-child), details:nth-last-child(2)").ok()?
            });
            closed.inspect(|hint| drop(hint.set_attribute("open", ""))).inspect(scroll_into_view);
        }
    };
    let hint = |(number, hint): (usize, &String)| html! { <details><summary>{format!("Hint {}", number + 1)}</summary>{prose(hint)}</details> };
    let all = send.on_click(|| Message::Dialog(Some(Dialog::Courses)));
    let soundness = match errors {
        0 => html! { <li class="passed">{Icon::Check.html()}{"The script has no errors"}</li> },
        _ => {
            html! { <li class="failed">{Icon::Error.html()}{format!("The script has {}", counted(errors, "error"))}</li> }
        }
    };
    html! {
        <>
            <div class="bar">
                <button type="button" class="quiet" aria-haspopup="dialog" onclick={&all}>{format!("Lesson {} of {count}", index + 1)}{Icon::Chevron.html()}</button>
                if !lesson.hints.is_empty() { <button type="button" class="quiet" onclick={next_hint}>{"Hint"}</button> }
                {turn(Icon::Back, "Previous lesson", index.wrapping_sub(1))}{turn(Icon::Forward, "Next lesson", index + 1)}
            </div>
            <div class="task">
                {text("h2", "", lesson.title.as_str())}{prose(&lesson.task)}
                <div ref={hints.clone()}>
                    {lesson.hints.iter().enumerate().map(hint).collect::<Html>()}
                    <details><summary>{"Solution"}</summary>{prose(&lesson.explanation)}{put("Use the solution", &lesson.solution)}</details>
                </div>
                {put("Start over", &lesson.starter)}
            </div>
            <section class="progress" aria-label="Checks">
                <ul class="checks">{soundness}{checklist(&lesson.checks, &report, None, send)}</ul>
                <div class="done" role="status">
                    if is_passed {
                        {text("strong", "", "All checks pass.")}
                        if index + 1 < count {
                            <button type="button" class="primary" onclick={go(index + 1)}>{"Go on"}{Icon::Arrow.html()}</button>
                        } else {
                            <button type="button" class="primary" onclick={all}>{"See your progress"}</button>
                        }
                    }
                </div>
            </section>
        </>
    }
}
