//! The courses with the learner's progress, and what a trainer needs to hand one out.

use super::gallery::Props;
use super::link;
use crate::app::Message;
use crate::source::Source;
use crate::storage::courses::{self, Enrolment};
use crate::widgets::{Icon, Sender, prose, text, use_loaded, with_code};
use crate::{address, site};
use tableread_project::Document;
use yew::prelude::*;

#[component]
pub fn Courses(Props { send }: &Props) -> Html {
    let removals = use_state(|| 0);
    let (send, removed) = (send.clone(), removals.clone());
    let list = use_loaded(
        *removals,
        Box::pin(async move {
            let mut sections = Vec::new();
            for id in courses::ids() {
                let (removed, opened) = (removed.clone(), courses::open(&id).await);
                let remove = (id != courses::OWN).then(|| {
                    Icon::Trash.button(
                        "Remove this course",
                        Callback::from(move |_| {
                            courses::remove(&id);
                            removed.set(*removed + 1);
                        }),
                    )
                });
                sections.push(match opened {
                    Ok(course) => section(&course, remove, &send),
                    Err(reason) => html! { <div class="row">{text("p", "problem", reason)}{remove}</div> },
                });
            }
            Ok(sections.into_iter().collect())
        }),
    );
    html! {
        <>
            {list}
            <div class="row">
                {text("p", "remark", "A course is one Markdown file. To write your own, download one and change it.")}
                <button type="button" class="outlined" onclick={|_| site::pick_files(false)}>{"Open a course"}</button>
            </div>
        </>
    }
}

fn section(enrolment: &Enrolment, remove: Option<Html>, send: &Sender) -> Html {
    let Enrolment { id, markdown, course, faults } = enrolment;
    let item = |index: usize| {
        let (source, is_done) =
            (Source::Lesson(id.clone(), (index + 1).to_string()), enrolment.is_done(index));
        html! {
            <li><button type="button" class={is_done.then_some("done")} onclick={send.on_click(move || Message::Open(source.clone()))}>
                <i>if is_done { {Icon::Check.html()}{text("span", "unseen", "Done: ")} } else { {index + 1} }</i>{&course.lessons[index].title}
            </button></li>
        }
    };
    let lessons = 0..course.lessons.len();
    let progress = format!(
        "{} of {} done",
        lessons.clone().filter(|&index| enrolment.is_done(index)).count(),
        lessons.len()
    );
    let fragment = if id == courses::OWN { Ok("lesson=1".into()) } else { Document::course_link(markdown) };
    let file = (format!("{}.md", course.title), markdown.clone());
    html! {
        <section aria-label={course.title.clone()}>
            <div class="row">{text("h3", "", course.title.as_str())}{text("span", "status", progress)}{remove}</div>
            {prose(&course.introduction)}
            {faults.iter().map(|fault| html! { <p class="problem">{with_code(fault)}</p> }).collect::<Html>()}
            <ol class="lessons">{lessons.map(item).collect::<Html>()}</ol>
            <details>
                <summary>{"Hand out this course"}</summary>
                {fragment.map_or_else(|error| text("p", "problem", error.to_string()), |fragment| link(format!("{}#{fragment}", address::base()), "Send the file instead", file.clone()))}
                <button type="button" class="outlined" onclick={move |_| site::download(&file.0, &file.1)}>{Icon::Download.html()}{"Download the course"}</button>
            </details>
        </section>
    }
}
