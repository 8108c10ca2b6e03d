//! Everything that can be opened, and how it is loaded.

use crate::storage::courses::{self, Enrolment};
use crate::storage::drafts::{self, Draft};
use crate::widgets::Shared;
use crate::{address, examples, site};
use tableread_project::{Document, Project, is_link};

#[derive(Clone, PartialEq)]
pub enum Source {
    Blank,
    Welcome,
    Example(String),
    Draft(String),
    /// The id of a course, and the number or id of a lesson. With neither, the first that is not done.
    Lesson(String, String),
    Link(String),
    /// As Markdown.
    Course(String),
}

pub struct Loaded {
    pub source: Source,
    pub project: Project,
    pub draft: Draft,
    pub lesson: Option<Study>,
}

/// A lesson, by its course and its index.
pub type Study = (Shared<Enrolment>, usize);

impl Source {
    pub fn from_fragment(fragment: &str) -> Option<Source> {
        match fragment.split_once('=')? {
            ("example", name) => Some(Source::Example(name.into())),
            ("lesson", number) => Some(Source::Lesson(courses::OWN.into(), number.into())),
            _ => is_link(fragment).then(|| Source::Link(fragment.into())),
        }
    }

    /// Empty for what only this browser has.
    pub fn fragment(&self) -> String {
        match self {
            Source::Example(name) => format!("example={name}"),
            Source::Lesson(course, number) if course == courses::OWN => format!("lesson={number}"),
            _ => String::new(),
        }
    }

    /// What the browser's history keeps, where the fragment does not say enough.
    pub fn note(&self) -> String {
        match self {
            Source::Blank => "blank".into(),
            Source::Welcome => "welcome".into(),
            Source::Draft(id) => format!("draft {id}"),
            Source::Lesson(course, lesson) => format!("lesson {course} {lesson}"),
            Source::Example(_) | Source::Link(_) | Source::Course(_) => String::new(),
        }
    }

    pub fn from_note(note: &str) -> Option<Source> {
        Some(match note.split(' ').collect::<Vec<_>>()[..] {
            ["blank"] => Source::Blank,
            ["welcome"] => Source::Welcome,
            ["draft", id] => Source::Draft(id.into()),
            ["lesson", course, lesson] => Source::Lesson(course.into(), lesson.into()),
            _ => return None,
        })
    }

    /// What the user was last working on.
    pub fn own() -> Source {
        drafts::list().into_iter().next().map_or(Source::Welcome, |draft| Source::Draft(draft.id))
    }

    /// An error is a message for the user.
    pub async fn load(self) -> Result<Loaded, String> {
        let document = match &self {
            Source::Blank => Project::default().into(),
            Source::Welcome => Project::of_script(examples::WELCOME).into(),
            Source::Example(name) => examples::open(name).await?.into(),
            Source::Link(fragment) => Document::from_link(fragment).map_err(|error| error.to_string())?,
            Source::Course(markdown) => Document::Course(markdown.clone()),
            Source::Lesson(course, lesson) => return Loaded::lesson(courses::open(course).await?, lesson),
            Source::Draft(id) => {
                let (draft, project) =
                    drafts::open(id)?.ok_or("This draft is no longer in the browser's storage.")?;
                let mut lesson = None;
                if let Some((course, id)) = &draft.lesson
                    && let Ok(course) = courses::open(course).await
                {
                    lesson = find(&course, id).map(|index| (course, index));
                }
                return Ok(Loaded { source: self, project, draft, lesson });
            }
        };
        match document {
            Document::Project(project) => Ok(Loaded::new(self, *project)),
            Document::Course(markdown) => Loaded::lesson(courses::add(markdown).await?, ""),
            Document::Scenarios(_) => Err("A scenario needs a script to go with it.".into()),
        }
    }
}

impl Loaded {
    pub fn new(source: Source, project: Project) -> Loaded {
        Loaded { source, project, draft: Draft::fresh(), lesson: None }
    }

    /// What a new page shows, and why not what was asked for.
    pub async fn first() -> (Loaded, Option<String>) {
        let remembered = address::remembered().filter(|source| *source != Source::Welcome);
        let mut notice = None;
        let asked = [remembered, Source::from_fragment(&address::fragment())].into_iter().flatten();
        for source in asked.chain(std::iter::once_with(Source::own)) {
            match source.load().await {
                Ok(loaded) => return (loaded, notice),
                Err(reason) => drop(notice.get_or_insert(reason)),
            }
        }
        (Loaded::new(Source::Welcome, Project::of_script(examples::WELCOME)), notice)
    }

    fn lesson(course: Shared<Enrolment>, lesson: &str) -> Result<Loaded, String> {
        let index = match lesson {
            "" => (0..course.course.lessons.len()).find(|&index| !course.is_done(index)).unwrap_or(0),
            _ => find(&course, lesson).ok_or_else(|| format!("The course has no lesson {lesson}."))?,
        };
        let (lesson, id) = (&course.course.lessons[index], format!("lesson-{}", course.lesson_id(index)));
        let starter =
            Project { name: format!("Lesson: {}", lesson.title), ..Project::of_script(&lesson.starter) };
        let (draft, project) = drafts::open(&id)?.unwrap_or((Draft { id, ..Draft::fresh() }, starter));
        Ok(Loaded {
            source: Source::Lesson(course.id.clone(), (index + 1).to_string()),
            project,
            draft: Draft { lesson: Some((course.id.clone(), course.lesson_id(index))), ..draft },
            lesson: Some((course, index)),
        })
    }
}

fn find(course: &Enrolment, lesson: &str) -> Option<usize> {
    (0..course.course.lessons.len())
        .find(|&index| lesson == (index + 1).to_string() || lesson == course.lesson_id(index))
}

/// An error names the file.
pub fn read((name, bytes): site::File) -> Result<Document, String> {
    let bytes = bytes.ok_or_else(|| "it could not be read".to_owned());
    let document = bytes.and_then(|bytes| Document::from_file(&name, bytes));
    document.map_err(|reason| refusal(&name, &reason))
}

pub fn refusal(name: &str, reason: &str) -> String {
    format!("“{name}” was not opened: {}.", reason.trim_end_matches('.'))
}
