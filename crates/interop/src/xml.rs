//! Metadata XML as JSON values.
//!
//! An element is its text, or else an object of its children, `@attributes` and `#text`. Children of one name
//! make a list.

use quick_xml::events::{BytesDecl, BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer, XmlVersion, escape};
use serde_json::Value;
use std::error::Error;
use tableread_runtime::value::Object;
use tableread_syntax::{Lines, MAX_DEPTH};

const TEXT: &str = "#text";

type Fallible<T> = Result<T, Box<dyn Error>>;

pub struct Document {
    pub root: String,
    pub content: Value,
    /// The name and line of each child of the root.
    pub lines: Vec<(String, u32)>,
}

pub fn read(text: &str) -> Result<Document, String> {
    let mut parser = Parser { reader: Reader::from_str(text), lines: Lines::new(text), children: Vec::new() };
    parser.reader.config_mut().expand_empty_elements = true;
    parser
        .document()
        .map_err(|error| format!("line {}: {}", parser.line(), error.source().unwrap_or(&*error)))
}

struct Parser<'a> {
    reader: Reader<&'a [u8]>,
    lines: Lines,
    children: Vec<(String, u32)>,
}

impl Parser<'_> {
    fn line(&self) -> u32 {
        let offset = match self.reader.error_position() {
            0 => self.reader.buffer_position(),
            error => error,
        };
        self.lines.line(offset as u32) + 1
    }

    fn document(&mut self) -> Fallible<Document> {
        let mut root = None;
        loop {
            match self.reader.read_event()? {
                Event::Start(tag) if root.is_none() => root = Some(self.element(&tag, 1)?),
                Event::Text(text) if text.trim().is_empty() => {}
                Event::Decl(_) | Event::Comment(_) | Event::PI(_) => {}
                Event::DocType(_) => {
                    return Err("a DOCTYPE, which can declare entities, is not allowed".into());
                }
                Event::Eof => break,
                _ => return Err("XML allows nothing outside its one root element".into()),
            }
        }
        let (root, content) = root.ok_or("the file has no XML element")?;
        Ok(Document { root, content, lines: std::mem::take(&mut self.children) })
    }

    fn element(&mut self, tag: &BytesStart, depth: u8) -> Fallible<(String, Value)> {
        let (name, line) = (tag.name().as_ref().to_owned(), self.line());
        if depth > MAX_DEPTH {
            return Err(format!("the nesting is deeper than the limit of {MAX_DEPTH}").into());
        }
        self.children.extend((depth == 2).then(|| (name.clone(), line)));
        let (mut fields, mut text) = (Object::new(), String::new());
        for attribute in tag.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            fields.insert(format!("@{}", attribute.key.as_ref()), value.into());
        }
        loop {
            match self.reader.read_event()? {
                Event::Start(child) => add(&mut fields, self.element(&child, depth + 1)?),
                Event::Text(part) => text += &part.xml10_content(),
                Event::CData(part) => text += &part.xml10_content(),
                Event::GeneralRef(entity) => text += &escape::unescape(&format!("&{};", &*entity))?,
                Event::Comment(_) | Event::PI(_) => {}
                Event::End(_) => break,
                Event::Eof => return Err(format!("`<{name}>` of line {line} is never closed").into()),
                _ => return Err("a declaration is not allowed inside an element".into()),
            }
        }
        if fields.is_empty() {
            return Ok((name, text.into()));
        }
        if fields.get("@xsi:nil").is_some_and(|nil| nil == "true") {
            return Ok((name, Value::Null));
        }
        fields.extend((!text.trim().is_empty()).then(|| (TEXT.into(), text.trim().into())));
        Ok((name, fields.into()))
    }
}

fn add(fields: &mut Object, (name, child): (String, Value)) {
    match fields.get_mut(&name) {
        Some(Value::Array(siblings)) => siblings.push(child),
        Some(first) => *first = vec![first.take(), child].into(),
        None => drop(fields.insert(name, child)),
    }
}

/// Refuses a name or a character that XML has no way to spell.
pub fn write(root: &str, content: &Value) -> Result<String, String> {
    let mut writer = Writer::new_with_indent(Vec::new(), ' ', 4);
    let written = || -> Fallible<String> {
        writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        write_element(&mut writer, root, content)?;
        Ok(String::from_utf8(writer.into_inner())? + "\n")
    };
    written().map_err(|error| error.to_string())
}

fn write_element(writer: &mut Writer<Vec<u8>>, name: &str, value: &Value) -> Fallible<()> {
    if let Value::Array(items) = value {
        return items.iter().try_for_each(|item| write_element(writer, name, item));
    }
    let mut tag = BytesStart::new(checked_name(name)?);
    let fields = || value.as_object().into_iter().flatten();
    for (key, value) in fields().filter_map(|(key, value)| Some((key.strip_prefix('@')?, value))) {
        tag.push_attribute((checked_name(key)?, checked_text(value)?.as_str()));
    }
    writer.write_event(Event::Start(tag.borrow()))?;
    if let Some(text) = if value.is_object() { value.get(TEXT) } else { Some(value) } {
        writer.write_event(Event::Text(BytesText::new(&checked_text(text)?)))?;
    }
    for (key, child) in fields().filter(|(key, _)| !key.starts_with('@') && *key != TEXT) {
        write_element(writer, key, child)?;
    }
    Ok(writer.write_event(Event::End(tag.to_end()))?)
}

fn checked_name(name: &str) -> Result<&str, String> {
    let is_name = name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && name.chars().all(|letter| letter.is_alphanumeric() || "_-.:".contains(letter));
    is_name.then_some(name).ok_or_else(|| format!("XML cannot hold a field called `{name}`"))
}

fn checked_text(value: &Value) -> Result<String, String> {
    let text = text(value);
    let is_banned = |letter: &char| matches!(letter, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    match text.chars().find(is_banned) {
        Some(letter) => Err(format!(
            "XML cannot hold the character U+{:04X}, which is in {:?}",
            letter as u32,
            tableread_syntax::shortened(&text, 60)
        )),
        None => Ok(text),
    }
}

/// A value as metadata spells it.
pub fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(_) => tableread_runtime::value::render(value),
        _ => value.to_string(),
    }
}
