//! Draws a block, and the blocks inside it. One that has not changed is not drawn again.

use super::controls::control;
use super::gestures;
use crate::app::Message;
use crate::widgets::{Icon, Sender, text, with_code};
use std::rc::Rc;
use tableread_canvas::{Block, Form, Problem, Tone};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub block: Rc<Block>,
    pub epoch: u32,
    /// That of its heading, if it has one.
    #[prop_or(2)]
    pub level: u8,
    pub send: Sender,
}

#[component]
pub fn BlockView(Props { block, epoch, level, send }: &Props) -> Html {
    let (form, has_heading) = match block.form {
        Form::Page => ("page", true),
        Form::Section => ("section", !block.title.is_empty()),
        Form::Setting => ("setting", false),
        Form::Card => ("card", false),
        Form::Branch => ("branch", false),
        Form::Prose => ("prose", false),
        Form::Script => ("raw", false),
        Form::Buttons => ("buttons", false),
    };
    let tone = match block.tone {
        Tone::Data => None,
        Tone::Logic => Some("logic"),
        Tone::Model => Some("model"),
    };
    let name = name(block);
    let title = match has_heading {
        _ if block.title.is_empty() => Html::default(),
        true => text(["h2", "h3", "h4", "h5"][usize::from(*level).min(5) - 2], "title", block.title.as_str()),
        false => text("span", "title", block.title.as_str()),
    };
    let fold = block.is_open.map(|is_open| {
        let path = block.path.clone();
        html! {
            <button type="button" class="fold" aria-label={format!("Contents of {name}")} aria-expanded={is_open.to_string()}
                onclick={send.on_click(move || Message::Fold(path.clone(), !is_open))}>{Icon::Chevron.html()}</button>
        }
    });
    let is_movable =
        block.menu.is_some() && matches!(block.form, Form::Card | Form::Prose | Form::Branch | Form::Script);
    let grip = block.menu.clone().map(|menu| {
        html! {
            <span class="handle" draggable={is_movable.then_some("true")}>
                <button type="button" class="grip" aria-label={format!("Menu of {name}")} title="Move, rename or delete" aria-haspopup="dialog" onclick={send.on_deed(menu)}>
                    {if is_movable { Icon::Grip } else { Icon::More }.html()}
                </button>
            </span>
        }
    });
    let level = level + u8::from(has_heading);
    let children = block.children.iter().map(|child| html! { <BlockView key={child.key.as_str()} block={child.clone()} epoch={*epoch} {level} send={send.clone()} /> });
    let is_group =
        matches!(block.form, Form::Card | Form::Branch) || block.form == Form::Section && has_heading;
    let role = if block.form == Form::Page { Some("article") } else { is_group.then_some("group") };
    let handle = gestures::handler(block, is_movable, send);
    let [on_drag, on_key, on_focus] = [handle.clone(), handle.clone(), handle];
    let on_drag = Callback::from(move |event: DragEvent| on_drag.emit(event.into()));
    html! {
        <div class={classes!("block", form, tone, block.is_selected.then_some("selected"), block.is_taken.then_some("taken"), block.is_covered.map(|is_covered| if is_covered { "covered" } else { "uncovered" }))} {role} aria-label={role.map(|_| name)}
            onfocusin={move |event: FocusEvent| on_focus.emit(event.into())} onkeydown={move |event: KeyboardEvent| on_key.emit(event.into())}
            ondragstart={&on_drag} ondragover={&on_drag} ondrop={&on_drag} ondragend={&on_drag}>
            <div class="head">
                {fold.unwrap_or_default()}
                {title}
                <div class="controls">
                    {block.controls.iter().map(|one| control(one, &block.title, *epoch, send)).collect::<Html>()}
                    if !block.about.is_empty() { <p class="about">{with_code(&block.about)}</p> }
                </div>
                if block.is_covered == Some(false) { {text("small", "untested", "Not tested")} }
                {grip.unwrap_or_default()}
            </div>
            {block.problems.iter().map(|one| problem(one, send)).collect::<Html>()}
            if !block.children.is_empty() { <div class="body">{children.collect::<Html>()}</div> }
        </div>
    }
}

/// What a screen reader calls the block.
fn name(block: &Block) -> String {
    let values =
        block.controls.iter().take(if matches!(block.form, Form::Card | Form::Branch) { 1 } else { 0 });
    let words = [block.title.as_str()]
        .into_iter()
        .chain(values.map(|control| control.value.rsplit('.').next().unwrap_or_default()));
    match words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ") {
        name if name.is_empty() => if block.form == Form::Prose { "text" } else { "script" }.to_owned(),
        name => tableread_syntax::shortened(&name, 60),
    }
}

fn problem(problem: &Problem, send: &Sender) -> Html {
    let fix = problem.fix.as_ref().map(|(title, deed)| html! { <button type="button" class="fix" onclick={send.on_deed(deed.clone())}>{with_code(title)}</button> });
    html! {
        <div class={classes!("problem", problem.severity.name())}>
            {Icon::from(problem.severity).html()}<p>{with_code(&problem.message)}</p>{fix.unwrap_or_default()}
        </div>
    }
}
