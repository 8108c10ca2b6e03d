//! `tableread course`.

use crate::{Status, input};
use std::io::{Result, Write};
use std::path::Path;
use tableread_course::Course;
use tableread_project::DOCUMENT_LIMIT;
use tableread_syntax::counted;

pub fn course(path: &Path) -> Result<Status> {
    let course = read(path, &input::text(path, DOCUMENT_LIMIT)?)?;
    let (faults, mut out) = (course.faults(), anstream::stdout().lock());
    faults.iter().try_for_each(|fault| writeln!(out, "{fault}"))?;
    writeln!(out, "{}, {}", counted(course.lessons.len(), "lesson"), counted(faults.len(), "fault"))?;
    Ok(Status::faulty_if(!faults.is_empty()))
}

pub fn read(path: &Path, markdown: &str) -> Result<Course> {
    Course::from_markdown(markdown).map_err(|problem| input::about(path, problem))
}
