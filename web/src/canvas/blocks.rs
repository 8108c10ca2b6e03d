//! Draws blocks, and the blocks inside them.

use crate::app::Message;
use crate::widgets::{Icon, Sender, text};
use tableread_canvas::{Block, Fragment, Tone};
use tableread_syntax::Span;
use yew::prelude::*;

/// Blocks, by span.
pub struct Marks {
    pub selected: Option<Span>,
    /// Those that the shown turn went through.
    pub taken: Vec<Span>,
}

/// The span of the deepest block in which `selection` starts.
pub fn innermost<'a>(blocks: impl IntoIterator<Item = &'a Block>, selection: Span) -> Option<Span> {
    blocks.into_iter().find_map(|block| {
        innermost(&block.children, selection)
            .or(block.span.contains(selection.before()).then_some(block.span))
    })
}

pub fn list(blocks: &[Block], marks: &Marks, send: &Sender) -> Html {
    html! { <ul class="blocks">{blocks.iter().map(|one| block(one, marks, send)).collect::<Html>()}</ul> }
}

fn block(block: &Block, marks: &Marks, send: &Sender) -> Html {
    let span = block.span;
    let tone = match block.tone {
        Tone::Logic => "logic",
        Tone::Model => "model",
        Tone::Data => "data",
        Tone::Dropped => "dropped",
        Tone::Broken => "broken",
    };
    html! {
        <li class={classes!("block", tone, (marks.selected == Some(span)).then_some("selected"), marks.taken.contains(&span).then_some("taken"))}>
            <button type="button" class="head" onclick={send.on_click(move || Message::Select(Some(span)))}>
                if !block.verb.is_empty() { {text("span", "verb", block.verb.as_str())} }
                <span class="words">{block.text.iter().map(fragment).collect::<Html>()}</span>
                if !block.note.is_empty() { {text("span", "note", block.note.as_str())} }
            </button>
            if !block.children.is_empty() { {list(&block.children, marks, send)} }
        </li>
    }
}

fn fragment(fragment: &Fragment) -> Html {
    match fragment {
        Fragment::Text(words) => words.as_str().into(),
        Fragment::Code(code) => text("code", "", code.as_str()),
        Fragment::Chip(namespace, name) => {
            let icon = match namespace.as_str() {
                "actions" => Icon::Action,
                "outputs" => Icon::Arrow,
                "subagent" | "topic" | "workflow" => Icon::Subagent,
                _ => Icon::Variable,
            };
            html! { <span class="chip" title={format!("@{namespace}.{name}")}>{icon.html()}{name}</span> }
        }
    }
}
