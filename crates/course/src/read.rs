//! Divides Markdown into a course by its headings.

use crate::prose::{SCRIPT, html};
use crate::{Course, Lesson};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag};
use tableread_verify::Scenario;

/// One thing at the top level of the Markdown, such as a heading or a paragraph.
struct Block<'a> {
    line: usize,
    events: Vec<Event<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Starter,
    Hint,
    Checks,
    Solution,
}

impl Course {
    /// An error names its line.
    pub fn from_markdown(markdown: &str) -> Result<Course, String> {
        let blocks =
            blocks(&markdown.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"));
        let mut sections = blocks.chunk_by(|_, next| !next.is_heading(HeadingLevel::H2));
        let Some((title, introduction)) = sections
            .next()
            .and_then(<[_]>::split_first)
            .filter(|(title, _)| title.is_heading(HeadingLevel::H1))
        else {
            return Err("A course starts with its title, as `# Title`.".into());
        };
        let mut course =
            Course { title: title.text(), introduction: prose(introduction), lessons: Vec::new() };
        for section in sections {
            let lesson = lesson(section, course.lessons.last())?;
            if course.lessons.iter().any(|earlier| earlier.title == lesson.title) {
                return Err(section[0].fault("An earlier lesson has the same title."));
            }
            course.lessons.push(lesson);
        }
        match course.lessons.is_empty() {
            true => Err("The course has no lessons. Each starts with its title, as `## Title`.".into()),
            false => Ok(course),
        }
    }
}

fn lesson(blocks: &[Block], previous: Option<&Lesson>) -> Result<Lesson, String> {
    let mut lesson = Lesson { title: blocks[0].text(), ..Lesson::default() };
    let (mut starter, mut solution) = (None, None);
    for section in blocks.chunk_by(|_, next| next.part().is_none()) {
        let (heading, body) = (&section[0], &section[1..]);
        match heading.part() {
            None => lesson.task = prose(body),
            Some(Part::Hint) => lesson.hints.push(prose(body)),
            Some(Part::Starter) if starter.is_none() => {
                starter = Some(script(heading, body)?);
                lesson.task += &prose(body.iter().filter(|block| block.language().is_none()));
            }
            Some(Part::Solution) if solution.is_none() => {
                (solution, lesson.explanation) = (Some(script(heading, body)?), prose(body));
            }
            Some(Part::Starter | Part::Solution) => {
                return Err(heading.fault("The lesson has one of these already."));
            }
            Some(Part::Checks) => {
                for block in body
                    .iter()
                    .filter(|block| block.language().is_some_and(|language| !SCRIPT.contains(&language)))
                {
                    lesson.checks.push(Scenario::from_json(&block.text()).map_err(|why| block.fault(&why))?);
                }
            }
        }
    }
    let lacks = |part| blocks[0].fault(&format!("The lesson “{}” has no `### {part}`.", blocks[0].text()));
    lesson.solution = solution.ok_or_else(|| lacks("Solution"))?;
    lesson.starter =
        starter.or(previous.map(|previous| previous.solution.clone())).ok_or_else(|| lacks("Starter"))?;
    Ok(lesson)
}

fn script(heading: &Block, body: &[Block]) -> Result<String, String> {
    let is_script = |block: &&Block| {
        block.language().is_some_and(|language| SCRIPT.contains(&language) || language.is_empty())
    };
    match body.iter().filter(is_script).collect::<Vec<_>>()[..] {
        [block] => {
            let script = block.text();
            tableread_language::check_size(script.len()).map(|()| script).map_err(|why| block.fault(&why))
        }
        ref blocks => {
            Err(heading.fault(&format!("This needs one `agentscript` code block, and has {}.", blocks.len())))
        }
    }
}

fn prose<'a>(blocks: impl IntoIterator<Item = &'a Block<'a>>) -> String {
    html(blocks.into_iter().flat_map(|block| block.events.iter().cloned()))
}

fn blocks(markdown: &str) -> Vec<Block<'static>> {
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let lines = tableread_syntax::Lines::new(markdown);
    let (mut blocks, mut depth) = (Vec::<Block>::new(), 0);
    for (event, range) in Parser::new_ext(markdown, options).into_offset_iter() {
        if depth == 0 {
            blocks.push(Block { line: lines.line(range.start as u32) as usize + 1, events: Vec::new() });
        }
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        blocks.last_mut().into_iter().for_each(|block| block.events.push(event.clone().into_static()));
    }
    // Front matter and comments are for the trainer.
    blocks.retain(|block| match &block.events[..] {
        [Event::Start(Tag::HtmlBlock), Event::Html(html), ..] => !html.trim_start().starts_with("<!--"),
        events => !matches!(events, [Event::Start(Tag::MetadataBlock(_)), ..]),
    });
    blocks
}

impl Block<'_> {
    fn is_heading(&self, wanted: HeadingLevel) -> bool {
        matches!(self.events[0], Event::Start(Tag::Heading { level, .. }) if level == wanted)
    }

    /// `Hints`, `Hint 2` and `Check: a large order` count too.
    fn part(&self) -> Option<Part> {
        let words = self.is_heading(HeadingLevel::H3).then(|| self.text().to_lowercase())?;
        let name = words.split(':').next()?.trim_end_matches(|letter: char| !letter.is_alphabetic());
        match name.trim_end_matches('s') {
            "starter" => Some(Part::Starter),
            "hint" => Some(Part::Hint),
            "check" => Some(Part::Checks),
            "solution" => Some(Part::Solution),
            _ => None,
        }
    }

    /// That of a code block.
    fn language(&self) -> Option<&str> {
        match &self.events[0] {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                Some(info.split(' ').next().unwrap_or_default())
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => Some(""),
            _ => None,
        }
    }

    fn text(&self) -> String {
        let text = |event: &Event| {
            if let Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) = event {
                text.to_string()
            } else {
                String::new()
            }
        };
        self.events.iter().map(text).collect()
    }

    fn fault(&self, why: &str) -> String {
        format!("Line {}: {why}", self.line)
    }
}
