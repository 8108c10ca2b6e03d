//! The courses that were opened in this browser, and the lessons that are done.

use crate::widgets::Shared;
use crate::{site, worker};
use std::cell::RefCell;
use tableread_course::{Course, fingerprint};

const COURSE: &str = "tableread:v1:course:";
const DONE: &str = "tableread:v1:done:";

/// The id of the course that comes with the page.
pub const OWN: &str = "own";

pub struct Enrolment {
    pub id: String,
    pub markdown: String,
    pub course: Course,
    /// For the trainer.
    pub faults: Vec<String>,
}

thread_local! {
    /// A course can be followed even where storage is blocked.
    static LOADED: RefCell<Vec<Shared<Enrolment>>> = const { RefCell::new(Vec::new()) };
}

pub async fn open(id: &str) -> Result<Shared<Enrolment>, String> {
    if let Some(loaded) = LOADED.with_borrow(|loaded| loaded.iter().find(|one| one.id == id).cloned()) {
        return Ok(loaded);
    }
    let markdown = match id {
        OWN => site::asset("course.md").await?,
        _ => super::get(&format!("{COURSE}{id}"))
            .ok_or("This course is no longer in the browser's storage.")?,
    };
    read(id.to_owned(), markdown).await
}

/// A course is known by its text, so one never replaces another.
pub async fn add(markdown: String) -> Result<Shared<Enrolment>, String> {
    let added = read(fingerprint(&markdown), markdown).await?;
    super::set(&format!("{COURSE}{}", added.id), &added.markdown);
    Ok(added)
}

async fn read(id: String, markdown: String) -> Result<Shared<Enrolment>, String> {
    let (course, faults) = worker::read(worker::run("course", &[&markdown]).await)?;
    let enrolment = Shared::new(Enrolment { id, markdown, course, faults });
    LOADED.with_borrow_mut(|loaded| loaded.push(enrolment.clone()));
    Ok(enrolment)
}

/// Trainers' courses come before our own.
pub fn ids() -> Vec<String> {
    let (mut ids, loaded) = (Vec::new(), LOADED.with_borrow(Clone::clone));
    for id in loaded.iter().rev().map(|one| one.id.clone()).chain(super::ids(COURSE)) {
        if id != OWN && !ids.contains(&id) {
            ids.push(id);
        }
    }
    ids.push(OWN.into());
    ids
}

/// The work on its lessons stays among the drafts.
pub fn remove(id: &str) {
    LOADED.with_borrow_mut(|loaded| loaded.retain(|one| one.id != id));
    super::remove(&format!("{COURSE}{id}"));
}

impl Enrolment {
    pub fn lesson_id(&self, index: usize) -> String {
        self.course.lesson_id(&self.course.lessons[index])
    }

    pub fn is_done(&self, index: usize) -> bool {
        super::get(&format!("{DONE}{}", self.lesson_id(index))).is_some()
    }

    /// If storage is full, saving the work itself says so.
    pub fn mark_done(&self, index: usize) {
        super::set(&format!("{DONE}{}", self.lesson_id(index)), "");
    }
}
