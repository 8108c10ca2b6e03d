//! Markdown as HTML that runs nothing and loads nothing, whoever wrote it.

use pulldown_cmark::{Alignment, CodeBlockKind, Event, HeadingLevel, LinkType, Tag, TagEnd, html};
use tableread_language::Analysis;
use tableread_syntax::Span;

/// What a code block of Agent Script may be called.
pub const SCRIPT: [&str; 2] = ["agentscript", "agent"];

pub fn html<'a>(mut events: impl Iterator<Item = Event<'a>>) -> String {
    let mut safe = Vec::new();
    // By link or image that is open, whether it became a link.
    let mut links: Vec<bool> = Vec::new();
    while let Some(event) = events.next() {
        match event {
            Event::Html(markup) | Event::InlineHtml(markup) => safe.push(Event::Text(markup)),
            // An image is a link to itself, which loads only if it is followed.
            Event::Start(Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. }) => {
                let address = if link_type == LinkType::Email {
                    format!("mailto:{dest_url}")
                } else {
                    dest_url.into_string()
                };
                let is_link =
                    ["https://", "http://", "mailto:"].iter().any(|scheme| address.starts_with(scheme))
                        && !links.contains(&true);
                if is_link {
                    let address = address.replace('&', "&amp;").replace('"', "%22");
                    safe.push(Event::Html(
                        format!(r#"<a href="{address}" target="_blank" rel="noopener noreferrer">"#).into(),
                    ));
                }
                links.push(is_link);
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                safe.extend((links.pop() == Some(true)).then(|| Event::Html("</a>".into())))
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let lines = events.by_ref().map_while(|event| {
                    if let Event::Text(text) = event { Some(text.into_string()) } else { None }
                });
                let is_script = matches!(kind, CodeBlockKind::Fenced(info) if SCRIPT.contains(&info.split(' ').next().unwrap_or_default()));
                code(lines.collect(), is_script, &mut safe);
            }
            // Alignment would be an inline style, which the page's policy forbids.
            Event::Start(Tag::Table(columns)) => {
                safe.push(Event::Start(Tag::Table(vec![Alignment::None; columns.len()])))
            }
            Event::Start(Tag::Heading { .. }) => safe.push(Event::Html("<h3>".into())),
            Event::End(TagEnd::Heading(_)) => safe.push(Event::End(TagEnd::Heading(HeadingLevel::H3))),
            other => safe.push(other),
        }
    }
    let mut markup = String::new();
    html::push_html(&mut markup, safe.into_iter());
    markup
}

/// Script is coloured as in the editor.
fn code(source: String, is_script: bool, safe: &mut Vec<Event>) {
    let text = |start: usize, end: usize| Event::Text(source[start..end].to_owned().into());
    let mut written = 0;
    safe.push(Event::Html(r#"<pre tabindex="0"><code>"#.into()));
    if is_script {
        let analysis = Analysis::new(&source);
        for (style, span) in tableread_ide::highlights(&analysis, Span::new(0, source.len())) {
            let (start, end) = (span.range().start.max(written), span.range().end.max(written));
            let open = Event::Html(format!(r#"<span class="tr-{}">"#, style.name()).into());
            safe.extend([text(written, start), open, text(start, end), Event::Html("</span>".into())]);
            written = end;
        }
    }
    safe.extend([text(written, source.len()), Event::Html("</code></pre>".into())]);
}
