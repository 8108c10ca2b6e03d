//! The turn that waits for a real model: how the request is going, or the ways on from its failure.

use crate::app::Message;
use crate::dialogs::Dialog;
use crate::model::Play;
use crate::session::Move;
use crate::widgets::{Sender, link, progress};
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Asking {
    /// The connection in use.
    pub name: Option<String>,
    pub status: String,
    pub is_busy: bool,
}

pub fn asking(Asking { name, status, is_busy }: &Asking, send: &Sender) -> Html {
    let (words, play): (_, fn() -> Play) =
        if *is_busy { ("Cancel", || Play::Cancel) } else { ("Try again", || Play::Ask) };
    let ways = html! {
        <>
            if name.is_some() || *is_busy { {link(words, send.on_click(move || Message::Model(play())))} }
            if !is_busy {
                {link("Let the mock decide", send.on_move(|| Move::Connected(false)))}
                {link("Connections", send.on_click(|| Message::Dialog(Some(Dialog::Models))))}
            }
        </>
    };
    progress("The model's request", status, *is_busy, ways)
}
