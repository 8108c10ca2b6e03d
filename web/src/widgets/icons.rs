//! Line icons on a grid of 16.

use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Graph,
    Script,
    Columns,
    Chat,
    Link,
    Plus,
    Minus,
    Chevron,
    Close,
    Restart,
    Send,
    Error,
    Warning,
    Info,
    Check,
    Start,
    Subagent,
    Variable,
    Settings,
    Action,
    Branch,
    Model,
    Arrow,
    Person,
    PanelLeft,
    PanelRight,
    Trash,
    Back,
    Forward,
    Rewind,
    Redo,
    Grip,
    More,
    Search,
    Keyboard,
    Download,
    File,
    Folder,
    Grid,
    Book,
    Save,
    History,
    Outside,
    Wand,
}

impl Icon {
    pub fn path(self) -> &'static str {
        match self {
            Icon::Graph => "M6 2h4v3.5H6zM1.5 10.5h4V14h-4zM10.5 10.5h4V14h-4zM8 5.5V8M3.5 10.5V8h9v2.5",
            Icon::Script => "M2.5 3.5h8M5.5 6.5h8M5.5 9.5h5M2.5 12.5h7",
            Icon::Columns => "M2 3h12v10H2zM8 3v10",
            Icon::Chat => "M2.5 3h11v8H7l-3 2.5V11H2.5z",
            Icon::Link => {
                "M6.5 9.5l3-3M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1"
            }
            Icon::Plus => "M8 3v10M3 8h10",
            Icon::Minus => "M3 8h10",
            Icon::Chevron => "M4.5 6.5L8 10l3.5-3.5",
            Icon::Close => "M4 4l8 8M12 4l-8 8",
            Icon::Restart => "M3 8a5 5 0 1 0 1.7-3.75M3 2.5v2.8h2.8",
            Icon::Send => "M8 13V3M4 7l4-4 4 4",
            Icon::Error => "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M6 6l4 4M10 6l-4 4",
            Icon::Warning => "M8 2.5L14 13H2zM8 6.5v3M8 11.2v.1",
            Icon::Info => "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 7.5V11M8 5.2v.1",
            Icon::Check => "M3 8.5l3.2 3.2L13 5",
            Icon::Start => "M5 3l8 5-8 5z",
            Icon::Subagent => "M8 2l5.2 3v6L8 14l-5.2-3V5z",
            Icon::Variable => "M4.5 3Q1.5 8 4.5 13M11.5 3q3 5 0 10M6.3 6l3.4 4M9.7 6l-3.4 4",
            Icon::Settings => "M2.5 5H8M11 5h2.5M2.5 11H5M8 11h5.5M9.5 3v4M6.5 9v4",
            Icon::Action => "M9 2L3.5 9H8l-1 5 5.5-7H8z",
            Icon::Branch => "M8 2l6 6-6 6-6-6z",
            Icon::Model => "M8 2q.8 5.2 6 6-5.2.8-6 6-.8-5.2-6-6 5.2-.8 6-6",
            Icon::Arrow => "M3 8h10M9 4l4 4-4 4",
            Icon::Person => "M8 2.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M3 13.5q.7-3.7 5-3.7t5 3.7",
            Icon::PanelLeft => "M2 3h12v10H2zM6 3v10",
            Icon::PanelRight => "M2 3h12v10H2zM10 3v10",
            Icon::Back => "M10 4L6 8l4 4",
            Icon::Forward => "M6 4l4 4-4 4",
            Icon::Rewind => "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
            Icon::Redo => "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
            Icon::Grip => "M6 4h.1M10 4h.1M6 8h.1M10 8h.1M6 12h.1M10 12h.1",
            Icon::More => "M3.5 8h.1M8 8h.1M12.5 8h.1",
            Icon::Search => "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.3 10.3l3.2 3.2",
            Icon::Keyboard => "M1.5 4h13v8h-13zM4.5 6.7h.1M8 6.7h.1M11.5 6.7h.1M5.5 9.5h5",
            Icon::Download => "M8 2.5V10M5 7l3 3 3-3M3 13h10",
            Icon::File => "M4 2h5l3.5 3.5V14H4zM9 2v3.5h3.5",
            Icon::Folder => "M2 3.5h4.5L8 5.5h6V13H2z",
            Icon::Grid => {
                "M2.5 2.5h4.2v4.2H2.5zM9.3 2.5h4.2v4.2H9.3zM2.5 9.3h4.2v4.2H2.5zM9.3 9.3h4.2v4.2H9.3z"
            }
            Icon::Book => "M8 4.5Q6 2.7 2 3v9q4-.3 6 1.5 2-1.8 6-1.5V3q-4-.3-6 1.5v9",
            Icon::Save => "M2.5 2.5H11L13.5 5v8.5h-11zM5 13.5V9h6v4.5M5 2.5v3h4",
            Icon::History => "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 5v3.2l2.2 1.3",
            Icon::Outside => "M9.5 2.5h4v4M13.5 2.5l-6 6M11.5 9.5v4h-9v-9h4",
            Icon::Wand => "M2.5 13.5l7-7M11.5 1.5v2M14.5 4.5h-2M13.6 7.6l-.7-.7M8.4 2.4l.7.7M6 3h.1M13 10h.1",
            Icon::Trash => "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
        }
    }

    pub fn html(self) -> Html {
        html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={self.path()} /></svg> }
    }

    /// It keeps the focus, unlike one that is really disabled.
    pub fn disabled_button(self, label: &'static str) -> Html {
        html! { <button type="button" class="quiet square" aria-label={label} aria-disabled="true">{self.html()}</button> }
    }

    /// A button whose words give way where there is no room.
    pub fn labelled(self, label: &'static str, onclick: Callback<MouseEvent>) -> Html {
        html! { <button type="button" class="quiet" aria-label={label} {onclick}>{self.html()}{super::text("span", "wide", label)}</button> }
    }

    /// A button that shows only the icon.
    pub fn button(self, label: &str, onclick: Callback<MouseEvent>) -> Html {
        html! { <button type="button" class="quiet square" aria-label={label.to_owned()} title={label.to_owned()} {onclick}>{self.html()}</button> }
    }
}
